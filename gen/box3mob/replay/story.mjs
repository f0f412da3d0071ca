// What happened in a run, as the list that `tell` of words.py puts into words.

import { flatDistance } from "../sim/runner/geometry.mjs";

/** @import {Run} from "../sim/runner/run.mjs" */
/** @typedef {{frame: number, name: string, who: unknown, other?: unknown, [detail: string]: unknown}} Entry */

const MOST_ENTRIES = 2000;
/** The short forms, which the state and the hits show already. */
const PLAIN_ATTACKS = ["melee", "ranged", "lunge"];
/** Of the gap between a ring's first two marks: its last is at most this far from its first. */
const CLOSING_SHARE = 1.6;

export class Story {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<object, string>} The type of the attack that each monster last began. */
  attackTypes = new Map();
  /** @type {Map<object, object>} Who has healed each entity in this tick. */
  healers = new Map();
  #listeners;
  #frameNow;

  /** @param {Run} run @param {string[]} events @param {() => number | null} frameNow null once the recording is full */
  constructor(run, events, frameNow) {
    this.#frameNow = frameNow;
    this.#listeners = events.map((name) => run.Box3Mob.on(name, (/** @type {any} */ event) => this.#hear(name, event)));
  }

  /** @param {string} name @param {unknown} who @param {object} [details] */
  add(name, who, details) {
    const frame = this.#frameNow();
    if (frame !== null && this.entries.length < MOST_ENTRIES) this.entries.push({ frame, name, who, ...details });
  }

  close() {
    for (const listener of this.#listeners) listener.cancel();
  }

  /** @param {string} name @param {any} event */
  #hear(name, event) {
    const { monster, reason, removed, skill, item } = event;
    if (name === "skill") this.attackTypes.set(monster, event.type);
    if (name === "heal") this.healers.set(event.target, monster);
    if ((name === "skill" && PLAIN_ATTACKS.includes(skill)) || (name === "spawn" && !monster.summoner)) return;
    const other = name === "spawn" ? monster.summoner : event.target;
    const number = event.phase ?? event.wave ?? event.lives ?? event.count ?? event.amount;
    this.add(name, monster ?? event.player, { other, reason, removed, number, word: skill ?? item });
  }
}

/**
 * The circles that a tick's new marks stand on. Each is laid mark by mark, the way round.
 * @template {{feet: number[]}} Mark @param {Mark[]} marks
 */
export function ringsOf(marks) {
  const rings = [];
  for (let first = 0, last = 0; first + 2 < marks.length; first = ++last) {
    const away = (/** @type {number} */ index) => flatDistance(marks[first].feet, marks[index].feet);
    last = Math.min(first + 3, marks.length - 1);
    while (last + 1 < marks.length && away(last) > CLOSING_SHARE * away(first + 1)) last++;
    const points = marks.slice(first, last + 1).map(({ feet }) => feet);
    const centre = [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    rings.push({ mark: marks[first], centre, radius: flatDistance(centre, points[0]) });
  }
  return rings;
}
