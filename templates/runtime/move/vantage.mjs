// The places in the air, or under water, from which a target is in reach; and the order to fly to any of them.

import { game, LONG_AGO } from "../game.mjs";
import { clamp, distanceBetween, emptyBox, gapBetween, standBox } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import {
  extendCourse,
  flyStraight,
  isAwaitingCourse,
  joinCourse,
  keepCourse,
  requestCourse,
  setCourse,
} from "./waypoints.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Airspace } from "../nav/airspace.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @import { Pilot } from "./pilot.mjs" */
/** @import { Status } from "./walker.mjs" */

/** They lie no farther off than this, however long the reach. */
const VANTAGE_GAP = 2.5;
const VANTAGE_MARGIN = 0.05;
/** The heights on a target at which a body's feet are tried, as shares of its own. */
const VANTAGE_HEIGHTS = [0.8, 0.4, 0, -0.4];
const VANTAGE_LEANS = [0, 0.8];
/** A route is planned again once the target is this share of its length from the end. */
const STRAYED_SHARE = 0.4;
/** Until then, its end is moved after the target in steps of this. */
const TRAILING_BLOCKS = 1;
const AIR_RETRY_TICKS = 32;
const AIR_REPLAN_TICKS = 3;
/** One that is still on a route looks for a better one no more often than this. */
const AIR_REVIEW_TICKS = 12;
const MOST_TRAILS = 6;
/** A leash is a little longer for a route, which ends beside the target. */
const FENCE_SLACK = 2;
const vantageBox = emptyBox();

/** Where a flyer goes for a target: a jump is waited out, and flight is followed. @param {Target} target */
export function quarryBox({ box, footing, isFalling }) {
  return isFalling ? footing : box;
}

/**
 * One for each span from which a box is in reach.
 * @param {Airspace} space @param {KindSettings} kind @param {Box} quarry
 */
export function placesInReach(space, kind, quarry) {
  const reach = Math.min(kind.melee ? kind.melee.reach : 1, VANTAGE_GAP) - VANTAGE_MARGIN;
  const size = { x: 0, y: 0, z: 0, halfX: kind.half[0], halfZ: kind.half[2], height: 2 * kind.half[1] };
  /** In the middle of its cells if that will do, and else as near as they allow. @param {number} span @param {number} x @param {number} z */
  const placeIn = (span, x, z) => {
    const isOver = gapBetween(standBox(vantageBox, size, x + space.middleX, quarry.y, z + space.middleZ), quarry) === 0;
    for (const lean of VANTAGE_LEANS) {
      for (const share of isOver ? [1 + reach / 2 / quarry.height] : VANTAGE_HEIGHTS) {
        const feet = space.feetIn(span, x, quarry.y + share * quarry.height, z);
        feet.x = clamp(quarry.x, feet.x - lean * space.slackX, feet.x + lean * space.slackX);
        feet.z = clamp(quarry.z, feet.z - lean * space.slackZ, feet.z + lean * space.slackZ);
        const gap = gapBetween(standBox(vantageBox, size, feet.x, feet.y, feet.z), quarry);
        if (gap <= reach && hasClearLine(vantageBox, quarry)) return feet;
      }
    }
    return null;
  };
  /** @type {Position[]} */
  const places = [];
  const lastX = Math.min(space.lastX, quarry.x + quarry.halfX + reach);
  const lastZ = Math.min(space.lastZ, quarry.z + quarry.halfZ + reach);
  for (let z = Math.max(0, Math.ceil(quarry.z - quarry.halfZ - reach - space.cells[2])); z <= lastZ; z++) {
    for (let x = Math.max(0, Math.ceil(quarry.x - quarry.halfX - reach - space.cells[0])); x <= lastX; x++) {
      for (const span of space.spansOf(x, z)) {
        const place = placeIn(span, x, z);
        if (place) places.push(place);
      }
    }
  }
  return places;
}

class Vantage {
  constructor() {
    /** @type {Position[]} */
    this.spots = [];
    this.madeFor = { x: Infinity, y: 0, z: 0 };
    this.madeAt = LONG_AGO;
    this.spaceVersion = -1;
    /** @type {Map<Pilot, Position[]>} The routes of those of the flock who have last searched, the oldest first. */
    this.trails = new Map();
  }
}

