// Monsters that break blocks: those on their route, and those under a target that they cannot reach.

import { attacks } from "../combat/attacks.mjs";
import { game, hooks } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { WALLED } from "../nav/graph.mjs";
import { forgetRoute } from "../steer/planner.mjs";
import { allowBreaking, boxOfCell, startBreaking, ticksToBreak } from "./breaking.mjs";
import { planTunnels } from "./tunnels.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

/** How far above its head a monster can break a pillar. */
const PILLAR_REACH = 3;
const PILLAR_TIMING = { windupTicks: 0, cooldownTicks: 1 };
/** An edit that makes the way this much longer has turned the monster round. */
const SETBACK_BLOCKS = 4;
const SETBACKS_BEFORE_COMMITTING = 2;
const SETBACK_MEMORY_TICKS = 1000;
const COMMITTED_TOLL_SHARE = 0.02;

/** @type {WeakMap<Agent, {remaining: number, version: number, editedAt: number, setbacks: number, setBackAt: number}>} */
const marches = new WeakMap();

/** @param {Settings} settings */
export function siegeFeature({ ways }) {
  planTunnels(ways);
  allowBreaking();
  hooks.move.push(clearTheWay);
  hooks.overrule.push(noticeJuggling);
  attacks.push({
    timing: (kind) => (kind.breakTicks.length > 0 ? PILLAR_TIMING : null),
    canHit: (agent, from, target) => findSupport(agent, from, target) !== null,
    isWanted: (agent, { footing }) => agent.hopeless && !agent.manoeuvre && findSupport(agent, agent, footing) !== null,
    land(agent, { footing }) {
      const cell = findSupport(agent, agent, footing);
      if (cell) startBreaking(agent, cell);
    },
    isRooted: true,
    needsFacing: false,
  });
}

/**
 * Breaks the next block that a move would run into.
 * @param {Agent} agent @param {number} to
 */
function clearTheWay(agent, to) {
  const { graph, node } = agent;
  const [sizeX, sizeY, sizeZ] = graph.way.cells;
  const top = Math.max(graph.y[node], graph.y[to]) + sizeY;
  if ((graph.flags[to] & WALLED) === 0 && Math.min(graph.ceiling[node], graph.ceiling[to]) >= top) return false;
  for (const end of [node, to]) {
    for (let y = top - 1; y >= graph.y[end]; y--) {
      for (let index = 0; index < sizeX * sizeZ; index++) {
        const cell = { x: graph.x[end] + (index % sizeX), y, z: graph.z[end] + Math.floor(index / sizeX) };
        if (ticksToBreak(agent, cell) === 0) continue;
        startBreaking(agent, cell);
        return true;
      }
    }
  }
  return false;
}

/**
 * A block under a target's feet that the monster can break from where it is, or null.
 * @param {Agent} agent @param {Box} from @param {Box} target
 */
function findSupport(agent, from, target) {
  const y = Math.round(target.y) - 1;
  if (y < from.y - 0.1 || y > from.y + from.height + PILLAR_REACH) return null;
  for (let z = Math.floor(target.z - target.halfZ); z < target.z + target.halfZ; z++) {
    for (let x = Math.floor(target.x - target.halfX); x < target.x + target.halfX; x++) {
      const isNear = gapBetween(from, boxOfCell({ x, y: from.y, z })) <= 1;
      if (isNear && ticksToBreak(agent, { x, y, z }) > 0) return { x, y, z };
    }
  }
  return null;
}

/**
 * Players can keep a horde marching between two gaps by closing each in turn. After a few such setbacks a monster
 * stops weighing the time that blocks take, and goes through.
 * @param {Agent} agent
 */
function noticeJuggling(agent) {
  if (agent.kind.breakTicks.length === 0) return false;
  const { remaining, graph } = agent;
  const march = marches.get(agent) || {
    remaining,
    version: graph.version,
    editedAt: -Infinity,
    setbacks: 0,
    setBackAt: 0,
  };
  marches.set(agent, march);
  if (march.version !== graph.version && !agent.way.building) march.editedAt = game.tick;
  if (agent.quarry && game.tick - march.editedAt < 24 && remaining > march.remaining + SETBACK_BLOCKS) {
    march.setbacks++;
    march.setBackAt = game.tick;
  } else if (agent.hitAt > march.setBackAt || game.tick - march.setBackAt > SETBACK_MEMORY_TICKS) {
    march.setbacks = 0;
  }
  march.version = graph.version;
  march.remaining = agent.quarry && agent.gap < Infinity && remaining > 0 ? remaining : Infinity;
  const tollShare = march.setbacks >= SETBACKS_BEFORE_COMMITTING ? COMMITTED_TOLL_SHARE : 1;
  if (tollShare !== agent.tollShare) forgetRoute(agent);
  agent.tollShare = tollShare;
  return false;
}
