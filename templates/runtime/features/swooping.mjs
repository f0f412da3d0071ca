// How a flyer or a diver fights. With a blow, it swoops to a berth of its own beside the target, strikes, and climbs
// away for as long as its cooldown allows. A shooter circles, and so do those for whom there is no berth.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { clamp, distanceBetween, emptyBox, FULL_TURN, flatLength, gapBetween, standBox } from "../geometry.mjs";
import { isObstacleAt, visitMonstersNear, wouldOverlap } from "../move/crowd.mjs";
import { isHeld, LOOSELY } from "../move/places.mjs";
import { flyAt, quarryBox, vantageOn } from "../move/vantage.mjs";
import { FLOWN } from "../nav/airspace.mjs";
import { spendSteps, stepsAllowed } from "../nav/budget.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { noteUnreachable } from "../targets/hunter.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Pilot } from "../move/pilot.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @typedef {Box & {takenAt: number}} Berth Its position is measured from the target's feet. */
/** @typedef {{berths: Map<Agent, Berth>, fullAt: Map<KindSettings, number>}} Airfield */

/** Nearer than this beyond its altitude, it takes its part round the target. */
const SWOOPING_GAP = 6;
const BERTH_BEARINGS = 12;
/** A berth is first sought over the heads of those on foot, with its feet this far under the target's top. */
const BERTH_DEPTH = 0.3;
const BERTH_ROOM = 0.1;
/** The share of its cooldown that it counts on for coming back. */
const RETURN_SHARE = 0.6;
/** A target that moves may be about to move this much faster, and is followed at this share of the usual gap. */
const CHASING_MARGIN = 2;
const CHASING_GAP_SHARE = 0.5;
const ASIDE_STEPS = 150;
const FULL_TICKS = 4;
const CIRCLING_TICKS = 10;
const CIRCLING = { isStriking: false, pace: 0.7 };
const CLIMBING = { isStriking: false, pace: 1 };
const STRIKING = { isStriking: true, pace: 1 };
/** The share of its range at which a shooter circles, and the most. */
const CIRCLE_SHARE = 0.55;
const WIDEST_CIRCLE_SHARE = 0.8;
const NEARING_TICKS = 64;

const AIR_REPORTS = {
  swoop: { state: "attack", reason: "swoop" },
  climb: { state: "attack", reason: "climbing-away" },
  circle: { state: "attack", reason: "circling" },
  waiting: { state: "wait", reason: "ring-full" },
  route: { state: "chase", reason: "route" },
  nearing: { state: "chase", reason: "nearest-place" },
  nearest: { state: "wait", reason: "no-route" },
};

const airBox = emptyBox();
/** @type {WeakMap<Target, Airfield>} */
const airfields = new WeakMap();
/** @type {WeakMap<Agent, number>} Which way round each circles. */
const circlings = new WeakMap();
/** @type {WeakMap<Agent, {trip: Trip, madeAt: number}>} */
const nearings = new WeakMap();

/** @type {WeakMap<Agent, Trip>} */
const asides = new WeakMap();

/** Null if it has no way to the target. @param {Agent} agent @param {Pilot} pilot @param {Target} target */
export function fightAloft(agent, pilot, target) {
  const { kind, body } = agent;
  const gap = gapBetween(body, quarryBox(target));
  const prefersBlows = kind.ranged === null || (kind.melee !== null && kind.ranged.keepAway === 0);
  let report = null;
  if (!prefersBlows) report = circleToShoot(agent, pilot, target, gap);
  else if (gap < kind.altitude + SWOOPING_GAP) report = swoop(agent, pilot, target, gap);
  if (report === null) {
    if (flyAt(pilot, target) === "unreachable") return null;
    if (!pilot.isUnderWay() && agent.hunter.isUnreachable) return AIR_REPORTS.nearest;
  }
  noteUnreachable(agent, false);
  return report || AIR_REPORTS.route;
}

/** With no route, it goes to where it can attack from, or as near as it can. @param {Agent} agent @param {Pilot} pilot @param {Target} target */
export function flyNear(agent, pilot, target) {
  const { kind, body } = agent;
  const quarry = Object.assign({}, quarryBox(target));
  noteUnreachable(agent, true);
  if (!agent.alive) return AIR_REPORTS.nearest;
  let nearing = nearings.get(agent);
  if (!nearing || (game.tick - nearing.madeAt > NEARING_TICKS && distanceBetween(nearing.trip.to, quarry) > 1)) {
    const rateAt = (/** @type {Position} */ { x, y, z }) => {
      const gap = gapBetween(standBox(airBox, body, x, y, z), quarry);
      if (kind.ranged) spendSteps(clamp(stepsAllowed(), 0, Math.min(gap, kind.ranged.range) / 4));
      return canAttackFrom(kind, airBox, quarry) ? 0 : 0.01 + gap;
    };
    const to = { x: quarry.x, y: quarry.y + Math.max(0, quarry.height - body.height) / 2, z: quarry.z };
    nearing = { trip: { to, rateAt, pull: 1, steps: 300 + 10 * distanceBetween(body, to) }, madeAt: game.tick };
    nearings.set(agent, nearing);
  }
  return pilot.goTo(nearing.trip) === "moving" ? AIR_REPORTS.nearing : AIR_REPORTS.nearest;
}

