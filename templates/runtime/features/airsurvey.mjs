// The survey of a whole map for a flyer. A node is a span of its airspace, and it stands for the place at its bottom.

import { findRoom } from "../body/room.mjs";
import { canAttackFrom } from "../combat/attacks.mjs";
import { distanceBetween, gapBetween, standBox } from "../geometry.mjs";
import { fitNear } from "../move/pilot.mjs";
import { placesInReach } from "../move/vantage.mjs";
import { outsideBudget } from "../nav/budget.mjs";
import { SIDE_X, SIDE_Z } from "../nav/moves.mjs";
import { cornersTo, skyOf } from "./flight.mjs";
import { Surveyor, surveyors } from "./survey.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Territory } from "./survey.mjs" */

export function airsurveyFeature() {
  surveyors.push(AirSurveyor);
}

class AirSurveyor extends Surveyor {
  /** @param {KindSettings} kind @param {Box} player */
  constructor(kind, player) {
    super(kind, player);
    const space = skyOf(kind);
    this.sky = space;
    /** @type {Position[]} */
    this.corners = [];
    outsideBudget(() => {
      for (let z = 0; z <= space.lastZ; z++) {
        for (let x = 0; x <= space.lastX; x++)
          for (const span of space.spansOf(x, z)) this.corners[span] = { x, y: space.bottom[span], z };
      }
    });
    this.parts = new Int32Array(space.spansUsed).fill(-1);
    /** @type {number[]} */
    this.partSizes = [];
    this.corners.forEach((_, span) => {
      if (this.parts[span] >= 0) return;
      this.parts[span] = this.partSizes.length;
      const spans = [span];
      for (const each of spans) {
        for (const next of this.neighboursOf(each).filter((other) => this.parts[other] < 0)) {
          this.parts[next] = this.partSizes.length;
          spans.push(next);
        }
      }
      this.partSizes.push(spans.length);
    });
  }

  /** @param {number} span */
  neighboursOf(span) {
    const { sky } = this;
    const { x, z } = this.corners[span];
    /** @type {number[]} */
    const spans = [];
    for (let side = 0; side < 4; side++) spans.push(...sky.spansOf(x + SIDE_X[side], z + SIDE_Z[side]));
    return spans.filter((other) => sky.bottom[other] <= sky.top[span] && sky.top[other] >= sky.bottom[span]);
  }

  /** @param {number} node */
  feetOf(node) {
    const { x, y, z } = this.corners[node];
    return { x: x + this.sky.middleX, y, z: z + this.sky.middleZ };
  }

  /** @param {number} node @param {number} y */
  feetAtHeight(node, y) {
    return this.sky.feetIn(node, this.corners[node].x, y, this.corners[node].z);
  }

  /** @param {Position} place */
  nodeAt(place) {
    const feet = fitNear(this.sky, place, 1);
    return feet ? this.sky.spanAt(feet) : -1;
  }

  /** @param {number} node */
  regionOf(node) {
    return this.parts[node];
  }

  /** Whether it has ground under it, to begin a chase from. @param {number} node */
  isOpen(node) {
    return this.corners[node].y > 0;
  }

  isHollow() {
    return true;
  }

  /** @param {Position} point */
  spawnNode(point) {
    const feet = findRoom(this.kind, point, null);
    const fit = feet && this.sky.nearestFit(feet, Infinity);
    return fit ? this.sky.spanAt(fit) : -1;
  }

  /** @param {Position[]} places */
  commonestNode(places) {
    const scores = this.partSizes.map((size) => size / this.parts.length);
    for (const node of places.map((place) => this.nodeAt(place))) if (node >= 0) scores[this.parts[node]]++;
    return scores.length === 0 ? -1 : this.parts.indexOf(scores.indexOf(scores.reduce((a, b) => Math.max(a, b))));
  }

  /** Every way can be flown back, and no blow knocks it into a pit. @param {number[]} origins @param {{leash?: number}} options */
  flood(origins, { leash = Infinity }) {
    const homes = leash < Infinity ? origins.map((origin) => this.feetOf(origin)) : null;
    const has = new Uint8Array(this.parts.length);
    /** @type {number[]} */
    const nodes = [];
    const enter = (/** @type {number} */ node) => {
      if (
        has[node] ||
        (homes && !homes.some((home) => distanceBetween(home, this.feetAtHeight(node, home.y)) <= leash + 0.5))
      )
        return;
      has[node] = 1;
      nodes.push(node);
    };
    origins.forEach(enter);
    for (const node of nodes) this.neighboursOf(node).forEach(enter);
    return { nodes, has };
  }

  /** @param {number} node @param {number} gap */
  hitsFrom(node, gap) {
    const { body, player, kind } = this;
    const heights = kind.blocksPerTick > 0 ? [player.y + player.height / 2, player.y] : [this.corners[node].y];
    return heights.some((height) => {
      const { x, y, z } = this.feetAtHeight(node, height);
      return gapBetween(standBox(body, body, x, y, z), player) <= gap && canAttackFrom(kind, body, player);
    });
  }

  /** @param {number} x @param {number} z */
  nodesIn(x, z) {
    return this.sky.spansOf(x, z);
  }

  /** @param {Uint8Array} has */
  spotsIn(has) {
    return placesInReach(this.sky, this.kind, this.player).filter((spot) => has[this.sky.spanAt(spot)]);
  }

  /** @param {Territory} territory */
  isHitFrom(territory) {
    return super.isHitFrom(territory) || (this.kind.blocksPerTick > 0 && this.spotsIn(territory.has).length > 0);
  }

  /** @param {number} start @param {Territory} territory */
  chaseGoal(start, territory) {
    if (this.kind.blocksPerTick === 0) return super.chaseGoal(start, territory);
    const spans = this.spotsIn(territory.has).map((spot) => this.sky.spanAt(spot));
    return [...spans.filter((span) => this.parts[span] === this.parts[start]), -1][0];
  }

  /** @param {number} start @param {number} goal */
  route(start, goal) {
    if (this.parts[start] !== this.parts[goal]) return null;
    const from = this.feetAtHeight(start, 0);
    const corners = start === goal ? [from] : cornersTo(this.sky, from, [this.feetAtHeight(goal, this.player.y)]);
    return corners && corners.map(({ x, y, z }) => ({ x, y: y - this.sky.slackY, z, digs: false }));
  }
}
