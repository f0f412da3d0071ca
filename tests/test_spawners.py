"""Spawners, placed models, patrols and the `players` section, played on the generated script."""

import math

import pytest
from box3mob.terrain import Terrain
from harness import drive, script_for

both_editors = pytest.mark.parametrize("editor", ["arena", "old"])
ZOMBIE = "monsters: {zombie: {mesh: mesh/a.vb, follow_range: 0}}\n"
MESHES = {"mesh/a.vb": {"size": [16, 32, 16]}, "mesh/b.vb": {"size": [8, 16, 4], "anchor": [2, -8, 0]}}


def marker(tag, x, z, **more):
    """A block-sized entity that stands on flat ground."""
    body = {"position": [x, 1.5, z], "bounds": [0.5] * 3, "fixed": True, "gravity": False, "collides": False}
    return {"tags": [tag], **body, **more}


def spawner(settings):
    return ZOMBIE + f"spawners: {{den: {{monster: zombie, {settings}}}}}"


@pytest.mark.parametrize(
    ("feature", "settings"),
    [
        ("spawners", "}}\nspawners: {den: {monster: a, at: den}}"),
        ("waves", "}}\nwaves: {night: {at: gate, rounds: [{a: 1}]}}"),
        ("zones", "}}\nsafe_zones: {camp: {min: [0, 0, 0], max: [1, 1, 1]}}"),
        ("players", "}}\nplayers: true"),
        ("siege", ", move: {breaks: {dirt: 1}}}}"),
        ("patrol", ", patrol: post}}"),
        ("phases", ", phases: [{below: 50}]}}"),
    ],
)
def test_a_feature_is_only_in_the_scripts_that_use_it(feature, settings):
    helpers = {
        "siege": {"tunnels", "breaking", "sapping", "juggling"},
        **{name: {"places"} for name in ("spawners", "waves", "patrol")},
    }
    names = {"spawners", "waves", "zones", "players", "siege", "patrol", "phases"}.union(*helpers.values())

    def linked(rest):
        script = script_for("monsters: {a: {mesh: mesh/a.vb" + rest)
        return {name for name in names if f"==== features/{name}.mjs" in script}

    assert linked("}}") == set()
    assert linked(settings) == {feature, *helpers.get(feature, ())}


@both_editors
def test_each_place_keeps_its_cap_and_replaces_the_dead_after_the_time(editor):
    body = """
      run(30);
      const cells = Box3Mob.list().map((monster) => Math.round(feet(monster).x / 10) * 10);
      const victim = Box3Mob.list().find((monster) => feet(monster).x > 15);
      victim.entity.hurt(1000);
      const diedAt = engine.tick;
      until(() => Box3Mob.list().length === 6);
      const ticks = engine.tick - diedAt;
      run(100);
      return {cells: cells.sort(), ticks, count: Box3Mob.list().length, x: feet(Box3Mob.list()[5]).x};
    """
    config = spawner("at: [[10, 1, 10], grave], cap: 3, respawn: 2")
    result = drive(config, None, body, editor=editor, entities=[marker("grave", 20.5, 10.5)])
    assert result["cells"] == [10, 10, 10, 20, 20, 20]
    assert result["ticks"] * 0.064 == pytest.approx(2, abs=0.1)
    assert result["count"] == 6 and result["x"] > 15


def test_it_waits_for_a_player_in_range_and_without_respawn_only_a_reset_refills_it():
    body = """
      const counts = [];
      const count = (ticks) => { run(ticks); counts.push(Box3Mob.list().length); };
      const player = engine.addPlayer({position: {x: 25.5, y: 1, z: 5.5}});
      count(30);
      player.teleport({x: 14.5, y: 1, z: 5.5});
      count(5);
      Box3Mob.list()[0].entity.hurt(1000);
      count(300);
      Box3Mob.reset();
      count(5);
      return counts;
    """
    assert drive(spawner("at: [5, 1, 5], cap: 2, range: 10, respawn: false"), None, body) == [0, 2, 1, 2]


@pytest.mark.parametrize(
    "obstacle",
    [{"collides": True}, {"collides": True, "fixed": False, "gravity": True}, {"position": [10.5, 0.2, 10.5]}],
    ids=["furniture", "loose", "sunk"],
)
def test_monsters_appear_at_rest_beside_a_marker_that_is_in_the_way(obstacle):
    body = """
      const [grave] = engine.entities();
      const born = new Map([[grave, feet(grave)]]);
      Box3Mob.on("spawn", ({monster}) => born.set(monster, monster.position));
      run(40);
      const moved = ([body, {x, y, z}]) => Math.hypot(feet(body).x - x, feet(body).y - y, feet(body).z - z);
      return [...born].map(moved);
    """
    grave = marker("grave", 10.5, 10.5, mesh="mesh/a.vb", meshScale=[1 / 16] * 3, **obstacle)
    moved = drive(spawner("at: grave, cap: 4"), None, body, entities=[grave], meshes={"mesh/a.vb": {"size": [16] * 3}})
    assert len(moved) == 5 and max(moved) < 0.05