/** @type {WeakMap<Target, Map<KindSettings, Vantage>>} */
const vantages = new WeakMap();

/** @param {Pilot} pilot @param {Target} target */
export function vantageOn({ ownSpace: space, walker: { agent } }, target) {
  const byKind = vantages.get(target) || new Map();
  /** @type {Vantage} */
  const vantage = byKind.get(agent.kind) || new Vantage();
  if (vantage.madeAt === LONG_AGO) vantages.set(target, byKind.set(agent.kind, vantage));
  const quarry = quarryBox(target);
  const hasMoved = distanceBetween(quarry, vantage.madeFor) > (game.tick - vantage.madeAt < 8 ? 1.5 : 0.03);
  if (hasMoved || vantage.spaceVersion !== space.version) {
    vantage.spots = placesInReach(space, agent.kind, quarry);
    vantage.madeFor = { x: quarry.x, y: quarry.y, z: quarry.z };
    vantage.madeAt = game.tick;
    vantage.spaceVersion = space.version;
  }
  return vantage;
}

/** False only if there is certainly no way from a point. @param {Pilot} pilot @param {Position} from @param {Target} target */
export function mayFlyAt(pilot, from, target) {
  const space = pilot.ownSpace;
  const start = space.spanAt(from);
  return vantageOn(pilot, target).spots.some((spot) => start < 0 || space.mayJoin(start, space.spanAt(spot)));
}

/**
 * @param {Pilot} pilot @param {Target} target
 * @returns {Status} Unreachable leaves it free for another order.
 */
export function flyAt(pilot, target) {
  const { walker, origin } = pilot;
  const isTooSoon = pilot.refusedBy === target && game.tick - pilot.refusedAt < AIR_RETRY_TICKS;
  if (isTooSoon || !mayFlyAt(pilot, origin, target)) return "unreachable";
  const vantage = vantageOn(pilot, target);
  const { spots, madeFor, trails } = vantage;
  const nearest = spots.reduce((a, b) => (distanceBetween(origin, a) <= distanceBetween(origin, b) ? a : b));
  pilot.takeOrder(target);
  if (flyStraight(pilot, nearest)) return "moving";
  const strayOf = (/** @type {Position[]} */ corners) =>
    corners.length === 0
      ? Infinity
      : Math.min(...spots.map((spot) => distanceBetween(spot, corners[corners.length - 1])));
  const allowed = STRAYED_SHARE * distanceBetween(origin, madeFor);
  if (pilot.corners.length > 0 && strayOf(pilot.corners) > TRAILING_BLOCKS) extendCourse(pilot, spots);
  let isOnCourse = keepCourse(pilot);
  const isStale = !isOnCourse || strayOf(pilot.corners) > Math.min(allowed, walker.remaining);
  const isDue = game.tick - pilot.askedAt >= (isOnCourse ? AIR_REVIEW_TICKS : AIR_REPLAN_TICKS);
  if (isStale && isDue && pilot.failures < 1 && !isAwaitingCourse(pilot)) {
    pilot.askedAt = game.tick;
    const isJoined = (/** @type {Position[]} */ trail) => strayOf(trail) < allowed && joinCourse(pilot, trail);
    if (walker.fence !== null || ![...trails.values()].reverse().some(isJoined)) {
      const fence = walker.fence && Object.assign({}, walker.fence, { range: walker.fence.range + FENCE_SLACK });
      requestCourse(pilot, { goals: spots, towards: madeFor, fence });
      trails.delete(pilot);
      trails.set(pilot, []);
      if (trails.size > MOST_TRAILS) trails.delete([...trails.keys()][0]);
    }
    isOnCourse = keepCourse(pilot);
  }
  if (isOnCourse && trails.has(pilot)) trails.set(pilot, pilot.corners);
  if (pilot.failures >= 1) {
    setCourse(pilot, []);
    pilot.refusedBy = target;
    pilot.refusedAt = game.tick;
    return "unreachable";
  }
  if (!isOnCourse) walker.halt();
  return "moving";
}
