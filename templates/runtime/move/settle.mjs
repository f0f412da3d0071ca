// Finds a monster a place of its own, out of everybody's way, and takes it there: the orders `goToPlace` and `stop`.

import { game } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { outsideBudget } from "../nav/budget.mjs";
import { SPRUNG } from "../nav/graph.mjs";
import { feetAt } from "../nav/locate.mjs";
import { isBottleneck, routeNearby, visitNearby } from "../nav/nearby.mjs";
import { aimStraight, followRoute, settleAt } from "./aim.mjs";
import { isNodeCrowded, isObstacleAt, isObstacleNear, isOpponentAt } from "./crowd.mjs";
import { claimPlace, dropOrder, FOR_GOOD, isHeld, isNodeHeld, LOOSELY, mayClaim, releasePlace } from "./places.mjs";
import { forgetRoute, setRoute } from "./planner.mjs";
import { STILL } from "./walker.mjs";

/** @import { Status, Walker } from "./walker.mjs" */
/**
 * @typedef {object} PlaceWish
 * @property {(node: number) => number} rate In blocks; the lower the better.
 * @property {(node: number) => boolean} [accepts] A dearer test, made only of a node that would be the best so far.
 * @property {number} [mostNodes]
 * @property {number} [heldToll] In blocks, for each held place on the way from the start.
 * @property {boolean} [mayBlock] Whether a door or the like is as good a place as any.
 */

/** What a block of walking counts for against a place, and what standing in a door or the like does. */
const WALK_RATING = 0.4;
const BOTTLENECK_RATING = 6;
const MOST_PLACE_NODES = 1500;
const NODES_AFTER_FIRST_FIND = 40;
/** A way through a place that is held counts as this many blocks longer. */
const HELD_PLACE_TOLL = 6;
const OBSTACLE_TOLL = 30;
const NEARLY_THERE_TICKS = 4;
const PLACE_STEPS = 3;
const ROOM_NODES = 24;
const PLACE_LOOK_AHEAD = 4;
/** One that has arrived does not stir for less. */
const NUDGE_BLOCKS = 0.04;

/**
 * Claims the best free place round a node. Returns false if there is none.
 * @param {Walker} walker @param {number} start @param {PlaceWish} wish @param {number} firmness
 */
export function takeBestPlace(
  walker,
  start,
  { rate, accepts, mostNodes = MOST_PLACE_NODES, heldToll = HELD_PLACE_TOLL, mayBlock = false },
  firmness,
) {
  const { graph } = walker.body;
  let best = -1;
  let least = Infinity;
  let left = mostNodes;
  /** @param {number} node @param {number} blocks */
  const visit = (node, blocks) => {
    let rating = rate(node) + WALK_RATING * blocks;
    if (rating < least && (graph.flags[node] & SPRUNG) === 0 && mayClaim(walker, feetAt(graph, node), firmness)) {
      if (!mayBlock && isBottleneck(graph, node)) rating += BOTTLENECK_RATING;
      if (rating < least && (!accepts || accepts(node))) {
        best = node;
        least = rating;
        left = Math.min(left, NODES_AFTER_FIRST_FIND);
      }
    }
    return --left > 0 && WALK_RATING * blocks < least;
  };
  outsideBudget(() => visitNearby(graph, start, (node) => tollOf(walker, node, heldToll), visit));
  if (best >= 0) claimPlace(walker, feetAt(graph, best), best, firmness);
  return best >= 0;
}

/** @param {Walker} walker @param {number} node @param {number} heldToll */
function tollOf(walker, node, heldToll) {
  const { graph } = walker.body;
  if (
    !graph.isInside(walker.fence, node) ||
    isOpponentAt(walker, graph.centreX(node), graph.y[node], graph.centreZ(node))
  )
    return Infinity;
  if (isObstacleAt(walker.body, graph.centreX(node), graph.y[node], graph.centreZ(node))) return OBSTACLE_TOLL;
  if (heldToll === 0) return 0;
  // In a file, those who have no place yet cannot be passed either.
  const isTaken = isNodeHeld(walker, node) || (isBottleneck(graph, node) && isNodeCrowded(walker, node));
  return isTaken ? heldToll : 0;
}

/**
 * Claims the very spot that it stands on. Returns false if that is taken.
 * @param {Walker} walker @param {number} firmness
 */
export function takeOwnPlace(walker, firmness) {
  const { x, z, graph, node } = walker.body;
  const y = graph.y[node];
  const isOverEdge = Math.max(Math.abs(x - graph.centreX(node)), Math.abs(z - graph.centreZ(node))) > 0.5;
  if (isOverEdge || graph.flags[node] & SPRUNG || isHeld(walker, x, y, z, firmness)) return false;
  claimPlace(walker, { x, y, z }, node, firmness);
  return true;
}

/**
 * Goes to the place that it has claimed, or stays there. If it cannot, it has the place no longer.
 * @param {Walker} walker
 * @returns {Status}
 */
