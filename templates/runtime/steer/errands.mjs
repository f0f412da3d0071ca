// Walking to a fixed place: where the map sent it, home, a patrol's next stop, or out of harm's way.

import { game } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { STILL, setState } from "../monster/agent.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { NEAR_BEST } from "../nav/search.mjs";
import { canWalkLine } from "../nav/shortcut.mjs";
import { followRoute, halt, settleAt } from "./aim.mjs";
import { forgetRoute, requestRoute } from "./planner.mjs";
import { fitsAt } from "./recovery.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/**
 * @typedef {object} Errand
 * @property {Position} to
 * @property {string} state
 * @property {string} reason
 * @property {boolean} ignoresTargets Otherwise the errand ends when a target turns up.
 * @property {(arrived: boolean) => void} finish
 * @property {number} [pace] The share of its speed that it uses.
 * @property {number} [longestRoute] It does not set out on a route with more moves than this.
 * @property {(node: number) => number} [rate] Given this, it goes to the nearest node that rates 0 and not to `to`.
 */

/** After an edit, a monster looks for a better route no more often than this. */
export const REPLAN_TICKS = 6;
const EXPLORE_STEPS = 3000;
const GIVE_UP_TICKS = 160;

/** @param {Agent} agent @param {Errand} errand */
export function startErrand(agent, errand) {
  agent.errand = errand;
  agent.lastDestination = errand.to;
  agent.unhurtable = false;
  agent.queued = false;
  agent.thinkAt = 0;
  agent.gainedAt = game.tick;
  agent.leastRemaining = Infinity;
  forgetRoute(agent);
  setState(agent, errand.state, errand.reason);
}

/** @param {Agent} agent @param {Errand} errand @param {boolean} arrived */
function endErrand(agent, errand, arrived) {
  agent.errand = null;
  halt(agent);
  forgetRoute(agent);
  setState(agent, "idle", arrived ? "arrived" : "no-route");
  errand.finish(arrived);
}

/** @param {Agent} agent @param {Errand} errand */
export function runErrand(agent, errand) {
  const { graph } = agent;
  setState(agent, errand.state, errand.reason);
  if (isCrowdedOut(agent, errand.to)) {
    endErrand(agent, errand, true);
    return;
  }
  const isStale = agent.plannedVersion !== graph.version && game.tick - agent.plannedAt >= REPLAN_TICKS;
  // It keeps to its old route while it waits for a new one, or endless edits would hold it still.
  const wantsNewRoute = isStale && agent.request === null;
  // Progress is measured afresh on each route, so the little that a slow monster has made on this one counts now.
  if (wantsNewRoute && agent.remaining < agent.leastRemaining && agent.aim !== STILL) agent.gainedAt = game.tick;
  let progress = wantsNewRoute ? "lost" : followRoute(agent);
  if (wantsNewRoute || (progress === "lost" && agent.request === null && !agent.routeFailed)) {
    planErrand(agent, errand);
    progress = followRoute(agent);
  }
  const isMapKnown = !agent.way.building && !agent.way.repairing && agent.plannedVersion === graph.version;
  const isStuck =
    progress === "following" &&
    game.tick - agent.gainedAt > GIVE_UP_TICKS / Math.min(1, 8 * agent.speed + 0.1) &&
    game.tick - agent.crowdedAt > GIVE_UP_TICKS;
  if (
    agent.kind.blocksPerTick === 0 ||
    isStuck ||
    agent.routeLength > (errand.longestRoute || Infinity) ||
    (agent.routeFailed && isMapKnown)
  )
    endErrand(agent, errand, false);
  else if (progress === "lost") halt(agent);
  else if (progress === "ended" && settleNear(agent, errand)) endErrand(agent, errand, true);
}

/** @param {Agent} agent @param {Errand} errand */
function planErrand(agent, { to, rate }) {
  const { graph } = agent;
  agent.leastRemaining = Infinity;
  if (rate) {
    requestRoute(agent, true, (search, start) => search.explore(start, to, 0, rate, EXPLORE_STEPS));
    return;
  }
  const goal = nodeNear(graph, to);
  if (goal >= 0 && mayReach(graph, agent.node, goal)) {
    requestRoute(agent, true, (search, start) => search.seek(start, goal, NEAR_BEST));
    return;
  }
  forgetRoute(agent);
  agent.routeFailed = true;
  agent.plannedVersion = graph.version;
}

/** @param {Agent} agent @param {Errand} errand */
function settleNear(agent, { to, rate }) {
  const middle = feetAt(agent.graph, agent.node);
  const isInCell = !rate && Math.abs(to.x - middle.x) <= 0.5 && Math.abs(to.z - middle.z) <= 0.5;
  const fits =
    isInCell &&
    fitsAt(agent, { x: to.x, y: middle.y, z: to.z }) &&
    canWalkLine(agent, agent.node, middle.x, middle.z, to.x, to.z, 0);
  // Just inside the cell, so that arriving does not count as leaving the route.
  const share = fits ? 0.9 : 0;
  return settleAt(agent, middle.x + share * (to.x - middle.x), middle.z + share * (to.z - middle.z));
}

/**
 * Many that are sent to one place cannot all stand on it. Next to those who came first is near enough.
 * @param {Agent} agent @param {Position} to
 */
function isCrowdedOut(agent, to) {
  const { blocker } = agent;
  if (game.tick - agent.gainedAt < 12 || game.tick - agent.crowdedAt > 2) return false;
  if (agent.remaining < 2 * Math.max(agent.halfX, agent.halfZ) + 1) return true;
  return (
    blocker !== null && !blocker.errand && !!blocker.lastDestination && distanceBetween(blocker.lastDestination, to) < 2
  );
}
