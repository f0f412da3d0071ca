// The map's blocks, as they are at one moment of the replay.

import { unpackBytes } from "./unpack.mjs";

/** @type {BlockLook} */
const UNKNOWN_LOOK = { name: "?", top: [160, 160, 165], side: [160, 160, 165], opacity: 1, fluid: false };
/** A ray passes through blocks that are fainter than this, such as barriers. */
const FAINTEST_PICKED = 0.2;
export const HEADROOM = 3;

/** @param {TerrainData} terrain @param {PreviewData["blocks"]} looks */
export async function loadBlocks(terrain, looks) {
  return new Blocks(terrain.shape, new Uint16Array(await unpackBytes(terrain.blocks)), looks);
}

export class Blocks {
  /** @param {Triple} shape @param {Uint16Array} ids @param {PreviewData["blocks"]} looks */
  constructor(shape, ids, looks) {
    this.shape = shape;
    this.ids = ids;
    this.looks = looks;
    this.opaque = new Uint8Array(1 << 14).map((_zero, id) => Number(id > 0 && this.lookOf(id).opacity === 1));
    /** What each applied edit replaced, so that scrubbing back can undo it. @type {number[]} */
    this.replaced = [];
  }

  /** @param {number} id */
  lookOf(id) {
    return this.looks[id] || UNKNOWN_LOOK;
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    const [long, tall, wide] = this.shape;
    const isInside = x >= 0 && y >= 0 && z >= 0 && x < long && y < tall && z < wide;
    return isInside ? this.ids[x + long * (y + tall * z)] : 0;
  }

  /** Applies or undoes edits until the first `count` hold. @param {Table} edits @param {number} count @param {(cell: Triple) => void} onChange */
  seek({ x, y, z, block }, count, onChange) {
    const { ids, shape, replaced } = this;
    while (replaced.length !== count) {
      const isForwards = replaced.length < count;
      const edit = replaced.length - (isForwards ? 0 : 1);
      const index = x[edit] + shape[0] * (y[edit] + shape[1] * z[edit]);
      if (isForwards) replaced.push(ids[index]);
      ids[index] = isForwards ? block[edit] : Number(replaced.pop());
      onChange([x[edit], y[edit], z[edit]]);
    }
  }

  /** A little over head height if a place has a roof, and otherwise the terrain's height. @param {Triple} feet */
  cutToShow(feet) {
    const [x, y, z] = feet.map((value) => Math.floor(value + 0.05));
    let roof = y + 1;
    while (roof < this.shape[1] && !this.opaque[this.at(x, roof, z)]) roof++;
    return roof < this.shape[1] ? Math.min(roof, y + HEADROOM) : this.shape[1];
  }

  /** The first block below `cut` on a ray. @param {{from: Triple, along: Triple}} ray @param {number} cut */
  pick({ from, along }, cut) {
    const cell = from.map(Math.floor);
    const next = cell.map((low, axis) =>
      along[axis] ? (low + Number(along[axis] > 0) - from[axis]) / along[axis] : Infinity,
    );
    const reach = Math.hypot(...from) + Math.hypot(...this.shape);
    for (let travelled = 0; travelled < reach; ) {
      const id = cell[1] < cut ? this.at(cell[0], cell[1], cell[2]) : 0;
      if (id && this.lookOf(id).opacity >= FAINTEST_PICKED) return { cell, name: this.lookOf(id).name };
      if (along[1] > 0 && cell[1] >= this.shape[1]) break;
      travelled = Math.min(...next);
      const axis = next.indexOf(travelled);
      cell[axis] += Math.sign(along[axis]);
      next[axis] += 1 / Math.abs(along[axis]);
    }
    return null;
  }
}
