// Box3 sweeps a standing body forwards and, by gravity, down. So if it overhangs a hole, gutter or dip, it meets the
// side of the far lip and is held there (measured). Just before such a lip a body is carried a little over the floor.

import { isSolidBlock } from "../engine.mjs";
import { game } from "../game.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { isBoxBlocked, terrain } from "../nav/terrain.mjs";
import { forces, nextFallSpeed, velocityToMove } from "./ballistics.mjs";

/** @import { Body } from "./body.mjs" */

const LOWEST_SKIM = 0.02;
/** Any higher, it would no longer count as standing, nor fit under a roof of its own height. */
const HIGHEST_SKIM = 0.12;
/** Positions are read rounded. */
const LIP_MARGIN = 0.01;

/**
 * The vertical velocity to write so that no lip catches the body: the one given, unless it must be more.
 * @param {Body} body @param {number} velocityY
 */
export function velocityOverLips(body, velocityY) {
  const { x, y, z, halfX, halfZ } = body;
  const floor = Math.floor(y + LIP_MARGIN);
  // While ticks are being skipped, it must stay clear through one in which nothing holds it up.
  const isWary = game.horizon > 2;
  const skim = isWary ? Math.min(HIGHEST_SKIM, LOWEST_SKIM + forces.pull) : LOWEST_SKIM;
  // And one that has begun to settle may be on the floor by the time that this write arrives.
  const isSettling = isWary && velocityY < 0 && y < floor + skim + LIP_MARGIN;
  const rise = Math.max(floor + skim - y, isSettling ? LIP_MARGIN : -Infinity);
  if (nextFallSpeed(velocityY) >= rise || ticksToLip(body, game.horizon) >= game.horizon) return velocityY;
  const isHeldUp = isBoxBlocked(x - halfX, floor - 1, z - halfZ, x + halfX, floor, z + halfZ);
  return isHeldUp ? velocityToMove(rise) : velocityY;
}

/**
 * For how many ticks, up to `most`, the body can go on as it is before it meets a lip.
 * @param {Body} body @param {number} most
 */
export function ticksToLip(body, most) {
  const { graph, node, drivenX, drivenZ } = body;
  // For a body of one cell, open sides mean floor all round.
  const isOnOpenFloor = node >= 0 && graph.openSides[node] === ALL_SIDES && graph.middleX + graph.middleZ === 1;
  if (isOnOpenFloor && terrain.furniture.size === 0 && Math.max(Math.abs(drivenX), Math.abs(drivenZ)) * most < 1)
    return most;
  return Math.min(ticksToLipAlong(true, body, most), ticksToLipAlong(false, body, most));
}

/** @param {boolean} isX @param {Body} body @param {number} most */
function ticksToLipAlong(isX, { x, y, z, halfX, halfZ, drivenX, drivenZ }, most) {
  const move = isX ? drivenX : drivenZ;
  if (move === 0) return most;
  const sign = Math.sign(move);
  const speed = sign * move;
  const floor = Math.floor(y + LIP_MARGIN);
  const drift = (isX ? drivenZ : drivenX) * most;
  const firstRow = Math.floor((isX ? z - halfZ : x - halfX) + Math.min(0, drift) - LIP_MARGIN);
  const lastRow = Math.floor((isX ? z + halfZ : x + halfX) + Math.max(0, drift) + LIP_MARGIN);
  // Measured along the direction of travel, so that both directions are alike.
  const front = isX ? sign * x + halfX : sign * z + halfZ;
  for (let edge = Math.ceil(front - LIP_MARGIN); edge < front + speed * most + LIP_MARGIN; edge++) {
    const beyond = sign > 0 ? edge : -edge - 1;
    for (let row = firstRow; row <= lastRow; row++) {
      // To the solver, the block after a model is a lip as well.
      const isAfterBlock = isX
        ? isSolidBlock(beyond - sign, floor - 1, row)
        : isSolidBlock(row, floor - 1, beyond - sign);
      if (isAfterBlock || !isFilled(isX, beyond, floor - 1, row)) continue;
      if (!isFilled(isX, beyond, floor, row)) return Math.max(0, edge - front - LIP_MARGIN) / speed;
    }
  }
  return most;
}

/** @param {boolean} isX @param {number} along @param {number} y @param {number} row */
function isFilled(isX, along, y, row) {
  const x = isX ? along : row;
  const z = isX ? row : along;
  return isBoxBlocked(x, y, z, x + 1, y + 1, z + 1);
}
