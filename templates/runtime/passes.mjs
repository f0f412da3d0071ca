// What each monster does in a tick. It decides from what it sees, and acts once all have decided.

import { fight } from "./combat/attacks.mjs";
import { game } from "./game.mjs";
import { gapBetween } from "./geometry.mjs";
import { waitingGap } from "./hunt/slots.mjs";
import { think } from "./mind.mjs";
import { STILL } from "./monster/agent.mjs";
import { placeModel, strikePose, turnModel } from "./monster/model.mjs";
import { noticeOutsideWrites, startAfresh } from "./monster/outside.mjs";
import { avoidOthers } from "./steer/avoidance.mjs";
import { rescueIfSunk } from "./steer/burial.mjs";
import { coast, endCoasting, planCoasting } from "./steer/coasting.mjs";
import { fileMonster } from "./steer/crowd.mjs";
import { driveBody } from "./steer/drive.mjs";
import { PERCHED_TICKS, readBody } from "./steer/footing.mjs";
import { stepBackFromEdge } from "./steer/ground.mjs";
import { rescueIfLost, stepOffOthers, watchProgress } from "./steer/recovery.mjs";
import { formWish, isAtAim, isBrushingStep } from "./steer/wish.mjs";

/** @import { Quarry } from "./hunt/quarry.mjs" */
/** @import { Agent } from "./monster/agent.mjs" */

/** The share of its speed that a thrown monster keeps from one tick on the ground to the next. */
const SLIDE_SHARE = 0.7;
/** Nearer than this beyond its standoff, a walking monster looks at its target and not where it is going. */
const WATCHING_GAP = 0.8;
const GLANCE_TICKS = 4;
const SUNK_BLOCKS = 0.1;

/** @param {Agent} agent */
export function decide(agent) {
  if (agent.coastingTicks > 0 && coast(agent)) return;
  if (agent.coastedTicks > 0) endCoasting(agent);
  sense(agent);
  if (agent.alive) chooseWish(agent);
  if (agent.alive) fileMonster(agent);
}

/** @param {Agent} agent */
function sense(agent) {
  noticeOutsideWrites(agent);
  if (!agent.alive) return;
  if (!readBody(agent, game.elapsed)) startAfresh(agent);
  if (agent.node < 0 || agent.y < agent.graph.y[agent.node] - SUNK_BLOCKS) rescueIfSunk(agent);
  if (!agent.alive) return;
  if (agent.node < 0) rescueIfLost(agent);
  else if (agent.perchedTicks > PERCHED_TICKS && agent.aim === STILL) stepOffOthers(agent);
}

/** @param {Agent} agent */
function chooseWish(agent) {
  agent.wishX = 0;
  agent.wishZ = 0;
  agent.moveY = Number.NaN;
  agent.speed = agent.kind.blocksPerTick * (game.tick < agent.slowUntil ? agent.slowFactor : 1);
  if (agent.errand !== null) agent.speed *= agent.errand.pace || 1;
  if (game.paused || game.tick < agent.stunUntil || game.tick < agent.thrownUntil) {
    agent.movedAt = game.tick;
    agent.gainedAt = game.tick;
    return;
  }
  if (agent.manoeuvre !== null && continueManoeuvre(agent, agent.manoeuvre)) return;
  if (agent.grounded && needsThought(agent)) think(agent);
  if (!agent.alive) return;
  const isRooted = agent.windup !== null && agent.windup.isRooted && agent.grounded;
  if (agent.manoeuvre !== null) {
    continueManoeuvre(agent, agent.manoeuvre);
  } else if (isRooted || agent.speed === 0) {
    agent.movedAt = game.tick;
  } else if (agent.aim !== STILL) {
    formWish(agent);
    watchProgress(agent);
  }
}

/** @param {Agent} agent */
function needsThought(agent) {
  if (agent.aim !== STILL && (agent.graphVersion !== agent.graph.version || isAtAim(agent))) return true;
  return (game.tick >= agent.thinkAt && !isBrushingStep(agent)) || (agent.quarry !== null && !agent.quarry.isFairGame);
}

/** @param {Agent} agent @param {(agent: Agent) => boolean} manoeuvre */
function continueManoeuvre(agent, manoeuvre) {
  agent.movedAt = game.tick;
  if (manoeuvre(agent)) return true;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
  return false;
}

/** @param {Agent} agent */
export function act(agent) {
  if (agent.coastedTicks > 0) return;
  const isAble = !game.paused && game.tick >= agent.stunUntil;
  const wantsToMove = agent.wishX !== 0 || agent.wishZ !== 0 || game.tick < agent.makeWayUntil;
  const isLeaping = agent.manoeuvre !== null && (!agent.grounded || agent.moveY > 0 || agent.perchedTicks > 0);
  if (game.tick < agent.thrownUntil && !game.paused) {
    slide(agent);
  } else if (isAble && wantsToMove && !isLeaping && agent.node >= 0 && agent.speed > 0) {
    avoidOthers(agent);
  } else {
    agent.moveX = agent.wishX;
    agent.moveZ = agent.wishZ;
  }
  if (isAble && agent.grounded && agent.manoeuvre === null && game.tick >= agent.thrownUntil) stepBackFromEdge(agent);
  driveBody(agent);

  const { quarry, look } = agent;
  if (isAble && quarry !== null && quarry.isFairGame) engage(agent, quarry);
  if (!agent.alive) return;
  if (isAble) turnModel(agent);
  if (look.poseUntil > 0 && game.tick >= look.poseUntil) strikePose(agent, null, 0, 0);
  placeModel(agent);
  planCoasting(agent);
}

/** @param {Agent} agent */
function slide(agent) {
  const kept = agent.grounded && agent.velocityY <= 0 && agent.isSliding ? SLIDE_SHARE : 1;
  agent.isSliding = true;
  agent.moveX = agent.velocityX * kept;
  agent.moveZ = agent.velocityZ * kept;
}

/** @param {Agent} agent @param {Quarry} quarry */
function engage(agent, quarry) {
  const { box } = quarry;
  const { standoff } = agent.kind.ring;
  const outerGap = waitingGap(agent);
  const wasOutside = agent.gap > outerGap;
  const gap = gapBetween(agent, quarry.footing);
  agent.gap = gap;
  const hasComeUp = (wasOutside && gap <= outerGap) || gap <= standoff + 2 * agent.speed;
  if (hasComeUp && agent.aim !== STILL && !agent.hasSlot) agent.thinkAt = 0;
  const isGlancing = agent.inSlot || game.tick - agent.glancedAt >= GLANCE_TICKS;
  if (agent.windup !== null || (agent.aim === STILL ? isGlancing : gap < standoff + WATCHING_GAP)) {
    agent.glancedAt = game.tick;
    agent.faceAngle = Math.atan2(box.z - agent.z, box.x - agent.x);
  }
  if (gap < agent.kind.fightingGap || agent.windup !== null) fight(agent, quarry);
}
