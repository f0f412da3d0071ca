// The ring round a target that stands still. One assignment hands out its slots, to all kinds; the rest wait, each in
// a place of its own. Round a target that moves there is no ring, and all follow it.

import { game, LONG_AGO } from "../game.mjs";
import { distanceBetween, flatLength, gapBetween, turnBetween } from "../geometry.mjs";
import { claimPlace, FIRMLY, FOR_GOOD, holdPlace, mayClaim, releasePlace, SEATED } from "../move/places.mjs";
import { takeOwnPlace } from "../move/settle.mjs";
import { Approaches } from "./approaches.mjs";
import { ADMITTED, ASKING, OUTSIDE } from "./hunter.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Pack } from "./pack.mjs" */
/** @import { Slot } from "./slots.mjs" */
/** @import { Target } from "./target.mjs" */

/** A smaller step moves nobody. */
const RING_TOLERANCE = 0.25;
const FORMING_TICKS = 5;
const ASSIGNMENT_TICKS = 4;
const OWN_SIDE_RADIANS = Math.PI / 7.5;
const RESURVEY_TICKS = 8;
/** One that can strike already walks no farther than this to a slot. */
const SHUFFLE_BLOCKS = 1.2;

export class Ring {
  /** @param {Target} target */
  constructor(target) {
    this.target = target;
    const { x, y, z } = target.footing;
    this.middle = { x, y, z };
    this.movedAt = LONG_AGO;
    this.isFormed = false;
    this.formation = 0;
    this.assignAt = 0;
    /** Goes up whenever a place to wait may have come free. */
    this.changes = 0;
  }

  /** To be called on every tick. */
  update() {
    const { footing, packs, number } = this.target;
    if (distanceBetween(this.middle, footing) > RING_TOLERANCE) {
      this.middle = { x: footing.x, y: footing.y, z: footing.z };
      this.movedAt = game.tick;
      if (this.isFormed) this.dissolve();
    }
    if (packs.size === 0) return;
    if (packs.size > 1 && (game.tick + number) % ASSIGNMENT_TICKS < game.elapsed)
      for (const pack of packs.values()) pack.reviewChampion();
    this.isFormed = game.tick - this.movedAt >= FORMING_TICKS;
    if (this.isFormed && game.tick >= this.assignAt) this.assign();
  }

  dissolve() {
    this.isFormed = false;
    this.formation++;
    this.changes++;
    for (const pack of this.target.packs.values()) {
      pack.approaches = null;
      for (const agent of pack.members) {
        if (!hasSlot(agent)) continue;
        releasePlace(agent.walker);
        agent.wake();
      }
    }
  }

  /**
   * The ground round the ring for one kind, brought up to date.
   * @param {Pack} pack
   */
  approachesFor(pack) {
    const { approaches: known, beacon } = pack;
    const isStale = known !== null && (known.travelled !== beacon.travelled || pack.members.size > known.roomFor);
    if (known !== null && !(isStale && game.tick - known.madeAt >= RESURVEY_TICKS)) return known;
    pack.approaches = new Approaches(pack, known && known.offsets);
    return pack.approaches;
  }

