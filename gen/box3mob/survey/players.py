"""Where a player can get to and stand, by walking, falling, swimming and running double jumps."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from box3mob.maps import GameMap, MapPhysics
from box3mob.plan.units import PLAYER_HEIGHT, PLAYER_WIDTH
from box3mob.survey.regions import Indices, label_components
from box3mob.terrain import ID_MASK, MAX_SIDE, Point, Terrain, block_ids

Flags = NDArray[np.bool_]
Heights = NDArray[np.float64]

HEADROOM = ceil(PLAYER_HEIGHT)
SKY = 2 * MAX_SIDE
DOUBLE_JUMP = 7.2
BOUNCE = 7.9
"""What a bounce pad adds. Both are at the usual gravity."""
# A flight is taken to stay at its full height for GLIDE / SINK blocks, and then to sink by SINK for each block. That
# lies just inside what a running player does, until it has sunk by DEEPEST_GLIDE; from there it goes straight down.
GLIDE, SINK, DEEPEST_GLIDE = 2.5, 0.5, 10
LEAST_GROUND = 64
"""A spawn point on fewer cells than this is taken for a platform that players leave."""
RUG = 0.25
"""Furniture that reaches no further than this into a cell leaves it free."""


@dataclass(frozen=True)
class Prop:
    """The box of a colliding entity."""

    low: Point
    high: Point
    fixed: bool


@dataclass(frozen=True)
class PlayerPlaces:
    cells: Indices
    """Where feet can be, as rows of x, y, z. The flags below are for each row."""
    is_main_ground: Flags
    """Whether it is a walk, with steps of one block, from where the players mostly are."""
    is_indoors: Flags
    is_steady: Flags
    """Whether an idle player stays exactly there, and is not floated, carried, bounced or on furniture."""


class _Shafts:
    """Each run of free cells in a column that a player fits into, ordered by column and then by height."""

    def __init__(self, solid: Flags) -> None:
        self.size_x, size_y, self.size_z = solid.shape
        # Solid at both ends, so that every run has two edges. The free cells at the top stand for the sky.
        padded = np.ones((self.size_z, self.size_x, size_y + 3), dtype=np.bool_)
        padded[:, :, 1:-2] = solid.transpose(2, 0, 1)
        padded[:, :, -2] = False
        columns, edges = np.divmod(np.flatnonzero(padded[:, :, 1:] != padded[:, :, :-1]), size_y + 2)
        floors, ceilings = edges[::2], np.where(edges[1::2] > size_y, SKY, edges[1::2])
        fits = ceilings - floors >= HEADROOM
        self.column, self.floor, self.ceiling = columns[::2][fits], floors[fits], ceilings[fits]
        self.z, self.x = np.divmod(self.column, self.size_x)
        self._floor_keys = self.column * 2 * SKY + self.floor
        self._ceiling_keys = self.column * 2 * SKY + self.ceiling

    def beside(self, shafts: Indices, steps: Sequence[tuple[int, int]]) -> tuple[Indices, Indices]:
        """The pairs of one of `shafts` and a shaft a step away, between which a player fits at some height."""
        step_x, step_z = np.array(steps).T[:, :, None]
        x, z = self.x[shafts] + step_x, self.z[shafts] + step_z
        inside = (x >= 0) & (x < self.size_x) & (z >= 0) & (z < self.size_z)
        shafts, keys = np.broadcast_to(shafts, x.shape)[inside], (x + z * self.size_x)[inside] * 2 * SKY
        first = np.searchsorted(self._ceiling_keys, keys + self.floor[shafts] + HEADROOM)
        counts = np.searchsorted(self._floor_keys, keys + self.ceiling[shafts] - HEADROOM, side="right") - first
        return np.repeat(shafts, counts), np.repeat(first + counts - counts.cumsum(), counts) + np.arange(counts.sum())

    def holding(self, point: Point) -> int | None:
        x, y, z = map(floor, point)
        found = np.flatnonzero((self.x == x) & (self.z == z) & (self.floor > 0) & (y < self.ceiling))
        return int(found[0]) if len(found) else None


def find_player_places(game_map: GameMap, props: Sequence[Prop] = ()) -> PlayerPlaces:
    """From the map's spawn point, or without one from its largest stretch of ground."""
    terrain = game_map.playable_terrain
    # Box3 has no block in the last cell of a side. Nor do flights round the outside of the map count.
    size_x, _height, size_z = game_map.terrain.shape
    solid = terrain.solid()[:-1, :-1, :-1][:size_x, :, :size_z]
    for prop in props:
        if prop.fixed:
            solid[_cells_of(prop, below=0, above=-RUG)] = True
    shafts = _Shafts(solid)
    has_floor = shafts.floor > 0
    if not has_floor.any():
        return PlayerPlaces(np.empty((0, 3), dtype=np.intp), *[np.empty(0, dtype=np.bool_)] * 3)

    here, there = shafts.beside(np.flatnonzero(has_floor), [(1, 0), (0, 1)])
    is_step = has_floor[there] & (abs(shafts.floor[here] - shafts.floor[there]) <= 1)
    grounds = label_components(len(has_floor), here[is_step], there[is_step])
    sizes = np.bincount(grounds, weights=has_floor, minlength=len(grounds))
    spawn = shafts.holding(game_map.spawn) if game_map.spawn else None
    start = int(sizes.argmax() if spawn is None else grounds[spawn])

    under = terrain.blocks[shafts.x, (shafts.floor - 1).clip(min=0), shafts.z] & ID_MASK
    bounces, depth = under == block_ids()["bounce_pad"], _water_depth(terrain, solid, shafts)
    gravity_share = max(game_map.physics.gravity / MapPhysics.gravity, 1 / MAX_SIDE)
    jumps = depth + (DOUBLE_JUMP + BOUNCE * bounces) / gravity_share
    reached = _explore(shafts, grounds, start, np.minimum(shafts.floor + jumps, shafts.ceiling - PLAYER_HEIGHT))

    main = start if sizes[start] >= LEAST_GROUND else (sizes * reached).argmax()
    near_prop = np.zeros(solid.shape, dtype=np.bool_)
    for prop in props:
        near_prop[_cells_of(prop, below=-PLAYER_HEIGHT, above=1)] = True
    steady = (depth < HEADROOM) & ~bounces & (under != block_ids()["conveyor"])
    steady &= ~near_prop[shafts.x, shafts.floor.clip(max=solid.shape[1] - 1), shafts.z]
    cells = np.column_stack([shafts.x, shafts.floor, shafts.z])
    return PlayerPlaces(cells[reached], (grounds == main)[reached], (shafts.ceiling < SKY)[reached], steady[reached])


