// A monster's attacks, each with its own cooldown, and the effects that are on it.

import { game, LONG_AGO } from "../game.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/**
 * What a feature registers for one way of attacking.
 * @template {AttackSettings} [Settings=any]
 * @template [Aim=Target] Null for one that needs no target.
 * @typedef {object} AttackType
 * @property {(settings: Settings, from: Box, target: Box, kind: KindSettings) => boolean} canHit
 * @property {(agent: Agent, target: Aim, attack: Attack<Settings>) => boolean} isWanted Whether to begin it now.
 * @property {(agent: Agent, target: Aim, settings: Settings) => void} [warn]
 * @property {(agent: Agent, target: Aim, attack: Attack<Settings>) => boolean} [isHeldBack] Whether to wait a moment.
 * @property {(agent: Agent, target: Aim, settings: Settings) => void} land
 * @property {boolean} isRooted Whether the monster stands still while it winds up.
 * @property {boolean} needsFacing
 * @property {boolean} [needsNoTarget]
 */
/**
 * @template {AttackSettings} [Settings=AttackSettings]
 * @typedef {{type: AttackType<any, any>, settings: Settings, readyAt: number}} Attack
 */
/** @typedef {{name: string, until: number, speedFactor: number, stuns: boolean}} Effect */

/**
 * Knock-back from every click would hold a monster off for ever. After this many in a fight it stands firm, until it
 * has attacked or some ticks have passed.
 */
const MOST_THROWS = 2;
const STEADY_TICKS = 48;

/** @type {Map<string, AttackType<any, any>>} By the `type` of an attack's settings. */
export const attackTypes = new Map();

/** @param {AttackSettings} settings */
export function attackTypeOf({ type }) {
  return /** @type {AttackType<any, any>} */ (attackTypes.get(type));
}

export class Fighter {
  /** @param {KindSettings} kind */
  constructor(kind) {
    /** @type {Effect[]} */
    this.effects = [];
    /** @type {{attack: Attack, target: Target | null, landsAt: number} | null} */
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
    this.attacks = kind.attacks.map((settings) => ({
      type: attackTypeOf(settings),
      settings,
      readyAt: this.readyAt(settings.name),
    }));
    this.windup = null;
  }

  /** @param {string} name */
  readyAt(name) {
    const attack = this.attacks.find(({ settings }) => settings.name === name);
    return attack ? attack.readyAt : 0;
  }

  /** @param {string} name */
  startCooldown(name) {
    for (const attack of this.attacks)
      if (attack.settings.name === name) attack.readyAt = game.tick + attack.settings.cooldownTicks;
  }

  /** Whether its wind-up is of use with this target. @param {Target | null} target */
  isWindupFor(target) {
    return this.windup !== null && (this.windup.target === target || this.windup.target === null);
  }

  cancelWindup() {
    this.windup = null;
  }

  /** @param {number} factor */
  strengthen(factor) {
    this.damageFactor *= factor;
  }

  /** The strongest of a name holds. A speed factor of 1 or more ends every slow. @param {Effect} effect */
  addEffect(effect) {
    const endsAll = !effect.stuns && effect.speedFactor >= 1;
    const isOutdone = (/** @type {Effect} */ { name, until, speedFactor }) =>
      name === effect.name && (endsAll || (speedFactor >= effect.speedFactor && until <= effect.until));
    this.effects = this.effects.filter((other) => game.tick < other.until && !isOutdone(other));
    this.effects.push(effect);
    if (effect.stuns) this.windup = null;
  }

  clearEffects() {
    this.effects = [];
  }

  canAct() {
    const { effects } = this;
    for (let index = 0; index < effects.length; index++)
      if (effects[index].stuns && game.tick < effects[index].until) return false;
    return true;
  }

  speedFactor() {
    const { effects } = this;
    let factor = Infinity;
    for (let index = 0; index < effects.length; index++)
      if (game.tick < effects[index].until) factor = Math.min(factor, effects[index].speedFactor);
    return factor === Infinity ? 1 : factor;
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
