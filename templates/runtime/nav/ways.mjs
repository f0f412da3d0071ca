// All the ways of moving, and what they share: the terrain, its edits and the furniture that stands on it.

import { findEntities, watchBlocks } from "../engine.mjs";
import { game } from "../game.mjs";
import { emptyBox, readEntityBox } from "../geometry.mjs";
import { isCellCurrent, isOnMap, openTerrain, patchOf, terrain } from "./terrain.mjs";
import { Way } from "./way.mjs";

/** Further ways are prepared when a monster first needs them. */
const WAYS_PREPARED_AHEAD = 8;
/** A body in the next cell clears furniture that pokes into its own by less than this. */
const FURNITURE_TOLERANCE = 0.09;

export const navigation = {
  /** @type {WaySettings[]} */
  settings: [],
  /** @type {Way[]} */
  ways: [],
  /** @type {Map<number, Way>} */
  wayByIndex: new Map(),
  /** @type {Map<Entity, CellBox>} */
  furniture: new Map(),
};

/** To be called while the script loads, before the map's own code can save a setter in a variable. */
export function watchEdits() {
  const namesBlocks = navigation.settings.some((way) => way.costs.length + way.forbidden.length + way.breaks.length);
  watchBlocks((x, y, z) => {
    const inside = isOnMap(x, z) && y >= 0 && y < terrain.sizeY;
    if (inside && (namesBlocks || !isCellCurrent(x, y, z))) rereadColumn(x, z);
  });
}

/** To be called on the first tick. */
export function openNavigation() {
  openTerrain();
  for (let index = 0; index < Math.min(navigation.settings.length, WAYS_PREPARED_AHEAD); index++) wayAt(index);
}

/** @param {number} index */
export function wayAt(index) {
  let way = navigation.wayByIndex.get(index);
  if (way === undefined) {
    way = new Way(navigation.settings[index]);
    navigation.wayByIndex.set(index, way);
    navigation.ways.push(way);
  }
  return way;
}

/** @param {number} x @param {number} z */
export function rereadColumn(x, z) {
  if (!isOnMap(x, z)) return;
  terrain.isRead[x + z * terrain.sizeX] = 0;
  for (const way of navigation.ways) way.noteEdit(x, z);
}

const furnitureBox = emptyBox();

let furnitureScannedAt = -Infinity;

/**
 * Fixed, colliding entities stop a body as blocks do. Nothing announces that one has come, gone or moved.
 * @param {number} staleTicks A scan that is younger than this will do.
 */
export function scanFurniture(staleTicks) {
  if (game.engineTick - furnitureScannedAt < staleTicks) return;
  furnitureScannedAt = game.engineTick;
  /** @type {Map<Entity, CellBox>} */
  const found = new Map();
  const known = navigation.furniture;
  /** @type {CellBox[]} */
  const changed = [];
  for (const entity of findEntities("*")) {
    if (!entity.fixed || !entity.collides || entity.isPlayer) continue;
    const cells = cellsOf(entity);
    const before = known.get(entity);
    const same =
      before && cells.low.every((low, axis) => low === before.low[axis] && cells.high[axis] === before.high[axis]);
    found.set(entity, cells);
    if (same) known.delete(entity);
    else changed.push(cells);
  }
  changed.push(...known.values());
  navigation.furniture = found;
  if (changed.length === 0) return;
  terrain.furniture.clear();
  for (const cells of found.values()) listUnderPatches(cells);
  for (const { low, high } of changed) {
    for (let z = low[2]; z < high[2]; z++) for (let x = low[0]; x < high[0]; x++) rereadColumn(x, z);
  }
}

/**
 * @param {Entity} entity
 * @returns {CellBox}
 */
function cellsOf(entity) {
  const { x, y, z, halfX, halfZ, height } = readEntityBox(entity, furnitureBox);
  const first = (/** @type {number} */ edge) => Math.max(0, Math.floor(edge + FURNITURE_TOLERANCE));
  const end = (/** @type {number} */ edge, /** @type {number} */ size) =>
    Math.min(size, Math.ceil(edge - FURNITURE_TOLERANCE));
  // Nothing steps up by itself in Box3, so even a rug is in the way.
  const top = Math.min(terrain.sizeY, Math.ceil(y + height - 0.01));
  return {
    low: [first(x - halfX), first(y), first(z - halfZ)],
    high: [end(x + halfX, terrain.sizeX), top, end(z + halfZ, terrain.sizeZ)],
  };
}

/** @param {CellBox} cells */
function listUnderPatches(cells) {
  for (let z = cells.low[2] & ~15; z < cells.high[2]; z += 16) {
    for (let x = cells.low[0] & ~15; x < cells.high[0]; x += 16) {
      const listed = terrain.furniture.get(patchOf(x, z));
      if (listed) listed.push(cells);
      else terrain.furniture.set(patchOf(x, z), [cells]);
    }
  }
}

/** The size of the typed arrays that route finding holds. */
export function navigationBytes() {
  /** @type {Set<object>} */
  const parts = new Set([terrain, ...terrain.layers, ...navigation.ways]);
  let bytes = 0;
  for (const part of parts) {
    for (const value of Object.values(part)) {
      if (ArrayBuffer.isView(value)) bytes += value.byteLength;
      else if (value && typeof value === "object" && !(value instanceof Map)) parts.add(value);
    }
  }
  return bytes;
}
