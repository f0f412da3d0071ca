"""Routes on drawn terrain, what happens when the map changes, and monsters that get into trouble."""

import pytest
from box3mob.terrain import Terrain
from harness import drive

CLASSIC = {"move": {"climb": 1, "drop": 1}, "step_weights": {"up": 80, "down": 80}}
PRELUDE = """
const at = (x, y, z) => ({ x: x + 0.5, y, z: z + 0.5 });
const addPlayer = (position) => engine.addPlayer({ position, enableDamage: true, hp: 1e6 });
const isHit = (player) => () => player.entity.hp < 1e6;
const events = [];
for (const name of ["arrive", "unreachable", "stuck"]) {
  Box3Mob.on(name, ({ reason, removed }) => events.push(name === "stuck" ? [reason, removed] : name));
}
const ready = () => assert(until(() => Box3Mob.stats().ready, 3000));
"""


def play(terrain, body, settings=None, top=None, **options):
    return drive(
        {"monsters": {"m": {"mesh": "a", **(settings or {})}}, **(top or {})}, terrain, PRELUDE + body, **options
    )


def route(terrain, start, goal, settings=CLASSIC, **options):
    body = "ready(); return Box3Mob.findPath('m', ...input.map(([x, y, z]) => ({ x, y, z })), { exact: true });"
    found = play(terrain, body, settings, input=[start, goal], **options)
    return found and ([tuple(cell.values()) for cell in found["cells"]], found["cost"])


def only(*cells):
    terrain = Terrain.empty((32, 32, 32))
    for cell in cells:
        terrain.fill(cell, cell)
    return terrain


def divided():
    """A wall along x = 16, with a gap at z = 28."""
    return Terrain.flat().fill((16, 1, 0), (16, 5, 31)).fill((16, 1, 28), (16, 3, 28), "air")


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


@pytest.mark.parametrize("count", [1, 6], ids=["alone", "in a pack"])
@pytest.mark.parametrize("setter", ["setVoxel(16, y, 5, 'air')", "setVoxelId(16, y, 5, 0)"])
def test_a_new_opening_is_used_within_a_second(count, setter):
    body = f"""
    ready();
    const player = addPlayer(at(24, 1, 5));
    for (let made = 0; made < {count}; made++) Box3Mob.spawn("m", at(13, 1, 5));
    run(25);
    for (const y of [1, 2]) voxels.{setter};
    run(15);
    const before = Box3Mob.list().map(feet);
    run(4);
    return [Box3Mob.list().every((monster, index) => feet(monster).z < before[index].z), until(isHit(player), 70)];
    """
    assert play(divided(), body) == [True, True]


@pytest.mark.parametrize("skip_every", [0, 5])
@pytest.mark.parametrize("count", [1, 6], ids=["alone", "in a pack"])
def test_nobody_walks_a_bridge_that_has_been_cut(count, skip_every):
    terrain = (
        Terrain.flat().fill((10, 0, 0), (20, 0, 31), "air").fill((10, 0, 5), (20, 0, 5)).fill((10, 0, 25), (20, 0, 25))
    )
    body = f"""
    const player = addPlayer(at(26, 1, 5));
    const monsters = Array.from({{ length: {count} }}, () => Box3Mob.spawn("m", at(4, 1, 5)));
    until(() => monsters.some((monster) => feet(monster).x > 14));
    voxels.setVoxel(16, 0, 5, "air");
    return [until(isHit(player), 400), events];
    """
    assert play(terrain, body, skip_every=skip_every) == [True, []]


def test_routes_stay_right_through_random_edits():
    body = """
    let seed = 7;
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const edits = [];
    let found = 0;
    ready();
    for (let round = 0; round < 30; round++) {
      for (let edit = below(60); edit >= 0; edit--) {
        edits.push([below(20), below(4), below(20), below(2) ? "stone" : "air"]);
        voxels.setVoxel(...edits.at(-1));
        if (below(8) === 0) run(1);
      }
      run(below(3) * below(20));
      const rebuilt = fresh();
      for (const edit of edits) rebuilt.voxels.setVoxel(...edit);
      rebuilt.run(1);
      for (let query = 0; query < 40; query++) {
        const ends = [at(below(24), 6, below(24)), at(below(24), 6, below(24))];
        const [kept, least] = [Box3Mob, rebuilt.Box3Mob].map((it) => it.findPath("m", ...ends, { exact: true }));
        assert.equal(kept?.cost, least?.cost);
        assert(!least || Box3Mob.findPath("m", ...ends).cost <= 1.05 * least.cost);
        found += Boolean(least);
      }
    }
    return found;
    """
    for settings in [{"move": {"leap": 2}}, {"hitbox": [2, 1, 1], "move": {"climb": 2, "drop": 1}}]:
        assert play(None, body, settings, {"budget": 2000}) > 300


