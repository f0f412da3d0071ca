// An ally with an owner. It keeps near them and out of their way, fights near them, and goes when they leave.

import { removeAgent } from "../api/life.mjs";
import { moveAgent } from "../api/rescue.mjs";
import { canAttackFrom } from "../combat/attacks.mjs";
import { keepCollisionFilters } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks, isSheltered } from "../game.mjs";
import { distanceBetween, emptyBox, gapBetween } from "../geometry.mjs";
import { canFight, offerActivity, PRIORITY } from "../mind/mind.mjs";
import { Beacon } from "../move/beacon.mjs";
import { follow, mayFollow } from "../move/follow.mjs";
import { LOOSELY } from "../move/places.mjs";
import { goToPlace, stop, takeBestPlace } from "../move/settle.mjs";
import { goTo } from "../move/trip.mjs";
import { SHUNNED } from "../nav/graph.mjs";
import { boxOnNode, feetAt, nodeNear } from "../nav/locate.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { forgetThreats, ignoreRules, joinFight } from "../targets/choice.mjs";
import { setTarget } from "../targets/hunter.mjs";
import { targetOf } from "../targets/target.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Target } from "../targets/target.mjs" */

const PET_TAG = "box3mob-pet";
// Gaps from its owner. It steps aside, keeps at heel, comes to rest and sets out again.
const UNDERFOOT_GAP = 0.7;
const HEEL_GAP = 1.6;
const RESTING_GAP = 2.2;
const SETTING_OUT_GAP = 3.5;
// Blocks from its owner. It starts a fight, breaks one off, and is fetched.
const GUARDED_BLOCKS = 12;
const STRAYING_BLOCKS = 20;
const LEFT_BEHIND_BLOCKS = 24;
const CUT_OFF_TICKS = 48;
/** It leaves alone a foe that it could not get at for this long: enough to be fetched, if it is shut in itself. */
const GIVEN_UP_TICKS = CUT_OFF_TICKS + 16;
/** Beyond this, an owner is in the air and has no ground to be joined on. */
const OWNER_HEIGHT_BLOCKS = 2;

const petBox = emptyBox();
/** @type {Map<Agent, Entity>} */
const ownersByPet = new Map();
/** @type {WeakMap<Agent, WeakMap<Target, number>>} When each last gave up a foe that was out of reach. */
const givenUpAt = new WeakMap();

export function keepPets() {
  keepCollisionFilters([[`.${PET_TAG}`, "player"]]);
  hooks.spawn.push((agent) => {
    if (agent.owner === null) return;
    ownersByPet.set(agent, agent.owner);
    agent.body.pair.tagProxy(PET_TAG);
  });
  hooks.gone.push((agent) => ownersByPet.delete(agent));
  hooks.tick.push(() => ownersByPet.forEach(watchOwner));
  hooks.think.push(stayNearOwner);
  hooks.struck.push(defendOwner);
  ignoreRules.push((agent, target) => blocksFromOwner(agent, target) > GUARDED_BLOCKS || isGivenUp(agent, target));
  offerActivity(PRIORITY.follow, (agent) => (isAtHeel(agent) ? new Following(agent, ownerOf(agent)) : null));
}

/** One that cannot move guards the place where it was put. @param {Agent} agent */
function isAtHeel({ owner, kind }) {
  return owner !== null && kind.blocksPerTick > 0;
}

/** @param {Agent} agent */
function ownerOf({ owner }) {
  return targetOf(/** @type {Entity} */ (owner));
}

/** @param {Agent} agent @param {Target} target */
function blocksFromOwner(agent, { box }) {
  return isAtHeel(agent) ? distanceBetween(ownerOf(agent).box, box) : 0;
}

/** @param {Agent} agent @param {Target} foe */
function isGivenUp(agent, foe) {
  const foes = givenUpAt.get(agent);
  const at = foes && foes.get(foe);
  return at !== undefined && (game.tick - at < GIVEN_UP_TICKS || !canFight(agent, foe));
}

/** @param {Entity} owner @param {Agent} agent */
function watchOwner(owner, agent) {
  const { activity } = agent.mind;
  if (owner.destroyed) removeAgent(agent);
  else if (activity instanceof Following && activity.isOutOfPlace()) agent.wake();
}

/** @param {Agent} attacker @param {Entity} victim @param {BlowSettings} blow */
function defendOwner(attacker, victim, { damage }) {
  if (!victim.isPlayer || !attacker.alive) return;
  for (const [pet, owner] of ownersByPet) {
    const foe = owner === victim && pet.team !== attacker.team ? targetOf(attacker.body.model) : null;
    if (foe !== null && blocksFromOwner(pet, foe) <= STRAYING_BLOCKS && !isGivenUp(pet, foe))
      joinFight(pet, foe, Math.max(1, damage));
  }
}

/** @param {Agent} agent */
function stayNearOwner(agent) {
  const { hunter, mind, body, walker, kind } = agent;
  if (!isAtHeel(agent) || hunter.isOrdered || mind.activity.name === "sent") return;
  agent.setHome(body);
  const { target, isUnreachable } = hunter;
  const isThwarted =
    target !== null && isUnreachable && walker.status !== "moving" && !canAttackFrom(kind, body, target.footing);
  if (isThwarted) givenUpAt.set(agent, (givenUpAt.get(agent) || new WeakMap()).set(target, game.tick));
  if (isThwarted || (target !== null && blocksFromOwner(agent, target) > STRAYING_BLOCKS)) {
    forgetThreats(agent);
    setTarget(agent, null);
  }
  if (distanceBetween(body, ownerOf(agent).box) > LEFT_BEHIND_BLOCKS) catchUp(agent);
}

