// Plays a batch of trials for scenario/run.py, and sends each result as soon as it is known.

import { readJob, send } from "./job.mjs";
import { play } from "./play.mjs";
import { Run } from "./run.mjs";

const SIGN_OF_LIFE_MS = 250;

const { data, terrains } = readJob();
/** @type {{script: string, trials: import("./trial.js").Trial[], observer: {url: string, options: object, seconds: number} | null}} */
const { script, trials, observer } = data;
const observing = observer && (await import(observer.url));
let lastSent = Date.now();

function showLife() {
  if (Date.now() - lastSent < SIGN_OF_LIFE_MS) return;
  lastSent = Date.now();
  send({});
}

for (const trial of trials) {
  const result = play(new Run(script, trial, terrains[trial.terrain]), {
    observe: observer ? (run) => observing.observe(run, observer.options) : undefined,
    leastSeconds: observer?.seconds ?? 0,
    onTick: showLife,
  });
  send({ number: trial.number, ...result });
}