@pytest.mark.parametrize(
    "settings", [{}, {"hitbox": [6, 6, 6], "move": {"leap": 8, "breaks": {"dirt": 1}}}], ids=["usual", "costliest"]
)
def test_work_in_a_tick_never_exceeds_the_budget(settings):
    terrain = Terrain.flat((96, 64, 96)).fill((40, 1, 40), (50, 20, 50)).fill((60, 1, 10), (80, 12, 80), "dirt")
    body = """
    let most = 0;
    const watch = (ticks, done = () => false) => until(() => {
      most = Math.max(most, Box3Mob.stats().workLastTick);
      return done();
    }, ticks);
    addPlayer(at(45, 21, 45));
    for (let made = 0; made < 20; made++) Box3Mob.spawn("m", at(20, 1, 45));
    watch(5000, () => Box3Mob.stats().ready);
    for (let edit = 0; edit < 1000; edit++) voxels.setVoxel((edit * 7) % 95, 1, 60 + (edit % 31), "stone");
    run(1);
    return [watch(5000, () => Box3Mob.stats().ready), most];
    """
    is_ready, most = play(terrain, body, settings, {"budget": 4000})
    assert is_ready
    assert 3000 < most <= 4000


def test_monsters_set_off_before_a_large_map_is_prepared():
    body = """
    const player = addPlayer(at(310, 1, 300));
    Box3Mob.spawn("m", at(300, 1, 300));
    return [until(isHit(player), 60), Box3Mob.stats().ready];
    """
    assert play(Terrain.flat((512, 64, 512)).fill((305, 1, 297), (305, 4, 303)), body) == [True, False]


def test_go_to_tells_of_arrival_or_failure():
    body = """
    const monster = Box3Mob.spawn("m", at(3, 1, 3));
    monster.goTo({ x: 20.8, y: 1, z: 3.3 });
    until(() => events.length === 1);
    const arrivedAt = feet(monster);
    monster.goTo(at(16, 6, 3));
    run(5);
    return [events, arrivedAt];
    """
    events, at = play(divided(), body)
    assert events == ["arrive", "unreachable"]
    assert at == pytest.approx({"x": 20.8, "y": 1, "z": 3.3}, abs=0.1)


def test_a_buried_monster_is_freed():
    body = """
    const monster = Box3Mob.spawn("m", at(10, 1, 10));
    run(5);
    fill([9, 1, 9], [11, 3, 11]);
    run(40);
    const { x, y, z } = feet(monster);
    return [events, y > 0.9, engine.blockAt(x, y + 0.5, z)];
    """
    assert play(None, body) == [[["buried", False]], True, 0]


@pytest.mark.parametrize(("hole", "removed"), [([[19, 0, 19], [21, 0, 21]], False), ([[0, 0, 0], [30, 0, 30]], True)])
def test_a_monster_that_falls_off_the_map_is_returned_or_removed(hole, removed):
    body = """
    const monster = Box3Mob.spawn("m", at(5, 1, 5));
    run(2);
    monster.body.position.set(20.5, 1.9, 20.5);
    fill(...input, "air");
    run(40);
    return [events, Box3Mob.list().map(feet), engine.entities().length];
    """
    events, feet, entities = play(None, body, input=hole)
    assert events == [["fell", removed]]
    assert (feet, entities) == (([], 0) if removed else ([pytest.approx({"x": 5.5, "y": 1, "z": 5.5}, abs=0.01)], 2))


def test_it_recovers_from_a_wall_that_it_was_not_told_of():
    body = """
    const { engine, voxels, until } = fresh({ load: false });
    const { setVoxel } = voxels;
    const late = engine.load(script, { name: "monsters.js", strict: true });
    until(() => late.stats().ready);
    for (let z = 9; z <= 11; z++) for (const y of [1, 2, 3]) setVoxel.call(voxels, 12, y, z, "stone");
    const player = engine.addPlayer({ position: at(20, 1, 10), enableDamage: true, hp: 1e6 });
    late.spawn("m", at(5, 1, 10));
    return until(isHit(player), 150);
    """
    assert play(None, body)