/** Returns whether there was room beside its owner. @param {Agent} agent */
function catchUp(agent) {
  const { graph } = agent.body;
  const { footing, isPlaying } = ownerOf(agent);
  if (!isPlaying || !agent.alive) return false;
  const node = nodeNear(graph, footing);
  const isOnGround = node >= 0 && !(graph.flags[node] & SHUNNED) && footing.y - graph.y[node] <= OWNER_HEIGHT_BLOCKS;
  const place = agent.kind.flies ? (isSheltered(footing) ? null : footing) : isOnGround ? feetAt(graph, node) : null;
  if (place === null || !moveAgent(agent, place)) return false;
  emit("stuck", { monster: agent.handle, reason: "behind", removed: false });
  return true;
}

class Following {
  /** @param {Agent} agent @param {Target} owner */
  constructor(agent, owner) {
    const { kind, body } = agent;
    this.name = "follow";
    this.priority = PRIORITY.follow;
    this.ignoresTargets = false;
    this.state = "idle";
    this.reason = "by-owner";
    this.agent = agent;
    this.master = owner;
    const ring = Object.assign({}, kind.ring, { standoff: HEEL_GAP });
    this.heel = new Beacon(owner, Object.assign({}, kind, { melee: { reach: RESTING_GAP }, ring }), body.way);
    this.isComing = true;
    this.routedAt = game.tick;
    /** @type {Trip | null} To as near as it can get. */
    this.detour = null;
  }

  enter() {}

  exit() {}

  gapToOwner() {
    return gapBetween(this.agent.body, this.master.footing);
  }

  isOutOfPlace() {
    const gap = this.gapToOwner();
    return !this.isComing && (gap > SETTING_OUT_GAP || (gap < UNDERFOOT_GAP && this.agent.walker.status === "arrived"));
  }

  think() {
    const isMoving = this.agent.kind.flies ? this.flyAlong() : this.walkAlong();
    this.state = isMoving ? "walk" : "idle";
    const isComing = this.agent.kind.flies ? isMoving : this.isComing;
    this.reason = isComing ? "to-owner" : "by-owner";
  }

  /** A flyer keeps over its owner. Returns whether it is on its way. */
  flyAlong() {
    const { agent } = this;
    const { x, y, z, height } = this.master.footing;
    const over = { x, y: y + height + UNDERFOOT_GAP, z };
    const hasRoom = !isBoxBlocked(x, y + height, z, x + 0.01, over.y + agent.body.height, z + 0.01);
    const to = hasRoom ? over : { x, y, z };
    if (this.detour === null || distanceBetween(this.detour.to, to) > HEEL_GAP) this.detour = { to };
    const status = goTo(agent.walker, this.detour);
    if (status !== "unreachable") this.routedAt = game.tick;
    else if (game.tick - this.routedAt > CUT_OFF_TICKS) catchUp(agent);
    return status === "moving";
  }

  /** Returns whether it is moving. */
  walkAlong() {
    const { body } = this.agent;
    const { footing, velocityX, velocityZ } = this.master;
    const isOwnerStill = velocityX === 0 && velocityZ === 0;
    const restingGap = !this.isComing ? SETTING_OUT_GAP : isOwnerStill ? RESTING_GAP : UNDERFOOT_GAP;
    this.isComing = this.gapToOwner() > restingGap || !hasClearLine(body, footing);
    return this.isComing ? this.come() : this.rest();
  }

  /** Returns whether it is on its way. */
  come() {
    const { agent, heel } = this;
    const { walker, body } = agent;
    const { x, y, z } = this.master.footing;
    heel.refresh();
    if (mayFollow(walker, heel)) {
      if (follow(walker, heel)) this.routedAt = game.tick;
      return true;
    }
    if (game.tick - this.routedAt > CUT_OFF_TICKS && catchUp(agent)) return false;
    if (this.detour === null || distanceBetween(this.detour.to, { x, y, z }) > SETTING_OUT_GAP) {
      const rate = (/** @type {number} */ node) =>
        body.graph.flags[node] & SHUNNED ? 1e9 : distanceBetween(feetAt(body.graph, node), { x, y, z });
      this.detour = { to: { x, y, z }, rate, pull: 2, steps: 600 };
    }
    return goTo(walker, this.detour) === "moving";
  }

  /** Returns whether it is stepping aside. */
  rest() {
    const { walker, body } = this.agent;
    const { footing } = this.master;
    this.routedAt = game.tick;
    if (this.gapToOwner() >= UNDERFOOT_GAP) return stop(walker) === "moving";
    const rate = (/** @type {number} */ node) =>
      4 * Math.max(0, HEEL_GAP - gapBetween(boxOnNode(petBox, body, node), footing));
    const isStepping = walker.status === "moving" && walker.place.node >= 0;
    if (!isStepping) takeBestPlace(walker, body.node, { rate, mostNodes: 60 }, LOOSELY);
    return (walker.place.node >= 0 ? goToPlace(walker) : stop(walker)) === "moving";
  }
}
