// Where one kind of monster can surely walk, by breadth-first search over whole blocks. It leaves out leaps, water,
// breaking and drops with no way back, so the script may know more routes than this, and never fewer.

import { flatDistance } from "../geometry.mjs";
import { cellKey } from "./obstacles.mjs";

/** @import {Bounds, Kind, Vector} from "../trial.js" */
/** @import {Obstacles} from "./obstacles.mjs" */
/** @typedef {Bounds & {feet: Vector, links: Spot[] | null}} Spot The whole blocks that a standing body takes. */

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
/** A longer route counts as none. */
const MOST_STEPS = 120;
/** How far below a jumping body its ground is looked for. */
const JUMP_BLOCKS = 3;

export class Ground {
  /** @type {Map<number, Spot | null>} */
  #spots = new Map();
  #obstacles;
  #kind;

  /** @param {Obstacles} obstacles @param {Kind} kind */
  constructor(obstacles, kind) {
    this.#obstacles = obstacles;
    this.#kind = kind;
  }

  /** By its least corner. @param {number} x @param {number} y @param {number} z */
  spotAt(x, y, z) {
    if (x < 0 || y < 1 || z < 0) return null;
    const key = cellKey(x, y, z);
    let spot = this.#spots.get(key);
    if (spot === undefined) {
      const [long, tall, wide] = this.#kind.cells;
      const feet = [x + long / 2, y, z + wide / 2];
      const box = { lo: [x, y, z], hi: [x + long, y + tall, z + wide], feet, links: null };
      spot = this.#obstacles.canStand(box, this.#kind) ? box : null;
      this.#spots.set(key, spot);
    }
    return spot;
  }

  /** Those at one height whose middle is within `blocks` along x and z. @param {Vector} feet @param {number} blocks */
  spotsAround([x, y, z], blocks) {
    const [lowX, lowZ] = [x - this.#kind.cells[0] / 2, z - this.#kind.cells[2] / 2];
    /** @type {Spot[]} */
    const spots = [];
    for (let cellX = Math.ceil(lowX - blocks); cellX <= lowX + blocks; cellX++) {
      for (let cellZ = Math.ceil(lowZ - blocks); cellZ <= lowZ + blocks; cellZ++) {
        const spot = this.spotAt(cellX, Math.round(y), cellZ);
        if (spot) spots.push(spot);
      }
    }
    return spots;
  }

  /** @param {Vector} feet @param {number} blocks a whole number */
  isOpenAround([x, y, z], blocks) {
    // Off the grid, so that the square always takes in the same number of spots.
    return this.spotsAround([x + 1e-4, y, z + 1e-4], blocks).length >= (2 * blocks) ** 2;
  }

  /** @param {Vector} feet */
  spotUnder(feet) {
    for (let below = 0; below <= (this.#kind.fly ? feet[1] : JUMP_BLOCKS); below++) {
      const spots = this.spotsAround([feet[0], Math.floor(feet[1] + 0.05) - below, feet[2]], 0.95);
      if (spots.length > 0) return spots.sort((a, b) => flatDistance(a.feet, feet) - flatDistance(b.feet, feet))[0];
    }
    return null;
  }

  /** Whether a door, a bridge or stairs for one lie this near. @param {Vector} feet @param {number} blocks */
  isBesidePassage(feet, blocks) {
    return this.spotsAround(feet, blocks).some((spot) => {
      const links = this.linksOf(spot);
      return links.length === 2 && [0, 2].some((axis) => links[0].lo[axis] === links[1].lo[axis]);
    });
  }

  /** Its neighbours, to and from. @param {Spot} spot */
  linksOf(spot) {
    if (spot.links) return spot.links;
    const [x, y, z] = spot.lo;
    const most = Math.min(this.#kind.climb, this.#kind.drop);
    spot.links = [];
    for (const [stepX, stepZ] of SIDES) {
      const level = this.spotAt(x + stepX, y, z + stepZ);
      if (level) spot.links.push(level);
      for (let rise = -most; !level && rise <= most; rise++) {
        const other = this.spotAt(x + stepX, y + rise, z + stepZ);
        if (!other) continue;
        const [lower, upper] = rise > 0 ? [spot, other] : [other, spot];
        const headroom = { lo: lower.lo, hi: [lower.hi[0], upper.hi[1], lower.hi[2]] };
        if (this.#obstacles.isOpen(headroom)) spot.links.push(other);
      }
    }
    return spot.links;
  }
}

/** Steps from the nearest of some spots. It spreads only as far as it is asked. */
export class Flood {
  #steps;
  #queue;
  #done = 0;
  #ground;

  /** @param {Ground} ground @param {Spot[]} sources */
  constructor(ground, sources) {
    this.#ground = ground;
    this.#queue = [...sources];
    this.#steps = new Map(sources.map((spot) => [spot, 0]));
  }

  /** Infinity if there is no route. @param {Spot | null} goal */
  stepsTo(goal) {
    if (!goal) return Infinity;
    while (!this.#steps.has(goal) && this.#done < this.#queue.length) {
      const spot = this.#queue[this.#done++];
      const steps = (this.#steps.get(spot) ?? 0) + 1;
      for (const next of steps > MOST_STEPS ? [] : this.#ground.linksOf(spot)) {
        if (this.#steps.has(next)) continue;
        this.#steps.set(next, steps);
        this.#queue.push(next);
      }
    }
    return this.#steps.get(goal) ?? Infinity;
  }
}
