// Whether a body can walk a straight line, which is what takes the zigzags out of a route.
// The line may go up and down single steps, but the body touches no wall and overhangs no hole.

import { AFLOAT, SHUNNED, TOLLED, WALLED, WET } from "./graph.mjs";
import { ALL_SIDES } from "./moves.mjs";

/** @import { Graph } from "./graph.mjs" */
/** @typedef {{graph: Graph, halfX: number, halfZ: number}} Footprint */

const GROUND_FLAGS = WET | SHUNNED | AFLOAT | TOLLED | WALLED;
const CORNER_CLEARANCE = 0.04;

/** What the last line that could be walked was like. */
export const line = { end: -1, steps: 0, rises: false };

/**
 * The node in the next column that is at most one step away, both ways, and on the same kind of ground; or -1.
 * @param {Graph} graph @param {number} node @param {number} alongX @param {number} alongZ
 */
export function strideFrom(graph, node, alongX, alongZ) {
  const { y, ceiling, flags } = graph;
  const floor = y[node];
  let other = graph.lowestAt(graph.x[node] + alongX, graph.z[node] + alongZ);
  for (; other >= 0 && y[other] <= floor + 1; other = graph.nodeAbove[other]) {
    if (y[other] < floor - 1 || (flags[other] & GROUND_FLAGS) !== (flags[node] & (WET | AFLOAT))) continue;
    if (y[other] === floor) return other;
    const room = Math.min(ceiling[node], ceiling[other]) - Math.max(floor, y[other]);
    if (room >= graph.headroom && graph.way.climb > 0 && graph.way.drop > 0) return other;
  }
  return -1;
}

/**
 * Sweeps the body along a line, one slab of cells at a time, across the axis on which the line is longer.
 * @param {Footprint} footprint
 * @param {number} start The node that the body stands on.
 * @param {number} fromX @param {number} fromZ @param {number} toX @param {number} toZ
 * @param {number} mostSteps How many changes of height the line may have.
 */
