// Shows, inside the editor, what cannot otherwise be seen: the corners of each proxy, its route, its slot and its state.

import { game, hooks } from "../game.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Monster } from "../api/handle.mjs" */
/** @import { Box } from "../geometry.mjs" */

/** Markers are entities, and count against the map's quota. */
const MOST_MONSTERS_SHOWN = 16;
const ROUTE_MARKERS = 6;
const SPEAK_TICKS = 8;
/** @type {Record<string, Triple>} */
const MARKER_COLOURS = { corner: [0, 1, 1], route: [0, 1, 0], slot: [1, 0, 1] };

/** @type {Map<Agent, {markers: Record<string, Entity[]>, said: string, saidAt: number}>} */
const overlays = new Map();

export function debugFeature() {
  hooks.tick.push(() => {
    for (const agent of game.agents) {
      if (overlays.size === MOST_MONSTERS_SHOWN) break;
      if (!agent.alive || overlays.has(agent)) continue;
      overlays.set(agent, { markers: { corner: [], route: [], slot: [] }, said: "", saidAt: -Infinity });
    }
    for (const [agent, overlay] of overlays) {
      const { state, reason, route, slot } = /** @type {Monster} */ (agent.handle).inspect();
      placeMarkers(agent, overlay.markers, "corner", cornersOf(agent.body));
      placeMarkers(agent, overlay.markers, "route", route.slice(0, ROUTE_MARKERS));
      placeMarkers(agent, overlay.markers, "slot", slot ? [slot] : []);
      const text = `${state} (${reason})`;
      if (text === overlay.said || game.engineTick - overlay.saidAt < SPEAK_TICKS) continue;
      agent.body.model.say(text);
      overlay.said = text;
      overlay.saidAt = game.engineTick;
    }
  });
  hooks.gone.push((agent) => {
    const overlay = overlays.get(agent);
    if (overlay) for (const role of Object.keys(overlay.markers)) placeMarkers(agent, overlay.markers, role, []);
    overlays.delete(agent);
  });
}

/** @param {Box} box */
function cornersOf({ x, y, z, halfX, halfZ, height }) {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => ({
    x: x + (corner & 1 ? halfX : -halfX),
    y: y + (corner & 2 ? height : 0),
    z: z + (corner & 4 ? halfZ : -halfZ),
  }));
}

/** @param {Agent} agent @param {Record<string, Entity[]>} markers @param {string} role @param {Position[]} points */
function placeMarkers(agent, markers, role, points) {
  const shown = markers[role];
  for (const spare of shown.splice(points.length)) spare.destroy();
  points.forEach((point, index) => {
    const marker = shown[index] || createSpark(agent, point, 0.2, MARKER_COLOURS[role], 0);
    if (!marker) return;
    if (index >= shown.length) shown.push(marker);
    marker.position.set(point.x, point.y, point.z);
  });
}
