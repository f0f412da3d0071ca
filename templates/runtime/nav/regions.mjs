// Tells at once that a goal cannot be reached, where a search would first flood the whole map.
// Nodes joined by two-way links form a region, and drops lead from one region to another. A new link is added at
// once. A lost one is not taken out, so an answer may be a wrong "maybe" until the next survey, but never a wrong "no".

import { spendSteps, stepsAllowed } from "./budget.mjs";
import { MOVE_BITS, MOVE_MASK } from "./graph.mjs";
import { resized } from "./heap.mjs";

/** @import { Graph } from "./graph.mjs" */

const MOST_REGIONS_VISITED = 2000;
const NODES_PER_STRETCH = 256;

export class Regions {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    /** A forest of disjoint sets: a node's parent, or at a root the region's size as a negative number. */
    this.parent = new Int32Array(graph.capacity).fill(-1);
    /**
     * For a region's root, a node of each region that drops into it.
     * @type {Map<number, Set<number>>}
     */
    this.feeders = new Map();
    /** A node of the largest region. */
    this.largest = 0;
    /**
     * For a goal's region, every region that leads to it; null if there are too many to list.
     * @type {Map<number, Set<number> | null>}
     */
    this.sources = new Map();
  }

  /** Takes in the whole graph, in slices. */
  *survey() {
    for (const oneWay of [false, true]) {
      for (let first = 0; first < this.graph.count; first += NODES_PER_STRETCH) {
        while (stepsAllowed() <= 0) yield;
        const end = Math.min(first + NODES_PER_STRETCH, this.graph.count);
        for (let node = first; node < end; node++) this.addLinks(node, oneWay);
        spendSteps((end - first) / 3);
      }
    }
  }

  /**
   * Takes in a node whose links have changed.
   * @param {number} node
   */
  update(node) {
    this.addLinks(node, false);
    this.addLinks(node, true);
    this.sources.clear();
  }

  /** @param {number} node @param {boolean} oneWay */
  addLinks(node, oneWay) {
    const { links, unitsThere, unitsBack, firstLink, linkCount } = this.graph;
    let region = this.regionOf(node);
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const move = links[index] & MOVE_MASK;
      if (unitsThere[move] < 0 || unitsBack[move] < 0 !== oneWay) continue;
      const other = this.regionOf(links[index] >>> MOVE_BITS);
      if (other === region) continue;
      if (oneWay) this.feeders.set(other, (this.feeders.get(other) || new Set()).add(region));
      else region = this.join(region, other);
    }
  }

  /** @param {number} a @param {number} b */
  join(a, b) {
    const { parent, feeders } = this;
    const root = parent[a] <= parent[b] ? a : b;
    const child = root === a ? b : a;
    parent[root] += parent[child];
    parent[child] = root;
    if (parent[root] < parent[this.largest] || parent[this.largest] >= 0) this.largest = root;
    const moved = feeders.size > 0 && feeders.get(child);
    if (moved) {
      const kept = feeders.get(root) || new Set();
      for (const feeder of moved) kept.add(feeder);
      feeders.set(root, kept).delete(child);
    }
    return root;
  }

  /** @param {number} node */
  regionOf(node) {
    if (node >= this.parent.length)
      this.parent = resized(this.parent, this.graph.capacity).fill(-1, this.parent.length);
    const { parent } = this;
    let root = node;
    while (parent[root] >= 0) root = parent[root];
    if (root !== node) parent[node] = root;
    return root;
  }

  /** @param {number} node */
  sizeAround(node) {
    const region = this.regionOf(node);
    return -this.parent[region];
  }

  /** @param {number} from @param {number} to */
  mayReach(from, to) {
    const start = this.regionOf(from);
    const goal = this.regionOf(to);
    if (start === goal) return true;
    if (!this.feeders.has(goal)) return false;
    let sources = this.sources.get(goal);
    if (sources === undefined) {
      if (this.sources.size > 64) this.sources.clear();
      sources = this.listSources(goal);
      this.sources.set(goal, sources);
    }
    return sources === null || sources.has(start);
  }

  /** @param {number} goal */
  listSources(goal) {
    const sources = new Set([goal]);
    for (const region of sources) {
      for (const feeder of this.feeders.get(region) || []) sources.add(this.regionOf(feeder));
      if (sources.size > MOST_REGIONS_VISITED) return null;
    }
    return sources;
  }
}

/**
 * False only if there is certainly no route.
 * @param {Graph} graph @param {number} from @param {number} to
 */
export function mayReach(graph, from, to) {
  return graph.regions === null || graph.regions.mayReach(from, to);
}
