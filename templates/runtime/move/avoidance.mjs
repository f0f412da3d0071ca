// Keeps monsters apart. Their bodies pass through each other, so this is manners and cannot jam:
// - In a queue, the one behind gives way, for as long as the queue gets on.
// - Those who stand or come the other way are walked round, and squeezed past if that takes too long.

import { game, LARGE_CROWD } from "../game.mjs";
import { clamp, flatLength } from "../geometry.mjs";
import {
  AT_X,
  AT_Z,
  BOTTLENECK,
  crowd,
  FEET,
  FLOWED_AT,
  GAIT,
  gridCell,
  gridCoordinate,
  HALF_X,
  HALF_Z,
  HEAD,
  HEADING_X,
  HEADING_Z,
  MOVE_X,
  MOVE_Z,
  NARROWING,
  PRECEDENCE,
  QUEUE,
  RECORD_SIZE,
  RESTING,
  TRAVELLING,
} from "./crowd.mjs";
import { addGroundPlanes, closeCorner, isKeptOutOfLine, surveyGround, ticksOnLevelGround } from "./ground.mjs";
import { isBeingPassed } from "./jostling.mjs";
import { dealWithObstacle } from "./obstacles.mjs";
import { addPlane, chooseVelocity, chosen, edge, findNearestEdge, planes } from "./orca.mjs";
import { noteStreamMate, openStream, veerWithStream } from "./stream.mjs";

/** @import { Walker } from "./walker.mjs" */

/** Longer makes monsters swerve sooner, and makes a crowd timid. */
const FORESIGHT_TICKS = 2;
const LONGEST_FORESIGHT_BLOCKS = 3;
const MONSTER_MARGIN = 0.03;
/** A body that keeps touching a player pushes them across the map. */
const OBSTACLE_MARGIN = 0.14;
/** One that goes first may brush this share of its half-width into another. */
const BRUSHING_SHARE = 0.1;
/** And in a door or the like, those of a file close up by this share. */
const FILING_SHARE = 0.75;
/** The most of its speed at which it backs off. More would send waves through the crowd behind. */
const BACKING_SHARE = 0.3;
/** A queue that gets on more slowly than this is not worth overtaking. */
const OVERTAKEN_PROGRESS = 0.25;
/** In a stream, one that steps aside as sharply as it can only holds up its neighbours. */
const STREAM_SIDESTEP = 0.6;
const HELD_PROGRESS = 0.6;
/** One that has stood for this long closes up no more, and if it is inside another it gets out. */
const WEDGED_TICKS = 16;
const NEAR_FIGHT_BLOCKS = 3;
const FEW_PURSUERS = 4;
const LEAST_FLEEING = 0.03;
const OTHER_STEP = 0.25;
const ALWAYS_HEEDED_GAP = 0.2;
/** Headings that agree less than this are opposed. */
const OPPOSED = -0.5;
/** It squeezes past once it has lost this many of its own widths by trying to go round. */
const PATIENCE_WIDTHS = 4;
const BOTTLENECK_PATIENCE = 0.5;
const SQUEEZE_TICKS = 5;
/** It forces its way through a queue that has stood this long, or in which it alone has not got on for this long. */
const STALLED_QUEUE_TICKS = 32;
const STARVED_TICKS = 160;

/** What the monster in hand has found out about its neighbours. */
const seen = {
  /** How many ticks its choice stands for. */
  ticks: 1,
  /** Its desired velocity, with any sidestep. */
  likedX: 0.5,
  likedZ: 0.5,
  /** The body that holds it back most, or -1; by how much; and whether that one is ahead of it in a queue. */
  blocker: -1,
  hindrance: 0.5,
  isQueueing: false,
  /** A player or a loose entity that would hold it back by itself, or -1. */
  obstacle: -1,
  /** Whether it is inside one that it ought to keep clear of. */
  isInside: false,
};

/**
 * Sets the walker's `moveX` and `moveZ`.
 * @param {Walker} walker
 */
