// The ground round a target that stands still, as one kind sees it: its slots, and how far each node is from them.
// The target's own body is a wall here, so the two ends of a corridor are different sides.

import { game } from "../game.mjs";
import { wouldOverlap } from "../move/crowd.mjs";
import { MOVE_BITS, MOVE_MASK, SHUNNED, WALLED } from "../nav/graph.mjs";
import { findSlots, slotOffsets } from "./slots.mjs";

/** @import { Beacon } from "../move/beacon.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Offset, Slot } from "./slots.mjs" */
/** @typedef {{steps: number, next: number, slot: Slot, canReturn: boolean}} Approach `next` is a step nearer. */

const MOST_APPROACH_NODES = 4096;
const NODES_PER_MEMBER_CELL = 4;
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
    const candidates = findSlots(beacon, target.ring.middle, this.offsets);
    const depth = waitingGap(kind) + Math.max(cells[0], cells[2]) + 3;
    const openArea = 4 * depth * (depth + footing.halfX + footing.halfZ);
    const size = Math.min(MOST_APPROACH_NODES, openArea + NODES_PER_MEMBER_CELL * members.size * cells[0] * cells[2]);
    this.flood(beacon, candidates, size);
    const filled = new Set();
    this.slots = candidates.filter(({ sector, side }) => filled.size < filled.add(`${sector} ${side}`).size);
  }

  /**
   * Gives slots the same `side` if a monster can walk from one to the other.
   * @param {Beacon} beacon @param {Slot[]} slots @param {number} size
   */
  flood({ way: { graph }, followed: { footing } }, slots, size) {
    const { links, firstLink, linkCount, unitsThere, unitsBack, flags } = graph;
    const { byNode } = this;
    /** @param {number} node */
    const isUnderTarget = (node) =>
      wouldOverlap(slots[0], graph.centreX(node), graph.y[node], graph.centreZ(node), footing);
    for (const slot of slots) {
      if (!byNode.has(slot.node)) byNode.set(slot.node, { steps: 0, next: slot.node, slot, canReturn: true });
      slot.side = slot.node;
    }
    for (const [node, { steps, slot, canReturn }] of byNode) {
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const other = links[index] >>> MOVE_BITS;
        const move = links[index] & MOVE_MASK;
        if (unitsBack[move] < 0 || flags[other] & (SHUNNED | WALLED)) continue;
        const isTwoWay = canReturn && unitsThere[move] >= 0;
        const known = byNode.get(other);
        if (known === undefined) {
          if (byNode.size >= size || isUnderTarget(other)) continue;
          byNode.set(other, { steps: steps + 1, next: node, slot, canReturn: isTwoWay });
        } else if (known.slot.side !== slot.side && isTwoWay && known.canReturn) {
          if (isUnderTarget(node) && isUnderTarget(other)) continue;
          const { side } = known.slot;
          for (const joined of slots) if (joined.side === side) joined.side = slot.side;
        }
      }
    }
  }

  /** @param {number} node */
  stepsFrom(node) {
    const approach = this.byNode.get(node);
    return approach ? approach.steps : Infinity;
  }
}
