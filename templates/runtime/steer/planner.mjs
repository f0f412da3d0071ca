// The queue of monsters that are waiting for a route. It is served in turn, as far as each tick's budget goes.

import { game } from "../game.mjs";
import { LONG_AGO } from "../monster/agent.mjs";
import { stepsAllowed } from "../nav/budget.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Search } from "../nav/search.mjs" */
/** @typedef {{agent: Agent, begin: (search: Search, start: number) => void}} Request */

/** Monsters with somewhere to go are served this many times for each that is only looking for a better place. */
const URGENT_TURNS = 4;

export const planner = {
  /** @type {Set<Request>} */
  urgent: new Set(),
  /** @type {Set<Request>} */
  patient: new Set(),
  /** @type {Request | null} */
  running: null,
  served: 0,
};

/**
 * Asks for a route. The monster keeps to the one it has until the new one is ready, which is often at once.
 * @param {Agent} agent @param {boolean} isUrgent @param {Request["begin"]} begin
 */
export function requestRoute(agent, isUrgent, begin) {
  withdrawRequest(agent);
  agent.request = { agent, begin };
  agent.routeFailed = false;
  agent.plannedAt = game.tick;
  agent.plannedVersion = agent.graph.version;
  (isUrgent ? planner.urgent : planner.patient).add(agent.request);
  serveRequests();
}

/** @param {Agent} agent */
function withdrawRequest(agent) {
  const { request } = agent;
  if (request === null) return;
  planner.urgent.delete(request);
  planner.patient.delete(request);
  if (planner.running === request) planner.running = null;
  agent.request = null;
}

/** @param {Agent} agent */
export function forgetRoute(agent) {
  withdrawRequest(agent);
  agent.routeLength = 0;
  agent.leg = 0;
  agent.routeFailed = false;
  agent.plannedAt = LONG_AGO;
}

export function serveRequests() {
  while (stepsAllowed() > 0 && (planner.running !== null || beginNextRequest())) {
    const { agent } = /** @type {Request} */ (planner.running);
    const search = agent.way.slicedSearch;
    const state = search.advance();
    if (state === "searching") return;
    planner.running = null;
    agent.request = null;
    agent.routeFailed = state === "failed";
    agent.route = state === "found" ? search.route((_, node) => node) : [];
    agent.routeLength = agent.route.length;
    agent.leg = 0;
    agent.thinkAt = 0;
  }
}

function beginNextRequest() {
  const { urgent, patient } = planner;
  while (urgent.size + patient.size > 0) {
    const isPatientsTurn = urgent.size === 0 || (patient.size > 0 && ++planner.served % (URGENT_TURNS + 1) === 0);
    const [request] = isPatientsTurn ? patient : urgent;
    (isPatientsTurn ? patient : urgent).delete(request);
    const { agent } = request;
    if (agent.node < 0) {
      forgetRoute(agent);
      continue;
    }
    request.begin(agent.way.slicedSearch, agent.node);
    planner.running = request;
    return true;
  }
  return false;
}
