// The sandbox, the timing of events, and what counts against a script.
import assert from "node:assert/strict";
import test from "node:test";
import { MESH, stage } from "./stage.mjs";

const PRELUDE = `const log = (...parts) => console.log(world.currentTick, ...parts);
  const make = (config) => Object.assign(world.createEntity({gravity: false, position: [9, 9, 9], ...config}), {enableDamage: true});
  const at = (tick, act) => world.onTick(() => world.currentTick === tick && act());`;

/** The console lines of a script that has to run without a fault. */
function linesOf(source, ticks = 8, engine = stage()) {
  engine.load(PRELUDE + source, { strict: true });
  engine.run(ticks);
  assert.deepEqual(engine.faults, []);
  return engine.console.map(({ text }) => text);
}

const problems = (list) => list.map(({ script, message }) => `${script}: ${message}`);

test("absent globals are absent, and API names cannot be declared again", () => {
  const absent = "performance process queueMicrotask structuredClone TextEncoder atob Buffer setImmediate Box3Vector3";
  const types = absent.split(" ").map((name) => `typeof ${name}`);
  assert.deepEqual(linesOf(`class Map {}; console.log(...new Set([${types}]), {}, world.zones() instanceof Array)`), [
    "undefined [object Object] true",
  ]);
  const engine = stage();
  engine.load("const sleep = 1;");
  assert.match(engine.faults[0].message, /SyntaxError/);
});

test("engines that share a file's code share none of its state, and notice another source", () => {
  const counting = "let count = 0;\nmodule.exports = () => [++count, world, new Error().stack];";
  for (const [source, editor, first] of [
    [counting, "arena", 1],
    [counting, "arena", 1],
    [counting, "old", 1],
    [counting.replace("0", "5"), "arena", 6],
  ]) {
    const engine = stage({ editor });
    engine.addFile("a.js", source, { shared: true });
    const [count, world, stack] = engine.load("module.exports = require('./a.js')();");
    assert.deepEqual([count, world === engine.world], [first, true]);
    assert.match(stack, /a\.js:2:/);
  }
});

test("require caches, guesses no extension, and a throw skips the rest but keeps handlers", () => {
  const engine = stage();
  engine.addFile("lib/a.js", "exports.b = require('./b.js');");
  engine.addFile("lib/b.js", "module.exports = {};");
  const exported = engine.load(`exports.same = require('./lib/a.js').b === require('/lib/b.js');
    world.onTick(() => console.log('tick'));
    require('./lib/a');
    exports.after = true;`);
  engine.run(2);
  assert.deepEqual({ ...exported }, { same: true });
  assert.deepEqual(problems(engine.faults), ["index.js: Error: Cannot find module './lib/a' (index.js:3)"]);
  assert.equal(engine.console.at(-1).text, "tick");
});

test("misuse is a fault of a strict script and a warning for others, whoever called whom", () => {
  const engine = stage();
  engine.addFile("ours.js", "exports.run = (callback) => { voxels.shape.x = 1; gui.show(); callback(); };", {
    strict: true,
  });
  engine.load("world.onTick(() => require('./ours.js').run(() => { world.currentTick = 9; world.animate(); }));");
  engine.run(2);
  engine.proxy(5, 5, { mesh: MESH }).bounds = [1, 1, 1];
  assert.deepEqual(problems(engine.faults), [
    "ours.js: voxels.shape is read-only",
    "ours.js: gui.show is not modelled by the mock",
  ]);
  assert.deepEqual(problems(engine.warnings), [
    "index.js: world.currentTick is read-only",
    "index.js: world.animate is not modelled by the mock",
    "host: entity.bounds of a model or player is read-only",
  ]);
  assert.deepEqual([engine.world.currentTick, engine.voxels.shape.x], [2, 63]);
});

test("a throwing handler stays registered, and only unhandled rejections are faults", () => {
  const engine = stage();
  engine.load(`world.onTick(() => { throw new Error('each'); });
    sleep(1).then(() => { throw new Error('lost'); });
    (async () => { try { await Promise.reject(new Error('caught')); } catch (error) {} })();`);
  engine.run(3);
  assert.deepEqual(
    engine.faults.map(({ tick, message }) => `${tick} ${message}`),
    ["1 Error: lost (index.js:2)", "2 Error: each (index.js:1)", "3 Error: each (index.js:1)"],
  );
});

test("timers run on game time inside passes, and promise jobs before the next handler", () => {
  const source = `setTimeout(() => log('late'), 200);
    const id = setInterval(() => { log('again'); if (world.currentTick > 3) clearInterval(id); }, 100);
    at(2, async () => { await null; log('job'); await sleep(1); log('same pass'); await world.nextTick(); log('next'); });
    at(2, () => log('handler'));`;
  assert.equal(linesOf(source).join(), "2 job,2 handler,2 same pass,2 again,3 next,4 late,4 again");
});

test("hurt acts at once, and its events come after the next onTick", () => {
  const source = `const e = make(), other = make({position: [20, 9, 9]});
    e.onTakeDamage((event) => log('hurt', event.tick, event.damage, event.attacker === other));
    world.onDie((event) => log('die', event.damageType, event.attacker));
    at(2, () => { e.hurt(-5, {attacker: other}); e.hurt(500, {attacker: {}, damageType: 'fire'}); e.hurt(1); log(e.hp); });
    at(3, () => log('tick'));`;
  assert.deepEqual(linesOf(source), ["2 0", "3 tick", "3 hurt 2 -5 true", "3 hurt 2 500 false", "3 die fire null"]);
});

