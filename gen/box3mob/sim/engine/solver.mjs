// One physics step, as Box3 takes it with `useOBB` off.
import {
  applyBlockFriction,
  applyBlockLimits,
  displacedFluid,
  findBlockContacts,
  keepPressedContacts,
} from "./block-contacts.mjs";
import { FLUSH } from "./body.mjs";
import { correctPairs, findPairs, finishPair } from "./body-contacts.mjs";

/** @import {Body} from "./body.mjs" */
/** @import {Grid} from "./grid.mjs" */

const SLEEP_SPEED = 1 / 256;
const MOST_ROUNDS = 24;

export class Solver {
  gravity = -0.1;
  airFriction = 0.01;
  /** @type {Body[]} */
  bodies = [];
  /** Whether bodies of two groups ignore each other. */
  passThrough = [[false]];
  /** @type {Body[]} The colliding bodies, kept from step to step in the broad phase's order. */
  #colliders = [];
  #steps = 0;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  step() {
    this.#accelerate();
    // All contacts come from the unconstrained velocities, so a body that others push can end up in a wall.
    const pairs = findPairs(this.#colliders, this.passThrough);
    const free = this.#colliders.filter((body) => !body.fixed);
    for (const body of free) {
      findBlockContacts(body, this.grid);
      applyBlockLimits(body);
    }
    if (pairs.length > 0) resolve(pairs);
    for (const body of free) {
      keepPressedContacts(body);
      if (body.friction > 0) applyBlockFriction(body);
    }
    for (const { centre, velocity, collides, fixed } of this.bodies) {
      for (let a = 0; a < 3; a++) {
        centre[a] += velocity[a];
        if (collides && !fixed && Math.abs(velocity[a]) < SLEEP_SPEED) velocity[a] = 0;
      }
    }
  }

  /** Applies drag, gravity and buoyancy, and brings the list of colliders up to date. */
  #accelerate() {
    const kept = Math.exp(-this.airFriction);
    const gain = this.airFriction === 0 ? 1 : (1 - kept) / this.airFriction;
    const step = ++this.#steps;
    for (const body of this.bodies) {
      const { velocity, centre, push, earlierTouches } = body;
      body.earlierTouches = body.touches;
      body.touches = earlierTouches;
      earlierTouches.clear();
      if (body.collides && Number.isFinite(centre[0] + centre[1] + centre[2])) {
        if (body.lastCollided !== step - 1) this.#colliders.push(body);
        body.lastCollided = step;
      }
      if (body.fixed) continue;
      for (let a = 0; a < 3; a++) velocity[a] = kept * velocity[a] + gain * push[a];
      if (!body.gravity) continue;
      const displaced = body.collides ? displacedFluid(body, this.grid) : 0;
      velocity[1] += gain * this.gravity * (1 - displaced / body.mass);
    }
    this.#colliders = this.#colliders.filter((body) => body.lastCollided === step);
  }
}

/**
 * Blocks have the last word over other bodies, and fixed bodies over blocks: they shove even through a wall.
 * @param {import("./body-contacts.mjs").Pair[]} pairs
 */
function resolve(pairs) {
  const loose = pairs.filter(({ a, b }) => !a.fixed && !b.fixed);
  const anchored = pairs.filter(({ a, b }) => a.fixed || b.fixed);
  /** @type {Set<Body>} */
  const involved = new Set();
  for (const { a, b } of pairs) involved.add(a).add(b);
  const pressed = [...involved].filter((body) => !body.fixed && body.touches.blockCount > 0);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const largest = correctPairs(loose);
    for (const body of pressed) applyBlockLimits(body);
    if (Math.max(largest, correctPairs(anchored)) < FLUSH) break;
  }
  for (const pair of pairs) finishPair(pair);
}
