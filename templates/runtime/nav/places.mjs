// Finds where a body can stand in one column: on any part of its footprint, with all of it free above.

import { blockAt } from "../engine.mjs";
import { spendSteps } from "./budget.mjs";
import { AFLOAT, REMOVED, SHUNNED, SPRUNG, TOLLED, WET } from "./graph.mjs";
import { isOnPad, mergeColumns, nextBit, SKY, terrain } from "./terrain.mjs";

/** @import { Graph } from "./graph.mjs" */
/** @typedef {{y: number, ceiling: number, flags: number, toll: number}} Place */

const solidColumn = new Int32Array(64);
const fluidColumn = new Int32Array(64);

/** The places of the column in hand, lowest first. Entries past `count` are kept for reuse. */
export const column = { places: /** @type {Place[]} */ ([]), count: 0 };

/**
 * Optional features that add places to the column in hand, or change them.
 * @type {((graph: Graph, x: number, z: number) => void)[]}
 */
export const placeRules = [];

/**
 * Brings a column's nodes up to date. The terrain under its footprint must have been read.
 * @param {Graph} graph @param {number} x @param {number} z
 * @param {number[]} changed Receives the nodes that are new, altered or removed.
 */
export function placeColumn(graph, x, z, changed) {
  const { cells } = graph.way;
  column.count = 0;
  if (x + cells[0] <= terrain.sizeX && z + cells[2] <= terrain.sizeZ) {
    const opening = terrain.openings.get(graph.way.opens);
    mergeColumns(solidColumn, opening ? opening.bits : terrain.solid, x, z, cells);
    mergeColumns(fluidColumn, terrain.fluid, x, z, cells);
    let ceiling = nextBit(solidColumn, 0, 0, 0);
    while (ceiling < SKY) {
      const floor = nextBit(solidColumn, 0, ceiling, -1);
      ceiling = nextBit(solidColumn, 0, floor, 0);
      if (ceiling - floor >= graph.headroom) addFloor(graph, x, floor, z, ceiling);
    }
    for (const rule of placeRules) rule(graph, x, z);
  }
  storePlaces(graph, x, z, changed);
  spendSteps(0.5 + (cells[0] * cells[2] * (graph.blockCosts.size > 0 ? 1 + column.count : 1)) / 16);
}

/** @param {Graph} graph @param {number} x @param {number} y @param {number} z @param {number} ceiling */
function addFloor(graph, x, y, z, ceiling) {
  const { water, wadeDepth } = graph.way;
  const firstFluid = nextBit(fluidColumn, 0, y, 0);
  if (firstFluid >= y + graph.headroom) {
    addPlace(y, ceiling, isOnPad(x, y, z, graph.way.cells) ? SPRUNG | TOLLED : 0, blockCostAt(graph, x, y - 1, z));
    return;
  }
  const surface = Math.min(ceiling, nextBit(fluidColumn, 0, firstFluid, -1));
  const deep = surface - y > wadeDepth;
  const shunned = water === "avoid" || (water === "wade" && deep);
  const fluidCost = blockCostAt(graph, x, firstFluid, z);
  addPlace(y, ceiling, shunned ? WET | SHUNNED : WET, Math.max(fluidCost, blockCostAt(graph, x, y - 1, z)));
  if (water === "swim" && deep && ceiling - surface + 1 >= graph.headroom) {
    addPlace(surface - 1, ceiling, WET | AFLOAT, blockCostAt(graph, x, surface - 1, z));
  }
}

/**
 * The extra cost of the worst block in one layer of a footprint. Infinity if one is forbidden.
 * @param {Graph} graph @param {number} x @param {number} y @param {number} z
 */
export function blockCostAt(graph, x, y, z) {
  const costs = graph.blockCosts;
  if (costs.size === 0) return 0;
  const { cells } = graph.way;
  let worst = 0;
  for (let row = z; row < z + cells[2]; row++) {
    for (let cell = x; cell < x + cells[0]; cell++) worst = Math.max(worst, costs.get(blockAt(cell, y, row)) || 0);
  }
  return worst;
}

/** @param {number} y @param {number} ceiling @param {number} flags @param {number} toll */
export function addPlace(y, ceiling, flags, toll) {
  const { places } = column;
  let index = column.count++;
  const place = places[index] || { y, ceiling, flags, toll };
  for (; index > 0 && places[index - 1].y > y; index--) places[index] = places[index - 1];
  places[index] = place;
  place.y = y;
  place.ceiling = ceiling;
  place.flags = flags | (toll === Infinity ? SHUNNED : toll > 0 ? TOLLED : 0);
  place.toll = toll === Infinity ? 0 : toll;
}

/**
 * Whether any part of a body that stands on a place would be in a box of cells.
 * @param {Graph} graph @param {number} x @param {number} y @param {number} z @param {CellBox} box
 */
export function reachesCells({ way: { cells } }, x, y, z, { low, high }) {
  const isOver = x + cells[0] > low[0] && x < high[0] && z + cells[2] > low[2] && z < high[2];
  return isOver && y + cells[1] > low[1] && y < high[1];
}

/** @param {Place} place @param {number} toll */
export function tollPlace(place, toll) {
  place.flags |= TOLLED;
  place.toll += toll;
}

/** @param {Place} place @param {number} flags */
export function flagPlace(place, flags) {
  place.flags |= flags;
}

/**
 * A place that was there before keeps its node, and so routes through it stay good.
 * @param {Graph} graph @param {number} x @param {number} z @param {number[]} changed
 */
function storePlaces(graph, x, z, changed) {
  let old = graph.lowestNode[x + z * graph.sizeX];
  let below = -1;
  graph.lowestNode[x + z * graph.sizeX] = -1;
  for (let index = 0; index <= column.count; index++) {
    const y = index < column.count ? column.places[index].y : SKY;
    for (; old >= 0 && graph.y[old] < y; old = graph.nodeAbove[old]) {
      graph.flags[old] = REMOVED;
      graph.linkCount[old] = 0;
      changed.push(old);
    }
    if (index === column.count) break;
    const { ceiling, flags, toll } = column.places[index];
    const kept = old >= 0 && graph.y[old] === y;
    const node = kept ? old : graph.addNode(x, y, z);
    if (kept) old = graph.nodeAbove[old];
    else if (graph.landmarks) graph.landmarks.forget(node);
    const same = graph.ceiling[node] === ceiling && graph.flags[node] === flags;
    if (!kept || !same || (graph.hasTolls && graph.toll[node] !== toll)) changed.push(node);
    graph.ceiling[node] = ceiling;
    graph.flags[node] = flags;
    if (graph.hasTolls) {
      graph.toll[node] = toll;
      graph.tollUnits[node] = graph.inUnits(toll);
    }
    graph.nodeAbove[node] = -1;
    if (below >= 0) graph.nodeAbove[below] = node;
    else graph.lowestNode[x + z * graph.sizeX] = node;
    below = node;
  }
}
