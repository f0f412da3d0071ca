"""Every monster with a route joins the fight: no queue, no other kind and no bystander keeps it out."""

import pytest
from staging import passes

ZOMBIE = "zombie: {}"
SURROUNDER = "zombie: {encircle: {spread: 180}}"
WITH_ARCHER = """
zombie: {}
archer: {health: 60, speed: 4, melee: false, ranged: {damage: 8, range: 16, keep_away: 6}}
"""


def test_a_horde_comes_to_the_last_one_to_a_player_who_kills_what_is_near():
    passes(
        ZOMBIE,
        """
        terrain: {ground: [63, 31]}
        monsters: [{at: [30, 1, 15], count: 60}]
        players: [{at: [12, 1, 15], fight: {damage: 20, every: 0.4, range: 3}}]
        expect: [all_dead: {count: 60, within: 400}, no_teleport]
        """,
    )


def test_the_place_of_one_that_dies_is_filled():
    [outcome] = passes(
        ZOMBIE,
        """
        terrain: {ground: [41, 31]}
        monsters: [{at: [28, 1, 15], count: 25}]
        players: [{at: [12, 1, 15], wait: 10, fight: {damage: 100, every: 5, range: 1.2}}]
        expect: [fills_places: {until: 60}, event: {name: die, count: 9, within: 60}]
        """,
    )
    assert "fills_places" in outcome.judged


def test_an_archer_at_the_only_door_lets_zombies_in():
    passes(
        WITH_ARCHER,
        """
        editor: both
        turned: true
        terrain:
          ground: [48, 31]
          boxes:
            - {min: [12, 1, 10], max: [24, 4, 20]}
            - {min: [13, 1, 11], max: [23, 3, 19], block: air}
            - {min: [24, 1, 15], max: [24, 2, 15], block: air}
        monsters: [{at: [32, 1, 13], kind: archer}, {at: [40, 1, 15], count: 4, time: 8}]
        players: [{at: [16, 1, 12]}]
        expect: [hit: {who: zombie, within: 33}, hit: {who: archer, within: 33}, no_teleport]
        """,
    )


def test_an_archer_on_narrow_stairs_lets_zombies_up():
    passes(
        WITH_ARCHER,
        """
        turned: true
        terrain:
          ground: [41, 21]
          boxes:
            - {min: [4, 1, 5], max: [14, 4, 15]}
            - {min: [15, 1, 10], max: [16, 3, 10]}
            - {min: [17, 1, 10], max: [18, 2, 10]}
            - {min: [19, 1, 10], max: [20, 1, 10]}
        monsters: [{at: [26, 1, 10], kind: archer}, {at: [32, 1, 10], count: 4, time: 6}]
        players: [{at: [7, 5, 10]}]
        expect: [hit: {who: zombie, by: 4, within: 32}, hit: {who: archer, within: 32}, no_teleport]
        """,
    )


def test_a_small_room_fills_with_attackers():
    passes(
        SURROUNDER,
        """
        turned: true
        terrain:
          ground: [41, 41]
          boxes:
            - {min: [15, 1, 15], max: [25, 4, 25]}
            - {min: [17, 1, 17], max: [23, 3, 23], block: air}
            - {min: [15, 1, 20], max: [16, 2, 20], block: air}
        monsters: [{at: [4, 1, 20], count: 12}]
        players: [{at: [20, 1, 20]}]
        expect: [hit: {by: 5, within: 40}, fills_places: {until: 30}, no_teleport]
        """,
    )


BRUTE = """
zombie: {}
other:
  hitbox: [2, 3, 2]
  health: 500
  speed: 3.5
  turn_rate: 150
  melee: {damage: 25, reach: 1.5, cooldown: 2, windup: 0.6, knockback: 10}
  blast: {damage: 30, radius: 4, cooldown: 10, windup: 1.2}
"""


def test_a_brute_that_sets_out_with_zombies_gets_to_strike():
    passes(
        BRUTE,
        """
        terrain: {ground: [63, 63]}
        monsters: [{at: [50, 1, 42], kind: other}, {at: [50, 1, 42], count: 10}]
        players: [{at: [31, 1, 31]}]
        expect: [hit: {who: other, within: 27}]
        """,
    )


