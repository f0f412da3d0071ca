"""The guarantees hold when the map's code, leashes, stuns and large targets meet at awkward moments."""

import pytest
from box3mob.config import config_from_data
from box3mob.generate import generate
from box3mob.sim.courses import courses_for
from box3mob.sim.scenario import prepare, run_trials
from box3mob.terrain import Terrain
from fights import play
from staging import passes

ARENA = [{"editor": "arena"}]
KEEP = {"name": "keep", "tags": ["base"], "at": [30, 1, 30], "collides": True, "health": 1000000}


def wide_play(snippet, monster=None, **options):
    play(snippet, monster, variants=ARENA, terrain=Terrain.flat((64, 32, 64)), **options)


def test_every_kind_strikes_though_the_map_repeats_its_order():
    order = "for (const monster of Box3Mob.list()) monster.setTarget(world.querySelector('player'))"
    passes(
        "{zombie: {}, brute: {hitbox: [2, 3, 2], speed: 3}}",
        """
        terrain: {ground: [41, 41]}
        monsters: [{at: [15, 1, 15], count: 30}, {at: [3, 1, 5], kind: brute}]
        players: [{at: [22, 1, 20]}]
        expect: [hit: {who: brute, within: 30}]
        """,
        actions=[{"time": 1, "every": 1, "run": order}],
    )


def test_a_leashed_monster_is_not_reset_by_its_own_knock_back():
    wide_play(
        """
        const boss = spawn(16, 16);
        const player = join(19, 16);
        const resets = events("reset");
        run(20);
        boss.entity.hurt(50, { attacker: player.entity });
        run(600);
        assert.equal(resets.length, 0);
        """,
        {"leash": 8, "melee": {"knockback": 8}},
    )


def test_a_leashed_monster_leaves_two_whom_it_cannot_get_at_for_one_whom_it_can():
    wide_play(
        """
        fill([15, 1, 3], [15, 4, 29]);
        spawn(12, 16);
        join(16.6, 16);
        join(16.6, 19);
        const hits = hitsOn(join(5, 16));
        const changes = events("target");
        run(400);
        assert(hits.length > 5 && changes.length < 6, `${hits.length} hits, ${changes.length} changes of target`);
        """,
        {"leash": 8},
    )


def test_an_alert_starts_no_hunt_beyond_the_leash():
    wide_play(
        """
        const caller = spawn(20, 10);
        spawn(10, 10);
        const player = join(26, 10);
        const resets = events("reset");
        for (let second = 0; second < 20; second++) {
          run(16);
          caller.entity.hurt(1, { attacker: player.entity });
        }
        assert.equal(resets.length, 0);
        """,
        {"leash": 8, "alert": 15},
    )


def test_a_stunned_monster_that_is_thrown_from_its_slot_frees_it():
    wide_play(
        """
        fill([10, 1, 0], [22, 5, 30]);
        fill([10, 1, 10], [20, 2, 10], "air");
        const player = join(20.5, 10.5);
        const first = spawn(8, 10);
        spawn(5, 10);
        run(200);
        first.stun(10);
        first.knockBack({ x: -39, y: 0, z: 0 });
        run(10);
        assert(first.position.x < 15);
        const hits = hitsOn(player);
        run(100);
        assert(hits.length > 0, "nobody took the slot");
        """
    )


@pytest.mark.parametrize(
    ("order", "wanted"), [("goTo({ x: 60, y: 1, z: 60 })", "null"), ("setTarget(far.entity)", "far.entity")]
)
def test_an_order_that_is_given_as_a_target_is_lost_holds(order, wanted):
    wide_play(
        f"""
        const [first, , far] = [join(12, 10), join(14, 12), join(50, 50)];
        const monster = spawn(10, 10);
        run(30);
        Box3Mob.on("target", ({{ target }}) => target || monster.{order});
        first.teleport({{ x: 60, y: 1, z: 3 }});
        run(20);
        assert(monster.target === {wanted}, "it chose a target for itself");
        """,
        {"follow_range": 10},
    )


