// In a large crowd, a monster that is far from the fight and has level ground ahead is left alone for a few ticks.

import { forces } from "../body/ballistics.mjs";
import { letGo, runOn, takeHold } from "../body/inertia.mjs";
import { ticksToLip } from "../body/lips.mjs";
import { game, LARGE_CROWD } from "../game.mjs";
import { refileMonster } from "./crowd.mjs";
import { ticksOnLevelGround } from "./ground.mjs";
import { ALONG_LINE, STILL } from "./walker.mjs";

/** @import { Walker } from "./walker.mjs" */

/** Blocks beyond its standoff from which a monster coasts for one tick, and from its target for more. */
const NEAR_BLOCKS = 1;
const FAR_BLOCKS = 9;
const MOST_COASTING_TICKS = 5;
const MOST_HELD_TICKS = 3;
const MOST_CROWDED_TICKS = 1;

/**
 * Decides, once a monster has acted, how many of the next ticks it can do without.
 * @param {Walker} walker @param {number} gap To its target.
 */
export function planCoasting(walker, gap) {
  const { body, aim } = walker;
  const { drivenX, drivenZ } = body;
  walker.coastingTicks = 0;
  if (game.living < LARGE_CROWD || game.horizon > 2 || forces.ownPull > 0) return;
  if (gap < walker.agent.kind.ring.standoff + NEAR_BLOCKS) return;
  const pilot = walker.pilotInCharge();
  if (pilot !== null) {
    walker.coastingTicks = body.look.poseUntil > 0 ? 0 : pilot.coastingTicks(gap);
    if (walker.coastingTicks > 0) letGo(body);
    return;
  }
  const isSteady = body.grounded && body.velocityY === 0 && body.drivenY === 0 && game.tick >= walker.thrownUntil;
  if (!isSteady || walker.manoeuvre !== null || body.look.poseUntil > 0 || walker.obstructedTicks > 0) return;
  const isSqueezing = walker.lostBlocks > 0 || walker.isWedged || game.tick < walker.squeezesUntil;
  const isCrowded = aim !== STILL && (isSqueezing || gap < FAR_BLOCKS || game.tick - walker.crowdedAt < 4);
  const isHeld = !isSqueezing && gap >= FAR_BLOCKS && game.tick - walker.stirredAt > 1 && !walker.isInBottleneck;
  let ticks = 1 + (isCrowded ? (isHeld ? MOST_HELD_TICKS : MOST_CROWDED_TICKS) : MOST_COASTING_TICKS);
  ticks = Math.min(ticks, ticksOnLevelGround(body));
  const toAim = walker.remaining - walker.beyondAim - (aim === ALONG_LINE ? 0 : 0.5);
  if (aim !== STILL) ticks = Math.min(ticks, toAim / (Math.abs(drivenX) + Math.abs(drivenZ) + 0.01));
  if (ticks >= 2) ticks = ticksToLip(body, ticks + 1) - 1;
  if (ticks < 2) return;
  walker.coastingTicks = Math.floor(ticks) - 1;
  letGo(body);
}

/**
 * Returns false unless the monster is coasting and nothing has come up that needs it.
 * @param {Walker} walker
 */
export function coast(walker) {
  const { agent, body } = walker;
  const isCoasting =
    walker.coastingTicks > 0 &&
    game.elapsed === 1 &&
    !game.paused &&
    !agent.isWoken &&
    walker.graphVersion === body.graph.version &&
    runOn(body, agent);
  if (isCoasting) {
    walker.coastingTicks--;
    refileMonster(walker);
  } else if (body.coastedTicks > 0) {
    takeHold(body);
  }
  return isCoasting;
}
