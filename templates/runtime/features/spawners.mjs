// Spawners keep a number of monsters alive at each of their places.

import { checkChoice } from "../api/arguments.mjs";
import { spawnAgent } from "../api/spawn.mjs";
import { entitiesLeft } from "../engine.mjs";
import { game, hooks, randomIn } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { targetsMatching } from "../targets/target.mjs";
import { findSpots, reportNoRoom } from "./places.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { SpawnOptions } from "../api/spawn.mjs" */
/**
 * @typedef {object} Nest One place of a spawner.
 * @property {SpawnerSettings} spawner
 * @property {KindSettings} kind
 * @property {Position} point
 * @property {Entity | null} model The placed model, until it has become a monster.
 * @property {SpawnOptions} likeness What makes each of its monsters look like that model.
 * @property {number[]} dueAt When each of its missing monsters may appear, soonest first.
 * @property {number} living
 */

const SPAWN_RETRY_TICKS = 16;
/** Finding room is slow enough that hundreds at once would make the server skip a tick. */
const HATCHES_PER_TICK = 4;

/** @type {Nest[]} */
const nests = [];
/** @type {WeakMap<Agent, Nest>} */
const nestByAgent = new WeakMap();

/** @param {Settings} settings */
export function spawnersFeature({ spawners }) {
  hooks.start.push(() => {
    for (const spawner of spawners) makeNests(spawner);
    // Or a model would be in its own way, as furniture or as a loose body.
    for (const { model } of nests) if (model) holdInPlace(model);
  });
  hooks.tick.push(() => game.paused || hatchThoseDue());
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

/** @param {Entity} model */
function holdInPlace(model) {
  Object.assign(model, { collides: false, gravity: false, fixed: true });
  model.velocity.set(0, 0, 0);
}

/** @param {SpawnerSettings} spawner */
function makeNests(spawner) {
  const kind = checkChoice(game.kinds, spawner.kind);
  for (const { point, entity } of findSpots(spawner.places)) {
    const model = spawner.become ? entity : null;
    // A model with the tags of two spawners can become only one monster.
    if (model && nests.some((nest) => nest.model === model)) continue;
    const likeness = model ? likenessOf(model, kind) : {};
    nests.push({ spawner, kind, point, model, likeness, dueAt: new Array(spawner.cap).fill(0), living: 0 });
  }
}

/**
 * @param {Entity} model @param {KindSettings} kind
 * @returns {SpawnOptions}
 */
function likenessOf(model, kind) {
  const { id, mesh, meshScale, meshOrientation, meshEmissive, meshMetalness, meshShininess } = model;
  const { r, g, b, a } = model.meshColor;
  const scale = [meshScale.x, meshScale.y, meshScale.z];
  // The inverse of `setYaw`.
  const yaw = -2 * Math.atan2(meshOrientation.x, meshOrientation.z);
  return {
    modelConfig: { id, tags: [...model.tags()], mesh, meshScale: scale, meshEmissive, meshMetalness, meshShininess },
    heading: yaw - kind.facingRadians,
    prepare: (agent) => agent.body.model.meshColor.set(r, g, b, a),
  };
}

function hatchThoseDue() {
  let hatched = 0;
  for (const nest of nests) {
    if (nest.dueAt.length === 0 || nest.dueAt[0] > game.tick) continue;
    // A placed model is in plain view, and must not stand there as a statue.
    if (nest.model) {
      hatch(nest);
    } else if (hatched < HATCHES_PER_TICK && isPlayerNear(nest)) {
      hatch(nest);
      hatched++;
    }
  }
}

/** @param {Nest} nest */
function isPlayerNear({ spawner: { range }, point }) {
  if (range === null) return true;
  return targetsMatching("player").some(({ box, isPlaying }) => isPlaying && distanceBetween(box, point) <= range);
}

/** @param {Nest} nest */
function hatch(nest) {
  const { kind, point, likeness } = nest;
  const model = nest.model && !nest.model.destroyed ? nest.model : undefined;
  /** @param {Agent} agent */
  const prepare = (agent) => {
    nestByAgent.set(agent, nest);
    nest.model = null;
    nest.dueAt.shift();
    nest.living++;
    if (likeness.prepare) likeness.prepare(agent);
  };
  const level = randomIn(nest.spawner.levels);
  if (spawnAgent(kind, point, Object.assign({}, likeness, { model, level, prepare }))) return;
  nest.dueAt[0] = game.tick + SPAWN_RETRY_TICKS;
  if (nest.living === 0 && entitiesLeft() >= 2) reportNoRoom(kind.name, point);
}
