// Nobody waits while there is a free place to strike from, and no kind is shut out by the others.

import { bearing, distance, gapBetween } from "../geometry.mjs";
import { chosen } from "../measures.mjs";
import { findFreePlace, isInReach } from "./places.mjs";
import { sceneOf } from "./scene.mjs";

/** @import {Judge, Kind, Watched} from "../trial.js" */
/** @import {Prey} from "./prey.mjs" */
/** @import {Scene} from "./scene.mjs" */

/** A walk may take this many times as long as at full speed. */
export const WALK_SLACK = 1.5;
/** A door for one lets 100 monsters through in 35 s. */
export const DOOR_SECONDS = 0.35;
/** For a new monster to look round, and for anyone to notice that its target has stopped. */
const NOTICE_SECONDS = 1;
/** For those who stand in the only way to a free place to move, or to be squeezed past. */
const MAKING_WAY_SECONDS = 4;
/** Of each kind, only the nearest waiters are followed. If a place stays free, one of them should have taken it. */
const FOLLOWED_WAITERS = 3;
/** A place may be kept for one of another kind that is this near, and comes nearer by at least this step. */
const CLAIM_BLOCKS = 8;
const APPROACH_STEP = 0.25;
/** Stands for the gap of a monster that is landing hits. */
const STRIKING = -1;

/**
 * @typedef {object} Ring What has happened round one standing target.
 * @property {object} anchor
 * @property {Map<Watched, number>} bearings
 * @property {Map<Watched, number>} nearest
 * @property {number} filledAt
 * @property {Map<string, number>} approachedAt By kind.
 */

/** @param {Kind} kind @param {number} blocks */
export const walkSeconds = ({ speed }, blocks) => (blocks > 0 ? (WALK_SLACK * blocks) / speed : 0);

/** Whether its targets and the map have been as they are for a moment. @param {Scene} scene @param {Watched} watched */
function isCalmFor(scene, watched) {
  const quarries = scene.quarriesOf(watched);
  const since = Math.max(scene.changedAt, scene.pastOf(watched).bornAt, ...quarries.map((prey) => prey.standsSince));
  return quarries.length > 0 && scene.run.time - since >= NOTICE_SECONDS;
}

