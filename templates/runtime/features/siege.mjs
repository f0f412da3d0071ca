// Monsters that break the blocks on their route, and that are not kept marching between gaps that open and close.

import { game, hooks } from "../game.mjs";
import { LONG_AGO } from "../monster/agent.mjs";
import { WALLED } from "../nav/graph.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { allowBreaking, findBreakable, startBreaking } from "./breaking.mjs";
import { allowSapping } from "./sapping.mjs";
import { planTunnels } from "./tunnels.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @typedef {{remaining: number, version: number, editedAt: number, setbacks: number, setBackAt: number}} March */

/** An edit has turned a monster round if, within these ticks, its way grows by these blocks. */
const SETBACK_TICKS = 24;
const SETBACK_BLOCKS = 4;
const SETBACKS_BEFORE_COMMITTING = 2;
const SETBACK_MEMORY_TICKS = 1000;
const COMMITTED_TOLL_SHARE = 0.02;

/** @type {WeakMap<Agent, March>} */
const marches = new WeakMap();

/** @param {Settings} settings */
export function siegeFeature({ ways }) {
  planTunnels(ways);
  allowBreaking();
  allowSapping();
  hooks.move.push(clearTheWay);
  hooks.overrule.push(noticeJuggling);
}

/**
 * Breaks the next block that a move would run into.
 * @param {Agent} agent @param {number} to
 */
function clearTheWay(agent, to) {
  const { graph, node } = agent;
  const [sizeX, sizeY, sizeZ] = graph.way.cells;
  const top = Math.max(graph.y[node], graph.y[to]) + sizeY;
  const hasHeadroom = Math.min(graph.ceiling[node], graph.ceiling[to]) >= top;
  if (hasHeadroom && (graph.flags[to] & WALLED) === 0) return false;
  for (const end of [node, to]) {
    const x = graph.x[end];
    const z = graph.z[end];
    const cell = findBreakable(agent, { low: [x, graph.y[end], z], high: [x + sizeX, top, z + sizeZ] });
    if (!cell) continue;
    startBreaking(agent, cell);
    return true;
  }
  return false;
}

/**
 * Players can keep a horde marching between two gaps by closing each in turn. After a few such setbacks a monster
 * stops weighing the time that blocks take, and goes through.
 * @param {Agent} agent
 */
function noticeJuggling(agent) {
  if (agent.kind.breakTicks.length === 0) return false;
  const tollShare = countSetbacks(agent) >= SETBACKS_BEFORE_COMMITTING ? COMMITTED_TOLL_SHARE : 1;
  if (tollShare !== agent.tollShare) forgetRoute(agent);
  agent.tollShare = tollShare;
  return false;
}

/** @param {Agent} agent */
function countSetbacks(agent) {
  const { version } = agent.graph;
  const march = marches.get(agent) || { remaining: Infinity, version, editedAt: LONG_AGO, setbacks: 0, setBackAt: 0 };
  marches.set(agent, march);
  if (march.version !== version && !agent.way.building) march.editedAt = game.tick;
  march.version = version;

  const isMarching = agent.quarry !== null && agent.gap < Infinity && agent.remaining > 0;
  const isJustEdited = game.tick - march.editedAt < SETBACK_TICKS;
  const hasStruckSince = agent.hitAt > march.setBackAt;
  if (isMarching && isJustEdited && agent.remaining > march.remaining + SETBACK_BLOCKS) {
    march.setbacks++;
    march.setBackAt = game.tick;
  } else if (hasStruckSince || game.tick - march.setBackAt > SETBACK_MEMORY_TICKS) {
    march.setbacks = 0;
  }
  march.remaining = isMarching ? agent.remaining : Infinity;
  return march.setbacks;
}
