// From a position to the node that stands for it.

import { standBox } from "../geometry.mjs";
import { SHUNNED } from "./graph.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Graph } from "./graph.mjs" */

/** A player stays on a ledge while any part of their box is over it. */
const LEDGE_OVERHANG = 0.45;

/**
 * The node whose cell holds the middle of a body, at or under its feet. -1 if there is none.
 * @param {Graph} graph @param {number} x @param {number} y @param {number} z
 */
export function nodeHolding(graph, x, y, z) {
  // Furniture counts as whole blocks, so feet on top of it can be most of a block under their node.
  const node = graph.nodeUnder(Math.floor(x - graph.middleX + 0.5), y + 0.95, Math.floor(z - graph.middleZ + 0.5));
  return node >= 0 && y < graph.ceiling[node] ? node : -1;
}

/**
 * The best node for a point that may be in the air, on the very edge of a ledge or too near a wall for a wide body.
 * Whole numbers name a cell. -1 if the point is inside a block or over nothing.
 * @param {Graph} graph @param {Position} point
 */
export function nodeNear(graph, point) {
  const { cells } = graph.way;
  const isCell = Number.isInteger(point.x) && Number.isInteger(point.z);
  const x = isCell ? point.x + 0.5 : point.x;
  const z = isCell ? point.z + 0.5 : point.z;
  // A body of odd width stands on the middle of a named cell, and one of even width on its corner.
  const centreX = (x + point.x) / 2;
  const centreZ = (z + point.z) / 2;
  let best = -1;
  let least = Infinity;
  for (let row = Math.floor(z - LEDGE_OVERHANG) - cells[2] + 1; row < z + LEDGE_OVERHANG; row++) {
    for (let cell = Math.floor(x - LEDGE_OVERHANG) - cells[0] + 1; cell < x + LEDGE_OVERHANG; cell++) {
      const node = graph.nodeUnder(cell, point.y + 0.5, row);
      if (node < 0 || point.y >= graph.ceiling[node]) continue;
      const depth = Math.abs(point.y - graph.y[node]);
      const offCentre = Math.abs(cell + graph.middleX - centreX) + Math.abs(row + graph.middleZ - centreZ);
      const isBeside = cell > x || cell + cells[0] <= x || row > z || row + cells[2] <= z;
      if (isBeside && depth > 0.5) continue;
      const badness = 100 * Math.round(depth) + (graph.flags[node] & SHUNNED ? 50 : 0) + offCentre;
      if (badness >= least) continue;
      least = badness;
      best = node;
    }
  }
  return best;
}

/**
 * Where the feet of a body are that stands on a node.
 * @param {Graph} graph @param {number} node
 * @returns {Position}
 */
export function feetAt(graph, node) {
  return { x: graph.x[node] + graph.middleX, y: graph.y[node], z: graph.z[node] + graph.middleZ };
}

/**
 * Stands a copy of a body on a node.
 * @param {Box} into @param {Box & {graph: Graph}} body @param {number} node
 */
export function boxOnNode(into, body, node) {
  const { graph } = body;
  return standBox(into, body, graph.centreX(node), graph.y[node], graph.centreZ(node));
}
