"""Melee, shots, lunges and blasts, against scripted players."""

import pytest
from fights import EVERY_TIMING, play

ARCHER = {"melee": False, "speed": 0}


def test_melee_keeps_its_cooldown_and_names_attacker_and_type():
    play(
        """
        const player = join(16, 16), monster = spawn(10, 16), hits = hitsOn(player), attacks = events("attack");
        assert(until(() => hits.length === 5));
        near((attacks[4].at - attacks[0].at) / 4, 16, 1);
        for (const { attacker, damageType, damage } of hits) {
          assert(attacker === monster.entity && damageType === "claw" && damage === 7);
        }
        assert(attacks[0].monster === monster && attacks[0].target === player.entity && monster.state === "attack");
        assert(apart(player.feet(), { x: 16, y: 1, z: 16 }) < 0.01, "the player was pushed");
        """,
        {"melee": {"damage": 7, "damage_type": "claw"}},
        variants=EVERY_TIMING,
    )


def test_a_wind_up_is_dodged_by_stepping_back_or_behind_and_stopped_by_a_stun():
    play(
        """
        const player = join(11.5, 10), hits = hitsOn(player);
        for (const dodge of [
          () => player.teleport({ x: 12.2, y: 1, z: 10 }),
          () => player.teleport({ x: 8.5, y: 1, z: 10 }),
          (monster) => monster.stun(0.1),
          (monster) => monster.entity.hurt(1),
        ]) {
          assert.equal(hits.length, 0);
          player.teleport({ x: 11.5, y: 1, z: 10 });
          const monster = spawn(10, 10);
          assert(until(() => monster.entity.meshColor.b < 1));
          run(3);
          dodge(monster);
          run(16);
          monster.remove();
        }
        assert.equal(hits.length, 1, "a mere hit must not cancel a wind-up");
        """,
        {"speed": 0, "turn_rate": 45, "melee": {"windup": 1, "cooldown": 5}},
    )


def test_a_knock_back_throws_players_and_monsters_but_not_the_map_s_fixtures():
    play(
        """
        const base = world.createEntity({ position: [21.5, 2, 20], collides: false, gravity: false, fixed: true });
        base.enableDamage = true;
        const player = join(11.5, 10), other = spawn(11.5, 26, "post"), attacks = events("attack");
        const bullies = [spawn(10, 10), spawn(19.5, 20), spawn(10, 26)];
        bullies[1].setTarget(base);
        bullies[2].setTarget(other.body);
        assert(until(() => attacks.length === 3));
        run(10);
        assert(player.feet().x > 12.5 && feet(other).x > 12.5 && bullies[2].target === other.entity);
        assert.deepEqual([feet(base).x, base.hp, other.hp], [21.5, 90, 90]);
        """,
        {"speed": 0, "melee": {"knockback": 10}},
        others={"post": ARCHER},
    )


def test_a_handler_changes_or_cancels_damage_in_both_directions():
    play("""
        const player = join(11.5, 10), monster = spawn(10, 10), hits = hitsOn(player), attacks = events("attack");
        const hurts = events("hurt");
        let change = (event) => { event.damage *= event.victim.isPlayer ? 3 : 0.5; };
        const token = Box3Mob.on("damage", (event) => change(event));
        monster.body.hurt(20, { attacker: player.entity });
        assert(until(() => hits.length === 1));
        assert.deepEqual([monster.hp, hurts[0].damage, hits[0].damage, attacks[0].damage], [90, 10, 30, 30]);
        change = (event) => event.cancel();
        monster.entity.hurt(500);
        run(40);
        assert.deepEqual([monster.hp, hits.length, attacks.length], [90, 1, 1]);
        change = (event) => { event.damage = NaN; };
        monster.entity.hurt(5);
        token.cancel();
        monster.entity.hurt(5);
        assert.equal(monster.hp, 80);
    """)


@pytest.mark.parametrize("ranged", [{"speed": 14}, {"speed": 2000}, {"arc": 5, "speed": 14}], ids=str)
def test_a_shot_leads_a_walking_player_spares_monsters_and_is_cleaned_up(ranged):
    play(
        """
        const shooter = spawn(4, 16), player = join(15, 2), hits = hitsOn(player), quota = world.entityQuota();
        const wall = [12, 13, 14, 15, 16, 17, 18, 19, 20].map((z) => spawn(7, z, "post"));
        player.move(0, 1);
        let shots = 0;
        world.onEntityCreate(({ entity }) => { shots += entity.hasTag("box3mob-prop"); });
        until(() => player.feet().z > 20);
        shooter.remove();
        run(18);
        assert(shots >= 2 && hits.length === shots, `${hits.length} hits of ${shots}`);
        assert(hits.every(({ damageType }) => damageType === "ranged") && hits[0].attacker === shooter.entity);
        assert(wall.every(({ hp }) => hp === 100));
        assert.equal(world.entityQuota(), quota - 2 * wall.length + 2);
        """,
        {**ARCHER, "ranged": {"cooldown": 0.7, **ranged}},
        others={"post": ARCHER},
        variants=EVERY_TIMING,
    )


