// What a monster that breaks blocks does when no route leads to its target: it breaks the pillar that the target
// stands on, the lid of the hole that it hides in, or its way into a wall too thick for routes to see through.

import { attackTypes } from "../combat/fighter.mjs";
import { isSolidBlock } from "../engine.mjs";
import { gapBetween } from "../geometry.mjs";
import { dropOrder } from "../move/places.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { boxOfCell, findBreakable, findCell, startBreaking, ticksToBreak } from "./breaking.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */

/** How far above its head a monster can break a pillar. */
const PILLAR_REACH = 3;
const LONGEST_SAP = 32;

export function allowSapping() {
  attackTypes.set("sap", {
    canHit: (_, from, target, kind) => findSupport(kind, from, target) !== null,
    isWanted: (agent, { footing }) =>
      agent.hunter.isUnreachable && !agent.walker.manoeuvre && findBlockToSap(agent, footing) !== null,
    land(agent, { footing }) {
      const cell = findBlockToSap(agent, footing);
      if (!cell) return;
      // The hole will be a nearer place to stand.
      dropOrder(agent.walker);
      startBreaking(agent, cell);
    },
    isRooted: true,
    needsFacing: false,
  });
}

/** @param {Agent} agent @param {Box} target */
function findBlockToSap(agent, target) {
  const { kind, body, walker } = agent;
  const support = findSupport(kind, body, target);
  const isAsNearAsItGets = walker.status === "arrived" && walker.trip !== null && body.grounded;
  if (support || !isAsNearAsItGets) return support;
  return findLid(agent, target) || findFace(agent, target);
}

/**
 * A block under a target's feet that the monster can break from a place, or null.
 * @param {KindSettings} kind @param {Box} from @param {Box} target
 */
function findSupport(kind, from, target) {
  const y = Math.round(target.y) - 1;
  if (y < from.y - 0.1 || y > from.y + from.height + PILLAR_REACH) return null;
  return findCell(cellsUnder(target, y, y + 1), (cell) => {
    const isNear = gapBetween(from, boxOfCell({ x: cell.x, y: from.y, z: cell.z })) <= 1;
    return isNear && ticksToBreak(kind, cell) > 0;
  });
}

/**
 * The next block to break on the way straight down to a target, or null.
 * @param {Agent} agent @param {Box} target
 */
function findLid({ kind, body }, target) {
  const feet = Math.round(body.y);
  const head = Math.ceil(target.y + target.height - 0.01);
  const isOverTarget =
    Math.abs(body.x - target.x) < body.halfX + target.halfX && Math.abs(body.z - target.z) < body.halfZ + target.halfZ;
  if (!isOverTarget || head >= feet || feet - head > LONGEST_SAP) return null;
  const shaft = cellsUnder(body, head, feet);
  const lastFall = cellsUnder(body, head, Math.min(feet, head + body.graph.way.drop));
  if (!canBeCleared(kind, shaft) || !findBreakable(kind, lastFall)) return null;
  return findBreakable(kind, cellsUnder(body, feet - 1, feet));
}

/**
 * The next block of a level tunnel towards a target, if nothing that it cannot break lies in the line; or null.
 * @param {Agent} agent @param {Box} target
 */
function findFace({ kind, body }, target) {
  const feet = Math.round(body.y);
  if (Math.abs(target.y - feet) > body.graph.way.climb + 0.5) return null;
  const toTarget = [target.x - body.x, 0, target.z - body.z];
  const axis = Math.abs(toTarget[0]) >= Math.abs(toTarget[2]) ? 0 : 2;
  const length = Math.abs(toTarget[axis]) - (axis === 0 ? body.halfX : body.halfZ);
  if (length < 1 || length > LONGEST_SAP) return null;
  /** @param {number} blocks */
  const cellsAhead = (blocks) => {
    const cells = cellsUnder(body, feet, feet + body.graph.headroom);
    if (toTarget[axis] > 0) cells.high[axis] += blocks;
    else cells.low[axis] -= blocks;
    return cells;
  };
  const face = findBreakable(kind, cellsAhead(1));
  return face && canBeCleared(kind, cellsAhead(Math.floor(length))) ? face : null;
}

/**
 * Whether some cells would be empty once the monster had broken all that it may. Furniture is never broken.
 * @param {KindSettings} kind @param {CellBox} cells
 */
function canBeCleared(kind, cells) {
  /** @param {Position} cell */
  const stays = (cell) => {
    const { x, y, z } = cell;
    return isSolidBlock(x, y, z) ? ticksToBreak(kind, cell) === 0 : isBoxBlocked(x, y, z, x + 1, y + 1, z + 1);
  };
  return findCell(cells, stays) === null;
}

/**
 * The cells of a box's footprint, from one height up to another.
 * @param {Box} box @param {number} bottom @param {number} top
 * @returns {CellBox}
 */
function cellsUnder({ x, z, halfX, halfZ }, bottom, top) {
  return {
    low: [Math.floor(x - halfX + 0.01), bottom, Math.floor(z - halfZ + 0.01)],
    high: [Math.ceil(x + halfX - 0.01), top, Math.ceil(z + halfZ - 0.01)],
  };
}
