"""A solid entity stops sight, blows and shots as a block does. A loose one is shoved aside or gone round."""

import pytest
from staging import passes

GATEWAY = """
terrain:
  ground: [30, 11]
  boxes: [{min: [15, 1, 0], max: [15, 5, 10]}, {min: [15, 1, 5], max: [15, 3, 5], block: air}]
monsters: [{at: [5, 1, 5], time: 1}]
players: [{at: [16.1, 1, 5.5]}]
"""
ATTACKS = {
    "blow": "{must_see: true}",
    "blind blow": "{}",
    "spear": "{melee: {reach: 3}}",
    "shot": "{melee: false, ranged: true}",
    "fast shot": "{melee: false, ranged: {speed: 500}}",
    "blast": "{melee: false, blast: {radius: 4}}",
}
TWO_DOORS = [
    {"min": [25, 1, 0], "max": [25, 4, 30]},
    {"min": [25, 1, 15], "max": [25, 2, 15], "block": "air"},
    {"min": [25, 1, 19], "max": [25, 2, 19], "block": "air"},
]


def door(collides):
    return [{"name": "door", "at": [15, 1, 5], "size": [0.25, 3, 1], "collides": collides}]


@pytest.mark.parametrize("attack", ATTACKS)
def test_a_closed_door_stops_an_attack_until_it_is_opened(attack):
    passes(
        f"stalker: {ATTACKS[attack]}",
        GATEWAY,
        entities=door(True),
        actions=[{"time": 11, "run": "world.querySelector('#door').collides = false"}],
        expect=[{"no_hit": {"until": 11}}, {"hit": {"after": 11, "within": 24}}],
    )


@pytest.mark.parametrize(
    ("collides", "check"),
    [(True, {"no_event": {"name": "target", "until": 8}}), (False, {"event": {"name": "target", "within": 3}})],
)
def test_only_an_entity_that_collides_hides_a_player(collides, check):
    passes("stalker: {must_see: true}", GATEWAY, entities=door(collides), expect=[check])


def test_an_archer_walks_round_a_statue_to_shoot():
    passes(
        "archer: {melee: false, ranged: true}",
        """
        entities: [{at: [15, 1, 15], size: [1, 4, 5], collides: true}]
        monsters: [{at: [8, 1, 15], time: 1}]
        players: [{at: [19, 1, 15]}]
        expect: [no_hit_through, hit: {count: 3, within: 16}]
        """,
    )


@pytest.mark.parametrize(
    ("boxes", "mass"),
    [(TWO_DOORS, 1), (TWO_DOORS, 200), ([], 1), ([], 200)],
    ids=["at one of two doors", "heavy, at one of two doors", "in the open", "heavy, in the open"],
)
def test_a_loose_crate_does_not_keep_a_monster_from_its_target(boxes, mass):
    crate = (
        f"position: [26.5, 2, 15.5], bounds: [0.5, 1, 0.9], collides: true, fixed: false, gravity: true, mass: {mass}"
    )
    passes(
        "zombie: {}",
        "{monsters: [{at: [33, 1, 15]}], players: [{at: [18, 1, 15]}], expect: [hit: {within: 25}, no_teleport]}",
        terrain={"ground": [48, 31], "boxes": boxes},
        actions=[{"run": f"world.createEntity({{{crate}}})"}],
    )


def test_a_light_crate_is_shoved_out_of_the_only_door():
    crate = "position: [25.5, 1.9, 15.5], bounds: [0.4, 0.9, 0.4], collides: true, fixed: false, gravity: true, mass: 1"
    passes(
        "zombie: {}",
        "{monsters: [{at: [33, 1, 15]}], players: [{at: [18, 1, 15]}], expect: [hit: {within: 25}, no_teleport]}",
        terrain={"ground": [48, 31], "boxes": TWO_DOORS[:2]},
        actions=[{"run": f"world.createEntity({{{crate}}})"}],
    )
