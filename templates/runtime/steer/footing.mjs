// Reads where a monster's body is, and on which node it stands. The engine's contact lists are a tick old: trusting
// them makes a body jump twice.

import { hooks } from "../game.mjs";
import { REMOVED, WET } from "../nav/graph.mjs";
import { nodeHolding } from "../nav/locate.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** Feet this near over a floor count as standing on it. */
const STANDING_TOLERANCE = 0.15;
/** A body that stays at one height for longer than this, over no floor, is standing on something else. */
export const PERCHED_TICKS = 2;

/**
 * Returns false if the body has been teleported.
 * @param {Agent} agent
 * @param {number} elapsed
 */
export function readBody(agent, elapsed) {
  const { position, velocity } = agent.body;
  const { graph } = agent;
  const { x, z } = position;
  const y = position.y - agent.height / 2;
  const travelled = Math.abs(x - agent.x) + Math.abs(y - agent.y) + Math.abs(z - agent.z);
  const isTeleport =
    travelled > 1 &&
    travelled >
      1 +
        elapsed *
          (2 * agent.speed +
            Math.abs(velocity.x) +
            Math.abs(velocity.y) +
            Math.abs(velocity.z) +
            Math.abs(agent.velocityY));
  const isResting = velocity.y === 0 && y === agent.y && agent.drivenY <= 0;
  agent.x = x;
  agent.y = y;
  agent.z = z;
  agent.velocityX = velocity.x;
  agent.velocityY = velocity.y;
  agent.velocityZ = velocity.z;

  let { node } = agent;
  const isSameCell =
    node >= 0 &&
    Math.abs(x - graph.middleX - graph.x[node]) < 0.5 &&
    Math.abs(z - graph.middleZ - graph.z[node]) < 0.5 &&
    Math.abs(y - graph.y[node]) < STANDING_TOLERANCE &&
    (graph.flags[node] & REMOVED) === 0;
  if (!isSameCell) {
    node = nodeHolding(graph, x, y, z);
    if (node < 0 || y - graph.y[node] >= STANDING_TOLERANCE) node = supportingNode(agent, node);
    agent.node = node;
  }
  const isOnFloor = node >= 0 && y - graph.y[node] < STANDING_TOLERANCE;
  agent.perchedTicks = isResting && !isOnFloor ? agent.perchedTicks + 1 : 0;
  agent.grounded = isOnFloor ? velocity.y < 0.2 : node >= 0 && agent.perchedTicks > PERCHED_TICKS;
  if (node >= 0 && graph.flags[node] & WET) for (const hook of hooks.wetFooting) hook(agent);
  return !isTeleport;
}

/**
 * A body stays up while any corner of it is over a ledge.
 * @param {Agent} agent @param {number} otherwise
 */
function supportingNode({ graph, x, y, z, halfX, halfZ }, otherwise) {
  const lastX = Math.floor(x + halfX - 2 * graph.middleX + 0.995);
  const lastZ = Math.floor(z + halfZ - 2 * graph.middleZ + 0.995);
  for (let cellZ = Math.floor(z - halfZ + 0.005); cellZ <= lastZ; cellZ++) {
    for (let cellX = Math.floor(x - halfX + 0.005); cellX <= lastX; cellX++) {
      const node = graph.nodeUnder(cellX, y + 0.02, cellZ);
      if (node >= 0 && y - graph.y[node] < STANDING_TOLERANCE) return node;
    }
  }
  return otherwise;
}
