// Notices a monster that is getting nowhere, is buried, has fallen off the map or is trapped, and frees it.

import { emit } from "../events.mjs";
import { game, random } from "../game.mjs";
import { STILL } from "../monster/agent.mjs";
import { removeAgent } from "../monster/life.mjs";
import { moveAgent, teleport } from "../monster/outside.mjs";
import { AFLOAT, SHUNNED } from "../nav/graph.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { mayReach } from "../nav/regions.mjs";
import { PIT_SIZE } from "../nav/search.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { rereadColumn } from "../nav/ways.mjs";
import { jumpTo } from "./drive.mjs";
import { isOverhanging } from "./ground.mjs";
import { forgetRoute } from "./planner.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

const LOWEST_Y = -4;
const STEP_OFF_SPEED = 0.2;
const STALL_TICKS = 10;
const ASK_FOR_WAY_TICKS = 6;
/** How long it tries to walk round those who stand. */
const ROUNDABOUT_TICKS = 24;
const DEADLOCK_TICKS = 64;
const MAKING_WAY_TICKS = 8;
const CAREFUL_TICKS = 32;
const ADRIFT_TICKS = 24;
const STALLS_BEFORE_MOVING = 4;

/**
 * For a monster that is on no node.
 * @param {Agent} agent
 */
export function rescueIfLost(agent) {
  const { x, y, z, halfX, halfZ, height } = agent;
  const inset = Math.min(halfX, halfZ, height / 2) * 0.9;
  if (!(y > LOWEST_Y) || !Number.isFinite(x + z)) {
    rescue(agent, "fell", [agent.home]);
  } else if (
    isBoxBlocked(
      x - halfX + inset,
      y + inset,
      z - halfZ + inset,
      x + halfX - inset,
      y + height - inset,
      z + halfZ - inset,
    )
  ) {
    rescue(agent, "buried", [{ x, y: Math.ceil(y), z }, agent.home]);
  } else if (agent.perchedTicks > ADRIFT_TICKS && !agent.way.building && game.tick - agent.placedAt > ADRIFT_TICKS) {
    const node = nodeNear(agent.graph, agent);
    rescue(agent, "blocked", node >= 0 ? [feetAt(agent.graph, node), agent.home] : [agent.home]);
  }
}

/**
 * Bodies can stand on each other. One that has come to rest on a head walks until it drops off.
 * @param {Agent} agent
 */
export function stepOffOthers(agent) {
  const { graph } = agent;
  if (agent.manoeuvre !== null || graph.flags[agent.node] & AFLOAT) return;
  const endsAt = game.tick + STALL_TICKS;
  const side = Math.floor(random() * 4);
  agent.manoeuvre = () => {
    if (
      agent.perchedTicks === 0 ||
      agent.node < 0 ||
      game.tick > endsAt ||
      ((graph.openSides[agent.node] >> side) & 1) === 0
    )
      return false;
    agent.wishX = SIDE_X[side] * STEP_OFF_SPEED;
    agent.wishZ = SIDE_Z[side] * STEP_OFF_SPEED;
    return true;
  };
}

/**
 * Moves a monster to the first of some places that has room, or removes it.
 * @param {Agent} agent @param {string} reason @param {Position[]} places
 */
export function rescue(agent, reason, places) {
  const removed = !places.some((place) => moveAgent(agent, place));
  agent.trappedSince = Infinity;
  agent.stalls = 0;
  emit("stuck", { monster: agent.handle, reason, removed });
  if (removed) removeAgent(agent);
}

/**
 * For a monster that is trying to move.
 * @param {Agent} agent
 */
export function watchProgress(agent) {
  const { quarry } = agent;
  if (agent.y < agent.lowestExpected - 0.5) takeCare(agent);
  if (quarry !== null) agent.leastRemaining += (Math.abs(quarry.velocityX) + Math.abs(quarry.velocityZ)) * game.elapsed;
  if (agent.remaining < agent.leastRemaining - 0.25) {
    if (agent.leastRemaining < Infinity) {
      agent.gainedAt = game.tick;
      agent.stalls = 0;
    }
    agent.leastRemaining = agent.remaining;
  }
  const hasChangedLevel = agent.y < agent.markY - 0.5 || (agent.grounded && agent.y > agent.markY + 0.5);
  if (
    hasChangedLevel ||
    Math.abs(agent.x - agent.markX) + Math.abs(agent.z - agent.markZ) > Math.min(0.4, 2.5 * agent.speed)
  ) {
    agent.markY = agent.grounded ? agent.y : Math.min(agent.y, agent.markY);
    agent.markX = agent.x;
    agent.markZ = agent.z;
    agent.movedAt = game.tick;
  }
  const stalledTicks = game.tick - agent.movedAt;
  if (game.tick - agent.crowdedAt < STALL_TICKS) {
    if (stalledTicks >= ASK_FOR_WAY_TICKS || game.tick - agent.gainedAt >= ROUNDABOUT_TICKS) askForWay(agent);
    if (agent.touched !== null) squeezeIfDeadlocked(agent, agent.touched);
  } else if (
    stalledTicks >= STALL_TICKS + (game.tick < agent.liftUntil ? agent.liftUntil - game.tick : 0) &&
    agent.grounded
  )
    unstick(agent);
  // Going to and fro is no stall, and gets it no further.
  else if (game.tick - Math.max(agent.gainedAt, agent.carefulUntil) > DEADLOCK_TICKS) takeCare(agent);
}