@pytest.mark.parametrize(
    "other",
    ["{hitbox: [2, 3, 2], speed: 3.5}", "{hitbox: [4, 4, 4]}", "{hitbox: [0.5, 0.5, 0.5], speed: 12}", "{speed: 2}"],
)
def test_a_kind_that_comes_late_to_a_full_ring_strikes_within_20_seconds(other):
    passes(
        f"{SURROUNDER}\nother: {other}",
        """
        terrain: {ground: [47, 47]}
        monsters: [{at: [33, 1, 23], count: 24}, {at: [35, 1, 26], kind: other, time: 10}]
        players: [{at: [23, 1, 23]}]
        expect: [hit: {who: other, within: 33}, no_teleport]
        """,
    )


@pytest.mark.parametrize(("side", "attackers"), [(1, 8), (5, 15), (13, 20)])
def test_a_wider_base_has_more_attackers(side, attackers):
    passes(
        "raider: {targets: .base, encircle: {spread: 180}}",
        """
        terrain: {ground: [51, 41]}
        monsters: [{at: [45, 1, 4], count: 15}, {at: [5, 1, 36], count: 15}]
        """,
        entities=[
            {
                "name": "keep",
                "tags": ["base"],
                "at": [25, 1, 20],
                "size": [side, 8, side],
                "collides": True,
                "health": 1e6,
            }
        ],
        expect=[{"hit": {"target": "keep", "by": attackers, "within": 60}}],
    )


def test_a_giant_has_more_attackers_than_a_player():
    passes(
        """
        hound: {targets: .giant, encircle: {spread: 180}}
        giant: {hitbox: [6, 6, 6], speed: 0, melee: false, health: 1000000, tags: giant, targets: .nothing}
        """,
        """
        terrain: {ground: [51, 41]}
        monsters: [{at: [25, 1, 20], kind: giant}, {at: [42, 1, 8], count: 15}, {at: [8, 1, 32], count: 15}]
        expect: [hit: {by: 17, within: 40}]
        """,
    )


def test_five_who_stand_in_a_row_are_walked_round_at_once():
    passes(
        "{zombie: {}, idler: {melee: false, targets: .nothing}}",
        "{terrain: {ground: [31, 21]}, turned: true, players: [{at: [22, 1, 10]}], expect: [hit: {within: 5.5}]}",
        monsters=[{"at": [8, 1, 10]}, *({"at": [15, 1, z], "kind": "idler"} for z in range(8, 13))],
    )


def test_a_player_in_a_lane_does_not_stop_those_who_were_sent_along_it():
    passes(
        "creep: {speed: 4, melee: false, targets: .nothing}",
        """
        terrain:
          ground: [60, 11]
          boxes: [{min: [8, 1, 0], max: [50, 4, 4]}, {min: [8, 1, 6], max: [50, 4, 10]}]
        monsters: [{at: [3, 1, 5], count: 4, go_to: [55, 1, 5]}]
        players: [{at: [25, 1, 5]}]
        expect: [passes: {min: [51, 1, 0], max: [59, 3, 10], within: 40}, no_teleport]
        """,
    )


@pytest.mark.parametrize(
    ("change", "ending"),
    [
        pytest.param([], "arrive", id="open"),
        pytest.param([{"fill": {"min": [20, 1, 10], "max": [20, 2, 10]}}], "unreachable", id="shut"),
        pytest.param([{"time": 1.5, "fill": {"min": [20, 1, 10], "max": [20, 2, 10]}}], "unreachable", id="shut later"),
    ],
)
def test_every_one_of_a_crowd_that_is_sent_through_a_door_says_how_it_ended(change, ending):
    passes(
        ZOMBIE,
        """
        terrain:
          ground: [41, 21]
          boxes: [{min: [20, 1, 0], max: [20, 4, 20]}, {min: [20, 1, 10], max: [20, 2, 10], block: air}]
        monsters: [{at: [5, 1, 10], count: 20, go_to: [23, 1, 10]}]
        """,
        actions=change,
        expect=["orders_end", "no_teleport", {"event": {"name": ending, "count": 20, "within": 40}}],
    )
