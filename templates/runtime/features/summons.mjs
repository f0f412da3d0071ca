// Monsters that another has called up, by a skill or in a phase. They are on its side, and go when it does.

import { checkChoice } from "../api/arguments.mjs";
import { setSummoner } from "../api/handle.mjs";
import { removeAgent } from "../api/life.mjs";
import { spawnAgent } from "../api/spawn.mjs";
import { game, hooks } from "../game.mjs";

/** @import { Agent } from "../agent.mjs" */

/** @type {WeakMap<Agent, Map<Agent, string | null>>} Each living summons, with the skill that called it up. */
const summonsByCaller = new WeakMap();
/** @type {WeakMap<Agent, Agent>} */
const callers = new WeakMap();

export function keepSummons() {
  if (hooks.reset.includes(dismissSummons)) return;
  hooks.reset.push(dismissSummons);
  hooks.gone.push((agent) => {
    dismissSummons(agent);
    const caller = callers.get(agent);
    if (!caller) return;
    summonsOf(caller).delete(agent);
    // Maps reward by tag when `onDie` comes, a tick from now. Summons never run out, so they earn nothing.
    for (const tag of agent.kind.tags) agent.body.model.removeTag(tag);
  });
}

/** @param {Agent} agent */
export function summonsOf(agent) {
  const summons = summonsByCaller.get(agent) || new Map();
  summonsByCaller.set(agent, summons);
  return summons;
}

/** Whether one of its own kind is behind its being here. @param {Agent} agent */
export function isOffspring(agent) {
  for (let caller = callers.get(agent); caller; caller = callers.get(caller))
    if (caller.firstKind === agent.firstKind) return true;
  return false;
}

/**
 * Returns those that there was room for.
 * @param {Agent} agent @param {Counts} counts @param {string | null} skill @param {number} most
 */
export function callUp(agent, counts, skill, most) {
  const { team, level, owner } = agent;
  /** @type {Agent[]} */
  const made = [];
  /** @param {Agent} helper */
  const prepare = (helper) => {
    made.push(helper);
    summonsOf(agent).set(helper, skill);
    callers.set(helper, agent);
    setSummoner(helper, agent);
  };
  for (const [name, count] of counts) {
    const kind = checkChoice(game.kinds, name);
    for (let left = count; left > 0 && made.length < most && agent.alive; left--)
      if (!spawnAgent(kind, agent.body, { team, level, owner, prepare })) break;
  }
  return made;
}

/** @param {Agent} agent */
function dismissSummons(agent) {
  const summons = summonsByCaller.get(agent);
  if (summons) for (const helper of [...summons.keys()]) removeAgent(helper);
}
