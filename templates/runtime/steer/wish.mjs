// The velocity that a monster would like, were it alone. The body has no friction, so it goes exactly as it is told.

import { game } from "../game.mjs";
import { clamp, flatLength } from "../geometry.mjs";
import { ALONG_LINE, BY_MOVE, STILL } from "../monster/agent.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { strideFrom } from "../nav/shortcut.mjs";
import { ARRIVAL_DISTANCE } from "./aim.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** If the next tick is skipped the body goes on past its aim, but not so far that it leaves that cell. */
const OVERSHOOT = 0.45;

/**
 * Whether a monster has come as far as its aim leads, and needs the next one.
 * @param {Agent} agent
 */
export function isAtAim(agent) {
  if (agent.aim === STILL) return false;
  const distance = flatLength(agent.aimX - agent.x, agent.aimZ - agent.z);
  if (agent.aimIsEnd) return distance <= ARRIVAL_DISTANCE;
  if (agent.aim === BY_MOVE) return agent.node === agent.aimNode;
  return agent.node === agent.aimNode || distance <= Math.max(agent.speed, ARRIVAL_DISTANCE);
}

/**
 * Whether it is only passing over the corner of a step beside its line. A route from that step would lead elsewhere.
 * @param {Agent} agent
 */
export function isBrushingStep({ aim, aimRises, graph, node, x, z, movedAt, thinkAt }) {
  if (aim !== ALONG_LINE || !aimRises || game.tick - movedAt > 6 || game.tick - thinkAt > 8) return false;
  return Math.abs(x - graph.middleX - graph.x[node]) > 0.5 || Math.abs(z - graph.middleZ - graph.z[node]) > 0.5;
}

/**
 * The fastest that a body may go towards a point this far away.
 * @param {number} distance
 */
export function approachSpeed(distance) {
  return Math.min(distance / (game.horizon - 1), (distance + OVERSHOOT) / game.horizon);
}

/** @param {Agent} agent */
export function formWish(agent) {
  const toX = agent.aimX - agent.x;
  const toZ = agent.aimZ - agent.z;
  const distance = flatLength(toX, toZ);
  agent.remaining = agent.beyondAim + distance;
  if (distance < 1e-3) return;
  const speed = Math.min(agent.speed, approachSpeed(distance));
  agent.wishX = (toX / distance) * speed;
  agent.wishZ = (toZ / distance) * speed;
  if (agent.aim === ALONG_LINE) {
    if (agent.grounded && agent.graph.openSides[agent.node] !== ALL_SIDES) keepOffEdges(agent);
  } else if (agent.alongX !== 0) {
    // Nothing guides a body into a door. It passes only if it is lined up first.
    const ahead = toX - agent.alongX * shortOfLedge(agent, agent.graph.middleX - agent.halfX);
    agent.wishZ = clamp(toZ / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    agent.wishX = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - agent.wishZ * agent.wishZ));
  } else if (agent.alongZ !== 0) {
    const ahead = toZ - agent.alongZ * shortOfLedge(agent, agent.graph.middleZ - agent.halfZ);
    agent.wishX = clamp(toX / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    agent.wishZ = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - agent.wishX * agent.wishX));
  }
  if (agent.way.editedColumns.size > 0 && agent.grounded) waitForRepair(agent);
}

/**
 * How far short of its aim a body must stay for now. A high ledge may be a thin deck, which it would run in under.
 * @param {Agent} agent @param {number} slack From the middle of a cell to where the body touches the next.
 */
function shortOfLedge({ graph, aimNode, aimRises, y, height }, slack) {
  return aimRises && y + height < graph.y[aimNode] - 0.95 ? 1 - slack / 2 : 0;
}

/**
 * The line was safe when it was chosen, but the body may have been pushed off it since.
 * @param {Agent} agent
 */
function keepOffEdges(agent) {
  const { graph, node, wishX, wishZ } = agent;
  const roomX = 0.49 - Math.sign(wishX) * (agent.x - graph.middleX - graph.x[node]);
  if (Math.abs(wishX) * game.horizon > roomX && strideFrom(graph, node, Math.sign(wishX), 0) < 0) {
    agent.wishX = (Math.sign(wishX) * Math.max(0, roomX)) / game.horizon;
  }
  const roomZ = 0.49 - Math.sign(wishZ) * (agent.z - graph.middleZ - graph.z[node]);
  if (Math.abs(wishZ) * game.horizon > roomZ && strideFrom(graph, node, 0, Math.sign(wishZ)) < 0) {
    agent.wishZ = (Math.sign(wishZ) * Math.max(0, roomZ)) / game.horizon;
  }
}

/**
 * When more blocks change than one tick can take in, a monster does not step onto those that are still waiting.
 * @param {Agent} agent
 */
function waitForRepair(agent) {
  const { graph, way } = agent;
  for (let ticks = 1; ticks <= game.horizon; ticks++) {
    const x = Math.floor(agent.x + ticks * agent.wishX - graph.middleX + 0.5);
    const z = Math.floor(agent.z + ticks * agent.wishZ - graph.middleZ + 0.5);
    if (!way.editedColumns.has(x + z * graph.sizeX)) continue;
    agent.wishX = 0;
    agent.wishZ = 0;
  }
}
