// A* over the spans of an airspace. A route changes height only where it must, and is priced as if it did so evenly,
// which is what pulling it taut will make of it. A flood from the goal runs beside it: it ends as soon as it finds the
// sky, and if it runs dry first, the goal is refused with no more than a room searched.

import { clamp, distanceBetween, flatLength } from "../geometry.mjs";
import { lineThrough } from "./airline.mjs";
import { spendSteps, stepsAllowed } from "./budget.mjs";
import { Heap, resized } from "./heap.mjs";
import { SIDE_X, SIDE_Z } from "./moves.mjs";
import { countSearch } from "./search.mjs";

/** @import { Gate } from "./airline.mjs" */
/** @import { Airspace } from "./airspace.mjs" */
/** @import { Fence } from "./graph.mjs" */
/**
 * @typedef {object} Quest
 * @property {Position[]} goals Any of them will do. A body fits at each.
 * @property {Position} towards
 * @property {Fence | null} fence
 * @property {{rate: (feet: Position) => number, pull: number, steps: number, altitude: number}} [choice] With no goals,
 * it looks for the nearest place that rates 0, or else the lowest.
 */

/** How much more the way ahead counts than the way behind. */
const AIR_GREED = 0.35;
/** Most searches are over before a flood is worth beginning. */
const UNFLOODED_ENTRIES = 48;
const AIR_ENTRY_STEPS = 1.5;

// The numbers in the entry for a span that has been met.
const OF_SPAN = 0;
const OF_X = 1;
const OF_Z = 2;
const OF_LEVEL = 3;
const OF_PARENT = 4;
/** The heights at which the step into it can be made. */
const OF_LOW = 5;
const OF_HIGH = 6;
/** Blocks flown across, and up and down. */
const OF_ACROSS = 7;
const OF_CLIMBED = 8;
/** -1 once it is closed. */
const OF_RANK = 9;
const ENTRY_SIZE = 10;

const sideLows = new Int32Array(4);
const sideHighs = new Int32Array(4);

export class AirSearch {
  /** @param {Airspace} space */
  constructor(space) {
    this.space = space;
    this.heap = new Heap();
    this.entries = new Float32Array(256 * ENTRY_SIZE);
    this.entriesEnd = 0;
    /** By span. It is never cleared: it counts only if that entry names the span too. */
    this.entryOf = new Int32Array(0);
    this.towardsX = 0;
    this.towardsLevel = 0.5;
    this.towardsZ = 0;
    this.pull = 1;
    /** @type {Fence | null} */
    this.fence = null;
    space.searches.push(this);
  }

  /**
   * Gives the corners of a route, or null. It yields when the tick's budget is spent.
   * @param {Position} from A body fits here. @param {Quest} quest
   * @returns {Generator<undefined, Position[] | null, unknown>}
   */
  *find(from, quest) {
    const { space, heap } = this;
    const { choice } = quest;
    const { version } = space;
    const start = space.spanAt(from);
    const goals = start < 0 ? new Map() : this.goalsBySpan(start, quest);
    if (start < 0 || (goals.size === 0 && !choice)) {
      countSearch("refusedSearches");
      return null;
    }
    this.begin(from, start, quest);
    const flooded = new Map([...goals].map(([span, feet]) => [span, this.columnOf(feet)]));
    let flood = choice ? null : flooded.entries();
    let best = { entry: 0, feet: from, rating: Infinity };
    for (let steps = 0; heap.size > 0 && !(choice && (best.rating <= 0 || steps >= choice.steps)); ) {
      while (stepsAllowed() <= 0) yield;
      const entry = heap.pop();
      if (this.entries[entry + OF_RANK] < 0) continue;
      const goal = goals.get(this.entries[entry + OF_SPAN]);
      if (goal) return yield* lineThrough(space, this.gatesTo(entry, from, goal));
      if (choice) {
        const feet = this.placeIn(entry, quest.towards, choice);
        const rating = choice.rate(feet);
        if (rating < best.rating) best = { entry, feet, rating };
      }
      this.expand(entry);
      if (++steps < UNFLOODED_ENTRIES || flood === null) continue;
      const next = flood.next().value;
      if (next === undefined) return this.fail(flooded.keys(), version);
      if (this.floodFrom(next[0], next[1], flooded)) flood = null;
    }
    if (choice) return yield* lineThrough(space, this.gatesTo(best.entry, from, best.feet));
    const met = Array.from({ length: this.entriesEnd / ENTRY_SIZE }, (_, index) => this.entries[index * ENTRY_SIZE]);
    return this.fail(quest.fence === null ? met : [], version);
  }

