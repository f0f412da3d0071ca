// Routes to one goal run together. Followed to the letter they would draw a crowd out into a thin file, with each
// monster cutting in before the next. So those who chase something that moves veer to go the way their neighbours go, and keep abreast.

import { clamp, flatLength } from "../geometry.mjs";
import { crowd, HALF_X, HEADING_X, HEADING_Z, NARROWING, VEER } from "./crowd.mjs";

/** @import { Walker } from "./walker.mjs" */

const LEAST_STREAM = 24;
/** Its own heading counts for this many neighbours. */
const OWN_MIND = 0.2;
/** It edges away from those within this gap, by this much for one that touches it. */
const ELBOW_GAP = 0.8;
const ELBOW_VEER = 0.6;
const MOST_VEER = 0.7;
/** This near its goal it heads straight for it. */
const GATHERED_BLOCKS = 3;

/** For the monster in hand: its neighbours in the queue, and the sums of how they would turn it. */
const stream = { isOpen: false, isFunnel: false, mates: 0, drift: 0.5, pressure: 0.5 };

/** @param {Walker} walker */
export function openStream({ beacon }) {
  stream.isOpen = beacon !== null && beacon.followers >= LEAST_STREAM && beacon.isMoving();
  stream.isFunnel = false;
  stream.mates = 0;
  stream.drift = 0;
  stream.pressure = 0;
}

/** @param {number} own @param {number} other Where their records start. @param {number} toX @param {number} toZ */
export function noteStreamMate(own, other, toX, toZ) {
  if (!stream.isOpen) return;
  const { records } = crowd;
  const headingX = records[own + HEADING_X];
  const headingZ = records[own + HEADING_Z];
  const theirX = records[other + HEADING_X];
  const theirZ = records[other + HEADING_Z];
  const distance = flatLength(toX, toZ) + 0.01;
  const nearness = 1 - distance / (records[own + HALF_X] + records[other + HALF_X] + ELBOW_GAP);
  if (nearness > 0) stream.pressure -= (nearness * (headingX * toZ - headingZ * toX)) / distance;
  if (headingX * theirX + headingZ * theirZ < 0.5) return;
  if (records[other + NARROWING] > 0 && toX * (headingX + theirX) + toZ * (headingZ + theirZ) > 0)
    stream.isFunnel = true;
  stream.mates++;
  stream.drift += headingX * theirZ - headingZ * theirX + records[other + VEER];
}

/**
 * Held up before a door, a crowd has to draw together.
 * @param {Walker} walker
 */
export function veerWithStream(walker) {
  const { moveX, moveZ, speed, remaining, body } = walker;
  walker.isInFunnel = stream.isFunnel && Math.abs(moveX) + Math.abs(moveZ) < speed / 2;
  const isFree = !walker.isInBottleneck && !walker.isInFunnel && remaining > GATHERED_BLOCKS && body.grounded;
  const veer = ELBOW_VEER * stream.pressure + stream.drift / (stream.mates + OWN_MIND);
  walker.veer = isFree ? clamp(veer, -MOST_VEER, MOST_VEER) : 0;
}
