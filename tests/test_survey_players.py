"""Where a player can get to, and how cells are grouped."""

import itertools

import numpy as np
import pytest
from box3mob.maps import GameMap, MapPhysics
from box3mob.survey.players import Prop, find_player_places
from box3mob.survey.regions import group_cells
from box3mob.terrain import Terrain
from harness import drive

SPAWN = (2.5, 1, 2.5)


def reached(terrain, props=(), spawn=SPAWN, **parts):
    return set(map(tuple, find_player_places(GameMap(terrain, spawn, **parts), props).cells.tolist()))


def pillar(height):
    return Terrain.flat().fill((9, 1, 9), (9, height, 9))


@pytest.mark.parametrize(("gravity", "highest"), [(-0.1, 7), (-0.2, 3), (-0.05, 14)])
def test_a_double_jump_limits_the_height(gravity, highest):
    physics = MapPhysics(gravity=gravity)
    assert (9, highest + 1, 9) in reached(pillar(highest), physics=physics)
    assert (9, highest + 2, 9) not in reached(pillar(highest + 1), physics=physics)


def test_one_ledge_leads_to_the_next_and_so_do_furniture_water_and_bounce_pads():
    top = (9, 13, 9)
    assert top not in reached(pillar(12))
    assert top in reached(pillar(12).fill((13, 1, 9), (13, 6, 9)))
    assert top in reached(pillar(12), [Prop((12, 1, 9), (13, 7, 10), fixed=True)])
    assert top in reached(pillar(12).fill((10, 1, 9), (10, 8, 9), "water"))
    assert top in reached(pillar(12).fill((10, 0, 9), (10, 0, 9), "bounce_pad"))


@pytest.mark.parametrize(("door", "enters"), [(0, False), (2, False), (3, True)])
def test_a_room_needs_a_door_three_high(door, enters):
    terrain = Terrain.flat().fill((10, 1, 10), (16, 5, 16)).fill((11, 1, 11), (15, 4, 15), "air")
    terrain.fill((10, 1, 13), (10, door, 13), "air")
    assert ((13, 1, 13) in reached(terrain)) == enters


def test_a_high_window_is_jumped_through():
    terrain = Terrain.flat().fill((10, 1, 0), (10, 20, 31))
    assert (20, 1, 5) not in reached(terrain)
    assert (20, 1, 5) in reached(terrain.fill((10, 6, 5), (10, 8, 5), "air"))


def test_players_start_at_the_spawn_point_or_else_on_the_largest_ground():
    terrain = Terrain.flat().fill((10, 1, 0), (10, 20, 31))
    assert {x for x, _, _ in reached(terrain)} == set(range(10))
    assert {x for x, _, _ in reached(terrain, spawn=None)} == set(range(11, 31)), "Box3 has no x = 31 here"


LEAP = """
return input.map(({ gap, rise }, index) => {
  const { engine, run } = fresh({ terrain: terrains[index] });
  for (let second = 2; second < 20; second++) {
    const player = engine.addPlayer({ position: { x: 1.5, y: 21, z: 1.5 } });
    run(2);
    player.move(1, 0, "run");
    while (player.feet().x < 9.6) run(1);
    for (let tick = 0; tick < 70; tick++) {
      if (tick === 0 || tick === second) player.jump();
      // It does not scrape up the far face, which would slow it.
      const edge = player.feet().y < 21 + rise ? 8.8 + gap : 10 + gap;
      player.move(player.feet().x < edge ? 1 : 0, 0, "run");
      run(1);
    }
    const { x, y } = player.feet();
    player.leave();
    if (x > 9.5 + gap && Math.abs(y - 21 - rise) < 0.1) return true;
  }
  return false;
});
"""


def test_the_widest_gaps_that_count_are_really_jumped():
    def chasm(gap, rise, roof):
        terrain = Terrain.empty((64, 32, 32)).fill((0, 20, 0), (9, 20, 2)).fill((10 + gap, 0, 0), (62, 20 + rise, 2))
        return terrain.fill((0, 24, 0), (62, 30, 2)) if roof else terrain

    def widest(rise, roof):
        gaps = itertools.count(1)
        return (
            next(g for g in gaps if (10 + g, 21 + rise, 1) not in reached(chasm(g, rise, roof), spawn=(1, 21, 1))) - 1
        )

    cases = [(widest(rise, roof), rise, roof) for rise, roof in [(-15, 0), (-3, 0), (0, 0), (4, 0), (7, 0), (0, 1)]]
    assert all(gap >= 4 for gap, _, _ in cases)
    jumps = [{"gap": gap, "rise": rise} for gap, rise, _ in cases]
    made = drive("monsters: {m: {mesh: mesh/a.vb}}", [chasm(*case) for case in cases], LEAP, input=jumps)
    assert made == [True] * len(cases), cases


@pytest.mark.parametrize("seed", range(5))
def test_regions_match_a_slow_flood(seed):
    cells = np.argwhere(np.random.default_rng(seed).random((14, 6, 14)) < 0.04 + 0.02 * seed)
    left, expected = set(map(tuple, cells.tolist())), set()
    while left:
        region = [left.pop()]
        for cell in region:
            touching = {other for other in left if max(abs(a - b) for a, b in zip(cell, other, strict=True)) == 1}
            left -= touching
            region += touching
        expected.add(frozenset(region))
    regions = group_cells({"any": cells})
    assert {frozenset(map(tuple, region.cells.tolist())) for region in regions} == expected
    assert [len(region.cells) for region in regions] == sorted(map(len, expected), reverse=True)
