// A copy of the map as bits, one column at a time and only when asked for. Box3 has no way to read many blocks at
// once, and with bits one operation finds the next floor or ceiling.

import { BOUNCE_PAD_ID, blockAt, isFluid, isSolidBlock, mapShape } from "../engine.mjs";

/** @import { Box } from "../geometry.mjs" */

/** The height of the open sky. */
export const SKY = 30000;
const BLOCKS_READ_PER_STEP = 16;

export const terrain = {
  sizeX: 0,
  sizeY: 0,
  sizeZ: 0,
  /** 32-bit words in a column. 0 until the first tick, before which the map's size is not known. */
  words: 0,
  solid: new Int32Array(0),
  fluid: new Int32Array(0),
  isRead: new Uint8Array(0),
  /** @type {Map<number, number[]>} The heights of the bounce pads in each column that has any. */
  pads: new Map(),
  /**
   * For monsters that break blocks: what is solid once the blocks with these ids are left out.
   * @type {{ids: Map<number, number>, bits: Int32Array}[]}
   */
  layers: [],
  /**
   * For monsters that open doors, by the doors' tag: what is solid once those are left out.
   * @type {Map<string | null, {doors: Set<Entity>, bits: Int32Array}>}
   */
  openings: new Map(),
  /**
   * Each piece of furniture with the cells that it fills, listed under each patch of 16 by 16 columns that it touches.
   * @type {Map<number, (CellBox & {box: Box, entity: Entity})[]>}
   */
  furniture: new Map(),
};

export function openTerrain() {
  const { x, y, z } = mapShape();
  terrain.sizeX = x;
  terrain.sizeY = y;
  terrain.sizeZ = z;
  terrain.words = Math.ceil(y / 32);
  terrain.solid = new Int32Array(x * z * terrain.words);
  terrain.fluid = new Int32Array(x * z * terrain.words);
  terrain.isRead = new Uint8Array(x * z);
}

/** @param {number} x @param {number} z */
export function isOnMap(x, z) {
  return x >= 0 && z >= 0 && x < terrain.sizeX && z < terrain.sizeZ;
}

/** @param {number} x @param {number} z */
export function patchOf(x, z) {
  return (x >> 4) + ((z >> 4) << 12);
}

/**
 * Reads a column unless its copy is current. Returns the steps of work that took.
 * @param {number} x @param {number} z
 */
export function readColumn(x, z) {
  const column = x + z * terrain.sizeX;
  if (terrain.isRead[column]) return 0;
  terrain.isRead[column] = 1;
  const { words, sizeY, pads } = terrain;
  if (pads.size > 0) pads.delete(column);
  for (let word = 0; word < words; word++) {
    const end = Math.min(sizeY, 32 * word + 32);
    let solid = 0;
    let fluid = 0;
    for (let y = 32 * word; y < end; y++) {
      const block = blockAt(x, y, z);
      if (block === 0) continue;
      if (isFluid(block)) fluid |= 1 << y;
      else solid |= 1 << y;
      if (block === BOUNCE_PAD_ID) pads.set(column, [...(pads.get(column) || []), y]);
    }
    terrain.solid[column * words + word] = solid;
    terrain.fluid[column * words + word] = fluid;
  }
  for (const layer of terrain.layers) readLayer(layer, x, z);
  for (const { bits } of terrain.openings.values())
    bits.set(terrain.solid.subarray(column * words, (column + 1) * words), column * words);
  if (terrain.furniture.size > 0) addFurniture(x, z);
  return (sizeY * (1 + terrain.layers.length)) / BLOCKS_READ_PER_STEP;
}

/** @param {{ids: Map<number, number>, bits: Int32Array}} layer @param {number} x @param {number} z */
function readLayer({ ids, bits }, x, z) {
  const first = (x + z * terrain.sizeX) * terrain.words;
  bits.fill(0, first, first + terrain.words);
  for (let y = nextBit(terrain.solid, first, 0, 0); y < SKY; y = nextBit(terrain.solid, first, y + 1, 0)) {
    if (!ids.has(blockAt(x, y, z))) bits[first + (y >> 5)] |= 1 << y;
  }
}