def _cells_of(prop: Prop, below: float, above: float) -> tuple[slice, ...]:
    """The columns in whose middle a player would touch it, over its height with both ends moved."""
    slack = (1 - PLAYER_WIDTH) / 2
    (x, y, z), (far_x, far_y, far_z) = prop.low, prop.high
    spans = (x + slack, far_x - slack), (y + below + 0.01, far_y + above), (z + slack, far_z - slack)
    return tuple(slice(max(0, floor(low)), max(0, ceil(high))) for low, high in spans)


def _water_depth(terrain: Terrain, solid: Flags, shafts: _Shafts) -> Indices:
    depth = np.zeros_like(shafts.floor)
    rising = np.arange(len(depth))
    while len(rising := rising[shafts.floor[rising] + depth[rising] < solid.shape[1]]):
        cells = shafts.x[rising], shafts.floor[rising] + depth[rising], shafts.z[rising]
        rising = rising[(terrain.blocks[cells] & ID_MASK != 0) & ~solid[cells]]
        depth[rising] += 1
    return depth


def _explore(shafts: _Shafts, grounds: Indices, start: int, jump_tops: Heights) -> Flags:
    """Jumps from all ground that is reached, until no flight lands on new ground."""
    reached = np.zeros(len(grounds), dtype=np.bool_)
    # For the best flight through each shaft: the highest that it has been, and the height that it is gliding down from.
    tops, glides = np.full(len(grounds), -np.inf), np.full(len(grounds), -np.inf)
    members = np.argsort(grounds, kind="stable")
    firsts = np.searchsorted(grounds[members], np.arange(len(grounds) + 1))
    landed, flying = np.array([start]), np.empty(0, dtype=np.intp)
    while len(landed) or len(flying):
        if len(landed):
            new = np.concatenate([members[firsts[ground] : firsts[ground + 1]] for ground in landed])
            reached[new] = True
            new = new[jump_tops[new] + GLIDE > glides[new]]
            tops[new], glides[new] = jump_tops[new], jump_tops[new] + GLIDE
            flying = np.concatenate([flying, new])
        here, there = shafts.beside(flying, [(1, 0), (-1, 0), (0, 1), (0, -1)])
        clears = np.minimum(tops[here], glides[here]) >= np.maximum(shafts.floor[here], shafts.floor[there])
        here, there = here[clears], there[clears]
        landed = np.unique(grounds[there[~reached[there] & (shafts.floor[there] > 0)]])
        top = np.minimum(tops[here], shafts.ceiling[there] - PLAYER_HEIGHT)
        glide = np.minimum(glides[here] - SINK, top + GLIDE)
        better = (glide > glides[there]) & (glide > top - DEEPEST_GLIDE)
        there, top, glide = there[better], top[better], glide[better]
        np.maximum.at(glides, there, glide)
        best = glide == glides[there]
        tops[there[best]] = top[best]
        flying = np.unique(there)
    return reached
