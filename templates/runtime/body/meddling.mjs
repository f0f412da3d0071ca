// Tells what the map's own code has done to a model from what the script last wrote to it.

import { game } from "../game.mjs";
import { isKicked, noteModelPosition, WRITE_TOLERANCE } from "./model.mjs";

/** @import { Look } from "./model.mjs" */

/**
 * Where its feet are, if the map has moved it; otherwise null.
 * @param {Look} look
 */
export function whereModelWasPut(look) {
  const { model } = look;
  const { velocity } = model;
  if (model.mesh !== look.mesh && model.mesh) look.wear(model.mesh);
  noteModelPosition(look);
  const hasCoasted =
    isOnCourse(look, look.velocityX, look.velocityY, look.velocityZ) ||
    (isKicked(look) && isOnCourse(look, velocity.x, velocity.y, velocity.z));
  look.earlierSpeed = Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z);
  if (hasCoasted) return null;
  const feet = {
    x: look.seenX - look.offsetX * look.cosine + look.offsetZ * look.sine,
    y: look.seenY - look.offsetY,
    z: look.seenZ - look.offsetX * look.sine - look.offsetZ * look.cosine,
  };
  look.x = Number.NaN;
  if (Number.isFinite(feet.x + feet.y + feet.z)) return feet;
  // The engine does not check positions. The model goes back to the body.
  model.position.set(0, 0, 0);
  noteModelPosition(look);
  return null;
}

/**
 * Whether the model is where a velocity would have taken it. After a skip there is no telling for how many ticks that
 * velocity was in force, and for how many the one before it, since a slow pass's writes arrive late.
 * @param {Look} look @param {number} x @param {number} y @param {number} z
 */
function isOnCourse(look, x, y, z) {
  for (let ticks = 1; ticks <= game.elapsed; ticks++) {
    const offX = look.seenX - look.x - x * ticks;
    const offY = look.seenY - look.y - y * ticks;
    const offZ = look.seenZ - look.z - z * ticks;
    const slack = WRITE_TOLERANCE * ticks + look.earlierSpeed * (game.elapsed - ticks);
    if (Math.abs(offX) + Math.abs(offY) + Math.abs(offZ) <= slack) return true;
  }
  return false;
}

/**
 * Takes back any velocity that the map has given the model, and returns it; or null.
 * @param {Look} look
 */
export function takeKick(look) {
  if (!isKicked(look)) return null;
  const { x, y, z } = look.model.velocity;
  look.x = Number.NaN;
  look.model.velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  return { x, y, z };
}
