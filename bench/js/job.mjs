// The input that `python -m bench` wrote for this section, and the generated script running on the mock.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createEngine } from "../../gen/box3mob/sim/engine/engine.mjs";

/** @typedef {import("../../gen/box3mob/sim/engine/facts.mjs").Point} Point */
/** @typedef {{name: string, shape: number[], problems: number[][]}} MapEntry */
/** @typedef {MapEntry & {blocks: Uint16Array}} BenchMap */

export const KIND = "bench";
export const STONE = 129;
const MOST_TICKS_TO_READY = 20000;

/** @type {{seed: number, quick: boolean, rows: string[] | null, peers: string[], maps: MapEntry[]}} */
export const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const folder = dirname(process.argv[2]);

/** @returns {Generator<BenchMap>} */
export function* eachMap() {
  for (const entry of job.maps) {
    yield {
      ...entry,
      blocks: new Uint16Array(new Uint8Array(readFileSync(join(folder, `${entry.name}.blocks`))).buffer),
    };
  }
}

export class Script {
  /** The most counted work in any tick so far, as a part of the budget. */
  fullestBudget = 0;

  /** @param {BenchMap} map @param {string} file */
  constructor(map, file = "monsters.js") {
    const meshes = { "mesh/bench.vb": { size: [12, 30, 12] } };
    this.engine = createEngine({ terrain: map, meshes, seed: job.seed, logLimit: 100 });
    const source = readFileSync(join(folder, file), "utf8");
    /** The script's `Box3Mob`. */
    this.api = this.engine.load(source, { name: "monsters.js", strict: true });
  }

  /** One tick. Returns the script's time in it. */
  step() {
    const { engine } = this;
    engine.step();
    const failure = engine.faults[0]?.message ?? engine.console.find(({ level }) => level === "error")?.text;
    if (failure) throw new Error(`the script failed: ${failure}`);
    const { workLastTick, budget } = this.api.stats();
    this.fullestBudget = Math.max(this.fullestBudget, workLastTick / budget);
    return engine.lastPassMs;
  }

  /** Steps until no preparation is pending. Returns the script's time in each tick. */
  untilReady() {
    const passes = [];
    do {
      passes.push(this.step());
      if (passes.length > MOST_TICKS_TO_READY) throw new Error(`not ready after ${MOST_TICKS_TO_READY} ticks`);
    } while (!this.api.stats().ready);
    return passes;
  }
}
