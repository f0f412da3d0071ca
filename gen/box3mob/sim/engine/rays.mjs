// Rays and box searches. Both use the solver's boxes, so they miss what the running pass has moved or made.
import { AIR, FLUID, ID_MASK, MATTER } from "./facts.mjs";
import { matcher } from "./selectors.mjs";

/** @import {Point} from "./facts.mjs" */
/** @import {EntityRecord} from "./record.mjs" */
/** @import {Sim} from "./sim.mjs" */
/** @typedef {{maxDistance?: number, ignoreFluid?: boolean, ignoreVoxel?: boolean, ignoreEntities?: boolean, ignoreSelector?: string}} RayOptions */

/** The axis of the face through which the last successful `enterBox` went in; -1 from inside. */
let enteredAxis = -1;

/**
 * How far along a ray a box begins: 0 from inside, Infinity on a miss.
 * @param {number[]} from @param {number[]} heading @param {ArrayLike<number>} centre @param {ArrayLike<number>} half
 */
function enterBox(from, heading, centre, half) {
  let enter = 0;
  let leave = Infinity;
  let axis = -1;
  for (let a = 0; a < 3; a++) {
    const offset = centre[a] - from[a];
    if (heading[a] === 0) {
      if (!(Math.abs(offset) <= half[a])) return Infinity;
      continue;
    }
    const middle = offset / heading[a];
    const span = half[a] / Math.abs(heading[a]);
    if (middle - span > enter) {
      enter = middle - span;
      axis = a;
    }
    leave = Math.min(leave, middle + span);
    if (!(enter <= leave)) return Infinity;
  }
  enteredAxis = axis;
  return enter;
}

/**
 * Walks the cells along a ray to the first block.
 * @param {import("./grid.mjs").Grid} grid @param {number[]} from @param {number[]} heading @param {number} limit
 * @param {boolean} [ignoreFluid]
 */
function firstBlock(grid, from, heading, limit, ignoreFluid) {
  // Box3's bug: a component of negative zero makes the ray miss every block.
  if (heading.some((part) => Object.is(part, -0)) || heading.every((part) => part === 0)) return null;
  const size = [grid.nx, grid.ny, grid.nz];
  const middle = size.map((side) => side / 2);
  let distance = enterBox(from, heading, middle, middle);
  if (distance === Infinity) return null;
  let axis = enteredAxis;
  const cell = from.map((start, a) => Math.floor(start + heading[a] * distance));
  while (distance <= limit) {
    const value = grid.at(cell[0], cell[1], cell[2]);
    const matter = MATTER[value & ID_MASK];
    if (matter !== AIR && !(ignoreFluid && matter === FLUID)) return { distance, axis, cell, value };
    distance = Infinity;
    for (let a = 0; a < 3; a++) {
      const crossing = heading[a] === 0 ? Infinity : (cell[a] + (heading[a] > 0 ? 1 : 0) - from[a]) / heading[a];
      if (crossing < distance) {
        distance = crossing;
        axis = a;
      }
    }
    cell[axis] += Math.sign(heading[axis]);
    if (heading[axis] > 0 ? cell[axis] >= size[axis] : cell[axis] < 0) break;
  }
  return null;
}

/**
 * @param {Sim} sim @param {Point} origin @param {Point} direction @param {RayOptions} [options]
 * @param {EntityRecord} [clicker] a player's own clicks do not hit them
 */
export function raycast(sim, origin, direction, options, clicker) {
  const { maxDistance = Infinity, ignoreFluid, ignoreVoxel, ignoreEntities, ignoreSelector } = options ?? {};
  const from = [origin.x, origin.y, origin.z];
  const length = Math.hypot(direction.x, direction.y, direction.z) || 1;
  const heading = [direction.x / length, direction.y / length, direction.z / length];
  let block = ignoreVoxel ? null : firstBlock(sim.grid, from, heading, maxDistance, ignoreFluid);
  let distance = block?.distance ?? maxDistance;
  let axis = block?.axis ?? -1;
  /** @type {any} */
  let hitEntity = null;
  const isIgnored = ignoreSelector ? matcher(ignoreSelector) : null;
  for (const record of ignoreEntities ? [] : sim.records) {
    if (!record.placed || record === clicker || isIgnored?.(record)) continue;
    const reached = enterBox(from, heading, record.body.centre, record.body.half);
    // Strictly nearer, so a tie goes to the older entity.
    if (!(reached < distance)) continue;
    distance = reached;
    axis = enteredAxis;
    hitEntity = record.entity;
    block = null;
  }
  const hit = block !== null || hitEntity !== null;
  // A block's normal points out of it, an entity's into it.
  const normal = heading.map((part, a) => (a === axis ? Math.sign(part) * (block ? -1 : 1) : 0));
  return {
    hit,
    hitEntity,
    hitVoxel: block?.value ?? 0,
    origin: sim.vector(from),
    direction: sim.vector(heading),
    distance,
    hitPosition: sim.vector(from.map((start, a) => (hit ? start + heading[a] * distance : 0))),
    normal: sim.vector(normal),
    voxelIndex: sim.vector(block?.cell ?? [0, 0, 0]),
  };
}

/** @param {EntityRecord} record @param {{lo: Point, hi: Point}} box */
export function overlaps({ placed, body: { centre, half } }, { lo, hi }) {
  return (
    placed &&
    centre[0] + half[0] > lo.x &&
    centre[0] - half[0] < hi.x &&
    centre[1] + half[1] > lo.y &&
    centre[1] - half[1] < hi.y &&
    centre[2] + half[2] > lo.z &&
    centre[2] - half[2] < hi.z
  );
}
