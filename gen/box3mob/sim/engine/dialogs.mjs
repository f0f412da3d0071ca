// The dialogs that scripts have opened for one player. They follow the engine's published types; none was measured.
import { TICK_MS } from "./facts.mjs";

/**
 * @typedef {object} Dialog
 * @property {"text" | "select" | "input"} type
 * @property {string} content
 * @property {string[]} options
 * @property {(response: unknown) => void} resolve
 */

const TYPES = ["text", "select", "input"];

export class Dialogs {
  /** @type {Dialog[]} Oldest first. The player sees one at a time. */
  #open = [];
  #sim;
  #entity;

  /** @param {import("./sim.mjs").Sim} sim @param {object} entity */
  constructor(sim, entity) {
    this.#sim = sim;
    this.#entity = entity;
  }

  /** @returns {Dialog | undefined} */
  get shown() {
    return this.#open[0];
  }

  /** `player.dialog`: a promise that also has `cancel`. @param {any} params */
  open(params) {
    const { realm, journal } = this.#sim;
    const { type, title = "", content = "", options = [] } = params ?? {};
    if (!TYPES.includes(type)) throw new realm.Error(`dialog: type must be text, select or input, got ${type}`);
    /** @type {Dialog} */
    const dialog = { type, content: String(content), options: Array.from(options, String), resolve() {} };
    const promise = new realm.Promise((resolve) => Object.assign(dialog, { resolve }));
    this.#open.push(dialog);
    journal.effect("dialog", this.#entity, [title, content, ...dialog.options].filter(Boolean).join("\n"));
    return Object.assign(promise, { cancel: () => this.#close(dialog, null) });
  }

  cancelAll() {
    for (const dialog of [...this.#open]) this.#close(dialog, null);
  }

  /** Replies to the shown dialog with an option's index or the typed text; null closes it. @param {number | string | null} reply */
  answer(reply) {
    const dialog = this.shown;
    if (!dialog) throw new RangeError("no dialog is open");
    if (reply === null) return this.#close(dialog, null);
    if (dialog.type !== "select") return this.#close(dialog, dialog.type === "text" ? "success" : String(reply));
    const value = typeof reply === "number" ? dialog.options[reply] : undefined;
    if (value === undefined) throw new RangeError(`the dialog has no option with the index ${reply}`);
    return this.#close(dialog, Object.assign(new this.#sim.realm.global.Object(), { index: reply, value }));
  }

  /** Like any event, the response reaches scripts a pass late. @param {Dialog} dialog @param {unknown} response */
  #close(dialog, response) {
    if (!this.#open.includes(dialog)) return;
    this.#open.splice(this.#open.indexOf(dialog), 1);
    const { scheduler, tick } = this.#sim;
    scheduler.at(tick * TICK_MS, () => scheduler.call(dialog.resolve, response));
  }
}
