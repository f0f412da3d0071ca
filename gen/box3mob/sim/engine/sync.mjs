// Copies state between the solver and the script objects. Scripts read values rounded to 1/256, and a field is sent
// back, whole, only if it differs from what they were shown.
import { Quaternion, rotationMatrix } from "./quaternion.mjs";
import { Vector3 } from "./vector.mjs";

/** @import {EntityRecord} from "./record.mjs" */

/** What the scripts were last shown. NaN at first, so that everything counts as written. */
export class Shown {
  position = new Float64Array(3).fill(NaN);
  velocity = new Float64Array(3).fill(NaN);
  bounds = new Float64Array(3).fill(NaN);
  scale = new Float64Array(3).fill(NaN);
  orientation = new Float64Array(4).fill(NaN);
  mass = NaN;
  friction = NaN;
  mesh = "";
  /** Whether the pass began with damage enabled and hit points left. */
  mortal = false;
}

const given = new Float64Array(4);
const matrix = new Float64Array(9);

/** @param {number} value */
const round = (value) => Math.round(value * 256) / 256 + 0;

/** Health is kept in 256ths in 32 signed bits: it wraps at 8,388,608, and Infinity is 0. @param {number} value */
const storedHealth = (value) => (Math.round(value * 256) | 0) / 256;

/** NaN counts as 0. @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, +value || 0));

/** Whether `given` differs from what was shown. @param {Float64Array} shown */
const differs = (shown) => given[0] !== shown[0] || given[1] !== shown[1] || given[2] !== shown[2];

/** @param {any} value */
function readFields(value) {
  given[0] = value?.x;
  given[1] = value?.y;
  given[2] = value?.z;
}

/** Reads into `given`. Anything but a vector or an array, a plain {x, y, z} too, is zero. @param {unknown} value */
function readVector(value) {
  if (value instanceof Vector3) {
    given[0] = value.x;
    given[1] = value.y;
    given[2] = value.z;
  } else {
    for (let a = 0; a < 3; a++) given[a] = Array.isArray(value) ? value[a] : 0;
  }
}

/** @param {EntityRecord} record */
function takeOrientation({ entity, shown, orientation }) {
  const value = entity.meshOrientation;
  if (value instanceof Quaternion) {
    given[0] = value.w;
    given[1] = value.x;
    given[2] = value.y;
    given[3] = value.z;
  } else {
    for (let a = 0; a < 4; a++) given[a] = Array.isArray(value) ? value[a] : 0;
  }
  if (!differs(shown.orientation) && given[3] === shown.orientation[3]) return false;
  const length = Math.sqrt(given[0] ** 2 + given[1] ** 2 + given[2] ** 2 + given[3] ** 2);
  for (let a = 0; a < 4; a++) orientation[a] = length > 0 ? given[a] / length : Number(a === 3);
  return true;
}

/** A model's box is the upright one around its scaled, rotated mesh, and turns about the anchor. @param {EntityRecord} record */
function fitBoxToMesh({ sim, mesh, scale, orientation, offset, body }) {
  rotationMatrix(orientation, matrix);
  const anchor = sim.editor === "arena" ? mesh?.anchor : undefined;
  for (let a = 0; a < 3; a++) {
    let half = 0;
    let shift = 0;
    for (let b = 0; b < 3 && mesh; b++) {
      half += Math.abs(matrix[3 * a + b] * scale[b] * mesh.size[b]) / 2;
      if (anchor) shift += matrix[3 * a + b] * scale[b] * anchor[b];
    }
    if (mesh) body.half[a] = clamp(half, 1 / 256, 256);
    body.centre[a] += offset[a] - shift;
    offset[a] = shift;
  }
}

