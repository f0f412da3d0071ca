// A snapshot of every body, filed in a grid: monsters, then obstacles, which are players and loose entities.
// All monsters choose their velocity from the same snapshot, so the order in which they choose does not matter.

import { isSweepBlocked } from "../body/gliding.mjs";
import { game } from "../game.mjs";
import { emptyBox, flatLength, gapBetween } from "../geometry.mjs";
import { resized } from "../nav/heap.mjs";
import { boxOnNode } from "../nav/locate.mjs";
import { STILL } from "./walker.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Walker } from "./walker.mjs" */
/** @typedef {{entity: Entity, box: Box, velocityX: number, velocityZ: number}} Obstacle */

/** The grid wraps round, so bodies that are 96 blocks apart may share a cell. */
const GRID_SIDE = 64;
const GRID_CELL_BLOCKS = 1.5;

// The numbers in a body's record.
export const AT_X = 0;
export const AT_Z = 1;
export const HALF_X = 2;
export const HALF_Z = 3;
export const FEET = 4;
export const HEAD = 5;
export const MOVE_X = 6;
export const MOVE_Z = 7;
/** The direction in which it wants to go, of length 1. */
export const HEADING_X = 8;
export const HEADING_Z = 9;
export const GAIT = 10;
export const QUEUE = 11;
export const FLOWED_AT = 12;
/** 1 if it has priority, and 0 if not. */
export const PRECEDENCE = 13;
export const NARROWING = 14;
export const VEER = 15;
export const RECORD_SIZE = 16;

// A monster's gait.
export const RESTING = 0;
/** Standing at the head of its queue, to strike or to dig. */
export const WORKING = 1;
export const TRAVELLING = 2;

// A narrowing: a door or the like, and the queue that leads up to it.
export const FUNNEL = 1;
export const BOTTLENECK = 2;

export const crowd = {
  records: new Float32Array(64 * RECORD_SIZE),
  /** @type {Walker[]} */
  walkers: [],
  monsterCount: 0,
  /** @type {Obstacle[]} */
  obstacles: [],
  widestHalf: 0.5,
  firstInCell: new Int32Array(GRID_SIDE * GRID_SIDE).fill(-1),
  nextInCell: new Int32Array(64),
};
let monstersFiled = 0;
const nodeBox = emptyBox();

/** @param {number} blocks */
export function gridCoordinate(blocks) {
  return (blocks * (1 / GRID_CELL_BLOCKS) + GRID_SIDE) | 0;
}

/** @param {number} column @param {number} row */
export function gridCell(column, row) {
  return (column & (GRID_SIDE - 1)) + (row & (GRID_SIDE - 1)) * GRID_SIDE;
}

/** @param {Walker} walker */
export function fileMonster(walker) {
  const { body, desiredX, desiredZ, aim } = walker;
  walker.crowdIndex = monstersFiled++;
  crowd.walkers[walker.crowdIndex] = walker;
  const record = fileBody(walker.crowdIndex, body, body.drivenX, body.drivenZ);
  const { records } = crowd;
  const isTravelling = desiredX !== 0 || desiredZ !== 0;
  const toX = isTravelling ? desiredX : walker.aimX - body.x;
  const toZ = isTravelling ? desiredZ : walker.aimZ - body.z;
  const length = flatLength(toX, toZ) || 1;
  const isWorking = aim !== STILL || walker.beacon !== null || walker.manoeuvre !== null;
  records[record + HEADING_X] = toX / length;
  records[record + HEADING_Z] = toZ / length;
  records[record + GAIT] = isTravelling ? TRAVELLING : isWorking && walker.speed > 0 ? WORKING : RESTING;
  records[record + QUEUE] = walker.queue;
  records[record + VEER] = walker.veer;
  records[record + FLOWED_AT] = isTravelling ? walker.flowedAt : game.tick;
  records[record + PRECEDENCE] = walker.hasPriority ? 1 : 0;
  records[record + NARROWING] = walker.isInBottleneck ? BOTTLENECK : walker.isInFunnel ? FUNNEL : 0;
}

/**
 * For a monster of which nothing but its position has changed. Its record from the last tick is still in place, unless
 * one before it has gone.
 * @param {Walker} walker
 */
export function refileMonster(walker) {
  if (walker.crowdIndex !== monstersFiled) {
    fileMonster(walker);
    return;
  }
  const { records } = crowd;
  const { body } = walker;
  const record = monstersFiled++ * RECORD_SIZE;
  records[record + AT_X] = body.x;
  records[record + AT_Z] = body.z;
  records[record + MOVE_X] = body.drivenX;
  records[record + MOVE_Z] = body.drivenZ;
  if (!body.isAloft) return;
  records[record + FEET] = body.y;
  records[record + HEAD] = body.y + body.height;
}

