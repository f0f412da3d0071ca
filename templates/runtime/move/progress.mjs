// Notices a monster that is getting nowhere, or has got off the graph, and has it help itself.

import { game } from "../game.mjs";
import { clamp, flatLength } from "../geometry.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { feetAt, nodeHolding } from "../nav/locate.mjs";
import { SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { rereadColumn } from "../nav/ways.mjs";
import { isObstacleAt } from "./crowd.mjs";
import { jumpTo } from "./drive.mjs";
import { forgetRoute } from "./planner.mjs";

/** @import { Walker } from "./walker.mjs" */

const STEP_OFF_SPEED = 0.2;
const STALL_TICKS = 10;
const NO_GAIN_TICKS = 64;
const CAREFUL_TICKS = 32;

/**
 * For a monster that is trying to move.
 * @param {Walker} walker
 */
export function watchProgress(walker) {
  const { body, beacon } = walker;
  if (body.y < walker.lowestExpected - 0.5) takeCare(walker);
  if (beacon !== null)
    walker.leastRemaining += (Math.abs(beacon.followed.velocityX) + Math.abs(beacon.followed.velocityZ)) * game.elapsed;
  if (walker.remaining < walker.leastRemaining - 0.25) {
    if (walker.leastRemaining < Infinity) {
      walker.gainedAt = game.tick;
      walker.stalls = 0;
    }
    walker.leastRemaining = walker.remaining;
  }
  const hasChangedLevel = body.y < walker.markY - 0.5 || (body.grounded && body.y > walker.markY + 0.5);
  const pace = Math.abs(walker.desiredX) + Math.abs(walker.desiredZ);
  const moved = Math.abs(body.x - walker.markX) + Math.abs(body.z - walker.markZ);
  if (walker.isClosing && pace < walker.speed / 2) {
    walker.movedAt = walker.gainedAt = game.tick;
  } else if (hasChangedLevel || moved > Math.min(0.4, 2.5 * walker.speed)) {
    walker.markY = body.grounded ? body.y : Math.min(body.y, walker.markY);
    walker.markX = body.x;
    walker.markZ = body.z;
    walker.movedAt = game.tick;
  }
  if (game.tick - walker.crowdedAt < STALL_TICKS) return;
  if (game.tick - walker.movedAt >= STALL_TICKS + Math.max(0, walker.liftUntil - game.tick) && body.grounded)
    unstick(walker);
  // Going to and fro is no stall, and gets it no further.
  else if (game.tick - Math.max(walker.gainedAt, walker.carefulUntil) > NO_GAIN_TICKS) takeCare(walker);
}

/**
 * After a mishap it takes its route one move at a time for a while, or the same shortcut would fail the same way.
 * @param {Walker} walker
 */
function takeCare(walker) {
  walker.carefulUntil = game.tick + CAREFUL_TICKS;
}

/**
 * Something that the route does not know of is in the way, such as a block that was set before this script loaded.
 * @param {Walker} walker
 */
function unstick(walker) {
  const { graph, node, y } = walker.body;
  walker.movedAt = game.tick;
  takeCare(walker);
  walker.agent.wake();
  forgetRoute(walker);
  for (let z = graph.z[node] - 1; z <= graph.z[node] + graph.way.cells[2]; z++) {
    for (let x = graph.x[node] - 1; x <= graph.x[node] + graph.way.cells[0]; x++) rereadColumn(x, z);
  }
  if (++walker.stalls > 1) jumpTo(walker, y + clamp(graph.way.climb, 0.2, 1));
}

/**
 * For a body that has come to rest on a head, or in a cell that furniture reaches into. It walks to the nearest free node.
 * @param {Walker} walker
 */
export function regainGround(walker) {
  const { body } = walker;
  const { graph } = body;
  let least = Infinity;
  for (let side = 0; side < 8; side++) {
    const node = nodeHolding(graph, body.x + SIDE_X[side], body.y, body.z + SIDE_Z[side]);
    if (node < 0 || graph.flags[node] & SHUNNED || body.y - graph.y[node] > Math.max(3, graph.way.drop)) continue;
    const feet = feetAt(graph, node);
    const distance = flatLength(feet.x - body.x, feet.z - body.z);
    if (distance >= least || isObstacleAt(body, feet.x, feet.y, feet.z)) continue;
    least = distance;
    walker.desire((STEP_OFF_SPEED * (feet.x - body.x)) / distance, (STEP_OFF_SPEED * (feet.z - body.z)) / distance);
  }
}
