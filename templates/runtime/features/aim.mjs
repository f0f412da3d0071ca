// Picks a target by a rank other than nearness: how far along its lane it is, or its health.

import { rankings } from "../targets/choice.mjs";
import { agentOfModel } from "../targets/prey.mjs";

/** @import { Agent } from "../agent.mjs" */

/**
 * Optional features. Each says how many blocks a monster has left of its lane.
 * @type {((agent: Agent) => number)[]}
 */
export const laneMeasures = [];

/** Those on no lane come last, the nearest of them first. */
const OFF_LANE = 1e12;

export function aimFeature() {
  rankings.set("weakest", ({ entity }) => entity.hp);
  rankings.set("strongest", ({ entity }) => -entity.hp);
  rankings.set("first", ({ entity }) => {
    const agent = agentOfModel(entity);
    return Math.min(OFF_LANE, ...(agent ? laneMeasures.map((measure) => measure(agent)) : []));
  });
}
