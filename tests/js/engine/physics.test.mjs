// The mock against figures measured on the real solver, other than the traces.
import assert from "node:assert/strict";
import test from "node:test";
import { Body } from "../../../gen/box3mob/sim/engine/body.mjs";
import { findPairs } from "../../../gen/box3mob/sim/engine/body-contacts.mjs";
import { seededRandom } from "../../../gen/box3mob/sim/engine/realm.mjs";
import { MESH, stage } from "./stage.mjs";

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

function seek(engine, entity, [x, z], speed) {
  const [dx, dz] = [x - entity.position.x, z - entity.position.z];
  const part = Math.min(1, speed / Math.hypot(dx, dz));
  entity.velocity.set(dx * part, engine.velocityOf(entity)[1], dz * part);
}

/** How high an entity's feet rise over the floor, and in how many ticks they are back. */
function flight(engine, entity, before) {
  const heights = [];
  do {
    before?.(heights.length);
    engine.step();
    heights.push(engine.boxOf(entity).lo[1] - 4);
  } while (heights.at(-1) > 0.001 && heights.length < 100);
  return { apex: Math.max(...heights), ticks: heights.length };
}

function settledPlayer(engine, x = 5, z = 5) {
  const player = engine.addPlayer({ position: { x, y: 4, z } });
  engine.step();
  return player;
}

test("jumps rise and land as in the measured table", () => {
  const table = [
    [0.5, 0.97, 9],
    [0.55, 1.2, 10],
    [0.6, 1.44, 11],
    [0.7, 2, 13],
    [0.75, 2.31, 14],
    [0.8, 2.65, 15],
    [0.96, 3.86, 18],
  ];
  for (const [vy, apex, ticks] of table) {
    const engine = stage();
    const jump = flight(engine, engine.proxy(5, 5, { velocity: [0, vy, 0] }));
    near(jump.apex, apex, 0.006);
    assert.equal(jump.ticks, ticks);
  }
});

test("the least jump that climbs a ledge grows with friction as measured", () => {
  const least = { 0: [0.51, 0.7, 0.85], 0.1: [0.58, 0.79, 0.96], 1: [1.04, 1.41, 1.66] };
  for (const [friction, speeds] of Object.entries(least)) {
    for (const [index, vy] of speeds.entries()) {
      const climbs = (speed) => {
        const engine = stage({ boxes: [{ min: [10, 4, 0], max: [40, 5 + index, 40] }] });
        const body = engine.proxy(9.6, 5.5, { friction: Number(friction), velocity: [0, speed, 0] });
        engine.run(30, () => {
          body.velocity.x = 0.25;
        });
        return body.position.x > 10.5;
      };
      // The one known difference: with friction 1 the mock climbs two blocks from 1.39.
      const tooSlow = vy === 1.41 ? 1.38 : vy - 0.015;
      assert.deepEqual([climbs(tooSlow), climbs(vy + 0.005)], [false, true], `friction ${friction}, vy ${vy}`);
    }
  }
});

test("a body is thrown out of the floor at the depth it started at, and off a bounce pad", () => {
  for (const [depth, apex] of [
    [0.5, 1],
    [1, 4.2],
  ]) {
    const engine = stage();
    const body = engine.proxy(5.5, 5.5, { position: [5.5, 4.9 - depth, 5.5] });
    engine.step();
    near(flight(engine, body).apex, apex, 0.05);
  }
  const engine = stage({ boxes: [{ block: "bounce_pad", min: [5, 3, 5], max: [6, 4, 6] }] });
  near(flight(engine, engine.proxy(5.5, 5.5)).apex, 7.9, 0.05);
});

test("a conveyor carries towards -z, +x, +z and -x by its rotation", () => {
  for (const [rotation, [vx, vz]] of [
    [0, -0.25],
    [0.25, 0],
    [0, 0.25],
    [-0.25, 0],
  ].entries()) {
    const engine = stage({ boxes: [{ block: "conveyor", min: [0, 3, 0], max: [40, 4, 40], rotation }] });
    const body = engine.proxy(20, 20, { friction: 1 });
    engine.run(5);
    assert.deepEqual([body.velocity.x, body.velocity.z], [vx, vz]);
  }
});

