// A monster that is hit by someone whom it can neither reach nor shoot does not stand there dying.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween, emptyBox, hasClearLine, standBox } from "../geometry.mjs";
import { STILL } from "../monster/agent.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { startErrand } from "../steer/errands.mjs";
import { mayGetAt, setQuarry } from "./targets.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

/** How far it runs where there is no cover. */
const FLEE_BLOCKS = 24;
const RECENT_ATTACK_TICKS = 32;
const fleeingBox = emptyBox();

/**
 * It takes cover, and from then on leaves the attacker alone unless it can get at them.
 * @param {Agent} agent @param {Quarry} attacker
 */
export function retreatIfOutmatched(agent, attacker) {
  const hasOrders = agent.targetIsOrdered || (agent.errand !== null && agent.errand.ignoresTargets);
  const hasOtherPrey = agent.quarry !== null && agent.quarry !== attacker && !agent.hopeless;
  if (hasOrders || hasOtherPrey || agent.kind.blocksPerTick === 0 || agent.way.building) return;
  if (attacker.isFairGame && canAnswer(agent, attacker)) return;
  agent.feared = attacker;
  setQuarry(agent, null);
  if (agent.alive && !hooks.outmatched.some((answer) => answer(agent))) takeCover(agent, attacker);
}

/** @param {Agent} agent @param {Quarry} attacker */
function canAnswer(agent, attacker) {
  const hasOtherMeans = agent.kind.ranged !== null || agent.kind.breakTicks.length > 0;
  const isStillTrying = !agent.hopeless || agent.aim !== STILL || agent.request !== null;
  return (
    game.tick - agent.attackedAt < RECENT_ATTACK_TICKS ||
    (hasOtherMeans && agent.quarry === attacker && isStillTrying) ||
    canAttackFrom(agent, agent, attacker.box) ||
    mayGetAt(agent, attacker)
  );
}

/** @param {Agent} agent @param {Quarry} attacker */
function takeCover(agent, attacker) {
  const { graph } = agent;
  const threat = standBox(emptyBox(), attacker.box, attacker.box.x, attacker.box.y, attacker.box.z);
  const startDistance = distanceBetween(agent, threat);
  /** @param {number} node */
  const rate = (node) => {
    if (graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
    standBox(fleeingBox, agent, graph.x[node] + graph.middleX, graph.y[node], graph.z[node] + graph.middleZ);
    const distance = distanceBetween(fleeingBox, threat);
    spendSteps(Math.min(distance, 100) / 8);
    const isHidden = distanceBetween(fleeingBox, agent) > 2 && isCovered(fleeingBox, threat);
    return isHidden ? 0 : startDistance + FLEE_BLOCKS - distance;
  };
  startErrand(agent, { to: threat, rate, state: "retreat", reason: "outmatched", ignoresTargets: true, finish() {} });
}

/**
 * Whether no corner of a body shows.
 * @param {import("../geometry.mjs").Box} box @param {import("../geometry.mjs").Box} threat
 */
function isCovered(box, threat) {
  const { x, z, halfX, halfZ } = box;
  for (let corner = 0; corner < 4; corner++) {
    box.x = x + (corner & 1 ? halfX : -halfX);
    box.z = z + (corner & 2 ? halfZ : -halfZ);
    if (hasClearLine(threat, box)) return false;
  }
  return true;
}
