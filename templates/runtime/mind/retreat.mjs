// A monster that is hit by someone whom it can neither reach nor shoot does not stand there dying.

import { game } from "../game.mjs";
import { distanceBetween, emptyBox, standBox } from "../geometry.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { errand } from "./errand.mjs";
import { canFight } from "./mind.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */

/** How far it runs where there is no cover. */
const FLEE_BLOCKS = 24;
const RECENT_ATTACK_TICKS = 32;
const fleeingBox = emptyBox();

/**
 * Whoever has just hurt it and cannot be answered; or null. It leaves them alone from now on, until it can.
 * @param {Agent} agent
 */
export function outmatchedBy(agent) {
  const { hunter, kind, body, walker, fighter } = agent;
  const { provoker, target } = hunter;
  if (provoker === null || hunter.isOrdered || kind.blocksPerTick === 0 || body.way.building) return null;
  const hasOtherPrey = target !== null && target !== provoker && !hunter.isUnreachable;
  const hasOtherMeans = (kind.ranged !== null && kind.isArmed) || kind.breakTicks.length > 0;
  const isStillTrying = target === provoker && (!hunter.isUnreachable || walker.status === "moving");
  const isFighting = game.tick - fighter.attackedAt < RECENT_ATTACK_TICKS || (hasOtherMeans && isStillTrying);
  if (hasOtherPrey || (provoker.isFairGame && (isFighting || canFight(agent, provoker)))) return null;
  hunter.fear(provoker);
  return provoker;
}

/** @param {Agent} agent */
export function offerRetreat(agent) {
  const attacker = outmatchedBy(agent);
  if (attacker === null) return null;
  const { body } = agent;
  const threat = Object.assign({}, attacker.box);
  const startDistance = distanceBetween(body, threat);
  const start = { x: body.x, y: body.y, z: body.z };
  /** @param {Position} feet */
  const rateAt = ({ x, y, z }) => {
    const distance = distanceBetween(standBox(fleeingBox, body, x, y, z), threat);
    spendSteps(Math.min(distance, 100) / 8);
    const isHidden = distanceBetween(fleeingBox, start) > 2 && isCovered(fleeingBox, threat);
    return isHidden ? 0 : startDistance + FLEE_BLOCKS - distance;
  };
  return errand(agent, { name: "retreat", state: "retreat", reason: "outmatched", trip: { to: threat, rateAt } });
}

/**
 * Whether no corner of a body shows.
 * @param {Box} box @param {Box} threat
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
