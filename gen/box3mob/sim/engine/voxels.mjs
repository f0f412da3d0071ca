// The scripts' `voxels`.
import { BLOCKS, ID_MASK, ROTATION_SHIFT } from "./facts.mjs";
import { complete, guardedVector } from "./members.mjs";

/**
 * @param {Uint16Array} cells @param {number} nx @param {number} ny @param {number} nz
 * @param {number} mask @param {number} shift
 * @returns {(x: number, y: number, z: number) => number}
 */
const cellReader = (cells, nx, ny, nz, mask, shift) => (x, y, z) =>
  x >= 0 && y >= 0 && z >= 0 && x < nx && y < ny && z < nz
    ? (cells[(x | 0) + nx * ((y | 0) + ny * (z | 0))] & mask) >> shift
    : 0;

/** @param {import("./facts.mjs").Editor} editor */
function blocksOf(editor) {
  const known = Object.entries(BLOCKS).filter(([, block]) => editor === "arena" || block.inOldEditor !== false);
  const ids = new Map(known.map(([name, { id }]) => [name, id]));
  return { ids, names: new Map(known.map(([name, { id }]) => [id, name])), sorted: [...ids.keys()].sort() };
}

const BLOCKS_OF = { arena: blocksOf("arena"), old: blocksOf("old") };

/** @param {import("./sim.mjs").Sim} sim */
export function createVoxels(sim) {
  const { grid } = sim;
  const { cells, nx, ny, nz } = grid;
  const { ids, names, sorted } = BLOCKS_OF[sim.editor];
  const types = sim.realm.Array.from(sorted);
  // Until the first tick Box3 reports the size of one chunk, whatever the map.
  const size = Float64Array.of(32, 32, 32);
  const shape = guardedVector(sim, size, () => sim.journal.readOnly("voxels.shape"));

  const reader = sim.realm.adopt(cellReader);
  const methods = {
    getVoxelId: reader(cells, nx, ny, nz, 0xffff, 0),
    getVoxel: reader(cells, nx, ny, nz, ID_MASK, 0),
    getVoxelRotation: reader(cells, nx, ny, nz, 0xffff, ROTATION_SHIFT),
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
