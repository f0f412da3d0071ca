// What a monster does about a player or a loose entity that it cannot walk round.

import { setGhost } from "../body/proxy.mjs";
import { game } from "../game.mjs";
import { flatLength, gapBetween } from "../geometry.mjs";
import { treatAsFurniture } from "../nav/furniture.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { crowd, isObstacleAt, isObstacleNear } from "./crowd.mjs";
import { isBeingPassed, slipPast } from "./jostling.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Obstacle } from "./crowd.mjs" */
/** @import { Walker } from "./walker.mjs" */

const SHOVE_AFTER_TICKS = 6;
const SLIP_PAST_AFTER_TICKS = 16;
const GO_ROUND_AFTER_TICKS = 32;
/** In blocks per tick, for a thing of no more than a few times its own mass. */
const SHOVE_SPEED = 0.25;
const SHOVED_MASSES = 4;
const OBSTACLE_ROOM = 0.15;
const TOUCHING_GAP = 0.015;

/** @param {Walker} walker @param {Obstacle | null} obstacle What has held it up in this tick. */
export function dealWithObstacle(walker, obstacle) {
  const { body, opponent } = walker;
  const hasBusiness =
    opponent === null ? walker.trip !== null : obstacle !== null && obstacle.entity !== opponent.entity;
  const isInTheWay = obstacle !== null && hasBusiness && !isPushing(obstacle, body);
  // One who is wedged somewhere jitters, and so seems to push on every other tick.
  const forgiven = obstacle !== null && hasBusiness ? 0 : 1;
  walker.obstructedTicks = Math.max(0, walker.obstructedTicks + (isInTheWay ? game.elapsed : -forgiven));
  walker.obstruction =
    obstacle !== null && isInTheWay && walker.obstructedTicks >= SHOVE_AFTER_TICKS ? obstacle.entity : null;
  if (obstacle === null || !isInTheWay) {
    // If it turned solid on its way in, the solver would throw it out sideways.
    const stride = flatLength(walker.moveX, walker.moveZ) * game.horizon;
    const isDone = walker.obstructedTicks < SLIP_PAST_AFTER_TICKS - 4 && !(stride > 0 && isObstacleNear(body, stride));
    const isPushed = () => crowd.obstacles.some((other) => isPushing(other, body) && gapBetween(body, other.box) < 1);
    if (body.isGhost && !isObstacleAt(body, body.x, body.y, body.z) && (isDone || isPushed())) setGhost(body, false);
  } else if (obstacle.entity.isPlayer) {
    // A player's own client decides where they are, so pushing them is no sure way past.
    if (isBeingPassed(obstacle.entity))
      walker.obstructedTicks = Math.max(walker.obstructedTicks, SLIP_PAST_AFTER_TICKS);
    if (walker.obstructedTicks >= SLIP_PAST_AFTER_TICKS) slipPast(body, obstacle.entity);
  } else if (walker.obstructedTicks >= GO_ROUND_AFTER_TICKS) {
    treatAsFurniture(obstacle.entity);
    walker.obstructedTicks = 0;
  } else if (walker.obstructedTicks >= SHOVE_AFTER_TICKS) {
    shove(walker, obstacle);
  }
}

/**
 * A player who walks into a monster is not let through, even if the monster stops them dead.
 * @param {Obstacle} obstacle @param {Box} body
 */
function isPushing({ entity: { player }, box, velocityX, velocityZ }, body) {
  if (velocityX * (body.x - box.x) + velocityZ * (body.z - box.z) > 0.02) return true;
  const gap = Math.max(
    Math.abs(body.x - box.x) - body.halfX - box.halfX,
    Math.abs(body.z - box.z) - body.halfZ - box.halfZ,
  );
  return Math.abs(gap) < TOUCHING_GAP && Boolean(player && player.walkState);
}

/**
 * To the side that it lies on, to the other, or else ahead.
 * @param {Walker} walker @param {Obstacle} obstacle
 */
function shove({ body, desiredX, desiredZ, agent }, { entity, box }) {
  const isAlongX = Math.abs(desiredX) > Math.abs(desiredZ);
  const across = isAlongX ? box.z - body.z : box.x - body.x;
  const clearance = (isAlongX ? box.halfZ + body.halfZ : box.halfX + body.halfX) + OBSTACLE_ROOM;
  const side = across < 0 ? -1 : 1;
  const sideways = [side * clearance - across, -side * clearance - across].map((by) => (isAlongX ? [0, by] : [by, 0]));
  const ahead = isAlongX ? [Math.sign(desiredX) / 2, 0] : [0, Math.sign(desiredZ) / 2];
  const way = [...sideways, ahead].find(
    ([x, z]) =>
      !isBoxBlocked(
        box.x - box.halfX + Math.min(0, x) + 0.02,
        box.y + 0.05,
        box.z - box.halfZ + Math.min(0, z) + 0.02,
        box.x + box.halfX + Math.max(0, x) - 0.02,
        box.y + box.height - 0.02,
        box.z + box.halfZ + Math.max(0, z) - 0.02,
      ),
  );
  if (!way) return;
  const share =
    (SHOVE_SPEED * Math.min(1, (SHOVED_MASSES * agent.kind.mass) / entity.mass)) / (flatLength(way[0], way[1]) || 1);
  entity.velocity.set(way[0] * share, entity.velocity.y, way[1] * share);
}
