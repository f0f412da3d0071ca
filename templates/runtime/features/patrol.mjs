// An idle monster walks its places in a loop, and takes the loop up again after a fight.

import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { findRoom } from "../monster/room.mjs";
import { nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { startErrand } from "../steer/errands.mjs";
import { findSpots } from "./places.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** After a stop that it cannot reach, it waits this long before it tries the next. */
const PATROL_RETRY_TICKS = 16;

/** @type {Map<string, Position[]>} */
const loopsByKind = new Map();
/** @type {WeakMap<Agent, {stop: number, leaveAt: number}>} */
const rounds = new WeakMap();

/** @param {Settings} settings */
export function patrolFeature({ kinds }) {
  hooks.start.push(() => {
    for (const kind of kinds) {
      const loop = findSpots(kind.patrol).map(({ point }) => point);
      if (loop.length > 0) loopsByKind.set(kind.name, loop);
    }
  });
  hooks.idle.push(patrol);
  hooks.overrule.push(carryHomeAlong);
}

/** @param {Agent} agent */
function patrol(agent) {
  const { kind, graph } = agent;
  const loop = loopsByKind.get(kind.name);
  if (!loop) return false;
  const round = rounds.get(agent) || { stop: nearestStop(agent, loop), leaveAt: 0 };
  rounds.set(agent, round);
  if (game.tick < round.leaveAt) return true;
  const point = loop[round.stop];
  startErrand(agent, {
    // The entity that marks a stop may itself be in the way.
    to: findRoom(kind, graph.way.cells, point, agent) || point,
    state: "walk",
    reason: "patrol",
    ignoresTargets: false,
    finish(arrived) {
      round.stop = (round.stop + 1) % loop.length;
      if (arrived && loop.length > 1) agent.thinkAt = 0;
      else round.leaveAt = game.tick + PATROL_RETRY_TICKS;
    },
  });
  return true;
}

/** @param {Agent} agent @param {Position[]} loop */
function nearestStop(agent, loop) {
  const distances = loop.map((point) => distanceBetween(agent, point));
  return distances.indexOf(Math.min(...distances));
}

/**
 * Its leash is tied to wherever it leaves its round. A pit that it was knocked into does not count.
 * @param {Agent} agent
 */
function carryHomeAlong(agent) {
  const { errand, graph, node } = agent;
  if (errand === null || errand.reason !== "patrol") return false;
  const stop = nodeNear(graph, errand.to);
  const isOnRound = stop >= 0 && node >= 0 && mayReach(graph, node, stop);
  if (isOnRound) agent.home = { x: agent.x, y: agent.y, z: agent.z };
  return false;
}
