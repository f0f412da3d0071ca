// A swimmer leaves the surface and the bottom for whoever is between them, by the routes that flyers take through air.

import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { tactics } from "../mind/hunt.mjs";
import { mayFollow } from "../move/follow.mjs";
import { fitNear } from "../move/pilot.mjs";
import { goTo, tripRules } from "../move/trip.mjs";
import { mayFlyAt, quarryBox } from "../move/vantage.mjs";
import { searchIn } from "../nav/airsearch.mjs";
import { stepsAllowed } from "../nav/budget.mjs";
import { AFLOAT, SHUNNED, WET } from "../nav/graph.mjs";
import { feetAt, nodeHolding, nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { navigation } from "../nav/ways.mjs";
import { leaveRing } from "../targets/joining.mjs";
import { appointPilots } from "./piloting.mjs";
import { fightAloft } from "./swooping.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Pilot } from "../move/pilot.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Walker } from "../move/walker.mjs" */
/** @import { Pack } from "../targets/pack.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** A point this far from both the surface and the bottom is dived to. */
const MID_WATER_BLOCKS = 1;
const ENTRY_TICKS = 48;
const PASSAGE_STEPS = 3000;
const TO_WATER = { state: "chase", reason: "to-water" };

/** @type {WeakMap<Agent, {trip: Trip, madeAt: number}>} */
const waterEntries = new WeakMap();
/** @type {WeakMap<Agent, {trip: Trip | null, madeAt: number}>} */
const passages = new WeakMap();

/** @param {Settings} settings */
export function divingFeature({ safeZones }) {
  appointPilots((kind) => (!kind.flies && navigation.settings[kind.way].water === "swim" ? "water" : null), safeZones);
  tactics.unshift(huntUnderWater);
  tripRules.push(diveForTrip);
  hooks.think.push(({ kind, walker, hunter, body, mind }) => {
    if (!body.isAloft || kind.flies || walker.pilot === null) return;
    const hasLostTarget = walker.pilot.isHunting() && hunter.target === null;
    if (hasLostTarget || mind.activity.name === "follow" || !walker.pilot.takeBearings()) walker.pilot.setAloft(false);
  });
}

/** @param {Walker} walker @param {Pilot} pilot @param {Position} point */
function isInMidWater({ body: { graph } }, { ownSpace }, point) {
  const node = nodeNear(graph, point);
  const above = node < 0 ? -1 : graph.nodeAbove[node];
  const isNear = (/** @type {number} */ each) => each >= 0 && Math.abs(graph.y[each] - point.y) <= MID_WATER_BLOCKS;
  return !isNear(node) && !(isNear(above) && graph.flags[above] & AFLOAT) && fitNear(ownSpace, point, 1) !== null;
}

/** @param {Walker} walker @param {Trip} trip */
function diveForTrip(walker, trip) {
  const { pilot, agent, body } = walker;
  if (pilot === null || agent.kind.flies || (body.isAloft && walker.trip === trip)) return false;
  const isWet = !trip.rate && !trip.rateAt && body.graph.flags[body.node] & WET;
  const isDive = isWet && isInMidWater(walker, pilot, trip.to) && pilot.takeBearings() && pilot.mayGetTo(trip.to);
  const goal = isWet && !isDive ? nodeNear(body.graph, trip.to) : -1;
  if (goal >= 0 && swimThrough(pilot, (node) => mayReach(body.graph, node, goal))) return true;
  pilot.setAloft(Boolean(isDive));
  return false;
}

/**
 * One that is cut off on foot, as in a cave behind a hole, dives to where it is not. Returns whether it is on its way.
 * @param {Pilot} pilot @param {(node: number) => boolean} leadsOn
 */
function swimThrough(pilot, leadsOn) {
  const { agent, body } = pilot.walker;
  const { graph, node } = body;
  if (!(graph.flags[node] & WET) || leadsOn(node) || !pilot.takeBearings()) {
    passages.delete(agent);
    return false;
  }
  let passage = passages.get(agent);
  if (!passage || (passage.trip === null && game.tick - passage.madeAt > ENTRY_TICKS)) {
    const rate = (/** @type {Position} */ { x, y, z }) => {
      const under = nodeHolding(graph, x, y, z);
      return under >= 0 && graph.flags[under] & WET && leadsOn(under) ? 0 : 1;
    };
    const choice = { rate, pull: 0, steps: Math.min(PASSAGE_STEPS, stepsAllowed() / 4), altitude: 0 };
    const quest = { goals: [], towards: pilot.origin, fence: null, choice };
    const to = (searchIn(pilot.ownSpace, true).find(pilot.origin, quest).next().value || []).pop();
    passage = { trip: to && rate(to) === 0 ? { to } : null, madeAt: game.tick };
    passages.set(agent, passage);
  }
  if (passage.trip === null) return false;
  pilot.setAloft(true);
  if (pilot.goTo(passage.trip) !== "moving") passage.trip = null;
  return passage.trip !== null;
}

/** @param {Agent} agent @param {Pack} pack */
function huntUnderWater(agent, { target, beacon }) {
  const { walker, kind, body } = agent;
  const { pilot } = walker;
  if (pilot === null || kind.flies) return null;
  const quarry = quarryBox(target);
  const isWet = fitNear(pilot.ownSpace, quarry, 1) !== null;
  const isDiveDue = isWet && (isInMidWater(walker, pilot, quarry) || !mayFollow(walker, beacon));
  if (isDiveDue && pilot.takeBearings() && pilot.mayGetAt(target)) {
    if (!body.isAloft) leaveRing(agent);
    pilot.setAloft(true);
    const report = fightAloft(agent, pilot, target);
    if (report !== null) return report;
  }
  if (swimThrough(pilot, (node) => beacon.goals.length === 0 || beacon.mayReachFrom(node))) return TO_WATER;
  pilot.setAloft(false);
  return isDiveDue && !mayFollow(walker, beacon) && enterWater(agent, pilot, target) ? TO_WATER : null;
}

/** Returns whether it is on its way to water that may lead to the target. @param {Agent} agent @param {Pilot} pilot @param {Target} target */
function enterWater(agent, pilot, target) {
  const { graph } = agent.body;
  const { x, y, z } = quarryBox(target);
  if (!pilot.mayGetAt(target) && pilot.ownSpace.spanAt(agent.body) < 0) return false;
  let entry = waterEntries.get(agent);
  if (!entry || game.tick - entry.madeAt > ENTRY_TICKS) {
    const to = { x, y, z };
    const rate = (/** @type {number} */ node) => {
      const feet = feetAt(graph, node);
      const isWayIn = (graph.flags[node] & (WET | SHUNNED)) === WET && mayFlyAt(pilot, feet, target);
      return isWayIn ? 0 : 1 + distanceBetween(feet, to);
    };
    entry = { trip: { to, rate, pull: 1 }, madeAt: game.tick };
    waterEntries.set(agent, entry);
  }
  return !agent.hunter.isUnreachable && goTo(agent.walker, entry.trip) === "moving";
}
