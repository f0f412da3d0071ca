// Whether a waiting monster has somewhere to strike from: its body fits there with room to spare, it can hit from
// there, its `encircle` settings allow it, and it can walk there.

import { bearing, bodyAt, degreesBetween, flatDistance, gapBetween, overlapOf } from "../geometry.mjs";

/** @import {Bounds, Kind, Vector, Watched} from "../trial.js" */
/** @import {Spot} from "./ground.mjs" */
/** @import {Prey} from "./prey.mjs" */
/** @import {Scene} from "./scene.mjs" */

/** Free on every side of a body in its place. A script whose places are evenly spaced may leave a smaller gap. */
const ELBOW_ROOM = 0.3;
/** A shooter needs this much ground on every side, or it could be standing where others must pass. */
const CLEARING_BLOCKS = 3;
/** A place this near a passage for one may be left free, for others to pass. */
const PASSAGE_BLOCKS = 1.5;
const PLACE_SPACING = 0.25;
/** The longest straight walk on to the grid of whole blocks, and off it again. */
const APPROACH_BLOCKS = 2;
/** A way round the others that is this much longer than the route is not looked for. */
const MOST_DETOUR = 16;
/** Of `spread`, this much is left for the script's own choice of bearings. */
const SPREAD_SLACK = 30;

/** Whether it is near enough to count as having a place. @param {Scene} scene @param {Watched} watched @param {Prey} prey */
export function isInReach(scene, watched, prey) {
  const { melee } = scene.kindOf(watched);
  return melee !== null && gapBetween(watched.box, prey.footing) <= melee.reach;
}

/**
 * The nearest free place and the length of the walk there, or null. A way past other monsters is the second choice.
 * @param {Scene} scene @param {Watched} waiter @param {Prey} prey @param {number} firstBearing from the prey to it
 * @returns {{place: Vector, blocks: number, isBlocked: boolean} | null}
 */
export function findFreePlace(scene, waiter, prey, firstBearing) {
  const { engine, watched, living } = scene.run;
  const solids = engine
    .entities()
    .filter((entity) => entity.collides && !entity.fixed && !watched.has(entity))
    .map((entity) => engine.boxOf(entity));
  const bodies = [...solids, ...living.filter((other) => other !== waiter).map(({ box }) => box)];
  const placesNear = freePlaces(scene, waiter, prey, firstBearing, bodies);
  if (!placesNear) return null;
  for (const isBlocked of [false, true]) {
    const way = walkToPlace(scene, waiter, prey, placesNear, isBlocked ? solids : bodies);
    if (way) return { ...way, isBlocked };
  }
  return null;
}

/** @param {Bounds} box @param {Bounds[]} bodies */
const isVacant = (box, bodies) => !bodies.some((body) => overlapOf(body, box) > 0);

/**
 * A function that lists the free places worth trying from a point, or null if there are none at all.
 * @param {Scene} scene @param {Watched} waiter @param {Prey} prey @param {number} firstBearing @param {Bounds[]} bodies
 * @returns {((feet: Vector) => Vector[]) | null}
 */
function freePlaces(scene, waiter, prey, firstBearing, bodies) {
  const { obstacles, run } = scene;
  const kind = scene.kindOf(waiter);
  const { size, ranged } = kind;
  const strikers = run.living.filter((other) => other !== waiter && isInReach(scene, other, prey));
  if (kind.max_attackers !== null && (ranged || strikers.length >= kind.max_attackers)) return null;
  /** @param {Vector} feet */
  const fits = (feet) => {
    const roomy = bodyAt(feet, [size[0] + 2 * ELBOW_ROOM, size[1], size[2] + 2 * ELBOW_ROOM]);
    const middle = bodyAt(feet, [0.01, 1, 0.01]);
    return isVacant(roomy, bodies) && obstacles.canStand(roomy, kind) && obstacles.canStand(middle, kind);
  };
  if (ranged && (!kind.melee || ranged.keep_away > 0)) {
    return (feet) => {
      const box = bodyAt(feet, size);
      const isInRange = gapBetween(box, prey.footing) >= ranged.keep_away && scene.canStrike(kind, box, prey);
      const isAside = () => run.living.length === 1 || scene.groundOf(kind).isOpenAround(feet, CLEARING_BLOCKS);
      return isInRange && fits(feet) && isAside() ? [feet] : [];
    };
  }
  const ownBearings = [firstBearing, bearing(prey.feet, waiter.feet)];
  const takenBearings = strikers.map(({ feet }) => bearing(prey.feet, feet));
  const places = placesRound(prey, kind).filter(
    (feet) =>
      isAllowed(kind, bearing(prey.feet, feet), ownBearings, takenBearings) &&
      fits(feet) &&
      (run.living.length === 1 || !scene.groundOf(kind).isBesidePassage(feet, PASSAGE_BLOCKS)) &&
      obstacles.isInPlainSight(bodyAt(feet, size), prey.footing),
  );
  return places.length > 0 ? () => places : null;
}

