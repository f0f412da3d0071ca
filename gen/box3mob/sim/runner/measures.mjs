// What goals and rules both measure.

import { holdsFeet } from "./geometry.mjs";
import { isNamed } from "./run.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Check, Watched} from "./trial.js" */

/** @param {Check} check @param {Watched[]} monsters */
export const chosen = ({ who }, monsters) => monsters.filter((watched) => isNamed(watched, who));

/** Returns a function that gives the check's hits that are new since its last call. @param {Check} check @param {Run} run */
export function hitFeed({ who, target, type, after }, run) {
  let seen = 0;
  return () => {
    const hits = run.hits.slice(seen);
    seen = run.hits.length;
    return hits.filter(
      (hit) =>
        hit.time >= after &&
        isNamed(hit.attacker, who) &&
        (!type || hit.type === type) &&
        (!target || hit.victim === run.target(target) || run.watched.get(hit.victim)?.name === target),
    );
  };
}

/** @param {Check} check @param {Run} run */
export function countEvents({ name, reason, skill, who, after }, run) {
  const heard = run.events.get(name) ?? [];
  /** @param {any} event */
  const matches = (event) =>
    (!reason || event.reason === reason) &&
    (!skill || event.skill === skill) &&
    isNamed(run.watched.get(event?.monster) ?? event?.monster, who);
  return heard.filter(({ time, event }) => time >= after && matches(event)).length;
}

/** @param {Check} check @param {Run} run */
export function consoleLines({ after }, run) {
  return run.engine.console.filter(({ tick }) => run.timeOf(tick) >= after).map(({ text }) => text);
}

/** Returns a function that counts the cells of an area that have changed since now. @param {Check} area @param {Run} run */
export function blockChanges(area, { edits }) {
  const changed = new Set();
  let seen = edits.length;
  return () => {
    for (; seen < edits.length; seen++) if (holdsFeet(area, edits[seen].cell)) changed.add(String(edits[seen].cell));
    return changed.size;
  };
}

/** @param {Check} check @param {Run} run */
export function expression({ code }, run) {
  const evaluate = run.compileExpression(code);
  return () => {
    const value = evaluate();
    return { holds: Boolean(value), found: String(value) };
  };
}
