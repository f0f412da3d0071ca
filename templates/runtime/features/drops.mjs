// What a dead monster leaves on the ground, until a player walks over it or its time is up.

import { centreMesh } from "../body/model.mjs";
import { createProp } from "../body/proxy.mjs";
import { floorUnder } from "../body/room.mjs";
import { currentTick, entitiesLeft } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks, randomIn } from "../game.mjs";
import { FULL_TURN, gapBetween } from "../geometry.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { reportOnce } from "../report.mjs";
import { targetsMatching } from "../targets/target.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Monster } from "../api/handle.mjs" */
/** @import { Box } from "../geometry.mjs" */
/**
 * @typedef {object} Drop
 * @property {DropSettings} settings
 * @property {number} count
 * @property {Entity} entity
 * @property {Box} box
 * @property {boolean} liesOnBlocks Not on a model, say, nor in deep water.
 * @property {number} madeAt
 * @property {number} fellAt
 */

const DROP_TAG = "box3mob-drop";
const MOST_DROPS = 200;
/** Drops leave the map room for one more monster. */
const SPARED_ENTITIES = 2;
/** It lies for at least this long, or the killer would have it before they saw it. */
const UNTOUCHABLE_TICKS = 8;
const PICKUP_GAP = 0.8;
const DROP_SIZE = 0.5;
const DROP_HOVER = 0.25;

/** @type {Set<Drop>} The oldest first. */
const drops = new Set();

export function dropsFeature() {
  hooks.died.push(leaveDrops);
  hooks.tick.push(() => drops.forEach(tendDrop));
  hooks.clear.push(() => drops.forEach(removeDrop));
}

/** @param {Agent} agent */
function leaveDrops(agent) {
  const { kind, body, handle } = agent;
  if (/** @type {Monster} */ (handle).summoner !== null) return;
  const rolled = kind.drops.filter(({ chance }) => Math.random() < chance);
  // It may have died in a jump. They lie within its own footprint, and so never in a wall.
  const y =
    (body.node >= 0 ? Math.min(body.y, body.graph.y[body.node]) : kind.flies ? floorUnder(body) : body.y) + DROP_HOVER;
  const share = rolled.length > 1 ? 0.8 : 0;
  rolled.forEach((settings, index) => {
    const count = randomIn(settings.count);
    const bearing = (FULL_TURN * index) / rolled.length;
    const [x, z] = [body.x + share * body.halfX * Math.cos(bearing), body.z + share * body.halfZ * Math.sin(bearing)];
    const entity = count > 0 && makeRoomForDrop() ? createDrop(agent, settings, { x, y: y + DROP_SIZE / 2, z }) : null;
    if (entity === null) return;
    entity.addTag(DROP_TAG);
    entity.id = settings.item;
    const box = { x, y, z, halfX: DROP_SIZE / 2, halfZ: DROP_SIZE / 2, height: DROP_SIZE };
    drops.add({
      settings,
      count,
      entity,
      box,
      liesOnBlocks: isBlockAt(box, -2 * DROP_HOVER),
      madeAt: currentTick(),
      fellAt: game.tick,
    });
  });
}

/** The oldest gives way to a new one. Returns whether there is room. */
function makeRoomForDrop() {
  const [oldest] = drops;
  if (drops.size < MOST_DROPS && entitiesLeft() > SPARED_ENTITIES) return true;
  if (oldest && oldest.madeAt < currentTick()) removeDrop(oldest);
  // The corpse is about to free an entity too.
  return drops.size < MOST_DROPS && entitiesLeft() >= SPARED_ENTITIES;
}

/** @param {Agent} agent @param {DropSettings} settings @param {Position} at */
function createDrop(agent, { mesh, scale }, at) {
  if (mesh === null) return createSpark(agent, at, DROP_SIZE, [1, 0.8, 0.1], 4);
  const entity = createProp({ mesh, meshScale: [scale, scale, scale], position: [at.x, at.y, at.z] });
  if (entity) centreMesh(entity, true);
  return entity;
}

/** @param {Drop} drop */
function removeDrop(drop) {
  drops.delete(drop);
  drop.entity.destroy();
}

/** @param {Drop} drop */
function tendDrop(drop) {
  const { settings, count, entity, box } = drop;
  if (drop.madeAt >= 0 && game.engineTick > drop.madeAt) standDrop(drop);
  const age = game.tick - drop.fellAt;
  const isOver = age >= settings.ticks || entity.destroyed || box.y < 0;
  if (isOver) removeDrop(drop);
  if (game.paused || age < UNTOUCHABLE_TICKS || isOver) return;
  followGround(drop);
  let player = null;
  let least = PICKUP_GAP;
  for (const other of targetsMatching("player")) {
    const gap = gapBetween(other.box, box);
    if (gap > least || !other.isPlaying || other.entity.hp <= 0 || !hasClearLine(other.box, box)) continue;
    least = gap;
    player = other.entity;
  }
  if (player === null) return;
  removeDrop(drop);
  emit("pickup", {
    player,
    item: settings.item,
    count,
    position: { x: entity.position.x, y: box.y - DROP_HOVER, z: entity.position.z },
  });
}

/** @param {Box} box @param {number} above Its underside. */
function isBlockAt({ x, y, z }, above) {
  return isBoxBlocked(x, y + above, z, x + 0.01, y + above + 0.01, z + 0.01);
}

/** Players build on it, and dig under it. @param {Drop} drop */
function followGround(drop) {
  const { box, liesOnBlocks } = drop;
  const isBuried = isBlockAt(box, 0);
  if (!isBuried && (!liesOnBlocks || isBlockAt(box, -2 * DROP_HOVER))) return;
  box.y += isBuried ? 1 : -1;
  standDrop(drop);
}

/** A mesh's size is known from the tick after it is set. @param {Drop} drop */
function standDrop(drop) {
  const { settings, entity, box } = drop;
  drop.madeAt = -1;
  if (settings.mesh !== null && !entity.mesh) reportOnce("missingMesh", { name: settings.mesh });
  centreMesh(entity, false);
  entity.position.set(box.x, box.y + entity.bounds.y, box.z);
}
