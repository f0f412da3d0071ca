"""A project's chunk of 32x32x32 cells: varints that list a palette, then boxes filled from it."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from box3mob.i18n import _
from box3mob.maps.game_map import MapError, damaged
from box3mob.terrain import CHUNK

MAX_VARINT_BYTES = 5
# A palette entry and three numbers for each cell.
MAX_CHUNK_BYTES = (2 + 4 * CHUNK**3) * MAX_VARINT_BYTES
# Added to each box's value, so that a cell under two boxes shows.
COVERED = 1 << 16

# For each axis, its three bits out of nine interleaved ones.
_NINE_BITS = np.arange(512)
_UNWEAVE = np.array([sum((_NINE_BITS >> (3 * bit + axis) & 1) << bit for bit in range(3)) for axis in range(3)])


def _broken() -> MapError:
    return damaged(_("a chunk of its terrain cannot be decoded"))


def decode_chunk(blob: bytes) -> NDArray[np.uint16]:
    """The chunk's stored values, indexed [x, y, z]."""
    numbers = _varints(blob)
    if len(numbers) < 2 or len(numbers) != 2 + numbers[0] + 3 * numbers[1]:
        raise _broken()
    palette, boxes = np.split(numbers[2:], [numbers[0]])
    if not len(boxes):
        return np.zeros((CHUNK,) * 3, dtype=np.uint16)
    corners, sizes, choices = boxes.reshape(-1, 3).T
    zigzag = _unweave(corners)
    low = np.cumsum((zigzag >> 1) ^ -(zigzag & 1), axis=1) & (CHUNK - 1)
    high = low + _unweave(sizes)
    if choices.max() >= len(palette) or palette.max() >= COVERED or high.max() > CHUNK or sizes.max() >> 18:
        raise _broken()
    cells = _paint(low, high, palette[choices] + COVERED)
    if cells.max() >= 2 * COVERED:
        raise _broken()
    return cells.astype(np.uint16)


def _varints(blob: bytes) -> NDArray[np.int64]:
    if not blob or len(blob) > MAX_CHUNK_BYTES or blob[-1] & 0x80:
        raise _broken()
    raw = np.frombuffer(blob, dtype=np.uint8)
    ends = np.flatnonzero(raw < 0x80)
    lengths = np.diff(ends, prepend=-1)
    if lengths.max() > MAX_VARINT_BYTES:
        raise _broken()
    numbers = raw[ends].astype(np.int64)
    for back in range(1, lengths.max()):
        longer = np.flatnonzero(lengths > back)
        numbers[longer] = numbers[longer] << 7 | raw[ends[longer] - back] & 0x7F
    return numbers


def _unweave(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """The low six bits of x, y and z, as three rows. Higher ones vanish modulo 32."""
    rows: NDArray[np.int64] = _UNWEAVE.take(numbers & 511, axis=1) | _UNWEAVE.take(numbers >> 9 & 511, axis=1) << 3
    return rows


def _paint(low: NDArray[np.int64], high: NDArray[np.int64], values: NDArray[np.int64]) -> NDArray[np.int64]:
    """Fills all boxes at once: each marks its eight corners, and running sums along the axes do the rest."""
    side = CHUNK + 1
    strides = np.array([[1], [side], [side * side]])
    faces = (low * strides, high * strides)
    marks = np.zeros(side**3, dtype=np.int64)
    for x, y, z in product((0, 1), repeat=3):
        mark = np.subtract if (x + y + z) % 2 else np.add
        mark.at(marks, faces[x][0] + faces[y][1] + faces[z][2], values)
    cells = marks.reshape((side,) * 3, order="F")
    for axis in range(3):
        np.cumsum(cells, axis=axis, out=cells)
    return cells[:CHUNK, :CHUNK, :CHUNK]
