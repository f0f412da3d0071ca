// Turns the places of a config into points: as written, or wherever the entities with a tag stand.

import { findAllButProxies } from "../body/proxy.mjs";
import { game } from "../game.mjs";
import { emptyBox, readEntityBox } from "../geometry.mjs";
import { reportOnce } from "../report.mjs";

/** @typedef {{point: Position, entity: Entity | null}} Spot */

/**
 * Each tag is looked up once, because a tagged model may go on to become a monster.
 * @type {Map<string, Spot[]>}
 */
const spotsByTag = new Map();

/**
 * To be called on the first tick, when models have their sizes.
 * @param {PlaceSetting[]} places
 */
export function findSpots(places) {
  /** @type {Spot[]} */
  const spots = [];
  for (const place of places) {
    if (typeof place === "string") spots.push(...spotsTagged(place));
    else spots.push({ point: { x: place[0], y: place[1], z: place[2] }, entity: null });
  }
  return spots;
}

/**
 * In order of name. A monster that the map has spawned may carry the tag too, but marks no place.
 * @param {string} tag
 */
function spotsTagged(tag) {
  const known = spotsByTag.get(tag);
  if (known) return known;
  const models = new Set(game.agents.map(({ body }) => body.model));
  const spots = findAllButProxies(`.${tag}`)
    .filter((entity) => !models.has(entity))
    .map((entity) => {
      const { x, y, z } = readEntityBox(entity, emptyBox());
      return { point: { x, y, z }, entity, sortKey: sortKeyOf(entity) };
    })
    .sort((a, b) => Number(a.sortKey > b.sortKey) - Number(a.sortKey < b.sortKey));
  if (spots.length === 0) reportOnce("missingTag", { name: tag });
  spotsByTag.set(tag, spots);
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
  reportOnce("noRoom", { name, place: `[${Math.floor(x)}, ${Math.floor(y + 0.01)}, ${Math.floor(z)}]` });
}
