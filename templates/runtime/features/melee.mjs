// A blow at close range. It lands only if the target is still in reach, in front and not behind a block.

import { dealBlow, isFacing } from "../combat/attacks.mjs";
import { attackTypes } from "../combat/fighter.mjs";
import { game } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { AttackType } from "../combat/fighter.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** @type {WeakMap<Agent, number>} When each last landed a blow, or dashed to. */
export const blowsAt = new WeakMap();

/** @type {AttackType} */
export const meleeAttack = {
  timing: (kind) => kind.melee,
  canHit: canStrike,
  isWanted: (agent, target) => canStrike(agent.kind, agent.body, target.box) || isOverhead(agent, target),
  isHeldBack: isLeapingClear,
  land(agent, target) {
    if (canStrike(agent.kind, agent.body, target.box)) landBlow(agent, target);
  },
  isRooted: false,
  needsFacing: true,
};

export function meleeFeature() {
  attackTypes.push(meleeAttack);
}

/** @param {KindSettings} kind @param {Box} from @param {Box} target */
function canStrike({ melee }, from, target) {
  return melee !== null && gapBetween(from, target) <= melee.reach && hasClearLine(from, target);
}

/**
 * Whether the target has jumped out of reach, and will come down into it.
 * @param {Agent} agent @param {Target} target
 */
function isOverhead({ kind, body }, { box, footing, isFalling }) {
  return isFalling && box.y > footing.y && !canStrike(kind, body, box) && canStrike(kind, body, footing);
}

/**
 * A blow waits for a target that is in the air. One who lands out of reach has dodged it.
 * @param {Agent} agent @param {Target} target
 */
function isLeapingClear({ kind, body }, { box, footing, isFalling }) {
  return isFalling && box.y > footing.y && !(canStrike(kind, body, box) && isFacing(body, box));
}

/** @param {Agent} agent @param {Target} target */
export function landBlow(agent, { entity, box }) {
  const {
    body,
    kind: { melee },
  } = agent;
  if (melee === null || !isFacing(body, box)) return;
  blowsAt.set(agent, game.tick);
  dealBlow(agent, entity, melee, box.x - body.x, box.z - body.z);
}
