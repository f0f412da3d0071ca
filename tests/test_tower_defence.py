"""Waves that walk a lane, and the towers beside it."""

import pytest
from box3mob.config import config_from_data
from box3mob.problems import InputError
from fights import play

SKIPS = [{"editor": "arena"}, {"editor": "old"}, {"lateWrites": 5}]
BENDS = [[25, 1, 5], [25, 1, 15], [5, 1, 15], [5, 1, 25], [28, 1, 25]]
TOWER = {"speed": 0, "team": "players", "melee": False, "ranged": {"range": 9, "damage": 1, "cooldown": 0.5}}
CORRIDOR = "fill([0, 1, 3], [31, 4, 3]); fill([0, 1, 7], [31, 4, 7]);"


def defend(snippet, creep=None, towers=None, variants=SKIPS[:1], **waves):
    series = {"at": [3, 1, 5], "lane": BENDS, "rounds": [{"m": 10}], "pause": 0, "autostart": False, **waves}
    setup = 'const waves = Box3Mob.waves("main"), leaks = events("leak"), born = events("spawn");'
    play(
        setup + snippet, creep, others=towers or {"tower": TOWER}, config={"waves": {"main": series}}, variants=variants
    )


@pytest.mark.parametrize("creep", [{}, {"hitbox": [2, 2, 2]}, {"hitbox": [1, 1, 1], "move": {"fly": True}}])
def test_they_pass_every_stop_in_order_and_at_their_pace_past_a_player_who_hurts_them(creep):
    defend(
        """
        const player = join(15, 10), hits = hitsOn(player), passed = new Map();
        Box3Mob.on("spawn", ({ monster }) => passed.set(monster, 0));
        waves.start();
        until(() => {
          for (const [monster, stop] of passed) {
            const [x, , z] = input.stops[stop] ?? [];
            if (monster.hp > 0 && Math.hypot(monster.position.x - x - 0.5, monster.position.z - z - 0.5) < 2)
              passed.set(monster, stop + 1);
            if (engine.tick % 50 === 0) monster.entity.hurt(1, { attacker: player.entity });
          }
          return leaks.length === 10;
        }, 700);
        assert.deepEqual([...passed.values()], Array(10).fill(5));
        assert.deepEqual(leaks.map(({ lives }) => lives), [19, 18, 17, 16, 15, 14, 13, 12, 11, 10]);
        near((born[9].at - born[0].at) * 0.064, 9, 0.15);
        for (const [index, { monster, name, at }] of leaks.entries()) {
          assert(monster === born[index].monster && name === "main" && monster.state === "removed");
          near((at - born[index].at) * 0.064, 85 / 5, 1.2);
        }
        run(2);
        assert.deepEqual([hits.length, waves.running, waves.lives], [0, false, 10]);
        """.replace("input.stops", str(BENDS)),
        creep,
        variants=SKIPS,
    )


def test_the_last_life_loses_the_series_and_not_the_wave():
    defend(
        """
        const lost = events("wavesLost"), ended = events("waveEnd"), died = events("die");
        spawn(20, 20, "tower");
        waves.start();
        assert(until(() => lost.length > 0, 200));
        assert.deepEqual([leaks.map(({ lives }) => lives), lost[0].wave], [[2, 1, 0], 1]);
        run(3);
        assert.deepEqual([ended.length, died.length, waves.lives, Box3Mob.list().length], [0, 0, 3, 1]);
        """,
        lane=[[12, 1, 5]],
        lives=3,
        interval=0.3,
        rounds=[{"m": 3}, {"m": 3}],
    )


def test_an_interval_spaces_a_wave_that_hunts():
    play(
        """
        const born = events("spawn");
        join(25, 25);
        run(60);
        assert.deepEqual(born.map(({ at }) => Math.round((at - born[0].at) * 0.128)), [0, 1, 2, 3]);
        """,
        config={"waves": {"w": {"at": [5, 1, 5], "rounds": [{"m": 4}], "pause": 0, "interval": 0.5}}},
    )


def test_a_fast_one_overtakes_a_slow_one_and_an_order_only_puts_off_the_lane():
    defend(
        """
        waves.start();
        run(40);
        born[0].monster.slow(0.3, 5);
        born[2].monster.goTo({ x: 10, y: 1, z: 1 });
        assert(until(() => leaks.length === 3, 700));
        assert(leaks[0].monster === born[1].monster);
        near((leaks[0].at - born[1].at) * 0.064, 85 / 5, 1.5);
        """,
        rounds=[{"m": 3}],
    )


