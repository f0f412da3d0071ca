// What walkers of one kind follow: the places from which a moving thing is in reach, and, if there are enough walkers,
// one field of routes to them.

import { game } from "../game.mjs";
import { clamp, distanceBetween, emptyBox, flatLength, gapBetween, ZERO } from "../geometry.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { mayReach } from "../nav/regions.mjs";
import { hasClearLine } from "../nav/sight.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Field } from "../nav/field.mjs" */
/** @import { Way } from "../nav/way.mjs" */
/** @import { Walker } from "./walker.mjs" */
/** @typedef {{number: number, footing: Box, velocityX: number, velocityZ: number, hunters: () => number}} Followed */

/** For fewer than this, a search each is cheaper than a flood. */
const LEAST_FIELD_FOLLOWERS = 3;
/** Fields take memory. A beacon that gets none makes do with searches. */
const FIELD_NODES = 600000;
const LEAST_FIELDS = 8;
const MOST_FIELDS = 32;
/** Goals lie no farther off than this, however long the reach. */
const GOAL_GAP = 2.5;
/** No block fits into a gap narrower than this. */
const WALLED_GOAL_GAP = 0.9;
/** An edit makes every route as doubtful as if the goals had travelled this far. */
export const EDIT_TRAVEL = 10000;
const REACH_MARGIN = 0.05;

const strikingBox = emptyBox();

export class Beacon {
  /** @param {Followed} followed @param {KindSettings} kind @param {Way} way */
  constructor(followed, kind, way) {
    this.followed = followed;
    this.kind = kind;
    this.way = way;
    this.reach = kind.melee ? kind.melee.reach : 1;
    this.followers = 0;
    /** @type {number[]} */
    this.goals = [];
    this.goalsFor = { x: 0, y: 0, z: 0 };
    this.goalsAt = -1;
    this.graphVersion = -1;
    /** How far the goals have moved in all. It grows with every change in them. */
    this.travelled = ZERO;
    /** @type {WeakMap<Walker, {travelled: number, at: number}>} Those for whom a search has found no route. */
    this.failures = new WeakMap();
    this.failedAt = -Infinity;
    /** @type {Field | null} */
    this.field = null;
    this.floodedTravel = -1;
    /** @type {Set<Walker>} Those whom the next flood is to reach. */
    this.waiting = new Set();
    /** @type {Walker[]} The same for the running one. */
    this.served = [];
    this.isUrgent = false;
  }

  /** @param {number} followers */
  setFollowers(followers) {
    this.followers = followers;
    if (this.field === null || followers >= LEAST_FIELD_FOLLOWERS - 1) return;
    this.waiting.clear();
    this.served = [];
    this.way.returnField(this.field);
    this.field = null;
  }

  isMoving() {
    return this.followed.velocityX !== 0 || this.followed.velocityZ !== 0;
  }

  /** How fast what it marks is getting away from a point, in blocks per tick. @param {Position} from */
  speedFrom({ x, z }) {
    const { footing, velocityX, velocityZ } = this.followed;
    return (
      (velocityX * (footing.x - x) + velocityZ * (footing.z - z)) / (flatLength(footing.x - x, footing.z - z) || 1)
    );
  }

  /** Keeps the goals up to date. */
  refresh() {
    const { graph } = this.way;
    if (this.field === null && this.followers >= LEAST_FIELD_FOLLOWERS) {
      const most = clamp(FIELD_NODES / graph.capacity, LEAST_FIELDS, MOST_FIELDS);
      this.field = this.way.lendField(most);
      this.floodedTravel = -1;
    }
    const { footing } = this.followed;
    const moved = this.goalsAt < 0 ? 0 : distanceBetween(footing, this.goalsFor);
    const isEdited = graph.version !== this.graphVersion;
    if (!isEdited && moved < (game.tick - this.goalsAt < 8 ? 0.7 : 0.03)) return;
    this.travelled += isEdited ? EDIT_TRAVEL : moved;
    this.graphVersion = graph.version;
    this.goalsAt = game.tick;
    this.goalsFor = { x: footing.x, y: footing.y, z: footing.z };
    this.goals = this.findGoals();
  }

  findGoals() {
    const { graph } = this.way;
    const { footing } = this.followed;
    const reach = Math.min(this.reach, GOAL_GAP);
    const firstX = Math.max(0, Math.ceil(footing.x - footing.halfX - reach - 2 * graph.middleX));
    const firstZ = Math.max(0, Math.ceil(footing.z - footing.halfZ - reach - 2 * graph.middleZ));
    const lastX = Math.min(graph.sizeX, footing.x + footing.halfX + reach);
    const lastZ = Math.min(graph.sizeZ, footing.z + footing.halfZ + reach);
    /** @type {number[]} */
    const goals = [];
    /** @type {number[]} */
    const walledGoals = [];
    for (let z = firstZ; z <= lastZ; z++) {
      for (let x = firstX; x <= lastX; x++) {
        for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
          const box = this.nearestStand(node);
          const gap = gapBetween(box, footing);
          if (gap > this.reach - REACH_MARGIN || graph.flags[node] & SHUNNED) continue;
          if ((graph.flags[node] & WALLED) === 0) {
            if (hasClearLine(box, footing)) goals.push(node);
          } else if (gap > 0 && gap < WALLED_GOAL_GAP) {
            walledGoals.push(node);
          }
        }
      }
    }
    // A target that is walled in too tightly for anybody to stand beside it is struck from inside the wall.
    return goals.length > 0 ? goals : walledGoals;
  }

  /** For a goal that has turned out not to be in reach after all. @param {number} node */
  dropGoal(node) {
    if (!this.goals.includes(node)) return;
    this.goals = this.goals.filter((goal) => goal !== node);
    this.travelled += EDIT_TRAVEL;
  }

  /** @param {Walker} walker @param {number} travelled When the search began. */
  noteFailure(walker, travelled) {
    this.failures.set(walker, { travelled, at: game.tick });
    this.failedAt = game.tick;
  }

  /** @param {Box} from */
  isInReach(from) {
    const { footing } = this.followed;
    return gapBetween(from, footing) <= this.reach && hasClearLine(from, footing);
  }

  /**
   * The body on a node, as near as it can be without leaving its cells.
   * @param {number} node
   * @returns {Box} Valid until the next call.
   */
  nearestStand(node) {
    const { graph } = this.way;
    const { footing } = this.followed;
    const [halfX, halfY, halfZ] = this.kind.half;
    const slackX = Math.min(0.45, graph.middleX - halfX - 0.02);
    const slackZ = Math.min(0.45, graph.middleZ - halfZ - 0.02);
    strikingBox.x = clamp(footing.x, graph.centreX(node) - slackX, graph.centreX(node) + slackX);
    strikingBox.y = graph.y[node];
    strikingBox.z = clamp(footing.z, graph.centreZ(node) - slackZ, graph.centreZ(node) + slackZ);
    strikingBox.halfX = halfX;
    strikingBox.halfZ = halfZ;
    strikingBox.height = 2 * halfY;
    return strikingBox;
  }

  /** @param {number} node */
  mayReachFrom(node) {
    const { goals } = this;
    for (let index = 0; index < goals.length; index++) if (mayReach(this.way.graph, node, goals[index])) return true;
    return false;
  }
}
