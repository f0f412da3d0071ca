// Monsters that break the blocks on their route.

import { hooks } from "../game.mjs";
import { WALLED } from "../nav/graph.mjs";
import { allowBreaking, findBreakable, startBreaking } from "./breaking.mjs";
import { noticeJuggling } from "./juggling.mjs";
import { allowSapping } from "./sapping.mjs";
import { planTunnels } from "./tunnels.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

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
