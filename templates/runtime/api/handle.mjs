// A monster as the map's code sees it.

import { storableHealth } from "../body/pair.mjs";
import { shownEntity } from "../body/proxy.mjs";
import { emit } from "../events.mjs";
import { game, hooks, TICKS_PER_SECOND } from "../game.mjs";
import { errand } from "../mind/errand.mjs";
import { idle, interrupt } from "../mind/mind.mjs";
import { STILL } from "../move/walker.mjs";
import { feetAt } from "../nav/locate.mjs";
import { orderTarget } from "../targets/choice.mjs";
import { hasSlot } from "../targets/ring.mjs";
import { checkArgument, checkEntity, checkNumber, checkPosition } from "./arguments.mjs";
import { removeAgent } from "./life.mjs";
import { throwAgent } from "./outside.mjs";

/** @import { Agent } from "../agent.mjs" */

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

/** @param {Agent} agent @param {Agent} summoner */
export function setSummoner({ handle }, summoner) {
  Object.assign(handle, { summoner: summoner.handle });
}

export class Monster {
  /** @param {Agent} agent */
  constructor(agent) {
    agentByHandle.set(this, agent);
    this.kind = agent.kind.name;
    this.entity = agent.body.model;
    this.body = agent.body.proxy;
    /** @type {Monster | null} The boss that called it up. */
    this.summoner = null;
  }

  get hp() {
    const { alive, body } = agentOf(this);
    if (alive) body.pair.shareHealth();
    return this.entity.hp;
  }

  set hp(hp) {
    this.entity.hp = storableHealth(checkNumber("hp", hp, -LARGEST_HEALTH_ARGUMENT, LARGEST_HEALTH_ARGUMENT));
    const { alive, body } = agentOf(this);
    if (alive) body.pair.showHealth();
  }

  get maxHp() {
    const { alive, body } = agentOf(this);
    if (alive) body.pair.shareHealth();
    return this.entity.maxHp;
  }

  get level() {
    return agentOf(this).level;
  }

  get owner() {
    return agentOf(this).owner;
  }

  get team() {
    return agentOf(this).team;
  }

  get target() {
    const { target } = agentOf(this).hunter;
    return target && target.entity;
  }

  get state() {
    const { alive, fighter, mind, walker, hunter } = agentOf(this);
    if (alive && !fighter.canAct()) return "stunned";
    if (fighter.windup && fighter.isWindupFor(hunter.target)) return "attack";
    return (walker.manoeuvre && walker.manoeuvre.state) || mind.activity.state;
  }

  /** Where its feet are. */
  get position() {
    const { x, y, z } = agentOf(this).body;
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
      if (arrived) agent.setHome(agent.body);
      emit(arrived ? "arrive" : "unreachable", { monster: this, position: to });
    };
    interrupt(agent, errand(agent, { name: "sent", state: "walk", reason: "sent", trip: { to }, finish }));
  }

  /**
   * Makes it hunt an entity at any distance. With null it chooses for itself again.
   * @param {Entity | null} target
   */
  setTarget(target) {
    const entity = target === null ? null : shownEntity(checkEntity("setTarget", target));
    checkArgument("setTarget", target, entity !== this.entity);
    const agent = agentOf(this);
    if (!game.started) hooks.start.push(() => this.setTarget(entity));
    if (!game.started || !agent.alive) return;
    const { name, ignoresTargets } = agent.mind.activity;
    // A leash reset runs to its end.
    if (name === "return") return;
    if (entity && ignoresTargets) interrupt(agent, idle(agent, "no-target"));
    orderTarget(agent, entity);
  }

  /** @param {number} factor Multiplies its speed. @param {number} seconds */
  slow(factor, seconds) {
    const agent = agentOf(this);
    const until = tickAfter("slow", seconds);
    const speedFactor = checkNumber("slow", factor, 0, MOST_SPEED_FACTOR);
    agent.fighter.addEffect({ name: "slow", until, speedFactor, stuns: false });
    agent.wake();
  }

  /** @param {number} seconds */
  stun(seconds) {
    const agent = agentOf(this);
    agent.fighter.addEffect({ name: "stun", until: tickAfter("stun", seconds), speedFactor: 1, stuns: true });
    agent.walker.setManoeuvre(null);
    agent.wake();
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
    const { walker, mind, body } = agent;
    const { graph, look } = body;
    const { aim, aimX, aimZ, aimNode, place, manoeuvre } = walker;
    const pilot = walker.pilotInCharge();
    const route = pilot ? pilot.pointsAhead() : aim === STILL ? [] : [{ x: aimX, y: graph.y[aimNode], z: aimZ }];
    const onRoute = aim === STILL ? [] : walker.route.slice(walker.leg + 1, walker.routeLength);
    for (const node of onRoute) if (node !== aimNode) route.push(feetAt(graph, node));
    const slot = hasSlot(agent) ? { x: place.x, y: place.y, z: place.z } : null;
    const reason = (manoeuvre && manoeuvre.reason) || mind.activity.reason;
    const { windup } = agent.fighter;
    const skill = (windup && windup.attack.settings.name) || null;
    return { state: this.state, reason, skill, heading: look.heading, route, slot };
  }
}
