// An attack on everyone around the monster. During the wind-up a circle of sparks shows how far it will reach.

import { attacks, dealBlow } from "../combat/attacks.mjs";
import { hooks } from "../game.mjs";
import { FULL_TURN, gapBetween, hasClearLine } from "../geometry.mjs";
import { quarriesMatching } from "../hunt/quarry.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Attack } from "../combat/attacks.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Quarry } from "../hunt/quarry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

const WARNING_SPARKS = 12;

/** @type {Map<Agent, Entity[]>} */
const warnings = new Map();

/** @type {Attack} */
const blastAttack = {
  timing: (kind) => kind.blast,
  canHit: isInBlast,
  isWanted: (agent, quarry) => agent.grounded && isInBlast(agent, agent, quarry.box),
  warn: showWarning,
  land: explode,
  isRooted: true,
  needsFacing: false,
};

export function blastFeature() {
  attacks.push(blastAttack);
  hooks.tick.push(clearWarnings);
  hooks.gone.push(clearWarnings);
}

/** @param {Agent} agent @param {Box} from @param {Box} target */
function isInBlast({ kind: { blast } }, from, target) {
  return blast !== null && gapBetween(from, target) <= blast.radius && hasClearLine(from, target);
}

/** @param {Agent} agent */
function showWarning(agent) {
  const { x, y, z, halfX, halfZ, kind } = agent;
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
    if (agent.windup === blastAttack) continue;
    for (const spark of sparks) spark.destroy();
    warnings.delete(agent);
  }
}

/** @param {Agent} agent @param {Quarry} quarry */
function explode(agent, quarry) {
  const { blast, targets } = agent.kind;
  for (const { entity, box, isFairGame } of new Set([quarry, ...quarriesMatching(targets)])) {
    if (!blast || !isFairGame || entity === agent.model || !isInBlast(agent, agent, box)) continue;
    dealBlow(agent, entity, blast, box.x - agent.x, box.z - agent.z);
  }
}
