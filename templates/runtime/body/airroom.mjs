// Finds room for a flyer, which needs no ground.

import { isSheltered } from "../game.mjs";
import { distanceBetween, emptyBox, gapBetween, standBox } from "../geometry.mjs";
import { isBoxBlocked, isOnMap, terrain } from "../nav/terrain.mjs";
import { cellsAround } from "./surroundings.mjs";

/** @import { Box } from "../geometry.mjs" */

const MOST_AIR_SPREAD = 24;
const AIR_SPARE_GAP = 0.05;
const AIR_STEPS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, 1, 0],
  [0, -1, 0],
];

/** @param {Box} box */
function isInOpenAir({ x, y, z, halfX, halfZ, height }) {
  if (!(x >= halfX && z >= halfZ && y >= 0) || (terrain.words > 0 && !isOnMap(x + halfX, z + halfZ))) return false;
  return !isBoxBlocked(x - halfX, y + 0.01, z - halfZ, x + halfX, y + height, z + halfZ);
}

/**
 * The nearest place connected to a point at which a body fits, apart from others; or null.
 * @param {Box} size @param {Triple} cells @param {Position} point @param {Box[]} others
 * @returns {Position | null}
 */
export function findRoomAloft(size, cells, point, others) {
  const box = standBox(emptyBox(), size, point.x, point.y, point.z);
  if (isInOpenAir(box) && others.every((other) => gapBetween(box, other) > AIR_SPARE_GAP))
    return { x: point.x, y: point.y, z: point.z };
  for (const group of cellsAround(point, cells[1] > 1)) {
    const stands = [];
    for (const { x, y, z } of group) {
      for (let index = 0; index < cells[0] * cells[2]; index++)
        stands.push({
          x: x - (index % cells[0]) + cells[0] / 2,
          y,
          z: z - Math.floor(index / cells[0]) + cells[2] / 2,
        });
    }
    const start = stands
      .sort((a, b) => distanceBetween(a, point) - distanceBetween(b, point))
      .find(({ x, y, z }) => isInOpenAir(standBox(box, size, x, y, z)));
    if (start) return spreadAloft(start, size, others);
  }
  return null;
}

/** Goes outwards through open air, so that nobody is put on the far side of a wall. @param {Position} start @param {Box} size @param {Box[]} others */
function spreadAloft(start, size, others) {
  const keyOf = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ z) => (x * 256 + y) * 256 + z;
  const taken = new Set();
  for (const other of others) {
    if (gapBetween(standBox(emptyBox(), size, start.x, start.y, start.z), other) > 2 * MOST_AIR_SPREAD) continue;
    const [offX, offY, offZ] = [other.x - start.x, other.y - start.y, other.z - start.z];
    const spanX = other.halfX + size.halfX + AIR_SPARE_GAP;
    const spanZ = other.halfZ + size.halfZ + AIR_SPARE_GAP;
    for (let x = Math.ceil(offX - spanX); x <= offX + spanX; x++) {
      for (let z = Math.ceil(offZ - spanZ); z <= offZ + spanZ; z++) {
        for (let y = Math.ceil(offY - size.height - AIR_SPARE_GAP); y <= offY + other.height + AIR_SPARE_GAP; y++)
          taken.add(keyOf(x, y, z));
      }
    }
  }
  const box = standBox(emptyBox(), size, start.x, start.y, start.z);
  const maySheltered = isSheltered(box);
  const offsets = new Map([[0, [0, 0, 0]]]);
  for (const [key, offset] of offsets) {
    if (!taken.has(key)) return { x: start.x + offset[0], y: start.y + offset[1], z: start.z + offset[2] };
    for (const step of AIR_STEPS) {
      const [x, y, z] = offset.map((part, axis) => part + step[axis]);
      if (offsets.has(keyOf(x, y, z)) || Math.hypot(x, y, z) > MOST_AIR_SPREAD) continue;
      standBox(box, size, start.x + x, start.y + y, start.z + z);
      if (isInOpenAir(box) && (maySheltered || !isSheltered(box))) offsets.set(keyOf(x, y, z), [x, y, z]);
    }
  }
  return null;
}
