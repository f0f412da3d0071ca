// The activity of a monster with a target: it takes its part in the ring, or follows, or goes as near as it can.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { distanceBetween, gapBetween } from "../geometry.mjs";
import { follow, mayFollow } from "../move/follow.mjs";
import { LOOSELY } from "../move/places.mjs";
import { setFence } from "../move/planner.mjs";
import { goToPlace, stop, takeOwnPlace } from "../move/settle.mjs";
import { goTo } from "../move/trip.mjs";
import { spendSteps } from "../nav/budget.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { noteUnreachable } from "../targets/hunter.mjs";
import { joinRing, leaveRing } from "../targets/joining.mjs";
import { idle, interrupt, PRIORITY } from "./mind.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Pack } from "../targets/pack.mjs" */
/** @import { Target } from "../targets/target.mjs" */

const FIRST_RETRY_TICKS = 16;
const LAST_RETRY_TICKS = 256;
/** While this much of a large map is being prepared, a missing route is more likely late than impossible. */
const STARTING_TICKS = 48;
const BATTLE_FOES = 24;

/**
 * Optional features. Each may choose where a hunter stands, and then says what it is doing.
 * @type {((agent: Agent, pack: Pack) => {state: string, reason: string} | null)[]}
 */
export const tactics = [];

const REPORTS = {
  entering: { state: "chase", reason: "to-slot" },
  placed: { state: "attack", reason: "in-slot" },
  waiting: { state: "wait", reason: "ring-full" },
  straight: { state: "chase", reason: "straight" },
  route: { state: "chase", reason: "route" },
  nearing: { state: "chase", reason: "nearest-place" },
  nearest: { state: "wait", reason: "no-route" },
  standing: { state: "attack", reason: "stands-its-ground" },
  watching: { state: "wait", reason: "stands-its-ground" },
};

/** @param {Agent} agent */
export function offerHunt(agent) {
  return agent.hunter.target === null ? null : new Hunt(agent);
}

class Hunt {
  /** @param {Agent} agent */
  constructor(agent) {
    this.name = "hunt";
    this.priority = PRIORITY.hunt;
    this.ignoresTargets = false;
    this.state = "chase";
    this.reason = "route";
    this.agent = agent;
    /** @type {{trip: Trip, target: Target, madeAt: number, retryTicks: number} | null} To a target out of reach. */
    this.approach = null;
  }

  enter() {}

  think() {
    const { agent } = this;
    const { pack } = agent.hunter;
    if (pack === null) {
      interrupt(agent, idle(agent, "no-target"));
      stop(agent.walker);
      return;
    }
    const { state, reason } = this.decide(agent, pack);
    this.state = state;
    this.reason = reason;
  }

  exit() {
    leaveRing(this.agent);
    setFence(this.agent.walker, null);
  }

  /** @param {Agent} agent @param {Pack} pack */
  decide(agent, pack) {
    const { body, walker, hunter, kind } = agent;
    const { target, beacon } = pack;
    hunter.measureGap(body, target);
    if (kind.blocksPerTick === 0) {
      stop(walker);
      return canAttackFrom(kind, body, target.box) ? REPORTS.standing : REPORTS.watching;
    }
    beacon.refresh();
    for (const tactic of tactics) {
      const report = tactic(agent, pack);
      if (report !== null) return report;
    }
    const part = isInBattle(agent) ? fightInBattle(agent, pack) : joinRing(agent, pack);
    if (part !== "outside") {
      noteUnreachable(agent, false);
      return REPORTS[part];
    }
    if (mayFollow(walker, beacon)) {
      if (follow(walker, beacon)) noteUnreachable(agent, false);
      this.approach = null;
      return walker.isClosing ? REPORTS.straight : REPORTS.route;
    }
    if (!hunter.isUnreachable && (body.way.repairing || (body.way.building && game.tick < STARTING_TICKS))) {
      walker.halt();
      agent.wake();
      return REPORTS.route;
    }
    noteUnreachable(agent, true);
    return hunter.pack === pack && this.goNear(agent, pack) ? REPORTS.nearing : REPORTS.nearest;
  }

  /**
   * With no route to the target, it goes to the best place that it can reach, and tries again less and less often.
   * Returns whether it is still on its way.
   * @param {Agent} agent @param {Pack} pack
   */
  goNear(agent, pack) {
    const { target } = pack;
    const { walker, hunter } = agent;
    let { approach } = this;
    if (approach === null || approach.target !== target) {
      approach = { trip: tripNear(agent, pack), target, madeAt: game.tick, retryTicks: FIRST_RETRY_TICKS };
    } else if (walker.request === null) {
      const hasMoved = distanceBetween(approach.trip.to, target.footing) > 2 + hunter.gap / 4;
      const retryTicks = Math.min(LAST_RETRY_TICKS, 2 * approach.retryTicks);
      if (game.tick - approach.madeAt >= (hasMoved ? 2 * FIRST_RETRY_TICKS : approach.retryTicks))
        approach = { trip: tripNear(agent, pack), target, madeAt: game.tick, retryTicks };
    }
    this.approach = approach;
    return goTo(walker, approach.trip) === "moving";
  }
}

/**
 * Rings round so many targets would overlap, and be surveyed anew with every death.
 * @param {Agent} agent
 */
function isInBattle({ hunter: { target, prey } }) {
  return target !== null && target.isMonster && prey !== null && prey.list.length >= BATTLE_FOES;
}

/**
 * It strikes from wherever it has come within reach.
 * @param {Agent} agent @param {Pack} pack
 */
function fightInBattle(agent, { beacon }) {
  const { walker, body, hunter, kind } = agent;
  leaveRing(agent);
  const gap = walker.place.node >= 0 ? beacon.reach : (beacon.reach + kind.ring.standoff) / 2;
  if (hunter.gap > gap || !beacon.isInReach(body)) return "outside";
  if (walker.place.node < 0 && !takeOwnPlace(walker, LOOSELY)) return "outside";
  return goToPlace(walker) === "unreachable" ? "outside" : "placed";
}

/**
 * @param {Agent} agent @param {Pack} pack
 * @returns {Trip}
 */
function tripNear({ body, kind }, { beacon, target: { footing } }) {
  /** @param {number} node */
  const rate = (node) => {
    if (body.graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
    const box = beacon.nearestStand(node);
    const gap = gapBetween(box, footing);
    if (kind.ranged) spendSteps(Math.min(gap, kind.ranged.range) / 4);
    return canAttackFrom(kind, box, footing) ? 0 : 0.01 + gap;
  };
  const to = { x: footing.x, y: footing.y, z: footing.z };
  const steps = Math.min(6000, 500 + 40 * distanceBetween(body, footing));
  return { to, rate, pull: 2, steps, standOn: (node) => Object.assign({}, beacon.nearestStand(node)) };
}
