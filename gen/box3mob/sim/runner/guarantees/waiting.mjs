// Nobody waits while there is a free place to strike from, and no kind is shut out by the others.

import { bearing, distance } from "../geometry.mjs";
import { chosen } from "../measures.mjs";
import { findFreePlace, isInReach } from "./places.mjs";
import { sceneOf } from "./scene.mjs";

/** @import {Judge, Kind, Watched} from "../trial.js" */
/** @import {Prey, Scene} from "./scene.mjs" */

/** A walk may take this many times as long as at full speed. */
export const WALK_SLACK = 1.5;
/** A door for one lets 100 monsters through in 35 s. */
export const DOOR_SECONDS = 0.35;
/** For a new monster to look round, and for anyone to notice that its target has stopped. */
const NOTICE_SECONDS = 1;
/** Of each kind, only the nearest waiters are followed. If a place stays free, one of them should have taken it. */
const FOLLOWED_WAITERS = 3;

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
  /** @type {Map<Watched, {since: number, allowed: number}>} */
  let clocks = new Map();
  /** @type {WeakMap<Prey, {anchor: object, arrived: Set<Watched>, filledAt: number, bearings: Map<Watched, number>}>} */
  const rings = new WeakMap();

  /** @param {Prey} prey */
  function ringOf(prey) {
    const ring = rings.get(prey) ?? { anchor: prey.anchor, arrived: new Set(), filledAt: 0, bearings: new Map() };
    if (ring.anchor !== prey.anchor) Object.assign(ring, { anchor: prey.anchor, arrived: new Set() });
    rings.set(prey, ring);
    return ring;
  }

  /** A monster counts once, so that stepping in and out of reach buys no time. @param {Watched} watched */
  function noteArrival(watched) {
    for (const prey of scene.quarriesOf(watched)) {
      const ring = ringOf(prey);
      if (!ring.bearings.has(watched)) ring.bearings.set(watched, bearing(prey.feet, watched.feet));
      if (ring.arrived.has(watched) || !(isInReach(scene, watched, prey) || isBusy(watched))) continue;
      ring.arrived.add(watched);
      ring.filledAt = run.time;
    }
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
    run.living.forEach(noteArrival);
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
      if (!clock || quarries.some((prey) => ringOf(prey).filledAt > (clock?.since ?? 0))) {
        const walk = walkSeconds(kind, Math.max(...ways.map(({ blocks }) => blocks)));
        const allowed = Math.max(check.seconds, NOTICE_SECONDS + kind.first_strike + walk);
        clock = { since: run.time, allowed };
      }
      running.set(watched, clock);
      if (run.time - clock.since > clock.allowed) {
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
    // Round a corner there may be a door, and a queue at it.
    const isHidden = scene
      .quarriesOf(watched)
      .some((prey) => !scene.obstacles.isInPlainSight(watched.box, prey.footing));
    const queue = isHidden ? DOOR_SECONDS * (run.living.length - 1) : 0;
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
      const clock = clocks.get(watched) ?? startClock(watched, steps);
      running.set(watched, clock);
      if (run.time - clock.since > clock.allowed) {
        return { holds: false, culprit: watched, found: [watched.kind, run.time - clock.since] };
      }
    }
    clocks = running;
    return { holds: true, nobody: chosen(check, run.monsters).length === 0, pending: clocks.size > 0 };
  };
}
