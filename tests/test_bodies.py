"""Crowds flow without piling up, teleporting or falling, and bodies stay solid to players."""

import pytest
from fights import play
from staging import passes

ZOMBIE = "zombie: {}"
DOOR = """
terrain:
  ground: [63, 41]
  boxes: [{min: [30, 1, 0], max: [30, 5, 40]}, {min: [30, 1, 20], max: [30, 2, 20], block: air}]
players: [{at: [48, 1, 20]}]
"""
BEYOND = {"min": [31, 1, 0], "max": [62, 3, 40]}


def through_the_door(count, seconds):
    """Overlap is averaged over the time allowed for the door, and then looked for at rest."""
    return {
        "monsters": [{"at": [21, 1, 20], "count": count}],
        "expect": [
            {"passes": {**BEYOND, "within": seconds}},
            {"little_overlap": {"until": seconds}},
            {"little_overlap": {"after": seconds, "until": seconds + 15}},
            "no_teleport",
        ],
    }


def test_a_hundred_zombies_pass_one_door_in_35_seconds():
    passes(ZOMBIE, DOOR, turned=True, **through_the_door(100, 35))


@pytest.mark.parametrize("when", [{"time": 0}, {"time": 3}, {"every": 1}], ids=["at the start", "midway", "often"])
def test_a_map_that_clears_its_collision_filters_jams_no_door(when):
    passes(ZOMBIE, DOOR, actions=[{**when, "run": "world.clearCollisionFilters()"}], **through_the_door(40, 17))


def test_the_maps_own_collision_filters_are_left_as_the_map_sets_them():
    play("""
    const hasOwn = () => world.collisionFilters().some((pair) => pair.join() === "player,.ghost");
    mapCode('world.addCollisionFilter("player", ".ghost")');
    spawn(5.5, 5.5);
    run(40);
    assert(hasOwn());
    mapCode("world.clearCollisionFilters()");
    run(40);
    assert(!hasOwn());
    """)


@pytest.mark.parametrize("gait", ["walk", "run"])
@pytest.mark.parametrize("monster", ["{}", "{speed: 0}", "{melee: false, targets: .nothing}"])
@pytest.mark.parametrize("clears", [False, True])
def test_a_player_cannot_walk_through_monsters_in_a_corridor(gait, monster, clears):
    is_behind = "Box3Mob.list().every(({body}) => body.position.x > world.querySelector('player').position.x)"
    [outcome] = passes(
        f"zombie: {monster}",
        """
        terrain:
          boxes: [{min: [0, 0, 0], max: [30, 4, 2]}, {min: [1, 1, 1], max: [29, 3, 1], block: air}]
        monsters: [{at: [12, 1, 1]}, {at: [14, 1, 1]}, {at: [16, 1, 1]}]
        """,
        players=[{"at": [3, 1, 1], "walk": [[29, 1, 1]], "gait": gait}],
        actions=[{"every": 1, "run": "world.clearCollisionFilters()"}] if clears else [],
        expect=["blocks_players", {"stays_true": {"code": is_behind, "until": 12}}],
    )
    assert "blocks_players" in outcome.judged


def test_leapers_cross_posts_one_at_a_time_while_ticks_are_skipped():
    passes(
        "runner: {speed: 9, turn_rate: 720, move: {leap: 3}}",
        """
        skip_every: 5
        mirrored: true
        turned: true
        terrain:
          ground: [41, 21]
          boxes:
            - {min: [1, 1, 3], max: [8, 10, 9]}
            - {min: [9, 1, 9], max: [9, 9, 10]}
            - {min: [13, 1, 10], max: [13, 9, 10]}
            - {min: [13, 1, 14], max: [13, 9, 14]}
            - {min: [17, 1, 11], max: [27, 9, 18]}
        monsters: [{at: [3, 11, 4], count: 12}]
        players: [{at: [24, 10, 14]}]
        expect:
          - stays_in: {min: [0, 9, 0], max: [40, 20, 20]}
          - passes: {min: [17, 10, 11], max: [27, 12, 18], count: 12, within: 40}
          - hit: {within: 40}
          - no_teleport
        """,
    )


@pytest.mark.parametrize("skip_every", [None, 5])
@pytest.mark.parametrize("player", [[40, 9, 10], [24, 9, 10]], ids=["beyond it", "on it"])
def test_a_mixed_crowd_stays_on_a_narrow_bridge(player, skip_every):
    passes(
        "{zombie: {}, runner: {speed: 12}, brute: {hitbox: [2, 3, 2], speed: 3.5}}",
        """
        terrain:
          ground: [47, 21]
          boxes:
            - {min: [1, 1, 2], max: [15, 8, 18]}
            - {min: [16, 8, 10], max: [30, 8, 10]}
            - {min: [31, 1, 2], max: [45, 8, 18]}
        monsters:
          - {at: [11, 9, 10], kind: brute, count: 2}
          - {at: [8, 9, 10], count: 14}
          - {at: [5, 9, 10], kind: runner, count: 8}
        expect: [no_fall: {until: 30}, no_teleport, hit]
        """,
        players=[{"at": player}],
        skip_every=skip_every,
    )
