// Sounds. Box3 throws on the name of a file that the map lacks. A sound that an entity plays stops when the entity
// goes, so a death is left to the engine's own `dieSound`, which plays to its end.

import { hooks } from "../game.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** @type {Set<string>} Those of the config. Any other on a model is the map's own. */
const deathSounds = new Set();

export function soundsFeature() {
  hooks.spawn.push(setDeathSound);
  hooks.restyle.push(setDeathSound);
  hooks.cue.push(playSound);
}

/** @param {Agent} agent */
function setDeathSound({ kind, model: { dieSound } }) {
  const name = kind.sounds.die;
  if (name) deathSounds.add(name);
  if (name || deathSounds.has(dieSound.sample)) dieSound.sample = name || "";
}

/** @param {Agent} agent @param {"notice" | "attack" | "hurt" | "die"} cue */
function playSound(agent, cue) {
  const name = agent.kind.sounds[cue];
  try {
    // `dieSound` says nothing of a wrong name, which this finds out in silence.
    if (name) agent.model.sound(cue === "die" ? { sample: name, gain: 0 } : name);
  } catch (_) {
    reportOnce("missingSound", { name });
  }
}
