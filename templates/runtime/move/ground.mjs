// The limits that walls and ledges put on a monster that gives way. It may leave level ground as far as its own route
// does, and no further.

import { game } from "../game.mjs";
import { clamp } from "../geometry.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { isBottleneck } from "../nav/nearby.mjs";
import { strideFrom } from "../nav/shortcut.mjs";
import { addPlane } from "./orca.mjs";
import { FIRMLY } from "./places.mjs";
import { BY_MOVE, STILL } from "./walker.mjs";

/** @import { Body } from "../body/body.mjs" */
/** @import { Walker } from "./walker.mjs" */

/** How far a body may be pushed over an edge before it steps back. */
const JOSTLED_OVERHANG = 0.15;

/**
 * How far the body can go towards one of the first four sides and stay on level ground, up to the end of the next cell.
 * @param {Body} body @param {number} side
 */
function roomTowards({ graph, node, x, z, halfX, halfZ }, side) {
  const offCentre = side < 2 ? x - graph.centreX(node) : z - graph.centreZ(node);
  const slack = side < 2 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return slack + ((graph.openSides[node] >> side) & 1) + (side & 1 ? offCentre : -offCentre);
}

/**
 * For how long the body is sure to stay on level ground if it keeps the velocity that it was last given.
 * @param {Body} body
 */
export function ticksOnLevelGround(body) {
  const { drivenX, drivenZ } = body;
  const speedX = Math.abs(drivenX);
  const speedZ = Math.abs(drivenZ);
  let ticks = Infinity;
  if (speedX > 0.01) ticks = Math.min(ticks, roomTowards(body, drivenX < 0 ? 1 : 0) / speedX);
  if (speedZ > 0.01) ticks = Math.min(ticks, roomTowards(body, drivenZ < 0 ? 3 : 2) / speedZ);
  const diagonal = 4 + (drivenX < 0 ? 1 : 0) + (drivenZ < 0 ? 2 : 0);
  const passesCorner = ((body.graph.openSides[body.node] >> diagonal) & 1) === 0;
  return passesCorner ? Math.min(ticks, 0.1 / Math.min(speedX, speedZ)) : ticks;
}

/** @param {Walker} walker */
export function addGroundPlanes({ body, speed, desiredX, desiredZ }) {
  if (body.graph.openSides[body.node] === ALL_SIDES && speed * game.horizon < 1) return;
  for (let side = 0; side < 4; side++) {
    const sign = side & 1 ? -1 : 1;
    const most = Math.max(0, sign * (side < 2 ? desiredX : desiredZ), roomTowards(body, side) / game.horizon);
    if (most < speed) addPlane(side < 2 ? -sign : 0, side < 2 ? 0 : -sign, -most, false);
  }
}

/**
 * Two open sides may have a hole on the diagonal between them. If a velocity leads there, this rules out the half of
 * it that is wanted less, and returns true.
 * @param {Walker} walker @param {number} moveX @param {number} moveZ
 */
export function closeCorner({ body: { graph, node, x, z }, desiredX, desiredZ }, moveX, moveZ) {
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  if ((graph.openSides[node] >> diagonal) & 1 || (moveX * desiredX > 0 && moveZ * desiredZ > 0)) return false;
  const leavesX = Math.abs(x + game.horizon * moveX - graph.centreX(node)) > 0.5;
  const leavesZ = Math.abs(z + game.horizon * moveZ - graph.centreZ(node)) > 0.5;
  if (!leavesX || !leavesZ) return false;
  if (moveX * desiredX < moveZ * desiredZ) addPlane(-Math.sign(moveX), 0, 0, false);
  else addPlane(0, -Math.sign(moveZ), 0, false);
  return true;
}

/**
 * Whether giving way stops it from lining up with a door or the like. To go ahead would only press it on the jamb.
 * @param {Walker} walker
 */
export function isKeptOutOfLine({ aim, alongX, aimX, aimZ, moveX, moveZ, body: { graph, x, z, halfX, halfZ } }) {
  if (aim !== BY_MOVE) return false;
  const across = alongX !== 0 ? aimZ - z : aimX - x;
  const slack = alongX !== 0 ? graph.middleZ - halfZ : graph.middleX - halfX;
  return Math.abs(across) > slack && Math.sign(across) * (alongX !== 0 ? moveZ : moveX) < 0.02;
}

/**
 * A body can be nudged out over a ledge, or into ground that it shuns, a little at a time. It steps back, and once its
 * middle is over the edge it does nothing else.
 * @param {Walker} walker
 */
