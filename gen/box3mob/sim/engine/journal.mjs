// What a run leaves for the host to read: console lines, effects, and what scripts did wrong.

/** @import {File} from "./realm.mjs" */
/** @import {Sim} from "./sim.mjs" */
/** @typedef {{tick: number, script: string, message: string}} Problem */
/** @typedef {{tick: number, type: "say" | "dialog" | "sound" | "motion", entity: any, name: string}} Effect */

const CONSOLE_LINES_PER_TICK = 32;

export class Journal {
  /** @type {{tick: number, level: string, text: string}[]} */
  console = [];
  /** @type {Problem[]} */
  faults = [];
  /** @type {Problem[]} */
  warnings = [];
  /** @type {Effect[]} */
  effects = [];
  /** Console lines are numbered so that each tick owns 32 numbers. */
  #nextLine = 0;
  #sim;
  #limit;

  /** @param {Sim} sim @param {number} limit a full list takes no more until the host empties it */
  constructor(sim, limit) {
    this.#sim = sim;
    this.#limit = limit;
  }

  /** @template T @param {T[]} list @param {T} item */
  #add(list, item) {
    // Even with no room for the rest, a run that went wrong must not look clean.
    if (list.length < this.#limit || (list === this.faults && list.length === 0)) list.push(item);
  }

  /** @param {string} level @param {unknown[]} parts */
  log(level, parts) {
    const line = Math.max(this.#nextLine, this.#sim.tick * CONSOLE_LINES_PER_TICK);
    this.#nextLine = line + 1;
    const text = parts.map(String).join(" ");
    this.#add(this.console, { tick: Math.floor(line / CONSOLE_LINES_PER_TICK), level, text });
  }

  /** @param {Effect["type"]} type @param {unknown} entity @param {unknown} name */
  effect(type, entity, name) {
    this.#add(this.effects, { tick: this.#sim.tick, type, entity, name: String(name) });
  }

  /** An exception that no script caught. @param {any} error @param {File} [loading] */
  uncaught(error, loading) {
    const stack = String(error?.stack ?? "");
    const file = this.#sim.realm.fileIn(stack) ?? loading;
    const place = file && stack.split(`${file.name}:`)[1]?.match(/^\d+/);
    const message = place ? `${error} (${file.name}:${place[0]})` : String(error);
    this.#add(this.faults, { tick: this.#sim.tick, script: file?.name ?? "unknown", message });
    this.log("error", [error]);
  }

  /**
   * Something that Box3 lets pass in silence. The blame goes by the stack, not by whose handler is running,
   * because scripts call into each other.
   * @param {string} message
   */
  misuse(message) {
    const file = this.#sim.realm.fileIn(new Error().stack ?? "");
    this.#add(file?.strict ? this.faults : this.warnings, {
      tick: this.#sim.tick,
      script: file?.name ?? "host",
      message,
    });
  }

  /** @param {string} member */
  readOnly(member) {
    this.misuse(`${member} is read-only`);
  }

  /** @param {string} member */
  unmodelled(member) {
    this.misuse(`${member} is not modelled by the mock`);
  }
}
