// Keeps a monster from walking into others, and on safe ground while it gives way.
// Plain ORCA jams at doors, as do bodies that just push. So there is a right of way: a monster yields to one that is
// ahead of it, and where two press towards each other, the one with farther to go makes room.

import { game } from "../game.mjs";
import { clamp, flatLength } from "../geometry.mjs";
import { ALL_SIDES } from "../nav/moves.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import {
  AT_X,
  AT_Z,
  crowd,
  FEET,
  GRID_SIDE,
  gridCoordinate,
  HALF_X,
  HALF_Z,
  HEAD,
  MOVE_X,
  MOVE_Z,
  RECORD_SIZE,
  REMAINING,
  WISH_X,
  WISH_Z,
} from "./crowd.mjs";
import { addPlane, chooseVelocity, chosen, edge, findNearestEdge, planes } from "./orca.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** Longer makes monsters swerve sooner, and makes a crowd timid. */
const FORESIGHT_TICKS = 3;
const MONSTER_MARGIN = 0.03;
/** A body that keeps touching a player pushes them across the map. */
const PLAYER_MARGIN = 0.2;
/** Bodies on two storeys are more than a block apart. */
const STOREY_GAP = 0.95;
const ALWAYS_HEEDED_GAP = 0.3;
const SIDESTEP_TICKS = 8;

/** The nearest body that stands squarely in the way. */
const inTheWay = { index: -1, gap: 0.5, isAlongX: false };

/**
 * Sets the monster's `moveX` and `moveZ`.
 * @param {Agent} agent
 */
export function avoidOthers(agent) {
  const { wishX, wishZ, x, z, halfX, halfZ, crowdIndex } = agent;
  const { records, firstInCell, nextInCell } = crowd;
  const sight = clamp(2 * FORESIGHT_TICKS * agent.speed, ALWAYS_HEEDED_GAP, 3);
  // It looks far only in the direction in which it is going.
  const spanX = halfX + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const spanZ = halfZ + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const aheadX = clamp(1.5 * FORESIGHT_TICKS * wishX, -sight, sight);
  const aheadZ = clamp(1.5 * FORESIGHT_TICKS * wishZ, -sight, sight);
  const lowX = x - spanX + Math.min(0, aheadX);
  const highX = x + spanX + Math.max(0, aheadX);
  const lowZ = z - spanZ + Math.min(0, aheadZ);
  const highZ = z + spanZ + Math.max(0, aheadZ);
  const feet = agent.y - STOREY_GAP;
  const head = agent.y + agent.height + STOREY_GAP;

  planes.count = 0;
  inTheWay.index = -1;
  inTheWay.gap = ALWAYS_HEEDED_GAP + 0.3;
  for (let row = gridCoordinate(lowZ), lastRow = gridCoordinate(highZ); row <= lastRow; row++) {
    for (let cell = gridCoordinate(lowX), lastCell = gridCoordinate(highX); cell <= lastCell; cell++) {
      let other = firstInCell[(cell & (GRID_SIDE - 1)) + (row & (GRID_SIDE - 1)) * GRID_SIDE];
      for (; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const otherX = records[record + AT_X];
        const otherZ = records[record + AT_Z];
        if (otherX < lowX || otherX > highX || otherZ < lowZ || otherZ > highZ || other === crowdIndex) continue;
        if (records[record + HEAD] > feet && records[record + FEET] < head) heedNeighbour(agent, other);
      }
    }
  }
  agent.blocker = inTheWay.index < 0 ? null : crowd.agents[inTheWay.index];
  agent.moveX = wishX;
  agent.moveZ = wishZ;
  if (planes.count === 0) return;

  if (inTheWay.index >= 0 && agent.grounded) sidestep(agent);
  chooseVelocity(agent.moveX, agent.moveZ, Math.max(agent.speed, 0.01));
  agent.moveX = chosen.x;
  agent.moveZ = chosen.z;
  keepOutOfCorners(agent);
  if (Math.abs(chosen.x - wishX) + Math.abs(chosen.z - wishZ) > 0.2 * agent.speed) agent.crowdedAt = game.tick;
}

