// Gives script-facing objects the members that names.json lists, and guards the ones that scripts may not write.
import { NAMES, namesIn } from "./facts.mjs";
import { RGBColor } from "./vector.mjs";

/** @import {Emitter} from "./events.mjs" */
/** @import {Sim} from "./sim.mjs" */

/** Events that nothing in the mock can cause. */
const NEVER_RAISED = new Set(["PlayerPurchaseSuccess", "KeyDown", "KeyUp"]);

export const silentSound = () => ({ sample: "", radius: 32, gain: 1, gainRange: 0, pitch: 1, pitchRange: 0 });

/** A value of the right type for a setting that only changes how things look or sound. @param {Sim} sim @param {string} name */
function cosmeticDefault(sim, name) {
  if (/(Sound|music)$/.test(name)) return silentSound();
  if (/([cC]olor|Light)$/.test(name)) return new RGBColor(1, 1, 1);
  if (/(Direction|Position|Target|Up)$/.test(name)) return sim.vector([0, 0, 0]);
  if (/^(skin|skinInvisible|gamepad)$/.test(name)) return {};
  if (/^(enable|show)/.test(name)) return true;
  return 0;
}

/**
 * Completes an object with every member of its kind that it lacks. Missing methods report that they are not modelled.
 * @param {Sim} sim
 * @param {string} kind a key of `objects` in names.json
 * @param {Record<string, any>} object its modelled methods and writable fields
 * @param {Record<string, () => unknown>} getters its read-only members
 * @param {Emitter} [events]
 * @returns {any}
 */
export function complete(sim, kind, object, getters, events) {
  /** @param {string} group */
  const missing = (group) => namesIn(NAMES.objects[kind][group], sim.editor).filter((name) => !(name in object));
  for (const name of missing("writable")) object[name] = cosmeticDefault(sim, name);
  for (const name of missing("methods")) object[name] = () => sim.journal.unmodelled(`${kind}.${name}`);
  for (const name of [...missing("events"), ...missing("promises")]) {
    const event = name.replace(/^(on|next)/, "");
    object[name] = /** @param {any} callback */ (callback) => {
      if (NEVER_RAISED.has(event)) sim.journal.unmodelled(`${kind}.${name}`);
      return name.startsWith("on") ? events?.on(event, callback) : events?.next(event, callback);
    };
  }
  // On a prototype, because accessors of its own would turn the object into a slow dictionary.
  const guards = Object.create(Object.getPrototypeOf(object));
  for (const name of missing("readOnly")) {
    const set = () => sim.journal.readOnly(`${kind}.${name}`);
    Object.defineProperty(guards, name, { get: getters[name] ?? (() => ""), set, enumerable: true });
  }
  return Object.setPrototypeOf(object, guards);
}

const GUARD = Symbol("guard");

/** @type {PropertyDescriptorMap} */
const GUARDED_AXES = {};
for (const [axis, name] of ["x", "y", "z"].entries()) {
  GUARDED_AXES[name] = {
    enumerable: true,
    /** @this {any} */
    get() {
      return this[GUARD].values[axis];
    },
    /** @this {any} @param {number} value */
    set(value) {
      if (this[GUARD].allowsWrite()) this[GUARD].values[axis] = value;
    },
  };
}

/**
 * A vector that shows `values`, and asks before it lets a script change them.
 * @param {Sim} sim @param {Float64Array} values @param {() => boolean | void} allowsWrite
 * @returns {import("./vector.mjs").Vector3}
 */
export function guardedVector(sim, values, allowsWrite) {
  const vector = Object.defineProperty(Object.create(sim.Vector.prototype), GUARD, { value: { values, allowsWrite } });
  return Object.defineProperties(vector, GUARDED_AXES);
}

/** A global such as `gui` or `storage`, any use of which is reported. @param {Sim} sim @param {string} name @returns {any} */
export function unmodelledGlobal(sim, name) {
  // A plain function, so that `new` and `instanceof` accept it.
  function report() {
    sim.journal.unmodelled(name);
  }
  return new Proxy(report, {
    get: (target, key) =>
      typeof key === "symbol" || key in target ? Reflect.get(target, key) : unmodelledGlobal(sim, `${name}.${key}`),
  });
}
