// How a monster on foot gets about. It has one order at a time: `goTo`, `follow`, `goToPlace` or `stop`. An order is
// repeated whenever the monster thinks, and gives its `status`.

import { game, LONG_AGO } from "../game.mjs";
import { ZERO } from "../geometry.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @import { Fence } from "../nav/graph.mjs" */
/** @import { Beacon } from "./beacon.mjs" */
/** @import { Pilot } from "./pilot.mjs" */
/** @import { Request } from "./planner.mjs" */
/** @import { Trip } from "./trip.mjs" */
/** @typedef {"moving" | "arrived" | "unreachable"} Status */
/** @typedef {{entity: Entity, footing: Box}} Opponent */
/**
 * A leap, a lunge or the like, which steers the body by itself.
 * @typedef {object} Manoeuvre
 * @property {() => boolean} step Returns false once it is over.
 * @property {string} [state]
 * @property {string} [reason]
 */

// How it is heading for its aim.
export const STILL = 0;
/** Straight across any number of cells. */
export const ALONG_LINE = 1;
/** By one move of its route. */
export const BY_MOVE = 2;

export class Walker {
  /** @param {Agent} agent */
  constructor(agent) {
    const { x, y, z } = agent.body;
    this.agent = agent;
    this.body = agent.body;
    this.coastingTicks = 0;
    this.graphVersion = -1;
    this.crowdIndex = -1;
    /** @type {Pilot | null} It has the orders and the steps while the body is aloft. */
    this.pilot = null;

    // In blocks per tick: what it would do alone, and what the crowd allows. A `moveY` of NaN is left to gravity.
    this.speed = agent.kind.blocksPerTick;
    this.desiredX = ZERO;
    this.desiredZ = ZERO;
    this.moveX = ZERO;
    this.moveY = Number.NaN;
    this.moveZ = ZERO;
    this.liftY = ZERO;
    this.liftUntil = LONG_AGO;
    this.thrownUntil = LONG_AGO;
    this.isSliding = false;
    /** False while it is stunned, thrown or in a manoeuvre. */
    this.isSteered = false;
    /** @type {Manoeuvre | null} */
    this.manoeuvre = null;

    // The point that it is heading for.
    this.aim = STILL;
    this.aimX = x;
    this.aimZ = z;
    this.aimNode = -1;
    this.aimRises = false;
    this.aimIsEnd = false;
    /** Whether the aim moves with its beacon. */
    this.isClosing = false;
    /** For a single move: its direction, if that lies along an axis. */
    this.alongX = ZERO;
    this.alongZ = ZERO;
    /** Below this it has fallen. */
    this.lowestExpected = 0;
    /** Blocks left to go after the aim, and in all. */
    this.beyondAim = ZERO;
    this.remaining = ZERO;

    // The crowd.
    /** Those of one queue have the same goal, and do not squeeze past each other. 0 is none. */
    this.queue = 0;
    this.hasPriority = false;
    this.avoidedAt = LONG_AGO;
    this.crowdedAt = LONG_AGO;
    /** When it last got on, or the queue in front of it did. */
    this.flowedAt = game.tick;
    /** When it last got on itself. */
    this.stirredAt = game.tick;
    /** It has come to a stand inside another. */
    this.isWedged = false;
    this.isMakingRoom = false;
    this.lostBlocks = ZERO;
    this.squeezesUntil = LONG_AGO;
    this.forcesUntil = LONG_AGO;
    /** The share of its speed that it spends on going round another; negative to the left. */
    this.sidestep = ZERO;
    /** The same for keeping abreast of its queue. */
    this.veer = ZERO;
    /** @type {Entity | null} A player or a loose entity in its way, and for how long. */
    this.obstruction = null;
    this.obstructedTicks = 0;
    /** Whether the node that it last looked round from is in a door or the like. */
    this.isInBottleneck = false;
    /** Whether those ahead of it in its queue lead up to one. */
    this.isInFunnel = false;
    this.surveyedNode = -1;
    /** @type {Opponent | null} What it hunts, and so does not push past. */
    this.opponent = null;

    // Whether it is getting anywhere.
    this.markX = x;
    this.markY = ZERO;
    this.markZ = z;
    this.movedAt = game.tick;
    this.leastRemaining = Infinity;
    this.gainedAt = game.tick;
    this.stalls = 0;
    this.carefulUntil = LONG_AGO;

    // Its order.
    /** @type {Status} */
    this.status = "arrived";
    /** @type {Trip | null} */
    this.trip = null;
    /** @type {Beacon | null} */
    this.beacon = null;
    /** @type {Fence | null} */
    this.fence = null;
    this.tollShare = 1;

    // Its route.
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

    /** Where it stands or is about to, if `node` is not -1. No other's place overlaps it. */
    this.place = { x, y, z, node: -1, firmness: 0 };
  }

  /** Whether it has lost some way by going round those who stand. */
  isHeldUp() {
    return this.aim !== STILL && this.lostBlocks >= this.body.halfX && this.crowdedAt >= game.tick - game.horizon;
  }

  /** @param {Pilot} pilot */
  setPilot(pilot) {
    this.pilot = pilot;
  }

  /** Null while it is on foot. */
  pilotInCharge() {
    return this.body.isAloft ? this.pilot : null;
  }

  halt() {
    const pilot = this.pilotInCharge();
    if (pilot !== null) pilot.hoverAt(this.body);
    this.aim = STILL;
    this.isClosing = false;
    this.sidestep = 0;
    this.veer = 0;
  }

  /** @param {Manoeuvre | null} manoeuvre */
  setManoeuvre(manoeuvre) {
    this.manoeuvre = manoeuvre;
  }

  /** For a manoeuvre. @param {number} x @param {number} z */
  desire(x, z) {
    this.desiredX = x;
    this.desiredZ = z;
  }

  /** @param {number} velocity */
  rise(velocity) {
    this.moveY = velocity;
  }

  /** Lets it go before those who are ahead of it. @param {boolean} hasPriority */
  setPriority(hasPriority) {
    this.hasPriority = hasPriority;
  }

  /** @param {Opponent | null} opponent */
  setOpponent(opponent) {
    this.opponent = opponent;
  }
}
