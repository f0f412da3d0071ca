// The ring of slots round a target. A slot is a place that its owner has claimed, and a claim is refused if the two
// bodies would overlap. So kinds of any size share one ring, and nothing is wiped when the target moves.

import { game } from "../game.mjs";
import {
  distanceBetween,
  FULL_TURN,
  flatLength,
  gapBetween,
  hasClearLine,
  standBox,
  turnBetween,
} from "../geometry.mjs";
import { canWalkLine, line } from "../nav/shortcut.mjs";
import { ARRIVAL_DISTANCE, aimStraight, halt, settleAt } from "../steer/aim.mjs";
import {
  bearingFrom,
  findLanePoint,
  fitIntoCell,
  LANE_STEP_ANGLE,
  lanePoint,
  placeSlot,
  RING_STEPS,
  slotBox,
  waitingGap,
} from "./slots.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

const ANCHOR_TOLERANCE = 0.25;
/** A slot within this angle is walked to directly. Farther ones are reached by the lane. */
const DIRECT_ANGLE = 0.65;
const LINED_UP_ANGLE = 0.15;
/** Ticks without getting nearer after which it makes do with where it is: when nearly there, and otherwise. */
const NEARLY_THERE_TICKS = 4;
const HELD_UP_TICKS = 40;
const NEARLY_THERE_BLOCKS = 0.5;

/** @param {Agent} agent @param {Box} from @param {Quarry} quarry */
export function isInReach(agent, from, quarry) {
  const reach = agent.kind.melee ? agent.kind.melee.reach : 1;
  return gapBetween(from, quarry.footing) <= reach && hasClearLine(from, quarry.footing);
}

/** @param {Agent} agent */
export function releaseSlot(agent) {
  const { quarry } = agent;
  if (!agent.hasSlot || quarry === null) return;
  if (agent.inSlot || !agent.alive) quarry.ringVersion++;
  agent.hasSlot = false;
  agent.inSlot = false;
  quarry.slotHolders.splice(quarry.slotHolders.indexOf(agent), 1);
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
  displaced.forEach(releaseSlot);
  for (const agent of displaced.sort((a, b) => a.gap - b.gap)) {
    agent.thinkAt = 0;
    if (agent.node >= 0 && agent.gap <= waitingGap(agent) + 1) claimSlot(agent, quarry);
  }
}

/**
 * Notes the side that a monster comes from, as it first sees its target. `spread` counts from there, not from where a
 * crowd has jostled it to.
 * @param {Agent} agent @param {Quarry} quarry
 */
export function noteBearing(agent, quarry) {
  if (agent.bearingVersion === quarry.anchorVersion) return;
  const isStanding = quarry.velocityX === 0 && quarry.velocityZ === 0;
  agent.bearing = bearingFrom(quarry, agent.x, agent.z);
  agent.bearingVersion = isStanding && hasClearLine(agent, quarry.footing) ? quarry.anchorVersion : -1;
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
    const slot = own + nearerSide * (rank & 1 ? (rank + 1) >> 1 : -(rank >> 1));
    if (Math.abs(turnBetween(agent.bearing, slot * width)) <= Math.max(spreadRadians, width / 2) + 1e-6) {
      placeSlot(agent, quarry, (slot + slotX.length) % slotX.length);
      // Those in front of it, or the first that its spread allows.
      if (isSlotTaken(quarry)) isTaken = isTaken || tried < 3;
      else if (trySlot(agent, quarry, slot * width - bearing)) return "claimed";
      tried++;
    }
    // A monster that can strike already does not walk off to a farther slot.
    if (rank === 0 && claimOwnPlace(agent, quarry)) return "claimed";
  }
  return isTaken ? "taken" : "unusable";
}

/** @param {Agent} holder @param {Box} box */
function overlapsSlot(holder, box) {
  return (
    Math.abs(holder.slotX - box.x) < holder.halfX + box.halfX + 0.01 &&
    Math.abs(holder.slotZ - box.z) < holder.halfZ + box.halfZ + 0.01
  );
}

/** @param {Quarry} quarry */
function isSlotTaken({ slotHolders }) {
  for (let index = 0; index < slotHolders.length; index++) if (overlapsSlot(slotHolders[index], slotBox)) return true;
  return false;
}

/**
 * Claims `slotBox` if it can be walked to, stood on and struck from.
 * @param {Agent} agent @param {Quarry} quarry @param {number} turn The angle round the ring to it.
 */
