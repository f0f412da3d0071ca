// Players can keep a horde marching between two gaps by closing each in turn. After a few such setbacks a monster
// stops weighing the time that blocks take, and goes through.

import { game, LONG_AGO } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { weighTolls } from "../move/planner.mjs";
import { STILL } from "../move/walker.mjs";

/** @import { Agent } from "../agent.mjs" */

/** An edit is blamed for what follows within these ticks. */
const SETBACK_TICKS = 24;
/** It is a setback if the way grows by these blocks, or the monster does not get that far in `DITHERING_TICKS`. */
const SETBACK_BLOCKS = 4;
const DITHERING_TICKS = 64;
const SETBACKS_BEFORE_COMMITTING = 2;
const SETBACK_MEMORY_TICKS = 1000;
const COMMITTED_TOLL_SHARE = 0.02;

class March {
  /** @param {Agent} agent */
  constructor({ body: { graph, x, y, z } }) {
    this.version = graph.version;
    this.editedAt = LONG_AGO;
    this.remaining = Infinity;
    this.milestone = { x, y, z, at: game.tick };
    this.setbacks = 0;
    this.setBackAt = 0;
  }

  /** @param {Agent} agent */
  review(agent) {
    if (this.version !== agent.body.graph.version && !agent.body.way.building) this.editedAt = game.tick;
    this.version = agent.body.graph.version;
    const isTurnedRound = this.noticeLongerWay(agent);
    const isDithering = this.noticeDithering(agent);
    const isJustEdited = game.tick - this.editedAt < SETBACK_TICKS;
    const hasGotThrough = agent.hunter.pack !== null && agent.hunter.gap <= agent.hunter.pack.beacon.reach;
    if (isJustEdited && (isTurnedRound || isDithering)) {
      this.setbacks++;
      this.setBackAt = game.tick;
    } else if (hasGotThrough || game.tick - this.setBackAt > SETBACK_MEMORY_TICKS) {
      this.setbacks = 0;
    }
  }

  /** @param {Agent} agent */
  noticeLongerWay({ hunter: { target, gap }, walker: { remaining } }) {
    const before = this.remaining;
    const isMarching = target !== null && gap < Infinity && remaining > 0;
    this.remaining = isMarching ? remaining : Infinity;
    return isMarching && remaining > before + SETBACK_BLOCKS;
  }

  /**
   * Gaps that change quickly keep a monster turning on the spot, with a way that is always about as long.
   * @param {Agent} agent
   */
  noticeDithering(agent) {
    const { kind, body, walker } = agent;
    const { x, y, z } = body;
    const expected = Math.min(SETBACK_BLOCKS, (kind.blocksPerTick * DITHERING_TICKS) / 3);
    const isOnTheSpot =
      walker.beacon !== null && walker.aim !== STILL && distanceBetween(body, this.milestone) < expected;
    const isDithering = isOnTheSpot && game.tick - this.milestone.at > DITHERING_TICKS;
    if (isDithering || !isOnTheSpot) this.milestone = { x, y, z, at: game.tick };
    return isDithering;
  }
}

/** @type {WeakMap<Agent, March>} */
const marches = new WeakMap();

/** @param {Agent} agent */
export function noticeJuggling(agent) {
  if (agent.kind.breakTicks.length === 0) return;
  const march = marches.get(agent) || new March(agent);
  marches.set(agent, march);
  march.review(agent);
  weighTolls(agent.walker, march.setbacks >= SETBACKS_BEFORE_COMMITTING ? COMMITTED_TOLL_SHARE : 1);
}
