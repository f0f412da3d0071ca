// The map's colliding entities. Fixed ones are furniture, and count as blocks. Nothing announces that one has come,
// gone or moved.

import { findEntities, isProxy } from "../engine.mjs";
import { game } from "../game.mjs";
import { distanceBetween, emptyBox, readEntityBox } from "../geometry.mjs";
import { patchOf, terrain } from "./terrain.mjs";
import { rereadColumn } from "./ways.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @typedef {CellBox & {box: Box, entity: Entity}} Piece */

/** A body in the next cell clears furniture that pokes into its own by less than this. */
const FURNITURE_TOLERANCE = 0.09;

/** @type {Map<Entity, Piece>} */
let pieces = new Map();
/** @type {Entity[]} */
let loose = [];
/** @type {WeakMap<Entity, Position>} Loose entities that would not budge, and where. */
const wedged = new WeakMap();
/** @type {WeakSet<Entity>} The map may make one solid for a moment. */
const monsterModels = new WeakSet();
let furnitureScannedAt = -Infinity;

/** @param {Entity} model */
export function neverTakeForFurniture(model) {
  monsterModels.add(model);
}

/** The colliding entities that can be pushed, but for players and monsters. */
export function looseEntities() {
  return loose;
}

/** Until it moves. @param {Entity} entity */
export function treatAsFurniture(entity) {
  const { x, y, z } = entity.position;
  wedged.set(entity, { x, y, z });
  furnitureScannedAt = -Infinity;
}

/** @param {number} staleTicks A scan that is younger than this will do. */
export function scanFurniture(staleTicks) {
  if (game.engineTick - furnitureScannedAt < staleTicks) return;
  furnitureScannedAt = game.engineTick;
  const known = pieces;
  /** @type {Piece[]} */
  const changed = [];
  pieces = new Map();
  loose = [];
  for (const entity of findEntities("*")) {
    if (!entity.collides || entity.isPlayer || monsterModels.has(entity) || isProxy(entity)) continue;
    const place = entity.fixed ? null : wedged.get(entity);
    if (!entity.fixed && !(place && distanceBetween(place, entity.position) < 0.3)) {
      loose.push(entity);
      continue;
    }
    const piece = pieceOf(entity);
    const before = known.get(entity);
    const isSame =
      before && piece.low.every((low, axis) => low === before.low[axis] && piece.high[axis] === before.high[axis]);
    pieces.set(entity, isSame ? Object.assign(before, piece) : piece);
    if (isSame) known.delete(entity);
    else changed.push(piece);
  }
  changed.push(...known.values());
  if (changed.length === 0) return;
  terrain.furniture.clear();
  for (const piece of pieces.values()) listUnderPatches(piece);
  changed.forEach(rereadCells);
}

/** For one that means something else to routes than it did. @param {Entity} entity */
export function rereadFurniture(entity) {
  const piece = pieces.get(entity);
  if (piece) rereadCells(piece);
}

/** @param {CellBox} cells */
function rereadCells({ low, high }) {
  for (let z = low[2]; z < high[2]; z++) for (let x = low[0]; x < high[0]; x++) rereadColumn(x, z);
}

/**
 * @param {Entity} entity
 * @returns {Piece}
 */
function pieceOf(entity) {
  const box = readEntityBox(entity, emptyBox());
  const { x, y, z, halfX, halfZ, height } = box;
  // A thin one that lies along the edge between two cells has the one that its middle is in.
  const first = (/** @type {number} */ middle, /** @type {number} */ half) =>
    Math.max(0, Math.floor(Math.min(middle, middle - half + FURNITURE_TOLERANCE)));
  const end = (/** @type {number} */ middle, /** @type {number} */ half, /** @type {number} */ size) =>
    Math.min(size, Math.max(Math.floor(middle) + 1, Math.ceil(middle + half - FURNITURE_TOLERANCE)));
  // Nothing steps up by itself in Box3, so even a rug is in the way.
  const top = Math.min(terrain.sizeY, Math.ceil(y + height - 0.01));
  return {
    box,
    entity,
    low: [first(x, halfX), Math.max(0, Math.floor(y + FURNITURE_TOLERANCE)), first(z, halfZ)],
    high: [end(x, halfX, terrain.sizeX), top, end(z, halfZ, terrain.sizeZ)],
  };
}

/** @param {Piece} piece */
function listUnderPatches(piece) {
  for (let z = piece.low[2] & ~15; z < piece.high[2]; z += 16) {
    for (let x = piece.low[0] & ~15; x < piece.high[0]; x += 16) {
      const listed = terrain.furniture.get(patchOf(x, z));
      if (listed) listed.push(piece);
      else terrain.furniture.set(patchOf(x, z), [piece]);
    }
  }
}
