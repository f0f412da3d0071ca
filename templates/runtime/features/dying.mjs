// Death by a motion. When a motion ends, a player's client goes back to the default one at once, and the script hears
// of it ticks later: too late to keep the corpse from getting up. A motion's length cannot be read either. So it is
// timed once, on an invisible understudy, and each corpse goes just before the end.

import { clearCorpseSoon } from "../api/life.mjs";
import { createProp } from "../body/proxy.mjs";
import { currentTick } from "../engine.mjs";
import { game } from "../game.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Look } from "../body/model.mjs" */
/**
 * @typedef {object} Rehearsal
 * @property {string} motion
 * @property {Entity | null} understudy Null once it is over.
 * @property {number} madeAt
 * @property {number} playedAt Infinity until then.
 * @property {number} ticks The motion's length, rounded up. Infinity unless it has ended.
 */

export const LONGEST_DEATH_TICKS = 42;
/** A corpse goes this long before its motion ends: a tick for rounding, one to leave the map and one on the way. */
const EARLY_TICKS = 3;
const UNDERSTUDY_SCALE = 1 / 256;

/** @type {Map<string, Rehearsal>} By mesh and motion. */
const rehearsals = new Map();
/** @type {Map<Look, {motion: string, playedAt: number}>} */
const deaths = new Map();

/**
 * Begins to time a motion, unless that has been done. Null at the entity quota.
 * @param {Look} look @param {string} motion
 */
export function rehearse({ plainMesh: mesh }, motion) {
  const key = `${mesh}\n${motion}`;
  const known = rehearsals.get(key);
  if (known) return known;
  const meshScale = [UNDERSTUDY_SCALE, UNDERSTUDY_SCALE, UNDERSTUDY_SCALE];
  const understudy = createProp({ mesh, meshScale, position: [0, 0, 0] });
  if (understudy === null) return null;
  understudy.meshInvisible = true;
  const rehearsal = { motion, understudy, madeAt: currentTick(), playedAt: Infinity, ticks: Infinity };
  rehearsals.set(key, rehearsal);
  return rehearsal;
}

/** @param {Look} look @param {string} motion */
export function dieByMotion(look, motion) {
  deaths.set(look, { motion, playedAt: Infinity });
  advanceDeaths();
}

export function advanceRehearsals() {
  const now = currentTick();
  for (const rehearsal of rehearsals.values()) {
    const { understudy, motion, madeAt, playedAt } = rehearsal;
    // Motions are known from the tick after a mesh is set.
    if (understudy === null || now === madeAt) continue;
    if (now - playedAt > LONGEST_DEATH_TICKS + EARLY_TICKS) endRehearsal(rehearsal);
    if (playedAt < Infinity) continue;
    rehearsal.playedAt = now;
    const isPlaying = playThen(understudy, motion, ({ tick }) => {
      rehearsal.ticks = tick - now;
      endRehearsal(rehearsal);
      advanceDeaths();
    });
    if (!isPlaying) endRehearsal(rehearsal);
  }
}

/** @param {Rehearsal} rehearsal */
function endRehearsal(rehearsal) {
  if (rehearsal.understudy) rehearsal.understudy.destroy();
  rehearsal.understudy = null;
}

export function cancelRehearsals() {
  for (const [key, rehearsal] of rehearsals) {
    if (rehearsal.understudy) rehearsals.delete(key);
    endRehearsal(rehearsal);
  }
  deaths.clear();
}

export function advanceDeaths() {
  const now = currentTick();
  // A skipped tick may hold up both the news of the end and the corpse's going.
  const early = EARLY_TICKS + 2 * (game.horizon - 2);
  for (const [look, death] of deaths) {
    const { model } = look;
    if (model.destroyed) {
      deaths.delete(look);
      continue;
    }
    const rehearsal = rehearse(look, death.motion);
    if (death.playedAt < now && rehearsal && now >= death.playedAt + rehearsal.ticks - early) model.destroy();
    // The first to die waits until the understudy is far enough ahead for its end to be heard of in time.
    const isTooSoon = rehearsal !== null && rehearsal.understudy !== null && now <= rehearsal.playedAt + early;
    if (death.playedAt < Infinity || isTooSoon || look.mesh !== look.plainMesh || now <= look.meshSetAt) continue;
    death.playedAt = now;
    if (!playThen(model, death.motion, () => clearCorpseSoon(model))) clearCorpseSoon(model);
  }
}

/**
 * Returns whether the motion exists.
 * @param {Entity} entity @param {string} name @param {(event: {tick: number}) => void} onFinish
 */
function playThen(entity, name, onFinish) {
  try {
    const motion = /** @type {Motions} */ (entity.motion).loadByName(name);
    motion.onFinish(onFinish);
    motion.play();
    return true;
  } catch (_) {
    // A missing mesh has had its own line in the console.
    if (entity.mesh) reportOnce("missingMotion", { name });
    return false;
  }
}
