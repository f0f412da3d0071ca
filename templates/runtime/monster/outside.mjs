// Respects what the map's own code does to a monster: a teleport, a throw, a change of health, a `destroy`.

import { game } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { navigation } from "../nav/ways.mjs";
import { halt } from "../steer/aim.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { noticeHealth, removeAgent } from "./life.mjs";
import { isKicked, noteModelPosition, showMesh, WRITE_TOLERANCE } from "./model.mjs";
import { findRoom } from "./room.mjs";

/** @import { Agent } from "./agent.mjs" */

/** The most speed that a crowd or a walking player gives a body, in blocks per tick. */
const JOSTLE_SPEED = 0.3;
const THROWN_TICKS = 6;
/**
 * Knock-back from every click would hold a monster off for ever. After this many in a fight it stands firm, until it
 * has attacked or some ticks have passed.
 */
const MOST_THROWS = 2;
const STEADY_TICKS = 48;

/** @param {Agent} agent */
export function noticeOutsideWrites(agent) {
  const { model, look } = agent;
  // `destroy` has been replaced, so this finds only a call to one that was saved before that.
  const isCheckDue = game.tick >= agent.thinkAt || game.paused;
  if (isCheckDue && (model.destroyed || agent.body.destroyed)) {
    removeAgent(agent);
    return;
  }
  if (model.hp !== agent.hp) noticeHealth(agent);
  if (!agent.alive) return;
  if (model.mesh !== look.mesh && model.mesh) adoptMesh(look);
  noteModelPosition(look);
  const { velocity } = model;
  const wasKicked = isKicked(look);
  const hasCoasted =
    isOnCourse(look, look.velocityX, look.velocityY, look.velocityZ) ||
    (wasKicked && isOnCourse(look, velocity.x, velocity.y, velocity.z));
  look.earlierSpeed = Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z);
  if (!hasCoasted) followModel(agent);
  if (wasKicked) {
    look.x = Number.NaN;
    throwAgent(agent, velocity.x, velocity.y, velocity.z);
    velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  } else {
    noticeThrownBody(agent);
  }
}

/**
 * The map has given the model another mesh, which is to be measured, and shown between clips.
 * @param {import("./model.mjs").Look} look
 */
function adoptMesh(look) {
  look.plainMesh = look.model.mesh;
  showMesh(look, look.plainMesh);
}

/**
 * Whether the model is where a velocity would have taken it. After a skip there is no telling for how many ticks that
 * velocity was in force, and for how many the one before it, since a slow pass's writes arrive late.
 * @param {import("./model.mjs").Look} look @param {number} x @param {number} y @param {number} z
 */
function isOnCourse(look, x, y, z) {
  for (let ticks = 1; ticks <= game.elapsed; ticks++) {
    const offX = look.seenX - look.x - x * ticks;
    const offY = look.seenY - look.y - y * ticks;
    const offZ = look.seenZ - look.z - z * ticks;
    const slack = WRITE_TOLERANCE * ticks + look.earlierSpeed * (game.elapsed - ticks);
    if (Math.abs(offX) + Math.abs(offY) + Math.abs(offZ) <= slack) return true;
  }
  return false;
}

/**
 * The map has moved the model, so the body goes there too.
 * @param {Agent} agent
 */
function followModel(agent) {
  const { look } = agent;
  const feet = {
    x: look.seenX - look.offsetX * look.cosine + look.offsetZ * look.sine,
    y: look.seenY - look.offsetY,
    z: look.seenZ - look.offsetX * look.sine - look.offsetZ * look.cosine,
  };
  look.x = Number.NaN;
  if (Number.isFinite(feet.x + feet.y + feet.z)) {
    if (!moveAgent(agent, feet)) teleport(agent, feet);
    return;
  }
  // The engine does not check positions. The model goes back to the body.
  agent.model.position.set(0, 0, 0);
  noteModelPosition(look);
}

/**
 * Blocks and other bodies mostly take speed away. Speed that the script did not give is a throw.
 * @param {Agent} agent
 */
function noticeThrownBody(agent) {
  const { x, y, z } = agent.body.velocity;
  const gainX = Math.max(0, x - Math.max(0, agent.moveX), Math.min(0, agent.moveX) - x);
  const gainZ = Math.max(0, z - Math.max(0, agent.moveZ), Math.min(0, agent.moveZ) - z);
  if (gainX + gainZ < 0.1) return;
  const isTossed = y > Math.max(0, agent.drivenY) + 0.1;
  const isJostled = game.tick - agent.crowdedAt < 4 || agent.makeWayUntil > game.tick;
  const isThrow = isTossed || flatLength(gainX, gainZ) > (isJostled ? 2 * JOSTLE_SPEED : JOSTLE_SPEED);
  if (!isThrow || throwAgent(agent, x, y, z)) return;
  // It stands firm, but the engine may have carried it a step already.
  const { position } = agent.body;
  const isStep =
    flatLength(position.x - agent.x, position.z - agent.z) <= (flatLength(x, z) + agent.speed) * game.elapsed;
  if (isStep) position.set(agent.x, agent.y + agent.height / 2, agent.z);
}

/**
 * Gives the body a velocity, in blocks per tick, and lets it slide for a moment. Returns false if it stands firm.
 * @param {Agent} agent @param {number} x @param {number} y @param {number} z
 */
export function throwAgent(agent, x, y, z) {
  agent.pair.reclaimVectors();
  const { velocity } = agent.body;
  const isInFight = game.tick - Math.min(agent.thrownAt, agent.hurtAt) < STEADY_TICKS;
  if (!isInFight || agent.attackedAt > agent.thrownAt) agent.throws = 0;
  if (agent.thrownAt !== game.tick && ++agent.throws > MOST_THROWS) {
    velocity.set(agent.moveX, Math.min(velocity.y, Math.max(0, agent.drivenY)), agent.moveZ);
    return false;
  }
  velocity.set(x, y, z);
  agent.velocityX = x;
  agent.velocityY = y;
  agent.velocityZ = z;
  agent.thrownAt = game.tick;
  agent.thrownUntil = game.tick + THROWN_TICKS;
  agent.isSliding = false;
  agent.moveX = x;
  agent.moveZ = z;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
  return true;
}

/**
 * Puts a monster at the nearest free place to a point. Returns false if there is none.
 * @param {Agent} agent @param {Position} point
 */
export function moveAgent(agent, point) {
  const feet = findRoom(agent.kind, navigation.settings[agent.kind.way].cells, point, agent);
  if (feet) teleport(agent, feet);
  return feet !== null;
}

/** @param {Agent} agent @param {Position} feet */
export function teleport(agent, feet) {
  agent.body.position.set(feet.x, feet.y + agent.height / 2, feet.z);
  agent.body.velocity.set(0, 0, 0);
  agent.x = feet.x;
  agent.y = feet.y;
  agent.z = feet.z;
  agent.node = -1;
  agent.grounded = false;
  startAfresh(agent);
}

/**
 * Drops all that a monster had planned from the place where it was.
 * @param {Agent} agent
 */
export function startAfresh(agent) {
  halt(agent);
  forgetRoute(agent);
  agent.manoeuvre = null;
  agent.wishX = 0;
  agent.wishZ = 0;
  agent.moveX = 0;
  agent.moveZ = 0;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.queued = false;
  agent.retryAt = 0;
  agent.thinkAt = 0;
  agent.placedAt = game.tick;
}
