// The course of every attack: it is ready, in range and facing its target; it winds up; and only then does it land,
// so a player can dodge. What each attack does is in its own feature.

import { askAboutDamage, emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { emptyBox, flatLength, readEntityBox, turnBetween } from "../geometry.mjs";
import { isSheltered } from "../hunt/quarry.mjs";
import { strikePose } from "../monster/model.mjs";
import { monsterOf } from "../monster/proxy.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Quarry } from "../hunt/quarry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */
/**
 * @typedef {object} Attack
 * @property {(kind: KindSettings) => {windupTicks: number, cooldownTicks?: number} | null} timing Null if it lacks it.
 * @property {(agent: Agent, from: Box, target: Box) => boolean} canHit
 * @property {(agent: Agent, quarry: Quarry) => boolean} [isWanted] Asked instead of `canHit` before it begins.
 * @property {(agent: Agent) => void} [warn]
 * @property {(agent: Agent, quarry: Quarry) => void} land
 * @property {boolean} isRooted Whether the monster stands still while it winds up.
 * @property {boolean} needsFacing
 */

const FACING_TOLERANCE = Math.PI / 4;
/** @type {Triple} */
const WINDUP_TINT = [1, 0.6, 0.3];
/** How far a model without animation leans back to wind up, and forwards to strike, in blocks. */
const WINDUP_LEAN = -0.15;
const STRIKE_LEAN = 0.3;
const STRIKE_TICKS = 3;
/** The most that a knock-back lifts its victim, in blocks per tick. */
const MOST_LIFT = 0.4;
const victimBox = emptyBox();

/** @type {Attack[]} */
export const attacks = [];

/** @param {Agent} agent @param {Box} from @param {Box} target */
export function canAttackFrom(agent, from, target) {
  for (const attack of attacks) if (attack.timing(agent.kind) && attack.canHit(agent, from, target)) return true;
  return false;
}

/** @param {Agent} agent @param {Box} target */
export function isFacing(agent, { x, z, halfX, halfZ }) {
  const isOverhead = Math.abs(x - agent.x) < halfX && Math.abs(z - agent.z) < halfZ;
  const turn = turnBetween(agent.look.heading, Math.atan2(z - agent.z, x - agent.x));
  return isOverhead || Math.abs(turn) <= FACING_TOLERANCE;
}

/** @param {Agent} agent @param {Quarry} quarry */
export function fight(agent, quarry) {
  if (agent.windup === null) beginAttack(agent, quarry);
  const attack = agent.windup;
  if (attack === null || game.tick < agent.landsAt) return;
  agent.windup = null;
  agent.attackedAt = game.tick;
  if (!agent.look.isAnimated) strikePose(agent, null, STRIKE_LEAN, STRIKE_TICKS);
  attack.land(agent, quarry);
}

/**
 * Attacks are tried in rotation, or one with a short cooldown would shut out the others.
 * @param {Agent} agent @param {Quarry} quarry
 */
function beginAttack(agent, quarry) {
  const { box } = quarry;
  for (let tried = 0; tried < attacks.length; tried++) {
    const index = (agent.nextAttack + tried) % attacks.length;
    const attack = attacks[index];
    const timing = attack.timing(agent.kind);
    if (timing === null || game.tick < agent.readyAt[index]) continue;
    const isWanted = attack.isWanted ? attack.isWanted(agent, quarry) : attack.canHit(agent, agent, box);
    if (!isWanted) continue;
    agent.faceAngle = Math.atan2(box.z - agent.z, box.x - agent.x);
    if (attack.needsFacing && !isFacing(agent, box)) return;
    const { windupTicks, cooldownTicks = 0 } = timing;
    if (!takeTurn(agent, quarry, windupTicks, cooldownTicks)) return;
    agent.windup = attack;
    agent.nextAttack = index + 1;
    agent.landsAt = game.tick + windupTicks;
    agent.readyAt[index] = game.tick + cooldownTicks;
    agent.look.isAnimated = false;
    for (const hook of hooks.cue) hook(agent, "attack");
    if (!agent.look.isAnimated) strikePose(agent, WINDUP_TINT, WINDUP_LEAN, windupTicks + 1);
    if (attack.warn) attack.warn(agent);
    return;
  }
}

/**
 * With `max_attackers`, those who are able to strike queue for a turn, and hold it until they could strike again.
 * @param {Agent} agent @param {Quarry} quarry @param {number} windupTicks @param {number} cooldownTicks
 */
function takeTurn(agent, quarry, windupTicks, cooldownTicks) {
  const most = agent.kind.ring.maxAttackers;
  if (most === null) return true;
  agent.askedForTurnAt = game.tick;
  quarry.turnHolders = quarry.turnHolders.filter(
    (holder) =>
      holder.quarry === quarry && game.tick < holder.turnUntil && canAttackFrom(holder, holder, quarry.footing),
  );
  quarry.turnQueue = quarry.turnQueue.filter(
    (waiter) => waiter.quarry === quarry && game.tick - waiter.askedForTurnAt <= game.elapsed,
  );
  if (quarry.turnHolders.includes(agent)) return true;
  if (!quarry.turnQueue.includes(agent)) quarry.turnQueue.push(agent);
  const place = quarry.turnQueue.indexOf(agent);
  if (place > 0 || quarry.turnHolders.length >= most) return false;
  quarry.turnQueue.splice(place, 1);
  quarry.turnHolders.push(agent);
  agent.turnUntil = game.tick + Math.max(windupTicks + 1, cooldownTicks);
  return true;
}

/**
 * Hurts a victim, and throws it in a direction if the blow has a knock-back.
 * @param {Agent} agent @param {Entity} victim @param {BlowSettings} blow @param {number} awayX @param {number} awayZ
 */
export function dealBlow(agent, victim, blow, awayX, awayZ) {
  if (isSheltered(readEntityBox(victim, victimBox))) return;
  const { damageType, knockbackPerTick } = blow;
  const monster = agent.handle;
  const attacker = agent.model;
  const damage = askAboutDamage({ monster, victim, attacker, damage: blow.damage * agent.damageFactor, damageType });
  agent.hitAt = game.tick;
  if (damage === null) return;
  if (!victim.enableDamage) reportOnce("cannotDamage", { name: victim.isPlayer ? "player" : victim.id || victim.mesh });
  victim.hurt(damage, { attacker, damageType });
  // Nothing would ever stop a fixed or non-colliding entity, except that a monster's model has its body.
  const canBeThrown = (victim.collides && !victim.fixed) || monsterOf(victim) !== null;
  if (knockbackPerTick > 0 && canBeThrown) {
    const push = knockbackPerTick / (flatLength(awayX, awayZ) || 1);
    victim.velocity.set(awayX * push, Math.min(MOST_LIFT, knockbackPerTick / 2), awayZ * push);
  }
  emit("attack", { monster, target: victim, damage, damageType });
}
