// A mock of the Box3 server: its measured physics and its script API, traps included. See docs/mock.md.
import { CONTACT_EVENTS, raiseContactEvents } from "./contacts.mjs";
import { ID_MASK, TICK_MS } from "./facts.mjs";
import { createGlobals, tameBuiltins } from "./globals.mjs";
import { Player } from "./player.mjs";
import { addRecord } from "./record.mjs";
import { regroup } from "./selectors.mjs";
import { Sim } from "./sim.mjs";
import { noticeDeath, showState, takeWrites } from "./sync.mjs";
import { createVoxels } from "./voxels.mjs";
import { createWorld } from "./world.mjs";
import { updateZones } from "./zones.mjs";

/** @import {EntityRecord} from "./record.mjs" */
/** @typedef {import("./sim.mjs").Options} Options */
/** @typedef {Player} Puppet */

/** @param {Options} options */
export function createEngine(options) {
  return new Engine(options);
}

export class Engine {
  #sim;
  #skipTick;
  #revealShape;
  /** Time spent inside script handlers in the last step, without the mock's own work. */
  lastPassMs = 0;

  /** @param {Options} options */
  constructor(options) {
    const sim = new Sim(options);
    const { voxels, revealShape } = createVoxels(sim);
    this.#sim = sim;
    this.#skipTick = options.skipTick;
    this.#revealShape = revealShape;
    this.world = createWorld(sim);
    this.voxels = voxels;
    this.api = createGlobals(sim, { world: this.world, voxels });
    sim.realm.api = this.api;
    tameBuiltins(sim, options.seed ?? 1);
    this.console = sim.journal.console;
    this.faults = sim.journal.faults;
    this.warnings = sim.journal.warnings;
    this.effects = sim.journal.effects;
    for (const config of options.entities ?? []) {
      showState(addRecord(sim, { friction: 1, ...config }));
      sim.quotaLeft--;
    }
  }

  get tick() {
    return this.#sim.tick;
  }

  /**
   * Makes a file that scripts can require. A `shared` one is compiled once for all the engines of a process.
   * @param {string} name @param {string} source
   */
  addFile(name, source, { strict = false, shared = false } = {}) {
    this.#sim.realm.addFile(name, source, strict, shared);
  }

  /** Runs a file as at map load, and returns its exports. @param {string} source @returns {any} */
  load(source, { name = "index.js", strict = false } = {}) {
    const { realm } = this.#sim;
    return realm.start(realm.addFile(name, source, strict));
  }

  /** @param {import("./player.mjs").PlayerOptions} options */
  addPlayer(options) {
    return new Player(this.#sim, options);
  }

  /** One tick: the last pass's writes, a physics step, then a pass. */
  step() {
    const sim = this.#sim;
    sim.scheduler.scriptMs = 0;
    // Promises that the host settled since the last step belong to the last pass.
    sim.realm.runJobs();
    sim.tick++;
    if (this.#skipTick?.(sim.tick)) {
      // The last pass is still running, so none of its writes have arrived.
      sim.grid.swapUnsent();
      this.#stepPhysics();
      sim.grid.swapUnsent();
    } else {
      const removed = this.#applyWrites();
      this.#stepPhysics();
      this.#runPass(removed);
    }
    this.lastPassMs = sim.scheduler.scriptMs;
  }

  /** Every entity that is not yet destroyed, whatever scripts have done to the queries. @returns {any[]} */
  entities() {
    return this.#sim.records.map((record) => record.entity);
  }

  /** The solver's box, unrounded. @param {object} entity */
  boxOf(entity) {
    const { centre, half } = this.#recordOf(entity).body;
    return {
      lo: [centre[0] - half[0], centre[1] - half[1], centre[2] - half[2]],
      hi: [centre[0] + half[0], centre[1] + half[1], centre[2] + half[2]],
    };
  }

  /** The solver's velocity, unrounded. @param {object} entity */
  velocityOf(entity) {
    return Array.from(this.#recordOf(entity).body.velocity);
  }

  /** The id of the block at a point, without its rotation. @param {number} x @param {number} y @param {number} z */
  blockAt(x, y, z) {
    return this.#sim.grid.at(Math.floor(x), Math.floor(y), Math.floor(z)) & ID_MASK;
  }

  /** @param {object} entity */
  #recordOf(entity) {
    const record = this.#sim.recordOf.get(entity);
    if (!record) throw new TypeError(`expected an entity of this engine, got ${entity}`);
    return record;
  }

  /** Returns the entities that the pass destroyed. */
  #applyWrites() {
    const sim = this.#sim;
    const { solver } = sim;
    /** @type {EntityRecord[]} */
    const removed = [];
    for (const record of sim.records) {
      noticeDeath(record);
      if (record.doomed) removed.push(record);
      else takeWrites(record);
    }
    if (removed.length > 0) sim.records = sim.records.filter((record) => !record.doomed);
    if (sim.needsRegroup || removed.length > 0) {
      solver.bodies = sim.records.map((record) => record.body);
      regroup(sim);
    }
    for (const player of sim.players) player.dead = !(player.entity.hp > 0);
    solver.gravity = Number(this.world.gravity) || 0;
    solver.airFriction = Number(this.world.airFriction) || 0;
    if (sim.grid.unsent.size > 0) sim.grid.unsent.clear();
    return removed;
  }

  #stepPhysics() {
    const sim = this.#sim;
    for (const player of sim.players) player.drive();
    sim.solver.step();
    const worldListens = CONTACT_EVENTS.some((name) => sim.events.hears(name));
    for (const record of sim.records) {
      if (worldListens || !record.events.isSilent()) raiseContactEvents(record);
    }
  }

  /**
   * Queues what opens the next pass: who has gone, who has joined, then the tick. So the first pass has no `onTick`.
   * @param {EntityRecord[]} removed @param {EntityRecord[]} joined
   */
  #raiseTick(removed, joined) {
    const sim = this.#sim;
    const { tick, passTick: prevTick } = sim;
    const announce = () => {
      for (const { entity, events, player } of removed) {
        if (player) sim.deliver("PlayerLeave", null, { tick, entity });
        sim.deliver("Destroy", events, { tick, entity });
        sim.deliver("EntityDestroy", null, { tick, entity });
      }
      for (const { entity } of joined) sim.deliver("PlayerJoin", null, { tick, entity });
      const ticks = tick - prevTick;
      sim.deliver("Tick", null, { tick, prevTick, skip: ticks > 1, elapsedTimeMS: ticks * TICK_MS });
    };
    sim.scheduler.at(tick * TICK_MS, announce, true);
    sim.passTick = tick;
  }

  /** @param {EntityRecord[]} removed */
  #runPass(removed) {
    const sim = this.#sim;
    if (sim.passTick === 0) this.#revealShape();
    const joined = sim.records.filter((record) => !record.listed);
    this.#raiseTick(removed, joined);
    for (const record of sim.records) {
      showState(record);
      record.contactLists?.refresh();
      record.listed = true;
    }
    for (const record of removed) {
      record.destroyed = true;
      // Or a chain of bodies that once touched would keep each other in memory.
      record.body.touches.clear();
      record.body.earlierTouches.clear();
      record.events.close("Destroy");
    }
    updateZones(sim);
    sim.scheduler.deliverBefore(sim.tick);
    sim.realm.runJobs();
  }
}
