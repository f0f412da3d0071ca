// Sounds. Box3 throws on the name of a file that the map lacks.

import { hooks } from "../game.mjs";
import { reportOnce } from "../report.mjs";

export function soundsFeature() {
  hooks.cue.push((agent, cue) => {
    const name = agent.kind.sounds[cue];
    try {
      if (name) agent.model.sound(name);
    } catch (_) {
      reportOnce("missingSound", { name });
    }
  });
}
