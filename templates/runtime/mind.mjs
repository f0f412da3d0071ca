// What a monster decides, a few times a second. In between it only walks towards its aim.

import { game, hooks } from "./game.mjs";
import { hunt } from "./hunt/hunt.mjs";
import { retreatIfOutmatched } from "./hunt/retreat.mjs";
import { chooseTarget, setQuarry } from "./hunt/targets.mjs";
import { STILL, setState } from "./monster/agent.mjs";
import { SHUNNED } from "./nav/graph.mjs";
import { halt } from "./steer/aim.mjs";
import { runErrand, startErrand } from "./steer/errands.mjs";
import { rescueIfTrapped } from "./steer/recovery.mjs";

/** @import { Agent } from "./monster/agent.mjs" */

const NEAR_GAP = 8;
const NEAR_THINK_TICKS = 3;
const FAR_THINK_TICKS = 8;
/** One in a large pack has others to do the hunting for it. */
const DISTANT_GAP = 14;
const LARGE_PACK = 16;
const DISTANT_THINK_TICKS = 12;
const ESCAPE_RETRY_TICKS = 64;

/** @param {Agent} agent */
export function think(agent) {
  agent.graphVersion = agent.graph.version;
  // Each monster has its own beat, so that those spawned together do not all think on one tick.
  let interval = agent.gap < NEAR_GAP && !agent.queued ? NEAR_THINK_TICKS : FAR_THINK_TICKS;
  if (agent.gap > DISTANT_GAP && agent.pack !== null && agent.pack.size > LARGE_PACK) interval = DISTANT_THINK_TICKS;
  agent.thinkAt = game.tick + interval - ((game.tick + agent.number) % interval);
  const { provokedBy } = agent;
  agent.provokedBy = null;
  for (const overrule of hooks.overrule) if (overrule(agent)) return;
  if (provokedBy !== null) retreatIfOutmatched(agent, provokedBy);
  if (agent.errand !== null && agent.errand.ignoresTargets) setQuarry(agent, null);
  else chooseTarget(agent);
  if (!agent.alive) return;
  if (agent.errand !== null) runErrand(agent, agent.errand);
  else if (agent.pack !== null) hunt(agent, agent.pack);
  else idle(agent);
  if (agent.alive && agent.node >= 0 && (agent.hopeless || agent.quarry === null)) rescueIfTrapped(agent);
  else agent.trappedSince = Infinity;
}

/** @param {Agent} agent */
function idle(agent) {
  const { graph } = agent;
  if (agent.aim !== STILL || agent.state !== "idle") setState(agent, "idle", "no-target");
  halt(agent);
  if (agent.kind.blocksPerTick === 0) return;
  if (graph.flags[agent.node] & SHUNNED && game.tick >= agent.retryAt) {
    agent.retryAt = game.tick + ESCAPE_RETRY_TICKS;
    const rate = (/** @type {number} */ node) => graph.flags[node] & SHUNNED;
    startErrand(agent, {
      to: agent.home,
      rate,
      state: "walk",
      reason: "bad-ground",
      ignoresTargets: false,
      finish() {},
    });
    return;
  }
  for (const occupy of hooks.idle) if (occupy(agent)) return;
}
