// Whom a monster hunts: the nearest, but it does not flicker between two, and it answers whoever hurts it.

import { emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween, hasClearLine } from "../geometry.mjs";
import { LONG_AGO } from "../monster/agent.mjs";
import { halt } from "../steer/aim.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { Pack } from "./pack.mjs";
import { quarriesMatching, quarryOf } from "./quarry.mjs";
import { releaseSlot } from "./ring.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

const LOOK_TICKS = 8;
/** It changes to a target that is nearer by both this share and these blocks. */
const SWITCH_SHARE = 0.7;
const SWITCH_BLOCKS = 2;
/** Once out of range, a target is lost when it has moved this share of the range. */
const ESCAPE_SHARE = 0.25;
/** Once out of sight, a target is lost when it is this far from where it was last seen. */
const SLIPPED_AWAY_BLOCKS = 2;
const PROVOKED_TICKS = 48;

/** @param {Agent} agent @param {Quarry} quarry */
function joinPack(agent, quarry) {
  const pack = quarry.packs.get(agent.kind) || new Pack(quarry, agent.kind, agent.way);
  quarry.packs.set(agent.kind, pack);
  pack.resize(1);
  return pack;
}

/**
 * Also to be called when the monster's kind has changed, with the quarry that it has.
 * @param {Agent} agent @param {Quarry | null} quarry
 */
export function setQuarry(agent, quarry) {
  const before = agent.quarry;
  if (quarry === null && before === null) return;
  releaseSlot(agent);
  if (agent.pack) agent.pack.resize(-1);
  agent.quarry = quarry;
  agent.pack = quarry && joinPack(agent, quarry);
  agent.isWaitingForField = false;
  agent.failedGoals = -1;
  agent.thinkAt = 0;
  if (quarry === before) return;
  agent.windup = null;
  agent.hopeless = false;
  agent.queued = false;
  agent.targetIsOrdered = false;
  agent.bearingVersion = -1;
  agent.gap = Infinity;
  agent.turnUntil = LONG_AGO;
  agent.hitAt = game.tick;
  agent.struckAt = game.tick;
  if (quarry) noteSighting(agent, quarry);
  if (quarry && agent.errand && !agent.errand.ignoresTargets) agent.errand = null;
  if (!agent.errand) {
    forgetRoute(agent);
    if (agent.grounded) halt(agent);
  }
  if (!agent.alive) return;
  if (quarry && !before) for (const hook of hooks.cue) hook(agent, "notice");
  emit("target", { monster: agent.handle, target: quarry && quarry.entity });
}

/** @param {Agent} agent @param {Quarry} quarry */
function noteSighting(agent, { box }) {
  agent.seenAt = game.tick;
  agent.sighting.x = box.x;
  agent.sighting.y = box.y;
  agent.sighting.z = box.z;
}

/** @param {Agent} agent @param {Entity | null} entity */
export function orderTarget(agent, entity) {
  if (!game.started) {
    hooks.start.push(() => agent.alive && orderTarget(agent, entity));
    return;
  }
  if (entity && !agent.unhurtable) agent.errand = null;
  agent.feared = null;
  setQuarry(agent, entity && quarryOf(entity));
  agent.targetIsOrdered = agent.quarry !== null;
}

/**
 * Damage provokes a monster from any distance. Many maps name no attacker, and then its nearest prey is blamed.
 * @param {Agent} agent @param {Entity | null} attacker
 */
export function provoke(agent, attacker) {
  if (!game.started || agent.targetIsOrdered) return;
  const quarry = culpritOf(agent, attacker);
  if (!quarry) return;
  const wasCalm = game.tick - agent.provokedAt > PROVOKED_TICKS;
  agent.provokedBy = quarry;
  agent.thinkAt = 0;
  if (agent.errand && agent.errand.ignoresTargets) return;
  if (quarry !== agent.quarry) {
    // It does not turn its back on someone in reach, or swing between two who both hit it.
    const isAtBlows = agent.inSlot && agent.quarry !== null && agent.quarry.entity.isPlayer;
    const isEngaged = agent.quarry !== null && !agent.hopeless && (isAtBlows || !wasCalm);
    if (isEngaged || !quarry.isFairGame) return;
    setQuarry(agent, quarry);
  }
  agent.provokedAt = game.tick;
  noteSighting(agent, quarry);
}

