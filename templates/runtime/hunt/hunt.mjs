// What a monster with a target decides: to hold a slot, to wait its turn, or to chase.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game, hooks } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { STILL, setState } from "../monster/agent.mjs";
import { halt } from "../steer/aim.mjs";
import { chase } from "./chase.mjs";
import { claimSlot, goToSlot, isInReach, noteBearing, releaseSlot, waitingGap } from "./ring.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

/** Ticks without moving, and without getting nearer, after which it takes its place behind those who stand. */
const QUEUE_STALL_TICKS = 5;
const QUEUE_NO_GAIN_TICKS = 16;
/** How far outside the waiting monsters a newcomer's bearing is taken. */
const BEARING_BLOCKS = 6;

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
  for (const chooseStand of hooks.stand) {
    if (!chooseStand(agent)) continue;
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
  const outerGap = waitingGap(agent);
  const isBanned = game.tick < agent.slotBanUntil;
  if (agent.hasSlot && (isBanned || !keepSlot(agent, quarry))) {
    if (!agent.inSlot && !isBanned) agent.slotBanUntil = game.tick + 8;
    if (!agent.inSlot && game.tick - agent.crowdedAt < 8 && game.tick - agent.gainedAt > 16)
      agent.failedRing = quarry.ringVersion;
    releaseSlot(agent);
  }
  if (agent.hasSlot) return true;
  if (agent.gap > outerGap + 1) {
    const isStanding = quarry.velocityX === 0 && quarry.velocityZ === 0;
    if (isStanding && agent.gap < outerGap + BEARING_BLOCKS) noteBearing(agent, quarry);
    return false;
  }
  const isShutOut = agent.failedRing === quarry.ringVersion && quarry.slotHolders.length > 0;
  const claim = isShutOut ? "taken" : game.tick < agent.slotBanUntil ? "unusable" : claimSlot(agent, quarry);
  if (claim === "claimed" && keepSlot(agent, quarry)) return true;
  releaseSlot(agent);
  if (agent.gap <= agent.kind.ring.standoff + 0.1 && isInReach(agent, agent, quarry)) {
    halt(agent);
    setState(agent, "attack", "in-reach");
    return true;
  }
  const isWaiting = agent.aim === STILL && agent.reason === "ring-full";
  if (claim !== "taken" || !(isWaiting || (agent.gap <= outerGap && agent.remaining <= outerGap + 2))) return false;
  halt(agent);
  setState(agent, "wait", "ring-full");
  return true;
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
  const { blocker } = agent;
  const isBehindOwn =
    blocker !== null &&
    blocker.alive &&
    blocker.quarry === pack.quarry &&
    blocker.aim === STILL &&
    (blocker.state === "wait" || blocker.state === "attack") &&
    (agent.hopeless || !blocker.hopeless);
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
