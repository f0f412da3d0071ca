// A* is only as quick as its estimate of what is left. This one is the best of the straight way and of what the
// landmarks say, and never too high.

import { SHUNNED } from "./graph.mjs";
import { USABLE } from "./landmarks.mjs";

/** @import { Graph } from "./graph.mjs" */

/** Each further table makes the estimate a little better and every node a little slower. */
const TABLES_CONSULTED = 6;
const tableGains = new Int32Array(TABLES_CONSULTED);

/**
 * Math.min for whole numbers, without a branch. Which is less is a toss-up here, and a wrong guess is dear.
 * @param {number} a @param {number} b
 */
function lesser(a, b) {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

export class Estimate {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.goalX = 0;
    this.goalY = 0;
    this.goalZ = 0;
    this.entries = new Uint16Array(0);
    this.tableCount = 0;
    /** Three numbers for each table in use: where it starts, the goal's entry, and 1 or -1 for the way it slopes. */
    this.chosen = new Int32Array(3 * TABLES_CONSULTED);
  }

  /**
   * Estimates the straight way to a cell, with no landmarks.
   * @param {number} x @param {number} y @param {number} z
   */
  aimAt(x, y, z) {
    this.goalX = x;
    this.goalY = y;
    this.goalZ = z;
    this.tableCount = 0;
  }

  /**
   * Picks the landmark tables that say the most about a pair of nodes.
   * @param {number} start @param {number} goal
   */
  consultLandmarks(start, goal) {
    const { landmarks, flags } = this.graph;
    // A mirrored table knows nothing of the one-way links out of shunned ground.
    if (landmarks === null || flags[start] & SHUNNED) return;
    const { entries, tableLength, states } = landmarks;
    const { chosen } = this;
    let count = 0;
    for (let table = 0; table < states.length; table++) {
      const first = table * tableLength;
      const slope = table & 1 ? -1 : 1;
      const gain = Math.imul(entries[first + goal] - entries[first + start], slope);
      if (states[table] !== USABLE || (count === TABLES_CONSULTED && gain <= tableGains[count - 1])) continue;
      let rank = count < TABLES_CONSULTED ? count++ : count - 1;
      for (; rank > 0 && tableGains[rank - 1] < gain; rank--) {
        tableGains[rank] = tableGains[rank - 1];
        chosen[3 * rank] = chosen[3 * rank - 3];
        chosen[3 * rank + 2] = chosen[3 * rank - 1];
      }
      tableGains[rank] = gain;
      chosen[3 * rank] = first;
      chosen[3 * rank + 2] = slope;
    }
    for (let rank = 0; rank < count; rank++) chosen[3 * rank + 1] = entries[chosen[3 * rank] + goal];
    this.entries = entries;
    this.tableCount = count;
  }

  /** @param {number} node */
  from(node) {
    const { graph, entries, chosen } = this;
    const { axis, diagonal, rise, fall } = graph.way.estimate;
    const alongX = Math.abs(graph.x[node] - this.goalX);
    const alongZ = Math.abs(graph.z[node] - this.goalZ);
    const height = this.goalY - graph.y[node];
    const slanted = lesser(alongX, alongZ);
    const descent = lesser(height, 0);
    const direct =
      axis * (alongX + alongZ - 2 * slanted) + diagonal * slanted + rise * (height - descent) - fall * descent;
    let units = 0;
    for (let at = 0, end = 3 * this.tableCount; at < end; at += 3) {
      units -= lesser(units - Math.imul(chosen[at + 1] - entries[chosen[at] + node], chosen[at + 2]), 0);
    }
    return Math.max(direct, units * graph.way.unit);
  }
}
