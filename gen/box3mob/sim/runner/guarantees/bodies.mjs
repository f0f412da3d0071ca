// Bodies move as bodies do: they do not teleport, fall off things, pile up or let players through.

import { FLUID, MATTER } from "../../engine/facts.mjs";
import { distance, feetOf, flatDistance, overlapAlong, overlapOf } from "../geometry.mjs";
import { chosen } from "../measures.mjs";
import { Flood } from "./ground.mjs";
import { pointUp } from "./obstacles.mjs";
import { sceneOf } from "./scene.mjs";

/** @import {Judge, Vector, Watched} from "../trial.js" */
/** @import {Scene} from "./scene.mjs" */

/** A position that the script writes this far from the body's own is no rounding. */
const TELEPORT_BLOCKS = 0.25;
/** Blocks a tick, sideways. No setting and no throw is faster. */
const TOP_SPEED = 2.6;
/** A leap may land this much lower, whatever `drop` is. */
const LEAP_DROP = 3;
/** A rescue this soon after a block was set this near is the builder's doing. */
const BURIAL_SECONDS = 4;
const BURIAL_BLOCKS = 3;
/** For a rescue's write to reach the solver. */
const RESCUE_TICKS = 2;
/** A fall this soon after a shove, or after a change of the map, is not the monster's doing. */
const SHOVE_SECONDS = 1.5;
const REST_BLOCKS = 0.25;
const REST_SECONDS = 2;
/** One that is held up on its way is not at rest, but must not stay inside another either. */
const QUEUE_SECONDS = 6;
const TRAVELLING_STATES = ["chase", "walk", "return", "retreat"];
/** The solver itself leaves pressed bodies this far inside each other. */
const TOUCH_DEPTH = 0.05;
/** Monster-ticks. In a shorter walk, one brief squeeze would be a large share. */
const LEAST_SAMPLES = 600;
/** Half of a player's width. */
const THROUGH_DEPTH = 0.45;
const PRESSING_GAP = 0.2;
/** A player who stands or jumps on the spot still drifts a little. */
const JITTER = 0.02;

/**
 * Whether players have left it needing a rescue: they built on it, or walled or shoved it away from home.
 * @param {Scene} scene @param {Watched} watched @param {Vector} feet
 */
function isStranded(scene, watched, feet) {
  const { edits, time } = scene.run;
  if (edits.some((edit) => time - edit.time < BURIAL_SECONDS && distance(edit.cell, feet) < BURIAL_BLOCKS)) return true;
  const { home, shovedAt } = scene.pastOf(watched);
  const ground = scene.groundOf(scene.kindOf(watched));
  const spot = ground.spotUnder(feet);
  const hasWayHome = spot !== null && new Flood(ground, [spot]).stepsTo(ground.spotUnder(home)) < Infinity;
  return !hasWayHome && (edits.length > 0 || shovedAt > -Infinity);
}

/** @type {Judge} */
export function noTeleport(check, run) {
  const scene = sceneOf(run);
  run.listen("stuck");
  const rescues = run.events.get("stuck") ?? [];
  /** @type {Map<Watched, Vector>} */
  const before = new Map();
  /** @type {Map<Watched, number>} */
  const excusedAt = new Map();
  let seenRescues = rescues.length;
  return () => {
    scene.update();
    for (const { event } of rescues.slice(seenRescues)) {
      const culprit = chosen(check, run.monsters).find(({ monster }) => monster === event.monster);
      if (!culprit) continue;
      const found = [event.reason, culprit.feet];
      const isCrushed = event.reason === "buried" && run.time - scene.pastOf(culprit).shovedAt < SHOVE_SECONDS;
      const isCatchingUp = event.reason === "behind";
      if (!isCrushed && !isCatchingUp && !isStranded(scene, culprit, culprit.feet))
        return { holds: false, culprit, case: "rescued", found };
      excusedAt.set(culprit, run.engine.tick);
    }
    seenRescues = rescues.length;
    for (const watched of chosen(check, run.living)) {
      const { feet, monster, box } = watched;
      const last = before.get(watched) ?? feet;
      before.set(watched, feet);
      scene.judged.add(check.check);
      if (run.engine.tick - (excusedAt.get(watched) ?? -Infinity) <= RESCUE_TICKS) continue;
      // After a pass, a position is the solver's own unless it was written. In a skipped tick it is merely old.
      const { x, y, z } = monster.body.position;
      const written = run.world.currentTick === run.engine.tick ? distance([x, y, z], pointUp(box, 0.5)) : 0;
      if (written > TELEPORT_BLOCKS) return { holds: false, culprit: watched, case: "moved", found: [written, feet] };
      if (flatDistance(last, feet) > TOP_SPEED) {
        return { holds: false, culprit: watched, case: "moved", found: [distance(last, feet), last] };
      }
    }
    return { holds: true, nobody: before.size === 0 };
  };
}

