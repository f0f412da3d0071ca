// A pilot's route: asking for one within the budget, keeping to it, and keeping its altitude on the way.

import { game } from "../game.mjs";
import { clamp, distanceBetween, flatLength } from "../geometry.mjs";
import { lengthFrom } from "../nav/airline.mjs";
import { searchIn } from "../nav/airsearch.mjs";
import { FLOWN } from "../nav/airspace.mjs";
import { stepsAllowed } from "../nav/budget.mjs";

/** @import { Quest } from "../nav/airsearch.mjs" */
/** @import { Pilot } from "./pilot.mjs" */

/** It looks this many ticks ahead for the ground under its course, and at least this many blocks. */
const CRUISE_TICKS = 14;
const CRUISE_BLOCKS = 4;
/** It comes down to a low point no more steeply than this. */
const GLIDE_SLOPE = 1.2;
/** A route with more corners ahead may be following the target in circles. */
const MOST_EXTENDED_CORNERS = 12;
const ON_COURSE_BLOCKS = 0.04;

/** @type {Map<Pilot, {quest: Quest, version: number, job: Iterator<undefined, Position[] | null> | null}>} In turn. */
const flightRequests = new Map();

/** It keeps to the route that it has until the new one is ready. @param {Pilot} pilot @param {Quest} quest */
export function requestCourse(pilot, quest) {
  if (flightRequests.has(pilot)) return;
  pilot.askedAt = game.tick;
  flightRequests.set(pilot, { quest, version: -1, job: null });
  serveCourses();
}

/** @param {Pilot} pilot */
export function isAwaitingCourse(pilot) {
  return flightRequests.has(pilot);
}

export function serveCourses() {
  for (const [pilot, request] of flightRequests) {
    if (stepsAllowed() <= 0) return;
    const { space, origin } = pilot;
    if (request.job === null) {
      request.version = space.version;
      request.job = searchIn(space, false).find(Object.assign({}, origin), request.quest);
    }
    const outcome = request.job.next();
    if (!outcome.done) return;
    // An edit during the search may have misled it, so such a failure counts as half of one.
    const failures = outcome.value ? 0 : pilot.failures + (request.version === space.version ? 1 : 0.5);
    setCourse(pilot, outcome.value || []);
    pilot.failures = failures;
    pilot.walker.agent.wake();
  }
}

/** @param {Pilot} pilot @param {Position[]} corners The first is where it begins. @param {number} leg */
export function setCourse(pilot, corners, leg = 1) {
  flightRequests.delete(pilot);
  pilot.corners = corners;
  pilot.corner = leg;
  pilot.checkedVersion = -1;
  pilot.failures = 0;
}

/** Goes straight to a point if the way is clear. @param {Pilot} pilot @param {Position} to */
export function flyStraight(pilot, to) {
  if (!pilot.space.isClear(pilot.origin, to, FLOWN)) return false;
  if (pilot.corners.length > 0 || pilot.failures > 0 || flightRequests.has(pilot)) setCourse(pilot, []);
  cruiseTo(pilot, to, 0);
  return true;
}

/** Returns false if it has no route, or none that it can still follow. @param {Pilot} pilot */
export function keepCourse(pilot) {
  const { corners, space, origin } = pilot;
  if (corners.length === 0) return false;
  const before = pilot.corner;
  let isOpen = true;
  for (let next = before + 1; pilot.checkedVersion !== space.version && next < corners.length; next++)
    isOpen = isOpen && space.isClear(corners[next - 1], corners[next], FLOWN);
  pilot.checkedVersion = space.version;
  while (pilot.corner + 1 < corners.length && space.isClear(origin, corners[pilot.corner + 1], FLOWN)) pilot.corner++;
  const to = corners[pilot.corner];
  const beyond = lengthFrom(corners, pilot.corner);
  if (isOpen && (pilot.corner > before || space.isClear(origin, to, FLOWN))) {
    cruiseTo(pilot, to, beyond);
    return true;
  }
  // The flock has pushed it aside.
  const back = nearestOnLeg(corners[pilot.corner - 1], to, origin);
  if (isOpen && distanceBetween(origin, back) > ON_COURSE_BLOCKS && space.isClear(origin, back, FLOWN)) {
    pilot.aimAt(back, beyond + distanceBetween(back, to));
    return true;
  }
  pilot.corners = [];
  return false;
}

/** @param {Position} from @param {Position} to @param {Position} point */
function nearestOnLeg(from, to, point) {
  const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const along = (point.x - from.x) * x + (point.y - from.y) * y + (point.z - from.z) * z;
  const share = clamp(along / (x * x + y * y + z * z || 1), 0, 1);
  return { x: from.x + share * x, y: from.y + share * y, z: from.z + share * z };
}

/**
 * Heads for a point in sight, at its altitude wherever that keeps the point in sight.
 * @param {Pilot} pilot @param {Position} to @param {number} beyond The blocks that are left from there.
 */
function cruiseTo(pilot, to, beyond) {
  const { space, origin, walker } = pilot;
  const { altitude } = walker.agent.kind;
  const blocks = flatLength(to.x - origin.x, to.z - origin.z);
  const ahead = Math.max(CRUISE_BLOCKS, CRUISE_TICKS * walker.speed);
  if (altitude > 0 && blocks > ahead + 1) {
    const share = ahead / blocks;
    const y = origin.y + share * (to.y - origin.y);
    const over = { x: origin.x + share * (to.x - origin.x), y, z: origin.z + share * (to.z - origin.z) };
    const liked = Math.min(space.heightOver(over, altitude), to.y + GLIDE_SLOPE * (blocks - ahead));
    over.y = Math.max(liked, Math.min(y, Math.max(to.y, origin.y - GLIDE_SLOPE * ahead)));
    const isInFence = walker.fence === null || distanceBetween(walker.fence, over) <= walker.fence.range;
    if (isInFence && space.isClear(origin, over, FLOWN) && space.isClear(over, to, FLOWN)) {
      pilot.aimAt(over, beyond + distanceBetween(over, to));
      pilot.isPassing = true;
      return;
    }
  }
  pilot.aimAt(to, beyond);
}

/**
 * Carries a route on to one of some places in sight of its end, which spares a search after a target that walks on.
 * @param {Pilot} pilot @param {Position[]} places
 */
export function extendCourse(pilot, places) {
  const { corners, corner, space } = pilot;
  const last = corners.length - 1;
  if (last - corner >= MOST_EXTENDED_CORNERS) return;
  const to = places.find((place) => space.isClear(corners[last], place, FLOWN));
  if (!to) return;
  let kept = last;
  while (kept > corner && space.isClear(corners[kept - 1], to, FLOWN)) kept--;
  pilot.corners = [...corners.slice(0, kept + 1), to];
}

/**
 * Takes up another's route at the last corner that it can see. Returns false if it sees none.
 * @param {Pilot} pilot @param {Position[]} corners
 */
export function joinCourse(pilot, corners) {
  for (let leg = corners.length - 1; leg > 0; leg--) {
    if (!pilot.space.isClear(pilot.origin, corners[leg], FLOWN)) continue;
    setCourse(pilot, [Object.assign({}, pilot.origin), ...corners.slice(leg)]);
    return keepCourse(pilot);
  }
  return false;
}
