// Heap A* over a graph. A search can stop when the tick's budget is spent and go on in the next tick.
//
// With a good estimate most steps lose nothing against it. On finding such a step the search takes it at once, and
// leaves the node's other links for later. Those nodes wait on a stack, which stays in order by itself, so on easy
// ground the heap is hardly used. A node is still always the best one open, which is all that A*'s proof needs.

import { spendSteps, stepsAllowed } from "./budget.mjs";
import { Estimate } from "./estimate.mjs";
import { MOVE_BITS, MOVE_MASK, SHUNNED } from "./graph.mjs";
import { Heap, resized } from "./heap.mjs";

/** @import { Graph } from "./graph.mjs" */
/** @typedef {"searching" | "found" | "failed"} SearchState */

/** Just enough above 1 to break ties towards the goal. */
export const EXACT = 1 + 1e-12;
/** An estimate that is inflated by this finds a route that costs at most this many times the least. */
export const NEAR_BEST = 1.0499;
/** A monster that has nowhere to go does not drop into a region smaller than this. */
export const PIT_SIZE = 64;
/** Tables are rounded, so a step counts as losing nothing if it gains this share of what the inflation could give. */
const LOSSLESS_SHARE = 0.5;
const MOST_RETURNS = 32;

export const searchCounts = { searches: 0, failedSearches: 0, refusedSearches: 0 };