export function stepBackFromEdge(walker) {
  const { body, aim, speed } = walker;
  const { graph, node } = body;
  if (graph.openSides[node] === ALL_SIDES) return;
  const offX = body.x - graph.centreX(node);
  const offZ = body.z - graph.centreZ(node);
  const isJostled = aim === STILL ? walker.place.firmness < FIRMLY : game.tick - walker.crowdedAt <= 1;
  const sticksOutX = isJostled && Math.abs(offX) > graph.middleX - body.halfX + JOSTLED_OVERHANG;
  const sticksOutZ = isJostled && Math.abs(offZ) > graph.middleZ - body.halfZ + JOSTLED_OVERHANG;
  // Two open sides may have a hole on the diagonal between them. A line that it walks undisturbed has been checked.
  const isOverCorner =
    (aim === STILL || game.tick - walker.crowdedAt <= game.horizon) &&
    Math.min(Math.abs(offX), Math.abs(offZ)) > 0.5 &&
    !(aim === BY_MOVE && graph.y[walker.aimNode] < graph.y[node]) &&
    strideFrom(graph, node, Math.sign(offX), Math.sign(offZ)) < 0;
  // If only its side is over that hole, it steps back across its way, and goes on.
  const cutsCorner = sticksOutX && sticksOutZ && strideFrom(graph, node, Math.sign(offX), Math.sign(offZ)) < 0;
  const isAlongX = aim === BY_MOVE ? walker.alongX !== 0 : Math.abs(walker.desiredX) > Math.abs(walker.desiredZ);
  // A move may lead over an edge, so it is held back only from the sides of one.
  const isOutX = Math.abs(offX) > 0.5 || (sticksOutX && (aim !== BY_MOVE || walker.alongZ !== 0));
  const isOutZ = Math.abs(offZ) > 0.5 || (sticksOutZ && (aim !== BY_MOVE || walker.alongX !== 0));
  const isOverX = isOverCorner || (isOutX && ((cutsCorner && !isAlongX) || isEdge(walker, Math.sign(offX), 0)));
  const isOverZ = isOverCorner || (isOutZ && ((cutsCorner && isAlongX) || isEdge(walker, 0, Math.sign(offZ))));
  if ((isOverX && Math.abs(offX) > 0.5) || (isOverZ && Math.abs(offZ) > 0.5)) walker.moveX = walker.moveZ = 0;
  if (isOverX) walker.moveX = clamp(-offX / game.horizon, -speed, speed);
  if (isOverZ) walker.moveZ = clamp(-offZ / game.horizon, -speed, speed);
}

/**
 * A body that has been pushed out of line is stopped by the corner of a wall. The corner of a hole, or of ground that it
 * shuns, must do the same.
 * @param {Walker} walker
 */
export function stopAtCorner(walker) {
  const { body, moveX, moveZ } = walker;
  const { graph, node } = body;
  if (graph.openSides[node] === ALL_SIDES || walker.crowdedAt !== game.tick) return;
  const offX = body.x - graph.centreX(node);
  const offZ = body.z - graph.centreZ(node);
  const roomX = graph.middleX - body.halfX + JOSTLED_OVERHANG;
  const roomZ = graph.middleZ - body.halfZ + JOSTLED_OVERHANG;
  const [toX, toZ] = [offX + moveX, offZ + moveZ];
  if (Math.abs(toX) <= roomX || Math.abs(toZ) <= roomZ) return;
  if (strideFrom(graph, node, Math.sign(toX), Math.sign(toZ)) >= 0) return;
  if (Math.abs(offZ) <= roomZ) walker.moveZ = Math.sign(toZ) * roomZ - offZ;
  else if (Math.abs(offX) <= roomX) walker.moveX = Math.sign(toX) * roomX - offX;
}

/** @param {Walker} walker @param {number} sideX @param {number} sideZ */
function isEdge({ body: { graph, node }, aim, aimNode, alongX, alongZ }, sideX, sideZ) {
  // One that has stopped for a moment on the brink of its drop still means to take it.
  const isMeant =
    alongX === sideX &&
    alongZ === sideZ &&
    (aim === BY_MOVE || graph.y[aimNode] < graph.y[node]) &&
    (sideX !== 0 ? graph.z[aimNode] === graph.z[node] : graph.x[aimNode] === graph.x[node]);
  return !isMeant && strideFrom(graph, node, sideX, sideZ) < 0;
}

/** @param {Walker} walker */
export function surveyGround(walker) {
  const { graph, node } = walker.body;
  if (walker.surveyedNode !== node) walker.isInBottleneck = isBottleneck(graph, node);
  walker.surveyedNode = node;
}
