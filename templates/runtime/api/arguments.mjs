// Checks what the map's code passes in, so that a mistake is an error at its own line and harms no monster.

import { MOST_LEVEL, PLAYERS_TEAM } from "../game.mjs";
import { worded } from "../report.mjs";

/**
 * The console prints an object as [object Object].
 * @param {unknown} value
 */
function described(value) {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? `"${value}"` : String(value);
  if (Array.isArray(value)) return `[${value.slice(0, 4).map(String).join(", ")}]`;
  if (!("x" in value || "y" in value || "z" in value)) return `{${Object.keys(value).slice(0, 4).join(", ")}}`;
  const { x, y, z } = /** @type {Position} */ (value);
  return `{x: ${String(x)}, y: ${String(y)}, z: ${String(z)}}`;
}

/**
 * @param {unknown} value
 * @returns {Position} A copy, since the engine rewrites its own vectors in place.
 */
export function checkPosition(value) {
  const { x, y, z } = /** @type {Position} */ (value || {});
  if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) {
    throw new TypeError(worded("badPosition", { value: described(value) }));
  }
  return { x, y, z };
}

/** @param {unknown} value */
function isCoordinate(value) {
  return typeof value === "number" && Math.abs(value) < 1e9;
}

/** @param {string} name @param {unknown} value @param {number} least @param {number} most */
export function checkNumber(name, value, least, most) {
  if (typeof value === "number" && value >= least && value <= most) return value;
  throw new RangeError(worded("badNumber", { name, least, most, value: described(value) }));
}

/** @param {string} name @param {unknown} value @param {boolean} isRight */
export function checkArgument(name, value, isRight) {
  if (!isRight) throw new TypeError(worded("badArgument", { name, value: described(value) }));
}

/** @param {string} name @param {unknown} value */
export function checkEntity(name, value) {
  const entity = /** @type {Entity} */ (value);
  checkArgument(name, value, Boolean(entity && entity.position && entity.bounds && typeof entity.hurt === "function"));
  return entity;
}

/** @param {KindSettings} kind @param {{level?: number, owner?: Entity | null} | null | undefined} options */
export function checkSpawnOptions(kind, options) {
  const given = options === undefined || options === null ? {} : options;
  const isKnown = (/** @type {string} */ key) => key === "level" || key === "owner";
  checkArgument("spawn", given, typeof given === "object" && Object.keys(given).every(isKnown));
  const { level = 1, owner = null } = given;
  checkArgument("level", level, Number.isInteger(checkNumber("level", level, 1, MOST_LEVEL)));
  if (owner === null) return { level };
  checkArgument("owner", owner, checkEntity("owner", owner).isPlayer);
  if (kind.team !== PLAYERS_TEAM) throw new RangeError(worded("notAlly", { name: kind.name }));
  return { level, owner };
}

/**
 * @template T
 * @param {Map<string, T>} choices @param {unknown} name
 */
export function checkChoice(choices, name) {
  const choice = choices.get(/** @type {string} */ (name));
  if (choice !== undefined) return choice;
  throw new RangeError(worded("unknownName", { name: described(name), choices: [...choices.keys()].join(", ") }));
}
