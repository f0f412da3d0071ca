// The visible half of a monster. Turning a model enlarges its collision box until it jams in corridors, so the model
// collides with nothing and follows the proxy.

import { currentTick } from "../engine.mjs";
import { game } from "../game.mjs";
import { clamp, ZERO } from "../geometry.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { reportOnce } from "../report.mjs";
import { nextFallSpeed } from "../steer/ballistics.mjs";
import { turnTowards } from "./turning.mjs";

/** @import { Agent } from "./agent.mjs" */

/**
 * Half a mesh's height and its anchor, in its own voxels. The engine tells them only a tick after the mesh is set.
 * @type {Map<string, {halfHeight: number, anchor: Position}>}
 */
const meshShapes = new Map();
/** A difference below this comes from rounding, and not from a write by the map. */
export const WRITE_TOLERANCE = 0.06;
/** Slower than this, in blocks per tick, a body cannot get beyond the cells next to its own. */
const NEXT_CELL_SPEED = 0.5;
const SKIN = 0.01;

export class Look {
  /** @param {Entity} model @param {number} heading */
  constructor(model, heading) {
    this.model = model;
    this.mesh = model.mesh;
    /** The mesh that it has when no clip shows another. */
    this.plainMesh = model.mesh;
    /** Whether a clip is showing its last attack or its death. */
    this.isAnimated = false;
    this.heading = heading;
    this.turnSpeed = ZERO;
    /** The model's yaw as last written. */
    this.yaw = Number.NaN;
    this.cosine = 1;
    this.sine = 0;
    /** From the feet to the model's `position`, before turning. */
    this.offsetX = ZERO;
    this.offsetY = ZERO;
    this.offsetZ = ZERO;
    this.measuredHeight = ZERO;
    this.meshSetAt = -1;
    // What was last written to the model, by which the map's own writes are told apart.
    this.x = Number.NaN;
    this.y = Number.NaN;
    this.z = Number.NaN;
    this.velocityX = ZERO;
    this.velocityY = ZERO;
    this.velocityZ = ZERO;
    /** The sum of the velocity's parts before that write. */
    this.earlierSpeed = ZERO;
    /** Where the model was when this pass last looked. */
    this.seenX = model.position.x;
    this.seenY = model.position.y;
    this.seenZ = model.position.z;
    /** @type {number[] | null} */
    this.plainColour = null;
    this.poseUntil = 0;
    this.isLeaning = false;
    this.lingerTicks = 10;
  }
}

/** @param {Look} look @param {string} mesh */
export function showMesh(look, mesh) {
  const { model } = look;
  model.mesh = mesh;
  look.mesh = mesh;
  look.meshSetAt = currentTick();
  look.measuredHeight = 0;
  const shape = meshShapes.get(mesh);
  if (shape) setOffsets(look, shape.halfHeight * model.meshScale.y, shape.anchor);
}

/** @param {Look} look @param {number} halfHeight @param {Position} anchor */
function setOffsets(look, halfHeight, anchor) {
  const scale = look.model.meshScale;
  look.offsetX = anchor.x * scale.x;
  look.offsetY = halfHeight + anchor.y * scale.y;
  look.offsetZ = anchor.z * scale.z;
  look.yaw = Number.NaN;
}

/** @param {Look} look */
function measureModel(look) {
  const { mesh, bounds, anchorOffset, meshScale } = look.model;
  const anchor =
    anchorOffset && mesh ? { x: anchorOffset.x, y: anchorOffset.y, z: anchorOffset.z } : { x: 0, y: 0, z: 0 };
  look.measuredHeight = bounds.y;
  setOffsets(look, bounds.y, anchor);
  if (mesh) meshShapes.set(mesh, { halfHeight: bounds.y / meshScale.y, anchor });
  else reportOnce("missingMesh", { name: look.mesh });
}

/**
 * A mesh's height at scale 1, or 0 if it has not been shown yet.
 * @param {string} mesh
 */
export function meshHeight(mesh) {
  const shape = meshShapes.get(mesh);
  return shape ? 2 * shape.halfHeight : 0;
}

/**
 * Points an entity's +x along `yaw`. The engine reads a quaternion's fields one place along from their names.
 * @param {Entity} entity @param {number} yaw
 */
export function setYaw(entity, yaw) {
  entity.meshOrientation.set(0, -Math.sin(yaw / 2), 0, Math.cos(yaw / 2));
}

/** @param {Agent} agent */
export function turnModel(agent) {
  const { look, kind } = agent;
  for (let tick = 0; tick < game.elapsed && look.heading !== agent.faceAngle; tick++) {
    turnTowards(look, agent.faceAngle, kind.radiansPerTick);
  }
}

/** @param {Agent} agent */
export function writeYaw({ look, model, kind }) {
  const yaw = look.heading + kind.facingRadians;
  if (yaw === look.yaw) return;
  look.yaw = yaw;
  setYaw(model, yaw);
  if (look.offsetX === 0 && look.offsetZ === 0) return;
  look.cosine = Math.cos(yaw);
  look.sine = Math.sin(yaw);
}

