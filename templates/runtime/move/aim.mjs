// Chooses the point that a monster heads for: as far along its route as it can walk straight, or else the next move.

import { game } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { canWalkLine, farthestShortcut, line } from "../nav/shortcut.mjs";
import { ALONG_LINE, BY_MOVE, STILL } from "./walker.mjs";

/** @import { Walker } from "./walker.mjs" */

/** How many nodes of its route a monster looks ahead. */
export const LOOK_AHEAD = 12;
/** Nearer than this, a monster has arrived. The engine rounds positions to 1/256. */
export const ARRIVAL_DISTANCE = 0.02;
const STRAYED_TICKS = 12;

/**
 * Optional features. Each may perform a move that is not a walk.
 * @type {((walker: Walker, to: number, move: number) => boolean)[]}
 */
export const specialMoves = [];

/** @param {Walker} walker @param {number} aim @param {number} x @param {number} z @param {number} node */
function setAim(walker, aim, x, z, node) {
  const { body } = walker;
  if (walker.aim === STILL) {
    walker.movedAt = walker.gainedAt = walker.flowedAt = walker.stirredAt = game.tick;
    walker.leastRemaining = Infinity;
  }
  walker.aim = aim;
  walker.aimX = x;
  walker.aimZ = z;
  walker.aimNode = node;
  walker.lowestExpected = Math.min(body.graph.y[body.node], body.graph.y[node]) - 1;
  walker.aimRises = line.rises;
  walker.aimIsEnd = false;
  walker.isClosing = false;
  if (flatLength(x - body.x, z - body.z) > 0.2) body.face(x, z);
}

/**
 * Heads straight for a point, if the body can walk there.
 * @param {Walker} walker @param {number} x @param {number} z
 * @param {number} node The node that the line must end on, or -1 for any.
 * @param {number} mostSteps
 */
export function aimStraight(walker, x, z, node, mostSteps) {
  const { body } = walker;
  if (!canWalkLine(body, body.node, body.x, body.z, x, z, mostSteps) || (node >= 0 && line.end !== node)) return false;
  aimAlongLine(walker, x, z);
  return true;
}

/** Along the line that has just been found walkable. @param {Walker} walker @param {number} x @param {number} z */
export function aimAlongLine(walker, x, z) {
  setAim(walker, ALONG_LINE, x, z, line.end);
}

/**
 * Heads for a point inside the cell that it stands in, and stops there. Returns true if it is there already.
 * @param {Walker} walker @param {number} x @param {number} z
 */
export function settleAt(walker, x, z) {
  if (flatLength(x - walker.body.x, z - walker.body.z) <= ARRIVAL_DISTANCE) {
    walker.halt();
    return true;
  }
  setAim(walker, ALONG_LINE, x, z, walker.body.node);
  walker.aimRises = false;
  walker.aimIsEnd = true;
  return false;
}

/**
 * @param {Walker} walker
 * @param {number} lookAhead
 * @returns {"following" | "ended" | "lost"}
 */
export function followRoute(walker, lookAhead) {
  const { route, body } = walker;
  const { graph, node, x, z } = body;
  const last = walker.routeLength - 1;
  if (last < 0) return "lost";
  const horizon = Math.min(last, walker.leg + lookAhead);
  let steps = 0;
  if (!findOnRoute(walker, walker.leg, Math.min(last, walker.leg + LOOK_AHEAD))) {
    const next = route[walker.leg];
    const mayCutAcross = game.tick >= walker.carefulUntil;
    if (mayCutAcross && aimStraight(walker, graph.centreX(next), graph.centreZ(next), next, LOOK_AHEAD)) {
      steps = line.steps;
    } else {
      // Its shortcut has gone wrong, and might do so again from the same place.
      if (game.tick - walker.crowdedAt > STRAYED_TICKS)
        walker.carefulUntil = Math.max(walker.carefulUntil, game.tick + STRAYED_TICKS);
      walker.beyondAim = last - walker.leg;
      const isBehind = findOnRoute(walker, Math.max(0, walker.leg - LOOK_AHEAD), walker.leg);
      if (!isBehind) return aimByMove(walker, next) ? "following" : "lost";
    }
  }
  const { leg } = walker;
  walker.beyondAim = 0;
  if (leg === last && route[leg] === node) return "ended";
  const farthest =
    game.tick < walker.carefulUntil ? leg : farthestShortcut(body, node, x, z, route, leg, horizon, steps);
  walker.beyondAim = last - farthest;
  if (farthest > leg) {
    walker.leg = farthest;
    setAim(walker, ALONG_LINE, graph.centreX(line.end), graph.centreZ(line.end), line.end);
  } else if (route[leg] === node) {
    walker.beyondAim--;
    if (!aimByMove(walker, route[leg + 1])) return "lost";
  }
  return "following";
}

/** @param {Walker} walker @param {number} first @param {number} last */
function findOnRoute(walker, first, last) {
  for (let leg = last; leg >= first; leg--) {
    if (walker.route[leg] !== walker.body.node) continue;
    walker.leg = leg;
    return true;
  }
  return false;
}

/**
 * Returns false if an edit has cut the move.
 * @param {Walker} walker @param {number} to
 */
function aimByMove(walker, to) {
  const { graph, node } = walker.body;
  const move = graph.moveBetween(node, to);
  if (move < 0) return false;
  const alongX = Math.sign(graph.x[to] - graph.x[node]);
  const alongZ = Math.sign(graph.z[to] - graph.z[node]);
  setAim(walker, BY_MOVE, graph.centreX(to), graph.centreZ(to), to);
  walker.aimRises = graph.y[to] > graph.y[node];
  walker.alongX = alongZ === 0 ? alongX : 0;
  walker.alongZ = alongX === 0 ? alongZ : 0;
  for (const perform of specialMoves) if (perform(walker, to, move)) break;
  return true;
}

/**
 * On its way down a step it looks on from the node that it is over, and does not hang there until it has landed.
 * @param {Walker} walker
 */
export function aimOnInTheAir(walker) {
  const { body, route, routeLength } = walker;
  const { graph, node } = body;
  const isOverAim = node === walker.aimNode && body.velocityY <= 0 && body.y - graph.y[node] < 1.1;
  if (!isOverAim || walker.aimIsEnd || walker.isClosing || walker.place.node >= 0 || game.tick < walker.carefulUntil)
    return;
  if (!findOnRoute(walker, walker.leg, Math.min(routeLength - 1, walker.leg + 1))) return;
  const { leg } = walker;
  const farthest = farthestShortcut(
    body,
    node,
    body.x,
    body.z,
    route,
    leg,
    Math.min(routeLength - 1, leg + LOOK_AHEAD),
    0,
  );
  if (farthest === leg || line.rises) return;
  walker.leg = farthest;
  walker.beyondAim -= farthest - leg;
  aimAlongLine(walker, graph.centreX(line.end), graph.centreZ(line.end));
}
