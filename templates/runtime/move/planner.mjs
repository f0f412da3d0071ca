// The queue of monsters that are waiting for a route. It is served in turn, as far as each tick's budget goes.

import { game, LONG_AGO } from "../game.mjs";
import { stepsAllowed } from "../nav/budget.mjs";

/** @import { Fence } from "../nav/graph.mjs" */
/** @import { Search } from "../nav/search.mjs" */
/** @import { Walker } from "./walker.mjs" */
/** @typedef {{walker: Walker, begin: (search: Search, start: number) => void}} Request */

/** After an edit, a monster looks for a better route no more often than this. */
export const REPLAN_TICKS = 6;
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
 * @param {Walker} walker @param {boolean} isUrgent @param {Request["begin"]} begin
 */
export function requestRoute(walker, isUrgent, begin) {
  withdrawRequest(walker);
  walker.request = { walker, begin };
  walker.routeFailed = false;
  walker.plannedAt = game.tick;
  walker.plannedVersion = walker.body.graph.version;
  walker.leastRemaining = Infinity;
  (isUrgent ? planner.urgent : planner.patient).add(walker.request);
  serveRequests();
}

/** @param {Walker} walker */
function withdrawRequest(walker) {
  const { request } = walker;
  if (request === null) return;
  planner.urgent.delete(request);
  planner.patient.delete(request);
  if (planner.running === request) planner.running = null;
  walker.request = null;
}

/** @param {Walker} walker @param {number[]} route */
export function setRoute(walker, route) {
  withdrawRequest(walker);
  walker.route = route;
  walker.routeLength = route.length;
  walker.leg = 0;
  walker.routeFailed = false;
}

/** @param {Walker} walker */
export function forgetRoute(walker) {
  setRoute(walker, []);
  walker.plannedAt = LONG_AGO;
}

/** @param {Walker} walker @param {number} tollShare How much of each toll its routes count. */
export function weighTolls(walker, tollShare) {
  if (tollShare !== walker.tollShare) forgetRoute(walker);
  walker.tollShare = tollShare;
}

/** @param {Walker} walker @param {Fence | null} fence Its routes and places stay inside this. */
export function setFence(walker, fence) {
  if ((fence === null) !== (walker.fence === null)) forgetRoute(walker);
  walker.fence = fence;
}

export function serveRequests() {
  while (stepsAllowed() > 0 && (planner.running !== null || beginNextRequest())) {
    const { walker } = /** @type {Request} */ (planner.running);
    const search = walker.body.way.slicedSearch;
    const state = search.advance();
    if (state === "searching") return;
    setRoute(walker, state === "found" ? search.route((_, node) => node) : []);
    walker.routeFailed = state === "failed";
    walker.agent.wake();
  }
}

function beginNextRequest() {
  const { urgent, patient } = planner;
  while (urgent.size + patient.size > 0) {
    const isPatientsTurn = urgent.size === 0 || (patient.size > 0 && ++planner.served % (URGENT_TURNS + 1) === 0);
    const [request] = isPatientsTurn ? patient : urgent;
    (isPatientsTurn ? patient : urgent).delete(request);
    const { body, fence } = request.walker;
    if (body.node < 0) {
      forgetRoute(request.walker);
      continue;
    }
    body.way.slicedSearch.keepInside(fence);
    request.begin(body.way.slicedSearch, body.node);
    planner.running = request;
    return true;
  }
  return false;
}
