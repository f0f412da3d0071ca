// Boss phases. As its health falls a monster changes its settings, speaks and summons. A reset undoes all of it.

import { checkChoice } from "../arguments.mjs";
import { emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { setQuarry } from "../hunt/targets.mjs";
import { removeAgent } from "../monster/life.mjs";
import { showMesh } from "../monster/model.mjs";
import { spawnAgent } from "../monster/spawn.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/**
 * A kind as it starts, then as each phase leaves it.
 * @type {Map<KindSettings, KindSettings[]>}
 */
const stagesByKind = new Map();
/** @type {WeakMap<Agent, {phase: number, summons: Agent[]}>} */
const bosses = new WeakMap();
/** @type {WeakSet<Agent>} */
const summoned = new WeakSet();

/** @param {Settings} settings */
export function phasesFeature({ kinds }) {
  for (const kind of kinds)
    stagesByKind.set(kind, [kind, ...kind.phases.map(({ changes }) => Object.assign({}, kind, changes))]);
  hooks.hurt.push(enterPhases);
  hooks.reset.push(undoPhases);
  hooks.gone.push((agent) => {
    // Maps reward by tag when `onDie` comes, a tick from now. A boss's summons never run out, so they earn nothing.
    if (summoned.has(agent)) for (const tag of agent.kind.tags) agent.model.removeTag(tag);
  });
}

/** @param {Agent} agent */
function enterPhases(agent) {
  const { phases } = agent.firstKind;
  if (phases.length === 0) return;
  const boss = bosses.get(agent) || { phase: 0, summons: [] };
  bosses.set(agent, boss);
  while (
    agent.alive &&
    boss.phase < phases.length &&
    agent.hp <= agent.model.maxHp * phases[boss.phase].belowFraction
  ) {
    const { say, summon } = phases[boss.phase];
    becomeStage(agent, ++boss.phase);
    if (say) agent.model.say(say);
    for (const [name, count] of summon) {
      for (let made = 0; made < count; made++) {
        spawnAgent(checkChoice(game.kinds, name), agent, {
          prepare(helper) {
            boss.summons.push(helper);
            summoned.add(helper);
            Object.assign(helper.handle, { summoner: agent.handle });
          },
        });
      }
    }
    emit("phase", { monster: agent.handle, phase: boss.phase });
  }
}

/** @param {Agent} agent */
function undoPhases(agent) {
  const boss = bosses.get(agent);
  if (!boss) return;
  bosses.delete(agent);
  becomeStage(agent, 0);
  for (const helper of boss.summons) if (helper.alive) removeAgent(helper);
}

/** @param {Agent} agent @param {number} phase */
function becomeStage(agent, phase) {
  const { kind: before, look } = agent;
  const kind = /** @type {KindSettings[]} */ (stagesByKind.get(agent.firstKind))[phase];
  agent.kind = kind;
  agent.windup = null;
  if (kind.scale !== before.scale) {
    const { meshScale } = agent.model;
    const growth = kind.scale / before.scale;
    meshScale.set(meshScale.x * growth, meshScale.y * growth, meshScale.z * growth);
  }
  if (kind.mesh !== before.mesh) look.plainMesh = kind.mesh;
  if (kind.mesh !== before.mesh || kind.scale !== before.scale) showMesh(look, look.plainMesh, game.engineTick);
  setQuarry(agent, agent.quarry);
}
