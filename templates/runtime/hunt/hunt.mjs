// What a monster with a target decides: to hold a slot, to wait its turn, to chase, or to get out of harm's way.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween, emptyBox, gapBetween, hasClearLine, standBox } from "../geometry.mjs";
import { STILL, setState } from "../monster/agent.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { halt } from "../steer/aim.mjs";
import { startErrand } from "../steer/errands.mjs";
import { chase } from "./chase.mjs";
import { claimSlot, goToSlot, isInReach, noteBearing, releaseSlot, waitingGap } from "./ring.mjs";
import { mayGetAt, setQuarry } from "./targets.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

/** Ticks without moving, and without getting nearer, after which it takes its place behind those who stand. */
const QUEUE_STALL_TICKS = 5;
const QUEUE_NO_GAIN_TICKS = 16;
const FLEE_BLOCKS = 24;
const fleeingBox = emptyBox();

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
    releaseSlot(agent);
  }
  if (agent.hasSlot) return true;
  if (agent.gap > outerGap + 1) {
    if (agent.gap > outerGap + 3 && agent.gap < outerGap + 7 && game.tick - agent.crowdedAt > 8)
      noteBearing(agent, quarry);
    return false;
  }
  const claim = game.tick < agent.slotBanUntil ? "unusable" : claimSlot(agent, quarry);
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
    agent.queued =
      isBehindOwn && gapBetween(agent, blocker) < 1 && pack.travelled - agent.queuedTravel < 1.5 + agent.gap / 4;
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
 * A monster that is hit by someone whom it can neither reach nor shoot takes cover, and leaves them alone from then
 * on unless it can get at them. Returns whether it does.
 * @param {Agent} agent @param {Quarry} attacker
 */
export function retreatIfOutmatched(agent, attacker) {
  const isBusy =
    (agent.errand && agent.errand.ignoresTargets) || (agent.quarry && agent.quarry !== attacker && !agent.hopeless);
  if (isBusy || agent.targetIsOrdered || agent.kind.blocksPerTick === 0 || agent.way.building) return false;
  const isAnswering =
    canAttackFrom(agent, agent, attacker.box) || mayGetAt(agent, attacker) || game.tick - agent.attackedAt < 32;
  const isSeekingShot =
    (agent.kind.ranged || agent.kind.breakTicks.length > 0) &&
    agent.quarry === attacker &&
    (!agent.hopeless || agent.aim !== STILL || agent.request);
  if (attacker.isFairGame && (isAnswering || isSeekingShot)) return false;
  agent.feared = attacker;
  setQuarry(agent, null);
  if (hooks.outmatched.some((answer) => answer(agent))) return true;

  const { graph } = agent;
  const threat = standBox(emptyBox(), attacker.box, attacker.box.x, attacker.box.y, attacker.box.z);
  const startDistance = distanceBetween(agent, threat);
  /** @param {number} node */
  const rate = (node) => {
    if (graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
    standBox(fleeingBox, agent, graph.x[node] + graph.middleX, graph.y[node], graph.z[node] + graph.middleZ);
    const distance = distanceBetween(fleeingBox, threat);
    spendSteps(Math.min(distance, 100) / 8);
    const isHidden = distanceBetween(fleeingBox, agent) > 2 && isCovered(fleeingBox, threat);
    return isHidden ? 0 : startDistance + FLEE_BLOCKS - distance;
  };
  startErrand(agent, { to: threat, rate, state: "retreat", reason: "outmatched", ignoresTargets: true, finish() {} });
  return true;
}

/**
 * Whether no corner of a body shows.
 * @param {import("../geometry.mjs").Box} box @param {import("../geometry.mjs").Box} threat
 */
function isCovered(box, threat) {
  const { x, z, halfX, halfZ } = box;
  for (let corner = 0; corner < 4; corner++) {
    box.x = x + (corner & 1 ? halfX : -halfX);
    box.z = z + (corner & 2 ? halfZ : -halfZ);
    if (hasClearLine(threat, box)) return false;
  }
  return true;
}
