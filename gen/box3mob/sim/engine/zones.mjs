// Zones: boxes that notice colliding entities, and may push them.
import { Emitter } from "./events.mjs";
import { complete } from "./members.mjs";
import { overlaps } from "./rays.mjs";
import { matcher } from "./selectors.mjs";
import { Bounds3 } from "./vector.mjs";

/** @import {EntityRecord} from "./record.mjs" */
/** @import {Sim} from "./sim.mjs" */

const MOST_ZONES = 128;

export class Zone {
  /** @type {Set<EntityRecord>} */
  #inside = new Set();
  #sim;
  #events;
  #matches;

  /** @param {Sim} sim @param {any} config */
  constructor(sim, config) {
    if (sim.zones.length >= MOST_ZONES) throw new sim.realm.Error("too many zones");
    /** @param {any} value */
    const vector = (value) => sim.vector(Array.isArray(value) ? value : [value?.x ?? 0, value?.y ?? 0, value?.z ?? 0]);
    const { selector = "*", bounds, force } = config;
    this.#sim = sim;
    this.#events = new Emitter(sim);
    // Read once: changing `selector` later has no effect.
    this.#matches = matcher(selector);
    const members = {
      ...config,
      selector,
      bounds: new Bounds3(vector(bounds?.lo), vector(bounds?.hi)),
      force: vector(force),
      entities: () => sim.realm.Array.from(this.#inside, (record) => record.entity),
      remove: () => this.remove(),
    };
    this.facade = complete(sim, "zone", members, {}, this.#events);
    sim.zones.push(this);
  }

  remove() {
    for (const { body } of this.#inside) body.push.fill(0);
    this.#sim.zones = this.#sim.zones.filter((zone) => zone !== this);
  }

  update() {
    const sim = this.#sim;
    const { bounds, force, massScale } = this.facade;
    const before = this.#inside;
    this.#inside = new Set(sim.records.filter((it) => it.body.collides && this.#matches(it) && overlaps(it, bounds)));
    for (const record of before) {
      if (!this.#inside.has(record)) sim.raise("Leave", this.#events, { entity: record.entity });
    }
    for (const record of this.#inside) {
      if (!before.has(record)) sim.raise("Enter", this.#events, { entity: record.entity });
      // Assumed: at massScale 1 the force acts like gravity, at 0 like a wind.
      const gain = massScale + (1 - massScale) / record.body.mass;
      for (const [a, part] of [force.x, force.y, force.z].entries()) record.body.push[a] += gain * part;
    }
  }
}

/** @param {Sim} sim */
export function updateZones(sim) {
  if (sim.zones.length === 0) return;
  for (const { body } of sim.records) body.push.fill(0);
  for (const zone of sim.zones) zone.update();
}
