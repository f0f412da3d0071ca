"""Routes on drawn terrain."""

import pytest
from box3mob.terrain import Terrain
from walks import divided, play

CLASSIC = {"move": {"climb": 1, "drop": 1}, "step_weights": {"up": 80, "down": 80}}


def route(terrain, start, goal, settings=CLASSIC, **options):
    body = "ready(); return Box3Mob.findPath('m', ...input.map(([x, y, z]) => ({ x, y, z })), { exact: true });"
    found = play(terrain, body, settings, input=[start, goal], **options)
    return found and ([tuple(cell.values()) for cell in found["cells"]], found["cost"])


def only(*cells):
    terrain = Terrain.empty((32, 32, 32))
    for cell in cells:
        terrain.fill(cell, cell)
    return terrain


@pytest.mark.parametrize("box", [((2, 1, 3), (2, 2, 3), "stone"), ((2, 0, 3), (2, 0, 3), "air")], ids=["wall", "hole"])
def test_a_diagonal_does_not_cut_a_corner(box):
    assert route(Terrain.flat().fill(*box), (2, 1, 2), (3, 1, 3)) == ([(2, 1, 2), (3, 1, 2), (3, 1, 3)], 20)


@pytest.mark.parametrize(("x", "z"), [(3, 2), (3, 4), (2, 3), (4, 3)])
def test_it_steps_up_in_every_direction(x, z):
    assert route(only((3, 0, 3), (x, 1, z)), (3, 1, 3), (x, 2, z)) == ([(3, 1, 3), (x, 2, z)], 80)


def test_a_step_needs_head_room_both_ways():
    terrain = only((2, 0, 2), (3, 1, 2), (2, 3, 2))
    assert route(terrain, (2, 1, 2), (3, 2, 2)) is None
    assert route(terrain, (3, 2, 2), (2, 1, 2)) is None


def test_the_estimate_does_not_lure_it_up_a_dearer_way():
    tops = {(1, 1): 1, (2, 1): 2, (3, 1): 2, (1, 2): 1, (2, 2): 1, (3, 2): 2}
    terrain = only(*((x, y, z) for (x, z), top in tops.items() for y in range(top)))
    assert route(terrain, (1, 1, 2), (2, 2, 1))[1] == 90


@pytest.mark.parametrize(("start", "goal"), [(60, 64), (4, 0), (122, 126)])
def test_bounds_come_from_the_map(start, goal):
    assert route(Terrain.flat((128, 32, 128)), (start, 1, 5), (goal, 1, 5))[1] == 40


