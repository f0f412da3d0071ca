// The places that monsters have claimed to stand in. No two overlap, so neither do monsters at rest.

import { game } from "../game.mjs";
import { isObstacleAt } from "./crowd.mjs";
import { forgetRoute } from "./planner.mjs";

/** @import { Walker } from "./walker.mjs" */

// How firmly a place is held. A claim drives out those that are less firm.
export const LOOSELY = 0;
export const FIRMLY = 1;
/** By one that had to be given priority to get it, and so may be the only one of its kind with a slot. */
export const SEATED = 2;
/** By one that has priority, or cannot move. */
export const FOR_GOOD = 3;

const PLACE_MARGIN = 0.02;

/** @type {Map<number, Walker[]>} The holders, under every square of 2 by 2 columns that their places touch. */
const holdersBySquare = new Map();
/** @type {Walker[]} */
const NOBODY = [];

/** @param {Walker} walker @param {number} x @param {number} z */
function squaresUnder({ body: { halfX, halfZ } }, x, z) {
  const squares = [];
  for (let row = (z - halfZ - PLACE_MARGIN) >> 1; row <= (z + halfZ + PLACE_MARGIN) >> 1; row++) {
    for (let cell = (x - halfX - PLACE_MARGIN) >> 1; cell <= (x + halfX + PLACE_MARGIN) >> 1; cell++)
      squares.push(cell + (row << 12));
  }
  return squares;
}

/** @param {Walker} walker @param {number} x @param {number} y @param {number} z @param {Walker} other */
function overlapsPlace(walker, x, y, z, other) {
  const { halfX, halfZ, height } = walker.body;
  const { place, body } = other;
  const isOver =
    Math.abs(place.x - x) < halfX + body.halfX + PLACE_MARGIN &&
    Math.abs(place.z - z) < halfZ + body.halfZ + PLACE_MARGIN;
  return isOver && place.y < y + height && y < place.y + body.height && other !== walker;
}

/**
 * Whether a body would overlap a place that another holds at least this firmly.
 * @param {Walker} walker @param {number} x @param {number} y @param {number} z @param {number} firmness
 */
export function isHeld(walker, x, y, z, firmness) {
  for (const square of squaresUnder(walker, x, z)) {
    for (const other of holdersBySquare.get(square) || NOBODY) {
      if (other.place.firmness >= firmness && overlapsPlace(walker, x, y, z, other)) return true;
    }
  }
  return false;
}

/** @param {Walker} walker @param {number} node */
export function isNodeHeld(walker, node) {
  const { graph } = walker.body;
  return isHeld(walker, graph.centreX(node), graph.y[node], graph.centreZ(node), LOOSELY);
}

/** @param {Walker} walker @param {Position} at @param {number} firmness */
export function mayClaim(walker, { x, y, z }, firmness) {
  return !isHeld(walker, x, y, z, firmness) && !isObstacleAt(walker.body, x, y, z);
}

/** @param {Walker} walker @param {Position} at @param {number} node @param {number} firmness */
export function claimPlace(walker, { x, y, z }, node, firmness) {
  const { place } = walker;
  releasePlace(walker);
  forgetRoute(walker);
  Object.assign(place, { x, y, z, node, firmness });
  walker.beacon = null;
  walker.queue = 0;
  walker.status = "moving";
  if (walker.trip === null) walker.gainedAt = game.tick;
  walker.leastRemaining = Infinity;
  for (const square of squaresUnder(walker, x, z)) {
    for (const other of holdersBySquare.get(square) || NOBODY) {
      if (!overlapsPlace(walker, x, y, z, other) || other.agent.kind.blocksPerTick === 0) continue;
      releasePlace(other);
      forgetRoute(other);
      other.agent.wake();
    }
    holdersBySquare.set(square, [...(holdersBySquare.get(square) || NOBODY), walker]);
  }
}

/** @param {Walker} walker @param {number} firmness */
export function holdPlace(walker, firmness) {
  walker.place.firmness = firmness;
}

/** @param {Walker} walker */
export function releasePlace(walker) {
  const { place } = walker;
  if (place.node < 0) return;
  walker.isMakingRoom = false;
  place.node = -1;
  place.firmness = LOOSELY;
  for (const square of squaresUnder(walker, place.x, place.z)) {
    const others = (holdersBySquare.get(square) || NOBODY).filter((other) => other !== walker);
    if (others.length > 0) holdersBySquare.set(square, others);
    else holdersBySquare.delete(square);
  }
}

/**
 * Forgets what it was told and all that it had planned, so that its next order starts afresh.
 * @param {Walker} walker
 */
export function dropOrder(walker) {
  releasePlace(walker);
  forgetRoute(walker);
  walker.trip = null;
  walker.beacon = null;
  walker.queue = 0;
}
