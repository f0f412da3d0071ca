// A monster that finds a target, or is hurt, calls on its idle neighbours. They do not pass the call on.

import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { quarriesMatching } from "../hunt/quarry.mjs";
import { setQuarry } from "../hunt/targets.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

let isCalling = false;

export function alertFeature() {
  hooks.cue.push((agent, cue) => {
    if (cue === "notice" || cue === "hurt") callNeighbours(agent);
  });
}

/** @param {Agent} caller */
function callNeighbours(caller) {
  const { quarry, kind } = caller;
  if (isCalling || quarry === null || kind.alertRange === 0) return;
  isCalling = true;
  for (const agent of game.agents) {
    if (!agent.alive || agent.quarry !== null || distanceBetween(agent, caller) > kind.alertRange) continue;
    const hasOrders = agent.errand !== null && agent.errand.ignoresTargets;
    if (hasOrders || agent.feared === quarry || agent.model === quarry.entity) continue;
    if (!quarriesMatching(agent.kind.targets).includes(quarry)) continue;
    setQuarry(agent, quarry);
    agent.provokedAt = game.tick;
  }
  isCalling = false;
}
