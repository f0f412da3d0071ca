// The map's blocks.
import { ID_MASK, MATTER, SOLID } from "./facts.mjs";

/** @typedef {{shape: ArrayLike<number>, blocks: Uint16Array}} Terrain Stored values at x + sx * (y + sy * z). */

const CHUNK = 32;

export class Grid {
  /** @param {Terrain} terrain */
  constructor({ shape, blocks }) {
    const [sx, sy, sz] = Array.from(shape);
    if (blocks.length !== sx * sy * sz) {
      throw new RangeError(`terrain of shape ${sx}x${sy}x${sz} needs ${sx * sy * sz} blocks, got ${blocks.length}`);
    }
    // Maps are whole chunks, and the last cell of each side cannot be used.
    const [nx, ny, nz] = [sx, sy, sz].map((side) => Math.max(1, Math.ceil(side / CHUNK)) * CHUNK - 1);
    this.nx = nx;
    this.ny = ny;
    this.nz = nz;
    this.cells = new Uint16Array(nx * ny * nz);
    const width = Math.min(sx, nx);
    for (let z = 0; z < Math.min(sz, nz); z++) {
      for (let y = 0; y < Math.min(sy, ny); y++) {
        const row = sx * (y + sy * z);
        this.cells.set(blocks.subarray(row, row + width), nx * (y + ny * z));
      }
    }
    /** @type {Map<number, number>} What physics still sees in the cells that the last pass changed. */
    this.unsent = new Map();
  }

  /** The stored value of a whole cell; air outside the map. @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    return this.has(x, y, z) ? this.cells[x + this.nx * (y + this.ny * z)] : 0;
  }

  /** @param {number} x @param {number} y @param {number} z */
  has(x, y, z) {
    return x >= 0 && y >= 0 && z >= 0 && x < this.nx && y < this.ny && z < this.nz;
  }

  /** @param {number} x @param {number} y @param {number} z */
  isSolid(x, y, z) {
    return MATTER[this.at(x, y, z) & ID_MASK] === SOLID;
  }

  /** Returns what the cell then holds. @param {number} x @param {number} y @param {number} z @param {number} value */
  put(x, y, z, value) {
    if (!this.has(x, y, z)) return 0;
    const index = x + this.nx * (y + this.ny * z);
    if (!this.unsent.has(index)) this.unsent.set(index, this.cells[index]);
    this.cells[index] = value;
    return value;
  }

  /** Switches between the scripts' view and the solver's, which differ while a late pass has not been applied. */
  swapUnsent() {
    for (const [index, value] of this.unsent) {
      this.unsent.set(index, this.cells[index]);
      this.cells[index] = value;
    }
  }
}
