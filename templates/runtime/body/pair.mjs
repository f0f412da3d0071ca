// Keeps a monster's two entities in order, whatever the map's code writes to them. What they share goes from one to the
// other, and what the script depends on is put back. Fields are compared and not trapped: an accessor on an entity slows
// the engine, which reads every field in every tick.

import { PROXY_TAG } from "../engine.mjs";

/** The engine rounds health, mass and bounds to this, and writes them back. */
export const GRAIN = 1 / 256;
/** The engine's health wraps round to a negative number here. */
const WRAPPING_HEALTH = 2 ** 23;
const MOST_HEALTH = 8e6;
const MOST_MASS = 256;
/** On the proxy of a monster that is slipping past a player. */
export const GHOST_TAG = "box3mob-ghost";

/** @param {number} health */
export function storableHealth(health) {
  return Math.max(0, Math.min(MOST_HEALTH, health));
}

export class Pair {
  /** @param {Entity} model @param {Entity} proxy @param {KindSettings} kind */
  constructor(model, proxy, kind) {
    this.model = model;
    this.proxy = proxy;
    // What the proxy was last given to show. Anything else there is a write by the map.
    this.hp = proxy.hp;
    this.maxHp = proxy.maxHp;
    this.enableDamage = proxy.enableDamage;
    this.id = proxy.id;
    this.mass = this.ownMass = kind.mass;
    this.half = kind.half;
    // The objects that the entities were made with.
    this.modelPosition = model.position;
    this.modelVelocity = model.velocity;
    this.meshScale = model.meshScale;
    this.meshOffset = model.meshOffset;
    this.meshOrientation = model.meshOrientation;
    this.meshColor = model.meshColor;
    this.proxyPosition = proxy.position;
    this.proxyVelocity = proxy.velocity;
    this.bounds = proxy.bounds;
    this.isLending = false;
    this.hasWeight = true;
    // The engine's own methods, which the map's calls on the proxy no longer reach.
    this.tagProxy = proxy.addTag.bind(proxy);
    this.untagProxy = proxy.removeTag.bind(proxy);
  }

  /** Whether the map has written something that must not reach the engine. */
  isUpset() {
    const { model, proxy, hp } = this;
    const isSolid = proxy.collides && !proxy.fixed && proxy.mesh === "" && !model.collides;
    const hasOwnMotion = model.velocity === this.modelVelocity && proxy.velocity === this.proxyVelocity;
    return !(
      isSolid &&
      hasOwnMotion &&
      model.hp === hp &&
      proxy.hp === hp &&
      model.position === this.modelPosition &&
      proxy.position === this.proxyPosition
    );
  }

  /** Costs only comparisons unless the map has written something. */
  settle() {
    this.reclaimMotion();
    this.reclaimLooks();
    this.restorePhysics();
    this.shareHealth();
    const { model, proxy } = this;
    if (proxy.id !== this.id) model.id = proxy.id;
    if (model.id === this.id) return;
    proxy.id = this.id = model.id;
    this.regroup();
  }

  /** @param {boolean} isHeavy Too heavy for a player to shove. */
  setHeavy(isHeavy) {
    this.proxy.mass = this.mass = isHeavy ? MOST_MASS : this.ownMass;
  }

  /** Without gravity a body has no buoyancy either. @param {boolean} hasWeight */
  setWeight(hasWeight) {
    this.proxy.gravity = this.hasWeight = hasWeight;
  }

  /** The engine sorts bodies into its collision filters anew only when a tag changes. */
  regroup() {
    this.untagProxy(PROXY_TAG);
    this.tagProxy(PROXY_TAG);
  }

  /**
   * The map may give another entity the very object that holds this one's position. The engine would then write the
   * other's position into it, so from then on each pass ends with new ones.
   */
  lendPositions() {
    this.isLending = true;
  }

  renewPositions() {
    this.model.position = this.modelPosition = this.modelPosition.clone();
    this.proxy.position = this.proxyPosition = this.proxyPosition.clone();
  }

  /**
   * A map may assign an array, a plain object or another entity's vector, which is then rewritten for both. The value
   * is kept and the entity gets its own object back.
   */
  reclaimMotion() {
    const { model, proxy } = this;
    if (model.position !== this.modelPosition) model.position = copyInto(this.modelPosition, model.position, "xyz");
    if (model.velocity !== this.modelVelocity) model.velocity = copyInto(this.modelVelocity, model.velocity, "xyz");
    if (proxy.position !== this.proxyPosition) proxy.position = copyInto(this.proxyPosition, proxy.position, "xyz");
    if (proxy.velocity !== this.proxyVelocity) proxy.velocity = copyInto(this.proxyVelocity, proxy.velocity, "xyz");
  }

