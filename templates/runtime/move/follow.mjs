// The order to follow a beacon: by its field or by a route of its own, and straight at it once the way is clear.

import { game } from "../game.mjs";
import { distanceBetween, flatLength, gapBetween } from "../geometry.mjs";
import { mayReach } from "../nav/regions.mjs";
import { NEAR_BEST } from "../nav/search.mjs";
import { canWalkLine, line } from "../nav/shortcut.mjs";
import { aimAlongLine, aimStraight, followRoute, LOOK_AHEAD, settleAt } from "./aim.mjs";
import { EDIT_TRAVEL } from "./beacon.mjs";
import { callForFlood } from "./flooding.mjs";
import { dropOrder } from "./places.mjs";
import { forgetRoute, REPLAN_TICKS, requestRoute } from "./planner.mjs";
import { makeRoom } from "./settle.mjs";
import { ALONG_LINE } from "./walker.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Field } from "../nav/field.mjs" */
/** @import { Beacon } from "./beacon.mjs" */
/** @import { Walker } from "./walker.mjs" */

/** A route is planned again once the goals have travelled this share of its length. */
const STALE_SHARE = 0.5;
const STRAIGHT_BLOCKS = 32;
/** Within this gap it goes straight over steps as well, and takes aim anew on every tick. */
export const CLOSING_GAP = 2.5;
const LEAD_TICKS = 2;
/** It keeps an aim that is this far from it, and this far from the goal. */
const KEPT_AIM_BLOCKS = 4;
/** And only while each block towards it brings the goal this much nearer. */
const KEPT_AIM_GAIN = 0.8;
/** After a search has failed, goals that only move about are not searched for again this soon. */
const FAILURE_TICKS = 32;

/**
 * False if there is known to be no route.
 * @param {Walker} walker @param {Beacon} beacon
 */
export function mayFollow(walker, beacon) {
  const failure = beacon.failedAt > -Infinity && beacon.failures.get(walker);
  if (failure) {
    const drift = beacon.travelled - failure.travelled;
    if (drift === 0 || (drift < EDIT_TRAVEL && game.tick - failure.at < FAILURE_TICKS)) return false;
  }
  return beacon.mayReachFrom(walker.body.node);
}

/**
 * Returns false while it has no route yet.
 * @param {Walker} walker @param {Beacon} beacon
 */
export function follow(walker, beacon) {
  if (makeRoom(walker)) return true;
  if (walker.beacon !== beacon) {
    dropOrder(walker);
    walker.beacon = beacon;
    walker.queue = beacon.followed.number;
  }
  walker.status = "moving";
  const field = walker.tollShare === 1 && walker.fence === null ? beacon.field : null;
  const isNear = gapBetween(walker.body, beacon.followed.footing) < beacon.reach + CLOSING_GAP;
  if ((isNear || field === null) && closeIn(walker, beacon)) {
    if (walker.routeLength > 0 || walker.request !== null) forgetRoute(walker);
    return true;
  }
  const progress = field === null ? followOwnRoute(walker, beacon) : followField(walker, beacon, field);
  if (progress === "following" || (!isNear && field !== null && closeIn(walker, beacon))) return true;
  if (progress === "ended") takeLastStep(walker, beacon);
  else walker.halt();
  return progress === "ended";
}

/**
 * Heads straight for where the body would touch what it follows, a moment from now. False if it cannot walk there.
 * @param {Walker} walker @param {Beacon} beacon
 */
export function closeIn(walker, { followed, reach }) {
  const { body, fence } = walker;
  const { footing, velocityX, velocityZ } = followed;
  const isNear = gapBetween(body, footing) < reach + CLOSING_GAP;
  const rise = Math.abs(footing.y - body.y);
  if (game.tick < walker.carefulUntil || (!isNear && (rise > 0.5 || distanceBetween(body, footing) > STRAIGHT_BLOCKS)))
    return false;
  if (fence !== null && distanceBetween(fence, footing) > fence.range) return false;
  const lead = isNear ? LEAD_TICKS : 0;
  const steps = isNear ? Math.ceil(rise) + 1 : 0;
  const toX = footing.x - body.x;
  const toZ = footing.z - body.z;
  const aheadX = toX + lead * velocityX;
  const aheadZ = toZ + lead * velocityZ;
  if (aimBeside(walker, footing, aheadX, aheadZ, steps)) return true;
  if (!isNear || (velocityX === 0 && velocityZ === 0)) return false;
  // A wide body cannot come up behind one who runs along a wall, but it can keep abreast.
  const isAlongX = Math.abs(velocityX) > Math.abs(velocityZ);
  const aside = isAlongX ? Math.abs(toZ) - footing.halfZ - body.halfZ : Math.abs(toX) - footing.halfX - body.halfX;
  const isAbreast =
    aside < reach / 2 && aimBeside(walker, footing, isAlongX ? aheadX : 0, isAlongX ? 0 : aheadZ, steps);
  return isAbreast || aimBeside(walker, footing, toX, toZ, steps);
}

