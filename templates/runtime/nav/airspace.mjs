// Where a body of one size can fly, or swim: in each column, the spans of height at which it fits. Open air is one span
// however high it is, and a column is worked out only when a route or a line first comes to it.
// As in the graph, a body is known by the cell at its lowest corner. Here it hangs in the middle of its cells.

import { clamp, distanceBetween } from "../geometry.mjs";
import { spendSteps, stepsAllowed } from "./budget.mjs";
import { resized } from "./heap.mjs";
import { isBoxBlocked, mergeColumns, nextBit, readColumn, SKY, terrain } from "./terrain.mjs";
import { navigation } from "./ways.mjs";

/** @typedef {"air" | "water" | "either"} Medium */

const UNBUILT = 255;
// The share of the room between a body and its cells that a line may use. What a route leaves is for steering.
export const PLANNED = 0.3;
export const FLOWN = 0.9;
/** A longer line is not followed into new columns once the tick's budget is spent. */
const SHORT_LINE_BLOCKS = 12;
const barredColumn = new Int32Array(64);
const wetColumn = new Int32Array(64);

/** @type {Map<string, Airspace>} */
const airspaces = new Map();

/** @param {KindSettings} kind @param {Medium} medium @param {CellBox[]} zones Those that it keeps out of. */
export function airspaceFor({ half, way }, medium, zones) {
  const key = `${half} ${medium} ${zones.length}`;
  let space = airspaces.get(key);
  if (space === undefined) {
    space = new Airspace(navigation.settings[way].cells, half, medium, zones);
    airspaces.set(key, space);
    navigation.spaces.push(space);
  }
  return space;
}

export class Airspace {
  /** @param {Triple} cells @param {Triple} half @param {Medium} medium @param {CellBox[]} zones */
  constructor(cells, half, medium, zones) {
    this.cells = cells;
    this.medium = medium;
    this.zones = zones;
    this.middleX = cells[0] / 2;
    this.middleZ = cells[2] / 2;
    this.slackX = this.middleX - half[0];
    /** Also how far a body's feet are over its cell. */
    this.slackY = cells[1] / 2 - half[1];
    this.slackZ = this.middleZ - half[2];
    this.sizeX = terrain.sizeX;
    this.lastX = terrain.sizeX - cells[0];
    this.lastZ = terrain.sizeZ - cells[2];
    this.openTop = SKY - cells[1];
    const columns = terrain.sizeX * terrain.sizeZ;
    this.firstSpan = new Int32Array(columns);
    this.spanCount = new Uint8Array(columns).fill(UNBUILT);
    this.spanRoom = new Uint8Array(columns);
    this.spansUsed = 0;
    /** Both ends are included. */
    this.bottom = new Int16Array(1024);
    this.top = new Int16Array(1024);
    /** Spans that are known to be shut off from all others share a number. It counts from `firstPocket` on. */
    this.pocket = new Int32Array(1024);
    this.firstPocket = 1;
    this.nextPocket = 1;
    this.version = 0;
    /** @type {object[]} The searches that hold memory for it. */
    this.searches = [];
  }

  /** @param {number} x @param {number} z */
  noteEdit(x, z) {
    for (let row = Math.max(0, z - this.cells[2] + 1); row <= z; row++) {
      for (let cell = Math.max(0, x - this.cells[0] + 1); cell <= x; cell++) {
        if (this.spanCount[cell + row * this.sizeX] === UNBUILT) continue;
        this.spanCount[cell + row * this.sizeX] = UNBUILT;
        this.firstPocket = this.nextPocket;
        this.version++;
      }
    }
  }

  /** The number of a column whose spans are up to date; -1 off the map. @param {number} x @param {number} z */
  columnAt(x, z) {
    if (x < 0 || z < 0 || x > this.lastX || z > this.lastZ) return -1;
    const column = x + z * this.sizeX;
    if (this.spanCount[column] === UNBUILT) this.buildColumn(x, z, column);
    return column;
  }

