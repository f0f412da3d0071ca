// The limits that walls and ledges put on a monster that gives way. It may leave level ground as far as its own route
// does, and no further.

import { game } from "../game.mjs";
import { clamp } from "../geometry.mjs";
import { BY_MOVE, STILL } from "../monster/agent.mjs";
import { ALL_SIDES, SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { strideFrom } from "../nav/shortcut.mjs";
import { addPlane } from "./orca.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** How far a crowd may push a body over an edge before it steps back. */
const JOSTLED_OVERHANG = 0.15;

/**
 * How far the body can go towards one of the first four sides and stay on level ground, up to the end of the next cell.
 * @param {Agent} agent @param {number} side
 */
export function roomTowards({ graph, node, x, z, halfX, halfZ, borrowedRank }, side) {
  const offCentre = side < 2 ? x - graph.middleX - graph.x[node] : z - graph.middleZ - graph.z[node];
  const slack = side < 2 ? graph.middleX - halfX : graph.middleZ - halfZ;
  const isOpen = (graph.openSides[node] >> side) & 1 || (borrowedRank < Infinity && isStepDown(graph, node, side));
  return slack + (isOpen ? 1 : 0) + (side & 1 ? offCentre : -offCentre);
}

/**
 * One that is driven back may go down a step that it can climb again. Otherwise nobody could give way on stairs.
 * @param {Agent["graph"]} graph @param {number} node @param {number} side
 */
function isStepDown(graph, node, side) {
  const beside = strideFrom(graph, node, SIDE_X[side], SIDE_Z[side]);
  return beside >= 0 && graph.y[beside] < graph.y[node];
}

/** @param {Agent} agent */
export function addGroundPlanes(agent) {
  if (agent.graph.openSides[agent.node] === ALL_SIDES && agent.speed * game.horizon < 1) return;
  for (let side = 0; side < 4; side++) {
    const sign = side & 1 ? -1 : 1;
    const most = Math.max(0, sign * (side < 2 ? agent.wishX : agent.wishZ), roomTowards(agent, side) / game.horizon);
    if (most < agent.speed) addPlane(side < 2 ? -sign : 0, side < 2 ? 0 : -sign, -most, false);
  }
}

/**
 * Two open sides may have a hole on the diagonal between them. If a velocity leads there, this rules out the half of
 * it that is wanted less, and returns true.
 * @param {Agent} agent @param {number} moveX @param {number} moveZ
 */
export function closeCorner({ graph, node, x, z, wishX, wishZ }, moveX, moveZ) {
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  if ((graph.openSides[node] >> diagonal) & 1 || (moveX * wishX > 0 && moveZ * wishZ > 0)) return false;
  const leavesX = Math.abs(x + game.horizon * moveX - graph.middleX - graph.x[node]) > 0.5;
  const leavesZ = Math.abs(z + game.horizon * moveZ - graph.middleZ - graph.z[node]) > 0.5;
  if (!leavesX || !leavesZ) return false;
  if (moveX * wishX < moveZ * wishZ) addPlane(-Math.sign(moveX), 0, 0, false);
  else addPlane(0, -Math.sign(moveZ), 0, false);
  return true;
}

/**
 * A crowd can nudge a body out over a ledge, or into ground that it shuns, a little at a time. It steps back, and once
 * its middle is over the edge it does nothing else.
 * @param {Agent} agent
 */
export function stepBackFromEdge(agent) {
  const { graph, node, aim } = agent;
  if (graph.openSides[node] === ALL_SIDES) return;
  const offX = agent.x - graph.middleX - graph.x[node];
  const offZ = agent.z - graph.middleZ - graph.z[node];
  const isJostled = aim === STILL ? !agent.inSlot : aim !== BY_MOVE && game.tick - agent.crowdedAt <= 1;
  const mostX = isJostled ? Math.min(0.5, graph.middleX - agent.halfX + JOSTLED_OVERHANG) : 0.5;
  const mostZ = isJostled ? Math.min(0.5, graph.middleZ - agent.halfZ + JOSTLED_OVERHANG) : 0.5;
  // Two open sides may have a hole on the diagonal between them. A line that it walks undisturbed has been checked.
  const isOverCorner =
    (aim === STILL || game.tick - agent.crowdedAt <= game.horizon) &&
    Math.min(Math.abs(offX), Math.abs(offZ)) > 0.5 &&
    !(aim === BY_MOVE && graph.y[agent.aimNode] < graph.y[node]) &&
    strideFrom(graph, node, Math.sign(offX), Math.sign(offZ)) < 0;
  const isOverX = isOverCorner || (Math.abs(offX) > mostX && isEdge(agent, Math.sign(offX), 0));
  const isOverZ = isOverCorner || (Math.abs(offZ) > mostZ && isEdge(agent, 0, Math.sign(offZ)));
  if ((isOverX && Math.abs(offX) > 0.5) || (isOverZ && Math.abs(offZ) > 0.5)) agent.moveX = agent.moveZ = 0;
  if (isOverX) agent.moveX = clamp(-offX / game.horizon, -agent.speed, agent.speed);
  if (isOverZ) agent.moveZ = clamp(-offZ / game.horizon, -agent.speed, agent.speed);
}

/** @param {Agent} agent @param {number} sideX @param {number} sideZ */
function isEdge({ graph, node, aim, aimNode, alongX, alongZ }, sideX, sideZ) {
  // One that has stopped for a moment on the brink of its drop still means to take it.
  const isMeant = alongX === sideX && alongZ === sideZ && (aim === BY_MOVE || graph.y[aimNode] < graph.y[node]);
  return !isMeant && strideFrom(graph, node, sideX, sideZ) < 0;
}

/**
 * Whether a body sticks out of its cells where level ground ends.
 * @param {Agent} agent
 */
export function isOverhanging(agent) {
  return [0, 1, 2, 3].some((side) => roomTowards(agent, side) < -JOSTLED_OVERHANG);
}
