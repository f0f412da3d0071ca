"""Where a monster goes when there is no room for it: at its spawn point, or after a block is put inside it."""

import pytest
from box3mob.terrain import Terrain
from harness import drive
from walks import PRELUDE, play

BOSS = {"hitbox": [3, 4, 3]}
BRUTE = {"hitbox": [2, 3, 2]}


def hall(niche_depth, height=5, roof=True):
    """Its inside runs from 6 to 24, and has a niche one block wide that ends at x = 6, z = 15."""
    terrain = Terrain.flat().fill((5, 1, 5), (25, height + roof, 25)).fill((6, 1, 6), (24, height, 24), "air")
    for z in (14, 16):
        terrain.fill((6, 1, z), (5 + niche_depth, height, z))
    return terrain


def spawned_at(terrain, point, settings=BOSS, **options):
    body = "run(input.ticks); const monster = Box3Mob.spawn('m', at(...input.point)); return monster && feet(monster);"
    ticks = options.pop("ticks", 3)
    return play(terrain, body, settings, input={"point": point, "ticks": ticks}, **options)


def is_in_hall(feet):
    return 6 < feet["x"] < 25 and 6 < feet["z"] < 25 and feet["y"] == pytest.approx(1)


@pytest.mark.parametrize("ticks", [0, 3])
@pytest.mark.parametrize("y", [0, 1, 4])
@pytest.mark.parametrize("depth", [2, 6])
def test_boss_too_big_for_its_niche_appears_in_the_hall(depth, y, ticks):
    assert is_in_hall(spawned_at(hall(depth), (6, y, 15), ticks=ticks))


def test_boss_does_not_leave_by_a_slit_or_over_a_low_wall():
    assert is_in_hall(spawned_at(hall(4).fill((5, 1, 15), (5, 1, 15), "air"), (6, 1, 15)))
    assert is_in_hall(spawned_at(hall(4, height=2, roof=False), (6, 1, 15)))


def test_marker_that_fills_the_niche_does_not_put_the_boss_outside():
    statue = {"position": [7.5, 3, 15.5], "bounds": [1.5, 2, 0.5], "fixed": True}
    assert is_in_hall(spawned_at(hall(3), (6, 1, 15), entities=[statue]))


def test_boss_too_tall_for_a_closed_room_is_refused():
    assert spawned_at(hall(0, height=2), (15, 1, 15)) is None


def test_boss_too_wide_for_a_pit_stands_over_it():
    terrain = Terrain.flat().fill((0, 1, 0), (30, 2, 30)).fill((15, 1, 15), (15, 2, 15), "air")
    assert spawned_at(terrain, (15, 1, 15)) == pytest.approx({"x": 15.5, "y": 3, "z": 15.5})


def test_crowd_does_not_spread_through_the_edge_of_a_roof():
    terrain = Terrain.flat().fill((9, 1, 9), (12, 1, 12)).fill((10, 1, 10), (11, 1, 11), "air")
    terrain.fill((10, 2, 10), (11, 2, 11))
    body = "return [0, 1, 2, 3, 4, 5].filter(() => Box3Mob.spawn('m', at(10, 1, 10))).length;"
    assert play(terrain, body, {"hitbox": [1, 1, 1]}) == 4


# Puts each set of blocks into a new monster, and returns how deep any sank and how many then failed to walk away.
BURY = """
let [deepest, frozen, unreported] = [0, 0, 0];
const { setVoxel } = input.unseen ? unwatched : voxels;
ready();
for (const cells of input.tries) {
  const monster = Box3Mob.spawn("m", { x: 15, y: 3, z: 15 });
  run(3);
  events.length = 0;
  for (const [x, y, z] of cells) setVoxel(x, y, z, "stone");
  monster.goTo({ x: 25, y: 3, z: 25 });
  until(() => {
    deepest = Math.max(deepest, 3 - feet(monster).y);
    return events.includes("arrive");
  }, 150);
  frozen += !events.includes("arrive");
  unreported += !events.some(([reason]) => reason === "buried");
  monster.remove();
  for (const [x, y, z] of cells) voxels.setVoxel(x, y, z, "air");
  run(3);
}
return { deepest, frozen, unreported };
"""


def bury(width, height, *, unseen=False, **options):
    """Tries each cell of the body alone, and then with one and with two others."""
    sides = range(15 - width // 2, 15 + width // 2)
    cells = [(x, y, z) for x in sides for y in range(3, 3 + height) for z in sides][:: width // 2 * 2 - 1]
    tries = [[cells[(first + 5 * n) % len(cells)] for n in range(count)] for count in (1, 2, 3) for first in range(12)]
    body = """
    const { engine, world, voxels, run, until, feet } = fresh({ load: false });
    const unwatched = { setVoxel: voxels.setVoxel };
    const Box3Mob = engine.load(script);
    """
    config = {"monsters": {"m": {"mesh": "a", "hitbox": [width, height, width]}}}
    terrain = Terrain.flat().fill((0, 1, 0), (30, 2, 30))
    return drive(config, terrain, body + PRELUDE + BURY, input={"tries": tries, "unseen": unseen}, **options)


@pytest.mark.parametrize("skip_every", [0, 3])
@pytest.mark.parametrize(("width", "height"), [(2, 3), (4, 5)])
def test_blocks_put_in_a_big_monster_neither_sink_nor_freeze_it(width, height, skip_every):
    outcome = bury(width, height, skip_every=skip_every)
    assert outcome == pytest.approx({"deepest": 0, "frozen": 0, "unreported": 0}, abs=0.01)


@pytest.mark.parametrize(("width", "height"), [(2, 3), (4, 5)])
def test_blocks_that_the_script_was_not_told_of_do_not_freeze_it(width, height):
    assert bury(width, height, unseen=True)["frozen"] == 0


@pytest.mark.parametrize("wait", [0, 20])
def test_monster_with_a_block_put_in_its_head_from_a_timer_goes_on_to_strike(wait):
    body = """
    const monster = Box3Mob.spawn("m", { x: 20, y: 1, z: 15 });
    const edit = 'voxels.setVoxel(20, 3, 15, "stone")';
    engine.load(input ? `setTimeout(() => ${edit}, ${64 * input});` : edit);
    assert(!until(() => feet(monster).y < 0.99, 30));
    assert(until(isHit(addPlayer(at(8, 1, 15)))));
    return events;
    """
    assert play(None, body, BRUTE, input=wait) == [["buried", False]]


def test_blocks_beside_under_or_only_briefly_in_a_monster_leave_it_alone():
    body = """
    const monster = Box3Mob.spawn("m", { x: 15, y: 1, z: 15 });
    ready();
    fill([13, 0, 13], [16, 4, 16], "brick_red");
    fill([14, 1, 14], [15, 3, 15], "air");
    fill([14, 1, 14], [14, 1, 14], "water");
    run(5);
    return [events, feet(monster).x, feet(monster).z];
    """
    assert play(None, body, BRUTE) == [[], 15, 15]


@pytest.mark.parametrize("reach", [1, 2])
def test_monster_under_a_door_that_closes_stays_in_its_corridor(reach):
    corridor = Terrain.flat().fill((5, 1, 14), (25, 3, 16)).fill((6, 1, 15), (24, 2, 15), "air")
    body = """
    const monster = Box3Mob.spawn("m", at(15, 1, 15));
    ready();
    fill([15 - input, 1, 15], [15 + input, 2, 15]);
    run(5);
    return [feet(monster).y, feet(monster).z];
    """
    assert play(corridor, body, input=reach) == pytest.approx([1, 15.5])
