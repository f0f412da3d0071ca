// The moments at which the map's code may just have written to a monster. Settling its entities at the end of each pass
// keeps a harmful write from ever reaching the engine.

import { atEndOfPass, everyClick, everyPress } from "../engine.mjs";
import { afterHandlers } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { agentOf } from "./handle.mjs";
import { monsterOf } from "./proxy.mjs";

/** @import { Agent } from "./agent.mjs" */

/** The most that gravity or a crowd adds to a body's own move, in blocks per tick. */
const DRIFT_SPEED = 0.3;
/** A body that rests against a block is not this deep in it. */
const WALL_INSET = 0.05;

export function guardMonsters() {
  // The first pass has no tick, and loading is no pass at all.
  atEndOfPass(1, settleAfterPass);
  hooks.spawn.push((agent) => game.started || Promise.resolve().then(() => agent.alive && agent.pair.settle()));
  hooks.tick.push(() => atEndOfPass(game.elapsed, settleAfterPass));
  afterHandlers.push(({ monster }) => settleMonster(monster));
  // So that each of two hits in one tick, one on either entity, starts from the health that the other left.
  everyClick(({ entity }) => settleMonster(monsterOf(entity)));
  everyPress(({ raycast }) => settleMonster(raycast && raycast.hitEntity && monsterOf(raycast.hitEntity)));
}

/** For what earlier handlers have written in this pass, and for what came too late in the last one. */
export function settleBeforeTick() {
  for (const agent of game.agents) {
    const { pair } = agent;
    const wasSolid = pair.model.collides;
    pair.unwrapHealth();
    pair.shareHealth();
    pair.reclaimVectors();
    // Either could be taken for furniture. The rest of their physics can wait for the end of the pass.
    if (wasSolid || pair.body.fixed) pair.restorePhysics();
    if (wasSolid) undoShove(agent);
  }
}

/**
 * A model that has been solid for a step has pushed the body out of itself, even into a wall.
 * @param {Agent} agent
 */
function undoShove(agent) {
  const { body, model, moveX, drivenY, moveZ } = agent;
  const { x, y, z } = body.position;
  const middleY = agent.y + agent.height / 2;
  const moved = Math.abs(x - agent.x) + Math.abs(y - middleY) + Math.abs(z - agent.z);
  const ownMove = (Math.abs(moveX) + Math.abs(drivenY) + Math.abs(moveZ) + DRIFT_SPEED) * game.elapsed;
  const isTeleport = moved > ownMove + (agent.height / 2 + model.bounds.y) * game.elapsed;
  const [spanX, spanY, spanZ] = agent.kind.half.map((half) => half - WALL_INSET);
  const isInBlock = isBoxBlocked(x - spanX, y - spanY, z - spanZ, x + spanX, y + spanY, z + spanZ);
  if (isTeleport || (moved <= ownMove && !isInBlock)) return;
  body.position.set(agent.x, middleY, agent.z);
  body.velocity.set(0, 0, 0);
}

function settleAfterPass() {
  for (const { alive, pair } of game.agents) {
    if (!alive) continue;
    pair.settle();
    pair.spareBody();
  }
}

/** @param {object | null | undefined} monster */
function settleMonster(monster) {
  const agent = monster && agentOf(monster);
  if (agent && agent.alive) agent.pair.settle();
}
