// What the solver knows of an entity, and how two moving boxes meet. Axes are numbered x 0, y 1, z 2.

/** Gaps and overlaps below this are rounding noise. */
export const FLUSH = 1e-5;

/**
 * A face is numbered 2 * axis, plus 1 when it looks towards + and so holds a body up or pushes it that way.
 * @typedef {{x: number, y: number, z: number, face: number, value: number, limit: number, force: number}} BlockContact
 * @typedef {{other: Body, face: number, force: number}} BodyContact
 */

/** What a body touched in one step. Block items are reused, so only the first `blockCount` mean anything. */
export class Touches {
  /** @type {BlockContact[]} */
  blocks = [];
  blockCount = 0;
  /** @type {BodyContact[]} */
  bodies = [];
  /** The id of the fluid that the body is in, or 0. */
  fluid = 0;
  submerged = 0;

  clear() {
    this.blockCount = 0;
    if (this.bodies.length > 0) this.bodies = [];
    this.fluid = 0;
    this.submerged = 0;
  }
}

export class Body {
  centre = new Float64Array(3);
  half = Float64Array.of(1, 1, 1);
  velocity = new Float64Array(3);
  /** A steady push from zones, in blocks per tick per tick. */
  push = new Float64Array(3);
  mass = 1;
  friction = 0;
  restitution = 0;
  collides = true;
  fixed = false;
  gravity = true;
  /** Bodies of one group match the same collision filters. */
  group = 0;
  /** By face: the least (odd faces) or greatest (even faces) velocity that blocks allow in this step. */
  limits = new Float64Array(6);
  /** By axis: the velocity that blocks have added in this step. */
  stopped = new Float64Array(3);
  /** The last step in which it was among the colliders. */
  lastCollided = -1;
  touches = new Touches();
  earlierTouches = new Touches();
  /** @type {any} The entity's record; the solver never looks at it. */
  owner = null;
}

/** @param {number} face */
export const faceSign = (face) => (face & 1 ? 1 : -1);

/** Ties between faces go to the floor, so that a body on an edge stays up. */
export const AXES_Y_FIRST = [1, 0, 2];

/**
 * The face of a still box that a moving one meets within the tick, or -1.
 * @param {Float64Array} offset from the still box's centre to the moving one's
 * @param {Float64Array} reach the sums of their half-extents
 * @param {Float64Array} velocity
 * @param {number} margin boxes this near count as touching, and give the face of least overlap
 */
export function faceMet(offset, reach, velocity, margin) {
  let axis = 1;
  let widestGap = Math.abs(offset[1]) - reach[1];
  for (let a = 0; a < 3; a += 2) {
    const gap = Math.abs(offset[a]) - reach[a];
    if (gap > widestGap + FLUSH) {
      widestGap = gap;
      axis = a;
    }
  }
  if (widestGap > margin) {
    let enter = -Infinity;
    let leave = Infinity;
    for (let i = 0; i < 3; i++) {
      const a = AXES_Y_FIRST[i];
      if (velocity[a] === 0) {
        if (Math.abs(offset[a]) - reach[a] > -FLUSH) return -1;
        continue;
      }
      const middle = -offset[a] / velocity[a];
      const span = reach[a] / Math.abs(velocity[a]);
      if (middle - span > enter) {
        enter = middle - span;
        axis = a;
      }
      leave = Math.min(leave, middle + span);
    }
    if (enter > 1 || enter >= leave || leave <= 0) return -1;
  }
  return 2 * axis + (offset[axis] > 0 ? 1 : 0);
}
