"""The kinds of monster that a fight draws on: familiar types, each with some settings changed."""

from random import Random
from typing import Any

Data = dict[str, Any]

USUAL_SPEED = 5
TYPES: dict[str, Data] = {
    "zombie": {},
    "runner": {"speed": 9, "turn_rate": 720, "health": 40, "move": {"leap": 3}},
    "sprinter": {"speed": 13},
    "lunger": {"speed": 7, "lunge": True},
    "archer": {"speed": 4, "health": 60, "melee": False, "ranged": {"range": 16, "keep_away": 6}},
    "skirmisher": {"ranged": {"range": 10}},
    "brute": {
        "hitbox": [2, 3, 2],
        "speed": 3.5,
        "turn_rate": 150,
        "health": 500,
        "melee": {"reach": 1.5, "cooldown": 2, "windup": 0.6, "knockback": 10},
        "blast": {"radius": 4, "cooldown": 10},
    },
    "ogre": {"hitbox": [3, 4, 3], "speed": 7, "health": 300, "melee": {"reach": 2}},
    "spider": {"hitbox": [2, 1, 2], "speed": 7, "move": {"climb": 4, "drop": 4}},
    "rat": {"hitbox": [0.5, 0.5, 0.5], "speed": 8, "health": 20, "melee": {"reach": 0.6, "cooldown": 0.6}},
    "pikeman": {"speed": 4, "melee": {"reach": 2.5, "windup": 0.5, "cooldown": 1.5}},
    "guard": {"speed": 7, "leash": 16, "follow_range": 20},
    "digger": {"move": {"breaks": {"dirt": 1}}},
    "dog": {"hitbox": [1, 1, 1], "speed": 10, "tags": ["ally"], "targets": ".monster"},
    "tower": {"speed": 0, "melee": False, "ranged": {"range": 14}},
}
CHANGES: list[tuple[float, Data]] = [
    (0.35, {"encircle": {"spread": 180}}),
    (0.05, {"encircle": {"max_attackers": 3}}),
    (0.05, {"encircle": {"scatter": 1}}),
    (0.1, {"must_see": True}),
    (0.1, {"wander": 5}),
    (0.05, {"leash": 24}),
    (0.1, {"alert": 10}),
]


def draw_roster(chance: Random, count: int) -> Data:
    """The `monsters` of a config. The default monster comes up most, as it does in maps."""
    names = chance.sample(sorted(TYPES), count)
    if names == ["dog"] or ("zombie" not in names and chance.random() < 0.3):
        names[0] = "zombie"
    return {name: _varied(chance, TYPES[name]) for name in names}


def _varied(chance: Random, usual: Data) -> Data:
    kind = {"mesh": "mesh/monster.vb", **usual}
    if chance.random() < 0.5:
        kind["speed"] = round(usual.get("speed", USUAL_SPEED) * chance.uniform(0.8, 1.8), 1)
    for share, change in CHANGES:
        if chance.random() < share:
            kind |= change
    return kind
