// Makes two entities look like one to the map's own code. Queries leave the proxy out and rays report the model.
// Where the engine itself hands the proxy over, in a click, a contact or a zone, the proxy answers for the model.

import { createEntity, findEntities, hideEntities, isProxy, keepCollisionFilters, PROXY_TAG } from "../engine.mjs";
import { GHOST_TAG } from "./pair.mjs";

/** @import { Body } from "./body.mjs" */
/** @import { Pair } from "./pair.mjs" */

export const PROP_TAG = "box3mob-prop";
/** On a player whom a monster is slipping past. */
export const PASSED_TAG = "box3mob-passed";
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
/** @type {WeakMap<Entity, object>} */
const handleByModel = new WeakMap();
/** @type {WeakMap<Entity, Entity>} */
const proxyByModel = new WeakMap();

/**
 * The monster that either of its entities belongs to, living or dead; or null.
 * @param {Entity} entity
 */
export function monsterOf(entity) {
  return handleByModel.get(shownEntity(entity)) || null;
}

export function hideProxies() {
  hideEntities(standIns, PROXY_TAG, PROP_TAG);
  keepCollisionFilters([
    [`.${PROXY_TAG}`, `.${PROXY_TAG}`],
    [`.${GHOST_TAG}`, `.${PASSED_TAG}`],
  ]);
}

/** @param {Body} body @param {boolean} isGhost */
export function setGhost(body, isGhost) {
  if (isGhost !== body.isGhost) (isGhost ? body.pair.tagProxy : body.pair.untagProxy)(GHOST_TAG);
  body.isGhost = isGhost;
}

/**
 * A proxy carries its model's tags and name, so a selector for the one finds the other too, even another script's.
 * @param {string} selector
 */
export function findAllButProxies(selector) {
  return findEntities(selector).filter((entity) => !isProxy(entity));
}

/**
 * The model, if given a monster's proxy.
 * @param {Entity} entity
 */
export function shownEntity(entity) {
  return standIns.get(entity) || entity;
}

/**
 * The proxy, if given a monster's model.
 * @param {Entity} entity
 */
export function solidEntity(entity) {
  return proxyByModel.get(entity) || entity;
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

/** @param {Pair} pair @param {object} handle */
export function answerForModel(pair, handle) {
  const { model, proxy } = pair;
  standIns.set(proxy, model);
  handleByModel.set(model, handle);
  proxyByModel.set(model, proxy);
  proxy.showHealthBar = false;
  pair.showHealth();
  pair.settle();
  shareTags(pair);
  for (const name of FORWARDED_METHODS) {
    proxy[name] = (/** @type {unknown[]} */ ...values) => Reflect.apply(model[name], model, values);
  }
  // Once it is gone it has no tags, so that nothing about it can earn a second reward.
  proxy.hasTag = (tag) => !proxy.destroyed && model.hasTag(tag);
  proxy.tags = () => (proxy.destroyed ? [] : model.tags());
  for (const name of SHARED_EVENTS) model[name] = listenOnBoth(model, model[name], proxy, proxy[name]);
}

/**
 * Zones and collision filters see only what collides, and go by the tags that the engine holds.
 * @param {Pair} pair
 */
function shareTags({ model, tagProxy, untagProxy }) {
  const { addTag, removeTag } = model;
  for (const tag of model.tags()) tagProxy(tag);
  model.addTag = (tag) => {
    if (tag === PROXY_TAG) return;
    addTag.call(model, tag);
    tagProxy(tag);
  };
  model.removeTag = (tag) => {
    if (tag === PROXY_TAG) return;
    removeTag.call(model, tag);
    untagProxy(tag);
  };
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
