// Safe zones. No route enters one, nobody inside is hunted, and no blow or shot lands there.

import { hooks } from "../game.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { column, placeRules } from "../nav/places.mjs";

/** @param {Settings} settings */
export function zonesFeature({ safeZones }) {
  hooks.shelter.push(({ x, y, z, height }) =>
    safeZones.some(
      ({ low, high }) => x >= low[0] && x < high[0] && z >= low[2] && z < high[2] && y + height > low[1] && y < high[1],
    ),
  );
  placeRules.push((graph, x, z) => {
    const [sizeX, sizeY, sizeZ] = graph.way.cells;
    for (const { low, high } of safeZones) {
      if (x + sizeX <= low[0] || x >= high[0] || z + sizeZ <= low[2] || z >= high[2]) continue;
      for (let index = 0; index < column.count; index++) {
        const place = column.places[index];
        if (place.y + sizeY > low[1] && place.y < high[1]) place.flags |= SHUNNED;
      }
    }
  });
}
