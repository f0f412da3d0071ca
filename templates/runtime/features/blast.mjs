// An attack on everyone around the monster, or around the place where its target stood. During the wind-up a circle
// of sparks shows how far it will reach.

import { dealBlow } from "../combat/attacks.mjs";
import { attackTypes } from "../combat/fighter.mjs";
import { hooks } from "../game.mjs";
import { FULL_TURN, gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { victimsNear } from "../targets/choice.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { AttackType } from "../combat/fighter.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */

const WARNING_SPARKS = 12;
const MARK_TAG = "box3mob-mark";

/** @type {Map<Agent, {windup: object | null, middle: Box, sparks: Entity[]}>} */
const warnings = new Map();

/** @type {AttackType<BlastSettings>} */
const blastAttack = {
  canHit: ({ reach }, from, target) => isInBlast(reach, from, target),
  isWanted: ({ body }, { box }, { settings }) => body.grounded && isInBlast(settings.reach, body, box),
  warn: showWarning,
  land: explode,
  isRooted: true,
  needsFacing: false,
};

export function blastFeature() {
  attackTypes.set("blast", blastAttack);
  hooks.tick.push(clearWarnings);
  hooks.gone.push(clearWarnings);
}

/** @param {number} radius @param {Box} from @param {Box} target */
function isInBlast(radius, from, target) {
  return gapBetween(from, target) <= radius && hasClearLine(from, target);
}

/** @param {Agent} agent @param {Target} target @param {BlastSettings} blast */
function showWarning(agent, { footing }, { radius, isAtTarget }) {
  clearWarnings();
  const middle = isAtTarget ? Object.assign({}, footing, { halfX: 0, halfZ: 0, height: 1 }) : agent.body;
  const { x, y, z, halfX, halfZ } = middle;
  const sparks = [];
  for (let index = 0; index < WARNING_SPARKS; index++) {
    const bearing = (FULL_TURN * index) / WARNING_SPARKS;
    const at = { x: x + (radius + halfX) * Math.cos(bearing), y: y + 0.3, z: z + (radius + halfZ) * Math.sin(bearing) };
    const spark = createSpark(agent, at, 0.3, [1, 0.1, 0.1], 20);
    if (spark === null) break;
    spark.addTag(MARK_TAG);
    sparks.push(spark);
  }
  warnings.set(agent, { windup: agent.fighter.windup, middle, sparks });
}

function clearWarnings() {
  for (const [agent, { windup, sparks }] of warnings) {
    if (agent.fighter.windup === windup) continue;
    for (const spark of sparks) spark.destroy();
    warnings.delete(agent);
  }
}

/** @param {Agent} agent @param {Target} target @param {BlastSettings} blast */
function explode(agent, target, blast) {
  const { middle } = warnings.get(agent) || { middle: agent.body };
  for (const { entity, box, isFairGame } of victimsNear(agent, target, middle, blast.radius)) {
    if (!isFairGame || !isInBlast(blast.radius, middle, box)) continue;
    dealBlow(agent, entity, blast, box.x - middle.x, box.z - middle.z);
  }
}