/**
 * Returns where the record starts.
 * @param {number} index @param {Box} box @param {number} moveX @param {number} moveZ Its velocity on the last tick.
 */
function fileBody(index, box, moveX, moveZ) {
  if (index === crowd.nextInCell.length) {
    crowd.records = resized(crowd.records, 2 * index * RECORD_SIZE);
    crowd.nextInCell = resized(crowd.nextInCell, 2 * index);
  }
  const { records } = crowd;
  const record = index * RECORD_SIZE;
  records[record + AT_X] = box.x;
  records[record + AT_Z] = box.z;
  records[record + HALF_X] = box.halfX;
  records[record + HALF_Z] = box.halfZ;
  records[record + FEET] = box.y;
  records[record + HEAD] = box.y + box.height;
  records[record + MOVE_X] = moveX;
  records[record + MOVE_Z] = moveZ;
  return record;
}

/** To be called before monsters decide. @param {Obstacle[]} obstacles */
export function openCrowd(obstacles) {
  crowd.obstacles = obstacles;
  monstersFiled = 0;
}

/** To be called once every monster is filed. */
export function closeCrowd() {
  let count = monstersFiled;
  crowd.walkers.length = count;
  for (const { box, velocityX, velocityZ } of crowd.obstacles) {
    // The solver would let a pursuer run on into somebody whom a wall stops in the same step.
    const moveX = velocityX !== 0 && isSweepBlocked(box, velocityX * game.horizon, 0) ? 0 : velocityX;
    const moveZ = velocityZ !== 0 && isSweepBlocked(box, 0, velocityZ * game.horizon) ? 0 : velocityZ;
    fileBody(count++, box, moveX, moveZ);
  }
  const { records, firstInCell, nextInCell } = crowd;
  let widestHalf = 0;
  firstInCell.fill(-1);
  for (let index = 0; index < count; index++) {
    const record = index * RECORD_SIZE;
    const cell = gridCell(gridCoordinate(records[record + AT_X]), gridCoordinate(records[record + AT_Z]));
    nextInCell[index] = firstInCell[cell];
    firstInCell[cell] = index;
    widestHalf = Math.max(widestHalf, records[record + HALF_X], records[record + HALF_Z]);
  }
  crowd.monsterCount = monstersFiled;
  crowd.widestHalf = widestHalf;
}

/**
 * Whether a body at a point would be inside another box.
 * @param {Box} body @param {number} x @param {number} y @param {number} z @param {Box} box
 */
export function wouldOverlap({ halfX, halfZ, height }, x, y, z, box) {
  const isOver = Math.abs(box.x - x) < halfX + box.halfX && Math.abs(box.z - z) < halfZ + box.halfZ;
  return isOver && box.y < y + height && y + 0.1 < box.y + box.height;
}

/** @param {Box} body @param {number} x @param {number} y @param {number} z */
export function isObstacleAt(body, x, y, z) {
  for (const { box } of crowd.obstacles) if (wouldOverlap(body, x, y, z, box)) return true;
  return false;
}

/** @param {Walker} walker @param {number} x @param {number} y @param {number} z */
export function isOpponentAt({ body, opponent }, x, y, z) {
  return opponent !== null && wouldOverlap(body, x, y, z, opponent.footing);
}

/** @param {Box} body @param {number} gap */
export function isObstacleNear(body, gap) {
  return crowd.obstacles.some(({ box }) => gapBetween(body, box) <= gap);
}

/**
 * Visits those who were filed within a gap of a box, on each axis.
 * @param {Box} box @param {number} gap @param {(walker: Walker) => void} visit
 */
export function visitMonstersNear({ x, y, z, halfX, halfZ, height }, gap, visit) {
  const { records, firstInCell, nextInCell } = crowd;
  const span = crowd.widestHalf + Math.max(halfX, halfZ) + gap;
  for (let row = gridCoordinate(z - span); row <= gridCoordinate(z + span); row++) {
    for (let cell = gridCoordinate(x - span); cell <= gridCoordinate(x + span); cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const isNearX = Math.abs(records[record + AT_X] - x) < halfX + records[record + HALF_X] + gap;
        const isNearZ = Math.abs(records[record + AT_Z] - z) < halfZ + records[record + HALF_Z] + gap;
        const isLevel = records[record + HEAD] + gap > y && records[record + FEET] - gap < y + height;
        if (isNearX && isNearZ && isLevel && other < crowd.monsterCount) visit(crowd.walkers[other]);
      }
    }
  }
}

/**
 * Whether a body on a node would be inside another monster, as they were last filed.
 * @param {Walker} walker @param {number} node
 */
export function isNodeCrowded(walker, node) {
  let isCrowded = false;
  visitMonstersNear(boxOnNode(nodeBox, walker.body, node), 0, (other) => {
    if (other !== walker) isCrowded = true;
  });
  return isCrowded;
}