@pytest.mark.parametrize(("aim", "chosen"), [("first", 0), ("weakest", 1), ("strongest", 2), ("nearest", 3)])
def test_a_tower_takes_aim(aim, chosen):
    defend(
        """
        waves.start();
        assert(until(() => born.length === 4));
        run(3);
        born.forEach(({ monster }, index) => { monster.hp = [50, 20, 90, 50][index]; monster.stun(20); });
        const hits = events("attack");
        const targets = events("target");
        spawn(2.5, 8.5, "tower");
        run(60);
        assert(targets.length === 1 && targets[0].target === born[CHOSEN].monster.entity);
        assert(hits.length >= 5);
        """.replace("CHOSEN", str(chosen)),
        {"melee": False, "speed": 2},
        {"tower": {**TOWER, "aim": aim}},
        rounds=[{"m": 4}],
    )


@pytest.mark.parametrize("speed", [3, 9])
def test_a_tower_keeps_up_its_fire_and_leads_its_shots_round_the_bends(speed):
    defend(
        """
        const hits = events("attack"), shots = new Set();
        spawn(20.5, 10.5, "tower");
        waves.start();
        assert(until(() => hits.length > 0, 300));
        hits.length = 0;
        for (let tick = 0; tick < 250; tick++) {
          run(1);
          for (const shot of props()) shots.add(shot);
        }
        assert(shots.size >= 0.85 * 250 / 8, `${shots.size} shots`);
        // While ticks are skipped, more shots miss.
        assert(hits.length >= (lateWrites ? 0.75 : 0.9) * shots.size, `${hits.length} hits of ${shots.size}`);
        """,
        {"speed": speed},
        {"tower": {**TOWER, "aim": "first"}},
        variants=SKIPS,
        rounds=[{"m": 30}],
        lives=100,
    )


def test_an_invulnerable_tower_is_neither_hurt_nor_hunted():
    play(
        """
        const tower = spawn(10, 10, "tower"), monster = spawn(14, 10), hits = events("attack");
        run(3);
        tower.entity.hurt(1e4);
        tower.body.hurt(1e4);
        run(100);
        assert.deepEqual([tower.hp, monster.target, tower.entity.showHealthBar, lines()], [100, null, false, []]);
        assert(hits.length > 5 && hits.every((hit) => hit.monster === tower));
        """,
        {"targets": "player,.tower"},
        others={"tower": {**TOWER, "tags": ["tower"], "invulnerable": True}},
    )


@pytest.mark.parametrize(
    ("against", "hit"), [("air", [False, True]), ("ground", [True, False]), ("both", [True, True])]
)
def test_it_fights_only_those_that_it_is_against(against, hit):
    play(
        """
        const tower = spawn(10, 10), players = [join(13, 10), join(10, 13, 3)], hits = players.map(hitsOn);
        players[1].fly(0, 0, 0);
        run(10);
        for (const { entity } of players) tower.entity.hurt(1, { attacker: entity });
        run(60);
        assert.deepEqual(hits.map(({ length }) => length > 0), input.hit);
        """,
        {"speed": 0, "melee": False, "blast": {"radius": 6, "cooldown": 1, "knockback": 0}, "against": against},
        input={"hit": hit},
    )


def test_they_walk_round_towers_that_leave_a_way_even_new_ones():
    defend(
        CORRIDOR
        + """
        const towers = [[10, 4], [10, 5]].map(([x, z]) => spawn(x + 0.5, z + 0.5, "tower"));
        waves.start();
        run(20);
        for (const z of [5, 6]) towers.push(spawn(18.5, z + 0.5, "tower"));
        assert(until(() => {
          for (const { position } of Box3Mob.list().filter(({ kind }) => kind === "m"))
            for (const tower of towers)
              assert(Math.max(Math.abs(position.x - tower.position.x), Math.abs(position.z - tower.position.z)) > 0.7);
          return leaks.length === 10;
        }, 300));
        """,
        lane=[[28, 1, 5]],
        variants=SKIPS,
    )


def test_they_push_through_towers_that_close_the_lane():
    defend(
        CORRIDOR
        + """
        fill([0, 1, 3], [0, 4, 7]);
        const stuck = events("stuck"), towers = [4, 5, 6].map((z) => spawn(10.5, z + 0.5, "tower"));
        waves.start();
        assert(until(() => leaks.length === 10, 400));
        assert.deepEqual([stuck.length, towers.map(({ position }) => position.x)], [0, [10.5, 10.5, 10.5]]);
        """,
        lane=[[28, 1, 5]],
    )


