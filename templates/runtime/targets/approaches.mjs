// The ground round a target that stands still, as one kind sees it: its slots, and how far each node is from them.
// The target's own body is a wall here, so the two ends of a corridor are different sides.

import { game } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { wouldOverlap } from "../move/crowd.mjs";
import { MOVE_BITS, MOVE_MASK, SHUNNED, WALLED } from "../nav/graph.mjs";
import { strideFrom } from "../nav/shortcut.mjs";
import { findSlots, slotOffsets } from "./slots.mjs";

/** @import { Body } from "../body/body.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Offset, Slot } from "./slots.mjs" */
/** @typedef {{blocks: number, next: number, slot: Slot, canReturn: boolean}} Approach `next` is a step nearer. */

const MOST_APPROACH_NODES = 4096;
const NODES_PER_MEMBER_CELL = 4;
/** The flood takes no diagonals, so its steps overstate a distance by about this. */
const BLOCKS_PER_STEP = 0.8;
const LANE_MARGIN = 0.6;

/**
 * The gap from the target at which monsters without a slot wait: beyond the ring, and a lane to get round it by.
 * @param {KindSettings} kind
 */
export function waitingGap({ ring, half }) {
  return ring.standoff + 2 * Math.max(half[0], half[2]) + Math.min(2 * Math.max(half[0], half[2]), 1) + LANE_MARGIN;
}

export class Approaches {
  /** @param {Pack} pack @param {Offset[] | null} offsets Those from before an edit. */
  constructor({ beacon, kind, target, members }, offsets) {
    const { footing } = target;
    const { cells } = beacon.way.graph.way;
    this.madeAt = game.tick;
    this.travelled = beacon.travelled;
    this.roomFor = 2 * members.size;
    this.offsets = offsets || slotOffsets(kind, footing);
    /** @type {Map<number, Approach>} */
    this.byNode = new Map();
    this.graph = beacon.way.graph;
    this.footing = footing;
    const candidates = findSlots(beacon, target.ring.middle, this.offsets);
    const depth = waitingGap(kind) + Math.max(cells[0], cells[2]) + 3;
    const openArea = 4 * depth * (depth + footing.halfX + footing.halfZ);
    const size = Math.min(MOST_APPROACH_NODES, openArea + NODES_PER_MEMBER_CELL * members.size * cells[0] * cells[2]);
    this.flood(candidates, size);
    const filled = new Set();
    this.slots = candidates.filter(({ sector, side }) => filled.size < filled.add(`${sector} ${side}`).size);
  }

  /**
   * Gives slots the same `side` if a monster can walk from one to the other.
   * @param {Slot[]} slots @param {number} size
   */
  flood(slots, size) {
    const { graph, byNode } = this;
    const { links, firstLink, linkCount, unitsThere, unitsBack, flags } = graph;
    for (const slot of slots) {
      const node = this.nodeBeside(slot);
      if (!byNode.has(node)) byNode.set(node, { blocks: 0, next: node, slot, canReturn: true });
      slot.side = node;
    }
    for (const [node, { blocks, slot, canReturn }] of byNode) {
      if (this.isUnderTarget(slot, node)) continue;
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const other = links[index] >>> MOVE_BITS;
        const move = links[index] & MOVE_MASK;
        const isDiagonal = graph.x[other] !== graph.x[node] && graph.z[other] !== graph.z[node];
        if (isDiagonal || unitsBack[move] < 0 || flags[other] & (SHUNNED | WALLED)) continue;
        const isTwoWay = canReturn && unitsThere[move] >= 0;
        const known = byNode.get(other);
        if (known === undefined) {
          if (byNode.size >= size || this.isUnderTarget(slot, other)) continue;
          byNode.set(other, { blocks: blocks + BLOCKS_PER_STEP, next: node, slot, canReturn: isTwoWay });
        } else if (known.slot.side !== slot.side && isTwoWay && known.canReturn) {
          const { side } = known.slot;
          for (const joined of slots) if (joined.side === side) joined.side = slot.side;
        }
      }
    }
  }

  /** @param {Box} size @param {number} node */
  isUnderTarget(size, node) {
    const { graph } = this;
    return wouldOverlap(size, graph.centreX(node), graph.y[node], graph.centreZ(node), this.footing);
  }

  /**
   * A body's node; or, if the target stands over the middle of that, the next one on the body's own side.
   * @param {Box & {node: number}} body
   */
  nodeBeside(body) {
    const { graph, footing } = this;
    const { node } = body;
    if (node < 0 || !this.isUnderTarget(body, node)) return node;
    const [x, z] = [body.x - footing.x, body.z - footing.z];
    const isAlongX = Math.abs(x) - footing.halfX - body.halfX > Math.abs(z) - footing.halfZ - body.halfZ;
    const beside = strideFrom(graph, node, isAlongX ? Math.sign(x) : 0, isAlongX ? 0 : Math.sign(z));
    return beside < 0 ? node : beside;
  }

  /** For one that has turned out to be no use. @param {Position} place */
  dropSlotAt(place) {
    this.slots = this.slots.filter((slot) => distanceBetween(slot, place) > 0.1);
  }

  /** @param {Body} body */
  approachOf(body) {
    return this.byNode.get(this.nodeBeside(body));
  }

  /** @param {number} node */
  blocksFrom(node) {
    const approach = this.byNode.get(node);
    return approach ? approach.blocks : Infinity;
  }
}
