// Console lines and errors for the map maker, in the language of the build.

import { blockId } from "./engine.mjs";

const MOST_REMEMBERED_LINES = 200;
/** @type {Set<string>} */
const reportedLines = new Set();
/** @type {Record<string, string>} */
export const messages = {};

/** @param {string} message @param {Record<string, unknown>} values */
export function worded(message, values) {
  return `box3mob: ${messages[message].replace(/\{(\w+)\}/g, (_, key) => String(values[key]))}`;
}

/**
 * A fault that recurs on every tick is told once, so that it does not bury the map's own output.
 * @param {string} message
 * @param {Record<string, unknown>} values
 */
export function reportOnce(message, values) {
  const line = worded(message, values);
  if (reportedLines.has(line)) return;
  if (reportedLines.size >= MOST_REMEMBERED_LINES) reportedLines.clear();
  reportedLines.add(line);
  console.warn(line);
}

/** @param {string} name @param {unknown} error */
export function reportFailure(name, error) {
  reportOnce("failed", { name, error: error instanceof Error ? error.stack || error.message : error });
}

/**
 * Turns block names into ids, which may differ between the editors.
 * @param {Counts} numbersByName
 */
export function byBlockId(numbersByName) {
  /** @type {Map<number, number>} */
  const numbers = new Map();
  for (const [name, number] of numbersByName) {
    if (blockId(name)) numbers.set(blockId(name), number);
    else reportOnce("missingBlock", { name });
  }
  return numbers;
}
