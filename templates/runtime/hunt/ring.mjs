// The ring of slots round a target. A slot is a place that its owner has claimed, and a claim is refused if the two
// bodies would overlap. So kinds of any size share one ring, and nothing is wiped when the target moves.

import { game, random } from "../game.mjs";
import {
  clamp,
  distanceBetween,
  emptyBox,
  FULL_TURN,
  flatLength,
  gapBetween,
  hasClearLine,
  standBox,
  turnBetween,
} from "../geometry.mjs";
import { canWalkLine, line, strideFrom } from "../nav/shortcut.mjs";
import { ARRIVAL_DISTANCE, aimStraight, halt, settleAt } from "../steer/aim.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

const PLAYER_HALF = 0.45;
const ANCHOR_TOLERANCE = 0.25;
/** A slot within this angle is walked to directly. Farther ones are reached by a lane outside the ring. */
const DIRECT_ANGLE = 0.65;
const LANE_STEP_ANGLE = 0.6;
const LANE_MARGIN = 0.25;
const RING_STEPS = 3;

const slotBox = emptyBox();
const lanePoint = { x: 0.5, z: 0.5 };

/**
 * The gap from the target at which monsters without a slot wait: beyond the ring and the lane round it.
 * @param {Agent} agent
 */
export function waitingGap(agent) {
  return agent.kind.ring.standoff + 4 * Math.max(agent.halfX, agent.halfZ) + 2 * LANE_MARGIN;
}

/** @param {Agent} agent @param {Box} from @param {Quarry} quarry */
export function isInReach(agent, from, quarry) {
  const reach = agent.kind.melee ? agent.kind.melee.reach : 1;
  return gapBetween(from, quarry.footing) <= reach && hasClearLine(from, quarry.footing);
}

/** @param {Agent} agent */
export function releaseSlot(agent) {
  if (!agent.hasSlot || agent.quarry === null) return;
  if (agent.inSlot || !agent.alive) agent.quarry.ringVersion++;
  agent.hasSlot = false;
  agent.inSlot = false;
  const holders = agent.quarry.slotHolders;
  holders.splice(holders.indexOf(agent), 1);
}

/**
 * Moves the ring once its target has left the middle. Those who can still strike from their places keep them, and
 * the others choose again, nearest first.
 * @param {Quarry} quarry
 */
export function followWithRing(quarry) {
  const { anchor, footing } = quarry;
  if (distanceBetween(anchor, footing) <= ANCHOR_TOLERANCE) return;
  anchor.x = footing.x;
  anchor.y = footing.y;
  anchor.z = footing.z;
  quarry.anchorVersion++;
  quarry.ringVersion++;
  if (quarry.slotHolders.length === 0) return;
  const displaced = quarry.slotHolders.filter((agent) => !agent.inSlot || !isInReach(agent, agent, quarry));
  for (const agent of displaced) releaseSlot(agent);
  for (const agent of displaced.sort((a, b) => a.gap - b.gap)) {
    agent.thinkAt = 0;
    if (agent.node >= 0 && agent.gap <= waitingGap(agent) + 1) claimSlot(agent, quarry);
  }
}

/** @param {Quarry} quarry @param {number} x @param {number} z */
function bearingFrom({ anchor }, x, z) {
  return Math.atan2(z - anchor.z, x - anchor.x);
}

/**
 * Notes the side that a monster comes from, as it first sees its target. `spread` counts from there, not from where a
 * crowd has jostled it to.
 * @param {Agent} agent @param {Quarry} quarry
 */
export function noteBearing(agent, quarry) {
  if (agent.bearingVersion === quarry.anchorVersion) return;
  agent.bearing = bearingFrom(quarry, agent.x, agent.z);
  agent.bearingVersion = hasClearLine(agent, quarry.footing) ? quarry.anchorVersion : -1;
}

/**
 * Takes the slot on the monster's own bearing, or the nearest free one to either side.
 * @param {Agent} agent @param {Quarry} quarry
 * @returns {"claimed" | "taken" | "unusable"} Without a slot: whether others hold those in front of it.
 */
export function claimSlot(agent, quarry) {
  const { slotX, spreadRadians } = agent.kind.ring;
  const width = FULL_TURN / slotX.length;
  noteBearing(agent, quarry);
  const bearing = bearingFrom(quarry, agent.x, agent.z);
  const own = Math.round(bearing / width);
  const nearerSide = bearing >= own * width ? 1 : -1;
  let isTaken = false;
  let tried = 0;
  for (let rank = 0; rank < slotX.length; rank++) {
    const slot = own + nearerSide * (rank & 1 ? (rank + 1) / 2 : -rank / 2);
    const isInSpread = Math.abs(turnBetween(agent.bearing, slot * width)) <= Math.max(spreadRadians, width / 2) + 1e-6;
    if (isInSpread) {
      placeSlot(agent, quarry, (slot + slotX.length) % slotX.length);
      // Those in front of it, or the first that its spread allows.
      if (holderAt(agent, quarry, slotBox) !== null) isTaken = isTaken || tried < 3;
      else if (trySlot(agent, quarry, slot * width - bearing)) return "claimed";
      tried++;
    }
    // A monster that can strike already does not walk off to a farther slot.
    if (rank === 0 && claimOwnPlace(agent, quarry)) return "claimed";
  }
  return isTaken ? "taken" : "unusable";
}

