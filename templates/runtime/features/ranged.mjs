// Shooting, which puts an end to kiting: when to shoot, and where to aim.

import { attackTypes } from "../combat/fighter.mjs";
import { worldForces } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween, emptyBox, gapBetween, standBox } from "../geometry.mjs";
import { clearShots, flyShots, isPathClear, launchShot, OVERFLIGHT } from "./shots.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Attack } from "../combat/fighter.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @import { Trajectory } from "./shots.mjs" */

const MUZZLE_SHARE = 0.8;
/** A line between the middles of two cells often just touches a block's edge, where aim and flight may round apart. */
const OFF_CENTRE = [0.00131, 0.00047, 0.00293];
/** Heights on the target to aim at, as shares of its own: the chest, and then what may show over or under cover. */
const AIMING_SHARES = [0.55, 0.9, 0.2];
const AIMING_DEPTH = 0.5;
/** A nearer target gets a lower lob. */
const FULL_ARC_BLOCKS = 8;
/** Looking for a clear path is costly, so one that found none waits this long. */
const BLOCKED_TICKS = 3;
const aimedBox = emptyBox();
/** @type {WeakMap<Attack, number>} */
const blockedUntil = new WeakMap();

export function rangedFeature() {
  attackTypes.set("ranged", {
    canHit: canShoot,
    isWanted: wantsToShoot,
    land: shoot,
    isRooted: true,
    needsFacing: true,
  });
  hooks.tick.push(flyShots);
  hooks.clear.push(clearShots);
}

/**
 * A path from a shooter to a target that no block is in the way of, or null.
 * @param {RangedSettings} ranged @param {Box} shooter @param {Box} target
 * @returns {Trajectory | null}
 */
function findClearPath(ranged, shooter, target) {
  const { x, y, z, height } = shooter;
  const from = { x: x + OFF_CENTRE[0], y: y + height * MUZZLE_SHARE + OFF_CENTRE[1], z: z + OFF_CENTRE[2] };
  const arc = ranged.arc * Math.min(1, distanceBetween(shooter, target) / FULL_ARC_BLOCKS);
  // Under a roof, a lob is thrown flatter.
  for (let arcShare = 1; arcShare >= (arc > 0 ? 0 : 1); arcShare -= 0.5) {
    for (const share of AIMING_SHARES) {
      const path = { from, to: aimingPoint(from, target, share), arc: arc * arcShare };
      if (isPathClear(path)) return path;
    }
  }
  return null;
}

/** @param {RangedSettings} ranged @param {Box} from @param {Box} target */
function canShoot(ranged, from, target) {
  return gapBetween(from, target) <= ranged.reach && findClearPath(ranged, from, target) !== null;
}

/** @param {Agent} agent @param {Target} target @param {Attack<RangedSettings>} attack */
function wantsToShoot({ kind, body, hunter, walker }, { box }, attack) {
  const isAtBlows = kind.melee !== null && hunter.gap <= kind.melee.reach && !hunter.isUnreachable;
  if (isAtBlows && attack.settings.yieldsToBlows) return false;
  if (!body.grounded || walker.manoeuvre !== null || game.tick < (blockedUntil.get(attack) || 0)) return false;
  if (canShoot(attack.settings, body, box)) return true;
  blockedUntil.set(attack, game.tick + BLOCKED_TICKS);
  return false;
}

/** @param {Agent} agent @param {Target} target @param {RangedSettings} ranged */
function shoot(agent, target, ranged) {
  const { box, velocityX, velocityZ } = target;
  standBox(aimedBox, box, box.x, box.y, box.z);
  // Where the target will be depends on how long the shot flies, which depends on where the target will be.
  for (let round = 0; round < 6; round++) {
    const ticks = Math.min(distanceBetween(agent.body, aimedBox), OVERFLIGHT * ranged.reach) / ranged.blocksPerTick;
    aimedBox.x = box.x + velocityX * ticks;
    aimedBox.y = heightAfter(target, ticks);
    aimedBox.z = box.z + velocityZ * ticks;
  }
  const path = findClearPath(ranged, agent.body, aimedBox) || findClearPath(ranged, agent.body, box);
  if (path) for (const radians of ranged.fanRadians) launchShot(agent, target, ranged, turnedPath(path, radians));
}

/** @param {Trajectory} path @param {number} radians */
function turnedPath(path, radians) {
  if (radians === 0) return path;
  const { from, to, arc } = path;
  const [x, z, cosine, sine] = [to.x - from.x, to.z - from.z, Math.cos(radians), Math.sin(radians)];
  return { from, to: { x: from.x + x * cosine - z * sine, y: to.y, z: from.z + x * sine + z * cosine }, arc };
}

/**
 * Players jump all the time, and nearly twice their own height.
 * @param {Target} target @param {number} ticks
 */
function heightAfter({ box, footing, velocityY, isFalling }, ticks) {
  if (!isFalling) return box.y + velocityY * ticks;
  // Its velocity is the mean over the ticks since it was last read.
  const fall = (worldForces().gravity * ticks * (ticks + game.elapsed)) / 2;
  return Math.max(footing.y, box.y + velocityY * ticks + fall);
}

/**
 * On the line to the target's middle, at a share of its height. In a large one it is just inside, as a base may be
 * built round blocks.
 * @param {Position} from @param {Box} target @param {number} heightShare
 */
function aimingPoint(from, { x, y, z, halfX, halfZ, height }, heightShare) {
  const middleY = y + height * heightShare;
  const room = (/** @type {number} */ half, /** @type {number} */ offset) =>
    Math.max(0, half - AIMING_DEPTH) / (Math.abs(offset) || 1e-6);
  const halfY = height * (from.y > middleY ? 1 - heightShare : heightShare);
  const back = Math.min(0.9, room(halfX, from.x - x), room(halfY, from.y - middleY), room(halfZ, from.z - z));
  return { x: x + back * (from.x - x), y: middleY + back * (from.y - middleY), z: z + back * (from.z - z) };
}
