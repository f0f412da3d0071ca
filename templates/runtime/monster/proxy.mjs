// Makes two entities look like one to the map's own code. Queries leave the proxy out and rays report the model.
// Where the engine itself hands the proxy over, in a click or a contact, the proxy answers for the model.

import { createEntity, hideEntities } from "../engine.mjs";

const PROXY_TAG = "box3mob-proxy";
const PROP_TAG = "box3mob-prop";
/** The engine rounds health to this, and writes it back. */
const HEALTH_GRAIN = 1 / 256;

/** @type {WeakMap<Entity, Entity | null>} */
const standIns = new WeakMap();
/**
 * The health that each proxy shows.
 * @type {WeakMap<Entity, {hp: number, model: Entity | null}>}
 */
const mirrors = new WeakMap();

export function hideProxies() {
  hideEntities(standIns, PROXY_TAG, PROP_TAG);
}

/**
 * An entity that is only for show, such as a shot. Null at the quota.
 * @param {object} config
 */
export function createProp(config) {
  const prop = createEntity(Object.assign({ collides: false, gravity: false, fixed: true, tags: [PROP_TAG] }, config));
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

/** @param {Entity} proxy @param {Entity} model */
export function answerForModel(proxy, model) {
  standIns.set(proxy, model);
  mirrors.set(proxy, { hp: model.hp, model });
  proxy.enableDamage = true;
  proxy.showHealthBar = false;
  proxy.maxHp = model.maxHp;
  Object.defineProperty(proxy, "hp", MIRRORED_HEALTH);
  proxy.hurt = (amount, options) => model.hurt(amount, options);
  proxy.destroy = () => model.destroy();
  proxy.hasTag = (tag) => model.hasTag(tag);
  proxy.tags = () => model.tags();
  model.onClick = listenOnBoth(model, model.onClick, proxy, proxy.onClick);
  model.onEntityContact = listenOnBoth(model, model.onEntityContact, proxy, proxy.onEntityContact);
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
    if (!mirror.model || !(Math.abs(hp - mirror.hp) > HEALTH_GRAIN)) return;
    mirror.model.hp = hp <= 0 ? 0 : mirror.model.hp + hp - mirror.hp;
    mirrorHealth(this, mirror.model.hp);
  },
};

/** @param {Entity} proxy */
function mirrorOf(proxy) {
  return /** @type {{hp: number, model: Entity | null}} */ (mirrors.get(proxy));
}

/** @param {Entity} proxy @param {number} hp */
export function mirrorHealth(proxy, hp) {
  const mirror = mirrorOf(proxy);
  mirror.hp = hp;
  if (hp > 0) return;
  // The code that dealt the blow may read 0. If the pass ended that way, the engine would raise a second `onDie`.
  mirror.model = null;
  proxy.enableDamage = false;
  Promise.resolve().then(() => {
    mirror.hp = HEALTH_GRAIN;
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
