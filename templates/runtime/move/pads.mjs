// A bounce pad throws a body that so much as grazes it. Unless its route leads over one, a walker keeps off it as off a wall.

import { game } from "../game.mjs";
import { SPRUNG } from "../nav/graph.mjs";
import { isOnPad } from "../nav/terrain.mjs";
import { STILL } from "./walker.mjs";

/** @import { Body } from "../body/body.mjs" */
/** @import { Walker } from "./walker.mjs" */

const PAD_MARGIN = 0.02;

/** @param {Body} body @param {number} moveX @param {number} moveZ */
function wouldTouchPad({ graph, node, x, z, halfX, halfZ }, moveX, moveZ) {
  const ticks = game.horizon - 1;
  const lowX = Math.floor(x - halfX - PAD_MARGIN + Math.min(0, ticks * moveX));
  const lowZ = Math.floor(z - halfZ - PAD_MARGIN + Math.min(0, ticks * moveZ));
  const highX = Math.ceil(x + halfX + PAD_MARGIN + Math.max(0, ticks * moveX));
  const highZ = Math.ceil(z + halfZ + PAD_MARGIN + Math.max(0, ticks * moveZ));
  return isOnPad(lowX, graph.y[node], lowZ, [highX - lowX, 1, highZ - lowZ]);
}

/** @param {Walker} walker */
export function keepOffPads(walker) {
  const { body, moveX, moveZ } = walker;
  const { flags } = body.graph;
  const isMeant = flags[body.node] & SPRUNG || (walker.aim !== STILL && flags[walker.aimNode] & SPRUNG);
  if (isMeant || !body.grounded || !walker.isSteered) return;
  if (!wouldTouchPad(body, moveX, moveZ) || wouldTouchPad(body, 0, 0)) return;
  const keepsX = !wouldTouchPad(body, moveX, 0);
  const keepsZ = !wouldTouchPad(body, 0, moveZ) && !(keepsX && Math.abs(moveX) > Math.abs(moveZ));
  if (!keepsZ) walker.moveZ = 0;
  if (!keepsX || keepsZ) walker.moveX = 0;
}