export function avoidOthers(walker) {
  const { desiredX, desiredZ, body } = walker;
  // A choice is safe through one skipped tick, so in a large crowd those away from the fight choose on every other.
  if (
    game.living >= LARGE_CROWD &&
    game.horizon === 2 &&
    walker.avoidedAt === game.tick - 1 &&
    walker.remaining > NEAR_FIGHT_BLOCKS
  ) {
    if (walker.crowdedAt !== walker.avoidedAt) return;
    if (ticksOnLevelGround(body) >= game.horizon) {
      walker.crowdedAt = game.tick;
      walker.moveX = body.drivenX;
      walker.moveZ = body.drivenZ;
      return;
    }
  }
  seen.ticks = Math.min(game.tick - walker.avoidedAt, 2);
  walker.avoidedAt = game.tick;
  const sidestep = clamp(walker.sidestep + walker.veer, -1, 1);
  const forward = Math.sqrt(1 - sidestep * sidestep);
  seen.likedX = forward * desiredX - sidestep * desiredZ;
  seen.likedZ = forward * desiredZ + sidestep * desiredX;
  seen.blocker = -1;
  seen.obstacle = -1;
  seen.hindrance = 0;
  seen.isInside = false;
  seen.isQueueing = false;
  surveyGround(walker);
  planes.count = 0;
  openStream(walker);
  heedNeighbours(walker);
  let progress = 1;
  if (planes.count > 0 || walker.veer !== 0) {
    // A lunge is faster than a walk.
    const speed = Math.max(walker.speed, flatLength(desiredX, desiredZ));
    addGroundPlanes(walker);
    chooseVelocity(seen.likedX, seen.likedZ, speed);
    if (closeCorner(walker, chosen.x, chosen.z)) chooseVelocity(seen.likedX, seen.likedZ, speed);
    walker.moveX = chosen.x;
    walker.moveZ = chosen.z;
    const squared = desiredX * desiredX + desiredZ * desiredZ;
    if (squared > 0) progress = clamp((chosen.x * desiredX + chosen.z * desiredZ) / squared, 0, 1);
    if (seen.blocker >= 0 && !seen.isQueueing && isKeptOutOfLine(walker)) progress = 0;
    // In the air it cannot tell what is under it, so one that is held up there keeps to its line.
    if (progress < HELD_PROGRESS && !body.grounded) {
      walker.moveX = progress * desiredX;
      walker.moveZ = progress * desiredZ;
    }
    if (progress < 0.8 || Math.abs(chosen.x - desiredX) + Math.abs(chosen.z - desiredZ) > 0.2 * speed) {
      walker.crowdedAt = game.tick;
      // When ticks are skipped, a fast one that is off its line could cross a whole cell of unchecked ground.
      if (game.horizon > 2 && speed * game.horizon > 1) walker.agent.wake();
    }
  }
  walker.sidestep = seen.blocker >= 0 && body.grounded ? chooseSidestep(walker, progress) : 0;
  veerWithStream(walker);
  if (walker.veer !== 0 && seen.isQueueing) walker.sidestep *= STREAM_SIDESTEP;
  notePatience(walker, progress);
}

/**
 * Face to face with a flat side, the allowed velocity nearest to the desired one is to stand still. So the speed that
 * it cannot use goes into stepping aside, away from the blocker's middle.
 * @param {Walker} walker @param {number} progress
 */
function chooseSidestep({ body, desiredX, desiredZ, remaining, isClosing, sidestep, moveX, moveZ }, progress) {
  const { records } = crowd;
  const record = seen.blocker * RECORD_SIZE;
  const toX = records[record + AT_X] - body.x;
  const toZ = records[record + AT_Z] - body.z;
  const isStandingQueue =
    !isClosing && seen.isQueueing && records[record + GAIT] === TRAVELLING && progress < OVERTAKEN_PROGRESS;
  if (progress > 0.9 || isStandingQueue || remaining < body.halfX) return 0;
  const forward = Math.min(1, progress + 0.1);
  // With nothing to choose between the sides, everyone keeps to the same hand.
  let side = desiredX * toZ - desiredZ * toX > 1e-3 ? -1 : 1;
  // Once it is stepping aside, it keeps to that side for as long as there is room.
  const stepped = (desiredX * moveZ - desiredZ * moveX) / (desiredX * desiredX + desiredZ * desiredZ);
  if ((isClosing || !seen.isQueueing) && Math.abs(sidestep) > 0.7)
    side = Math.sign(sidestep) * (stepped * sidestep > 0.1 ? 1 : -1);
  return side * Math.sqrt(1 - forward * forward);
}

