// Where a flyer fits, cell by cell, and A* over all those cells in typed arrays: the slow, obvious way.
import { AIR } from "../../gen/box3mob/sim/engine/facts.mjs";
import { Heap } from "../../templates/runtime/nav/heap.mjs";
import { matterAt } from "./ground.mjs";

/** @import {BenchMap, Point} from "./job.mjs" */

export class Sky {
  /** A cell is the lowest corner of the body. A border of shut cells lies round them. @param {BenchMap} map @param {number[]} size */
  constructor(map, size) {
    const [sx, sy, sz] = map.shape;
    this.strides = [1, sx + 2, (sx + 2) * (sy + 3)];
    const count = this.strides[2] * (sz + 2);
    const free = new Uint8Array(count);
    for (let z = 0; z < sz; z++) {
      for (let y = 0; y <= sy; y++)
        for (let x = 0; x < sx; x++) free[this.at(x, y, z)] = +(matterAt(map, x, y, z) === AIR);
    }
    for (const [axis, stride] of this.strides.entries()) {
      for (let round = 1; round < size[axis]; round++) {
        for (let cell = 0; cell + stride < count; cell++)
          if (free[cell] && !(axis === 1 && this.pointOf(cell).y === sy)) free[cell] = free[cell + stride];
      }
    }
    this.free = free;
    this.cost = new Float32Array(count);
    this.stamps = new Int32Array(count);
    this.stamp = 0;
    this.heap = new Heap();
    /** Each with the moves along fewer axes that must be open too, so that it cuts no corner. */
    this.moves = [1, 2, 3].flatMap((axes) => STEPS.filter((step) => step.filter(Boolean).length === axes));
    this.offsets = Int32Array.from(this.moves, (step) =>
      step.reduce((sum, part, axis) => sum + part * this.strides[axis], 0),
    );
    this.lengths = Float32Array.from(this.moves, (step) => Math.hypot(...step));
    this.needs = Int32Array.from(this.moves, (step) =>
      this.moves.reduce(
        (mask, other, index) =>
          other !== step && other.every((part, axis) => !part || part === step[axis]) ? mask | (1 << index) : mask,
        0,
      ),
    );
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    return x + 1 + this.strides[1] * (y + 1) + this.strides[2] * (z + 1);
  }

  /** @param {number} cell @returns {Point} */
  pointOf(cell) {
    const [, row, layer] = this.strides;
    return { x: (cell % row) - 1, y: Math.floor((cell % layer) / row) - 1, z: Math.floor(cell / layer) - 1 };
  }

  /** For each free cell, a number that it shares with those that it is joined to. */
  regions() {
    const { free, offsets } = this;
    const regions = new Int32Array(free.length);
    const queue = new Int32Array(free.length);
    for (let first = 0; first < free.length; first++) {
      if (!free[first] || regions[first]) continue;
      regions[first] = queue[0] = first;
      for (let next = 0, end = 1; next < end; next++) {
        for (let move = 0; move < 6; move++) {
          const cell = queue[next] + offsets[move];
          if (!free[cell] || regions[cell]) continue;
          regions[cell] = first;
          queue[end++] = cell;
        }
      }
    }
    return regions;
  }

  /** Of the shortest route; Infinity if there is none. @param {number} start @param {number} goal */
  lengthBetween(start, goal) {
    const { free, cost, stamps, heap, offsets, lengths, needs, moves } = this;
    const met = ++this.stamp;
    const closed = ++this.stamp;
    const to = this.pointOf(goal);
    heap.size = 0;
    heap.push(start, 0);
    cost[start] = 0;
    while (heap.size > 0) {
      const cell = heap.pop();
      if (cell === goal) return cost[cell];
      if (stamps[cell] === closed) continue;
      stamps[cell] = closed;
      const { x, y, z } = this.pointOf(cell);
      let open = 0;
      for (let move = 0; move < offsets.length; move++) {
        const next = cell + offsets[move];
        if (!free[next] || (open & needs[move]) !== needs[move]) continue;
        open |= 1 << move;
        const sofar = cost[cell] + lengths[move];
        if (stamps[next] === closed || (stamps[next] === met && cost[next] <= sofar + 1e-4)) continue;
        stamps[next] = met;
        cost[next] = sofar;
        const step = moves[move];
        heap.push(next, sofar + TIE_BREAK * leastLength(x + step[0] - to.x, y + step[1] - to.y, z + step[2] - to.z));
      }
    }
    return Infinity;
  }
}

const TIE_BREAK = 1.001;
const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])));

/** @param {number} offX @param {number} offY @param {number} offZ */
function leastLength(offX, offY, offZ) {
  const x = Math.abs(offX);
  const y = Math.abs(offY);
  const z = Math.abs(offZ);
  const most = Math.max(x, y, z);
  const least = Math.min(x, y, z);
  return most + (Math.SQRT2 - 1) * (x + y + z - most - least) + (Math.sqrt(3) - Math.SQRT2) * least;
}
