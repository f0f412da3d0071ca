"""The terrain of a fight, with the parts of it where players and monsters begin."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from box3mob.terrain import Cell

from tools.fights.rosters import Data

PUBLIC = Path(__file__).resolve().parents[3] / "shared" / "maps"
MAP_FILES = (
    "box3/desert-temple.gz",
    "box3/outpost-tower.boxplay",
    "box3/woodland-cabin.boxproject",
    "vox/scene_house6.vox",
    "vox/scene_park3.vox",
    "vox/test_multiple_model_scene.vox",
    "movingai/den312d.map",
    "movingai/room-64-64-8.map",
)
PUBLIC_SHARE = 0.2
WALL = 7
"""Higher than any kind climbs."""

Area = tuple[Cell, Cell]


@dataclass
class Arena:
    name: str
    terrain: Data
    camp: Area | None = None
    """Where most players begin. Anywhere, unless given."""
    dens: list[Cell] = field(default_factory=list)
    """Where there is room for a horde. Sought, unless given."""
    entities: list[Data] = field(default_factory=list)

    def fill(self, low: Cell, high: Cell, block: str = "stone") -> None:
        self.terrain["boxes"].append({"min": list(low), "max": list(high), "block": block})


def _yard(name: str, length: int, width: int, floor: int = 0) -> Arena:
    """Walled, with room from 1 to `length` and from 1 to `width`."""
    arena = Arena(name, {"boxes": []})
    arena.fill((0, 0, 0), (length + 1, floor + WALL, width + 1))
    arena.fill((1, floor + 1, 1), (length, floor + WALL, width), "air")
    return arena


def _opening(chance: Random) -> tuple[int, int]:
    """Its width and height."""
    return chance.choice([(1, 2), (1, 3), (1, 3), (2, 3), (3, 4)])


def open_field(chance: Random) -> Arena:
    arena = _yard("field", 60, 44)
    arena.dens = [(52, 1, 10), (52, 1, 34), (8, 1, 8)]
    arena.camp = (18, 1, 12), (40, 1, 32)
    for _ in range(chance.choice([0, 0, 4, 10])):
        x, z = chance.randint(16, 42), chance.randint(4, 38)
        arena.fill((x, 1, z), (x + chance.randint(0, 2), chance.randint(1, 5), z + chance.randint(0, 2)))
    for _ in range(chance.choice([0, 0, 5])):
        at = [chance.randint(16, 42), 1, chance.randint(4, 38)]
        arena.entities.append({"at": at, "size": chance.choice([[1, 3, 1], [0.25, 4, 3], [3, 3, 3]]), "collides": True})
    return arena


def door(chance: Random) -> Arena:
    """A thick wall makes it a corridor."""
    arena = _yard("door", 50, 28)
    last = 24 + chance.choice([0, 0, 1, 5])
    arena.fill((24, 1, 1), (last, WALL, 28))
    for z in chance.sample(range(2, 26, 4), chance.choice([1, 1, 2])):
        width, height = _opening(chance)
        arena.fill((24, 1, z), (last, height, z + width - 1), "air")
    arena.dens = [(12, 1, 9), (12, 1, 20)]
    arena.camp = (last + 1, 1, 1), (last + 14, 1, 28)
    return arena


def small_room(chance: Random) -> Arena:
    arena = _yard("room", 44, 30)
    long, wide, thick = chance.randint(4, 11), chance.randint(4, 11), chance.randint(1, 2)
    width, height = _opening(chance)
    arena.camp = (26, 1, 10), (25 + long, 1, 9 + wide)
    arena.fill((26 - thick, 1, 10 - thick), (25 + long + thick, WALL, 9 + wide + thick))
    arena.fill((26, 1, 10), (25 + long, chance.randint(max(3, height), 5), 9 + wide), "air")
    z = chance.randint(10, 10 + wide - width)
    arena.fill((26 - thick, 1, z), (25, height, z + width - 1), "air")
    arena.dens = [(10, 1, 9), (10, 1, 22)]
    return arena


def rooms(chance: Random) -> Arena:
    """A hall, and beyond it three by three rooms with a door in each wall along x and in some of the others."""
    side = chance.randint(6, 10)
    arena = _yard("rooms", 19 + 3 * side, 3 * side - 1)
    for index in range(3):
        arena.fill((20 + index * side, 1, 1), (20 + index * side, WALL, 3 * side))
        arena.fill((20, 1, index * side), (19 + 3 * side, WALL, index * side))
    for x in range(20, 20 + 3 * side, side):
        for z in range(0, 3 * side, side):
            width, height = _opening(chance)
            along = chance.randint(1, side - width)
            arena.fill((x, 1, z + along), (x, height, z + along + width - 1), "air")
            if z and chance.random() < 0.6:
                arena.fill((x + along, 1, z), (x + along + width - 1, height, z), "air")
    arena.dens = [(9, 1, 3 * side // 2)]
    arena.camp = (21, 1, 1), (19 + 3 * side, 1, 3 * side)
    return arena


def stairs(chance: Random) -> Arena:
    height, tread = chance.randint(3, 6), chance.randint(1, 2)
    arena = _yard("stairs", 52, 26, floor=height)
    arena.fill((1, 1, 1), (32, height, 26), "air")
    for z in chance.sample(range(1, 24, 5), chance.choice([1, 1, 2])):
        width = chance.choice([1, 1, 2, 3])
        for step in range(1, height):
            arena.fill((33 - (height - step) * tread, 1, z), (32, step, z + width - 1))
    below, above = (10, 1, 13), (43, height + 1, 13)
    goes_up = chance.random() < 0.7
    arena.dens = [below if goes_up else above]
    arena.camp = ((26, 2, 1), (46, height + 1, 26)) if goes_up else ((8, 1, 1), (32, height, 26))
    return arena


def bridge(chance: Random) -> Arena:
    """Over a chasm that is deeper than any kind drops. Beside it may be posts for those that leap."""
    span, width, deep = chance.choice([7, 11, 15]), chance.choice([1, 1, 2, 3]), 8
    arena = _yard("bridge", 40 + span, 24, floor=deep)
    arena.fill((23, 1, 1), (22 + span, deep, 24), "air")
    z = chance.randint(8, 16)
    arena.fill((23, deep, z), (22 + span, deep, z + width - 1))
    for x in range(26, 23 + span, 4) if chance.random() < 0.4 else ():
        arena.fill((x, 1, 3), (x, deep, 3))
    arena.dens = [(10, deep + 1, 12)]
    arena.camp = (23, deep + 1, 1), (36 + span, deep + 1, 24)
    return arena


def public_map(name: str) -> Arena:
    path = PUBLIC / name
    if path.suffix != ".map":
        return Arena(path.stem, {"map": str(path)})
    rows = path.read_text(encoding="ascii").splitlines()[4:]
    drawn = ["".join("." if sign == "." else str(WALL) for sign in f"@{row}@") for row in rows]
    edge = str(WALL) * len(drawn[0])
    return Arena(path.stem, {"layers": ["\n".join([edge, *drawn, edge])]})


BUILDERS: tuple[Callable[[Random], Arena], ...] = (open_field, door, small_room, rooms, stairs, bridge)


def draw_arena(chance: Random) -> Arena:
    """The same numbers are drawn without the public maps, so that the other seeds keep their fights."""
    is_public, name = chance.random() < PUBLIC_SHARE, chance.choice(MAP_FILES)
    return public_map(name) if is_public and (PUBLIC / name).exists() else chance.choice(BUILDERS)(chance)
