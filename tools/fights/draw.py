"""From a seed to a whole fight: a config and a scenario, both as a user would write them."""

from dataclasses import dataclass
from math import dist
from random import Random

from box3mob.plan.units import GAIT_SPEEDS
from box3mob.terrain import Cell

from tools.fights.arenas import Arena, draw_arena
from tools.fights.floor import Floor, corners_to, floor_of
from tools.fights.rosters import USUAL_SPEED, Data, draw_roster

# The 10% of a door is promised for a door. A fight that players press into a corner only must not end in a heap.
LIMITS: dict[str, object] = {"little_overlap": {"little_overlap": {"share": 20}}}
GUARANTEES = (
    "keeps_hitting",
    "fills_places",
    "kinds_strike",
    "orders_end",
    "leash_holds",
    "no_teleport",
    "no_fall",
    "little_overlap",
    "blocks_players",
    "no_hit_through",
)
SECONDS = 24
"""A fight goes on beyond this only while a guarantee's own clock is running."""
MOST_MONSTERS = 100
MOST_KINDS = 4
MOST_FIXED = 2
MOST_LARGE = 12
"""Of a kind that is wider than a block. More would not fit a den."""
MAP_DEN_WIDTH = 5
"""On a public map a den may be one room, so it gets only as many large ones as fit abreast in this."""
CHASE_SHARE = 0.3
"""These fights have up to three monsters after one player who keeps moving, where a hit rate can be judged."""
MOVES = ("walk", "pace", "circle", "kite")
WEAPONS: tuple[Data, ...] = ({"range": 3}, {"range": 3}, {"weapon": "shot", "range": 20})
PLAYER_COUNTS = (1,) * 10 + (2,) * 4 + (3, 3, 4, 5, 6, 7, 8)
REVIVAL = "for (const each of world.querySelectorAll('player')) if (each.hp <= 0) each.hp = each.maxHp"


@dataclass(frozen=True)
class Fight:
    seed: int
    config: Data
    scenario: Data


def draw_fight(seed: int, checks: tuple[str, ...] = GUARANTEES) -> Fight:
    chance = Random(f"fight {seed}")
    arena = draw_arena(chance)
    floor = floor_of(arena)
    camp, dens = _camp_and_dens(chance, arena, floor)
    is_chase = chance.random() < CHASE_SHARE
    # Few as often as many: the total is even on a logarithmic scale.
    total = (
        chance.choice([1, 1, 2, 3]) if is_chase else min(MOST_MONSTERS, int((1.2 * MOST_MONSTERS) ** chance.random()))
    )
    roster = draw_roster(chance, min(total, chance.randint(1, MOST_KINDS)))
    monsters = _monsters(chance, roster, total, dens, camp, on_map=not arena.dens)
    if is_chase:
        players = [_runaway(chance, floor, chance.choice(camp), roster)]
    else:
        starts = chance.sample(camp, min(len(camp), chance.choice(PLAYER_COUNTS)))
        players = [_player(chance, floor, start) for start in starts]
    has_orders = any("go_to" in spawn for spawn in monsters)
    scenario = {
        "name": f"seed {seed}, {arena.name}",
        "seed": seed % 2**31,
        "editor": chance.choice(["arena", "arena", "old"]),
        "skip_every": chance.choice([None, None, 5]),
        "terrain": arena.terrain,
        "entities": arena.entities,
        "monsters": monsters,
        "players": players,
        "actions": [{"time": 7, "every": 7, "run": REVIVAL}] if chance.random() < 0.5 else [],
        "expect": [
            {"no_console": {"until": SECONDS}},
            *(LIMITS.get(name, name) for name in checks if has_orders or name != "orders_end"),
        ],
    }
    return Fight(seed, {"monsters": roster}, {key: value for key, value in scenario.items() if value not in (None, [])})


def _camp_and_dens(chance: Random, arena: Arena, floor: Floor) -> tuple[list[Cell], list[Cell]]:
    if arena.camp:
        low, high = arena.camp
        inside = [cell for cell in floor.cells if low[0] <= cell[0] <= high[0] and low[2] <= cell[2] <= high[2]]
        return [cell for cell in inside if low[1] <= cell[1] <= high[1]], arena.dens
    while True:
        near = list(floor.routes_from(chance.choice(floor.cells), 1500))
        roomy = [cell for cell in near[200::5] if dist(cell, near[0]) < 32 and floor.is_open(cell, 3)]
        if len(roomy) >= MOST_KINDS:
            return near[:80], chance.sample(roomy, MOST_KINDS)


