// Timing, statistics and printing.

/** @template T @param {() => T} work */
export function timed(work) {
  const start = performance.now();
  const result = work();
  return { ms: performance.now() - start, result };
}

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {number[]} values */
export const mean = (values) => sum(values) / values.length;
/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));
/** @param {number[]} values @param {number} part */
export const quantile = (values, part) => [...values].sort((a, b) => a - b)[Math.ceil(part * values.length) - 1] ?? NaN;
/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** Three significant digits. @param {number} value */
export const figure = (value) => (Number.isFinite(value) ? String(Number(value.toPrecision(3))) : "-");
/** @param {number} part */
export const percent = (part) => `${(100 * part).toFixed(1)}%`;

/** Prints the heading, and returns what prints a row. @param {Record<string, number>} columns widths by title */
export function table(columns) {
  const widths = Object.values(columns);
  /** @param {(string | number)[]} cells */
  const row = (...cells) => {
    const texts = cells.map((cell, i) => (typeof cell === "number" ? figure(cell) : cell).padEnd(widths[i]));
    console.log(texts.join("  ").trimEnd());
  };
  row(...Object.keys(columns));
  return row;
}

/**
 * Prints a figure beside its target. One that was not measured in this run is left out.
 * @param {string} measure @param {number} value @param {">=" | "<="} relation @param {number} goal
 */
export function target(measure, value, relation, goal) {
  if (!Number.isFinite(value)) return;
  const met = relation === ">=" ? value >= goal : value <= goal;
  console.log(`${met ? "met   " : "MISSED"}  ${measure}: ${figure(value)} (target ${relation} ${figure(goal)})`);
}

/** A wrong answer fails the run, unlike a slow one. @param {string} message */
export function wrong(message) {
  console.log(`WRONG   ${message}`);
  process.exitCode = 1;
}
