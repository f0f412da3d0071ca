"""On seeded rough terrain, for any body and any moves: no route is missed, none is illegal, and each can be walked."""

import math
import os
import random

import pytest
from harness import build, drive
from slow_routes import SlowRoutes, random_monster, rough_terrain

FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("SEEDS", "24")))

FIND_AND_WALK = """
run(1);
const find = (exact) => input.map(({ from, to }) => Box3Mob.findPath("m", from, to, { exact }));
const early = find(true);
until(() => Box3Mob.stats().ready);
const [exact, quick] = [find(true), find(false)];
let events = [];
for (const name of ["arrive", "unreachable", "stuck"]) Box3Mob.on(name, (event) => events.push(event.reason ?? name));
const walks = input.map(({ from, to, ticks }) => {
  if (!ticks) return null;
  events = [];
  const monster = Box3Mob.spawn("m", from);
  monster.goTo(to);
  until(() => events.length > 0, ticks);
  const at = feet(monster);
  const walk = { events: [...events], at, miss: Math.hypot(at.x - to.x, at.y - to.y, at.z - to.z) };
  monster.remove();
  run(2);
  return walk;
});
return { early, exact, quick, walks };
"""


def as_cells(route):
    return [(cell["x"], cell["y"], cell["z"]) for cell in route["cells"]]


def ticks_allowed(costs, speed):
    """Generous: this is about getting there. A route may wander to save weight, so allow for one over every cell."""
    return min(len(costs), 150) * (12 + 2 / (speed * 0.064)) + 50


@pytest.mark.parametrize("seed", SEEDS)
def test_routes_match_a_slow_search_and_are_walked(seed):
    rng = random.Random(seed)
    config = {"monsters": {"m": random_monster(seed)}}
    monster = build(config)[0].monsters["m"]
    terrain = rough_terrain(seed, scale=math.ceil(max(monster.hitbox) / 2))
    slow = SlowRoutes(terrain, monster)
    cells = slow.cells()
    pairs = []
    for start in rng.sample(cells, 5):
        costs = slow.costs_from(start)
        walked = rng.choices(list(costs), k=4)
        for index, goal in enumerate([*walked, *rng.sample(cells, 12)]):
            ticks = ticks_allowed(costs, monster.speed) if index < len(walked) else 0
            pairs.append((start, goal, costs.get(goal), ticks))
    queries = [{"from": slow.feet_at(a), "to": slow.feet_at(b), "ticks": ticks} for a, b, _, ticks in pairs]
    physics = rng.choice([{}, {}, {"airFriction": 0.001}, {"gravity": -0.05}, {"gravity": -0.2, "airFriction": 0.03}])
    found = drive(config, terrain, FIND_AND_WALK, input=queries, skip_every=5 * (seed % 2), **physics)

    for index, (start, goal, least, ticks) in enumerate(pairs):
        for name, slack in [("early", 1), ("exact", 1), ("quick", 1.05)]:
            route = found[name][index]
            assert (route is None) == (least is None), (name, start, goal)
            if route:
                assert (as_cells(route)[0], as_cells(route)[-1]) == (start, goal)
                assert route["cost"] == pytest.approx(slow.cost_along(as_cells(route)))
                assert least - 1e-6 <= route["cost"] <= least * slack + 1e-6
        if ticks:
            walk = found["walks"][index]
            assert walk["events"] == ["arrive"] and walk["miss"] < 0.5, (start, goal, walk, config, physics)