/** @type {Judge} */
export function fillsPlaces(check, run) {
  const scene = sceneOf(run);
  /** @type {Map<Watched, {since: number, allowed: number, wasBlocked: boolean}>} */
  let clocks = new Map();
  /** @type {WeakMap<Prey, Ring>} */
  const rings = new WeakMap();

  /** Forgotten when the prey moves, but for the side that each monster first came from. @param {Prey} prey */
  function ringOf(prey) {
    let ring = rings.get(prey);
    if (ring?.anchor !== prey.anchor) {
      const bearings = ring?.bearings ?? new Map();
      ring = { anchor: prey.anchor, bearings, nearest: new Map(), filledAt: 0, approachedAt: new Map() };
      rings.set(prey, ring);
    }
    return ring;
  }

  /** Only coming nearer than ever since its last hit counts, so that stepping in and out buys no time. @param {Watched} watched */
  function noteApproach(watched) {
    const hunted = scene.quarriesOf(watched);
    for (const prey of hunted.length > 0 ? hunted : scene.prey.values()) {
      const ring = ringOf(prey);
      const gap = gapBetween(watched.box, prey.footing);
      const nearest = ring.nearest.get(watched) ?? Infinity;
      if (hunted.length > 0 && !ring.bearings.has(watched))
        ring.bearings.set(watched, bearing(prey.feet, watched.feet));
      if (isBusy(watched)) {
        if (nearest !== STRIKING) ring.filledAt = run.time;
        ring.nearest.set(watched, STRIKING);
      } else if (nearest === STRIKING) ring.nearest.set(watched, Infinity);
      else if (gap < Math.min(nearest - APPROACH_STEP, CLAIM_BLOCKS)) {
        ring.nearest.set(watched, gap);
        ring.approachedAt.set(watched.kind, run.time);
        if (isInReach(scene, watched, prey)) ring.filledAt = run.time;
      }
    }
  }

  /** When a place was last taken, or could have been meant for another kind or for one that died. @param {Watched} watched @param {Prey} prey */
  function lastExcuse({ kind }, prey) {
    const { filledAt, approachedAt } = ringOf(prey);
    const claims = [...approachedAt].map(([other, time]) => (other === kind ? 0 : time));
    return Math.max(filledAt, ...claims, ...scene.lostAt.values());
  }

  /** @param {Watched} watched */
  function isBusy(watched) {
    return run.time - scene.pastOf(watched).struckAt <= scene.kindOf(watched).longest_pause;
  }

  /** @param {Watched} watched */
  const isWaiting = (watched) =>
    scene.kindOf(watched).speed > 0 &&
    !isBusy(watched) &&
    isCalmFor(scene, watched) &&
    scene.quarriesOf(watched).every(({ inAirAt }) => run.time - inAirAt > NOTICE_SECONDS);

  function nearestWaiters() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @param {Watched} watched */
    const away = (watched) => distance(watched.feet, scene.quarriesOf(watched)[0].feet);
    return chosen(check, run.living)
      .filter(isWaiting)
      .sort((a, b) => +clocks.has(b) - +clocks.has(a) || away(a) - away(b))
      .filter((watched) => {
        const group = `${watched.kind} ${scene.quarriesOf(watched)[0].name}`;
        const count = (counts.get(group) ?? 0) + 1;
        counts.set(group, count);
        return count <= FOLLOWED_WAITERS;
      });
  }

  return () => {
    scene.update();
    if (!scene.isSampleTick) return { holds: true, nobody: true };
    run.living.forEach(noteApproach);
    const running = new Map();
    for (const watched of nearestWaiters()) {
      const kind = scene.kindOf(watched);
      const quarries = scene.quarriesOf(watched);
      const ways = [];
      for (const prey of quarries) {
        const way = findFreePlace(scene, watched, prey, ringOf(prey).bearings.get(watched) ?? 0);
        if (!way) break;
        ways.push(way);
      }
      if (ways.length < quarries.length) continue;
      scene.judged.add(check.check);
      let clock = clocks.get(watched);
      if (!clock || quarries.some((prey) => lastExcuse(watched, prey) > (clock?.since ?? 0))) {
        const walk = walkSeconds(kind, Math.max(...ways.map(({ blocks }) => blocks)));
        const allowed = Math.max(check.seconds, NOTICE_SECONDS + kind.first_strike + walk);
        clock = { since: run.time, allowed, wasBlocked: false };
      }
      running.set(watched, clock);
      clock.wasBlocked ||= ways.some(({ isBlocked }) => isBlocked);
      const queue = clock.wasBlocked ? MAKING_WAY_SECONDS + DOOR_SECONDS * run.living.length : 0;
      if (run.time - clock.since > clock.allowed + queue) {
        return { holds: false, culprit: watched, found: [run.time - clock.since, ways[0].place, quarries[0].name] };
      }
    }
    clocks = running;
    return { holds: true, nobody: chosen(check, run.monsters).length === 0 };
  };
}

/** @type {Judge} */
export function kindsStrike(check, run) {
  const scene = sceneOf(run);
  /** @type {Set<string>} */
  const struck = new Set();
  /** @type {Map<Watched, {since: number, allowed: number}>} */
  let clocks = new Map();

  /** @param {Watched} watched @param {number} steps */
  function startClock(watched, steps) {
    const kind = scene.kindOf(watched);
    const isOpen = scene.quarriesOf(watched).every((prey) => scene.isWayOpen(watched, prey.feet));
    const queue = isOpen ? 0 : DOOR_SECONDS * (run.living.length - 1);
    return { since: run.time, allowed: Math.max(check.seconds, kind.longest_pause) + walkSeconds(kind, steps) + queue };
  }

  return () => {
    scene.update();
    if (!scene.isSampleTick) return { holds: true, nobody: true, pending: clocks.size > 0 };
    for (const watched of run.monsters) if (scene.pastOf(watched).struckAt >= check.after) struck.add(watched.kind);
    const running = new Map();
    for (const watched of chosen(check, run.living)) {
      if (struck.has(watched.kind) || !isCalmFor(scene, watched)) continue;
      const steps = Math.max(...scene.quarriesOf(watched).map((prey) => scene.stepsTo(watched, prey)));
      if (steps === Infinity) continue;
      scene.judged.add(check.check);
      let clock = clocks.get(watched);
      // The one whose turn it was may have been killed before it could strike.
      if (!clock || (scene.lostAt.get(watched.kind) ?? 0) > clock.since) clock = startClock(watched, steps);
      running.set(watched, clock);
      if (run.time - clock.since > clock.allowed) {
        return { holds: false, culprit: watched, found: [watched.kind, run.time - clock.since] };
      }
    }
    clocks = running;
    return { holds: true, nobody: chosen(check, run.monsters).length === 0, pending: clocks.size > 0 };
  };
}