/** @type {Judge} */
export function noFall(check, run) {
  const scene = sceneOf(run);
  /** @type {Map<Watched, Vector>} The last ground that each stood on or, going down stairs, flew over. */
  const footings = new Map();
  /** @type {Set<Watched>} In a fall that is not their doing. */
  const thrown = new Set();
  return () => {
    scene.update();
    for (const watched of chosen(check, run.living)) {
      const { feet, box } = watched;
      const { drop, leap, fly } = scene.kindOf(watched);
      if (fly) continue;
      const footing = footings.get(watched) ?? feet;
      const lowest = footing[1] - Math.max(drop, leap > 0 ? LEAP_DROP : 0) - 0.5;
      if (feet[1] < lowest && !thrown.has(watched)) {
        const upsetAt = Math.max(scene.pastOf(watched).shovedAt, scene.changedAt || -Infinity);
        if (run.time - upsetAt > SHOVE_SECONDS) return { holds: false, culprit: watched, found: [footing] };
        thrown.add(watched);
      }
      let level = Math.floor(feet[1] + 0.02);
      while (level > lowest && !scene.obstacles.isHeld(box, level)) level--;
      const isStanding = feet[1] - level < 0.02 && scene.obstacles.isHeld(box, level);
      const isSafe = isStanding || MATTER[run.engine.blockAt(feet[0], feet[1], feet[2])] === FLUID;
      const isOverStep = level > lowest && level < footing[1];
      footings.set(watched, isSafe ? feet : isOverStep ? [feet[0], level, feet[2]] : footing);
      if (isSafe) thrown.delete(watched);
      scene.judged.add(check.check);
    }
    return { holds: true, nobody: chosen(check, run.monsters).length === 0 };
  };
}

/** Pairs whose boxes overlap, found by a sweep along x. @param {Watched[]} monsters */
function* overlappingPairs(monsters) {
  monsters.sort((a, b) => a.box.lo[0] - b.box.lo[0]);
  for (let first = 0; first < monsters.length; first++) {
    const one = monsters[first];
    for (let next = first + 1; next < monsters.length && monsters[next].box.lo[0] < one.box.hi[0]; next++) {
      if (overlapOf(one.box, monsters[next].box) > TOUCH_DEPTH) yield [one, monsters[next]];
    }
  }
}

/** Whether half the narrower one's width is inside the other, along both x and z. @param {Watched} a @param {Watched} b */
const isHalfInside = ({ box: a }, { box: b }) =>
  [0, 2].every((axis) => 2 * overlapAlong(a, b, axis) >= Math.min(a.hi[axis] - a.lo[axis], b.hi[axis] - b.lo[axis]));

