import assert from "node:assert/strict";
import test from "node:test";

// The runtime takes the engine's functions from `world` as it loads.
globalThis.world = {};
const { turnTowards } = await import("../../templates/runtime/body/turning.mjs");

const shortWay = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** The angle turned on each tick, until it has settled. */
function stepsOf(heading, goal, rate) {
  const turner = { heading, turnSpeed: 0 };
  const steps = [];
  while (turner.heading !== goal) {
    const before = turner.heading;
    turnTowards(turner, goal, rate);
    steps.push(shortWay(before, turner.heading));
    assert(steps.length < Math.PI / rate + 6, `it never settles from ${heading} on ${goal}`);
  }
  return steps;
}

test("a goal just across the full turn is reached at once", () => {
  assert.equal(stepsOf(6.27, 0.01, 0.1).length, 1);
  assert.equal(stepsOf(0.01, 6.27, 0.1).length, 1);
});

test("a goal beyond a full turn is reduced", () => {
  const turned = stepsOf(0, 7, 0.1).reduce((sum, step) => sum + step);
  assert(Math.abs(turned - 0.717) < 0.001);
});

test("any turn goes the short way, within its rate, with no overshoot and a soft start and stop", () => {
  for (const rate of [0.002, 0.1, 0.4, 1.5]) {
    for (let heading = -13; heading < 13; heading += 1.37) {
      for (let goal = -13; goal < 13; goal += 0.83) {
        const wanted = shortWay(heading, goal);
        const steps = stepsOf(heading, goal, rate).map((step) => step * Math.sign(wanted));
        assert(steps.every((step) => step >= -1e-9 && step <= rate + 1e-9));
        assert(Math.abs(steps.reduce((sum, step) => sum + step, 0) - Math.abs(wanted)) < 1e-6);
        for (const end of [...steps.slice(0, 1), ...steps.slice(-1)]) assert(end <= rate / 3 + 1e-9);
      }
    }
  }
});
