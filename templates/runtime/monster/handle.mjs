// A monster as the map's code sees it.

import { checkArgument, checkEntity, checkNumber, checkPosition } from "../arguments.mjs";
import { emit } from "../events.mjs";
import { game, TICKS_PER_SECOND } from "../game.mjs";
import { orderTarget } from "../hunt/targets.mjs";
import { feetAt } from "../nav/locate.mjs";
import { startErrand } from "../steer/errands.mjs";
import { STILL } from "./agent.mjs";
import { removeAgent } from "./life.mjs";
import { throwAgent } from "./outside.mjs";
import { storableHealth } from "./pair.mjs";
import { shownEntity } from "./proxy.mjs";

/** @import { Agent } from "./agent.mjs" */

const LONGEST_EFFECT_SECONDS = 86400;
const LARGEST_HEALTH_ARGUMENT = 1e9;
const MOST_SPEED_FACTOR = 4;
/** In blocks per tick. Any faster, a body can pass through the corner of a room. */
const FASTEST_THROW = 2.5;
/** @type {WeakMap<object, Agent>} */
const agentByHandle = new WeakMap();

/** @param {object} monster */
export function agentOf(monster) {
  return /** @type {Agent} */ (agentByHandle.get(monster));
}

/** @param {string} name @param {unknown} seconds */
function tickAfter(name, seconds) {
  return game.tick + 1 + Math.round(checkNumber(name, seconds, 0, LONGEST_EFFECT_SECONDS) * TICKS_PER_SECOND);
}

export class Monster {
  /** @param {Agent} agent */
  constructor(agent) {
    agentByHandle.set(this, agent);
    this.kind = agent.kind.name;
    this.entity = agent.model;
    this.body = agent.body;
    /** @type {Monster | null} The boss that called it up. */
    this.summoner = null;
  }

  get hp() {
    const { alive, pair } = agentOf(this);
    if (alive) pair.shareHealth();
    return this.entity.hp;
  }

  set hp(hp) {
    this.entity.hp = storableHealth(checkNumber("hp", hp, -LARGEST_HEALTH_ARGUMENT, LARGEST_HEALTH_ARGUMENT));
    const { alive, pair } = agentOf(this);
    if (alive) pair.showHealth();
  }

  get target() {
    const { quarry } = agentOf(this);
    return quarry && quarry.entity;
  }

  get state() {
    const agent = agentOf(this);
    if (agent.alive && game.tick < agent.stunUntil) return "stunned";
    return agent.windup ? "attack" : agent.state;
  }

  /** Where its feet are. */
  get position() {
    const { x, y, z } = agentOf(this);
    return { x, y, z };
  }

  remove() {
    removeAgent(agentOf(this));
  }

  /**
   * Sends it to a place. It hunts nobody until `arrive` or `unreachable` is raised.
   * @param {Position} position
   */
  goTo(position) {
    const to = checkPosition(position);
    const agent = agentOf(this);
    if (!agent.alive) return;
    /** @param {boolean} arrived */
    const finish = (arrived) => {
      if (arrived) agent.home = this.position;
      emit(arrived ? "arrive" : "unreachable", { monster: this, position: to });
    };
    startErrand(agent, { to, state: "walk", reason: "sent", ignoresTargets: true, finish });
  }

  /**
   * Makes it hunt an entity at any distance. With null it chooses for itself again.
   * @param {Entity | null} target
   */
  setTarget(target) {
    const entity = target === null ? null : shownEntity(checkEntity("setTarget", target));
    checkArgument("setTarget", target, entity !== this.entity);
    if (agentOf(this).alive) orderTarget(agentOf(this), entity);
  }

  /** @param {number} factor Multiplies its speed. @param {number} seconds */
  slow(factor, seconds) {
    const agent = agentOf(this);
    const until = tickAfter("slow", seconds);
    agent.slowFactor = checkNumber("slow", factor, 0, MOST_SPEED_FACTOR);
    agent.slowUntil = until;
    agent.coastingTicks = 0;
  }

  /** @param {number} seconds */
  stun(seconds) {
    const agent = agentOf(this);
    agent.stunUntil = Math.max(agent.stunUntil, tickAfter("stun", seconds));
    agent.windup = null;
    agent.manoeuvre = null;
  }

  /** @param {Position} velocity In blocks a second. */
  knockBack(velocity) {
    const { x, y, z } = checkPosition(velocity);
    const agent = agentOf(this);
    const perTick = Math.min(1 / TICKS_PER_SECOND, FASTEST_THROW / Math.hypot(x, y, z));
    if (agent.alive) throwAgent(agent, x * perTick, y * perTick, z * perTick);
  }

  /** What it is doing and why. */
  inspect() {
    const agent = agentOf(this);
    const { graph, aim, aimX, aimZ, aimNode, hasSlot, slotNode } = agent;
    const route = aim === STILL ? [] : [{ x: aimX, y: graph.y[aimNode], z: aimZ }];
    const onRoute = aim !== STILL && !hasSlot ? agent.route.slice(agent.leg + 1, agent.routeLength) : [];
    for (const node of onRoute) if (node !== aimNode) route.push(feetAt(graph, node));
    const slot = hasSlot ? { x: agent.slotX, y: graph.y[slotNode], z: agent.slotZ } : null;
    return { state: this.state, reason: agent.reason, heading: agent.look.heading, route, slot };
  }
}
