// A pilot's part in a tick: the velocity that it wishes for, eased, kept clear of others and of the map, and shown by
// the model's pitch and bank.

import { tiltModel } from "../body/tilt.mjs";
import { game } from "../game.mjs";
import { clamp, distanceBetween, flatLength, turnBetween, ZERO } from "../geometry.mjs";
import { FLOWN } from "../nav/airspace.mjs";
import { rereadColumn } from "../nav/ways.mjs";
import { avoidObstacles, feelFlock, jostle } from "./flock.mjs";
import { quarryBox } from "./vantage.mjs";
import { STILL } from "./walker.mjs";

/** @import { Pilot } from "./pilot.mjs" */

/** The share of its speed by which its velocity may change in a tick, and the same in a swoop. */
const EASING_SHARE = 0.25;
const SWOOP_EASING_SHARE = 0.6;
const HOVER_PACE = 0.5;
const HOVER_TOLERANCE = 0.03;
/** The share of its velocity that a thrown body keeps from one tick to the next. */
const THROWN_SHARE = 0.8;
/** However the others press, it goes on through a narrow place at this share of its speed. */
const LEAST_HEADWAY = 0.1;
const QUEUING_TICKS = 96;
const SQUEEZING_TICKS = 8;
const MOST_TILT = 0.6;
const BANK_PER_TURN = 4;
const TILT_EASING = 0.3;
const WATCHED_BLOCKS = 3;
const BLOCKED_STEP_TICKS = 8;
const MOST_GLIDING_TICKS = 4;
const GLIDING_GAP = 4;

const wingVelocity = { x: ZERO, y: ZERO, z: ZERO };
const wingPoint = { x: ZERO, y: ZERO, z: ZERO };

/** @param {Pilot} pilot */
export function formWish(pilot) {
  const { walker, point, escorted } = pilot;
  const { body } = walker;
  const isHovering = walker.aim === STILL;
  // One that hovers has no place of its own, and lets the others move it.
  if (isHovering && game.tick - walker.crowdedAt <= game.horizon) {
    point.x = body.x;
    point.z = body.z;
  }
  const base = escorted && quarryBox(escorted);
  walker.aimX = point.x + (base ? base.x : 0);
  walker.aimZ = point.z + (base ? base.z : 0);
  const x = walker.aimX - body.x;
  const y = point.y + (base ? base.y : 0) - body.y;
  const z = walker.aimZ - body.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  pilot.toPoint = distance;
  walker.remaining = walker.beyondAim + distance;
  const speed = walker.isSteered ? walker.speed : 0;
  let pace = Math.min(speed * (isHovering ? HOVER_PACE : pilot.paceShare), distance / (game.horizon - 1));
  if (isHovering || escorted)
    pace = Math.min(pace, distance / game.horizon, Math.sqrt(speed * EASING_SHARE * distance));
  const share = distance > (isHovering ? HOVER_TOLERANCE : 0) ? pace / distance : 0;
  wingVelocity.x = x * share + (escorted ? escorted.velocityX : 0);
  wingVelocity.y = y * share + (escorted && !escorted.isFalling ? escorted.velocityY : 0);
  wingVelocity.z = z * share + (escorted ? escorted.velocityZ : 0);
  limitSpeed(wingVelocity, speed);
  walker.desire(wingVelocity.x, wingVelocity.z);
  pilot.wishY = wingVelocity.y;
}

/** @param {Position} velocity @param {number} most */
function limitSpeed(velocity, most) {
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
  if (speed > most) setVector(velocity, velocity.x, velocity.y, velocity.z, most / speed);
}

/** @param {Position} vector @param {number} x @param {number} y @param {number} z @param {number} factor */
function setVector(vector, x, y, z, factor) {
  vector.x = x * factor;
  vector.y = y * factor;
  vector.z = z * factor;
}

