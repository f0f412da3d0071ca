// The state that the parts of the mock share.
import { Emitter, Scheduler } from "./events.mjs";
import { TICK_MS } from "./facts.mjs";
import { Grid } from "./grid.mjs";
import { Journal } from "./journal.mjs";
import { Realm } from "./realm.mjs";
import { Solver } from "./solver.mjs";
import { OldVector3, Vector3 } from "./vector.mjs";

/** @import {EntityRecord} from "./record.mjs" */

/**
 * @typedef {object} Mesh
 * @property {number[]} size in model voxels
 * @property {number[]} [drawnSize] of a model with a custom hit box, which `size` then gives
 * @property {number[]} [anchor] the model's `anchorOffset`
 * @property {Record<string, number>} [motions] lengths in seconds, by name
 *
 * @typedef {object} Options
 * @property {import("./grid.mjs").Terrain} terrain
 * @property {import("./facts.mjs").Editor} [editor] "arena" unless given
 * @property {number} [gravity]
 * @property {number} [airFriction]
 * @property {Record<string, Mesh>} [meshes] by path
 * @property {string[]} [sounds] paths
 * @property {Record<string, any>[]} [entities] those placed in the editor, as for `createEntity`
 * @property {number} [quota] the most entities, players aside
 * @property {(tick: number) => boolean} [skipTick] true: the script is late, and physics steps without it
 * @property {number} [seed] of the scripts' `Math.random`
 * @property {number} [logLimit] the longest that each of console, effects, faults and warnings grows
 * @property {import("./realm.mjs").Sandbox} [sandbox] one that an earlier engine, which is never stepped again, has warmed up
 */

export class Sim {
  tick = 0;
  /** The tick of the latest pass, which scripts read as `world.currentTick`. */
  passTick = 0;
  /** @type {EntityRecord[]} Oldest first. */
  records = [];
  /** @type {WeakMap<object, EntityRecord>} */
  recordOf = new WeakMap();
  /** @type {import("./zones.mjs").Zone[]} */
  zones = [];
  /** @type {string[][]} Pairs of selectors that do not collide. */
  filters = [];
  needsRegroup = false;
  /** @type {Set<import("./player.mjs").Player>} */
  players = new Set();
  lastUid = 0;

  /** @param {Options} options */
  constructor(options) {
    this.editor = options.editor ?? "arena";
    if (this.editor !== "arena" && this.editor !== "old") {
      throw new RangeError(`editor must be "arena" or "old", got ${this.editor}`);
    }
    this.Vector = this.editor === "arena" ? Vector3 : OldVector3;
    this.meshes = new Map(Object.entries(options.meshes ?? {}));
    this.sounds = new Set(options.sounds);
    this.quotaLeft = options.quota ?? 3400;
    this.grid = new Grid(options.terrain);
    /** @type {Solver} */
    this.solver = new Solver(this.grid);
    this.solver.gravity = options.gravity ?? this.solver.gravity;
    this.solver.airFriction = options.airFriction ?? this.solver.airFriction;
    /** @type {Journal} */
    this.journal = new Journal(this, options.logLimit ?? 10000);
    /** @type {Realm} */
    this.realm = new Realm((error, file) => this.journal.uncaught(error, file), options.sandbox);
    /** @type {Scheduler} */
    this.scheduler = new Scheduler(this);
    /** @type {Emitter} The world's own events. */
    this.events = new Emitter(this);
  }

  /**
   * Queues an event, which the first pass after `tick` delivers.
   * @param {string} name @param {Emitter | null} source @param {object} fields
   */
  raise(name, source, fields, tick = this.tick) {
    const event = { tick, ...fields };
    this.scheduler.at(tick * TICK_MS, () => this.deliver(name, source, event));
  }

  /**
   * The world hears of an event before its source does, except of a death.
   * @param {string} name @param {Emitter | null} source @param {object} event
   */
  deliver(name, source, event) {
    for (const emitter of name === "Die" ? [source, this.events] : [this.events, source]) emitter?.deliver(name, event);
  }

  /** @param {ArrayLike<number>} xyz */
  vector(xyz) {
    return new this.Vector(xyz[0], xyz[1], xyz[2]);
  }

  /** Plays a sound, or throws as Box3 does. @param {any} spec @param {unknown} entity */
  playSound(spec, entity) {
    const sample = typeof spec === "string" ? spec : spec?.sample;
    if (!this.sounds.has(sample)) throw new this.realm.Error(`unknown sound: ${sample}`);
    if (spec.pitch < 0.1) throw new this.realm.Error(`pitch must be at least 0.1, got ${spec.pitch}`);
    if (spec.gain !== 0) this.journal.effect("sound", entity, sample);
    return this.editor === "arena" ? { pause() {}, resume() {}, stop() {}, setCurrentTime() {} } : undefined;
  }
}
