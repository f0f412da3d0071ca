// A monster that finds a target, or is hurt, calls on its idle neighbours. They do not pass the call on.

import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { addThreat, isHostile, isIgnored } from "../targets/choice.mjs";
import { setTarget } from "../targets/hunter.mjs";
import { preyOf } from "../targets/prey.mjs";

/** @import { Agent } from "../agent.mjs" */

let isCalling = false;

export function alertFeature() {
  hooks.cue.push((agent, cue) => {
    if (cue === "notice" || cue === "hurt") callNeighbours(agent);
  });
}

/** @param {Agent} caller */
function callNeighbours({ hunter: { target, isAware }, kind, body }) {
  if (isCalling || target === null || !isAware || kind.alertRange === 0) return;
  isCalling = true;
  for (const agent of game.agents) {
    if (!agent.alive || agent.hunter.target !== null || distanceBetween(agent.body, body) > kind.alertRange) continue;
    if (agent.mind.activity.ignoresTargets || agent.hunter.feared === target || agent.body.model === target.entity)
      continue;
    if (!isHostile(agent) || !preyOf(agent).has(target) || isIgnored(agent, target)) continue;
    setTarget(agent, target);
    addThreat(agent, target, 0);
  }
  isCalling = false;
}
