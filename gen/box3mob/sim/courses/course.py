"""A walled yard in which a course is laid out, and the scenario that it becomes."""

from collections.abc import Iterable
from math import dist, hypot, prod
from typing import Any

from box3mob.settings import Config
from box3mob.settings.encounters import SafeZone
from box3mob.sim.courses.subject import Subject
from box3mob.sim.habits import is_plain
from box3mob.sim.scenario import Scenario
from box3mob.sim.scenario.stage import SKY
from box3mob.terrain import Cell, Point, within_limits

LONGEST_SECONDS = 600
FIRST = "Box3Mob.list()[0]"
"""Map code for the monster under test."""
POINT_KEYS = {"at", "go_to", "to", "min", "max"}


class Course:
    """Inside the walls, x runs from 0 to `length` - 1 and z from 0 to `width` - 1. Feet on the floor are at y = 0.

    A flyer's has a roof.
    """

    def __init__(self, name: str, subject: Subject, length: int, width: int, *, high: int = 0, deep: int = 0) -> None:
        """`high` and `deep` make room for ground above and below the floor."""
        self.subject, self.length, self.width = subject, length, width
        self.top = high + subject.wall_height - 1
        self.bottom = -deep - 1
        self.data: dict[str, Any] = {"name": name, "editor": "both", "only_listed": True}
        self.boxes: list[dict[str, Any]] = []
        self.span = 0.0
        """How far from where it spawned the course may draw the monster."""
        self.fill((-1, self.bottom, -1), (length, self.top + subject.flies, width))
        self.fill((0, 0, 0), (length - 1, self.top, width - 1), "air")

    def fill(self, low: Cell, high: Cell, block: str | None = None) -> None:
        self.boxes.append({"min": low, "max": high, "block": block or self.subject.block})

    def across(self, first_x: int, last_x: int, low_y: int, high_y: int, block: str | None = None) -> None:
        """Fills from one side wall to the other."""
        self.fill((first_x, low_y, 0), (last_x, high_y, self.width - 1), block)

    def add(self, key: str, **item: Any) -> None:
        self.data.setdefault(key, []).append(item)

    def expect(self, check: str, **settings: Any) -> None:
        self.add("expect", **{check: settings})

    def feet(self, x: int, y: int, z: int) -> Point:
        """Where the monster stands when the low corner of its footprint is this cell."""
        return x + self.subject.long / 2, y, z + self.subject.wide / 2

    def spawn(self, at: Point, count: int = 1, **more: Any) -> None:
        self.add("monsters", kind=self.subject.kind, at=at, count=count, **more)

    def cross(self, start: Cell, past_x: int, y: int = 0, *, way: float = 0, extra: float = 0, count: int = 1) -> None:
        """Sends the monster from `start` to the far end, whose ground begins at `past_x` and is at height `y`.

        It chases a player there if nothing but walking up to them can land a hit. Otherwise it is sent by `goTo`.
        `way` is the length of its detours, and `extra` the seconds that obstacles may cost.
        """
        subject, monster = self.subject, self.subject.monster
        origin, end = self.feet(*start), (self.length - 0.5, y, self.width / 2)
        within = subject.seconds(self.length + self.width + way, turns=2) + extra
        self.span = hypot(self.length, self.width, y - start[1])
        only_melee = subject.closes_in and not (monster.ranged or monster.blast or monster.must_see)
        only_melee = only_melee and is_plain(subject.written)
        # A flock that waits its turn circles widely, and may do so short of the obstacle.
        only_melee = only_melee and not (subject.flies and count > 1)
        if only_melee and subject.notices_player(dist(origin, end) + count * subject.size):
            self.spawn(origin, count)
            self.add("players", at=end)
            self.expect("hit", within=within)
        else:
            goal = self.feet(self.length - subject.long, y, (self.width - subject.wide) // 2)
            self.spawn(origin, count, go_to=goal)
            if count == 1:
                self.expect("arrives", at=goal, within=within)
        top = self.top if subject.flies else y
        self.expect("passes", min=(past_x, y, 0), max=(self.length - 1, top, self.width - 1), within=within)

    def suits_its_nature(self) -> bool:
        """An invulnerable monster cannot be provoked or killed, and one against the air fights nobody on a floor."""
        monster = self.subject.monster
        checks = {check for item in self.data["expect"] for check in item}
        is_attacked = any("fight" in player for player in self.data.get("players", ())) or any(
            ".hurt(" in action.get("run", "") for action in self.data.get("actions", ())
        )
        if monster.invulnerable and is_attacked and checks != {"survives"}:
            return False
        return monster.against != "air" or checks.isdisjoint({"hit", "faces", "shots", "slowed", "summons"})

    def scenario(self, config: Config) -> Scenario | None:
        """None if the monster's leash, its slowness or the config's safe zones leave no fair way to run it."""
        leash = self.subject.monster.leash
        checks = [settings for item in self.data["expect"] for settings in item.values()]
        longest = max(settings.get("within", settings.get("until", 0)) for settings in checks)
        corner = clear_corner(
            (self.length + 2, self.top - self.bottom + SKY, self.width + 2), config.safe_zones.values()
        )
        if not self.suits_its_nature():
            return None
        if (leash and leash < self.span) or longest > LONGEST_SECONDS or corner is None:
            return None
        offset = corner[0] + 1, corner[1] - self.bottom, corner[2] + 1
        return Scenario.model_validate(shifted({**self.data, "terrain": {"boxes": self.boxes}}, offset))


def landing(subject: Subject) -> int:
    """Cells past an obstacle, enough that the monster must leave it behind to reach a player at their end."""
    return subject.long + subject.reach + 3


def clear_corner(size: Cell, safe_zones: Iterable[SafeZone]) -> Cell | None:
    """The place nearest the origin for a box that touches no safe zone."""
    zones = [(list(map(min, zone.min, zone.max)), list(map(max, zone.min, zone.max))) for zone in safe_zones]
    corners = [(0, 0, 0)]
    for _low, high in zones:
        x, y, z = (int(value) + 2 for value in high)
        corners += [(x, 0, 0), (0, y, 0), (0, 0, z)]

    def far(corner: Cell) -> list[int]:
        return [start + side for start, side in zip(corner, size, strict=True)]

    def is_clear(corner: Cell) -> bool:
        apart = (
            any(high[axis] + 1 < corner[axis] or low[axis] > far(corner)[axis] for axis in range(3))
            for low, high in zones
        )
        return within_limits([side + SKY for side in far(corner)]) and all(apart)

    return min(filter(is_clear, corners), key=lambda corner: prod(far(corner)), default=None)


def shifted(value: Any, offset: Cell, key: str = "") -> Any:
    """Scenario data with every place and corner moved."""
    if key in POINT_KEYS:
        return [part + shift for part, shift in zip(value, offset, strict=True)]
    if key == "walk" and isinstance(value, dict):
        return {**value, "to": shifted(value["to"], offset, "walk")}
    if key in {"walk", "fly"}:
        return [shifted(place, offset, "to") for place in value]
    if isinstance(value, dict):
        return {name: shifted(item, offset, name) for name, item in value.items()}
    return [shifted(item, offset) for item in value] if isinstance(value, list) else value
