// Respects what the map's own code does to a monster: a teleport, a throw, a change of health, a `destroy`.

import { takeKick, whereModelWasPut } from "../body/meddling.mjs";
import { game } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { isObstacleNear } from "../move/crowd.mjs";
import { throwWalker } from "../move/step.mjs";
import { noticeHealth, removeAgent } from "./life.mjs";
import { moveAgent, teleport } from "./rescue.mjs";

/** @import { Agent } from "../agent.mjs" */

/** The most speed that a walking player gives a body, in blocks per tick. */
const JOSTLE_SPEED = 0.3;

/** @param {Agent} agent */
export function noticeOutsideWrites(agent) {
  const { body } = agent;
  const { model, look } = body;
  // `destroy` has been replaced, so this finds only a call to one that was saved before that.
  const isCheckDue = game.tick >= agent.mind.thinkAt || game.paused;
  if (isCheckDue && (model.destroyed || body.proxy.destroyed)) removeAgent(agent);
  if (model.hp !== body.hp) noticeHealth(agent);
  if (!agent.alive) return;
  const feet = whereModelWasPut(look);
  if (feet !== null && !moveAgent(agent, feet)) teleport(agent, feet);
  const kick = takeKick(look);
  if (kick !== null) throwAgent(agent, kick.x, kick.y, kick.z);
  else noticeThrownProxy(agent);
}

/**
 * Blocks and other bodies mostly take speed away. Speed that the script did not give is a throw.
 * @param {Agent} agent
 */
function noticeThrownProxy(agent) {
  const { body, walker } = agent;
  const { position, velocity } = body.proxy;
  const { x, y, z } = velocity;
  const gainX = Math.max(0, x - Math.max(0, body.drivenX), Math.min(0, body.drivenX) - x);
  const gainZ = Math.max(0, z - Math.max(0, body.drivenZ), Math.min(0, body.drivenZ) - z);
  if (gainX + gainZ < 0.1) return;
  const isTossed = y > Math.max(0, body.drivenY) + 0.1;
  const isJostled = isObstacleNear(body, 0.1);
  const isThrow = isTossed || flatLength(gainX, gainZ) > (isJostled ? 2 * JOSTLE_SPEED : JOSTLE_SPEED);
  if (!isThrow || throwAgent(agent, x, y, z)) return;
  // It stands firm, but the engine may have carried it a step already.
  const isStep =
    flatLength(position.x - body.x, position.z - body.z) <= (flatLength(x, z) + walker.speed) * game.elapsed;
  if (isStep) position.set(body.x, body.y + body.height / 2, body.z);
}

/**
 * The velocity is in blocks per tick. Returns false if it stands firm.
 * @param {Agent} agent @param {number} x @param {number} y @param {number} z
 */
export function throwAgent({ body, walker, fighter }, x, y, z) {
  body.pair.reclaimMotion();
  const { velocity } = body.proxy;
  const isThrown = fighter.yieldsToThrow(body.hurtAt);
  if (isThrown) throwWalker(walker, x, y, z);
  else velocity.set(body.drivenX, Math.min(velocity.y, Math.max(0, body.drivenY)), body.drivenZ);
  return isThrown;
}
