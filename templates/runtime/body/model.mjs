// The visible half of a monster. Turning a model enlarges its collision box until it jams in corridors, so the model
// collides with nothing and follows the proxy.

import { currentTick } from "../engine.mjs";
import { game, hooks, LARGE_CROWD } from "../game.mjs";
import { ZERO } from "../geometry.mjs";
import { reportOnce } from "../report.mjs";
import { predictMotion } from "./gliding.mjs";
import { GRAIN } from "./pair.mjs";
import { turnTowards } from "./turning.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Body } from "./body.mjs" */

/**
 * Half a mesh's height and its anchor, in its own voxels. The engine tells them only a tick after the mesh is set.
 * @type {Map<string, {halfHeight: number, anchor: Position}>}
 */
const meshShapes = new Map();
/** @type {Map<string, Position>} The anchors of meshes that only props have worn. */
const propAnchors = new Map();
/** A difference below this comes from rounding, and not from a write by the map. */
export const WRITE_TOLERANCE = 0.06;
/** How soon a large crowd notices that the map has resized a model. */
const MEASURING_TICKS = 8;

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
    /** The heading that it is turning to. */
    this.faceAngle = heading;
    this.turnSpeed = ZERO;
    /** The model's yaw as last written. */
    this.yaw = Number.NaN;
    this.pitch = ZERO;
    this.bank = ZERO;
    /** @type {((look: Look, facing: number) => void) | null} What writes the orientation of a model that is tilted. */
    this.orient = null;
    this.cosine = 1;
    this.sine = 0;
    /** From the feet to the model's `position`, before turning. */
    this.offsetX = ZERO;
    this.offsetY = model.bounds.y;
    this.offsetZ = ZERO;
    /** The part of `offsetY` that the `lift` setting gives. */
    this.lift = ZERO;
    this.measuredHeight = ZERO;
    this.meshSetAt = -1;
    this.measureAt = 0;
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

  level() {
    if (this.orient === null) return;
    this.pitch = this.bank = 0;
    this.orient = null;
    this.yaw = Number.NaN;
    this.measureAt = game.engineTick + game.horizon;
  }

  /** @param {boolean} isAnimated */
  setAnimated(isAnimated) {
    this.isAnimated = isAnimated;
  }

  /** @param {number} ticks For which its corpse stays. */
  linger(ticks) {
    this.lingerTicks = ticks;
  }

  /** @param {string} mesh To show from now on, between clips. */
  wear(mesh) {
    this.plainMesh = mesh;
    showMesh(this, mesh);
  }
}

/** @param {Look} look @param {string} mesh */
export function showMesh(look, mesh) {
  const { model } = look;
  model.mesh = mesh;
  look.mesh = mesh;
  look.meshSetAt = currentTick();
  look.measureAt = look.meshSetAt + 1;
  look.measuredHeight = 0;
  const shape = meshShapes.get(mesh);
  if (shape) setOffsets(look, shape.halfHeight * model.meshScale.y, shape.anchor);
}

