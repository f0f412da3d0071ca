// Hands a monster's velocity to its body, with a jump where the way leads up. Nothing steps up by itself in Box3.

import { launchSpeed, nextFallSpeed, ticksToRise } from "../body/ballistics.mjs";
import { game } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { WET } from "../nav/graph.mjs";
import { isBoxBlocked, terrain } from "../nav/terrain.mjs";
import { keepOffPads } from "./pads.mjs";
import { ALONG_LINE, BY_MOVE, STILL } from "./walker.mjs";

/** @import { Walker } from "./walker.mjs" */

/** A jump peaks just over its ledge, because a window may leave only 0.2 over the body's head. */
const LEDGE_CLEARANCE = 0.07;
const SPARE_LIFT_TICKS = 4;

/**
 * Optional features. Each may make a monster in a fluid rise or sink.
 * @type {((walker: Walker) => void)[]}
 */
export const wetDrives = [];

/** @param {Walker} walker @param {number} floor */
export function jumpTo(walker, floor) {
  walker.liftY = floor;
  walker.liftUntil = game.tick + Math.ceil(ticksToRise(floor - walker.body.y)) + SPARE_LIFT_TICKS;
}

/** @param {Walker} walker */
export function driveBody(walker) {
  const { body } = walker;
  const { graph, node, grounded } = body;
  const isWalking = walker.aim !== STILL && walker.manoeuvre === null;
  if (grounded && game.tick < walker.liftUntil && graph.y[node] >= walker.liftY) walker.liftUntil = 0;
  if (grounded && isWalking && game.tick >= walker.liftUntil) considerJump(walker);
  // Set anew on every tick, which makes up for a ceiling that was in the way, for water and for skipped ticks.
  if (game.tick < walker.liftUntil) walker.moveY = launchSpeed(walker.liftY + LEDGE_CLEARANCE - body.y);
  if (isWalking && walker.aim === ALONG_LINE && walker.aimRises) waitBelowStep(walker);
  if (node >= 0 && graph.flags[node] & WET) for (const drive of wetDrives) drive(walker);
  if (terrain.pads.size > 0) keepOffPads(walker);
  body.drive(walker.moveX, walker.moveY, walker.moveZ);
}

/**
 * A body that meets a step at a slant slides along its face, away from the line that was found to be safe. So in the
 * air it goes no further than the face.
 * @param {Walker} walker
 */
function waitBelowStep(walker) {
  const { x, y, z, halfX, halfZ, grounded } = walker.body;
  const isLifting = game.tick < walker.liftUntil;
  if (isLifting ? y >= walker.liftY : grounded) return;
  const feet = y + (isLifting ? nextFallSpeed(walker.moveY) : 0) + 0.02;
  for (let halvings = 0; halvings < 3; halvings++) {
    const toX = x + walker.moveX;
    const toZ = z + walker.moveZ;
    if (
      !isBoxBlocked(toX - halfX + 0.01, feet, toZ - halfZ + 0.01, toX + halfX - 0.01, feet + 0.01, toZ + halfZ - 0.01)
    )
      return;
    walker.moveX /= 2;
    walker.moveZ /= 2;
  }
}

/** @param {Walker} walker */
function considerJump(walker) {
  const { desiredX, desiredZ, aimNode, body } = walker;
  const { graph, node, y } = body;
  if (walker.moveX * desiredX + walker.moveZ * desiredZ <= 0.3 * (desiredX * desiredX + desiredZ * desiredZ)) {
    // Under a high ledge it stands still to jump.
    if (walker.aim !== BY_MOVE || walker.speed === 0 || walker.crowdedAt === game.tick) return;
  }
  // Furniture is lower than its node, so there may be a rise where the route knows of none.
  if (y < graph.y[node] - 0.05 && game.tick - walker.movedAt > 3) jumpTo(walker, graph.y[node]);
  const floor = walker.aim === BY_MOVE ? graph.y[aimNode] : graph.y[node] + 1;
  if (!walker.aimRises || floor < y + 0.02) return;
  // It takes off so as to reach the ledge near the top of its arc.
  const lead = Math.min(1, 0.03 + walker.speed * Math.max(1, ticksToRise(floor - y) - 2));
  if (walker.aim === BY_MOVE ? isNearLedge(walker, lead) : isStepAhead(walker, floor, lead)) jumpTo(walker, floor);
}

/** @param {Walker} walker @param {number} lead */
function isNearLedge({ alongX, aimX, aimZ, body: { graph, x, z, halfX, halfZ } }, lead) {
  const slack = alongX !== 0 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return Math.abs(alongX !== 0 ? aimX - x : aimZ - z) - 1 + slack <= lead + slack / 2;
}

/** @param {Walker} walker @param {number} floor @param {number} lead */
function isStepAhead({ aimX, aimZ, body: { x, z, halfX, halfZ } }, floor, lead) {
  const share = Math.min(1, lead / flatLength(aimX - x, aimZ - z));
  const toX = x + (aimX - x) * share;
  const toZ = z + (aimZ - z) * share;
  return isBoxBlocked(
    toX - halfX + 0.01,
    floor - 0.5,
    toZ - halfZ + 0.01,
    toX + halfX - 0.01,
    floor,
    toZ + halfZ - 0.01,
  );
}
