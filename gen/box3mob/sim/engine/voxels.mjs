// The scripts' `voxels`.
import { BLOCKS, ID_MASK, ROTATION_SHIFT } from "./facts.mjs";
import { complete, guardedVector } from "./members.mjs";

/** @param {import("./sim.mjs").Sim} sim */
export function createVoxels(sim) {
  const { grid } = sim;
  const { cells, nx, ny, nz } = grid;
  const known = Object.entries(BLOCKS).filter(([, block]) => sim.editor === "arena" || block.inOldEditor !== false);
  const ids = new Map(known.map(([name, { id }]) => [name, id]));
  const names = new Map(known.map(([name, { id }]) => [id, name]));
  const types = sim.realm.Array.from(ids.keys()).sort();
  // Until the first tick Box3 reports the size of one chunk, whatever the map.
  const size = Float64Array.of(32, 32, 32);
  const shape = guardedVector(sim, size, () => sim.journal.readOnly("voxels.shape"));

  /** @param {number} x @param {number} y @param {number} z */
  const getVoxelId = (x, y, z) =>
    x >= 0 && y >= 0 && z >= 0 && x < nx && y < ny && z < nz ? cells[(x | 0) + nx * ((y | 0) + ny * (z | 0))] : 0;

  const methods = {
    getVoxelId,
    /** @param {number} x @param {number} y @param {number} z */
    getVoxel: (x, y, z) => getVoxelId(x, y, z) & ID_MASK,
    /** @param {number} x @param {number} y @param {number} z */
    getVoxelRotation: (x, y, z) => getVoxelId(x, y, z) >> ROTATION_SHIFT,
    /** @param {string} name */
    id: (name) => ids.get(name) ?? 0,
    /** @param {number} id */
    name: (id) => names.get(id) ?? "",
    /** @param {number} x @param {number} y @param {number} z @param {string | number} block @param {number} [rotation] */
    setVoxel(x, y, z, block, rotation = 0) {
      const id = typeof block === "string" ? ids.get(block) : names.has(block & ID_MASK) && block & ID_MASK;
      return grid.put(x | 0, y | 0, z | 0, id ? id | ((rotation & 3) << ROTATION_SHIFT) : 0);
    },
    /** @param {number} x @param {number} y @param {number} z @param {number} value */
    setVoxelId: (x, y, z, value) => (names.has(value & ID_MASK) ? grid.put(x | 0, y | 0, z | 0, value & 0xffff) : 0),
  };
  const voxels = complete(sim, "voxels", methods, { shape: () => shape, VoxelTypes: () => types });
  return { voxels, revealShape: () => size.set([nx, ny, nz]) };
}
