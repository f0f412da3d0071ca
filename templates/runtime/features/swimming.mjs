// Swimming. Box3's water has buoyancy but no drag, so a floating body would bob for minutes. The proxy stays heavier
// than water, and is held at the height that it should have.

import { game, hooks } from "../game.mjs";
import { clamp } from "../geometry.mjs";
import { STILL } from "../monster/agent.mjs";
import { AFLOAT, WET } from "../nav/graph.mjs";
import { forces, velocityToMove } from "../steer/ballistics.mjs";

import { PERCHED_TICKS } from "../steer/footing.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** Just over its node, so that it clears a shoal at the same height. */
const FLOATING_CLEARANCE = 0.08;
const FLOATING_TOLERANCE = 0.3;
const FASTEST_DIVE = 0.3;

export function swimmingFeature() {
  hooks.wetFooting.push(findSurface);
  hooks.wetDrive.push(holdDepth);
}

/** @param {Agent} agent */
function findSurface(agent) {
  const { graph } = agent;
  const above = graph.nodeAbove[agent.node];
  if (above >= 0 && graph.flags[above] & AFLOAT && agent.y > graph.y[agent.node] + FLOATING_TOLERANCE)
    agent.node = above;
  if ((graph.flags[agent.node] & AFLOAT) === 0) return;
  agent.grounded = agent.perchedTicks > PERCHED_TICKS || Math.abs(agent.y - graph.y[agent.node]) < FLOATING_TOLERANCE;
}

/** @param {Agent} agent */
function holdDepth(agent) {
  const { graph, node, y, height } = agent;
  const isAfloat = graph.flags[node] & AFLOAT;
  const goal = agent.aim !== STILL && graph.flags[agent.aimNode] & WET ? agent.aimNode : node;
  if (game.tick < agent.liftUntil || !(isAfloat || graph.flags[goal] & AFLOAT) || y > graph.y[node] + 1) return;
  const isBottom = (graph.flags[goal] & AFLOAT) === 0 && graph.y[goal] < graph.y[node];
  const rise = clamp(
    (graph.y[goal] + (isBottom ? 0 : FLOATING_CLEARANCE) - y) / game.horizon,
    -FASTEST_DIVE,
    FASTEST_DIVE,
  );
  const surface = 1 + Math.max(graph.y[node], graph.y[goal]);
  const submerged = 4 * agent.halfX * agent.halfZ * clamp(surface - y, 0, height);
  agent.moveY = velocityToMove(rise - ((forces.pull - forces.ownPull) * submerged) / agent.kind.mass);
}
