// The monsters of one kind that hunt one target. They share the places that it can be struck from, and, if there are
// enough of them, one field of routes.

import { game } from "../game.mjs";
import { clamp, distanceBetween, emptyBox, gapBetween, hasClearLine, ZERO } from "../geometry.mjs";
import { Field } from "../nav/field.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { mayReach } from "../nav/regions.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Way } from "../nav/way.mjs" */
/** @import { Quarry } from "./quarry.mjs" */

/** For fewer than this, a search each is cheaper than a flood. */
const FIELD_PACK_SIZE = 3;
/** Fields take memory. A pack that gets none makes do with searches. */
const FIELD_NODES = 600000;
const LEAST_FIELDS = 8;
const MOST_FIELDS = 32;
/** Goals lie no farther from the target than this, however long the reach. */
const GOAL_GAP = 2.5;
/** No block fits into a gap narrower than this. */
const WALLED_GOAL_GAP = 0.9;
/** An edit makes every route as doubtful as if the target had travelled this far. */
export const EDIT_TRAVEL = 10000;
const REACH_MARGIN = 0.05;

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
    this.travelled = ZERO;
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
      this.field = null;
    }
  }

  takeField() {
    const { way } = this;
    const most = clamp(FIELD_NODES / way.graph.capacity, LEAST_FIELDS, MOST_FIELDS);
    if (way.spareFields.length === 0 && way.fields.length < most) {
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
    this.goals = this.findGoals();
  }

  findGoals() {
    const { graph } = this.way;
    const { footing } = this.quarry;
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

  /**
   * For a goal from which a monster has found that it cannot strike after all.
   * @param {number} node
   */
  dropGoal(node) {
    if (!this.goals.includes(node)) return;
    this.goals = this.goals.filter((goal) => goal !== node);
    this.goalsVersion++;
    this.travelled += EDIT_TRAVEL;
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
}
