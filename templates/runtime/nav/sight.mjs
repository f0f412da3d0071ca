// What stops sight, blows and shots: blocks, and the exact boxes of furniture.

import { isSolidBlock } from "../engine.mjs";
import { clamp } from "../geometry.mjs";
import { patchOf, terrain } from "./terrain.mjs";

/** @import { Box } from "../geometry.mjs" */

/** The part of a line that lies inside a box. */
const crossing = { enter: 0.5, leave: 0.5 };

/**
 * The fraction of a line at which it enters a box that has been grown by a margin, or Infinity.
 * @param {Box} box @param {number} margin
 * @param {number} fromX @param {number} fromY @param {number} fromZ
 * @param {number} toX @param {number} toY @param {number} toZ
 */
export function entryInto({ x, y, z, halfX, halfZ, height }, margin, fromX, fromY, fromZ, toX, toY, toZ) {
  crossing.enter = 0;
  crossing.leave = 1;
  narrowCrossing(fromX - x, toX - x, halfX + margin);
  narrowCrossing(fromZ - z, toZ - z, halfZ + margin);
  narrowCrossing(fromY - y - height / 2, toY - y - height / 2, height / 2 + margin);
  return crossing.enter <= crossing.leave ? crossing.enter : Infinity;
}

/** @param {number} from @param {number} to @param {number} half */
function narrowCrossing(from, to, half) {
  if (from === to) {
    if (Math.abs(from) > half) crossing.enter = Infinity;
    return;
  }
  const low = (-half - from) / (to - from);
  const high = (half - from) / (to - from);
  crossing.enter = Math.max(crossing.enter, Math.min(low, high));
  crossing.leave = Math.min(crossing.leave, Math.max(low, high));
}

/**
 * The fraction of a line that lies before anything solid; 1 if there is nothing.
 * @param {number} fromX @param {number} fromY @param {number} fromZ
 * @param {number} toX @param {number} toY @param {number} toZ
 * @param {Position | null} aim Furniture that holds this point is what the line is meant for.
 */
export function clearFraction(fromX, fromY, fromZ, toX, toY, toZ, aim) {
  let fraction = blockFreeFraction(fromX, fromY, fromZ, toX, toY, toZ);
  if (terrain.furniture.size === 0) return fraction;
  for (let z = Math.min(fromZ, toZ) & ~15; z <= Math.max(fromZ, toZ); z += 16) {
    for (let x = Math.min(fromX, toX) & ~15; x <= Math.max(fromX, toX); x += 16) {
      for (const { box } of terrain.furniture.get(patchOf(x, z)) || []) {
        const entry = entryInto(box, 0, fromX, fromY, fromZ, toX, toY, toZ);
        if (entry < fraction && !(aim !== null && holdsPoint(box, aim))) fraction = entry;
      }
    }
  }
  return fraction;
}

/** @param {Box} box @param {Position} point */
function holdsPoint(box, { x, y, z }) {
  return (
    Math.abs(x - box.x) <= box.halfX &&
    Math.abs(z - box.z) <= box.halfZ &&
    y >= box.y - 0.01 &&
    y < box.y + box.height - 0.02
  );
}

/**
 * The fraction of a line that lies before the first solid block; 1 if there is none. It visits every cell on the way,
 * and never slips between blocks that share only an edge. `world.raycast` would test every entity, and stop at water.
 * @param {number} fromX @param {number} fromY @param {number} fromZ
 * @param {number} toX @param {number} toY @param {number} toZ
 */
function blockFreeFraction(fromX, fromY, fromZ, toX, toY, toZ) {
  let x = Math.floor(fromX);
  let y = Math.floor(fromY);
  let z = Math.floor(fromZ);
  const perX = 1 / Math.abs(toX - fromX);
  const perY = 1 / Math.abs(toY - fromY);
  const perZ = 1 / Math.abs(toZ - fromZ);
  let nextX = toX === fromX ? Infinity : (toX > fromX ? x + 1 - fromX : fromX - x) * perX;
  let nextY = toY === fromY ? Infinity : (toY > fromY ? y + 1 - fromY : fromY - y) * perY;
  let nextZ = toZ === fromZ ? Infinity : (toZ > fromZ ? z + 1 - fromZ : fromZ - z) * perZ;
  let fraction = 0;
  while (fraction < 1) {
    if (isSolidBlock(x, y, z)) return fraction;
    if (nextX <= nextY && nextX <= nextZ) {
      fraction = nextX;
      nextX += perX;
      x += toX > fromX ? 1 : -1;
    } else if (nextY <= nextZ) {
      fraction = nextY;
      nextY += perY;
      y += toY > fromY ? 1 : -1;
    } else {
      fraction = nextZ;
      nextZ += perZ;
      z += toZ > fromZ ? 1 : -1;
    }
  }
  return 1;
}

/**
 * Whether a line from one box to another misses every block and all furniture, middle to middle or head to head.
 * @param {Box} from @param {Box} to
 */
export function hasClearLine(from, to) {
  const fromX = nearSide(from.x, from.halfX, to.x);
  const fromZ = nearSide(from.z, from.halfZ, to.z);
  const toX = nearSide(to.x, to.halfX, from.x);
  const toZ = nearSide(to.z, to.halfZ, from.z);
  return (
    clearFraction(fromX, from.y + from.height * 0.85, fromZ, toX, to.y + to.height * 0.85, toZ, to) === 1 ||
    clearFraction(fromX, from.y + from.height * 0.3, fromZ, toX, to.y + to.height * 0.3, toZ, to) === 1
  );
}

/**
 * A point well inside a box, on the side that faces `towards`.
 * @param {number} middle @param {number} half @param {number} towards
 */
function nearSide(middle, half, towards) {
  return half > 0.5 ? clamp(towards, middle - half + 0.5, middle + half - 0.5) : middle;
}
