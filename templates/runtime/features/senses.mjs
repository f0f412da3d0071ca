// A monster with `must_see` knows only what it sees and hears. When its target slips away it goes to where that was
// last, looks round, and gives up.

import { game, hooks, LARGE_CROWD, LONG_AGO } from "../game.mjs";
import { distanceBetween, flatLength, turnBetween } from "../geometry.mjs";
import { idle, interrupt, offerActivity, PRIORITY } from "../mind/mind.mjs";
import { stop } from "../move/settle.mjs";
import { goTo } from "../move/trip.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { dependsOnSenses, distanceTo, perceives, senses } from "../targets/choice.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** The share of its hearing at which each gait is heard. */
const LOUDNESS = { "": 0, crouch: 0, walk: 0.5, run: 1 };
/** In blocks per tick. Slower than this, a player makes no sound whatever keys they hold. */
const QUIET_SPEED = 0.02;
const FIGHT_NOISE_TICKS = 16;
/** A target that is this near to where it was last seen is hunted as usual: both come to the same. */
const BELIEF_BLOCKS = 0.75;
const CROWD_WATCH_TICKS = 4;
const GLANCES = 4;
const GLANCE_TICKS = 8;
const ON_THE_TRAIL = { state: "search", reason: "last-seen" };
const LOOKING_ROUND = { state: "search", reason: "looking-round" };

/** @type {WeakMap<Target, number>} When each player last hurt a monster. */
const foughtAt = new WeakMap();
/** @type {Set<Agent>} */
const watchers = new Set();

export function sensesFeature() {
  senses.push(hears, sees);
  hooks.spawn.push((agent) => agent.kind.mustSee && watchers.add(agent));
  hooks.gone.push((agent) => watchers.delete(agent));
  hooks.provoked.push((_, culprit) => foughtAt.set(culprit, game.tick));
  hooks.think.push((agent) => agent.kind.mustSee && watchTarget(agent));
  hooks.tick.push(() => {
    const ticks = watchers.size < LARGE_CROWD ? 1 : CROWD_WATCH_TICKS;
    for (const agent of watchers)
      if (!game.paused && (game.tick + agent.number) % ticks < game.elapsed) watchTarget(agent);
  });
  offerActivity(PRIORITY.search, (agent) => (agent.hunter.isAware ? null : new Seeking(agent)));
}

/** @param {Target} target */
function isInvisible({ entity: { player } }) {
  return Boolean(player && player.invisible);
}

/** @param {Agent} agent @param {Target} target */
function sees({ kind, body, hunter }, target) {
  const { box } = target;
  if (kind.halfViewRadians === 0 || isInvisible(target) || distanceTo(body, target) > kind.followRange) return false;
  // It keeps its eyes on its target, whichever way its route turns it.
  const isWatched = target === hunter.target && hunter.isAware;
  const aside = Math.abs(turnBetween(body.look.heading, Math.atan2(box.z - body.z, box.x - body.x)));
  return (isWatched || aside <= kind.halfViewRadians) && hasClearLine(body, box);
}

/** @param {Agent} agent @param {Target} target */
function hears({ kind, body }, target) {
  const { player } = target.entity;
  if (!player || kind.hearingRange === 0) return false;
  const isFighting = game.tick - (foughtAt.get(target) || LONG_AGO) < FIGHT_NOISE_TICKS;
  const isMoving = flatLength(target.velocityX, target.velocityZ) > QUIET_SPEED;
  const loudness = isFighting ? 1 : isMoving ? LOUDNESS[player.walkState] : 0;
  return loudness > 0 && distanceTo(body, target) <= loudness * kind.hearingRange;
}

/** @param {Agent} agent */
function watchTarget(agent) {
  const { hunter, body } = agent;
  const { target, sighting } = hunter;
  if (target === null) return;
  if (perceives(agent, target)) hunter.noteSighting(target);
  // Over ground only, so that a jump on the spot does not count.
  const hasStayed =
    flatLength(target.box.x - sighting.x, target.box.z - sighting.z) < BELIEF_BLOCKS &&
    Math.abs(target.footing.y - sighting.y) < 4;
  const isTangible = !isInvisible(target) || game.tick - body.hurtAt < 2 * FIGHT_NOISE_TICKS;
  const isAware =
    !dependsOnSenses(agent) ||
    sighting.at === game.tick ||
    (hasStayed && isTangible && (hunter.isAware || game.tick - sighting.at <= CROWD_WATCH_TICKS));
  if (isAware === hunter.isAware) return;
  hunter.setAware(isAware);
  agent.wake();
}

class Seeking {
  /** @param {Agent} agent */
  constructor(agent) {
    this.name = "search";
    this.priority = PRIORITY.search;
    this.ignoresTargets = false;
    this.state = ON_THE_TRAIL.state;
    this.reason = ON_THE_TRAIL.reason;
    this.agent = agent;
    this.seenAt = Number.NaN;
    /** @type {Trip[]} To the place, and failing that to as near as it can get. None once it is there. */
    this.trips = [];
    this.glances = 0;
    this.glanceAt = 0;
  }

  enter() {}

  exit() {}

  think() {
    const { agent } = this;
    const { hunter, walker, kind } = agent;
    const { target, isAware, sighting } = hunter;
    const hasGivenUp = this.glances > GLANCES || kind.leashRange !== null || kind.memoryTicks === 0;
    if (target === null ? hasGivenUp : isAware) {
      interrupt(agent, idle(agent, "no-target"));
      walker.halt();
      return;
    }
    if (sighting.at !== this.seenAt) this.setOut(sighting);
    let status = "unreachable";
    while (this.trips.length > 0 && status === "unreachable") {
      status = goTo(walker, this.trips[0]);
      if (status !== "moving") this.trips = status === "arrived" ? [] : this.trips.slice(1);
    }
    this.reason = (status === "moving" ? ON_THE_TRAIL : LOOKING_ROUND).reason;
    if (status !== "moving" && stop(walker) !== "moving") this.glance();
  }

  /** @param {Position & {at: number}} sighting */
  setOut({ x, y, z, at }) {
    const to = { x, y, z };
    const rateAt = (/** @type {Position} */ feet) => distanceBetween(feet, to);
    this.seenAt = at;
    this.trips = [{ to }, { to, rateAt, pull: 2 }];
    this.glances = 0;
  }

  glance() {
    const { body } = this.agent;
    const { heading, faceAngle } = body.look;
    if (game.tick < this.glanceAt || heading !== faceAngle) return;
    this.glanceAt = game.tick + GLANCE_TICKS;
    if (++this.glances <= GLANCES || this.agent.hunter.target !== null)
      body.face(body.x - Math.sin(heading), body.z + Math.cos(heading));
  }
}