/** @param {Agent} agent */
function ticksToBlow({ fighter, body }) {
  const health = Math.min(1, body.hp / body.model.maxHp);
  let ticks = Infinity;
  for (const { settings, readyAt } of fighter.attacks) {
    const isUsable = settings.type === "melee" && health <= settings.belowFraction && health > settings.aboveFraction;
    if (isUsable) ticks = Math.min(ticks, readyAt - game.tick);
  }
  return fighter.windup !== null || ticks === Infinity ? 0 : ticks;
}

/** Null if it must first come nearer by a route. @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} gap */
function swoop(agent, pilot, target, gap) {
  const { kind, body, walker, fighter } = agent;
  const airfield = airfields.get(target) || { berths: new Map(), fullAt: new Map() };
  const { berths } = airfield;
  airfields.set(target, airfield);
  const isStill = target.velocityX === 0 && target.velocityZ === 0;
  const spare = Math.max(0, walker.speed - CHASING_MARGIN * flatLength(target.velocityX, target.velocityZ));
  const leeway = RETURN_SHARE * spare * (ticksToBlow(agent) - 2);
  const held = berths.get(agent);
  const isSwooping = held !== undefined && (held.takenAt >= fighter.attackedAt || fighter.windup !== null);
  berths.delete(agent);
  if (!isSwooping && leeway > Math.max(0.3, gap - kind.ring.standoff) && climbAway(agent, pilot, target, leeway))
    return AIR_REPORTS.climb;
  const isKept =
    held !== undefined && isStill && (isSwooping || pilot.toPoint < BERTH_DEPTH) && isOpenBerth(agent, pilot, target, held) && !isTaken(agent, target, held, berths);
  const isFull = !held && !walker.hasPriority && game.tick - (airfield.fullAt.get(kind) || -FULL_TICKS) < FULL_TICKS;
  const berth = isKept ? held : isFull ? "taken" : findBerth(agent, pilot, target, berths);
  if (berth === null) return null;
  if (berth === "taken") {
    if (!isFull) airfield.fullAt.set(kind, game.tick);
    if (!hasClearLine(body, quarryBox(target))) return null;
    const radius = quarryBox(target).halfX + kind.ring.standoff + body.halfX * (4 + 2.5 * (agent.number % 3));
    const height = kind.altitude + (kind.flies ? body.height * (agent.number % 2) : 0);
    if (!circle(agent, pilot, target, radius, height, () => true)) standAside(agent, pilot, target);
    return AIR_REPORTS.waiting;
  }
  berths.set(agent, Object.assign(berth, { takenAt: isSwooping ? held.takenAt : game.tick }));
  pilot.escort(target, berth, STRIKING);
  return AIR_REPORTS.swoop;
}

/**
 * From a target's feet to those of a body that is at a gap from it, on a bearing.
 * @param {Box} body @param {Box} quarry @param {number} bearing @param {number} gap @param {number} y
 */
function offsetAtGap(body, quarry, bearing, gap, y) {
  const x = Math.cos(bearing);
  const z = Math.sin(bearing);
  const touching = Math.min((body.halfX + quarry.halfX) / Math.abs(x), (body.halfZ + quarry.halfZ) / Math.abs(z));
  return standBox(emptyBox(), body, x * (touching + gap), y, z * (touching + gap));
}

/** @param {Box} body @param {Target} target @param {Position} offset */
function boxAt(body, target, { x, y, z }) {
  const quarry = quarryBox(target);
  return standBox(airBox, body, quarry.x + x, quarry.y + y, quarry.z + z);
}

/** @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {Position} offset */
function isOpenBerth({ body, kind }, { space, origin }, target, offset) {
  const box = boxAt(body, target, offset);
  const quarry = quarryBox(target);
  const isInReach = gapBetween(box, quarry) <= (kind.melee ? kind.melee.reach : 1);
  return isInReach && space.isClear(origin, box, FLOWN) && hasClearLine(box, quarry);
}

