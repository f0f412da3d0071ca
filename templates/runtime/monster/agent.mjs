// Everything that the script knows about one monster. The map's code sees only its `handle`.

import { game } from "../game.mjs";
import { ZERO } from "../geometry.mjs";
import { Pair } from "./pair.mjs";

/** @import { Attack } from "../combat/attacks.mjs" */
/** @import { Pack } from "../hunt/pack.mjs" */
/** @import { Quarry } from "../hunt/quarry.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */
/** @import { Way } from "../nav/way.mjs" */
/** @import { Errand } from "../steer/errands.mjs" */
/** @import { Request } from "../steer/planner.mjs" */
/** @import { Look } from "./model.mjs" */

// How a monster is heading for its aim.
export const STILL = 0;
/** Straight across any number of cells. */
export const ALONG_LINE = 1;
/** By one move of its route. */
export const BY_MOVE = 2;

export const LONG_AGO = -1e6;
let agentsMade = 0;

export class Agent {
  /** @param {KindSettings} kind @param {Entity} body @param {Look} look @param {Position} feet */
  constructor(kind, body, look, feet) {
    this.number = agentsMade++;

    // All that is read of a monster that is coasting, kept together in memory.
    this.alive = true;
    this.coastingTicks = 0;
    this.coastedTicks = 0;
    this.isTurning = false;
    /** How far its model is from its body, summed over the axes. */
    this.modelOffset = ZERO;
    this.thinkAt = 0;
    this.stunUntil = LONG_AGO;
    /** This and `way` are set on the first tick, before which the map cannot be read. */
    this.graph = /** @type {Graph} */ (/** @type {unknown} */ (null));
    this.graphVersion = -1;
    /** The middle of its body. */
    this.x = feet.x;
    this.z = feet.z;
    /** Its velocity as the crowd allows it, in blocks per tick. */
    this.moveX = ZERO;
    this.moveZ = ZERO;

    /** A boss phase replaces `kind`. */
    this.kind = kind;
    this.firstKind = kind;
    this.body = body;
    this.model = look.model;
    this.look = look;
    this.pair = new Pair(look.model, body, kind);
    /** @type {object} */
    this.handle = {};
    this.way = /** @type {Way} */ (/** @type {unknown} */ (null));
    this.state = "idle";
    this.reason = "spawned";
    this.home = { x: feet.x, y: feet.y, z: feet.z };

    // Its feet, its size and what it stands on.
    this.y = feet.y;
    this.halfX = kind.half[0];
    this.halfZ = kind.half[2];
    this.height = 2 * kind.half[1];
    this.velocityX = ZERO;
    this.velocityY = ZERO;
    this.velocityZ = ZERO;
    this.node = -1;
    this.grounded = false;
    this.perchedTicks = 0;

    // Its route, and the point on it that it is heading for.
    /** @type {number[]} */
    this.route = [];
    this.routeLength = 0;
    this.leg = 0;
    /** @type {Request | null} */
    this.request = null;
    this.routeFailed = false;
    this.plannedAt = LONG_AGO;
    this.plannedVersion = -1;
    this.plannedTravel = ZERO;
    this.tollShare = 1;
    this.aim = STILL;
    this.aimX = feet.x;
    this.aimZ = feet.z;
    this.aimNode = -1;
    /** Below this it has fallen. */
    this.lowestExpected = 0;
    this.aimRises = false;
    this.aimIsEnd = false;
    /** For a single move: its direction, if that lies along an axis. */
    this.alongX = ZERO;
    this.alongZ = ZERO;
    /** Blocks left to go after the aim, and in all. In a crowd, the one with less to go has the right of way. */
    this.beyondAim = ZERO;
    this.remaining = ZERO;
    /**
     * A leap, a lunge or the like, which steers the body by itself until it returns false.
     * @type {((agent: Agent) => boolean) | null}
     */
    this.manoeuvre = null;
    /** @type {Errand | null} */
    this.errand = null;
    /** @type {Position | null} */
    this.lastDestination = null;

    // The velocity that it would like, in blocks per tick, and what else moves it.
    this.speed = kind.blocksPerTick;
    this.wishX = ZERO;
    this.wishZ = ZERO;
    /** The vertical velocity to write, or NaN to leave it to gravity. */
    this.moveY = Number.NaN;
    this.drivenY = ZERO;
    this.liftY = ZERO;
    this.liftUntil = LONG_AGO;
    this.slowFactor = 1;
    this.slowUntil = LONG_AGO;
    this.throws = 0;
    this.thrownAt = LONG_AGO;
    this.thrownUntil = LONG_AGO;
    this.isSliding = false;

    // The crowd.
    this.crowdIndex = -1;
    /** @type {Agent | null} */
    this.blocker = null;
    /** @type {Agent | null} One that it is up against, standing or not. */
    this.touched = null;
    this.squeezedAt = LONG_AGO;
    this.crowdedAt = LONG_AGO;
    this.makeWayUntil = LONG_AGO;
    this.sidestepX = ZERO;
    this.sidestepZ = ZERO;
    this.isSidestepping = false;
    this.sidesteppedAt = LONG_AGO;
    this.sideChosenAt = LONG_AGO;
    /** While another drives it back: the rank that it has from that one, and the velocity that is asked of it. */
    this.borrowedRank = Infinity;
    this.insistsUntil = LONG_AGO;
    this.drivenX = ZERO;
    this.drivenZ = ZERO;
    this.queued = false;
    this.queuedTravel = ZERO;

    // Whether it is getting anywhere.
    this.markX = feet.x;
    this.markY = ZERO;
    this.markZ = feet.z;
    this.movedAt = game.tick;
    this.leastRemaining = Infinity;
    this.gainedAt = game.tick;
    this.stalls = 0;
    this.carefulUntil = LONG_AGO;
    this.placedAt = game.tick;
    this.trappedSince = Infinity;

    // The hunt.
    /** @type {Quarry | null} */
    this.quarry = null;
    /** @type {Pack | null} */
    this.pack = null;
    this.followRange = kind.followRange;
    this.mustSee = kind.mustSee;
    this.lookAt = 0;
    this.seenAt = LONG_AGO;
    this.provokedAt = LONG_AGO;
    this.targetIsOrdered = false;
    /** Where the target was when it was last in range. */
    this.sighting = { x: 0, y: 0, z: 0 };
    this.gap = Infinity;
    this.isWaitingForField = false;
    this.hopeless = false;
    this.failedGoals = -1;
    this.failures = 0;
    this.retryAt = 0;
    /** Where the target was when the monster last looked for the nearest place to it. */
    this.approached = feet;
    /** @type {Quarry | null} */
    this.feared = null;
    /** @type {Quarry | null} Who has hurt it since it last thought. */
    this.provokedBy = null;

    // Its place in the ring.
    this.hasSlot = false;
    this.inSlot = false;
    this.slotX = feet.x;
    this.slotZ = feet.z;
    this.slotNode = -1;
    this.slotTurn = 0;
    this.slotBanUntil = LONG_AGO;
    this.beganWaitingAt = LONG_AGO;
    this.bearing = ZERO;
    this.bearingVersion = -1;

    // The fight.
    this.hp = kind.health;
    this.damageFactor = 1;
    this.unhurtable = false;
    /** @type {Attack | null} */
    this.windup = null;
    this.landsAt = 0;
    this.nextAttack = 0;
    this.lookForShotAt = 0;
    /** @type {number[]} */
    this.readyAt = [];
    this.attackedAt = LONG_AGO;
    /** When it last hit someone, or its target changed. */
    this.hitAt = LONG_AGO;
    /** The same for melee blows and lunges alone. */
    this.struckAt = LONG_AGO;
    this.hurtAt = LONG_AGO;
    /** @type {{attacker: Entity | null, damageType: string}} */
    this.lastBlow = { attacker: null, damageType: "" };
    this.resetAt = LONG_AGO;
    this.turnUntil = LONG_AGO;
    this.askedForTurnAt = LONG_AGO;
    this.glancedAt = LONG_AGO;
    this.faceAngle = look.heading;
  }
}

/** @param {Agent} agent @param {string} state @param {string} reason */
export function setState(agent, state, reason) {
  agent.state = state;
  agent.reason = reason;
}
