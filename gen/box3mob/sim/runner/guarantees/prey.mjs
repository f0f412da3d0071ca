// A player, monster or entity that some monster hunts, and how it has been moving.

import { bearing, degreesBetween, distance, feetOf, flatDistance } from "../geometry.mjs";
import { TICK_SECONDS } from "../run.mjs";

/** @import {Bounds, Kind, Vector} from "../trial.js" */
/** @import {Flood} from "./ground.mjs" */
/** @import {Obstacles} from "./obstacles.mjs" */

/** Someone who stays this near one point is standing. */
export const STANDING_BLOCKS = 0.3;
const DEEPEST_FOOTING = 8;
/** Turning is averaged over about this many ticks. */
const TURNING_TICKS = 24;

/** One that keeps its height for this long is not in a jump, and is not going to land. */
const HOVERING_TICKS = 4;

export class Prey {
  /** Blocks that it went sideways in the last tick. */
  step = 0;
  /** Degrees a second by which its course has lately changed. */
  turning = 0;
  /** @type {number | undefined} */
  #course;
  #levelTicks = 0;
  /** @type {Map<Kind, {from: Vector, flood: Flood}>} */
  floods = new Map();

  /** @param {any} entity @param {string} name @param {Bounds} box @param {number} time */
  constructor(entity, name, box, time) {
    this.entity = entity;
    this.name = name;
    this.box = box;
    /** Its box where it would land. */
    this.footing = box;
    this.feet = feetOf(box);
    this.anchor = this.feet;
    this.standsSince = time;
    this.inAirAt = -Infinity;
  }

  /** @param {Bounds} box @param {Obstacles} obstacles @param {number} time */
  follow(box, obstacles, time) {
    const feet = feetOf(box);
    const { lo, hi } = box;
    let level = Math.floor(feet[1] + 0.05);
    while (level > feet[1] - DEEPEST_FOOTING && !obstacles.isHeld(box, level)) level--;
    this.#levelTicks = Math.abs(lo[1] - this.box.lo[1]) < 0.01 ? this.#levelTicks + 1 : 0;
    const drop = this.entity.fixed || this.#levelTicks >= HOVERING_TICKS ? 0 : feet[1] - level;
    const landing = [feet[0], feet[1] - drop, feet[2]];
    this.step = flatDistance(feet, this.feet);
    const course = this.step > 0.05 ? bearing(this.feet, feet) : this.#course;
    const turn = course === undefined ? 0 : degreesBetween(course, this.#course ?? course);
    this.turning += (turn / TICK_SECONDS - this.turning) / TURNING_TICKS;
    this.#course = course;
    this.box = box;
    this.feet = landing;
    this.footing = { lo: [lo[0], landing[1], lo[2]], hi: [hi[0], hi[1] - drop, hi[2]] };
    if (drop > 0.05) this.inAirAt = time;
    if (distance(landing, this.anchor) > STANDING_BLOCKS) [this.anchor, this.standsSince] = [landing, time];
  }
}