/** @param {Look} look @param {number} halfHeight @param {Position} anchor */
function setOffsets(look, halfHeight, anchor) {
  const scale = look.model.meshScale;
  look.offsetX = anchor.x * scale.x;
  look.offsetY = halfHeight + anchor.y * scale.y + look.lift;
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
 * Draws the middle of a prop's mesh at its position, however it is turned. Returns false if the mesh's anchor is not
 * known yet.
 * @param {Entity} prop @param {boolean} isNew Whether it was made in this pass.
 */
export function centreMesh({ mesh, meshOffset, anchorOffset }, isNew) {
  const shape = meshShapes.get(mesh);
  if (!isNew && anchorOffset && mesh)
    propAnchors.set(mesh, { x: anchorOffset.x, y: anchorOffset.y, z: anchorOffset.z });
  const anchor = shape ? shape.anchor : propAnchors.get(mesh);
  if (anchor) meshOffset.set(anchor.x, anchor.y, anchor.z);
  // The old editor has no anchors.
  return anchor !== undefined || !anchorOffset || !isNew;
}

/**
 * Points an entity's +x along `yaw`. The engine reads a quaternion's fields one place along from their names.
 * @param {Entity} entity @param {number} yaw
 */
function setYaw(entity, yaw) {
  entity.meshOrientation.set(0, -Math.sin(yaw / 2), 0, Math.cos(yaw / 2));
}

/** @param {Look} look @param {KindSettings} kind */
export function turnModel(look, kind) {
  for (let tick = 0; tick < game.elapsed && look.heading !== look.faceAngle; tick++) {
    turnTowards(look, look.faceAngle, kind.radiansPerTick);
  }
}

/** @param {Look} look @param {KindSettings} kind */
export function writeYaw(look, kind) {
  const yaw = look.heading + kind.facingRadians;
  if (yaw === look.yaw) return;
  look.yaw = yaw;
  if (look.orient === null) setYaw(look.model, yaw);
  else look.orient(look, kind.facingRadians);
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
 * Gives the model a place and a velocity with which it ends the tick on the body. What a handler of the map has written
 * to it earlier in this pass is left for the next pass to find.
 * @param {Body} body @param {KindSettings} kind
 */
export function placeModel(body, kind) {
  const { look, model } = body;
  const { position, velocity } = model;
  if (kind.lift !== look.lift) {
    look.offsetY += kind.lift - look.lift;
    look.lift = kind.lift;
  }
  if (game.engineTick >= look.measureAt && look.orient === null) {
    if (game.living >= LARGE_CROWD && look.measuredHeight !== 0) look.measureAt = game.engineTick + MEASURING_TICKS;
    if (model.bounds.y !== look.measuredHeight) measureModel(look);
  }
  writeYaw(look, kind);
  const wasMoving = look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0;
  const wasKicked = isKicked(look);
  const x = body.x + look.offsetX * look.cosine - look.offsetZ * look.sine;
  const y = body.y + look.offsetY + (wasKicked ? 0 : predictMotion(body, look));
  const z = body.z + look.offsetX * look.sine + look.offsetZ * look.cosine;
  // A velocity that reads as 0 could never be written back to 0, and the model would creep away.
  if (Math.abs(look.velocityX) < GRAIN) look.velocityX = 0;
  if (Math.abs(look.velocityY) < GRAIN) look.velocityY = 0;
  if (Math.abs(look.velocityZ) < GRAIN) look.velocityZ = 0;
  // After a skip, a write that seemed to change nothing may not have been sent.
  const isStale = wasMoving || game.elapsed > 1 || x !== look.x || y !== look.y || z !== look.z;
  if (isStale && position.x === look.seenX && position.y === look.seenY && position.z === look.seenZ) {
    position.x = look.x = look.seenX = x;
    position.y = look.y = look.seenY = y;
    position.z = look.z = look.seenZ = z;
  }
  if (wasKicked) return;
  if (wasMoving || look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0) {
    velocity.x = look.velocityX;
    velocity.y = look.velocityY;
    velocity.z = look.velocityZ;
  }
}

/**
 * Tints the model and leans it forwards, which shows an attack on a model that has no animation.
 * @param {Look} look @param {KindSettings} kind @param {Triple | null} colour @param {number} leanBlocks @param {number} ticks
 */
export function strikePose(look, kind, colour, leanBlocks, ticks) {
  const { model } = look;
  const { r, g, b, a } = model.meshColor;
  const [red, green, blue, alpha] = look.plainColour || [r, g, b, a];
  if (colour || look.plainColour) {
    const [tintRed, tintGreen, tintBlue] = colour || [1, 1, 1];
    model.meshColor.set(red * tintRed, green * tintGreen, blue * tintBlue, alpha);
  }
  look.plainColour = colour && [red, green, blue, alpha];
  if (leanBlocks !== 0 || look.isLeaning) {
    const lean = leanBlocks / model.meshScale.x;
    model.meshOffset.set(lean * Math.cos(kind.facingRadians), 0, -lean * Math.sin(kind.facingRadians));
  }
  look.isLeaning = leanBlocks !== 0;
  look.poseUntil = ticks > 0 ? game.tick + ticks : 0;
}

/** Its colour apart from the tint of a pose, as red, green and blue. @param {Look} look */
export function plainColourOf({ plainColour, model: { meshColor } }) {
  return plainColour ? plainColour.slice(0, 3) : [meshColor.r, meshColor.g, meshColor.b];
}

/** Shows once any pose is over. @param {Look} look @param {number[]} colour */
export function setPlainColour(look, [red, green, blue]) {
  const { meshColor } = look.model;
  if (look.plainColour) look.plainColour = [red, green, blue, look.plainColour[3]];
  else meshColor.set(red, green, blue, meshColor.a);
}

/**
 * Lets players see or hear what has happened. Returns whether a clip shows it.
 * @param {Agent} agent @param {"attack" | "die"} cue
 */
export function showCue(agent, cue) {
  const { look } = agent.body;
  look.isAnimated = false;
  for (const hook of hooks.cue) hook(agent, cue);
  return look.isAnimated;
}
