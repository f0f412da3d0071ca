// Entities, queries and voxels as scripts meet them, with Box3's traps.
import assert from "node:assert/strict";
import test from "node:test";
import { createEngine } from "../../../gen/box3mob/sim/engine/engine.mjs";
import { MESH, stage } from "./stage.mjs";

const xyz = ({ x, y, z }) => [x, y, z];
const FLOATING = { gravity: false, collides: false };

test("the map's size is wrong while loading, then whole chunks less one; the last cell is unusable", () => {
  const blocks = new Uint16Array(64 * 5 * 33).fill(129);
  const engine = createEngine({ terrain: { shape: [64, 5, 33], blocks } });
  const { voxels } = engine;
  assert.deepEqual(xyz(voxels.shape), [32, 32, 32]);
  assert.deepEqual([voxels.getVoxel(62.9, 0, 32), voxels.getVoxel(63, 0, 0), voxels.getVoxel(-0.5, 0, 0)], [129, 0, 0]);
  engine.step();
  assert.deepEqual(xyz(voxels.shape), [63, 31, 63]);
  voxels.setVoxel(0, 0, 0, "air");
  assert.deepEqual([engine.blockAt(0, 0, 0), blocks[0]], [0, 129]);
});

test("unknown blocks write air by name and nothing by id, and the old editor has no barrier", () => {
  const { voxels } = stage();
  voxels.setVoxelId = () => assert.fail("setVoxel must not call the public setVoxelId");
  voxels.setVoxel(1.9, 5, 1, "stone", 2);
  assert.deepEqual([voxels.getVoxel(1, 5, 1), voxels.getVoxelId(1, 5, 1)], [129, 129 + 2 * 16384]);
  voxels.setVoxel(1, 5, 1, "no such block");
  assert.equal(voxels.getVoxel(1, 5, 1), 0);
  const old = stage({ editor: "old" }).voxels;
  old.setVoxelId(1, 1, 1, 650);
  assert.deepEqual([old.getVoxel(1, 1, 1), old.id("barrier"), voxels.id("barrier")], [129, 0, 650]);
  assert.deepEqual([voxels.VoxelTypes.length, old.VoxelTypes.length], [384, 325]);
});

test("createEntity drops unknown keys, copies values, and returns null at the quota", () => {
  const { world, api } = stage({ quota: 3, entities: [{ id: "placed" }] });
  const position = new api.GameVector3(1, 9, 1);
  const first = world.createEntity({ position, hp: 5, enableDamage: true, id: undefined, tags: ["a"] });
  assert.deepEqual([first.hp, first.enableDamage, first.id, first.friction], [100, false, "undefined", 0]);
  assert.notEqual(first.position, position);
  assert.throws(() => world.createEntity({ velocity: null }));
  const clone = world.createEntity(first);
  assert.deepEqual([clone.hasTag("a"), xyz(clone.position)], [true, [1, 9, 1]]);
  assert.equal(world.createEntity({}), null);
  first.destroy();
  first.destroy();
  assert.deepEqual([world.entityQuota(), world.querySelector("#placed").friction], [1, 1]);
});

test("reads are rounded, the solver is not, and one changed component sends the whole vector", () => {
  const engine = stage();
  const body = engine.proxy(5.4, 5.4, FLOATING);
  engine.run(2);
  assert.deepEqual([body.bounds.x, body.position.x, engine.centre(body)[0]], [0.3984375, 5.3984375, 5.4]);
  body.position.z = 7;
  engine.step();
  assert.equal(engine.centre(body)[0], 5.3984375);
});

test("a plain object is zero velocity, an array counts, and a shared vector is rewritten in place", () => {
  const engine = stage({ airFriction: 0 });
  const [plain, array, sharer] = [5, 10, 15].map((x) => engine.proxy(x, 5, FLOATING));
  plain.velocity = { x: 1, y: 0, z: 0 };
  array.velocity = [500, Number.NaN, 0];
  sharer.position = array.position;
  engine.step();
  assert.deepEqual([plain.position.x, xyz(array.velocity)], [5, [128, 0, 0]]);
  assert.deepEqual([engine.centre(array)[0], array.position.x], [138, 10]);
});