/**
 * Puts `slotBox` on a slot. The offsets are for a player, and stretch round a target of another size.
 * @param {Agent} agent @param {Quarry} quarry @param {number} slot
 */
function placeSlot(agent, { anchor, footing }, slot) {
  const { slotX, slotZ, scatterRadians } = agent.kind.ring;
  let x = slotX[slot];
  let z = slotZ[slot];
  if (scatterRadians > 0) {
    const turn = (2 * random() - 1) * scatterRadians;
    [x, z] = [x - z * turn, z + x * turn];
  }
  x += clamp(x / (agent.halfX + PLAYER_HALF), -1, 1) * (footing.halfX - PLAYER_HALF);
  z += clamp(z / (agent.halfZ + PLAYER_HALF), -1, 1) * (footing.halfZ - PLAYER_HALF);
  standBox(slotBox, agent, anchor.x + x, anchor.y, anchor.z + z);
}

/** @param {Agent} agent @param {Quarry} quarry @param {Box} box */
function holderAt(agent, { slotHolders }, box) {
  for (let index = 0; index < slotHolders.length; index++) {
    const holder = slotHolders[index];
    if (Math.abs(holder.slotX - box.x) >= holder.halfX + agent.halfX + 0.01) continue;
    if (Math.abs(holder.slotZ - box.z) < holder.halfZ + agent.halfZ + 0.01) return holder;
  }
  return null;
}

/**
 * Claims `slotBox` if it can be walked to, stood on and struck from.
 * @param {Agent} agent @param {Quarry} quarry @param {number} turn The angle round the ring to it.
 */
function trySlot(agent, quarry, turn) {
  const { graph } = agent;
  let { node, x, z } = agent;
  const side = Math.sign(turn);
  for (let left = Math.abs(turn); left > DIRECT_ANGLE; left -= LANE_STEP_ANGLE) {
    if (!findLanePoint(agent, quarry, node, x, z, side)) return false;
    node = line.end;
    x = lanePoint.x;
    z = lanePoint.z;
  }
  const { x: idealX, z: idealZ } = slotBox;
  const inwards = 0.5 / flatLength(idealX - quarry.anchor.x, idealZ - quarry.anchor.z);
  // On stairs or by a wall, the cell that holds the slot may be no use while the next one in is.
  for (let share = 0; share <= inwards; share += inwards) {
    const middleX = Math.floor(idealX + share * (quarry.anchor.x - idealX) - graph.middleX + 0.5) + graph.middleX;
    const middleZ = Math.floor(idealZ + share * (quarry.anchor.z - idealZ) - graph.middleZ + 0.5) + graph.middleZ;
    const isOpen = share === 0 && canWalkLine(agent, node, x, z, idealX, idealZ, RING_STEPS);
    if (!isOpen && !canWalkLine(agent, node, x, z, middleX, middleZ, RING_STEPS)) continue;
    const slotNode = line.end;
    fitIntoCell(agent, slotNode, idealX - middleX, idealZ - middleZ);
    const isTooNear = gapBetween(slotBox, quarry.footing) < agent.kind.ring.standoff / 2;
    if (isTooNear || holderAt(agent, quarry, slotBox) !== null || !isInReach(agent, slotBox, quarry)) continue;
    takeSlot(agent, quarry, slotBox.x, slotBox.z, slotNode);
    agent.slotTurn = side;
    return true;
  }
  return false;
}

/**
 * Puts `slotBox` on a node, as near to an offset from its middle as it can be without overhanging a wall or a ledge.
 * @param {Agent} agent @param {number} node @param {number} offX @param {number} offZ
 */
