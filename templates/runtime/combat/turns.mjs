// With `max_attackers`, those who are able to strike queue for a turn, and hold it until they could strike again.

import { game } from "../game.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @import { Attack } from "./fighter.mjs" */

/** @type {WeakMap<Target, {holders: Map<Agent, number>, queue: Map<Agent, number>}>} Until when, and when last asked. */
const turnsByTarget = new WeakMap();

/**
 * @param {Agent} agent @param {Target} target @param {Attack} attack
 * @param {(holder: Agent) => boolean} canStillAttack
 */
export function takeTurn(agent, target, { settings: { windupTicks, cooldownTicks } }, canStillAttack) {
  const most = agent.kind.ring.maxAttackers;
  if (most === null) return true;
  const { holders, queue } = turnsByTarget.get(target) || { holders: new Map(), queue: new Map() };
  turnsByTarget.set(target, { holders, queue });
  for (const [holder, until] of holders) {
    if (holder.hunter.target !== target || game.tick >= until || !canStillAttack(holder)) holders.delete(holder);
  }
  if (holders.has(agent)) return true;
  queue.set(agent, game.tick);
  for (const [waiter, askedAt] of queue) {
    if (waiter.hunter.target !== target || game.tick - askedAt > game.elapsed) queue.delete(waiter);
  }
  const next = [...queue.keys()].find(({ walker }) => walker.hasPriority) || queue.keys().next().value;
  if (next !== agent || holders.size >= most) return false;
  queue.delete(agent);
  holders.set(agent, game.tick + Math.max(windupTicks + 1, cooldownTicks));
  return true;
}
