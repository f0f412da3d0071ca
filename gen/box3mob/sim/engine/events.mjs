// Events and timers. Both wait in one queue, and a pass delivers only what is stamped before its own tick.
import { performance } from "node:perf_hooks";
import { TICK_MS } from "./facts.mjs";

/** @import {Sim} from "./sim.mjs" */
/** @typedef {{handler: (event: any) => void, reject?: (error: Error) => void}} Listener */

const LEAST_DELAY_MS = 0.7;

export class Scheduler {
  /** @type {{time: number, run: () => void}[]} In order of time, then of queueing. */
  #queue = [];
  #delivered = 0;
  /** Game time in milliseconds: the stamp of what is being delivered. */
  now = 0;
  /** Real time spent inside scripts in this step. */
  scriptMs = 0;
  /** When the running handler began, on the real clock; 0 outside handlers. */
  handlerStart = 0;
  #sim;

  /** @param {Sim} sim */
  constructor(sim) {
    this.#sim = sim;
  }

  /** @param {number} time @param {() => void} run @param {boolean} [first] ahead of others with the same stamp */
  at(time, run, first = false) {
    const queue = this.#queue;
    let place = queue.length;
    while (place > this.#delivered && (first ? queue[place - 1].time >= time : queue[place - 1].time > time)) place--;
    queue.splice(place, 0, { time, run });
  }

  /** @param {number} tick */
  deliverBefore(tick) {
    const queue = this.#queue;
    while (this.#delivered < queue.length && queue[this.#delivered].time < tick * TICK_MS) {
      const { time, run } = queue[this.#delivered++];
      this.now = time;
      run();
    }
    queue.splice(0, this.#delivered);
    this.#delivered = 0;
    this.now = tick * TICK_MS;
  }

  /** Runs script code and the promise jobs that it starts. @param {(event: any) => void} handler @param {unknown} [event] */
  call(handler, event) {
    this.handlerStart = performance.now();
    try {
      handler(event);
    } catch (error) {
      this.#sim.journal.uncaught(error);
    }
    this.#sim.realm.runJobs();
    this.scriptMs += performance.now() - this.handlerStart;
    this.handlerStart = 0;
  }
}

/** The events of one object, by the name that follows `on` and `next`. */
export class Emitter {
  /** @type {Map<string, Set<Listener>> | null} Most entities never get a listener. */
  #listeners = null;
  #sim;

  /** @param {Sim} sim */
  constructor(sim) {
    this.#sim = sim;
  }

  /** @param {string} name */
  hears(name) {
    return Boolean(this.#listeners?.get(name)?.size);
  }

  isSilent() {
    return this.#listeners === null;
  }

  /** @param {string} name @param {Listener["handler"]} handler @param {Listener["reject"]} [reject] */
  on(name, handler, reject) {
    this.#listeners ??= new Map();
    const listeners = this.#listeners.get(name) ?? new Set();
    const listener = { handler, reject };
    this.#listeners.set(name, listeners.add(listener));
    return {
      cancel: () => void listeners.delete(listener),
      resume: () => void listeners.add(listener),
      active: () => listeners.has(listener),
    };
  }

  /** @param {string} name @param {(event: any) => boolean} [filter] */
  next(name, filter) {
    return new this.#sim.realm.Promise((resolve, reject) => {
      /** @param {unknown} event */
      const handler = (event) => {
        if (filter && !filter(event)) return;
        token.cancel();
        resolve(event);
      };
      const token = this.on(name, handler, reject);
    });
  }

  /** @param {string} name @param {object} event */
  deliver(name, event) {
    const listeners = this.#listeners?.get(name);
    for (const listener of listeners ? [...listeners] : []) {
      if (listeners?.has(listener)) this.#sim.scheduler.call(listener.handler, event);
    }
  }

  /** Drops all listeners but those of one event, and rejects the promises among them. @param {string} spared */
  close(spared) {
    for (const [name, listeners] of this.#listeners ?? []) {
      if (name === spared) continue;
      for (const { reject } of listeners) reject?.(new this.#sim.realm.Error("entity destroyed"));
      listeners.clear();
    }
  }
}

/** @param {Sim} sim */
export function createTimers({ scheduler, realm }) {
  /** @type {Set<unknown>} */
  const running = new Set();
  let lastId = 0;
  /** @param {boolean} repeats */
  const timer =
    (repeats) =>
    /** @param {() => void} handler @param {number} [ms] */
    (handler, ms) => {
      const id = ++lastId;
      const delay = Math.max(LEAST_DELAY_MS, Number(ms) || 0);
      const fire = () => {
        if (!running.has(id)) return;
        if (repeats) scheduler.at(scheduler.now + delay, fire);
        else running.delete(id);
        scheduler.call(handler);
      };
      running.add(id);
      scheduler.at(scheduler.now + delay, fire);
      return id;
    };
  const setTimeout = timer(false);
  /** @param {unknown} id */
  const clear = (id) => void running.delete(id);
  return {
    setTimeout,
    setInterval: timer(true),
    clearTimeout: clear,
    clearInterval: clear,
    /** @param {number} ms */
    sleep: (ms) => new realm.Promise((resolve) => setTimeout(() => resolve(undefined), ms)),
  };
}
