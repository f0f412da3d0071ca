// Whether a waiting monster has somewhere to strike from: its body fits there with room to spare, it can hit from
// there, its `encircle` settings allow it, and it can walk there without touching anyone.

import { bearing, bodyAt, degreesBetween, flatDistance, gapBetween, overlapOf } from "../geometry.mjs";

/** @import {Bounds, Kind, Vector, Watched} from "../trial.js" */
/** @import {Spot} from "./ground.mjs" */
/** @import {Prey} from "./prey.mjs" */
/** @import {Scene} from "./scene.mjs" */

/** Free on every side of a body in its place. A script whose places are evenly spaced may leave a smaller gap. */
const ELBOW_ROOM = 0.3;
/** A shooter needs this much ground on every side, or it could be standing where others must pass. */
const CLEARING_BLOCKS = 3;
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
 * The nearest free place and the length of the walk there, or null.
 * @param {Scene} scene @param {Watched} waiter @param {Prey} prey @param {number} firstBearing from the prey to it
 * @returns {{place: Vector, blocks: number} | null}
 */
export function findFreePlace(scene, waiter, prey, firstBearing) {
  const { run } = scene;
  const kind = scene.kindOf(waiter);
  const strikers = run.living.filter((other) => other !== waiter && isInReach(scene, other, prey));
  if (kind.max_attackers !== null && (kind.ranged || strikers.length >= kind.max_attackers)) return null;
  const bodies = run.engine
    .entities()
    .filter((entity) => entity.collides && !entity.fixed && !run.watched.has(entity))
    .map((entity) => run.engine.boxOf(entity))
    .concat(run.living.filter((other) => other !== waiter).map(({ box }) => box));
  const roomy = [kind.size[0] + 2 * ELBOW_ROOM, kind.size[1], kind.size[2] + 2 * ELBOW_ROOM];
  /** @param {Bounds} box */
  const isVacant = (box) => !bodies.some((body) => overlapOf(body, box) > 0);
  /** @param {Vector} feet @param {Vector} size */
  const fits = (feet, size) => isVacant(bodyAt(feet, size)) && scene.obstacles.canStand(bodyAt(feet, size), kind);
  /** @param {Vector} from @param {Vector} to */
  const canWalk = (from, to) => {
    const length = flatDistance(from, to);
    if (Math.abs(from[1] - to[1]) > 0.1 || length > APPROACH_BLOCKS) return false;
    for (let along = length; along > 0; along -= PLACE_SPACING) {
      const [x, z] = [0, 2].map((axis) => from[axis] + ((to[axis] - from[axis]) * along) / length);
      if (!fits([x, to[1], z], kind.size)) return false;
    }
    return true;
  };

  /** @type {(feet: Vector) => Vector | undefined} */
  let placeFrom;
  if (kind.ranged && (!kind.melee || kind.ranged.keep_away > 0)) {
    const { keep_away: keepAway } = kind.ranged;
    placeFrom = (feet) => {
      const box = bodyAt(feet, kind.size);
      const isInRange = gapBetween(box, prey.footing) >= keepAway && scene.canStrike(kind, box, prey);
      const isAside = () => run.living.length === 1 || scene.groundOf(kind).isOpenAround(feet, CLEARING_BLOCKS);
      return isInRange && fits(feet, roomy) && isAside() ? feet : undefined;
    };
  } else {
    const ownBearings = [firstBearing, bearing(prey.feet, waiter.feet)];
    const takenBearings = strikers.map(({ feet }) => bearing(prey.feet, feet));
    const places = placesRound(prey, kind).filter(
      (feet) =>
        isAllowed(kind, bearing(prey.feet, feet), ownBearings, takenBearings) &&
        fits(feet, roomy) &&
        fits(feet, [0.01, 1, 0.01]) &&
        scene.obstacles.isInPlainSight(bodyAt(feet, kind.size), prey.footing),
    );
    if (places.length === 0) return null;
    placeFrom = (feet) => places.find((place) => canWalk(feet, place));
  }

  const direct = placeFrom(waiter.feet);
  if (direct) return { place: direct, blocks: flatDistance(waiter.feet, direct) };
  const most = scene.stepsTo(waiter, prey) + MOST_DETOUR;
  if (most === Infinity) return null;
  const ground = scene.groundOf(kind);
  let front = ground.spotsAround(waiter.feet, 1).filter((spot) => isVacant(spot) && canWalk(waiter.feet, spot.feet));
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
        if (isVacant(link)) next.push(link);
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
