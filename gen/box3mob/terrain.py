"""A map's blocks, as the readers produce them and the mock engine takes them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int, int]
Point = tuple[float, float, float]

CHUNK = 32
"""The sides of a Box3 map are multiples of this."""
ID_MASK = 0x3FFF
"""A stored block is its id, with its quarter turns in the two bits above."""
MAX_SIDE = 1024
MAX_CELLS = 1024 * 128 * 1024


@cache
def _block_table() -> Mapping[str, Mapping[str, Any]]:
    table = files("box3mob.sim") / "engine" / "blocks.json"
    blocks: Mapping[str, Mapping[str, Any]] = json.loads(table.read_text(encoding="utf-8"))["blocks"]
    return blocks


@cache
def block_ids() -> Mapping[str, int]:
    """Every block's id, by name."""
    return {name: block["id"] for name, block in _block_table().items()}


def fluid_names() -> list[str]:
    return [name for name, block in _block_table().items() if block["fluid"]]


def in_old_editor(block: str) -> bool:
    return bool(_block_table()[block].get("inOldEditor", True))


@cache
def _solidity() -> NDArray[np.bool_]:
    """Whether each stored value stops a body: all but air and fluids do."""
    solid = np.ones(ID_MASK + 1, dtype=np.bool_)
    solid[[0, *(block["id"] for block in _block_table().values() if block["fluid"])]] = False
    return np.tile(solid, 4)


def within_limits(shape: Sequence[int]) -> bool:
    return max(shape) <= MAX_SIDE and shape[0] * shape[1] * shape[2] <= MAX_CELLS


@dataclass(frozen=True, eq=False)
class Terrain:
    """Stored block values, indexed [x, y, z] with y up."""

    blocks: NDArray[np.uint16]

    @classmethod
    def empty(cls, shape: Sequence[int]) -> "Terrain":
        # The engine's order, in which x varies fastest.
        return cls(np.zeros(tuple(shape), dtype=np.uint16, order="F"))

    @classmethod
    def flat(cls, shape: Sequence[int] = (CHUNK, CHUNK, CHUNK), block: str = "stone") -> "Terrain":
        """Air over one layer of ground, so that feet stand at y = 1."""
        return cls.empty(shape).fill((0, 0, 0), (shape[0] - 1, 0, shape[2] - 1), block)

    @property
    def shape(self) -> Cell:
        x, y, z = self.blocks.shape
        return x, y, z

    def fill(self, low: Sequence[int], high: Sequence[int], block: str = "stone") -> "Terrain":
        """Sets the cells from `low` to `high`, both included, in place. Returns itself for chaining."""
        self.blocks[low[0] : high[0] + 1, low[1] : high[1] + 1, low[2] : high[2] + 1] = block_ids()[block]
        return self

    def solid(self) -> NDArray[np.bool_]:
        return _solidity()[self.blocks]

    def resized(self, shape: Sequence[int]) -> "Terrain":
        """A copy with air added on the high sides."""
        larger = Terrain.empty(shape)
        x, y, z = self.shape
        larger.blocks[:x, :y, :z] = self.blocks
        return larger

    def padded(self, spare: int = 0) -> "Terrain":
        """Grown to a size that Box3 allows. A script cannot use a side's last cell; `spare=1` keeps that one empty."""
        shape = tuple(-(-(side + spare) // CHUNK) * CHUNK for side in self.shape)
        return self if shape == self.shape else self.resized(shape)

    def landing(self, point: Point) -> Point | None:
        """Where something let go at `point` comes to rest, or None if there is no ground under it."""
        x, y, z = (floor(value) for value in point)
        if not (0 <= x < self.shape[0] and y >= 0 and 0 <= z < self.shape[2]):
            return None
        column = _solidity()[self.blocks[x, :, z]]
        tops = np.flatnonzero(column & ~np.append(column[1:], False)) + 1
        # From inside the ground, the way out is up.
        buried = y < len(column) and column[y]
        found = tops[tops > y][:1] if buried else tops[tops <= y][-1:]
        return (point[0], float(found[0]), point[2]) if len(found) else None

    def to_bytes(self) -> bytes:
        """Little-endian 16-bit values at index x + sx * (y + sy * z)."""
        return self.blocks.astype("<u2", copy=False).tobytes(order="F")