test("a model's box follows its mesh and turns about its anchor; the old editor has no anchors", () => {
  const meshes = { [MESH]: { size: [32, 16, 16], anchor: [8, -8, 0] } };
  const config = { mesh: MESH, meshScale: [1 / 16, 1 / 16, 1 / 16], position: [10, 10, 10], ...FLOATING };
  const engine = stage({ meshes });
  const model = engine.world.createEntity(config);
  assert.deepEqual([xyz(model.bounds), model.anchorOffset.x], [[1, 1, 1], 0]);
  engine.step();
  assert.deepEqual([xyz(model.bounds), model.anchorOffset.x], [[1, 0.5, 0.5], 8]);
  const centre = () => engine.centre(model).map((value) => Math.round(value * 100) / 100);
  assert.deepEqual(centre(), [9.5, 10.5, 10]);
  model.meshOrientation = new engine.api.GameQuaternion(0, 0, 0, 1).rotateY(Math.PI / 2);
  engine.step();
  assert.deepEqual([xyz(model.bounds), xyz(model.position), centre()].flat(), [0.5, 0.5, 1, 10, 10, 10, 10, 10.5, 9.5]);
  model.meshOrientation.set(1, 0, 0, 0);
  engine.step();
  assert.deepEqual(centre(), [9.5, 9.5, 10], "the usual identity turns a model upside down");

  const old = stage({ meshes, editor: "old" });
  const oldModel = old.world.createEntity(config);
  assert.deepEqual(
    [old.centre(oldModel), oldModel.motion, oldModel.anchorOffset],
    [[10, 10, 10], undefined, undefined],
  );
});

test("an unknown mesh reads empty in the next pass and keeps its bounds", () => {
  const engine = stage();
  const ghost = engine.proxy(5, 5, { mesh: "mesh/missing.vb", bounds: [2, 2, 2] });
  assert.equal(ghost.mesh, "mesh/missing.vb");
  engine.step();
  assert.deepEqual([ghost.mesh, ghost.bounds.x], ["", 2]);
});

test("selectors have OR but no AND, and ignore replaced methods", () => {
  const engine = stage();
  const both = engine.proxy(5, 5, { tags: ["a", "b"], id: "x" });
  const player = engine.addPlayer({ position: { x: 9, y: 4, z: 9 } });
  const count = (selector) => engine.world.querySelectorAll(selector).length;
  assert.equal(count("player"), 0);
  engine.step();
  both.hasTag = () => true;
  assert.deepEqual(["*", ".a .b", ".a, player", "#x", ".c"].map(count), [2, 0, 2, 1, 0]);
  engine.world.querySelectorAll = () => [];
  assert.deepEqual([engine.world.querySelector("player") === player.entity, both.player], [true, undefined]);
});

test("rays hit any box from the start of the pass, the older on a tie, and at 0 from inside", () => {
  const engine = stage({ boxes: [{ block: "water", min: [20, 4, 0], max: [21, 9, 40], rotation: 1 }] });
  const cast = (x, options, z = 0) => engine.world.raycast({ x, y: 5, z: 5.5 }, { x: 2, y: 0, z }, options);
  const older = engine.proxy(10, 5.5, { ...FLOATING, tags: ["old"] });
  const newer = engine.proxy(10, 5.5, FLOATING);
  assert.equal(cast(1).hitEntity, null);
  engine.step();
  older.position.z = 30;
  const hit = cast(1);
  assert.deepEqual([hit.hitEntity === older, hit.distance, hit.normal.x], [true, 8.6, 1]);
  assert.equal(cast(1, { ignoreSelector: ".old" }).hitEntity, newer);
  assert.equal(cast(10).distance, 0);
  const water = cast(-5, { ignoreEntities: true });
  assert.deepEqual([water.hitVoxel, water.distance, water.normal.x, water.voxelIndex.x], [364 + 16384, 25, -1, 20]);
  assert.deepEqual([cast(12, { ignoreFluid: true }).hit, cast(12, {}, -0).hit], [false, false]);
  assert.equal(cast(12, { maxDistance: 3 }).distance, 3);
  assert.equal(engine.world.searchBox({ lo: { x: 9, y: 4, z: 5 }, hi: { x: 11, y: 5, z: 6 } }).length, 2);
});

