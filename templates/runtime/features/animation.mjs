// Animation. Each state has a clip: one of the model's motions, which only Arena has, or a list of meshes.
// Starting a motion again rewinds it, so a clip is started only when the state changes.

import { currentTick } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { clearCorpseSoon } from "../monster/life.mjs";
import { noteModelPosition, placeModel, showMesh } from "../monster/model.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/**
 * @typedef {object} Playback
 * @property {string | string[] | undefined} loop The clip for standing or walking.
 * @property {number} loopedAt
 * @property {string | undefined} motion The motion that the model has been told to loop.
 * @property {string[] | null} once Meshes that are being shown once, over the loop.
 * @property {string} cue
 * @property {number} cuedAt
 * @property {number} walkedAt
 */

/** A walk that stops for less than this is still a walk. */
const WALK_LINGER_TICKS = 4;
/** A flinch does not cut short a clip that is younger than this. */
const FLINCH_TICKS = 8;
/** Slower than this share of its speed, it is only shuffling. */
const WALKING_SHARE = 0.2;
const LAST_FRAME_TICKS = 4;
const LONGEST_DEATH_TICKS = 42;

/** @type {Map<Agent, Playback>} */
const playbacks = new Map();

export function animationFeature() {
  hooks.spawn.push((agent) => {
    playbacks.set(agent, {
      loop: undefined,
      loopedAt: 0,
      motion: undefined,
      once: null,
      cue: "",
      cuedAt: -Infinity,
      walkedAt: -Infinity,
    });
  });
  hooks.cue.push(playOnce);
  hooks.tick.push(() => playbacks.forEach(animate));
}

/**
 * Returns whether the motion exists.
 * @param {Agent} agent @param {string} name @param {(motions: Motions) => void} play
 */
function tryMotion({ model }, name, play) {
  try {
    // A missing mesh has had its own line in the console.
    if (model.mesh) play(/** @type {Motions} */ (model.motion));
    return true;
  } catch (_) {
    reportOnce("missingMotion", { name });
    return false;
  }
}

/** @param {Agent} agent @param {"notice" | "attack" | "hurt" | "die"} cue */
function playOnce(agent, cue) {
  const { kind, look } = agent;
  const clip = cue === "notice" ? undefined : kind.clips[cue];
  const playback = playbacks.get(agent);
  const now = currentTick();
  if (!clip || !playback) return;
  const isBusy = agent.windup !== null || now - playback.cuedAt < FLINCH_TICKS;
  if (cue === "hurt" && isBusy) return;
  playback.cue = cue;
  playback.cuedAt = now;
  playback.once = typeof clip === "string" ? null : clip;
  look.isAnimated = typeof clip !== "string" || playMotion(agent, clip);
  if (cue !== "die" || !look.isAnimated) return;
  const ticks = typeof clip === "string" ? LONGEST_DEATH_TICKS : clip.length * kind.frameTicks + LAST_FRAME_TICKS;
  look.lingerTicks = Math.min(ticks, LONGEST_DEATH_TICKS);
}

/** @param {Agent} agent @param {string} name */
function playMotion(agent, name) {
  return tryMotion(agent, name, (motions) => {
    const motion = motions.loadByName(name);
    // A motion's length cannot be read, and after it the corpse would stand up again.
    if (!agent.alive) motion.onFinish(() => clearCorpseSoon(agent.model));
    motion.play();
  });
}

/** @param {Playback} playback @param {Agent} agent */
function animate(playback, agent) {
  const { kind, look } = agent;
  const now = game.engineTick;
  const isDyingInFrames = playback.cue === "die" && playback.once !== null && !agent.model.destroyed;
  if (!agent.alive && !isDyingInFrames) {
    playbacks.delete(agent);
    return;
  }
  if (Math.abs(agent.moveX) + Math.abs(agent.moveZ) > WALKING_SHARE * agent.speed) playback.walkedAt = now;
  const isWalking = now - playback.walkedAt < WALK_LINGER_TICKS;
  const loop = (isWalking && kind.clips.walk) || kind.clips.idle;
  if (loop !== playback.loop) playback.loopedAt = now;
  playback.loop = loop;

  const mesh = meshToShow(playback, agent);
  if (mesh !== look.mesh) showMesh(look, mesh);
  // Nothing else watches a corpse, or stands it on the ground once its new mesh has been measured.
  if (!agent.alive) noteModelPosition(look);
  if (now === look.meshSetAt || !agent.alive) placeModel(agent);
  // Motions belong to a mesh, and are known from the tick after it is set.
  if (now <= look.meshSetAt) playback.motion = undefined;
  else if (agent.alive && mesh === look.plainMesh)
    loopMotion(playback, agent, typeof loop === "string" ? loop : undefined);
}

/** @param {Playback} playback @param {Agent} agent */
function meshToShow(playback, { kind, look, alive }) {
  const { once, loop } = playback;
  const frame = Math.floor((game.engineTick - playback.cuedAt) / kind.frameTicks);
  if (once !== null && (frame < once.length || !alive)) return once[Math.min(frame, once.length - 1)];
  if (!Array.isArray(loop)) return look.plainMesh;
  return loop[Math.floor((game.engineTick - playback.loopedAt) / kind.frameTicks) % loop.length];
}

/** @param {Playback} playback @param {Agent} agent @param {string | undefined} name */
function loopMotion(playback, agent, name) {
  if (name === playback.motion) return;
  playback.motion = name;
  const isLooping = name !== undefined && tryMotion(agent, name, (motions) => motions.setDefaultMotionByName(name));
  if (!isLooping && agent.model.motion && agent.model.mesh) agent.model.motion.setDefaultMotionByName();
}