/**
 * From here on in this pass, any change in the model's position is the map's doing.
 * @param {Look} look
 */
export function noteModelPosition(look) {
  const { x, y, z } = look.model.position;
  look.seenX = x;
  look.seenY = y;
  look.seenZ = z;
}

/**
 * Whether the map has given the model a velocity of its own.
 * @param {Look} look
 */
export function isKicked(look) {
  const { x, y, z } = look.model.velocity;
  return Math.abs(x - look.velocityX) + Math.abs(y - look.velocityY) + Math.abs(z - look.velocityZ) > WRITE_TOLERANCE;
}

/**
 * Puts the model on the body, and gives it the velocity that the body will really have. What a handler of the map has
 * written to it earlier in this pass is left for the next pass to find.
 * @param {Agent} agent
 */
export function placeModel(agent) {
  const { look, model } = agent;
  const { position, velocity } = model;
  if (model.bounds.y !== look.measuredHeight && game.engineTick > look.meshSetAt) measureModel(look);
  writeYaw(agent);
  const x = agent.x + look.offsetX * look.cosine - look.offsetZ * look.sine;
  const y = agent.y + look.offsetY;
  const z = agent.z + look.offsetX * look.sine + look.offsetZ * look.cosine;
  const wasMoving = look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0;
  // After a skip, a write that seemed to change nothing may not have been sent.
  const isStale = wasMoving || game.elapsed > 1 || x !== look.x || y !== look.y || z !== look.z;
  if (isStale && position.x === look.seenX && position.y === look.seenY && position.z === look.seenZ) {
    position.x = look.x = look.seenX = x;
    position.y = look.y = look.seenY = y;
    position.z = look.z = look.seenZ = z;
  }
  if (isKicked(look)) return;
  predictMotion(agent, look);
  if (wasMoving || look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0) {
    velocity.x = look.velocityX;
    velocity.y = look.velocityY;
    velocity.z = look.velocityZ;
  }
}

/**
 * Given the body's own velocity, the model would go on into a wall that stops the body.
 * @param {Agent} agent @param {Look} look
 */
function predictMotion(agent, look) {
  const { y, node, graph, moveX, moveZ } = agent;
  look.velocityX = moveX;
  look.velocityY = 0;
  look.velocityZ = moveZ;
  if (graph === null) return;
  if (agent.velocityY !== 0 || agent.moveY > 0) {
    const fall = nextFallSpeed(agent.drivenY);
    const toFloor = node < 0 ? -Infinity : Math.min(0, graph.y[node] - y);
    const toCeiling = node < 0 ? Infinity : Math.max(0, graph.ceiling[node] - y - agent.height);
    look.velocityY = clamp(fall, toFloor, toCeiling);
  } else if (agent.grounded && graph.openSides[node] === ALL_SIDES) {
    if (Math.abs(moveX) < NEXT_CELL_SPEED && Math.abs(moveZ) < NEXT_CELL_SPEED) return;
  }
  if (moveX !== 0 && isSweepBlocked(agent, moveX, 0)) look.velocityX = 0;
  if (moveZ !== 0 && isSweepBlocked(agent, look.velocityX, moveZ)) look.velocityZ = 0;
}

/** @param {Agent} agent @param {number} moveX @param {number} moveZ */
function isSweepBlocked({ x, y, z, halfX, halfZ, height }, moveX, moveZ) {
  return isBoxBlocked(
    x - halfX + SKIN + Math.min(0, moveX),
    y + SKIN,
    z - halfZ + SKIN + Math.min(0, moveZ),
    x + halfX - SKIN + Math.max(0, moveX),
    y + height - SKIN,
    z + halfZ - SKIN + Math.max(0, moveZ),
  );
}

/**
 * Tints the model and leans it forwards, which shows an attack on a model that has no animation.
 * @param {Agent} agent @param {Triple | null} colour @param {number} leanBlocks @param {number} ticks
 */
export function strikePose(agent, colour, leanBlocks, ticks) {
  const { look, model } = agent;
  const { r, g, b, a } = model.meshColor;
  const [red, green, blue, alpha] = look.plainColour || [r, g, b, a];
  if (colour || look.plainColour) {
    const [tintRed, tintGreen, tintBlue] = colour || [1, 1, 1];
    model.meshColor.set(red * tintRed, green * tintGreen, blue * tintBlue, alpha);
  }
  look.plainColour = colour && [red, green, blue, alpha];
  if (leanBlocks !== 0 || look.isLeaning) {
    const lean = leanBlocks / model.meshScale.x;
    model.meshOffset.set(lean * Math.cos(agent.kind.facingRadians), 0, -lean * Math.sin(agent.kind.facingRadians));
  }
  look.isLeaning = leanBlocks !== 0;
  look.poseUntil = ticks > 0 ? game.tick + ticks : 0;
}
