// Watches a scenario for bench/encounters.py, and notes what each tick cost the script.

/** @param {import("../../gen/box3mob/sim/runner/run.mjs").Run} run */
export function observe(run) {
  /** @type {{ms: number, monsters: number}[]} */
  const ticks = [];
  return {
    tick: () => ticks.push({ ms: run.engine.lastPassMs, monsters: run.living.length }),
    finish: () => ticks,
  };
}
