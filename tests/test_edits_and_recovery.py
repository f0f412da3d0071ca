"""What happens when the map changes, and monsters that get into trouble."""

import pytest
from box3mob.terrain import Terrain
from walks import divided, play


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