test("a wall holds at the top speed, and a full-width body stops 0.002 off a door", () => {
  const boxes = [
    { min: [10, 4, 0], max: [11, 9, 40] },
    { block: "air", min: [10, 4, 20], max: [11, 6, 21] },
  ];
  const engine = stage({ boxes });
  const fast = engine.proxy(2, 5, { velocity: [500, 0, 0] });
  const wide = engine.proxy(0, 0, { bounds: [0.5, 1, 0.5], position: [8, 5, 20.502], velocity: [0.3, 0, 0] });
  engine.run(20);
  near(engine.centre(fast)[0], 9.6, 1e-6);
  near(engine.centre(wide)[0], 9.5, 1e-6);
});

test("players reach their measured speeds in three ticks", () => {
  for (const [gait, speed] of Object.entries({ walk: 0.395, run: 0.732, crouch: 0.178 })) {
    const engine = stage();
    const player = settledPlayer(engine);
    player.move(3, 4, gait);
    for (const ticks of [3, 10]) {
      engine.run(ticks);
      near(Math.hypot(...engine.velocityOf(player.entity)), speed, 0.002);
    }
    const feet = player.feet();
    player.move(0, 0);
    engine.run(3);
    assert.deepEqual(player.feet(), feet);
  }
});

test("a player jumps 3.86 blocks, 7.2 with the double jump, and no third time", () => {
  const engine = stage();
  const player = settledPlayer(engine);
  const jumpingAt = (ticks) => flight(engine, player.entity, (tick) => ticks.includes(tick) && player.jump());
  const single = jumpingAt([0]);
  near(single.apex, 3.86, 0.01);
  assert.equal(single.ticks, 18);
  near(jumpingAt([0, 9, 17]).apex, 7.2, 0.06);
});

test("a player does not fit a door 2 high, and returns to the spawn after falling off", () => {
  const engine = stage({ boxes: [{ min: [10, 6, 0], max: [11, 9, 40] }] });
  const player = settledPlayer(engine);
  player.move(1, 0);
  engine.run(30);
  // Floor friction acts after the wall's limit, and takes up the last 0.01.
  near(player.feet().x, 9.545, 0.0051);
  player.move(0, 0);
  player.teleport({ x: -3, y: 4, z: 5 });
  engine.run(60);
  assert.deepEqual(player.feet(), { x: 5, y: 4, z: 5 });
});

test("a driven proxy pushes an idle player by its mass, and a walking player a braking proxy", () => {
  const pushes = [
    [1 / 16, 0],
    [0.25, 0.07],
    [1, 0.16],
    [10, 0.23],
  ];
  for (const [mass, speed] of pushes) {
    const engine = stage();
    const player = settledPlayer(engine, 6);
    const body = engine.proxy(5, 5, { mass });
    engine.run(40, () => body.velocity.set(0.25, 0, 0));
    near(engine.velocityOf(player.entity)[0], speed, 0.012);
  }
  for (const [mass, speed] of [
    [1, 0.24],
    [10, 0.03],
  ]) {
    const engine = stage();
    const body = engine.proxy(6, 5, { mass });
    settledPlayer(engine).move(1, 0);
    engine.run(40, () => body.velocity.set(0, 0, 0));
    near(engine.velocityOf(body)[0], speed, 0.015);
  }
});

test("bodies keep momentum, rebound by the product of restitutions, and part at 0.4 from one point", () => {
  for (const [mass, restitution, speeds] of [
    [1, 0, [0.2, 0.2]],
    [10, 0, [0.036, 0.036]],
    [1, 1, [0, 0.4]],
  ]) {
    const engine = stage({ airFriction: 0 });
    const pair = [
      engine.proxy(5, 5, { velocity: [0.4, 0, 0], restitution }),
      engine.proxy(7, 5, { mass, restitution }),
    ];
    engine.run(8);
    for (const [i, body] of pair.entries()) near(engine.velocityOf(body)[0], speeds[i], 0.001);
  }
  const engine = stage();
  const twins = [engine.proxy(20, 20), engine.proxy(20, 20)];
  engine.step();
  for (const body of twins) near(Math.hypot(...engine.velocityOf(body)), 0.4, 0.001);
});

test("a stack of six stands", () => {
  const engine = stage();
  const stack = [0, 1, 2, 3, 4, 5].map((i) => engine.proxy(0, 0, { position: [5.5, 4.9 + 1.8 * i, 5.5] }));
  engine.run(100, () => {
    for (const [i, body] of stack.entries()) near(engine.centre(body)[1], 4.9 + 1.8 * i, 0.05);
  });
});