/** @param {Walker} walker @param {number} progress */
function notePatience(walker, progress) {
  const { body, speed } = walker;
  const { blocker } = seen;
  const isHeldUp = blocker >= 0 && progress < HELD_PROGRESS;
  const obstacle = isHeldUp && blocker >= crowd.monsterCount ? crowd.obstacles[blocker - crowd.monsterCount] : null;
  // In the crush at a door, a neighbour is often more in its way than the player who stands there.
  const isBehindCrush = obstacle === null && walker.isInBottleneck && seen.obstacle >= 0;
  if (isBehindCrush) dealWithObstacle(walker, crowd.obstacles[seen.obstacle - crowd.monsterCount]);
  else if (obstacle !== null || walker.obstructedTicks > 0 || body.isGhost) dealWithObstacle(walker, obstacle);
  if (progress > 0.3 && (walker.desiredX !== 0 || walker.desiredZ !== 0))
    walker.stirredAt = walker.flowedAt = game.tick;
  if (seen.isInside && game.tick < walker.squeezesUntil && walker.stirredAt === game.tick)
    walker.squeezesUntil = game.tick + SQUEEZE_TICKS;
  walker.isWedged = seen.isInside && game.tick - walker.stirredAt >= WEDGED_TICKS;
  let isStuck = walker.isWedged && walker.beacon === null && (!seen.isQueueing || walker.place.node >= 0);
  if (!isHeldUp || obstacle !== null) {
    walker.lostBlocks = Math.max(0, walker.lostBlocks - (speed * seen.ticks) / 4);
  } else if (seen.isQueueing) {
    walker.flowedAt = Math.max(walker.flowedAt, crowd.records[blocker * RECORD_SIZE + FLOWED_AT]);
    const isStarved = walker.queue <= 0 && game.tick - walker.gainedAt > STARVED_TICKS;
    isStuck = isStuck || isStarved || game.tick - walker.flowedAt > STALLED_QUEUE_TICKS;
  } else {
    const patience = (walker.isInBottleneck ? BOTTLENECK_PATIENCE : PATIENCE_WIDTHS) * 2 * Math.min(body.halfX, 0.5);
    walker.lostBlocks = Math.min(walker.lostBlocks + Math.max(speed, 0.15) * (1 - progress) * seen.ticks, patience);
    if (walker.lostBlocks === patience) walker.squeezesUntil = game.tick + SQUEEZE_TICKS;
  }
  if (obstacle !== null) walker.flowedAt = game.tick;
  if (isStuck) walker.forcesUntil = walker.squeezesUntil = game.tick + SQUEEZE_TICKS;
}

/**
 * It looks far only in the direction in which it is going.
 * @param {Walker} walker
 */
