// Keeps a monster from walking into others, and on safe ground while it gives way.
// Plain ORCA jams at doors, as do bodies that just push. So there is a right of way: a monster yields to one that is
// ahead of it, and where two press towards each other, the one of lower rank makes room. A monster that is driven
// back borrows the rank of the one that drives it, so that those behind it make room in turn.

import { game } from "../game.mjs";
import { clamp, flatLength } from "../geometry.mjs";
import { BY_MOVE } from "../monster/agent.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import {
  AT_X,
  AT_Z,
  crowd,
  DEMANDS,
  FEET,
  gridCell,
  gridCoordinate,
  HALF_X,
  HALF_Z,
  HEAD,
  MOVE_X,
  MOVE_Z,
  RANK,
  RECORD_SIZE,
  WISH_X,
  WISH_Z,
} from "./crowd.mjs";
import { addGroundPlanes, closeCorner } from "./ground.mjs";
import { addPlane, chooseVelocity, chosen, edge, findNearestEdge, planes } from "./orca.mjs";
import { chooseSidestep } from "./sidestep.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** Longer makes monsters swerve sooner, and makes a crowd timid. */
const FORESIGHT_TICKS = 3;
const LONGEST_FORESIGHT_BLOCKS = 3;
const MONSTER_MARGIN = 0.03;
/** A body that keeps touching a player pushes them across the map. */
const PLAYER_MARGIN = 0.2;
/** Bodies on two storeys are more than a block apart. */
const STOREY_GAP = 0.95;
const ALWAYS_HEEDED_GAP = 0.3;
const IN_THE_WAY_GAP = 0.6;
/** One that is ahead may stop dead, so no more of its speed than this is counted on. */
const TRUSTED_SPEED = 0.35;
const OVERTAKING_SHARE = 0.9;
const TOUCHING_GAP = 0.1;
/** A borrowed rank is this much worse than the lender's, so it cannot go round in a circle for ever. */
const BORROWED_RANK_STEP = 0.3;
const CORNERED_TICKS = 8;
const INSISTING_TICKS = 20;

/** What the monster in hand has found out about its neighbours. */
const seen = {
  /** The velocity that it would like, with any sidestep. */
  likedX: 0.5,
  likedZ: 0.5,
  /** The nearest body that is squarely in the way, or -1. */
  blocker: -1,
  blockerGap: 0.5,
  isBlockedAlongX: false,
};

/**
 * Sets the monster's `moveX` and `moveZ`.
 * @param {Agent} agent
 */
export function avoidOthers(agent) {
  const { wishX, wishZ, sidestepX, sidestepZ } = agent;
  const sideways = agent.isSidestepping ? 0.8 * flatLength(wishX, wishZ) : 0;
  seen.likedX = sideways === 0 ? wishX : sidestepX === 0 ? 0.6 * wishX : sidestepX * sideways;
  seen.likedZ = sideways === 0 ? wishZ : sidestepZ === 0 ? 0.6 * wishZ : sidestepZ * sideways;
  seen.blocker = -1;
  seen.blockerGap = Infinity;
  planes.count = 0;
  agent.touched = null;
  heedNeighbours(agent);
  agent.blocker = seen.blocker >= 0 && seen.blocker < crowd.monsterCount ? crowd.agents[seen.blocker] : null;
  agent.isSidestepping =
    seen.blocker >= 0 && agent.grounded && chooseSidestep(agent, seen.blocker, seen.isBlockedAlongX);
  agent.moveX = wishX;
  agent.moveZ = wishZ;
  if (planes.count === 0) return;

  // A lunge is faster than a walk.
  if (agent.manoeuvre !== null) agent.speed = Math.max(agent.speed, flatLength(wishX, wishZ));
  addGroundPlanes(agent);
  chooseVelocity(seen.likedX, seen.likedZ, agent.speed);
  if (closeCorner(agent, chosen.x, chosen.z)) chooseVelocity(seen.likedX, seen.likedZ, agent.speed);
  agent.moveX = chosen.x;
  agent.moveZ = chosen.z;
  if (Math.abs(chosen.x - wishX) + Math.abs(chosen.z - wishZ) > 0.2 * agent.speed) agent.crowdedAt = game.tick;
  // When ticks are skipped, a fast one that is off its line could cross a whole cell of unchecked ground.
  if (agent.crowdedAt === game.tick && game.horizon > 2 && agent.speed * game.horizon > 1) agent.thinkAt = 0;
  insistIfCornered(agent);
}

