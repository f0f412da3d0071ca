"""The far lip of a hole, gutter or dip stops a body that overhangs it, unless the script lifts the body over."""

import numpy as np
import pytest
from box3mob.terrain import Terrain
from walks import play

WALK = """
const walkers = input.starts.map(([x, z]) => Box3Mob.spawn("m", { x, y: 2, z }));
ready();
walkers.forEach((monster, index) => {
  const [x, z] = input.starts[index];
  monster.goTo({ x: x + input.by[0], y: 2, z: z + input.by[1] });
});
const isBlockedSideways = ({ body }) => body.voxelContacts.some(({ axis }) => axis[0] || axis[2]);
let ticks = 0;
let caught = 0;
for (; events.length < walkers.length && ticks < 600; ticks++) {
  run(1);
  caught += walkers.filter(isBlockedSideways).length;
}
assert.deepEqual(new Set(events), new Set(["arrive"]));
return { ticks, caught };
"""


def ground(shape=(32, 32, 32)):
    return Terrain.flat(shape).fill((0, 1, 0), (shape[0] - 1, 1, shape[2] - 1))


def guttered(shape=(32, 32, 32)):
    terrain = ground(shape)
    for line in range(6, shape[0] - 6, 3):
        terrain.fill((line, 1, 0), (line, 1, shape[2] - 1), "air")
    for line in range(6, shape[2] - 6, 3):
        terrain.fill((0, 1, line), (shape[0] - 1, 1, line), "air")
    return terrain


def walk(terrain, settings, starts, by, **options):
    return play(terrain, WALK, settings, input={"starts": starts, "by": by}, **options)


@pytest.mark.parametrize("skip_every", [0, 5])
@pytest.mark.parametrize(("start", "by"), [((3, 14), (24, 0)), ((14, 27), (0, -24)), ((27, 3), (-24, 23))])
@pytest.mark.parametrize(("width", "speed"), [(1.5, 2), (2, 4), (3, 9)])
def test_wide_monster_crosses_gutters_as_fast_as_flat_ground(width, speed, start, by, skip_every):
    settings = {"hitbox": [width, 2, width], "speed": speed}
    flat = walk(ground(), settings, [start], by, skip_every=skip_every)
    assert walk(guttered(), settings, [start], by, skip_every=skip_every) == {"ticks": flat["ticks"], "caught": 0}


def test_monster_that_is_lifted_over_gutters_still_fits_under_a_low_roof():
    terrain = guttered().fill((10, 4, 0), (20, 4, 31))
    assert walk(terrain, {"hitbox": [2, 2, 2]}, [(3, 14)], (24, 0), skip_every=5)["caught"] == 0


def test_crowd_that_is_steered_only_now_and_then_is_not_caught():
    starts = [(x, z) for x in (2, 5) for z in range(3, 123, 3)]
    terrain = ground((64, 32, 128))
    for line in range(10, 50, 7):
        terrain.fill((line, 1, 0), (line, 1, 127), "air")
    assert walk(terrain, {"hitbox": [2, 2, 2]}, starts, (50, 0))["caught"] == 0


HILLS = """
const monster = Box3Mob.spawn("m", input.from);
ready();
monster.goTo(input.to);
// A lip is a side face of a block whose top is level with the feet. Contact lists are a step old.
let [ticks, caught, before, earlier] = [0, 0, feet(monster).y, feet(monster).y];
for (; events.length === 0 && ticks < 900; ticks++) {
  run(1);
  const isLip = ({ y, axis }) => (axis[0] || axis[2]) && Math.abs(y + 1 - before) < 0.001 && earlier > y + 0.999;
  const isHeldUp = ({ axis }) => axis[1] > 0;
  const contacts = monster.body.voxelContacts;
  if (contacts.some(isLip) && contacts.some(isHeldUp)) caught++;
  [before, earlier] = [feet(monster).y, before];
}
assert.deepEqual(events, ["arrive"]);
return { ticks, caught };
"""


def hills(seed):
    """Rough ground, in which no step is higher than one block."""
    heights = np.random.default_rng(seed).integers(1, 3, (32, 32))
    heights[:5, :5] = heights[25:, 25:] = 1
    terrain = Terrain.flat()
    for x, z in np.argwhere(heights == 2):
        terrain.fill((x, 1, z), (x, 1, z))
    return terrain, lambda x, z: {"x": x + 0.5, "y": int(heights[x, z]), "z": z + 0.5}


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_monster_is_not_caught_on_rough_ground(seed, width):
    terrain, on = hills(seed)
    trip = {"from": on(2, 3), "to": on(28, 26)}
    assert play(terrain, HILLS, {"hitbox": [width, 2, width]}, input=trip)["caught"] == 0


def test_crowd_that_hunts_over_potholes_is_not_caught():
    terrain = ground()
    for x, z in np.argwhere(np.random.default_rng(1).random((10, 10)) < 0.6):
        terrain.fill((3 * x + 1, 1, 3 * z + 1), (3 * x + 1, 1, 3 * z + 1), "air")
    body = """
    const pack = Array.from({ length: 16 }, () => Box3Mob.spawn("m", { x: 6, y: 2, z: 6 }));
    const isStruck = isHit(addPlayer(at(23, 2, 23)));
    let caught = 0;
    for (let tick = 0; tick < 200; tick++) {
      run(1);
      caught += pack.filter(({ body }) => body.voxelContacts.some(({ axis }) => axis[0] || axis[2])).length;
    }
    return [isStruck(), caught];
    """
    assert play(terrain, body, {"hitbox": [2, 2, 2], "follow_range": 60}) == [True, 0]


@pytest.mark.parametrize("width", [1, 2])
def test_monster_walks_off_a_model_that_bridges_a_gap_as_fast_as_over_flat_ground(width):
    gap = ground().fill((12, 0, 0), (17, 1, 31), "air")
    bridge = {"position": [15, 1.5, 15], "bounds": [3, 0.5, 6], "fixed": True}
    trip = ({"hitbox": [width, 2, width]}, [(4, 14)], (22, 0))
    flat = walk(ground(), *trip)
    assert walk(gap, *trip, entities=[bridge]) == {"ticks": pytest.approx(flat["ticks"], abs=1), "caught": 0}
