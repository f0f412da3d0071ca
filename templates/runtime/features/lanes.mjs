// The monsters of a wave that has a lane walk its stops in order, and hunt nobody. They do not pause at a stop.

import { rescue } from "../api/rescue.mjs";
import { findRoom } from "../body/room.mjs";
import { game, hooks } from "../game.mjs";
import { distanceBetween, flatLength } from "../geometry.mjs";
import { offerActivity, PRIORITY } from "../mind/mind.mjs";
import { stop } from "../move/settle.mjs";
import { goTo } from "../move/trip.mjs";
import { SHUNNED, TOLLED, WALLED } from "../nav/graph.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { agentOfModel } from "../targets/prey.mjs";
import { laneMeasures } from "./aim.mjs";
import { fileTowers, laneSurvey } from "./mazes.mjs";
import { laneKeepers } from "./waves.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Trip } from "../move/trip.mjs" */
/** @import { Lane } from "./waves.mjs" */

const PASSING_BLOCKS = 0.7;
/** One that is shut out tries the way again this often, if the map has changed. */
const LANE_RETRY_TICKS = 8;
/** It is put across a wall of at most this thickness. Behind a thicker one, it is put at its next stop. */
const THICKEST_WALL = 12;

/** @type {WeakMap<Agent, LaneWalk>} */
const laneWalks = new WeakMap();

export function lanesFeature() {
  fileTowers();
  laneKeepers.push({
    enlist: (agent, lane) => laneWalks.set(agent, new LaneWalk(agent, lane)),
    wouldClose(lane, kinds, members, what) {
      const walks = members.map((agent) => laneWalks.get(agent));
      const walkers = walks.map((walk) => walk && { body: walk.agent.body, stop: walk.stop });
      return laneSurvey(lane, kinds, walkers, what);
    },
  });
  offerActivity(PRIORITY.lane, (agent) => (agent.hunter.isOrdered ? null : laneWalks.get(agent) || null));
  hooks.forecast.push((entity, ticks, box) => {
    const agent = agentOfModel(entity);
    if (agent && agent.mind.activity instanceof LaneWalk) agent.mind.activity.forecast(ticks, box);
  });
  laneMeasures.push((agent) => {
    const walk = laneWalks.get(agent);
    return walk ? walk.blocksLeft() : Infinity;
  });
}

/** It is taken up again after any order from the map. */
class LaneWalk {
  /** @param {Agent} agent @param {Lane} lane */
  constructor(agent, lane) {
    this.name = "lane";
    this.priority = PRIORITY.lane;
    this.ignoresTargets = true;
    this.state = "walk";
    this.reason = "lane";
    this.agent = agent;
    this.lane = lane;
    this.stop = 0;
    /** @type {Trip | null} */
    this.trip = null;
    /** @type {{trip: Trip, triedAt: number, version: number, stoodSince: number} | null} While the lane is closed. */
    this.detour = null;
  }

  enter() {
    this.trip = this.detour = null;
  }

  exit() {}

  think() {
    const { agent, lane } = this;
    while (this.stop < lane.stops.length && this.isPastStop()) {
      this.stop++;
      this.enter();
    }
    if (this.stop === lane.stops.length) {
      lane.leak(agent);
      return;
    }
    const isOpen = this.detour === null;
    this.state = isOpen || agent.walker.status === "moving" ? "walk" : "wait";
    this.reason = isOpen ? "lane" : "shut-out";
  }

  /** Gives the walker its order, unless it has come to its stop. */
  isPastStop() {
    const { body, walker } = this.agent;
    const { version } = body.graph;
    const { detour } = this;
    const isRetryDue = detour !== null && detour.version !== version && game.tick - detour.triedAt >= LANE_RETRY_TICKS;
    if (this.trip === null || isRetryDue) this.trip = { to: this.standingPoint() };
    const { to } = this.trip;
    const isNear = flatLength(to.x - body.x, to.z - body.z) <= Math.max(PASSING_BLOCKS, walker.speed * game.horizon);
    if (isNear && (Math.abs(to.y - body.y) < 1 || (body.isAloft && body.y > to.y))) return true;
    if (detour === null || isRetryDue) {
      const status = goTo(walker, this.trip);
      if (status !== "unreachable") {
        this.detour = null;
        return status === "arrived";
      }
      const rateAt = (/** @type {Position} */ feet) => distanceBetween(feet, to);
      const stoodSince = detour === null ? game.tick : detour.stoodSince;
      this.detour = { trip: { to, rateAt, pull: 2 }, triedAt: game.tick, version, stoodSince };
    }
    this.waitAtWall(to);
    return false;
  }

