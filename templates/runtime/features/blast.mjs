// An attack on everyone around the monster. During the wind-up a circle of sparks shows how far it will reach.

import { dealBlow } from "../combat/attacks.mjs";
import { attackTypes } from "../combat/fighter.mjs";
import { hooks } from "../game.mjs";
import { FULL_TURN, gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { targetsMatching } from "../targets/target.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { AttackType } from "../combat/fighter.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */

const WARNING_SPARKS = 12;

/** @type {Map<Agent, Entity[]>} */
const warnings = new Map();

/** @type {AttackType} */
const blastAttack = {
  timing: (kind) => kind.blast,
  canHit: isInBlast,
  isWanted: (agent, target) => agent.body.grounded && isInBlast(agent.kind, agent.body, target.box),
  warn: showWarning,
  land: explode,
  isRooted: true,
  needsFacing: false,
};

export function blastFeature() {
  attackTypes.push(blastAttack);
  hooks.tick.push(clearWarnings);
  hooks.gone.push(clearWarnings);
}

/** @param {KindSettings} kind @param {Box} from @param {Box} target */
function isInBlast({ blast }, from, target) {
  return blast !== null && gapBetween(from, target) <= blast.radius && hasClearLine(from, target);
}

/** @param {Agent} agent */
function showWarning(agent) {
  const { kind } = agent;
  const { x, y, z, halfX, halfZ } = agent.body;
  const radius = kind.blast ? kind.blast.radius : 0;
  const sparks = warnings.get(agent) || [];
  for (let index = sparks.length; index < WARNING_SPARKS; index++) {
    const bearing = (FULL_TURN * index) / WARNING_SPARKS;
    const at = { x: x + (radius + halfX) * Math.cos(bearing), y: y + 0.3, z: z + (radius + halfZ) * Math.sin(bearing) };
    const spark = createSpark(agent, at, 0.3, [1, 0.1, 0.1], 20);
    if (spark) sparks.push(spark);
  }
  warnings.set(agent, sparks);
}

function clearWarnings() {
  for (const [agent, sparks] of warnings) {
    const { windup } = agent.fighter;
    if (windup !== null && windup.attack.type === blastAttack) continue;
    for (const spark of sparks) spark.destroy();
    warnings.delete(agent);
  }
}

/** @param {Agent} agent @param {Target} target */
function explode(agent, target) {
  const { blast, targets } = agent.kind;
  for (const { entity, box, isFairGame } of new Set([target, ...targetsMatching(targets)])) {
    if (!blast || !isFairGame || entity === agent.body.model || !isInBlast(agent.kind, agent.body, box)) continue;
    dealBlow(agent, entity, blast, box.x - agent.body.x, box.z - agent.body.z);
  }
}
