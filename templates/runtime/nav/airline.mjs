// From the columns that a search has found to a few straight lines: first taut up and down, then across.

import { distanceBetween, flatLength } from "../geometry.mjs";
import { PLANNED } from "./airspace.mjs";
import { spendSteps, stepsAllowed } from "./budget.mjs";

/** @import { Airspace } from "./airspace.mjs" */
/** @typedef {Position & {low: number, high: number}} Gate A point whose height may be anything in a range. */

/** Counted between two gates of one column, so that no slope is endless. */
const GATE_BLOCKS = 0.01;
const LINE_BLOCKS_PER_STEP = 6;
const MOST_LINE_STEPS = 100;

/**
 * Gives each gate the height of a string that is pulled tight through them all.
 * @param {Gate[]} gates The first and the last have one height only.
 */
function pullTaut(gates) {
  const along = [0];
  for (let index = 1; index < gates.length; index++) {
    const blocks = flatLength(gates[index].x - gates[index - 1].x, gates[index].z - gates[index - 1].z);
    along.push(along[index - 1] + (blocks || GATE_BLOCKS));
  }
  for (let from = 0; from < gates.length - 1; ) {
    const { y } = gates[from];
    let least = -Infinity;
    let most = Infinity;
    let onFloor = from;
    let onCeiling = from;
    let isPressedDown = false;
    for (let next = from + 1; next < gates.length; next++) {
      const low = (gates[next].low - y) / (along[next] - along[from]);
      const high = (gates[next].high - y) / (along[next] - along[from]);
      isPressedDown = low > most;
      if (isPressedDown || high < least) break;
      if (low >= least) onFloor = next;
      if (high <= most) onCeiling = next;
      least = Math.max(least, low);
      most = Math.min(most, high);
    }
    const to = isPressedDown ? onCeiling : onFloor;
    for (let next = from + 1; next <= to; next++)
      gates[next].y = y + (isPressedDown ? most : least) * (along[next] - along[from]);
    from = to;
  }
}

/**
 * Each point is the farthest that was found to be in sight of the one before.
 * @param {Airspace} space @param {Position[]} points Each can be flown to from the one before.
 * @returns {Generator<undefined, Position[], unknown>}
 */
export function* straighten(space, points) {
  const route = [points[0]];
  for (let from = 0; from < points.length - 1; ) {
    let seen = from + 1;
    let hidden = points.length;
    for (let tried = hidden - 1; hidden - seen > 1; tried = (seen + hidden) >> 1) {
      while (stepsAllowed() <= 0) yield;
      const isClear = space.isClear(points[from], points[tried], PLANNED);
      spendSteps(Math.min(MOST_LINE_STEPS, distanceBetween(points[from], points[tried]) / LINE_BLOCKS_PER_STEP));
      if (isClear) seen = tried;
      else hidden = tried;
    }
    from = seen;
    route.push(points[seen]);
  }
  return route.map(({ x, y, z }) => ({ x, y, z }));
}

/** @param {Airspace} space @param {Gate[]} gates */
export function lineThrough(space, gates) {
  pullTaut(gates);
  return straighten(space, gates);
}

/** @param {Position[]} route @param {number} first */
export function lengthFrom(route, first) {
  let blocks = 0;
  for (let index = first + 1; index < route.length; index++) blocks += distanceBetween(route[index - 1], route[index]);
  return blocks;
}