  /** A marker or a tower may stand on the stop itself. */
  standingPoint() {
    const { agent } = this;
    const { graph } = agent.body;
    const point = this.lane.stops[this.stop];
    if (agent.kind.flies) return point;
    const node = nodeNear(graph, point);
    const isFree = node >= 0 && graph.y[node] < point.y + 0.5 && (graph.flags[node] & (TOLLED | SHUNNED)) === 0;
    return isFree ? feetAt(graph, node) : findRoom(agent.kind, point, agent) || point;
  }

  /** @param {Position} to */
  waitAtWall(to) {
    const { agent, detour } = this;
    if (detour === null) return;
    if (agent.kind.flies) stop(agent.walker);
    else goTo(agent.walker, detour.trip);
    if (game.tick - detour.stoodSince < this.lane.patienceTicks) return;
    this.enter();
    rescue(agent, "lane-closed", [beyondWall(agent, to), to]);
  }

  /** So that a shot leads it round a bend. @param {number} ticks From now. @param {Box} box */
  forecast(ticks, box) {
    const { body, walker } = this.agent;
    if (this.detour !== null || this.trip === null || game.tick - walker.crowdedAt <= game.horizon) return;
    let blocks = walker.speed * ticks;
    const legs = Math.max(0, walker.routeLength - walker.leg);
    const laterStops = this.lane.stops.slice(this.stop + (legs > 0 ? 1 : 0));
    let { x, z } = body;
    for (let index = 0; index < legs + laterStops.length; index++) {
      const next = index < legs ? feetAt(body.graph, walker.route[walker.leg + index]) : laterStops[index - legs];
      const length = flatLength(next.x - x, next.z - z);
      const share = length > blocks ? blocks / length : 1;
      x += share * (next.x - x);
      z += share * (next.z - z);
      blocks -= length;
      if (blocks <= 0) break;
    }
    box.x = x;
    box.z = z;
  }

  blocksLeft() {
    const { body, walker } = this.agent;
    const { stops } = this.lane;
    if (this.stop === stops.length) return 0;
    const isOnRoute = this.detour === null && walker.trip === this.trip && walker.routeLength > 0;
    let blocks = isOnRoute ? walker.remaining : distanceBetween(body, stops[this.stop]);
    // A later stop counts as ahead, however long the way to it has been made.
    for (let stop = this.stop + 1; stop < stops.length; stop++)
      blocks += 1e4 + distanceBetween(stops[stop - 1], stops[stop]);
    return blocks;
  }
}

/**
 * The nearest place from which there is a route to a stop.
 * @param {Agent} agent @param {Position} to
 */
function beyondWall({ body }, to) {
  const { graph } = body;
  const goal = nodeNear(graph, to);
  let [best, least] = [to, Infinity];
  if (goal < 0 || body.node < 0) return best;
  for (let z = graph.z[body.node] - THICKEST_WALL; z <= graph.z[body.node] + THICKEST_WALL; z++) {
    for (let x = graph.x[body.node] - THICKEST_WALL; x <= graph.x[body.node] + THICKEST_WALL; x++) {
      for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
        const feet = feetAt(graph, node);
        const blocks = distanceBetween(feet, body) + 4 * Math.abs(feet.y - body.y);
        if (blocks >= least || graph.flags[node] & (SHUNNED | WALLED) || !mayReach(graph, node, goal)) continue;
        [best, least] = [feet, blocks];
      }
    }
  }
  return best;
}
