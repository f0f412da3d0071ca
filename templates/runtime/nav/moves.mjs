// Links each node to its neighbours, by moves that a body can really make.

import { spendSteps } from "./budget.mjs";
import { AFLOAT, DIVE, MOVE_BITS, SHUNNED, SOFT_ROOF, SPRUNG, TOLLED, WALK, WALLED, WET } from "./graph.mjs";

/** @import { Graph } from "./graph.mjs" */

/** The eight directions, in the order of their bits in `openSides`: four along axes, then four diagonals. */
export const SIDE_X = [1, -1, 0, 0, 1, -1, 1, -1];
export const SIDE_Z = [0, 0, 1, -1, 1, 1, -1, -1];
export const ALL_SIDES = 255;

/** A monster that is in a place it shuns takes the shortest way out. */
const SHUNNED_FACTOR = 8;
/** A move onto a bounce pad or off one counts as this many blocks more: about the most that a table can hold. */
const PAD_BLOCKS = 64;
const BAD_GROUND = SHUNNED | TOLLED;
const PRICED_FLAGS = WET | SHUNNED | AFLOAT;
const STEP = 0;
const DIAGONAL = 1;
const STEP_UNDER_SOFT_ROOF = 2;
const STRAIGHT_DOWN = 3;

const foundLinks = { links: new Int32Array(255), count: 0 };
const levelNeighbours = new Int32Array(4);

/**
 * Optional features that add links to the node in hand.
 * @type {((graph: Graph, node: number) => void)[]}
 */
export const linkRules = [];

/** @param {number} node @param {number} move */
export function addLink(node, move) {
  if (move >= 0 && foundLinks.count < foundLinks.links.length) {
    foundLinks.links[foundLinks.count++] = (node << MOVE_BITS) | move;
  }
}

/**
 * Brings a node's links up to date. Returns whether they changed.
 * @param {Graph} graph @param {number} node
 */
export function linkNode(graph, node) {
  const { y, ceiling, flags, nodeAbove, headroom } = graph;
  const x = graph.x[node];
  const z = graph.z[node];
  const own = flags[node];
  // A body may brush past bad ground only if it is on such ground already.
  const closed = WALLED | (BAD_GROUND & ~own);
  let open = 0;
  foundLinks.count = 0;
  for (let side = 0; side < 4; side++) {
    levelNeighbours[side] = -1;
    for (let other = graph.lowestAt(x + SIDE_X[side], z + SIDE_Z[side]); other >= 0; other = nodeAbove[other]) {
      // A step needs the body's whole height free above the upper floor, on the lower side as well.
      const needed = Math.max(y[node], y[other]) + headroom;
      const lacking = needed - Math.min(ceiling[node], ceiling[other]);
      if (lacking <= 0) addLink(other, moveOf(graph, STEP, node, other));
      else if (lacking === 1 && isRoofSoft(graph, node, needed) && isRoofSoft(graph, other, needed)) {
        addLink(other, moveOf(graph, STEP_UNDER_SOFT_ROOF, node, other));
      }
      if (y[other] !== y[node] || flags[other] & WALLED) continue;
      levelNeighbours[side] = other;
      if ((flags[other] & closed) === 0) open |= 1 << side;
    }
  }
  for (let side = 4; side < 8 && (own & WALLED) === 0; side++) {
    const alongX = levelNeighbours[SIDE_X[side] > 0 ? 0 : 1];
    const alongZ = levelNeighbours[SIDE_Z[side] > 0 ? 2 : 3];
    if (alongX < 0 || alongZ < 0) continue;
    const other = graph.nodeUnder(x + SIDE_X[side], y[node], z + SIDE_Z[side]);
    if (other < 0 || y[other] !== y[node]) continue;
    if ((flags[alongX] | flags[alongZ]) & BAD_GROUND & ~(own & flags[other])) continue;
    addLink(other, moveOf(graph, DIAGONAL, node, other));
    if ((flags[other] & closed) === 0) open |= 1 << side;
  }
  if (own & WET) linkDives(graph, node);
  for (const rule of linkRules) rule(graph, node);
  graph.openSides[node] = open;
  spendSteps(1.5);
  return graph.setLinks(node, foundLinks.links, foundLinks.count);
}

/** @param {Graph} graph @param {number} node @param {number} needed */
function isRoofSoft(graph, node, needed) {
  return graph.ceiling[node] >= needed || (graph.flags[node] & SOFT_ROOF) !== 0;
}

/**
 * Joins the surface of deep water to the bottom under it.
 * @param {Graph} graph @param {number} node
 */
function linkDives(graph, node) {
  const afloat = graph.flags[node] & AFLOAT;
  const other = afloat ? graph.nodeUnder(graph.x[node], graph.y[node] - 1, graph.z[node]) : graph.nodeAbove[node];
  if (other >= 0 && (afloat || graph.flags[other] & AFLOAT)) addLink(other, moveOf(graph, STRAIGHT_DOWN, node, other));
}

/**
 * The number of a move, or -1 if it can be made in neither direction.
 * @param {Graph} graph @param {number} shape @param {number} from @param {number} to
 */
function moveOf(graph, shape, from, to) {
  const rise = graph.y[to] - graph.y[from];
  const fromFlags = graph.flags[from] & PRICED_FLAGS;
  const toFlags = graph.flags[to] & PRICED_FLAGS;
  const sprung = (graph.flags[from] | graph.flags[to]) & SPRUNG ? 1 : 0;
  const key = (rise << 9) | (sprung << 8) | (fromFlags << 5) | (toFlags << 2) | shape;
  let move = graph.moveByShape.get(key);
  if (move === undefined) {
    const surcharge = sprung * PAD_BLOCKS * graph.way.weights.straight;
    const there = surcharge + priceOf(graph.way, shape, rise, fromFlags, toFlags);
    const back = surcharge + priceOf(graph.way, shape, -rise, toFlags, fromFlags);
    move = Math.min(there, back) < Infinity ? graph.moveWith(shape === STRAIGHT_DOWN ? DIVE : WALK, there, back) : -1;
    graph.moveByShape.set(key, move);
  }
  return move;
}

/** @param {WaySettings} way @param {number} shape @param {number} rise @param {number} from @param {number} to */
function priceOf({ weights, climb, drop, breaks, water }, shape, rise, from, to) {
  if (to & SHUNNED && !(from & SHUNNED)) return Infinity;
  if (shape === STRAIGHT_DOWN) return weights.water * Math.abs(rise);
  // A swimmer's feet are a block under the surface, which is what a climb or a drop is measured from.
  if (rise > climb + (from & AFLOAT ? 1 : 0) || -rise > drop + (to & AFLOAT ? 1 : 0)) return Infinity;
  const wet = to & WET && water !== "avoid";
  let price = wet ? weights.water : weights.straight;
  if (shape === DIAGONAL) price = wet ? weights.waterDiagonal : weights.diagonal;
  if (rise !== 0) price = Math.max(rise > 0 ? rise * weights.up : -rise * weights.down, wet ? weights.water : 0);
  if (shape === STEP_UNDER_SOFT_ROOF) price += Math.max(...breaks.map(([, cost]) => cost));
  return to & SHUNNED ? price * SHUNNED_FACTOR : price;
}