  /** @param {Iterable<number>} pocket @param {number} version Of the space, when the search began. */
  fail(pocket, version) {
    if (version === this.space.version) this.space.seal(pocket);
    countSearch("failedSearches");
    return null;
  }

  /** @param {number} start @param {Quest} quest */
  goalsBySpan(start, { goals }) {
    /** @type {Map<number, Position>} */
    const bySpan = new Map();
    for (const goal of goals) {
      const span = this.space.spanAt(goal);
      if (span >= 0 && this.space.mayJoin(start, span)) bySpan.set(span, goal);
    }
    return bySpan;
  }

  /** @param {Position} feet */
  columnOf({ x, z }) {
    return Math.round(x - this.space.middleX) + Math.round(z - this.space.middleZ) * this.space.sizeX;
  }

  /** @param {Position} from @param {number} start @param {Quest} quest */
  begin(from, start, { towards, fence, choice }) {
    const { middleX, middleZ, slackY, bottom, top } = this.space;
    this.towardsX = Math.round(towards.x - middleX);
    this.towardsLevel = towards.y - slackY;
    this.towardsZ = Math.round(towards.z - middleZ);
    this.pull = choice ? Math.min(1, choice.pull) : 1;
    this.fence = null;
    this.heap.size = 0;
    this.entriesEnd = 0;
    this.meet(start, Math.round(from.x - middleX), Math.round(from.z - middleZ), -1, bottom[start], top[start], 0);
    this.entries[OF_LEVEL] = clamp(from.y - slackY, bottom[start], top[start]);
    this.fence = fence;
    countSearch("searches");
  }

  /** -1 if it has not been met. @param {number} span */
  entryFor(span) {
    const entry = span < this.entryOf.length ? this.entryOf[span] : this.entriesEnd;
    return entry < this.entriesEnd && this.entries[entry + OF_SPAN] === span ? entry : -1;
  }

  /** @param {number} entry */
  expand(entry) {
    const { space, entries } = this;
    const own = entries[entry + OF_SPAN] | 0;
    const level = entries[entry + OF_LEVEL];
    entries[entry + OF_RANK] = -1;
    for (let side = 0; side < 8; side++) {
      let floor = space.bottom[own];
      let ceiling = space.top[own];
      if (side < 4) {
        sideLows[side] = 1;
        sideHighs[side] = 0;
      } else {
        // On a diagonal it brushes the two columns beside it.
        floor = Math.max(sideLows[side & 1], sideLows[2 + ((side >> 1) & 1)]);
        ceiling = Math.min(sideHighs[side & 1], sideHighs[2 + ((side >> 1) & 1)]);
      }
      const x = (entries[entry + OF_X] | 0) + SIDE_X[side];
      const z = (entries[entry + OF_Z] | 0) + SIDE_Z[side];
      const column = floor <= ceiling ? space.columnAt(x, z) : -1;
      if (column < 0) continue;
      for (let span = space.firstSpan[column], end = span + space.spanCount[column]; span < end; span++) {
        const low = Math.max(floor, space.bottom[span]);
        const high = Math.min(ceiling, space.top[span]);
        if (low > high) continue;
        if (side < 4 && (sideLows[side] > sideHighs[side] || low - level < level - sideHighs[side])) {
          sideLows[side] = low;
          sideHighs[side] = high;
        }
        this.meet(span, x, z, entry, low, high, side < 4 ? 1 : Math.SQRT2);
      }
    }
    spendSteps(AIR_ENTRY_STEPS);
  }