/**
 * Those who stand about make way for one that has business beyond them.
 * @param {Agent} agent
 */
function askForWay({ blocker, state, hasSlot, quarry, hopeless }) {
  if (blocker === null || blocker.aim !== STILL || blocker.hasSlot) return;
  const isQueueing =
    !hasSlot && state !== "wait" && quarry !== null && blocker.quarry === quarry && blocker.state === "wait";
  if (isQueueing && (hopeless || !blocker.hopeless)) return;
  blocker.makeWayUntil = game.tick + MAKING_WAY_TICKS;
  blocker.coastingTicks = 0;
}

/**
 * Two files that meet in a winding passage for one may be unable to back out. As a last resort, two that are face to
 * face change places. So does an idle one that has been asked to make way and cannot.
 * @param {Agent} agent @param {Agent} other
 */
function squeezeIfDeadlocked(agent, other) {
  const isOnARoll = game.tick - agent.squeezedAt < DEADLOCK_TICKS;
  const patience = isOnARoll ? ASK_FOR_WAY_TICKS : DEADLOCK_TICKS;
  if (game.tick - Math.max(agent.gainedAt, agent.squeezedAt) < patience || !other.alive) return;
  const isInTheWay =
    other.aim === STILL
      ? other.quarry === null && other.kind.blocksPerTick > 0 && game.tick < other.makeWayUntil
      : (other.aimX - other.x) * (agent.x - other.x) + (other.aimZ - other.z) * (agent.z - other.z) > 0;
  // Those after one target jostle without gaining whenever it runs.
  const isJostling =
    other.quarry !== null && other.quarry === agent.quarry && game.tick - agent.movedAt < DEADLOCK_TICKS;
  if (!isInTheWay || isJostling || !agent.grounded || !other.grounded || !fitsAt(agent, other) || !fitsAt(other, agent))
    return;
  if (isOverhanging(agent) || isOverhanging(other)) return;
  const { x, y, z } = agent;
  teleport(agent, { x: other.x, y: other.y, z: other.z });
  teleport(other, { x, y, z });
  agent.squeezedAt = game.tick;
  other.squeezedAt = game.tick;
}

/** @param {Agent} agent @param {Position} feet */
export function fitsAt({ halfX, halfZ, height }, { x, y, z }) {
  return !isBoxBlocked(x - halfX + 0.02, y + 0.02, z - halfZ + 0.02, x + halfX - 0.02, y + height, z + halfZ - 0.02);
}

/**
 * After a mishap it takes its route one move at a time for a while, or the same shortcut would fail the same way.
 * @param {Agent} agent
 */
function takeCare(agent) {
  agent.carefulUntil = game.tick + CAREFUL_TICKS;
  agent.slotBanUntil = agent.carefulUntil;
}

/**
 * Something that the route does not know of is in the way: a loose entity, or a block that was set by code that ran
 * before this script.
 * @param {Agent} agent
 */
function unstick(agent) {
  const { graph, node } = agent;
  agent.movedAt = game.tick;
  takeCare(agent);
  agent.thinkAt = 0;
  forgetRoute(agent);
  for (let z = graph.z[node] - 1; z <= graph.z[node] + graph.way.cells[2]; z++) {
    for (let x = graph.x[node] - 1; x <= graph.x[node] + graph.way.cells[0]; x++) rereadColumn(x, z);
  }
  if (++agent.stalls >= STALLS_BEFORE_MOVING) rescue(agent, "blocked", [feetAt(graph, node), agent.home]);
  else if (agent.stalls > 1) jumpTo(agent, agent.y + Math.min(1, Math.max(0.2, graph.way.climb)));
}

/**
 * A monster in a small place that it can neither hunt from nor leave goes back to where it spawned.
 * @param {Agent} agent
 */
export function rescueIfTrapped(agent) {
  const { graph, node, kind } = agent;
  const isConfined =
    graph.regions !== null && (graph.regions.sizeAround(node) < PIT_SIZE || graph.flags[node] & SHUNNED);
  const isBusy = agent.aim !== STILL || (agent.quarry !== null && !agent.hopeless) || game.tick - agent.attackedAt < 64;
  const home = kind.trappedTicks === null || !isConfined || isBusy ? -1 : nodeNear(graph, agent.home);
  if (home < 0 || mayReach(graph, node, home)) {
    agent.trappedSince = Infinity;
    return;
  }
  agent.trappedSince = Math.min(agent.trappedSince, game.tick);
  if (game.tick - agent.trappedSince >= (kind.trappedTicks || 0)) rescue(agent, "trapped", [agent.home]);
}
