// Puts the questions of survey/ask.py to a script that has features/survey.mjs linked in.

import { scriptError } from "./always.mjs";
import { readJob, send } from "./job.mjs";
import { Run } from "./run.mjs";

/** @import {Bounds, Vector} from "./trial.js" */
/** @typedef {{x: number, y: number, z: number}} Point */
/** @typedef {{nodes: number[], has: Uint8Array}} Territory */
/** @typedef {{point: Vector, spawns: boolean}} Marker */
/** @typedef {{kind: string, walks: boolean, hunts: boolean, leash: number | null, markers: Marker[]}} Subject */

const PLAYER = { halfX: 0.45, halfZ: 0.45, height: 2.2 };
/** Starts that are tried for one player before another player is. */
const STARTS_TRIED = 4;
/** Players that are tried for each chase that is wanted. Some settings allow no chase at all. */
const PLAYERS_TRIED = 20;
const STOREY = 3;

const { data, terrains } = readJob();
const run = new Run(data.script, data.trial, terrains[0]);
// Spawners act in the first tick, and the models that they take over are gone two ticks after their monsters.
for (let tick = 0; tick < 3; tick++) {
  run.step();
  run.Box3Mob.pause();
  run.Box3Mob.clear();
}

/** The feet of a player in each of the cells that one can get to. @type {Point[]} */
const places = [];
for (let index = 0; index < (data.places?.length ?? 0); index += 3) {
  places.push({ x: data.places[index] + 0.5, y: data.places[index + 1], z: data.places[index + 2] + 0.5 });
}
/** @type {Point[]} */
const mainGround = (data.ground ?? []).map(/** @param {number} index */ (index) => places[index]);

/** @param {Point} point */
const toVector = ({ x, y, z }) => [x, y, z];

function describeProps() {
  const solid = run.engine.entities().filter((entity) => entity.collides);
  return {
    boxes: solid.map((entity) => ({ ...run.engine.boxOf(entity), fixed: entity.fixed })),
    tagged: run.Box3Mob.taggedEntities().map(/** @param {any} it */ (it) => ({ ...it, point: toVector(it.point) })),
  };
}

class Inquiry {
  /** @type {Map<number, object>} */
  #prospects = new Map();
  #randomState = data.seed;

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    this.surveyor = run.Box3Mob.surveyor(subject.kind, PLAYER);
    /** @type {number} */
    this.main = this.surveyor.commonestNode(mainGround);
    const anywhere = this.main < 0 ? [] : [this.main];
    /** @type {Uint8Array} */
    this.leadsToMain = this.surveyor.flood(anywhere, { backwards: true }).has;
    /** @type {number[]} */
    this.markerNodes = subject.markers.map(({ point: [x, y, z] }) => this.surveyor.spawnNode({ x, y, z }));
    this.prospects = this.markerNodes.map((node) => (node < 0 ? null : this.#prospectsFrom(node)));
    /** Where it is spawned, unless that is of no use to anyone. */
    this.origins = this.markerNodes.filter(
      (_node, index) => subject.markers[index].spawns && this.prospects[index]?.hitsAnyone,
    );
    /** @type {Territory} */
    this.territory = this.origins.length > 0 ? this.#roam(this.origins) : this.surveyor.flood(anywhere, {});
  }

  answer() {
    const { surveyor, subject, territory } = this;
    /** @type {number[][]} */
    const [safe, sheltered] = [[], []];
    const isSafe = new Uint8Array(places.length);
    places.forEach((place, index) => {
      if (!subject.hunts) return;
      if (!surveyor.aimAt(place)) sheltered.push(index);
      else if (!surveyor.isHitFrom(territory)) safe.push(index);
      else return;
      isSafe[index] = 1;
    });
    const markers = this.markerNodes.map((node, index) =>
      node < 0 ? null : { ...this.prospects[index], isVisited: territory.has[node] === 1 },
    );
    const ground = territory.nodes.length;
    return { kind: subject.kind, ground, safe, sheltered, markers, ...this.#traps(), chases: this.#chases(isSafe) };
  }

  /** @param {number[]} origins @returns {Territory} */
  #roam(origins) {
    const { walks, leash } = this.subject;
    return this.surveyor.flood(origins, { leash: walks ? (leash ?? Infinity) : 0 });
  }

  /** What one that is spawned on a node can do. @param {number} node @returns {any} */
  #prospectsFrom(node) {
    const { surveyor, subject } = this;
    const roams = subject.walks && subject.leash === null;
    const ofMain = roams && node !== this.main && this.leadsToMain[node] && this.#prospectsFrom(this.main);
    if (ofMain?.hitsGround) return ofMain;
    const key = roams ? surveyor.regionOf(node) : node;
    if (!this.#prospects.has(key)) {
      const territory = this.#roam([node]);
      const near = boundsRound(
        territory.nodes.map((each) => surveyor.feetOf(each)),
        surveyor.span,
      );
      /** @param {Point} place */
      const isMet = (place) =>
        subject.hunts
          ? holds(near, place) && surveyor.aimAt(place) && surveyor.isHitFrom(territory)
          : holds(near, place) && (!subject.walks || territory.has[this.#nodeAt(place)]);
      const hitsGround = mainGround.some(isMet);
      this.#prospects.set(key, {
        room: territory.nodes.length,
        hitsGround,
        hitsAnyone: hitsGround || places.some(isMet),
      });
    }
    return this.#prospects.get(key);
  }