/** @param {Pilot} pilot */
export function takeWing(pilot) {
  const { walker } = pilot;
  const { body } = walker;
  if (game.tick < walker.thrownUntil && !game.paused) {
    setVector(wingVelocity, body.velocityX, body.velocityY, body.velocityZ, walker.isSliding ? THROWN_SHARE : 1);
    walker.isSliding = true;
    pilot.isInTheClear = false;
    pilot.hoverAt(body);
    if (pilot.purpose === pilot) pilot.forgetOrder();
  } else if (walker.speed > 0) {
    noticeHiddenBlocks(pilot);
    steerAloft(pilot);
  } else {
    setVector(wingVelocity, 0, 0, 0, 0);
  }
  const { x, y, z } = wingVelocity;
  body.glide(x, y, z);
  if (walker.speed > 0) holdAttitude(pilot, flatLength(x, z), y);
}

/** On a route, as before a window, it queues. If the queue stands for long, it squeezes past. @param {Pilot} pilot */
function waitsItsTurn(pilot) {
  const { walker } = pilot;
  const isQueuing = jostle.isBehind && pilot.corners.length > 0 && !walker.hasPriority;
  if (!isQueuing || game.tick < walker.squeezesUntil) return false;
  if (walker.remaining < pilot.queuedFrom - 1 || game.tick - walker.flowedAt > 2 * QUEUING_TICKS) {
    pilot.queuedFrom = walker.remaining;
    walker.flowedAt = game.tick;
  }
  if (game.tick - walker.flowedAt > QUEUING_TICKS) {
    walker.squeezesUntil = game.tick + SQUEEZING_TICKS + (2 * walker.body.halfX) / walker.speed;
    pilot.queuedFrom = Infinity;
  }
  walker.gainedAt = game.tick;
  return true;
}

/** @param {Pilot} pilot */
function steerAloft(pilot) {
  const { walker, isStriking } = pilot;
  feelFlock(pilot, isStriking || walker.aim === STILL);
  if (waitsItsTurn(pilot)) {
    walker.desire(0, 0);
    pilot.wishY = 0;
  }
  const { body, speed, desiredX, desiredZ } = walker;
  const { wishY } = pilot;
  const push = speed * (isStriking ? 0.3 : walker.aim === STILL ? HOVER_PACE : 1);
  setVector(wingVelocity, desiredX + push * jostle.x, wishY + push * jostle.y, desiredZ + push * jostle.z, 1);
  limitSpeed(wingVelocity, speed);
  // A corner must be met exactly, or the next is not in sight.
  const isAtCorner = walker.aim !== STILL && pilot.escorted === null && pilot.toPoint <= speed * game.horizon;
  if (!isAtCorner) {
    setVector(
      wingPoint,
      wingVelocity.x - body.drivenX,
      wingVelocity.y - body.drivenY,
      wingVelocity.z - body.drivenZ,
      1,
    );
    limitSpeed(
      wingPoint,
      speed * game.elapsed * (pilot.escorted && pilot.paceShare === 1 ? SWOOP_EASING_SHARE : EASING_SHARE),
    );
    setVector(wingVelocity, body.drivenX + wingPoint.x, body.drivenY + wingPoint.y, body.drivenZ + wingPoint.z, 1);
  }
  if (jostle.obstacles.length > 0 || body.isGhost) avoidObstacles(pilot, wingVelocity);
  pilot.isInTheClear = isStepClear(pilot, game.horizon);
  if (!pilot.isInTheClear) steerByWalls(pilot);
}

/** @param {Pilot} pilot @param {number} ticks */
function isStepClear({ walker: { body }, space }, ticks) {
  const { x, y, z } = wingVelocity;
  setVector(wingPoint, body.x + x * ticks, body.y + y * ticks, body.z + z * ticks, 1);
  return space.isClear(body, wingPoint, FLOWN);
}

/**
 * There is no room to swing wide or to give way. It goes where it wished, behind those ahead of it, or else along the wall.
 * @param {Pilot} pilot
 */
