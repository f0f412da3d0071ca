// A swimmer leaves the surface and the bottom for whoever is between them, by the routes that flyers take through air.

import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { tactics } from "../mind/hunt.mjs";
import { mayFollow } from "../move/follow.mjs";
import { fitNear } from "../move/pilot.mjs";
import { goTo, tripRules } from "../move/trip.mjs";
import { mayFlyAt, quarryBox } from "../move/vantage.mjs";
import { AFLOAT, SHUNNED, WET } from "../nav/graph.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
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
const TO_WATER = { state: "chase", reason: "to-water" };

/** @type {WeakMap<Agent, {trip: Trip, madeAt: number}>} */
const waterEntries = new WeakMap();

/** @param {Settings} settings */
export function divingFeature({ safeZones }) {
  appointPilots((kind) => (!kind.flies && navigation.settings[kind.way].water === "swim" ? "water" : null), safeZones);
  tactics.unshift(huntUnderWater);
  tripRules.push(diveForTrip);
  hooks.think.push(({ kind, walker, hunter, body }) => {
    if (!body.isAloft || kind.flies || walker.pilot === null) return;
    const hasLostTarget = walker.pilot.isHunting() && hunter.target === null;
    if (hasLostTarget || !walker.pilot.takeBearings()) walker.pilot.setAloft(false);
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
  const { pilot, agent } = walker;
  if (pilot === null || agent.kind.flies || (walker.body.isAloft && walker.trip === trip)) return;
  const isDive = !trip.rate && !trip.rateAt && isInMidWater(walker, pilot, trip.to) && pilot.takeBearings();
  pilot.setAloft(isDive && pilot.mayGetTo(trip.to));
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
