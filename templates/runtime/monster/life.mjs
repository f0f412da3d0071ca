// Health, death and removal. The model holds the one pool of health, and every way of changing it ends up here.

import { currentTick } from "../engine.mjs";
import { askAboutDamage, emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { provoke, setQuarry } from "../hunt/targets.mjs";
import { halt } from "../steer/aim.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { setState } from "./agent.mjs";
import { strikePose } from "./model.mjs";
import { GRAIN, storableHealth } from "./pair.mjs";
import { answerForModel } from "./proxy.mjs";

/** @import { Agent } from "./agent.mjs" */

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

/** @param {Agent} agent */
export function bringToLife(agent) {
  const { model, body } = agent;
  const { hurt } = model;
  const bornAt = currentTick();
  model.enableDamage = true;
  model.showHealthBar = true;
  model.maxHp = agent.hp;
  model.hp = agent.hp;
  destroyers.set(model, model.destroy.bind(model));
  destroyers.set(body, body.destroy.bind(body));
  answerForModel(agent.pair, agent.handle);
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
  if (agent.unhurtable) return null;
  const { attacker = null, damageType = "" } = options || {};
  return askAboutDamage({ monster: agent.handle, victim: agent.model, attacker, damage, damageType });
}

/**
 * Acts on any change in its health, be it a `hurt` or a plain write to either entity.
 * @param {Agent} agent @param {HurtOptions} [options]
 */
export function noticeHealth(agent, options) {
  const { model } = agent;
  if (!agent.alive) return;
  agent.pair.settle();
  if (model.hp === agent.hp) return;
  const damage = agent.hp - model.hp;
  agent.hp = model.hp;
  // It is no wound if the engine rounds its health, or if the map lowers `maxHp` along with it.
  const isWound = model.hp <= 0 || (damage >= GRAIN && model.hp < model.maxHp - GRAIN);
  if (!isWound) return;
  const { attacker = null, damageType = "" } = options || {};
  agent.hurtAt = game.tick;
  agent.lastBlow = { attacker, damageType };
  emit("hurt", { monster: agent.handle, attacker, damage, damageType });
  // A handler may have healed it, even from 0.
  noticeHealth(agent);
  if (!agent.alive) return;
  if (model.hp <= 0) {
    die(agent);
    return;
  }
  for (const hook of hooks.cue) hook(agent, "hurt");
  for (const hook of hooks.hurt) hook(agent);
  if (agent.alive) provoke(agent, attacker);
}

/** @param {Agent} agent */
function die(agent) {
  const { attacker, damageType } = agent.lastBlow;
  retire(agent, "dead");
  agent.look.isAnimated = false;
  for (const hook of hooks.cue) hook(agent, "die");
  strikePose(agent, agent.look.isAnimated ? null : CORPSE_TINT, 0, 0);
  agent.moveX = agent.moveY = agent.moveZ = agent.velocityY = 0;
  layStill(agent.model);
  // It stays a moment in any case: an entity that is destroyed in the pass in which it dies loses its own `onDie`.
  corpses.set(agent.model, currentTick() + agent.look.lingerTicks);
  emit("die", { monster: agent.handle, attacker, damageType });
}

/**
 * Takes a monster out of the map with no death, and so with no reward.
 * @param {Agent} agent
 */
export function removeAgent(agent) {
  // With no health left the engine raises `onDie` all the same. Maps often set `hp` to 0 and destroy in one go.
  if (agent.alive) agent.pair.settle();
  if (agent.model.hp <= 0) noticeHealth(agent);
  if (agent.model.hp <= 0 && agent.alive) die(agent);
  const wasAlive = agent.alive;
  if (wasAlive) retire(agent, "removed");
  destroyEntity(agent.model);
  if (wasAlive) emit("remove", { monster: agent.handle });
}

/** @param {Agent} agent @param {string} state */
function retire(agent, state) {
  agent.alive = false;
  game.living--;
  setQuarry(agent, null);
  forgetRoute(agent);
  halt(agent);
  agent.errand = null;
  agent.windup = null;
  setState(agent, state, state);
  destroyEntity(agent.body);
  Promise.resolve().then(() => agent.pair.spareBody());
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

/** @param {Agent} agent @param {number} health */
export function makeWhole(agent, health) {
  agent.hp = agent.model.hp = agent.model.maxHp = storableHealth(health);
  agent.pair.showHealth();
}
