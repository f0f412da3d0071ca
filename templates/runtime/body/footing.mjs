// Reads where a monster's body is, and on which node it stands. The engine's contact lists are a tick old: trusting
// them makes a body jump twice.

import { game } from "../game.mjs";
import { REMOVED, SPRUNG, WET } from "../nav/graph.mjs";
import { nodeHolding } from "../nav/locate.mjs";

/** @import { Body } from "./body.mjs" */

/** Feet this near over a floor count as standing on it. */
const STANDING_TOLERANCE = 0.15;
/** A body that stays at one height for longer than this, over no floor, is standing on something else. */
export const PERCHED_TICKS = 2;

/**
 * Optional features. Each may tell what a body in a fluid stands on.
 * @type {((body: Body) => void)[]}
 */
export const wetFootings = [];

/**
 * Returns false if the body has been teleported.
 * @param {Body} body @param {number} speed At which it walks.
 */
export function readBody(body, speed) {
  const { position, velocity } = body.proxy;
  const { graph } = body;
  const { x, z } = position;
  const y = position.y - body.height / 2;
  const travelled = Math.abs(x - body.x) + Math.abs(y - body.y) + Math.abs(z - body.z);
  const pace =
    2 * speed + Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z) + Math.abs(body.velocityY);
  const isTeleport = travelled > 1 + game.elapsed * pace;
  const isResting = body.isSkimming || (velocity.y === 0 && y === body.y && body.drivenY <= 0);
  body.x = x;
  body.y = y;
  body.z = z;
  body.velocityX = velocity.x;
  body.velocityY = velocity.y;
  body.velocityZ = velocity.z;

  if (body.isAloft) {
    body.standOn(nodeHolding(graph, x, y, z), true);
    return !isTeleport;
  }

  let { node } = body;
  const isSameCell =
    node >= 0 &&
    Math.abs(x - graph.middleX - graph.x[node]) < 0.5 &&
    Math.abs(z - graph.middleZ - graph.z[node]) < 0.5 &&
    Math.abs(y - graph.y[node]) < STANDING_TOLERANCE &&
    (graph.flags[node] & REMOVED) === 0;
  if (!isSameCell) {
    node = nodeHolding(graph, x, y, z);
    if (node < 0 || y - graph.y[node] >= STANDING_TOLERANCE) node = supportingNode(body, node);
    body.node = node;
  }
  const isOnFloor = node >= 0 && y - graph.y[node] < STANDING_TOLERANCE;
  body.perchedTicks = isResting && !isOnFloor ? body.perchedTicks + 1 : 0;
  body.grounded = isOnFloor ? velocity.y < 0.2 : node >= 0 && body.perchedTicks > PERCHED_TICKS;
  // A pad never lets it land, so it takes its orders in the air.
  if (node >= 0 && graph.flags[node] & SPRUNG) body.grounded = true;
  if (node >= 0 && graph.flags[node] & WET) for (const find of wetFootings) find(body);
  return !isTeleport;
}

/**
 * A body stays up while any corner of it is over a ledge.
 * @param {Body} body @param {number} otherwise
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
