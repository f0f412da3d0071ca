// Animation. Each state has a clip: one of the model's motions, which only Arena has, or a list of meshes.
// Starting a motion again rewinds it, so a clip is started only when the state changes.

import { noteModelPosition, placeModel, showMesh } from "../body/model.mjs";
import { currentTick } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { reportOnce } from "../report.mjs";
import {
  advanceDeaths,
  advanceRehearsals,
  cancelRehearsals,
  dieByMotion,
  LONGEST_DEATH_TICKS,
  rehearse,
} from "./dying.mjs";

/** @import { Agent } from "../agent.mjs" */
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
  hooks.tick.push(() => playbacks.forEach(animate), advanceRehearsals, advanceDeaths);
  hooks.clear.push(cancelRehearsals);
}

/**
 * Returns whether the motion exists.
 * @param {Agent} agent @param {string} name @param {(motions: Motions) => void} play
 */
function tryMotion({ body: { model } }, name, play) {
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
  const { kind } = agent;
  const { look } = agent.body;
  const playback = playbacks.get(agent);
  if (!playback || cue === "notice") return;
  if (cue === "die") {
    playDeath(playback, agent);
    return;
  }
  const { windup } = agent.fighter;
  const { die } = kind.clips;
  const clip = (cue === "attack" && windup !== null && windup.attack.settings.clip) || kind.clips[cue];
  if (cue === "hurt" && typeof die === "string" && agent.body.model.motion) rehearse(look, die);
  if (!clip) return;
  const now = currentTick();
  const isBusy = windup !== null || now - playback.cuedAt < FLINCH_TICKS;
  if (cue === "hurt" && isBusy) return;
  playback.cue = cue;
  playback.cuedAt = now;
  playback.once = typeof clip === "string" ? null : clip;
  look.setAnimated(typeof clip !== "string" || tryMotion(agent, clip, (motions) => motions.loadByName(clip).play()));
}

/** @param {Playback} playback @param {Agent} agent */
function playDeath(playback, agent) {
  const { kind } = agent;
  const { look, model } = agent.body;
  const clip = kind.clips.die;
  playback.cue = "die";
  playback.cuedAt = currentTick();
  playback.once = null;
  if (Array.isArray(clip)) {
    playback.once = clip;
    look.setAnimated(true);
    look.linger(Math.min(clip.length * kind.frameTicks + LAST_FRAME_TICKS, LONGEST_DEATH_TICKS));
  } else if (clip) {
    // The motion belongs to the plain mesh, which a frame of another clip may have replaced.
    if (look.mesh !== look.plainMesh && model.motion) playback.once = [look.plainMesh];
    look.setAnimated(playback.once !== null || tryMotion(agent, clip, (motions) => motions.loadByName(clip)));
    if (look.isAnimated) {
      look.linger(LONGEST_DEATH_TICKS);
      dieByMotion(look, clip);
      return;
    }
  }
  // Or the corpse would go on walking on the spot.
  loopMotion(playback, agent, undefined);
}

/** @param {Playback} playback @param {Agent} agent */
function animate(playback, agent) {
  const { kind } = agent;
  const { look } = agent.body;
  const now = game.engineTick;
  const isDyingInFrames = playback.cue === "die" && playback.once !== null && !agent.body.model.destroyed;
  if (!agent.alive && !isDyingInFrames) {
    playbacks.delete(agent);
    return;
  }
  const { drivenX, drivenY, drivenZ, isAloft } = agent.body;
  if (Math.abs(drivenX) + Math.abs(drivenZ) + (isAloft ? Math.abs(drivenY) : 0) > WALKING_SHARE * agent.walker.speed)
    playback.walkedAt = now;
  const isWalking = now - playback.walkedAt < WALK_LINGER_TICKS;
  const loop = (isWalking && kind.clips.walk) || kind.clips.idle;
  if (loop !== playback.loop) playback.loopedAt = now;
  playback.loop = loop;

  const mesh = meshToShow(playback, agent);
  if (mesh !== look.mesh) showMesh(look, mesh);
  // Nothing else watches a corpse, or stands it on the ground once its new mesh has been measured.
  if (!agent.alive) noteModelPosition(look);
  if (now === look.meshSetAt || !agent.alive) placeModel(agent.body, kind);
  // Motions belong to a mesh, and are known from the tick after it is set.
  if (now <= look.meshSetAt) playback.motion = undefined;
  else if (agent.alive && mesh === look.plainMesh)
    loopMotion(playback, agent, typeof loop === "string" ? loop : undefined);
}

/** @param {Playback} playback @param {Agent} agent */
function meshToShow(playback, { kind, alive, body: { look } }) {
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
  if (!isLooping && agent.body.model.motion && agent.body.model.mesh) agent.body.model.motion.setDefaultMotionByName();
}
