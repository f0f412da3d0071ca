// An idle monster strolls to random places near its home, and rests in between.

import { game, random } from "../game.mjs";
import { FULL_TURN } from "../geometry.mjs";
import { errand } from "../mind/errand.mjs";
import { offerActivity, PRIORITY } from "../mind/mind.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { feetAt, nodeHolding } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";

/** @import { Agent } from "../agent.mjs" */

const LEAST_REST_TICKS = 16;
const MOST_REST_TICKS = 64;
const STROLLING_PACE = 0.5;

/** @type {WeakMap<Agent, number>} */
const restEnds = new WeakMap();

export function wanderFeature() {
  offerActivity(PRIORITY.wander, offerStroll);
}

/** @param {Agent} agent */
function offerStroll(agent) {
  const { home, kind } = agent;
  const { graph } = agent.body;
  if (
    kind.wanderRange === 0 ||
    kind.patrol.length > 0 ||
    game.tick < (restEnds.get(agent) || 0) ||
    graph.regions === null
  )
    return null;
  const bearing = random() * FULL_TURN;
  const distance = Math.sqrt(random()) * Math.max(kind.wanderRange - 0.7, kind.wanderRange / 2);
  const x = home.x + distance * Math.cos(bearing);
  const z = home.z + distance * Math.sin(bearing);
  const node = nodeHolding(graph, x, agent.body.y + random() * distance, z);
  if (node < 0 || graph.flags[node] & SHUNNED) return null;
  const canComeBack = mayReach(graph, agent.body.node, node) && mayReach(graph, node, agent.body.node);
  if (!canComeBack) return null;
  return errand(agent, {
    name: "wander",
    state: "walk",
    reason: "wander",
    trip: { to: feetAt(graph, node), pace: STROLLING_PACE, longestRoute: 3 * kind.wanderRange },
    finish: () => restEnds.set(agent, game.tick + LEAST_REST_TICKS + random() * (MOST_REST_TICKS - LEAST_REST_TICKS)),
  });
}
