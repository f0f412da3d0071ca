// How a body off the ground keeps clear of others: it is pushed apart from monsters, and never presses on a player.

import { setGhost } from "../body/proxy.mjs";
import { game } from "../game.mjs";
import { gapBetween, ZERO } from "../geometry.mjs";
import {
  AT_X,
  AT_Z,
  crowd,
  FEET,
  GAIT,
  gridCell,
  gridCoordinate,
  HALF_X,
  HALF_Z,
  HEAD,
  RECORD_SIZE,
  RESTING,
} from "./crowd.mjs";
import { slipPast } from "./jostling.mjs";

/** @import { Obstacle } from "./crowd.mjs" */
/** @import { Pilot } from "./pilot.mjs" */

/** The gap that a flock keeps, and the smaller one of those who hover or strike. */
const FLOCK_GAP = 0.6;
const CLOSE_GAP = 0.15;
const QUEUING_DEPTH = 0.3;
const OBSTACLE_GAP = 0.1;
/** It passes by an obstacle that it misses by this. */
const MISSING_GAP = 0.03;
const SLIPPING_TICKS = 16;

/** The sum of the pushes on the body in hand, each of them up to 1 long, whether it has come up behind another
 * that is nearer its goal, and the obstacles near it. */
export const jostle = { x: ZERO, y: ZERO, z: ZERO, isBehind: false, obstacles: /** @type {Obstacle[]} */ ([]) };

/** @param {Pilot} pilot @param {boolean} isClose */
export function feelFlock(pilot, isClose) {
  const { walker } = pilot;
  const { x, y, z, halfX, halfZ, height } = walker.body;
  const { records, firstInCell, nextInCell, monsterCount } = crowd;
  const gap = isClose ? CLOSE_GAP : FLOCK_GAP;
  const span = crowd.widestHalf + Math.max(halfX, halfZ) + Math.max(gap, walker.speed * game.horizon + OBSTACLE_GAP);
  jostle.x = jostle.y = jostle.z = 0;
  jostle.isBehind = false;
  if (jostle.obstacles.length > 0) jostle.obstacles = [];
  for (let row = gridCoordinate(z - span), lastRow = gridCoordinate(z + span); row <= lastRow; row++) {
    for (let cell = gridCoordinate(x - span), lastCell = gridCoordinate(x + span); cell <= lastCell; cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        if (other >= monsterCount) jostle.obstacles.push(crowd.obstacles[other - monsterCount]);
        const record = other * RECORD_SIZE;
        const offX = (x - records[record + AT_X]) / (halfX + records[record + HALF_X] + gap);
        if (offX >= 1 || offX <= -1 || other >= monsterCount || other === walker.crowdIndex) continue;
        const offZ = (z - records[record + AT_Z]) / (halfZ + records[record + HALF_Z] + gap);
        const feet = records[record + FEET];
        const head = records[record + HEAD];
        const offY = (2 * y + height - feet - head) / (height + head - feet + 2 * gap);
        const depth = 1 - Math.max(Math.abs(offX), Math.abs(offY), Math.abs(offZ));
        if (depth <= 0) continue;
        // Two that are in line, or on one spot, part to opposite sides.
        const aside = other < walker.crowdIndex ? 0.07 : -0.07;
        const share = Math.min(1, 0.1 + 2 * depth) / (Math.sqrt(offX * offX + offY * offY + offZ * offZ) + 0.1);
        jostle.x += share * (offX + aside - 0.2 * offZ);
        jostle.y += share * offY;
        jostle.z += share * (offZ + aside / 2 + 0.2 * offX);
        walker.crowdedAt = game.tick;
        if (depth > QUEUING_DEPTH && offX * walker.desiredX + offY * pilot.wishY + offZ * walker.desiredZ < 0) {
          const ahead = crowd.walkers[other];
          if (ahead.opponent === walker.opponent && ahead.remaining < walker.remaining) jostle.isBehind = true;
        }
        if (records[record + GAIT] === RESTING) pilot.barredAt = game.tick;
      }
    }
  }
}

/**
 * Takes from a velocity what would press on an obstacle, and turns that into a way round.
 * @param {Pilot} pilot @param {Position} velocity
 */
export function avoidObstacles(pilot, velocity) {
  const { walker } = pilot;
  const { body, opponent, speed } = walker;
  let isHeld = false;
  let isInside = false;
  for (const { entity, box, velocityX, velocityZ } of jostle.obstacles) {
    const isOpponent = opponent !== null && opponent.entity === entity;
    isInside = isInside || gapBetween(body, box) < OBSTACLE_GAP / 2;
    const off = { x: body.x - box.x, y: body.y + body.height / 2 - box.y - box.height / 2, z: body.z - box.z };
    const gaps = {
      x: Math.abs(off.x) - body.halfX - box.halfX,
      y: Math.abs(off.y) - (body.height + box.height) / 2,
      z: Math.abs(off.z) - body.halfZ - box.halfZ,
    };
    const axis = gaps.y > Math.max(gaps.x, gaps.z) ? "y" : gaps.x > gaps.z ? "x" : "z";
    const away = off[axis] < 0 ? -1 : 1;
    const leaving = Math.max(0, -away * (axis === "x" ? velocityX : axis === "z" ? velocityZ : 0));
    const excess = -away * velocity[axis] - leaving - Math.max(0, gaps[axis] - OBSTACLE_GAP) / game.horizon;
    const across = axis === "x" ? "z" : "x";
    const missesBy = gaps[across] + Math.min(0, Math.sign(off[across]) * velocity[across] * game.horizon);
    if (excess <= 0 || missesBy > MISSING_GAP) continue;
    isHeld = true;
    walker.crowdedAt = pilot.barredAt = game.tick;
    const isWalkingAtIt = velocityX * off.x + velocityZ * off.z > 0.02;
    if (entity.isPlayer && !isOpponent && !isWalkingAtIt && pilot.heldTicks > SLIPPING_TICKS) {
      slipPast(body, entity);
      continue;
    }
    // A loose entity that it cannot get round is shoved aside.
    if (!entity.isPlayer && !isOpponent && pilot.heldTicks > SLIPPING_TICKS) continue;
    velocity[axis] += away * excess;
    const side = Math.abs(velocity[across]) > 0.2 * speed ? velocity[across] : off[across];
    velocity[across] += (side < 0 ? -0.7 : 0.7) * excess;
    if (axis !== "y" && !isOpponent) velocity.y += 0.7 * excess;
  }
  pilot.heldTicks = isHeld ? pilot.heldTicks + game.elapsed : isInside && body.isGhost ? pilot.heldTicks : 0;
  if (body.isGhost && !isHeld && !isInside) setGhost(body, false);
}
