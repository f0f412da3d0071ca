// Places inside blocks that can be broken. They are nodes like any other, with the time to break in as their toll,
// so a short open way wins and a long one does not.

import { blockAt } from "../engine.mjs";
import { hooks } from "../game.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { SOFT_ROOF, WALLED } from "../nav/graph.mjs";
import { addPlace, blockCostAt, column, flagPlace, placeRules } from "../nav/places.mjs";
import { isOnMap, mergeColumns, nextBit, SKY, terrain } from "../nav/terrain.mjs";
import { DIG_DEPTH } from "../nav/way.mjs";
import { byBlockId } from "../report.mjs";

/** @import { Graph } from "../nav/graph.mjs" */

/** @type {Map<WaySettings, {ids: Map<number, number>, bits: Int32Array}>} */
const hardLayers = new Map();
const blockedBits = new Int32Array(64);
const hardBits = new Int32Array(64);
const wetBits = new Int32Array(64);
const floorBits = new Int32Array(64);

/** @param {WaySettings[]} ways */
export function planTunnels(ways) {
  hooks.start.unshift(() => {
    for (const way of ways.filter(({ breaks }) => breaks.length > 0)) {
      const layer = { ids: byBlockId(way.breaks), bits: new Int32Array(terrain.solid.length) };
      hardLayers.set(way, layer);
      terrain.layers.push(layer);
    }
  });
  placeRules.push(addTunnels);
}

/** @param {Graph} graph @param {number} x @param {number} z */
function addTunnels(graph, x, z) {
  const { way, headroom } = graph;
  const layer = hardLayers.get(way);
  if (!layer) return;
  mergeColumns(blockedBits, terrain.solid, x, z, way.cells);
  mergeColumns(hardBits, layer.bits, x, z, way.cells);
  mergeColumns(wetBits, terrain.fluid, x, z, way.cells);
  findFloorsNearAir(x, z, way.cells);
  for (let y = nextBit(floorBits, 0, 1, 0); y < SKY; y = nextBit(floorBits, 0, y + 1, 0)) {
    const top = y + headroom;
    const isOpen = nextBit(blockedBits, 0, y, 0) >= top;
    const isBarred = nextBit(hardBits, 0, y, 0) < top || nextBit(wetBits, 0, y, 0) < top;
    if (isOpen || isBarred) continue;
    const toll = blockCostAt(graph, x, y - 1, z) + breakingToll(layer.ids, x, y, z, way.cells);
    addPlace(y, nextBit(blockedBits, 0, top, 0), WALLED, toll);
    spendSteps(Math.min(2, (way.cells[0] * headroom * way.cells[2]) / 8));
  }
  for (let index = 0; index < column.count; index++) {
    const place = column.places[index];
    const isRoofSoft = place.ceiling < SKY && nextBit(hardBits, 0, place.ceiling, 0) > place.ceiling;
    if (isRoofSoft) flagPlace(place, SOFT_ROOF);
  }
  spendSteps(1);
}

/**
 * A body holds each block in as many places of its route as it is long, so each of them takes that share of the cost.
 * @param {Map<number, number>} costs @param {number} x @param {number} y @param {number} z @param {Triple} cells
 */
function breakingToll(costs, x, y, z, [sizeX, sizeY, sizeZ]) {
  let total = 0;
  for (let level = y; level < y + sizeY; level++) {
    for (let row = z; row < z + sizeZ; row++) {
      for (let cell = x; cell < x + sizeX; cell++) total += costs.get(blockAt(cell, level, row)) || 0;
    }
  }
  return total / ((sizeX + sizeZ) / 2);
}

/**
 * Sets `floorBits` at each height that has a block under it, and air beside it or just below that. Without the
 * limit, every block of a hill would be a node.
 * @param {number} x @param {number} z @param {Triple} cells
 */
function findFloorsNearAir(x, z, cells) {
  const { words, sizeX, solid } = terrain;
  let airBelow = 0;
  for (let word = 0; word < words; word++) {
    let air = 0;
    for (let cell = x - DIG_DEPTH; cell < x + cells[0] + DIG_DEPTH; cell++) {
      if (isOnMap(cell, z)) air |= ~solid[(cell + z * sizeX) * words + word];
    }
    for (let row = z - DIG_DEPTH; row < z + cells[2] + DIG_DEPTH; row++) {
      if (isOnMap(x, row)) air |= ~solid[(x + row * sizeX) * words + word];
    }
    const supported = (blockedBits[word] << 1) | (word > 0 ? blockedBits[word - 1] >>> 31 : 0);
    floorBits[word] = supported & (air | (air << 1) | (airBelow >>> 31));
    airBelow = air;
  }
}
