// Neutral and timid monsters start no fights, but take note of whoever hurts one of their team.

import { game, hooks, LONG_AGO, PLAYERS_TEAM } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { isIgnored, joinFight, perceives } from "../targets/choice.mjs";
import { targetOf } from "../targets/target.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** A team hears of one culprit no more often than this. */
const ALARM_TICKS = 8;

/** @type {Map<string, {members: Set<Agent>, alarmedAt: WeakMap<Target, number>}>} Those of each team that are not hostile. */
const herds = new Map();

export function tempersFeature() {
  hooks.spawn.push((agent) => {
    if (agent.kind.temper === "hostile") return;
    const herd = herds.get(agent.team) || { members: new Set(), alarmedAt: new WeakMap() };
    herds.set(agent.team, herd);
    herd.members.add(agent);
  });
  hooks.gone.push((agent) => {
    const herd = herds.get(agent.team);
    if (herd) herd.members.delete(agent);
  });
  hooks.provoked.push(({ team, body }, culprit) => raiseAlarm(team, body.model, culprit));
  hooks.struck.push((agent, victim) => {
    if (victim.isPlayer && agent.alive && agent.team !== PLAYERS_TEAM)
      raiseAlarm(PLAYERS_TEAM, victim, targetOf(agent.body.model));
  });
}

/** @param {string} team @param {Entity} hurt @param {Target} culprit */
function raiseAlarm(team, hurt, culprit) {
  const herd = herds.get(team);
  if (!herd || game.tick - (herd.alarmedAt.get(culprit) || LONG_AGO) < ALARM_TICKS) return;
  herd.alarmedAt.set(culprit, game.tick);
  const victim = targetOf(hurt);
  for (const agent of herd.members) {
    if (agent.body.model === hurt || distanceBetween(agent.body, victim.box) > agent.kind.followRange) continue;
    if (!perceives(agent, victim) && !perceives(agent, culprit)) continue;
    if (agent.kind.flees) for (const hook of hooks.alarmed) hook(agent, culprit);
    else if (!isIgnored(agent, culprit)) joinFight(agent, culprit, 0);
  }
}