def test_an_old_attacker_is_not_struck_where_it_used_to_be():
    wide_play(
        """
        const player = join(12, 10);
        const monster = spawn(10, 10);
        const dog = spawn(10, 12, "dog");
        run(10);
        monster.entity.hurt(50, { attacker: player.entity });
        monster.entity.hurt(5, { attacker: dog.entity });
        const hits = hitsOn(dog);
        run(52);
        dog.entity.position.set(50, 2, 50);
        run(2);
        player.leave();
        run(60);
        assert.equal(hits.length, 0, `struck from ${apart(monster.position, dog.position)} blocks`);
        """,
        {"health": 1000},
        others={"dog": {"speed": 0, "melee": False, "targets": ".nothing"}},
    )


def test_a_large_base_is_noticed_from_beside_its_wall():
    passes(
        "raider: {targets: .base, follow_range: 10}",
        "{terrain: {ground: [61, 61]}, monsters: [{at: [15, 1, 30]}], expect: [hit: {target: keep, within: 10}]}",
        entities=[{**KEEP, "size": [25, 4, 25]}],
    )


def test_an_archer_shoots_a_base_that_has_blocks_at_its_middle():
    passes(
        "archer: {targets: .base, melee: false, ranged: true}",
        """
        terrain: {ground: [61, 61], boxes: [{min: [29, 1, 29], max: [31, 6, 31]}]}
        monsters: [{at: [12, 1, 10]}]
        expect: [hit: {target: keep, within: 20}]
        """,
        entities=[{**KEEP, "size": [9, 4, 9]}],
    )


def test_two_armies_in_a_corridor_keep_out_of_each_other():
    passes(
        "{red: {tags: red, targets: .blue, health: 100}, blue: {tags: blue, targets: .red, health: 100}}",
        """
        terrain:
          ground: [41, 21]
          boxes: [{min: [10, 1, 0], max: [30, 4, 20]}, {min: [10, 1, 10], max: [30, 2, 10], block: air}]
        monsters: [{at: [4, 1, 10], count: 10}, {at: [36, 1, 10], count: 10, kind: blue}]
        expect: [little_overlap: {until: 25}]
        """,
    )


def test_a_player_who_jitters_in_a_door_does_not_hold_up_one_who_is_sent_through():
    wide_play(
        """
        fill([15, 1, 0], [15, 4, 15]);
        fill([15, 1, 17], [15, 4, 31]);
        const player = join(15, 16);
        const sent = spawn(10, 16);
        const arrivals = events("arrive");
        sent.goTo({ x: 20.5, y: 1, z: 16.5 });
        for (let tick = 0; tick < 120; tick++) {
          player.teleport({ x: tick % 2 ? 15.55 : 15.45, y: 1, z: 16.5 });
          run(1);
        }
        assert.equal(arrivals.length, 1);
        """,
        {},
    )


@pytest.mark.parametrize(
    ("monsters", "kind", "course"),
    [
        ({"m": {"hitbox": [3, 4, 3], "blast": {"at": "target"}}, "z": {}}, "z", "mixed crowd"),
        ({"m": {"hitbox": [2, 1, 1], "turn_rate": 90, "ranged": {"windup": 1, "cooldown": 6}}}, "m", "small room"),
    ],
    ids=["a kind gets its turn from beyond all who wait", "long bodies from one side take three slots"],
)
def test_a_crowd_that_pauses_on_its_way_still_shares_the_ring(monsters, kind, course):
    config = config_from_data({"monsters": {name: {"mesh": "m", **settings} for name, settings in monsters.items()}})
    [scenario] = [each for each in courses_for(config, kind) if each.name == course]
    [outcome] = run_trials(generate(config), prepare(scenario, config)[:1])
    assert outcome.passed, str(outcome)
