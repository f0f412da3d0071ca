// Answers questions about a whole map for `box3mob test --map`, from the very routes and attacks that monsters use.
// It is linked only into the script that is analysed, never into one that is pasted.

import { findRoom } from "../body/room.mjs";
import { canAttackFrom } from "../combat/attacks.mjs";
import { findEntities } from "../engine.mjs";
import { game, hooks, isSheltered } from "../game.mjs";
import { distanceBetween, emptyBox, gapBetween, readEntityBox, standBox } from "../geometry.mjs";
import { Beacon } from "../move/beacon.mjs";
import { outsideBudget } from "../nav/budget.mjs";
import { MOVE_BITS, MOVE_MASK, SHUNNED, WALLED } from "../nav/graph.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { Regions } from "../nav/regions.mjs";
import { EXACT } from "../nav/search.mjs";
import { hasClearLine } from "../nav/sight.mjs";
import { wayAt } from "../nav/ways.mjs";
import { targetsMatching } from "../targets/target.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @typedef {{nodes: number[], has: Uint8Array}} Territory */

/** Every column this near to a target is tried for a shot at it. Farther out they thin, or a long range takes hours. */
const SURVEY_DENSE_BLOCKS = 20;
/** A chase ends at least this near, in blocks between the bodies, however the monster attacks. */
const SURVEY_CLOSE_GAP = 0.95;
/** A monster does not keep to its route exactly, so a fair chase stays this far inside the leash. */
const SURVEY_LEASH_SLACK = 1.5;

export function surveyFeature() {
  /** @type {{name: string, tags: string[], point: Position}[]} */
  const tagged = [];
  // Before a spawner turns any of them into a monster.
  hooks.start.unshift(() => {
    for (const entity of findEntities("*")) {
      const { x, y, z } = readEntityBox(entity, emptyBox());
      if (entity.tags().length > 0) tagged.push({ name: entity.id, tags: entity.tags(), point: { x, y, z } });
    }
  });
  game.extraApi.taggedEntities = () => tagged;
  game.extraApi.surveyor = (/** @type {string} */ kind, /** @type {Box} */ player) =>
    surveyorOf(/** @type {KindSettings} */ (game.kinds.get(kind)), player);
}

/** @param {KindSettings} kind @param {Box} player */
function surveyorOf(kind, player) {
  return new (kind.flies ? surveyors[0] : Surveyor)(kind, player);
}

/** @type {(typeof Surveyor)[]} The one for flyers. */
export const surveyors = [];

/** Where one kind of monster can go, and whom it can hit from there. */
export class Surveyor {
  /** @param {KindSettings} kind @param {Box} player Only its size counts. */
  constructor(kind, player) {
    const way = wayAt(kind.way);
    outsideBudget(() => {
      while (way.building || way.repairing || way.editedColumns.size > 0) way.advanceGraph();
    });
    this.kind = kind;
    this.way = way;
    this.graph = way.graph;
    this.regions = new Regions(way.graph);
    outsideBudget(() => [...this.regions.survey()]);
    this.player = standBox(emptyBox(), player, 0, 0, 0);
    this.body = Object.assign(emptyBox(), { halfX: kind.half[0], halfZ: kind.half[2], height: 2 * kind.half[1] });
    this.beacon = new Beacon(
      { number: 0, footing: this.player, velocityX: 0, velocityZ: 0, hunters: () => 1 },
      kind,
      way,
    );
    const strikes = kind.attacks.filter(({ type }) => type !== "lunge" && type !== "heal");
    this.reach = Math.max(0, ...strikes.map(({ reach }) => reach));
    /** No node farther than this along any axis from a player can hit them. */
    this.span = this.reach + player.height + Math.max(...way.graph.way.cells);
    /** The same for taking a player as its target in a chase that it can win. */
    this.sight = Math.min(kind.followRange + this.span - this.reach, kind.blocksPerTick > 0 ? Infinity : this.span);
    this.offsets = surveyOffsets(this.reach + 1, way.graph.way.cells);
    this.lastStriker = -1;
  }

  /** @param {number} node */
  feetOf(node) {
    return feetAt(this.graph, node);
  }

