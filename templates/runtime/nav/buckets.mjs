// The queue for floods over the whole map. Their distances are small whole numbers that only grow, so a ring of
// buckets, one for each distance, does in constant time what a heap does in logarithmic.

import { resized } from "./heap.mjs";

const BUCKET_COUNT = 4096;
/** A move and a toll each count for at most this, so that one step never goes right round the ring. */
export const MOST_UNITS = BUCKET_COUNT / 2 - 1;

export class BucketQueue {
  constructor() {
    this.firstEntry = new Int32Array(BUCKET_COUNT).fill(-1);
    /** Pairs: a node, then the next entry in its bucket. */
    this.entries = new Int32Array(1024);
    this.used = 0;
    this.spare = -1;
    this.size = 0;
    /** The distance of the node that was taken out last. */
    this.distance = 0;
  }

  clear() {
    while (this.size > 0) this.pop();
    this.distance = 0;
  }

  /** @param {number} node @param {number} distance */
  push(node, distance) {
    let entry = this.spare;
    if (entry >= 0) {
      this.spare = this.entries[entry + 1];
    } else {
      entry = this.used;
      this.used += 2;
      if (entry === this.entries.length) this.entries = resized(this.entries, 2 * entry);
    }
    const bucket = distance & (BUCKET_COUNT - 1);
    this.entries[entry] = node;
    this.entries[entry + 1] = this.firstEntry[bucket];
    this.firstEntry[bucket] = entry;
    this.size++;
  }

  /**
   * False for a node that has been queued again, with a lower distance, since the entry that was just taken out.
   * @param {number} distance
   */
  isAt(distance) {
    return ((distance ^ this.distance) & (BUCKET_COUNT - 1)) === 0;
  }

  pop() {
    const { firstEntry, entries } = this;
    let bucket = this.distance & (BUCKET_COUNT - 1);
    while (firstEntry[bucket] < 0) bucket = ++this.distance & (BUCKET_COUNT - 1);
    const entry = firstEntry[bucket];
    firstEntry[bucket] = entries[entry + 1];
    entries[entry + 1] = this.spare;
    this.spare = entry;
    this.size--;
    return entries[entry];
  }
}