function trySlot(agent, quarry, turn) {
  const { graph } = agent;
  const { anchor } = quarry;
  let { node, x, z } = agent;
  for (let left = Math.abs(turn); left > DIRECT_ANGLE; left -= LANE_STEP_ANGLE) {
    if (!findLanePoint(agent, quarry, node, x, z, turn)) return false;
    node = line.end;
    x = lanePoint.x;
    z = lanePoint.z;
  }
  const { x: idealX, z: idealZ } = slotBox;
  const inwards = 0.5 / flatLength(idealX - anchor.x, idealZ - anchor.z);
  // On stairs or by a wall, the cell that holds the slot may be no use while the next one in is.
  for (let share = 0; share <= inwards; share += inwards) {
    const middleX = Math.floor(idealX + share * (anchor.x - idealX) - graph.middleX + 0.5) + graph.middleX;
    const middleZ = Math.floor(idealZ + share * (anchor.z - idealZ) - graph.middleZ + 0.5) + graph.middleZ;
    const isOpen = share === 0 && canWalkLine(agent, node, x, z, idealX, idealZ, RING_STEPS);
    if (!isOpen && !canWalkLine(agent, node, x, z, middleX, middleZ, RING_STEPS)) continue;
    const slotNode = line.end;
    fitIntoCell(agent, slotNode, idealX - middleX, idealZ - middleZ);
    const isTooNear = gapBetween(slotBox, quarry.footing) < agent.kind.ring.standoff / 2;
    if (isTooNear || isSlotTaken(quarry) || !isInReach(agent, slotBox, quarry)) continue;
    takeSlot(agent, quarry, slotBox, slotNode);
    agent.slotTurn = turn < 0 ? -1 : 1;
    return true;
  }
  return false;
}

/**
 * Where no slot suits the terrain, as in a doorway, the place that the monster can strike from becomes its slot.
 * @param {Agent} agent @param {Quarry} quarry
 */
export function claimOwnPlace(agent, quarry) {
  const isStillClosing =
    agent.gap > agent.kind.ring.standoff + 0.1 &&
    agent.blocker === null &&
    game.tick - agent.movedAt < NEARLY_THERE_TICKS;
  if (isStillClosing || !isInReach(agent, agent, quarry)) return false;
  // It is here and they are not.
  for (const holder of quarry.slotHolders.filter((other) => !other.inSlot && overlapsSlot(other, agent))) {
    releaseSlot(holder);
    holder.thinkAt = 0;
  }
  takeSlot(agent, quarry, agent, agent.node);
  return true;
}

/** @param {Agent} agent @param {Quarry} quarry @param {Position} place @param {number} node */
function takeSlot(agent, quarry, { x, z }, node) {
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
 * Heads for the monster's slot, or stays on it. Returns false if the slot is no longer any use.
 * @param {Agent} agent @param {Quarry} quarry
 */
export function goToSlot(agent, quarry) {
  const distance = flatLength(agent.slotX - agent.x, agent.slotZ - agent.z);
  const isNearlyThere = distance < NEARLY_THERE_BLOCKS;
  const isHeldUp = game.tick - agent.gainedAt > (isNearlyThere ? NEARLY_THERE_TICKS : HELD_UP_TICKS);
  if (!agent.inSlot && distance > ARRIVAL_DISTANCE && !isHeldUp) return headForSlot(agent, quarry);
  if (!isInReach(agent, agent, quarry) || (agent.inSlot && !isNearlyThere)) return false;
  if (distance > ARRIVAL_DISTANCE) {
    agent.slotX = agent.x;
    agent.slotZ = agent.z;
    agent.slotNode = agent.node;
  }
  agent.inSlot = true;
  halt(agent);
  return true;
}

/**
 * Round the target, and not through it.
 * @param {Agent} agent @param {Quarry} quarry
 */
function headForSlot(agent, quarry) {
  const { graph, slotX, slotZ, slotNode } = agent;
  agent.beyondAim = 0;
  if (agent.node === slotNode) return !settleAt(agent, slotX, slotZ);
  let turn = turnBetween(bearingFrom(quarry, agent.x, agent.z), bearingFrom(quarry, slotX, slotZ));
  // For a slot on the far side it keeps to the way round that was checked.
  if (turn * agent.slotTurn < -2) turn += agent.slotTurn * FULL_TURN;
  const isRoundabout = Math.abs(turn) > DIRECT_ANGLE || (Math.abs(turn) > LINED_UP_ANGLE && isWayHeld(agent, quarry));
  if (isRoundabout && findLanePoint(agent, quarry, agent.node, agent.x, agent.z, turn)) {
    const radius = flatLength(lanePoint.x - quarry.anchor.x, lanePoint.z - quarry.anchor.z);
    agent.beyondAim = Math.abs(turn) * radius;
    return aimStraight(agent, lanePoint.x, lanePoint.z, -1, RING_STEPS);
  }
  agent.aimIsEnd = aimStraight(agent, slotX, slotZ, slotNode, RING_STEPS);
  return (
    agent.aimIsEnd ||
    aimStraight(agent, graph.x[slotNode] + graph.middleX, graph.z[slotNode] + graph.middleZ, slotNode, RING_STEPS)
  );
}

/**
 * Whether one that is in its slot stands half way to this monster's.
 * @param {Agent} agent @param {Quarry} quarry
 */
function isWayHeld(agent, { slotHolders }) {
  standBox(slotBox, agent, (agent.x + agent.slotX) / 2, agent.y, (agent.z + agent.slotZ) / 2);
  return slotHolders.some((holder) => holder.inSlot && overlapsSlot(holder, slotBox));
}
