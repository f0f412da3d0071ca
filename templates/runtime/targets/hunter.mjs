// A monster's target, and what it remembers of those who have hurt it.

import { emit } from "../events.mjs";
import { game, hooks, LONG_AGO } from "../game.mjs";
import { gapBetween, ZERO } from "../geometry.mjs";
import { Pack } from "./pack.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Prey } from "./prey.mjs" */
/** @import { Target } from "./target.mjs" */

// Its part in the ring round its target.
export const OUTSIDE = 0;
export const ASKING = 1;
export const ADMITTED = 2;

const BARRED_TICKS = 80;

export class Hunter {
  constructor() {
    /** @type {Target | null} */
    this.target = null;
    /** @type {Pack | null} */
    this.pack = null;
    /** From its body to its target's footing. */
    this.gap = Infinity;
    this.isUnreachable = false;
    this.isOrdered = false;
    /** False while its target is not where it believes. */
    this.isAware = true;
    /** @type {Prey | null} */
    this.prey = null;
    /** @type {WeakMap<Target, number> | null} When its leash last kept it from each. Regions know nothing of that. */
    this.barredAt = null;
    /** It notices targets at any distance, and through walls. */
    this.isRelentless = false;
    this.changedAt = LONG_AGO;
    this.lookAt = 0;
    /** When and where it last saw its target within range. */
    this.sighting = { at: LONG_AGO, x: 0, y: 0, z: 0 };
    /** @type {Map<Target, {damage: number, at: number}> | null} */
    this.threats = null;
    /** @type {Target | null} Who has hurt it since it last thought. */
    this.provoker = null;
    /** @type {Target | null} One that has driven it off. */
    this.feared = null;

    this.admission = OUTSIDE;
    /** The side from which it came to the ring, and to which forming of it. */
    this.bearing = ZERO;
    this.formation = -1;
    /** The ring's `changes` when it last looked for a place to wait. */
    this.seenChanges = -1;
  }

  /** @param {Box} body @param {Target} target */
  measureGap(body, target) {
    this.gap = gapBetween(body, target.footing);
    return this.gap;
  }

  /** @param {Target} target */
  noteSighting({ box: { x, y, z } }) {
    const { sighting } = this;
    sighting.at = game.tick;
    sighting.x = x;
    sighting.y = y;
    sighting.z = z;
  }

  /** @param {boolean} isAware */
  setAware(isAware) {
    this.isAware = isAware;
  }

  lookAgain() {
    this.lookAt = 0;
  }

  makeRelentless() {
    this.isRelentless = true;
  }

  /** @param {Target} target */
  fear(target) {
    this.feared = target;
  }
}

/**
 * Also to be called when the monster's kind has changed, with the target that it has.
 * @param {Agent} agent @param {Target | null} target
 */
export function setTarget(agent, target) {
  const { hunter } = agent;
  const before = hunter.target;
  if (target === null && before === null) return;
  if (hunter.pack) hunter.pack.remove(agent);
  hunter.target = target;
  hunter.pack = target && packFor(agent, target);
  if (hunter.pack) hunter.pack.add(agent);
  hunter.admission = OUTSIDE;
  hunter.formation = -1;
  agent.walker.setOpponent(target);
  agent.wake();
  if (target === before) return;
  hunter.isUnreachable = false;
  hunter.isOrdered = false;
  hunter.isAware = true;
  hunter.gap = Infinity;
  hunter.changedAt = game.tick;
  if (target) hunter.noteSighting(target);
  if (!agent.alive) return;
  if (target && !before) for (const hook of hooks.cue) hook(agent, "notice");
  emit("target", { monster: agent.handle, target: target && target.entity });
}

/** @param {Agent} agent @param {Target} target */
function packFor({ kind, body }, target) {
  return target.packs.get(kind) || new Pack(target, kind, body.way);
}

/**
 * Whether there may be a route to somewhere that a target can be struck from.
 * @param {Agent} agent @param {Target} target
 */
export function mayGetAt(agent, target) {
  if (target === agent.hunter.target && agent.hunter.isUnreachable) return false;
  const barredAt = agent.hunter.barredAt && agent.hunter.barredAt.get(target);
  if (typeof barredAt === "number" && game.tick - barredAt < BARRED_TICKS) return false;
  const { pilot } = agent.walker;
  if (pilot !== null && (agent.kind.flies || agent.body.isAloft) && pilot.mayGetAt(target)) return true;
  const { beacon } = packFor(agent, target);
  beacon.refresh();
  return beacon.mayReachFrom(agent.body.node);
}

/** @param {Agent} agent @param {boolean} isUnreachable */
export function noteUnreachable({ hunter, handle, walker }, isUnreachable) {
  const isNews = isUnreachable && !hunter.isUnreachable;
  hunter.isUnreachable = isUnreachable;
  if (isUnreachable && hunter.target && walker.fence)
    hunter.barredAt = (hunter.barredAt || new WeakMap()).set(hunter.target, game.tick);
  if (isNews && hunter.target) emit("unreachable", { monster: handle, target: hunter.target.entity });
}