  /** Champions choose first, the longest overdue before the others; then whoever can be at a free slot soonest. */
  assign() {
    this.assignAt = game.tick + ASSIGNMENT_TICKS;
    /** @type {{agent: Agent, pack: Pack, slots: Slot[], order: number}[]} */
    const bids = [];
    for (const pack of this.target.packs.values()) {
      /** @type {Slot[] | null} */
      let free = null;
      for (const agent of pack.members) {
        const { hunter, walker } = agent;
        const isHeldAway = walker.speed === 0 && (walker.status === "moving" || !pack.beacon.isInReach(agent.body));
        if (isHeldAway && hasSlot(agent)) releasePlace(walker);
        if (hunter.admission === OUTSIDE || hasSlot(agent) || walker.speed === 0) continue;
        const { slots } = this.approachesFor(pack);
        free = free || slots.filter((slot) => mayClaim(walker, slot, FIRMLY));
        if (agent === pack.champion) bids.push({ agent, pack, slots, order: pack.struckAt - game.tick });
        if (agent === pack.champion || (free.length === 0 && hunter.admission !== ASKING)) continue;
        const { slot, ticks } = this.bestSlot(agent, pack, free, FIRMLY);
        if (slot !== null || hunter.admission === ASKING) bids.push({ agent, pack, slots: free, order: ticks });
      }
    }
    for (const { agent, pack, slots } of bids.sort((a, b) => a.order - b.order || a.agent.number - b.agent.number)) {
      const levels = agent === pack.champion ? [FIRMLY, SEATED, FOR_GOOD] : [FIRMLY];
      const isAdmitted = levels.some((firmness) => this.giveSlot(agent, pack, slots, firmness));
      if (isAdmitted && agent === pack.champion) holdPlace(agent.walker, FOR_GOOD);
      if (isAdmitted) this.changes++;
      if (isAdmitted || agent.hunter.admission === ASKING) agent.wake();
      agent.hunter.admission = ADMITTED;
    }
  }

  /** @param {Agent} agent @param {Pack} pack @param {Slot[]} slots @param {number} firmness */
  giveSlot(agent, pack, slots, firmness) {
    const { body, walker, kind } = agent;
    const { slot } = this.bestSlot(agent, pack, slots, firmness);
    // Two monsters that each walked to a slot round the other would dance for ever.
    const isWorthTheWalk = slot !== null && !this.target.isMonster && distanceBetween(body, slot) < SHUFFLE_BLOCKS;
    const canStay =
      body.grounded &&
      body.perchedTicks === 0 &&
      gapBetween(body, this.target.footing) > kind.ring.standoff / 4 &&
      pack.beacon.isInReach(body);
    if (!isWorthTheWalk && canStay && takeOwnPlace(walker, firmness)) return true;
    if (slot !== null) claimPlace(walker, slot, slot.node, firmness);
    return slot !== null;
  }

  /**
   * Of the slots that a monster may have, the one that is the least way round; and about how soon it could be there.
   * @param {Agent} agent @param {Pack} pack @param {Slot[]} slots @param {number} firmness
   */
  bestSlot({ body, walker, hunter, kind }, pack, slots, firmness) {
    const approaches = this.approachesFor(pack);
    const approach = approaches.approachOf(body);
    /** @type {Slot | null} */
    let best = null;
    if (approach === undefined) return { slot: best, ticks: 1e9 };
    const { side } = approach.slot;
    const offX = body.x - this.middle.x;
    const offZ = body.z - this.middle.z;
    const isDirect = approach.blocks <= 1.15 * flatLength(offX, offZ);
    const bearing = isDirect ? Math.atan2(offZ, offX) : approach.slot.bearing;
    const isUsable = (/** @type {Slot} */ slot) => slot.side === side && body.graph.isInside(walker.fence, slot.node);
    const turnTo = (/** @type {Slot} */ slot) => Math.abs(turnBetween(hunter.bearing, slot.bearing));
    let nearestTurn = Infinity;
    for (const slot of approaches.slots) if (isUsable(slot)) nearestTurn = Math.min(nearestTurn, turnTo(slot));
    // Where its own side has no slot, its spread counts from the nearest that there is.
    const spread =
      Math.max(nearestTurn, kind.ring.spreadRadians + (nearestTurn > OWN_SIDE_RADIANS ? nearestTurn : 0)) + 1e-3;
    let least = 1e6;
    for (const slot of slots) {
      const turn = Math.abs(turnBetween(bearing, slot.bearing));
      if (turn >= least || !isUsable(slot) || turnTo(slot) > spread || !mayClaim(walker, slot, firmness)) continue;
      least = turn;
      best = slot;
    }
    return {
      slot: best,
      ticks: (Math.max(approach.blocks, hunter.gap) + least * flatLength(offX, offZ)) / walker.speed,
    };
  }
}

/** @param {Agent} agent */
export function hasSlot({ hunter, walker }) {
  return hunter.admission !== OUTSIDE && walker.place.firmness >= FIRMLY;
}