def test_a_route_of_over_ten_thousand_cells():
    terrain = Terrain.flat((160, 32, 160))
    for row in range(1, 158, 2):
        terrain.fill((row % 4 // 2, 1, row), (157 + row % 4 // 2, 3, row))
    cells, _ = route(terrain, (0, 1, 0), (0, 1, 156))
    assert len(cells) > 12_000


def test_an_unreachable_goal_is_refused_without_a_search():
    body = """
    ready();
    const before = Box3Mob.stats().work;
    return [Box3Mob.findPath("m", at(30, 1, 30), at(32, 3, 30)), Box3Mob.stats().work - before];
    """
    assert play(Terrain.flat((64, 32, 64)).fill((32, 1, 30), (32, 2, 30)), body) == [None, 0]


def test_a_target_on_the_very_edge_is_found_on_its_ledge():
    terrain = Terrain.empty((32, 32, 32)).fill((0, 0, 0), (4, 0, 8))
    assert route(terrain, (1, 1, 3), (5.1, 1, 3.5))[0][-1] == (4, 1, 3)


def test_with_no_route_it_goes_as_near_as_it_can_and_waits():
    body = """
    addPlayer(at(20, 7, 20));
    const monster = Box3Mob.spawn("m", at(5, 1, 5));
    run(150);
    const early = Box3Mob.stats().searches;
    run(150);
    const middle = Box3Mob.stats().searches;
    run(600);
    return [monster.state, feet(monster), events, early, middle - early, Box3Mob.stats().searches - middle];
    """
    state, at, events, *searches = play(Terrain.flat().fill((20, 1, 20), (20, 6, 20)), body)
    assert (state, events) == ("wait", ["unreachable"])
    assert abs(at["x"] - 20.5) + abs(at["z"] - 20.5) < 1.2
    assert searches[0] > searches[1] and searches[2] <= 3


def test_it_goes_straight_when_the_way_is_clear_and_searches_when_it_is_not():
    body = """
    ready();
    const player = addPlayer(at(input, 1, 9));
    Box3Mob.spawn("m", at(2, 1, 3));
    return [until(isHit(player)), Box3Mob.stats().searches > 0];
    """
    assert play(divided(), body, input=14) == [True, False]
    assert play(divided(), body, input=20) == [True, True]


def test_find_path_throws_while_the_map_loads():
    body = "assert.throws(() => Box3Mob.findPath('m', at(1, 1, 1), at(2, 1, 2)), /first tick/); return 1;"
    assert play(None, body) == 1


def test_a_smoothed_route_is_straight_in_the_open_and_keeps_off_a_hole():
    body = """
    run(1);
    const smooth = (from, to) => Box3Mob.smoothPath("m", Box3Mob.findPath("m", from, to).cells);
    return [smooth(at(1, 1, 1), at(10, 1, 4)), smooth(at(10, 1, 20), at(20, 1, 20))];
    """
    clear, round_the_hole = play(Terrain.flat().fill((15, 0, 19), (15, 0, 21), "air"), body)
    assert clear == [{"x": 1.5, "y": 1, "z": 1.5}, {"x": 10.5, "y": 1, "z": 4.5}]
    assert 2 < len(round_the_hole) <= 5


def test_blocks_can_cost_more_or_be_forbidden():
    terrain = Terrain.flat().fill((10, 0, 0), (10, 0, 7), "lava01")
    straight = route(terrain, (8, 1, 5), (12, 1, 5), {"move": {"costs": {"lava01": 7}}})
    dear = route(terrain, (8, 1, 5), (12, 1, 5), {"move": {"costs": {"lava01": 100}}})
    forbidden = route(terrain, (8, 1, 5), (12, 1, 5), {"move": {"forbidden": ["lava01"]}})
    assert straight[1] == 47
    assert (10, 1, 8) in dear[0] and (10, 1, 8) in forbidden[0]
    body = """
    const player = addPlayer(at(14, 1, 2));
    const monster = Box3Mob.spawn("m", at(6, 1, 2));
    let touched = 0;
    const caught = until(() => {
      touched += engine.blockAt(feet(monster).x, 0, feet(monster).z) === voxels.id("lava01");
      return isHit(player)();
    });
    return [caught, touched];
    """
    for move in [{"costs": {"lava01": 500}}, {"forbidden": ["lava01"]}]:
        assert play(terrain, body, {"move": move}) == [True, 0]


def test_a_big_body_ignores_a_small_hole_and_takes_small_stairs():
    terrain = Terrain.flat().fill((8, 0, 0), (9, 0, 31), "air")
    for step in range(4):
        terrain.fill((16 + step, 1, 0), (31, 1 + step, 31))
    body = "const player = addPlayer(at(26, 5, 9)); Box3Mob.spawn('m', at(3, 1, 9)); return until(isHit(player), 120);"
    assert play(terrain, body, {"hitbox": [2.2, 3, 2.2]})


@pytest.mark.parametrize(
    "half", [[0.5, 3, 6], [0.1, 3, 6.3], [2, 0.3, 15.5], [2, 0.03, 15.5]], ids=["wardrobe", "fence", "table", "rug"]
)
def test_furniture_is_an_obstacle(half):
    body = """
    const player = addPlayer(at(24, 1, 15));
    Box3Mob.spawn("m", at(6, 1, 15));
    return [until(isHit(player), 130), events];
    """
    furniture = {"position": [15.3, 1 + half[1], 15.5], "bounds": half, "fixed": True}
    assert play(None, body, entities=[furniture]) == [True, []]


def test_furniture_that_is_taken_away_opens_the_way():
    body = """
    const gate = world.createEntity({ position: [16.5, 2.5, 28.5], bounds: [0.5, 1.5, 0.5], fixed: true });
    const player = addPlayer(at(24, 1, 28));
    Box3Mob.spawn("m", at(10, 1, 28));
    const early = until(isHit(player), 100);
    gate.destroy();
    return [early, until(isHit(player), 60)];
    """
    assert play(divided(), body) == [False, True]


@pytest.mark.parametrize(
    "antic",
    ["if (engine.tick % 9 === 0) player.jump()", "player.fly(0, 0, 0); player.teleport(at(24, 3.4, 5))"],
    ids=["jumping", "hovering"],
)
def test_a_player_in_the_air_is_struck(antic):
    body = f"""
    const player = addPlayer(at(24, 1, 5));
    Box3Mob.spawn("m", at(6, 1, 5));
    return until(() => {{ {antic}; return isHit(player)(); }}, 400);
    """
    assert play(divided(), body)


@pytest.mark.parametrize("goal", [(26, 1, 28), (28, 1, 29), (24, 1, 30)])
def test_it_walks_off_the_corner_of_a_terrace_at_a_slant(goal):
    terrain = Terrain.flat().fill((0, 1, 0), (12, 3, 6)).fill((0, 1, 7), (6, 2, 14)).fill((7, 1, 7), (7, 1, 14))
    body = f"""
    ready();
    Box3Mob.spawn("m", at(6, 4, 6)).goTo(at{goal});
    until(() => events.length > 0, 130);
    return events;
    """
    assert play(terrain, body, CLASSIC) == ["arrive"]
