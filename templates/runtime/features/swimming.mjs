// Swimming. Box3's water has buoyancy but no drag, so a floating body would bob for minutes. The proxy stays heavier
// than water, and is held at the height that it should have.

import { forces, velocityToMove } from "../body/ballistics.mjs";
import { PERCHED_TICKS, wetFootings } from "../body/footing.mjs";
import { game } from "../game.mjs";
import { clamp } from "../geometry.mjs";
import { wetDrives } from "../move/drive.mjs";
import { STILL } from "../move/walker.mjs";
import { AFLOAT, WET } from "../nav/graph.mjs";

/** @import { Body } from "../body/body.mjs" */
/** @import { Walker } from "../move/walker.mjs" */

/** Just over its node, so that it clears a shoal at the same height. */
const FLOATING_CLEARANCE = 0.08;
const FLOATING_TOLERANCE = 0.3;
const FASTEST_DIVE = 0.3;

export function swimmingFeature() {
  wetFootings.push(findSurface);
  wetDrives.push(holdDepth);
}

/** @param {Body} body */
function findSurface(body) {
  const { graph, y } = body;
  const above = graph.nodeAbove[body.node];
  const node =
    above >= 0 && graph.flags[above] & AFLOAT && y > graph.y[body.node] + FLOATING_TOLERANCE ? above : body.node;
  if (graph.flags[node] & AFLOAT)
    body.standOn(node, body.perchedTicks > PERCHED_TICKS || Math.abs(y - graph.y[node]) < FLOATING_TOLERANCE);
}

/** @param {Walker} walker */
function holdDepth(walker) {
  const { graph, node, y, halfX, halfZ, height } = walker.body;
  const isAfloat = graph.flags[node] & AFLOAT;
  const goal = walker.aim !== STILL && graph.flags[walker.aimNode] & WET ? walker.aimNode : node;
  if (game.tick < walker.liftUntil || !(isAfloat || graph.flags[goal] & AFLOAT) || y > graph.y[node] + 1) return;
  const isBottom = (graph.flags[goal] & AFLOAT) === 0 && graph.y[goal] < graph.y[node];
  const rise = clamp(
    (graph.y[goal] + (isBottom ? 0 : FLOATING_CLEARANCE) - y) / game.horizon,
    -FASTEST_DIVE,
    FASTEST_DIVE,
  );
  const surface = 1 + Math.max(graph.y[node], graph.y[goal]);
  const submerged = 4 * halfX * halfZ * clamp(surface - y, 0, height);
  walker.rise(velocityToMove(rise - ((forces.pull - forces.ownPull) * submerged) / walker.agent.kind.mass));
}