export class Search {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.estimate = new Estimate(graph);
    this.heap = new Heap();
    /** Nodes with links left to try, best on top. */
    this.stack = new Heap();
    /** Infinity for a node not yet met, and -1 less its cost once closed. One comparison then settles a link. */
    this.cost = new Float64Array(0);
    this.parent = new Int32Array(0);
    this.met = new Int32Array(0);
    this.metCount = 0;
    /** How many more times it may have to come back to a node before it stops leaving links for later. */
    this.returnsLeft = 0;
    this.goal = -1;
    this.inflation = EXACT;
    this.tollShare = 1;
    /** @type {((node: number) => number) | null} */
    this.rate = null;
    this.bestRating = 0;
    this.stepsLeft = 0;
    /** Where the route ends, once there is one. */
    this.end = -1;
  }

  /**
   * Begins a search for the way to one node.
   * @param {number} start @param {number} goal @param {number} inflation
   * @param {number} tollShare How much of each toll counts.
   */
  seek(start, goal, inflation, tollShare = 1) {
    const { x, y, z } = this.graph;
    this.fitGraph();
    this.estimate.aimAt(x[goal], y[goal], z[goal]);
    if (tollShare === 1) this.estimate.consultLandmarks(start, goal);
    this.begin(start, inflation);
    this.goal = goal;
    this.tollShare = tollShare;
  }

  /**
   * Begins a search for the node that rates lowest. It ends at a rating of 0, or with the best after `steps`.
   * @param {number} start
   * @param {Position} towards
   * @param {number} pull 1 heads for `towards`; 0 spreads evenly.
   * @param {(node: number) => number} rate
   * @param {number} steps
   */
  explore(start, towards, pull, rate, steps) {
    const { middleX, middleZ } = this.graph;
    this.fitGraph();
    this.estimate.aimAt(Math.round(towards.x - middleX), Math.round(towards.y), Math.round(towards.z - middleZ));
    this.begin(start, pull);
    this.rate = rate;
    this.returnsLeft = 0;
    this.bestRating = Infinity;
    this.stepsLeft = steps;
  }

  /** @param {number} start @param {number} inflation */
  begin(start, inflation) {
    const { cost, met, metCount } = this;
    for (let index = 0; index < metCount; index++) cost[met[index]] = Infinity;
    met[0] = start;
    this.metCount = 1;
    this.returnsLeft = MOST_RETURNS;
    this.goal = -1;
    this.inflation = inflation;
    this.tollShare = 1;
    this.rate = null;
    this.end = start;
    this.cost[start] = 0;
    this.parent[start] = -1;
    this.stack.size = 0;
    this.heap.size = 0;
    this.heap.push(start, inflation * this.estimate.from(start));
    searchCounts.searches++;
  }

  /**
   * Of several goals, the one that seems the quickest to get to.
   * @param {number} start @param {number[]} goals
   */
  nearestOf(start, goals) {
    const { x, y, z } = this.graph;
    let nearest = start;
    let least = Infinity;
    for (const goal of goals) {
      this.estimate.aimAt(x[goal], y[goal], z[goal]);
      this.estimate.consultLandmarks(start, goal);
      const estimate = this.estimate.from(start);
      if (estimate >= least) continue;
      least = estimate;
      nearest = goal;
    }
    return nearest;
  }

  fitGraph() {
    const { count, capacity } = this.graph;
    if (this.cost.length > count) return;
    this.cost = resized(this.cost, capacity + 1).fill(Infinity, this.cost.length);
    this.parent = resized(this.parent, capacity + 1);
    this.met = resized(this.met, capacity + 1);
    // Its tables have been replaced as well.
    this.estimate.aimAt(this.estimate.goalX, this.estimate.goalY, this.estimate.goalZ);
  }

  /** @returns {SearchState} */
  advance() {
    this.fitGraph();
    const { graph, estimate, heap, stack, cost, parent, met, goal, inflation, rate, tollShare } = this;
    const { links, firstLink, linkCount, moveCost, toll, hasTolls } = graph;
    const leastGain = Math.max(0, LOSSLESS_SHARE * (inflation - 1));
    let { metCount, returnsLeft } = this;
    let allowed = stepsAllowed();
    let expanded = 0;
    /** @type {SearchState} */
    let state = "searching";
    let node = -1;
    let key = 0;
    // The link that was taken last is the likeliest to be good again.
    let slot = 0;

    while (expanded < allowed) {
      if (node < 0 && stack.size > 0 && (heap.size === 0 || stack.keys[stack.size - 1] <= heap.keys[0])) {
        key = stack.keys[--stack.size];
        node = stack.nodes[stack.size];
        cost[node] = -1 - cost[node];
        returnsLeft--;
      } else if (node < 0) {
        if (heap.size === 0) {
          state = rate === null ? "failed" : "found";
          break;
        }
        key = heap.keys[0];
        node = heap.pop();
      }
      const from = node;
      const costSoFar = cost[from];
      node = -1;
      if (costSoFar < 0) continue;
      expanded++;
      if (from === goal || (rate !== null && this.isGoodEnough(from, rate))) {
        if (from === goal) this.end = from;
        state = "found";
        break;
      }
      if (rate !== null) allowed = stepsAllowed();
      cost[from] = -1 - costSoFar;

      const first = firstLink[from];
      const count = linkCount[from];
      const ownKey = key;
      for (let left = count; left > 0; left--, slot++) {
        if (slot >= count) slot = 0;
        const link = links[first + slot];
        const next = link >>> MOVE_BITS;
        const step = moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] * tollShare : 0);
        const through = costSoFar + step;
        if (through >= cost[next] || (rate !== null && this.isDropIntoPit(from, link))) continue;
        met[metCount] = next;
        metCount += +(cost[next] === Infinity);
        cost[next] = through;
        parent[next] = from;
        const nextKey = through + inflation * estimate.from(next);
        // One that is no worse than this node would come straight out of the heap again, so it is kept in hand.
        if (nextKey > key) {
          heap.push(next, nextKey);
          continue;
        }
        if (node >= 0) heap.push(node, key);
        node = next;
        key = nextKey;
        if (returnsLeft > 0 && nextKey <= ownKey - leastGain * step) {
          stack.append(from, ownKey);
          break;
        }
      }
    }
    if (state === "searching" && node >= 0) heap.push(node, key);
    this.metCount = metCount;
    this.returnsLeft = returnsLeft;
    spendSteps(expanded);
    if (state === "failed") searchCounts.failedSearches++;
    return state;
  }

  /** @param {number} node @param {(node: number) => number} rate */
  isGoodEnough(node, rate) {
    const rating = rate(node);
    if (rating < this.bestRating) {
      this.bestRating = rating;
      this.end = node;
    }
    return rating <= 0 || --this.stepsLeft <= 0;
  }

  /** @param {number} node @param {number} link */
  isDropIntoPit(node, link) {
    const { regions, unitsBack, flags } = this.graph;
    if (unitsBack[link & MOVE_MASK] >= 0 || flags[node] & SHUNNED) return false;
    return regions === null || regions.sizeAround(link >>> MOVE_BITS) < Math.min(PIT_SIZE, regions.sizeAround(node));
  }

  /**
   * What a function makes of each node of the route that was found, start first.
   * @template T
   * @param {(graph: Graph, node: number) => T} describe
   * @returns {T[]}
   */
  route(describe) {
    const { parent, graph } = this;
    let count = 0;
    for (let node = this.end; node >= 0; node = parent[node]) count++;
    const route = new Array(count);
    for (let node = this.end; node >= 0; node = parent[node]) route[--count] = describe(graph, node);
    return route;
  }
}
