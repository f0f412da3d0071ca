// Where a shooter or a caster stands: in a place of its own with a clear shot, no nearer than `keep_away`, and in nobody's way.

import { attackTypeOf } from "../combat/fighter.mjs";
import { game } from "../game.mjs";
import { emptyBox, gapBetween, standBox } from "../geometry.mjs";
import { tactics } from "../mind/hunt.mjs";
import { mayFollow } from "../move/follow.mjs";
import { FOR_GOOD, LOOSELY } from "../move/places.mjs";
import { goToPlace, takeBestPlace, takeOwnPlace } from "../move/settle.mjs";
import { boxOnNode } from "../nav/locate.mjs";
import { isBottleneck } from "../nav/nearby.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { forgetRing } from "../targets/joining.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { PlaceWish } from "../move/settle.mjs" */
/** @import { Pack } from "../targets/pack.mjs" */

/** It stops this far inside its range, so that the target's next step does not take it out again. */
const RANGE_SHARE = 0.85;
/** It backs off this far beyond `keep_away`, and each block short of that counts this much against a place. */
const BACK_OFF_BLOCKS = 1;
const TOO_NEAR_RATING = 2;
const FIRING_PLACES_TRIED = 60;
/** After a search that has found nothing better, it waits this long. */
const FIRING_SEARCH_TICKS = 12;

const SHOOTING = { state: "attack", reason: "clear-shot" };
const MOVING_UP = { state: "chase", reason: "to-shot" };
const BACKING_OFF = { state: "chase", reason: "too-near" };
const firingBox = emptyBox();
/** @type {WeakMap<Agent, number>} */
const searchesDue = new WeakMap();

export function distanceFeature() {
  tactics.push(standToShoot);
}

/** @param {KindSettings} kind @param {Box} from @param {Box} target */
function hasFarAttack(kind, from, target) {
  const range = kind.ranged === null ? 0 : kind.ranged.range;
  if (!kind.isArmed) return gapBetween(from, target) <= range && hasClearLine(from, target);
  return kind.attacks.some((it) => it.reach >= range && attackTypeOf(it).canHit(it, from, target, kind));
}

/** @param {Agent} agent @param {Pack} pack */
function standToShoot(agent, { beacon, target: { box } }) {
  const { kind, body, walker, hunter } = agent;
  const { ranged, melee } = kind;
  if (ranged === null) return null;
  const prefersBlows = melee !== null && (ranged.keepAway === 0 || hunter.gap <= melee.reach);
  if (prefersBlows && mayFollow(walker, beacon)) return null;
  const { place } = walker;
  const keepAway = Math.min(ranged.keepAway, ranged.range * RANGE_SHARE);
  const hasShot = place.node >= 0 && hasFarAttack(kind, standBox(firingBox, body, place.x, place.y, place.z), box);
  const isSettled = hasShot && gapBetween(firingBox, box) >= keepAway;
  const range = Math.max(ranged.range * RANGE_SHARE, Math.min(ranged.keepAway + BACK_OFF_BLOCKS, ranged.range));
  const isWorthLooking = !isSettled && hunter.gap <= range && game.tick >= (searchesDue.get(agent) || 0);
  let isPlaced = hasShot;
  if (isWorthLooking && (place.node >= 0 || hasFarAttack(kind, body, box))) {
    const before = place.node;
    /** @type {PlaceWish} */
    const wish = {
      rate: (node) =>
        TOO_NEAR_RATING * Math.max(0, keepAway + BACK_OFF_BLOCKS - gapBetween(boxOnNode(firingBox, body, node), box)),
      accepts: (node) => hasFarAttack(kind, boxOnNode(firingBox, body, node), box),
      mostNodes: FIRING_PLACES_TRIED,
    };
    const isFineHere = before < 0 && hunter.gap >= keepAway && !isBottleneck(body.graph, body.node);
    const isFound =
      (isFineHere && takeOwnPlace(walker, LOOSELY)) ||
      takeBestPlace(walker, body.node, wish, LOOSELY) ||
      (walker.hasPriority && takeBestPlace(walker, body.node, wish, FOR_GOOD));
    if (!isFound || place.node === before) searchesDue.set(agent, game.tick + FIRING_SEARCH_TICKS);
    if (isFound) forgetRing(agent);
    isPlaced = isPlaced || isFound;
  }
  const status = isPlaced ? goToPlace(walker) : "unreachable";
  if (status === "unreachable") return null;
  return status === "arrived" ? SHOOTING : hunter.gap < keepAway + BACK_OFF_BLOCKS ? BACKING_OFF : MOVING_UP;
}
