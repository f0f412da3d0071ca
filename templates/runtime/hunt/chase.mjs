// Gets a monster to somewhere that it can strike its target from, or else as near as it can.

import { canAttackFrom } from "../combat/attacks.mjs";
import { emit } from "../events.mjs";
import { game } from "../game.mjs";
import { distanceBetween, gapBetween } from "../geometry.mjs";
import { setState } from "../monster/agent.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { mayReach } from "../nav/regions.mjs";
import { NEAR_BEST } from "../nav/search.mjs";
import { aimStraight, followRoute, halt, LOOK_AHEAD, settleAt } from "../steer/aim.mjs";
import { REPLAN_TICKS } from "../steer/errands.mjs";
import { forgetRoute, requestRoute } from "../steer/planner.mjs";
import { callForFlood } from "./flooding.mjs";
import { EDIT_TRAVEL } from "./pack.mjs";
import { isInReach } from "./ring.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Field } from "../nav/field.mjs" */
/** @import { Pack } from "./pack.mjs" */

/** A route is planned again once the target has travelled this share of its length. */
const STALE_SHARE = 0.5;
const STRAIGHT_CHASE_BLOCKS = 32;
const FIRST_RETRY_TICKS = 16;
const LAST_RETRY_TICKS = 256;
/** While this much of a large map is being prepared, a missing route is more likely late than impossible. */
const STARTING_TICKS = 48;

/** @param {Agent} agent @param {Pack} pack */
export function chase(agent, pack) {
  const isHopeless = agent.failedGoals === pack.goalsVersion || !pack.mayReachFrom(agent.node);
  if (isHopeless && ((agent.way.building && game.tick < STARTING_TICKS) || agent.way.repairing) && !agent.hopeless) {
    halt(agent);
    agent.thinkAt = 0;
    return;
  }
  if (isHopeless !== agent.hopeless) {
    agent.hopeless = isHopeless;
    agent.failures = 0;
    agent.retryAt = 0;
    forgetRoute(agent);
    if (isHopeless) emit("unreachable", { monster: agent.handle, target: pack.quarry.entity });
    if (agent.pack !== pack) return;
  }
  if (isHopeless) {
    approach(agent, pack);
    return;
  }
  setState(agent, "chase", "route");
  const progress =
    pack.field !== null && agent.tollShare === 1 ? followField(agent, pack, pack.field) : followOwnRoute(agent, pack);
  if (progress === "ended") closeIn(agent, pack);
  else if (progress === "lost" && !chaseStraight(agent, pack)) halt(agent);
}

/** @param {Agent} agent @param {Pack} pack */
function chaseStraight(agent, { quarry: { footing } }) {
  const isLevel = Math.abs(footing.y - agent.y) < 0.5 && distanceBetween(agent, footing) < STRAIGHT_CHASE_BLOCKS;
  if (!isLevel || game.tick < agent.carefulUntil || !aimStraight(agent, footing.x, footing.z, -1, 0)) return false;
  agent.beyondAim = -footing.halfX - agent.halfX;
  agent.reason = "straight";
  return true;
}

/**
 * At the end of its route, it takes the last part of a step.
 * @param {Agent} agent @param {Pack} pack
 */
function closeIn(agent, pack) {
  if (chaseStraight(agent, pack)) return;
  const { x, z } = pack.nearestStand(agent.node);
  const isCurrent = distanceBetween(pack.goalsFor, pack.quarry.footing) < 0.05;
  if (settleAt(agent, x, z) && isCurrent && !isInReach(agent, agent, pack.quarry)) pack.dropGoal(agent.node);
}

