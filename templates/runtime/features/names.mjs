// A name over the head. The old editor has none.

import { hooks } from "../game.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Agent } from "../agent.mjs" */

const NAME_BLOCKS = 24;

/** @type {WeakMap<Agent, string | null>} So that a phase with the same name leaves alone one that the map has given. */
const shownLabels = new WeakMap();

export function namesFeature() {
  hooks.spawn.push(showName);
  hooks.restyle.push(showName);
}

/** @param {Agent} agent */
function showName(agent) {
  const { label } = agent.kind;
  const { model } = agent.body;
  if (label === (shownLabels.get(agent) || null)) return;
  shownLabels.set(agent, label);
  if (model.showEntityName === undefined) {
    reportOnce("noNames", {});
    return;
  }
  model.customName = (label || "").split("{level}").join(String(agent.level));
  model.showEntityName = label !== null;
  model.nameRadius = NAME_BLOCKS;
}
