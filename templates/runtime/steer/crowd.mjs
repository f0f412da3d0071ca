// A snapshot of every body on this tick, filed in a grid. All monsters choose their velocity from the same snapshot,
// so the order in which they choose does not matter.

import { game } from "../game.mjs";
import { resized } from "../nav/heap.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

/** The grid wraps round, so bodies that are 128 blocks apart may share a cell. */
const GRID_SIDE = 64;
const GRID_CELL_BLOCKS = 2;
const PASSAGE_RANK = 1000;
const SLOT_RANK = 100;
const DEMANDING_TICKS = 4;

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
/** Lower has the right of way. Mostly it is the blocks left to go. */
export const RANK = 10;
/** 1 if it has been held up for so long that others must back off for it. */
export const DEMANDS = 11;
export const RECORD_SIZE = 12;

export const crowd = {
  records: new Float64Array(64 * RECORD_SIZE),
  /** @type {Agent[]} */
  agents: [],
  monsterCount: 0,
  count: 0,
  widestHalf: 0.5,
  firstInCell: new Int32Array(GRID_SIDE * GRID_SIDE).fill(-1),
  nextInCell: new Int32Array(64),
  cellOf: new Int32Array(64),
};

export function clearCrowd() {
  for (let index = 0; index < crowd.count; index++) crowd.firstInCell[crowd.cellOf[index]] = -1;
  crowd.agents.length = crowd.monsterCount;
  crowd.monsterCount = 0;
  crowd.count = 0;
  crowd.widestHalf = 0;
}

/** @param {number} blocks */
export function gridCoordinate(blocks) {
  return Math.floor(blocks / GRID_CELL_BLOCKS);
}

/** @param {number} column @param {number} row */
export function gridCell(column, row) {
  return (column & (GRID_SIDE - 1)) + (row & (GRID_SIDE - 1)) * GRID_SIDE;
}

/**
 * Monsters are filed before players.
 * @param {Agent} agent
 */
export function fileMonster(agent) {
  const { graph, node, borrowedRank } = agent;
  const record = fileBody(agent, agent.moveX, agent.moveZ);
  const { records } = crowd;
  // Whoever is inside a passage for one goes on, so that a file of monsters gets through before the way turns round.
  const isInPassage = node >= 0 && ((graph.openSides[node] & 3) === 0 || (graph.openSides[node] & 12) === 0);
  let rank = agent.remaining - (isInPassage ? PASSAGE_RANK : 0) - (agent.hasSlot ? SLOT_RANK : 0);
  // Of two that insist, the one that began first goes first.
  if (game.tick < agent.insistsUntil) rank = 2 * (agent.insistsUntil - game.tick - PASSAGE_RANK);
  const isDriven = borrowedRank < Infinity;
  records[record + RANK] = Math.min(rank, borrowedRank);
  records[record + WISH_X] = isDriven ? agent.drivenX : agent.wishX;
  records[record + WISH_Z] = isDriven ? agent.drivenZ : agent.wishZ;
  records[record + DEMANDS] = isDriven || game.tick - agent.movedAt > DEMANDING_TICKS ? 1 : 0;
  agent.borrowedRank = Infinity;
  agent.crowdIndex = crowd.monsterCount++;
  crowd.agents[agent.crowdIndex] = agent;
}

/**
 * For a monster of which nothing but its position has changed. Its record from the last tick is still in place, unless
 * one before it has gone.
 * @param {Agent} agent
 */
export function refileMonster(agent) {
  if (crowd.agents[crowd.count] !== agent) {
    fileMonster(agent);
    return;
  }
  crowd.monsterCount++;
  fileRecord(crowd.count * RECORD_SIZE, agent, agent.moveX, agent.moveZ);
}

/**
 * Files a body with the velocity that it had on the last tick, and returns where its record starts.
 * @param {Box} box @param {number} moveX @param {number} moveZ
 */
export function fileBody(box, moveX, moveZ) {
  const { count } = crowd;
  if (count === crowd.cellOf.length) {
    crowd.records = resized(crowd.records, 2 * count * RECORD_SIZE);
    crowd.nextInCell = resized(crowd.nextInCell, 2 * count);
    crowd.cellOf = resized(crowd.cellOf, 2 * count);
  }
  const { records } = crowd;
  const record = count * RECORD_SIZE;
  records[record + HALF_X] = box.halfX;
  records[record + HALF_Z] = box.halfZ;
  records[record + FEET] = box.y;
  records[record + HEAD] = box.y + box.height;
  records[record + WISH_X] = 0;
  records[record + WISH_Z] = 0;
  fileRecord(record, box, moveX, moveZ);
  return record;
}

/** @param {number} record @param {Position} at @param {number} moveX @param {number} moveZ */
function fileRecord(record, { x, z }, moveX, moveZ) {
  const { records } = crowd;
  const index = crowd.count++;
  const cell = gridCell(gridCoordinate(x), gridCoordinate(z));
  crowd.cellOf[index] = cell;
  crowd.nextInCell[index] = crowd.firstInCell[cell];
  crowd.firstInCell[cell] = index;
  crowd.widestHalf = Math.max(crowd.widestHalf, records[record + HALF_X], records[record + HALF_Z]);
  records[record + AT_X] = x;
  records[record + AT_Z] = z;
  records[record + MOVE_X] = moveX;
  records[record + MOVE_Z] = moveZ;
}

/**
 * The index of a body that is where a monster would be if it stood at a point, or -1.
 * @param {Agent} agent @param {number} x @param {number} y @param {number} z
 */
export function occupantAt(agent, x, y, z) {
  const { records, firstInCell, nextInCell } = crowd;
  const span = crowd.widestHalf + Math.max(agent.halfX, agent.halfZ);
  for (let row = gridCoordinate(z - span); row <= gridCoordinate(z + span); row++) {
    for (let cell = gridCoordinate(x - span); cell <= gridCoordinate(x + span); cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const isOverX = Math.abs(records[record + AT_X] - x) < agent.halfX + records[record + HALF_X] - 0.1;
        const isOverZ = Math.abs(records[record + AT_Z] - z) < agent.halfZ + records[record + HALF_Z] - 0.1;
        const isLevel = records[record + HEAD] > y && records[record + FEET] < y + agent.height;
        if (isOverX && isOverZ && isLevel && other !== agent.crowdIndex) return other;
      }
    }
  }
  return -1;
}
