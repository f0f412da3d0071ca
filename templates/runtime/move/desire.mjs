// The desired velocity: what a monster would do, were it alone. The body has no friction, so it goes as it is told.

import { game } from "../game.mjs";
import { clamp, flatLength, gapBetween } from "../geometry.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { strideFrom } from "../nav/shortcut.mjs";
import { ARRIVAL_DISTANCE } from "./aim.mjs";
import { CLOSING_GAP, closeIn } from "./follow.mjs";
import { ALONG_LINE, BY_MOVE } from "./walker.mjs";

/** @import { Beacon } from "./beacon.mjs" */
/** @import { Walker } from "./walker.mjs" */

/** If the next tick is skipped the body goes on past its aim, but not so far that it leaves that cell. */
const OVERSHOOT = 0.45;
/** Behind a target that moves it keeps this share of its standoff, so that a turn or a spurt leaves it in reach. */
const PURSUIT_SHARE = 0.65;
/** And this share if others pursue it too, so that they can reach it from behind. */
const PACK_PURSUIT_SHARE = 0.3;

/**
 * Whether a monster has come as far as its aim leads, and needs the next one.
 * @param {Walker} walker
 */
export function isAtAim({ body, aim, aimX, aimZ, aimNode, aimIsEnd, isClosing, speed }) {
  if (isClosing) return false;
  const distance = flatLength(aimX - body.x, aimZ - body.z);
  if (aimIsEnd) return distance <= ARRIVAL_DISTANCE;
  return body.node === aimNode || (aim !== BY_MOVE && distance <= Math.max(speed, ARRIVAL_DISTANCE));
}

/**
 * Whether it is only passing over the corner of a step beside its line. A route from that step would lead elsewhere.
 * @param {Walker} walker
 */
export function isBrushingStep({ aim, aimRises, movedAt, body: { graph, node, x, z } }) {
  if (aim !== ALONG_LINE || !aimRises || game.tick - movedAt > 6) return false;
  return Math.abs(x - graph.centreX(node)) > 0.5 || Math.abs(z - graph.centreZ(node)) > 0.5;
}

/**
 * The fastest that a body may go towards a point this far away.
 * @param {number} distance
 */
export function approachSpeed(distance) {
  return Math.min(distance / (game.horizon - 1), (distance + OVERSHOOT) / game.horizon);
}

/** @param {Walker} walker */
export function formDesire(walker) {
  const { body, beacon } = walker;
  const { graph } = body;
  const most = walker.isClosing && beacon !== null ? keepPace(walker, beacon) : walker.speed;
  const toX = walker.aimX - body.x;
  const toZ = walker.aimZ - body.z;
  const distance = flatLength(toX, toZ);
  walker.remaining = walker.beyondAim + distance;
  if (distance < 1e-3 || most < 0.01) return;
  const speed = Math.min(most, approachSpeed(distance));
  walker.desiredX = (toX / distance) * speed;
  walker.desiredZ = (toZ / distance) * speed;
  if (walker.aim === ALONG_LINE) {
    if (body.grounded && graph.openSides[body.node] !== ALL_SIDES) keepOffEdges(walker);
  } else if (walker.alongX !== 0) {
    // Nothing guides a body into a door. It passes only if it is lined up first. Out of its row, nothing says
    // what lies ahead.
    const ahead = Math.abs(toZ) > 0.5 ? 0 : toX - walker.alongX * shortOfLedge(walker, graph.middleX - body.halfX);
    walker.desiredZ = clamp(toZ / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    walker.desiredX = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - walker.desiredZ ** 2));
  } else if (walker.alongZ !== 0) {
    const ahead = Math.abs(toX) > 0.5 ? 0 : toZ - walker.alongZ * shortOfLedge(walker, graph.middleZ - body.halfZ);
    walker.desiredX = clamp(toX / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    walker.desiredZ = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - walker.desiredX ** 2));
  }
  if (body.way.editedColumns.size > 0 && body.grounded) waitForRepair(walker);
}

/**
 * The speed at which it comes up to what it follows and then stays with it.
 * @param {Walker} walker @param {Beacon} beacon
 */
function keepPace(walker, beacon) {
  const { body, speed } = walker;
  const { footing } = beacon.followed;
  const gap = gapBetween(body, footing);
  const isMoving = beacon.isMoving();
  const isNear = gap < beacon.reach + CLOSING_GAP;
  const isOutOfDate = isNear ? isMoving || walker.remaining < 0.1 : walker.remaining < speed;
  if (isOutOfDate && body.grounded && !closeIn(walker, beacon)) walker.agent.wake();
  if (!isNear) return speed;
  const fleeing = beacon.speedFrom(body);
  const share = !isMoving ? 1 : fleeing > 0 && beacon.followed.hunters() > 1 ? PACK_PURSUIT_SHARE : PURSUIT_SHARE;
  const kept = beacon.kind.ring.standoff * share;
  const pace = Math.min(speed, fleeing + (gap - kept) / (game.horizon - 1));
  // From behind a corner no blow would land.
  return pace < speed / 2 && !isMoving && !beacon.isInReach(body) ? speed / 2 : pace;
}

/**
 * How far short of its aim a body must stay for now. A high ledge may be a thin deck, which it would run in under.
 * @param {Walker} walker @param {number} slack From the middle of a cell to where the body touches the next.
 */
function shortOfLedge({ aimNode, aimRises, body: { graph, y, height } }, slack) {
  return aimRises && y + height < graph.y[aimNode] - 0.95 ? 1 - slack / 2 : 0;
}

/**
 * The line was safe when it was chosen, but the body may have been pushed off it since.
 * @param {Walker} walker
 */
function keepOffEdges(walker) {
  const { desiredX, desiredZ, body } = walker;
  const { graph, node } = body;
  const roomX = 0.49 - Math.sign(desiredX) * (body.x - graph.centreX(node));
  if (Math.abs(desiredX) * game.horizon > roomX && strideFrom(graph, node, Math.sign(desiredX), 0) < 0) {
    walker.desiredX = (Math.sign(desiredX) * Math.max(0, roomX)) / game.horizon;
  }
  const roomZ = 0.49 - Math.sign(desiredZ) * (body.z - graph.centreZ(node));
  if (Math.abs(desiredZ) * game.horizon > roomZ && strideFrom(graph, node, 0, Math.sign(desiredZ)) < 0) {
    walker.desiredZ = (Math.sign(desiredZ) * Math.max(0, roomZ)) / game.horizon;
  }
}

/**
 * When more blocks change than one tick can take in, a monster does not step onto those that are still waiting.
 * @param {Walker} walker
 */
function waitForRepair(walker) {
  const { graph, way, x, z } = walker.body;
  for (let ticks = 1; ticks <= game.horizon; ticks++) {
    const cell = Math.floor(x + ticks * walker.desiredX - graph.middleX + 0.5);
    const row = Math.floor(z + ticks * walker.desiredZ - graph.middleZ + 0.5);
    if (way.editedColumns.has(cell + row * graph.sizeX)) walker.desire(0, 0);
  }
}
