// A timid monster, or one with no attack, runs from whoever has hurt it. Once it is calm and they have gone, it walks home.

import { game, hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { errand } from "../mind/errand.mjs";
import { idle, interrupt, offerActivity, PRIORITY } from "../mind/mind.mjs";
import { goTo } from "../move/trip.mjs";
import { ignoreRules } from "../targets/choice.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @typedef {{culprit: Target, until: number, wasHit: boolean}} Fright */

const SAFE_BLOCKS = 16;
/** One run takes it this much farther from the culprit. */
const DASH_BLOCKS = 10;
/** It looks for another way once the culprit has moved this far. */
const SWERVE_BLOCKS = 3;
const LEAST_FRIGHT_TICKS = 48;
const DASH_SEARCH_STEPS = 900;
const HOMING_PACE = 0.5;

/** @type {WeakMap<Agent, Fright>} */
const frights = new WeakMap();
/** @type {WeakMap<Agent, WeakSet<Entity>>} Those whom it never goes to again. */
const bullies = new WeakMap();

export function fleeingFeature() {
  hooks.provoked.push((agent, culprit) => {
    if (!agent.kind.flees) return;
    bullies.set(agent, (bullies.get(agent) || new WeakSet()).add(culprit.entity));
    frighten(agent, culprit, true);
  });
  hooks.alarmed.push((agent, culprit) => frighten(agent, culprit, false));
  ignoreRules.push((agent, { entity }) => {
    const known = agent.kind.flees && bullies.get(agent);
    return Boolean(known && known.has(entity));
  });
  offerActivity(PRIORITY.retreat, (agent) => (agent.kind.flees && threatTo(agent) ? new Fleeing(agent) : null));
  offerActivity(PRIORITY.homing, offerHoming);
}

/** @param {Agent} agent @param {Target} culprit @param {boolean} wasHit */
function frighten(agent, culprit, wasHit) {
  if (agent.kind.blocksPerTick === 0) return;
  const ticks = Math.max(agent.kind.memoryTicks, LEAST_FRIGHT_TICKS);
  culprit.keepFor(ticks);
  frights.set(agent, { culprit, until: game.tick + ticks, wasHit });
  agent.wake();
}

/** The fright that it must run from now, or null. A hit makes it run from any distance. @param {Agent} agent */
function threatTo(agent) {
  const fright = frights.get(agent);
  if (!fright || game.tick >= fright.until || !fright.culprit.isPlaying || agent.hunter.isOrdered) return null;
  return fright.wasHit || distanceBetween(agent.body, fright.culprit.box) < SAFE_BLOCKS ? fright : null;
}

class Fleeing {
  /** @param {Agent} agent */
  constructor(agent) {
    this.name = "retreat";
    this.priority = PRIORITY.retreat;
    this.ignoresTargets = true;
    this.state = "retreat";
    this.reason = "frightened";
    this.agent = agent;
    /** @type {Trip | null} */
    this.dash = null;
    this.startedAt = { x: 0, y: 0, z: 0 };
  }

  enter() {}

  exit() {}

  think() {
    const { agent } = this;
    const { walker, body } = agent;
    const fright = threatTo(agent);
    const isRunning = this.dash !== null && walker.status === "moving";
    const isOutdated =
      fright !== null && this.dash !== null && distanceBetween(this.dash.to, fright.culprit.box) > SWERVE_BLOCKS;
    // One that is cornered has got nowhere, and stays until the culprit moves.
    const hasRunOut = !isRunning && distanceBetween(body, this.startedAt) > 1;
    if (fright !== null && (this.dash === null || isOutdated || hasRunOut)) {
      this.dash = dashFrom(agent, fright.culprit);
      this.startedAt = { x: body.x, y: body.y, z: body.z };
    }
    if (fright !== null) fright.wasHit = false;
    const status = this.dash === null ? "arrived" : goTo(walker, this.dash);
    if (status !== "moving" && fright === null) interrupt(agent, idle(agent, "safe"));
    else if (status === "arrived" && isRunning) agent.wake();
  }
}

/**
 * @param {Agent} agent @param {Target} culprit
 * @returns {Trip}
 */
function dashFrom({ body }, { box: { x, y, z } }) {
  const to = { x, y, z };
  const wanted = distanceBetween(body, to) + DASH_BLOCKS;
  const rateAt = (/** @type {Position} */ feet) => Math.max(0, wanted - distanceBetween(feet, to));
  return { to, rateAt, steps: DASH_SEARCH_STEPS };
}

/** @param {Agent} agent */
function offerHoming(agent) {
  const fright = agent.kind.flees && frights.get(agent);
  if (!fright || game.tick < fright.until) return null;
  const { culprit } = fright;
  culprit.keepFor(LEAST_FRIGHT_TICKS);
  if (culprit.isPlaying && distanceBetween(agent.home, culprit.box) < SAFE_BLOCKS) return null;
  frights.delete(agent);
  if (agent.kind.patrol.length > 0) return null;
  return errand(agent, {
    name: "homing",
    state: "walk",
    reason: "going-home",
    trip: { to: agent.home, pace: HOMING_PACE },
  });
}