/**
 * One that is to give way but has a wall or a ledge at its back takes the right of way for a while.
 * @param {Agent} agent
 */
function insistIfCornered(agent) {
  const isCornered = agent.borrowedRank < Infinity && game.tick - agent.movedAt > CORNERED_TICKS;
  if (isCornered && game.tick > agent.insistsUntil + CORNERED_TICKS) agent.insistsUntil = game.tick + INSISTING_TICKS;
}

/**
 * It looks far only in the direction in which it is going.
 * @param {Agent} agent
 */
function heedNeighbours(agent) {
  const { records, firstInCell, nextInCell } = crowd;
  const spanX = agent.halfX + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const spanZ = agent.halfZ + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const aheadX = clamp(FORESIGHT_TICKS * agent.wishX, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const aheadZ = clamp(FORESIGHT_TICKS * agent.wishZ, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const lowX = agent.x - spanX + Math.min(0, aheadX);
  const highX = agent.x + spanX + Math.max(0, aheadX);
  const lowZ = agent.z - spanZ + Math.min(0, aheadZ);
  const highZ = agent.z + spanZ + Math.max(0, aheadZ);
  const feet = agent.y - STOREY_GAP;
  // It waits for a monster below to move on before it drops. A player may stand there for ever.
  const landing = agent.aim === BY_MOVE ? Math.min(feet, agent.graph.y[agent.aimNode]) : feet;
  const head = (game.tick < agent.liftUntil ? agent.liftY : agent.y) + agent.height;
  for (let row = gridCoordinate(lowZ), lastRow = gridCoordinate(highZ); row <= lastRow; row++) {
    for (let cell = gridCoordinate(lowX), lastCell = gridCoordinate(highX); cell <= lastCell; cell++) {
      let other = firstInCell[gridCell(cell, row)];
      for (; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const otherX = records[record + AT_X];
        const otherZ = records[record + AT_Z];
        if (otherX < lowX || otherX > highX || otherZ < lowZ || otherZ > highZ || other === agent.crowdIndex) continue;
        const isMonster = other < crowd.monsterCount;
        const isUnder = records[record + HEAD] <= (isMonster ? landing : agent.y);
        const isOver = records[record + FEET] >= head + (isMonster ? STOREY_GAP : 0);
        if (!isUnder && !isOver) heedNeighbour(agent, other);
      }
    }
  }
}

/** @param {Agent} agent @param {number} other */
function heedNeighbour(agent, other) {
  const { records } = crowd;
  const { likedX, likedZ } = seen;
  const record = other * RECORD_SIZE;
  const toX = records[record + AT_X] - agent.x;
  const toZ = records[record + AT_Z] - agent.z;
  const theirWishX = records[record + WISH_X];
  const theirWishZ = records[record + WISH_Z];
  const theirRank = records[record + RANK];
  const ownRank = records[agent.crowdIndex * RECORD_SIZE + RANK];
  const isPlayer = other >= crowd.monsterCount;
  const margin = isPlayer ? Math.min(PLAYER_MARGIN, agent.kind.ring.standoff / 2) : MONSTER_MARGIN;
  const contactX = agent.halfX + records[record + HALF_X] + margin;
  const contactZ = agent.halfZ + records[record + HALF_Z] + margin;
  const gapX = Math.abs(toX) - contactX;
  const gapZ = Math.abs(toZ) - contactZ;
  // Between long bodies, the line from centre to centre says little about the side on which they meet.
  const facingX = toX * contactZ * contactZ;
  const facingZ = toZ * contactX * contactX;
  const isAhead = facingX * likedX + facingZ * likedZ > 0 || facingX * agent.wishX + facingZ * agent.wishZ > 0;
  const isPressing = facingX * theirWishX + facingZ * theirWishZ < 0;
  const outranks = ownRank < theirRank || (ownRank === theirRank && agent.crowdIndex < other);
  const isMakingWay = likedX === 0 && likedZ === 0;
  // One that presses from behind is not heeded, unless this monster would walk into its side.
  const isBrushing = gapX > gapZ ? gapZ < 0 && toX * likedX > 0 : gapX < 0 && toZ * likedZ > 0;
  if (isPressing && !isAhead && !isMakingWay && !isBrushing) return;
  const yields = isPressing && (isMakingWay || !outranks);

  // Ties are broken oppositely for the two, or both would dodge to the same side.
  const isFirst = toX === 0 && toZ === 0 && agent.crowdIndex < other;
  const signX = toX > 0 || (toX === 0 && toZ > 0) || isFirst ? 1 : -1;
  const signZ = toZ > 0 || (toZ === 0 && toX > 0) || isFirst ? 1 : -1;
  const trusted = isPressing || isPlayer ? Infinity : TRUSTED_SPEED;
  // One that yields clears the way that the other wishes to take, not just the way that it has been able to.
  const closingX = signX * (likedX - (yields ? theirWishX : clamp(records[record + MOVE_X], -trusted, trusted)));
  const closingZ = signZ * (likedZ - (yields ? theirWishZ : clamp(records[record + MOVE_Z], -trusted, trusted)));
  const ticks = isPlayer ? game.horizon : FORESIGHT_TICKS;
  if (gapX > Math.max(0, closingX) * ticks + ALWAYS_HEEDED_GAP) return;
  if (gapZ > Math.max(0, closingZ) * ticks + ALWAYS_HEEDED_GAP) return;
  const gap = Math.max(gapX, gapZ);
  if (gap > 0.9 && isWallBetween(agent, toX, toZ)) return;

  findNearestEdge(gapX, gapZ, 2 * contactX, 2 * contactZ, closingX, closingZ, ticks);
  const normalX = signX * edge.normalX;
  const normalZ = signZ * edge.normalZ;
  const offset = normalX * likedX + normalZ * likedZ - (isPressing && !yields ? 0.5 : 1) * edge.clearance;
  const isStanding = theirWishX === 0 && theirWishZ === 0;
  // Stopping is mostly enough. Backing off sends a wave through the crowd behind.
  const isOpposed = agent.wishX * theirWishX + agent.wishZ * theirWishZ < -0.5 * agent.speed * agent.speed;
  const mayBeDrivenBack = yields && (isMakingWay || isOpposed || records[record + DEMANDS] === 1);
  addPlane(normalX, normalZ, mayBeDrivenBack ? offset : Math.min(offset, 0), !isStanding);
  if (mayBeDrivenBack && offset > 0 && gap < ALWAYS_HEEDED_GAP && theirRank + BORROWED_RANK_STEP < agent.borrowedRank) {
    agent.borrowedRank = theirRank + BORROWED_RANK_STEP;
    agent.drivenX = normalX * offset;
    agent.drivenZ = normalZ * offset;
  }
  if (gap < TOUCHING_GAP && isAhead && !isPlayer) agent.touched = crowd.agents[other];
  if (gap >= seen.blockerGap || agent.remaining <= gap) return;

  const { wishX, wishZ } = agent;
  const pressure = gapX > gapZ ? signX * wishX : signZ * wishZ;
  const isSquare =
    gap < IN_THE_WAY_GAP && Math.min(gapX, gapZ) < 0 && pressure > 0.3 * (Math.abs(wishX) + Math.abs(wishZ));
  // Two that stand too close together to pass between stop it while it is still some way off.
  const isWedged = isStanding && edge.clearance < 0 && game.tick - agent.movedAt > 2;
  if (!isWedged && !(isSquare && (isStanding || isSlower(agent, record)))) return;
  seen.blocker = other;
  seen.blockerGap = gap;
  seen.isBlockedAlongX = isSquare ? gapX > gapZ : Math.abs(wishX) > Math.abs(wishZ);
}

/**
 * Whether it is worth going round a monster that is moving. Without overtaking, a crowd strings out into one file.
 * @param {Agent} agent @param {number} record
 */
function isSlower({ wishX, wishZ }, record) {
  const { records } = crowd;
  const pace = wishX * records[record + MOVE_X] + wishZ * records[record + MOVE_Z];
  return pace < OVERTAKING_SHARE * (wishX * wishX + wishZ * wishZ);
}

/** @param {Agent} agent @param {number} toX @param {number} toZ */
function isWallBetween({ x, y, z, height, graph, node }, toX, toZ) {
  if (graph.openSides[node] === ALL_SIDES) return false;
  const top = y + height + 0.1;
  return isBoxBlocked(x + toX / 2, top - 0.01, z + toZ / 2, x + toX / 2 + 0.01, top, z + toZ / 2 + 0.01);
}
