// Boxes, distances and headings, on plain arrays of x, y, z.

/** @import {Bounds, Vector} from "./trial.js" */

export const DEGREES = 180 / Math.PI;
/** The solver leaves a resting body this near its floor. */
const REST_SLACK = 0.02;

/** Several times as fast as `Math.hypot`. @param {number} x @param {number} y @param {number} z */
const lengthOf = (x, y, z) => Math.sqrt(x * x + y * y + z * z);

/** @param {Vector} vector */
export const toPoint = ([x, y, z]) => ({ x, y, z });

/** @param {Bounds} box */
export const feetOf = ({ lo, hi }) => [(lo[0] + hi[0]) / 2, lo[1], (lo[2] + hi[2]) / 2];

/** @param {Vector} a @param {Vector} b */
export const distance = (a, b) => lengthOf(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** @param {Vector} a @param {Vector} b */
export const flatDistance = (a, b) => lengthOf(a[0] - b[0], 0, a[2] - b[2]);

/** Radians from +x towards +z. @param {Vector} from @param {Vector} to */
export const bearing = (from, to) => Math.atan2(to[2] - from[2], to[0] - from[0]);

/** Degrees between two bearings, the short way round. @param {number} a @param {number} b */
export const degreesBetween = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b))) * DEGREES;

/** @param {Bounds} a @param {Bounds} b */
export function gapBetween(a, b) {
  /** @param {number} axis */
  const along = (axis) => Math.max(0, a.lo[axis] - b.hi[axis], b.lo[axis] - a.hi[axis]);
  return lengthOf(along(0), along(1), along(2));
}

/** Negative for a gap. @param {Bounds} a @param {Bounds} b @param {number} axis */
export const overlapAlong = (a, b, axis) => Math.min(a.hi[axis], b.hi[axis]) - Math.max(a.lo[axis], b.lo[axis]);

/** How deep two boxes are in each other, where that is least. @param {Bounds} a @param {Bounds} b */
export const overlapOf = (a, b) => Math.min(overlapAlong(a, b, 0), overlapAlong(a, b, 1), overlapAlong(a, b, 2));

/** @param {Vector} feet @param {Vector} size @returns {Bounds} */
export const bodyAt = ([x, y, z], [long, tall, wide]) => ({
  lo: [x - long / 2, y, z - wide / 2],
  hi: [x + long / 2, y + tall, z + wide / 2],
});

/** @param {Bounds} area @param {Vector} feet */
export function holdsFeet({ lo, hi }, [x, y, z]) {
  const level = y + REST_SLACK;
  return x >= lo[0] && x < hi[0] && level >= lo[1] && level < hi[1] && z >= lo[2] && z < hi[2];
}

/** The cells that a box reaches more than `margin` into. @param {Bounds} box @returns {Generator<Vector>} */
export function* cellsOf({ lo, hi }, margin = 0) {
  for (let y = Math.floor(lo[1] + margin); y < hi[1] - margin; y++) {
    for (let z = Math.floor(lo[2] + margin); z < hi[2] - margin; z++) {
      for (let x = Math.floor(lo[0] + margin); x < hi[0] - margin; x++) yield [x, y, z];
    }
  }
}

/** @param {Vector} cell @returns {Bounds} */
export const cellBox = (cell) => ({ lo: cell, hi: cell.map((value) => value + 1) });

/**
 * Where a model looks, in radians, and how far it leans from upright, in degrees.
 * @param {{w: number, x: number, y: number, z: number}} orientation the engine reads these fields as x, y, z, w
 * @param {string} facing the way the model was drawn, such as "+x"
 */
export function poseOf({ w: x, x: y, y: z, z: w }, facing) {
  const scale = 2 / (x * x + y * y + z * z + w * w);
  const [forwardX, forwardZ] = facing.endsWith("x")
    ? [1 - scale * (y * y + z * z), scale * (x * z - w * y)]
    : [scale * (x * z + w * y), 1 - scale * (x * x + y * y)];
  const heading = Math.atan2(forwardZ, forwardX) + (facing.startsWith("-") ? Math.PI : 0);
  return { heading, lean: Math.acos(Math.max(-1, 1 - scale * (x * x + z * z))) * DEGREES };
}

/** A flyer stays up to its altitude over a place that it is sent to. @param {{fly: boolean, altitude: number}} kind @param {Vector} feet @param {Vector} goal */
export function distanceToGoal({ fly, altitude }, feet, [x, y, z]) {
  return distance(feet, [x, fly ? Math.min(Math.max(feet[1], y), y + altitude + 0.5) : y, z]);
}
