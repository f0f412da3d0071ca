// Small searches round a node, which are over at once.

import { MOVE_BITS, MOVE_MASK, SHUNNED, WALLED } from "./graph.mjs";
import { Heap } from "./heap.mjs";
import { ALL_SIDES, SIDE_X, SIDE_Z } from "./moves.mjs";
import { strideFrom } from "./shortcut.mjs";

/** @import { Graph } from "./graph.mjs" */

const nearbyHeap = new Heap();
/** @type {WeakMap<Graph, {version: number, byNode: Map<number, boolean>}>} */
const bottlenecks = new WeakMap();

/**
 * Dijkstra's search, in blocks, that breaks nothing. It takes no diagonal, which would lead between two who stand corner
 * to corner. Returns the node that each was reached from.
 * @param {Graph} graph @param {number} start
 * @param {(node: number, isOneWay: boolean) => number} tollOf Infinity bars a node.
 * @param {(node: number) => number} estimate
 * @param {(node: number, blocks: number) => boolean} visit Returns whether to go on.
 */
function searchNearby(graph, start, tollOf, estimate, visit) {
  const { links, firstLink, linkCount, moveCost, unitsBack, flags, hasTolls, toll } = graph;
  const costs = new Map([[start, 0]]);
  /** @type {Map<number, number>} */
  const parents = new Map();
  nearbyHeap.size = 0;
  nearbyHeap.push(start, 0);
  while (nearbyHeap.size > 0) {
    const node = nearbyHeap.pop();
    const blocks = /** @type {number} */ (costs.get(node));
    if (blocks < 0) continue;
    if (!visit(node, blocks)) break;
    costs.set(node, -1);
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const next = links[index] >>> MOVE_BITS;
      const move = links[index] & MOVE_MASK;
      if (graph.x[next] !== graph.x[node] && graph.z[next] !== graph.z[node]) continue;
      const known = costs.get(next);
      let through = blocks + (moveCost[move] + (hasTolls ? toll[next] : 0)) / graph.way.weights.straight;
      if (flags[next] & (SHUNNED | WALLED) || (known !== undefined && through >= known)) continue;
      through += tollOf(next, unitsBack[move] < 0);
      if (through >= (known === undefined ? Infinity : known)) continue;
      costs.set(next, through);
      parents.set(next, node);
      nearbyHeap.push(next, through + estimate(next));
    }
  }
  return parents;
}

/**
 * Visits the nodes that can be walked to and back from, nearest first.
 * @param {Graph} graph @param {number} start @param {(node: number) => number} tollOf
 * @param {(node: number, blocks: number) => boolean} visit Returns whether to go on.
 */
export function visitNearby(graph, start, tollOf, visit) {
  searchNearby(
    graph,
    start,
    (node, isOneWay) => (isOneWay ? Infinity : tollOf(node)),
    () => 0,
    visit,
  );
}

/**
 * Empty if none is found among `mostNodes`.
 * @param {Graph} graph @param {number} start @param {number} goal @param {(node: number) => number} tollOf
 * @param {number} mostNodes
 */
export function routeNearby(graph, start, goal, tollOf, mostNodes) {
  const { x, z } = graph;
  let left = mostNodes;
  const estimate = (/** @type {number} */ node) => Math.abs(x[node] - x[goal]) + Math.abs(z[node] - z[goal]);
  const parents = searchNearby(graph, start, tollOf, estimate, (node) => node !== goal && left-- > 0);
  const route = [];
  if (!parents.has(goal)) return [];
  for (let node = goal; node !== start; node = /** @type {number} */ (parents.get(node))) route.push(node);
  return [start, ...route.reverse()];
}

/**
 * Whether a node is in a door, on a bridge or the like, or at the mouth of one.
 * @param {Graph} graph @param {number} node
 */
export function isBottleneck(graph, node) {
  if (graph.openSides[node] === ALL_SIDES) return false;
  const known = bottlenecks.get(graph) || { version: -1, byNode: new Map() };
  if (known.version !== graph.version) {
    known.version = graph.version;
    known.byNode.clear();
    bottlenecks.set(graph, known);
  }
  let isOne = known.byNode.get(node);
  if (isOne === undefined) {
    isOne = findBottleneck(graph, node);
    known.byNode.set(node, isOne);
  }
  return isOne;
}

/** @param {Graph} graph @param {number} node */
function findBottleneck(graph, node) {
  for (let side = 0; side < 4; side++) {
    const next = strideFrom(graph, node, SIDE_X[side], SIDE_Z[side]);
    if (next >= 0 && (isNarrow(graph, next, side) || isNarrow(graph, node, side))) return true;
  }
  return false;
}

/**
 * Whether no more than two can go abreast towards one side.
 * @param {Graph} graph @param {number} node @param {number} side
 */
function isNarrow(graph, node, side) {
  let width = 1;
  for (let hand = -1; hand <= 1; hand += 2) {
    const [x, z] = [hand * SIDE_Z[side], hand * SIDE_X[side]];
    for (let beside = strideFrom(graph, node, x, z); beside >= 0 && width < 3; width++)
      beside = strideFrom(graph, beside, x, z);
  }
  return width < 3;
}
