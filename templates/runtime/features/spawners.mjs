// Spawners keep a number of monsters alive at each of their places.

import { checkChoice } from "../arguments.mjs";
import { entitiesLeft } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { quarriesMatching } from "../hunt/quarry.mjs";
import { spawnAgent } from "../monster/spawn.mjs";
import { findSpots, reportNoRoom } from "./places.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { SpawnOptions } from "../monster/spawn.mjs" */
/**
 * @typedef {object} Nest
 * @property {SpawnerSettings} spawner
 * @property {KindSettings} kind
 * @property {Position} point
 * @property {SpawnOptions} options
 * @property {number[]} dueAt When each of its missing monsters may appear, soonest first.
 * @property {number} living
 */

const SPAWN_RETRY_TICKS = 16;

/** @type {Nest[]} */
const nests = [];
/** @type {WeakMap<Agent, Nest>} */
const nestByAgent = new WeakMap();

/** @param {Settings} settings */
export function spawnersFeature({ spawners }) {
  hooks.start.push(() => spawners.forEach(makeNests));
  hooks.tick.push(() => {
    if (game.paused) return;
    for (const nest of nests) if (nest.dueAt[0] <= game.tick && isPlayerNear(nest)) hatch(nest, nest.options);
  });
  hooks.gone.push((agent) => {
    const nest = nestByAgent.get(agent);
    if (!nest) return;
    nest.living--;
    if (nest.spawner.respawnTicks !== null) nest.dueAt.push(game.tick + nest.spawner.respawnTicks);
  });
  hooks.restart.push(() => {
    for (const nest of nests) nest.dueAt = new Array(nest.spawner.cap - nest.living).fill(0);
  });
}

/** @param {SpawnerSettings} spawner */
function makeNests(spawner) {
  const kind = checkChoice(game.kinds, spawner.kind);
  for (const { point, entity } of findSpots(spawner.places)) {
    const options = spawner.become && entity ? lookOf(entity, kind) : {};
    const nest = { spawner, kind, point, options, dueAt: new Array(spawner.cap).fill(0), living: 0 };
    nests.push(nest);
    if (spawner.become && entity) hatch(nest, { model: entity, heading: options.heading });
  }
}

/**
 * What it takes to make another like a model that was placed in the editor.
 * @param {Entity} entity @param {KindSettings} kind
 * @returns {SpawnOptions}
 */
function lookOf(entity, kind) {
  const { mesh, meshScale, meshOrientation, id } = entity;
  return {
    modelConfig: { mesh, meshScale: [meshScale.x, meshScale.y, meshScale.z], id, tags: entity.tags() },
    heading: -2 * Math.atan2(meshOrientation.x, meshOrientation.z) - kind.facingRadians,
  };
}

/** @param {Nest} nest */
function isPlayerNear({ spawner: { range }, point }) {
  return (
    range === null ||
    quarriesMatching("player").some(({ box, isPlaying }) => isPlaying && distanceBetween(box, point) <= range)
  );
}

/** @param {Nest} nest @param {SpawnOptions} options */
function hatch(nest, options) {
  /** @param {Agent} agent */
  const prepare = (agent) => {
    nestByAgent.set(agent, nest);
    nest.dueAt.shift();
    nest.living++;
  };
  if (spawnAgent(nest.kind, nest.point, Object.assign({ prepare }, options))) return;
  nest.dueAt[0] = game.tick + SPAWN_RETRY_TICKS;
  if (nest.living === 0 && entitiesLeft() >= 2) reportNoRoom(nest.kind.name, nest.point);
}