export function goToPlace(walker) {
  const { body, place } = walker;
  const distance = flatLength(place.x - body.x, place.z - body.z);
  if (walker.status === "arrived" && place.node >= 0 && distance < NUDGE_BLOCKS && Math.abs(place.y - body.y) < 1)
    return "arrived";
  walker.status = place.node >= 0 ? headForPlace(walker, distance) : "unreachable";
  if (walker.status !== "unreachable") return walker.status;
  releasePlace(walker);
  walker.halt();
  return "unreachable";
}

/** @param {Walker} walker @param {number} distance @returns {Status} */
function headForPlace(walker, distance) {
  const { body, place } = walker;
  const { graph } = body;
  walker.beyondAim = 0;
  if (distance > NUDGE_BLOCKS && isObstacleAt(body, place.x, place.y, place.z)) return "unreachable";
  // A wall or a player may keep it from the last bit of the way.
  const isAsNearAsItGets =
    distance < 0.5 && walker.aim !== STILL && game.tick - walker.gainedAt > NEARLY_THERE_TICKS + 0.5 / walker.speed;
  if (isAsNearAsItGets && Math.abs(place.y - body.y) < 0.5 && takeOwnPlace(walker, place.firmness)) walker.halt();
  if (body.node === place.node) return settleAt(walker, place.x, place.z) ? "arrived" : "moving";
  const mayGoStraight = game.tick >= walker.carefulUntil && isLineFree(walker, place.x, place.z);
  if (mayGoStraight && aimStraight(walker, place.x, place.z, place.node, PLACE_STEPS)) {
    walker.aimIsEnd = true;
    walker.routeLength = 0;
    return "moving";
  }
  if (!walker.isHeldUp() && followRoute(walker, freeLegsAhead(walker)) === "following") return "moving";
  // The place of one that goes first stands empty until it comes, so it squeezes past rather than go far round.
  const heldToll = walker.hasPriority ? 1 : HELD_PLACE_TOLL;
  setRoute(
    walker,
    routeNearby(
      graph,
      body.node,
      place.node,
      (node) => (node === place.node ? 0 : tollOf(walker, node, heldToll)),
      MOST_PLACE_NODES,
    ),
  );
  return followRoute(walker, freeLegsAhead(walker)) === "following" ? "moving" : "unreachable";
}

/**
 * Its route leads round those who stand, and a shortcut must not undo that.
 * @param {Walker} walker
 */
function freeLegsAhead(walker) {
  const { route, leg, routeLength, body } = walker;
  let legs = Math.min(PLACE_LOOK_AHEAD, routeLength - 1 - leg);
  while (legs > 0 && !isLineFree(walker, body.graph.centreX(route[leg + legs]), body.graph.centreZ(route[leg + legs])))
    legs--;
  return legs;
}

/** @param {Walker} walker @param {number} toX @param {number} toZ */
function isLineFree(walker, toX, toZ) {
  const { x, y, z } = walker.body;
  const samples = Math.ceil(flatLength(toX - x, toZ - z) / 0.8);
  for (let sample = 1; sample < samples; sample++) {
    const atX = x + ((toX - x) * sample) / samples;
    const atZ = z + ((toZ - z) * sample) / samples;
    if (
      isOpponentAt(walker, atX, y, atZ) ||
      isObstacleAt(walker.body, atX, y, atZ) ||
      isHeld(walker, atX, y, atZ, LOOSELY)
    )
      return false;
  }
  return true;
}

/**
 * One that has come to a stand inside another, in a queue, goes to the nearest free ground before it goes on.
 * Returns true on its way there.
 * @param {Walker} walker
 */
export function makeRoom(walker) {
  if (walker.isWedged && walker.place.node < 0) {
    const rate = (/** @type {number} */ node) => (isNodeCrowded(walker, node) ? Infinity : 0);
    walker.isMakingRoom = takeBestPlace(
      walker,
      walker.body.node,
      { rate, mostNodes: ROOM_NODES, heldToll: 0 },
      LOOSELY,
    );
    walker.isWedged = false;
    walker.stirredAt = game.tick;
  }
  if (!walker.isMakingRoom) return false;
  if (goToPlace(walker) === "moving") return true;
  releasePlace(walker);
  forgetRoute(walker);
  return false;
}

/**
 * Stands where it is, or as near as there is a free place. It stays in a door only if it was put there.
 * @param {Walker} walker
 */
export function stop(walker) {
  const pilot = walker.pilotInCharge();
  if (pilot !== null) return pilot.stop();
  const { body, place, agent } = walker;
  const isAtRest = walker.status === "arrived";
  const isPushed =
    (isAtRest || isObstacleNear(body, 0.1)) && flatLength(place.x - body.x, place.z - body.z) >= NUDGE_BLOCKS;
  const isRooted = agent.kind.blocksPerTick === 0;
  walker.trip = null;
  if (place.node < 0 || isPushed || isRooted !== (place.firmness === FOR_GOOD)) {
    dropOrder(walker);
    if (isRooted) claimPlace(walker, body, body.node, FOR_GOOD);
    else if (!((isAtRest || isPushed || !isBottleneck(body.graph, body.node)) && takeOwnPlace(walker, LOOSELY)))
      takeBestPlace(walker, body.node, { rate: () => 0 }, LOOSELY);
  }
  return goToPlace(walker);
}