def test_a_whole_number_is_the_middle_of_its_block():
    body = "run(5); return Box3Mob.list().map(feet);"
    [feet] = drive(spawner("at: [10, 1, 10.25]"), None, body)
    assert feet == pytest.approx({"x": 10.5, "y": 1, "z": 10.25}, abs=0.01)


def test_a_missing_tag_and_a_place_with_no_room_are_each_told_once():
    terrain = Terrain.flat().fill((0, 1, 0), (20, 20, 20))
    lines = drive(spawner("at: [[9, 9, 9], grav]"), terrain, "run(100); return engine.console.map(({text}) => text);")
    assert len(lines) == 2 and "the tag grav" in lines[0] and "no room for zombie at [9, 9, 9]" in lines[1]


def test_a_spawner_waits_in_silence_for_the_entity_quota():
    body = """
      const fillers = [];
      while (world.entityQuota() > 1) fillers.push(world.createEntity({collides: false, gravity: false}));
      run(3);
      const meanwhile = Box3Mob.list().length;
      for (const filler of fillers) filler.destroy();
      run(20);
      return [meanwhile, Box3Mob.list().length, engine.console.length];
    """
    assert drive(spawner("at: [5, 1, 5]"), None, body) == [0, 1, 0]


@both_editors
@pytest.mark.parametrize("physics", [{"fixed": True, "gravity": False}, {"fixed": False, "gravity": True}])
def test_a_placed_model_becomes_the_monster_and_its_successor_looks_the_same(editor, physics):
    yaw, scale = 2.0, 0.125
    # The anchor is at the model's feet, and off its middle.
    anchor = [0.25 * math.cos(yaw), -1, 0.25 * math.sin(yaw)] if editor == "arena" else [0, 0, 0]
    placed = {
        "id": "Bob",
        "tags": ["statue", "mine"],
        "mesh": "mesh/b.vb",
        "meshScale": [scale] * 3,
        "meshOrientation": [0, -math.sin(yaw / 2), 0, math.cos(yaw / 2)],
        "position": [10.5 + anchor[0], 2 + anchor[1], 10.5 + anchor[2]],
        **physics,
    }
    body = """
      const [statue] = engine.entities();
      statue.meshColor.set(1, 0.5, 0, 1);
      const look = (entity) => {
        const {id, mesh, meshScale, meshColor, meshOrientation: {w, x, y, z}, position} = entity;
        const numbers = [meshScale.y, meshColor.g, w, x, y, z, position.x, position.y, position.z];
        return {names: [id, mesh, entity.hasTag("mine")], numbers};
      };
      const looks = [look(statue)];
      run(20);
      assert(Box3Mob.list().length === 1 && Box3Mob.list()[0].entity === statue);
      looks.push(look(statue));
      statue.hurt(1000);
      run(60);
      assert(statue.destroyed);
      looks.push(look(Box3Mob.list()[0].entity));
      assert.deepEqual(engine.console, []);
      return looks;
    """
    config = spawner("at: statue, become: true, respawn: 1").replace("follow_range: 0", "follow_range: 0, facing: -z")
    first, *later = drive(config, None, body, editor=editor, entities=[placed], meshes=MESHES)
    for look in later:
        assert look["names"] == ["Bob", "mesh/b.vb", True]
        assert look["numbers"] == pytest.approx(first["numbers"], abs=0.02)


def test_placed_models_come_alive_on_the_first_tick_even_on_furniture_over_nothing():
    raft = marker("raft", 15, 15, position=[15, 4.5, 15], bounds=[8, 0.5, 8], collides=True)
    models = [marker("statue", x, 15, position=[x, 5.5, 15]) for x in range(10, 22, 2)]
    models = [{**model, "mesh": "mesh/a.vb", "meshScale": [1 / 32] * 3, "collides": True} for model in models]
    body = """
      run(2);
      const count = Box3Mob.list().length;
      run(20);
      return [count, engine.console, Box3Mob.list().map(feet)];
    """
    config = spawner("at: statue, become: true, range: 1")
    count, lines, feet = drive(config, Terrain.empty((32, 32, 32)), body, entities=[raft, *models])
    assert (count, lines) == (6, [])
    assert [(round(at["x"], 1), round(at["y"], 1)) for at in feet] == [(x, 5) for x in range(10, 22, 2)]


def test_nothing_becomes_a_monster_twice():
    config = ZOMBIE + (
        "spawners: {a: {monster: zombie, at: monster, become: true}, b: {monster: zombie, at: other, become: true}}"
    )
    body = """
      Box3Mob.spawn("zombie", {x: 20, y: 1, z: 20});
      run(20);
      return [Box3Mob.list().length, engine.entities().length];
    """
    both = {**marker("monster", 10.5, 10.5, mesh="mesh/a.vb"), "tags": ["monster", "other"]}
    assert drive(config, None, body, entities=[both]) == [2, 4]


