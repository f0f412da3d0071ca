"""Whom a monster fights, and that its leash does not trip it up."""

import pytest
from staging import passes

TOUGH = "zombie: {health: 1000000}"
WITH_TOWER = """
zombie: {health: 1000000, tags: enemy, follow_range: 12}
tower: {speed: 0, health: 1000000, melee: false, targets: .enemy, ranged: {damage: 30, range: 20, cooldown: 1}}
"""
CREEP = "creep: {speed: 0, health: 9999, melee: false, tags: creep, targets: .nothing}"


def test_a_decoy_who_scratches_it_does_not_keep_it_from_a_sniper():
    passes(
        "zombie: {health: 5000}",
        """
        turned: true
        terrain: {ground: [51, 41]}
        monsters: [{at: [18, 1, 20]}]
        players:
          - at: [28, 1, 20]
            gait: run
            circle: {around: [20, 1, 20], radius: 8}
            fight: {weapon: shot, range: 40, every: 1, damage: 1}
          - {name: sniper, at: [42, 1, 20], wait: 2, fight: {weapon: shot, range: 40, every: 1, damage: 50}}
        expect: [event: {name: hurt, within: 5}, hit: {target: sniper, within: 20}]
        """,
    )


@pytest.mark.parametrize(("near", "far", "chosen"), [(2, 40, "far"), (40, 2, "near")])
def test_it_stays_with_the_player_who_hurts_it_most(near, far, chosen):
    gun = {"weapon": "shot", "range": 40, "every": 0.7}
    passes(
        TOUGH,
        "{terrain: {ground: [41, 21]}, monsters: [{at: [14, 1, 10]}]}",
        players=[
            {"name": "near", "at": [10, 1, 10], "fight": {**gun, "damage": near}},
            {"name": "far", "at": [30, 1, 10], "wait": 0.3, "fight": {**gun, "damage": far}},
        ],
        expect=[{"hit": {"target": chosen, "after": 10, "within": 20, "count": 7}}],
    )


@pytest.mark.parametrize(("damage", "chosen"), [(1, "turret"), (200, "player1")])
def test_a_monster_that_hurts_it_counts_as_much_as_a_player(damage, chosen):
    passes(
        WITH_TOWER,
        "{terrain: {ground: [41, 21]}, monsters: [{at: [14, 1, 10]}, {at: [27, 1, 10], kind: tower, name: turret}]}",
        players=[{"at": [11, 1, 10], "fight": {"weapon": "shot", "range": 40, "every": 1, "damage": damage}}],
        expect=[{"hit": {"who": "zombie", "target": chosen, "after": 10, "within": 20, "count": 7}}],
    )


def test_bitten_by_a_dog_it_bites_back_and_leaves_a_distant_player_alone():
    passes(
        """
        zombie: {health: 200, tags: [monster, enemy], follow_range: 10}
        dog: {speed: 8, tags: ally, targets: .enemy}
        """,
        """
        terrain: {ground: [60, 30]}
        monsters: [{at: [40, 1, 15]}, {at: [35, 1, 15], kind: dog, name: rex}]
        players: [{at: [3, 1, 15]}]
        expect: [no_hit: {target: player1, until: 20}, hit: {target: rex, within: 10}]
        """,
    )


def test_shot_by_a_tower_that_it_cannot_reach_it_does_not_blame_a_distant_player():
    passes(
        WITH_TOWER,
        """
        terrain: {ground: [61, 21], boxes: [{min: [56, 1, 10], max: [56, 5, 10]}]}
        monsters: [{at: [46, 1, 10]}, {at: [56, 6, 10], kind: tower}]
        players: [{at: [2, 1, 10]}]
        expect: [hit: {who: tower, within: 5}, no_hit: {target: player1, until: 20}]
        """,
    )


def test_a_tower_leaves_a_target_out_of_range_for_one_within_it():
    passes(
        CREEP + "\ntower: {speed: 0, melee: false, tags: tower, targets: .creep, ranged: {range: 10}}",
        """
        terrain: {ground: [40, 40]}
        monsters: [{at: [20, 1, 20], kind: tower}, {at: [32, 1, 20]}, {at: [11, 1, 20], name: near, time: 2}]
        players: [{at: [2, 1, 2]}]
        expect: [hit: {target: near, within: 6}]
        """,
    )


def test_a_tower_prefers_a_target_in_the_open_to_a_nearer_one_behind_a_wall():
    passes(
        CREEP + "\ntower: {speed: 0, melee: false, targets: .creep, ranged: {range: 12}}",
        """
        terrain: {ground: [31, 21], boxes: [{min: [17, 1, 6], max: [17, 5, 14]}]}
        monsters: [{at: [15, 1, 10], kind: tower}, {at: [19, 1, 10]}, {at: [6, 1, 10], name: open}]
        expect: [hit: {target: open, within: 10, count: 3}]
        """,
    )


@pytest.mark.parametrize(
    "hunter",
    ["speed: 0, melee: false, ranged: {range: 5}", "speed: 0, melee: {reach: 5}", "follow_range: 5"],
    ids=["range", "reach", "follow_range"],
)
def test_distance_to_a_hunted_monster_is_between_bodies(hunter):
    """Their middles are 7.5 apart, and their sides 4.2."""
    passes(
        f"""
        giant: {{hitbox: [6, 6, 6], speed: 0, health: 9999, melee: false, tags: giant, targets: .nothing}}
        hunter: {{targets: .giant, {hunter}}}
        """,
        "{monsters: [{at: [10.0, 1, 15.0]}, {at: [17.5, 1, 15], kind: hunter}], expect: [hit: {within: 6}]}",
    )


def test_a_guard_does_not_keep_setting_out_on_a_detour_that_is_longer_than_its_leash():
    passes(
        "guard: {leash: 12, follow_range: 12}",
        """
        terrain: {ground: [31, 41], boxes: [{min: [13, 1, 0], max: [13, 4, 24]}]}
        monsters: [{at: [10, 1, 8]}]
        players: [{at: [16, 1, 8]}]
        expect: [no_event: {name: reset, more_than: 2, until: 60}]
        """,
    )


def test_a_guard_does_not_keep_setting_out_for_a_player_beyond_its_leash_but_fights_one_who_comes_in():
    passes(
        "guard: {leash: 8, follow_range: 20}",
        """
        terrain: {ground: [41, 21]}
        monsters: [{at: [10, 1, 10]}]
        players: [{at: [25, 1, 10], wait: 40, walk: [[14, 1, 10]]}]
        expect: [no_event: {name: reset, more_than: 2, until: 40}, hit: {after: 40, within: 50}]
        """,
    )


def test_an_archer_does_not_back_out_of_its_own_ground():
    passes(
        "archer: {leash: 6, melee: false, ranged: {keep_away: 10}}",
        """
        terrain: {ground: [41, 41]}
        monsters: [{at: [20, 1, 20]}]
        players: [{at: [18, 1, 20]}]
        expect: [no_event: {name: reset, until: 30}, hit: {count: 9, within: 30}]
        """,
    )


def test_guards_neither_surround_nor_wait_beyond_their_leash():
    passes(
        "guard: {leash: 9, encircle: {spread: 180}}",
        """
        terrain: {ground: [41, 41]}
        monsters: [{at: [16, 1, 20], count: 14}]
        players: [{at: [22, 1, 20]}]
        expect: [no_event: {name: reset, until: 30}, hit: {by: 5, after: 20, within: 30}]
        """,
    )
