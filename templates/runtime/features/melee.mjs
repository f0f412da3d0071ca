// A blow at close range. It lands only if the target is still in reach, in front and not behind a block.

import { attacks, dealBlow, isFacing } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { gapBetween, hasClearLine } from "../geometry.mjs";

/** @import { Attack } from "../combat/attacks.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Quarry } from "../hunt/quarry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

/** @type {Attack} */
export const meleeAttack = {
  timing: (kind) => kind.melee,
  canHit: canStrike,
  land: strike,
  isRooted: false,
  needsFacing: true,
};

export function meleeFeature() {
  attacks.push(meleeAttack);
}

/** @param {Agent} agent @param {Box} from @param {Box} target */
function canStrike({ kind: { melee } }, from, target) {
  return melee !== null && gapBetween(from, target) <= melee.reach && hasClearLine(from, target);
}

/** @param {Agent} agent @param {Quarry} quarry */
function strike(agent, quarry) {
  if (canStrike(agent, agent, quarry.box)) landBlow(agent, quarry);
}

/** @param {Agent} agent @param {Quarry} quarry */
export function landBlow(agent, { entity, box }) {
  const { melee } = agent.kind;
  if (melee === null || !isFacing(agent, box)) return;
  agent.struckAt = game.tick;
  dealBlow(agent, entity, melee, box.x - agent.x, box.z - agent.z);
}