@pytest.mark.parametrize("step", ["if (player.grounded()) player.jump()", "player.fly(0, 0.12, 0.1)"])
def test_a_shot_leads_a_player_who_jumps_or_flies(step):
    """No shot can allow for a jump that has not begun. Aimed at their present height, four in ten hit a jumper."""
    play(
        f"""
        const player = join(13, 12), hits = hitsOn(player), shots = record(world.onEntityCreate);
        spawn(4, 16);
        until(() => {{ {step}; }}, 120);
        assert(shots.length > 20 && hits.length > 0.6 * (shots.length - 2), `${{hits.length}} hits`);
        """,
        {**ARCHER, "ranged": {"cooldown": 0.3, "windup": 0, "range": 30}},
    )


def test_a_shot_is_seen_flying_can_be_dodged_and_stops_at_a_new_block():
    play(
        """
        const player = join(18, 16), hits = hitsOn(player);
        spawn(4, 16);
        const fire = () => {
          assert(until(() => props().length === 0, 60) && until(() => props().length === 1));
          return props()[0];
        };
        const shot = fire();
        run(5);
        assert(shot.mesh === "mesh/arrow.vb" && feet(shot).x > 6 && feet(shot).x < 12);
        player.teleport({ x: 18, y: 1, z: 19 });
        const second = fire();
        fill([12, 1, 10], [12, 5, 22], "glass");
        assert(until(() => { assert(feet(second).x < 12.01); return second.destroyed; }));
        run(80);
        assert.deepEqual([hits.length, props().length], [0, 0]);
        fill([12, 1, 10], [12, 5, 22], "air");
        fire();
        Box3Mob.clear();
        run(30);
        assert.deepEqual([hits.length, engine.entities().length], [0, 1]);
        """,
        {**ARCHER, "ranged": {"speed": 12, "cooldown": 3, "mesh": "arrow"}},
    )


def test_no_speed_takes_a_shot_through_a_block():
    play(
        """
        const hits = hitsOn(join(18, 16));
        spawn(4, 16);
        assert(until(() => props().length === 1));
        fill([12, 1, 10], [12, 9, 22], "glass");
        run(20);
        assert.deepEqual([hits.length, props().length], [0, 0]);
        """,
        {**ARCHER, "ranged": {"speed": 2000}},
    )


def test_a_shot_crosses_a_safe_zone_and_hurts_nobody_in_it():
    play(
        """
        const [inside, beyond] = [join(15, 16), join(20, 16)].map(hitsOn);
        spawn(10, 16);
        run(60);
        assert.deepEqual([inside.length, beyond.length], [0, 2]);
        """,
        {**ARCHER, "ranged": True},
        config={"safe_zones": {"inn": {"min": [14, 1, 12], "max": [16, 5, 18]}}},
    )


def test_a_lob_clears_a_wall_that_stops_a_straight_shot():
    play(
        """
        fill([11, 1, 0], [11, 4, 30]);
        const hits = hitsOn(join(18, 16)), lobber = spawn(4, 18, "lobber");
        spawn(4, 14);
        run(100);
        assert(hits.length >= 2 && hits.every(({ attacker }) => attacker === lobber.entity));
        """,
        {**ARCHER, "ranged": True},
        others={"lobber": {**ARCHER, "ranged": {"arc": 5}}},
    )


def test_an_archer_finds_a_clear_shot_and_keeps_its_distance():
    play(
        """
        fill([16, 1, 10], [16, 4, 22]);
        const player = join(19, 16), hits = hitsOn(player), monster = spawn(12, 16);
        assert(until(() => hits.length === 2, 160));
        const { x, z } = feet(monster);
        player.teleport({ x: x + (x < 16 ? -2 : 2), y: 1, z });
        run(60);
        assert(apart(feet(monster), player.feet()) > 5 && hits.length >= 3);
        """,
        {"melee": False, "ranged": {"keep_away": 5}},
        variants=EVERY_TIMING,
    )


