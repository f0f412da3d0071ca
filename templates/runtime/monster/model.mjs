// The visible half of a monster. Turning a model enlarges its collision box until it jams in corridors, so the model
// collides with nothing and follows the proxy.

import { game } from "../game.mjs";
import { clamp } from "../geometry.mjs";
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
    this.turnSpeed = 0;
    /** The model's yaw as last written. */
    this.yaw = Number.NaN;
    this.cosine = 1;
    this.sine = 0;
    /** From the feet to the model's `position`, before turning. */
    this.offsetX = 0;
    this.offsetY = 0;
    this.offsetZ = 0;
    this.measuredHeight = 0;
    this.meshSetAt = 0;
    // What was last written to the model, by which the map's own writes are told apart.
    this.x = Number.NaN;
    this.y = Number.NaN;
    this.z = Number.NaN;
    this.velocityX = 0;
    this.velocityY = 0;
    this.velocityZ = 0;
    /** @type {number[] | null} */
    this.plainColour = null;
    this.poseUntil = 0;
    this.isLeaning = false;
    this.lingerTicks = 10;
  }
}

/** @param {Look} look @param {string} mesh @param {number} engineTick */
export function showMesh(look, mesh, engineTick) {
  const { model } = look;
  model.mesh = mesh;
  look.mesh = mesh;
  look.meshSetAt = engineTick;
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

/**
 * Puts the model on the body, and gives it the velocity that the body will really have.
 * @param {Agent} agent
 */
export function placeModel(agent) {
  const { look, model } = agent;
  if (model.bounds.y !== look.measuredHeight && game.engineTick > look.meshSetAt) measureModel(look);
  const yaw = look.heading + agent.kind.facingRadians;
  if (yaw !== look.yaw) {
    look.yaw = yaw;
    setYaw(model, yaw);
    if (look.offsetX !== 0 || look.offsetZ !== 0) {
      look.cosine = Math.cos(yaw);
      look.sine = Math.sin(yaw);
    }
  }
  const x = agent.x + look.offsetX * look.cosine - look.offsetZ * look.sine;
  const y = agent.y + look.offsetY;
  const z = agent.z + look.offsetX * look.sine + look.offsetZ * look.cosine;
  const wasMoving = look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0;
  // After a skip, a write that seemed to change nothing may not have been sent.
  if (wasMoving || game.elapsed > 1 || x !== look.x || y !== look.y || z !== look.z) {
    look.x = x;
    look.y = y;
    look.z = z;
    model.position.set(x, y, z);
  }
  predictMotion(agent, look);
  if (wasMoving || look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0) {
    model.velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  }
}

/**
 * Given the body's own velocity, the model would go on into a wall that stops the body.
 * @param {Agent} agent @param {Look} look
 */
function predictMotion(agent, look) {
  const { x, y, z, node, graph, moveX, moveZ } = agent;
  const onGround = agent.grounded && Number.isNaN(agent.moveY) && agent.velocityY === 0;
  look.velocityX = moveX;
  look.velocityY = 0;
  look.velocityZ = moveZ;
  if (graph === null) return;
  if (!onGround && (agent.velocityY !== 0 || agent.moveY > 0)) {
    const fall = nextFallSpeed(agent.drivenY);
    look.velocityY =
      node < 0
        ? fall
        : clamp(fall, Math.min(0, graph.y[node] - y), Math.max(0, graph.ceiling[node] - y - agent.height));
  }
  if (onGround && graph.openSides[node] === ALL_SIDES && agent.speed < 0.5 && game.tick >= agent.thrownUntil) return;
  const halfX = agent.halfX - 0.01;
  const halfZ = agent.halfZ - 0.01;
  const feet = y + 0.01;
  const head = y + agent.height - 0.01;
  if (moveX !== 0 && isBoxBlocked(x + moveX - halfX, feet, z - halfZ, x + moveX + halfX, head, z + halfZ)) {
    look.velocityX = 0;
  }
  const nextX = x + look.velocityX;
  if (moveZ !== 0 && isBoxBlocked(nextX - halfX, feet, z + moveZ - halfZ, nextX + halfX, head, z + moveZ + halfZ)) {
    look.velocityZ = 0;
  }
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
