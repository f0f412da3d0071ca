// A monster's body: its two entities, its box, what it stands on and its health.

import { game, LONG_AGO } from "../game.mjs";
import { ZERO } from "../geometry.mjs";
import { forces } from "./ballistics.mjs";
import { velocityOverLips } from "./lips.mjs";
import { GRAIN, Pair, storableHealth } from "./pair.mjs";

/** @import { Graph } from "../nav/graph.mjs" */
/** @import { Way } from "../nav/way.mjs" */
/** @import { Look } from "./model.mjs" */

export class Body {
  /** @param {KindSettings} kind @param {Entity} proxy @param {Look} look @param {Position} feet */
  constructor(kind, proxy, look, feet) {
    // All that is read of a monster that is coasting comes first, to lie together in memory.
    /** The middle of its box. */
    this.x = feet.x;
    this.z = feet.z;
    /** The velocity that it was last given, in blocks per tick. */
    this.drivenX = ZERO;
    this.drivenZ = ZERO;
    this.proxy = proxy;
    this.model = look.model;
    this.hp = kind.health;
    /** This and `way` are set on the first tick, before which the map cannot be read. */
    this.graph = /** @type {Graph} */ (/** @type {unknown} */ (null));
    this.coastedTicks = 0;
    this.isTurning = false;
    /** It flies or dives, and has no weight. */
    this.isAloft = false;
    /** How far its model is from its proxy, summed over the axes. */
    this.modelOffset = ZERO;

    /** Its feet. */
    this.y = feet.y;
    this.halfX = kind.half[0];
    this.halfZ = kind.half[2];
    this.height = 2 * kind.half[1];
    this.drivenY = ZERO;
    /** The velocity that it was found with. */
    this.velocityX = ZERO;
    this.velocityY = ZERO;
    this.velocityZ = ZERO;
    this.way = /** @type {Way} */ (/** @type {unknown} */ (null));
    this.node = -1;
    this.grounded = false;
    this.perchedTicks = 0;
    /** Whether it is being carried over a lip. */
    this.isSkimming = false;
    /** It passes through the players whom monsters are slipping past. */
    this.isGhost = false;

    this.look = look;
    this.pair = new Pair(look.model, proxy, kind);
    this.hurtAt = LONG_AGO;
    this.isInvulnerable = false;
  }

  /** @param {Way} way */
  setWay(way) {
    this.way = way;
    this.graph = way.graph;
  }

  /** Begins to turn towards a point. @param {number} x @param {number} z */
  face(x, z) {
    this.look.faceAngle = Math.atan2(z - this.z, x - this.x);
  }

  /** @param {number} x @param {number} y NaN leaves it to gravity. @param {number} z */
  drive(x, y, z) {
    const { drag, ownPull } = forces;
    const isRising = !Number.isNaN(y);
    this.drivenX = x;
    this.drivenZ = z;
    this.drivenY = velocityOverLips(this, isRising ? y : this.velocityY);
    this.isSkimming = !isRising && this.drivenY !== this.velocityY;
    const isMoving = x !== 0 || z !== 0 || this.velocityX !== 0 || this.velocityZ !== 0;
    if (isRising || isMoving || ownPull > 0) this.proxy.velocity.set(x / drag, this.drivenY - ownPull / drag, z / drag);
  }

  /** @param {boolean} isAloft */
  setAloft(isAloft) {
    this.isAloft = isAloft;
    this.perchedTicks = 0;
    this.look.level();
    this.pair.setWeight(!isAloft);
  }

  /** For a body that is aloft. @param {number} x @param {number} y @param {number} z */
  glide(x, y, z) {
    const { drag } = forces;
    const isMoving =
      x !== 0 || y !== 0 || z !== 0 || this.velocityX !== 0 || this.velocityY !== 0 || this.velocityZ !== 0;
    this.drivenX = x;
    this.drivenY = y;
    this.drivenZ = z;
    if (isMoving) this.proxy.velocity.set(x / drag, y / drag, z / drag);
  }

  /** Gives it a velocity that it has not chosen. @param {number} x @param {number} y @param {number} z */
  toss(x, y, z) {
    this.proxy.velocity.set(x, y, z);
    this.velocityX = this.drivenX = x;
    this.velocityY = y;
    this.velocityZ = this.drivenZ = z;
  }

  /** @param {Position} feet */
  teleport({ x, y, z }) {
    this.proxy.position.set(x, y + this.height / 2, z);
    this.toss(0, 0, 0);
    this.x = x;
    this.y = y;
    this.z = z;
    this.node = -1;
    this.grounded = false;
    this.perchedTicks = 0;
  }

  /** @param {number} node @param {boolean} grounded */
  standOn(node, grounded) {
    this.node = node;
    this.grounded = grounded;
  }

  layStill() {
    this.drivenX = this.drivenY = this.drivenZ = this.velocityY = 0;
  }

  /** Takes in the model's health. Returns by how much it has been wounded since the last time. */
  readHealth() {
    const { hp, maxHp } = this.model;
    const damage = this.hp - hp;
    this.hp = hp;
    // It is no wound if the engine rounds its health, or if the map lowers `maxHp` along with it.
    if (damage <= 0 || (hp > 0 && (damage < GRAIN || hp >= maxHp - GRAIN))) return 0;
    this.hurtAt = game.tick;
    return damage;
  }

  /** @param {number} health */
  makeWhole(health) {
    this.hp = this.model.hp = this.model.maxHp = storableHealth(health);
    this.pair.showHealth();
  }

  /** @param {boolean} isInvulnerable */
  setInvulnerable(isInvulnerable) {
    this.isInvulnerable = isInvulnerable;
  }
}
