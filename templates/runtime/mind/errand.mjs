// The activity of walking to a fixed place: where the map sent it, home, a patrol's next stop, or out of harm's way.

import { game } from "../game.mjs";
import { goTo } from "../move/trip.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { idle, interrupt, PRIORITY } from "./mind.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Activity } from "./mind.mjs" */
/**
 * @typedef {object} ErrandPlan
 * @property {keyof typeof PRIORITY} name
 * @property {string} state
 * @property {string} reason
 * @property {Trip} trip
 * @property {() => void} [enter]
 * @property {() => void} [along] Called whenever it thinks on the way.
 * @property {() => void} [exit]
 * @property {(arrived: boolean) => void} [finish] Not called if it is interrupted.
 */

const ESCAPE_RETRY_TICKS = 64;
/** @type {WeakMap<Agent, number>} */
const escapesDue = new WeakMap();

/**
 * @param {Agent} agent @param {ErrandPlan} plan
 * @returns {Activity}
 */
export function errand(
  agent,
  { name, state, reason, trip, enter = nothing, along = nothing, exit = nothing, finish = nothing },
) {
  const priority = PRIORITY[name];
  const think = () => {
    along();
    const status = goTo(agent.walker, trip);
    if (status === "moving") return;
    interrupt(agent, idle(agent, status === "arrived" ? "arrived" : "no-route"));
    finish(status === "arrived");
  };
  return { name, priority, ignoresTargets: priority > PRIORITY.hunt, state, reason, enter, think, exit };
}

function nothing() {}

/** @param {Agent} agent */
export function offerEscape(agent) {
  const { graph, node } = agent.body;
  const isDue =
    graph.flags[node] & SHUNNED && agent.kind.blocksPerTick > 0 && game.tick >= (escapesDue.get(agent) || 0);
  if (!isDue) return null;
  escapesDue.set(agent, game.tick + ESCAPE_RETRY_TICKS);
  const rate = (/** @type {number} */ other) => graph.flags[other] & SHUNNED;
  return errand(agent, { name: "escape", state: "walk", reason: "bad-ground", trip: { to: agent.home, rate } });
}
