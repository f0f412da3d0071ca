"""Teams, tempers, senses, doors, skills, effects and rewards, added to a fight that has been drawn without them.

They draw their own numbers, so a seed's terrain, players and monsters are the same with and without.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from random import Random

from tools.fights.draw import Fight
from tools.fights.rosters import Data

MESH = "mesh/monster.vb"
MOST_CASTERS = 8
"""A kind that comes in greater numbers gets no summons, which would multiply it."""
WIDEST_DOOR = 3
DOORS_SHARE = 0.6
"""Of the fights whose terrain has openings."""
SKILLS: dict[str, Data] = {
    "volley": {"type": "ranged", "count": 5, "spread": 40, "cooldown": 5},
    "smash": {"type": "melee", "damage": 20, "cooldown": 4, "windup": 0.6, "below": 80},
    "frost": {"type": "blast", "at": "target", "radius": 2, "cooldown": 6},
    "pounce": {"type": "lunge", "cooldown": 4, "after": 1},
    "mend": {"type": "heal", "cooldown": 4},
    "howl": {"type": "summon", "monsters": {"pup": 2}, "cooldown": 8, "cap": 4},
}

Twist = Callable[[Random, Data, Data], None]
"""Changes a roster and a scenario."""


def _teams(chance: Random, roster: Data, _scenario: Data) -> None:
    for index, kind in enumerate(chance.sample(sorted(roster), len(roster))):
        roster[kind] |= {"team": ("red", "blue")[index % 2], "targets": "player,.monster", "tags": ["monster"]}


def _pets(chance: Random, roster: Data, scenario: Data) -> None:
    attack = chance.choice([{}, {"melee": False, "ranged": {"range": 10}}])
    roster["pet"] = {"mesh": MESH, "team": "players", "hitbox": [1, 1, 1], "speed": chance.choice([5, 9]), **attack}
    for index, player in enumerate(scenario["players"][:3]):
        owner = {"owner": f"player{index + 1}"} if chance.random() < 0.8 else {}
        scenario["monsters"].append({"kind": "pet", "at": player["at"], "time": 0.5, **owner})


def _temper(chance: Random, roster: Data, scenario: Data) -> None:
    """Somebody has to hurt it, or it would only stand there."""
    kind = chance.choice(sorted(roster))
    roster[kind] |= {"temper": chance.choice(["neutral", "timid"])}
    scenario["players"][0]["fight"] = {"weapon": "shot", "range": 60, "damage": 5, "every": 2, "who": kind}


def _senses(chance: Random, roster: Data, _scenario: Data) -> None:
    senses = {"must_see": True, "view_angle": chance.choice([90, 160, 360]), "hearing": chance.choice([0, 12, 30])}
    roster[chance.choice(sorted(roster))] |= senses


def _doors(chance: Random, roster: Data, scenario: Data) -> None:
    """Most kinds can open them."""
    scenario["entities"] = [*scenario.get("entities", ()), *_doors_for(scenario)]
    for kind in roster.values():
        if chance.random() < 0.85:
            kind["move"] = {**kind.get("move", {}), "opens": "door"}


def _doors_for(scenario: Data) -> Iterator[Data]:
    """One in every opening that nobody begins in or is sent to."""
    for box in scenario["terrain"].get("boxes", ()):
        (x, y, z), high = box["min"], box["max"]
        long, tall, wide = (far - near + 1 for near, far in zip(box["min"], high, strict=True))
        is_taken = any(x <= at[0] <= high[0] and z <= at[2] <= high[2] for at in _starts(scenario))
        if box["block"] == "air" and wide <= WIDEST_DOOR and not is_taken:
            long = long if wide == 1 and long <= WIDEST_DOOR else 1
            at = [x + long / 2, y, z + wide / 2]
            yield {"at": at, "size": [long, tall, wide], "tags": ["door"], "collides": True}


def _starts(scenario: Data) -> list[list[int]]:
    orders = [spawn["go_to"] for spawn in scenario["monsters"] if "go_to" in spawn]
    return [*orders, *(each["at"] for each in (*scenario["players"], *scenario["monsters"]))]


def _skills(chance: Random, roster: Data, scenario: Data) -> None:
    spawn = chance.choice(scenario["monsters"])
    kind = roster[spawn["kind"]]
    barred = {"howl": spawn.get("count", 1) > MOST_CASTERS, "pounce": kind.get("melee") is False}
    names = chance.sample([name for name in SKILLS if not barred.get(name)], chance.randint(1, 3))
    kind["skills"] = {name: deepcopy(SKILLS[name]) for name in names}
    if "howl" in names:
        roster["pup"] = {"mesh": MESH, "hitbox": [0.8, 0.8, 0.8], "speed": 7, "health": 20}


def _effects(chance: Random, roster: Data, _scenario: Data) -> None:
    kind = roster[chance.choice(sorted(roster))]
    attack = "ranged" if kind.get("melee") is False else "melee"
    effects = dict.fromkeys(chance.sample(["slow", "poison", "stun"], chance.randint(1, 3)), True)
    kind[attack] = {**kind.get(attack, {}), "effects": effects}


def _rewards(chance: Random, roster: Data, scenario: Data) -> None:
    for kind in roster.values():
        drop = {"item": "coin", "chance": 70, "count": [1, 3], "time": 6}
        kind |= {"per_level": {"health": 10, "damage": 5}, "drops": [drop]}
        if scenario["editor"] == "arena":  # The old editor would say that it has no names.
            kind["name"] = "Lv.{level}"
    for spawn in scenario["monsters"]:
        spawn["level"] = chance.randint(1, 6)
    scenario["players"][0].setdefault("fight", {"range": 3, "damage": 100, "every": 1})


TWISTS: dict[str, Twist] = {
    "teams": _teams,
    "pets": _pets,
    "temper": _temper,
    "senses": _senses,
    "doors": _doors,
    "skills": _skills,
    "effects": _effects,
    "rewards": _rewards,
}


def has_twists(seed: int) -> bool:
    return seed % 4 == 1


def twisted(fight: Fight) -> Fight:
    chance = Random(f"twists {fight.seed}")
    config, scenario = deepcopy((fight.config, fight.scenario))
    chosen = chance.sample([name for name in TWISTS if name != "doors"], chance.randint(1, 3))
    if any(_doors_for(scenario)) and chance.random() < DOORS_SHARE:
        chosen[0] = "doors"
    names = [name for name in TWISTS if name in chosen]
    for name in names:
        TWISTS[name](chance, config["monsters"], scenario)
    return Fight(fight.seed, config, {**scenario, "name": f"{scenario['name']}, with {' and '.join(names)}"})
