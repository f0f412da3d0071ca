// The engine's side of an entity. Nothing here calls the script-facing methods, which scripts may replace.
import { Body } from "./body.mjs";
import { ContactLists } from "./contacts.mjs";
import { ArenaEntity, Entity } from "./entity.mjs";
import { Emitter } from "./events.mjs";
import { NAMES, namesIn } from "./facts.mjs";
import { guardedVector } from "./members.mjs";
import { Motions } from "./motion.mjs";
import { Quaternion } from "./quaternion.mjs";
import { Shown, takeWrites } from "./sync.mjs";
import { RGBAColor, RGBColor, Vector3 } from "./vector.mjs";

/** @import {Sim} from "./sim.mjs" */

export class EntityRecord {
  body = new Body();
  shown = new Shown();
  /** @type {Set<string>} */
  tags = new Set();
  /** @type {import("./player.mjs").Player | null} */
  player = null;
  /** Whether queries find it. */
  listed = true;
  /** Whether a pass has been shown its box: rays miss it until then. */
  placed = false;
  /** `destroy()` was called, and takes effect after the pass. */
  doomed = false;
  destroyed = false;
  /** @type {import("./sim.mjs").Mesh | undefined} */
  mesh = undefined;
  scale = new Float64Array(3);
  orientation = Float64Array.of(0, 0, 0, 1);
  /** What `anchorOffset` reads. */
  anchor = new Float64Array(3);
  /** From the box's centre to `position`. */
  offset = new Float64Array(3);
  /** @type {{attacker: unknown, damageType: string} | null} The blow that took the last hit point in this pass. */
  lastBlow = null;
  /** @type {ContactLists | null} Kept up only once a script has looked. */
  contactLists = null;
  /** @type {Motions | null} */
  #motions = null;
  /** @type {Vector3 | null} */
  #anchorOffset = null;

  /** @param {Sim} sim */
  constructor(sim) {
    this.sim = sim;
    this.uid = ++sim.lastUid;
    this.events = new Emitter(sim);
    this.boundsValues = Float64Array.of(1, 1, 1);
    this.ownBounds = guardedVector(sim, this.boundsValues, () => this.allowsBounds());
    /** @type {any} What `entity.bounds` holds. */
    this.bounds = this.ownBounds;
    /** @type {any} */
    this.entity = sim.editor === "arena" ? new ArenaEntity(this) : new Entity(this);
    this.body.owner = this;
  }

  allowsBounds() {
    const allowed = this.entity.mesh === "" && !this.player;
    if (!allowed) this.sim.journal.readOnly("entity.bounds of a model or player");
    return allowed;
  }

  anchorOffset() {
    this.#anchorOffset ??= guardedVector(this.sim, this.anchor, () => this.sim.journal.readOnly("entity.anchorOffset"));
    return this.#anchorOffset;
  }

  contacts() {
    this.contactLists ??= new ContactLists(this);
    return this.contactLists;
  }

  motions() {
    this.#motions ??= new Motions(this);
    return this.#motions;
  }

  /** @param {string} tag @param {boolean} present */
  retag(tag, present) {
    if (this.tags.has(tag) === present) return;
    if (present) this.tags.add(tag);
    else this.tags.delete(tag);
    this.sim.needsRegroup = true;
  }

  destroy() {
    if (this.player || this.doomed) return;
    this.doomed = true;
    this.sim.quotaLeft++;
  }

  /** @param {number} amount @param {{attacker?: any, damageType?: string}} [options] */
  hurt(amount, options) {
    const { entity, sim } = this;
    const damage = Number(amount);
    if (this.destroyed || !entity.enableDamage || !(entity.hp > 0) || Number.isNaN(damage)) return;
    entity.hp = damage < 0 ? Math.min(entity.maxHp, entity.hp - damage) : Math.max(0, entity.hp - damage);
    const attacker = sim.recordOf.has(options?.attacker) ? options?.attacker : null;
    const blow = { attacker, damageType: String(options?.damageType ?? "") };
    if (entity.hp <= 0) this.lastBlow = blow;
    if (damage > 0) this.playOwnSound("hurtSound");
    sim.raise("TakeDamage", this.events, { entity, damage, ...blow });
  }

  /** These play at a fixed point, so no entity owns them. An unknown one is silent. @param {"hurtSound" | "dieSound"} field */
  playOwnSound(field) {
    const sample = this.entity[field]?.sample;
    if (this.sim.sounds.has(sample)) this.sim.journal.effect("sound", null, sample);
  }
}

const CONFIG_KEYS = { arena: namesIn(NAMES.createEntityKeys, "arena"), old: namesIn(NAMES.createEntityKeys, "old") };

/** @param {any} value an array, or an object with these fields @param {string} fields */
const components = (value, fields) => [...fields].map((field, i) => (Array.isArray(value) ? value[i] : value[field]));

/** Copies one config value over an entity's default. @param {EntityRecord} record @param {string} key @param {any} value */
function configure(record, key, value) {
  const { entity, sim } = record;
  const current = entity[key];
  if (key === "mesh" || key === "id") entity[key] = String(value);
  else if (value === undefined || key === "anchorOffset") return;
  else if (key === "tags") record.tags = new Set(Array.from(typeof value === "function" ? value() : value, String));
  else if (key === "particleTarget") entity[key] = value;
  else if (typeof current !== "object") entity[key] = typeof current === "boolean" ? Boolean(value) : value;
  else if (value === null) throw new sim.realm.Error(`createEntity: ${key} is null`);
  else if (key === "bounds") record.boundsValues.set(components(value, "xyz"));
  else if (current instanceof Vector3) entity[key] = sim.vector(components(value, "xyz"));
  else if (current instanceof Quaternion) entity[key].set(...components(value, "wxyz"));
  else if (current instanceof RGBColor || current instanceof RGBAColor) entity[key].set(...components(value, "rgba"));
  else if (Array.isArray(current)) entity[key] = sim.realm.Array.from(value, (item) => item?.clone?.() ?? item);
  else Object.assign(current, value);
}

/** Adds an entity. Keys that are not config keys are dropped in silence. @param {Sim} sim @param {any} config */
export function addRecord(sim, config) {
  const record = new EntityRecord(sim);
  for (const key of CONFIG_KEYS[sim.editor]) if (key in config) configure(record, key, config[key]);
  takeWrites(record);
  sim.records.push(record);
  sim.recordOf.set(record.entity, record);
  sim.needsRegroup = true;
  return record;
}