/** @param {number} x @param {number} z */
function addFurniture(x, z) {
  const first = (x + z * terrain.sizeX) * terrain.words;
  for (const { low, high, entity } of terrain.furniture.get(patchOf(x, z)) || []) {
    if (x < low[0] || x >= high[0] || z < low[2] || z >= high[2]) continue;
    for (let y = low[1]; y < high[1]; y++) {
      terrain.solid[first + (y >> 5)] |= 1 << y;
      for (const { bits } of terrain.layers) bits[first + (y >> 5)] |= 1 << y;
      for (const { doors, bits } of terrain.openings.values()) if (!doors.has(entity)) bits[first + (y >> 5)] |= 1 << y;
    }
  }
}

/** @param {number} column @param {number} y */
function isPad(column, y) {
  return terrain.pads.size > 0 && (terrain.pads.get(column) || []).includes(y);
}

/** Whether feet at a height have a bounce pad under any part of a footprint. @param {number} x @param {number} y @param {number} z @param {Triple} cells */
export function isOnPad(x, y, z, cells) {
  for (let row = z; terrain.pads.size > 0 && row < z + cells[2]; row++) {
    for (let cell = x; cell < x + cells[0]; cell++) if (isPad(cell + row * terrain.sizeX, y - 1)) return true;
  }
  return false;
}

/**
 * The lowest height from `y` up at which a column has a set bit, or a clear one if `flip` is -1.
 * @param {Int32Array} bits
 * @param {number} first The column's first word.
 * @param {number} y
 * @param {0 | -1} flip
 */
export function nextBit(bits, first, y, flip) {
  for (let word = y >> 5, mask = -1 << y; word < terrain.words; word++, mask = -1) {
    const found = (bits[first + word] ^ flip) & mask;
    if (found !== 0) return 32 * word + 31 - Math.clz32(found & -found);
  }
  return flip ? Math.max(y, 32 * terrain.words) : SKY;
}

/**
 * Joins the columns under a footprint into one, in which a bit is set if it is set in any of them.
 * @param {Int32Array} into @param {Int32Array} bits @param {number} x @param {number} z @param {Triple} cells
 */
export function mergeColumns(into, bits, x, z, cells) {
  const { words, sizeX } = terrain;
  for (let word = 0; word < words; word++) {
    let merged = 0;
    for (let row = z; row < z + cells[2]; row++) {
      for (let column = x; column < x + cells[0]; column++) merged |= bits[(column + row * sizeX) * words + word];
    }
    into[word] = merged;
  }
}

/**
 * Whether a box, given by its low and high corners, holds any part of a block or of furniture.
 * @param {number} lowX @param {number} lowY @param {number} lowZ
 * @param {number} highX @param {number} highY @param {number} highZ
 */
export function isBoxBlocked(lowX, lowY, lowZ, highX, highY, highZ) {
  const bottom = Math.max(0, Math.floor(lowY));
  for (let z = Math.floor(lowZ); z < highZ; z++) {
    for (let x = Math.floor(lowX); x < highX; x++) {
      if (terrain.words === 0) {
        for (let y = bottom; y < highY; y++) if (isSolidBlock(x, y, z)) return true;
      } else if (isOnMap(x, z)) {
        readColumn(x, z);
        if (nextBit(terrain.solid, (x + z * terrain.sizeX) * terrain.words, bottom, 0) < highY) return true;
      }
    }
  }
  return false;
}

/**
 * Whether the copy says of a cell what the map says now, as it does when a block only changes colour.
 * @param {number} x @param {number} y @param {number} z
 */
export function isCellCurrent(x, y, z) {
  const column = x + z * terrain.sizeX;
  const word = column * terrain.words + (y >> 5);
  const block = blockAt(x, y, z);
  const solid = (terrain.solid[word] & (1 << y)) !== 0;
  const fluid = (terrain.fluid[word] & (1 << y)) !== 0;
  if (isPad(column, y) !== (block === BOUNCE_PAD_ID)) return false;
  return terrain.isRead[column] === 1 && fluid === isFluid(block) && (solid || fluid) === (block !== 0);
}