  /** The node of one that stands in a player's place, or -1. @param {Position} place */
  nodeAt({ x, y, z }) {
    return this.graph.nodeAt(x, y, z);
  }

  /** @param {number} node */
  regionOf(node) {
    return this.regions.regionOf(node);
  }

  /** @param {number} x @param {number} z */
  nodesIn(x, z) {
    const nodes = [];
    for (let node = this.graph.lowestAt(x, z); node >= 0; node = this.graph.nodeAbove[node]) nodes.push(node);
    return nodes;
  }

  /** Whether a node is open ground that the monster is willing to be on. @param {number} node */
  isOpen(node) {
    return (this.graph.flags[node] & (SHUNNED | WALLED)) === 0;
  }

  /** Whether a node is there without any block being broken. @param {number} node */
  isHollow(node) {
    return (this.graph.flags[node] & WALLED) === 0;
  }

  /** The node on which one that is spawned at a point ends up, or -1. @param {Position} point */
  spawnNode(point) {
    const feet = findRoom(this.kind, point, null);
    return feet ? nodeNear(this.graph, feet) : -1;
  }

  /**
   * A node of the region that covers the most of some places, or of the largest if none does; -1 if it fits nowhere.
   * @param {Position[]} places
   */
  commonestNode(places) {
    const { graph, regions } = this;
    const votes = new Int32Array(graph.count);
    for (const { x, y, z } of places) {
      const node = graph.nodeAt(x, y, z);
      if (node >= 0 && this.isOpen(node)) votes[regions.regionOf(node)]++;
    }
    let best = -1;
    let most = -1;
    for (let node = 0; node < graph.count; node++) {
      const score = votes[regions.regionOf(node)] * graph.count + regions.sizeAround(node);
      if (score <= most || !this.isOpen(node)) continue;
      most = score;
      best = node;
    }
    return best;
  }

