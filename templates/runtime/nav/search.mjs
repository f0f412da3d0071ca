// Heap A* over a graph. A search can stop when the tick's budget is spent and go on in the next tick.

import { spendSteps, stepsAllowed } from "./budget.mjs";
import { MOVE_BITS, MOVE_MASK, SHUNNED } from "./graph.mjs";
import { Heap, resized } from "./heap.mjs";
import { MOST_TABLES } from "./landmarks.mjs";

/** @import { Graph } from "./graph.mjs" */
/** @typedef {"searching" | "found" | "failed"} SearchState */

/** Just enough above 1 to break ties towards the goal. */
export const EXACT = 1 + 1e-12;
/** An estimate that is inflated by this finds a route that costs at most this many times the least. */
export const NEAR_BEST = 1.0499;
/** A monster that has nowhere to go does not drop into a region smaller than this. */
export const PIT_SIZE = 64;
const TABLES_CONSULTED = 8;
const NO_TABLES = new Uint16Array(0);
const tableGains = new Int32Array(MOST_TABLES);

export const searchCounts = { searches: 0, failedSearches: 0, refusedSearches: 0 };

export class Search {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.heap = new Heap();
    this.cost = new Float64Array(0);
    this.parent = new Int32Array(0);
    /** `stamp` for a node that this search has opened and one more once closed, so nothing needs clearing. */
    this.marks = new Int32Array(0);
    this.stamp = 0;
    this.goal = -1;
    this.goalX = 0;
    this.goalY = 0;
    this.goalZ = 0;
    this.inflation = EXACT;
    this.tollShare = 1;
    this.tables = new Int32Array(TABLES_CONSULTED);
    this.goalEntries = new Int32Array(TABLES_CONSULTED);
    this.tableCount = 0;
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
    this.begin(start, x[goal], y[goal], z[goal], inflation);
    this.goal = goal;
    this.tollShare = tollShare;
    if (tollShare === 1) this.chooseTables(start, goal);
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
    this.begin(start, Math.round(towards.x - middleX), Math.round(towards.y), Math.round(towards.z - middleZ), pull);
    this.rate = rate;
    this.bestRating = Infinity;
    this.stepsLeft = steps;
  }

  /** @param {number} start @param {number} x @param {number} y @param {number} z @param {number} inflation */
  begin(start, x, y, z, inflation) {
    this.fitGraph();
    if (this.stamp > 1e9) {
      this.marks.fill(0);
      this.stamp = 0;
    }
    this.stamp += 2;
    this.goal = -1;
    this.goalX = x;
    this.goalY = y;
    this.goalZ = z;
    this.inflation = inflation;
    this.tollShare = 1;
    this.tableCount = 0;
    this.rate = null;
    this.end = start;
    this.marks[start] = this.stamp;
    this.cost[start] = 0;
    this.parent[start] = -1;
    this.heap.size = 0;
    this.heap.push(start, 0);
    searchCounts.searches++;
  }

  /**
   * Of several goals, the one that seems the quickest to get to.
   * @param {number} start @param {number[]} goals
   */
  nearestOf(start, goals) {
    const { x, y, z, way } = this.graph;
    let nearest = start;
    let least = Infinity;
    for (const goal of goals) {
      this.tableCount = 0;
      this.chooseTables(start, goal);
      const direct = Math.hypot(x[goal] - x[start], y[goal] - y[start], z[goal] - z[start]) * way.estimate.axis;
      const estimate = direct + (this.tableCount > 0 ? 10 * tableGains[0] * way.unit : 0);
      if (estimate >= least) continue;
      least = estimate;
      nearest = goal;
    }
    return nearest;
  }

  fitGraph() {
    const { count, capacity } = this.graph;
    if (this.marks.length >= count) return;
    this.cost = resized(this.cost, capacity);
    this.parent = resized(this.parent, capacity);
    this.marks = resized(this.marks, capacity);
  }

  /**
   * Picks the landmark tables that say the most about this pair.
   * @param {number} start @param {number} goal
   */
  chooseTables(start, goal) {
    const { landmarks } = this.graph;
    if (landmarks === null) return;
    const { tables, tableCount, usable } = landmarks;
    let count = 0;
    for (let table = 0; table < tableCount; table++) {
      if ((usable & (1 << table)) === 0) continue;
      const gain = tables[goal * tableCount + table] - tables[start * tableCount + table];
      if (count === TABLES_CONSULTED && gain <= tableGains[count - 1]) continue;
      let rank = count < TABLES_CONSULTED ? count++ : count - 1;
      for (; rank > 0 && tableGains[rank - 1] < gain; rank--) {
        tableGains[rank] = tableGains[rank - 1];
        this.tables[rank] = this.tables[rank - 1];
      }
      tableGains[rank] = gain;
      this.tables[rank] = table;
    }
    for (let rank = 0; rank < count; rank++) this.goalEntries[rank] = tables[goal * tableCount + this.tables[rank]];
    this.tableCount = count;
  }

  /** @returns {SearchState} */
  advance() {
    this.fitGraph();
    const { graph, heap, cost, parent, marks, goal, goalX, goalY, goalZ, inflation, rate, tollShare } = this;
    const { links, firstLink, linkCount, moveCost, toll, hasTolls, landmarks, x, y, z } = graph;
    const { axis, diagonal, rise, fall } = graph.way.estimate;
    const { tables: chosen, goalEntries, tableCount } = this;
    const unit = graph.way.unit;
    const tables = landmarks === null ? NO_TABLES : landmarks.tables;
    const stride = landmarks === null ? 0 : landmarks.tableCount;
    const opened = this.stamp;
    const closed = opened + 1;
    let allowed = stepsAllowed();
    let expanded = 0;
    /** @type {SearchState} */
    let state = "searching";

    while (expanded < allowed) {
      if (heap.size === 0) {
        state = rate === null ? "failed" : "found";
        break;
      }
      const node = heap.pop();
      if (marks[node] === closed) continue;
      marks[node] = closed;
      expanded++;
      if (node === goal || (rate !== null && this.isGoodEnough(node, rate))) {
        if (node === goal) this.end = node;
        state = "found";
        break;
      }
      if (rate !== null) allowed = stepsAllowed();
      const costSoFar = cost[node];
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const next = link >>> MOVE_BITS;
        const mark = marks[next];
        if (mark === closed) continue;
        const through = costSoFar + moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] * tollShare : 0);
        if (through >= (mark === opened ? cost[next] : Infinity)) continue;
        if (rate !== null && this.isDropIntoPit(node, link)) continue;
        marks[next] = opened;
        cost[next] = through;
        parent[next] = node;

        const alongX = Math.abs(x[next] - goalX);
        const alongZ = Math.abs(z[next] - goalZ);
        const height = goalY - y[next];
        const flat = axis * Math.abs(alongX - alongZ) + diagonal * Math.min(alongX, alongZ);
        const direct = flat + rise * Math.max(height, 0) + fall * Math.max(-height, 0);
        let units = 0;
        for (let rank = 0, first = next * stride; rank < tableCount; rank++) {
          units = Math.max(units, goalEntries[rank] - tables[first + chosen[rank]]);
        }
        heap.push(next, through + inflation * Math.max(direct, units * unit));
      }
    }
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

  /** The nodes of the route that was found, start first. */
  route() {
    const nodes = [];
    for (let node = this.end; node >= 0; node = this.parent[node]) nodes.push(node);
    return nodes.reverse();
  }
}
