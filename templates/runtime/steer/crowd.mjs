// A snapshot of every body on this tick, filed in a grid. All monsters choose their velocity from the same snapshot,
// so the order in which they choose does not matter.

import { resized } from "../nav/heap.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

/** The grid wraps round, so bodies that are 128 blocks apart may share a cell. */
export const GRID_SIDE = 64;
export const GRID_CELL_BLOCKS = 2;

// The numbers in a body's record.
export const AT_X = 0;
export const AT_Z = 1;
export const HALF_X = 2;
export const HALF_Z = 3;
export const FEET = 4;
export const HEAD = 5;
export const WISH_X = 6;
export const WISH_Z = 7;
export const MOVE_X = 8;
export const MOVE_Z = 9;
export const REMAINING = 10;
export const RECORD_SIZE = 11;

export const crowd = {
  records: new Float64Array(64 * RECORD_SIZE),
  /** @type {(Agent | null)[]} Null for a player. */
  agents: [],
  count: 0,
  widestHalf: 0.5,
  firstInCell: new Int32Array(GRID_SIDE * GRID_SIDE).fill(-1),
  nextInCell: new Int32Array(64),
  cellOf: new Int32Array(64),
};

export function clearCrowd() {
  for (let index = 0; index < crowd.count; index++) crowd.firstInCell[crowd.cellOf[index]] = -1;
  crowd.agents.length = crowd.count;
  crowd.count = 0;
  crowd.widestHalf = 0;
}

/** @param {number} blocks */
export function gridCoordinate(blocks) {
  return Math.floor(blocks / GRID_CELL_BLOCKS);
}

/**
 * Files a body. Its velocity is the one it had on the last tick.
 * @param {Box} box @param {Agent | null} agent @param {number} moveX @param {number} moveZ
 */
export function fileBody(box, agent, moveX, moveZ) {
  const index = crowd.count++;
  if (index === crowd.cellOf.length) {
    crowd.records = resized(crowd.records, 2 * index * RECORD_SIZE);
    crowd.nextInCell = resized(crowd.nextInCell, 2 * index);
    crowd.cellOf = resized(crowd.cellOf, 2 * index);
  }
  const { records } = crowd;
  const record = index * RECORD_SIZE;
  const cell = (gridCoordinate(box.x) & (GRID_SIDE - 1)) + (gridCoordinate(box.z) & (GRID_SIDE - 1)) * GRID_SIDE;
  crowd.agents[index] = agent;
  crowd.cellOf[index] = cell;
  crowd.nextInCell[index] = crowd.firstInCell[cell];
  crowd.firstInCell[cell] = index;
  crowd.widestHalf = Math.max(crowd.widestHalf, box.halfX, box.halfZ);
  records[record + AT_X] = box.x;
  records[record + AT_Z] = box.z;
  records[record + HALF_X] = box.halfX;
  records[record + HALF_Z] = box.halfZ;
  records[record + FEET] = box.y;
  records[record + HEAD] = box.y + box.height;
  records[record + MOVE_X] = moveX;
  records[record + MOVE_Z] = moveZ;
  records[record + WISH_X] = agent === null ? 0 : agent.wishX;
  records[record + WISH_Z] = agent === null ? 0 : agent.wishZ;
  records[record + REMAINING] = agent === null ? 0 : agent.remaining;
  if (agent !== null) agent.crowdIndex = index;
}
