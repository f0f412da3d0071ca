// What a monster with a target decides: to hold a slot, to wait its turn, or to chase.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game, hooks } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { STILL, setState } from "../monster/agent.mjs";
import { aimStraight, halt } from "../steer/aim.mjs";
import { chase } from "./chase.mjs";
import { claimOwnPlace, claimSlot, goToSlot, noteBearing, releaseSlot } from "./ring.mjs";
import { bearingFrom, waitingGap } from "./slots.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

/** Ticks without moving, and without getting nearer, after which it takes its place behind those who stand. */
const QUEUE_STALL_TICKS = 5;
const QUEUE_NO_GAIN_TICKS = 16;
/** How far outside the waiting monsters a newcomer's bearing is taken. */
const BEARING_BLOCKS = 6;
const MOVING_UP_BLOCKS = 3;
const MOST_SHUT_OUTS = 3;
const SLOT_BAN_TICKS = 8;
const LEAVING_LANE_TICKS = 16;
const LANE_TOLERANCE = 0.7;

/** @param {Agent} agent @param {Pack} pack */
export function hunt(agent, pack) {
  const { quarry } = pack;
  agent.gap = gapBetween(agent, quarry.footing);
  if (agent.kind.blocksPerTick === 0) {
    halt(agent);
    setState(agent, canAttackFrom(agent, agent, quarry.box) ? "attack" : "wait", "stands-its-ground");
    return;
  }
  pack.refresh();
  const isMovingUp = game.tick < agent.makeWayUntil && canMoveUp(agent);
  for (const chooseStand of hooks.stand) {
    if (isMovingUp || !chooseStand(agent)) continue;
    releaseSlot(agent);
    return;
  }
  if (holdSlot(agent, quarry) || waitInQueue(agent, pack)) return;
  chase(agent, pack);
}

/**
 * Returns true if it has a slot, or is waiting outside the ring for one.
 * @param {Agent} agent @param {Quarry} quarry
 */
function holdSlot(agent, quarry) {
  const isBanned = game.tick < agent.slotBanUntil && !agent.inSlot;
  if (agent.hasSlot && (isBanned || !keepSlot(agent, quarry))) giveUpSlot(agent, quarry);
  if (agent.hasSlot) return true;
  const outerGap = waitingGap(agent);
  if (agent.gap > outerGap + 1) {
    const isStanding = quarry.velocityX === 0 && quarry.velocityZ === 0;
    if (isStanding && agent.gap < outerGap + BEARING_BLOCKS) noteBearing(agent, quarry);
    return false;
  }
  const claim = tryForSlot(agent, quarry);
  if (claim === "claimed" && keepSlot(agent, quarry)) return true;
  releaseSlot(agent);
  // By its route it may be far off, though near in a straight line.
  const isAtRing = agent.gap <= outerGap && (agent.reason === "to-slot" || agent.remaining <= outerGap + 2);
  const isWaiting = agent.reason === "ring-full";
  if (claim !== "taken" || !(isWaiting || isAtRing)) return false;
  if (!isWaiting || game.tick < agent.makeWayUntil) agent.beganWaitingAt = game.tick;
  setState(agent, "wait", "ring-full");
  const isInLane = agent.gap < outerGap - LANE_TOLERANCE && game.tick < agent.beganWaitingAt + LEAVING_LANE_TICKS;
  if (!isInLane || !backOut(agent, quarry, outerGap - agent.gap)) halt(agent);
  return true;
}

/** @param {Agent} agent @param {Quarry} quarry */
function giveUpSlot(agent, quarry) {
  if (!agent.inSlot) {
    if (game.tick >= agent.slotBanUntil) agent.slotBanUntil = game.tick + SLOT_BAN_TICKS;
    const wasShutOut = game.tick - agent.crowdedAt < SLOT_BAN_TICKS && game.tick - agent.gainedAt > QUEUE_NO_GAIN_TICKS;
    if (wasShutOut) {
      quarry.shutOuts = quarry.shutOutRing === quarry.ringVersion ? quarry.shutOuts + 1 : 1;
      quarry.shutOutRing = quarry.ringVersion;
    }
  }
  releaseSlot(agent);
}

/**
 * After a few failures to get to a slot, nobody tries again until the ring has changed. Otherwise the crowd would never
 * stand still.
 * @param {Agent} agent @param {Quarry} quarry
 */
function tryForSlot(agent, quarry) {
  const isJammed = quarry.shutOutRing === quarry.ringVersion && quarry.shutOuts >= MOST_SHUT_OUTS;
  const isShutOut = isJammed && quarry.slotHolders.length > 0;
  if (!isShutOut && game.tick >= agent.slotBanUntil) return claimSlot(agent, quarry);
  if (claimOwnPlace(agent, quarry)) return "claimed";
  const wasJostled = agent.reason === "ring-full" || game.tick - agent.crowdedAt < SLOT_BAN_TICKS;
  return isShutOut || (wasJostled && quarry.slotHolders.length > 0) ? "taken" : "unusable";
}

/** @param {Agent} agent @param {Quarry} quarry @param {number} blocks */
function backOut(agent, quarry, blocks) {
  const bearing = bearingFrom(quarry, agent.x, agent.z);
  agent.beyondAim = 0;
  return aimStraight(agent, agent.x + blocks * Math.cos(bearing), agent.z + blocks * Math.sin(bearing), -1, 0);
}

/** @param {Agent} agent @param {Quarry} quarry */
function keepSlot(agent, quarry) {
  if (!goToSlot(agent, quarry)) return false;
  agent.hopeless = false;
  agent.routeLength = 0;
  setState(agent, agent.inSlot ? "attack" : "chase", agent.inSlot ? "in-slot" : "to-slot");
  return true;
}

/**
 * One that cannot get past others who are waiting for the same target stands behind them until they move.
 * @param {Agent} agent @param {Pack} pack
 */
function waitInQueue(agent, pack) {
  const isBehindOwn = agent.blocker !== null && isStandingFor(agent.blocker, agent);
  if (agent.queued) {
    agent.queued = isBehindOwn && pack.travelled - agent.queuedTravel < 1.5 + agent.gap / 4;
  } else if (isBehindOwn && agent.aim !== STILL) {
    agent.queued = game.tick - agent.movedAt >= QUEUE_STALL_TICKS || game.tick - agent.gainedAt >= QUEUE_NO_GAIN_TICKS;
    agent.queuedTravel = pack.travelled;
  }
  if (!agent.queued) return false;
  halt(agent);
  setState(agent, "wait", "queue");
  return true;
}

/**
 * Whether a monster in the way is there to stay, for the same target. A shooter is not: it moves up if asked.
 * @param {Agent} blocker @param {Agent} agent
 */
function isStandingFor(blocker, agent) {
  if (!blocker.alive || blocker.quarry !== agent.quarry || blocker.aim !== STILL) return false;
  if (agent.hopeless) return blocker.state === "wait" || blocker.state === "attack";
  const wouldMoveUp = blocker.state === "attack" && !blocker.hasSlot && canMoveUp(blocker);
  return !blocker.hopeless && !wouldMoveUp && (blocker.state === "wait" || blocker.state === "attack");
}

/** @param {Agent} agent */
function canMoveUp({ kind: { ranged, blocksPerTick }, gap, pack, node }) {
  return (
    ranged !== null &&
    blocksPerTick > 0 &&
    gap > ranged.keepAway + MOVING_UP_BLOCKS &&
    pack !== null &&
    pack.mayReachFrom(node)
  );
}
