// The terrain's meshes. A chunk is remade only when the cutaway or an edit touches it.

import { Mesh, Quads } from "./mesh.mjs";
import { CHUNK_SIDES, meshChunk } from "./mesher.mjs";
import { indexAbove } from "./replay.mjs";

/** @import { Blocks } from "./blocks.mjs" */
/** @typedef {{origin: Triple, middle: Triple, opaque: Mesh, clear: Mesh, meshedCut: number}} Chunk */

export const CHUNK_RADIUS = Math.hypot(...CHUNK_SIDES) / 2;
const opaqueQuads = new Quads();
const clearQuads = new Quads();

export class Land {
  /** @param {WebGL2RenderingContext} gl @param {Blocks} blocks */
  constructor(gl, blocks) {
    this.blocks = blocks;
    /** @type {Chunk[]} */
    this.chunks = [];
    /** Those that reach below the cutaway. @type {Chunk[]} */
    this.below = [];
    /** Whether the shadows are out of date. */
    this.hasChanged = true;
    this.counts = blocks.shape.map((side, axis) => Math.ceil(side / CHUNK_SIDES[axis]));
    const [long, tall, wide] = this.counts;
    for (let index = 0; index < long * tall * wide; index++) {
      const place = [index % long, Math.floor(index / long) % tall, Math.floor(index / long / tall)];
      const origin = place.map((count, axis) => count * CHUNK_SIDES[axis]);
      const middle = origin.map((low, axis) => low + CHUNK_SIDES[axis] / 2);
      this.chunks.push({ origin, middle, opaque: new Mesh(gl), clear: new Mesh(gl), meshedCut: NaN });
    }
  }

  /** @param {Table} edits @param {number} time @param {number} cut */
  update(edits, time, cut) {
    this.blocks.seek(edits, indexAbove(edits.frame, time), (cell) => this.spoil(cell));
    const below = this.chunks.filter(({ origin }) => origin[1] < cut);
    if (below.length !== this.below.length) this.hasChanged = true;
    this.below = below;
    for (const chunk of below) {
      const ownCut = Math.min(cut, chunk.origin[1] + CHUNK_SIDES[1] + 1);
      if (ownCut === chunk.meshedCut) continue;
      meshChunk(this.blocks, chunk.origin, ownCut, opaqueQuads, clearQuads);
      chunk.opaque.take(opaqueQuads);
      chunk.clear.take(clearQuads);
      chunk.meshedCut = ownCut;
      this.hasChanged = true;
    }
  }

  /** A block shades its neighbours, which may lie in other chunks. @param {Triple} cell */
  spoil(cell) {
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = cell.map((value, axis) => {
        const count = Math.floor((value + (corner & (1 << axis) ? 1 : -1)) / CHUNK_SIDES[axis]);
        return Math.max(0, Math.min(this.counts[axis] - 1, count));
      });
      this.chunks[x + this.counts[0] * (y + this.counts[1] * z)].meshedCut = NaN;
    }
  }

  dispose() {
    for (const { opaque, clear } of this.chunks) for (const mesh of [opaque, clear]) mesh.dispose();
  }
}
