// A dash that ends in a blow, at a target who keeps just out of reach.

import { attacks } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { flatLength, gapBetween, hasClearLine } from "../geometry.mjs";
import { releaseSlot } from "../hunt/ring.mjs";
import { setState } from "../monster/agent.mjs";
import { canWalkLine } from "../nav/shortcut.mjs";
import { halt } from "../steer/aim.mjs";
import { landBlow, meleeAttack } from "./melee.mjs";

/** @import { Quarry } from "../hunt/quarry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */

/** The target runs on, so a dash may be this many times as long as the lunge's range. */
const DASH_RANGES = 3;
/** A body cannot follow a walking player any closer than their next step without shoving them. */
const LEAST_DASH_REACH = 0.5;
/** It dashes until the gap is this share of its reach. */
const CLOSING_SHARE = 0.5;
/** It lunges at nobody who stands higher or lower than this. */
const MOST_RISE = 1.5;

export function lungeFeature() {
  attacks.push({
    timing: (kind) => kind.lunge,
    canHit: () => false,
    isWanted: isKited,
    land: dash,
    isRooted: false,
    needsFacing: true,
  });
}

/** @param {Agent} agent @param {Quarry} quarry */
function isKited(agent, quarry) {
  const { lunge, melee } = agent.kind;
  if (!lunge || !melee || agent.manoeuvre || game.tick - agent.struckAt < lunge.afterTicks) return false;
  if (game.tick + lunge.windupTicks < agent.readyAt[attacks.indexOf(meleeAttack)]) return false;
  // One that is only waiting behind others is not being kited.
  const isFree = agent.state !== "wait" && game.tick - agent.crowdedAt > 4 && agent.speed > 0;
  return isFree && agent.gap > melee.reach && agent.gap <= lunge.range && hasOpenGround(agent, quarry);
}

/** @param {Agent} agent @param {Quarry} quarry */
function hasOpenGround(agent, { footing }) {
  if (!agent.grounded || Math.abs(footing.y - agent.y) > MOST_RISE) return false;
  const distance = flatLength(footing.x - agent.x, footing.z - agent.z) || 1;
  const share = Math.min(1, gapBetween(agent, footing) / distance);
  const toX = agent.x + (footing.x - agent.x) * share;
  return canWalkLine(agent, agent.node, agent.x, agent.z, toX, agent.z + (footing.z - agent.z) * share, 0);
}

/** @param {Agent} agent @param {Quarry} quarry */
function dash(agent, quarry) {
  const { lunge, melee } = agent.kind;
  if (!lunge || !melee) return;
  const endsAt = game.tick + 1 + (DASH_RANGES * lunge.range) / lunge.blocksPerTick;
  const reach = Math.max(melee.reach, LEAST_DASH_REACH);
  releaseSlot(agent);
  halt(agent);
  setState(agent, "attack", "lunge");
  agent.manoeuvre = () => {
    const { box, velocityX, velocityZ } = quarry;
    agent.struckAt = game.tick;
    if (agent.quarry !== quarry || !quarry.isFairGame) return false;
    if (gapBetween(agent, box) <= reach && hasClearLine(agent, box)) {
      agent.readyAt[attacks.indexOf(meleeAttack)] = game.tick + melee.cooldownTicks;
      landBlow(agent, quarry);
      return false;
    }
    if (game.tick > endsAt || !hasOpenGround(agent, quarry)) return false;
    // It heads for where the target will be, and stops short of that even if a tick is skipped.
    const toX = box.x + velocityX - agent.x;
    const toZ = box.z + velocityZ - agent.z;
    const distance = flatLength(toX, toZ) || 1;
    const fleeing = Math.max(0, (velocityX * toX + velocityZ * toZ) / distance);
    const gap = gapBetween(agent, quarry.footing);
    const closing = Math.max(0, gap - CLOSING_SHARE * reach) / (game.horizon - 1);
    const slowing = game.tick < agent.slowUntil ? Math.min(1, agent.slowFactor) : 1;
    const speed = Math.min(lunge.blocksPerTick * slowing, fleeing + closing);
    agent.wishX = (toX / distance) * speed;
    agent.wishZ = (toZ / distance) * speed;
    agent.faceAngle = Math.atan2(toZ, toX);
    return true;
  };
}
