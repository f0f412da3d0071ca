// Shots in flight. The script moves them and sweeps their whole path, so that no speed lets one pass through a block
// or a player. The entity is only for show.

import { centreMesh } from "../body/model.mjs";
import { createProp } from "../body/proxy.mjs";
import { dealBlow } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { distanceBetween, flatLength } from "../geometry.mjs";
import { clearFraction, entryInto } from "../nav/sight.mjs";
import { reportOnce } from "../report.mjs";
import { victimsNear } from "../targets/choice.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @typedef {{from: Position, to: Position, arc: number}} Trajectory */
/**
 * @typedef {object} Shot
 * @property {Agent} shooter
 * @property {Target} target
 * @property {RangedSettings} settings
 * @property {Trajectory} path
 * @property {Entity} entity
 * @property {number} progress 0 at the muzzle and 1 at the point that was aimed at.
 * @property {number} progressPerTick
 * @property {number} lastProgress
 * @property {number} launchedAt
 */

const SHOT_RADIUS = 0.2;
const CHORDS_PER_ARC = 8;
/** A shot that misses flies on to this share of the monster's range. */
export const OVERFLIGHT = 1.5;

/** @type {Set<Shot>} */
const shots = new Set();

/**
 * A lob flies along the same few chords that were found to be clear.
 * @param {Trajectory} path @param {number} progress
 * @returns {Position}
 */
function pointOnPath({ from, to, arc }, progress) {
  const before = Math.floor(progress * CHORDS_PER_ARC) / CHORDS_PER_ARC;
  const after = before + 1 / CHORDS_PER_ARC;
  return {
    x: from.x + (to.x - from.x) * progress,
    y: from.y + (to.y - from.y) * progress + 4 * arc * (progress * (1 - before - after) + before * after),
    z: from.z + (to.z - from.z) * progress,
  };
}

/** @param {Trajectory} path */
export function isPathClear(path) {
  const chords = path.arc > 0 ? CHORDS_PER_ARC : 1;
  let a = path.from;
  for (let chord = 1; chord <= chords; chord++) {
    const b = pointOnPath(path, chord / chords);
    if (clearFraction(a.x, a.y, a.z, b.x, b.y, b.z, path.to) < 1) return false;
    a = b;
  }
  return true;
}

/** @param {Agent} shooter @param {Target} target @param {RangedSettings} settings @param {Trajectory} path */
export function launchShot(shooter, target, settings, path) {
  const { from, to } = path;
  const { mesh, scale } = settings;
  const entity = mesh
    ? createProp({ mesh, meshScale: [scale, scale, scale], position: [from.x, from.y, from.z] })
    : createSpark(shooter, from, 2 * SHOT_RADIUS, [1, 0.6, 0.1], 30);
  // A shot that cannot be seen cannot be dodged, so at the entity quota there is none.
  if (entity === null) return;
  // The first shot of a mesh waits out of sight for the tick that it takes to learn the anchor.
  entity.meshInvisible = !centreMesh(entity, true);
  const length = Math.max(distanceBetween(from, to), 0.01);
  const lastProgress = Math.max(OVERFLIGHT, (OVERFLIGHT * settings.reach) / length);
  const progressPerTick = settings.blocksPerTick / length;
  const launchedAt = game.tick;
  shots.add({ shooter, target, settings, path, entity, progress: 0, progressPerTick, lastProgress, launchedAt });
}

/** @param {Shot} shot */
function endShot(shot) {
  shots.delete(shot);
  shot.entity.destroy();
}

export function clearShots() {
  shots.forEach(endShot);
}

export function flyShots() {
  for (const shot of shots) {
    if (!game.paused && game.tick > shot.launchedAt) advanceShot(shot);
    if (shots.has(shot)) showShot(shot);
  }
}

/** @param {Shot} shot */
function showShot({ shooter, settings, path, entity, progress, progressPerTick }) {
  const here = pointOnPath(path, progress);
  const next = pointOnPath(path, progress + progressPerTick);
  const [x, y, z] = [next.x - here.x, next.y - here.y, next.z - here.z];
  const share = game.paused ? 0 : clearFraction(here.x, here.y, here.z, next.x, next.y, next.z, null);
  entity.position.set(here.x, here.y, here.z);
  entity.velocity.set(x * share, y * share, z * share);
  const { facingRadians } = settings.mesh ? settings : shooter.kind;
  pointAlong(entity, Math.atan2(z, x), Math.atan2(y, flatLength(x, z)), facingRadians);
  if (entity.meshInvisible && progress > 0) entity.meshInvisible = !centreMesh(entity, false);
}

/**
 * Turns a model's front to +x, pitches it up, and turns it to its heading: the product of the three quaternions.
 * @param {Entity} entity @param {number} heading @param {number} pitch @param {number} facing
 */
function pointAlong({ meshOrientation }, heading, pitch, facing) {
  const [sine, cosine] = [Math.sin(pitch / 2), Math.cos(pitch / 2)];
  const [sum, gap] = [(facing + heading) / 2, (facing - heading) / 2];
  meshOrientation.set(sine * Math.sin(gap), -cosine * Math.sin(sum), sine * Math.cos(gap), cosine * Math.cos(sum));
}

/** @param {Shot} shot */
function advanceShot(shot) {
  const { path, settings, progress: start } = shot;
  if (settings.mesh && !shot.entity.mesh) reportOnce("missingMesh", { name: settings.mesh });
  const end = Math.min(start + shot.progressPerTick * game.elapsed, shot.lastProgress);
  const ticksAgo = () => game.elapsed - (shot.progress - start) / shot.progressPerTick;
  let a = pointOnPath(path, start);
  while (shot.progress < end) {
    const ticksAgoA = ticksAgo();
    const bend = path.arc > 0 ? (Math.floor(shot.progress * CHORDS_PER_ARC) + 1) / CHORDS_PER_ARC : end;
    shot.progress = Math.min(bend, end);
    const b = pointOnPath(path, shot.progress);
    const clear = clearFraction(a.x, a.y, a.z, b.x, b.y, b.z, null);
    const victim = firstVictim(shot, a, b, clear, ticksAgoA, ticksAgo());
    if (victim || clear < 1 || b.y < 0) {
      endShot(shot);
      if (victim) dealBlow(shot.shooter, victim.entity, settings, b.x - a.x, b.z - a.z);
      return;
    }
    a = b;
  }
  if (shot.progress >= shot.lastProgress) endShot(shot);
}

/**
 * Only what the shooter hunts can be hit. Targets moved while the shot did, so the chord is taken relative to each.
 * @param {Shot} shot @param {Position} a @param {Position} b @param {number} clear
 * @param {number} ticksAgoA @param {number} ticksAgoB
 */
function firstVictim({ shooter, target }, a, b, clear, ticksAgoA, ticksAgoB) {
  let victim = null;
  for (const other of victimsNear(shooter, target, b, distanceBetween(a, b) + SHOT_RADIUS + game.elapsed)) {
    if (!other.isFairGame) continue;
    const { box, velocityX, velocityZ } = other;
    const [fromX, fromZ] = [a.x + velocityX * ticksAgoA, a.z + velocityZ * ticksAgoA];
    const entry = entryInto(
      box,
      SHOT_RADIUS,
      fromX,
      a.y,
      fromZ,
      b.x + velocityX * ticksAgoB,
      b.y,
      b.z + velocityZ * ticksAgoB,
    );
    if (entry > clear) continue;
    clear = entry;
    victim = other;
  }
  return victim;
}
