// Finds room for a body. One that starts inside a block or another body is thrown out hard, or falls through the map.

import { blockAt, findEntities, isFluid } from "../engine.mjs";
import { game, isSheltered } from "../game.mjs";
import { emptyBox, gapBetween, readEntityBox, standBox } from "../geometry.mjs";
import { SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { isBoxBlocked, isOnMap, terrain } from "../nav/terrain.mjs";
import { navigation } from "../nav/ways.mjs";
import { cellsAround } from "./surroundings.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */

/** How far a crowd may spread from one point. */
const MOST_SPREAD = 32;
const SPARE_GAP = 0.05;

/**
 * The feature that finds room for flyers.
 * @type {((size: Box, cells: Triple, point: Position, others: Box[]) => Position | null)[]}
 */
export const roomsAloft = [];

/** The height of what a box would land on; 0 over nothing. @param {Box} box */
export function floorUnder(box) {
  const fall = dropHeight(box);
  const isOverNothing = !isBoxBlocked(
    box.x - box.halfX,
    0,
    box.z - box.halfZ,
    box.x + box.halfX,
    box.y + box.height,
    box.z + box.halfZ,
  );
  return fall >= 0 ? box.y - fall : isOverNothing ? 0 : box.y;
}

/**
 * The nearest place connected to a point at which a body fits, over ground and apart from others; or null.
 * @param {KindSettings} kind @param {Position} point @param {Agent | null} self
 * @returns {Position | null}
 */
export function findRoom(kind, point, self) {
  const size = { x: 0, y: 0, z: 0, halfX: kind.half[0], halfZ: kind.half[2], height: 2 * kind.half[1] };
  const box = emptyBox();
  /** @type {Box[]} */
  const others = findEntities("*")
    .filter((entity) => entity.isPlayer || isLooseModel(entity))
    .map((entity) => readEntityBox(entity, emptyBox()));
  for (const agent of game.agents) if (agent.alive && agent !== self) others.push(agent.body);

  if (kind.flies) return roomsAloft[0](size, navigation.settings[kind.way].cells, point, others);

  for (const y of [point.y, Math.ceil(point.y)]) {
    standBox(box, size, point.x, y, point.z);
    // One that is let go in the air must not land on another's head.
    const fall = dropHeight(box);
    if (fall < 0) continue;
    box.y -= fall;
    box.height += fall;
    if (others.every((other) => gapBetween(box, other) > SPARE_GAP)) return { x: point.x, y, z: point.z };
  }
  const start = nearestStand(size, navigation.settings[kind.way].cells, point);
  return start && spreadFrom(start, size, others);
}

/**
 * Fixed ones are furniture, and so part of the terrain.
 * @param {Entity} entity
 */
function isLooseModel({ collides, fixed, mesh }) {
  return collides && !fixed && mesh !== "";
}

/**
 * How far a box would fall; -1 if it is inside a block, over nothing or over the map's edge.
 * @param {Box} box
 */
function dropHeight({ x, y, z, halfX, halfZ, height }) {
  if (x < halfX || z < halfZ || (terrain.words > 0 && !isOnMap(x + halfX, z + halfZ))) return -1;
  if (isBoxBlocked(x - halfX, y + 0.01, z - halfZ, x + halfX, y + height, z + halfZ)) return -1;
  for (let floor = Math.min(1024, Math.floor(y + 0.01)); floor > 0; floor--) {
    if (isBoxBlocked(x - halfX, floor - 1, z - halfZ, x + halfX, floor, z + halfZ)) return Math.max(0, y - floor);
  }
  return -1;
}

/**
 * The nearest point at which the body stands squarely in its cells.
 * @param {Box} size @param {Triple} cells @param {Position} point
 */
function nearestStand(size, cells, point) {
  const box = emptyBox();
  const tried = new Set();
  for (const group of cellsAround(point, cells[1] > 1)) {
    let best = null;
    let least = Infinity;
    for (const cell of group) {
      for (let footprint = 0; footprint < cells[0] * cells[2]; footprint++) {
        const x = cell.x - (footprint % cells[0]) + cells[0] / 2;
        const z = cell.z - Math.floor(footprint / cells[0]) + cells[2] / 2;
        const distance = Math.hypot(x - point.x, cell.y - point.y, z - point.z);
        const key = (Math.round(x - point.x) * 128 + Math.round(z - point.z)) * 128 + cell.y;
        if (distance >= least || tried.has(key)) continue;
        tried.add(key);
        const fall = dropHeight(standBox(box, size, x, cell.y, z));
        if (fall < 0) continue;
        least = distance;
        best = { x, y: cell.y - fall, z };
      }
    }
    if (best) return best;
  }
  return null;
}

/**
 * Walks outwards from a stand to the first one that is free, so that nobody is put on the far side of a wall.
 * @param {Position} start @param {Box} size @param {Box[]} others
 */
function spreadFrom(start, size, others) {
  const keyOf = (/** @type {number} */ x, /** @type {number} */ z) =>
    Math.round(x - start.x) * 256 + Math.round(z - start.z);
  /** @type {Map<number, Box[]>} */
  const othersNear = new Map();
  for (const other of others) {
    if (Math.abs(other.x - start.x) > 2 * MOST_SPREAD || Math.abs(other.z - start.z) > 2 * MOST_SPREAD) continue;
    const spanX = other.halfX + size.halfX + SPARE_GAP;
    const spanZ = other.halfZ + size.halfZ + SPARE_GAP;
    for (let z = start.z + Math.ceil(other.z - spanZ - start.z); z <= other.z + spanZ; z++) {
      for (let x = start.x + Math.ceil(other.x - spanX - start.x); x <= other.x + spanX; x++) {
        othersNear.set(keyOf(x, z), [...(othersNear.get(keyOf(x, z)) || []), other]);
      }
    }
  }
  const box = emptyBox();
  const stands = new Map([[keyOf(start.x, start.z), start]]);
  for (const [key, stand] of stands) {
    standBox(box, size, stand.x, stand.y, stand.z);
    if ((othersNear.get(key) || []).every((other) => gapBetween(box, other) > SPARE_GAP && !isOver(other, box)))
      return stand;
    for (let side = 0; side < 4; side++) {
      const x = stand.x + SIDE_X[side];
      const z = stand.z + SIDE_Z[side];
      if (stands.has(keyOf(x, z)) || Math.hypot(x - start.x, z - start.z) > MOST_SPREAD) continue;
      let fall = dropHeight(standBox(box, size, x, stand.y, z));
      const canRise = fall < 0 && dropHeight(standBox(box, size, stand.x, stand.y + 1, stand.z)) >= 0;
      if (canRise) fall = dropHeight(standBox(box, size, x, stand.y + 1, z));
      const next = { x, y: box.y - fall, z };
      if (fall >= 0 && fall <= 1 && (isBadGround(start, size) || !isBadGround(next, size)))
        stands.set(keyOf(x, z), next);
    }
  }
  return null;
}

/**
 * A crowd does not spread into a fluid, or with any corner into a safe zone.
 * @param {Position} stand @param {Box} size
 */
function isBadGround({ x, y, z }, size) {
  const isCornerSheltered = (/** @type {number} */ side) =>
    isSheltered(standBox(emptyBox(), size, x + SIDE_X[side] * size.halfX, y, z + SIDE_Z[side] * size.halfZ));
  return isFluid(blockAt(x, y, z)) || [4, 5, 6, 7].some(isCornerSheltered);
}

/**
 * Whether one box would fall onto another in the same column.
 * @param {Box} upper @param {Box} lower
 */
function isOver(upper, lower) {
  return upper.y > lower.y && upper.y - dropHeight(upper) < lower.y + lower.height;
}
