// The events that a map's code can listen to. They are raised at once, unlike Box3's own, which come a tick late.

import { reportFailure } from "./report.mjs";

/** @typedef {(event: any) => void} Handler */

/** @type {Map<string, Handler[]>} */
export const handlersByEvent = new Map();
for (const event of [
  ...["spawn", "target", "damage", "attack", "hurt", "die", "remove", "arrive", "unreachable", "stuck"],
  ...["reset", "phase", "break", "waveStart", "waveEnd", "wavesDone", "wavesLost", "leak"],
  ...["skill", "heal", "pickup", "open", "shut"],
]) {
  handlersByEvent.set(event, []);
}

/** @type {Handler[]} Each is given an event once a handler of the map has had it. */
export const afterHandlers = [];

/** @param {string} event @param {Handler} handler */
export function listen(event, handler) {
  const current = () => handlersByEvent.get(event) || [];
  /** @type {Handler} */
  const subscription = (details) => handler(details);
  handlersByEvent.set(event, [...current(), subscription]);
  return {
    cancel() {
      handlersByEvent.set(
        event,
        current().filter((other) => other !== subscription),
      );
    },
  };
}

/** @param {string} event @param {object} details */
export function emit(event, details) {
  for (const handler of handlersByEvent.get(event) || []) {
    try {
      handler(details);
    } catch (error) {
      reportFailure(`on("${event}")`, error);
    }
    for (const follow of afterHandlers) follow(details);
  }
}

/**
 * Raises an event that a handler may cancel. Returns false if one did.
 * @param {string} event @param {object} details
 */
export function askLeave(event, details) {
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
  };
  emit(event, Object.assign(details, { cancel }));
  return !cancelled;
}

/**
 * Lets the map's handlers change or cancel damage that a monster is about to deal or take. Returns what is left.
 * @param {{monster: object, victim: Entity, attacker: Entity | null, damage: number, damageType: string}} details
 */
export function askAboutDamage(details) {
  const asked = details.damage;
  if (!askLeave("damage", details)) return null;
  return Number.isFinite(details.damage) ? Math.max(0, details.damage) : asked;
}
