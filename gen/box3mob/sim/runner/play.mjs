// Plays one trial until it is decided.

import { findBreach, scriptError } from "./always.mjs";
import { Director } from "./director.mjs";
import { GOALS } from "./goals.mjs";
import { judgedIn } from "./guarantees/scene.mjs";
import { chosen } from "./measures.mjs";
import { RULES } from "./rules.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Check, Observer, Verdict, Watched} from "./trial.js" */

/** The length of a run that no goal or `until` gives one. */
const DEFAULT_SECONDS = 30;
/** Seconds that a run may go on past its end, for a rule that waits to see something through. */
const MOST_OVERTIME = 300;
const KEPT_CONSOLE_LINES = 50;

/** One check on its way to a verdict. */
class Referee {
  /** @type {number | null} */
  metAt = null;
  isDone = false;
  isPending = false;
  /** @type {((isOver: boolean) => Verdict) | undefined} */
  #judge;
  #sawSomebody = false;

  /** @param {Check} check @param {number} index @param {Run} run */
  constructor(check, index, run) {
    this.check = check;
    this.index = index;
    this.run = run;
    /** @type {number | null} */
    this.end = check.goal ? check.within : check.until;
    if (check.check.endsWith("event")) run.listen(check.name);
    if (check.check === "pickup") run.listen("pickup");
    this.#begin();
  }

  #begin() {
    const { check, run } = this;
    if (run.time >= check.after) this.#judge ??= (check.goal ? GOALS : RULES)[check.check](check, run);
  }

  /** Returns a failure, if this tick brings one. @param {boolean} isLastTick */
  review(isLastTick) {
    this.#begin();
    if (this.isDone || !this.#judge) return undefined;
    const { check, run } = this;
    const isOver = this.end === null ? isLastTick : run.nextTime > this.end;
    const { holds, found, culprit, nobody, pending, case: which } = this.#judge(isOver);
    this.#sawSomebody ||= !nobody;
    this.isPending = Boolean(pending);
    if (check.goal && holds) this.metAt = run.time;
    // A rule that had no monster to look at has proved nothing.
    const failed = check.goal ? !holds && isOver : !holds || (isOver && !this.#sawSomebody);
    this.isDone = failed || isOver || this.metAt !== null;
    if (!failed) return undefined;
    return { index: this.index, case: which, found, nobody, culprit: culprit ?? chosen(check, run.monsters)[0] };
  }
}

/**
 * @param {Run} run
 * @param {{observe?: (run: Run) => Observer, leastSeconds: number, onTick: () => void}} watchers
 */
export function play(run, { observe, leastSeconds, onTick }) {
  /** @type {object[]} */
  const failures = [];
  /** @param {{culprit?: Watched, found?: unknown, always?: string}} failure */
  const fail = ({ culprit, ...failure }) => failures.push({ ...failure, time: run.time, monster: describe(culprit) });
  /** @type {Referee[]} */
  let referees = [];
  /** @type {Observer | undefined} */
  let observer;
  try {
    referees = run.trial.checks.map((check, index) => new Referee(check, index, run));
    observer = observe?.(run);
    if (run.trial.script !== null) run.engine.load(run.trial.script);
    const director = new Director(run);
    const timed = referees.filter(({ end }) => end !== null);
    const openEnded = referees.filter(({ end }) => end === null);
    const lastCue = director.lastCue + (timed.length > 0 ? 0 : DEFAULT_SECONDS);
    let dueAt = Infinity;
    for (let isDecided = false; !isDecided || run.time < leastSeconds; ) {
      run.step();
      director.direct();
      run.look();
      director.movePlayers();
      observer?.tick();
      onTick();
      if (isDecided) continue;
      const breach = director.mishap() ?? findBreach(run);
      const broken = breach ? [breach] : timed.map((referee) => referee.review(false));
      if (run.time >= lastCue && timed.every(({ isDone }) => isDone)) dueAt = Math.min(dueAt, run.time);
      const undone = director.undone();
      const overtime = openEnded.some(({ isPending }) => isPending) ? MOST_OVERTIME : undone ? DEFAULT_SECONDS : 0;
      isDecided = run.time >= dueAt + overtime;
      const late = breach ? [] : openEnded.map((referee) => referee.review(isDecided));
      for (const failure of [...broken, ...late]) if (failure) fail(failure);
      isDecided ||= failures.length > 0;
      // It explains a goal that was missed, but is beside the point when a rule ends the run early.
      const isCutShort =
        breach || [...broken, ...late].some((each) => each && "index" in each && !run.trial.checks[each.index].goal);
      if (isDecided && undone && !isCutShort) fail(undone);
    }
  } catch (error) {
    // A script that failed to load, or map code and API calls that threw.
    fail({ always: "script_error", found: scriptError(run) ?? String(error) });
  }
  return {
    seconds: run.time,
    failures,
    met: run.trial.checks.map((_check, index) => referees[index]?.metAt ?? null),
    judged: judgedIn(run),
    console: run.engine.console.slice(0, KEPT_CONSOLE_LINES).map(({ text }) => text),
    recording: observer?.finish(),
  };
}

/** @param {Watched | undefined} watched */
function describe(watched) {
  if (!watched) return undefined;
  const { name, feet, monster, alive } = watched;
  const reason = alive && monster.inspect?.().reason;
  return { name, feet, state: reason ? `${monster.state} (${reason})` : String(monster.state) };
}
