// What monsters know about something that they may hunt: a player, a base, a villager. It is read once in a tick,
// however many hunt it.

import { game, hooks } from "../game.mjs";
import { emptyBox, flatLength, readEntityBox, standBox, ZERO } from "../geometry.mjs";
import { findAllButProxies } from "../monster/proxy.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Pack } from "./pack.mjs" */

/** Each query scans every entity in the map. */
const QUERY_TICKS = 6;
/** A double jump rises 7.2 blocks. */
const HIGHEST_JUMP = 8;
/** In blocks per tick. Anything faster was teleported. */
const FASTEST_RUN = 3;

export class Quarry {
  /** @param {Entity} entity */
  constructor(entity) {
    this.entity = entity;
    this.box = readEntityBox(entity, emptyBox());
    /** Where it stands, or will once it has landed. */
    this.footing = standBox(emptyBox(), this.box, this.box.x, this.box.y, this.box.z);
    this.velocityX = ZERO;
    this.velocityY = 0;
    this.velocityZ = ZERO;
    /** False while it stands, or flies at a steady pace. */
    this.isFalling = false;
    this.airborneAt = -1e6;
    this.isPlaying = false;
    this.isFairGame = false;
    this.listedAt = game.engineTick;
    /** @type {Map<KindSettings, Pack>} */
    this.packs = new Map();

    /** The middle of its ring, which follows it in jumps so that a small step moves nobody. */
    this.anchor = { x: this.box.x, y: this.box.y, z: this.box.z };
    this.anchorVersion = 0;
    /** Goes up whenever a slot may have come free. */
    this.ringVersion = 0;
    /** How many have failed to get to a slot, and in which state of the ring. */
    this.shutOuts = 0;
    this.shutOutRing = -1;
    /** @type {Agent[]} */
    this.slotHolders = [];
    /** @type {Agent[]} */
    this.turnHolders = [];
    /** @type {Agent[]} */
    this.turnQueue = [];
    this.read();
  }

  read() {
    const { entity, box, footing } = this;
    const { x, y, z } = box;
    readEntityBox(entity, box);
    const isTeleport = flatLength(box.x - x, box.z - z) > FASTEST_RUN * game.elapsed;
    this.velocityX = isTeleport ? 0 : (box.x - x) / game.elapsed;
    this.velocityZ = isTeleport ? 0 : (box.z - z) / game.elapsed;
    const velocityY = isTeleport ? 0 : (box.y - y) / game.elapsed;
    this.isFalling = Math.abs(velocityY - this.velocityY) > 0.02;
    this.velocityY = velocityY;
    if (Math.abs(box.y - y) > 0.02) this.airborneAt = game.engineTick;
    // At the top of a jump it hardly rises or falls for a tick or two.
    const isAirborne = game.engineTick - this.airborneAt <= 2;
    standBox(footing, box, box.x, isAirborne ? this.landingHeight() : box.y, box.z);
    this.isPlaying = !entity.destroyed && entity.hp > 0 && !(entity.player && entity.player.spectator);
    this.isFairGame = this.isPlaying && Number.isFinite(box.x + box.y + box.z) && !isSheltered(box);
  }

  landingHeight() {
    const { x, y, z, halfX, halfZ } = this.box;
    const spanX = halfX - 0.02;
    const spanZ = halfZ - 0.02;
    for (let floor = Math.floor(y + 0.05); floor > y - HIGHEST_JUMP; floor--) {
      if (isBoxBlocked(x - spanX, floor - 1, z - spanZ, x + spanX, floor, z + spanZ)) return floor;
    }
    return y;
  }
}

/** @type {Map<Entity, Quarry>} */
export const quarries = new Map();
/** @type {Map<string, {found: Quarry[], at: number}>} */
const queries = new Map();

/** @param {import("../geometry.mjs").Box} box */
export function isSheltered(box) {
  for (const shelters of hooks.shelter) if (shelters(box)) return true;
  return false;
}

/** @param {Entity} entity */
export function quarryOf(entity) {
  let quarry = quarries.get(entity);
  if (quarry === undefined) {
    quarry = new Quarry(entity);
    quarries.set(entity, quarry);
  }
  quarry.listedAt = game.engineTick;
  return quarry;
}

/**
 * All that match a selector, fair game or not.
 * @param {string} selector
 */
export function quarriesMatching(selector) {
  let query = queries.get(selector);
  if (query === undefined || game.engineTick - query.at >= (query.found.length > 0 ? QUERY_TICKS : 2)) {
    query = { found: findAllButProxies(selector).map(quarryOf), at: game.engineTick };
    queries.set(selector, query);
  }
  return query.found;
}

export function readQuarries() {
  for (const quarry of quarries.values()) {
    if (quarry.packs.size === 0 && game.engineTick - quarry.listedAt > 8 * QUERY_TICKS) quarries.delete(quarry.entity);
    else quarry.read();
  }
}