/** @param {Agent} agent @param {number} other */
function heedNeighbour(agent, other) {
  const { records } = crowd;
  const { wishX, wishZ } = agent;
  const record = other * RECORD_SIZE;
  const isPlayer = crowd.agents[other] === null;
  const toX = records[record + AT_X] - agent.x;
  const toZ = records[record + AT_Z] - agent.z;
  const margin = isPlayer ? Math.min(PLAYER_MARGIN, agent.kind.ring.standoff / 2) : MONSTER_MARGIN;
  const contactX = agent.halfX + records[record + HALF_X] + margin;
  const contactZ = agent.halfZ + records[record + HALF_Z] + margin;
  const gapX = Math.abs(toX) - contactX;
  const gapZ = Math.abs(toZ) - contactZ;
  const gap = Math.max(gapX, gapZ);

  const theirWishX = records[record + WISH_X];
  const theirWishZ = records[record + WISH_Z];
  const isStanding = theirWishX === 0 && theirWishZ === 0;
  const isAhead = toX * wishX + toZ * wishZ > 0;
  const isPressing = toX * theirWishX + toZ * theirWishZ < 0;
  const isMakingWay = wishX === 0 && wishZ === 0;
  if (isPressing && !isAhead && !isMakingWay) return;
  const theirRemaining = records[record + REMAINING];
  const isOutranked =
    agent.remaining > theirRemaining || (agent.remaining === theirRemaining && agent.crowdIndex > other);
  const yields = isPressing && (isMakingWay || isOutranked);
  // One that yields clears the way that the other wishes to take, not just the way that it has been able to.
  const theirX = yields ? theirWishX : records[record + MOVE_X];
  const theirZ = yields ? theirWishZ : records[record + MOVE_Z];

  // Ties are broken oppositely for the two, or both would dodge to the same side.
  const isFirst = toX === 0 && toZ === 0 && agent.crowdIndex < other;
  const signX = toX > 0 || (toX === 0 && toZ > 0) || isFirst ? 1 : -1;
  const signZ = toZ > 0 || (toZ === 0 && toX > 0) || isFirst ? 1 : -1;
  const closingX = signX * (wishX - theirX);
  const closingZ = signZ * (wishZ - theirZ);
  const ticks = isPlayer ? game.horizon : FORESIGHT_TICKS;
  if (
    gap > ALWAYS_HEEDED_GAP &&
    (gapX > Math.max(0, closingX) * ticks + ALWAYS_HEEDED_GAP ||
      gapZ > Math.max(0, closingZ) * ticks + ALWAYS_HEEDED_GAP)
  )
    return;
  if (gap > 0.9 && isWallBetween(agent, toX, toZ)) return;

  findNearestEdge(gapX, gapZ, 2 * contactX, 2 * contactZ, closingX, closingZ, ticks);
  const normalX = signX * edge.normalX;
  const normalZ = signZ * edge.normalZ;
  const share = isPressing && !yields ? 0.5 : 1;
  const offset = normalX * wishX + normalZ * wishZ - share * edge.clearance;
  const mayBeDrivenBack = yields || (isAhead && !isPressing && !isPlayer);
  if (planes.count === 0) addGroundPlanes(agent);
  addPlane(normalX, normalZ, mayBeDrivenBack ? offset : Math.min(offset, 0));

  const isOpposed = wishX * theirWishX + wishZ * theirWishZ < -0.5 * agent.speed * flatLength(theirWishX, theirWishZ);
  const isAlongX = gapX > gapZ;
  const pressure = isAlongX ? signX * wishX : signZ * wishZ;
  const isSquare = Math.min(gapX, gapZ) < 0 && pressure > 0.3 * agent.speed && agent.remaining > gap;
  if ((isStanding || isOpposed) && isSquare && gap < inTheWay.gap) {
    inTheWay.index = other;
    inTheWay.gap = gap;
    inTheWay.isAlongX = isAlongX;
  }
}

