"""Encirclement: who stands where round a player, and who waits."""

import itertools
import math
import random

import pytest
from box3mob.terrain import Terrain
from harness import drive

PLAYER = {"x": 24.5, "y": 1, "z": 24.5}
HELPERS = """
const player = engine.addPlayer({ position: input.player, enableDamage: true, hp: 1e6 });
const hits = [];
world.onTakeDamage(({ attacker }) => hits.push([engine.tick, attacker]));
const spawnAll = () => input.monsters.map(([kind, x, y, z]) => Box3Mob.spawn(kind, { x, y, z }));
const survey = (ticks = 40) => {
  const before = Box3Mob.list().map(feet);
  const from = engine.tick;
  let moved = before.map(() => 0);
  for (let tick = 0; tick < ticks; tick++) {
    run(1);
    moved = Box3Mob.list().map((m, i) =>
      Math.max(moved[i], Math.hypot(feet(m).x - before[i].x, feet(m).z - before[i].z)));
  }
  const at = player.feet();
  return Box3Mob.list().map((m, i) => ({
    ...feet(m), box: engine.boxOf(m.body), state: m.state, moved: moved[i], slot: m.inspect().slot,
    bearing: (Math.atan2(feet(m).z - at.z, feet(m).x - at.x) * 180) / Math.PI,
    hits: hits.filter(([tick, attacker]) => tick > from && attacker === m.entity).length,
  }));
};
"""
SETTLE = "spawnAll(); run(input.ticks); return { monsters: survey(), player: player.feet() };"


def field():
    return Terrain.flat((64, 32, 64))


def play(kinds, monsters, body=SETTLE, terrain=None, player=PLAYER, ticks=200, **options):
    config = {"monsters": {name: {"mesh": "a", **settings} for name, settings in kinds.items()}}
    data = {"monsters": monsters, "player": player, "ticks": ticks}
    return drive(config, terrain or field(), HELPERS + body, input=data, **options)


def around(kind, bearings, radius=9):
    angles = [math.radians(bearing) for bearing in bearings]
    return [[kind, 24.5 + radius * math.cos(angle), 1, 24.5 + radius * math.sin(angle)] for angle in angles]


def from_the_east(kind, count):
    return [[kind, 36.5, 1, 24.5]] * count


def bearings_in(result):
    """To the nearest 5 degrees: a monster stops within 0.04 blocks of its slot."""
    return [5 * round(monster["bearing"] / 5) % 360 for monster in result["monsters"]]


def attackers(result):
    return [monster for monster in result["monsters"] if monster["hits"]]


def assert_calm(result, player=PLAYER):
    monsters = result["monsters"]
    assert max(monster["moved"] for monster in monsters) < 0.02
    assert math.dist(result["player"].values(), player.values()) < 0.05
    for a, b in itertools.combinations((monster["box"] for monster in monsters), 2):
        assert max(max(a["lo"][axis] - b["hi"][axis], b["lo"][axis] - a["hi"][axis]) for axis in range(3)) > -0.02


def test_eighteen_small_monsters_take_eighteen_slots_on_their_own_bearings():
    result = play({"m": {"hitbox": [0.4, 1, 0.4]}}, around("m", range(0, 360, 20)))
    assert bearings_in(result) == list(range(0, 360, 20))
    assert len(attackers(result)) == 18
    assert_calm(result)


@pytest.mark.parametrize(
    ("bearings", "slots"),
    [([0], [0]), ([359.9, 0.5], [0, 20]), ([79, 79], [80, 60]), ([81, 81], [80, 100])],
    ids=["own side", "0 and 360 are one slot", "nearer side is minus", "nearer side is plus"],
)
def test_a_latecomer_takes_the_nearest_free_slot(bearings, slots):
    monsters = [around("m", [bearing], 7 + 4 * index)[0] for index, bearing in enumerate(bearings)]
    result = play({"m": {"hitbox": [0.4, 1, 0.4]}}, monsters)
    assert bearings_in(result) == slots


@pytest.mark.parametrize("count", [14, 40])
def test_from_one_side_they_form_a_half_ring_and_the_rest_wait_outside(count):
    result = play({"m": {}}, from_the_east("m", count), ticks=300)
    assert 5 <= len(attackers(result)) <= 7
    assert all(abs(monster["bearing"]) < 120 for monster in attackers(result))
    waiting = [monster for monster in result["monsters"] if not monster["hits"]]
    assert all(monster["state"] == "wait" and monster["slot"] is None for monster in waiting)
    assert_calm(result)


def test_slots_of_the_dead_are_filled_by_those_who_waited():
    body = """
    spawnAll(); run(200);
    const first = Box3Mob.list().filter((m) => m.inspect().slot);
    for (const monster of first) monster.entity.hurt(1000);
    run(120);
    return { first: first.length, monsters: survey(), player: player.feet() };
    """
    result = play({"m": {}}, from_the_east("m", 16), body)
    assert result["first"] >= 5
    assert len(attackers(result)) >= 5
    assert_calm(result)


