// Makes a monster: a proxy, a model and the record that joins them.

import { Agent } from "../agent.mjs";
import { Body } from "../body/body.mjs";
import { Look, placeModel, showMesh } from "../body/model.mjs";
import { makeWeightless } from "../body/pair.mjs";
import { createProxy } from "../body/proxy.mjs";
import { findRoom } from "../body/room.mjs";
import { Fighter } from "../combat/fighter.mjs";
import { createEntity, entitiesLeft } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { Mind } from "../mind/mind.mjs";
import { Walker } from "../move/walker.mjs";
import { neverTakeForFurniture } from "../nav/furniture.mjs";
import { wayAt } from "../nav/ways.mjs";
import { Hunter } from "../targets/hunter.mjs";
import { enrol } from "../targets/prey.mjs";
import { Monster } from "./handle.mjs";
import { bringToLife } from "./life.mjs";

/**
 * @typedef {object} SpawnOptions
 * @property {Entity} [model] An entity of the map that is to become the model.
 * @property {object} [modelConfig] Keys for `createEntity` that replace the kind's own.
 * @property {number} [heading]
 * @property {string} [team] That of its kind unless given.
 * @property {number} [level]
 * @property {Entity | null} [owner]
 * @property {(agent: Agent) => void} [prepare] Called before the `spawn` event.
 */

/**
 * Null if the quota or the terrain leaves no room.
 * @param {KindSettings} kind @param {Position} point @param {SpawnOptions} options
 */
export function spawnAgent(kind, point, options) {
  if (entitiesLeft() < (options.model ? 1 : 2)) return null;
  const feet = findRoom(kind, point, null);
  if (!feet) return null;
  // Where a ray meets both at once it reports the older entity, so the model comes first.
  const model = options.model || createModel(kind, feet, options.modelConfig);
  const proxy = model && createProxy(kind, feet);
  if (!model || !proxy) {
    if (model && !options.model) model.destroy();
    return null;
  }
  makeWeightless(model);
  neverTakeForFurniture(model);
  model.velocity.set(0, 0, 0);
  for (const tag of kind.tags) model.addTag(tag);
  const look = new Look(model, options.heading || 0);
  // A model of the map has had its mesh for long enough to be measured at once.
  if (!options.model) showMesh(look, model.mesh);

  const { team = kind.team, level = 1, owner = null } = options;
  const parts = { Walker, Hunter, Fighter, Mind, Monster };
  const agent = new Agent(kind, new Body(kind, proxy, look, feet), { team, level, owner }, parts);
  enrol(agent);
  if (game.started) joinWay(agent);
  bringToLife(agent);
  placeModel(agent.body, kind);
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
  agent.body.setWay(wayAt(agent.kind.way));
}
