// What a monster is doing: one activity at a time, which only one of higher priority takes over from.

import { canAttackFrom } from "../combat/attacks.mjs";
import { game, hooks, LARGE_CROWD } from "../game.mjs";
import { isBrushingStep } from "../move/desire.mjs";
import { FIRMLY } from "../move/places.mjs";
import { stop } from "../move/settle.mjs";
import { needsOrder } from "../move/step.mjs";
import { STILL } from "../move/walker.mjs";
import { chooseTarget, forgetProvoker, forgetThreats } from "../targets/choice.mjs";
import { mayGetAt, setTarget } from "../targets/hunter.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/**
 * @typedef {object} Activity
 * @property {string} name
 * @property {number} priority
 * @property {boolean} ignoresTargets
 * @property {string} state For the map's code.
 * @property {string} reason For people. No logic reads it.
 * @property {() => void} enter
 * @property {() => void} think Gives the walker its order.
 * @property {() => void} exit
 */

export const PRIORITY = {
  idle: 0,
  wander: 1,
  patrol: 2,
  homing: 3,
  follow: 4,
  escape: 5,
  hunt: 6,
  search: 7,
  retreat: 8,
  return: 9,
  lane: 10,
  sent: 11,
};

const NEAR_GAP = 8;
const NEAR_THINK_TICKS = 3;
const FAR_THINK_TICKS = 8;
/** One in a large pack has others to do the hunting for it. */
const FRONT_GAP = 3;
const DISTANT_GAP = 14;
const LARGE_PACK = 16;
const DISTANT_THINK_TICKS = 16;

/** @type {{priority: number, offer: (agent: Agent) => Activity | null}[]} The highest priority first. */
const offers = [];

/** @param {number} priority @param {(agent: Agent) => Activity | null} offer Asked whenever a lesser activity thinks. */
export function offerActivity(priority, offer) {
  offers.push({ priority, offer });
  offers.sort((a, b) => b.priority - a.priority);
}

export class Mind {
  /** @param {Agent} agent */
  constructor(agent) {
    this.thinkAt = 0;
    this.activity = idle(agent, "spawned");
  }
}

/**
 * @param {Agent} agent @param {string} reason
 * @returns {Activity}
 */
export function idle(agent, reason) {
  return {
    name: "idle",
    priority: PRIORITY.idle,
    ignoresTargets: false,
    state: "idle",
    reason,
    enter() {},
    think() {
      this.reason = "no-target";
      stop(agent.walker);
    },
    exit() {},
  };
}

/**
 * The one way to end an activity.
 * @param {Agent} agent @param {Activity} next
 */
export function interrupt(agent, next) {
  const { mind } = agent;
  mind.activity.exit();
  mind.activity = next;
  agent.wake();
  next.enter();
  if (!next.ignoresTargets || mind.activity !== next) return;
  forgetThreats(agent);
  setTarget(agent, null);
}

/** @param {Agent} agent */
export function isThoughtDue({ isWoken, mind, walker, hunter: { target } }) {
  if (isWoken || needsOrder(walker) || (target !== null && !target.isFairGame)) return true;
  return game.tick >= mind.thinkAt && (game.tick > mind.thinkAt + FAR_THINK_TICKS || !isBrushingStep(walker));
}

/** @param {Agent} agent */
export function think(agent) {
  const { mind, hunter, walker } = agent;
  const isBusy = walker.aim !== STILL || walker.place.firmness >= FIRMLY;
  const isOneOfMany = hunter.pack !== null && hunter.pack.members.size > LARGE_PACK;
  const nearGap = isOneOfMany && game.living >= LARGE_CROWD ? FRONT_GAP : NEAR_GAP;
  let interval = hunter.gap < nearGap && isBusy ? NEAR_THINK_TICKS : FAR_THINK_TICKS;
  if (isOneOfMany && hunter.gap > DISTANT_GAP) interval = DISTANT_THINK_TICKS;
  // Each monster has its own beat, so that those spawned together do not all think on one tick.
  mind.thinkAt = game.tick + interval - ((game.tick + agent.number) % interval);
  for (const hook of hooks.think) hook(agent);
  if (!mind.activity.ignoresTargets) chooseTarget(agent, canFight);
  for (let index = 0; index < offers.length && offers[index].priority > mind.activity.priority; index++) {
    const next = agent.alive && offers[index].offer(agent);
    if (next) interrupt(agent, next);
  }
  forgetProvoker(agent);
  agent.answerWaking();
  if (agent.alive) mind.activity.think();
}

/** @param {Agent} agent @param {Target} target */
export function canFight(agent, target) {
  const { kind, body } = agent;
  return (kind.blocksPerTick > 0 && mayGetAt(agent, target)) || canAttackFrom(kind, body, target.footing);
}
