// All the ways of moving, and what they share: the terrain and its edits.

import { watchBlocks } from "../engine.mjs";
import { isCellCurrent, isOnMap, openTerrain, terrain } from "./terrain.mjs";
import { Way } from "./way.mjs";

/** @import { Airspace } from "./airspace.mjs" */

/** Further ways are prepared when a monster first needs them. */
const WAYS_PREPARED_AHEAD = 8;

export const navigation = {
  /** @type {WaySettings[]} */
  settings: [],
  /** @type {Way[]} */
  ways: [],
  /** @type {Airspace[]} Those of flyers and divers. */
  spaces: [],
  /** @type {Map<number, Way>} */
  wayByIndex: new Map(),
};

/**
 * To be called while the script loads, before the map's own code can save a setter in a variable.
 * @param {WaySettings[]} ways
 */
export function watchEdits(ways) {
  navigation.settings = ways;
  const namesBlocks = navigation.settings.some((way) => way.costs.length + way.forbidden.length + way.breaks.length);
  watchBlocks((x, y, z) => {
    const inside = isOnMap(x, z) && y >= 0 && y < terrain.sizeY;
    if (inside && (namesBlocks || !isCellCurrent(x, y, z))) rereadColumn(x, z);
  });
}

/** To be called on the first tick. */
export function openNavigation() {
  openTerrain();
  for (let index = 0; index < Math.min(navigation.settings.length, WAYS_PREPARED_AHEAD); index++) wayAt(index);
}

/** @param {number} index */
export function wayAt(index) {
  let way = navigation.wayByIndex.get(index);
  if (way === undefined) {
    way = new Way(navigation.settings[index]);
    navigation.wayByIndex.set(index, way);
    navigation.ways.push(way);
  }
  return way;
}

/** @param {number} x @param {number} z */
export function rereadColumn(x, z) {
  if (!isOnMap(x, z)) return;
  terrain.isRead[x + z * terrain.sizeX] = 0;
  for (const way of navigation.ways) way.noteEdit(x, z);
  for (const space of navigation.spaces) space.noteEdit(x, z);
}

/** The size of the typed arrays that route finding holds. */
export function navigationBytes() {
  /** @type {Set<object>} */
  const parts = new Set([
    terrain,
    ...terrain.layers,
    ...terrain.openings.values(),
    ...navigation.ways,
    ...navigation.spaces,
  ]);
  let bytes = 0;
  for (const part of parts) {
    for (const value of Object.values(part)) {
      if (ArrayBuffer.isView(value)) bytes += value.byteLength;
      else if (value && typeof value === "object" && !(value instanceof Map)) parts.add(value);
    }
  }
  return bytes;
}
