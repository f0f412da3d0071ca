// Health, death and removal. The model holds the one pool of health, and every way of changing it ends up here.

import { showCue, strikePose } from "../body/model.mjs";
import { GRAIN } from "../body/pair.mjs";
import { answerForModel, monsterOf } from "../body/proxy.mjs";
import { currentTick } from "../engine.mjs";
import { askAboutDamage, emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { idle, interrupt } from "../mind/mind.mjs";
import { startAfresh } from "../move/step.mjs";
import { provoke } from "../targets/choice.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Monster } from "./handle.mjs" */

/** @type {Triple} */
const CORPSE_TINT = [0.4, 0.4, 0.4];

/**
 * The engine's own `destroy`, which the entity's has replaced.
 * @type {WeakMap<Entity, () => void>}
 */
const destroyers = new WeakMap();
/** @type {Map<Entity, number>} The tick on which each is to go. */
const corpses = new Map();
/** @type {(() => void)[]} */
let delayedBlows = [];
/** @type {WeakMap<Agent, HurtOptions>} */
const lastBlows = new WeakMap();
/** @type {WeakSet<HurtOptions>} Those that tell a monster nothing of who or where its attacker is, as poison does. */
export const unfeltBlows = new WeakSet();

/** @param {Agent} agent */
export function bringToLife(agent) {
  const { model, proxy, pair } = agent.body;
  const { hurt } = model;
  const bornAt = currentTick();
  model.enableDamage = true;
  model.showHealthBar = true;
  model.maxHp = agent.body.hp;
  model.hp = agent.body.hp;
  destroyers.set(model, model.destroy.bind(model));
  destroyers.set(proxy, proxy.destroy.bind(proxy));
  answerForModel(pair, agent.handle);
  model.destroy = () => removeAgent(agent);

  /** @param {number} damage @param {HurtOptions} [options] */
  const takeBlow = (damage, options) => {
    if (!agent.alive) return;
    const isLethal = model.hp - damage < GRAIN;
    // The engine raises no `onDie` for an entity that dies in the pass that made it.
    if (isLethal && currentTick() === bornAt) {
      delayedBlows.push(() => takeBlow(damage, options));
      return;
    }
    // Nor for one whose last crumb of health is lost to rounding between two passes.
    hurt.call(model, isLethal ? Math.max(damage, model.hp) : damage, options);
    noticeHealth(agent, options);
  };
  model.hurt = (amount, options) => {
    noticeHealth(agent);
    if (!agent.alive || !model.enableDamage) return;
    const damage = amount > 0 ? allowedDamage(agent, Number(amount), options) : amount;
    if (damage) takeBlow(damage, options);
  };
}

/** @param {Agent} agent @param {number} damage @param {HurtOptions} [options] */
function allowedDamage(agent, damage, options) {
  if (agent.body.isInvulnerable) return null;
  const { attacker = null, damageType = "" } = options || {};
  return askAboutDamage({ monster: agent.handle, victim: agent.body.model, attacker, damage, damageType });
}

/**
 * Acts on any change in its health, be it a `hurt` or a plain write to either entity.
 * @param {Agent} agent @param {HurtOptions} [options]
 */
export function noticeHealth(agent, options) {
  const { body } = agent;
  if (!agent.alive) return;
  body.pair.settle();
  const damage = body.readHealth();
  if (damage === 0) return;
  const { attacker = null, damageType = "" } = options || {};
  lastBlows.set(agent, { attacker, damageType });
  emit("hurt", { monster: agent.handle, attacker, damage, damageType });
  // A handler may have healed it, even from 0.
  noticeHealth(agent);
  if (!agent.alive) return;
  const isFelt = !options || !unfeltBlows.has(options);
  if (body.model.hp <= 0) {
    if (isFelt) provoke(agent, attacker, damage);
    if (agent.alive) die(agent);
    return;
  }
  for (const hook of hooks.cue) hook(agent, "hurt");
  for (const hook of hooks.hurt) hook(agent);
  if (agent.alive && isFelt) provoke(agent, attacker, damage);
}

/** @param {Agent} agent */
function die(agent) {
  const { body, kind } = agent;
  const { attacker = null, damageType = "" } = lastBlows.get(agent) || {};
  retire(agent, "dead");
  strikePose(body.look, kind, showCue(agent, "die") ? null : CORPSE_TINT, 0, 0);
  body.layStill();
  layStill(body.model);
  // It stays a moment in any case: an entity that is destroyed in the pass in which it dies loses its own `onDie`.
  corpses.set(body.model, currentTick() + body.look.lingerTicks);
  for (const hook of hooks.died) hook(agent);
  emit("die", { monster: agent.handle, attacker, killer: attacker && playerBehind(attacker), damageType });
}

/** @param {Entity} attacker */
function playerBehind(attacker) {
  const monster = /** @type {Monster | null} */ (monsterOf(attacker));
  return attacker.isPlayer ? attacker : monster && monster.owner;
}

/**
 * Takes a monster out of the map with no death, and so with no reward.
 * @param {Agent} agent
 */
export function removeAgent(agent) {
  const { model, pair } = agent.body;
  // With no health left the engine raises `onDie` all the same. Maps often set `hp` to 0 and destroy in one go.
  if (agent.alive) pair.settle();
  if (model.hp <= 0) noticeHealth(agent);
  if (model.hp <= 0 && agent.alive) die(agent);
  const wasAlive = agent.alive;
  if (wasAlive) retire(agent, "removed");
  destroyEntity(model);
  if (wasAlive) emit("remove", { monster: agent.handle });
}

/** @param {Agent} agent @param {string} state */
function retire(agent, state) {
  const { body } = agent;
  agent.endLife();
  game.living--;
  interrupt(agent, Object.assign(idle(agent, state), { state, ignoresTargets: true }));
  startAfresh(agent.walker);
  agent.fighter.cancelWindup();
  destroyEntity(body.proxy);
  Promise.resolve().then(() => body.pair.spareProxy());
  for (const hook of hooks.gone) hook(agent);
}

/** @param {Entity} entity */
function destroyEntity(entity) {
  const destroy = destroyers.get(entity);
  destroyers.delete(entity);
  corpses.delete(entity);
  if (destroy) destroy();
}

/** @param {boolean} all Whether even those go whose time is not up. */
export function clearCorpses(all) {
  for (const [model, goneAt] of corpses) {
    if (all || game.engineTick >= goneAt) destroyEntity(model);
    else layStill(model);
  }
}

/** @param {Entity} model @param {number} ticks For this much longer. */
export function keepCorpse(model, ticks) {
  const goneAt = corpses.get(model);
  if (goneAt !== undefined) corpses.set(model, goneAt + ticks);
}

/** @param {Entity} model */
export function clearCorpseSoon(model) {
  if (corpses.has(model)) corpses.set(model, currentTick());
}

/**
 * A corpse has no body to stop it, so the knock-back of the last blow would send it off through walls.
 * @param {Entity} model
 */
function layStill({ velocity }) {
  velocity.x = 0;
  velocity.y = 0;
  velocity.z = 0;
}

export function landDelayedBlows() {
  const blows = delayedBlows;
  if (blows.length > 0) delayedBlows = [];
  for (const land of blows) land();
}
