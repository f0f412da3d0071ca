// Distances from and to a few far-flung nodes, which give A* an estimate that knows about walls and stairs.
// If a landmark is 100 from the goal and 30 from here, then here is at least 70 from the goal (Goldberg and Harrelson's
// ALT). That holds for any table in which no link climbs by more than it costs. A lost link cannot spoil that, and a
// new one is mended by lowering the distances beyond it. A table is not used while it is being mended.

import { BucketQueue } from "./buckets.mjs";
import { spendSteps, stepsAllowed } from "./budget.mjs";
import { MOVE_BITS, MOVE_MASK } from "./graph.mjs";
import { terrain } from "./terrain.mjs";

/** @import { Graph } from "./graph.mjs" */
/** @import { Regions } from "./regions.mjs" */

const FAR = 65535;
const LEAST_LANDMARKS = 6;
/** Each landmark makes routes a little quicker to find, and costs a flood or two and four bytes a node. */
const FLOODED_NODES = 1.8e6;
const MOST_LANDMARKS = 40;
const FLOOD_NODES_PER_STEP = 3;
const FLOOD_STRETCH = 400;
/** After more changes than this, measuring afresh is quicker than mending. */
const MOST_CHANGES = 20000;

// The states of a table.
const UNMEASURED = 0;
const UNMENDED = 1;
export const USABLE = 2;

export class Landmarks {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    const floods = FLOODED_NODES / graph.capacity;
    const most = Math.min(MOST_LANDMARKS, graph.way.mirrorUnits === null ? floods / 2 : floods);
    /** Even tables hold distances from a landmark, and odd ones distances to it. */
    this.tableCount = 2 * Math.floor(Math.max(LEAST_LANDMARKS, most));
    /** The tables lie end to end, each this long. */
    this.tableLength = graph.capacity;
    this.entries = new Uint16Array(this.tableLength * this.tableCount);
    this.states = new Uint8Array(this.tableCount);
    /** @type {number[]} */
    this.changed = [];
    this.queue = new BucketQueue();
  }

  /** @param {number} table */
  entriesOf(table) {
    return this.entries.subarray(table * this.tableLength, (table + 1) * this.tableLength);
  }

  /**
   * Called for a new node, whose number may have been another's.
   * @param {number} node
   */
  forget(node) {
    const { graph, tableCount } = this;
    if (node >= this.tableLength) {
      const entries = new Uint16Array(graph.capacity * tableCount);
      for (let table = 0; table < tableCount; table++) entries.set(this.entriesOf(table), table * graph.capacity);
      this.entries = entries;
      this.tableLength = graph.capacity;
    }
    for (let table = 0; table < tableCount; table++) this.entries[table * this.tableLength + node] = FAR;
  }

  /**
   * Called for a node whose links or toll have changed.
   * @param {number} node
   */
  update(node) {
    const isSwamped = this.changed.push(node) > MOST_CHANGES;
    if (isSwamped) this.changed = [];
    const { states } = this;
    for (let table = 0; table < states.length; table++)
      states[table] = Math.min(states[table], isSwamped ? UNMEASURED : UNMENDED);
  }

  isMeasured() {
    return !this.states.includes(UNMEASURED);
  }

  /**
   * Chooses landmarks, each far from those before it, and measures their tables.
   * @param {Regions} regions
   */
  *measure(regions) {
    const { graph, states } = this;
    const { count } = graph;
    const remoteness = new Float32Array(count);
    let landmark = regions.largest;
    yield* inSlices(count, (first, end) => markRegion(regions, landmark, remoteness, first, end));
    // The first flood only finds a node on the rim.
    states[0] = UNMEASURED;
    yield* this.floodFrom(landmark, 0);
    for (let table = 0; table < this.tableCount; table += 2) {
      const before = Math.max(0, table - 2);
      landmark = 0;
      yield* inSlices(count, (first, end) => {
        landmark = findRemotest(remoteness, this.entriesOf(before), first, end, landmark);
      });
      if (table === 0) yield* inSlices(count, (first, end) => markRegion(regions, landmark, remoteness, first, end));
      const { changed } = this;
      const { version } = graph;
      states.fill(UNMEASURED, table, table + 2);
      yield* this.floodFrom(landmark, table);
      if (graph.way.mirrorUnits !== null)
        yield* inSlices(graph.count, (first, end) => this.mirror(table, landmark, first, end));
      // A table that was edited while it was measured is no use as a mirror.
      if (graph.way.mirrorUnits === null || graph.version !== version) yield* this.floodFrom(landmark, table + 1);
      if (changed === this.changed) states.fill(UNMENDED, table, table + 2);
      yield* this.mend();
    }
  }

  /** @param {number} landmark @param {number} table */
  *floodFrom(landmark, table) {
    this.entriesOf(table).fill(FAR)[landmark] = 0;
    this.queue.clear();
    this.queue.push(landmark, 0);
    yield* this.floodOn(table);
  }

  /** @param {number} table */
  *floodOn(table) {
    while (this.queue.size > 0) {
      while (stepsAllowed() <= 0) yield;
      floodStretch(this.graph, this.queue, this.entriesOf(table), table & 1);
    }
  }

  /**
   * Where every move can be taken back, the way to a landmark is the way from it, but for the change in height.
   * @param {number} table @param {number} landmark @param {number} first @param {number} end
   */
  mirror(table, landmark, first, end) {
    const from = this.entriesOf(table);
    const to = this.entriesOf(table + 1);
    const { y } = this.graph;
    const unitsPerBlock = this.graph.way.mirrorUnits || 0;
    // The tables stop at FAR. Cut off somewhat sooner, the mirrored one is right wherever it is not cut off.
    const limit = Math.max(0, FAR - Math.abs(unitsPerBlock) * terrain.sizeY);
    for (let node = first; node < end; node++) {
      to[node] = Math.min(limit, Math.max(0, from[node] - unitsPerBlock * (y[node] - y[landmark])));
    }
  }

  /** Makes the measured tables right again after edits. */
  *mend() {
    const { changed, states } = this;
    const count = changed.length;
    for (let table = 0; table < this.tableCount; table++) {
      if (states[table] !== UNMENDED) continue;
      this.queue.clear();
      for (let index = 0; index < count; index++) {
        while (stepsAllowed() <= 0) yield;
        this.seed(changed[index], table);
      }
      yield* this.floodOn(table);
      if (changed === this.changed && changed.length === count) states[table] = USABLE;
    }
    changed.splice(0, count);
  }

  /**
   * Lowers a changed node to what its links allow, and queues it so that its neighbours follow.
   * @param {number} node @param {number} table
   */
  seed(node, table) {
    const { entries, queue } = this;
    const { links, firstLink, linkCount, tollUnits, unitsThere, unitsBack } = this.graph;
    const inward = table & 1 ? unitsThere : unitsBack;
    const first = table * this.tableLength;
    let distance = entries[first + node];
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const other = links[index] >>> MOVE_BITS;
      const units = inward[links[index] & MOVE_MASK];
      if (units >= 0)
        distance = Math.min(distance, entries[first + other] + units + tollUnits[table & 1 ? other : node]);
    }
    entries[first + node] = distance;
    if (queue.size === 0 || distance < queue.distance) queue.distance = distance;
    queue.push(node, distance);
    spendSteps(0.5);
  }
}

