// A monster that is drawn too far from home, or loses its fight, walks back and is whole again. Until it is home it
// takes no damage and no target, so that stepping in and out of its range wins nothing.

import { emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { setQuarry } from "../hunt/targets.mjs";
import { makeWhole } from "../monster/life.mjs";
import { GRAIN } from "../monster/pair.mjs";
import { startErrand } from "../steer/errands.mjs";
import { rescue } from "../steer/recovery.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

const HOME_BLOCKS = 3;
const CALM_TICKS = 32;

export function leashFeature() {
  hooks.overrule.push((agent) => isDrawnAway(agent) && resetAgent(agent));
  hooks.ignore.push(isBeyondLeash);
  hooks.outmatched.push((agent) => agent.kind.leashRange !== null && resetAgent(agent));
  hooks.idle.push((agent) => isFightOver(agent) && resetAgent(agent));
}

/** @param {Agent} agent */
function isDrawnAway(agent) {
  const { leashRange } = agent.kind;
  return leashRange !== null && agent.quarry !== null && distanceBetween(agent, agent.home) > leashRange;
}

/** @param {Agent} agent @param {import("../hunt/quarry.mjs").Quarry} quarry */
function isBeyondLeash({ kind: { leashRange, ranged }, home }, quarry) {
  return leashRange !== null && distanceBetween(home, quarry.footing) > leashRange + (ranged ? ranged.range / 2 : 0);
}

/** @param {Agent} agent */
function isFightOver(agent) {
  const { kind } = agent;
  const hasFought = agent.hitAt > agent.resetAt;
  if (kind.leashRange === null || !hasFought || game.tick - agent.hurtAt < CALM_TICKS) return false;
  const isWounded = agent.hp < agent.model.maxHp - GRAIN;
  return isWounded || distanceBetween(agent, agent.home) > HOME_BLOCKS + kind.wanderRange;
}

/** @param {Agent} agent */
function resetAgent(agent) {
  setQuarry(agent, null);
  if (!agent.alive) return true;
  makeWhole(agent, agent.model.maxHp);
  for (const hook of hooks.reset) hook(agent);
  agent.resetAt = game.tick;
  startErrand(agent, {
    to: agent.home,
    state: "return",
    reason: "leash",
    ignoresTargets: true,
    finish(arrived) {
      if (!arrived && agent.kind.blocksPerTick > 0) rescue(agent, "trapped", [agent.home]);
      agent.unhurtable = false;
      if (agent.alive) emit("reset", { monster: agent.handle });
    },
  });
  agent.unhurtable = true;
  return true;
}
