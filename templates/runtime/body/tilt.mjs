// Pitch and bank. A tilted model has a taller box, so a mesh is shown level until it has been measured.

import { meshHeight } from "./model.mjs";

/** @import { Look } from "./model.mjs" */

/** The engine rounds an orientation too coarsely to show less. */
const LEAST_TILT = 0.02;

/**
 * Eases a model towards an attitude. It pitches its nose up, and banks towards a growing heading.
 * @param {Look} look @param {number} pitch @param {number} bank @param {number} share
 */
export function tiltModel(look, pitch, bank, share) {
  const isLevel = Math.abs(pitch) + Math.abs(bank) < LEAST_TILT;
  const isNearlyLevel = Math.abs(look.pitch) + Math.abs(look.bank) < 2 * LEAST_TILT;
  if ((isLevel && isNearlyLevel) || meshHeight(look.mesh) === 0) {
    look.level();
  } else if (look.orient === null || Math.abs(pitch - look.pitch) + Math.abs(bank - look.bank) >= LEAST_TILT) {
    look.pitch += share * (pitch - look.pitch);
    look.bank += share * (bank - look.bank);
    look.orient = writeAttitude;
    look.yaw = Number.NaN;
  }
}

/**
 * The mesh is turned to face +x, then banked, pitched and turned to its heading.
 * @param {Look} look @param {number} facing
 */
function writeAttitude({ model, heading, pitch, bank }, facing) {
  // The angles are small enough for half of each to stand for its tangent. The engine makes the result of length 1.
  const x = bank / 2;
  const z = pitch / 2;
  const y = x * z;
  const sumSine = Math.sin((heading + facing) / 2);
  const sumCosine = Math.cos((heading + facing) / 2);
  const differenceSine = Math.sin((heading - facing) / 2);
  const differenceCosine = Math.cos((heading - facing) / 2);
  const scale = 1 / Math.sqrt(1 + x * x + y * y + z * z);
  model.meshOrientation.set(
    scale * (x * differenceCosine - z * differenceSine),
    scale * (y * sumCosine - sumSine),
    scale * (z * differenceCosine + x * differenceSine),
    scale * (sumCosine + y * sumSine),
  );
}
