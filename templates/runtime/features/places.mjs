// Turns the places of a config into points: as written, or wherever the entities with a tag stand.

import { findEntities } from "../engine.mjs";
import { emptyBox, readEntityBox } from "../geometry.mjs";
import { reportOnce } from "../report.mjs";

/** @typedef {{point: Position, entity: Entity | null}} Spot */

/**
 * To be called from the first tick on, when models have their sizes. Entities with one tag go in order of name.
 * @param {PlaceSetting[]} places
 * @returns {Spot[]}
 */
export function findSpots(places) {
  /** @type {Spot[]} */
  const spots = [];
  for (const place of places) {
    if (typeof place !== "string") {
      spots.push({ point: { x: place[0], y: place[1], z: place[2] }, entity: null });
      continue;
    }
    const entities = findEntities(`.${place}`).sort((a, b) => sortKeyOf(a).localeCompare(sortKeyOf(b)));
    if (entities.length === 0) reportOnce("missingTag", { name: place });
    for (const entity of entities) {
      const { x, y, z } = readEntityBox(entity, emptyBox());
      spots.push({ point: { x, y, z }, entity });
    }
  }
  return spots;
}

/**
 * Puts "post 2" before "post 10".
 * @param {Entity} entity
 */
function sortKeyOf(entity) {
  return entity.id.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
}

/** @param {string} name @param {Position} point */
export function reportNoRoom(name, { x, y, z }) {
  reportOnce("noRoom", { name, place: `[${Math.floor(x)}, ${Math.floor(y)}, ${Math.floor(z)}]` });
}
