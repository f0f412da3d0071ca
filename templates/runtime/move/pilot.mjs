// How a monster gets about off the ground: a flyer always, and a swimmer while it dives. Its walker hands it the orders
// `goTo` and `stop`, and its part in each tick.

import { game, LONG_AGO } from "../game.mjs";
import { distanceBetween, ZERO } from "../geometry.mjs";
import { lengthFrom } from "../nav/airline.mjs";
import { airspaceFor, FLOWN } from "../nav/airspace.mjs";
import { dropOrder } from "./places.mjs";
import { mayFlyAt } from "./vantage.mjs";
import { ALONG_LINE, STILL } from "./walker.mjs";
import { flyStraight, isAwaitingCourse, keepCourse, requestCourse, setCourse } from "./waypoints.mjs";
import { coastingTicksAloft, formWish, takeWing } from "./wings.mjs";

/** @import { Airspace, Medium } from "../nav/airspace.mjs" */
/** @import { Target } from "../targets/target.mjs" */
/** @import { Trip } from "./trip.mjs" */
/** @import { Status, Walker } from "./walker.mjs" */

const ARRIVAL_BLOCKS = 0.3;
/** This near to an end that others keep it from, it has arrived once it has got no nearer for some ticks. */
const FLOCKING_BLOCKS = 8;
const FLOCKING_TICKS = 10;
const HOPELESS_TICKS = 320;
const AIR_EXPLORE_STEPS = 1500;
const ESCAPE_STEPS = 6000;
const ESCAPE_TICKS = 16;

/** Whole numbers name a cell. @param {Airspace} space @param {Position} point @param {number} mostRise */
export function fitNear(space, { x, y, z }, mostRise) {
  const middle = Number.isInteger(x) && Number.isInteger(z) ? 0.5 : 0;
  return space.nearestFit({ x: x + middle, y: y + space.slackY, z: z + middle }, mostRise);
}

export class Pilot {
  /** @param {Walker} walker @param {Medium} medium @param {CellBox[]} zones */
  constructor(walker, medium, zones) {
    const { x, y, z } = walker.body;
    this.walker = walker;
    this.ownSpace = airspaceFor(walker.agent.kind, medium, zones);
    /** Its own, unless it has been put or thrown out of that and is on its way back. */
    this.space = this.ownSpace;
    /** The nearest point to its feet at which it fits. */
    this.origin = { x, y, z };
    /** Whether its last step was found to touch nothing. */
    this.isInTheClear = false;

    /** @type {object | null} What its order is about. */
    this.purpose = null;
    /** @type {Position | null} Where its trip ends. */
    this.tripEnd = null;
    /** @type {Position[]} Its route, and the one of them that it is heading for. */
    this.corners = [];
    this.corner = 0;
    this.checkedVersion = -1;
    this.askedAt = LONG_AGO;
    this.failures = 0;
    /** @type {Target | null} The last to which it found no route. */
    this.refusedBy = null;
    this.refusedAt = LONG_AGO;

    /** The point that it is heading for, or hovering at. With an `escorted`, it is measured from their feet. */
    this.point = { x, y, z };
    /** @type {Target | null} */
    this.escorted = null;
    /** Whether that point is only one to pass near. */
    this.isPassing = false;
    this.isStriking = false;
    this.paceShare = 1;
    this.wishY = ZERO;
    this.toPoint = ZERO;
    this.heldTicks = 0;
    /** The blocks that it had left when it last moved up in a queue. */
    this.queuedFrom = Infinity;
    /** When an obstacle, or one that is at rest, was last in its way. */
    this.barredAt = LONG_AGO;
    this.lastHeading = walker.body.look.heading;
    this.setAloft(walker.agent.kind.flies);
  }

  /** @param {boolean} isAloft */
  setAloft(isAloft) {
    const { walker } = this;
    if (isAloft === walker.body.isAloft) return;
    walker.body.setAloft(isAloft);
    dropOrder(walker);
    this.forgetOrder();
    walker.halt();
  }

  forgetOrder() {
    setCourse(this, []);
    this.purpose = null;
  }

  isHunting() {
    return this.purpose !== null && this.purpose !== this && this.purpose !== this.walker.trip;
  }

  isUnderWay() {
    return this.walker.aim !== STILL;
  }

  /** @param {Target} target */
  waitFor(target) {
    this.takeOrder(target);
    this.hoverAt(this.origin);
  }