  /**
   * The nodes that it can get to from any of `origins`, or with `backwards` those from which it can get to one.
   * @param {number[]} origins
   * @param {{backwards?: boolean, knocked?: boolean, leash?: number}} options `knocked` adds falls from every edge.
   * @returns {Territory}
   */
  flood(origins, { backwards = false, knocked = false, leash = Infinity }) {
    const { graph } = this;
    const { links, firstLink, linkCount } = graph;
    const units = backwards ? graph.unitsBack : graph.unitsThere;
    const homes = leash < Infinity ? origins.map((origin) => this.feetOf(origin)) : null;
    const has = new Uint8Array(graph.count);
    /** @type {number[]} */
    const nodes = [];
    const enter = (/** @type {number} */ node) => {
      if (has[node] || (homes && !homes.some((home) => distanceBetween(home, this.feetOf(node)) <= leash))) return;
      has[node] = 1;
      nodes.push(node);
    };
    origins.forEach(enter);
    for (let next = 0; next < nodes.length; next++) {
      const node = nodes[next];
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        if (units[links[index] & MOVE_MASK] >= 0) enter(links[index] >>> MOVE_BITS);
      }
      for (let side = 0; knocked && side < 4; side++) {
        const below = graph.nodeUnder(graph.x[node] + SIDE_X[side], graph.y[node], graph.z[node] + SIDE_Z[side]);
        if (below >= 0 && graph.ceiling[below] >= graph.y[node] + graph.headroom) enter(below);
      }
    }
    return { nodes, has };
  }

  /** Puts the player at a place. Returns false if that is in a safe zone. @param {Position} place */
  aimAt({ x, y, z }) {
    return !isSheltered(standBox(this.player, this.player, x, y, z));
  }

  /** The body on a node, as near to the player as it would go. @param {number} node */
  bodyOn(node) {
    if (this.kind.blocksPerTick > 0) return this.beacon.nearestStand(node);
    const { x, y, z } = this.feetOf(node);
    return standBox(this.body, this.body, x, y, z);
  }

  /** @param {number} node @param {number} gap The widest that counts. */
  hitsFrom(node, gap) {
    const body = this.bodyOn(node);
    return gapBetween(body, this.player) <= gap && canAttackFrom(this.kind, body, this.player);
  }

  /**
   * The nearest node that hits the player and passes `isAllowed`, or -1.
   * @param {(node: number) => unknown} isAllowed @param {number} gap
   */
  nearestStriker(isAllowed, gap) {
    const { offsets, player } = this;
    for (const { x, z, distance } of offsets) {
      if (distance > gap + 1) break;
      for (const node of this.nodesIn(Math.floor(player.x) + x, Math.floor(player.z) + z))
        if (isAllowed(node) && this.hitsFrom(node, gap)) return node;
    }
    return -1;
  }

  /** Whether the player can be hit from anywhere in a territory. @param {Territory} territory */
  isHitFrom({ nodes, has }) {
    const { reach, lastStriker } = this;
    // Places are asked about in order, and a shot at one mostly serves for the next.
    if (lastStriker >= 0 && has[lastStriker] && this.hitsFrom(lastStriker, reach)) return true;
    if (nodes.length < this.offsets.length) return nodes.some((node) => this.hitsFrom(node, reach));
    this.lastStriker = this.nearestStriker((node) => has[node], reach);
    return this.lastStriker >= 0;
  }

  /** Whether one that is spawned on a node takes the player as its target at once. @param {number} node */
  notices(node) {
    const { kind, body, player } = this;
    const { x, y, z } = this.feetOf(node);
    standBox(body, body, x, y, z);
    const range = Math.min(kind.followRange, kind.leashRange === null ? Infinity : kind.leashRange);
    if (distanceBetween(body, player) > range - 0.1 || gapBetween(body, player) < 0.1) return false;
    // Positions are read rounded, so a line that only just clears a block may not in play.
    return !kind.mustSee || [-0.02, 0.02].every((lift) => hasClearLine(standBox(body, body, x, y + lift, z), player));
  }

  /** Where a chase of the player from a node ends, or -1. @param {number} start @param {Territory} territory */
  chaseGoal(start, { has }) {
    if (this.kind.blocksPerTick === 0) return this.hitsFrom(start, this.reach - 0.05) ? start : -1;
    return this.nearestStriker(
      (node) => has[node] && this.regions.mayReach(start, node),
      this.kind.melee ? Math.max(0, Math.min(this.kind.melee.reach - 0.05, 2.5)) : SURVEY_CLOSE_GAP,
    );
  }

  /**
   * The cheapest route, as feet with what the monster must do there. Null if there is none.
   * @param {number} start @param {number} goal
   */
  route(start, goal) {
    const search = this.way.instantSearch;
    if (!this.regions.mayReach(start, goal)) return null;
    search.seek(start, goal, EXACT);
    if (outsideBudget(() => search.advance()) !== "found") return null;
    return search.route((_, node) => Object.assign(this.feetOf(node), { digs: !this.isHollow(node) }));
  }

  /** Whether neither its leash nor a nearer target takes it off a route to the player. @param {Position[]} route */
  keepsTo(route) {
    const { leashRange, targets } = this.kind;
    const rivals = targetsMatching(targets).filter((target) => target.isFairGame);
    return route.every(
      (feet) =>
        (leashRange === null ||
          route.length === 1 ||
          distanceBetween(feet, route[0]) <= leashRange - SURVEY_LEASH_SLACK) &&
        rivals.every(({ box }) => distanceBetween(feet, box) > distanceBetween(feet, this.player) + 1),
    );
  }
}

/**
 * The nodes' columns round a player's, nearest first, each with the gap between a footprint there and that column.
 * @param {number} reach @param {Triple} cells
 */
function surveyOffsets(reach, [sizeX, , sizeZ]) {
  const offsets = [];
  const most = Math.ceil(reach);
  for (let z = -most - sizeZ; z <= most + 1; z++) {
    for (let x = -most - sizeX; x <= most + 1; x++) {
      const distance = Math.hypot(Math.max(0, x - 1, -x - sizeX), Math.max(0, z - 1, -z - sizeZ));
      const stride = Math.max(1, Math.ceil(distance / SURVEY_DENSE_BLOCKS));
      const offCentre = Math.hypot(x + (sizeX - 1) / 2, z + (sizeZ - 1) / 2);
      if (distance <= reach && x % stride === 0 && z % stride === 0) offsets.push({ x, z, distance, offCentre });
    }
  }
  return offsets.sort((a, b) => a.distance - b.distance || a.offCentre - b.offCentre);
}
