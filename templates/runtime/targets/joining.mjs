// A monster's own part in the ring: it asks for a slot as it comes up, and then goes to that slot or waits.

import { emptyBox, gapBetween, standBox } from "../geometry.mjs";
import { mayFollow } from "../move/follow.mjs";
import { isNodeHeld, LOOSELY, releasePlace, SEATED } from "../move/places.mjs";
import { goToPlace, stop, takeBestPlace, takeOwnPlace } from "../move/settle.mjs";
import { boxOnNode } from "../nav/locate.mjs";
import { isBottleneck } from "../nav/nearby.mjs";
import { waitingGap } from "./approaches.mjs";
import { ADMITTED, ASKING, OUTSIDE } from "./hunter.mjs";
import { hasSlot } from "./ring.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Approach, Approaches } from "./approaches.mjs" */
/** @import { Pack } from "./pack.mjs" */

/** It asks this many blocks before it gets to where it would wait. */
const ASKING_BLOCKS = 1.5;
/** What each block too near to the ring counts for against a place to wait, and what being far off does. */
const LANE_RATING = 4;
const OUTSKIRTS_RATING = 100;
const placeBox = emptyBox();

/** For one that has found a place by itself. @param {Agent} agent */
export function forgetRing(agent) {
  agent.hunter.admission = OUTSIDE;
}

/** @param {Agent} agent */
export function leaveRing(agent) {
  if (hasSlot(agent)) releasePlace(agent.walker);
  agent.hunter.admission = OUTSIDE;
}

/**
 * @param {Agent} agent @param {Pack} pack
 * @returns {"outside" | "entering" | "placed" | "waiting"} Outside the ring, it has yet to be given an order.
 */
export function joinRing(agent, pack) {
  const { hunter, walker, body } = agent;
  const { ring } = pack.target;
  const { place } = walker;
  if (hasSlot(agent)) {
    const status = goToPlace(walker);
    const isOfUse = pack.beacon.isInReach(
      status === "arrived" ? body : standBox(placeBox, body, place.x, place.y, place.z),
    );
    if (isOfUse && status !== "unreachable") return status === "arrived" ? "placed" : "entering";
    if (!isOfUse && pack.approaches !== null) pack.approaches.dropSlotAt(place);
    leaveRing(agent);
  }
  const approaches =
    ring.isFormed && (pack.approaches !== null || isNearRing(agent, pack)) ? ring.approachesFor(pack) : null;
  const approach = approaches && approaches.approachOf(body);
  if (!approaches || !approach) {
    // The target may have shut it into a corner that has no slot. It strikes from there, and others must keep clear.
    if (approaches !== null && pack.beacon.isInReach(body) && takeOwnPlace(walker, SEATED)) {
      hunter.admission = ADMITTED;
      return goToPlace(walker) === "arrived" ? "placed" : "entering";
    }
    // One that the crowd has left no room for nearer than this waits out here, until it is its turn.
    const isOnOutskirts =
      approaches !== null && hunter.admission !== OUTSIDE && place.node >= 0 && agent !== pack.champion;
    if (isOnOutskirts && hunter.seenChanges === ring.changes && goToPlace(walker) !== "unreachable") return "waiting";
    hunter.admission = OUTSIDE;
    return "outside";
  }
  if (hunter.formation !== ring.formation) {
    hunter.formation = ring.formation;
    hunter.seenChanges = -1;
    hunter.bearing = Math.atan2(body.z - ring.middle.z, body.x - ring.middle.x);
  }
  // The ring's survey knows nothing of a leash, which may bar the last step.
  const isBarred = walker.fence !== null && !mayFollow(walker, pack.beacon);
  if (hunter.admission === OUTSIDE && !isBarred && hasComeUp(agent, approaches, approach)) {
    hunter.admission = ASKING;
    ring.assignAt = 0;
  }
  if (hunter.admission === OUTSIDE || hunter.admission === ASKING) return "outside";
  wait(agent, pack, approaches, approach);
  return "waiting";
}

/** @param {Agent} agent @param {Pack} pack */
function isNearRing({ hunter, kind, walker, body }, { target }) {
  const crowdDepth = Math.sqrt(target.hunters()) * 2 * body.halfX;
  return hunter.gap < waitingGap(kind) + 2 * (ASKING_BLOCKS + walker.speed) + crowdDepth;
}

/**
 * Whether it is at the ring, or at the back of those who wait.
 * @param {Agent} agent @param {Approaches} approaches @param {Approach} approach
 */
function hasComeUp({ walker, kind }, { byNode }, approach) {
  if (approach.blocks <= waitingGap(kind) - kind.ring.standoff + ASKING_BLOCKS + 3 * walker.speed) return true;
  const { next } = /** @type {Approach} */ (byNode.get(approach.next));
  return isNodeHeld(walker, approach.next) || isNodeHeld(walker, next);
}

/**
 * It moves up when the place in front of it has come free.
 * @param {Agent} agent @param {Pack} pack @param {Approaches} approaches @param {Approach} approach
 */
function wait({ hunter, walker, body, kind }, { target: { ring, footing } }, approaches, approach) {
  const before = walker.place.node;
  const hasNews = hunter.seenChanges !== ring.changes && walker.status === "arrived";
  if (before < 0 || hunter.seenChanges < 0 || walker.isHeldUp() || (hasNews && !isNodeHeld(walker, approach.next))) {
    /** @param {number} node */
    const rate = (node) => {
      const gap = gapBetween(boxOnNode(placeBox, body, node), footing);
      const way = Math.min(OUTSKIRTS_RATING, approaches.blocksFrom(node));
      const blocks = Math.max(gap, way + kind.ring.standoff);
      const tooNear = Math.max(0, waitingGap(kind) - blocks);
      // In a corridor there is no lane round the ring to keep clear.
      if (tooNear === 0 || (gap > 2 * body.halfX && isBottleneck(body.graph, node))) return blocks;
      return blocks + LANE_RATING * tooNear * (gap < kind.ring.standoff + body.halfX ? 4 : 1);
    };
    takeBestPlace(walker, body.node, { rate }, LOOSELY);
    if (before >= 0 && before !== walker.place.node) ring.changes++;
    hunter.seenChanges = ring.changes;
  }
  if (walker.place.node < 0 || goToPlace(walker) === "unreachable") stop(walker);
}
