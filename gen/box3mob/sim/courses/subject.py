"""What courses need to know about the monster that they test."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil

from box3mob.settings import Monster
from box3mob.settings.attacks import Ranged
from box3mob.sim.habits import blows_of, goes_for_players, plain_form
from box3mob.terrain import block_ids

PLAIN_BLOCKS = ("stone", "dirt", "grass", "sand", "wood")
FLUIDS = ("water", "milk", "coffee")
SPARE_SECONDS = 3
WIDE_VIEW = 60
"""Degrees. A narrower one may miss a player who is not dead ahead."""


@dataclass(frozen=True)
class Subject:
    kind: str
    written: Monster
    roster: Mapping[str, Monster] = field(default_factory=dict)
    """Every kind of its config."""

    @cached_property
    def monster(self) -> Monster:
        """With only the attacks that it is sure to use."""
        return plain_form(self.written)

    @property
    def long(self) -> int:
        """Cells that it takes along x, the way that courses run."""
        return ceil(self.monster.hitbox[0])

    @property
    def tall(self) -> int:
        return ceil(self.monster.hitbox[1])

    @property
    def wide(self) -> int:
        return ceil(self.monster.hitbox[2])

    @property
    def size(self) -> int:
        return max(self.long, self.wide)

    @property
    def reach(self) -> int:
        """Cells that a blow crosses."""
        return ceil(self.monster.melee.reach) if self.monster.melee else 0

    @property
    def walks(self) -> bool:
        return self.monster.speed > 0

    @property
    def flies(self) -> bool:
        return self.walks and self.monster.move.fly

    @property
    def wall_height(self) -> int:
        """Too high to climb or to look over."""
        return max(self.tall, 3) + self.monster.move.climb + 1

    @cached_property
    def block(self) -> str:
        """A block that means nothing special to it."""
        move = self.monster.move
        special = {"air", *move.breaks, *move.costs, *move.forbidden}
        return next((name for name in (*PLAIN_BLOCKS, *block_ids()) if name not in special), PLAIN_BLOCKS[0])

    @property
    def fluid(self) -> str | None:
        return next((name for name in FLUIDS if name not in self.monster.move.forbidden), None)

    @property
    def closes_in(self) -> bool:
        """Whether it walks up to its target to strike."""
        return self.walks and self.monster.melee is not None and not self.keeps_away

    @property
    def keeps_away(self) -> bool:
        return any(isinstance(attack, Ranged) and attack.keep_away for attack in blows_of(self.written))

    @property
    def throws(self) -> bool:
        return any(attack.knockback for attack in blows_of(self.written))

    def notices_player(self, distance: float) -> bool:
        """Whether it takes a player in plain view as its target."""
        return goes_for_players(self.monster) and self.notices(distance)

    def notices(self, distance: float) -> bool:
        """Whether it senses someone in plain view, somewhere ahead of it."""
        return distance + 1 <= self.monster.follow_range and self.monster.view_angle >= WIDE_VIEW

    def seconds(self, blocks: float, turns: float = 1) -> float:
        """A generous time in which to make some about-turns, walk `blocks` and wind up."""
        monster = self.monster
        walking = 2 * blocks / monster.speed if self.walks else 0
        turning = 2 * turns * 180 / monster.turn_rate
        return walking + turning + 2 * sum(attack.windup for attack in self.written.attacks().values()) + SPARE_SECONDS