/** One whose kind is overdue gives way to none but its like. @param {Agent} agent @param {Target} target @param {Box} offset @param {Map<Agent, Berth>} berths */
function isTaken({ walker, body }, target, offset, berths) {
  for (const [other, berth] of berths) {
    if (other.hunter.target !== target || !other.walker.pilot || !other.walker.pilot.isStriking) berths.delete(other);
    else if (gapBetween(offset, berth) < BERTH_ROOM && (other.walker.hasPriority || !walker.hasPriority)) return true;
  }
  if (walker.hasPriority) return false;
  const { x, y, z } = boxAt(body, target, offset);
  let isStoodIn = isHeld(walker, x, y, z, LOOSELY);
  visitMonstersNear(airBox, 0, ({ body: other, speed, pilot, opponent, crowdIndex }) => {
    const strikesAnother = pilot !== null && pilot.isStriking && opponent !== target && crowdIndex < walker.crowdIndex;
    if ((!other.isAloft || speed === 0 || strikesAnother) && other !== body && wouldOverlap(body, x, y, z, other)) isStoodIn = true;
  });
  return isStoodIn;
}

/**
 * The free one that is the least way round. Null if it can fly straight to none.
 * @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {Map<Agent, Berth>} berths
 * @returns {Box | "taken" | null}
 */
function findBerth(agent, pilot, target, berths) {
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

/** Returns false if there is no room. @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} blocks */
function climbAway({ kind, body, walker }, pilot, target, blocks) {
  const quarry = quarryBox(target);
  const bearing = Math.atan2(body.z - quarry.z, body.x - quarry.x);
  const low = Math.max(0, quarry.height - BERTH_DEPTH);
  const away = Math.min(blocks, kind.altitude);
  for (const y of away > 0 ? [Math.min(low + 0.8 * away, Math.max(kind.altitude, low + 1)), body.y - quarry.y] : []) {
    const offset = offsetAtGap(body, quarry, bearing, kind.ring.standoff + 0.6 * away, y);
    if (!isOpenSky(walker.fence, pilot, boxAt(body, target, offset)) || !hasClearLine(airBox, quarry)) continue;
    pilot.escort(target, offset, CLIMBING);
    return true;
  }
  return false;
}

/** @param {(Position & {range: number}) | null} fence @param {Pilot} pilot @param {Position} feet */
function isOpenSky(fence, { space, origin }, feet) {
  return (fence === null || distanceBetween(fence, feet) <= fence.range) && space.isClear(origin, feet, FLOWN);
}

/**
 * Heads for the next point of a circle, and turns back where that is shut. Returns false if it is shut both ways.
 * @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} radius @param {number} height
 * @param {(box: Box) => boolean} accepts
 */
function circle(agent, pilot, target, radius, height, accepts) {
  const { body, walker } = agent;
  const quarry = quarryBox(target);
  const own = Math.atan2(body.z - quarry.z, body.x - quarry.x);
  const turn = Math.min(1, (CIRCLING_TICKS * walker.speed) / radius);
  const way = circlings.get(agent) || 1;
  for (const sign of [way, -way]) {
    for (const y of [height + pilot.space.slackY, body.y - quarry.y]) {
      const offset = { x: radius * Math.cos(own + sign * turn), y, z: radius * Math.sin(own + sign * turn) };
      if (!isOpenSky(walker.fence, pilot, boxAt(body, target, offset)) || !accepts(airBox)) continue;
      if (sign !== way) circlings.set(agent, sign);
      pilot.escort(target, offset, CIRCLING);
      return true;
    }
  }
  return false;
}

/** With no room to circle, it hovers at the nearest place that is free. @param {Agent} agent @param {Pilot} pilot @param {Target} target */
function standAside(agent, pilot, target) {
  const { body, walker } = agent;
  const rateAt = (/** @type {Position} */ { x, y, z }) => {
    let others = isObstacleAt(body, x, y, z) ? 1 : 0;
    visitMonstersNear(standBox(airBox, body, x, y, z), 0, (other) => {
      if (other !== walker) others++;
    });
    return others;
  };
  if (rateAt(body) === 0) {
    pilot.waitFor(target);
    return;
  }
  const known = asides.get(agent);
  const trip = known && known === walker.trip && walker.status === "moving" ? known : { to: agent.home, rateAt, steps: ASIDE_STEPS };
  asides.set(agent, trip);
  pilot.goTo(trip);
}

/** Null if it has no shot. @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} gap */
function circleToShoot(agent, pilot, target, gap) {
  const { kind, body } = agent;
  const { range, keepAway } = /** @type {{range: number, keepAway: number}} */ (kind.ranged);
  const quarry = quarryBox(target);
  const hasShot = (/** @type {Box} */ box) =>
    gapBetween(box, quarry) <= range && (kind.isArmed ? canAttackFrom(kind, box, quarry) : hasClearLine(box, quarry));
  if (gap > range || !hasShot(body)) return null;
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
  return AIR_REPORTS.circle;
}