  /** @param {number} x @param {number} z @param {number} column */
  buildColumn(x, z, column) {
    const found = this.findSpans(x, z);
    const count = Math.min(found.length / 2, UNBUILT - 1);
    if (count > this.spanRoom[column]) {
      this.firstSpan[column] = this.spansUsed;
      this.spanRoom[column] = count;
      this.spansUsed += count;
    }
    if (this.spansUsed > this.bottom.length) {
      const length = Math.ceil(1.3 * this.spansUsed);
      this.bottom = resized(this.bottom, length);
      this.top = resized(this.top, length);
      this.pocket = resized(this.pocket, length);
    }
    this.spanCount[column] = count;
    for (let index = 0; index < count; index++) {
      this.bottom[this.firstSpan[column] + index] = found[2 * index];
      this.top[this.firstSpan[column] + index] = found[2 * index + 1];
    }
  }

  /** The bottom and the top of each, lowest first. @param {number} x @param {number} z */
  findSpans(x, z) {
    const { cells, medium } = this;
    let steps = 0.5;
    for (let row = z; row < z + cells[2]; row++) for (let at = x; at < x + cells[0]; at++) steps += readColumn(at, row);
    // A body must know what is right beside it, whatever is left of the budget.
    spendSteps(clamp(stepsAllowed(), 0, steps));
    mergeColumns(barredColumn, terrain.solid, x, z, cells);
    mergeColumns(wetColumn, terrain.fluid, x, z, cells);
    for (let word = 0; medium === "air" && word < terrain.words; word++) barredColumn[word] |= wetColumn[word];
    for (const { low, high } of this.zones) {
      if (x + cells[0] <= low[0] || x >= high[0] || z + cells[2] <= low[2] || z >= high[2]) continue;
      for (let y = Math.max(0, low[1]); y < Math.min(high[1], 32 * terrain.words); y++) barredColumn[y >> 5] |= 1 << y;
    }
    const found = [];
    for (let ceiling = 0; ceiling < SKY; ) {
      const floor = nextBit(barredColumn, 0, ceiling, -1);
      ceiling = nextBit(barredColumn, 0, floor, 0);
      const top = ceiling - cells[1];
      if (medium !== "water" && top >= floor) found.push(floor, top);
      // A swimmer keeps its feet in the water.
      for (let wet = medium === "water" ? nextBit(wetColumn, 0, floor, 0) : SKY; wet <= top; ) {
        const surface = nextBit(wetColumn, 0, wet, -1);
        found.push(wet, Math.min(top, surface - 1));
        wet = nextBit(wetColumn, 0, surface, 0);
      }
    }
    return found;
  }

  /** The span that holds a range of heights, or -1. @param {number} x @param {number} z @param {number} low @param {number} high */
  spanHolding(x, z, low, high) {
    const column = this.columnAt(x, z);
    if (column < 0) return -1;
    const first = this.firstSpan[column];
    for (let span = first + this.spanCount[column] - 1; span >= first; span--)
      if (this.bottom[span] <= low) return this.top[span] >= high ? span : -1;
    return -1;
  }

  /** The span of a body whose feet are here, or -1. @param {Position} feet */
  spanAt({ x, y, z }) {
    const level = Math.round(y - this.slackY);
    return this.spanHolding(Math.round(x - this.middleX), Math.round(z - this.middleZ), level, level);
  }

  /** @param {Position} feet */
  fits(feet) {
    return this.isClear(feet, feet, FLOWN);
  }

