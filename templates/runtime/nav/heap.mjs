// The open list of A*: a binary min-heap of node numbers, in typed arrays.

/**
 * A longer copy of a typed array.
 * @template {Float64Array | Float32Array | Int32Array | Int16Array | Uint16Array | Uint8Array} T
 * @param {T} array
 * @param {number} length
 * @returns {T}
 */
export function resized(array, length) {
  const copy = new /** @type {new (length: number) => T} */ (array.constructor)(length);
  copy.set(array.length > length ? array.subarray(0, length) : array);
  return copy;
}

export class Heap {
  constructor() {
    this.nodes = new Int32Array(256);
    this.keys = new Float64Array(256);
    this.size = 0;
  }

  /** @param {number} node @param {number} key */
  push(node, key) {
    if (this.size === this.nodes.length) this.grow();
    const { nodes, keys } = this;
    let place = this.size++;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (keys[parent] <= key) break;
      nodes[place] = nodes[parent];
      keys[place] = keys[parent];
      place = parent;
    }
    nodes[place] = node;
    keys[place] = key;
  }

  /** Takes out the node with the least key. */
  pop() {
    const { nodes, keys } = this;
    const least = nodes[0];
    const size = --this.size;
    const key = keys[size];
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      nodes[place] = nodes[child];
      keys[place] = keys[child];
      place = child;
    }
    nodes[place] = nodes[size];
    keys[place] = key;
    return least;
  }

  grow() {
    this.nodes = resized(this.nodes, 2 * this.size);
    this.keys = resized(this.keys, 2 * this.size);
  }
}
