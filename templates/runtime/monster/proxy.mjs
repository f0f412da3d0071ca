// Makes two entities look like one to the map's own code. Queries leave the proxy out and rays report the model.
// Where the engine itself hands the proxy over, in a click or a contact, the proxy answers for the model.

import { createEntity, hideEntities } from "../engine.mjs";

const PROXY_TAG = "box3mob-proxy";
const PROP_TAG = "box3mob-prop";
/** The engine rounds health to this, and writes it back. */
export const HEALTH_GRAIN = 1 / 256;
const FORWARDED_METHODS = /** @type {const} */ (["hurt", "destroy", "addTag", "removeTag", "say", "sound"]);
/** The model collides with nothing, so it would hear of no contact by itself. */
const SHARED_EVENTS = /** @type {const} */ ([
  "onClick",
  "onEntityContact",
  "onEntitySeparate",
  "onVoxelContact",
  "onVoxelSeparate",
  "onFluidEnter",
  "onFluidLeave",
]);

/** @type {WeakMap<Entity, Entity | null>} */
const standIns = new WeakMap();
/**
 * The health that each proxy shows.
 * @type {WeakMap<Entity, {hp: number, model: Entity}>}
 */
const mirrors = new WeakMap();
/** @type {WeakMap<Entity, object>} */
const handleByModel = new WeakMap();

/**
 * The monster that either of its entities belongs to, living or dead; or null.
 * @param {Entity} entity
 */
export function monsterOf(entity) {
  return handleByModel.get(shownEntity(entity)) || null;
}

export function hideProxies() {
  hideEntities(standIns, PROXY_TAG, PROP_TAG);
}

/**
 * The model, if given a monster's proxy.
 * @param {Entity} entity
 */
export function shownEntity(entity) {
  return standIns.get(entity) || entity;
}

/**
 * An entity that is only for show, such as a shot. Null at the quota.
 * @param {object} config
 */
export function createProp(config) {
  // The bounds count only if the map lacks the mesh. The engine's own would catch clicks from a block away.
  const plain = { collides: false, gravity: false, fixed: true, bounds: [0.1, 0.1, 0.1], tags: [PROP_TAG] };
  const prop = createEntity(Object.assign(plain, config));
  if (prop) standIns.set(prop, null);
  return prop;
}

/**
 * With no mesh an entity is invisible and keeps the exact box it is given. Any friction would stick it to walls.
 * @param {KindSettings} kind @param {Position} feet
 */
export function createProxy(kind, feet) {
  const position = [feet.x, feet.y + kind.half[1], feet.z];
  return createEntity({ position, bounds: kind.half, mass: kind.mass, friction: 0, restitution: 0, tags: [PROXY_TAG] });
}

/** @param {Entity} proxy @param {Entity} model @param {object} handle */
export function answerForModel(proxy, model, handle) {
  standIns.set(proxy, model);
  handleByModel.set(model, handle);
  mirrors.set(proxy, { hp: model.hp, model });
  proxy.enableDamage = true;
  proxy.showHealthBar = false;
  proxy.maxHp = model.maxHp;
  Object.defineProperty(proxy, "hp", MIRRORED_HEALTH);
  for (const name of FORWARDED_METHODS) {
    proxy[name] = (/** @type {unknown[]} */ ...values) => Reflect.apply(model[name], model, values);
  }
  // Once it is gone it has no tags, so that nothing about it can earn a second reward.
  proxy.hasTag = (tag) => !proxy.destroyed && model.hasTag(tag);
  proxy.tags = () => (proxy.destroyed ? [] : model.tags());
  for (const name of SHARED_EVENTS) model[name] = listenOnBoth(model, model[name], proxy, proxy[name]);
}

/** @type {PropertyDescriptor & ThisType<Entity>} */
const MIRRORED_HEALTH = {
  enumerable: true,
  configurable: true,
  get() {
    return mirrorOf(this).hp;
  },
  set(hp) {
    const mirror = mirrorOf(this);
    const { model } = mirror;
    const isWrite = Math.abs(hp - mirror.hp) > HEALTH_GRAIN;
    if (!isWrite || !(model.hp > 0)) return;
    // Taken as a difference, since the model may have been written to in this pass as well.
    model.hp = hp <= 0 ? 0 : model.hp + hp - mirror.hp;
    mirrorHealth(this);
  },
};

/** @param {Entity} proxy */
function mirrorOf(proxy) {
  return /** @type {{hp: number, model: Entity}} */ (mirrors.get(proxy));
}

/** @param {Entity} proxy */
export function mirrorHealth(proxy) {
  const mirror = mirrorOf(proxy);
  const { hp, maxHp } = mirror.model;
  mirror.hp = hp;
  proxy.maxHp = maxHp;
  proxy.enableDamage = hp > 0;
  if (hp > 0) return;
  // The code that dealt the blow may read 0. If the pass ended that way, the engine might raise a second `onDie`.
  Promise.resolve().then(() => {
    if (!(mirror.hp > 0)) mirror.hp = HEALTH_GRAIN;
  });
}

/**
 * @param {Entity} model @param {Entity["onClick"]} onModel
 * @param {Entity} proxy @param {Entity["onClick"]} onProxy
 * @returns {Entity["onClick"]}
 */
function listenOnBoth(model, onModel, proxy, onProxy) {
  return (handler) => {
    const tokens = [onModel.call(model, handler), onProxy.call(proxy, handler)];
    return {
      cancel() {
        for (const token of tokens) token.cancel();
      },
      resume() {
        for (const token of tokens) token.resume();
      },
      active: () => tokens[0].active(),
    };
  };
}
