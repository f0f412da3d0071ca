// What never gives way to a monster: blocks, and entities that are fixed and collide.

import { AIR, FLUID, MATTER, SOLID } from "../../engine/facts.mjs";
import { cellsOf, feetOf } from "../geometry.mjs";

/** @import {Run} from "../run.mjs" */
/** @import {Bounds, Kind, Vector} from "../trial.js" */

/** Shares of the attacker's height and of the target's: knees, heads, and a shot at the chest. */
const PLAIN_LINES = [
  [0.3, 0.3],
  [0.85, 0.85],
  [0.8, 0.55],
];
/** A line that only just misses a corner is not plain sight. */
const SIGHT_MARGIN = 0.2;

/** @param {number} x @param {number} y @param {number} z */
export const cellKey = (x, y, z) => x + 1024 * (z + 1024 * y);

/** @param {Bounds} box @param {number} share @returns {Vector} */
export function pointUp(box, share) {
  const [x, y, z] = feetOf(box);
  return [x, y + share * (box.hi[1] - y), z];
}

export class Obstacles {
  /** @type {Bounds[]} */
  fixtures = [];
  /** The cells that fixtures reach into, which routes count as blocks. */
  #fixtureCells = new Set();
  #fingerprint = "";
  #run;

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
  }

  /** Returns whether anything has changed since the last call. */
  refresh() {
    const { engine, watched, edits } = this.#run;
    this.fixtures = engine
      .entities()
      .filter((entity) => entity.fixed && entity.collides && !watched.has(entity))
      .map((entity) => engine.boxOf(entity));
    const fingerprint = JSON.stringify([edits.length, this.fixtures]);
    if (fingerprint === this.#fingerprint) return false;
    this.#fingerprint = fingerprint;
    this.#fixtureCells = new Set(
      this.fixtures.flatMap((box) => [...cellsOf(box)].map(([x, y, z]) => cellKey(x, y, z))),
    );
    return true;
  }

  /** @param {number} x @param {number} y @param {number} z */
  isSolid(x, y, z) {
    return MATTER[this.#run.engine.blockAt(x, y, z)] === SOLID;
  }

  /** Whether a box would have a block under it at this height. @param {Bounds} box @param {number} level */
  isHeld({ lo, hi }, level) {
    for (let x = Math.floor(lo[0]); x < hi[0]; x++) {
      for (let z = Math.floor(lo[2]); z < hi[2]; z++) if (this.isSolid(x, level - 1, z)) return true;
    }
    return false;
  }

  /** Whether a box is in plain air, on ground that this kind may walk on. @param {Bounds} box @param {Kind} kind */
  canStand(box, kind) {
    if (!this.isOpen(box)) return false;
    const { lo, hi } = box;
    let isHeld = false;
    for (let x = Math.floor(lo[0]); x < hi[0]; x++) {
      for (let z = Math.floor(lo[2]); z < hi[2]; z++) {
        const block = this.#run.engine.blockAt(x, lo[1] - 1, z);
        if (kind.avoids.includes(block)) return false;
        isHeld ||= MATTER[block] === SOLID;
      }
    }
    return isHeld;
  }

  /** @param {Bounds} box */
  isFlooded(box) {
    return [...cellsOf(box)].every(([x, y, z]) => MATTER[this.#run.engine.blockAt(x, y, z)] === FLUID);
  }

  /** @param {Bounds} box */
  isOpen(box) {
    const { engine, trial } = this.#run;
    const { lo, hi } = box;
    for (let y = Math.floor(lo[1]); y < hi[1]; y++) {
      for (let x = Math.floor(lo[0]); x < hi[0]; x++) {
        for (let z = Math.floor(lo[2]); z < hi[2]; z++) {
          if (MATTER[engine.blockAt(x, y, z)] !== AIR) return false;
          if (this.fixtures.length > 0 && this.#fixtureCells.has(cellKey(x, y, z))) return false;
        }
      }
    }
    return !trial.safe_zones.some((zone) => zone.lo.every((low, axis) => low < hi[axis] && zone.hi[axis] > lo[axis]));
  }

  /** @param {Vector} from @param {Vector} to @param {Bounds} [ignored] a fixture that is itself the target */
  isLineClear(from, to, ignored) {
    if (this.fixtures.some((box) => !(ignored && isSameBox(box, ignored)) && crosses(from, to, box))) return false;
    const cell = from.map(Math.floor);
    const along = to.map((value, axis) => value - from[axis]);
    const next = along.map((length, axis) => (length ? (cell[axis] + +(length > 0) - from[axis]) / length : Infinity));
    while (!this.isSolid(cell[0], cell[1], cell[2])) {
      const axis = next[0] <= next[1] && next[0] <= next[2] ? 0 : next[1] <= next[2] ? 1 : 2;
      if (next[axis] >= 1) return true;
      cell[axis] += Math.sign(along[axis]);
      next[axis] += 1 / Math.abs(along[axis]);
    }
    return false;
  }

  /** So clear that no sensible way of looking could miss it. @param {Bounds} body @param {Bounds} target */
  isInPlainSight(body, target) {
    return PLAIN_LINES.every(([own, other]) => {
      const [from, to] = [pointUp(body, own), pointUp(target, other)];
      const share = SIGHT_MARGIN / (Math.hypot(to[0] - from[0], to[2] - from[2]) || 1);
      const [x, z] = [(from[2] - to[2]) * share, (to[0] - from[0]) * share];
      return [0, 1, -1].every((side) =>
        this.isLineClear(
          [from[0] + side * x, from[1], from[2] + side * z],
          [to[0] + side * x, to[1], to[2] + side * z],
          target,
        ),
      );
    });
  }
}

/** @param {Bounds} a @param {Bounds} b */
const isSameBox = (a, b) => a.lo.every((low, axis) => low === b.lo[axis] && a.hi[axis] === b.hi[axis]);

/** @param {Vector} from @param {Vector} to @param {Bounds} box */
function crosses(from, to, { lo, hi }) {
  let [enter, leave] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const length = to[axis] - from[axis] || Number.EPSILON;
    const [first, second] = [(lo[axis] - from[axis]) / length, (hi[axis] - from[axis]) / length];
    enter = Math.max(enter, Math.min(first, second));
    leave = Math.min(leave, Math.max(first, second));
  }
  return enter <= leave;
}