  /** To be called before an order. Returns false while it is finding its way back to where it may be. */
  takeBearings() {
    const { walker, ownSpace } = this;
    const { body, agent } = walker;
    const fit = ownSpace.nearestFit(body, 1);
    const space = fit || !agent.kind.flies ? ownSpace : airspaceFor(agent.kind, "either", []);
    if (space !== this.space) this.takeOrder(space);
    this.space = space;
    this.origin = fit || space.nearestFit(body, 1) || { x: body.x, y: body.y + 1, z: body.z };
    if (fit === null && agent.kind.flies && !keepCourse(this)) this.escape();
    return fit !== null;
  }

  /** Out of water or a safe zone: straight up, or under a roof to the nearest place where it may be. */
  escape() {
    const { ownSpace, origin } = this;
    const { altitude } = this.walker.agent.kind;
    const over = ownSpace.nearestFit(origin, Infinity);
    if (over && flyStraight(this, over)) return;
    this.aimAt(origin, 0);
    const rate = (/** @type {Position} */ feet) => (ownSpace.fits(feet) ? 0 : 1);
    const choice = { rate, pull: 0, steps: ESCAPE_STEPS, altitude };
    if (game.tick - this.askedAt >= ESCAPE_TICKS)
      requestCourse(this, { goals: [], towards: origin, fence: null, choice });
  }

  /** Returns whether the order is a new one. @param {object | null} purpose */
  takeOrder(purpose) {
    const { walker } = this;
    if (purpose === this.purpose) return false;
    this.purpose = purpose;
    setCourse(this, []);
    this.askedAt = LONG_AGO;
    dropOrder(walker);
    walker.status = "moving";
    walker.gainedAt = game.tick;
    walker.leastRemaining = Infinity;
    return true;
  }

  /** @param {Position} point @param {number} beyond The blocks that are left from there. */
  aimAt({ x, y, z }, beyond) {
    const { walker, point } = this;
    walker.aim = ALONG_LINE;
    walker.aimX = point.x = x;
    walker.aimZ = point.z = z;
    point.y = y;
    walker.beyondAim = beyond;
    this.toPoint = distanceBetween(walker.body, point);
    walker.remaining = beyond + this.toPoint;
    this.escorted = null;
    this.isPassing = false;
    this.isStriking = false;
    this.paceShare = 1;
  }

  /**
   * Heads for a point in sight that moves with a target.
   * @param {Target} target @param {Position} offset @param {{isStriking: boolean, pace: number}} manner
   */
  escort(target, offset, { isStriking, pace }) {
    this.takeOrder(target);
    if (this.corners.length > 0) setCourse(this, []);
    this.aimAt(offset, 0);
    this.escorted = target;
    this.isStriking = isStriking;
    this.paceShare = pace;
  }

  /** @param {Position} point */
  hoverAt(point) {
    this.aimAt(point, 0);
    this.walker.aim = STILL;
  }

  /** It stays where it was spawned or sent, but no lower than its altitude. After anything else it comes back to that. */
  stop() {
    const { walker, purpose } = this;
    if (walker.agent.kind.blocksPerTick > 0 && !this.takeBearings()) return "moving";
    const { origin, space } = this;
    const wasPut = purpose === null || (purpose === walker.trip && walker.status === "arrived");
    const isThere = purpose === walker.trip && walker.aim === STILL;
    const point = isThere && distanceBetween(origin, this.point) < 1 ? this.point : origin;
    if (this.takeOrder(this) || !space.isClear(origin, this.point, FLOWN)) {
      const liked = space.heightOver(point, walker.agent.kind.altitude);
      const perch = { x: point.x, y: wasPut ? Math.max(liked, point.y) : liked, z: point.z };
      // Beside a wall or a ledge, there is room only in the middle of its cells.
      const middle = {
        x: Math.round(point.x - space.middleX) + space.middleX,
        y: perch.y,
        z: Math.round(point.z - space.middleZ) + space.middleZ,
      };
      this.hoverAt([perch, middle].find((each) => space.isClear(origin, each, FLOWN)) || origin);
    }
    walker.status = "arrived";
    return walker.status;
  }