test("contact lists are a step old, and a block's axis is in the wrong fields", () => {
  const engine = stage();
  const body = engine.proxy(5.5, 5.5);
  const contacts = body.voxelContacts;
  engine.step();
  assert.equal(contacts.length, 0);
  engine.step();
  assert.deepEqual([xyz(contacts[0]), xyz(contacts[0].axis), contacts[0].axis[1]], [[5, 3, 5], [0, 0, 0], 1]);
  assert.ok(Math.abs(body.contactForce.y - 0.0995) < 1e-4);
  body.velocity.y = 0.55;
  engine.step();
  assert.deepEqual([body.position.y > 5, contacts.length], [true, 1]);
  engine.step();
  assert.equal(contacts.length, 0);
});

test("a filter follows tags but not a changed id", () => {
  const engine = stage();
  engine.world.addCollisionFilter("#ghost", "*");
  const [ghost, other] = [engine.proxy(5, 5), engine.proxy(9, 5)];
  const stays = () => {
    ghost.position.copy(other.position);
    for (const body of [ghost, other]) body.velocity.set(0, 0, 0);
    engine.step();
    return ghost.velocity.mag() === 0;
  };
  engine.step();
  ghost.id = "ghost";
  assert.equal(stays(), false);
  ghost.addTag("any");
  assert.equal(stays(), true);
});

test("a tag that an entity already has regroups nothing, and neither does turning `collides` on", () => {
  const engine = stage();
  engine.world.addCollisionFilter(".ghost", "*");
  const [ghost, other] = [engine.proxy(5, 5, { tags: ["ghost"], collides: false }), engine.proxy(5.1, 5)];
  engine.step();
  ghost.collides = true;
  ghost.addTag("ghost");
  engine.step();
  assert.ok(other.velocity.mag() > 0);
});

test("health wraps at 8,388,608, and what is no number is 0", () => {
  const engine = stage();
  const read = (health) => {
    const entity = Object.assign(engine.proxy(5, 5, FLOATING), { enableDamage: true, hp: health, maxHp: health });
    engine.step();
    assert.equal(entity.maxHp, entity.hp);
    return entity.hp;
  };
  assert.deepEqual([8e6, 8388608, 1e7, Infinity, Number.NaN].map(read), [8e6, -8388608, -6777216, 0, 0]);
});

test("a late pass's writes, blocks too, land a tick later while physics carries on", () => {
  const engine = stage({ airFriction: 0, skipTick: (tick) => tick === 2 });
  const body = engine.proxy(9.25, 5.5, { velocity: [0.25, 0, 0] });
  const ticks = [];
  engine.world.onTick(({ tick, skip }) => ticks.push([engine.world.currentTick, tick, skip]));
  engine.step();
  body.velocity.x = -1;
  engine.voxels.setVoxel(10, 4, 5, "stone");
  engine.step();
  assert.deepEqual([engine.centre(body)[0], body.position.x, engine.blockAt(10, 4, 5)], [9.75, 9.5, 129]);
  engine.run(2);
  assert.equal(body.position.x, 7.75);
  assert.deepEqual(ticks.map(String), ["3,1,false", "4,3,true"]);
});

test("the old editor's normalize is wrong, and the maths classes are otherwise right", () => {
  const { GameVector3, GameQuaternion, GameRGBColor, GameBounds3, Box3Vector3 } = stage().api;
  assert.equal(Box3Vector3, undefined);
  const rounded = (vector) => xyz(vector).map((value) => Math.round(value * 100) / 100);
  assert.deepEqual(rounded(new GameVector3(3, 0, 4).normalize()), [0.6, 0, 0.8]);
  assert.deepEqual(rounded(new (stage({ editor: "old" }).api.Box3Vector3)(3, 0, 4).clone().normalize()), [0.6, 0, 0]);
  assert.ok(new GameQuaternion(0, 0, 0, 1).rotateY(1).equals(new GameQuaternion(0, -Math.sin(0.5), 0, Math.cos(0.5))));
  assert.ok(new GameRGBColor(1, 0, 0).add(new GameRGBColor(0, 1, 0)).equals({ r: 1, g: 1, b: 0 }));
  assert.ok(GameBounds3.fromPoints(new GameVector3(2, 0, 2), new GameVector3(0, 2, 0)).contains({ x: 1, y: 1, z: 1 }));
});
