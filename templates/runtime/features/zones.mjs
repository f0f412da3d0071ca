// Safe zones. No route but an ally's enters one, nobody inside is hunted, and no blow or shot lands there.

import { hooks } from "../game.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { column, flagPlace, placeRules, reachesCells } from "../nav/places.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */

/** @param {Settings} settings */
export function zonesFeature({ safeZones }) {
  hooks.shelter.push((box) => safeZones.some((zone) => isInZone(zone, box)));
  placeRules.push((graph, x, z) => {
    if (!graph.way.entersZones) for (const zone of safeZones) shunZone(zone, graph, x, z);
  });
}

/**
 * By the line from its feet to its head, so that leaning out of a zone is safe and leaning in is not.
 * @param {CellBox} zone @param {Box} box
 */
function isInZone({ low, high }, { x, y, z, height }) {
  const isOverGround = x >= low[0] && x < high[0] && z >= low[2] && z < high[2];
  return isOverGround && y + height > low[1] && y < high[1];
}

/**
 * Marks the places of the column in hand at which any part of a body would be in the zone.
 * @param {CellBox} zone @param {Graph} graph @param {number} x @param {number} z
 */
function shunZone(zone, graph, x, z) {
  for (let index = 0; index < column.count; index++) {
    const place = column.places[index];
    if (reachesCells(graph, x, place.y, z, zone)) flagPlace(place, SHUNNED);
  }
}
