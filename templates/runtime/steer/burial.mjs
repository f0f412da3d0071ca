// Box3 pushes a body out of a block by the shortest way. From a block in its head that is into the floor, and from
// several it may be nowhere. So a monster is moved out of new blocks before the solver sees them.

import { isSolidBlock, watchBlocks } from "../engine.mjs";
import { game } from "../game.mjs";
import { rereadColumn } from "../nav/ways.mjs";
import { reportFailure } from "../report.mjs";
import { rescue } from "./recovery.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** Out of an overlap that is less than this, the solver's own push does no harm. */
const GRAZE_DEPTH = 0.05;
/** A crowd presses a body into a wall by less than this. */
const PRESSED_DEPTH = 0.25;

/** To be called while the script loads. */
export function watchForBurials() {
  /** @type {CellBox | null} Round all the cells that the running handler has filled. */
  let filled = null;
  watchBlocks((x, y, z) => {
    if (game.living === 0 || !isSolidBlock(x, y, z)) return;
    if (filled === null) {
      const cells = /** @type {CellBox} */ ({ low: [x, y, z], high: [x, y, z] });
      filled = cells;
      // The map may edit after this script's tick, and may not have finished. A promise runs as its handler returns.
      Promise.resolve()
        .then(() => {
          filled = null;
          for (const agent of game.agents) if (agent.alive && reachesInto(agent, cells)) digOut(agent, GRAZE_DEPTH);
        })
        .catch((error) => reportFailure("box3mob", error));
    }
    const { low, high } = filled;
    [x, y, z].forEach((cell, axis) => {
      low[axis] = Math.min(low[axis], cell);
      high[axis] = Math.max(high[axis], cell + 1);
    });
  });
}

/** @param {Agent} agent @param {CellBox} cells */
function reachesInto({ body, halfX, halfZ, height }, { low, high }) {
  const { x, y, z } = body.position;
  const isLevel = y + height / 2 - GRAZE_DEPTH > low[1] && y - height / 2 + GRAZE_DEPTH < high[1];
  return isLevel && x + halfX > low[0] && x - halfX < high[0] && z + halfZ > low[2] && z - halfZ < high[2];
}

/**
 * For a monster that is under its floor or has none: an edit may have gone unseen, or the map may have put it there.
 * @param {Agent} agent
 */
export function rescueIfSunk(agent) {
  digOut(agent, Math.min(PRESSED_DEPTH, 0.9 * Math.min(agent.halfX, agent.halfZ, agent.height / 2)));
}

/**
 * Moves a monster whose body is more than `depth` inside a block.
 * @param {Agent} agent @param {number} depth
 */
function digOut(agent, depth) {
  const { halfX, halfZ, height } = agent;
  const { x, y, z } = agent.body.position;
  // At an endless or unknown position the loops below would not end.
  if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e6)) return;
  const feet = y - height / 2;
  let isBuried = false;
  for (let cellZ = Math.floor(z - halfZ + depth); cellZ < z + halfZ - depth; cellZ++) {
    for (let cellX = Math.floor(x - halfX + depth); cellX < x + halfX - depth; cellX++) {
      for (let cellY = Math.floor(feet + depth); cellY < feet + height - depth; cellY++) {
        if (isSolidBlock(cellX, cellY, cellZ)) isBuried = true;
      }
    }
  }
  if (!isBuried) return;
  for (let cellZ = Math.floor(z - halfZ); cellZ < z + halfZ; cellZ++) {
    for (let cellX = Math.floor(x - halfX); cellX < x + halfX; cellX++) rereadColumn(cellX, cellZ);
  }
  rescue(agent, "buried", [{ x, y: Math.ceil(feet - GRAZE_DEPTH), z }, agent.home]);
}
