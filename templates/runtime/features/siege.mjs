// Monsters that break the blocks on their route.

import { hooks } from "../game.mjs";
import { specialMoves } from "../move/aim.mjs";
import { WALLED } from "../nav/graph.mjs";
import { allowBreaking, findBreakable, startBreaking } from "./breaking.mjs";
import { noticeJuggling } from "./juggling.mjs";
import { allowSapping } from "./sapping.mjs";
import { planTunnels } from "./tunnels.mjs";

/** @import { Walker } from "../move/walker.mjs" */

/** @param {Settings} settings */
export function siegeFeature({ ways }) {
  planTunnels(ways);
  allowBreaking();
  allowSapping();
  specialMoves.push(clearTheWay);
  hooks.think.push(noticeJuggling);
}

/**
 * Breaks the next block that a move would run into.
 * @param {Walker} walker @param {number} to
 */
function clearTheWay({ agent, body: { graph, node } }, to) {
  const [sizeX, sizeY, sizeZ] = graph.way.cells;
  const top = Math.max(graph.y[node], graph.y[to]) + sizeY;
  const hasHeadroom = Math.min(graph.ceiling[node], graph.ceiling[to]) >= top;
  if (hasHeadroom && (graph.flags[to] & WALLED) === 0) return false;
  for (const end of [node, to]) {
    const x = graph.x[end];
    const z = graph.z[end];
    const cell = findBreakable(agent.kind, { low: [x, graph.y[end], z], high: [x + sizeX, top, z + sizeZ] });
    if (!cell) continue;
    startBreaking(agent, cell);
    return true;
  }
  return false;
}
