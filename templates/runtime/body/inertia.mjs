// A body that is left alone. Its proxy has no friction and its model no drag, so both go on exactly as they were.

import { turnModel, writeYaw } from "./model.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Body } from "./body.mjs" */

/** Air friction and rounding part a proxy from its model by less than this. */
const PARTING_BLOCKS = 0.2;

/** @param {Body} body */
export function letGo(body) {
  const { look } = body;
  body.isTurning = look.heading !== look.faceAngle;
  body.modelOffset = Math.abs(look.offsetY - body.height / 2) + Math.abs(look.x - body.x) + Math.abs(look.z - body.z);
}

/**
 * Moves the box on by one tick, as the engine has moved the entities. Returns false if the map has hurt, moved or thrown
 * either of them, or something has stopped the proxy. Time goes mostly on fetching memory, so this reads little.
 * @param {Body} body @param {Agent} agent
 */
export function runOn(body, agent) {
  const { model } = body;
  const a = model.position;
  const b = body.proxy.position;
  const parting = Math.abs(Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) - body.modelOffset);
  if (model.hp !== body.hp || !(parting < PARTING_BLOCKS)) return false;
  body.coastedTicks++;
  body.x += body.drivenX;
  body.z += body.drivenZ;
  if (body.isAloft) body.y += body.drivenY;
  if (body.isTurning) {
    const { look } = body;
    turnModel(look, agent.kind);
    writeYaw(look, agent.kind);
    body.isTurning = look.heading !== look.faceAngle;
  }
  return true;
}

/**
 * The model has moved on too.
 * @param {Body} body
 */
export function takeHold(body) {
  const { look } = body;
  look.x += body.coastedTicks * look.velocityX;
  look.y += body.coastedTicks * look.velocityY;
  look.z += body.coastedTicks * look.velocityZ;
  body.coastedTicks = 0;
}
