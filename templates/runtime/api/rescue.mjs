// The only teleports: at the map's bidding, and to free a monster that has fallen off the map, or is stuck or trapped.

import { reachesInto, wayOutOfBlocks, whenBlocksFill } from "../body/burial.mjs";
import { findRoom } from "../body/room.mjs";
import { emit } from "../events.mjs";
import { game } from "../game.mjs";
import { startAfresh } from "../move/step.mjs";
import { STILL } from "../move/walker.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { PIT_SIZE } from "../nav/search.mjs";
import { removeAgent } from "./life.mjs";

/** @import { Agent } from "../agent.mjs" */

const LOWEST_Y = -4;
const ADRIFT_TICKS = 32;
const STALLS_BEFORE_RESCUE = 4;
const RECENT_FIGHT_TICKS = 64;

/** @type {WeakMap<Agent, {since: number, seenAt: number}>} */
const confinements = new WeakMap();

/**
 * Puts a monster at the nearest free place to a point. Returns false if there is none.
 * @param {Agent} agent @param {Position} point
 */
export function moveAgent(agent, point) {
  const feet = findRoom(agent.kind, point, agent);
  if (feet) teleport(agent, feet);
  return feet !== null;
}

/** @param {Agent} agent @param {Position} feet */
export function teleport(agent, feet) {
  agent.body.teleport(feet);
  startAfresh(agent.walker);
}

/**
 * Moves a monster to the first of some places that has room, or removes it.
 * @param {Agent} agent @param {string} reason @param {Position[]} places
 */
export function rescue(agent, reason, places) {
  const removed = !places.some((place) => moveAgent(agent, place));
  confinements.delete(agent);
  emit("stuck", { monster: agent.handle, reason, removed });
  if (removed) removeAgent(agent);
}

/** @param {Agent} agent */
export function rescueIfLost(agent) {
  const { body } = agent;
  const { graph, node } = body;
  const pilot = agent.walker.pilotInCharge();
  if (pilot !== null && pilot.isInTheClear) return;
  const refuge = node < 0 || pilot !== null || body.y < graph.y[node] - 0.1 ? wayOutOfBlocks(body, null) : null;
  if (refuge !== null) {
    rescue(agent, "buried", [refuge, agent.home]);
  } else if (node >= 0) {
    if (agent.walker.stalls >= STALLS_BEFORE_RESCUE) rescue(agent, "blocked", [feetAt(graph, node), agent.home]);
  } else if (!(body.y > LOWEST_Y) || !Number.isFinite(body.x + body.z)) {
    rescue(agent, "fell", [agent.home]);
  } else if (body.perchedTicks > ADRIFT_TICKS && !body.way.building) {
    const near = nodeNear(graph, body);
    rescue(agent, "blocked", [near >= 0 ? feetAt(graph, near) : body, agent.home]);
  }
}

/**
 * A monster in a small place that it can neither hunt from nor leave goes back to where it spawned.
 * @param {Agent} agent
 */
export function rescueIfTrapped(agent) {
  const { body, hunter, kind, walker, fighter } = agent;
  const { graph, node } = body;
  const isBusy =
    walker.aim !== STILL ||
    (hunter.target !== null && !hunter.isUnreachable) ||
    game.tick - fighter.attackedAt < RECENT_FIGHT_TICKS;
  if (isBusy || node < 0 || kind.trappedTicks === null || graph.regions === null) return;
  const isConfined = graph.regions.sizeAround(node) < PIT_SIZE || graph.flags[node] & SHUNNED;
  const home = isConfined ? nodeNear(graph, agent.home) : -1;
  if (home < 0 || mayReach(graph, node, home)) return;
  const known = confinements.get(agent);
  const since = known && game.tick - known.seenAt < ADRIFT_TICKS ? known.since : game.tick;
  confinements.set(agent, { since, seenAt: game.tick });
  if (game.tick - since >= kind.trappedTicks) rescue(agent, "trapped", [agent.home]);
}

/** To be called while the script loads. */
export function watchForBurials() {
  whenBlocksFill((cells) => {
    for (const agent of game.agents) {
      const refuge = agent.alive && reachesInto(agent.body, cells) ? wayOutOfBlocks(agent.body, cells) : null;
      if (refuge !== null) rescue(agent, "buried", [refuge, agent.home]);
    }
  });
}