def _width(settings: Data) -> float:
    return float(settings.get("hitbox", [1])[0])


def _monsters(
    chance: Random, roster: Data, total: int, dens: list[Cell], camp: list[Cell], *, on_map: bool
) -> list[Data]:
    kinds = sorted(roster, key=lambda kind: -_width(roster[kind]))
    drawn = [*kinds, *chance.choices(kinds, [chance.uniform(0.1, 1) for _ in kinds], k=total - len(kinds))]
    spawns: list[Data] = []
    for kind in kinds:
        settings = roster[kind]
        is_fixed = settings.get("speed") == 0
        is_large = _width(settings) > 1
        most_large = int(MAP_DEN_WIDTH // _width(settings)) if on_map else MOST_LARGE
        most = MOST_FIXED if is_fixed else most_large if is_large else total
        den = dens[len(spawns)] if on_map else chance.choice(dens)
        spawn = {"kind": kind, "at": list(den), "count": min(drawn.count(kind), most)}
        if spawns and chance.random() < 0.3 and not (is_large and on_map):
            spawn["time"] = chance.randint(2, 8)
        if not is_fixed and chance.random() < 0.12:
            spawn["go_to"] = list(chance.choice(camp))
        spawns.append(spawn)
    return spawns


def _player(chance: Random, floor: Floor, start: Cell) -> Data:
    player: Data = {"at": list(start)}
    if moves := chance.random() < 0.55 and _moves(chance, floor, start, chance.choice(MOVES)):
        player |= {**moves, "gait": chance.choice(["walk", "walk", "run", "crouch"]), "wait": chance.choice([0, 3, 8])}
    if chance.random() < 0.15:
        player["jump"] = chance.choice([0.5, 1.3, 3])
    if chance.random() < 0.4:
        weapon = chance.choice(WEAPONS)
        player["fight"] = {**weapon, "damage": chance.choice([5, 25, 100]), "every": chance.choice([0.4, 1, 3])}
    if chance.random() < 0.15:
        player["build"] = {"boxes": [_wall_beside(chance, start)], "every": chance.choice([0.2, 1])}
    if chance.random() < 0.25:
        player["health"] = chance.choice([30, 100, 400])
    return player


def _runaway(chance: Random, floor: Floor, start: Cell, roster: Data) -> Data:
    """At the fastest gait that its hunters can match."""
    slowest = min(kind.get("speed", USUAL_SPEED) for kind in roster.values())
    gait = [name for name, speed in GAIT_SPEEDS.items() if speed < slowest or name == "crouch"][-1]
    moves = _moves(chance, floor, start, chance.choice(MOVES[1:]))
    return {"at": list(start), "gait": gait, **moves, **({"jump": 1.3} if chance.random() < 0.2 else {})}


def _moves(chance: Random, floor: Floor, start: Cell, way: str) -> Data:
    radius = chance.randint(2, 6)
    if way == "kite":
        return {"kite": radius}
    if way == "circle" and floor.is_open(start, radius):
        return {"circle": {"around": list(start), "radius": radius}}
    before = floor.routes_from(start, 600)
    corners = corners_to(chance.choice(list(before)), before)
    there_and_back = [*corners[1:], *corners[-2::-1]]
    return {"walk": [list(cell) for cell in (corners[1:] if way == "walk" else there_and_back)], "loop": way != "walk"}


def _wall_beside(chance: Random, start: Cell) -> Data:
    x, y, z = start
    away, half = chance.choice([-3, -2, 2, 3]), chance.randint(1, 3)
    low, high = chance.choice(
        [((x + away, z - half), (x + away, z + half)), ((x - half, z + away), (x + half, z + away))]
    )
    top = y + chance.randint(0, 2)
    return {"min": [max(low[0], 0), y, max(low[1], 0)], "max": [max(high[0], 0), top, max(high[1], 0)], "block": "dirt"}
