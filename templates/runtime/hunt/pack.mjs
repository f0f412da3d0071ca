// The monsters of one kind that hunt one target. They share the places that it can be struck from, and, if there are
// enough of them, one field of routes.

import { game } from "../game.mjs";
import { clamp, distanceBetween, emptyBox, gapBetween, hasClearLine } from "../geometry.mjs";
import { allowSteps, budget, spendSteps, stepsAllowed } from "../nav/budget.mjs";
import { Field } from "../nav/field.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { mayReach } from "../nav/regions.mjs";
import { searchCounts } from "../nav/search.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Way } from "../nav/way.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

/** For fewer than this, a search each is cheaper than a flood. */
const FIELD_PACK_SIZE = 3;
const FIELD_NODES = 600000;
const LEAST_FIELDS = 8;
/** Goals lie no farther from the target than this, however long the reach. */
const GOAL_GAP = 2.5;
/** No block fits into a gap narrower than this. */
const WALLED_GOAL_GAP = 0.9;
/** An edit makes every route as doubtful as if the target had travelled this far. */
export const EDIT_TRAVEL = 10000;
/** Steps in a tick for a flood that only freshens routes, and for one that a monster is waiting on. */
const CALM_FLOOD_STEPS = 250;
const URGENT_FLOOD_STEPS = 1500;

/** @type {Set<Pack>} */
const packsToFlood = new Set();
const strikingBox = emptyBox();

export class Pack {
  /** @param {Quarry} quarry @param {KindSettings} kind @param {Way} way */
  constructor(quarry, kind, way) {
    this.quarry = quarry;
    this.kind = kind;
    this.way = way;
    this.size = 0;
    this.reach = kind.melee ? kind.melee.reach : 1;
    /** @type {number[]} */
    this.goals = [];
    this.goalsVersion = 0;
    this.goalsFor = { x: 0, y: 0, z: 0 };
    this.goalsAt = -1;
    this.graphVersion = -1;
    /** How far the goals have moved in all. */
    this.travelled = 0;
    /** @type {Field | null} */
    this.field = null;
    this.floodedVersion = -1;
    /** @type {Agent[]} */
    this.waiting = [];
    /** @type {Agent[]} Those whom the running flood is to reach. */
    this.served = [];
    this.isUrgent = false;
  }

  /** @param {number} change */
  resize(change) {
    const { way } = this;
    this.size += change;
    if (this.size === 0) this.quarry.packs.delete(this.kind);
    if (this.field && this.size < FIELD_PACK_SIZE - 1) {
      for (const agent of [...this.waiting.splice(0), ...this.served.splice(0)]) agent.isWaitingForField = false;
      way.spareFields.push(this.field);
      packsToFlood.delete(this);
      this.field = null;
    }
  }

  takeField() {
    const { way } = this;
    if (
      way.spareFields.length === 0 &&
      way.fields.length < Math.max(LEAST_FIELDS, Math.min(32, FIELD_NODES / way.graph.capacity))
    ) {
      way.fields.push(new Field(way.graph));
      way.spareFields.push(way.fields[way.fields.length - 1]);
    }
    this.field = way.spareFields.pop() || null;
    if (this.field) this.field.forgetAll();
    this.floodedVersion = -1;
  }

