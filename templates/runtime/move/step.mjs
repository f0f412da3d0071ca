// A walker's part in a tick: `beginStep`, then any new order, then `planStep`; and once all have planned, `takeStep`.

import { PERCHED_TICKS } from "../body/footing.mjs";
import { game } from "../game.mjs";
import { AFLOAT } from "../nav/graph.mjs";
import { aimOnInTheAir } from "./aim.mjs";
import { avoidOthers } from "./avoidance.mjs";
import { fileMonster } from "./crowd.mjs";
import { formDesire, isAtAim } from "./desire.mjs";
import { driveBody } from "./drive.mjs";
import { stepBackFromEdge, stopAtCorner } from "./ground.mjs";
import { dealWithObstacle } from "./obstacles.mjs";
import { dropOrder } from "./places.mjs";
import { regainGround, watchProgress } from "./progress.mjs";
import { STILL } from "./walker.mjs";

/** @import { Walker } from "./walker.mjs" */

const THROWN_TICKS = 6;
/** The share of its speed that a thrown monster keeps from one tick on the ground to the next. */
const SLIDE_SHARE = 0.7;

/**
 * Returns whether it can take an order now.
 * @param {Walker} walker @param {number} speedFactor @param {boolean} isAble
 */
export function beginStep(walker, speedFactor, isAble) {
  const { trip, agent } = walker;
  walker.desire(0, 0);
  walker.moveY = Number.NaN;
  walker.speed = isAble ? agent.kind.blocksPerTick * speedFactor * ((trip && trip.pace) || 1) : 0;
  const isThrown = game.tick < walker.thrownUntil;
  if (walker.speed === 0 || isThrown || walker.manoeuvre !== null) walker.movedAt = walker.gainedAt = game.tick;
  walker.isSteered = isAble && !isThrown && !continueManoeuvre(walker);
  return walker.isSteered && walker.body.grounded;
}

/** @param {Walker} walker */
function continueManoeuvre(walker) {
  if (walker.manoeuvre === null) return false;
  if (walker.manoeuvre.step()) return true;
  walker.manoeuvre = null;
  walker.agent.wake();
  return false;
}

/**
 * Whether it has done as much as its last order could tell it.
 * @param {Walker} walker
 */
export function needsOrder(walker) {
  const pilot = walker.pilotInCharge();
  if (pilot !== null) return pilot.needsOrder();
  return walker.aim !== STILL && (walker.graphVersion !== walker.body.graph.version || isAtAim(walker));
}

/** @param {Walker} walker @param {boolean} isRooted Whether it must stand still. */
export function planStep(walker, isRooted) {
  const { body } = walker;
  const pilot = walker.pilotInCharge();
  if (pilot !== null) {
    pilot.planStep();
  } else if (!walker.isSteered || continueManoeuvre(walker)) {
    walker.isSteered = false;
  } else if ((isRooted && body.grounded) || walker.speed === 0) {
    walker.movedAt = walker.gainedAt = game.tick;
  } else if (
    body.perchedTicks > PERCHED_TICKS &&
    (body.node < 0 || (walker.aim === STILL && (body.graph.flags[body.node] & AFLOAT) === 0))
  ) {
    regainGround(walker);
  } else if (walker.aim !== STILL) {
    if (!body.grounded) aimOnInTheAir(walker);
    formDesire(walker);
    watchProgress(walker);
  }
  if (body.grounded) walker.graphVersion = body.graph.version;
  fileMonster(walker);
}

/** @param {Walker} walker */
export function takeStep(walker) {
  const pilot = walker.pilotInCharge();
  if (pilot === null) stepOnFoot(walker);
  else pilot.takeStep();
}

/** @param {Walker} walker */
function stepOnFoot(walker) {
  const { body, manoeuvre } = walker;
  walker.moveX = walker.desiredX;
  walker.moveZ = walker.desiredZ;
  if (game.tick < walker.thrownUntil && !game.paused) {
    const kept = body.grounded && body.velocityY <= 0 && walker.isSliding ? SLIDE_SHARE : 1;
    walker.isSliding = true;
    walker.moveX = body.velocityX * kept;
    walker.moveZ = body.velocityZ * kept;
  } else if (walker.speed > 0 && body.node >= 0) {
    const isLeaping = manoeuvre !== null && (!body.grounded || walker.moveY > 0);
    const isUnderWay = walker.desiredX !== 0 || walker.desiredZ !== 0 || (walker.beacon !== null && manoeuvre === null);
    if (isUnderWay && !isLeaping) avoidOthers(walker);
    else if (body.isGhost) dealWithObstacle(walker, null);
    if (body.grounded && manoeuvre === null) {
      stopAtCorner(walker);
      stepBackFromEdge(walker);
    }
  }
  driveBody(walker);
}

/**
 * Gives the body a velocity, in blocks per tick, and lets it slide for a moment.
 * @param {Walker} walker @param {number} x @param {number} y @param {number} z
 */
export function throwWalker(walker, x, y, z) {
  walker.body.toss(x, y, z);
  walker.thrownUntil = game.tick + THROWN_TICKS;
  walker.isSliding = false;
  walker.liftUntil = 0;
  walker.manoeuvre = null;
  walker.agent.wake();
}

/**
 * Drops all that a monster had planned from the place where it was.
 * @param {Walker} walker
 */
export function startAfresh(walker) {
  dropOrder(walker);
  if (walker.pilot !== null) walker.pilot.forgetOrder();
  walker.halt();
  walker.desire(0, 0);
  walker.manoeuvre = null;
  walker.status = "arrived";
  walker.liftUntil = 0;
  walker.stalls = 0;
  walker.agent.wake();
}
