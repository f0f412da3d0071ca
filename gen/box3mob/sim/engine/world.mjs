// The scripts' `world`.
import { complete } from "./members.mjs";
import { overlaps, raycast } from "./rays.mjs";
import { addRecord } from "./record.mjs";
import { matcher } from "./selectors.mjs";
import { Zone } from "./zones.mjs";

/** @import {Point} from "./facts.mjs" */
/** @import {EntityRecord} from "./record.mjs" */

/** @param {import("./sim.mjs").Sim} sim */
export function createWorld(sim) {
  /** @param {(record: EntityRecord) => boolean} test */
  const entitiesWhere = (test) => {
    const found = new sim.realm.Array();
    for (const record of sim.records) if (record.listed && test(record)) found.push(record.entity);
    return found;
  };
  /** @param {string[][]} filters */
  const setFilters = (filters) => {
    sim.filters = filters;
    sim.needsRegroup = true;
  };
  /** @param {string} a @param {string} b */
  const filtersBut = (a, b) => sim.filters.filter(([p, q]) => !(p === a && q === b) && !(p === b && q === a));

  const members = {
    gravity: sim.solver.gravity,
    airFriction: sim.solver.airFriction,
    entityQuota: () => sim.quotaLeft,
    /** @param {object} config */
    createEntity(config = {}) {
      if (sim.quotaLeft <= 0) {
        sim.journal.log("error", ["entity limit exceeded"]);
        return null;
      }
      const { entity } = addRecord(sim, config);
      sim.quotaLeft--;
      sim.raise("EntityCreate", null, { entity });
      return entity;
    },
    /** @param {string} selector */
    querySelectorAll: (selector) => entitiesWhere(matcher(selector)),
    /** @param {string} selector */
    querySelector: (selector) => entitiesWhere(matcher(selector))[0] ?? null,
    /** @param {string} selector @param {object} entity */
    testSelector(selector, entity) {
      const record = sim.recordOf.get(entity);
      return record !== undefined && matcher(selector)(record);
    },
    /** @param {{lo: Point, hi: Point}} box */
    searchBox: (box) => entitiesWhere((record) => overlaps(record, box)),
    /** @param {Point} origin @param {Point} direction @param {import("./rays.mjs").RayOptions} [options] */
    raycast: (origin, direction, options) => raycast(sim, origin, direction, options),
    /** @param {string} a @param {string} b */
    addCollisionFilter: (a, b) => setFilters([...filtersBut(a, b), [a, b]]),
    /** @param {string} a @param {string} b */
    removeCollisionFilter: (a, b) => setFilters(filtersBut(a, b)),
    clearCollisionFilters: () => setFilters([]),
    collisionFilters: () => sim.realm.Array.from(sim.filters, (pair) => sim.realm.Array.from(pair)),
    /** @param {object} config */
    addZone: (config = {}) => new Zone(sim, config).facade,
    /** @param {object} facade */
    removeZone: (facade) => sim.zones.find((zone) => zone.facade === facade)?.remove(),
    zones: () => sim.realm.Array.from(sim.zones, (zone) => zone.facade),
    /** @param {string} text */
    say: (text) => sim.journal.effect("say", null, text),
    /** @param {unknown} spec */
    sound: (spec) => sim.playSound(spec, null),
  };
  if (sim.editor === "arena") {
    Object.defineProperty(members, "useOBB", {
      get: () => false,
      set: (on) => on && sim.journal.unmodelled("world.useOBB"),
      enumerable: true,
    });
  }
  return complete(sim, "world", members, { currentTick: () => sim.passTick }, sim.events);
}
