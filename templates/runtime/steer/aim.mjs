// Chooses the point that a monster heads for: as far along its route as it can walk straight, or else the next move.

import { game, hooks } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { ALONG_LINE, BY_MOVE, STILL } from "../monster/agent.mjs";
import { canWalkLine, farthestShortcut, line } from "../nav/shortcut.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** How many nodes of its route a monster looks ahead. */
export const LOOK_AHEAD = 12;
/** Nearer than this, a monster has arrived. The engine rounds positions to 1/256. */
export const ARRIVAL_DISTANCE = 0.04;
const STRAYED_TICKS = 12;

/** @param {Agent} agent */
export function halt(agent) {
  agent.aim = STILL;
  agent.isSidestepping = false;
}

/** @param {Agent} agent @param {number} aim @param {number} x @param {number} z @param {number} node */
function setAim(agent, aim, x, z, node) {
  if (agent.aim === STILL) {
    agent.movedAt = game.tick;
    agent.gainedAt = game.tick;
    agent.leastRemaining = Infinity;
  }
  agent.aim = aim;
  agent.aimX = x;
  agent.aimZ = z;
  agent.aimNode = node;
  agent.lowestExpected = Math.min(agent.graph.y[agent.node], agent.graph.y[node]) - 1;
  agent.aimRises = line.rises;
  agent.aimIsEnd = false;
  if (flatLength(x - agent.x, z - agent.z) > 0.2) agent.faceAngle = Math.atan2(z - agent.z, x - agent.x);
}

/**
 * Heads straight for a point, if the body can walk there.
 * @param {Agent} agent @param {number} x @param {number} z
 * @param {number} node The node that the line must end on, or -1 for any.
 * @param {number} mostSteps
 */
export function aimStraight(agent, x, z, node, mostSteps) {
  if (!canWalkLine(agent, agent.node, agent.x, agent.z, x, z, mostSteps) || (node >= 0 && line.end !== node))
    return false;
  setAim(agent, ALONG_LINE, x, z, line.end);
  return true;
}

/**
 * Heads for a point inside the cell that it stands in, and stops there. Returns true if it is there already.
 * @param {Agent} agent @param {number} x @param {number} z
 */
export function settleAt(agent, x, z) {
  if (flatLength(x - agent.x, z - agent.z) <= ARRIVAL_DISTANCE) {
    halt(agent);
    return true;
  }
  line.rises = false;
  setAim(agent, ALONG_LINE, x, z, agent.node);
  agent.aimIsEnd = true;
  agent.beyondAim = 0;
  return false;
}

/**
 * @param {Agent} agent
 * @returns {"following" | "ended" | "lost"}
 */
export function followRoute(agent) {
  const { graph, route, node, x, z } = agent;
  const last = agent.routeLength - 1;
  if (last < 0) return "lost";
  let steps = 0;
  if (!findOnRoute(agent, agent.leg, Math.min(last, agent.leg + LOOK_AHEAD))) {
    const next = route[agent.leg];
    const isCareful = game.tick < agent.carefulUntil;
    if (
      !isCareful &&
      aimStraight(agent, graph.x[next] + graph.middleX, graph.z[next] + graph.middleZ, next, LOOK_AHEAD)
    ) {
      steps = line.steps;
    } else {
      // Its shortcut has gone wrong, and might do so again from the same place.
      if (game.tick - agent.crowdedAt > STRAYED_TICKS)
        agent.carefulUntil = Math.max(agent.carefulUntil, game.tick + STRAYED_TICKS);
      agent.beyondAim = last - agent.leg;
      const isBehind = findOnRoute(agent, Math.max(0, agent.leg - LOOK_AHEAD), agent.leg);
      if (!isBehind) return aimByMove(agent, next) ? "following" : "lost";
    }
  }
  const { leg } = agent;
  if (leg === last && route[leg] === node) return "ended";
  const farthest =
    game.tick < agent.carefulUntil
      ? leg
      : farthestShortcut(agent, node, x, z, route, leg, Math.min(last, leg + LOOK_AHEAD), steps);
  agent.beyondAim = last - farthest;
  if (farthest > leg) {
    agent.leg = farthest;
    setAim(agent, ALONG_LINE, graph.x[line.end] + graph.middleX, graph.z[line.end] + graph.middleZ, line.end);
  } else if (route[leg] === node) {
    agent.beyondAim--;
    if (!aimByMove(agent, route[leg + 1])) return "lost";
  }
  return "following";
}

/** @param {Agent} agent @param {number} first @param {number} last */
function findOnRoute(agent, first, last) {
  for (let leg = last; leg >= first; leg--) {
    if (agent.route[leg] !== agent.node) continue;
    agent.leg = leg;
    return true;
  }
  return false;
}

/**
 * Returns false if an edit has cut the move.
 * @param {Agent} agent @param {number} to
 */
export function aimByMove(agent, to) {
  const { graph, node } = agent;
  const move = graph.moveBetween(node, to);
  if (move < 0) return false;
  const alongX = Math.sign(graph.x[to] - graph.x[node]);
  const alongZ = Math.sign(graph.z[to] - graph.z[node]);
  line.rises = graph.y[to] > graph.y[node];
  setAim(agent, BY_MOVE, graph.x[to] + graph.middleX, graph.z[to] + graph.middleZ, to);
  agent.alongX = alongZ === 0 ? alongX : 0;
  agent.alongZ = alongX === 0 ? alongZ : 0;
  for (const perform of hooks.move) if (perform(agent, to, move)) break;
  return true;
}
