// An idle monster walks its places in a loop, and takes the loop up again after a fight.

import { findRoom } from "../body/room.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { errand } from "../mind/errand.mjs";
import { offerActivity, PRIORITY } from "../mind/mind.mjs";
import { nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { findSpots } from "./places.mjs";

/** @import { Agent } from "../agent.mjs" */

/** After a stop that it cannot reach, it waits this long before it tries the next. */
const PATROL_RETRY_TICKS = 16;

/** @type {Map<string, Position[]>} */
const loopsByKind = new Map();
/** @type {WeakMap<Agent, {stop: number, leaveAt: number}>} */
const rounds = new WeakMap();

/** @param {Settings} settings */
export function patrolFeature({ kinds }) {
  hooks.start.push(() => {
    for (const kind of kinds) {
      const loop = findSpots(kind.patrol).map(({ point }) => point);
      if (loop.length > 0) loopsByKind.set(kind.name, loop);
    }
  });
  offerActivity(PRIORITY.patrol, offerPatrol);
}

/** @param {Agent} agent */
function offerPatrol(agent) {
  const { kind, body } = agent;
  const loop = loopsByKind.get(kind.name);
  if (!loop || agent.mind.activity.priority > PRIORITY.idle) return null;
  const round = rounds.get(agent) || { stop: nearestStop(body, loop), leaveAt: 0 };
  rounds.set(agent, round);
  if (game.tick < round.leaveAt) return null;
  // The entity that marks a stop may itself be in the way.
  const to = findRoom(kind, loop[round.stop], agent) || loop[round.stop];
  return errand(agent, {
    name: "patrol",
    state: "walk",
    reason: "patrol",
    trip: { to },
    // Its leash is tied to wherever it leaves its round. A pit that it was knocked into does not count.
    along() {
      const stop = nodeNear(body.graph, to);
      if (kind.flies || (stop >= 0 && mayReach(body.graph, body.node, stop))) agent.setHome(body);
    },
    finish(arrived) {
      round.stop = (round.stop + 1) % loop.length;
      if (!arrived || loop.length === 1) round.leaveAt = game.tick + PATROL_RETRY_TICKS;
    },
  });
}

/** @param {Position} from @param {Position[]} loop */
function nearestStop(from, loop) {
  const distances = loop.map((point) => distanceBetween(from, point));
  return distances.indexOf(Math.min(...distances));
}
