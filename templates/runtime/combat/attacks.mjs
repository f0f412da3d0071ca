// The course of every attack: it is ready, in range and facing its target; it winds up; and only then does it land,
// so a player can dodge. What each attack does is in its own feature.

import { showCue, strikePose } from "../body/model.mjs";
import { monsterOf, solidEntity } from "../body/proxy.mjs";
import { askAboutDamage, emit } from "../events.mjs";
import { game, hooks, isSheltered } from "../game.mjs";
import { emptyBox, flatLength, readEntityBox, turnBetween } from "../geometry.mjs";
import { scanFurniture } from "../nav/furniture.mjs";
import { reportOnce } from "../report.mjs";
import { attackTypeOf } from "./fighter.mjs";
import { takeTurn } from "./turns.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Body } from "../body/body.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @import { Attack } from "./fighter.mjs" */

const FACING_TOLERANCE = Math.PI / 4;
/** @type {Triple} */
const WINDUP_TINT = [1, 0.6, 0.3];
/** How far a model without animation leans back to wind up, and forwards to strike, in blocks. */
const WINDUP_LEAN = -0.15;
const STRIKE_LEAN = 0.3;
const STRIKE_TICKS = 3;
/** A double jump takes less than this. */
const LONGEST_HOLD_TICKS = 32;
/** The most that a knock-back lifts its victim, in blocks per tick. */
const MOST_LIFT = 0.4;
const victimBox = emptyBox();

/**
 * Optional features. Each may weaken a knock-back, which is in blocks per tick along a direction of length 1.
 * @type {((agent: Agent, victim: Box, towardsX: number, towardsZ: number) => number)[]}
 */
export const knockbackLimits = [];

/** @param {KindSettings} kind @param {Box} from @param {Box} target */
export function canAttackFrom(kind, from, target) {
  for (const settings of kind.attacks) if (attackTypeOf(settings).canHit(settings, from, target, kind)) return true;
  return false;
}

/** @param {Body} body @param {Box} target */
export function isFacing(body, { x, z, halfX, halfZ }) {
  const isOverhead = Math.abs(x - body.x) < halfX && Math.abs(z - body.z) < halfZ;
  const turn = turnBetween(body.look.heading, Math.atan2(z - body.z, x - body.x));
  return isOverhead || Math.abs(turn) <= FACING_TOLERANCE;
}

/** With no target, it uses the attacks that need none. @param {Agent} agent @param {Target | null} target */
export function fight(agent, target) {
  const { fighter, body, kind } = agent;
  if (fighter.windup === null) beginAttack(agent, target);
  const { windup } = fighter;
  if (windup === null || windup.target !== target || game.tick < windup.landsAt) return;
  const { attack } = windup;
  const { isHeldBack } = attack.type;
  if (isHeldBack && game.tick - windup.landsAt < LONGEST_HOLD_TICKS && isHeldBack(agent, target, attack)) {
    attack.readyAt += game.elapsed;
    return;
  }
  fighter.windup = null;
  fighter.attackedAt = game.tick;
  if (!body.look.isAnimated) strikePose(body.look, kind, null, STRIKE_LEAN, STRIKE_TICKS);
  // A door may just have shut. In a large crowd looking for one costs too much to do for every blow.
  scanFurniture(1 + game.living / 16);
  attack.type.land(agent, target, attack.settings);
}

/** @param {HealthBand} band @param {Body} body */
export function isUsable({ belowFraction, aboveFraction }, { hp, model }) {
  const health = Math.min(1, hp / model.maxHp);
  return health <= belowFraction && health > aboveFraction;
}

/** @param {Agent} agent @param {Target | null} target @param {Attack} attack */
function isDue(agent, target, attack) {
  const { type, settings, readyAt } = attack;
  if (game.tick < readyAt || Boolean(type.needsNoTarget) !== (target === null)) return false;
  return (
    isUsable(settings, agent.body) && agent.hunter.gap >= settings.minRange && type.isWanted(agent, target, attack)
  );
}

/** @param {Agent} agent @param {Target | null} target */
function beginAttack(agent, target) {
  const { fighter, body, kind, handle: monster } = agent;
  const { attacks } = fighter;
  for (let index = 0; index < attacks.length; index++) {
    const attack = attacks[index];
    if (!isDue(agent, target, attack)) continue;
    if (target !== null && !takeAim(agent, target, attack)) return;
    const { type, settings } = attack;
    attacks.push(...attacks.splice(0, index + 1));
    attack.readyAt = game.tick + settings.cooldownTicks;
    fighter.windup = { attack, target, landsAt: game.tick + settings.windupTicks };
    if (!showCue(agent, "attack")) strikePose(body.look, kind, WINDUP_TINT, WINDUP_LEAN, settings.windupTicks + 1);
    if (type.warn) type.warn(agent, target, settings);
    const { name: skill } = settings;
    if (skill) emit("skill", { monster, skill, type: settings.type, target: target && target.entity });
    return;
  }
}

/** Returns whether it faces its target, and it is its turn. @param {Agent} agent @param {Target} target @param {Attack} attack */
function takeAim(agent, target, attack) {
  const { box, footing } = target;
  agent.body.face(box.x, box.z);
  if (attack.type.needsFacing && !isFacing(agent.body, box)) return false;
  return takeTurn(agent, target, attack, (holder) => canAttackFrom(holder.kind, holder.body, footing));
}

/** A blow at something that is no target, such as a block. @param {Agent} agent */
export function swing(agent) {
  agent.fighter.attackedAt = game.tick;
  if (!showCue(agent, "attack")) strikePose(agent.body.look, agent.kind, null, STRIKE_LEAN, STRIKE_TICKS);
}

/**
 * Hurts a victim, and throws it in a direction if the blow has a knock-back.
 * @param {Agent} agent @param {Entity} victim @param {BlowSettings} blow @param {number} awayX @param {number} awayZ
 */
export function dealBlow(agent, victim, blow, awayX, awayZ) {
  if (isSheltered(readEntityBox(solidEntity(victim), victimBox))) return;
  const { damageType, knockbackPerTick } = blow;
  const { handle: monster, hunter, fighter } = agent;
  const attacker = agent.body.model;
  if (hunter.pack !== null && hunter.pack.target.entity === victim) hunter.pack.noteStrike();
  const damage = askAboutDamage({ monster, victim, attacker, damage: blow.damage * fighter.damageFactor, damageType });
  if (damage === null) return;
  if (!victim.enableDamage) reportOnce("cannotDamage", { name: victim.isPlayer ? "player" : victim.id || victim.mesh });
  victim.hurt(damage, { attacker, damageType });
  // Nothing would ever stop a fixed or non-colliding entity, except that a monster's model has its body.
  const canBeThrown = (victim.collides && !victim.fixed) || monsterOf(victim) !== null;
  if (knockbackPerTick > 0 && canBeThrown) {
    const length = flatLength(awayX, awayZ) || 1;
    const box = readEntityBox(solidEntity(victim), victimBox);
    const limits = knockbackLimits.map((limit) => limit(agent, box, awayX / length, awayZ / length));
    const push = Math.min(knockbackPerTick, ...limits) / length;
    victim.velocity.set(awayX * push, Math.min(MOST_LIFT, knockbackPerTick / 2), awayZ * push);
  }
  for (const hook of hooks.struck) hook(agent, victim, blow);
  emit("attack", { monster, target: victim, damage, damageType, skill: blow.name });
}
