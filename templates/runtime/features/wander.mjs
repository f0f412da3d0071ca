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

/** Null unless it can come back from there. @param {Agent} agent @param {number} x @param {number} y @param {number} z */
function groundToStrollTo({ body: { graph, node: here } }, x, y, z) {
  const node = nodeHolding(graph, x, y, z);
  if (node < 0 || graph.flags[node] & SHUNNED) return null;
  return mayReach(graph, here, node) && mayReach(graph, node, here) ? feetAt(graph, node) : null;
}

/** @param {Agent} agent */
function offerStroll(agent) {
  const { home, kind } = agent;
  const { graph } = agent.body;
  if (
    kind.wanderRange === 0 ||
    kind.patrol.length > 0 ||
    game.tick < (restEnds.get(agent) || 0) ||
    (graph.regions === null && !kind.flies)
  )
    return null;
  const bearing = random() * FULL_TURN;
  const distance = Math.sqrt(random()) * Math.max(kind.wanderRange - 0.7, kind.wanderRange / 2);
  const x = home.x + distance * Math.cos(bearing);
  const z = home.z + distance * Math.sin(bearing);
  const rise = random() * distance;
  const to = kind.flies ? { x, y: home.y + rise / 2, z } : groundToStrollTo(agent, x, agent.body.y + rise, z);
  if (to === null) return null;
  return errand(agent, {
    name: "wander",
    state: "walk",
    reason: "wander",
    trip: { to, pace: STROLLING_PACE, longestRoute: 3 * kind.wanderRange + kind.altitude },
    finish: () => restEnds.set(agent, game.tick + LEAST_REST_TICKS + random() * (MOST_REST_TICKS - LEAST_REST_TICKS)),
  });
}
