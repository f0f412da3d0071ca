// One crowd scene, the same for every contender: players who keep walking, and where their pursuers start.
import { feetOf, flatDistance } from "./ground.mjs";

/** @import {Ground} from "./ground.mjs" */
/** @import {Point} from "./job.mjs" */

const TICKS_PER_CELL = 6;
const NEAREST_START = 10;
const FARTHEST_START = 50;
const OVERLAP = 0.45;

/** A walk from one random place to the next, through cells that a player fits. @param {Ground} ground @param {number} length */
function stroll(ground, length) {
  /** @param {number} cell */
  const fits = (cell) => ground.isClear(ground.cells[cell], 3);
  const walk = [ground.pick(ground.mainland.filter(fits))];
  while (walk.length < length) {
    let here = walk[walk.length - 1];
    const { moves } = ground.flood([ground.pick(ground.flood([here], undefined, fits).order)], undefined, fits);
    do {
      here = ground.moves[here].find((next) => moves[next] >= 0 && moves[next] < moves[here]) ?? here;
      walk.push(here);
    } while (moves[here] > 0);
  }
  return walk;
}

export class Chase {
  /** Pursuer i starts near player i modulo `players`. @param {Ground} ground @param {number} count @param {number} players @param {number} ticks */
  constructor(ground, count, players, ticks) {
    this.ground = ground;
    this.walks = Array.from({ length: players }, () => stroll(ground, ticks / TICKS_PER_CELL + 2));
    const places = this.walks.map(([start]) => {
      const { order, moves } = ground.flood([start]);
      // Upstairs there may be too few cells within the usual distance.
      const roomy = order.filter((cell) => moves[cell] >= NEAREST_START);
      return ground.shuffled(roomy.filter((cell, i) => moves[cell] <= FARTHEST_START || i < (3 * count) / players));
    });
    const taken = new Set();
    this.starts = Array.from({ length: count }, (_, i) => {
      const cell = places[i % players].find((place) => !taken.has(place));
      if (cell === undefined) throw new Error(`${ground.map.name} has no room for ${count} monsters`);
      taken.add(cell);
      return feetOf(ground.cells[cell]);
    });
  }

  /** Every player's feet. On a step they are at its upper level. @param {number} tick @returns {Point[]} */
  playersAt(tick) {
    const part = (tick % TICKS_PER_CELL) / TICKS_PER_CELL;
    const index = Math.floor(tick / TICKS_PER_CELL);
    return this.walks.map((walk) => {
      const [a, b] = walk.slice(index, index + 2).map((cell) => feetOf(this.ground.cells[cell]));
      return { x: a.x + (b.x - a.x) * part, y: part > 0 ? Math.max(a.y, b.y) : a.y, z: a.z + (b.z - a.z) * part };
    });
  }

  /** The share of pursuers that overlap another, and each one's moves to the nearest player. @param {Point[]} feet @param {number} tick */
  outcome(feet, tick) {
    const { ground } = this;
    const { moves } = ground.flood(this.walks.map((walk) => walk[Math.floor(tick / TICKS_PER_CELL)]));
    const overlapping = feet.filter((a) =>
      feet.some((b) => a !== b && Math.abs(a.y - b.y) < 1 && flatDistance(a, b) < OVERLAP),
    );
    const distances = feet.map((point) => moves[ground.under(point)]).map((count) => (count >= 0 ? count : Infinity));
    return { overlap: overlapping.length / feet.length, distances };
  }
}
