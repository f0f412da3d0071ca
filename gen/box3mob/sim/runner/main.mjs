// Plays a batch of trials for scenario/run.py, and sends each result as soon as it is known.

import { Sandbox } from "../engine/realm.mjs";
import { readJob, send } from "./job.mjs";
import { play } from "./play.mjs";
import { Run } from "./run.mjs";
import { SharedStage } from "./shared-stage.mjs";

const SIGN_OF_LIFE_MS = 250;

const { data, terrains } = readJob();
/** @type {{scripts: string[], script_of: number[], batches: import("./trial.js").Trial[][], observer: {url: string, options: object, seconds: number} | null}} */
const { scripts, script_of: scriptOf, batches, observer } = data;
const observing = observer && (await import(observer.url));
/** @type {Record<string, Sandbox>} For each editor. Courses hold none of the user's code, so they can share one. */
const warmed = {};
let lastSent = Date.now();

function showLife() {
  if (Date.now() - lastSent < SIGN_OF_LIFE_MS) return;
  lastSent = Date.now();
  send({});
}

for (const [index, batch] of batches.entries()) {
  const script = scripts[scriptOf[index]];
  const terrain = terrains[batch[0].terrain];
  const stage = batch[0].prepared ? new SharedStage(() => new Run(script, batch[0], terrain), showLife) : null;
  for (const trial of batch) {
    if (trial.is_course) warmed[trial.editor] ??= new Sandbox();
    const sandbox = trial.is_course ? warmed[trial.editor] : undefined;
    const result = play(stage?.runFor({ ...batch[0], ...trial }) ?? new Run(script, trial, terrain, sandbox), {
      observe: observer ? (run) => observing.observe(run, observer.options) : undefined,
      leastSeconds: observer?.seconds ?? 0,
      onTick: showLife,
    });
    send({ number: trial.number, ...result });
  }
}
