// Keeps a beacon's field fresh as far out as its followers need, a slice in each tick.

import { allowSteps, budget, spendSteps, stepsAllowed } from "../nav/budget.mjs";
import { countSearch } from "../nav/search.mjs";

/** @import { Field } from "../nav/field.mjs" */
/** @import { Beacon } from "./beacon.mjs" */
/** @import { Walker } from "./walker.mjs" */

/** Steps in a tick for a flood that only freshens routes, and for one that a monster is waiting on. */
const CALM_FLOOD_STEPS = 150;
const URGENT_FLOOD_STEPS = 1200;
/** A flood goes this far past a monster, so that it is still covered after its next steps. */
const FLOOD_MARGIN_BLOCKS = 1.5;

/** @type {Set<Beacon>} */
const beaconsToFlood = new Set();

/**
 * Asks that the field be brought up to date as far as a monster.
 * @param {Beacon} beacon @param {Walker} walker @param {boolean} isUrgent
 */
export function callForFlood(beacon, walker, isUrgent) {
  if (isUrgent) beacon.isUrgent = true;
  beacon.waiting.add(walker);
  beaconsToFlood.add(beacon);
}

/**
 * Gives each beacon a turn. One that has had its turn goes to the back, so none starves when the budget is short.
 * @param {number} steps
 */
export function floodFields(steps) {
  const floor = budget.left - steps;
  for (const beacon of [...beaconsToFlood]) {
    const share = beacon.isUrgent ? URGENT_FLOOD_STEPS : CALM_FLOOD_STEPS + beacon.followers;
    allowSteps(Math.min(budget.left - floor, share));
    if (stepsAllowed() <= 0) return;
    beaconsToFlood.delete(beacon);
    if (beacon.field === null) continue;
    if (beacon.served.length === 0) beginFlood(beacon, beacon.field);
    continueFlood(beacon, beacon.field);
    if (beacon.served.length + beacon.waiting.size > 0) beaconsToFlood.add(beacon);
    else beacon.isUrgent = false;
  }
}

/**
 * A flood is never given up for a newer one. If it were, a target that keeps moving would never be reached from afar.
 * @param {Beacon} beacon @param {Field} field
 */
function beginFlood(beacon, field) {
  beacon.refresh();
  beacon.served = [...beacon.waiting];
  beacon.waiting.clear();
  if (beacon.floodedTravel === beacon.travelled) return;
  beacon.floodedTravel = beacon.travelled;
  field.restart(beacon.goals, beacon.travelled);
  countSearch("searches");
  spendSteps(Math.min(100, beacon.goals.length / 4));
}

/** @param {Beacon} beacon @param {Field} field */
function continueFlood(beacon, field) {
  const { served } = beacon;
  const { weights, unit } = beacon.way.graph.way;
  const marginUnits = Math.ceil((FLOOD_MARGIN_BLOCKS * weights.straight) / unit);
  while (served.length > 0) {
    const walker = served[served.length - 1];
    const { node } = walker.body;
    const isServed = walker.beacon !== beacon || node < 0 || field.hasPassed(node, marginUnits);
    if (!isServed && field.queue.size > 0) {
      if (stepsAllowed() <= 0) return;
      field.spread();
      continue;
    }
    served.pop();
    beacon.waiting.delete(walker);
    if (!isServed) beacon.noteFailure(walker, beacon.floodedTravel);
    if (walker.beacon === beacon && walker.routeLength === 0) walker.agent.wake();
  }
}