/** @param {Agent} agent @param {number} toX @param {number} toZ */
function isWallBetween({ x, y, z, height, graph, node }, toX, toZ) {
  if (graph.openSides[node] === ALL_SIDES) return false;
  const top = y + height + 0.1;
  return isBoxBlocked(x + toX / 2, top - 0.01, z + toZ / 2, x + toX / 2 + 0.01, top, z + toZ / 2 + 0.01);
}

/**
 * How far the body can go towards one side and stay on level ground. It looks no further than the next cell.
 * @param {Agent} agent @param {number} side
 */
function roomTowards({ graph, node, x, z, halfX, halfZ }, side) {
  const offCentre = side < 2 ? x - graph.middleX - graph.x[node] : z - graph.middleZ - graph.z[node];
  const slack = side < 2 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return slack + ((graph.openSides[node] >> side) & 1) + (side & 1 ? offCentre : -offCentre);
}

/**
 * The monster may leave level ground as far as its own route does, and no further.
 * @param {Agent} agent
 */
function addGroundPlanes(agent) {
  for (let side = 0; side < 4; side++) {
    const sign = side & 1 ? -1 : 1;
    const most = Math.max(0, sign * (side < 2 ? agent.wishX : agent.wishZ), roomTowards(agent, side) / game.horizon);
    if (most < agent.speed) addPlane(side < 2 ? -sign : 0, side < 2 ? 0 : -sign, -most);
  }
  planes.hardCount = planes.count;
}

/**
 * Two open sides may have a hole on the diagonal between them.
 * @param {Agent} agent
 */
function keepOutOfCorners(agent) {
  const { graph, node, moveX, moveZ, wishX, wishZ } = agent;
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  if ((graph.openSides[node] >> diagonal) & 1) return;
  const leavesX = Math.abs(agent.x + game.horizon * moveX - graph.middleX - graph.x[node]) > 0.5;
  const leavesZ = Math.abs(agent.z + game.horizon * moveZ - graph.middleZ - graph.z[node]) > 0.5;
  if (!leavesX || !leavesZ || (moveX * wishX > 0 && moveZ * wishZ > 0)) return;
  if (moveX * wishX < moveZ * wishZ) agent.moveX = 0;
  else agent.moveZ = 0;
}

/**
 * Face to face with a flat side, the nearest allowed velocity is to stand still. So it wishes to go round instead,
 * and keeps to the side that it chose.
 * @param {Agent} agent
 */
function sidestep(agent) {
  const { records } = crowd;
  const { isAlongX, index } = inTheWay;
  const record = index * RECORD_SIZE;
  const across = isAlongX ? records[record + AT_Z] - agent.z : records[record + AT_X] - agent.x;
  const contact = isAlongX ? agent.halfZ + records[record + HALF_Z] : agent.halfX + records[record + HALF_X];
  const kept = game.tick < agent.sidestepUntil ? (isAlongX ? agent.sidestepZ : agent.sidestepX) : 0;
  const leaning = (isAlongX ? agent.wishZ : agent.wishX) / agent.speed - across;
  let sign = kept || Math.sign(leaning) || Math.sign(isAlongX ? -agent.wishX : agent.wishZ);
  const isOncoming = records[record + WISH_X] !== 0 || records[record + WISH_Z] !== 0;
  for (let tries = 0; tries < 2; tries++, sign = -sign) {
    const needed = (contact + sign * across) * (isOncoming ? 0.4 : 1);
    if (roomTowards(agent, (isAlongX ? 2 : 0) + (sign < 0 ? 1 : 0)) < Math.min(needed, 0.6)) {
      if (isOncoming) return;
      continue;
    }
    agent.sidestepX = isAlongX ? 0 : sign;
    agent.sidestepZ = isAlongX ? sign : 0;
    if (sign !== kept) agent.sidestepUntil = game.tick + SIDESTEP_TICKS;
    const speed = flatLength(agent.wishX, agent.wishZ);
    agent.moveX = 0.8 * speed * agent.sidestepX + (isAlongX ? 0.6 * agent.wishX : 0);
    agent.moveZ = 0.8 * speed * agent.sidestepZ + (isAlongX ? 0 : 0.6 * agent.wishZ);
    return;
  }
}
