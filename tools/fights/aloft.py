"""Flyers and divers, added to a fight that has been drawn without them."""

from copy import deepcopy
from random import Random

from tools.fights.draw import Fight
from tools.fights.rosters import Data

DIVING_SHARE = 0.3
POOL = (36, 12, 24)
WALL_X = 16


def is_aloft(seed: int) -> bool:
    return seed % 8 == 3


def aloft(fight: Fight) -> Fight:
    chance = Random(f"aloft {fight.seed}")
    config, scenario = deepcopy((fight.config, fight.scenario))
    if chance.random() < DIVING_SHARE:
        _sink(chance, config["monsters"], scenario)
        scenario["name"] = f"seed {fight.seed}, pool, with divers"
    else:
        _lift(chance, config["monsters"])
        scenario["name"] += ", with flyers"
    return Fight(fight.seed, config, scenario)


def _lift(chance: Random, roster: Data) -> None:
    """One kind flies, and each of the others may."""
    first = chance.choice(sorted(roster))
    for name, kind in roster.items():
        if name == first or chance.random() < 0.4:
            kind["move"] = {"fly": True, "altitude": chance.choice([2, 4, 4, 7])}
            kind.pop("lunge", None)


def _sink(chance: Random, roster: Data, scenario: Data) -> None:
    """A deep pool with a bank at one end, and a wall across it that has a hole under water."""
    long, deep, wide = POOL
    hole = chance.randint(2, wide - 8)
    scenario["terrain"] = {
        "ground": [long + 2, wide + 2],
        "boxes": [
            {"min": [0, 1, 0], "max": [long + 1, deep, wide + 1]},
            {"min": [9, 1, 1], "max": [long, deep, wide], "block": "water"},
            {"min": [WALL_X, 1, 1], "max": [WALL_X, deep + 3 * chance.randint(0, 1), wide]},
            {"min": [WALL_X, 4, hole], "max": [WALL_X, 8, hole + 4], "block": "water"},
        ],
    }
    scenario.pop("entities", None)
    for kind in roster.values():
        kind["move"] = {**kind.get("move", {}), "water": "swim"}
    for spawn in scenario["monsters"]:
        spawn["at"] = [4, deep + 1, chance.randint(4, wide - 3)]
        if "go_to" in spawn:
            spawn["go_to"] = [WALL_X - 4, 6, wide // 2]
    for index, player in enumerate(scenario["players"]):
        y, z = chance.randint(5, 7), 2 + index * 3
        at = [chance.randint(WALL_X + 4, long - 8), y, z]
        path = [[at[0] + 6, y, z], at] if chance.random() < 0.3 else [at]
        kept = {key: player[key] for key in ("fight", "health") if key in player}
        scenario["players"][index] = {"at": at, "fly": path, **kept}
