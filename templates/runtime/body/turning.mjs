// Eased turning: it speeds up, holds the monster's turn rate, and brakes so as to stop exactly on its goal.
// The heading is kept here, because the engine rounds an orientation to 1/256.

import { turnBetween } from "../geometry.mjs";

const TICKS_TO_FULL_RATE = 3;

/**
 * Advances a turn by one tick.
 * @param {{heading: number, turnSpeed: number}} turner
 * @param {number} goal
 * @param {number} radiansPerTick
 */
export function turnTowards(turner, goal, radiansPerTick) {
  const turn = turnBetween(turner.heading, goal);
  const left = Math.abs(turn);
  const direction = turn < 0 ? -1 : 1;
  const acceleration = radiansPerTick / TICKS_TO_FULL_RATE;
  // The speed from which slowing by `acceleration` on each tick covers what is left.
  const braking = acceleration * (Math.sqrt((2 * left) / acceleration + 0.25) - 0.5);
  const speed = Math.min(Math.max(0, turner.turnSpeed * direction) + acceleration, radiansPerTick, braking);
  if (left <= speed || left <= acceleration) {
    turner.heading = goal;
    turner.turnSpeed = 0;
  } else {
    turner.heading = turnBetween(0, turner.heading + direction * speed);
    turner.turnSpeed = direction * speed;
  }
}
