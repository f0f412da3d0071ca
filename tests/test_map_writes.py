"""No ordinary write by the map's own code, to either entity and at any moment, breaks a monster."""

import json
from pathlib import Path

import pytest
import yaml
from box3mob import run_tests
from fights import BOTH_EDITORS, EVERY_TIMING, STILL, play

NAMES = json.loads((Path(__file__).parent.parent / "gen/box3mob/sim/engine/names.json").read_text(encoding="utf-8"))
WRITABLE = NAMES["objects"]["entity"]["writable"].replace("*", "").split()
MESHES = {"mesh/m.vb": {"size": [16, 32, 16]}, "mesh/big.vb": {"size": [40, 48, 40], "anchor": [0, -24, 0]}}

# Each spawns a monster, and has `write` run on it once.
MOMENTS = {
    "in the pass that spawns it": "inPass('after', () => write(make()))",
    "in spawn": "once('spawn'); inPass('after', make)",
    "in onEntityCreate": "const it = world.onEntityCreate(() => { it.cancel(); write(made); }); inPass('after', make)",
    "before the script's tick": "make(); run(5); inPass('before', () => write(made))",
    "after the script's tick": "make(); run(5); inPass('after', () => write(made))",
    "in a timer": "make(); run(5); engine.api.setTimeout(() => write(made), 100)",
    "between ticks": "make(); run(5); write(made)",
    "in target": "once('target'); make()",
    "in damage": "once('damage'); make()",
    "in hurt": "once('hurt'); make(); run(3); inPass('after', () => made.entity.hurt(1))",
}

MATRIX = """
const quota = world.entityQuota();
const player = join(15.5, 10.5), attacks = events("attack"), deaths = record(world.onDie), stuck = events("stuck");
fill([12, 1, 0], [12, 1, 30]);
run(2);
const sample = spawn(25, 25), Vector = sample.entity.position.constructor;
const vector = (x, y, z) => new Vector(x, y, z), shapes = (x, y, z) => [vector(x, y, z), [x, y, z], { x, y, z }];
const { meshColor, meshOrientation } = sample.entity;
const special = {
  hp: [50, 70, 500, "60", 1e7], maxHp: [50, 500, 0, 1e7, NaN], mesh: ["mesh/big.vb", ""], id: ["boss"],
  mass: [0.1, 200], friction: [1, 50], restitution: [1],
  position: shapes(9.5, 2, 12.5).filter((shape) => !Array.isArray(shape)),
  velocity: [...shapes(-0.5, 0.4, 0), vector(NaN, NaN, NaN)],
  bounds: [...shapes(2, 2, 2), vector(0.1, 0.1, 0.1)],
  meshScale: [...shapes(0.1, 0.1, 0.1), vector(0, 0, 0)], meshOffset: shapes(0, 3, 0),
  meshColor: [meshColor.clone(), [1, 0, 0, 1], { r: 1, g: 0, b: 0 }],
  meshOrientation: [meshOrientation.rotateY(1), [0, 1, 0, 0]],
};
const another = (value) => ({ boolean: [true, false], number: [2], string: ["x"] })[typeof value] ?? [value];
const writes = [], cosmetic = [];
for (const field of input.fields.filter((name) => name in sample.entity)) {
  const values = special[field] ?? another(sample.entity[field]);
  for (const value of values) {
    const act = (entity) => { if (field !== "bounds" || !entity.mesh) entity[field] = value; };
    if (special[field] || values.length > 1) writes.push({ name: `${field} = ${JSON.stringify(value)}`, field, act });
    else cosmetic.push(act);
  }
}
for (const act of [
  (entity) => cosmetic.forEach((each) => each(entity)),
  (entity) => { entity.hp = entity.maxHp = 50; },
  (entity) => { entity.hp = entity.maxHp = 99999999; },
  (entity) => Object.assign(entity, { collides: true, gravity: true, fixed: false }),
  (entity) => entity.mesh || entity.bounds.set(1.5, 1.5, 1.5),
  (entity) => entity.addTag("burning"),
  (entity) => ["box3mob-proxy", ...entity.tags()].forEach((tag) => entity.removeTag(tag)),
]) writes.push({ name: String(act), act });
writes.push({ name: "destroy", act: (entity) => entity.destroy() });
sample.remove();

const physics = ({ entity, body }) => JSON.stringify([
  entity.collides, entity.gravity, entity.fixed, body.collides, body.gravity, body.fixed, body.mass, body.friction,
  body.restitution, body.mesh, body.showHealthBar, body.bounds, world.testSelector(".box3mob-proxy", body),
]);
const untouched = spawn(25, 25);
run(2);
const sound = physics(untouched), failures = [];
untouched.remove();
for (const { name, field, act } of writes) for (const halves of [["entity"], ["body"], ["entity", "body"]]) {
  let made, isWritten = false;
  const make = () => (made = spawn(9.5, 10.5));
  const write = (monster) => { isWritten = true; for (const half of halves) act(monster[half]); };
  const once = (event) => { const token = Box3Mob.on(event, ({ monster }) => { token.cancel(); write(monster); }); };
  try {
    player.teleport({ x: 15.5, y: 1, z: 10.5 });
    MOMENT;
    assert(until(() => isWritten, 80), "never written");
    run(2);
    if (name === "destroy") {
      assert.deepEqual([made.state, made.entity.destroyed, made.body.destroyed], ["removed", true, true]);
    } else {
      attacks.length = 0;
      assert(until(() => attacks.length > 0, 80), `no attack: it is ${made.state}`);
      assert(made.hp >= 49 && made.body.hp === made.hp && made.entity.maxHp > 0, `health ${made.hp}`);
      const { x, y, z } = feet(made), drawn = feet(made.entity);
      assert(Math.hypot(x - drawn.x, z - drawn.z) < 0.5 && Math.abs(y - drawn.y) < 0.5, "the model is off its body");
      // Beside a player, with the step behind it, it has made itself heavy.
      player.teleport({ x: 28.5, y: 1, z: 28.5 });
      run(2);
      assert.equal(physics(made), sound);
      if (field === "enableDamage") made.entity.enableDamage = true;
      inPass("after", () => made.body.hurt(1e7));
      run(2);
      assert.equal(deaths.length, 1, "deaths");
    }
    // A mesh that is emptied before it has been measured cannot be told from one that the map lacks.
    const warnings = lines().filter((line) => name !== 'mesh = ""' || !line.includes("cannot be seen"));
    assert.deepEqual([warnings, stuck.map(({ reason }) => reason)], [[], []]);
  } catch ({ message }) {
    failures.push(`${halves}: ${name}: ${message.slice(0, 200)}`);
  }
  Box3Mob.clear();
  run(3);
  deaths.length = stuck.length = engine.console.length = 0;
}
assert(failures.length === 0, `${failures.length} of ${3 * writes.length}\\n${failures.join("\\n")}`);
assert.equal(world.entityQuota(), quota);
"""


