// Runs the JavaScript snippet of harness.drive().

import assert from "node:assert/strict";
import { Console } from "node:console";
import { watchClient } from "../gen/box3mob/sim/engine/client.mjs";
import { createEngine } from "../gen/box3mob/sim/engine/engine.mjs";
import { readJob, send } from "../gen/box3mob/sim/runner/job.mjs";

const { data, terrains } = readJob();
const engines = [];

function fresh(options = {}) {
  const { shape, blocks } = options.terrain ?? terrains[0];
  const { skip_every: every } = data.options;
  const skipTick = every ? (tick) => tick % every === 0 : undefined;
  const engine = createEngine({ skipTick, ...data.options, ...options, terrain: { shape, blocks: blocks.slice() } });
  engines.push(engine);
  const Box3Mob = options.load === false ? null : engine.load(data.script, { name: "monsters.js", strict: true });
  const { world, voxels } = engine;

  function run(ticks) {
    for (let tick = 0; tick < ticks; tick++) engine.step();
  }

  function until(predicate, ticks = 500) {
    for (let tick = 0; tick < ticks && !predicate(); tick++) engine.step();
    return Boolean(predicate());
  }

  function feet(monster) {
    const { lo, hi } = engine.boxOf(monster.body ?? monster.entity ?? monster);
    return { x: (lo[0] + hi[0]) / 2, y: lo[1], z: (lo[2] + hi[2]) / 2 };
  }

  function fill(min, max, block = "stone") {
    for (let x = min[0]; x <= max[0]; x++) {
      for (let y = min[1]; y <= max[1]; y++) {
        for (let z = min[2]; z <= max[2]; z++) voxels.setVoxel(x, y, z, block);
      }
    }
  }

  return { engine, Box3Mob, world, voxels, run, until, feet, fill };
}

const console = new Console(process.stderr);
const scope = { ...fresh(), fresh, watchClient, terrains, assert, console, input: data.input, script: data.script };
const AsyncFunction = (async () => {}).constructor;
const outcome = {};
try {
  // The block lets a snippet declare names of its own that the scope also has.
  outcome.result = await new AsyncFunction(...Object.keys(scope), `{${data.body}\n}`)(...Object.values(scope));
} catch (error) {
  outcome.error = error?.stack ?? String(error);
}
send({
  ...outcome,
  faults: engines.flatMap((engine) => engine.faults).slice(0, 10),
  console: engines.flatMap((engine) => engine.console).slice(0, 20),
});
