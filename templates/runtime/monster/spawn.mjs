// Makes a monster: a proxy, a model and the record that joins them.

import { attacks } from "../combat/attacks.mjs";
import { createEntity, entitiesLeft } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { navigation, wayAt } from "../nav/ways.mjs";
import { Agent } from "./agent.mjs";
import { Monster } from "./handle.mjs";
import { bringToLife } from "./life.mjs";
import { Look, placeModel, showMesh } from "./model.mjs";
import { makeWeightless } from "./pair.mjs";
import { createProxy } from "./proxy.mjs";
import { findRoom } from "./room.mjs";

/**
 * @typedef {object} SpawnOptions
 * @property {Entity} [model] An entity of the map that is to become the model.
 * @property {object} [modelConfig] Keys for `createEntity` that replace the kind's own.
 * @property {number} [heading]
 * @property {(agent: Agent) => void} [prepare] Called before the `spawn` event.
 */

/**
 * Null if the quota or the terrain leaves no room.
 * @param {KindSettings} kind @param {Position} point @param {SpawnOptions} options
 */
export function spawnAgent(kind, point, options) {
  if (entitiesLeft() < (options.model ? 1 : 2)) return null;
  const feet = findRoom(kind, navigation.settings[kind.way].cells, point, null);
  if (!feet) return null;
  // Where a ray meets both at once it reports the older entity, so the model comes first.
  const model = options.model || createModel(kind, feet, options.modelConfig);
  const body = model && createProxy(kind, feet);
  if (!model || !body) {
    if (model && !options.model) model.destroy();
    return null;
  }
  makeWeightless(model);
  model.velocity.set(0, 0, 0);
  for (const tag of kind.tags) model.addTag(tag);
  const look = new Look(model, options.heading || 0);
  look.offsetY = model.bounds.y;
  // A model of the map has had its mesh for long enough to be measured at once.
  if (!options.model) showMesh(look, model.mesh);

  const agent = new Agent(kind, body, look, feet);
  agent.handle = new Monster(agent);
  agent.readyAt = attacks.map(() => 0);
  if (game.started) joinWay(agent);
  bringToLife(agent);
  placeModel(agent);
  game.agents.push(agent);
  game.living++;
  for (const hook of hooks.spawn) hook(agent);
  if (options.prepare) options.prepare(agent);
  emit("spawn", { monster: agent.handle });
  return agent;
}

/** @param {KindSettings} kind @param {Position} feet @param {object} [config] */
function createModel({ mesh, scale, half }, feet, config) {
  const position = [feet.x, feet.y + half[1], feet.z];
  return createEntity(Object.assign({ mesh, meshScale: [scale, scale, scale], bounds: half, position }, config));
}

/** @param {Agent} agent */
export function joinWay(agent) {
  agent.way = wayAt(agent.kind.way);
  agent.graph = agent.way.graph;
}
