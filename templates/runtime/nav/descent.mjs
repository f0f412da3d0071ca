// The first try at a route: always take the link that loses least against the estimate, and never look back.
// The estimate is never too high, so a route that costs hardly more than it needs no search to prove it good.

import { spendSteps } from "./budget.mjs";
import { MOVE_BITS, MOVE_MASK } from "./graph.mjs";

/** @import { Estimate } from "./estimate.mjs" */
/** @import { Graph } from "./graph.mjs" */

/** Tables are rounded, so a link that loses less than this share of its cost loses nothing. */
const ROUNDING_SHARE = 0.02;

/**
 * Returns the route's cost and leaves it in `parent`; or returns -1 if it costs too much or is too long.
 * @param {Graph} graph @param {Estimate} estimate @param {Int32Array} parent
 * @param {number} start @param {number} goal
 * @param {number} slack How many times the first estimate the route may cost.
 * @param {number} mostMoves
 */
export function descend(graph, estimate, parent, start, goal, slack, mostMoves) {
  const { links, firstLink, linkCount, moveCost, toll, hasTolls } = graph;
  let left = estimate.from(start);
  const allowed = left * slack;
  let cost = 0;
  let node = start;
  let moves = 0;
  // The link that was taken last is the likeliest to be good again.
  let slot = 0;
  parent[start] = -1;
  for (; node !== goal && moves < mostMoves && cost + left <= allowed; moves++) {
    const first = firstLink[node];
    const count = linkCount[node];
    let best = -1;
    let bestStep = Infinity;
    let bestLeft = Infinity;
    for (let tries = count; tries > 0; tries--, slot++) {
      if (slot >= count) slot = 0;
      const link = links[first + slot];
      const next = link >>> MOVE_BITS;
      const nextLeft = estimate.from(next);
      const step = moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] : 0);
      if (nextLeft >= left || step + nextLeft >= bestStep + bestLeft) continue;
      best = next;
      bestStep = step;
      bestLeft = nextLeft;
      if (step * (1 - ROUNDING_SHARE) + nextLeft <= left) break;
    }
    if (best >= 0) parent[best] = node;
    node = best;
    cost += bestStep;
    left = bestLeft;
  }
  spendSteps(moves / 3);
  return node === goal && cost <= allowed ? cost : -1;
}
