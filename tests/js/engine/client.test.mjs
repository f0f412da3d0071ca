// The mock's view of the client, against what the client's source says.
import assert from "node:assert/strict";
import test from "node:test";
import { watchClient } from "../../../gen/box3mob/sim/engine/client.mjs";
import { MESH, stage } from "./stage.mjs";

const MODEL = { mesh: MESH, meshScale: [1 / 16, 1 / 16, 1 / 16], position: [9, 5, 9], fixed: true, collides: false };

test("a model that copies a falling body is drawn in the floor, and deeper on a slow line", () => {
  const depths = { 1: [0.31, 0.4, 0.58], 4: [0.56, 0.78, 1.01] };
  for (const drop of [1, 4]) {
    for (const [index, delayMs] of [10, 30, 60].entries()) {
      const engine = stage();
      const client = watchClient(engine, { delayMs });
      const model = engine.world.createEntity({ ...MODEL, position: [9, 5 + drop, 9] });
      engine.run(30, (tick) => {
        const fall = tick < 3 ? 0 : model.velocity.y * Math.exp(-0.01) - 0.0995;
        model.velocity.y = Math.max(fall, 5 - model.position.y);
      });
      const depth = Math.max(...client.frames(model).map(({ lo }) => 4 - lo[1]));
      assert(Math.abs(depth - depths[drop][index]) < 0.1, `${depth} after ${drop} at ${delayMs} ms`);
    }
  }
});

test("the default motion returns before a script can hear that a clip has ended", () => {
  const engine = stage();
  const client = watchClient(engine);
  const model = engine.world.createEntity(MODEL);
  model.motion.setDefaultMotionByName("walk");
  engine.run(2);
  const bite = model.motion.loadByName("bite");
  bite.onFinish(() => model.destroy());
  bite.play();
  engine.run(10);
  const motions = client.frames(model).map(({ motion }) => motion);
  assert.deepEqual(
    motions.filter((motion, index) => motion !== motions[index - 1]),
    ["walk", "bite", "walk"],
  );
});

test("a sound goes with its entity, but dieSound plays on", () => {
  const engine = stage();
  const client = watchClient(engine);
  const model = engine.world.createEntity(MODEL);
  model.enableDamage = true;
  model.dieSound.sample = "audio/a.mp3";
  engine.run(1);
  model.sound("audio/a.mp3");
  model.hurt(100);
  engine.run(5, (tick) => tick === 2 && model.destroy());
  assert.deepEqual(
    client.sounds().map(({ isCutOff }) => isCutOff),
    [true, false],
  );
});

test("bounds is a model's custom hit box, and not what is drawn", () => {
  const engine = stage({ meshes: { [MESH]: { size: [16, 16, 16], drawnSize: [16, 48, 16] } } });
  const client = watchClient(engine);
  const model = engine.world.createEntity(MODEL);
  engine.run(1);
  assert.deepEqual([model.bounds.y, client.frames(model)[0].lo[1]], [0.5, 3.5]);
});

test("each entity past the quota prints an error", () => {
  const engine = stage({ quota: 1 });
  const made = [1, 2, 3].map(() => engine.world.createEntity(MODEL));
  assert.deepEqual(made.slice(1), [null, null]);
  assert.deepEqual(
    engine.console.map(({ level, text }) => `${level}: ${text}`),
    Array(2).fill("error: entity limit exceeded"),
  );
});