@pytest.mark.parametrize("moment", MOMENTS)
def test_after_any_write_it_climbs_a_step_attacks_and_dies_once(moment):
    play(
        MATRIX.replace("MOMENT", MOMENTS[moment]),
        {"speed": 8, "melee": {"damage": 1, "cooldown": 0.3}},
        variants=BOTH_EDITORS if moment == "in onEntityCreate" else BOTH_EDITORS[:1],
        input={"fields": WRITABLE},
        meshes=MESHES,
    )


@pytest.mark.parametrize(
    ("code", "scenario"),
    [
        (
            "world.onEntityCreate(({ entity }) => { if (entity.hasTag('monster')) entity.hp = entity.maxHp = 50; });",
            {"expect": [{"survives": {"until": 3}}]},
        ),
        (
            "setTimeout(() => { for (const each of world.querySelectorAll('.monster')) each.collides = true; }, 1500);",
            {"expect": [{"hit": {"within": 8}}]},
        ),
    ],
    ids=["health set at birth", "model made solid"],
)
def test_a_map_that_writes_to_every_monster_passes_its_scenario(code, scenario, tmp_path):
    cast = {"script": "index.js", "monsters": [{"at": [3, 1, 3], "time": 1}], "players": [{"at": [20, 1, 20]}]}
    texts = {
        "monsters.yaml": "monsters: {zombie: {mesh: a}}",
        "index.js": f"require('./monsters.js');\n{code}",
        "scenario.yaml": yaml.safe_dump(cast | scenario),
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    report = run_tests([tmp_path / "monsters.yaml", tmp_path / "scenario.yaml"])
    assert report.passed, report.to_json()


def test_the_map_hears_of_one_birth_and_one_removal_and_its_health_holds():
    play(
        """
        const born = record(world.onEntityCreate), gone = record(world.onEntityDestroy), hurts = events("hurt");
        world.onEntityCreate(({ entity }) => { entity.hp = entity.maxHp = entity.maxHp / 2; });
        const monster = spawn(10, 10);
        run(4);
        assert.deepEqual([monster.hp, monster.body.hp, monster.body.maxHp, hurts.length], [50, 50, 50, 0]);
        monster.remove();
        run(4);
        for (const seen of [born, gone]) assert(seen.length === 1 && seen[0].entity === monster.entity);
        """,
        variants=EVERY_TIMING,
    )


def test_a_handler_from_before_the_script_loaded_may_set_the_health_of_both_entities():
    setter = "world.onEntityCreate(({ entity }) => { if (entity.hasTag('monster')) entity.hp = 30; });"
    play(
        "const monster = spawn(10, 10); run(4); assert.deepEqual([monster.hp, monster.state], [30, 'idle']);",
        variants=[{**variant, "preamble": setter} for variant in EVERY_TIMING],
    )


def test_two_equal_hits_in_a_tick_by_writing_hp_both_count():
    play(
        """
        const monster = spawn(10.5, 10.5), players = [join(6.5, 10.5), join(14.5, 10.5)];
        const halves = [monster.entity, monster.body];
        world.onClick(() => { halves.reverse()[0].hp -= 10; });
        run(4);
        for (const player of players) player.click(monster.entity);
        run(4);
        assert.equal(monster.hp, 80);
        """,
        STILL,
    )


def test_a_write_in_every_tick_does_not_slow_it():
    play("""
        const ticksToCross = (order, write) => {
          const monster = spawn(4, 10), start = engine.tick;
          monster.goTo({ x: 24, y: 1, z: 10 });
          while (feet(monster).x < 23 && engine.tick < start + 200) inPass(order, () => write(monster));
          monster.remove();
          return engine.tick - start;
        };
        fill([12, 1, 0], [14, 1, 30]);
        run(20);
        const usual = ticksToCross("after", () => {});
        for (const order of ["before", "after"]) {
          const ticks = ticksToCross(order, ({ entity, body }) => { entity.collides = body.fixed = true; });
          near(ticks, usual, 2);
        }
    """)


def test_a_model_that_was_solid_for_a_step_does_not_push_its_body_through_a_wall():
    play(
        """
        fill([9, 1, 9], [13, 4, 13]);
        fill([10, 1, 10], [12, 3, 12], "air");
        const monster = spawn(11.5, 11.5);
        run(5);
        monster.entity.collides = true;
        run(10);
        assert(apart(feet(monster), { x: 11.5, y: 1, z: 11.5 }) < 0.1, JSON.stringify(feet(monster)));
        """,
        {"hitbox": [3, 2, 3]},
        meshes={"mesh/m.vb": {"size": [48, 32, 48]}},
    )


def test_writes_reach_the_monsters_of_a_large_crowd():
    play("""
        const crowd = Array.from({ length: 80 }, (_, n) => spawn(3 + 2 * (n % 10), 3 + 2 * Math.floor(n / 10)));
        run(20);
        inPass("after", () => crowd.forEach(({ entity, body }) => {
          entity.collides = true;
          body.collides = false;
          body.hp -= 10;
        }));
        run(10);
        assert(crowd.every((monster) => monster.entity.hp === 90 && apart(feet(monster), feet(monster.entity)) < 0.1));
        for (const monster of crowd) near(feet(monster).y, 1, 0.01);
    """)


def test_a_mesh_that_the_map_gives_it_returns_after_a_clip():
    play(
        """
        const monster = spawn(10, 10);
        run(3);
        inPass("after", () => { monster.entity.mesh = "mesh/big.vb"; });
        run(3);
        monster.entity.hurt(1);
        run(15);
        assert.equal(monster.entity.mesh, "mesh/big.vb");
        near(feet(monster.entity).y, 1, 0.01);
        """,
        {"animation": {"hurt": ["m"]}, "mesh": "other"},
        meshes={**MESHES, "mesh/other.vb": {"size": [16, 16, 16]}},
    )


def test_no_entity_has_an_accessor_of_its_own():
    """One would slow the engine, which reads every field in every tick."""
    play("""
        const { entity, body } = spawn(10, 10);
        const fields = [entity, body].flatMap((each) => Object.entries(Object.getOwnPropertyDescriptors(each)));
        assert.deepEqual(fields.filter(([, { get, set }]) => get || set).map(([name]) => name), []);
    """)


@pytest.mark.parametrize("moment", ["inPass('after', follow)", "world.onTick(follow)"])
@pytest.mark.parametrize("half", ["entity", "body"])
def test_another_entity_that_is_given_its_position_does_not_pin_it(half, moment):
    play(
        f"""
        const monster = spawn(5, 10), hits = hitsOn(join(25, 10));
        const halo = world.createEntity({{ position: [3, 5, 3], collides: false, gravity: false, fixed: true }});
        const follow = () => {{ halo.position = monster.{half}.position; }};
        run(5);
        {moment};
        assert(until(() => hits.length > 0, 80), `it is at ${{feet(monster).x}}`);
        """
    )


@pytest.mark.parametrize("value", ["'audio/cry.mp3'", "null"])
def test_a_write_to_its_death_sound_does_not_make_a_blow_throw(value):
    play(
        f"""
        const monster = spawn(10, 10), phases = events("phase");
        run(3);
        inPass("after", () => {{ monster.entity.dieSound = {value}; }});
        monster.entity.hurt(60);
        assert.equal(phases.length, 1);
        """,
        {"sounds": {"die": "cry"}, "phases": [{"below": 50, "speed": 8}]},
    )
