// A monster's attacks, each with its own cooldown, and the effects that are on it.

import { game, LONG_AGO } from "../game.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/**
 * What a feature registers for one way of attacking.
 * @typedef {object} AttackType
 * @property {(kind: KindSettings) => {windupTicks: number, cooldownTicks?: number} | null} timing Null if it lacks it.
 * @property {(kind: KindSettings, from: Box, target: Box) => boolean} canHit
 * @property {(agent: Agent, target: Target) => boolean} isWanted Whether to begin it now.
 * @property {(agent: Agent) => void} [warn]
 * @property {(agent: Agent, target: Target) => boolean} [isHeldBack] Whether to wait a moment longer with it.
 * @property {(agent: Agent, target: Target) => void} land
 * @property {boolean} isRooted Whether the monster stands still while it winds up.
 * @property {boolean} needsFacing
 */
/** @typedef {{type: AttackType, windupTicks: number, cooldownTicks: number, readyAt: number}} Attack */
/** @typedef {{name: string, until: number, speedFactor: number, stuns: boolean}} Effect */

/**
 * Knock-back from every click would hold a monster off for ever. After this many in a fight it stands firm, until it
 * has attacked or some ticks have passed.
 */
const MOST_THROWS = 2;
const STEADY_TICKS = 48;

/** @type {AttackType[]} In the order in which they are tried. */
export const attackTypes = [];

export class Fighter {
  /** @param {KindSettings} kind */
  constructor(kind) {
    /** @type {Effect[]} */
    this.effects = [];
    /** @type {{attack: Attack, target: Target, landsAt: number} | null} */
    this.windup = null;
    /** @type {Attack[]} The one that was used last comes last, or a short cooldown would shut out the others. */
    this.attacks = [];
    this.attackedAt = LONG_AGO;
    this.damageFactor = 1;
    this.throws = 0;
    this.thrownAt = LONG_AGO;
    this.arm(kind);
  }

  /** Cooldowns run on when a phase changes its attacks. @param {KindSettings} kind */
  arm(kind) {
    const attacks = [];
    for (const type of attackTypes) {
      const timing = type.timing(kind);
      if (timing === null) continue;
      const { windupTicks, cooldownTicks = 0 } = timing;
      attacks.push({ type, windupTicks, cooldownTicks, readyAt: this.readyAt(type) });
    }
    this.attacks = attacks;
    this.windup = null;
  }

  /** @param {AttackType} type */
  readyAt(type) {
    const attack = this.attacks.find((other) => other.type === type);
    return attack ? attack.readyAt : 0;
  }

  /** @param {AttackType} type */
  startCooldown(type) {
    for (const attack of this.attacks) if (attack.type === type) attack.readyAt = game.tick + attack.cooldownTicks;
  }

  cancelWindup() {
    this.windup = null;
  }

  /** @param {number} factor */
  setDamageFactor(factor) {
    this.damageFactor = factor;
  }

  /** A stun adds to any that it has. Another effect replaces the one of the same name. @param {Effect} effect */
  addEffect(effect) {
    this.effects = this.effects.filter(
      ({ name, until }) => game.tick < until && (name !== effect.name || (effect.stuns && until > effect.until)),
    );
    this.effects.push(effect);
    if (effect.stuns) this.windup = null;
  }

  canAct() {
    const { effects } = this;
    for (let index = 0; index < effects.length; index++)
      if (effects[index].stuns && game.tick < effects[index].until) return false;
    return true;
  }

  speedFactor() {
    const { effects } = this;
    let factor = 1;
    for (let index = 0; index < effects.length; index++)
      if (game.tick < effects[index].until) factor *= effects[index].speedFactor;
    return factor;
  }

  /** Counts a throw, unless it stands firm. @param {number} hurtAt */
  yieldsToThrow(hurtAt) {
    const isInFight = game.tick - Math.min(this.thrownAt, hurtAt) < STEADY_TICKS;
    if (!isInFight || this.attackedAt > this.thrownAt) this.throws = 0;
    if (this.thrownAt !== game.tick && ++this.throws > MOST_THROWS) return false;
    this.thrownAt = game.tick;
    return true;
  }
}
