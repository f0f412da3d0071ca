// Face to face with a flat side, the allowed velocity nearest to the wished one is to stand still. So the monster
// wishes to go round instead, and keeps to the side that it chose for as long as that gets it anywhere.

import { game } from "../game.mjs";
import { AT_X, AT_Z, crowd, HALF_X, HALF_Z, RECORD_SIZE, WISH_X, WISH_Z } from "./crowd.mjs";
import { roomTowards } from "./ground.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

const SIDE_MEMORY_TICKS = 6;
const SIDE_PATIENCE_TICKS = 4;
/** One that means to move may be wedged, and then has to be walked round like any other. */
const ONCOMING_PATIENCE_TICKS = 24;
/** With this share of its wish already pointing to one side, that is the side. */
const CLEAR_DRIFT = 0.5;
/** Room is known only as far as the next cell, so this much is taken as plenty. */
const AMPLE_ROOM = 0.6;

/**
 * Sets the side to step to on the next tick. Returns false if there is no room on either.
 * @param {Agent} agent @param {number} blocker @param {boolean} isAlongX Whether the blocker lies ahead along x.
 */
export function chooseSidestep(agent, blocker, isAlongX) {
  const { records } = crowd;
  const record = blocker * RECORD_SIZE;
  const across = isAlongX ? records[record + AT_Z] - agent.z : records[record + AT_X] - agent.x;
  const contact = isAlongX ? agent.halfZ + records[record + HALF_Z] : agent.halfX + records[record + HALF_X];
  const isOncoming = records[record + WISH_X] !== 0 || records[record + WISH_Z] !== 0;
  const hasWaitedLong = game.tick - agent.movedAt > ONCOMING_PATIENCE_TICKS;
  const isRecent = (!isOncoming || hasWaitedLong) && game.tick - agent.sidesteppedAt <= SIDE_MEMORY_TICKS;
  const kept = isRecent ? (isAlongX ? agent.sidestepZ : agent.sidestepX) : 0;
  const isFruitless = game.tick - Math.max(agent.movedAt, agent.sideChosenAt) > SIDE_PATIENCE_TICKS;
  const drift = (isAlongX ? agent.wishZ : agent.wishX) / agent.speed;
  const leaning = Math.abs(drift) > CLEAR_DRIFT && !isOncoming ? drift : drift - across / contact;
  // With nothing to choose between them, everyone keeps to the same hand.
  let sign = (isFruitless ? -kept : kept) || Math.sign(leaning) || Math.sign(isAlongX ? -agent.wishX : agent.wishZ);
  for (let tries = 0; tries < 2; tries++, sign = -sign) {
    const needed = (contact + sign * across) * (isOncoming ? 0.4 : 1);
    if (roomTowards(agent, (isAlongX ? 2 : 0) + (sign < 0 ? 1 : 0)) >= Math.min(needed, AMPLE_ROOM)) {
      if (sign !== kept) agent.sideChosenAt = game.tick;
      agent.sidesteppedAt = game.tick;
      agent.sidestepX = isAlongX ? 0 : sign;
      agent.sidestepZ = isAlongX ? sign : 0;
      return true;
    }
    // The other will take the other side.
    if (isOncoming) break;
  }
  return false;
}
