"""Crowds at doors, in corridors and on bridges."""

import pytest
from box3mob.terrain import Terrain
from harness import drive

STREAMS = """
run(2);
const ended = new Map();
const faults = [];
Box3Mob.on("arrive", ({ monster }) => ended.set(monster, engine.tick));
for (const name of ["unreachable", "stuck"]) Box3Mob.on(name, (event) => faults.push([name, event.reason]));
let lowest = Infinity;
const monsters = input.trips.map(([from, to]) => {
  const monster = Box3Mob.spawn("m", { x: from[0], y: from[1], z: from[2] });
  if (to) monster.goTo({ x: to[0], y: to[1], z: to[2] });
  return monster;
});
const sent = input.trips.filter(([, to]) => to).length;
until(() => {
  for (const monster of Box3Mob.list()) lowest = Math.min(lowest, feet(monster).y);
  return ended.size === sent;
}, input.ticks);
return { arrived: ended.size, ticks: engine.tick, faults, lowest, feet: monsters.map(feet) };
"""
BODIES = [({}, 1), ({"speed": 12}, 1), ({"hitbox": [0.5, 1, 0.5], "speed": 3}, 1), ({"hitbox": [2, 3, 2]}, 2)]


def send(terrain, trips, seconds, settings=None, **options):
    config = {"monsters": {"m": {"mesh": "a", **(settings or {})}}}
    result = drive(config, terrain, STREAMS, input={"trips": trips, "ticks": seconds * 15.625}, **options)
    assert result["faults"] == []
    assert result["arrived"] == sum(bool(to) for _, to in trips), result["feet"]
    return result


def wall_with_a_gap(length, width):
    terrain = Terrain.flat((64, 32, 64)).fill((30, 1, 0), (29 + length, 6, 62))
    return terrain.fill((30, 1, 30), (29 + length, 3, 29 + width), "air")


def ranks(x, count, spacing, step):
    return [[x + step * spacing * (index // 4) + 0.5, 1, 26.5 + spacing * (index % 4)] for index in range(count)]


@pytest.mark.parametrize(("settings", "width"), BODIES, ids=["usual", "fast", "small", "big"])
@pytest.mark.parametrize("length", [1, 6], ids=["door", "corridor"])
@pytest.mark.parametrize("skip_every", [0, 5])
def test_opposite_streams_get_through_a_gap_for_one(settings, width, length, skip_every):
    west, east = ranks(22, 8, 2 * width, -1), ranks(44, 8, 2 * width, 1)
    trips = [*zip(west, east, strict=True), *zip(east, west, strict=True)]
    result = send(wall_with_a_gap(length, width), trips, 60, settings, skip_every=skip_every)
    assert [at["x"] > 30 for at in result["feet"]] == [True] * 8 + [False] * 8


@pytest.mark.parametrize("skip_every", [0, 5])
def test_nobody_is_pushed_off_a_bridge(skip_every):
    terrain = Terrain.flat((64, 32, 64)).fill((26, 0, 0), (38, 0, 62), "air").fill((26, 0, 30), (38, 0, 31))
    west, east = ranks(22, 10, 2, -1), ranks(44, 10, 2, 1)
    trips = [*zip(west, east, strict=True), *zip(east, west, strict=True)]
    assert send(terrain, trips, 40, skip_every=skip_every)["lowest"] > 0.9


def test_a_crowd_climbs_narrow_stairs_and_comes_down_others():
    terrain = Terrain.flat((64, 32, 64)).fill((30, 1, 0), (40, 5, 62))
    for step in range(1, 5):
        terrain.fill((25 + step, 1, 30), (25 + step, step, 30)).fill((45 - step, 1, 34), (45 - step, step, 34))
    result = send(terrain, list(zip(ranks(20, 20, 2, -1), ranks(50, 20, 2, 1), strict=True)), 45)
    assert all(at["x"] > 45 for at in result["feet"])


def test_a_monster_walks_round_those_who_stand_still_and_leaves_them_there():
    standing = [([32.5, 1, 28.5 + index], None) for index in range(5)]
    result = send(Terrain.flat((64, 32, 64)), [([24.5, 1, 30.5], [40.5, 1, 30.5]), *standing], 8)
    assert [[at["x"], 1, at["z"]] for at in result["feet"][1:]] == [pytest.approx(at, abs=0.1) for at, _ in standing]


def test_an_idle_monster_in_a_doorway_makes_way():
    result = send(wall_with_a_gap(3, 1), [([24.5, 1, 30.5], [40.5, 1, 30.5]), ([31.5, 1, 30.5], None)], 10)
    assert result["feet"][0]["x"] > 40


def test_monsters_on_two_storeys_ignore_each_other():
    terrain = Terrain.flat((64, 32, 64)).fill((20, 3, 28), (44, 3, 32))
    trips = [([24.5, 1, 30.5], [40.5, 1, 30.5]), ([40.5, 4, 30.5], [24.5, 4, 30.5])]
    assert send(terrain, trips, 8)["ticks"] <= send(terrain, trips[:1], 8)["ticks"] + 1


def test_many_sent_to_one_point_gather_round_it():
    result = send(Terrain.flat((64, 32, 64)), [([20.5, 1, 30.5], [40.5, 1, 30.5])] * 30, 20)
    assert max(abs(at["x"] - 40.5) + abs(at["z"] - 30.5) for at in result["feet"]) < 9


def test_a_pack_shares_its_search_work():
    body = """
    const workFor = (count) => {
      const { engine, Box3Mob, run, until } = fresh();
      until(() => Box3Mob.stats().ready);
      const player = engine.addPlayer({ position: { x: 50.5, y: 1, z: 10.5 }, enableDamage: true, hp: 1e6 });
      const before = Box3Mob.stats().work;
      for (let made = 0; made < count; made++) Box3Mob.spawn("m", { x: 15.5, y: 1, z: 10.5 });
      player.move(0, 1, "crouch");
      run(150);
      return [Box3Mob.stats().work - before, Box3Mob.list().every((monster) => monster.position.z > 14)];
    };
    return [workFor(5), workFor(100)];
    """
    (few, _), (many, all_moved) = drive("monsters: {m: {mesh: a}}", wall_with_a_gap(1, 4), body)
    assert all_moved
    assert many < 5 * few, "twenty times the monsters"


@pytest.mark.parametrize(("speed", "count", "skip_every"), [(5, 22, 0), (10, 19, 0), (7, 25, 5), (10, 22, 5)])
def test_dense_streams_cross_a_bridge_and_get_past_those_who_have_arrived(speed, count, skip_every):
    terrain = Terrain.flat((64, 32, 64)).fill((26, 0, 0), (38, 0, 62), "air").fill((26, 0, 30), (38, 0, 31))
    places = [(10 + 2 * (index // 5), 26.5 + 2 * (index % 5)) for index in range(count)]
    trips = [([32.5 + side * out, 1, z], [32.5 - side * (out + 4), 1, z]) for out, z in places for side in (1, -1)]
    assert send(terrain, trips, 96, {"speed": speed}, skip_every=skip_every)["lowest"] > 0.9
