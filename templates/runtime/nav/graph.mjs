// The places where a body of one size can stand (nodes), and the moves between them (links), in typed arrays.
// A node is the cell at the lowest x and z of the body's footprint, so a wide body is a point here like any other.

import { distanceBetween } from "../geometry.mjs";
import { byBlockId } from "../report.mjs";
import { MOST_UNITS } from "./buckets.mjs";
import { resized } from "./heap.mjs";
import { terrain } from "./terrain.mjs";

/** @import { Landmarks } from "./landmarks.mjs" */
/** @import { Regions } from "./regions.mjs" */
/** @typedef {Position & {range: number}} Fence Ground within a distance of a point. */

// What a node is like.
export const WET = 1;
/** Never entered, but a monster that is thrown here walks out. */
export const SHUNNED = 2;
/** At the surface of deep water. */
export const AFLOAT = 4;
export const TOLLED = 8;
/** Inside blocks that can be broken. */
export const WALLED = 16;
/** The block over its ceiling can be broken. */
export const SOFT_ROOF = 32;
export const REMOVED = 64;
/** On a bounce pad. It counts as tolled too, but the price is in the moves onto it and off it. */
export const SPRUNG = 128;

// What a move is.
export const WALK = 0;
export const LEAP = 1;
export const DIVE = 2;

/** A link is its far node, with the number of its move in the bits below. */
export const MOVE_BITS = 10;
export const MOVE_MASK = (1 << MOVE_BITS) - 1;

export class Graph {
  /** @param {WaySettings} way */
  constructor(way) {
    this.way = way;
    this.headroom = way.cells[1];
    /** From a node's cell to the middle of the body that stands there. */
    this.middleX = way.cells[0] / 2;
    this.middleZ = way.cells[2] / 2;
    this.blockCosts = byBlockId([...way.costs, ...way.forbidden.map(forbid)]);
    this.hasTolls = way.costs.length + way.breaks.length > 0 || way.avoidsTowers;
    this.sizeX = way.flies ? 0 : terrain.sizeX;
    this.sizeZ = way.flies ? 0 : terrain.sizeZ;
    this.lowestNode = new Int32Array(this.sizeX * this.sizeZ).fill(-1);
    /** Goes up with every change. */
    this.version = 0;
    this.count = 0;
    /** @type {number[]} */
    this.spareNodes = [];
    /** @type {Regions | null} */
    this.regions = null;
    /** @type {Landmarks | null} */
    this.landmarks = null;

    this.x = new Int16Array(0);
    this.y = new Int16Array(0);
    this.z = new Int16Array(0);
    this.ceiling = new Int16Array(0);
    this.flags = new Uint8Array(0);
    /** A bit for each of the eight directions in which level ground goes on. */
    this.openSides = new Uint8Array(0);
    this.nodeAbove = new Int32Array(0);
    /** The weight added for entering a node. */
    this.toll = new Float64Array(0);
    this.tollUnits = new Uint16Array(0);
    this.firstLink = new Int32Array(0);
    this.linkCount = new Uint8Array(0);
    this.linkRoom = new Uint8Array(0);
    this.capacity = 0;
    this.reserve(Math.ceil(1.1 * this.lowestNode.length));

    /** Each link is listed at both of its ends, even if it can be taken one way only. */
    this.links = new Int32Array(8 * this.capacity);
    this.linksUsed = 0;

    this.moveCount = 0;
    this.moveType = new Uint8Array(MOVE_MASK + 1);
    /** Infinity where the link cannot be taken in that direction. */
    this.moveCost = new Float64Array(MOVE_MASK + 1);
    /** The cost in whole units, there and back; -1 where it cannot be taken. */
    this.unitsThere = new Int16Array(MOVE_MASK + 1);
    this.unitsBack = new Int16Array(MOVE_MASK + 1);
    /** @type {Map<string, number>} */
    this.moveByCosts = new Map();
    /** @type {Map<number, number>} */
    this.moveByShape = new Map();
  }

  /** @param {number} capacity */
  reserve(capacity) {
    this.capacity = capacity;
    this.x = resized(this.x, capacity);
    this.y = resized(this.y, capacity);
    this.z = resized(this.z, capacity);
    this.ceiling = resized(this.ceiling, capacity);
    this.flags = resized(this.flags, capacity);
    this.openSides = resized(this.openSides, capacity);
    this.nodeAbove = resized(this.nodeAbove, capacity);
    if (this.hasTolls) this.toll = resized(this.toll, capacity);
    this.tollUnits = resized(this.tollUnits, capacity);
    this.firstLink = resized(this.firstLink, capacity);
    this.linkCount = resized(this.linkCount, capacity);
    this.linkRoom = resized(this.linkRoom, capacity);
  }

