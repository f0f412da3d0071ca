// Jump speeds, from the map's own gravity and air friction. On each tick the engine multiplies a velocity by `drag`,
// takes `pull` from its vertical part, and then moves the body by it.

import { worldForces } from "../engine.mjs";

const LONGEST_RISE_TICKS = 200;
/** With less, a monster that jumped or walked off a ledge would never come down. */
const LEAST_PULL = 0.01;

/** `ownPull` is the part of `pull` that the map's gravity lacks, and that monsters add themselves. */
export const forces = { gravity: 0, airFriction: -1, drag: 1, pull: 0.1, ownPull: 0 };

export function readForces() {
  const { gravity, airFriction } = worldForces();
  if (gravity === forces.gravity && airFriction === forces.airFriction) return;
  forces.gravity = gravity;
  forces.airFriction = airFriction;
  forces.drag = Math.exp(-airFriction);
  const pull = -gravity * (airFriction > 0 ? (1 - forces.drag) / airFriction : 1);
  forces.pull = Math.max(pull, LEAST_PULL);
  forces.ownPull = forces.pull - pull;
}

/** @param {number} velocity */
export function nextFallSpeed(velocity) {
  return velocity * forces.drag - forces.pull;
}

/**
 * The velocity to write so that the body moves this far up in the next tick.
 * @param {number} rise
 */
export function velocityToMove(rise) {
  return (rise + forces.pull) / forces.drag;
}

/**
 * The velocity to write so that the body comes to the top of its arc exactly this far up.
 * It works backwards from the top, a tick at a time; between two ticks, height grows evenly with speed.
 * @param {number} height
 */
export function launchSpeed(height) {
  let firstRise = 0;
  let total = 0;
  for (let tick = 0; tick < LONGEST_RISE_TICKS; tick++) {
    const fasterRise = velocityToMove(firstRise);
    if (total + fasterRise >= height) {
      return velocityToMove(firstRise + ((fasterRise - firstRise) * (height - total)) / fasterRise);
    }
    firstRise = fasterRise;
    total += fasterRise;
  }
  return velocityToMove(firstRise);
}

/**
 * About how many ticks it takes to rise or to fall this far.
 * @param {number} height
 */
export function ticksToRise(height) {
  return Math.sqrt((2 * Math.max(0, height)) / forces.pull);
}
