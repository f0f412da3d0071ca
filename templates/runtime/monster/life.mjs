// Health, death and removal. The model holds the one pool of health, and every way of changing it ends up here.

import { currentTick } from "../engine.mjs";
import { askAboutDamage, emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { provoke, setQuarry } from "../hunt/targets.mjs";
import { halt } from "../steer/aim.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { setState } from "./agent.mjs";
import { placeModel, strikePose } from "./model.mjs";
import { answerForModel, mirrorHealth } from "./proxy.mjs";

/** @import { Agent } from "./agent.mjs" */

/**
 * The engine's own `destroy`, which the entity's has replaced.
 * @type {WeakMap<Entity, () => void>}
 */
const destroyers = new WeakMap();
/** @type {Map<Entity, number>} */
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
  answerForModel(body, model);
  model.destroy = () => removeAgent(agent);

  /** @param {number} damage @param {HurtOptions} [options] */
  const takeBlow = (damage, options) => {
    if (!agent.alive) return;
    // The engine raises no `onDie` for an entity that dies in the pass that made it.
    if (damage >= model.hp && currentTick() === bornAt) {
      delayedBlows.push(() => takeBlow(damage, options));
      return;
    }
    hurt.call(model, damage, options);
    noticeHealth(agent, options);
  };
  model.hurt = (amount, options) => {
    if (!agent.alive || !model.enableDamage) return;
    noticeHealth(agent);
    if (!(amount > 0)) takeBlow(amount, options);
    else if (!agent.unhurtable) {
      const { attacker = null, damageType = "" } = options || {};
      const damage = askAboutDamage({
        monster: agent.handle,
        victim: model,
        attacker,
        damage: Number(amount),
        damageType,
      });
      if (damage) takeBlow(damage, options);
    }
  };
}

/**
 * Acts on any change in the model's health, be it a `hurt` or a plain write.
 * @param {Agent} agent @param {HurtOptions} [options]
 */
export function noticeHealth(agent, options) {
  const { hp, maxHp } = agent.model;
  const damage = agent.hp - hp;
  if (damage === 0 || !agent.alive) return;
  agent.hp = hp;
  agent.body.maxHp = maxHp;
  mirrorHealth(agent.body, hp);
  // A change this small is the engine's rounding.
  if (damage < 1 / 256 && hp > 0) return;
  const { attacker = null, damageType = "" } = options || {};
  agent.hurtAt = game.tick;
  emit("hurt", { monster: agent.handle, attacker, damage, damageType });
  if (!agent.alive) return;
  if (agent.model.hp <= 0) {
    die(agent, attacker, damageType);
    return;
  }
  for (const hook of hooks.cue) hook(agent, "hurt");
  for (const hook of hooks.hurt) hook(agent);
  if (agent.alive) provoke(agent, attacker);
}

/** @param {Agent} agent @param {Entity | null} attacker @param {string} damageType */
function die(agent, attacker, damageType) {
  retire(agent, "dead");
  agent.look.isAnimated = false;
  for (const hook of hooks.cue) hook(agent, "die");
  strikePose(agent, agent.look.isAnimated ? null : [0.4, 0.4, 0.4], 0, 0);
  agent.moveX = 0;
  agent.moveZ = 0;
  agent.moveY = Number.NaN;
  agent.velocityY = 0;
  placeModel(agent);
  // It stays a moment in any case: an entity that is destroyed in the pass in which it dies loses its own `onDie`.
  corpses.set(agent.model, currentTick() + agent.look.lingerTicks);
  emit("die", { monster: agent.handle, attacker, damageType });
}

/**
 * Takes a monster out of the map with no death, and so with no reward.
 * @param {Agent} agent
 */
export function removeAgent(agent) {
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
  for (const [model, goneAt] of corpses) if (all || game.engineTick >= goneAt) destroyEntity(model);
}

export function landDelayedBlows() {
  const blows = delayedBlows;
  if (blows.length > 0) delayedBlows = [];
  for (const land of blows) land();
}

/** @param {Agent} agent @param {number} health */
export function makeWhole(agent, health) {
  agent.model.maxHp = health;
  agent.model.hp = health;
  agent.hp = health;
  agent.body.maxHp = health;
  mirrorHealth(agent.body, health);
}
