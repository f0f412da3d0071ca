// The open cells that are connected to a point, nearest first by the way there and never through a wall.

import { isSolidBlock } from "../engine.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";

/** How far the way may be, and how far over or under the point it may lead. */
const LONGEST_DETOUR = 10;
const STEEPEST_DETOUR = 3;
/** From a point inside a block, open air is looked for this far to each side. */
const THICKEST_COVER = 4;
/** Each is x, y, z and what the step counts for. Climbing is dear, so that the room comes before the top of its wall. */
const CELL_STEPS = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [0, 0, 1, 1],
  [0, 0, -1, 1],
  [0, -1, 0, 1],
  [0, 1, 0, 3],
];
// A way may lead out of a slit or a piece of furniture that the point is in, but not into one.
const OPEN_CELL = 0;
const SLIT_CELL = 1;
const FURNISHED_CELL = 2;
const BLOCK_CELL = 3;

/**
 * Yields the cells in groups that are equally far.
 * @param {Position} point @param {boolean} isTall Whether an opening one block high is closed to the body.
 * @returns {Generator<Position[]>}
 */
export function* cellsAround(point, isTall) {
  const origin = { x: Math.floor(point.x), y: Math.floor(point.y + 0.01), z: Math.floor(point.z) };
  /** @type {Position[][]} */
  const byDistance = [nearestOutsideBlocks(origin)];
  const seen = new Set();
  const isNew = (/** @type {Position} */ { x, y, z }) => {
    const key = ((x - origin.x) * 64 + (y - origin.y)) * 64 + (z - origin.z);
    return !seen.has(key) && Boolean(seen.add(key));
  };
  for (let distance = 0; distance <= LONGEST_DETOUR; distance++) {
    const cells = (byDistance[distance] || []).filter(isNew);
    yield cells;
    for (const cell of cells) {
      const tightness = tightnessAt(cell, isTall);
      for (const [x, y, z, length] of CELL_STEPS) {
        const next = { x: cell.x + x, y: cell.y + y, z: cell.z + z };
        if (Math.abs(next.y - origin.y) > STEEPEST_DETOUR || tightnessAt(next, isTall) > tightness) continue;
        if (!byDistance[distance + length]) byDistance[distance + length] = [];
        byDistance[distance + length].push(next);
      }
    }
  }
}

/** @param {Position} cell @param {boolean} isTall */
function tightnessAt({ x, y, z }, isTall) {
  if (y < 0 || isSolidBlock(x, y, z)) return BLOCK_CELL;
  if (isBoxBlocked(x, y, z, x + 1, y + 1, z + 1)) return FURNISHED_CELL;
  return isTall && isSolidBlock(x, y - 1, z) && isSolidBlock(x, y + 1, z) ? SLIT_CELL : OPEN_CELL;
}

/**
 * The cell itself, unless it is a block. One in a floor means the room above, so the way down counts double.
 * @param {Position} cell
 */
function nearestOutsideBlocks(cell) {
  if (cell.y >= 0 && !isSolidBlock(cell.x, cell.y, cell.z)) return [cell];
  /** @type {Position[]} */
  let nearest = [];
  let least = Infinity;
  for (let y = Math.max(-STEEPEST_DETOUR, -cell.y); y <= STEEPEST_DETOUR; y++) {
    for (let z = -THICKEST_COVER; z <= THICKEST_COVER; z++) {
      for (let x = -THICKEST_COVER; x <= THICKEST_COVER; x++) {
        const distance = Math.abs(x) + Math.max(y, -2 * y) + Math.abs(z);
        if (distance > least || isSolidBlock(cell.x + x, cell.y + y, cell.z + z)) continue;
        if (distance < least) nearest = [];
        least = distance;
        nearest.push({ x: cell.x + x, y: cell.y + y, z: cell.z + z });
      }
    }
  }
  return nearest;
}
