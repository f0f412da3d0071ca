"""The generated maps are what the benchmark and the chases take them for."""

import numpy as np
import pytest

from bench import worlds


def walkable_from(blocks, start, height):
    """The cells that a body `height` blocks high reaches by steps of one block."""
    solid = np.pad(blocks != 0, ((0, 1), (0, height + 1), (0, 1)))
    seen, frontier = {start}, [start]
    for x, y, z in frontier:
        for dx, dz in (1, 0), (-1, 0), (0, 1), (0, -1):
            for ny in y - 1, y, y + 1:
                cell, top = (x + dx, ny, z + dz), max(y, ny) + height
                if cell in seen or not solid[x + dx, ny - 1, z + dz]:
                    continue
                if not solid[x, y:top, z].any() and not solid[x + dx, ny:top, z + dz].any():
                    seen.add(cell)
                    frontier.append(cell)
    return seen


@pytest.mark.parametrize("seed", range(4))
def test_a_player_can_walk_into_every_room_of_the_town(seed):
    blocks = worlds.town(seed, size=64)
    solid = blocks != 0
    roofed = np.flip(np.logical_or.accumulate(np.flip(solid, 1), 1), 1)
    indoors = solid[:, :-3] & ~solid[:, 1:-2] & ~solid[:, 2:-1] & ~solid[:, 3:] & roofed[:, 3:]
    rooms = {(x, y + 1, z) for x, y, z in np.argwhere(indoors).tolist()}
    assert max(y for _, y, _ in rooms) > worlds.STOREY
    assert rooms <= walkable_from(blocks, (0, 1, 0), height=3)


@pytest.mark.parametrize("make", [worlds.town, worlds.hills])
def test_a_seed_fixes_the_map(make):
    assert np.array_equal(make(1, 64), make(1, 64))
    assert not np.array_equal(make(1, 64), make(2, 64))