function steerByWalls(pilot) {
  const { walker, wishY, space } = pilot;
  const { body, speed, desiredX, desiredZ } = walker;
  const { x, y, z } = wingVelocity;
  if (!space.fits(body)) {
    const fit = space.nearestFit(body, 1);
    if (fit) setVector(wingVelocity, fit.x - body.x, fit.y - body.y, fit.z - body.z, 1 / game.horizon);
    limitSpeed(wingVelocity, speed);
    if (!fit) walker.agent.wake();
    return;
  }
  const wished = Math.sqrt(desiredX * desiredX + wishY * wishY + desiredZ * desiredZ);
  if (wished > 0 && walker.aim !== STILL) {
    const behind = (jostle.x * desiredX + jostle.y * wishY + jostle.z * desiredZ) / wished;
    setVector(wingVelocity, desiredX, wishY, desiredZ, pilot.isStriking ? 1 : clamp(1 + 2 * behind, LEAST_HEADWAY, 1));
    if (jostle.obstacles.length > 0) avoidObstacles(pilot, wingVelocity);
    if (isStepClear(pilot, clamp(pilot.toPoint / wished, 1, game.horizon))) return;
    if (pilot.heldTicks === 0) walker.agent.wake();
  } else {
    setVector(wingVelocity, x, y, z, 1);
  }
  const whole = Object.assign({}, wingVelocity);
  setVector(wingVelocity, 0, 0, 0, 0);
  for (const axis of /** @type {const} */ (["x", "z", "y"])) {
    wingVelocity[axis] = whole[axis];
    if (!isStepClear(pilot, game.horizon)) wingVelocity[axis] = whole[axis] / 4;
    if (!isStepClear(pilot, game.horizon)) wingVelocity[axis] = 0;
  }
}

/**
 * Something stops it that the map's copy does not know of, such as a block that was set before this script loaded.
 * @param {Pilot} pilot
 */
function noticeHiddenBlocks({ walker }) {
  const { body } = walker;
  const lost =
    Math.abs(body.drivenX - body.velocityX) +
    Math.abs(body.drivenY - body.velocityY) +
    Math.abs(body.drivenZ - body.velocityZ);
  if (lost < 0.1 * walker.speed + 0.02 || game.tick - walker.movedAt < BLOCKED_STEP_TICKS) return;
  walker.movedAt = game.tick;
  if (game.tick - walker.crowdedAt <= game.horizon) return;
  for (let z = Math.floor(body.z - body.halfZ - 0.5); z < body.z + body.halfZ + 0.5; z++)
    for (let x = Math.floor(body.x - body.halfX - 0.5); x < body.x + body.halfX + 0.5; x++) rereadColumn(x, z);
}

/** @param {Pilot} pilot @param {number} across @param {number} up */
function holdAttitude(pilot, across, up) {
  const { walker, escorted } = pilot;
  const { body, speed } = walker;
  const { look } = body;
  const isWatching =
    escorted !== null && pilot.isStriking && distanceBetween(body, escorted.box) < WATCHED_BLOCKS + body.halfX;
  if (isWatching) body.face(escorted.box.x, escorted.box.z);
  else if (across > 0.2 * speed && walker.aim !== STILL) body.face(body.x + body.drivenX, body.z + body.drivenZ);
  const turn = turnBetween(pilot.lastHeading, look.heading) / game.elapsed;
  pilot.lastHeading = look.heading;
  const pitch = (MOST_TILT * up) / speed;
  const bank = clamp((BANK_PER_TURN * turn * across) / speed, -MOST_TILT, MOST_TILT);
  tiltModel(look, clamp(pitch, -MOST_TILT, MOST_TILT), bank, TILT_EASING);
}

/**
 * For how many ticks a pilot that has acted can be left to glide on.
 * @param {Pilot} pilot @param {number} gap To its target.
 */
export function coastingTicksAloft(pilot, gap) {
  const { walker } = pilot;
  const { body, speed } = walker;
  if (!pilot.isInTheClear || pilot.isStriking || pilot.heldTicks > 0 || jostle.obstacles.length > 0) return 0;
  const offCourse =
    Math.abs(body.drivenX - walker.desiredX) +
    Math.abs(body.drivenY - pilot.wishY) +
    Math.abs(body.drivenZ - walker.desiredZ);
  const isSteady = offCourse <= EASING_SHARE * speed && gap >= GLIDING_GAP;
  const toAim = walker.aim === STILL && pilot.toPoint <= HOVER_TOLERANCE ? Infinity : pilot.toPoint / speed - 2;
  const ticks = Math.floor(Math.min(isSteady ? MOST_GLIDING_TICKS : 1, toAim));
  return ticks > 0 && isStepClear(pilot, ticks + game.horizon) ? ticks : 0;
}