/** @param {Agent} agent @param {Pack} pack @param {Field} field */
function followField(agent, pack, field) {
  const { node, graph } = agent;
  if (agent.request !== null) forgetRoute(agent);
  if (!field.covers(node)) {
    callForFlood(pack, agent, true);
    agent.routeLength = 0;
    return "lost";
  }
  const blocksPerUnit = graph.way.unit / graph.way.weights.straight;
  const drift = pack.travelled - field.travelledWhenFlooded(node);
  if (drift > STALE_SHARE * field.unitsFrom(node) * blocksPerUnit) callForFlood(pack, agent, drift >= EDIT_TRAVEL);
  agent.routeLength = field.follow(node, agent.route, LOOK_AHEAD + 1);
  agent.leg = 0;
  const progress = followRoute(agent);
  if (progress === "following") agent.beyondAim = field.unitsFrom(agent.aimNode) * blocksPerUnit;
  else if (drift > 0) agent.routeLength = 0;
  return progress;
}

/** @param {Agent} agent @param {Pack} pack */
function followOwnRoute(agent, pack) {
  if (chaseStraight(agent, pack)) {
    forgetRoute(agent);
    return "following";
  }
  if (agent.routeFailed) {
    agent.failedGoals = agent.plannedTravel === pack.travelled ? pack.goalsVersion : -1;
    forgetRoute(agent);
    if (agent.failedGoals >= 0) return "lost";
  }
  const progress = followRoute(agent);
  if (agent.request !== null) return progress;
  const drift = pack.travelled - agent.plannedTravel;
  const isStale =
    drift > STALE_SHARE * (agent.routeLength - agent.leg) && game.tick - agent.plannedAt >= REPLAN_TICKS / 2;
  if (progress === "following" ? !isStale : progress === "ended" && drift === 0) return progress;
  // It has missed a move, perhaps by flying past it. Taken one at a time, they cannot be missed.
  if (progress === "lost" && drift === 0 && agent.routeLength > 0) agent.carefulUntil = game.tick + 12;
  const goals = pack.goals.filter((goal) => mayReach(agent.graph, agent.node, goal));
  agent.plannedTravel = pack.travelled;
  agent.leastRemaining = Infinity;
  requestRoute(agent, true, (search, start) =>
    search.seek(start, search.nearestOf(start, goals), NEAR_BEST, agent.tollShare),
  );
  return agent.request === null || progress === "lost" ? followRoute(agent) : progress;
}

/**
 * With no route to the target, it goes to the best place that it can reach, and tries again less and less often.
 * @param {Agent} agent @param {Pack} pack
 */
function approach(agent, pack) {
  const { quarry } = pack;
  const hasMoved = distanceBetween(agent.approached, quarry.footing) > 2 + agent.gap / 4;
  if (
    agent.request === null &&
    (game.tick >= agent.retryAt || (hasMoved && game.tick - agent.plannedAt > 2 * FIRST_RETRY_TICKS))
  ) {
    agent.retryAt = game.tick + Math.min(LAST_RETRY_TICKS, FIRST_RETRY_TICKS * 2 ** agent.failures++);
    agent.approached = { x: quarry.footing.x, y: quarry.footing.y, z: quarry.footing.z };
    const steps = Math.min(6000, 500 + 40 * distanceBetween(agent, quarry.footing));
    /** @param {number} node */
    const rate = (node) => {
      if (agent.graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
      const box = pack.nearestStand(node);
      if (agent.kind.ranged) spendSteps(Math.min(gapBetween(box, quarry.footing), agent.kind.ranged.range) / 4);
      return canAttackFrom(agent, box, quarry.footing) ? 0 : 0.01 + gapBetween(box, quarry.footing);
    };
    requestRoute(agent, false, (search, start) => search.explore(start, quarry.footing, 2, rate, steps));
  }
  const progress = followRoute(agent);
  setState(agent, "chase", "nearest-place");
  if (progress === "following") return;
  const { x, z } = pack.nearestStand(agent.node);
  const canGain = progress === "ended" && game.tick - agent.crowdedAt > 32;
  if (canGain && !settleAt(agent, x, z)) return;
  halt(agent);
  setState(agent, "wait", "no-route");
}