export function canWalkLine(footprint, start, fromX, fromZ, toX, toZ, mostSteps) {
  const { graph } = footprint;
  const { y, ceiling, openSides } = graph;
  if (graph.flags[start] & (SHUNNED | TOLLED | WALLED)) return false;
  // From here on a node's cell spans 0 to 1, and a body of any size is a small square.
  const startX = Math.min(Math.max(fromX - graph.middleX + 0.5, graph.x[start]), graph.x[start] + 0.999);
  const startZ = Math.min(Math.max(fromZ - graph.middleZ + 0.5, graph.z[start]), graph.z[start] + 0.999);
  const endX = toX - graph.middleX + 0.5;
  const endZ = toZ - graph.middleZ + 0.5;
  const byX = Math.abs(endX - startX) >= Math.abs(endZ - startZ);
  const from = byX ? startX : startZ;
  const length = Math.abs((byX ? endX : endZ) - from);
  const forward = (byX ? endX : endZ) >= from ? 1 : -1;
  const acrossFrom = byX ? startZ : startX;
  const slope = length > 0 ? ((byX ? endZ : endX) - acrossFrom) / length : 0;
  const halfAlong = byX ? footprint.halfX - graph.middleX + 0.5 : footprint.halfZ - graph.middleZ + 0.5;
  const halfAcross = byX ? footprint.halfZ - graph.middleZ + 0.5 : footprint.halfX - graph.middleX + 0.5;
  const slabs = Math.abs(Math.floor(byX ? endX : endZ) - Math.floor(from));
  const lastAcross = Math.floor(byX ? endZ : endX);

  let node = start;
  let across = Math.floor(acrossFrom);
  let exit = forward > 0 ? Math.floor(from) + 1 - from : from - Math.floor(from);
  let steps = 0;
  let rises = false;
  let cameFrom = y[start];
  let floorBefore = y[start];
  let ceilingBefore = ceiling[start];
  for (let slab = 0; ; slab++, exit++) {
    const entered = node;
    const enteredAcross = across;
    across = slab === slabs ? lastAcross : Math.floor(acrossFrom + slope * exit);
    if (across !== enteredAcross) {
      const side = across > enteredAcross ? 1 : -1;
      across = enteredAcross + side;
      node = strideFrom(graph, node, byX ? 0 : side, byX ? side : 0);
      if (node < 0) return false;
      if (y[node] !== y[entered]) steps++;
    }
    let highestFloor = Math.max(y[entered], y[node]);
    let lowestCeiling = Math.min(ceiling[entered], ceiling[node]);
    if (y[node] > y[entered]) rises = true;

    // A body that is flush with a wall may set off along it, but further on it keeps clear of corners.
    const reach = halfAcross + (slab === 0 || slab === slabs ? -0.01 : CORNER_CLEARANCE);
    const nearAcross = acrossFrom + slope * Math.max(0, exit - 1 - halfAlong);
    const farAcross = acrossFrom + slope * Math.min(length, exit + halfAlong);
    for (let side = -1; side <= 1; side += 2) {
      const outermost = side * (across - enteredAcross) > 0 ? node : entered;
      const edge = side < 0 ? Math.min(nearAcross, farAcross) - reach : Math.max(nearAcross, farAcross) + reach;
      const overhangs = side < 0 ? edge < Math.min(across, enteredAcross) : edge > Math.max(across, enteredAcross) + 1;
      if (!overhangs || (openSides[outermost] === ALL_SIDES && steps === 0)) continue;
      const beside = strideFrom(graph, outermost, byX ? 0 : side, byX ? side : 0);
      if (beside < 0) return false;
      if (y[beside] > y[outermost]) rises = true;
      highestFloor = Math.max(highestFloor, y[beside]);
      lowestCeiling = Math.min(lowestCeiling, ceiling[beside]);
    }
    // The body is in two slabs at once, and must fit between the highest floor and the lowest ceiling of both.
    if (Math.min(lowestCeiling, ceilingBefore) - Math.max(highestFloor, floorBefore) < graph.headroom) return false;
    // It meets all the cells of a slab at about the same time, and jumps one block at a time.
    if (steps > mostSteps || highestFloor > cameFrom + 1) return false;
    if (slab === slabs) break;
    floorBefore = highestFloor;
    ceilingBefore = lowestCeiling;

    cameFrom = y[node];
    node = strideFrom(graph, node, byX ? forward : 0, byX ? 0 : forward);
    if (node < 0) return false;
    if (y[node] !== cameFrom) steps++;
    if (y[node] > cameFrom) rises = true;
  }
  line.end = node;
  line.steps = steps;
  line.rises = rises;
  return true;
}

/**
 * The index of the farthest node of a route that the body can walk straight to, or `leg` if there is none beyond it.
 * The line takes no more steps up and down than the route, so it keeps to the step weights. It is left in `line`.
 * @param {Footprint} footprint
 * @param {number} start @param {number} x @param {number} z
 * @param {number[]} route @param {number} leg @param {number} last
 * @param {number} stepsToLeg The changes of height on the way to `route[leg]`.
 */
export function farthestShortcut(footprint, start, x, z, route, leg, last, stepsToLeg) {
  const { graph } = footprint;
  let reached = leg;
  let blocked = last + 1;
  let steps = 0;
  let rises = false;
  for (let index = last; index > reached; index = (reached + blocked) >> 1) {
    let allowed = stepsToLeg;
    for (let at = leg; at < index; at++) if (graph.y[route[at]] !== graph.y[route[at + 1]]) allowed++;
    const node = route[index];
    const toX = graph.x[node] + graph.middleX;
    if (canWalkLine(footprint, start, x, z, toX, graph.z[node] + graph.middleZ, allowed) && line.end === node) {
      reached = index;
      steps = line.steps;
      rises = line.rises;
    } else {
      blocked = index;
    }
  }
  line.end = route[reached];
  line.steps = steps;
  line.rises = rises;
  return reached;
}