  /** @param {Trip} trip @returns {Status} */
  goTo(trip) {
    const { walker } = this;
    if (walker.agent.kind.blocksPerTick === 0) return "unreachable";
    if (!this.takeBearings()) return game.tick - walker.gainedAt > HOPELESS_TICKS ? "unreachable" : "moving";
    if (walker.trip !== trip) this.purpose = null;
    const isNew = this.takeOrder(trip);
    walker.trip = trip;
    if (isNew || (this.tripEnd !== null && !this.space.fits(this.tripEnd))) this.tripEnd = this.endOf(trip);
    if (walker.status === "moving") walker.status = this.travel(trip);
    if (walker.status !== "moving" && walker.aim !== STILL) {
      const isAtEnd = walker.status === "arrived" && walker.remaining < 1;
      this.hoverAt(isAtEnd ? this.point : this.origin);
    }
    return walker.status;
  }

  /** @param {Trip} trip */
  endOf({ to, rateAt }) {
    const { altitude } = this.walker.agent.kind;
    const end = rateAt ? null : fitNear(this.space, to, 1 + altitude);
    if (end === null) return null;
    const lifted = { x: end.x, y: Math.max(end.y, this.space.heightOver(end, altitude)), z: end.z };
    return this.space.nearestFit(lifted, 1) || end;
  }

  /** @param {Trip} trip @returns {Status} */
  travel({ to, rateAt, pull = 0, steps = AIR_EXPLORE_STEPS, longestRoute = Infinity }) {
    const { walker, tripEnd: end } = this;
    if (end === null && !rateAt) return "unreachable";
    let isOnCourse = (end !== null && flyStraight(this, end)) || keepCourse(this);
    if (!isOnCourse && this.failures < 1) {
      const { altitude } = walker.agent.kind;
      const choice = rateAt && { rate: rateAt, pull, steps: Math.min(steps, AIR_EXPLORE_STEPS), altitude };
      requestCourse(this, { goals: end ? [end] : [], towards: end || to, fence: walker.fence, choice });
      walker.leastRemaining = Infinity;
      isOnCourse = keepCourse(this);
    }
    if (this.failures >= 1 || lengthFrom(this.corners, 0) > longestRoute) return "unreachable";
    if (isAwaitingCourse(this)) walker.gainedAt = game.tick;
    if (isOnCourse && walker.remaining < walker.leastRemaining - Math.min(0.25, walker.speed)) {
      if (walker.leastRemaining < Infinity) walker.gainedAt = game.tick;
      walker.leastRemaining = walker.remaining;
    }
    const idleTicks = game.tick - walker.gainedAt;
    if (!isOnCourse) walker.halt();
    else if (walker.remaining < ARRIVAL_BLOCKS || (idleTicks > FLOCKING_TICKS && this.isKeptFromEnd()))
      return "arrived";
    return idleTicks > HOPELESS_TICKS ? "unreachable" : "moving";
  }

  /** By those who have arrived, or by others who are as near. */
  isKeptFromEnd() {
    const { beyondAim, remaining, crowdedAt, body } = this.walker;
    const isJostling = remaining < 1 + 2 * body.halfX && game.tick - crowdedAt <= FLOCKING_TICKS;
    return (
      beyondAim === 0 && (isJostling || (remaining < FLOCKING_BLOCKS && game.tick - this.barredAt <= FLOCKING_TICKS))
    );
  }

  /** @param {Target} target */
  mayGetAt(target) {
    return mayFlyAt(this, this.walker.body, target);
  }

  /** False only if there is certainly no route. @param {Position} point */
  mayGetTo(point) {
    const { ownSpace: space } = this;
    const end = fitNear(space, point, 1);
    return end !== null && space.mayJoin(space.spanAt(this.origin), space.spanAt(end));
  }

  /** Whether it has done as much as its last order could tell it. */
  needsOrder() {
    const { walker } = this;
    const near = (this.isPassing ? 4 : game.horizon) * walker.speed;
    return walker.aim !== STILL && this.escorted === null && this.toPoint <= Math.max(near, ARRIVAL_BLOCKS);
  }

  planStep() {
    formWish(this);
  }

  takeStep() {
    takeWing(this);
  }

  /** @param {number} gap To its target. */
  coastingTicks(gap) {
    return coastingTicksAloft(this, gap);
  }

  /** The points that it is going to pass. */
  pointsAhead() {
    const { point, escorted, walker } = this;
    if (walker.aim === STILL) return [];
    const next = { x: walker.aimX, y: point.y + (escorted ? escorted.footing.y : 0), z: walker.aimZ };
    return [next, ...this.corners.slice(this.corner).filter((corner) => distanceBetween(corner, next) > 0)].map(
      (each) => Object.assign({}, each),
    );
  }
}