/** Hands the solver what scripts wrote. @param {EntityRecord} record */
export function takeWrites(record) {
  const { entity, body, shown, offset } = record;
  readFields(entity.position);
  if (differs(shown.position)) for (let a = 0; a < 3; a++) body.centre[a] = given[a] - offset[a];
  readVector(entity.velocity);
  if (differs(shown.velocity)) for (let a = 0; a < 3; a++) body.velocity[a] = clamp(given[a], -128, 128);
  if (record.bounds === record.ownBounds) for (let a = 0; a < 3; a++) given[a] = record.boundsValues[a];
  else readVector(record.bounds);
  const resized = differs(shown.bounds);
  if (resized) for (let a = 0; a < 3; a++) body.half[a] = clamp(given[a], 1 / 256, 256);
  readVector(entity.meshScale);
  const rescaled = differs(shown.scale);
  if (rescaled) for (let a = 0; a < 3; a++) record.scale[a] = given[a] || 0;
  const turned = takeOrientation(record);
  const swapped = entity.mesh !== shown.mesh;
  if (swapped) {
    record.mesh = record.sim.meshes.get(entity.mesh);
    shown.mesh = entity.mesh;
  }
  if (swapped || (record.mesh && (resized || rescaled || turned))) fitBoxToMesh(record);
  if (entity.mass !== shown.mass) body.mass = clamp(entity.mass, 1 / 16, 256);
  if (entity.friction !== shown.friction) body.friction = clamp(entity.friction, 0, 512);
  body.restitution = clamp(entity.restitution, 0, 1);
  body.collides = Boolean(entity.collides);
  body.fixed = Boolean(entity.fixed);
  body.gravity = Boolean(entity.gravity);
}

/** Raises `onDie` if the pass that just ended took the entity's last hit point. @param {EntityRecord} record */
export function noticeDeath(record) {
  const { entity, shown, lastBlow } = record;
  if (shown.mortal && !(entity.hp > 0)) {
    const fields = { entity, attacker: null, damageType: "", ...lastBlow };
    record.sim.raise("Die", record.events, fields, record.sim.passTick);
    record.playOwnSound("dieSound");
  }
  record.lastBlow = null;
}

/**
 * Rewrites whatever object the field holds, in place, even one that another entity shares.
 * @param {EntityRecord} record @param {any} target @param {Float64Array} shown
 */
function showVector({ sim }, target, shown) {
  if (!(target instanceof Vector3) && (Object(target) !== target || Array.isArray(target))) return sim.vector(shown);
  target.x = shown[0];
  target.y = shown[1];
  target.z = shown[2];
  return target;
}

/** Shows scripts the state after a step. @param {EntityRecord} record */
export function showState(record) {
  const { entity, body, shown, mesh, sim } = record;
  for (let a = 0; a < 3; a++) {
    shown.position[a] = round(body.centre[a] + record.offset[a]);
    shown.velocity[a] = round(body.velocity[a]);
    shown.bounds[a] = round(body.half[a]);
    shown.scale[a] = round(record.scale[a]);
    record.boundsValues[a] = shown.bounds[a];
    record.anchor[a] = mesh?.anchor?.[a] ?? 0;
  }
  for (let a = 0; a < 4; a++) shown.orientation[a] = round(record.orientation[a]);
  entity.position = showVector(record, entity.position, shown.position);
  entity.velocity = showVector(record, entity.velocity, shown.velocity);
  entity.meshScale = showVector(record, entity.meshScale, shown.scale);
  // Another entity's guarded vector cannot be written through.
  if (record.bounds !== record.ownBounds) record.bounds = record.ownBounds;
  if (!(entity.meshOrientation instanceof Quaternion)) entity.meshOrientation = new Quaternion(0, 0, 0, 1);
  const { orientation } = shown;
  entity.meshOrientation.set(orientation[0], orientation[1], orientation[2], orientation[3]);
  if (Array.isArray(entity.meshOffset)) entity.meshOffset = sim.vector(entity.meshOffset);
  entity.mass = shown.mass = round(body.mass);
  entity.friction = shown.friction = round(body.friction);
  entity.restitution = body.restitution;
  if (!mesh) entity.mesh = shown.mesh = "";
  // Written only when storing changes it, since a script may have put an accessor there.
  const hp = storedHealth(entity.hp);
  if (entity.hp !== hp) entity.hp = hp;
  entity.maxHp = storedHealth(entity.maxHp);
  shown.mortal = Boolean(entity.enableDamage) && hp > 0;
  record.placed = true;
}
