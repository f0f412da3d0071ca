// An idle monster walks its places in a loop, and takes the loop up again after a fight.

import { game, hooks } from "../game.mjs";
import { findRoom } from "../monster/room.mjs";
import { navigation } from "../nav/ways.mjs";
import { startErrand } from "../steer/errands.mjs";
import { findSpots } from "./places.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Spot } from "./places.mjs" */

/** After a stop that it cannot reach, it waits this long before it tries the next. */
const PATROL_RETRY_TICKS = 16;

/** @type {Map<PlaceSetting[], Spot[]>} */
const loops = new Map();
/** @type {WeakMap<Agent, {stop: number, leaveAt: number}>} */
const rounds = new WeakMap();

export function patrolFeature() {
  hooks.idle.push(patrol);
  // Its leash is tied to wherever it leaves its round.
  hooks.overrule.push((agent) => {
    if (agent.errand && agent.errand.reason === "patrol") agent.home = { x: agent.x, y: agent.y, z: agent.z };
    return false;
  });
}

/** @param {Agent} agent */
function patrol(agent) {
  const { kind } = agent;
  const loop = loops.get(kind.patrol) || findSpots(kind.patrol);
  loops.set(kind.patrol, loop);
  if (loop.length === 0) return false;
  const round = rounds.get(agent) || { stop: 0, leaveAt: 0 };
  rounds.set(agent, round);
  if (game.tick < round.leaveAt) return true;
  const { point } = loop[round.stop];
  startErrand(agent, {
    // The entity that marks a stop may itself be in the way.
    to: findRoom(kind, navigation.settings[kind.way].cells, point, agent) || point,
    state: "walk",
    reason: "patrol",
    ignoresTargets: false,
    finish(arrived) {
      round.stop = (round.stop + 1) % loop.length;
      if (arrived && loop.length > 1) agent.thinkAt = 0;
      else round.leaveAt = game.tick + PATROL_RETRY_TICKS;
    },
  });
  return true;
}
