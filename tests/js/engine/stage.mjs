// Small worlds for the tests of the mock.
import { createEngine } from "../../../gen/box3mob/sim/engine/engine.mjs";
import { BLOCKS } from "../../../gen/box3mob/sim/engine/facts.mjs";

/** Later boxes overwrite earlier ones; `max` is exclusive. */
export function terrainOf(boxes) {
  const shape = [0, 1, 2].map((axis) => 1 + Math.max(0, ...boxes.map(({ max }) => max[axis])));
  const blocks = new Uint16Array(shape[0] * shape[1] * shape[2]);
  for (const { block = "stone", min, max, rotation = 0 } of boxes) {
    for (let z = min[2]; z < max[2]; z++) {
      for (let y = min[1]; y < max[1]; y++) {
        const row = shape[0] * (y + shape[1] * z);
        blocks.fill(BLOCKS[block].id + 16384 * rotation, row + min[0], row + max[0]);
      }
    }
  }
  return { shape, blocks };
}

export const MESH = "mesh/a.vb";

/** An engine whose floor's top is y = 4, with `run(ticks, beforeEachStep)`, `proxy(x, z)` and `centre(entity)`. */
export function stage({ boxes = [], ...options } = {}) {
  const engine = createEngine({
    terrain: terrainOf([{ min: [0, 0, 0], max: [60, 4, 40] }, ...boxes]),
    meshes: { [MESH]: { size: [16, 32, 16], motions: { walk: 1, bite: 0.25 } } },
    sounds: ["audio/a.mp3"],
    ...options,
  });
  return Object.assign(engine, {
    run(ticks, before) {
      for (let tick = 0; tick < ticks; tick++) {
        before?.(tick);
        engine.step();
      }
    },
    proxy: (x, z, config) => engine.world.createEntity({ bounds: [0.4, 0.9, 0.4], position: [x, 4.9, z], ...config }),
    centre(entity) {
      const { lo, hi } = engine.boxOf(entity);
      return lo.map((low, axis) => (low + hi[axis]) / 2);
    },
  });
}
