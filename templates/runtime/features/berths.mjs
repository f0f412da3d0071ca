// The places round a target that flyers and divers strike from. Each is claimed for one swoop.

import { emptyBox, FULL_TURN, gapBetween, standBox } from "../geometry.mjs";
import { isObstacleAt, visitMonstersNear, wouldOverlap } from "../move/crowd.mjs";
import { isHeld, LOOSELY } from "../move/places.mjs";
import { quarryBox, vantageOn } from "../move/vantage.mjs";
import { FLOWN } from "../nav/airspace.mjs";
import { entryInto, hasClearLine } from "../nav/sight.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Pilot } from "../move/pilot.mjs" */
/** @import { Walker } from "../move/walker.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @typedef {Box & {takenAt: number}} Berth Its position is measured from the target's feet. */

const BERTH_BEARINGS = 12;
/** A berth is first sought over the heads of those on foot, with its feet this far under the target's top. */
export const BERTH_DEPTH = 0.3;
const BRUSHING_DEPTH = 0.15;
const BERTH_ROOM = 0.1;
/** Behind a target that moves, it keeps this share of its usual gap. */
const CHASING_GAP_SHARE = 0.5;
const berthBox = emptyBox();

/**
 * From a target's feet to those of a body that is at a gap from it, on a bearing.
 * @param {Box} body @param {Box} quarry @param {number} bearing @param {number} gap @param {number} y
 */
export function offsetAtGap(body, quarry, bearing, gap, y) {
  const x = Math.cos(bearing);
  const z = Math.sin(bearing);
  const touching = Math.min((body.halfX + quarry.halfX) / Math.abs(x), (body.halfZ + quarry.halfZ) / Math.abs(z));
  return standBox(emptyBox(), body, x * (touching + gap), y, z * (touching + gap));
}

/** @param {Box} body @param {Target} target @param {Position} offset */
export function boxAt(body, target, { x, y, z }) {
  const quarry = quarryBox(target);
  return standBox(berthBox, body, quarry.x + x, quarry.y + y, quarry.z + z);
}

/** @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {Position} offset */
export function isOpenBerth({ body, kind }, { space, origin }, target, offset) {
  const box = boxAt(body, target, offset);
  const quarry = quarryBox(target);
  const isInReach = gapBetween(box, quarry) <= (kind.melee ? kind.melee.reach : 1);
  return (
    isInReach && !passesThrough(origin, box, quarry) && space.isClear(origin, box, FLOWN) && hasClearLine(box, quarry)
  );
}

/** Whether a body would run into another on its way to a place. @param {Position} from @param {Box} to @param {Box} other */
export function passesThrough(from, to, other) {
  const grown = {
    x: other.x,
    y: other.y - to.height,
    z: other.z,
    halfX: other.halfX + to.halfX,
    halfZ: other.halfZ + to.halfZ,
    height: other.height + to.height,
  };
  const entry = entryInto(grown, -BRUSHING_DEPTH, from.x, from.y, from.z, to.x, to.y, to.z);
  return entry > 0 && entry <= 1;
}

/** How many other monsters and obstacles a body would be inside. @param {Walker} walker @param {Position} feet */
export function bodiesAt(walker, { x, y, z }) {
  let count = isObstacleAt(walker.body, x, y, z) ? 1 : 0;
  visitMonstersNear(standBox(berthBox, walker.body, x, y, z), 0, (other) => {
    if (other !== walker) count++;
  });
  return count;
}

/** One whose kind is overdue gives way to none but its like. @param {Agent} agent @param {Target} target @param {Box} offset @param {Map<Agent, Berth>} berths */
export function isTaken({ walker, body }, target, offset, berths) {
  for (const [other, berth] of berths) {
    if (other.hunter.target !== target || !other.walker.pilot || !other.walker.pilot.isStriking) berths.delete(other);
    else if (gapBetween(offset, berth) < BERTH_ROOM && (other.walker.hasPriority || !walker.hasPriority)) return true;
  }
  if (walker.hasPriority) return false;
  const { x, y, z } = boxAt(body, target, offset);
  let isStoodIn = isHeld(walker, x, y, z, LOOSELY);
  visitMonstersNear(berthBox, 0, ({ body: other, speed, pilot, opponent, crowdIndex }) => {
    const strikesAnother = pilot !== null && pilot.isStriking && opponent !== target && crowdIndex < walker.crowdIndex;
    if ((!other.isAloft || speed === 0 || strikesAnother) && other !== body && wouldOverlap(body, x, y, z, other))
      isStoodIn = true;
  });
  return isStoodIn;
}

/**
 * The free one that is the least way round. Null if it can fly straight to none.
 * @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {Map<Agent, Berth>} berths
 * @returns {Box | "taken" | null}
 */
export function findBerth(agent, pilot, target, berths) {
  const { kind, body } = agent;
  const quarry = quarryBox(target);
  const own = Math.atan2(body.z - quarry.z, body.x - quarry.x);
  const level = pilot.space.slackY;
  const high = Math.max(
    level,
    kind.flies ? quarry.height - BERTH_DEPTH : Math.min(body.y - quarry.y, quarry.height / 2),
  );
  const gap = kind.ring.standoff * (target.velocityX === 0 && target.velocityZ === 0 ? 1 : CHASING_GAP_SHARE);
  let isAnyTaken = false;
  const isFree = (/** @type {Box} */ offset) => {
    if (!isOpenBerth(agent, pilot, target, offset)) return false;
    const isBusy = isTaken(agent, target, offset, berths);
    isAnyTaken = isAnyTaken || isBusy;
    return !isBusy;
  };
  for (let turn = 0; turn < BERTH_BEARINGS; turn++) {
    const bearing = own + ((turn & 1 ? 1 : -1) * Math.ceil(turn / 2) * FULL_TURN) / BERTH_BEARINGS;
    for (const y of high > level ? [high, level] : [level]) {
      const offset = offsetAtGap(body, quarry, bearing, gap, y);
      if (isFree(offset)) return offset;
    }
  }
  // In a tight place it fits only squarely in its cells.
  const tight = vantageOn(pilot, target)
    .spots.map(({ x, y, z }) => standBox(emptyBox(), body, x - quarry.x, y - quarry.y, z - quarry.z))
    .find((offset) => gapBetween(boxAt(body, target, offset), quarry) > BERTH_ROOM && isFree(offset));
  return tight || (isAnyTaken ? "taken" : null);
}
