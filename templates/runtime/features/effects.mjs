// Slow, poison and stun, on players and monsters. Of several doses of one effect the strongest holds, and each victim
// is tinted by what is on it.

import { checkArgument, checkChoice, checkEntity, checkNumber } from "../api/arguments.mjs";
import { agentOf } from "../api/handle.mjs";
import { unfeltBlows } from "../api/life.mjs";
import { plainColourOf, setPlainColour } from "../body/model.mjs";
import { monsterOf, shownEntity, solidEntity } from "../body/proxy.mjs";
import { askAboutDamage } from "../events.mjs";
import { game, hooks, isSheltered, LONG_AGO, TICKS_PER_SECOND } from "../game.mjs";
import { emptyBox, readEntityBox } from "../geometry.mjs";
import { provoke } from "../targets/choice.mjs";
import { loanOf, scaleLoan } from "./loans.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Monster } from "../api/handle.mjs" */
/** @typedef {{strength: number, until: number, attacker: Entity | null}} Dose */

/** After a stun, nobody is stunned again for as long as it lasted, and at least this long. */
const LEAST_IMMUNE_TICKS = 24;
/** The first that applies is shown. */
const EFFECT_TINTS = { stun: [0.99, 0.9, 0.2], poison: [0.35, 0.99, 0.3], slow: [0.4, 0.6, 0.99] };
/** For the map's code: the least, the most and the default of each setting. */
const EFFECT_LIMITS = new Map(
  Object.entries({
    slow: new Map(Object.entries({ factor: [0, 1, 0.5], time: [0, 3600, 3] })),
    poison: new Map(Object.entries({ damage: [0, 1e6, 2], time: [0, 3600, 5] })),
    stun: new Map(Object.entries({ time: [0, 60, 1] })),
  }),
);
// A player's real pace is about a speed plus its acceleration.
const PLAYER_GAITS = ["walk", "run", "crouch", "swim", "fly"];
const PLAYER_JUMPS = ["jumpPower", "doubleJumpPower"];

/** @type {Map<Entity, Affliction>} */
const afflictions = new Map();
/** @type {WeakMap<Entity, {since: number, until: number}>} The last stun of each. */
const stunSpells = new WeakMap();

export function effectsFeature() {
  hooks.struck.push((agent, victim, { effects }) => {
    if (effects !== null) afflict(victim, effects, agent.body.model, agent.fighter.damageFactor);
  });
  hooks.tick.push(() => {
    for (const affliction of afflictions.values()) affliction.advance();
  });
  hooks.gone.push(({ body }) => cure(body.model));
  hooks.reset.push(({ body }) => cure(body.model));
  hooks.clear.push(() => [...afflictions.keys()].forEach(cure));
  hooks.disarm.push((player) => effectsOnEntity(player).includes("stun"));
  /** @param {unknown} victim @param {unknown} effects @param {unknown} [attacker] */
  game.extraApi.applyEffects = (victim, effects, attacker) => {
    const source = attacker ? checkVictim("applyEffects", attacker) : null;
    afflict(checkVictim("applyEffects", victim), checkEffects(effects), source, 1);
  };
  game.extraApi.clearEffects = (/** @type {unknown} */ victim) => cure(checkVictim("clearEffects", victim));
  game.extraApi.effectsOn = (/** @type {unknown} */ victim) => effectsOnEntity(checkVictim("effectsOn", victim));
}

/** An entity or a monster. @param {string} name @param {any} value */
function checkVictim(name, value) {
  return shownEntity(checkEntity(name, value && agentOf(value) ? value.entity : value));
}

/**
 * @param {any} effects
 * @returns {EffectSettings}
 */
function checkEffects(effects) {
  checkArgument("applyEffects", effects, Boolean(effects) && typeof effects === "object");
  /** @type {Record<string, Record<string, number>>} */
  const checked = {};
  for (const [name, given] of Object.entries(effects)) {
    const limits = checkChoice(EFFECT_LIMITS, name);
    if (!given) continue;
    checkArgument(name, given, given === true || typeof given === "object");
    for (const key of Object.keys(given)) checkChoice(limits, key);
    checked[name] = {};
    for (const [key, [least, most, usual]] of limits)
      checked[name][key] = checkNumber(`${name}.${key}`, given[key] === undefined ? usual : given[key], least, most);
  }
  return checked;
}

/** @param {Entity} entity */
function effectsOnEntity(entity) {
  const affliction = afflictions.get(entity);
  return affliction ? affliction.names() : [];
}

/** @param {Entity} entity @param {EffectSettings} effects @param {Entity | null} attacker @param {number} damageFactor */
function afflict(entity, { slow, poison, stun }, attacker, damageFactor) {
  const monster = /** @type {Monster | null} */ (monsterOf(entity));
  const agent = monster && agentOf(monster);
  if (entity.destroyed || entity.hp <= 0 || (agent && (!agent.alive || agent.body.isInvulnerable))) return;
  const affliction = afflictions.get(entity) || new Affliction(entity, agent);
  afflictions.set(entity, affliction);
  const after = (/** @type {number} */ seconds) => game.tick + Math.ceil(seconds * TICKS_PER_SECOND);
  if (slow && slow.factor < 1) {
    affliction.add("slow", { strength: 1 - slow.factor, until: after(slow.time), attacker });
    if (monster) monster.slow(slow.factor, slow.time);
  }
  if (poison) affliction.add("poison", { strength: poison.damage * damageFactor, until: after(poison.time), attacker });
  const until = stun ? allowedStunEnd(entity, after(stun.time) - game.tick) : LONG_AGO;
  if (until > game.tick) {
    affliction.add("stun", { strength: 1, until, attacker });
    if (monster) monster.stun((until - game.tick - 1) / TICKS_PER_SECOND);
  }
  affliction.show();
  if (poison && agent && attacker) provoke(agent, attacker, poison.damage * damageFactor);
}

