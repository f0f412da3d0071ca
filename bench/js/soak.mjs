// Monsters spawn, chase and die for a long time; memory and the number of entities must stay flat.
import { Chase } from "./chase.mjs";
import { table, target, wrong } from "./figures.mjs";
import { Ground } from "./ground.mjs";
import { eachMap, job, KIND, Script } from "./job.mjs";

const TICKS = job.quick ? 10000 : 50000;
const SAMPLES = 10;
const ALIVE = 40;
const TICKS_PER_DEATH = 4;
const PLAYERS = 4;

/** Typed arrays are outside the heap proper, and count too. */
function megabytesInUse() {
  if (!globalThis.gc) throw new Error("run Node with --expose-gc");
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

const print = table({ map: 10, tick: 6, spawned: 7, entities: 8, "memory MB": 0 });
for (const map of eachMap()) {
  const ground = new Ground(map);
  const script = new Script(map);
  const { api, engine } = script;
  script.untilReady();
  const chase = new Chase(ground, 10 * ALIVE, PLAYERS, TICKS);
  const puppets = chase.playersAt(0).map((position) => engine.addPlayer({ position, enableDamage: true, hp: 8e6 }));
  const memory = [];
  const entities = [];
  let spawned = 0;
  for (let tick = 1; tick <= TICKS; tick++) {
    const players = chase.playersAt(tick);
    for (const [i, puppet] of puppets.entries()) puppet.teleport(players[i]);
    const living = api.list();
    if (living.length < ALIVE) {
      // Near a player, so that the newcomer takes a ring slot before it dies.
      spawned += api.spawn(KIND, ground.pick(tick % 3 ? chase.playersAt(Math.max(0, tick - 60)) : chase.starts))
        ? 1
        : 0;
    } else if (tick % TICKS_PER_DEATH === 0) {
      ground.pick(/** @type {any[]} */ (living)).entity.hurt(1e6, { attacker: puppets[0].entity });
    }
    script.step();
    if (tick % (TICKS / SAMPLES) !== 0) continue;
    memory.push(megabytesInUse());
    entities.push(engine.entities().length);
    print(map.name, String(tick), String(spawned), entities[entities.length - 1], memory[memory.length - 1].toFixed(2));
  }
  /** The first samples are still filling caches and compiling code. @param {number[]} samples */
  const growth = (samples) => 100 * (Math.max(...samples.slice(-3)) / Math.max(...samples.slice(2, 5)) - 1);
  target("memory, growth from the first half to the end, %", growth(memory), "<=", 2);
  target("entities, growth from the first half to the end, %", growth(entities), "<=", 5);
  api.clear();
  for (let tick = 0; tick < 100; tick++) script.step();
  if (engine.entities().length !== PLAYERS) wrong(`${engine.entities().length - PLAYERS} entities outlived clear()`);
}
