// Distances from and to a few far-flung nodes, which give A* an estimate that knows about walls and stairs.
// If a landmark is 100 from the goal and 30 from here, then here is at least 70 from the goal (Goldberg and Harrelson's
// ALT). That holds for any table in which no link climbs by more than it costs. A lost link cannot spoil that, and a
// new one is mended by lowering the distances beyond it. A table is not used while it is being mended.

import { BucketQueue } from "./buckets.mjs";
import { spendSteps, stepsAllowed } from "./budget.mjs";
import { MOVE_BITS, MOVE_MASK } from "./graph.mjs";
import { resized } from "./heap.mjs";

/** @import { Graph } from "./graph.mjs" */
/** @import { Regions } from "./regions.mjs" */

const FAR = 65535;
const TABLE_BYTES = 6e6;
const LEAST_TABLES = 12;
export const MOST_TABLES = 32;
const FLOOD_NODES_PER_STEP = 3;
const FLOOD_STRETCH = 400;
/** After more changes than this, measuring afresh is quicker than mending. */
const MOST_CHANGES = 20000;

export class Landmarks {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    /** Even tables hold distances from a landmark. Odd ones hold FAR less the distance to it, so all rise alike. */
    this.tableCount = 2 * Math.round(Math.max(LEAST_TABLES, Math.min(MOST_TABLES, TABLE_BYTES / 2 / graph.count)) / 2);
    /** A node's entries lie side by side. */
    this.tables = new Uint16Array(graph.capacity * this.tableCount);
    /** A bit for each table that has been measured, and for each that is right for the graph as it is now. */
    this.measured = 0;
    this.usable = 0;
    /** @type {number[]} */
    this.changed = [];
    this.queue = new BucketQueue();
    /** The table being measured, packed tight. */
    this.draft = new Uint16Array(0);
  }

  /**
   * Called for a new node, whose number may have been another's.
   * @param {number} node
   */
  forget(node) {
    const { graph, tableCount } = this;
    if (node * tableCount >= this.tables.length) this.tables = resized(this.tables, graph.capacity * tableCount);
    if (this.draft.length > 0 && node >= this.draft.length) this.draft = resized(this.draft, graph.capacity);
    for (let table = 0; table < tableCount; table++) this.tables[node * tableCount + table] = table & 1 ? 0 : FAR;
    if (this.draft.length > 0) this.draft[node] = FAR;
  }

  /**
   * Called for a node whose links or toll have changed.
   * @param {number} node
   */
  update(node) {
    this.usable = 0;
    if (this.changed.push(node) > MOST_CHANGES) {
      this.changed = [];
      this.measured = 0;
    }
  }

  /**
   * Chooses landmarks, each as far as can be from those before it, and measures their tables.
   * @param {Regions} regions
   */
  *measure(regions) {
    const { graph, tableCount } = this;
    const count = graph.count;
    const remoteness = new Float32Array(count).fill(-Infinity);
    let landmark = 0;
    yield* inSlices(count, (first, end) => {
      for (let node = first; node < end; node++)
        if (regions.sizeAround(node) > regions.sizeAround(landmark)) landmark = node;
    });
    yield* inSlices(count, (first, end) => {
      const largest = regions.regionOf(landmark);
      for (let node = first; node < end; node++) if (regions.regionOf(node) === largest) remoteness[node] = Infinity;
    });
    this.draft = new Uint16Array(graph.capacity);
    // The first flood only finds a node on the rim.
    for (let table = -2; table < tableCount; table += table < 0 ? 2 : 1) {
      const source = landmark;
      const changes = this.changed;
      this.draft.fill(FAR);
      this.draft[source] = 0;
      this.queue.clear();
      this.queue.push(source, 0);
      while (this.queue.size > 0) {
        while (stepsAllowed() <= 0) yield;
        this.flood(this.draft, 1, 0, table & 1, 0);
      }
      if (table < 0 || table & 1) {
        yield* inSlices(count, (first, end) => {
          landmark = this.remotest(remoteness, first, end, first > 0 ? landmark : 0, table < 0);
        });
      }
      if (table < 0) continue;
      this.usable &= ~(1 << table);
      this.measured &= ~(1 << table);
      yield* inSlices(graph.count, (first, end) => this.storeDraft(table, first, end));
      if (changes === this.changed) this.measured |= 1 << table;
      yield* this.mend();
    }
    this.draft = new Uint16Array(0);
  }

  /** @param {Float32Array} remoteness @param {number} first @param {number} end @param {number} best @param {boolean} trial */
  remotest(remoteness, first, end, best, trial) {
    const { draft } = this;
    let most = trial && remoteness[best] > 0 ? draft[best] : remoteness[best];
    for (let node = first; node < end; node++) {
      const distance = Math.min(remoteness[node], draft[node]);
      if (!trial) remoteness[node] = distance;
      if (distance <= most && node > 0) continue;
      most = distance;
      best = node;
    }
    return best;
  }

  /** @param {number} table @param {number} first @param {number} end */
  storeDraft(table, first, end) {
    const { tables, draft, tableCount } = this;
    const flip = table & 1 ? FAR : 0;
    for (let node = first; node < end; node++) tables[node * tableCount + table] = draft[node] ^ flip;
  }

  /** Makes the measured tables right again after edits. */
  *mend() {
    const changed = this.changed;
    const count = changed.length;
    for (let table = 0; table < this.tableCount; table++) {
      const bit = 1 << table;
      if (!(this.measured & bit) || this.usable & bit) continue;
      const flip = table & 1 ? FAR : 0;
      this.queue.clear();
      for (let index = 0; index < count; index++) {
        while (stepsAllowed() <= 0) yield;
        this.seed(changed[index], table, flip);
      }
      while (this.queue.size > 0) {
        while (stepsAllowed() <= 0) yield;
        this.flood(this.tables, this.tableCount, table, table & 1, flip);
      }
      if (changed === this.changed && changed.length === count) this.usable |= bit;
    }
    changed.splice(0, count);
  }

  /**
   * Lowers a changed node to what its links allow, and queues it so that its neighbours follow.
   * @param {number} node @param {number} table @param {number} flip
   */
  seed(node, table, flip) {
    const { tables, tableCount, queue } = this;
    const { links, firstLink, linkCount, tollUnits, unitsThere, unitsBack } = this.graph;
    const inward = table & 1 ? unitsThere : unitsBack;
    let distance = tables[node * tableCount + table] ^ flip;
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const other = links[index] >>> MOVE_BITS;
      const units = inward[links[index] & MOVE_MASK];
      const through = (tables[other * tableCount + table] ^ flip) + units + tollUnits[table & 1 ? other : node];
      if (units >= 0 && through < distance) distance = through;
    }
    tables[node * tableCount + table] = distance ^ flip;
    if (queue.size === 0 || distance < queue.distance) queue.distance = distance;
    queue.push(node, distance);
    spendSteps(0.5);
  }

  /**
   * One stretch of Dijkstra's flood. A node that comes out of the queue too early is only lowered again later.
   * @param {Uint16Array} distances @param {number} stride @param {number} offset
   * @param {number} backwards @param {number} flip
   */
  flood(distances, stride, offset, backwards, flip) {
    const { queue } = this;
    const { links, firstLink, linkCount, tollUnits, hasTolls } = this.graph;
    const moveUnits = backwards ? this.graph.unitsBack : this.graph.unitsThere;
    let taken = 0;
    for (; taken < FLOOD_STRETCH && queue.size > 0; taken++) {
      const node = queue.pop();
      const own = distances[node * stride + offset] ^ flip;
      if (!queue.isAt(own)) continue;
      const distance = hasTolls && backwards ? own + tollUnits[node] : own;
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const other = link >>> MOVE_BITS;
        const units = moveUnits[link & MOVE_MASK];
        const through = distance + units + (hasTolls && !backwards ? tollUnits[other] : 0);
        if (through >= (distances[other * stride + offset] ^ flip) || units < 0) continue;
        distances[other * stride + offset] = through ^ flip;
        queue.push(other, through);
      }
    }
    spendSteps(taken / FLOOD_NODES_PER_STEP);
  }
}

/**
 * Runs a light job over all nodes, within the budget.
 * @param {number} count @param {(first: number, end: number) => void} job
 */
function* inSlices(count, job) {
  for (let first = 0; first < count; first += 2048) {
    while (stepsAllowed() <= 0) yield;
    job(first, Math.min(count, first + 2048));
    spendSteps(Math.min(count - first, 2048) / 24);
  }
}
