// Where a ring's slots lie on the terrain, and the lane outside the ring by which monsters get round to them.

import { random } from "../game.mjs";
import { clamp, emptyBox, standBox } from "../geometry.mjs";
import { canWalkLine, strideFrom } from "../nav/shortcut.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

const PLAYER_HALF = 0.45;
const LANE_MARGIN = 0.25;
/** The lane is square like the bodies, with its corners cut to this many times its half-width. */
const LANE_CORNER = 1.25;
const WAITING_MARGIN = 0.5;
const WALL_CLEARANCE = 0.03;
export const LANE_STEP_ANGLE = 0.6;
/** How many steps up and down a line round the ring may have. */
export const RING_STEPS = 3;

/** The body on the slot in hand. */
export const slotBox = emptyBox();
export const lanePoint = { x: 0.5, z: 0.5 };

/**
 * The gap from the target at which monsters without a slot wait: beyond the ring and its lane.
 * @param {Agent} agent
 */
export function waitingGap(agent) {
  return agent.kind.ring.standoff + 4 * Math.max(agent.halfX, agent.halfZ) + LANE_MARGIN + WAITING_MARGIN;
}

/** @param {Quarry} quarry @param {number} x @param {number} z */
export function bearingFrom({ anchor }, x, z) {
  return Math.atan2(z - anchor.z, x - anchor.x);
}

/**
 * Puts `slotBox` on a slot. The offsets are for a player, and stretch round a target of another size.
 * @param {Agent} agent @param {Quarry} quarry @param {number} slot
 */
export function placeSlot(agent, { anchor, footing }, slot) {
  const { slotX, slotZ, scatterRadians } = agent.kind.ring;
  const turn = scatterRadians > 0 ? (2 * random() - 1) * scatterRadians : 0;
  const x = slotX[slot] - slotZ[slot] * turn;
  const z = slotZ[slot] + slotX[slot] * turn;
  const stretchX = clamp(x / (agent.halfX + PLAYER_HALF), -1, 1) * (footing.halfX - PLAYER_HALF);
  const stretchZ = clamp(z / (agent.halfZ + PLAYER_HALF), -1, 1) * (footing.halfZ - PLAYER_HALF);
  standBox(slotBox, agent, anchor.x + x + stretchX, anchor.y, anchor.z + z + stretchZ);
}

/**
 * Puts `slotBox` on a node, as near to an offset from its middle as it can be without overhanging a wall or a ledge.
 * @param {Agent} agent @param {number} node @param {number} offX @param {number} offZ
 */
export function fitIntoCell({ graph, halfX, halfZ }, node, offX, offZ) {
  const signX = offX < 0 ? -1 : 1;
  const signZ = offZ < 0 ? -1 : 1;
  const slackX = graph.middleX - halfX - WALL_CLEARANCE;
  const slackZ = graph.middleZ - halfZ - WALL_CLEARANCE;
  const besideX = overhangable(graph, node, node, signX, 0);
  const besideZ = overhangable(graph, node, node, 0, signZ);
  let alongX = Math.min(Math.abs(offX), besideX < 0 ? slackX : 0.49);
  let alongZ = Math.min(Math.abs(offZ), besideZ < 0 ? slackZ : 0.49);
  if (alongX > slackX && alongZ > slackZ && overhangable(graph, node, besideX, 0, signZ) < 0) {
    if (alongX - slackX <= alongZ - slackZ) alongX = slackX;
    else alongZ = slackZ;
  }
  slotBox.x = graph.x[node] + graph.middleX + signX * alongX;
  slotBox.y = graph.y[node];
  slotBox.z = graph.z[node] + graph.middleZ + signZ * alongZ;
}

/**
 * The node next to `from`, if a body that stands on `node` can hang over it; or -1.
 * @param {Graph} graph @param {number} node @param {number} from @param {number} alongX @param {number} alongZ
 */
function overhangable(graph, node, from, alongX, alongZ) {
  const beside = strideFrom(graph, from, alongX, alongZ);
  return beside >= 0 && graph.y[beside] <= graph.y[node] ? beside : -1;
}

/**
 * Finds `lanePoint`, a step further round the target: outside the ring if there is ground there, or else on it.
 * @param {Agent} agent @param {Quarry} quarry
 * @param {number} node @param {number} x @param {number} z @param {number} turn The angle that is left.
 */
export function findLanePoint(agent, quarry, node, x, z, turn) {
  const { anchor, footing } = quarry;
  const bearing = bearingFrom(quarry, x, z) + clamp(turn, -LANE_STEP_ANGLE, LANE_STEP_ANGLE);
  const cosine = Math.cos(bearing);
  const sine = Math.sin(bearing);
  for (let lanes = 1; lanes >= 0; lanes--) {
    const spanX = footing.halfX + agent.halfX + agent.kind.ring.standoff + lanes * (2 * agent.halfX + LANE_MARGIN);
    const spanZ = footing.halfZ + agent.halfZ + agent.kind.ring.standoff + lanes * (2 * agent.halfZ + LANE_MARGIN);
    const radius = Math.min(spanX / Math.abs(cosine), spanZ / Math.abs(sine), LANE_CORNER * Math.max(spanX, spanZ));
    lanePoint.x = anchor.x + radius * cosine;
    lanePoint.z = anchor.z + radius * sine;
    if (canWalkLine(agent, node, x, z, lanePoint.x, lanePoint.z, RING_STEPS)) return true;
  }
  return false;
}
