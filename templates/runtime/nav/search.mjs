// Heap A* over a graph. A search can stop when the tick's budget is spent and go on in the next tick.

import { spendSteps, stepsAllowed } from "./budget.mjs";
import { descend } from "./descent.mjs";
import { Estimate } from "./estimate.mjs";
import { MOVE_BITS, MOVE_MASK, SHUNNED } from "./graph.mjs";
import { Heap, resized } from "./heap.mjs";

/** @import { Fence, Graph } from "./graph.mjs" */
/** @typedef {"searching" | "found" | "failed"} SearchState */

/** Just enough above 1 to break ties towards the goal. */
export const EXACT = 1 + 1e-12;
/** An estimate that is inflated by this finds a route that costs at most this many times the least. */
export const NEAR_BEST = 1.0499;
/** A monster that has nowhere to go does not drop into a region smaller than this. */
export const PIT_SIZE = 64;
/** Less than is allowed, which keeps routes within 1% of the least on average. */
const DESCENT_SLACK = 1.03;
const NEAR_CELLS = 48;

export const searchCounts = { searches: 0, failedSearches: 0, refusedSearches: 0 };

/** @param {keyof typeof searchCounts} sort */
export function countSearch(sort) {
  searchCounts[sort]++;
}

export class Search {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.estimate = new Estimate(graph);
    this.heap = new Heap();
    /** Infinity for a node not yet met, and -1 once it is closed. One comparison then settles a link. */
    this.cost = new Float64Array(0);
    this.parent = new Int32Array(0);
    this.met = new Int32Array(0);
    this.metCount = 0;
    this.goal = -1;
    this.inflation = EXACT;
    this.tollShare = 1;
    /** @type {((node: number) => number) | null} */
    this.rate = null;
    this.bestRating = 0;
    this.stepsLeft = 0;
    /** Where the route ends, once there is one. */
    this.end = -1;
    /** @type {Fence | null} */
    this.fence = null;
  }

  /** Holds for the searches that are begun from now on. @param {Fence | null} fence */
  keepInside(fence) {
    this.fence = fence;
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
    const isNear = Math.abs(x[goal] - x[start]) + Math.abs(z[goal] - z[start]) < NEAR_CELLS;
    const mayDescend = tollShare === 1 && this.fence === null;
    let cost = -1;
    // Landmarks are spread over much memory, so for a near goal it pays to try without them.
    if (mayDescend && isNear) cost = this.tryDescent(start, goal, inflation);
    if (mayDescend && cost < 0) {
      this.estimate.consultLandmarks(start, goal);
      cost = this.tryDescent(start, goal, inflation);
    }
    if (cost >= 0) this.begin(goal, this.parent[goal], cost, inflation);
    else this.begin(start, -1, 0, inflation);
    this.goal = goal;
    this.tollShare = tollShare;
  }

  /** @param {number} start @param {number} goal @param {number} inflation */
  tryDescent(start, goal, inflation) {
    const slack = Math.min(inflation, DESCENT_SLACK);
    return descend(this.graph, this.estimate, this.parent, start, goal, slack, stepsAllowed());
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
    this.begin(start, -1, 0, pull);
    this.rate = rate;
    this.bestRating = Infinity;
    this.stepsLeft = steps;
  }

  /**
   * Opens one node. If that is the goal, the search will end at once.
   * @param {number} start @param {number} parent @param {number} costSoFar @param {number} inflation
   */
  begin(start, parent, costSoFar, inflation) {
    const { cost, met, metCount } = this;
    for (let index = 0; index < metCount; index++) cost[met[index]] = Infinity;
    met[0] = start;
    this.metCount = 1;
    this.goal = -1;
    this.inflation = inflation;
    this.tollShare = 1;
    this.rate = null;
    this.end = start;
    this.cost[start] = costSoFar;
    this.parent[start] = parent;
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
    const { graph, estimate, heap, cost, parent, met, goal, inflation, rate, tollShare, fence } = this;
    const { links, firstLink, linkCount, moveCost, toll, hasTolls } = graph;
    let { metCount } = this;
    let allowed = stepsAllowed();
    let expanded = 0;
    /** @type {SearchState} */
    let state = "searching";
    // A node that would come straight out of the heap again is kept in hand instead.
    let inHand = -1;
    let key = 0;

    while (expanded < allowed) {
      if (inHand < 0 && heap.size === 0) {
        state = rate === null ? "failed" : "found";
        break;
      }
      if (inHand < 0) key = heap.keys[0];
      const node = inHand < 0 ? heap.pop() : inHand;
      const costSoFar = cost[node];
      inHand = -1;
      if (costSoFar < 0) continue;
      expanded++;
      if (node === goal || (rate !== null && this.isGoodEnough(node, rate))) {
        if (node === goal) this.end = node;
        state = "found";
        break;
      }
      if (rate !== null) allowed = stepsAllowed();
      cost[node] = -1;
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const next = link >>> MOVE_BITS;
        const through = costSoFar + moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] * tollShare : 0);
        if (through >= cost[next] || (rate !== null && this.isDropIntoPit(node, link))) continue;
        if (fence !== null && !graph.isInside(fence, next) && graph.isInside(fence, node)) continue;
        met[metCount] = next;
        metCount += +(cost[next] === Infinity);
        cost[next] = through;
        parent[next] = node;
        const nextKey = through + inflation * estimate.from(next);
        const isBest = nextKey <= key;
        if (!isBest || inHand >= 0) heap.push(isBest ? inHand : next, isBest ? key : nextKey);
        if (!isBest) continue;
        inHand = next;
        key = nextKey;
      }
    }
    if (inHand >= 0) heap.push(inHand, key);
    this.metCount = metCount;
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