  reclaimLooks() {
    const { model } = this;
    if (model.meshScale !== this.meshScale) model.meshScale = copyInto(this.meshScale, model.meshScale, "xyz");
    if (model.meshOffset !== this.meshOffset) model.meshOffset = copyInto(this.meshOffset, model.meshOffset, "xyz");
    if (model.meshColor !== this.meshColor) model.meshColor = copyInto(this.meshColor, model.meshColor, "rgba");
    if (model.meshOrientation !== this.meshOrientation)
      model.meshOrientation = copyInto(this.meshOrientation, model.meshOrientation, "wxyz");
  }

  restorePhysics() {
    const { model, proxy, bounds, half, hasWeight: gravity } = this;
    if (model.collides || model.gravity || !model.fixed) makeWeightless(model);
    const isFree =
      proxy.collides && proxy.gravity === gravity && !proxy.fixed && proxy.friction === 0 && proxy.restitution === 0;
    const isBare = proxy.mesh === "" && !proxy.showHealthBar && Math.abs(proxy.mass - this.mass) < GRAIN;
    const misfit = Math.abs(bounds.x - half[0]) + Math.abs(bounds.y - half[1]) + Math.abs(bounds.z - half[2]);
    if (isFree && isBare && proxy.bounds === bounds && misfit < 2 * GRAIN) return;
    if (!proxy.collides) this.regroup();
    Object.assign(proxy, { collides: true, gravity, fixed: false, friction: 0, restitution: 0, mass: this.mass });
    Object.assign(proxy, { mesh: "", showHealthBar: false, bounds });
    bounds.set(half[0], half[1], half[2]);
  }

  /** Adds what was written to the proxy to the model's health, keeps that storable, and shows it on the proxy. */
  shareHealth() {
    const { model, proxy, hp, maxHp, enableDamage } = this;
    const isAsShown = model.hp === hp && proxy.hp === hp && model.maxHp === maxHp && proxy.maxHp === maxHp;
    if (isAsShown && model.enableDamage === enableDamage && proxy.enableDamage === enableDamage) return;
    if (proxy.enableDamage !== enableDamage) model.enableDamage = proxy.enableDamage;
    const newMaxHp = Math.abs(proxy.maxHp - maxHp) > GRAIN ? proxy.maxHp : model.maxHp;
    model.maxHp = storableHealth(newMaxHp) || maxHp;
    model.hp = storableHealth(mergedHealth(hp, numberOr(model.hp, hp), numberOr(proxy.hp, hp)));
    this.showHealth();
  }

  showHealth() {
    const { model, proxy } = this;
    proxy.hp = this.hp = model.hp;
    proxy.maxHp = this.maxHp = model.maxHp;
    proxy.enableDamage = this.enableDamage = model.enableDamage;
  }

  /** The code that dealt a last blow may read 0. If the pass ended that way, the engine would raise a second `onDie`. */
  spareProxy() {
    if (this.hp === 0) this.proxy.hp = this.hp = GRAIN;
  }

  /** For health that was written too late in a pass to be capped, and that the engine has wrapped round. */
  unwrapHealth() {
    if (this.model.hp < 0 || this.model.maxHp < 0) unwrap(this.model);
    if (this.proxy.hp < 0 || this.proxy.maxHp < 0) unwrap(this.proxy);
  }
}

/**
 * A fixed entity moves by exactly its velocity, with no drag.
 * @param {Entity} model
 */
export function makeWeightless(model) {
  model.collides = false;
  model.gravity = false;
  model.fixed = true;
}

/**
 * Two different writes are two hits. The same value on both entities is one write, made to each.
 * @param {number} shown @param {number} onModel @param {number} onProxy
 */
function mergedHealth(shown, onModel, onProxy) {
  if (Math.abs(onProxy - shown) <= GRAIN || onProxy === onModel || onModel <= 0) return onModel;
  return onProxy <= 0 ? 0 : onModel + onProxy - shown;
}

/**
 * Health a little below 0 is a killing blow. Only millions below, or along with `maxHp`, has it come from above.
 * @param {Entity} entity
 */
function unwrap(entity) {
  const { hp, maxHp } = entity;
  if (hp < 0 && ((hp === maxHp && hp < -1000) || (hp >= -WRAPPING_HEALTH && hp < -WRAPPING_HEALTH / 2)))
    entity.hp = MOST_HEALTH;
  if (maxHp < 0) entity.maxHp = MOST_HEALTH;
}

/** @param {unknown} value @param {number} otherwise */
function numberOr(value, otherwise) {
  return Number.isNaN(Number(value)) ? otherwise : Number(value);
}

/**
 * A part that the value lacks stays as it was.
 * @template {object} T
 * @param {T} own @param {any} value @param {string} parts
 */
function copyInto(own, value, parts) {
  for (let index = 0; value && index < parts.length; index++) {
    const part = Array.isArray(value) ? value[index] : value[parts[index]];
    if (Number.isFinite(part)) Reflect.set(own, parts[index], part);
  }
  return own;
}