  /** Keeps the goals where the target is. */
  refresh() {
    if (this.field === null && this.size >= FIELD_PACK_SIZE) this.takeField();
    const { graph } = this.way;
    const { footing } = this.quarry;
    const moved = this.goalsAt < 0 ? 0 : distanceBetween(footing, this.goalsFor);
    const isEdited = graph.version !== this.graphVersion;
    if (!isEdited && moved < (game.tick - this.goalsAt < 8 ? 0.7 : 0.03)) return;
    this.travelled += isEdited ? EDIT_TRAVEL : moved;
    this.graphVersion = graph.version;
    this.goalsAt = game.tick;
    this.goalsFor.x = footing.x;
    this.goalsFor.y = footing.y;
    this.goalsFor.z = footing.z;
    this.goalsVersion++;
    this.goals = [];
    /** @type {number[]} */
    const walledGoals = [];
    const reach = Math.min(this.reach, GOAL_GAP);
    const spanX = footing.halfX + graph.middleX + reach;
    const spanZ = footing.halfZ + graph.middleZ + reach;
    for (
      let z = Math.max(0, Math.ceil(footing.z - spanZ - graph.middleZ));
      z + graph.middleZ <= footing.z + spanZ && z < graph.sizeZ;
      z++
    ) {
      for (
        let x = Math.max(0, Math.ceil(footing.x - spanX - graph.middleX));
        x + graph.middleX <= footing.x + spanX && x < graph.sizeX;
        x++
      ) {
        for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
          if (graph.flags[node] & SHUNNED) continue;
          const box = this.nearestStand(node);
          const gap = gapBetween(box, footing);
          if (gap > this.reach - 0.05) continue;
          if (graph.flags[node] & WALLED) {
            if (gap > 0 && gap < WALLED_GOAL_GAP) walledGoals.push(node);
          } else if (hasClearLine(box, footing)) this.goals.push(node);
        }
      }
    }
    // A target that is walled in too tightly for anybody to stand beside it is struck from inside the wall.
    if (this.goals.length === 0) this.goals = walledGoals;
  }

  /**
   * The body on a node, as near to the target as it can be without leaving its cells.
   * @param {number} node
   * @returns {Box} Valid until the next call.
   */
  nearestStand(node) {
    const { graph } = this.way;
    const { footing } = this.quarry;
    const [halfX, halfY, halfZ] = this.kind.half;
    const slackX = Math.min(0.45, graph.middleX - halfX - 0.02);
    const slackZ = Math.min(0.45, graph.middleZ - halfZ - 0.02);
    const middleX = graph.x[node] + graph.middleX;
    const middleZ = graph.z[node] + graph.middleZ;
    strikingBox.x = clamp(footing.x, middleX - slackX, middleX + slackX);
    strikingBox.y = graph.y[node];
    strikingBox.z = clamp(footing.z, middleZ - slackZ, middleZ + slackZ);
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

  /**
   * Asks that the field be brought up to date as far as a monster.
   * @param {Agent} agent @param {boolean} isUrgent
   */
  callForFlood(agent, isUrgent) {
    if (isUrgent) this.isUrgent = true;
    if (agent.isWaitingForField) return;
    agent.isWaitingForField = true;
    this.waiting.push(agent);
    packsToFlood.add(this);
  }

  /**
   * A flood is never given up for a newer one. If it were, a target that keeps moving would never be reached from
   * afar. Returns whether anybody is still waiting.
   * @param {Field} field
   */
  flood(field) {
    if (this.served.length === 0) {
      this.refresh();
      [this.served, this.waiting] = [this.waiting, this.served];
      if (this.floodedVersion !== this.goalsVersion) {
        field.restart(this.goals, this.travelled);
        searchCounts.searches++;
        spendSteps(Math.min(100, this.goals.length / 4));
      }
      this.floodedVersion = this.goalsVersion;
    }
    const { served } = this;
    const { weights, unit } = this.way.graph.way;
    while (served.length > 0) {
      const agent = served[served.length - 1];
      const isDone =
        agent.pack !== this || agent.node < 0 || field.hasPassed(agent.node, (1.5 * weights.straight) / unit);
      if (!isDone && field.queue.size > 0) {
        if (stepsAllowed() <= 0) return true;
        field.spread();
        continue;
      }
      served.pop();
      if (agent.pack !== this) continue;
      agent.isWaitingForField = false;
      if (!isDone) agent.failedGoals = this.floodedVersion;
      if (agent.routeLength === 0) agent.thinkAt = 0;
    }
    if (this.waiting.length === 0) this.isUrgent = false;
    return this.waiting.length > 0;
  }
}

/**
 * Gives each pack a turn. One that has had its turn goes to the back, so none starves when the budget is short.
 * @param {number} steps
 */
export function floodFields(steps) {
  const floor = budget.left - steps;
  for (const pack of [...packsToFlood]) {
    allowSteps(Math.min(budget.left - floor, pack.isUrgent ? URGENT_FLOOD_STEPS : CALM_FLOOD_STEPS + pack.size));
    if (stepsAllowed() <= 0) return;
    packsToFlood.delete(pack);
    if (pack.field && pack.flood(pack.field)) packsToFlood.add(pack);
  }
}
