// Every name that a script file is given, for one editor.
import { performance } from "node:perf_hooks";
import { Entity } from "./entity.mjs";
import { createTimers } from "./events.mjs";
import { NAMES, namesIn, TICK_MS } from "./facts.mjs";
import { silentSound, unmodelledGlobal } from "./members.mjs";
import { Quaternion } from "./quaternion.mjs";
import { seededRandom } from "./realm.mjs";
import { Bounds3, RGBAColor, RGBColor } from "./vector.mjs";

/** @import {Sim} from "./sim.mjs" */

const EPOCH_MS = Date.UTC(2025, 0, 1);

class SoundEffect {
  constructor() {
    Object.assign(this, silentSound());
  }
}

/** @param {Sim} sim */
function createConsole({ journal, editor }) {
  /** @type {Record<string, (...parts: unknown[]) => void>} */
  const methods = {};
  for (const name of namesIn(NAMES.objects.console.methods, editor)) methods[name] = () => {};
  for (const level of ["log", "debug", "warn", "error"]) methods[level] = (...parts) => journal.log(level, parts);
  methods.assert = (holds, ...parts) => void (holds || journal.log("error", parts));
  return methods;
}

/** @param {Sim} sim */
function createResources({ meshes, sounds, realm }) {
  const assets = [
    ...[...meshes.keys()].map((path) => ({ path, type: "mesh" })),
    ...[...sounds].map((path) => ({ path, type: "sound" })),
  ];
  return {
    ls(folder = "") {
      const found = assets.filter(({ path }) => folder === "" || path.startsWith(folder.replace(/\/?$/, "/")));
      if (folder !== "" && found.length === 0) throw new realm.Error(`no such folder: ${folder}`);
      return realm.Array.from(found, (asset) => ({ ...asset }));
    },
  };
}

/**
 * Seeds the scripts' randomness, and makes their clock follow the game, which here runs far faster than real time.
 * @param {Sim} sim @param {number} seed
 */
export function tameBuiltins(sim, seed) {
  const { realm, scheduler } = sim;
  realm.global.Math.random = seededRandom(seed);
  realm.global.Date.now = () => {
    const running = scheduler.handlerStart > 0 ? performance.now() - scheduler.handlerStart : 0;
    return EPOCH_MS + sim.tick * TICK_MS + Math.floor(running);
  };
}

/** @param {Sim} sim @param {{world: object, voxels: object}} objects */
export function createGlobals(sim, objects) {
  const { editor } = sim;
  /** @type {Record<string, any>} */
  const api = {
    ...objects,
    ...createTimers(sim),
    console: createConsole(sim),
    resources: createResources(sim),
    URL,
    URLSearchParams,
  };
  const classes = {
    Vector3: sim.Vector,
    Quaternion,
    Bounds3,
    RGBColor,
    RGBAColor,
    Entity,
    SoundEffect,
    ...NAMES.enums,
  };
  for (const name of namesIn(NAMES.classes, editor)) {
    const prefixed = (editor === "arena" ? "Game" : "Box3") + name;
    api[prefixed] = classes[name] ?? unmodelledGlobal(sim, prefixed);
  }
  for (const name of namesIn(`${NAMES.globals} ${NAMES.unprefixedClasses}`, editor)) {
    api[name] ??= unmodelledGlobal(sim, name);
  }
  return api;
}
