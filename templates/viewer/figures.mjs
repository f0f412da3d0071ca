// Stand-ins for the map's models, built of boxes to the size of each body.

import { packColour } from "./mesh.mjs";

/** @import { Quads } from "./mesh.mjs" */
/** @import { Blow, Pose } from "./replay.mjs" */

/**
 * A box's middle and sides as shares of the body (forwards, up, across), its paint, how far it swings in a stride,
 * and how far it is thrust forwards in a blow.
 * @typedef {[number[], string, number, number]} Part
 */

/** @param {Part} part @returns {Part[]} */
const bothSides = ([box, paint, swing, thrust]) => [
  [box, paint, swing, thrust],
  [box.map((value, index) => (index === 2 ? -value : value)), paint, -swing, thrust],
];

/** @type {Part[]} */
const UPRIGHT_PARTS = [
  [[0, 0.5, 0, 0.44, 0.34, 0.68], "dark", 0, 0],
  [[0.03, 0.835, 0, 0.68, 0.33, 0.7], "own", 0, 0.08],
  ...bothSides([[0, 0.165, 0.18, 0.32, 0.33, 0.29], "legs", 0.4, 0]),
  ...bothSides([[0.26, 0.6, 0.44, 0.72, 0.1, 0.2], "own", 0, 0.45]),
  ...bothSides([[0.37, 0.86, 0.17, 0.03, 0.09, 0.2], "white", 0, 0.08]),
  ...bothSides([[0.385, 0.85, 0.13, 0.03, 0.06, 0.1], "black", 0, 0.08]),
  [[0.37, 0.745, 0, 0.03, 0.035, 0.3], "black", 0, 0.08],
];
/** @type {Part[]} */
const SQUAT_PARTS = [
  [[-0.12, 0.56, 0, 0.72, 0.52, 0.7], "dark", 0, 0],
  [[0.3, 0.7, 0, 0.42, 0.6, 0.54], "own", 0, 0.25],
  ...bothSides([[0.12, 0.15, 0.27, 0.17, 0.3, 0.17], "legs", 0.2, 0]),
  ...bothSides([[-0.36, 0.15, -0.27, 0.17, 0.3, 0.17], "legs", 0.2, 0]),
  ...bothSides([[0.51, 0.78, 0.14, 0.02, 0.16, 0.16], "white", 0, 0.25]),
  ...bothSides([[0.52, 0.76, 0.11, 0.02, 0.1, 0.08], "black", 0, 0.25]),
];
/** @type {Part[]} */
const PLAYER_PARTS = [
  [[0, 0.52, 0, 0.38, 0.34, 0.62], "own", 0, 0],
  [[0, 0.82, 0, 0.58, 0.26, 0.58], "skin", 0, 0],
  [[-0.03, 0.95, 0, 0.66, 0.1, 0.64], "hair", 0, 0],
  ...bothSides([[0, 0.175, 0.16, 0.3, 0.35, 0.27], "legs", 0.45, 0]),
  ...bothSides([[0, 0.52, -0.42, 0.24, 0.32, 0.2], "own", 0.4, 0.3]),
  ...bothSides([[0.29, 0.82, 0.13, 0.03, 0.06, 0.1], "black", 0, 0]),
];
/** @type {Part[]} */
const PLAIN_PARTS = [[[0, 0.5, 0, 1, 1, 1], "own", 0, 0]];
const FIXED_PAINTS = {
  white: packColour([255, 255, 255]),
  black: packColour([28, 26, 34]),
  skin: packColour([255, 214, 172]),
  hair: packColour([96, 62, 40]),
  legs: packColour([58, 64, 92]),
};
/** Below this many pixels to a block, limbs cannot be made out. */
const DETAIL_PIXELS = 7;
const BLOW_FRAMES = 4;
const DROP_BOX = [0, 0.25, 0, 0.4, 0.4, 0.4];

/**
 * @param {Quads} quads @param {Pose} pose @param {number} time
 * @param {number} pixels To a block, where it stands.
 * @param {Blow[]} blows
 */
export function addFigure(quads, { id, actor, feet, heading, pace, fallen }, time, pixels, blows) {
  const { role, size, colour } = actor;
  if (role === "drop") return quads.box(feet, time / 6, DROP_BOX, packColour(colour));
  const isBeing = role === "monster" || role === "player";
  // A proxy never turns, so the figure takes its longer side as its length only if it is squat.
  const isSquat = size[1] < 1.15 * Math.max(size[0], size[2]);
  const wide = isBeing ? Math.min(size[0], size[2]) : size[2];
  const long = isBeing ? (isSquat ? Math.max(size[0], size[2]) : wide) : size[0];
  const tall = size[1] * (1 - fallen);
  const shape = role === "player" ? PLAYER_PARTS : isSquat ? SQUAT_PARTS : UPRIGHT_PARTS;

  let thrust = 0;
  let flash = 0;
  for (const { age, attacker, victim, damage } of blows) {
    if (damage < 0) continue;
    if (attacker === id) thrust = Math.max(thrust, 1 - age / BLOW_FRAMES);
    if (victim === id) flash = Math.max(flash, 0.45 * (1 - age / BLOW_FRAMES));
  }
  const own = colour.map((value) => value + flash * (255 - value));
  /** @type {Record<string, number>} */
  const paints = Object.assign({ own: packColour(own), dark: packColour(own, 1, 0.72) }, FIXED_PAINTS);
  const stride = Math.min(1, 5 * pace) * Math.sin(0.9 * time + id);
  for (const [box, paint, swing, reach] of isBeing && pixels * wide > DETAIL_PIXELS ? shape : PLAIN_PARTS) {
    const ahead = (box[0] + reach * thrust) * long;
    const scaled = [ahead, box[1] * tall, box[2] * wide, box[3] * long, box[4] * tall, box[5] * wide];
    quads.box(feet, isBeing ? heading : 0, scaled, paints[paint], swing * stride * long);
  }
}