  /** The feet of the nodes that it can come to and not return from, by its own moves and by a blow. */
  #traps() {
    const { surveyor, main, territory } = this;
    if (!this.subject.walks || main < 0) return { walkedInto: [], knockedInto: [] };
    const apart = this.origins.filter((node) => !this.leadsToMain[node]);
    const free = surveyor.flood([main, ...apart], { backwards: true });
    /** @type {number[]} */
    const trapped = surveyor
      .flood(territory.nodes, { knocked: true })
      .nodes.filter(/** @param {number} node */ (node) => !free.has[node] && surveyor.isHollow(node));
    /** @param {number} wanted */
    const feetOf = (wanted) =>
      trapped.filter((node) => territory.has[node] === wanted).map((node) => toVector(surveyor.feetOf(node)));
    return { walkedInto: feetOf(1), knockedInto: feetOf(0) };
  }

  /** @param {Point} place @returns {number} */
  #nodeAt(place) {
    return this.surveyor.nodeAt(place);
  }

  /** @param {number} below */
  #random(below) {
    this.#randomState = (Math.imul(this.#randomState, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#randomState / 2 ** 32) * below);
  }

  /** A fair chase for as many of the proposed players as are wanted. @param {Uint8Array} isSafe */
  #chases(isSafe) {
    const { surveyor, territory, origins } = this;
    if (data.chases === 0 || !(this.subject.walks || this.subject.hunts)) return [];
    const starts = territory.nodes.filter((node) => surveyor.isOpen(node));
    for (let last = starts.length - 1; last > 0; last--) {
      const other = this.#random(last + 1);
      [starts[last], starts[other]] = [starts[other], starts[last]];
    }
    /** @type {{to: Vector, route: number[][]}[]} */
    const chases = [];
    /** @param {number} index */
    const isWorthTrying = (index) => (this.subject.hunts ? !isSafe[index] : territory.has[this.#nodeAt(places[index])]);
    for (const index of data.targets.filter(isWorthTrying).slice(0, PLAYERS_TRIED * data.chases)) {
      if (chases.length === data.chases) break;
      const place = places[index];
      const fromOrigin = chases.length % 3 === 0 && this.#chaseFrom(origins, place, 0);
      const chase =
        fromOrigin ||
        (chases.length % 3 === 1 && this.#chaseFrom(starts, place, STOREY)) ||
        this.#chaseFrom(starts, place, 0);
      if (chase) chases.push(chase);
    }
    return chases;
  }

  /** @param {number[]} starts @param {Point} place @param {number} leastRise */
  #chaseFrom(starts, place, leastRise) {
    const { surveyor, subject, territory } = this;
    const first = this.#random(starts.length);
    // It is sent to the place, if it would not come for a player there.
    const errandGoal = subject.hunts ? -1 : this.#nodeAt(place);
    const range = subject.hunts ? surveyor.sight : Infinity;
    surveyor.aimAt(place);
    for (let count = 0, tried = 0; count < starts.length && tried < STARTS_TRIED; count++) {
      const start = starts[(first + count) % starts.length];
      const { x, y, z } = surveyor.feetOf(start);
      if (Math.abs(x - place.x) > range || Math.abs(z - place.z) > range) continue;
      if (Math.abs(y - place.y) < leastRise || (subject.hunts && !surveyor.notices(start))) continue;
      if (data.loose.some(/** @param {Bounds} box */ (box) => holds(box, surveyor.feetOf(start)))) continue;
      const goal = subject.hunts ? surveyor.chaseGoal(start, territory) : errandGoal;
      if (subject.walks) tried++;
      /** @type {(Point & {digs: boolean})[] | null} */
      const route = territory.has[goal] ? surveyor.route(start, goal) : null;
      if (!route || (subject.hunts && !surveyor.keepsTo(route))) continue;
      const to = toVector(subject.hunts ? place : surveyor.feetOf(goal));
      return { to, route: route.map((feet) => [...toVector(feet), Number(feet.digs)]) };
    }
    return null;
  }
}

/** @param {Point[]} points @param {number} margin @returns {Bounds} */
function boundsRound(points, margin) {
  const bounds = { lo: [Infinity, Infinity, Infinity], hi: [-Infinity, -Infinity, -Infinity] };
  for (const point of points) {
    toVector(point).forEach((value, axis) => {
      bounds.lo[axis] = Math.min(bounds.lo[axis], value - margin);
      bounds.hi[axis] = Math.max(bounds.hi[axis], value + margin);
    });
  }
  return bounds;
}

/** @param {Bounds} bounds @param {Point} point */
function holds({ lo, hi }, { x, y, z }) {
  return x >= lo[0] && x <= hi[0] && y >= lo[1] && y <= hi[1] && z >= lo[2] && z <= hi[2];
}

const error = scriptError(run);
if (error !== undefined) send({ error });
else if (!data.subjects) send(describeProps());
else for (const subject of data.subjects) send(new Inquiry(subject).answer());
