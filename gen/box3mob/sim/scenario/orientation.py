"""The eight ways to lay a scenario down: in four headings, each also mirrored."""

from dataclasses import dataclass
from math import cos, pi, sin

import numpy as np

from box3mob.terrain import Cell, Point, Terrain


@dataclass(frozen=True)
class Orientation:
    """Mirrors x, then makes quarter turns from +x towards +z, keeping a terrain of `shape` at the origin."""

    shape: Cell
    mirrored: bool = False
    turns: int = 0

    @property
    def is_plain(self) -> bool:
        return not self.mirrored and not self.turns

    def point(self, point: Point) -> Point:
        (x, y, z), (width, _height, depth) = point, self.shape
        if self.mirrored:
            x = width - x
        for _turn in range(self.turns):
            x, z, width, depth = depth - z, x, depth, width
        return x, y, z

    def original(self, point: Point) -> Point:
        """The inverse of `point`."""
        x, y, z = self.shape
        turned = (z, y, x) if self.turns % 2 else self.shape
        return Orientation(self.shape, self.mirrored).point(Orientation(turned, False, -self.turns % 4).point(point))

    def box(self, low: Cell, high: Cell) -> tuple[list[int], list[int]]:
        """From inclusive cells to the box's least corner and its exclusive greatest."""
        first, second = self.point(low), self.point((high[0] + 1, high[1] + 1, high[2] + 1))
        return [int(value) for value in map(min, first, second)], [int(value) for value in map(max, first, second)]

    def quaternion(self, turn: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
        """As x, y, z, w."""
        x, y, z, w = turn
        if self.mirrored:
            y, z = -y, -z
        about_y, rest = -sin(self.turns * pi / 4), cos(self.turns * pi / 4)
        return rest * x + about_y * z, rest * y + about_y * w, rest * z - about_y * x, rest * w - about_y * y

    def terrain(self, terrain: Terrain) -> Terrain:
        blocks = terrain.blocks[::-1] if self.mirrored else terrain.blocks
        return Terrain(np.rot90(blocks, self.turns, axes=(0, 2)))


def orientations(shape: Cell, mirrored: bool, turned: bool) -> list[Orientation]:
    mirrors = (False, True) if mirrored else (False,)
    return [Orientation(shape, mirror, turns) for mirror in mirrors for turns in range(4 if turned else 1)]