@pytest.mark.parametrize("is_opened", [True, False])
def test_a_wall_holds_them_until_it_is_opened_or_their_patience_ends(is_opened):
    defend(
        CORRIDOR
        + """
        const stuck = events("stuck");
        fill([0, 1, 3], [0, 4, 7]);
        waves.start();
        run(10);
        fill([12, 1, 4], [13, 4, 6]);
        run(80);
        assert(born.every(({ monster }) => Math.abs(monster.position.x - 10) < 2 && monster.state === "wait"));
        if (IS_OPENED) fill([12, 1, 4], [13, 2, 4], "air");
        else assert(until(() => stuck.length > 0, 100) && stuck[0].reason === "lane-closed");
        assert(born.every(({ monster }) => monster.position.x < 16));
        assert(until(() => leaks.length === 3, 200));
        assert.equal(stuck.length, IS_OPENED ? 0 : 3);
        """.replace("IS_OPENED", str(is_opened).lower()),
        lane=[[28, 1, 5]],
        rounds=[{"m": 3}],
        patience=8,
    )


def test_flyers_cross_the_walls_of_a_lane_at_their_altitude_and_only_some_towers_hit_them():
    defend(
        CORRIDOR
        + """
        fill([12, 1, 4], [13, 3, 6]);
        const hits = events("attack"), stuck = events("stuck");
        spawn(20.5, 5.5, "tower");
        spawn(22.5, 5.5, "flak");
        waves.start();
        run(2);
        assert.equal(waves.wouldClose({ x: 8, y: 1, z: 4 }, [1, 4, 3]), false);
        assert(until(() => born[2] && born[2].monster.position.x > 18) && born[2].monster.position.y > 4);
        assert(until(() => leaks.length === 3, 200));
        assert.deepEqual([[...new Set(hits.map(({ monster }) => monster.kind))], stuck.length], [["flak"], 0]);
        """,
        {"hitbox": [1, 1, 1], "move": {"fly": True}},
        {"tower": {**TOWER, "against": "ground"}, "flak": {**TOWER, "against": "air"}},
        lane=[[28, 1, 5]],
        rounds=[{"m": 3}],
    )


def test_would_close_agrees_with_building_and_looking_for_a_route():
    defend(
        """
        fill([0, 1, 0], [31, 4, 31]);
        fill([1, 1, 1], [14, 4, 9], "air");
        run(20);
        let seed = 7, closings = 0;
        const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
        for (let attempt = 0; attempt < 150; attempt++) {
          const [x, z, height] = [5 + pick(6), 1 + pick(9), 1 + 2 * pick(2)];
          if (voxels.getVoxel(x, 1, z)) continue;
          const answer = waves.wouldClose({ x, y: 1, z }, [1, height, 1]);
          fill([x, 1, z], [x, height, z]);
          const route = Box3Mob.findPath("m", { x: 3, y: 1, z: 5 }, { x: 13, y: 1, z: 5 });
          assert.equal(answer, route === null, `at ${x}, ${z}, ${height} high`);
          closings += answer;
          if (answer || height === 1) fill([x, 1, z], [x, height, z], "air");
        }
        assert(closings >= 5);
        """,
        lane=[[13, 1, 5]],
    )


def test_would_close_counts_towers_and_a_monster_that_would_be_shut_in():
    defend(
        CORRIDOR
        + """
        fill([0, 1, 3], [0, 4, 7]);
        run(5);
        const closes = (x, z) => waves.wouldClose({ x: x + 0.5, y: 1, z: z + 0.5 }, "tower");
        const [first] = [4, 5].map((z) => spawn(10.5, z + 0.5, "tower"));
        assert.deepEqual([closes(10, 6), closes(11, 6), closes(12, 6), closes(10, 20)], [true, true, false, false]);
        first.remove();
        assert.equal(closes(10, 6), false);
        waves.start();
        assert(until(() => leaks.length + born.length > 2));
        const { monster } = born[2];
        monster.stun(20);
        monster.body.position.set(1.5, 2, 4.5);
        fill([1, 1, 5], [1, 4, 5]);
        run(3);
        assert.equal(closes(2, 4), true);
        assert.throws(() => waves.wouldClose({ x: 1, y: 1, z: 1 }, [1, 0, 1]), /wouldClose/);
        """,
        lane=[[28, 1, 5]],
        rounds=[{"m": 1}],
    )


@pytest.mark.parametrize(
    ("waves", "speed", "cause"),
    [
        ({"lives": 3}, 5, "there is none"),
        ({"lane": "exit"}, 0, "never walk"),
        ({"lane": "exit", "defend": {"tag": "base"}}, 5, "attack nothing"),
    ],
)
def test_settings_that_cannot_work_together_are_refused(waves, speed, cause):
    monsters = {"m": {"mesh": "m", "speed": speed, "targets": ".base"}}
    with pytest.raises(InputError, match=cause):
        config_from_data({"monsters": monsters, "waves": {"w": {"at": "gate", "rounds": [{"m": 1}], **waves}}})
