// The Node end of node.py: a job comes in on standard input, and messages leave as lines of JSON.

import { readFileSync, writeSync } from "node:fs";

/** @typedef {{ shape: [number, number, number], blocks: Uint16Array }} Terrain */

/** @returns {{ data: any, terrains: Terrain[] }} */
export function readJob() {
  const input = readFileSync(0);
  let offset = 4 + input.readUInt32LE(0);
  /** @type {{ data: any, shapes: Terrain["shape"][] }} */
  const { data, shapes } = JSON.parse(input.toString("utf8", 4, offset));
  const terrains = shapes.map((shape) => {
    const blocks = new Uint16Array(input.buffer, input.byteOffset + offset, shape[0] * shape[1] * shape[2]);
    offset += blocks.byteLength;
    return { shape, blocks };
  });
  return { data, terrains };
}

/**
 * Writes at once, since a run never yields to the event loop. It throws if Python has gone, which ends the process.
 * @param {object} message
 */
export function send(message) {
  const line = Buffer.from(`${JSON.stringify(message)}\n`);
  for (let written = 0; written < line.length; ) written += writeSync(1, line, written);
}
