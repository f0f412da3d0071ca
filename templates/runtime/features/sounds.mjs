// Sounds. Box3 throws on the name of a file that the map lacks. A sound that an entity plays stops when the entity
// goes, so a death is left to the engine's own `dieSound`, which plays to its end.

import { hooks } from "../game.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Agent } from "../agent.mjs" */

/** @type {Map<string, boolean>} Whether the map has each of the config's. Any other on a model is the map's own. */
const deathSounds = new Map();

export function soundsFeature() {
  hooks.spawn.push(setDeathSound);
  hooks.restyle.push(setDeathSound);
  hooks.cue.push(({ kind, body: { model }, fighter: { windup } }, cue) => {
    const sample = (cue === "attack" && windup !== null && windup.attack.settings.sound) || kind.sounds[cue];
    // The engine sees no death in an entity that takes no damage.
    if (sample && (cue !== "die" || !model.enableDamage)) playSound(model, sample, false);
  });
}

/** @param {Agent} agent */
function setDeathSound({ kind, body: { model } }) {
  const sample = kind.sounds.die;
  if (!model.dieSound || typeof model.dieSound !== "object") return;
  // What `dieSound` makes of a wrong name is not known, so each is first tried in silence.
  if (sample && !deathSounds.has(sample)) deathSounds.set(sample, playSound(model, sample, true));
  if (sample && deathSounds.get(sample)) model.dieSound.sample = sample;
  else if (deathSounds.has(model.dieSound.sample)) model.dieSound.sample = "";
}

/**
 * Returns whether the sound exists.
 * @param {Entity} model @param {string} sample @param {boolean} isSilent
 */
function playSound(model, sample, isSilent) {
  try {
    model.sound(isSilent ? { sample, gain: 0 } : sample);
    return true;
  } catch (_) {
    reportOnce("missingSound", { name: sample });
    return false;
  }
}
