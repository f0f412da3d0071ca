"""The built-in arena: a player runs from a meadow, through a castle's door and up some stairs, and is surrounded.

It is laid out along x, in units of the largest monster. Feet on the ground are at y = 0 until it is placed.
"""

import json
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, hypot
from typing import Any

from box3mob.i18n import _
from box3mob.plan.units import PLAYER_HEIGHT, PLAYER_SPEED
from box3mob.problems import InputError, Problem
from box3mob.settings import Config
from box3mob.sim.courses import Subject
from box3mob.sim.courses.course import clear_corner, shifted
from box3mob.sim.habits import is_ally
from box3mob.sim.scenario import Scenario
from box3mob.sim.scenario.stage import SKY
from box3mob.terrain import Cell, Point, block_ids

PLAYER_DELAY = 0.5
TERRACE_HEIGHT = 3
GROUND_DEPTH = 3
LONGEST_REACH = 12
CHASERS, AMBUSHERS = 7, 6
RING_SECONDS = 9
LONGEST_SECONDS = 120
BLOWS_TO_KILL = 9


def lasting(seconds: float) -> dict[str, Any]:
    """An expectation that only keeps a scenario running."""
    return {"stays_true": {"code": "true", "until": seconds}}


class Arena:
    def __init__(self, config: Config, kinds: Sequence[str]) -> None:
        self.config = config
        self.subjects = [Subject(kind, config.monsters[kind]) for kind in kinds]
        self.size = size = max(subject.size for subject in self.subjects)
        self.door_height = max(ceil(PLAYER_HEIGHT), *(subject.tall for subject in self.subjects))
        climbs = [subject.monster.move.climb for subject in self.subjects if subject.walks]
        self.rise = TERRACE_HEIGHT if all(climbs) else 0
        self.wall_height = max(self.door_height, max(climbs, default=0)) + 1
        self.tread = size
        self.reach = min(LONGEST_REACH, max(1, *(subject.reach for subject in self.subjects)))
        self.radius = self.reach + 2 * size + 3
        """From the terrace's middle to its edge."""
        lane = 2 * size + 2
        apron = self.radius + TERRACE_HEIGHT * self.tread + lane
        self.wall_x = 12 + 5 * size
        self.middle = self.wall_x + apron + 1, self.radius + lane + 1
        self.length, self.width = self.middle[0] + apron + 2, 2 * self.middle[1] + 1
        self.door_z = self.width - 4 - 2 * size - 2
        self.boxes: list[dict[str, Any]] = []
        self._lay_meadow()
        self._lay_castle()
        self._lay_terrace()

    def _fill(self, low: Cell, high: Cell, block: str) -> None:
        """A block that means something special to a monster is swapped for a plain one."""
        moves = [subject.monster.move for subject in self.subjects]
        special = {name for move in moves for name in (*move.breaks, *move.costs, *move.forbidden)}
        if block in special - {"air", "water"}:
            block = next((name for name in ("stone", "rock", *block_ids()) if name not in {*special, "air"}), block)
        self.boxes.append({"min": low, "max": high, "block": block})

    def _lay_meadow(self) -> None:
        far_x, far_z, size = self.length - 1, self.width - 1, self.size
        self._fill((0, -GROUND_DEPTH, 0), (far_x, -2, far_z), "dirt")
        self._fill((0, -1, 0), (far_x, -1, far_z), "grass")
        path_x = self.wall_x - 3 - size
        self._fill((0, -1, 3), (path_x + size, -1, 3 + size), "sand")
        self._fill((path_x, -1, 3), (path_x + size, -1, self.door_z + size), "sand")
        self._fill((path_x, -1, self.door_z), (self.wall_x, -1, self.door_z + size), "sand")
        low_z, high_z = 7 + 2 * size, self.width - 6
        for inset_x, inset_z in ((0, 1), (1, 0)):
            low, high = (4 + inset_x, -1, low_z + inset_z), (path_x - 2 - inset_x, -1, high_z - inset_z)
            self._fill(low, high, "water")
        for x, z, height in ((1, far_z - 2, 3), (6, far_z - 1, 2), (self.wall_x - 3, 1, self.door_height + 1)):
            self._fill((x - 1, height, z - 1), (x + 1, height + 1, z + 1), "green_leaf")
            self._fill((x, height + 2, z), (x, height + 2, z), "green_leaf")
            self._fill((x, 0, z), (x, height - 1, z), "acacia")

    def _lay_castle(self) -> None:
        x, far_x, far_z, top = self.wall_x, self.length - 1, self.width - 1, self.wall_height - 1
        self._fill((x, -1, 0), (far_x, top, far_z), "light_grey_stone_brick")
        self._fill((x + 1, 0, 1), (far_x - 1, top, far_z - 1), "air")
        self._fill((x + 1, -1, 1), (far_x - 1, -1, far_z - 1), "dark_grass")
        # The wall nearest to the camera is low, to be seen over.
        self._fill((x + 1, 1, far_z), (far_x - 1, top, far_z), "air")
        battlements = [(side, z) for side in (x, far_x) for z in range(0, self.width, 2)]
        for each_x, z in [*battlements, *((each, 0) for each in range(x, far_x, 2))]:
            self._fill((each_x, top + 1, z), (each_x, top + 1, z), "light_grey_stone_brick")
        self._fill((x, 0, self.door_z - 1), (x, self.door_height, self.door_z + self.size + 1), "red_brick")
        self._fill((x, 0, self.door_z), (x, self.door_height - 1, self.door_z + self.size), "air")

    def _lay_terrace(self) -> None:
        (x, z), radius, size = self.middle, self.radius, self.size
        self._fill((x - radius, -1, z - radius), (x + radius, self.rise - 1, z + radius), "grey_stone_brick")
        inner = radius - 1
        self._fill((x - inner, self.rise - 1, z - inner), (x + inner, self.rise - 1, z + inner), "medium_gray")
        for step in range(TERRACE_HEIGHT):
            reach, top = radius + (TERRACE_HEIGHT - step) * self.tread, min(step, self.rise) - 1
            for side in (-1, 1):
                self._fill((x + side * reach, -1, z - size), (x + side * (radius + 1), top, z + size), "plank_01")
        for corner_x in (x - radius, x + radius):
            for corner_z in (z - radius, z + radius):
                self._fill((corner_x, self.rise, corner_z), (corner_x, self.rise, corner_z), "lantern_01")

    def scenario(self) -> Scenario:
        corner = clear_corner(
            (self.length, self.wall_height + GROUND_DEPTH + SKY, self.width), self.config.safe_zones.values()
        )
        if corner is None:
            message = _("The safe zones leave no room for the built-in arena.")
            raise InputError([Problem(message, _("Preview on your own map, with --map FILE."))])
        x, y, z = offset = corner[0], corner[1] + GROUND_DEPTH, corner[2]
        data = shifted({"terrain": {"boxes": self.boxes}, **self._cast()}, offset)
        data["players"][0]["walk"] = [(point[0] + x, point[1] + y, point[2] + z) for point in self._flight()[1:]]
        return Scenario.model_validate(data)

    def _flight(self) -> list[Point]:
        """The player's way."""
        (x, z), half = self.middle, (self.size + 1) / 2
        path_x, inside, door = self.wall_x - 3 - self.size + half, self.wall_x + 2.5, self.door_z + half
        corners = [(path_x, 3 + half), (path_x, door), (inside, door), (inside, z + 0.5)]
        return [*((each_x, 0, each_z) for each_x, each_z in corners), (x + 0.5, self.rise, z + 0.5)]

    def _cast(self) -> dict[str, Any]:
        flight, size = self._flight(), self.size
        way = sum(hypot(a[0] - b[0], a[2] - b[2]) for a, b in pairwise(flight))
        arrival = PLAYER_DELAY + way / PLAYER_SPEED + 1
        slowest = min((subject.monster.speed for subject in self.subjects if subject.walks), default=PLAYER_SPEED)
        seconds = min(LONGEST_SECONDS, max(arrival, 1.2 * (way + self.wall_x) / slowest) + RING_SECONDS)
        roamers = [subject for subject in self.subjects if self._roams(subject)]
        meadow, far_corner = (1.5 + 1.5 * size, 0, 3.5 + size), (self.length - 2.0 - size, 0, 2.0 + size)
        monsters: list[dict[str, Any]] = []
        for subject in roamers:
            # A fast one sets out later, or it would stop the player short of the stairs.
            delay = max(0, arrival - way / subject.monster.speed)
            chasers = [(CHASERS, meadow, delay)] if (subject.monster.leash or self.length) >= self.length else []
            for count, at, time in *chasers, (AMBUSHERS, far_corner, arrival - 2):
                monsters.append({"kind": subject.kind, "at": at, "time": time, "count": -(-count // len(roamers))})
        pets = [subject for subject in self.subjects if subject.walks and is_ally(subject.monster)]
        monsters += [{"kind": pet.kind, "at": flight[0], "owner": _("Player")} for pet in pets]
        guards = [subject for subject in self.subjects if subject not in (*roamers, *pets)]
        x, y, z = flight[-1]
        for number, subject in enumerate(guards):
            gap = 0.5 + subject.size / 2 + min(1, subject.reach) * 0.6 + (0 if subject.monster.melee else 1.5)
            along_x, along_z = ((0, -1), (1, 0), (0, 1))[number % 3]
            monsters.append({"kind": subject.kind, "at": (x + gap * along_x, y, z + gap * along_z)})
        damage = min(subject.monster.health for subject in self.subjects) / BLOWS_TO_KILL
        fight = {"damage": round(damage) or damage, "range": self.reach + 0.5, "every": 0.7}
        return {
            "monsters": monsters,
            "players": [{"name": _("Player"), "at": flight[0], "wait": PLAYER_DELAY, "fight": fight}],
            "actions": [self._order(subject) for subject in self.unaware],
            "expect": [lasting(seconds)],
        }

    def _roams(self, subject: Subject) -> bool:
        """Whether it may come at least from the yard's corner. One that may not waits on the terrace."""
        way = hypot(self.length - self.middle[0], self.middle[1])
        monster = subject.monster
        comes = subject.walks and monster.temper == "hostile" and not is_ally(monster)
        return comes and (monster.leash or way) >= way

    @property
    def unaware(self) -> list[Subject]:
        """Those that would lose the player here, or hunt something else."""
        return [each for each in self.subjects if self._roams(each) and not each.notices_player(self.length / 2)]

    def _order(self, subject: Subject) -> dict[str, Any]:
        is_idle = f"monster.kind === {json.dumps(subject.kind)} && !monster.target"
        code = f'for (const monster of Box3Mob.list()) if ({is_idle}) monster.setTarget(world.querySelector("player"));'
        return {"time": PLAYER_DELAY, "every": 0.5, "run": code}
