// A skill that heals the monster and its team, in a fight or out of one. A green spark shows over each that it heals.

import { GRAIN } from "../body/pair.mjs";
import { monsterOf } from "../body/proxy.mjs";
import { fight } from "../combat/attacks.mjs";
import { attackTypes } from "../combat/fighter.mjs";
import { emit } from "../events.mjs";
import { game, hooks, PLAYERS_TEAM } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { targetsMatching } from "../targets/target.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { AttackType } from "../combat/fighter.mjs" */
/** @import { Box } from "../geometry.mjs" */

const PATIENT_SEARCH_TICKS = 8;
const GLOW_TICKS = 10;

/** @type {Map<Agent, number>} When each next looks for the wounded. */
const healers = new Map();
/** @type {Map<Entity, number>} When each is to go. */
const glows = new Map();

/** @type {AttackType<HealSettings, null>} */
const healAttack = {
  canHit: () => false,
  isWanted(agent, _, { settings }) {
    if (!agent.body.grounded) return false;
    healers.set(agent, game.tick + PATIENT_SEARCH_TICKS);
    return patientsOf(agent, settings.reach).length > 0;
  },
  warn: (agent) => agent.wake(),
  land: healPatients,
  isRooted: true,
  needsFacing: false,
  needsNoTarget: true,
};

export function healFeature() {
  attackTypes.set("heal", healAttack);
  hooks.spawn.push(listHealer);
  hooks.restyle.push(listHealer);
  hooks.gone.push((agent) => healers.delete(agent));
  hooks.clear.push(() => endGlows(Infinity));
  hooks.tick.push(() => {
    endGlows(game.tick);
    if (game.paused) return;
    for (const [agent, dueAt] of healers)
      if ((game.tick >= dueAt || agent.fighter.windup !== null) && agent.fighter.canAct()) fight(agent, null);
  });
}

/** @param {Agent} agent */
function listHealer(agent) {
  if (agent.alive && agent.kind.attacks.some(({ type }) => type === "heal")) healers.set(agent, 0);
  else healers.delete(agent);
}

/** @param {Agent} healer @param {number} radius */
function patientsOf(healer, radius) {
  /** @type {{entity: Entity, box: Box}[]} */
  const patients = [];
  /** @param {Entity} entity @param {Box} box */
  const examine = (entity, box) => {
    const isNear = box === healer.body || (radius > 0 && gapBetween(healer.body, box) <= radius);
    const isWounded = isNear && entity.hp > 0 && entity.hp < entity.maxHp - GRAIN;
    if (isWounded && (box === healer.body || hasClearLine(healer.body, box))) patients.push({ entity, box });
  };
  for (const { alive, team, body } of game.agents) if (alive && team === healer.team) examine(body.model, body);
  if (healer.team === PLAYERS_TEAM)
    for (const { entity, box, isPlaying } of targetsMatching("player")) if (isPlaying) examine(entity, box);
  return patients;
}

/** @param {Agent} agent @param {null} _ @param {HealSettings} settings */
function healPatients(agent, _, settings) {
  for (const { entity, box } of patientsOf(agent, settings.reach)) {
    const patient = /** @type {{hp: number, maxHp: number}} */ (monsterOf(entity) || entity);
    const amount = Math.min(settings.amount, patient.maxHp - patient.hp);
    if (patient.hp <= 0 || amount <= 0) continue;
    patient.hp += amount;
    const glow = createSpark(agent, { x: box.x, y: box.y + box.height + 0.3, z: box.z }, 0.3, [0.2, 1, 0.3], 20);
    if (glow) glows.set(glow, game.tick + GLOW_TICKS);
    emit("heal", { monster: agent.handle, target: entity, amount });
  }
}

/** @param {number} tick */
function endGlows(tick) {
  for (const [glow, goneAt] of glows) {
    if (tick < goneAt) continue;
    glow.destroy();
    glows.delete(glow);
  }
}
