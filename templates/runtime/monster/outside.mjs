// Respects what the map's own code does to a monster: a teleport, a throw, a change of health, a `destroy`.

import { game } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { navigation } from "../nav/ways.mjs";
import { halt } from "../steer/aim.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { noticeHealth, removeAgent } from "./life.mjs";
import { findRoom } from "./room.mjs";

/** @import { Agent } from "./agent.mjs" */

/** Differences below these come from rounding, and from the jostling of a crowd. */
const WRITE_TOLERANCE = 0.06;
const JOSTLE_SPEED = 0.3;
const THROWN_TICKS = 6;
/** A throw that follows this soon after another lasts one tick, so fast clicking cannot hold a monster off. */
const STEADY_TICKS = 14;

/** @param {Agent} agent */
export function noticeOutsideWrites(agent) {
  const { model, look } = agent;
  if (model.destroyed || agent.body.destroyed) {
    removeAgent(agent);
    return;
  }
  if (model.hp !== agent.hp) noticeHealth(agent);
  if (!agent.alive) return;
  const { position, velocity } = model;
  const kick =
    Math.abs(velocity.x - look.velocityX) +
    Math.abs(velocity.y - look.velocityY) +
    Math.abs(velocity.z - look.velocityZ);
  const isKicked = kick > WRITE_TOLERANCE;
  const hasCoasted = isOnCourse(agent, look.velocityX, look.velocityY, look.velocityZ);
  if (!hasCoasted && !(isKicked && isOnCourse(agent, velocity.x, velocity.y, velocity.z))) followModel(agent);
  if (isKicked) {
    throwAgent(agent, velocity.x, velocity.y, velocity.z);
    velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  } else {
    noticeThrownBody(agent);
  }
}

/**
 * Whether the model is where a velocity would have taken it. After a skip there is no telling for how many ticks that
 * velocity was in force, since a slow pass's writes arrive late.
 * @param {Agent} agent @param {number} x @param {number} y @param {number} z
 */
function isOnCourse({ model: { position }, look }, x, y, z) {
  for (let ticks = 1; ticks <= game.elapsed; ticks++) {
    const offX = position.x - look.x - x * ticks;
    const offY = position.y - look.y - y * ticks;
    const offZ = position.z - look.z - z * ticks;
    if (Math.abs(offX) + Math.abs(offY) + Math.abs(offZ) <= WRITE_TOLERANCE * ticks) return true;
  }
  return false;
}

/**
 * The map has moved the model, so the body goes there too.
 * @param {Agent} agent
 */
function followModel(agent) {
  const { model, look } = agent;
  const feet = {
    x: model.position.x - look.offsetX * look.cosine + look.offsetZ * look.sine,
    y: model.position.y - look.offsetY,
    z: model.position.z - look.offsetX * look.sine - look.offsetZ * look.cosine,
  };
  look.x = Number.NaN;
  if (Number.isFinite(feet.x + feet.y + feet.z) && !moveAgent(agent, feet)) teleport(agent, feet);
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
  if (isTossed || flatLength(gainX, gainZ) > (isJostled ? 2 * JOSTLE_SPEED : JOSTLE_SPEED)) throwAgent(agent, x, y, z);
}

/**
 * Gives the body a velocity, in blocks per tick, and lets it slide for a moment.
 * @param {Agent} agent @param {number} x @param {number} y @param {number} z
 */
export function throwAgent(agent, x, y, z) {
  agent.body.velocity.set(x, y, z);
  const isSteady = game.tick - agent.thrownUntil < STEADY_TICKS;
  agent.thrownUntil = Math.max(
    agent.thrownUntil,
    game.tick + (isSteady ? 1 : THROWN_TICKS) + (game.engineTick < 0 ? 1 : 0),
  );
  agent.isSliding = false;
  agent.moveX = x;
  agent.moveZ = z;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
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
function teleport(agent, feet) {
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
  agent.moveX = 0;
  agent.moveZ = 0;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.queued = false;
  agent.retryAt = 0;
  agent.thinkAt = 0;
  agent.placedAt = game.tick;
}
