// What monsters know about something that they may hunt: a player, a base, a villager. It is read once in a tick,
// however many hunt it.

import { findAllButProxies, solidEntity } from "../body/proxy.mjs";
import { game, isSheltered, LONG_AGO } from "../game.mjs";
import { emptyBox, flatLength, readEntityBox, standBox, ZERO } from "../geometry.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { Ring } from "./ring.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Pack } from "./pack.mjs" */

/** Each query scans every entity in the map. */
const QUERY_TICKS = 6;
/** A double jump rises 7.2 blocks. */
const HIGHEST_JUMP = 8;
/** In blocks per tick. Anything faster was teleported. */
const FASTEST_RUN = 3;
let targetsMade = 0;

export class Target {
  /** @param {Entity} entity */
  constructor(entity) {
    this.number = ++targetsMade;
    this.entity = entity;
    /** What has its box: a monster is measured by its proxy. */
    this.solid = solidEntity(entity);
    this.isMonster = this.solid !== entity;
    this.box = readEntityBox(this.solid, emptyBox());
    /** Where it stands, or will once it has landed. */
    this.footing = standBox(emptyBox(), this.box, this.box.x, this.box.y, this.box.z);
    this.velocityX = ZERO;
    this.velocityY = 0;
    this.velocityZ = ZERO;
    /** False while it stands, or flies at a steady pace. */
    this.isFalling = false;
    this.airborneAt = LONG_AGO;
    this.isPlaying = false;
    this.isFairGame = false;
    this.listedAt = game.engineTick;
    this.keptUntil = LONG_AGO;
    /** @type {Map<KindSettings, Pack>} */
    this.packs = new Map();

    this.ring = new Ring(this);
    this.read();
  }

  read() {
    const { entity, box, footing } = this;
    const { x, y, z } = box;
    if (this.isMonster) standOnProxy(box, this.solid);
    else readEntityBox(this.solid, box);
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
    const player = this.isMonster ? undefined : entity.player;
    this.isPlaying = entity.hp > 0 && !entity.destroyed && !(player && player.spectator);
    this.isFairGame = this.isPlaying && Number.isFinite(box.x + box.y + box.z) && !isSheltered(box);
  }

  /** Has it read for a while, even if nobody hunts or lists it. @param {number} ticks */
  keepFor(ticks) {
    this.keptUntil = Math.max(this.keptUntil, game.tick + ticks);
  }

  hunters() {
    let count = 0;
    for (const { members } of this.packs.values()) count += members.size;
    return count;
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

/** A proxy has no anchor, and keeps its size. @param {Box} box @param {Entity} proxy */
function standOnProxy(box, { position }) {
  box.x = position.x;
  box.y = position.y - box.height / 2;
  box.z = position.z;
}

/** @type {Map<Entity, Target>} */
export const knownTargets = new Map();
/** @type {Map<string, {found: Target[], at: number}>} */
const queries = new Map();

/** @param {Entity} entity */
export function targetOf(entity) {
  let target = knownTargets.get(entity);
  if (target === undefined) {
    target = new Target(entity);
    knownTargets.set(entity, target);
  }
  target.listedAt = game.engineTick;
  return target;
}

/**
 * All that match a selector, fair game or not.
 * @param {string} selector
 */
export function targetsMatching(selector) {
  let query = queries.get(selector);
  if (query === undefined || game.engineTick - query.at >= (query.found.length > 0 ? QUERY_TICKS : 2)) {
    query = { found: findAllButProxies(selector).map(targetOf), at: game.engineTick };
    queries.set(selector, query);
  }
  return query.found;
}

export function readTargets() {
  for (const target of knownTargets.values()) {
    const isKept = target.packs.size > 0 || (target.isPlaying && game.tick <= target.keptUntil);
    if (!isKept && game.engineTick - target.listedAt > 8 * QUERY_TICKS) knownTargets.delete(target.entity);
    else target.read();
  }
}
