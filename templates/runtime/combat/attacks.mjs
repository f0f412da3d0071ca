// The course of every attack: it is ready, in range and facing its target; it winds up; and only then does it land,
// so a player can dodge. What each attack does is in its own feature.

import { askAboutDamage, emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { emptyBox, flatLength, readEntityBox, turnBetween } from "../geometry.mjs";
import { isSheltered } from "../hunt/quarry.mjs";
import { strikePose } from "../monster/model.mjs";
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
  return (
    isOverhead || Math.abs(turnBetween(agent.look.heading, Math.atan2(z - agent.z, x - agent.x))) <= FACING_TOLERANCE
  );
}

/** @param {Agent} agent @param {Quarry} quarry */
export function fight(agent, quarry) {
  for (let index = 0; index < attacks.length && agent.windup === null; index++) {
    const attack = attacks[index];
    const timing = game.tick >= (agent.readyAt[index] || 0) && attack.timing(agent.kind);
    if (!timing || !(attack.isWanted ? attack.isWanted(agent, quarry) : attack.canHit(agent, agent, quarry.box)))
      continue;
    agent.faceAngle = Math.atan2(quarry.box.z - agent.z, quarry.box.x - agent.x);
    const cooldownTicks = timing.cooldownTicks || 0;
    if (
      (attack.needsFacing && !isFacing(agent, quarry.box)) ||
      !takeTurn(agent, quarry, timing.windupTicks, cooldownTicks)
    )
      return;
    agent.windup = attack;
    agent.landsAt = game.tick + timing.windupTicks;
    agent.readyAt[index] = game.tick + cooldownTicks;
    agent.look.isAnimated = false;
    for (const hook of hooks.cue) hook(agent, "attack");
    if (!agent.look.isAnimated) strikePose(agent, WINDUP_TINT, -0.15, timing.windupTicks + 1);
    if (attack.warn) attack.warn(agent);
  }
  const attack = agent.windup;
  if (attack === null || game.tick < agent.landsAt) return;
  agent.windup = null;
  agent.attackedAt = game.tick;
  if (!agent.look.isAnimated) strikePose(agent, null, 0.3, 3);
  if (attack.timing(agent.kind)) attack.land(agent, quarry);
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
  if (place >= most - quarry.turnHolders.length) return false;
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
  const damage = askAboutDamage({
    monster,
    victim,
    attacker: agent.model,
    damage: blow.damage * agent.damageFactor,
    damageType,
  });
  agent.hitAt = game.tick;
  if (damage === null) return;
  if (!victim.enableDamage) reportOnce("cannotDamage", { name: victim.isPlayer ? "player" : victim.id || victim.mesh });
  victim.hurt(damage, { attacker: agent.model, damageType });
  if (knockbackPerTick > 0 && !(victim.fixed && victim.collides)) {
    const push = knockbackPerTick / (flatLength(awayX, awayZ) || 1);
    victim.velocity.set(awayX * push, Math.min(0.4, knockbackPerTick / 2), awayZ * push);
  }
  emit("attack", { monster, target: victim, damage, damageType });
}
