// Flying round a target: to shoot at it, or to wait for a berth.

import { canAttackFrom } from "../combat/attacks.mjs";
import { clamp, distanceBetween, emptyBox, flatLength, gapBetween, standBox } from "../geometry.mjs";
import { quarryBox } from "../move/vantage.mjs";
import { FLOWN } from "../nav/airspace.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { bodiesAt, boxAt, passesThrough } from "./berths.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Pilot } from "../move/pilot.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Target } from "../targets/target.mjs" */

const CIRCLING_TICKS = 10;
const CIRCLING = { isStriking: false, pace: 0.7 };
/** The share of its range at which a shooter circles, and the most. */
const CIRCLE_SHARE = 0.55;
const WIDEST_CIRCLE_SHARE = 0.8;
const ASIDE_STEPS = 150;
/** @type {WeakMap<Agent, number>} Which way round each circles. */
const circlings = new WeakMap();
/** @type {WeakMap<Agent, Trip>} */
const asides = new WeakMap();
const circlingBox = emptyBox();

/** @param {(Position & {range: number}) | null} fence @param {Pilot} pilot @param {Position} feet */
export function isOpenSky(fence, { space, origin }, feet) {
  return (fence === null || distanceBetween(fence, feet) <= fence.range) && space.isClear(origin, feet, FLOWN);
}

/**
 * Heads for the next point of a circle, and turns back where that is shut. Returns false if it is shut both ways.
 * @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} radius @param {number} height
 * @param {(box: Box) => boolean} accepts
 */
export function circle(agent, pilot, target, radius, height, accepts) {
  const { body, walker } = agent;
  const quarry = quarryBox(target);
  const own = Math.atan2(body.z - quarry.z, body.x - quarry.x);
  const turn = Math.min(1, (CIRCLING_TICKS * walker.speed) / radius);
  const way = circlings.get(agent) || 1;
  for (const sign of [way, -way]) {
    for (const y of [height + pilot.space.slackY, body.y - quarry.y]) {
      const offset = { x: radius * Math.cos(own + sign * turn), y, z: radius * Math.sin(own + sign * turn) };
      const box = boxAt(body, target, offset);
      if (!isOpenSky(walker.fence, pilot, box) || !accepts(box)) continue;
      if (sign !== way) circlings.set(agent, sign);
      pilot.escort(target, offset, CIRCLING);
      return true;
    }
  }
  return false;
}

/** With no room to circle, it hovers at the nearest place that is free. @param {Agent} agent @param {Pilot} pilot @param {Target} target */
export function standAside(agent, pilot, target) {
  const { body, walker } = agent;
  const quarry = quarryBox(target);
  const rateAt = (/** @type {Position} */ feet) =>
    bodiesAt(walker, feet) + (passesThrough(body, standBox(circlingBox, body, feet.x, feet.y, feet.z), quarry) ? 2 : 0);
  if (bodiesAt(walker, body) === 0) {
    pilot.waitFor(target);
    return;
  }
  const known = asides.get(agent);
  const trip =
    known && known === walker.trip && walker.status === "moving"
      ? known
      : { to: agent.home, rateAt, steps: ASIDE_STEPS };
  asides.set(agent, trip);
  pilot.goTo(trip);
}

/** Returns false if it has no shot. @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} gap */
export function circleToShoot(agent, pilot, target, gap) {
  const { kind, body } = agent;
  const { range, keepAway } = /** @type {{range: number, keepAway: number}} */ (kind.ranged);
  const quarry = quarryBox(target);
  const hasShot = (/** @type {Box} */ box) =>
    gapBetween(box, quarry) <= range && (kind.isArmed ? canAttackFrom(kind, box, quarry) : hasClearLine(box, quarry));
  if (gap > range || !hasShot(body)) return false;
  const wanted = Math.min(range - 0.5, Math.max(keepAway + 1, CIRCLE_SHARE * range + (agent.number % 3) * body.halfX));
  const height = Math.min(kind.altitude, quarry.height + WIDEST_CIRCLE_SHARE * wanted);
  const over = Math.max(0, height - quarry.height);
  const radius = Math.sqrt(Math.max(0, wanted * wanted - over * over)) + quarry.halfX + body.halfX;
  const here = flatLength(body.x - quarry.x, body.z - quarry.z);
  // Where walls leave no room for that circle, a smaller step towards it may do.
  const isCircling = [radius, clamp(radius, here - 1, here + 1)].some((each) =>
    circle(agent, pilot, target, each, height, hasShot),
  );
  if (!isCircling) standAside(agent, pilot, target);
  return true;
}