  /**
   * Whether a body can go in a straight line. Each column that it brushes is tried once, for all the heights at which
   * it does.
   * @param {Position} from @param {Position} to @param {number} share `PLANNED` or `FLOWN`.
   */
  isClear(from, to, share) {
    const x = from.x - this.middleX;
    const y = from.y - this.slackY;
    const z = from.z - this.middleZ;
    const alongX = to.x - from.x;
    const alongY = to.y - from.y;
    const alongZ = to.z - from.z;
    const blocks = Math.abs(alongX) + Math.abs(alongZ);
    if (!(blocks + Math.abs(x + y + z + alongY) < 1e6)) return false;
    const spareX = share * this.slackX;
    const spareY = share * this.slackY;
    const spareZ = share * this.slackZ;
    // Along an axis on which it does not move, it is beside a column all the way.
    const perX = 1 / (alongX || 1e-12);
    const perZ = 1 / (alongZ || 1e-12);
    const reachX = (1 - spareX) * Math.abs(perX);
    const reachZ = (1 - spareZ) * Math.abs(perZ);
    const lastX = Math.ceil(x + Math.max(0, alongX) - spareX);
    for (let cell = Math.floor(x + Math.min(0, alongX) + spareX); cell <= lastX; cell++) {
      const enter = Math.max(0, (cell - x) * perX - reachX);
      const leave = Math.min(1, (cell - x) * perX + reachX);
      const lastZ = Math.ceil(z + alongZ * (alongZ > 0 ? leave : enter) - spareZ);
      for (let row = Math.floor(z + alongZ * (alongZ > 0 ? enter : leave) + spareZ); row <= lastZ; row++) {
        const first = y + alongY * Math.max(enter, (row - z) * perZ - reachZ);
        const last = y + alongY * Math.min(leave, (row - z) * perZ + reachZ);
        const isNew = blocks > SHORT_LINE_BLOCKS && this.spanCount[cell + row * this.sizeX] === UNBUILT;
        if (isNew && stepsAllowed() <= 0) return false;
        const low = Math.floor(Math.min(first, last) + spareY);
        if (this.spanHolding(cell, row, low, Math.ceil(Math.max(first, last) - spareY)) < 0) return false;
      }
    }
    return true;
  }

  /**
   * The feet of the nearest body that fits and has a point inside its cells, or is straight over it; or null.
   * @param {Position} point @param {number} mostRise
   * @returns {Position | null}
   */
  nearestFit(point, mostRise) {
    const { x, y, z } = point;
    if (this.fits(point)) return { x, y, z };
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e6)) return null;
    let best = null;
    let least = Infinity;
    for (let row = Math.floor(z) - this.cells[2] + 1; row <= z; row++) {
      for (let cell = Math.floor(x) - this.cells[0] + 1; cell <= x; cell++) {
        for (const span of this.spansOf(cell, row)) {
          const feet = this.feetIn(span, cell, y, row);
          const distance = distanceBetween(feet, point);
          if (distance >= least || feet.y - y > mostRise || y - feet.y >= this.cells[1] - this.slackY) continue;
          if (feet.y - y > 1 && isBoxBlocked(x, y + 1, z, x + 0.01, feet.y, z + 0.01)) continue;
          least = distance;
          best = feet;
        }
      }
    }
    return best;
  }

  /** @param {number} x @param {number} z */
  spansOf(x, z) {
    const column = this.columnAt(x, z);
    const spans = [];
    for (let index = 0; column >= 0 && index < this.spanCount[column]; index++)
      spans.push(this.firstSpan[column] + index);
    return spans;
  }

  /** As near to a height as a span allows. @param {number} span @param {number} x @param {number} y @param {number} z */
  feetIn(span, x, y, z) {
    const level = clamp(y - this.slackY, this.bottom[span], this.top[span]);
    return { x: x + this.middleX, y: level + this.slackY, z: z + this.middleZ };
  }

  /**
   * The height of feet that are `altitude` over the ground under a point, or half way up a room too low for that.
   * Over nothing, or where no body fits, it is the point's own.
   * @param {Position} feet @param {number} altitude
   */
  heightOver(feet, altitude) {
    const span = this.spanAt(feet);
    if (span < 0 || this.bottom[span] === 0) return feet.y;
    const room = this.top[span] - this.bottom[span];
    return this.bottom[span] + this.slackY + Math.min(altitude, Math.max(room / 2, room - 1));
  }

  /** @param {Iterable<number>} spans All that can be reached from any of them. */
  seal(spans) {
    for (const span of spans) this.pocket[span] = this.nextPocket;
    this.nextPocket++;
  }

  /** False only if there is certainly no route. @param {number} from @param {number} to */
  mayJoin(from, to) {
    const { pocket, firstPocket } = this;
    return pocket[from] === pocket[to] || (pocket[from] < firstPocket && pocket[to] < firstPocket);
  }
}
