// In a large crowd, a monster that is far from the fight and has level ground ahead is left alone for a few ticks.
// Its body has no friction and its model no drag, so both go on exactly as they were.

import { game } from "../game.mjs";
import { ALONG_LINE, STILL } from "../monster/agent.mjs";
import { turnModel, writeYaw } from "../monster/model.mjs";
import { forces } from "./ballistics.mjs";
import { refileMonster } from "./crowd.mjs";
import { roomTowards } from "./ground.mjs";
import { ticksToLip } from "./lips.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** A smaller crowd costs too little to be worth it. */
const LARGE_CROWD = 64;
/** Blocks from its target beyond which a monster coasts for one tick, and for more. */
const NEAR_BLOCKS = 4;
const FAR_BLOCKS = 9;
const MOST_COASTING_TICKS = 5;
/** Air friction and rounding part a body from its model by less than this. */
const PARTING_BLOCKS = 0.2;

/**
 * Decides, once a monster has acted, how many of the next ticks it can do without.
 * @param {Agent} agent
 */
export function planCoasting(agent) {
  const { gap, moveX, moveZ, aim } = agent;
  agent.coastingTicks = 0;
  if (
    game.living < LARGE_CROWD ||
    game.horizon > 2 ||
    forces.ownPull > 0 ||
    gap < (aim === STILL ? agent.kind.ring.standoff + 1 : NEAR_BLOCKS)
  )
    return;
  const isSteady = agent.grounded && agent.velocityY === 0 && agent.drivenY === 0 && game.tick >= agent.thrownUntil;
  if (
    !isSteady ||
    agent.manoeuvre !== null ||
    agent.windup !== null ||
    agent.look.poseUntil > 0 ||
    agent.borrowedRank < Infinity
  )
    return;
  let ticks = 1 + (gap < FAR_BLOCKS && aim !== STILL ? 1 : MOST_COASTING_TICKS);
  const speedX = Math.abs(moveX);
  const speedZ = Math.abs(moveZ);
  if (speedX > 0.01) ticks = Math.min(ticks, roomTowards(agent, moveX < 0 ? 1 : 0) / speedX);
  if (speedZ > 0.01) ticks = Math.min(ticks, roomTowards(agent, moveZ < 0 ? 3 : 2) / speedZ);
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  const passesCorner = ((agent.graph.openSides[agent.node] >> diagonal) & 1) === 0;
  if (passesCorner) ticks = Math.min(ticks, 0.1 / Math.min(speedX, speedZ));
  if (aim !== STILL)
    ticks = Math.min(
      ticks,
      (agent.remaining - agent.beyondAim - (aim === ALONG_LINE ? 0 : 0.5)) / (speedX + speedZ + 0.01),
    );
  if (ticks >= 2) ticks = ticksToLip(agent, ticks + 1) - 1;
  if (ticks < 2) return;
  agent.coastingTicks = Math.floor(ticks) - 1;
  const { look } = agent;
  agent.isTurning = look.heading !== agent.faceAngle;
  agent.modelOffset =
    Math.abs(look.offsetY - agent.height / 2) + Math.abs(look.x - agent.x) + Math.abs(look.z - agent.z);
}

/**
 * Whether the map has moved or thrown either entity, or something has stopped the body.
 * @param {Agent} agent
 */
function hasParted({ model, body, modelOffset }) {
  const a = model.position;
  const b = body.position;
  return !(Math.abs(Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) - modelOffset) < PARTING_BLOCKS);
}

/**
 * Moves what the crowd knows of a monster on by one tick, as the engine has moved the monster. Returns false if
 * something has come up that needs it. Time goes mostly on fetching memory, so this reads as little as it can.
 * @param {Agent} agent
 */
export function coast(agent) {
  const isUndisturbed = game.elapsed === 1 && !game.paused && agent.graphVersion === agent.graph.version;
  if (!isUndisturbed || agent.thinkAt === 0 || game.tick < agent.stunUntil) return false;
  if (agent.model.hp !== agent.hp || hasParted(agent)) return false;
  agent.coastingTicks--;
  agent.coastedTicks++;
  agent.x += agent.moveX;
  agent.z += agent.moveZ;
  refileMonster(agent);
  if (agent.isTurning) {
    turnModel(agent);
    writeYaw(agent);
    agent.isTurning = agent.look.heading !== agent.faceAngle;
  }
  return true;
}

/**
 * The model has moved on too.
 * @param {Agent} agent
 */
export function endCoasting(agent) {
  const { look } = agent;
  look.x += agent.coastedTicks * look.velocityX;
  look.z += agent.coastedTicks * look.velocityZ;
  agent.coastedTicks = 0;
}