  /**
   * @param {number} span @param {number} x @param {number} z @param {number} parent
   * @param {number} low @param {number} high @param {number} blocks
   */
  meet(span, x, z, parent, low, high, blocks) {
    let entry = this.entryFor(span);
    let { entries } = this;
    if (entry >= 0 && entries[entry + OF_RANK] < 0) return;
    const before = parent < 0 ? low : entries[parent + OF_LEVEL];
    const level = clamp(before, low, high);
    const across = parent < 0 ? 0 : entries[parent + OF_ACROSS] + blocks;
    const climbed = parent < 0 ? 0 : entries[parent + OF_CLIMBED] + Math.abs(level - before);
    const offX = Math.abs(x - this.towardsX);
    const offZ = Math.abs(z - this.towardsZ);
    const ahead = this.pull * (Math.max(offX, offZ) + (Math.SQRT2 - 1) * Math.min(offX, offZ));
    const above = this.pull * Math.abs(level - this.towardsLevel);
    const rank = flatLength(across + ahead, climbed + above) + AIR_GREED * this.pull * flatLength(offX, offZ);
    if (entry >= 0 ? rank > entries[entry + OF_RANK] - 0.01 : !this.isInFence(span, x, z)) return;
    if (entry < 0) {
      entry = this.entriesEnd;
      this.entriesEnd += ENTRY_SIZE;
      if (this.entriesEnd > entries.length)
        entries = this.entries = resized(entries, ENTRY_SIZE * Math.ceil((1.5 * entry) / ENTRY_SIZE));
      if (span >= this.entryOf.length) this.entryOf = resized(this.entryOf, this.space.bottom.length);
      this.entryOf[span] = entry;
    }
    entries[entry + OF_SPAN] = span;
    entries[entry + OF_X] = x;
    entries[entry + OF_Z] = z;
    entries[entry + OF_LEVEL] = level;
    entries[entry + OF_PARENT] = parent;
    entries[entry + OF_LOW] = low;
    entries[entry + OF_HIGH] = high;
    entries[entry + OF_ACROSS] = across;
    entries[entry + OF_CLIMBED] = climbed;
    entries[entry + OF_RANK] = rank;
    this.heap.push(entry, rank);
  }

  /** @param {number} span @param {number} x @param {number} z */
  isInFence(span, x, z) {
    const { fence } = this;
    return fence === null || distanceBetween(fence, this.space.feetIn(span, x, fence.y, z)) <= fence.range;
  }

  /**
   * Returns whether the flood has come to the sky, or to the search.
   * @param {number} own @param {number} ownColumn @param {Map<number, number>} flooded Each span with its column.
   */
  floodFrom(own, ownColumn, flooded) {
    const { space } = this;
    if (space.top[own] === space.openTop || this.entryFor(own) >= 0) return true;
    for (let side = 0; side < 4; side++) {
      const x = (ownColumn % space.sizeX) + SIDE_X[side];
      const column = space.columnAt(x, Math.floor(ownColumn / space.sizeX) + SIDE_Z[side]);
      if (column < 0) continue;
      for (let span = space.firstSpan[column], end = span + space.spanCount[column]; span < end; span++)
        if (space.bottom[span] <= space.top[own] && space.top[span] >= space.bottom[own]) flooded.set(span, column);
    }
    spendSteps(AIR_ENTRY_STEPS);
    return false;
  }

  /** Level with what draws it, or else at its altitude. @param {number} entry @param {Position} towards @param {{pull: number, altitude: number}} choice */
  placeIn(entry, towards, { pull, altitude }) {
    const { space, entries } = this;
    const y = pull > 0 ? towards.y : entries[entry + OF_LEVEL] + space.slackY;
    const feet = space.feetIn(entries[entry + OF_SPAN], entries[entry + OF_X], y, entries[entry + OF_Z]);
    if (pull === 0) feet.y = Math.max(feet.y, space.heightOver(feet, altitude));
    return feet;
  }

  /** @param {number} last @param {Position} from @param {Position} to */
  gatesTo(last, from, to) {
    const { entries, space } = this;
    /** @param {number} entry @param {number} low @param {number} high @returns {Gate} */
    const gate = (entry, low, high) => ({
      x: entries[entry + OF_X] + space.middleX,
      y: low + space.slackY,
      z: entries[entry + OF_Z] + space.middleZ,
      low: low + space.slackY,
      high: high + space.slackY,
    });
    /** @param {Position} feet @returns {Gate} */
    const end = ({ x, y, z }) => ({ x, y, z, low: y, high: y });
    const gates = [end(to), gate(last, to.y - space.slackY, to.y - space.slackY)];
    for (let entry = last; entry > 0; entry = entries[entry + OF_PARENT]) {
      const low = entries[entry + OF_LOW];
      const high = entries[entry + OF_HIGH];
      gates.push(gate(entry, low, high), gate(entries[entry + OF_PARENT], low, high));
    }
    gates.push(gate(0, entries[OF_LEVEL], entries[OF_LEVEL]), end(from));
    return gates.reverse();
  }
}

/** @type {WeakMap<Airspace, AirSearch[]>} */
const searchesBySpace = new WeakMap();

/** One is for monsters and may span ticks; the other is for answers at once. @param {Airspace} space @param {boolean} isInstant */
export function searchIn(space, isInstant) {
  const searches = searchesBySpace.get(space) || [new AirSearch(space), new AirSearch(space)];
  searchesBySpace.set(space, searches);
  return searches[Number(isInstant)];
}