/** @param {Walker} walker @param {Box} footing @param {number} toX @param {number} toZ @param {number} steps */
function aimBeside(walker, footing, toX, toZ, steps) {
  const { body } = walker;
  const short = Math.min((footing.halfX + body.halfX) / Math.abs(toX), (footing.halfZ + body.halfZ) / Math.abs(toZ));
  const share = Math.max(1 - short, Math.min(1, 0.05 / flatLength(toX, toZ)));
  const x = body.x + share * toX;
  const z = body.z + share * toZ;
  if (!canWalkLine(body, body.node, body.x, body.z, x, z, steps) || Math.abs(body.graph.y[line.end] - footing.y) > 1.01)
    return false;
  aimAlongLine(walker, x, z);
  walker.beyondAim = 0;
  walker.isClosing = true;
  return true;
}

/** @param {Walker} walker @param {Beacon} beacon */
function takeLastStep(walker, beacon) {
  const { body } = walker;
  const { x, z } = beacon.nearestStand(body.node);
  const isCurrent = distanceBetween(beacon.goalsFor, beacon.followed.footing) < 0.05;
  if (settleAt(walker, x, z) && isCurrent && !beacon.isInReach(body)) beacon.dropGoal(body.node);
}

/** @param {Walker} walker @param {Beacon} beacon @param {Field} field */
function followField(walker, beacon, field) {
  const { node, graph } = walker.body;
  if (walker.request !== null) forgetRoute(walker);
  if (!field.covers(node)) {
    callForFlood(beacon, walker, true);
    walker.routeLength = 0;
    return "lost";
  }
  const blocksPerUnit = graph.way.unit / graph.way.weights.straight;
  const drift = beacon.travelled - field.travelledWhenFlooded(node);
  if (drift > STALE_SHARE * field.unitsFrom(node) * blocksPerUnit) callForFlood(beacon, walker, drift >= EDIT_TRAVEL);
  if (isAimStillGood(walker, field, blocksPerUnit)) return "following";
  walker.routeLength = field.follow(node, walker.route, LOOK_AHEAD + 1);
  walker.leg = 0;
  const progress = followRoute(walker, LOOK_AHEAD);
  if (progress === "following") walker.beyondAim = field.unitsFrom(walker.aimNode) * blocksPerUnit;
  else if (drift > 0) walker.routeLength = 0;
  return progress;
}

/**
 * Far from its goal, checking the line that it has costs a quarter of finding the best one.
 * @param {Walker} walker @param {Field} field @param {number} blocksPerUnit
 */
function isAimStillGood(walker, field, blocksPerUnit) {
  const { aim, aimX, aimZ, aimNode, body, beyondAim, routeLength } = walker;
  if (aim !== ALONG_LINE || routeLength === 0 || beyondAim < KEPT_AIM_BLOCKS || game.tick < walker.carefulUntil)
    return false;
  const distance = flatLength(aimX - body.x, aimZ - body.z);
  const gain = field.covers(aimNode) ? (field.unitsFrom(body.node) - field.unitsFrom(aimNode)) * blocksPerUnit : 0;
  return (
    distance > KEPT_AIM_BLOCKS &&
    gain > KEPT_AIM_GAIN * distance &&
    aimStraight(walker, aimX, aimZ, aimNode, LOOK_AHEAD)
  );
}

/** @param {Walker} walker @param {Beacon} beacon */
function followOwnRoute(walker, beacon) {
  const { body, fence } = walker;
  const { graph } = body;
  if (takeInFailure(walker, beacon) && !mayFollow(walker, beacon)) return "lost";
  const progress = followRoute(walker, LOOK_AHEAD);
  if (walker.request !== null) return progress;
  const drift = beacon.travelled - walker.plannedTravel;
  const isStale =
    drift > STALE_SHARE * (walker.routeLength - walker.leg) && game.tick - walker.plannedAt >= REPLAN_TICKS / 2;
  if (progress === "following" ? !isStale : progress === "ended" && drift === 0) return progress;
  // It has missed a move, perhaps by flying past it. Taken one at a time, they cannot be missed.
  if (progress === "lost" && drift === 0 && walker.routeLength > 0) walker.carefulUntil = game.tick + 12;
  const goals = beacon.goals.filter((goal) => mayReach(graph, body.node, goal) && graph.isInside(fence, goal));
  if (goals.length === 0) {
    beacon.noteFailure(walker, beacon.travelled);
    return "lost";
  }
  walker.plannedTravel = beacon.travelled;
  requestRoute(walker, true, (search, start) =>
    search.seek(start, search.nearestOf(start, goals), NEAR_BEST, walker.tollShare),
  );
  if (takeInFailure(walker, beacon)) return "lost";
  return walker.request === null || progress === "lost" ? followRoute(walker, LOOK_AHEAD) : progress;
}

/**
 * Returns whether its search has failed.
 * @param {Walker} walker @param {Beacon} beacon
 */
function takeInFailure(walker, beacon) {
  if (!walker.routeFailed) return false;
  beacon.noteFailure(walker, walker.plannedTravel);
  forgetRoute(walker);
  return true;
}
