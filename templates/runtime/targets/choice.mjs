// Whom a monster hunts: whoever hurts it most, or else the nearest, without flickering between two.

import { monsterOf, shownEntity } from "../body/proxy.mjs";
import { game, hooks, PLAYERS_TEAM } from "../game.mjs";
import { distanceBetween, gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { setTarget } from "./hunter.mjs";
import { preyOf, teamOf } from "./prey.mjs";
import { targetOf } from "./target.mjs";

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

/**
 * Optional features. Each may keep a monster from noticing a target.
 * @type {TargetTest[]}
 */
export const ignoreRules = [];

/** @type {TargetTest} */
export function isIgnored(agent, target) {
  return ignoreRules.some((ignores) => ignores(agent, target));
}

/**
 * Optional features. Each may let a monster with `must_see` perceive a target.
 * @type {TargetTest[]}
 */
export const senses = [];

/** @param {Agent} agent */
export function dependsOnSenses({ kind, hunter }) {
  return kind.mustSee && !hunter.isRelentless && !hunter.isOrdered;
}

/** @type {TargetTest} */
export function perceives(agent, target) {
  return !dependsOnSenses(agent) || senses.some((sense) => sense(agent, target));
}

/** Whether it starts fights. @param {Agent} agent */
export function isHostile({ kind, team }) {
  return kind.temper === "hostile" && (kind.attacks.length > 0 || team !== PLAYERS_TEAM);
}

/**
 * Those whom an attack near a point may hit: its target, and others that it would fight.
 * @param {Agent} agent @param {Target} target @param {Position} point @param {number} range
 */
export function victimsNear(agent, target, point, range) {
  const { threats } = agent.hunter;
  const victims = new Set([target, ...(threats === null ? [] : threats.keys())]);
  if (isHostile(agent)) {
    preyOf(agent).visitNear(point, range, (other) => {
      victims.add(other);
      return range;
    });
  }
  return victims;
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
  const culprit = game.started ? culpritOf(agent, attacker && shownEntity(attacker)) : null;
  if (culprit === null || teamOf(culprit.entity) === agent.team) return;
  for (const hook of hooks.provoked) hook(agent, culprit);
  if (agent.hunter.isOrdered || agent.kind.flees) return;
  addThreat(agent, culprit, damage);
  agent.hunter.provoker = culprit;
  agent.hunter.lookAt = 0;
  agent.wake();
}

/**
 * Many maps name no attacker, and then its target or its nearest prey is blamed. With `must_see`, nobody behind a wall.
 * @param {Agent} agent @param {Entity | null} attacker
 */
function culpritOf(agent, attacker) {
  if (!attacker || attacker === agent.body.model) {
    const { target } = agent.hunter;
    /** @type {TargetTest} */
    const isSuspect = (_, other) => !dependsOnSenses(agent) || hasClearLine(agent.body, other.box);
    return target !== null && isSuspect(agent, target) ? target : nearestOf(agent, Infinity, isSuspect);
  }
  const canBeFought =
    attacker.isPlayer || monsterOf(attacker) !== null || preyOf(agent).list.some(({ entity }) => entity === attacker);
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

/**
 * Sets a monster on somebody who has not hurt it, as if they had.
 * @param {Agent} agent @param {Target} target @param {number} damage
 */
export function joinFight(agent, target, damage) {
  const { alive, kind, hunter, mind } = agent;
  if (!alive || kind.flees || !target.isFairGame || hunter.isOrdered || mind.activity.ignoresTargets) return;
  addThreat(agent, target, damage);
  if (hunter.target === null && hunter.feared !== target) setTarget(agent, target);
  hunter.lookAt = 0;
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
export function distanceTo(body, { box, entity }) {
  return entity.isPlayer ? distanceBetween(body, box) : gapBetween(body, box);
}

/**
 * @param {Agent} agent @param {number} range @param {TargetTest} isWanted
 * @returns {Target | null}
 */
function nearestOf(agent, range, isWanted) {
  const { body, hunter } = agent;
  let nearest = null;
  preyOf(agent).visitNear(body, range, (target) => {
    if (!target.isFairGame || target === hunter.target) return range;
    const distance = distanceTo(body, target);
    if (distance > range || !isWanted(agent, target)) return range;
    nearest = target;
    range = distance;
    return range;
  });
  return nearest;
}

/** @param {Agent} agent @param {Target} target */
function isLost(agent, target) {
  const { kind, hunter, body } = agent;
  const mustSee = dependsOnSenses(agent);
  const isInRange = hunter.isRelentless || distanceTo(body, target) <= kind.followRange;
  if (isInRange && !mustSee) hunter.noteSighting(target);
  if (ticksSinceHurtBy(agent, target) <= kind.memoryTicks) return false;
  // Someone whom it hunts only for having hurt it.
  if (!isHostile(agent) || !preyOf(agent).has(target)) return true;
  // A detour may lead far from a target that has not gone anywhere, and out of sight of it.
  const isOnItsWay = !hunter.isUnreachable && kind.blocksPerTick > 0;
  const isForgotten = game.tick - hunter.sighting.at > kind.memoryTicks;
  if (mustSee) return isForgotten && !(isOnItsWay && hunter.isAware);
  const moved = distanceBetween(hunter.sighting, target.box);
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
  const kept = !hunter.isAware || (isInDoubt && !isFightable(agent, target)) ? null : target;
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
    // An old wound does not tell it where somebody is now.
    if (game.tick - at > 2 * LOOK_TICKS && !perceives(agent, other)) continue;
    most = threat;
    worst = other;
  }
  return worst;
}

/** @param {Agent} agent @param {Target | null} kept */
function preyInTheWay(agent, kept) {
  const { obstruction } = agent.walker;
  if (obstruction === null || !isHostile(agent) || threatOf(agent, kept) > 0) return null;
  return nearestOf(
    agent,
    Infinity,
    (_, other) => other.entity === obstruction && !isIgnored(agent, other) && perceives(agent, other),
  );
}

/** @param {Agent} agent @param {Target | null} kept @param {(other: Target) => boolean} isWorthIt */
function nearerPrey(agent, kept, isWorthIt) {
  const { kind, body, hunter } = agent;
  if (!isHostile(agent)) return null;
  let range = hunter.isRelentless ? Infinity : Math.max(kind.followRange, kind.hearingRange);
  if (kept !== null) {
    if (ticksSinceHurtBy(agent, kept) <= PROVOKED_TICKS) return null;
    const distance = distanceTo(body, kept);
    range = Math.min(range, distance * SWITCH_SHARE, distance - SWITCH_BLOCKS);
    if (range < 0) return null;
  }
  return nearestOf(
    agent,
    range,
    (_, other) =>
      SWITCH_THREAT * threatOf(agent, other) >= threatOf(agent, kept) &&
      perceives(agent, other) &&
      !isIgnored(agent, other) &&
      isWorthIt(other),
  );
}