def test_an_archer_goes_to_a_slit_or_a_rim_to_shoot_a_player_whom_it_cannot_reach():
    play(
        """
        fill([18, 1, 13], [24, 5, 19]);
        fill([19, 1, 14], [23, 4, 18], "air");
        fill([21, 2, 19], [21, 2, 19], "air");
        const hits = hitsOn(join(21.5, 16.5));
        spawn(8, 12);
        assert(until(() => hits.length > 0, 200));
        """,
        {"melee": False, "ranged": True},
    )


def test_with_both_it_shoots_from_afar_and_strikes_from_near():
    play(
        """
        const hits = hitsOn(join(26, 16));
        spawn(4, 16);
        run(160);
        assert.match(hits.map(({ damageType }) => damageType).join(" "), /^(ranged )+(melee ?){3,}$/);
        """,
        {"ranged": True},
    )


def test_an_attack_without_a_cooldown_does_not_shut_out_the_others():
    play(
        """
        const hits = hitsOn(join(12, 10));
        spawn(10, 10);
        run(80);
        assert.match(hits.map(({ damageType }) => damageType).join(" "), /blast melee blast melee/);
        """,
        {"blast": {"cooldown": 0}},
    )


def test_hits_with_shots_do_not_put_off_a_lunge():
    play(
        """
        const player = join(6, 16), hits = hitsOn(player), monster = spawn(2, 16);
        assert(until(() => {
          player.move(Number(player.feet().x - feet(monster).x < 4), 0);
          return hits.some(({ damageType }) => damageType === "melee");
        }, 70));
        assert(hits.length >= 3);
        """,
        {"lunge": {"after": 2}, "ranged": {"cooldown": 0.7, "windup": 0}},
    )


@pytest.mark.parametrize("monster", [{}, {"hitbox": [0.4, 1.5, 0.4], "melee": {"reach": 0.2}}], ids=["usual", "tiny"])
def test_a_lunge_catches_a_player_who_walks_away_and_keeps_the_cooldown(monster):
    play(
        """
        const player = join(5, 16), hits = hitsOn(player), monster = spawn(2, 16);
        player.move(1, 0);
        assert(until(() => hits.length === 1, 45) && hits[0].damageType === "melee");
        run(13);
        assert.equal(hits.length, 1);
        """,
        {"lunge": {"after": 0}, **monster},
        variants=EVERY_TIMING,
    )


def test_a_lunge_does_not_go_over_an_edge():
    play(
        """
        fill([12, 0, 0], [13, 0, 31], "air");
        join(15, 16);
        const monster = spawn(8, 16);
        until(() => assert(feet(monster).y > 0.99), 100);
        """,
        {"lunge": {"after": 0}},
    )


def test_a_blast_warns_then_hurts_all_who_stay_near_and_in_the_open():
    play(
        """
        fill([14, 1, 14], [14, 4, 18]);
        const players = [join(18, 16), join(16, 19), join(16, 13.5), join(13.4, 16), join(22, 16)];
        const monster = spawn(16, 16), other = spawn(17, 17.5, "post"), hits = players.map(hitsOn);
        assert(until(() => props().length > 0));
        for (const spark of props()) near(apart(spark.position, monster.position), 3.4, 0.1);
        run(12);
        assert.equal(hits.flat().length, 0);
        players[2].teleport({ x: 16, y: 1, z: 10 });
        run(10);
        assert.deepEqual([hits.map(({ length }) => length), other.hp, props().length], [[1, 1, 0, 0, 0], 100, 0]);
        assert(hits[1][0].attacker === monster.entity && hits[1][0].damageType === "blast");
        """,
        {**ARCHER, "blast": True},
        others={"post": ARCHER},
        variants=EVERY_TIMING,
    )


def test_a_handler_may_remove_everything_in_the_middle_of_any_attack():
    play(
        """
        const players = [join(16, 16), join(16, 17)];
        for (const name of ["target", "damage", "attack"]) for (const kind of ["m", "archer", "bomber", "lunger"]) {
          const token = Box3Mob.on(name, Box3Mob.clear);
          for (const z of [14, 16, 18]) spawn(11, z, kind);
          assert(until(() => Box3Mob.list().length === 0, 80), `${name} ${kind}`);
          run(2);
          assert.deepEqual([engine.entities().length, lines()], [2, []], `${name} ${kind}`);
          token.cancel();
        }
        """,
        others={
            "archer": {**ARCHER, "ranged": True},
            "bomber": {"melee": False, "blast": True},
            "lunger": {"lunge": {"after": 0}},
        },
    )
