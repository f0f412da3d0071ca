// The velocity of a model. A player's client is always ahead of the newest state that it has, and carries the model on
// by this velocity, through floors and walls (from its source). So the model must slow down before its body stops.

import { game } from "../game.mjs";
import { clamp } from "../geometry.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { nextFallSpeed } from "./ballistics.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Body } from "./body.mjs" */
/** @import { Look } from "./model.mjs" */

/** Slower than this, in blocks per tick, a body cannot get beyond the cells next to its own. */
const NEXT_CELL_SPEED = 0.5;
const SKIN = 0.01;
/**
 * How many ticks a client may carry a model on: one between states, one on the way, and some for its smoothing.
 * With more, a landing is drawn late. With fewer, it is drawn in the floor on a slow line.
 */
const CLIENT_LEAD_TICKS = 2.5;

/**
 * Sets the velocity in `look`. Returns how far to shift the model up or down so that it still ends the tick level with
 * its body.
 * @param {Body} body @param {Look} look
 */
export function predictMotion(body, look) {
  const { y, node, graph, drivenX: moveX, drivenZ: moveZ } = body;
  look.velocityX = moveX;
  look.velocityY = 0;
  look.velocityZ = moveZ;
  if (body.isAloft) look.velocityY = body.drivenY;
  if (graph === null || body.isAloft) return 0;
  const isAirborne = body.velocityY !== 0 || body.drivenY > 0;
  if (!isAirborne && body.grounded && graph.openSides[node] === ALL_SIDES) {
    if (Math.abs(moveX) < NEXT_CELL_SPEED && Math.abs(moveZ) < NEXT_CELL_SPEED) return 0;
  }
  if (moveX !== 0 && isSweepBlocked(body, moveX, 0)) look.velocityX = 0;
  if (moveZ !== 0 && isSweepBlocked(body, look.velocityX, moveZ)) look.velocityZ = 0;
  if (!isAirborne) return 0;
  const fall = nextFallSpeed(body.drivenY);
  if (fall >= 0) {
    look.velocityY = node < 0 ? fall : clamp(graph.ceiling[node] - y - body.height, 0, fall);
    return 0;
  }
  // While ticks are being skipped, a velocity stays in force for longer.
  const lead = CLIENT_LEAD_TICKS + Math.max(0, game.horizon - 2);
  const floor = node < 0 ? -Infinity : Math.min(y, graph.y[node]);
  const nextY = Math.max(y + fall, floor);
  const landing = floorAhead(body, look, 1 + lead, Math.max(floor, nextY + fall * lead));
  look.velocityY = clamp((landing - nextY) / lead, fall, 0);
  return nextY - y - look.velocityY;
}

/**
 * The highest top of a block, no lower than `lowest`, that a falling model is about to pass over. In a leap or a throw
 * that is not the floor which is under it now.
 * @param {Body} body @param {Look} look @param {number} ticks @param {number} lowest
 */
function floorAhead({ x, y, z }, { velocityX, velocityZ }, ticks, lowest) {
  const steps = Math.ceil((Math.abs(velocityX) + Math.abs(velocityZ)) * ticks);
  let highest = lowest;
  for (let step = 1; step <= steps; step++) {
    const atX = x + (velocityX * ticks * step) / steps;
    const atZ = z + (velocityZ * ticks * step) / steps;
    if (isBoxBlocked(atX, y + SKIN, atZ, atX + SKIN, y + 2 * SKIN, atZ + SKIN)) break;
    while (isBoxBlocked(atX, highest, atZ, atX + SKIN, y, atZ + SKIN) && highest < y) highest = Math.floor(highest) + 1;
  }
  return highest;
}

/**
 * Whether a wall stops a box that moves so far.
 * @param {Box} box @param {number} moveX @param {number} moveZ
 */
export function isSweepBlocked({ x, y, z, halfX, halfZ, height }, moveX, moveZ) {
  return isBoxBlocked(
    x - halfX + SKIN + Math.min(0, moveX),
    y + SKIN,
    z - halfZ + SKIN + Math.min(0, moveZ),
    x + halfX - SKIN + Math.max(0, moveX),
    y + height - SKIN,
    z + halfZ - SKIN + Math.max(0, moveZ),
  );
}
