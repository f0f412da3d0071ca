// Bodies against bodies: contacts found from relative motion, then resolved pair by pair, keeping momentum.
import { faceMet, faceSign } from "./body.mjs";

/** @import {Body} from "./body.mjs" */

/**
 * `a` meets `face` of `b`, and must end the tick moving away from it at `least` or more.
 * @typedef {{a: Body, b: Body, face: number, least: number, shareA: number, shareB: number, corrected: number}} Pair
 */

const TOUCHING = 1 / 256;
const offset = new Float64Array(3);
const reach = new Float64Array(3);
const relative = new Float64Array(3);
/** The box that each body sweeps: low x, y, z, then high x, y, z. */
let swept = new Float64Array(0);

/** @param {Body} body */
function sweptLowX({ centre, half, velocity }) {
  return centre[0] - half[0] + Math.min(velocity[0], 0);
}

/** Insertion sort, since the order hardly changes from one tick to the next. @param {Body[]} bodies */
function sortAlongX(bodies) {
  for (let i = 1; i < bodies.length; i++) {
    const body = bodies[i];
    const low = sweptLowX(body);
    let j = i;
    for (; j > 0 && sweptLowX(bodies[j - 1]) > low; j--) bodies[j] = bodies[j - 1];
    bodies[j] = body;
  }
}

/** @param {Body} a @param {Body} b @returns {Pair | null} */
function meet(a, b) {
  for (let axis = 0; axis < 3; axis++) {
    offset[axis] = a.centre[axis] - b.centre[axis];
    reach[axis] = a.half[axis] + b.half[axis];
    relative[axis] = a.velocity[axis] - b.velocity[axis];
  }
  const face = faceMet(offset, reach, relative, TOUCHING);
  if (face < 0) return null;
  const axis = face >> 1;
  const rebound = -a.restitution * b.restitution * faceSign(face) * relative[axis];
  const flush = reach[axis] - Math.abs(offset[axis]);
  const shareA = a.fixed ? 0 : b.fixed ? 1 : b.mass / (a.mass + b.mass);
  return {
    a,
    b,
    face,
    least: rebound > 0 ? Math.max(flush, rebound) : flush,
    shareA,
    shareB: 1 - shareA,
    corrected: 0,
  };
}

/**
 * Sweep and prune along x.
 * @param {Body[]} bodies the colliding ones; sorted in place
 * @param {boolean[][]} passThrough by the groups of two bodies
 */
export function findPairs(bodies, passThrough) {
  sortAlongX(bodies);
  if (swept.length < 6 * bodies.length) swept = new Float64Array(12 * bodies.length);
  const boxes = swept;
  for (let i = 0; i < bodies.length; i++) {
    const { centre, half, velocity } = bodies[i];
    for (let a = 0; a < 3; a++) {
      boxes[6 * i + a] = centre[a] - half[a] + Math.min(velocity[a], 0);
      boxes[6 * i + 3 + a] = centre[a] + half[a] + Math.max(velocity[a], 0) + TOUCHING;
    }
  }
  /** @type {Pair[]} */
  const pairs = [];
  for (let i = 0; i < bodies.length; i++) {
    const p = 6 * i;
    for (let j = i + 1, q = p + 6; j < bodies.length && boxes[q] <= boxes[p + 3]; j++, q += 6) {
      if (boxes[q + 2] > boxes[p + 5] || boxes[p + 2] > boxes[q + 5]) continue;
      if (boxes[q + 1] > boxes[p + 4] || boxes[p + 1] > boxes[q + 4]) continue;
      const a = bodies[i];
      const b = bodies[j];
      if ((a.fixed && b.fixed) || passThrough[a.group][b.group]) continue;
      const pair = meet(a, b);
      if (pair) pairs.push(pair);
    }
  }
  return pairs;
}

/** Corrects each pair once, and returns the largest correction. @param {Pair[]} pairs */
export function correctPairs(pairs) {
  let largest = 0;
  for (const pair of pairs) {
    const axis = pair.face >> 1;
    const sign = faceSign(pair.face);
    const shortfall = pair.least - sign * (pair.a.velocity[axis] - pair.b.velocity[axis]);
    if (shortfall <= 0) continue;
    pair.a.velocity[axis] += sign * shortfall * pair.shareA;
    pair.b.velocity[axis] -= sign * shortfall * pair.shareB;
    pair.corrected += shortfall;
    if (shortfall > largest) largest = shortfall;
  }
  return largest;
}

/** Rubs the two bodies of a pair that pressed on each other, and notes the contact on both. @param {Pair} pair */
export function finishPair({ a, b, face, shareA, shareB, corrected }) {
  if (corrected === 0) return;
  const force = corrected * (a.fixed ? b.mass : a.mass * shareA);
  a.touches.bodies.push({ other: b, face, force });
  b.touches.bodies.push({ other: a, face: face ^ 1, force });
  const grip = a.friction * b.friction * corrected;
  if (grip === 0) return;
  for (let axis = 0; axis < 3; axis++) relative[axis] = axis === face >> 1 ? 0 : a.velocity[axis] - b.velocity[axis];
  const lost = Math.min(1, grip / Math.hypot(relative[0], relative[1], relative[2]));
  for (let axis = 0; axis < 3; axis++) {
    a.velocity[axis] -= relative[axis] * lost * shareA;
    b.velocity[axis] += relative[axis] * lost * shareB;
  }
}