test("onDie counts a write to hp, misses the pass of creation, and is lost on an entity destroyed at once", () => {
  const source = `const written = make({id: 'written'}), gone = make({id: 'gone'});
    make({id: 'stillborn'}).hurt(100);
    gone.onDie(() => log('own handler'));
    world.onDie(({entity}) => log(entity.id));
    at(2, () => { written.hp = 0; gone.hurt(100); gone.destroy(); });`;
  assert.deepEqual(linesOf(source), ["3 written", "3 gone"]);
});

test("destroy is deferred, and rejects what waited on the entity", () => {
  const source = `const e = make();
    const state = () => log(e.destroyed, world.querySelectorAll('*').length);
    e.onDestroy(() => log('event'));
    e.nextClick().catch(() => log('rejected'));
    at(2, () => { e.destroy(); state(); });
    at(3, state);`;
  assert.deepEqual(linesOf(source), ["2 false 1", "3 rejected", "3 true 0", "4 event"]);
});

test("an accessor on hp is not written by the engine", () => {
  const source = "Object.defineProperty(make(), 'hp', {get: () => 40, set: () => log('written')});";
  assert.deepEqual(linesOf(source), []);
});

test("players join a pass late, cannot be hurt by default, and stand still while dead", () => {
  const engine = stage();
  const player = engine.addPlayer({ name: "An", position: { x: 5, y: 4, z: 5 } });
  const source = `world.onPlayerJoin(({entity}) => { entity.hurt(9); log(entity.player.name, entity.hp); entity.hp = 0; });
    world.onPlayerLeave(({entity}) => log('left', entity.destroyed));`;
  linesOf(source, 3, engine);
  player.move(1, 0);
  engine.step();
  assert.deepEqual([player.entity.player.dead, player.feet().x], [true, 5]);
  player.leave();
  assert.deepEqual(linesOf("", 2, engine), ["2 An 100", "6 left true"]);
});

test("a click lands on whatever the ray really hits", () => {
  const engine = stage();
  const player = engine.addPlayer({ position: { x: 5, y: 4, z: 5 } });
  const [near, far] = [8, 12].map((x) => engine.proxy(x, 5, { id: `at${x}` }));
  near.meshInvisible = true;
  engine.step();
  player.click(far);
  const source = `world.onPress(({raycast}) => log('press', raycast.hitEntity.id));
    world.onClick(({entity, clicker}) => log('click', entity.id, clicker.isPlayer));`;
  assert.deepEqual(linesOf(source, 2, engine), ["2 press at8", "2 click at8 true"]);
});

test("contact events come once, two ticks behind the positions", () => {
  const source = `const bullet = make({bounds: [0.25, 0.25, 0.25], position: [7.5, 9, 9], velocity: [1, 0, 0]});
    make({id: 'wall', fixed: true});
    bullet.onEntityContact(({other, axis}) => log(other.id, axis.x));
    make({position: [20.5, 4.5, 20.5], bounds: [0.25, 0.5, 0.25], gravity: true}).onVoxelContact((event) => log(event.y, event.axis.y));`;
  assert.deepEqual(linesOf(source), ["3 wall -1", "3 3 1"]);
});

test("zones notice only colliding entities", () => {
  const source = `const zone = world.addZone({bounds: {lo: [0, 0, 0], hi: [12, 20, 20]}});
    zone.onEnter(({entity}) => log('in', entity.id));
    zone.onLeave(({entity}) => log('out', entity.id));
    make({id: 'a', velocity: [1.5, 0, 0]});
    make({id: 'b', collides: false});`;
  assert.deepEqual(linesOf(source), ["2 in a", "4 out a"]);
});

test("one motion plays at a time, and unknown motions and sounds throw", () => {
  const engine = stage();
  const source = `const e = make({mesh: '${MESH}'});
    const walk = e.motion.loadByName([{name: 'walk', iterations: Infinity}]), bite = e.motion.loadByName('bite');
    for (const clip of [walk, bite]) clip.onFinish(({cancelled}) => log(clip === walk ? 'walk' : 'bite', cancelled));
    walk.play();
    at(2, () => { bite.play(); e.sound('audio/a.mp3'); e.say('hi'); });
    for (const act of [() => e.motion.loadByName('x'), () => e.sound('audio/x.mp3'), () => resources.ls('lut')]) {
      try { act(); } catch (error) { log(error instanceof Error); }
    }`;
  assert.deepEqual(linesOf(source, 40, engine), ["0 true", "0 true", "0 true", "3 walk true", "7 bite false"]);
  assert.equal(engine.effects.map(({ name }) => name).join(), "walk,bite,audio/a.mp3,hi");
});

test("a seed fixes Math.random, console lines beyond 32 wait a tick, and logs are bounded", () => {
  const draw = (seed) => linesOf("log(Math.random())", 0, stage({ seed }))[0];
  assert.equal(draw(1), draw(1));
  assert.notEqual(draw(1), draw(2));
  const engine = stage({ logLimit: 40 });
  linesOf("for (let i = 0; i < 99; i++) log(i);", 0, engine);
  assert.deepEqual([engine.console.length, engine.console[31].tick, engine.console[32].tick], [40, 0, 1]);
});