def test_a_slot_is_freed_when_its_owner_changes_target():
    body = """
    const [first, second] = spawnAll(); run(150);
    const before = second.state;
    first.setTarget(engine.addPlayer({ position: { x: 50, y: 1, z: 50 } }).entity);
    run(80);
    return [before, second.inspect().slot !== null];
    """
    kinds = {"m": {"encircle": {"spread": 0}}}
    assert play(kinds, [["m", 32.5, 1, 24.5], ["m", 38.5, 1, 24.5]], body) == ["wait", True]


@pytest.mark.parametrize("step", [0.01, 0.2])
def test_a_small_step_moves_nobody(step):
    body = f"""
    spawnAll(); run(200);
    player.teleport({{ ...input.player, x: input.player.x + {step} }});
    return {{ monsters: survey(), player: player.feet() }};
    """
    result = play({"m": {}}, around("m", range(0, 360, 36)), body)
    assert len(attackers(result)) == 10
    assert_calm(result, {**PLAYER, "x": PLAYER["x"] + step})


def test_the_ring_forms_again_where_the_player_stops():
    body = """
    spawnAll(); run(60);
    player.move(-1, -0.4, "crouch"); run(70); player.move(0, 0); run(4);
    const stopped = player.feet();
    run(200);
    return { stopped, monsters: survey(), player: player.feet() };
    """
    result = play({"m": {"encircle": {"spread": 180}}}, from_the_east("m", 8), body)
    assert len(attackers(result)) == 8
    assert_calm(result, result["stopped"])


def test_mixed_kinds_share_one_ring():
    sizes = {"small": [0.5, 0.5, 0.5], "usual": [1, 2, 1], "big": [2, 3, 2], "long": [3, 1, 1]}
    kinds = {name: {"hitbox": size, "encircle": {"spread": 180}} for name, size in sizes.items()}
    monsters = [around(name, [index * 30], 10 + index % 3)[0] for index, name in enumerate(list(sizes) * 3)]
    result = play(kinds, monsters, ticks=350)
    assert len(attackers(result)) >= 5
    assert_calm(result)


def corner():
    return field().fill((20, 1, 23), (40, 4, 23)).fill((23, 1, 20), (23, 4, 40))


def corridor():
    return field().fill((10, 1, 23), (50, 4, 23)).fill((10, 1, 25), (50, 4, 25))


def bridge():
    return field().fill((10, 0, 10), (32, 0, 40), "air").fill((10, 0, 24), (32, 0, 25))


def stairs():
    terrain = field()
    for step in range(8):
        terrain.fill((10, 1, 20), (27 - step, 1 + step, 28))
    return terrain


@pytest.mark.parametrize(
    ("terrain", "y", "least"),
    [(corner, 1, 2), (corridor, 1, 1), (bridge, 1, 1), (stairs, 5, 3)],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_every_slot_can_be_stood_on_and_struck_from(terrain, y, least):
    player = {**PLAYER, "y": y}
    result = play({"m": {}}, [["m", 38.5, 1, 24.5]] * 10, terrain=terrain(), player=player, ticks=350)
    assert len(result["monsters"]) == 10
    assert len(attackers(result)) >= least
    assert all(bool(monster["slot"]) == bool(monster["hits"]) for monster in result["monsters"])
    assert_calm(result, player)


def test_scatter_is_seeded_and_keeps_bodies_apart():
    kinds = {"m": {"encircle": {"slot_width": 60, "scatter": 1}}}
    first, second = (play(kinds, around("m", range(0, 360, 60))) for _ in range(2))
    assert first == second
    assert max(abs((monster["bearing"] + 30) % 60 - 30) for monster in first["monsters"]) > 2
    assert len(attackers(first)) == 6
    assert_calm(first)


def test_max_attackers_take_turns():
    body = """
    spawnAll(); run(100); hits.length = 0;
    const monsters = survey(320);
    return { monsters, ticks: hits.map(([tick]) => tick) };
    """
    kinds = {"m": {"encircle": {"max_attackers": 2}}}
    result = play(kinds, around("m", range(0, 360, 72)), body)
    ticks = result["ticks"]
    assert all(later - earlier >= 16 for earlier, later in zip(ticks, ticks[2:], strict=False))
    hits = [monster["hits"] for monster in result["monsters"]]
    assert sum(hits) >= 36 and max(hits) - min(hits) <= 2


@pytest.mark.parametrize("seed", range(2))
def test_ten_fill_all_ten_slots_from_whatever_side_they_come(seed):
    body = """
    return input.map(([bearing, x, z]) => {
      const { engine, Box3Mob, until } = fresh({});
      engine.addPlayer({ position: { x, y: 1, z }, enableDamage: true, hp: 1e6 });
      const start = { x: 16 + 12 * Math.cos(bearing), y: 1, z: 16 + 12 * Math.sin(bearing) };
      const monsters = Array.from({ length: 10 }, () => Box3Mob.spawn("m", start));
      return until(() => monsters.every((monster) => monster.state === "attack"), 200);
    });
    """
    chance = random.Random(seed)
    starts = [[chance.uniform(0, math.tau), chance.uniform(16, 17), chance.uniform(16, 17)] for _ in range(25)]
    config = {"monsters": {"m": {"mesh": "a", "encircle": {"spread": 180}}}}
    assert drive(config, None, body, input=starts) == [True] * len(starts)
