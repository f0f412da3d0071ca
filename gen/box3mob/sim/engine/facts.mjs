// The block table and the API's names, in the forms that the mock looks them up in.
import { readFileSync } from "node:fs";

/** @typedef {"arena" | "old"} Editor */
/** @typedef {{x: number, y: number, z: number}} Point */
/** @typedef {{id: number, fluid: boolean, friction?: number, surfaceVelocity?: number[], inOldEditor?: boolean}} Block */

/** @param {string} file */
const read = (file) => JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8"));

/** @type {Record<string, Block>} */
export const BLOCKS = read("blocks.json").blocks;
export const NAMES = read("names.json");

export const TICK_MS = 64;
/** A stored block is its id plus its quarter turns shifted this far. */
export const ROTATION_SHIFT = 14;
export const ID_MASK = (1 << ROTATION_SHIFT) - 1;

export const AIR = 0;
export const FLUID = 1;
export const SOLID = 2;

/** AIR, FLUID or SOLID by block id. An id that the table lacks is solid. */
export const MATTER = new Uint8Array(ID_MASK + 1).fill(SOLID);
/** @type {(Block | undefined)[]} */
export const BLOCK_BY_ID = [];
for (const block of Object.values(BLOCKS)) {
  BLOCK_BY_ID[block.id] = block;
  if (block.fluid) MATTER[block.id] = FLUID;
}
MATTER[0] = AIR;

/**
 * The names of one list of names.json that an editor has.
 * @param {string} list
 * @param {Editor} editor
 */
export function namesIn(list, editor) {
  return list
    .split(" ")
    .filter((name) => name !== "" && (editor === "arena" || !name.endsWith("*")))
    .map((name) => name.replace("*", ""));
}
