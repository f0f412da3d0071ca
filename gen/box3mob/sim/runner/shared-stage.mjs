// One engine for many trials in turn, since preparing a large map takes the script far longer than a chase on it.

import { scriptError } from "./always.mjs";
import { distance } from "./geometry.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Trial, Vector} from "./trial.js" */

/** For the last trial's bodies to be gone, and for the script to have noticed. */
const INTERVAL_TICKS = 8;
/**
 * Monsters think on a beat that depends on the tick and on how many came before them, and repeats after this many.
 * Every trial starts on the same beat, so that one plays out the same when it is replayed alone.
 */
const BEAT_TICKS = 24;
const MOST_PREPARING_TICKS = 20000;
const PUSHED_BLOCKS = 0.1;

export class SharedStage {
  /** @type {Run | null} */
  #run = null;
  /** @type {Map<object, Vector>} Where each entity that can be pushed was before the first trial. */
  #loose = new Map();
  #spawned = 0;
  #createRun;
  #onTick;

  /** @param {() => Run} createRun @param {() => void} onTick */
  constructor(createRun, onTick) {
    this.#createRun = createRun;
    this.#onTick = onTick;
  }

  /** An empty stage: the last one, unless something was left changed on it. @param {Trial} trial */
  runFor(trial) {
    if (this.#run && this.#isAsNew(this.#run)) this.#clear(this.#run);
    else this.#run = this.#prepare(this.#createRun());
    this.#run.restart(trial);
    return this.#run;
  }

  /** @param {Run} run */
  #isAsNew(run) {
    const isInPlace = [...this.#loose].every(([prop, low]) => distance(run.engine.boxOf(prop).lo, low) < PUSHED_BLOCKS);
    return isInPlace && run.edits.length === 0 && scriptError(run) === undefined;
  }

  /** @param {Run} run */
  #prepare(run) {
    this.#spawned = 0;
    if (scriptError(run) === undefined) run.Box3Mob.on("spawn", () => this.#spawned++);
    const isPreparing = () => scriptError(run) === undefined && !run.Box3Mob.stats().ready;
    for (let tick = 0; tick < MOST_PREPARING_TICKS && isPreparing(); tick++) this.#idle(run);
    if (scriptError(run) === undefined) this.#clear(run);
    const loose = run.props.filter((prop) => prop.collides && !prop.fixed && !prop.destroyed);
    this.#loose = new Map(loose.map((prop) => [prop, run.engine.boxOf(prop).lo]));
    return run;
  }

  /** @param {Run} run */
  #clear(run) {
    for (const player of run.players.values()) player.leave();
    run.players.clear();
    for (let tick = 0; tick < INTERVAL_TICKS; tick++) this.#idle(run);
    for (let tick = 0; tick < BEAT_TICKS && (run.engine.tick + this.#spawned) % BEAT_TICKS > 0; tick++) this.#idle(run);
  }

  /** @param {Run} run */
  #idle(run) {
    run.Box3Mob.clear();
    run.step();
    this.#onTick();
  }
}
