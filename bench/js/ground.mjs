// Where the benchmark's agent can stand and walk, worked out the slow way and apart from any contender.
// It is 1x2x1, steps one block up or down along an axis, and takes flat diagonals where both side cells can be stood on.
import { AIR, ID_MASK, MATTER, SOLID } from "../../gen/box3mob/sim/engine/facts.mjs";
import { seededRandom } from "../../gen/box3mob/sim/engine/realm.mjs";
import { job } from "./job.mjs";

/** @import {BenchMap, Point} from "./job.mjs" */

/** AIR, FLUID or SOLID. @param {BenchMap} map @param {number} x @param {number} y @param {number} z */
export function matterAt({ shape: [sx, sy, sz], blocks }, x, y, z) {
  const inside = x >= 0 && y >= 0 && z >= 0 && x < sx && y < sy && z < sz;
  return inside ? MATTER[blocks[x + sx * (y + sy * z)] & ID_MASK] : AIR;
}

/** The middle of a cell's floor. @param {Point} cell */
export const feetOf = ({ x, y, z }) => ({ x: x + 0.5, y, z: z + 0.5 });
/** @param {Point} a @param {Point} b */
export const flatDistance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

export class Ground {
  /** @type {Point[]} */
  cells = [];
  /** @type {Map<number, number>} */
  #numbers = new Map();
  random = seededRandom(job.seed);

  /** @param {BenchMap} map */
  constructor(map) {
    this.map = map;
    const [sx, sy, sz] = map.shape;
    for (let z = 0; z < sz; z++) {
      for (let y = 1; y < sy; y++) {
        for (let x = 0; x < sx; x++) {
          if (matterAt(map, x, y - 1, z) !== SOLID || !this.isClear({ x, y, z }, 2)) continue;
          this.#numbers.set(this.#key(x, y, z), this.cells.push({ x, y, z }) - 1);
        }
      }
    }
    this.moves = this.cells.map((cell) => this.#movesFrom(cell));
    /** @type {number[]} The cells of the largest connected region. */
    this.mainland = [];
    const moves = new Int32Array(this.cells.length).fill(-1);
    for (let cell = 0; cell < moves.length; cell++) {
      const region = moves[cell] < 0 ? this.flood([cell], moves).order : [];
      if (region.length > this.mainland.length) this.mainland = region;
    }
  }

  /** @param {number} x @param {number} y @param {number} z */
  #key(x, y, z) {
    return x + 1 + 2048 * (z + 1 + 2048 * y);
  }

  /** A standing cell's number, or -1. @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    return this.#numbers.get(this.#key(x, y, z)) ?? -1;
  }

  /** @param {Point} cell @param {number} height */
  isClear({ x, y, z }, height) {
    for (let up = 0; up < height; up++) if (matterAt(this.map, x, y + up, z) !== AIR) return false;
    return true;
  }

  /** @param {Point} cell */
  #movesFrom(cell) {
    const { x, y, z } = cell;
    const found = [];
    for (let dx = -1; dx <= 1; dx++) {
      for (let dz = -1; dz <= 1; dz++) {
        if (dx !== 0 && dz !== 0) {
          if (this.at(x + dx, y, z) >= 0 && this.at(x, y, z + dz) >= 0) found.push(this.at(x + dx, y, z + dz));
        } else if (dx !== 0 || dz !== 0) {
          found.push(this.at(x + dx, y, z + dz));
          if (this.isClear(cell, 3)) found.push(this.at(x + dx, y + 1, z + dz));
          if (this.isClear({ x: x + dx, y: y - 1, z: z + dz }, 3)) found.push(this.at(x + dx, y - 1, z + dz));
        }
      }
    }
    return found.filter((number) => number >= 0);
  }

  /**
   * Breadth first: the cells reached, nearest first, and the number of moves to each (-1 if none lead there).
   * @param {number[]} sources @param {Int32Array} [moves] @param {(cell: number) => boolean} [allows]
   */
  flood(sources, moves = new Int32Array(this.cells.length).fill(-1), allows = () => true) {
    const order = [...sources];
    for (const source of sources) moves[source] = 0;
    for (const cell of order) {
      for (const next of this.moves[cell]) {
        if (moves[next] >= 0 || !allows(next)) continue;
        moves[next] = moves[cell] + 1;
        order.push(next);
      }
    }
    return { order, moves };
  }

  /** @template T @param {T[]} list */
  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  /** @template T @param {T[]} list */
  shuffled(list) {
    const keyed = list.map((item) => ({ item, key: this.random() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** Up to `count` connected pairs of cells. @param {number} count @param {number} fewestMoves @param {number} mostMoves */
  pairs(count, fewestMoves, mostMoves) {
    const found = [];
    for (let tries = 0; tries < count && found.length < count; tries++) {
      const source = this.pick(this.mainland);
      const { order, moves } = this.flood([source]);
      const goals = order.filter((cell) => moves[cell] >= fewestMoves && moves[cell] <= mostMoves);
      if (goals.length > 0) found.push([source, this.pick(goals)], [this.pick(goals), source]);
    }
    return this.shuffled(found).map((pair) => pair.map((cell) => this.cells[cell]));
  }

  /** The standing cell under a body's feet, or one beside it; -1 if there is none. @param {Point} feet */
  under({ x, y, z }) {
    for (const side of [0, 0.5, 1]) {
      for (const down of [0, 1, -1, 2]) {
        for (let corner = 0; corner < 4; corner++) {
          const [dx, dz] = [corner & 1 ? side : -side, corner & 2 ? side : -side];
          const cell = this.at(Math.floor(x + dx), Math.round(y) - down, Math.floor(z + dz));
          if (cell >= 0) return cell;
        }
      }
    }
    return -1;
  }
}