/**
 * A second stun counts from the start of the first, so the longer holds and none adds to another.
 * @param {Entity} entity @param {number} ticks
 */
function allowedStunEnd(entity, ticks) {
  const last = stunSpells.get(entity) || { since: LONG_AGO, until: LONG_AGO };
  const isRunning = game.tick < last.until;
  if (!isRunning && game.tick < last.until + Math.max(LEAST_IMMUNE_TICKS, last.until - last.since)) return LONG_AGO;
  const since = isRunning ? last.since : game.tick;
  const until = Math.max(last.until, since + ticks);
  stunSpells.set(entity, { since, until });
  return until;
}

/** @param {Entity} entity */
function cure(entity) {
  const affliction = afflictions.get(entity);
  stunSpells.delete(entity);
  if (!affliction) return;
  affliction.doses.clear();
  affliction.show();
  affliction.endIfOver();
  if (affliction.patient) affliction.patient.fighter.clearEffects();
}

class Affliction {
  /** @param {Entity} entity @param {Agent | null} patient */
  constructor(entity, patient) {
    const { player } = entity;
    this.entity = entity;
    this.patient = patient;
    /** @type {Map<string, Dose[]>} The strongest first. */
    this.doses = new Map();
    this.bitesAt = 0;
    const lend = (/** @type {string} */ key) =>
      loanOf(
        entity,
        key,
        () => Reflect.get(Object(player), key),
        (value) => Reflect.set(Object(player), key, value),
      );
    this.paces = player ? PLAYER_GAITS.map((gait) => [lend(`${gait}Speed`), lend(`${gait}Acceleration`)]) : [];
    this.jumps = player ? PLAYER_JUMPS.map(lend) : [];
    this.tints = [0, 1, 2].map((channel) => this.lendColour(channel));
  }

  /** @param {number} channel */
  lendColour(channel) {
    const { entity, patient } = this;
    const { player } = entity;
    const read = () => {
      const { r, g, b } = player ? player.color : entity.meshColor;
      return patient ? plainColourOf(patient.body.look) : [r, g, b];
    };
    /** @param {number} value */
    const write = (value) => {
      const [r, g, b] = read().map((old, index) => (index === channel ? value : old));
      // A map may have given one colour object to a whole team.
      if (player) player.color = Object.assign(player.color.clone(), { r, g, b });
      else if (patient) setPlainColour(patient.body.look, [r, g, b]);
      else entity.meshColor.set(r, g, b, entity.meshColor.a);
    };
    return loanOf(entity, `colour ${channel}`, () => read()[channel], write);
  }

  names() {
    return Object.keys(EFFECT_TINTS).filter((name) => this.doses.has(name));
  }

  /** @param {string} name @param {Dose} dose */
  add(name, dose) {
    if (name === "poison" && !this.doses.has(name)) this.bitesAt = game.tick + TICKS_PER_SECOND;
    const others = (this.doses.get(name) || []).filter((it) => it.strength > dose.strength || it.until > dose.until);
    this.doses.set(
      name,
      [...others, dose].sort((a, b) => b.strength - a.strength),
    );
  }

  advance() {
    const { entity, doses } = this;
    if (entity.hp > 0 && !entity.destroyed) this.bite();
    if (entity.hp <= 0 || entity.destroyed) cure(entity);
    if (afflictions.get(entity) !== this) return;
    for (const [name, known] of doses) {
      const lasting = known.filter(({ until }) => game.tick < until);
      if (lasting.length > 0) doses.set(name, lasting);
      else doses.delete(name);
    }
    this.show();
    this.endIfOver();
  }

  /** A player is watched until they leave, in case the map puts back a speed that it saved during a stun. */
  endIfOver() {
    const { entity, doses } = this;
    if (doses.size === 0 && (!entity.isPlayer || entity.destroyed)) afflictions.delete(entity);
  }

  bite() {
    const dose = (this.doses.get("poison") || []).find(({ until }) => this.bitesAt <= until);
    if (!dose || game.tick < this.bitesAt) return;
    this.bitesAt += TICKS_PER_SECOND;
    const { entity: victim } = this;
    const { attacker, strength } = dose;
    if (isSheltered(readEntityBox(solidEntity(victim), emptyBox()))) return;
    const damageType = "poison";
    // A monster's own `hurt` asks the map by itself.
    const monster = attacker && !this.patient && monsterOf(attacker);
    const damage = monster ? askAboutDamage({ monster, victim, attacker, damage: strength, damageType }) : strength;
    const options = { attacker, damageType };
    unfeltBlows.add(options);
    if (damage) victim.hurt(damage, options);
  }

  show() {
    // While the monsters are paused their timers stand still, and a player must not be left unable to move.
    const names = game.paused && !this.patient ? [] : this.names();
    const [slowest] = this.doses.get("slow") || [];
    const isStunned = names.includes("stun");
    const pace = isStunned ? 0 : names.includes("slow") ? 1 - slowest.strength : 1;
    const tint = Reflect.get(EFFECT_TINTS, names[0]) || [1, 1, 1];
    for (const loans of this.paces) for (const loan of loans) scaleLoan(loan, pace);
    for (const loan of this.jumps) scaleLoan(loan, isStunned ? 0 : 1);
    for (const [channel, loan] of this.tints.entries()) scaleLoan(loan, tint[channel]);
  }
}