/** @param {Agent} agent @param {Entity | null} attacker */
function culpritOf(agent, attacker) {
  const prey = quarriesMatching(agent.kind.targets);
  const isNamed = attacker && attacker !== agent.model;
  if (isNamed && (attacker.isPlayer || prey.some((quarry) => quarry.entity === attacker))) return quarryOf(attacker);
  return agent.quarry || nearestOf(agent, prey, Infinity, () => true);
}

/**
 * @param {Agent} agent @param {Quarry[]} candidates @param {number} range
 * @param {(agent: Agent, quarry: Quarry) => boolean} isWanted
 */
function nearestOf(agent, candidates, range, isWanted) {
  let nearest = null;
  for (let index = 0; index < candidates.length; index++) {
    const quarry = candidates[index];
    if (!quarry.isFairGame || quarry === agent.quarry || quarry.entity === agent.model) continue;
    const distance = distanceBetween(agent, quarry.box);
    if (distance > range || !isWanted(agent, quarry)) continue;
    range = distance;
    nearest = quarry;
  }
  return nearest;
}

/**
 * Whether there may be a route to somewhere that a target can be struck from.
 * @param {Agent} agent @param {Quarry} quarry
 */
export function mayGetAt(agent, quarry) {
  const pack = quarry.packs.get(agent.kind) || new Pack(quarry, agent.kind, agent.way);
  pack.refresh();
  return pack.mayReachFrom(agent.node);
}

/** @param {Agent} agent @param {Quarry} quarry */
function isNoticed(agent, quarry) {
  if (agent.mustSee && !hasClearLine(agent, quarry.box)) return false;
  if (hooks.ignore.some((ignores) => ignores(agent, quarry))) return false;
  // It leaves one target only for another that it can get at, and keeps away from one that has driven it off.
  return (agent.quarry === null && quarry !== agent.feared) || mayGetAt(agent, quarry);
}

/** @param {Agent} agent @param {Quarry} quarry */
function isLost(agent, quarry) {
  const { kind, followRange } = agent;
  const isInRange = distanceBetween(agent, quarry.box) <= followRange;
  if (isInRange && (!agent.mustSee || hasClearLine(agent, quarry.box))) noteSighting(agent, quarry);
  if (game.tick - agent.provokedAt <= kind.memoryTicks) return false;
  // Someone whom it hunts only for having hurt it.
  if (!quarriesMatching(kind.targets).includes(quarry)) return true;
  // A detour may lead far from a target that has not gone anywhere, and out of sight of it.
  const isOnItsWay = !agent.hopeless && kind.blocksPerTick > 0;
  const isForgotten = game.tick - agent.seenAt > kind.memoryTicks;
  const moved = distanceBetween(agent.sighting, quarry.box);
  if (agent.mustSee) return isForgotten && (!isOnItsWay || moved > SLIPPED_AWAY_BLOCKS);
  return !isInRange && (moved > ESCAPE_SHARE * followRange || (isForgotten && !isOnItsWay));
}

/** @param {Agent} agent */
export function chooseTarget(agent) {
  if (agent.quarry !== null && !agent.quarry.isFairGame) setQuarry(agent, null);
  else if (game.tick < agent.lookAt) return;
  if (agent.targetIsOrdered || !agent.alive) return;
  if (agent.quarry !== null && isLost(agent, agent.quarry)) setQuarry(agent, null);
  const { quarry } = agent;
  agent.lookAt = quarry === null ? 0 : game.tick + LOOK_TICKS;
  let range = agent.followRange;
  if (quarry !== null && !agent.hopeless) {
    if (game.tick - agent.provokedAt <= PROVOKED_TICKS) return;
    const distance = distanceBetween(agent, quarry.box);
    range = Math.min(range, distance * SWITCH_SHARE, distance - SWITCH_BLOCKS);
  }
  const nearest = nearestOf(agent, quarriesMatching(agent.kind.targets), range, isNoticed);
  if (nearest !== null && agent.alive) setQuarry(agent, nearest);
}