/**
 * @param {Scene} scene @param {Watched} waiter @param {Prey} prey @param {(feet: Vector) => Vector[]} placesNear
 * @param {Bounds[]} bodies those that it must not touch
 */
function walkToPlace(scene, waiter, prey, placesNear, bodies) {
  const kind = scene.kindOf(waiter);
  /** @param {Vector} from @param {Vector} to */
  const canWalk = (from, to) => {
    const length = flatDistance(from, to);
    if (Math.abs(from[1] - to[1]) > 0.1 || length > APPROACH_BLOCKS) return false;
    for (let along = length; along > 0; along -= PLACE_SPACING) {
      const [x, z] = [0, 2].map((axis) => from[axis] + ((to[axis] - from[axis]) * along) / length);
      const box = bodyAt([x, to[1], z], kind.size);
      if (!isVacant(box, bodies) || !scene.obstacles.canStand(box, kind)) return false;
    }
    return true;
  };
  /** @param {Vector} feet */
  const placeFrom = (feet) => placesNear(feet).find((place) => canWalk(feet, place));

  const direct = placeFrom(waiter.feet);
  if (direct) return { place: direct, blocks: flatDistance(waiter.feet, direct) };
  const most = scene.stepsTo(waiter, prey) + MOST_DETOUR;
  if (most === Infinity) return null;
  const ground = scene.groundOf(kind);
  let front = ground
    .spotsAround(waiter.feet, 1)
    .filter((spot) => isVacant(spot, bodies) && canWalk(waiter.feet, spot.feet));
  const seen = new Set(front);
  for (let steps = 1; steps <= most && front.length > 0; steps++) {
    /** @type {Spot[]} */
    const next = [];
    for (const spot of front) {
      const place = placeFrom(spot.feet);
      if (place) return { place, blocks: steps + flatDistance(spot.feet, place) };
      for (const link of ground.linksOf(spot)) {
        if (seen.has(link)) continue;
        seen.add(link);
        if (isVacant(link, bodies)) next.push(link);
      }
    }
    front = next;
  }
  return null;
}

/** @param {Kind} kind @param {number} angle @param {number[]} ownBearings @param {number[]} takenBearings */
function isAllowed({ spread, slot_width: slotWidth }, angle, ownBearings, takenBearings) {
  if (takenBearings.some((taken) => degreesBetween(angle, taken) < slotWidth)) return false;
  const isWithin = ownBearings.every((own) => degreesBetween(angle, own) <= spread - SPREAD_SLACK);
  return isWithin || spread >= 180 || takenBearings.length === 0;
}

/** Where a body's feet are when it is its usual gap from the prey, on the prey's level. @param {Prey} prey @param {Kind} kind */
function placesRound({ feet, footing }, { size, standoff }) {
  const [halfX, halfZ] = [0, 2].map((axis) => (footing.hi[axis] - footing.lo[axis] + size[axis]) / 2);
  /** @type {number[][]} */
  const quarter = [];
  for (let x = 0; x < halfX; x += PLACE_SPACING) quarter.push([x, halfZ + standoff]);
  for (let z = 0; z < halfZ; z += PLACE_SPACING) quarter.push([halfX + standoff, z]);
  for (let angle = 0; angle < Math.PI / 2; angle += PLACE_SPACING / standoff) {
    quarter.push([halfX + standoff * Math.cos(angle), halfZ + standoff * Math.sin(angle)]);
  }
  return quarter.flatMap(([x, z]) =>
    [1, -1].flatMap((signX) => [1, -1].map((signZ) => [feet[0] + signX * x, feet[1], feet[2] + signZ * z])),
  );
}
