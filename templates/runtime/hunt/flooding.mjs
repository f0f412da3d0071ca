// Keeps a pack's field fresh as far out as its members need, a slice in each tick.

import { allowSteps, budget, spendSteps, stepsAllowed } from "../nav/budget.mjs";
import { searchCounts } from "../nav/search.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Field } from "../nav/field.mjs" */
/** @import { Pack } from "./pack.mjs" */

/** Steps in a tick for a flood that only freshens routes, and for one that a monster is waiting on. */
const CALM_FLOOD_STEPS = 150;
const URGENT_FLOOD_STEPS = 1200;
/** A flood goes this far past a monster, so that it is still covered after its next steps. */
const FLOOD_MARGIN_BLOCKS = 1.5;

/** @type {Set<Pack>} */
const packsToFlood = new Set();

/**
 * Asks that the field be brought up to date as far as a monster.
 * @param {Pack} pack @param {Agent} agent @param {boolean} isUrgent
 */
export function callForFlood(pack, agent, isUrgent) {
  if (isUrgent) pack.isUrgent = true;
  if (agent.isWaitingForField) return;
  agent.isWaitingForField = true;
  pack.waiting.push(agent);
  packsToFlood.add(pack);
}

/**
 * Gives each pack a turn. One that has had its turn goes to the back, so none starves when the budget is short.
 * @param {number} steps
 */
export function floodFields(steps) {
  const floor = budget.left - steps;
  for (const pack of [...packsToFlood]) {
    allowSteps(Math.min(budget.left - floor, pack.isUrgent ? URGENT_FLOOD_STEPS : CALM_FLOOD_STEPS + pack.size));
    if (stepsAllowed() <= 0) return;
    packsToFlood.delete(pack);
    if (pack.field === null) continue;
    if (pack.served.length === 0) beginFlood(pack, pack.field);
    continueFlood(pack, pack.field);
    if (pack.served.length + pack.waiting.length > 0) packsToFlood.add(pack);
    else pack.isUrgent = false;
  }
}

/**
 * A flood is never given up for a newer one. If it were, a target that keeps moving would never be reached from afar.
 * @param {Pack} pack @param {Field} field
 */
function beginFlood(pack, field) {
  pack.refresh();
  [pack.served, pack.waiting] = [pack.waiting, pack.served];
  if (pack.floodedVersion === pack.goalsVersion) return;
  pack.floodedVersion = pack.goalsVersion;
  field.restart(pack.goals, pack.travelled);
  searchCounts.searches++;
  spendSteps(Math.min(100, pack.goals.length / 4));
}

/** @param {Pack} pack @param {Field} field */
function continueFlood(pack, field) {
  const { served } = pack;
  const { weights, unit } = pack.way.graph.way;
  const marginUnits = Math.ceil((FLOOD_MARGIN_BLOCKS * weights.straight) / unit);
  while (served.length > 0) {
    const agent = served[served.length - 1];
    const isServed = agent.pack !== pack || agent.node < 0 || field.hasPassed(agent.node, marginUnits);
    if (!isServed && field.queue.size > 0) {
      if (stepsAllowed() <= 0) return;
      field.spread();
      continue;
    }
    served.pop();
    if (agent.pack !== pack) continue;
    agent.isWaitingForField = false;
    if (!isServed) agent.failedGoals = pack.floodedVersion;
    if (agent.routeLength === 0) agent.thinkAt = 0;
  }
}
