"""A sample of the least lengths that Nathan Sturtevant published with the Moving AI grids. The benchmark has all."""

import pytest
from harness import drive

from bench.__main__ import MONSTER, MONSTER_CHANGES
from bench.maps import grids

LENGTHS = """
until(() => Box3Mob.stats().ready, 3000);
const costs = (exact) => input.map(([x, z, toX, toZ]) =>
  Box3Mob.findPath("m", { x, y: 1, z }, { x: toX, y: 1, z: toZ }, { exact }).cost);
return [costs(true), costs(false)];
"""


@pytest.mark.parametrize("name", ["den312d", "lak303d", "maze-128-128-2", "random-64-64-20", "Berlin_0_256"])
def test_exact_routes_have_the_published_lengths(shared, name):
    grid = grids()[name]()
    problems = grid.problems[::10]
    config = {"monsters": {"m": MONSTER | MONSTER_CHANGES["movingai"]}}
    exact, quick = drive(config, grid.terrain, LENGTHS, input=problems)
    assert exact == pytest.approx([problem[4] for problem in problems], abs=0.001)
    assert all(least - 1e-9 <= cost <= 1.05 * least for least, cost in zip(exact, quick, strict=True))
    assert sum(quick) <= 1.01 * sum(exact)
