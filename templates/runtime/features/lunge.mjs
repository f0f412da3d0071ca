// A dash that ends in a blow, at a target who keeps just out of reach.

import { attackTypes } from "../combat/fighter.mjs";
import { game, LONG_AGO } from "../game.mjs";
import { flatLength, gapBetween } from "../geometry.mjs";
import { canWalkLine, line } from "../nav/shortcut.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { blowsAt, landBlow } from "./melee.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Attack } from "../combat/fighter.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** The target runs on, so a dash may be this many times as long as the lunge's range. */
const DASH_RANGES = 3;
/** A body cannot follow a walking player any closer than their next step without shoving them. */
const LEAST_DASH_REACH = 0.5;
/** It dashes until the gap is this share of its reach. */
const CLOSING_SHARE = 0.5;
/** It lunges at nobody who stands higher or lower than this. */
const MOST_RISE = 1.5;

export function lungeFeature() {
  attackTypes.set("lunge", {
    canHit: () => false,
    isWanted: isKited,
    land: dash,
    isRooted: false,
    needsFacing: true,
  });
}

/** @param {Agent} agent @param {Target} target @param {Attack<LungeSettings>} attack */
function isKited(agent, target, { settings: lunge }) {
  const { walker, hunter, fighter } = agent;
  const chasingSince = Math.max(hunter.changedAt, blowsAt.get(agent) || LONG_AGO);
  if (walker.manoeuvre || game.tick - chasingSince < lunge.afterTicks) return false;
  if (game.tick + lunge.windupTicks < fighter.readyAt(lunge.blow.name)) return false;
  // One that is only waiting behind others is not being kited.
  const isFree = walker.beacon !== null && game.tick - walker.crowdedAt > 4 && walker.speed > 0;
  return isFree && hunter.gap > lunge.blow.reach && hunter.gap <= lunge.reach && hasOpenGround(agent, target);
}

/** @param {Agent} agent @param {Target} target */
function hasOpenGround({ body, walker: { fence } }, { footing }) {
  if (!body.grounded || Math.abs(footing.y - body.y) > MOST_RISE) return false;
  const share = Math.min(1, gapBetween(body, footing) / (flatLength(footing.x - body.x, footing.z - body.z) || 1));
  const toX = body.x + (footing.x - body.x) * share;
  const toZ = body.z + (footing.z - body.z) * share;
  return canWalkLine(body, body.node, body.x, body.z, toX, toZ, 0) && body.graph.isInside(fence, line.end);
}

/** @param {Agent} agent @param {Target} target @param {LungeSettings} lunge */
function dash(agent, target, lunge) {
  const { body, walker, fighter } = agent;
  const endsAt = game.tick + 1 + (DASH_RANGES * lunge.reach) / lunge.blocksPerTick;
  const reach = Math.max(lunge.blow.reach, LEAST_DASH_REACH);
  const step = () => {
    const { box, velocityX, velocityZ } = target;
    blowsAt.set(agent, game.tick);
    if (agent.hunter.target !== target || !target.isFairGame || !agent.hunter.isAware) return false;
    if (gapBetween(body, box) <= reach && hasClearLine(body, box)) {
      fighter.startCooldown(lunge.blow.name);
      landBlow(agent, target, lunge);
      return false;
    }
    if (game.tick > endsAt || !hasOpenGround(agent, target)) return false;
    // It heads for where the target will be, and stops short of that even if a tick is skipped.
    const toX = box.x + velocityX - body.x;
    const toZ = box.z + velocityZ - body.z;
    const distance = flatLength(toX, toZ) || 1;
    const fleeing = Math.max(0, (velocityX * toX + velocityZ * toZ) / distance);
    const closing = Math.max(0, gapBetween(body, target.footing) - CLOSING_SHARE * reach) / (game.horizon - 1);
    const speed = Math.min(lunge.blocksPerTick * Math.min(1, fighter.speedFactor()), fleeing + closing);
    walker.desire((toX / distance) * speed, (toZ / distance) * speed);
    body.face(body.x + toX, body.z + toZ);
    return true;
  };
  walker.halt();
  walker.setManoeuvre({ step, state: "attack", reason: "lunge" });
}
