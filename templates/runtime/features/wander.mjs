// An idle monster strolls to random places near its home, and rests in between.

import { game, hooks, random } from "../game.mjs";
import { FULL_TURN } from "../geometry.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { feetAt, nodeHolding } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { startErrand } from "../steer/errands.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

const LEAST_REST_TICKS = 16;
const MOST_REST_TICKS = 64;
const STROLLING_PACE = 0.5;

/** @type {WeakMap<Agent, number>} */
const restEnds = new WeakMap();

export function wanderFeature() {
  hooks.idle.push(wander);
}

/** @param {Agent} agent */
function wander(agent) {
  const { graph, home, kind } = agent;
  if (kind.wanderRange === 0 || game.tick < (restEnds.get(agent) || 0) || graph.regions === null) return false;
  const bearing = random() * FULL_TURN;
  const distance = Math.sqrt(random()) * Math.max(kind.wanderRange - 0.7, kind.wanderRange / 2);
  const x = home.x + distance * Math.cos(bearing);
  const z = home.z + distance * Math.sin(bearing);
  const node = nodeHolding(graph, x, agent.y + random() * distance, z);
  if (node < 0 || graph.flags[node] & SHUNNED) return false;
  const canComeBack = mayReach(graph, agent.node, node) && mayReach(graph, node, agent.node);
  if (!canComeBack) return false;
  startErrand(agent, {
    to: feetAt(graph, node),
    state: "walk",
    reason: "wander",
    ignoresTargets: false,
    pace: STROLLING_PACE,
    longestRoute: 3 * kind.wanderRange,
    finish: () => restEnds.set(agent, game.tick + LEAST_REST_TICKS + random() * (MOST_REST_TICKS - LEAST_REST_TICKS)),
  });
  return true;
}
