// How a flyer or a diver fights. With a blow, it swoops to a berth of its own beside the target, strikes, and climbs
// away for as long as its cooldown allows. A shooter circles, and so do those for whom there is no berth.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { clamp, distanceBetween, emptyBox, flatLength, gapBetween, standBox } from "../geometry.mjs";
import { flyAt, quarryBox } from "../move/vantage.mjs";
import { spendSteps, stepsAllowed } from "../nav/budget.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { noteUnreachable } from "../targets/hunter.mjs";
import { BERTH_DEPTH, bodiesAt, boxAt, findBerth, isOpenBerth, isTaken, offsetAtGap } from "./berths.mjs";
import { circle, circleToShoot, isOpenSky, standAside } from "./circling.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Pilot } from "../move/pilot.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @import { Berth } from "./berths.mjs" */
/** @typedef {{berths: Map<Agent, Berth>, fullAt: Map<KindSettings, number>}} Airfield */

/** Nearer than this beyond its altitude, it takes its part round the target. */
const SWOOPING_GAP = 6;
/** The share of its cooldown that it counts on for coming back. */
const RETURN_SHARE = 0.6;
/** A target that moves may be about to move this much faster. */
const CHASING_MARGIN = 2;
const FULL_TICKS = 4;
const CLIMBING = { isStriking: false, pace: 1 };
const STRIKING = { isStriking: true, pace: 1 };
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
/** @type {WeakMap<Agent, {trip: Trip, madeAt: number}>} */
const nearings = new WeakMap();

/** Null if it has no way to the target. @param {Agent} agent @param {Pilot} pilot @param {Target} target */
export function fightAloft(agent, pilot, target) {
  const { kind, body } = agent;
  const gap = gapBetween(body, quarryBox(target));
  const prefersBlows = kind.ranged === null || (kind.melee !== null && kind.ranged.keepAway === 0);
  let report = null;
  if (!prefersBlows) report = circleToShoot(agent, pilot, target, gap) ? AIR_REPORTS.circle : null;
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
    held !== undefined &&
    isStill &&
    (isSwooping || pilot.toPoint < BERTH_DEPTH) &&
    isOpenBerth(agent, pilot, target, held) &&
    !isTaken(agent, target, held, berths);
  const isFull = !held && !walker.hasPriority && game.tick - (airfield.fullAt.get(kind) || -FULL_TICKS) < FULL_TICKS;
  const berth = isKept ? held : isFull ? "taken" : findBerth(agent, pilot, target, berths);
  if (berth === null) return null;
  if (berth === "taken") {
    if (!isFull) airfield.fullAt.set(kind, game.tick);
    if (!hasClearLine(body, quarryBox(target))) return null;
    const radius = quarryBox(target).halfX + kind.ring.standoff + body.halfX * (4 + 2.5 * (agent.number % 3));
    const height = kind.altitude + (kind.flies ? body.height * (agent.number % 2) : 0);
    if (circle(agent, pilot, target, radius, height, () => true)) return AIR_REPORTS.waiting;
    // From a door it sees few of the berths, so it comes in as far as those who strike.
    const isFarOff = gap > kind.ring.standoff + 2 * body.halfX + BERTH_DEPTH;
    if (isFarOff && bodiesAt(walker, body) === 0) return null;
    standAside(agent, pilot, target);
    return AIR_REPORTS.waiting;
  }
  berths.set(agent, Object.assign(berth, { takenAt: isSwooping ? held.takenAt : game.tick }));
  pilot.escort(target, berth, STRIKING);
  return AIR_REPORTS.swoop;
}

/** Returns false if there is no room. @param {Agent} agent @param {Pilot} pilot @param {Target} target @param {number} blocks */
function climbAway({ kind, body, walker }, pilot, target, blocks) {
  const quarry = quarryBox(target);
  const bearing = Math.atan2(body.z - quarry.z, body.x - quarry.x);
  const low = Math.max(0, quarry.height - BERTH_DEPTH);
  const away = Math.min(blocks, kind.altitude);
  for (const y of away > 0 ? [Math.min(low + 0.8 * away, Math.max(kind.altitude, low + 1)), body.y - quarry.y] : []) {
    const offset = offsetAtGap(body, quarry, bearing, kind.ring.standoff + 0.6 * away, y);
    const box = boxAt(body, target, offset);
    if (!isOpenSky(walker.fence, pilot, box) || !hasClearLine(box, quarry) || bodiesAt(walker, box) > 0) continue;
    pilot.escort(target, offset, CLIMBING);
    return true;
  }
  return false;
}
