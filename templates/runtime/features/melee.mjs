// A blow at close range. It lands only if the target is still in reach, in front and not behind a block.

import { dealBlow, isFacing } from "../combat/attacks.mjs";
import { attackTypes } from "../combat/fighter.mjs";
import { game } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Attack, AttackType } from "../combat/fighter.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** @type {WeakMap<Agent, number>} When each last landed a blow, or dashed to. */
export const blowsAt = new WeakMap();

/** @type {AttackType<BlowSettings>} */
const meleeAttack = {
  canHit: canStrike,
  isWanted: (agent, target, attack) =>
    canStrike(attack.settings, agent.body, target.box) || isOverhead(agent, target, attack),
  isHeldBack: isLeapingClear,
  land(agent, target, melee) {
    if (canStrike(melee, agent.body, target.box)) landBlow(agent, target, melee);
  },
  isRooted: false,
  needsFacing: true,
};

export function meleeFeature() {
  attackTypes.set("melee", meleeAttack);
}

/** @param {BlowSettings} melee @param {Box} from @param {Box} target */
function canStrike({ reach }, from, target) {
  return gapBetween(from, target) <= reach && hasClearLine(from, target);
}

/**
 * Whether the target has jumped out of reach, and will come down into it.
 * @param {Agent} agent @param {Target} target @param {Attack<BlowSettings>} attack
 */
function isOverhead({ body }, { box, footing, isFalling }, { settings }) {
  return isFalling && box.y > footing.y && !canStrike(settings, body, box) && canStrike(settings, body, footing);
}

/**
 * A blow waits for a target that is in the air. One who lands out of reach has dodged it.
 * @param {Agent} agent @param {Target} target @param {Attack<BlowSettings>} attack
 */
function isLeapingClear({ body }, { box, footing, isFalling }, { settings }) {
  return isFalling && box.y > footing.y && !(canStrike(settings, body, box) && isFacing(body, box));
}

/** @param {Agent} agent @param {Target} target @param {BlowSettings} blow */
export function landBlow(agent, { entity, box }, blow) {
  const { body } = agent;
  if (!isFacing(body, box)) return;
  blowsAt.set(agent, game.tick);
  dealBlow(agent, entity, blow, box.x - body.x, box.z - body.z);
}
