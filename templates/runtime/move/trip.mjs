// The order `goTo`: to a fixed point, or to the nearest place that will do.

import { game } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { isBottleneck } from "../nav/nearby.mjs";
import { mayReach } from "../nav/regions.mjs";
import { NEAR_BEST } from "../nav/search.mjs";
import { canWalkLine } from "../nav/shortcut.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { followRoute, LOOK_AHEAD, settleAt } from "./aim.mjs";
import { dropOrder, LOOSELY, mayClaim } from "./places.mjs";
import { forgetRoute, REPLAN_TICKS, requestRoute } from "./planner.mjs";
import { goToPlace, makeRoom, takeBestPlace, takeOwnPlace } from "./settle.mjs";
import { STILL } from "./walker.mjs";

/** @import { Status, Walker } from "./walker.mjs" */
/**
 * @typedef {object} Trip
 * @property {Position} to
 * @property {number} [pace] The share of its speed that it uses.
 * @property {number} [longestRoute] It does not set out on a route with more moves than this.
 * @property {(node: number) => number} [rate] Given this, it goes to the nearest node that rates 0, or else the lowest.
 * @property {(feet: Position) => number} [rateAt] The same by position, for flyers too, of the places where it may be.
 * @property {number} [pull] How strongly that search is drawn towards `to`.
 * @property {number} [steps] How many nodes it tries.
 * @property {(node: number) => Position} [standOn] Where it stands on the last node.
 */

const EXPLORE_STEPS = 3000;
const GIVE_UP_TICKS = 320;
/** This near to an end that is taken, it picks a place beside it. */
const GATHERING_BLOCKS = 12;
const OWN_SIDE_RATING = 0.3;

/**
 * Optional features. Each may take a monster off its feet for a trip, or put it back on them. It returns whether it
 * has sent it somewhere else first.
 * @type {((walker: Walker, trip: Trip) => boolean)[]}
 */
export const tripRules = [];

/** @param {Walker} walker @param {Trip} trip */
function ratingOf({ body: { graph } }, { rate, rateAt }) {
  if (!rateAt) return rate;
  return (/** @type {number} */ node) => (graph.flags[node] & (SHUNNED | WALLED) ? 1e9 : rateAt(feetAt(graph, node)));
}

/**
 * @param {Walker} walker @param {Trip} trip
 * @returns {Status}
 */
export function goTo(walker, trip) {
  for (const rule of tripRules) if (rule(walker, trip)) return "moving";
  const pilot = walker.pilotInCharge();
  if (pilot !== null) return pilot.goTo(trip);
  if (walker.trip !== trip) {
    dropOrder(walker);
    walker.trip = trip;
    walker.gainedAt = game.tick;
  }
  const isStuck =
    walker.aim !== STILL && game.tick - walker.gainedAt > GIVE_UP_TICKS / Math.min(1, 8 * walker.speed + 0.1);
  if (isStuck || walker.agent.kind.blocksPerTick === 0) walker.status = "unreachable";
  else if (makeRoom(walker)) walker.status = "moving";
  else if (walker.place.node < 0 || goToPlace(walker) === "unreachable") walker.status = travel(walker, trip);
  if (walker.status === "unreachable") walker.halt();
  return walker.status;
}

/** @param {Walker} walker @param {Trip} trip @returns {Status} */
function travel(walker, trip) {
  const { graph, way } = walker.body;
  // It keeps to its old route while it waits for a new one, or endless edits would hold it still.
  const isStale =
    walker.plannedVersion !== graph.version && game.tick - walker.plannedAt >= REPLAN_TICKS && walker.request === null;
  // Progress is measured afresh on each route, so the little that a slow monster has made on this one counts now.
  if (isStale && walker.remaining < walker.leastRemaining && walker.aim !== STILL) walker.gainedAt = game.tick;
  let progress = isStale && (!trip.pull || walker.routeFailed) ? "lost" : followRoute(walker, LOOK_AHEAD);
  if (progress === "lost" && (isStale || (walker.request === null && !walker.routeFailed))) {
    planTrip(walker, trip);
    progress = followRoute(walker, LOOK_AHEAD);
  }
  const isMapKnown = !way.building && !way.repairing && walker.plannedVersion === graph.version;
  if (walker.routeLength > (trip.longestRoute || Infinity) || (walker.routeFailed && isMapKnown)) return "unreachable";
  if (progress !== "lost") return nearEnd(walker, trip, progress === "ended");
  walker.halt();
  return "moving";
}

/** @param {Walker} walker @param {Trip} trip */
function planTrip(walker, trip) {
  const { to, pull = 0, steps = EXPLORE_STEPS } = trip;
  const rate = ratingOf(walker, trip);
  const { graph, node } = walker.body;
  if (rate) {
    requestRoute(walker, pull === 0, (search, start) => search.explore(start, to, pull, rate, steps));
    return;
  }
  const goal = nodeNear(graph, to);
  if (goal >= 0 && mayReach(graph, node, goal)) {
    requestRoute(walker, true, (search, start) => search.seek(start, goal, NEAR_BEST));
    return;
  }
  forgetRoute(walker);
  walker.routeFailed = true;
  walker.plannedVersion = graph.version;
}

/**
 * Many that go to one point cannot all stand on it. The first to get there has it, and the others gather round.
 * @param {Walker} walker @param {Trip} trip @param {boolean} isOnLastNode
 * @returns {Status}
 */
function nearEnd(walker, trip, isOnLastNode) {
  const { body } = walker;
  const last = walker.route[walker.routeLength - 1];
  const middle = feetAt(body.graph, last);
  walker.queue = -1 - last;
  if (walker.beyondAim > GATHERING_BLOCKS || distanceBetween(body, middle) > GATHERING_BLOCKS) return "moving";
  const rating = ratingOf(walker, trip);
  const end = trip.standOn ? trip.standOn(last) : rating ? middle : pointInCell(walker, last, middle, trip.to);
  if (mayClaim(walker, end, LOOSELY)) {
    if (!isOnLastNode || !settleAt(walker, end.x, end.z)) return "moving";
    takeOwnPlace(walker, LOOSELY);
    return "arrived";
  }
  /** @param {number} node */
  const rate = (node) =>
    (rating ? Math.max(0, rating(node)) : 0) + OWN_SIDE_RATING * distanceBetween(body, feetAt(body.graph, node));
  // Those who were sent to the middle of a bridge gather there, and not at its ends.
  const mayBlock = !rating && isBottleneck(body.graph, last);
  if (takeBestPlace(walker, last, { rate, heldToll: 0, mayBlock }, LOOSELY) && goToPlace(walker) !== "unreachable")
    return walker.status;
  if (!isOnLastNode && walker.beyondAim + distanceBetween(body, middle) > 3) return "moving";
  walker.halt();
  return "arrived";
}

/** @param {Walker} walker @param {number} node @param {Position} middle @param {Position} to */
function pointInCell({ body }, node, middle, { x, z }) {
  const { halfX, halfZ, height } = body;
  const { y } = middle;
  const fits =
    Math.max(Math.abs(x - middle.x), Math.abs(z - middle.z)) <= 0.5 &&
    !isBoxBlocked(x - halfX + 0.02, y + 0.02, z - halfZ + 0.02, x + halfX - 0.02, y + height, z + halfZ - 0.02) &&
    canWalkLine(body, node, middle.x, middle.z, x, z, 0);
  // Just inside the cell, so that arriving does not count as leaving the route.
  const share = fits ? 0.9 : 0;
  return { x: middle.x + share * (x - middle.x), y, z: middle.z + share * (z - middle.z) };
}