/** @type {Judge} */
export function littleOverlap(check, run) {
  /** @type {Map<Watched, {anchor: Vector, movedAt: number, freeAt: number, inside: number}>} */
  const pasts = new Map();
  /** @type {Map<Watched, number>} */
  const travelledAt = new Map();
  let [samples, inside] = [0, 0];
  return (isOver) => {
    const monsters = chosen(check, run.living);
    const pairs = [...overlappingPairs(monsters)];
    const touching = new Set(pairs.flat());
    const halfInside = new Set(pairs.filter(([a, b]) => isHalfInside(a, b)).flat());
    let isAnyMoving = false;
    for (const watched of monsters) {
      const past = pasts.get(watched) ?? { anchor: watched.feet, movedAt: run.time, freeAt: run.time, inside: 0 };
      pasts.set(watched, past);
      if (distance(past.anchor, watched.feet) > REST_BLOCKS) [past.anchor, past.movedAt] = [watched.feet, run.time];
      if (TRAVELLING_STATES.includes(watched.monster.state)) travelledAt.set(watched, run.time);
      if (!touching.has(watched)) past.freeAt = run.time;
      if (halfInside.has(watched)) past.inside++;
      isAnyMoving ||= run.time - past.movedAt < 0.5;
    }
    if (isAnyMoving) [samples, inside] = [samples + monsters.length, inside + halfInside.size];
    if (monsters.length > 1) sceneOf(run).judged.add(check.check);
    /** @param {Watched} watched */
    const isSettled = (watched) => {
      const { movedAt = 0, freeAt = 0 } = pasts.get(watched) ?? {};
      const seconds = run.time - Math.max(movedAt, freeAt);
      return seconds >= QUEUE_SECONDS || Math.min(seconds, run.time - (travelledAt.get(watched) ?? 0)) >= REST_SECONDS;
    };
    const resting = pairs.find((pair) => pair.every(isSettled));
    if (resting) {
      const [one, other] = resting;
      return { holds: false, culprit: one, case: "resting", found: [other.name, overlapOf(one.box, other.box)] };
    }
    const share = (100 * inside) / Math.max(samples, LEAST_SAMPLES);
    if (!isOver || share < check.share) return { holds: true, nobody: pasts.size === 0 };
    const [[culprit]] = [...pasts].sort(([, a], [, b]) => b.inside - a.inside);
    return { holds: false, culprit, case: "moving", found: share };
  };
}

/** @type {Judge} */
export function blocksPlayers(check, run) {
  /** @type {Map<string, {feet: Vector, apart: Set<Watched>}>} Only a pair that was apart can have walked together. */
  const pasts = new Map();
  return () => {
    const monsters = chosen(check, run.living);
    for (const [name, { entity }] of run.players) {
      const box = run.engine.boxOf(entity);
      const feet = feetOf(box);
      const past = pasts.get(name) ?? { feet, apart: new Set() };
      if (flatDistance(past.feet, feet) > 1 || !(entity.hp > 0)) past.apart.clear();
      const step = [feet[0] - past.feet[0], feet[2] - past.feet[2]];
      past.feet = feet;
      pasts.set(name, past);
      for (const watched of monsters) {
        if (watched.monster.owner) continue;
        const depth = overlapOf(box, watched.box);
        if (depth <= 0) past.apart.add(watched);
        // One that does not hunt them may slip past a player who stands in its way.
        const closing = step[0] * (watched.feet[0] - feet[0]) + step[1] * (watched.feet[2] - feet[2]);
        const isWalkingAt = closing > JITTER;
        if (depth > 0 && !isWalkingAt && watched.monster.target !== entity) past.apart.delete(watched);
        if (depth > -0.05) sceneOf(run).judged.add(check.check);
        if (depth < TOUCH_DEPTH || !past.apart.has(watched)) continue;
        const limit = Math.min(THROUGH_DEPTH, 0.95 * Math.min(...run.trial.kinds[watched.kind].size));
        if (depth <= limit) continue;
        // Between a heavy body and a wall, the solver itself crushes two light ones together.
        if (run.living.some((other) => other !== watched && overlapOf(box, other.box) > -PRESSING_GAP)) {
          past.apart.delete(watched);
        } else return { holds: false, culprit: watched, found: [name, depth] };
      }
    }
    return { holds: true, nobody: chosen(check, run.monsters).length === 0 };
  };
}
