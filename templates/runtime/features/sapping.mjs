// What a monster that breaks blocks does when no route leads to its target: it breaks the pillar that the target
// stands on, the lid of the hole that it hides in, or its way into a wall too thick for routes to see through.

import { attacks } from "../combat/attacks.mjs";
import { isSolidBlock } from "../engine.mjs";
import { gapBetween } from "../geometry.mjs";
import { STILL } from "../monster/agent.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { boxOfCell, findBreakable, findCell, startBreaking, ticksToBreak } from "./breaking.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

/** How far above its head a monster can break a pillar. */
const PILLAR_REACH = 3;
const LONGEST_SAP = 32;
const SAPPING_TIMING = { windupTicks: 0, cooldownTicks: 1 };

export function allowSapping() {
  attacks.push({
    timing: (kind) => (kind.breakTicks.length > 0 ? SAPPING_TIMING : null),
    canHit: (agent, from, target) => findSupport(agent, from, target) !== null,
    isWanted: (agent, { footing }) => agent.hopeless && !agent.manoeuvre && findBlockToSap(agent, footing) !== null,
    land(agent, { footing }) {
      const cell = findBlockToSap(agent, footing);
      if (!cell) return;
      startBreaking(agent, cell);
      // The hole will be a nearer place to stand.
      agent.retryAt = 0;
      agent.failures = 0;
    },
    isRooted: true,
    needsFacing: false,
  });
}

/** @param {Agent} agent @param {Box} target */
function findBlockToSap(agent, target) {
  const support = findSupport(agent, agent, target);
  const isAsNearAsItGets = agent.aim === STILL && agent.request === null && agent.grounded && !agent.queued;
  if (support || !isAsNearAsItGets) return support;
  return findLid(agent, target) || findFace(agent, target);
}

/**
 * A block under a target's feet that the monster can break from a place, or null.
 * @param {Agent} agent @param {Box} from @param {Box} target
 */
function findSupport(agent, from, target) {
  const y = Math.round(target.y) - 1;
  if (y < from.y - 0.1 || y > from.y + from.height + PILLAR_REACH) return null;
  return findCell(cellsUnder(target, y, y + 1), (cell) => {
    const isNear = gapBetween(from, boxOfCell({ x: cell.x, y: from.y, z: cell.z })) <= 1;
    return isNear && ticksToBreak(agent, cell) > 0;
  });
}

/**
 * The next block to break on the way straight down to a target, or null.
 * @param {Agent} agent @param {Box} target
 */
function findLid(agent, target) {
  const feet = Math.round(agent.y);
  const head = Math.ceil(target.y + target.height - 0.01);
  const isOverTarget =
    Math.abs(agent.x - target.x) < agent.halfX + target.halfX &&
    Math.abs(agent.z - target.z) < agent.halfZ + target.halfZ;
  if (!isOverTarget || head >= feet || feet - head > LONGEST_SAP) return null;
  const shaft = cellsUnder(agent, head, feet);
  const lastFall = cellsUnder(agent, head, Math.min(feet, head + agent.graph.way.drop));
  if (!canBeCleared(agent, shaft) || !findBreakable(agent, lastFall)) return null;
  return findBreakable(agent, cellsUnder(agent, feet - 1, feet));
}

/**
 * The next block of a level tunnel towards a target, if nothing that it cannot break lies in the line; or null.
 * @param {Agent} agent @param {Box} target
 */
function findFace(agent, target) {
  const feet = Math.round(agent.y);
  if (Math.abs(target.y - feet) > agent.graph.way.climb + 0.5) return null;
  const toTarget = [target.x - agent.x, 0, target.z - agent.z];
  const axis = Math.abs(toTarget[0]) >= Math.abs(toTarget[2]) ? 0 : 2;
  const length = Math.abs(toTarget[axis]) - (axis === 0 ? agent.halfX : agent.halfZ);
  if (length < 1 || length > LONGEST_SAP) return null;
  /** @param {number} blocks */
  const cellsAhead = (blocks) => {
    const cells = cellsUnder(agent, feet, feet + agent.graph.headroom);
    if (toTarget[axis] > 0) cells.high[axis] += blocks;
    else cells.low[axis] -= blocks;
    return cells;
  };
  const face = findBreakable(agent, cellsAhead(1));
  return face && canBeCleared(agent, cellsAhead(Math.floor(length))) ? face : null;
}

/**
 * Whether some cells would be empty once the monster had broken all that it may. Furniture is never broken.
 * @param {Agent} agent @param {CellBox} cells
 */
function canBeCleared(agent, cells) {
  /** @param {Position} cell */
  const stays = (cell) => {
    const { x, y, z } = cell;
    return isSolidBlock(x, y, z) ? ticksToBreak(agent, cell) === 0 : isBoxBlocked(x, y, z, x + 1, y + 1, z + 1);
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
