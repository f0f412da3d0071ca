// Animation. Each state has a clip: one of the model's motions, which only Arena has, or a list of meshes.
// Starting a motion again rewinds it, so a clip is started only when the state changes.

import { currentTick } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { placeModel, showMesh } from "../monster/model.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/**
 * @typedef {object} Playback
 * @property {string | string[] | undefined} loop The clip for standing or walking.
 * @property {number} loopedAt
 * @property {string[] | null} once Meshes that are being shown once, over the loop.
 * @property {string} cue
 * @property {number} cuedAt
 * @property {number} walkedAt
 */

/** A walk that stops for less than this is still a walk. */
const WALK_LINGER_TICKS = 4;
/** A flinch does not cut short a clip that is younger than this. */
const FLINCH_TICKS = 8;
/** Motions' lengths cannot be read. */
const DIE_MOTION_TICKS = 30;
const LONGEST_DEATH_TICKS = 42;

/** @type {Map<Agent, Playback>} */
const playbacks = new Map();

export function animationFeature() {
  hooks.spawn.push((agent) => {
    playbacks.set(agent, { loop: undefined, loopedAt: 0, once: null, cue: "", cuedAt: -Infinity, walkedAt: -Infinity });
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
  if (!clip || !playback || (cue === "hurt" && (agent.windup || now - playback.cuedAt < FLINCH_TICKS))) return;
  playback.cue = cue;
  playback.cuedAt = now;
  playback.once = typeof clip === "string" ? null : clip;
  look.isAnimated = typeof clip !== "string" || tryMotion(agent, clip, (motions) => motions.loadByName(clip).play());
  if (cue !== "die" || !look.isAnimated) return;
  const ticks = typeof clip === "string" ? DIE_MOTION_TICKS : clip.length * kind.frameTicks + 4;
  look.lingerTicks = Math.min(ticks, LONGEST_DEATH_TICKS);
}

/** @param {Playback} playback @param {Agent} agent */
function animate(playback, agent) {
  const { kind, look, model } = agent;
  const now = game.engineTick;
  if (!agent.alive && (model.destroyed || playback.cue !== "die" || !playback.once)) {
    playbacks.delete(agent);
    return;
  }
  if (Math.abs(agent.moveX) + Math.abs(agent.moveZ) > 0.2 * agent.speed && !game.paused) playback.walkedAt = now;
  const loop = now - playback.walkedAt < WALK_LINGER_TICKS ? kind.clips.walk || kind.clips.idle : kind.clips.idle;
  // A model's motions are known from the tick after its mesh is set.
  if (agent.alive && loop !== playback.loop && (now > look.meshSetAt || typeof loop !== "string")) {
    if (typeof loop === "string") tryMotion(agent, loop, (motions) => motions.setDefaultMotionByName(loop));
    else if (typeof playback.loop === "string" && model.motion) model.motion.setDefaultMotionByName();
    playback.loop = loop;
    playback.loopedAt = now;
  }
  const frame = Math.floor((now - playback.cuedAt) / kind.frameTicks);
  if (playback.once && frame >= playback.once.length && agent.alive) playback.once = null;
  let mesh = look.plainMesh;
  if (playback.once) mesh = playback.once[Math.min(frame, playback.once.length - 1)];
  else if (Array.isArray(loop)) mesh = loop[Math.floor((now - playback.loopedAt) / kind.frameTicks) % loop.length];
  if (mesh !== look.mesh) showMesh(look, mesh, now);
  if (now - look.meshSetAt <= 1) placeModel(agent);
}
