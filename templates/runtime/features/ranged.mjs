// Shooting, which puts an end to kiting: where to stand, and where to aim.

import { attacks } from "../combat/attacks.mjs";
import { worldForces } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween, emptyBox, gapBetween, standBox } from "../geometry.mjs";
import { STILL, setState } from "../monster/agent.mjs";
import { canWalkLine, line } from "../nav/shortcut.mjs";
import { aimStraight, halt } from "../steer/aim.mjs";
import { clearShots, flyShots, isPathClear, launchShot, OVERFLIGHT } from "./shots.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Quarry } from "../hunt/quarry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Trajectory } from "./shots.mjs" */

const MUZZLE_SHARE = 0.8;
/** A line between the middles of two cells often just touches a block's edge, where aim and flight may round apart. */
const OFF_CENTRE = [0.00131, 0.00047, 0.00293];
/** Heights on the target to aim at, as shares of its own: the chest, and then what may show over or under cover. */
const AIMING_SHARES = [0.55, 0.9, 0.2];
/** A nearer target gets a lower lob. */
const FULL_ARC_BLOCKS = 8;
/** It stops this far inside its range, so that the target's next step does not take it out again. */
const RANGE_SHARE = 0.85;
const BACK_OFF_BLOCKS = 2.5;
const BACK_OFF_TURNS = [0, 0.7, -0.7, 1.4, -1.4];
/** Looking for a clear path is costly, so one that found none waits this long. */
const BLOCKED_TICKS = 3;
const aimedBox = emptyBox();

export function rangedFeature() {
  attacks.push({
    timing: (kind) => kind.ranged,
    canHit: canShoot,
    isWanted: wantsToShoot,
    land: shoot,
    isRooted: true,
    needsFacing: true,
  });
  hooks.stand.push(standToShoot);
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
      const path = { from, to: { x: target.x, y: target.y + target.height * share, z: target.z }, arc: arc * arcShare };
      if (isPathClear(path)) return path;
    }
  }
  return null;
}

/** @param {Agent} agent @param {Box} from @param {Box} target */
function canShoot({ kind: { ranged } }, from, target) {
  return ranged !== null && gapBetween(from, target) <= ranged.range && findClearPath(ranged, from, target) !== null;
}

/** @param {Agent} agent @param {Quarry} quarry */
function wantsToShoot(agent, { box }) {
  const { melee } = agent.kind;
  const isInReach = melee !== null && agent.gap <= melee.reach && !agent.hopeless;
  const isAtBlows = isInReach && (agent.hasSlot || agent.aim === STILL);
  if (isAtBlows || !agent.grounded || agent.reason === "lunge" || game.tick < agent.lookForShotAt) return false;
  if (canShoot(agent, agent, box)) return true;
  agent.lookForShotAt = game.tick + BLOCKED_TICKS;
  return false;
}

/** @param {Agent} agent @param {Quarry} quarry */
function shoot(agent, quarry) {
  const { ranged } = agent.kind;
  const { box, velocityX, velocityZ } = quarry;
  if (ranged === null) return;
  standBox(aimedBox, box, box.x, box.y, box.z);
  // Where the target will be depends on how long the shot flies, which depends on where the target will be.
  for (let round = 0; round < 6; round++) {
    const ticks = Math.min(distanceBetween(agent, aimedBox), OVERFLIGHT * ranged.range) / ranged.blocksPerTick;
    aimedBox.x = box.x + velocityX * ticks;
    aimedBox.y = heightAfter(quarry, ticks);
    aimedBox.z = box.z + velocityZ * ticks;
  }
  const path = findClearPath(ranged, agent, aimedBox) || findClearPath(ranged, agent, box);
  if (path) launchShot(agent, quarry, ranged, path);
}

/**
 * Players jump all the time, and nearly twice their own height.
 * @param {Quarry} quarry @param {number} ticks
 */
function heightAfter({ box, footing, velocityY, isFalling }, ticks) {
  if (!isFalling) return box.y + velocityY * ticks;
  // Its velocity is the mean over the ticks since it was last read.
  const fall = (worldForces().gravity * ticks * (ticks + game.elapsed)) / 2;
  return Math.max(footing.y, box.y + velocityY * ticks + fall);
}

/** @param {Agent} agent */
function standToShoot(agent) {
  const { kind, pack, gap } = agent;
  const { ranged, melee } = kind;
  if (ranged === null || pack === null) return false;
  const prefersBlows = melee !== null && (ranged.keepAway === 0 || gap <= melee.reach);
  if (prefersBlows && pack.mayReachFrom(agent.node)) return false;
  const { box } = pack.quarry;
  const isBackingOff = agent.reason === "too-near" && agent.aim !== STILL;
  const isTooNear = gap < Math.min(ranged.keepAway + (isBackingOff ? 1 : 0), ranged.range);
  if (isTooNear && backOff(agent, box)) return true;
  const range = agent.aim === STILL ? ranged.range : Math.max(ranged.range * RANGE_SHARE, ranged.keepAway);
  if (gap > range || !canShoot(agent, agent, box)) return false;
  halt(agent);
  setState(agent, "attack", "clear-shot");
  return true;
}

/** @param {Agent} agent @param {Box} target */
function backOff(agent, target) {
  const away = Math.atan2(agent.z - target.z, agent.x - target.x);
  for (const turn of BACK_OFF_TURNS) {
    const x = agent.x + BACK_OFF_BLOCKS * Math.cos(away + turn);
    const z = agent.z + BACK_OFF_BLOCKS * Math.sin(away + turn);
    if (!canWalkLine(agent, agent.node, agent.x, agent.z, x, z, 2)) continue;
    if (!canShoot(agent, standBox(aimedBox, agent, x, agent.graph.y[line.end], z), target)) continue;
    aimStraight(agent, x, z, -1, 2);
    agent.beyondAim = 0;
    setState(agent, "chase", "too-near");
    return true;
  }
  return false;
}