function heedNeighbours(walker) {
  const { records, firstInCell, nextInCell } = crowd;
  const { body, crowdIndex } = walker;
  const spanX = body.halfX + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const spanZ = body.halfZ + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const ticks = Math.max(FORESIGHT_TICKS, game.horizon);
  const aheadX = clamp(ticks * walker.desiredX, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const aheadZ = clamp(ticks * walker.desiredZ, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const lowX = body.x - spanX + Math.min(0, aheadX);
  const highX = body.x + spanX + Math.max(0, aheadX);
  const lowZ = body.z - spanZ + Math.min(0, aheadZ);
  const highZ = body.z + spanZ + Math.max(0, aheadZ);
  const feet = body.y + 0.05;
  const head = (game.tick < walker.liftUntil ? walker.liftY : body.y) + body.height;
  for (let row = gridCoordinate(lowZ), lastRow = gridCoordinate(highZ); row <= lastRow; row++) {
    for (let cell = gridCoordinate(lowX), lastCell = gridCoordinate(highX); cell <= lastCell; cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const otherX = records[record + AT_X];
        const otherZ = records[record + AT_Z];
        if (otherX < lowX || otherX > highX || otherZ < lowZ || otherZ > highZ || other === crowdIndex) continue;
        if (records[record + HEAD] <= feet || records[record + FEET] >= head) continue;
        if (other < crowd.monsterCount) heedMonster(walker, other, otherX - body.x, otherZ - body.z);
        else heedObstacle(walker, other);
      }
    }
  }
}

/** @param {Walker} walker @param {number} other @param {number} toX @param {number} toZ */
function heedMonster(walker, other, toX, toZ) {
  const { records } = crowd;
  const { halfX, halfZ, y } = walker.body;
  const own = walker.crowdIndex * RECORD_SIZE;
  const record = other * RECORD_SIZE;
  const gait = records[record + GAIT];
  const isSameQueue = walker.queue !== 0 && records[record + QUEUE] === walker.queue && gait !== RESTING;
  const headingX = records[own + HEADING_X];
  const headingZ = records[own + HEADING_Z];
  const theirX = records[record + HEADING_X];
  const theirZ = records[record + HEADING_Z];
  if (isSameQueue || (gait === TRAVELLING && headingX * theirX + headingZ * theirZ > OPPOSED)) {
    if (isSameQueue && gait === TRAVELLING) noteStreamMate(own, record, toX, toZ);
    const isFlowing = game.tick - walker.stirredAt < WEDGED_TICKS;
    // If each waited for the one in front to finish its jump, a crowd would take stairs one at a time.
    const isOnOtherStep =
      isFlowing && walker.isInBottleneck && gait === TRAVELLING && Math.abs(records[record + FEET] - y) > OTHER_STEP;
    if (isOnOtherStep || game.tick < walker.forcesUntil) return;
    const lead = toX * (headingX + theirX) + toZ * (headingZ + theirZ);
    const isAhead = records[record + PRECEDENCE] - records[own + PRECEDENCE] || lead || walker.crowdIndex - other;
    const isFiling = isFlowing && (walker.isInBottleneck || records[record + NARROWING] === BOTTLENECK);
    const isClosedUp = isFiling || (isSameQueue && isAtHeels(walker));
    const closedUp = -FILING_SHARE * Math.min(halfX, records[record + HALF_X]);
    if (isAhead > 0) keepClear(walker, other, isClosedUp ? closedUp : MONSTER_MARGIN, 1, true);
    else if (!isFiling && game.tick >= walker.squeezesUntil)
      keepClear(walker, other, isClosedUp ? closedUp : -BRUSHING_SHARE * halfX, 0, false);
  } else if (game.tick >= walker.squeezesUntil) {
    keepClear(walker, other, MONSTER_MARGIN, gait === TRAVELLING ? 0.5 : 1, false);
  } else if (Math.abs(toX) < halfX + records[record + HALF_X] && Math.abs(toZ) < halfZ + records[record + HALF_Z]) {
    seen.isInside = true;
  }
}

/**
 * Whether it is one of a few who are right behind something that moves. There is room there only for the first.
 * @param {Walker} walker
 */
function isAtHeels({ isClosing, beacon, remaining, body }) {
  if (!isClosing || beacon === null || remaining > NEAR_FIGHT_BLOCKS) return false;
  return beacon.speedFrom(body) > LEAST_FLEEING && beacon.followed.hunters() <= FEW_PURSUERS;
}

/** @param {Walker} walker @param {number} other */
function heedObstacle(walker, other) {
  const { body, opponent, agent } = walker;
  const { entity } = crowd.obstacles[other - crowd.monsterCount];
  const margin =
    walker.aimIsEnd || walker.place.node >= 0 ? 0.02 : Math.min(OBSTACLE_MARGIN, agent.kind.ring.standoff / 2);
  const isPassing = body.isGhost && isBeingPassed(entity);
  if (!isPassing || (opponent !== null && opponent.entity === entity))
    keepClear(walker, other, margin, isPassing ? 1 : 0, false);
}

/**
 * Rules out the velocities that would bring it too near to another body.
 * @param {Walker} walker @param {number} other @param {number} margin
 * @param {number} duty How much of the way it makes for one that comes at it. With 0 it need do no more than stop.
 * @param {boolean} isQueueing
 */
function keepClear(walker, other, margin, duty, isQueueing) {
  const { records } = crowd;
  const { body, desiredX, desiredZ } = walker;
  const { likedX, likedZ } = seen;
  const record = other * RECORD_SIZE;
  const toX = records[record + AT_X] - body.x;
  const toZ = records[record + AT_Z] - body.z;
  const contactX = body.halfX + records[record + HALF_X] + margin;
  const contactZ = body.halfZ + records[record + HALF_Z] + margin;
  const gapX = Math.abs(toX) - contactX;
  const gapZ = Math.abs(toZ) - contactZ;
  const signX = toX > 0 || (toX === 0 && desiredX >= 0) ? 1 : -1;
  const signZ = toZ > 0 || (toZ === 0 && desiredZ >= 0) ? 1 : -1;
  const closingX = signX * (likedX - records[record + MOVE_X]);
  const closingZ = signZ * (likedZ - records[record + MOVE_Z]);
  const ticks = other < crowd.monsterCount ? FORESIGHT_TICKS : game.horizon;
  if (gapX > Math.max(0, closingX) * ticks + ALWAYS_HEEDED_GAP) return;
  if (gapZ > Math.max(0, closingZ) * ticks + ALWAYS_HEEDED_GAP) return;

  const depth = -Math.max(gapX, gapZ) - margin;
  if (duty > 0 && depth > 0.04) seen.isInside = true;
  findNearestEdge(gapX, gapZ, 2 * contactX, 2 * contactZ, closingX, closingZ, ticks);
  const normalX = signX * edge.normalX;
  const normalZ = signZ * edge.normalZ;
  const needed = normalX * likedX + normalZ * likedZ - edge.clearance;
  const offset = needed > 0 ? Math.min(duty * needed, (depth > body.halfX ? 1 : BACKING_SHARE) * walker.speed) : needed;
  addPlane(normalX, normalZ, offset, duty > 0);
  const hindrance = offset - normalX * desiredX - normalZ * desiredZ;
  if (other >= crowd.monsterCount && hindrance > walker.speed / 2) seen.obstacle = other;
  if (hindrance <= seen.hindrance) return;
  seen.blocker = other;
  seen.hindrance = hindrance;
  seen.isQueueing = isQueueing;
}