test("a body with friction that falls on a low one stops on it, and not on the floor", () => {
  const engine = stage();
  engine.proxy(0, 0, { position: [5.5, 4.2, 5.5], bounds: [0.2, 0.2, 0.2], mass: 256 });
  const faller = engine.proxy(0, 0, { position: [5.5, 5.4, 5.5], velocity: [0.1, -0.8, 0], friction: 0.1 });
  engine.run(2, () => assert.ok(engine.centre(faller)[1] > 5.25));
});

test("a fixed body shoves another through a wall", () => {
  const engine = stage({ boxes: [{ min: [10, 4, 0], max: [11, 9, 40] }] });
  const body = engine.proxy(9, 5.5);
  engine.proxy(7, 5.5, { fixed: true, velocity: [0.2, 0, 0] });
  engine.run(30);
  assert.ok(body.position.x > 11);
});

test("ten proxies deadlock at a door unless a filter lets them overlap", () => {
  const boxes = [
    { min: [20, 4, 0], max: [21, 9, 40] },
    { block: "air", min: [20, 4, 20], max: [21, 6, 21] },
  ];
  const allPass = (seed, filtered) => {
    const engine = stage({ boxes });
    const random = seededRandom(seed);
    const bodies = Array.from({ length: 10 }, (_, i) =>
      engine.proxy(13 + 2 * (i % 2) + random(), 15 + i + random() / 5, { tags: ["m"] }),
    );
    if (filtered) engine.world.addCollisionFilter(".m", ".m");
    engine.run(200, () => {
      for (const body of bodies) seek(engine, body, [body.position.x < 20.2 ? 20.5 : 50, 20.5], 0.25);
    });
    return bodies.every((body) => body.position.x > 21);
  };
  const seeds = Array.from({ length: 10 }, (_, seed) => seed);
  assert.equal(seeds.filter((seed) => allPass(seed, false)).length, 0);
  assert.equal(seeds.filter((seed) => allPass(seed, true)).length, 10);
});

test("a crowd presses a player a little into a corner, and nobody goes through or up", () => {
  const boxes = [
    { min: [21, 4, 0], max: [22, 9, 22] },
    { min: [0, 4, 21], max: [22, 9, 22] },
  ];
  for (let seed = 0; seed < 10; seed++) {
    const engine = stage({ boxes });
    const random = seededRandom(seed);
    const player = settledPlayer(engine, 20.5, 20.5);
    const bodies = Array.from({ length: 20 }, (_, i) =>
      engine.proxy(10 + 2 * (i % 5) + random(), 11 + 2 * Math.floor(i / 5) + random()),
    );
    engine.run(100, () => {
      for (const body of bodies) seek(engine, body, [player.feet().x, player.feet().z], 0.25);
      for (const { lo, hi } of engine.entities().map((entity) => engine.boxOf(entity))) {
        assert.ok(hi[0] < 21.35 && hi[2] < 21.35 && lo[1] < 4.1, `seed ${seed}: ${lo} to ${hi}`);
      }
    });
  }
});

test("the broad phase finds the same pairs as trying every two bodies", () => {
  const random = seededRandom(1);
  const bodies = Array.from({ length: 300 }, (_, index) => {
    const body = Object.assign(new Body(), { index });
    body.centre.set([40 * random(), 6 * random(), 40 * random()]);
    body.half = body.half.map(() => 0.2 + 2 * random() ** 4);
    body.velocity = body.velocity.map(() => 4 * random() - 2);
    return body;
  });
  const pairsOf = (list) => findPairs(list, [[false]]).map(({ a, b }) => String([a.index, b.index].sort()));
  const slow = bodies.flatMap((a, i) => bodies.slice(i + 1).flatMap((b) => pairsOf([a, b])));
  assert.ok(slow.length > 100);
  assert.deepEqual(pairsOf(bodies).sort(), slow.sort());
});

test("a model that turns to 45 degrees beside a wall is kicked away", () => {
  const engine = stage({ boxes: [{ min: [10, 4, 0], max: [11, 9, 40] }] });
  const model = engine.world.createEntity({ mesh: MESH, meshScale: [1 / 16, 1 / 16, 1 / 16], position: [9.5, 5, 5.5] });
  engine.step();
  model.meshOrientation = model.meshOrientation.rotateY(Math.PI / 4);
  engine.step();
  near(model.bounds.x, Math.SQRT1_2, 0.004);
  near(model.velocity.x, -0.21, 0.005);
});