  /** Gives back what the first build did not need, but for some room for edits. */
  trim() {
    this.reserve(Math.ceil(1.03 * this.count) + 256);
    this.links = resized(this.links, Math.ceil(1.03 * this.linksUsed) + 4096);
  }

  /** Where the middle of a body is that stands on a node. @param {number} node */
  centreX(node) {
    return this.x[node] + this.middleX;
  }

  /** @param {number} node */
  centreZ(node) {
    return this.z[node] + this.middleZ;
  }

  /** @param {Fence | null} fence @param {number} node */
  isInside(fence, node) {
    return (
      fence === null ||
      distanceBetween(fence, { x: this.centreX(node), y: this.y[node], z: this.centreZ(node) }) <= fence.range
    );
  }

  /**
   * -1 for an empty column, or one off the map.
   * @param {number} x @param {number} z
   */
  lowestAt(x, z) {
    return x >= 0 && z >= 0 && x < this.sizeX && z < this.sizeZ ? this.lowestNode[x + z * this.sizeX] : -1;
  }

  /**
   * The highest node of a column that is no higher than `y`, or -1.
   * @param {number} x @param {number} y @param {number} z
   */
  nodeUnder(x, y, z) {
    let found = -1;
    for (let node = this.lowestAt(x, z); node >= 0 && this.y[node] <= y; node = this.nodeAbove[node]) {
      if ((this.flags[node] & WALLED) === 0) found = node;
    }
    return found;
  }

  /** @param {number} x @param {number} y @param {number} z */
  nodeAt(x, y, z) {
    let node = this.lowestAt(Math.floor(x), Math.floor(z));
    while (node >= 0 && this.y[node] !== y) node = this.nodeAbove[node];
    return node;
  }

  /** @param {number} x @param {number} y @param {number} z */
  addNode(x, y, z) {
    if (this.spareNodes.length === 0 && this.count === this.capacity) this.reserve(Math.ceil(1.3 * this.count) + 256);
    const node = this.spareNodes.length > 0 ? /** @type {number} */ (this.spareNodes.pop()) : this.count++;
    this.x[node] = x;
    this.y[node] = y;
    this.z[node] = z;
    return node;
  }

  /**
   * Returns whether the node's links were different before.
   * @param {number} node @param {Int32Array} links @param {number} count
   */
  setLinks(node, links, count) {
    let changed = count !== this.linkCount[node];
    if (count > this.linkRoom[node]) {
      if (this.linksUsed + count > this.links.length)
        this.links = resized(this.links, Math.ceil(1.3 * this.links.length) + count);
      this.firstLink[node] = this.linksUsed;
      this.linkRoom[node] = count;
      this.linksUsed += count;
    }
    const first = this.firstLink[node];
    for (let index = 0; index < count; index++) {
      if (this.links[first + index] !== links[index]) changed = true;
      this.links[first + index] = links[index];
    }
    this.linkCount[node] = count;
    return changed;
  }

  /**
   * The move that leads from one node to another, or -1.
   * @param {number} from @param {number} to
   */
  moveBetween(from, to) {
    const first = this.firstLink[from];
    for (let index = first; index < first + this.linkCount[from]; index++) {
      const move = this.links[index] & MOVE_MASK;
      if (this.links[index] >>> MOVE_BITS !== to || this.unitsThere[move] < 0) continue;
      return this.flags[to] & REMOVED ? -1 : move;
    }
    return -1;
  }

  /**
   * The number of the move with these costs.
   * @param {number} type @param {number} there @param {number} back
   */
  moveWith(type, there, back) {
    const costs = `${type} ${there} ${back}`;
    let move = this.moveByCosts.get(costs);
    if (move === undefined) {
      move = this.moveCount++;
      this.moveByCosts.set(costs, move);
      this.moveType[move] = type;
      this.moveCost[move] = there;
      this.unitsThere[move] = this.inUnits(there);
      this.unitsBack[move] = this.inUnits(back);
    }
    return move;
  }

  /**
   * Rounds down, so that a table never overestimates.
   * @param {number} cost
   */
  inUnits(cost) {
    return cost === Infinity ? -1 : Math.min(MOST_UNITS, Math.floor(cost / this.way.unit + 1e-9));
  }
}

/**
 * @param {string} block
 * @returns {[string, number]}
 */
function forbid(block) {
  return [block, Infinity];
}
