// An entity as scripts see it: plain data, with guards on what they may not write.
import { NAMES, namesIn } from "./facts.mjs";
import { silentSound } from "./members.mjs";
import { Quaternion } from "./quaternion.mjs";
import { RGBAColor, RGBColor } from "./vector.mjs";

/** @import {EntityRecord} from "./record.mjs" */

const RECORD = Symbol("record");

export class Entity {
  /** @param {EntityRecord} record */
  constructor(record) {
    const { sim } = record;
    const zero = () => sim.vector([0, 0, 0]);
    Object.defineProperty(this, RECORD, { value: record });
    this.id = "";
    this.position = zero();
    this.velocity = zero();
    this.mass = 1;
    this.friction = 0;
    this.restitution = 0;
    this.collides = true;
    this.fixed = false;
    this.gravity = true;
    this.hp = 100;
    this.maxHp = 100;
    this.enableDamage = false;
    this.showHealthBar = true;
    this.mesh = "";
    this.meshInvisible = false;
    this.meshScale = sim.vector([1 / 64, 1 / 64, 1 / 64]);
    this.meshOrientation = new Quaternion(0, 0, 0, 1);
    this.meshOffset = zero();
    this.meshColor = new RGBAColor(1, 1, 1, 1);
    this.meshMetalness = 0;
    this.meshEmissive = 0;
    this.meshShininess = 0;
    this.particleRate = 0;
    this.particleRateSpread = 0;
    this.particleLimit = 100;
    this.particleLifetime = 10;
    this.particleLifetimeSpread = 0;
    this.particleColor = sim.realm.Array.of();
    this.particleSize = sim.realm.Array.of(1, 1, 1, 1, 1);
    this.particleSizeSpread = 0;
    this.particleVelocity = zero();
    this.particleVelocitySpread = zero();
    this.particleAcceleration = zero();
    this.particleDamping = 0;
    this.particleNoise = 0;
    this.particleNoiseFrequency = 1;
    /** @type {object | null} */
    this.particleTarget = null;
    this.particleTargetWeight = 1;
    this.enableInteract = false;
    this.interactRadius = 16;
    this.interactHint = "";
    this.interactColor = new RGBColor(0, 1, 0);
    this.chatSound = silentSound();
    this.hurtSound = silentSound();
    this.dieSound = silentSound();
    this.interactSound = silentSound();

    this.tags = () => sim.realm.Array.from(record.tags);
    /** @param {string} tag */
    this.hasTag = (tag) => record.tags.has(tag);
    /** @param {string} tag */
    this.addTag = (tag) => record.retag(String(tag), true);
    /** @param {string} tag */
    this.removeTag = (tag) => record.retag(String(tag), false);
    this.destroy = () => record.destroy();
    /** @param {number} amount @param {{attacker?: any, damageType?: string}} [options] */
    this.hurt = (amount, options) => record.hurt(amount, options);
    /** @param {unknown} spec */
    this.sound = (spec) => sim.playSound(spec, this);
    /** @param {string} text */
    this.say = (text) => void (record.player || sim.journal.effect("say", this, text));
  }
}

export class ArenaEntity extends Entity {
  customName = "";
  showEntityName = false;
  nameRadius = 16;
  nameColor = new RGBColor(1, 1, 1);

  /**
   * Turns at once, and pitches too. Only the default `up` is modelled.
   * @param {import("./facts.mjs").Point} point @param {string} [axis] @param {import("./facts.mjs").Point} [up]
   */
  lookAt(point, axis = "Z", up = { x: 0, y: 1, z: 0 }) {
    if (up.x !== 0 || up.z !== 0) recordOf(this).sim.journal.unmodelled("entity.lookAt with a tilted up vector");
    const { x, y, z } = this.position.towards(point);
    const upright = new Quaternion(0, 0, 0, 1);
    const facingX =
      axis === "X" ? upright : axis === "Y" ? upright.rotateX(-Math.PI / 2) : upright.rotateY(-Math.PI / 2);
    this.meshOrientation.copy(facingX.rotateX(Math.atan2(y, Math.hypot(x, z))).rotateY(Math.atan2(z, x)));
  }
}

/** @param {any} entity @returns {EntityRecord} */
export const recordOf = (entity) => entity[RECORD];

/** @type {Record<string, (record: EntityRecord) => unknown>} */
const READ_ONLY = {
  destroyed: (record) => record.destroyed,
  isPlayer: (record) => record.player !== null,
  player: (record) => record.player?.facade,
  uid: (record) => record.uid,
  motion: (record) => record.motions().controller,
  anchorOffset: (record) => record.anchorOffset(),
  contactForce: (record) => record.contacts().force,
  entityContacts: (record) => record.contacts().entities,
  voxelContacts: (record) => record.contacts().voxels,
  fluidContacts: (record) => record.contacts().fluids,
};

/** @param {object} prototype @param {import("./facts.mjs").Editor} editor */
function addListedMembers(prototype, editor) {
  /** @param {string} group */
  const missing = (group) => namesIn(NAMES.objects.entity[group], editor).filter((name) => !(name in prototype));
  /** @param {string} name @param {(record: EntityRecord, argument: any) => unknown} act */
  const addMethod = (name, act) =>
    Reflect.set(
      prototype,
      name,
      /** @this {object} @param {unknown} argument */ function (argument) {
        return act(recordOf(this), argument);
      },
    );
  for (const name of missing("events")) addMethod(name, ({ events }, handler) => events.on(name.slice(2), handler));
  for (const name of missing("promises")) addMethod(name, ({ events }, filter) => events.next(name.slice(4), filter));
  for (const name of missing("methods")) addMethod(name, ({ sim }) => sim.journal.unmodelled(`entity.${name}`));
  for (const name of missing("readOnly")) {
    const read = READ_ONLY[name];
    Object.defineProperty(prototype, name, {
      get() {
        return read(this[RECORD]);
      },
      set() {
        recordOf(this).sim.journal.readOnly(`entity.${name}`);
      },
    });
  }
}

Object.defineProperty(Entity.prototype, "bounds", {
  get() {
    return this[RECORD].bounds;
  },
  set(value) {
    if (recordOf(this).allowsBounds()) recordOf(this).bounds = value;
  },
});
addListedMembers(Entity.prototype, "old");
addListedMembers(ArenaEntity.prototype, "arena");
