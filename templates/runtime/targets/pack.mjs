// The monsters of one kind that hunt one target. They share its beacon and its slots, and a turn among other kinds.

import { game } from "../game.mjs";
import { Beacon } from "../move/beacon.mjs";
import { dropOrder, FIRMLY, holdPlace, SEATED } from "../move/places.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Way } from "../nav/way.mjs" */
/** @import { Approaches } from "./approaches.mjs" */
/** @import { Target } from "./target.mjs" */

/** A kind that has not struck for this long sends a champion. */
const OVERDUE_TICKS = 80;

export class Pack {
  /** @param {Target} target @param {KindSettings} kind @param {Way} way */
  constructor(target, kind, way) {
    this.target = target;
    this.kind = kind;
    this.beacon = new Beacon(target, kind, way);
    /** @type {Set<Agent>} */
    this.members = new Set();
    /** @type {Approaches | null} */
    this.approaches = null;
    this.struckAt = game.tick;
    /** @type {Agent | null} It goes before all others, and may take the slot of another kind. */
    this.champion = null;
  }

  /** @param {Agent} agent */
  add(agent) {
    this.target.packs.set(this.kind, this);
    this.beacon.setFollowers(this.members.add(agent).size);
  }

  /** @param {Agent} agent */
  remove(agent) {
    if (agent === this.champion) this.setChampion(null);
    this.members.delete(agent);
    this.beacon.setFollowers(this.members.size);
    if (this.members.size === 0) this.target.packs.delete(this.kind);
    this.target.ring.changes++;
    dropOrder(agent.walker);
  }

  noteStrike() {
    this.struckAt = game.tick;
    this.setChampion(null);
  }

  /** @param {Agent | null} agent */
  setChampion(agent) {
    const { champion } = this;
    if (champion === agent) return;
    if (champion !== null) {
      champion.walker.setPriority(false);
      holdPlace(champion.walker, Math.min(champion.walker.place.firmness, SEATED));
    }
    if (agent !== null) agent.walker.setPriority(true);
    this.champion = agent;
  }

  /** The nearest member that can get at the target becomes the champion, once one is due. */
  reviewChampion() {
    const { isArmed, blocksPerTick } = this.kind;
    const isDue = game.tick - this.struckAt > OVERDUE_TICKS && blocksPerTick > 0 && isArmed;
    if (!isDue || (this.champion !== null && this.champion.walker.place.firmness >= FIRMLY)) return;
    /** @type {Agent | null} */
    let nearest = null;
    let least = Infinity;
    for (const agent of this.members) {
      const { hunter, walker } = agent;
      const { node } = agent.body;
      const way = this.approaches === null ? Infinity : this.approaches.blocksFrom(node);
      const blocks = Math.min(way, 1000 + hunter.gap) - (agent === this.champion ? 1 : 0);
      if (hunter.isUnreachable || !hunter.isAware || walker.speed === 0 || blocks >= least) continue;
      least = blocks;
      nearest = agent;
    }
    this.setChampion(nearest);
  }
}
