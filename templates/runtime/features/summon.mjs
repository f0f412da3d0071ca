// A skill that calls up other monsters, up to a cap, and sets them on its target.

import { attackTypes } from "../combat/fighter.mjs";
import { gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { joinFight } from "../targets/choice.mjs";
import { callUp, isOffspring, keepSummons, summonsOf } from "./summons.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { AttackType } from "../combat/fighter.mjs" */

/** @type {AttackType<SummonSettings>} */
const summonAttack = {
  // Summons cannot get at somebody who is out of reach either, so they are no reason for a fighter to stay under fire.
  canHit: ({ reach }, from, target, kind) =>
    kind.melee === null && gapBetween(from, target) <= reach && hasClearLine(from, target),
  // A kind that summons itself would otherwise fill the map.
  isWanted: (agent, _, { settings }) =>
    agent.body.grounded &&
    agent.hunter.gap <= settings.reach &&
    roomUnderCap(agent, settings) > 0 &&
    !isOffspring(agent),
  land(agent, target, settings) {
    for (const helper of callUp(agent, settings.monsters, settings.name, roomUnderCap(agent, settings)))
      joinFight(helper, target, 0);
  },
  isRooted: true,
  needsFacing: false,
};

export function summonFeature() {
  attackTypes.set("summon", summonAttack);
  keepSummons();
}

/** @param {Agent} agent @param {SummonSettings} settings */
function roomUnderCap(agent, { cap, name }) {
  for (const skill of summonsOf(agent).values()) if (skill === name) cap--;
  return cap;
}
