"""The author who presses Run is in the map already, and joins before the first `onTick`."""

import pytest
from box3mob.terrain import Terrain
from harness import drive

# Loads `input.before`, the script and `input.after`, as one file of a map would.
START = """
const { engine, run, until, feet } = fresh({ load: false });
engine.addFile("monsters.js", script, { strict: true });
const source = `const seen = exports; ${input.before}; const Box3Mob = require("./monsters.js"); ${input.after}`;
const seen = engine.load(source);
const author = engine.addPlayer({ position: { x: 3, y: 1, z: 3 } });
"""
EITHER_ORDER = pytest.mark.parametrize("order", ["before", "after"])


def on_join(order, handler, body, top=None, **options):
    config = {"monsters": {"m": {"mesh": "a", "follow_range": 2}}, **(top or {})}
    code = {"before": "", "after": "", order: f"world.onPlayerJoin(({{ entity }}) => {{ {handler} }})"}
    return drive(config, Terrain.flat((64, 32, 64)), START + body, input=code, load=False, **options)


def test_pass_opens_with_those_gone_then_those_who_joined_then_the_tick():
    body = """
    const heard = [];
    for (const name of ["Tick", "PlayerJoin", "EntityDestroy", "TakeDamage", "Die"]) {
      world[`on${name}`](({ tick }) => heard.push(name === "Tick" ? [tick, world.currentTick] : name));
    }
    world.createEntity({}).destroy();
    const { entity } = engine.addPlayer({ position: { x: 3, y: 1, z: 3 }, enableDamage: true });
    entity.onDie(() => heard.push("own Die"));
    run(1);
    assert.deepEqual(heard, []);
    run(1);
    entity.hurt(100);
    run(1);
    return heard;
    """
    heard = drive({"monsters": {"m": {"mesh": "a"}}}, None, body, load=False)
    assert heard == ["EntityDestroy", "PlayerJoin", [1, 2], [2, 3], "TakeDamage", "own Die", "Die"]


@EITHER_ORDER
@pytest.mark.parametrize("editor", ["arena", "old"])
def test_routes_are_found_across_the_whole_map_and_walked(order, editor):
    handler = """
    const gate = { x: 50, y: 1, z: 40 };
    const route = Box3Mob.findPath("m", { x: 40, y: 1, z: 40 }, gate);
    seen.lengths = [route.cells.length, Box3Mob.smoothPath("m", route.cells).length];
    Box3Mob.spawn("m", route.cells[0]).goTo(gate);
    Box3Mob.on("arrive", () => { seen.arrived = true; });
    """
    assert on_join(order, handler, "until(() => seen.arrived); return seen;", editor=editor) == {
        "lengths": [11, 2],
        "arrived": True,
    }


@EITHER_ORDER
def test_monster_is_spawned_clear_of_furniture_and_takes_its_orders_at_once(order):
    handler = """
    const monster = Box3Mob.spawn("m", { x: 40.5, y: 1, z: 40.5 });
    const { x, y, z } = monster.position;
    seen.isClear = Math.max(Math.abs(x - 40.5), y - 1, Math.abs(z - 40.5)) >= 1;
    monster.setTarget(entity);
    seen.hasTarget = monster.target === entity;
    """
    crate = {"position": [40.5, 1.5, 40.5], "bounds": [0.5, 0.5, 0.5], "fixed": True}
    assert on_join(order, handler, "run(3); return seen;", entities=[crate]) == {"isClear": True, "hasTarget": True}


@EITHER_ORDER
@pytest.mark.parametrize(
    ("handler", "expected"),
    [
        ("", [40, 40, True]),
        ("entity.maxHp = entity.hp = 500", [500, 500, True]),
        ("entity.maxHp = entity.hp = 100; entity.enableDamage = false", [100, 100, False]),
        ("entity.hurt(15)", [25, 40, True]),
    ],
)
def test_map_has_the_last_word_on_the_health_of_the_first_player_as_of_later_ones(order, handler, expected):
    body = """
    run(5);
    const guest = engine.addPlayer({ position: { x: 9, y: 1, z: 9 } });
    run(5);
    return [author, guest].map(({ entity }) => [entity.hp, entity.maxHp, entity.enableDamage]);
    """
    assert on_join(order, handler, body, {"players": {"health": 40}}) == [expected, expected]
