// A* over the spans of an airspace. A route changes height only where it must, and is priced as if it did so evenly,
// which is what pulling it taut will make of it. A goal under a roof is searched from first, until that search comes out
// into the open: so the door is found from inside, and a goal that is shut in costs no more than its room.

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
 * @property {Choice} [choice] With no goals, it looks for the nearest place that rates 0, or else the lowest.
 */
/** @typedef {{rate: (feet: Position) => number, pull: number, steps: number, altitude: number}} Choice */

/** How much more the way ahead counts than the way behind. */
const AIR_GREED = 0.5;
/** Lengths are held as whole numbers. */
const AXIS_UNITS = 70;
const DIAGONAL_UNITS = 99;
/** From under a roof this near to where a goal's room opens, there may well be a better way in. */
const NEAR_MOUTH_BLOCKS = 24;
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
/** The length flown across, and up and down. */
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
    this.entries = new Int32Array(256 * ENTRY_SIZE);
    this.entriesEnd = 0;
    /** By span. It is never cleared: it counts only if that entry names the span too. */
    this.entryOf = new Int32Array(0);
    this.towardsX = 0;
    this.towardsLevel = 0;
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
    const { space } = this;
    const { choice, fence, towards } = quest;
    const start = space.spanAt(from);
    let goals = this.bySpan(quest.goals.filter((goal) => start >= 0 && space.mayJoin(start, space.spanAt(goal))));
    if (start < 0 || (goals.size === 0 && !choice)) {
      countSearch("refusedSearches");
      return null;
    }
    countSearch("searches");
    this.fence = fence;
    const starts = this.bySpan([from]);
    if (choice) return yield* lineThrough(space, yield* this.choose(starts, towards, choice));
    /** @type {Gate[]} From the open air to the goal. */
    let tail = [];
    if (![...goals.keys()].some((span) => space.top[span] === space.openTop)) {
      const out = yield* this.seek(goals, starts, from, fence === null);
      if (out === null) return null;
      const [mouth] = out.reverse();
      if (space.spanAt(mouth) === start) return yield* lineThrough(space, [fixedGate(from), ...out]);
      if (space.top[start] === space.openTop || flatLength(mouth.x - from.x, mouth.z - from.z) > NEAR_MOUTH_BLOCKS) {
        tail = out;
        goals = this.bySpan([mouth]);
      }
    }
    const gates = yield* this.seek(starts, goals, tail[0] || towards, false);
    if (gates === null) return null;
    // Where the two parts meet, the height is free.
    return yield* lineThrough(space, tail.length > 0 ? [...gates.slice(0, -2), ...tail.slice(2)] : gates);
  }

  /** @param {Position[]} places */
  bySpan(places) {
    /** @type {Map<number, Position>} */
    const spans = new Map();
    for (const feet of places) spans.set(this.space.spanAt(feet), feet);
    spans.delete(-1);
    return spans;
  }

  /**
   * @param {Map<number, Position>} starts @param {Map<number, Position>} goals @param {Position} towards
   * @param {boolean} endsInTheOpen Whether any span under the sky will do.
   * @returns {Generator<undefined, Gate[] | null, unknown>}
   */
  *seek(starts, goals, towards, endsInTheOpen) {
    const { space, heap } = this;
    const { version } = space;
    this.begin(starts, towards, 1);
    while (heap.size > 0) {
      while (stepsAllowed() <= 0) yield;
      const entry = this.advance(goals, endsInTheOpen);
      if (entry < 0) continue;
      return this.gatesTo(entry, starts, goals.get(this.entries[entry + OF_SPAN]) || this.feetOf(entry));
    }
    const met = Array.from({ length: this.entriesEnd / ENTRY_SIZE }, (_, index) => this.entries[index * ENTRY_SIZE]);
    if (version === space.version && this.fence === null) space.seal(met);
    countSearch("failedSearches");
    return null;
  }

  /** The entry at which it ends; -1 if there is none, or none yet. @param {Map<number, Position>} goals @param {boolean} endsInTheOpen */
  advance(goals, endsInTheOpen) {
    const { space, heap } = this;
    while (heap.size > 0 && stepsAllowed() > 0) {
      const entry = heap.pop();
      if (this.entries[entry + OF_RANK] < 0) continue;
      const span = this.entries[entry + OF_SPAN];
      if (goals.has(span) || (endsInTheOpen && space.top[span] === space.openTop)) return entry;
      this.expand(entry);
    }
    return -1;
  }

  /**
   * @param {Map<number, Position>} starts @param {Position} towards @param {Choice} choice
   * @returns {Generator<undefined, Gate[], unknown>}
   */
  *choose(starts, towards, choice) {
    const { heap } = this;
    const [from] = starts.values();
    this.begin(starts, towards, Math.min(1, choice.pull));
    let best = { entry: 0, feet: from, rating: Infinity };
    for (let steps = 0; heap.size > 0 && best.rating > 0 && steps < choice.steps; ) {
      while (stepsAllowed() <= 0) yield;
      const entry = heap.pop();
      if (this.entries[entry + OF_RANK] < 0) continue;
      const feet = this.placeIn(entry, towards, choice);
      const rating = choice.rate(feet);
      if (rating < best.rating) best = { entry, feet, rating };
      this.expand(entry);
      steps++;
    }
    return this.gatesTo(best.entry, starts, best.feet);
  }

  /** @param {Map<number, Position>} starts @param {Position} towards @param {number} pull */
  begin(starts, towards, pull) {
    const { middleX, middleZ, slackY, bottom, top } = this.space;
    this.towardsX = Math.round(towards.x - middleX);
    this.towardsLevel = Math.round(towards.y - slackY);
    this.towardsZ = Math.round(towards.z - middleZ);
    this.pull = pull;
    this.heap.size = 0;
    this.entriesEnd = 0;
    for (const [span, { x, y, z }] of starts) {
      const level = clamp(Math.round(y - slackY), bottom[span], top[span]);
      this.meet(-1, span, Math.round(x - middleX), Math.round(z - middleZ), -1, level, level, 0);
    }
  }

  /** -1 if it has not been met. @param {number} span */
  entryFor(span) {
    const entry = span < this.entryOf.length ? this.entryOf[span] : this.entriesEnd;
    return entry < this.entriesEnd && this.entries[entry + OF_SPAN] === span ? entry : -1;
  }

  /** @param {number} entry */
  expand(entry) {
    const { space, entries } = this;
    const own = entries[entry + OF_SPAN];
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
      const x = entries[entry + OF_X] + SIDE_X[side];
      const z = entries[entry + OF_Z] + SIDE_Z[side];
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
        const known = this.entryFor(span);
        if (known < 0 || entries[known + OF_RANK] >= 0)
          this.meet(known, span, x, z, entry, low, high, side < 4 ? AXIS_UNITS : DIAGONAL_UNITS);
      }
    }
    spendSteps(AIR_ENTRY_STEPS);
  }

  /**
   * @param {number} entry -1 for a span that has none yet.
   * @param {number} span @param {number} x @param {number} z @param {number} parent
   * @param {number} low @param {number} high @param {number} units
   */
  meet(entry, span, x, z, parent, low, high, units) {
    let { entries } = this;
    const before = parent < 0 ? low : entries[parent + OF_LEVEL];
    const level = clamp(before, low, high);
    const across = parent < 0 ? 0 : entries[parent + OF_ACROSS] + units;
    const climbed = parent < 0 ? 0 : entries[parent + OF_CLIMBED] + AXIS_UNITS * Math.abs(level - before);
    const offX = Math.abs(x - this.towardsX);
    const offZ = Math.abs(z - this.towardsZ);
    const ahead =
      this.pull * (AXIS_UNITS * Math.max(offX, offZ) + (DIAGONAL_UNITS - AXIS_UNITS) * Math.min(offX, offZ));
    const above = this.pull * AXIS_UNITS * Math.abs(level - this.towardsLevel);
    const rank = (flatLength(across + ahead, climbed + above) + AIR_GREED * ahead) | 0;
    if (entry >= 0 ? rank >= entries[entry + OF_RANK] : parent >= 0 && !this.isInFence(span, x, z)) return;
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

  /** @param {number} entry @param {number} y */
  feetOf(entry, y = this.entries[entry + OF_LEVEL] + this.space.slackY) {
    const { entries } = this;
    return this.space.feetIn(entries[entry + OF_SPAN], entries[entry + OF_X], y, entries[entry + OF_Z]);
  }

  /** Level with what draws it, or else at its altitude. @param {number} entry @param {Position} towards @param {Choice} choice */
  placeIn(entry, towards, { pull, altitude }) {
    const feet = pull > 0 ? this.feetOf(entry, towards.y) : this.feetOf(entry);
    if (pull === 0) feet.y = Math.max(feet.y, this.space.heightOver(feet, altitude));
    return feet;
  }

  /** Each end has two: its own point, and the middle of its cells. @param {number} last @param {Map<number, Position>} starts @param {Position} to */
  gatesTo(last, starts, to) {
    const { entries, space } = this;
    /** @param {number} entry @param {number} low @param {number} high @returns {Gate} */
    const gate = (entry, low, high) => ({
      x: entries[entry + OF_X] + space.middleX,
      y: low + space.slackY,
      z: entries[entry + OF_Z] + space.middleZ,
      low: low + space.slackY,
      high: high + space.slackY,
    });
    const gates = [fixedGate(to), fixedGate(this.feetOf(last, to.y))];
    let entry = last;
    for (; entries[entry + OF_PARENT] >= 0; entry = entries[entry + OF_PARENT]) {
      const low = entries[entry + OF_LOW];
      const high = entries[entry + OF_HIGH];
      gates.push(gate(entry, low, high), gate(entries[entry + OF_PARENT], low, high));
    }
    const from = /** @type {Position} */ (starts.get(entries[entry + OF_SPAN]));
    gates.push(fixedGate(this.feetOf(entry)), fixedGate(from));
    return gates.reverse();
  }
}

/** @param {Position} feet @returns {Gate} */
function fixedGate({ x, y, z }) {
  return { x, y, z, low: y, high: y };
}

/** @type {WeakMap<Airspace, AirSearch[]>} */
const searchesBySpace = new WeakMap();

/** One is for monsters and may span ticks; the other is for answers at once. @param {Airspace} space @param {boolean} isInstant */
export function searchIn(space, isInstant) {
  const searches = searchesBySpace.get(space) || [new AirSearch(space), new AirSearch(space)];
  searchesBySpace.set(space, searches);
  return searches[Number(isInstant)];
}
