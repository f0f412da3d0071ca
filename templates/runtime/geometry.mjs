// Small pieces of arithmetic, on plain numbers: the old editor's own `normalize` is wrong.

export const FULL_TURN = 2 * Math.PI;
/**
 * For a field that will hold fractions. V8 stores a plain 0 as a whole number, and throws away its compiled code when
 * the first fraction comes, perhaps in the middle of a fight.
 */
export const ZERO = -0;

/**
 * A box that stands at a place: `x` and `z` are its middle and `y` its feet.
 * @typedef {{x: number, y: number, z: number, halfX: number, halfZ: number, height: number}} Box
 */

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * Math.hypot is many times slower.
 * @param {number} x @param {number} z
 */
export function flatLength(x, z) {
  return Math.sqrt(x * x + z * z);
}

/** @param {Position} a @param {Position} b */
export function distanceBetween(a, b) {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/**
 * The turn from one angle to another, the short way round. Any angles will do.
 * @param {number} from @param {number} to
 */
export function turnBetween(from, to) {
  return to - from - FULL_TURN * Math.round((to - from) / FULL_TURN);
}

/**
 * The shortest distance between two boxes; 0 if they touch.
 * @param {Box} a @param {Box} b
 */
export function gapBetween(a, b) {
  const x = Math.max(0, Math.abs(a.x - b.x) - a.halfX - b.halfX);
  const y = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  const z = Math.max(0, Math.abs(a.z - b.z) - a.halfZ - b.halfZ);
  return Math.sqrt(x * x + y * y + z * z);
}

/** @returns {Box} */
export function emptyBox() {
  return { x: 0.5, y: 0.5, z: 0.5, halfX: 0.5, halfZ: 0.5, height: 0.5 };
}

/**
 * A copy of a box's size, standing somewhere else.
 * @param {Box} into @param {Box} sized @param {number} x @param {number} y @param {number} z
 */
export function standBox(into, sized, x, y, z) {
  into.x = x;
  into.y = y;
  into.z = z;
  into.halfX = sized.halfX;
  into.halfZ = sized.halfZ;
  into.height = sized.height;
  return into;
}

/**
 * Where an entity really is. In Arena a model's `position` is its anchor, which need not be its centre.
 * @param {Entity} entity @param {Box} into
 */
export function readEntityBox(entity, into) {
  const { position, bounds, anchorOffset, meshScale } = entity;
  into.x = position.x;
  into.y = position.y - bounds.y;
  into.z = position.z;
  into.halfX = bounds.x;
  into.halfZ = bounds.z;
  into.height = 2 * bounds.y;
  if (!anchorOffset || !entity.mesh) return into;
  const x = anchorOffset.x * meshScale.x;
  const y = anchorOffset.y * meshScale.y;
  const z = anchorOffset.z * meshScale.z;
  const { w: axisX, x: axisY, y: axisZ, z: cosine } = entity.meshOrientation;
  const crossX = 2 * (axisY * z - axisZ * y);
  const crossY = 2 * (axisZ * x - axisX * z);
  const crossZ = 2 * (axisX * y - axisY * x);
  into.x -= x + cosine * crossX + axisY * crossZ - axisZ * crossY;
  into.y -= y + cosine * crossY + axisZ * crossX - axisX * crossZ;
  into.z -= z + cosine * crossZ + axisX * crossY - axisY * crossX;
  return into;
}
