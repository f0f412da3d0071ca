// The checks that must hold in every tick.

import { bearing, degreesBetween, distance, feetOf, flatDistance, holdsFeet, poseOf } from "./geometry.mjs";
import { GUARANTEES } from "./guarantees/index.mjs";
import { blockChanges, chosen, consoleLines, countEvents, expression, hitFeed } from "./measures.mjs";
import { TICK_SECONDS } from "./run.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Check, Judge, Verdict, Watched} from "./trial.js" */

/** Blocks a tick. The least useful jump starts at 0.5. */
const JUMP_SPEED = 0.25;
/** A course is sampled in legs this long, so that shuffling on the spot is no turn. */
const LEG_LENGTH = 0.5;
const TURNING_BACK_DEGREES = 135;
/** Orientations are stored in steps of 1/256. */
const ROUNDING_DEGREES = 1.5;
/** A wind-up may lean a model; lying or upside down is a fault. */
const MAX_LEAN_DEGREES = 45;
/** Bodies with less than this between one's head and the other's feet share a storey. */
const STOREY_GAP = 0.5;
/** One monster may squeeze past another for this long, and the time that it takes to walk by. */
const SQUEEZE_SECONDS = 1;

/**
 * A rule that follows each monster by itself. `follow` is called when a monster is first seen.
 * @param {(watched: Watched, check: Check, run: Run) => () => Verdict} follow
 * @returns {Judge}
 */
const eachMonster = (follow) => (check, run) => {
  /** @type {Map<Watched, () => Verdict>} */
  const followers = new Map();
  return () => {
    for (const watched of chosen(check, run.living)) {
      if (!followers.has(watched)) followers.set(watched, follow(watched, check, run));
    }
    for (const [watched, judge] of followers) {
      const verdict = judge();
      if (!verdict.holds) return { ...verdict, culprit: watched };
    }
    return { holds: true, nobody: followers.size === 0 };
  };
};

/** @type {Record<string, Judge>} */
export const RULES = {
  no_hit(check, run) {
    const newHits = hitFeed(check, run);
    return () => {
      const hit = newHits().find(({ attacker }) => !check.inside || holdsFeet(check.inside, attacker.feet));
      return {
        holds: !hit,
        found: hit?.type,
        culprit: hit?.attacker,
        nobody: chosen(check, run.monsters).length === 0,
      };
    };
  },

  no_jump: eachMonster((watched, { inside }) => {
    let before = watched.feet;
    return () => {
      const rise = watched.feet[1] - before[1];
      const holds = rise < JUMP_SPEED || (inside !== null && !holdsFeet(inside, before));
      before = watched.feet;
      return { holds, found: rise / TICK_SECONDS };
    };
  }),

  no_turning_back: eachMonster((watched) => {
    let corner = watched.feet;
    /** @type {number | undefined} */
    let course;
    return () => {
      if (flatDistance(corner, watched.feet) < LEG_LENGTH) return { holds: true };
      const leg = bearing(corner, watched.feet);
      const found = degreesBetween(leg, course ?? leg);
      [corner, course] = [watched.feet, leg];
      return { holds: found <= TURNING_BACK_DEGREES, found };
    };
  }),

  stays_in: eachMonster((watched, area) => () => ({ holds: holdsFeet(area, watched.feet) })),

  stays_out: eachMonster((watched, area) => () => ({ holds: !holdsFeet(area, watched.feet) })),

  stands_still: eachMonster((watched, check) => {
    const start = watched.feet;
    return () => {
      const found = distance(start, watched.feet);
      return { holds: found <= check.distance, found };
    };
  }),

  turns_smoothly: eachMonster((watched, check, { world, trial }) => {
    const pose = () => poseOf(watched.monster.entity.meshOrientation, trial.facings[watched.kind]);
    let before = { heading: pose().heading, tick: world.currentTick };
    return () => {
      if (!watched.alive) return { holds: true };
      const { heading, lean } = pose();
      const seconds = Math.max(1, world.currentTick - before.tick) * TICK_SECONDS;
      const turn = degreesBetween(heading, before.heading);
      before = { heading, tick: world.currentTick };
      const holds = turn <= check.rate * seconds + ROUNDING_DEGREES && lean <= MAX_LEAN_DEGREES;
      return { holds, found: [turn / seconds, lean] };
    };
  }),

  survives: eachMonster((watched) => () => ({ holds: watched.alive, found: watched.monster.entity.hp })),

  apart(check, run) {
    /** @type {Map<Watched, number>} Since when each has been too near to another. */
    let nearSince = new Map();
    /** @param {Watched} watched */
    const width = ({ box }) => Math.min(box.hi[0] - box.lo[0], box.hi[2] - box.lo[2]);
    /** @param {Watched} watched */
    const squeezeSeconds = ({ kind }) => {
      const { size, speed } = run.trial.kinds[kind];
      return SQUEEZE_SECONDS + (speed > 0 ? (size[0] + size[2]) / speed : 0);
    };
    return (isOver) => {
      const monsters = chosen(check, run.living).sort((a, b) => a.box.lo[0] - b.box.lo[0]);
      const widest = Math.max(0, ...monsters.map(({ box }) => box.hi[0] - box.lo[0]));
      const before = nearSince;
      nearSince = new Map();
      for (const [index, one] of monsters.entries()) {
        for (let next = index + 1; monsters[next]?.box.lo[0] < one.box.hi[0] + check.widths * widest; next++) {
          const other = monsters[next];
          // One that flies over another is not standing on its head.
          const mostGap = run.trial.kinds[one.kind].fly || run.trial.kinds[other.kind].fly ? 0 : STOREY_GAP;
          if (Math.max(one.box.lo[1] - other.box.hi[1], other.box.lo[1] - one.box.hi[1]) > mostGap) continue;
          const found = (2 * flatDistance(one.feet, other.feet)) / (width(one) + width(other));
          if (found >= check.widths) continue;
          for (const watched of [one, other]) nearSince.set(watched, before.get(watched) ?? run.time);
          const since = Math.max(nearSince.get(one) ?? 0, nearSince.get(other) ?? 0);
          const isLasting = run.time - since > Math.max(squeezeSeconds(one), squeezeSeconds(other));
          if (isLasting || (isOver && since <= check.after + SQUEEZE_SECONDS))
            return { holds: false, found, culprit: one };
        }
      }
      return { holds: true, nobody: monsters.length === 0 };
    };
  },

  not_pushed(check, run) {
    /** @type {number[] | undefined} */
    let start;
    return () => {
      const target = run.target(check.target);
      if (!target) return { holds: true, nobody: true };
      const feet = feetOf(run.engine.boxOf(target));
      start ??= feet;
      const found = flatDistance(start, feet);
      return { holds: found <= check.distance, found };
    };
  },

  no_event: (check, run) => () => {
    const found = countEvents(check, run);
    return { holds: found <= check.more_than, found };
  },

  no_console: (check, run) => () => {
    const found = consoleLines(check, run).find((line) => line.includes(check.text));
    return { holds: found === undefined, found };
  },

  blocks_stay(check, run) {
    const changes = blockChanges(check, run);
    return () => {
      const found = changes();
      return { holds: found === 0, found };
    };
  },

  in_budget: (_check, run) => () => {
    const { workLastTick, budget } = run.Box3Mob.stats();
    return { holds: workLastTick <= budget, found: [workLastTick, budget] };
  },

  stays_true: expression,

  ...GUARANTEES,
};
