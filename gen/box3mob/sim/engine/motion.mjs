// `entity.motion`, which only Arena has. Nothing is drawn: a clip is a name and a length.
import { Emitter } from "./events.mjs";
import { TICK_MS } from "./facts.mjs";

/** @typedef {{handler: object, events: Emitter, names: string[], ms: number}} Clip */

export class Motions {
  /** @type {{clip: Clip, endsAt: number, pausedAt?: number} | null} */
  #playing = null;
  /** @type {string | null} */
  #background = null;
  #record;

  /** @param {import("./record.mjs").EntityRecord} record */
  constructor(record) {
    this.#record = record;
    const { sim, entity } = record;
    this.controller = {
      /** @param {unknown} spec */
      loadByName: (spec) => this.#load(spec),
      /** @param {string} [name] */
      setDefaultMotionByName: (name) => {
        if (name !== undefined) this.#secondsOf(name);
        this.#background = name ?? null;
        sim.journal.effect("motion", entity, name ?? "");
      },
      pause: () => {
        if (this.#playing) this.#playing = { pausedAt: sim.tick * TICK_MS, ...this.#playing };
      },
      resume: () => {
        const playing = this.#playing;
        if (playing?.pausedAt !== undefined) this.#run(playing.clip, playing.endsAt - playing.pausedAt);
      },
    };
  }

  /**
   * What a client that hears no more shows at a later time. It goes back to the default motion by its own clock.
   * @returns {(ms: number) => string | null}
   */
  timeline() {
    const playing = this.#playing;
    const background = this.#background;
    return (ms) => (playing && (playing.pausedAt ?? ms) < playing.endsAt ? playing.clip.names.join() : background);
  }

  /** @param {string} name */
  #secondsOf(name) {
    const { sim, entity } = this.#record;
    const motions = sim.meshes.get(entity.mesh)?.motions ?? {};
    if (!Object.hasOwn(motions, name)) throw new sim.realm.Error(`unknown motion ${name} of mesh '${entity.mesh}'`);
    return motions[name];
  }

  /** @param {any} spec a name, [{name, iterations}] or {motions, iterations} */
  #load(spec) {
    const { sim, entity } = this.#record;
    /** @type {any[]} */
    const listed = typeof spec === "string" ? [spec] : Array.isArray(spec) ? spec : spec.motions;
    const parts = listed.map((part) => (typeof part === "string" ? { name: part } : part));
    const seconds = parts.reduce((sum, { name, iterations = 1 }) => sum + this.#secondsOf(name) * iterations, 0);
    const events = new Emitter(sim);
    const handler = {
      get target() {
        return entity;
      },
      set target(_) {
        sim.journal.readOnly("motionHandler.target");
      },
      play: () => {
        if (this.#record.destroyed) throw new sim.realm.Error("cannot play a motion on a destroyed entity");
        this.#finish(true);
        for (const name of clip.names) sim.journal.effect("motion", entity, name);
        this.#run(clip, clip.ms);
      },
      // Whichever clip is playing, even another handler's.
      cancel: () => this.#finish(true),
      /** @param {(event: any) => void} callback */
      onFinish: (callback) => events.on("Finish", callback),
      /** @param {(event: any) => boolean} [filter] */
      nextFinish: (filter) => events.next("Finish", filter),
    };
    /** @type {Clip} */
    const clip = { handler, events, names: parts.map(({ name }) => name), ms: 1000 * seconds * (spec.iterations ?? 1) };
    return handler;
  }

  /** @param {Clip} clip @param {number} ms */
  #run(clip, ms) {
    const { sim } = this.#record;
    const playing = { clip, endsAt: sim.tick * TICK_MS + ms };
    this.#playing = playing;
    if (Number.isFinite(ms)) sim.scheduler.at(playing.endsAt, () => this.#playing === playing && this.#finish(false));
  }

  /** @param {boolean} cancelled */
  #finish(cancelled) {
    const clip = this.#playing?.clip;
    this.#playing = null;
    const { sim, entity, destroyed } = this.#record;
    if (clip && !destroyed)
      sim.raise("Finish", clip.events, { target: entity, motionHandler: clip.handler, cancelled });
  }
}
