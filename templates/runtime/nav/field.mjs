// One flood outwards from a target, which gives every monster that hunts it the next step from wherever it stands.
// When the target moves, a new flood overwrites the old one only as far out as is needed. Beyond that the old arrows
// lead to where the target was, and so into the newer flood.

import { BucketQueue } from "./buckets.mjs";
import { spendSteps } from "./budget.mjs";
import { MOVE_BITS, MOVE_MASK } from "./graph.mjs";
import { resized } from "./heap.mjs";

/** @import { Graph } from "./graph.mjs" */

const FLOODS_REMEMBERED = 1024;
const FIELD_STRETCH = 48;

export class Field {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    /** Three numbers for each node: the flood that last reached it, its distance in units, and the next node. */
    this.cells = new Int32Array(0);
    this.queue = new BucketQueue();
    this.flood = 0;
    this.oldestFlood = 1;
    /** How far the target had travelled when each flood began. */
    this.travelledAt = new Float64Array(FLOODS_REMEMBERED);
  }

  /** Makes all earlier floods count for nothing. */
  forgetAll() {
    this.oldestFlood = this.flood + 1;
    this.queue.clear();
  }

  /** @param {number[]} goals @param {number} travelled */
  restart(goals, travelled) {
    this.fitGraph();
    this.flood++;
    this.oldestFlood = Math.max(this.oldestFlood, this.flood - FLOODS_REMEMBERED + 1);
    this.travelledAt[this.flood % FLOODS_REMEMBERED] = travelled;
    this.queue.clear();
    for (const goal of goals) {
      this.cells[3 * goal] = this.flood;
      this.cells[3 * goal + 1] = 0;
      this.cells[3 * goal + 2] = -1;
      this.queue.push(goal, 0);
    }
  }

  fitGraph() {
    if (this.cells.length < 3 * this.graph.count) this.cells = resized(this.cells, 3 * this.graph.capacity);
  }

  /** Floods a little further. */
  spread() {
    this.fitGraph();
    const { cells, queue, flood } = this;
    const { links, firstLink, linkCount, unitsBack, tollUnits } = this.graph;
    let taken = 0;
    for (; taken < FIELD_STRETCH && queue.size > 0; taken++) {
      const node = queue.pop();
      if (cells[3 * node + 1] !== queue.distance) continue;
      const distance = queue.distance + tollUnits[node];
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const cell = 3 * (link >>> MOVE_BITS);
        const units = unitsBack[link & MOVE_MASK];
        if (units < 0 || (cells[cell] === flood && cells[cell + 1] <= distance + units)) continue;
        cells[cell] = flood;
        cells[cell + 1] = distance + units;
        cells[cell + 2] = node;
        queue.push(link >>> MOVE_BITS, distance + units);
      }
    }
    spendSteps(taken / 3);
  }

  /** @param {number} node */
  covers(node) {
    return 3 * node < this.cells.length && this.cells[3 * node] >= this.oldestFlood;
  }

  /**
   * Whether the newest flood has passed a node, and gone some way beyond.
   * @param {number} node @param {number} marginUnits
   */
  hasPassed(node, marginUnits) {
    const reached = this.covers(node) && this.cells[3 * node] === this.flood;
    return reached && (this.queue.size === 0 || this.cells[3 * node + 1] + marginUnits <= this.queue.distance);
  }

  /** @param {number} node */
  unitsFrom(node) {
    return this.cells[3 * node + 1];
  }

  /** @param {number} node */
  travelledWhenFlooded(node) {
    return this.travelledAt[this.cells[3 * node] % FLOODS_REMEMBERED];
  }

  /**
   * Fills `route` with the nodes from this one onwards.
   * @param {number} node @param {number[]} route @param {number} most
   */
  follow(node, route, most) {
    let count = 0;
    for (; node >= 0 && count < most; node = this.cells[3 * node + 2]) route[count++] = node;
    return count;
  }
}
