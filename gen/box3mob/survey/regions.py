"""Groups cells into regions."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from box3mob.terrain import Cell

Indices = NDArray[np.intp]

_FIELD = 1 << 12
"""More than any coordinate, so that a cell packs into one number."""
_HALF_OF_NEIGHBOURS = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]


@dataclass(frozen=True, eq=False)
class Region:
    cells: Indices
    """The cells that feet are in, as rows of x, y, z."""
    cause: str
    """`out_of_reach` or `safe_zone` for safe places; `walks_in` or `knocked_in` for traps."""

    @property
    def low(self) -> Cell:
        return _as_cell(self.cells.min(axis=0))

    @property
    def high(self) -> Cell:
        return _as_cell(self.cells.max(axis=0))

    @property
    def middle(self) -> Cell:
        """The cell of the region that is nearest to its centre."""
        return _as_cell(self.cells[np.square(self.cells - self.cells.mean(axis=0)).sum(axis=1).argmin()])


def _as_cell(row: Indices) -> Cell:
    x, y, z = row.tolist()
    return x, y, z


def group_cells(cells_by_cause: dict[str, Indices]) -> tuple[Region, ...]:
    """Largest first. Cells of one cause that touch, if only at a corner, are one region."""
    regions = [Region(cells, cause) for cause, found in cells_by_cause.items() for cells in _touching(found)]
    return tuple(sorted(regions, key=lambda region: -len(region.cells)))


def _touching(cells: Indices) -> list[Indices]:
    if not len(cells):
        return []
    weights = np.array([_FIELD * _FIELD, _FIELD, 1])
    keys, firsts = np.unique(cells @ weights, return_index=True)
    ends, other_ends = [], []
    for step in _HALF_OF_NEIGHBOURS:
        sought = keys + weights @ step
        found = np.searchsorted(keys, sought).clip(max=len(keys) - 1)
        ends.append(np.flatnonzero(keys[found] == sought))
        other_ends.append(found[ends[-1]])
    labels = label_components(len(keys), np.concatenate(ends), np.concatenate(other_ends))
    order = np.argsort(labels, kind="stable")
    return np.split(cells[firsts[order]], np.flatnonzero(np.diff(labels[order])) + 1)


def label_components(count: int, ends: Indices, other_ends: Indices) -> Indices:
    """For each of `count` items, the lowest item that it is joined to by a chain of pairs."""
    labels = np.arange(count)
    while len(ends):
        np.minimum.at(labels, np.maximum(ends, other_ends), np.minimum(ends, other_ends))
        while not np.array_equal(above := labels[labels], labels):
            labels = above
        ends, other_ends = labels[ends], labels[other_ends]
        apart = ends != other_ends
        ends, other_ends = ends[apart], other_ends[apart]
    return labels
