// The moments at which the map's code may just have written to a monster. Settling its entities at the end of each pass
// keeps a harmful write from ever reaching the engine.

import { monsterOf } from "../body/proxy.mjs";
import { atEndOfPass, everyClick, everyPress, findEntities } from "../engine.mjs";
import { afterHandlers } from "../events.mjs";
import { game, hooks, LARGE_CROWD } from "../game.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { agentOf } from "./handle.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Pair } from "../body/pair.mjs" */

/** The most that gravity or a crowd adds to a body's own move, in blocks per tick. */
const DRIFT_SPEED = 0.3;
/** A body that rests against a block is not this deep in it. */
const WALL_INSET = 0.05;
const THOROUGH_TICKS = 8;

/** @type {WeakMap<Vector, Pair>} */
const pairByPosition = new WeakMap();
let borrowersDueAt = 0;

export function guardMonsters() {
  hooks.spawn.push(({ body: { pair } }) => pairByPosition.set(pair.modelPosition, pair).set(pair.proxyPosition, pair));
  // The first pass has no tick, and loading is no pass at all.
  atEndOfPass(1, settleAfterPass);
  hooks.spawn.push((agent) => game.started || Promise.resolve().then(() => agent.alive && agent.body.pair.settle()));
  hooks.tick.push(() => atEndOfPass(game.elapsed, settleAfterPass));
  afterHandlers.push(({ monster }) => settleMonster(monster));
  // So that each of two hits in one tick, one on either entity, starts from the health that the other left.
  everyClick(({ entity }) => settleMonster(monsterOf(entity)));
  everyPress(({ raycast }) => settleMonster(raycast && raycast.hitEntity && monsterOf(raycast.hitEntity)));
}

/**
 * For what earlier handlers have written in this pass, and for what came too late in the last one.
 * @param {Agent} agent
 */
export function settleBeforeDeciding(agent) {
  const { pair } = agent.body;
  const wasSolid = pair.model.collides;
  pair.unwrapHealth();
  pair.shareHealth();
  pair.reclaimMotion();
  if (!wasSolid) return;
  pair.restorePhysics();
  undoShove(agent);
}

/**
 * A model that has been solid for a step has pushed the body out of itself, even into a wall.
 * @param {Agent} agent
 */
function undoShove(agent) {
  const { body } = agent;
  const { proxy, model, drivenX, drivenY, drivenZ } = body;
  const { x, y, z } = proxy.position;
  const middleY = body.y + body.height / 2;
  const moved = Math.abs(x - body.x) + Math.abs(y - middleY) + Math.abs(z - body.z);
  const ownMove = (Math.abs(drivenX) + Math.abs(drivenY) + Math.abs(drivenZ) + DRIFT_SPEED) * game.elapsed;
  const isTeleport = moved > ownMove + (body.height / 2 + model.bounds.y) * game.elapsed;
  const [spanX, spanY, spanZ] = agent.kind.half.map((half) => half - WALL_INSET);
  const isInBlock = isBoxBlocked(x - spanX, y - spanY, z - spanZ, x + spanX, y + spanY, z + spanZ);
  if (isTeleport || (moved <= ownMove && !isInBlock)) return;
  proxy.position.set(body.x, middleY, body.z);
  proxy.velocity.set(0, 0, 0);
}

function settleAfterPass() {
  findBorrowers();
  for (const { alive, body, number } of game.agents) {
    if (!alive) continue;
    const { pair } = body;
    // A large crowd takes turns at the checks for writes that do no harm in a few ticks.
    if (game.living < LARGE_CROWD || (game.engineTick + number) % THOROUGH_TICKS < game.elapsed || pair.isUpset())
      pair.settle();
    pair.spareProxy();
    if (pair.isLending) pair.renewPositions();
  }
}

/** Finds the entities that the map has given a monster's own position object. */
function findBorrowers() {
  if (game.living === 0 || game.engineTick < borrowersDueAt) return;
  borrowersDueAt = game.engineTick + Math.min(4 + game.living / 16, 24);
  for (const entity of findEntities("*")) {
    const pair = pairByPosition.get(entity.position);
    if (pair && entity !== pair.model && entity !== pair.proxy) pair.lendPositions();
  }
}

/** @param {object | null | undefined} monster */
function settleMonster(monster) {
  const agent = monster && agentOf(monster);
  if (agent && agent.alive) agent.body.pair.settle();
}
