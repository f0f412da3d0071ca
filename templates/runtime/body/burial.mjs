// Box3 pushes a body out of a block by the shortest way. From a block in its head that is into the floor, and from
// several it may be nowhere. So a monster is moved out of new blocks before the solver sees them.

import { isSolidBlock, watchBlocks } from "../engine.mjs";
import { game } from "../game.mjs";
import { rereadColumn } from "../nav/ways.mjs";
import { reportFailure } from "../report.mjs";

/** @import { Body } from "./body.mjs" */

/** Out of an overlap that is less than this, the solver's own push does no harm. */
const GRAZE_DEPTH = 0.05;
/** A player presses a body into a wall by less than this. */
const PRESSED_DEPTH = 0.25;
const MOST_EXIT_CELLS = 1000;
const EXIT_STEPS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, 1, 0],
];

/** @param {(cells: CellBox) => void} check */
export function whenBlocksFill(check) {
  /** @type {CellBox | null} Round all the cells that the running handler has filled. */
  let filled = null;
  watchBlocks((x, y, z) => {
    if (game.living === 0 || !isSolidBlock(x, y, z)) return;
    if (filled === null) {
      const cells = /** @type {CellBox} */ ({ low: [x, y, z], high: [x, y, z] });
      filled = cells;
      // The map may edit after this script's tick, and may not have finished. A promise runs as its handler returns.
      Promise.resolve()
        .then(() => {
          filled = null;
          check(cells);
        })
        .catch((error) => reportFailure("box3mob", error));
    }
    const { low, high } = filled;
    [x, y, z].forEach((cell, axis) => {
      low[axis] = Math.min(low[axis], cell);
      high[axis] = Math.max(high[axis], cell + 1);
    });
  });
}

/** @param {Body} body @param {CellBox} cells */
export function reachesInto({ proxy, halfX, halfZ, height }, { low, high }) {
  const { x, y, z } = proxy.position;
  const isLevel = y + height / 2 - GRAZE_DEPTH > low[1] && y - height / 2 + GRAZE_DEPTH < high[1];
  return isLevel && x + halfX > low[0] && x - halfX < high[0] && z + halfZ > low[2] && z - halfZ < high[2];
}

/**
 * For a body that is inside a block, where to look for room; otherwise null.
 * @param {Body} body @param {CellBox | null} filled Round the new blocks. With null, an edit may have gone unseen, or the map may have put it there.
 */
export function wayOutOfBlocks({ proxy, halfX, halfZ, height }, filled) {
  const depth = filled ? GRAZE_DEPTH : Math.min(PRESSED_DEPTH, 0.9 * Math.min(halfX, halfZ, height / 2));
  const { x, y, z } = proxy.position;
  // At an endless or unknown position the loops below would not end.
  if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e6)) return null;
  const feet = y - height / 2;
  let isBuried = false;
  for (let cellZ = Math.floor(z - halfZ + depth); cellZ < z + halfZ - depth; cellZ++) {
    for (let cellX = Math.floor(x - halfX + depth); cellX < x + halfX - depth; cellX++) {
      for (let cellY = Math.floor(feet + depth); cellY < feet + height - depth; cellY++) {
        if (isSolidBlock(cellX, cellY, cellZ)) isBuried = true;
      }
    }
  }
  if (!isBuried) return null;
  for (let cellZ = Math.floor(z - halfZ); cellZ < z + halfZ; cellZ++) {
    for (let cellX = Math.floor(x - halfX); cellX < x + halfX; cellX++) rereadColumn(cellX, cellZ);
  }
  const point = { x, y: Math.ceil(feet - GRAZE_DEPTH), z };
  return filled && isSolidBlock(x, point.y, z) ? exitFrom(filled, point) : point;
}

/**
 * The nearest open cell by way of the new blocks alone, so that nobody is put on the far side of an old wall.
 * @param {CellBox} filled @param {Position} point
 */
function exitFrom({ low, high }, point) {
  const cells = new Map([["0,0,0", [0, 0, 0]]]);
  for (const offset of cells.values()) {
    const at = [point.x + offset[0], point.y + offset[1], point.z + offset[2]];
    if (!isSolidBlock(at[0], at[1], at[2])) return { x: at[0], y: at[1], z: at[2] };
    if (cells.size > MOST_EXIT_CELLS || at.some((part, axis) => part < low[axis] || part >= high[axis])) continue;
    for (const step of EXIT_STEPS) {
      const next = offset.map((part, axis) => part + step[axis]);
      if (!cells.has(String(next))) cells.set(String(next), next);
    }
  }
  return point;
}
