// Boss phases. As its health falls a monster changes its settings, speaks and summons. A reset undoes all of it.

import { emit } from "../events.mjs";
import { hooks } from "../game.mjs";
import { setTarget } from "../targets/hunter.mjs";
import { callUp, keepSummons } from "./summons.mjs";

/** @import { Agent } from "../agent.mjs" */
/**
 * @typedef {object} Boss
 * @property {number} phase
 * @property {string} firstMesh Not always its kind's: it may be a model that was placed in the editor.
 * @property {Triple} firstScale
 */

/**
 * A kind as it starts, then as each phase leaves it.
 * @type {Map<KindSettings, KindSettings[]>}
 */
const stagesByKind = new Map();
/** @type {WeakMap<Agent, Boss>} */
const bosses = new WeakMap();

/** @param {Settings} settings */
export function phasesFeature({ kinds }) {
  for (const kind of kinds) {
    stagesByKind.set(kind, [kind, ...kind.phases.map(({ changes }) => Object.assign({}, kind, changes))]);
  }
  hooks.hurt.push(enterPhases);
  hooks.reset.push((agent) => {
    const boss = bosses.get(agent);
    if (boss) becomeStage(agent, boss, 0);
  });
  keepSummons();
}

/** @param {Agent} agent */
function enterPhases(agent) {
  const { phases } = agent.firstKind;
  if (phases.length === 0) return;
  const boss = bossOf(agent);
  const isNextDue = () =>
    boss.phase < phases.length && agent.body.hp <= agent.body.model.maxHp * phases[boss.phase].belowFraction;
  while (agent.alive && isNextDue()) {
    const { say, summon } = phases[boss.phase];
    const phase = boss.phase + 1;
    becomeStage(agent, boss, phase);
    if (say) agent.body.model.say(say);
    callUp(agent, summon, null, Infinity);
    emit("phase", { monster: agent.handle, phase });
  }
}

/** @param {Agent} agent */
function bossOf(agent) {
  const { x, y, z } = agent.body.model.meshScale;
  const boss = bosses.get(agent) || {
    phase: 0,
    firstMesh: agent.body.look.plainMesh,
    firstScale: [x, y, z],
  };
  bosses.set(agent, boss);
  return boss;
}

/** @param {Agent} agent @param {Boss} boss @param {number} phase */
function becomeStage(agent, boss, phase) {
  const { kind: before, firstKind } = agent;
  const kind = /** @type {KindSettings[]} */ (stagesByKind.get(firstKind))[phase];
  boss.phase = phase;
  agent.setKind(kind);
  agent.fighter.arm(kind);
  if (kind.mesh !== before.mesh || kind.scale !== before.scale) {
    // From the first scale each time, because the engine rounds it.
    const [x, y, z] = boss.firstScale.map((side) => (side * kind.scale) / firstKind.scale);
    agent.body.model.meshScale.set(x, y, z);
    agent.body.look.wear(kind.mesh === firstKind.mesh ? boss.firstMesh : kind.mesh);
  }
  for (const hook of hooks.restyle) hook(agent);
  setTarget(agent, agent.hunter.target);
}