POSTS = [marker("post", *at, id=f"post {number}") for number, at in ((10, (5.5, 25.5)), (1, (5.5, 5.5)))] + [
    marker("post", 25.5, 5.5, id="post 2", collides=True),
    marker("post", 25.5, 25.5, id="post 3"),
]
GUARD = "monsters: {guard: {mesh: mesh/a.vb, patrol: post, follow_range: 5, leash: 8, move: {trapped_time: 2}}}"
WATCH_ROUNDS = """
const guard = Box3Mob.spawn("guard", {x: 22.5, y: 1, z: 22.5});
const posts = engine.entities().filter((entity) => entity.hasTag("post"));
function visits(count) {
  const seen = [];
  until(() => {
    const {x, z} = feet(guard);
    const post = posts.find(({position}) => Math.hypot(position.x - x, position.z - z) < 1.6);
    if (post && post.id !== seen.at(-1)) seen.push(post.id);
    return seen.length === count;
  }, 150 * count);
  return seen.map((id) => Number(id.slice(5)));
}
"""


@both_editors
def test_a_patrol_walks_its_posts_in_order_from_the_nearest_and_goes_on_after_a_fight(editor):
    body = """
      const before = visits(5);
      run(30);
      const player = engine.addPlayer({position: {x: 13.5, y: 1, z: 22.5}, enableDamage: true});
      assert(until(() => player.entity.hp < 100, 60));
      player.leave();
      return [before, visits(2)];
    """
    assert drive(GUARD, None, WATCH_ROUNDS + body, editor=editor, entities=POSTS) == [[3, 10, 1, 2, 3], [10, 1]]


def test_a_patrol_skips_a_post_that_is_walled_off():
    terrain = Terrain.flat().fill((0, 1, 9), (9, 9, 9)).fill((9, 1, 0), (9, 9, 9))
    assert drive(GUARD, terrain, WATCH_ROUNDS + "return visits(4);", entities=POSTS) == [3, 10, 2, 3]


def test_a_guard_that_is_knocked_into_a_pit_gets_back_to_its_round():
    terrain = Terrain.flat().fill((13, 1, 13), (17, 4, 17)).fill((14, 1, 14), (16, 4, 16), "air")
    body = "visits(1); run(20); guard.entity.position.set(15.5, 2, 15.5); run(5); return [feet(guard).x, visits(2)];"
    x, visited = drive(GUARD, terrain, WATCH_ROUNDS + body, entities=POSTS)
    assert 14 < x < 17 and len(visited) == 2


@both_editors
@pytest.mark.parametrize(("respawn", "seconds"), [(2, 2), ("false", None)])
def test_players_can_be_killed_and_return_after_the_time(editor, respawn, seconds):
    body = """
      run(9);
      const {entity} = engine.addPlayer({position: {x: 5.5, y: 1, z: 5.5}});
      Box3Mob.spawn("zombie", {x: 7.5, y: 1, z: 5.5});
      let deaths = 0;
      world.onDie(() => deaths++);
      assert(until(() => entity.hp <= 0, 70));
      const diedAt = engine.tick;
      const isBack = until(() => entity.hp === 30, 100);
      return [isBack ? (engine.tick - diedAt) * 0.064 : null, deaths, engine.console.length];
    """
    config = f"monsters: {{zombie: {{mesh: mesh/a.vb}}}}\nplayers: {{health: 30, respawn: {respawn}}}"
    assert drive(config, None, body, editor=editor) == [pytest.approx(seconds, abs=0.15), 1, 0]


def test_the_maps_own_code_has_the_last_word_on_a_players_health():
    body = """
      world.onPlayerJoin(({entity}) => { entity.maxHp = entity.hp = 500; });
      return [1, 2, 3, 4, 5, 6].map(() => {
        const {entity} = engine.addPlayer({position: {x: 5.5, y: 1, z: 5.5}});
        run(13);
        return entity.hp;
      });
    """
    assert drive(ZOMBIE + "players: true", None, body) == [500] * 6


@both_editors
def test_a_click_hurts_a_monster_in_reach_no_more_often_than_the_cooldown(editor):
    body = """
      const player = engine.addPlayer({position: {x: 5.5, y: 1, z: 5.5}});
      const [near, far] = [{x: 8.5, y: 1, z: 5.5}, {x: 5.5, y: 1, z: 12.5}].map((at) => Box3Mob.spawn("post", at));
      const attackers = new Set();
      Box3Mob.on("hurt", ({attacker}) => attackers.add(attacker === player.entity));
      const lossFrom = (monster, button) => {
        const before = monster.hp;
        for (let tick = 0; tick < 32; tick++) { player.click(monster.entity, button); run(1); }
        run(3);
        return before - monster.hp;
      };
      run(3);
      return [lossFrom(far), lossFrom(near, "action1"), lossFrom(near), [...attackers]];
    """
    post = "monsters: {post: {mesh: mesh/a.vb, speed: 0}}\nplayers: "
    armed = post + "{attack: {damage: 7, cooldown: 0.5}}"
    # A model smaller than its hitbox leaves the proxy to take the click.
    for size in ([16, 32, 16], [4, 4, 4]):
        assert drive(armed, None, body, editor=editor, meshes={"mesh/a.vb": {"size": size}}) == [0, 0, 28, [True]]
    assert drive(post + "true", None, body, editor=editor) == [0, 0, 0, []]
