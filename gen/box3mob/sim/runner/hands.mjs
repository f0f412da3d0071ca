// What a scripted player does to the map's own things: clicks, interaction, and answers to dialogs.

import { toPoint } from "./geometry.mjs";

/** @import {Puppet} from "../engine/engine.mjs" */
/** @import {Run} from "./run.mjs" */
/** @import {Aim, Mishap, PlayerPlan} from "./trial.js" */

const READING_SECONDS = 0.5;

export class Hands {
  /** @type {Mishap | undefined} */
  mishap;
  /** @type {string[]} What it will interact with as soon as it can. */
  #wanted = [];
  /** @type {object | undefined} */
  #reading;
  #readAt = 0;
  #answers;
  #name;
  #puppet;
  #run;

  /** @param {PlayerPlan} plan @param {Puppet} puppet @param {Run} run */
  constructor(plan, puppet, run) {
    this.#answers = [...plan.answers];
    this.#name = plan.name;
    this.#puppet = puppet;
    this.#run = run;
  }

  /** With nothing to aim at, it points at the sky. @param {Aim} aim @param {string} button */
  click({ target, at }, button) {
    const { x, y, z } = this.#puppet.feet();
    const aim = target ? this.#run.target(target) : toPoint(at ?? [x, y + 100, z]);
    if (aim && !aim.destroyed) this.#puppet.click(aim, button);
    else this.mishap ??= { always: "no_target", found: [this.#name, target] };
  }

  /** @param {string} target */
  interact(target) {
    if (!this.#wanted.includes(target)) this.#wanted.push(target);
  }

  /** What it was told to do and has not done. @returns {Mishap | undefined} */
  undone() {
    if (this.#wanted.length > 0) return { always: "no_interaction", found: [this.#name, this.#wanted[0]] };
    if (this.#answers.length > 0) return { always: "no_question", found: [this.#name, String(this.#answers[0])] };
    return undefined;
  }

  act() {
    const { time, watched } = this.#run;
    const dialog = this.#puppet.dialogs.shown;
    if (dialog !== this.#reading) [this.#reading, this.#readAt] = [dialog, time + READING_SECONDS];
    if (dialog && time >= this.#readAt) this.#answer(dialog);
    if (dialog || this.#wanted.length === 0) return;
    const target = this.#run.target(this.#wanted[0]);
    if (target && this.#puppet.interact(watched.get(target)?.monster.entity ?? target)) this.#wanted.shift();
  }

  /** A text is clicked away. A question takes the next answer, and is closed if there is none. @param {import("../engine/dialogs.mjs").Dialog} dialog */
  #answer({ type, options }) {
    const { dialogs } = this.#puppet;
    const answer = type === "text" ? "" : (this.#answers.shift() ?? null);
    if (type !== "select" || answer === null) return dialogs.answer(answer);
    const text = String(answer);
    const index = options.includes(text) ? options.indexOf(text) : options.findIndex((each) => each.includes(text));
    if (index < 0) this.mishap ??= { always: "no_option", found: [this.#name, text, options.join(" | ")] };
    return dialogs.answer(index < 0 ? null : index);
  }
}