function fitIntoCell({ graph, halfX, halfZ }, node, offX, offZ) {
  const signX = offX < 0 ? -1 : 1;
  const signZ = offZ < 0 ? -1 : 1;
  const slackX = graph.middleX - halfX - 0.03;
  const slackZ = graph.middleZ - halfZ - 0.03;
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
 * Where no slot suits the terrain, as in a doorway, the place where the monster can strike from becomes its slot.
 * @param {Agent} agent @param {Quarry} quarry
 */
function claimOwnPlace(agent, quarry) {
  if (
    agent.gap > agent.kind.ring.standoff + 0.1 &&
    agent.blocker === null &&
    agent.gap > 0 &&
    game.tick - agent.movedAt < 4
  )
    return false;
  if (!isInReach(agent, agent, quarry)) return false;
  // It is here and they are not.
  for (const holder of quarry.slotHolders.filter((other) => !other.inSlot)) {
    if (
      Math.abs(holder.slotX - agent.x) >= holder.halfX + agent.halfX ||
      Math.abs(holder.slotZ - agent.z) >= holder.halfZ + agent.halfZ
    )
      continue;
    releaseSlot(holder);
    holder.thinkAt = 0;
  }
  takeSlot(agent, quarry, agent.x, agent.z, agent.node);
  return true;
}

/** @param {Agent} agent @param {Quarry} quarry @param {number} x @param {number} z @param {number} node */
function takeSlot(agent, quarry, x, z, node) {
  agent.hasSlot = true;
  agent.queued = false;
  agent.slotX = x;
  agent.slotZ = z;
  agent.slotNode = node;
  agent.leastRemaining = Infinity;
  agent.gainedAt = game.tick;
  quarry.slotHolders.push(agent);
}

/**
 * Finds `lanePoint`, a step further round the target: outside the ring if there is ground there, or else on it.
 * @param {Agent} agent @param {Quarry} quarry
 * @param {number} node @param {number} x @param {number} z @param {number} side
 */
function findLanePoint(agent, quarry, node, x, z, side) {
  const { anchor, footing } = quarry;
  const bearing = bearingFrom(quarry, x, z) + side * LANE_STEP_ANGLE;
  const cosine = Math.cos(bearing);
  const sine = Math.sin(bearing);
  for (let lanes = 1; lanes >= 0; lanes--) {
    const spanX = footing.halfX + agent.halfX + agent.kind.ring.standoff + lanes * (2 * agent.halfX + LANE_MARGIN);
    const spanZ = footing.halfZ + agent.halfZ + agent.kind.ring.standoff + lanes * (2 * agent.halfZ + LANE_MARGIN);
    const radius = Math.min(
      spanX / Math.abs(cosine),
      spanZ / Math.abs(sine),
      lanes ? 1.25 * Math.max(spanX, spanZ) : 1.1 * Math.max(spanX, spanZ),
    );
    lanePoint.x = anchor.x + radius * cosine;
    lanePoint.z = anchor.z + radius * sine;
    if (canWalkLine(agent, node, x, z, lanePoint.x, lanePoint.z, RING_STEPS)) return true;
  }
  return false;
}

/**
 * Heads for the monster's slot, round the target and not through it. Returns false if the slot is no longer any use.
 * @param {Agent} agent @param {Quarry} quarry
 */
export function goToSlot(agent, quarry) {
  const { graph, slotX, slotZ, slotNode } = agent;
  const distance = flatLength(slotX - agent.x, slotZ - agent.z);
  const isHeldUp = game.tick - agent.gainedAt > (distance < 0.5 ? 4 : 40);
  if (agent.inSlot || distance <= ARRIVAL_DISTANCE || isHeldUp) {
    if (!isInReach(agent, agent, quarry) || (agent.inSlot && distance > 0.5)) return false;
    if (distance > ARRIVAL_DISTANCE) {
      agent.slotX = agent.x;
      agent.slotZ = agent.z;
      agent.slotNode = agent.node;
    }
    agent.inSlot = true;
    halt(agent);
    return true;
  }
  agent.beyondAim = 0;
  if (agent.node === slotNode) return !settleAt(agent, slotX, slotZ);
  let turn = turnBetween(bearingFrom(quarry, agent.x, agent.z), bearingFrom(quarry, slotX, slotZ));
  if (turn * agent.slotTurn < -2) turn += agent.slotTurn * FULL_TURN;
  if (Math.abs(turn) > DIRECT_ANGLE && findLanePoint(agent, quarry, agent.node, agent.x, agent.z, Math.sign(turn))) {
    agent.beyondAim =
      (Math.abs(turn) - LANE_STEP_ANGLE) * flatLength(lanePoint.x - quarry.anchor.x, lanePoint.z - quarry.anchor.z) +
      1.5;
    return aimStraight(agent, lanePoint.x, lanePoint.z, -1, RING_STEPS);
  }
  agent.aimIsEnd = aimStraight(agent, slotX, slotZ, slotNode, RING_STEPS);
  return (
    agent.aimIsEnd ||
    aimStraight(agent, graph.x[slotNode] + graph.middleX, graph.z[slotNode] + graph.middleZ, slotNode, RING_STEPS)
  );
}
