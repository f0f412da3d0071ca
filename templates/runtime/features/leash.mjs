// A monster that is drawn too far from home, or loses its fight, walks back and is whole again. Until it is home it
// takes no damage and no target, so that stepping in and out of its range wins nothing. For as long as its target is in
// its ground, it stays there too.

import { rescue } from "../api/rescue.mjs";
import { GRAIN } from "../body/pair.mjs";
import { findRoom } from "../body/room.mjs";
import { knockbackLimits } from "../combat/attacks.mjs";
import { emit } from "../events.mjs";
import { game, hooks, LONG_AGO } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { errand } from "../mind/errand.mjs";
import { offerActivity, PRIORITY } from "../mind/mind.mjs";
import { outmatchedBy } from "../mind/retreat.mjs";
import { setFence } from "../move/planner.mjs";
import { ignoreRules } from "../targets/choice.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */

const HOME_BLOCKS = 3;
const CALM_TICKS = 32;
/** Its routes and places keep this far inside the leash, so that no sidestep takes it out. */
const FENCE_MARGIN = 0.5;
/** With its target still in its ground, it has been drawn away only if it is this far out. */
const THROWN_OUT_BLOCKS = 3;
/** A victim goes no further than this many ticks at the speed that it is thrown with. */
const FLIGHT_TICKS = 10;
const THROWING_MARGIN = 1;

/** @type {WeakMap<Agent, number>} */
const resetsAt = new WeakMap();

export function leashFeature() {
  ignoreRules.push(isBeyondLeash);
  knockbackLimits.push(mostKnockback);
  offerActivity(PRIORITY.return, (agent) => {
    const { leashRange } = agent.kind;
    if (leashRange === null) return null;
    const { target } = agent.hunter;
    const isFenced = target !== null && !isBeyondLeash(agent, target);
    setFence(
      agent.walker,
      isFenced ? Object.assign({ range: Math.max(0, leashRange - FENCE_MARGIN) }, agent.home) : null,
    );
    const isDrawnAway =
      target !== null && distanceBetween(agent.body, agent.home) > leashRange + (isFenced ? THROWN_OUT_BLOCKS : 0);
    return isDrawnAway || outmatchedBy(agent) !== null || isFightOver(agent) ? goHome(agent) : null;
  });
}

/** @param {Agent} agent @param {Target} target */
function isBeyondLeash({ kind, home }, target) {
  return distanceBetween(home, target.footing) > huntingRange(kind);
}

/** @param {KindSettings} kind */
function huntingRange({ leashRange, ranged }) {
  return leashRange === null ? Infinity : leashRange + (ranged ? ranged.range / 2 : 0);
}

/**
 * If it threw its target out of its ground, it would follow, and reset by its own doing.
 * @param {Agent} agent @param {Box} victim @param {number} towardsX @param {number} towardsZ
 */
function mostKnockback({ kind, home }, { x, z }, towardsX, towardsZ) {
  const along = (x - home.x) * towardsX + (z - home.z) * towardsZ;
  const across = (x - home.x) * towardsZ - (z - home.z) * towardsX;
  const edge = Math.sqrt(Math.max(0, Math.max(0, huntingRange(kind) - THROWING_MARGIN) ** 2 - across ** 2));
  return Math.max(0, edge - along) / FLIGHT_TICKS;
}

/** @param {Agent} agent */
function isFightOver(agent) {
  const { kind, body, hunter, mind } = agent;
  const hasFought = hunter.changedAt > (resetsAt.get(agent) || LONG_AGO);
  if (
    hunter.target !== null ||
    mind.activity.priority > PRIORITY.idle ||
    !hasFought ||
    game.tick - body.hurtAt < CALM_TICKS
  )
    return false;
  return (
    body.hp < body.model.maxHp - GRAIN ||
    distanceBetween(body, agent.home) > HOME_BLOCKS + kind.wanderRange + kind.altitude
  );
}

/** @param {Agent} agent */
function goHome(agent) {
  const { body } = agent;
  return errand(agent, {
    name: "return",
    state: "return",
    reason: "leash",
    // Somebody may have built on its home.
    trip: { to: findRoom(agent.kind, agent.home, agent) || agent.home },
    enter() {
      resetsAt.set(agent, game.tick);
      setFence(agent.walker, null);
      body.setInvulnerable(true);
      body.makeWhole(body.model.maxHp);
      for (const hook of hooks.reset) hook(agent);
    },
    exit: () => body.setInvulnerable(false),
    finish(arrived) {
      if (!arrived && agent.kind.blocksPerTick > 0) rescue(agent, "trapped", [agent.home]);
      if (agent.alive) emit("reset", { monster: agent.handle });
    },
  });
}