/**
 * One stretch of Dijkstra's flood. A node that comes out of the queue too early is only lowered again later.
 * @param {Graph} graph @param {BucketQueue} queue @param {Uint16Array} distances @param {number} backwards
 */
function floodStretch(graph, queue, distances, backwards) {
  const { links, firstLink, linkCount, tollUnits, hasTolls } = graph;
  const moveUnits = backwards ? graph.unitsBack : graph.unitsThere;
  let taken = 0;
  for (; taken < FLOOD_STRETCH && queue.size > 0; taken++) {
    const node = queue.pop();
    if (!queue.isAt(distances[node])) continue;
    const distance = distances[node] + (hasTolls && backwards ? tollUnits[node] : 0);
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const link = links[index];
      const other = link >>> MOVE_BITS;
      const units = moveUnits[link & MOVE_MASK];
      const through = distance + units + (hasTolls && !backwards ? tollUnits[other] : 0);
      if (through >= distances[other] || units < 0) continue;
      distances[other] = through;
      queue.push(other, through);
    }
  }
  spendSteps(taken / FLOOD_NODES_PER_STEP);
}

/**
 * Only a node of the largest region can be a landmark.
 * @param {Regions} regions @param {number} member @param {Float32Array} remoteness
 * @param {number} first @param {number} end
 */
function markRegion(regions, member, remoteness, first, end) {
  const region = regions.regionOf(member);
  for (let node = first; node < end; node++) remoteness[node] = regions.regionOf(node) === region ? 0 : -Infinity;
}

/**
 * Takes in one more landmark's distances, and returns the node that is now the most remote. Landmarks repel each
 * other like charges, which spreads them along the rim, where they help more than in the middle.
 * @param {Float32Array} remoteness @param {Uint16Array} distances @param {number} first @param {number} end
 * @param {number} best
 */
function findRemotest(remoteness, distances, first, end, best) {
  for (let node = first; node < end; node++) {
    remoteness[node] -= 1 / Math.sqrt(distances[node]);
    if (remoteness[node] > remoteness[best]) best = node;
  }
  return best;
}

/**
 * Runs a light job over all nodes, within the budget.
 * @param {number} count @param {(first: number, end: number) => void} job
 */
function* inSlices(count, job) {
  for (let first = 0; first < count; first += 4096) {
    while (stepsAllowed() <= 0) yield;
    job(first, Math.min(count, first + 4096));
    spendSteps(Math.min(count - first, 4096) / 32);
  }
}
