"""Seeded maps for benchmarks and tests. Each is an array of block ids indexed [x, y, z]."""

import gzip
import json
from pathlib import Path

import numpy as np
from box3mob.terrain import Terrain, block_ids
from numpy.typing import NDArray

Blocks = NDArray[np.uint16]

HEIGHT = 64
LOT = 32
STOREY = 4
"""A floor and three free cells, so that a player 2.2 high fits every door."""
WALLS_PER_COLUMN = 160 / 256**2


def town(seed: int, size: int = 128) -> Blocks:
    """One building of 2 to 8 storeys on each 32x32 lot, with four rooms a storey, 1-wide doors and stairs."""
    random = np.random.default_rng(seed)
    blocks = Terrain.empty((size, HEIGHT, size)).blocks
    blocks[:-1, 0, :-1] = block_ids()["grass"]
    for lot_x, lot_z in np.ndindex(size // LOT, size // LOT):
        width, depth = random.integers(20, 27, 2)
        x = lot_x * LOT + random.integers(2, LOT - width - 2)
        z = lot_z * LOT + random.integers(2, LOT - depth - 2)
        _build(blocks[x : x + width, :, z : z + depth], int(random.integers(2, 9)), random)
    return blocks


def _build(plot: Blocks, storeys: int, random: np.random.Generator) -> None:
    width, _, depth = plot.shape
    stone = block_ids()["stone"]
    plot[:, : storeys * STOREY + 1] = stone
    for storey in range(storeys):
        rooms = plot[:, storey * STOREY + 1 : (storey + 1) * STOREY]
        wall_x, wall_z = random.integers(9, width - 6), random.integers(7, depth - 7)
        rooms[1:-1, :, 1:-1] = 0
        rooms[wall_x] = rooms[:, :, wall_z] = stone
        for low, high in (1, wall_z), (wall_z + 1, depth - 1):
            rooms[wall_x, :, random.integers(low, high)] = 0
        for low, high in (1, wall_x), (wall_x + 1, width - 1):
            rooms[random.integers(low, high), :, wall_z] = 0
        if storey == 0:
            rooms[random.choice([0, -1]), :, random.integers(4, wall_z)] = 0
            rooms[random.integers(wall_x + 1, width - 1), :, random.choice([0, -1])] = 0
    for storey in range(storeys - 1):
        # Flights alternate between two walls, so that none stands over the stairwell of the one below.
        lane = plot[:, storey * STOREY + 1 :, slice(1, 3) if storey % 2 else slice(-3, -1)]
        lane[2:6, STOREY - 1] = 0
        for step in range(STOREY):
            lane[3 + step, : step + 1] = stone


def hills(seed: int, size: int = 256) -> Blocks:
    """Rolling ground with straight walls 3 high: 160 of them at the default size, and as dense at any other."""
    random = np.random.default_rng(seed)
    x, z = np.indices((size, size))
    relief = np.zeros((size, size))
    for wavelength in (140, 100, 70, 50, 35, 25):
        heading, phase = random.uniform(0, 2 * np.pi, 2)
        along = x * np.cos(heading) + z * np.sin(heading)
        relief += wavelength / 35 * np.sin(2 * np.pi * along / wavelength + phase)
    ground = np.rint(16 + relief)
    top = ground.copy()
    for _ in range(round(WALLS_PER_COLUMN * size**2)):
        low_x, low_z = random.integers(0, size, 2)
        span_x, span_z = random.permutation([1, int(random.integers(8, 41))])
        wall = np.s_[low_x : low_x + span_x, low_z : low_z + span_z]
        top[wall] = ground[wall] + 3
    y = np.arange(HEIGHT)[None, :, None]
    blocks = Terrain.empty((size, HEIGHT, size)).blocks
    blocks[y < top[:, None]] = block_ids()["stone"]
    blocks[y < ground[:, None]] = block_ids()["grass"]
    # Box3 cannot use the last cell of a side.
    blocks[-1] = blocks[:, :, -1] = 0
    return blocks


def write_terrain(path: Path, blocks: Blocks) -> None:
    """Saves it as a Box3 terrain .gz."""
    flat = blocks.ravel(order="F")
    indices = np.flatnonzero(flat)
    lists = {"indices": indices.tolist(), "data": flat[indices].tolist(), "rot": [0] * len(indices)}
    path.write_bytes(gzip.compress(json.dumps({"shape": blocks.shape, **lists}).encode(), 1))
