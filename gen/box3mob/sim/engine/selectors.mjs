// Selectors, and the collision filters that are written with them.

/** @import {EntityRecord} from "./record.mjs" */

/**
 * A comma means OR, and there is no AND: ".a .b" asks for one tag with a space in it.
 * @param {unknown} selector
 * @returns {(record: EntityRecord) => boolean}
 */
export function matcher(selector) {
  const tests = String(selector).split(",").map(termMatcher);
  return tests.length === 1 ? tests[0] : (record) => tests.some((test) => test(record));
}

/** @param {string} text @returns {(record: EntityRecord) => boolean} */
function termMatcher(text) {
  const term = text.trim();
  const name = term.slice(1);
  if (term === "*" || term === "entity") return () => true;
  if (term === "player") return (record) => record.player !== null;
  if (term[0] === "#") return (record) => record.entity.id === name;
  if (term[0] === ".") return (record) => record.tags.has(name);
  return () => false;
}

/**
 * Sorts bodies into groups that the filters treat alike. Until the next time, a changed `id` does not count, and a body
 * that did not collide matches nothing.
 * @param {import("./sim.mjs").Sim} sim
 */
export function regroup(sim) {
  const tests = sim.filters.flat().map(matcher);
  /** @type {string[]} For each group, a 1 or 0 for each side of each filter. */
  const groups = [];
  for (const record of sim.records) {
    let sides = "";
    for (const test of tests) sides += record.entity.collides && test(record) ? "1" : "0";
    if (!groups.includes(sides)) groups.push(sides);
    record.body.group = groups.indexOf(sides);
  }
  /** @param {string} a @param {string} b */
  const filtered = (a, b) => sim.filters.some((_, i) => a[2 * i] === "1" && b[2 * i + 1] === "1");
  sim.solver.passThrough = groups.map((a) => groups.map((b) => filtered(a, b) || filtered(b, a)));
  sim.needsRegroup = false;
}
