// Jumping gaps. The speed of a leap comes from how long the map's gravity keeps the body in the air.

import { launchSpeed, nextFallSpeed } from "../body/ballistics.mjs";
import { game, isSheltered } from "../game.mjs";
import { emptyBox, flatLength, gapBetween } from "../geometry.mjs";
import { settleAt, specialMoves } from "../move/aim.mjs";
import { crowd, isOpponentAt } from "../move/crowd.mjs";
import { approachSpeed } from "../move/desire.mjs";
import { slipPast } from "../move/jostling.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { LEAP, SHUNNED, WALLED, WET } from "../nav/graph.mjs";
import { feetAt } from "../nav/locate.mjs";
import { addLink, linkRules, SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";

/** @import { Walker } from "../move/walker.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */

const NO_LEAP_FLAGS = WET | SHUNNED | WALLED;
const DEEPEST_LEAP_DROP = 3;
const LEAP_APEX = 1;
const LONGEST_FLIGHT_TICKS = 200;
const gapBox = emptyBox();

export function leapingFeature() {
  linkRules.push(linkLeaps);
  specialMoves.push(beginLeap);
}

/** @param {Graph} graph @param {number} node */
function linkLeaps(graph, node) {
  const { way, y, flags, ceiling, headroom } = graph;
  if (flags[node] & NO_LEAP_FLAGS || ceiling[node] <= y[node] + headroom) return;
  for (let side = 0; side < 4; side++) {
    // A wide body bridges part of a gap before its node leaves the edge.
    const widest = way.leap - way.cells[side < 2 ? 0 : 2] + 1;
    for (let gap = 1; gap <= widest && isGap(graph, node, side, gap, y[node], y[node]); gap++) {
      let other = graph.lowestAt(graph.x[node] + (gap + 1) * SIDE_X[side], graph.z[node] + (gap + 1) * SIDE_Z[side]);
      for (; other >= 0; other = graph.nodeAbove[other]) {
        const there = leapPrice(way, gap, y[other] - y[node]);
        const back = leapPrice(way, gap, y[node] - y[other]);
        const low = Math.min(y[node], y[other]);
        const high = Math.max(y[node], y[other]);
        if (flags[other] & NO_LEAP_FLAGS || Math.min(there, back) === Infinity) continue;
        let isClear = Math.min(ceiling[node], ceiling[other]) > high + headroom;
        for (let cell = 1; isClear && low < high && cell <= gap; cell++)
          isClear = isGap(graph, node, side, cell, low, high);
        if (isClear) addLink(other, graph.moveWith(LEAP, there, back));
      }
    }
  }
}

/**
 * Whether the cell this far to one side has room for the arc, and no ground to walk on at the height of either end.
 * @param {Graph} graph @param {number} node @param {number} side @param {number} distance
 * @param {number} low @param {number} high
 */
function isGap(graph, node, side, distance, low, high) {
  const x = graph.x[node] + distance * SIDE_X[side];
  const z = graph.z[node] + distance * SIDE_Z[side];
  const ground = graph.nodeUnder(x, high, z);
  if (ground >= 0 && graph.y[ground] >= low && (graph.flags[ground] & NO_LEAP_FLAGS) === 0) return false;
  const [sizeX, sizeY, sizeZ] = graph.way.cells;
  spendSteps(0.3);
  gapBox.x = x + sizeX / 2;
  gapBox.y = low;
  gapBox.z = z + sizeZ / 2;
  gapBox.height = high - low + sizeY + LEAP_APEX;
  return !isBoxBlocked(x, low, z, x + sizeX, high + sizeY + LEAP_APEX, z + sizeZ) && !isSheltered(gapBox);
}

/** @param {WaySettings} way @param {number} gap @param {number} rise */
function leapPrice({ weights, climb, drop }, gap, rise) {
  if (rise > Math.min(climb, 1) || -rise > Math.min(drop, DEEPEST_LEAP_DROP)) return Infinity;
  return (gap + 1) * weights.leap + (rise > 0 ? rise * weights.up : -rise * weights.down);
}

/** @param {Walker} walker @param {number} to @param {number} move */
function beginLeap(walker, to, move) {
  const { body, alongX, alongZ } = walker;
  const { graph } = body;
  if (graph.moveType[move] !== LEAP) return false;
  const start = feetAt(graph, body.node);
  const landing = feetAt(graph, to);
  const slack = Math.min(graph.middleX - body.halfX, graph.middleZ - body.halfZ) - 0.02;
  const offLine = alongX !== 0 ? Math.abs(body.z - start.z) : Math.abs(body.x - start.x);
  const behind = alongX * (start.x - body.x) + alongZ * (start.z - body.z);
  if (offLine > slack || behind > slack || isOpponentAt(walker, landing.x, landing.y, landing.z)) {
    settleAt(walker, start.x, start.z);
    return true;
  }
  const tookOffAt = game.tick;
  const step = () => {
    if (game.tick === tookOffAt) walker.rise(launchSpeed(Math.max(start.y, landing.y) + LEAP_APEX - body.y));
    else if ((body.grounded && body.velocityY <= 0) || game.tick - tookOffAt > LONGEST_FLIGHT_TICKS) return false;
    // One who steps into its way would knock it into the gap.
    for (const { entity, box } of crowd.obstacles)
      if (entity.isPlayer && gapBetween(body, box) <= 1) slipPast(body, entity);
    const distance = flatLength(landing.x - body.x, landing.z - body.z);
    const ticks = ticksAbove(landing.y, body.y, game.tick === tookOffAt ? walker.moveY : body.velocityY);
    const speed = Math.min(
      Math.max(walker.speed, distance / Math.max(1, ticks - 1 - 2 * (game.horizon - 2))),
      approachSpeed(distance),
    );
    walker.desire(((landing.x - body.x) / (distance || 1)) * speed, ((landing.z - body.z) / (distance || 1)) * speed);
    return true;
  };
  walker.setManoeuvre({ step });
  return true;
}

/** @param {number} floor @param {number} y @param {number} velocity */
function ticksAbove(floor, y, velocity) {
  let ticks = 0;
  for (; ticks < LONGEST_FLIGHT_TICKS; ticks++) {
    velocity = nextFallSpeed(velocity);
    y += velocity;
    if (velocity < 0 && y < floor) break;
  }
  return ticks;
}
