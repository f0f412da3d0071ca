import assert from "node:assert/strict";
import { test } from "node:test";
import { BucketQueue, MOST_UNITS } from "../../templates/runtime/nav/buckets.mjs";
import { Heap } from "../../templates/runtime/nav/heap.mjs";
import { seeded } from "./seeded.mjs";

/** Pushes and pops at random, and checks each pop against a sorted list. */
function compareWithSorting(queue, nextKey) {
  const random = seeded(1);
  const keys = [];
  const waiting = [];
  let last = 0;
  for (let round = 0; round < 20000; round++) {
    if (waiting.length === 0 || random() < (round < 10000 ? 0.55 : 0.4)) {
      const key = nextKey(random, last);
      queue.push(keys.push(key) - 1, key);
      waiting.push(key);
    } else {
      last = waiting.sort((a, b) => b - a).pop();
      assert.equal(keys[queue.pop()], last);
    }
    assert.equal(queue.size, waiting.length);
  }
}

test("the heap gives out keys in order", () => {
  compareWithSorting(new Heap(), (random) => Math.round(random() * 300) / 7);
});

test("the bucket queue gives out keys in order, round and round its ring", () => {
  compareWithSorting(new BucketQueue(), (random, last) => last + Math.floor(random() * 2 * MOST_UNITS));
});
