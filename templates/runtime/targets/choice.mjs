// Whom a monster hunts: whoever hurts it most, or else the nearest, without flickering between two.

import { monsterOf, shownEntity } from "../body/proxy.mjs";
import { game } from "../game.mjs";
import { distanceBetween, gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { setTarget } from "./hunter.mjs";
import { targetOf, targetsMatching } from "./target.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "./target.mjs" */
/** @typedef {(agent: Agent, target: Target) => boolean} TargetTest */

const LOOK_TICKS = 8;
/** It changes to a target that is nearer by both this share and these blocks. */
const SWITCH_SHARE = 0.7;
const SWITCH_BLOCKS = 2;
/** It changes to one that has hurt it this many times as much. */
const SWITCH_THREAT = 1.5;
const THREAT_HALF_LIFE_TICKS = 64;
/** For this long after a hit, being nearer does not draw it away from the attacker. */
const PROVOKED_TICKS = 48;
/** Once out of range, a target is lost when it has moved this share of the range. */
const ESCAPE_SHARE = 0.25;
/** Once out of sight, a target is lost when it is this far from where it was last seen. */
const SLIPPED_AWAY_BLOCKS = 2;

/**
 * Optional features. Each may keep a monster from noticing a target.
 * @type {TargetTest[]}
 */
export const ignoreRules = [];

/** @type {TargetTest} */
export function isIgnored(agent, target) {
  return ignoreRules.some((ignores) => ignores(agent, target));
}

/** @param {Agent} agent @param {Entity | null} entity */
export function orderTarget(agent, entity) {
  agent.hunter.feared = null;
  const target = entity && targetOf(entity);
  if (target !== agent.hunter.target) setTarget(agent, target);
  agent.hunter.isOrdered = agent.hunter.target !== null;
}

/**
 * Damage provokes a monster from any distance.
 * @param {Agent} agent @param {Entity | null} attacker @param {number} damage
 */
export function provoke(agent, attacker, damage) {
  const culprit = game.started && !agent.hunter.isOrdered ? culpritOf(agent, attacker && shownEntity(attacker)) : null;
  if (culprit === null) return;
  addThreat(agent, culprit, damage);
  agent.hunter.provoker = culprit;
  agent.hunter.lookAt = 0;
  agent.wake();
}

/**
 * Many maps name no attacker, and then its target or its nearest prey is blamed.
 * @param {Agent} agent @param {Entity | null} attacker
 */
function culpritOf(agent, attacker) {
  const prey = targetsMatching(agent.kind.targets);
  if (!attacker || attacker === agent.body.model)
    return agent.hunter.target || nearestOf(agent, prey, Infinity, () => true);
  const canBeFought =
    attacker.isPlayer || monsterOf(attacker) !== null || prey.some(({ entity }) => entity === attacker);
  return canBeFought ? targetOf(attacker) : null;
}

/** @param {Agent} agent @param {Target} target @param {number} damage */
export function addThreat(agent, target, damage) {
  const { hunter } = agent;
  hunter.threats = (hunter.threats || new Map()).set(target, {
    damage: damage + threatOf(agent, target),
    at: game.tick,
  });
  target.keepFor(grudgeTicks(agent));
  if (target === hunter.target) hunter.noteSighting(target);
}

/** @param {Agent} agent */
function grudgeTicks({ kind }) {
  return Math.max(kind.memoryTicks, PROVOKED_TICKS);
}

/** @param {Agent} agent */
export function forgetThreats({ hunter }) {
  hunter.threats = null;
}

/** @param {Agent} agent */
export function forgetProvoker({ hunter }) {
  hunter.provoker = null;
}

/** @param {Agent} agent @param {Target} target */
function ticksSinceHurtBy({ hunter: { threats } }, target) {
  const threat = threats && threats.get(target);
  return threat ? game.tick - threat.at : Infinity;
}

/** @param {Agent} agent @param {Target | null} target */
function threatOf({ hunter: { threats } }, target) {
  const threat = threats && target && threats.get(target);
  return threat ? threat.damage * 0.5 ** ((game.tick - threat.at) / THREAT_HALF_LIFE_TICKS) : 0;
}

/** @param {Box} body @param {Target} target */
function distanceTo(body, { box, entity }) {
  return entity.isPlayer ? distanceBetween(body, box) : gapBetween(body, box);
}

/** @param {Agent} agent @param {Target[]} candidates @param {number} range @param {TargetTest} isWanted */
function nearestOf(agent, candidates, range, isWanted) {
  let nearest = null;
  for (let index = 0; index < candidates.length; index++) {
    const target = candidates[index];
    if (!target.isFairGame || target === agent.hunter.target || target.entity === agent.body.model) continue;
    const distance = distanceTo(agent.body, target);
    if (distance > range || !isWanted(agent, target)) continue;
    range = distance;
    nearest = target;
  }
  return nearest;
}

/** @param {Agent} agent @param {Target} target */
function isLost(agent, target) {
  const { kind, hunter, body } = agent;
  const mustSee = kind.mustSee && !hunter.isRelentless;
  const isInRange = hunter.isRelentless || distanceTo(body, target) <= kind.followRange;
  if (isInRange && (!mustSee || hasClearLine(body, target.box))) hunter.noteSighting(target);
  if (ticksSinceHurtBy(agent, target) <= kind.memoryTicks) return false;
  // Someone whom it hunts only for having hurt it.
  if (!targetsMatching(kind.targets).includes(target)) return true;
  // A detour may lead far from a target that has not gone anywhere, and out of sight of it.
  const isOnItsWay = !hunter.isUnreachable && kind.blocksPerTick > 0;
  const isForgotten = game.tick - hunter.sighting.at > kind.memoryTicks;
  const moved = distanceBetween(hunter.sighting, target.box);
  if (mustSee) return isForgotten && (!isOnItsWay || moved > SLIPPED_AWAY_BLOCKS);
  return !isInRange && (moved > ESCAPE_SHARE * kind.followRange || (isForgotten && !isOnItsWay));
}

/** @param {Agent} agent @param {TargetTest} isFightable Whether it can hit a target, or get to where it can. */
export function chooseTarget(agent, isFightable) {
  const { hunter, kind } = agent;
  if (hunter.target !== null && !hunter.target.isFairGame) setTarget(agent, null);
  else if (game.tick < hunter.lookAt) return;
  if (hunter.isOrdered || !agent.alive) return;
  if (hunter.target !== null && isLost(agent, hunter.target)) {
    if (hunter.threats) hunter.threats.delete(hunter.target);
    setTarget(agent, null);
  }
  // The map may have given an order when it heard that the target was lost.
  if (hunter.isOrdered || agent.mind.activity.ignoresTargets) return;
  const { target } = hunter;
  hunter.lookAt = target === null ? 0 : game.tick + LOOK_TICKS;
  const isInDoubt = target !== null && (hunter.isUnreachable || kind.blocksPerTick === 0);
  const kept = isInDoubt && !isFightable(agent, target) ? null : target;
  /** It leaves one target only for another that it can fight, and keeps away from one that has driven it off. */
  const isWorthIt = (/** @type {Target} */ other) =>
    (target === null && other !== hunter.feared) || isFightable(agent, other);
  let better = worstAttacker(agent, kept, isWorthIt) || preyInTheWay(agent, kept) || nearerPrey(agent, kept, isWorthIt);
  // One that cannot move, and can hit nobody, still watches the nearest.
  if (better === null && kept !== target && kind.blocksPerTick === 0) better = nearerPrey(agent, target, () => true);
  if (better !== null && agent.alive) setTarget(agent, better);
}

/** @param {Agent} agent @param {Target | null} kept @param {(other: Target) => boolean} isWorthIt */
function worstAttacker(agent, kept, isWorthIt) {
  const { threats, target } = agent.hunter;
  if (threats === null) return null;
  let worst = null;
  let most = SWITCH_THREAT * threatOf(agent, kept);
  for (const [other, { at }] of threats) {
    if (!other.isPlaying || game.tick - at > grudgeTicks(agent)) threats.delete(other);
    const threat = threatOf(agent, other);
    if (threat <= most || other === target || !other.isFairGame || !isWorthIt(other)) continue;
    most = threat;
    worst = other;
  }
  return worst;
}

/** @param {Agent} agent @param {Target | null} kept */
function preyInTheWay(agent, kept) {
  const { obstruction } = agent.walker;
  if (obstruction === null || threatOf(agent, kept) > 0) return null;
  return nearestOf(
    agent,
    targetsMatching(agent.kind.targets),
    Infinity,
    (_, other) => other.entity === obstruction && !isIgnored(agent, other),
  );
}

/** @param {Agent} agent @param {Target | null} kept @param {(other: Target) => boolean} isWorthIt */
function nearerPrey(agent, kept, isWorthIt) {
  const { kind, body, hunter } = agent;
  let range = hunter.isRelentless ? Infinity : kind.followRange;
  if (kept !== null) {
    if (ticksSinceHurtBy(agent, kept) <= PROVOKED_TICKS) return null;
    const distance = distanceTo(body, kept);
    range = Math.min(range, distance * SWITCH_SHARE, distance - SWITCH_BLOCKS);
  }
  return nearestOf(
    agent,
    targetsMatching(kind.targets),
    range,
    (_, other) =>
      SWITCH_THREAT * threatOf(agent, other) >= threatOf(agent, kept) &&
      (!kind.mustSee || hunter.isRelentless || hasClearLine(body, other.box)) &&
      !isIgnored(agent, other) &&
      isWorthIt(other),
  );
}
