// A monster that is faster than its target hits it nearly as often as its cooldown allows.

import { chosen } from "../measures.mjs";
import { TICK_SECONDS } from "../run.mjs";
import { sceneOf } from "./scene.mjs";
import { WALK_SLACK } from "./waiting.mjs";

/** @import {Judge, Kind, Watched} from "../trial.js" */
/** @import {Prey, Scene} from "./scene.mjs" */

/** A target is slower if it goes at most this share of the monster's speed. */
const SLOWER_SHARE = 0.95;
/** Degrees a second. One that turns more slowly can be run rings round. */
const LEAST_TURN_RATE = 240;
/** Up to this many have room to follow one target in the open. A larger crowd is judged as one monster. */
const ROOMY_CROWD = 3;
const OPEN_BLOCKS = 3;
/** Fewer chances than this say nothing about a rate. */
const LEAST_CHANCES = 8;
/** A route that grows by this much at once leads round something that the target went through. */
const SHORTCUT_STEPS = 8;
const SPARE_SECONDS = 2;

/** One unbroken stretch in which a monster has no excuse for missing one target. */
class Chase {
  hits = 0;
  chances = 0;
  /** @type {number | null} When it first hit, or should have. */
  caughtAt = null;
  #nextChance = 0;
  #lead;

  /** @param {Kind} kind @param {Prey} prey @param {number} steps @param {number} time */
  constructor(kind, prey, steps, time) {
    this.kind = kind;
    this.prey = prey;
    this.steps = steps;
    this.since = time;
    this.level = prey.feet[1];
    this.isCrowded = false;
    this.#lead = WALK_SLACK * steps;
    this.spare = SPARE_SECONDS + kind.first_strike;
  }

  /** @param {number} time */
  tick(time) {
    const { kind, prey } = this;
    this.#lead -= kind.speed * TICK_SECONDS - prey.step;
    if (this.#lead <= 0) this.spare -= TICK_SECONDS;
    if (this.hits > 0 || this.spare <= 0) this.caughtAt ??= time;
    // The top of a jump is out of reach, so a chance waits for the target to come down.
    const isLowEnough = prey.box.lo[1] - this.level <= kind.size[1] + kind.standoff / 2;
    if (this.caughtAt === null || time < this.#nextChance || !isLowEnough) return;
    this.chances++;
    this.#nextChance = time + kind.period - TICK_SECONDS / 2;
  }
}

/** @param {Kind} kind @param {Prey} prey */
function keepsUp({ melee, ranged, speed, turn_rate: turnRate }, { step, box, footing }) {
  // A shot takes time to fly, so it is only sure of someone who stands.
  if (!melee || ranged) return step < 0.01 && box.lo[1] - footing.lo[1] < 0.05;
  return step < 0.01 || (turnRate >= LEAST_TURN_RATE && step <= SLOWER_SHARE * speed * TICK_SECONDS);
}

/** @param {Scene} scene @param {Prey} prey @param {Watched[]} hunters */
function hasRoomForAll(scene, { feet }, hunters) {
  if (hunters.length === 1) return true;
  const side = 2 * OPEN_BLOCKS;
  return (
    hunters.length <= ROOMY_CROWD &&
    hunters.every((watched) => {
      const kind = scene.kindOf(watched);
      const isOpen = scene.groundOf(kind).spotsAround(feet, OPEN_BLOCKS).length >= side * side;
      return isOpen && kind.max_attackers === null && kind.spread >= 90 && kind.slot_width <= 45;
    })
  );
}

/** @type {Judge} */
export function keepsHitting(check, run) {
  const scene = sceneOf(run);
  /** @type {Map<Watched, Chase>} */
  let chases = new Map();
  let seenHits = run.hits.length;

  /** The chases of one target that go on or begin. @param {Prey} prey @returns {[Watched, Chase][]} */
  function chasesOf(prey) {
    const hunters = run.living.filter((watched) => scene.quarriesOf(watched).includes(prey));
    const isCrowded = !hasRoomForAll(scene, prey, hunters);
    // In a crowd, a slow one may be in front.
    if (isCrowded && !hunters.every((watched) => keepsUp(scene.kindOf(watched), prey))) return [];
    /** @type {[Watched, Chase][]} */
    const found = [];
    for (const watched of chosen(check, hunters)) {
      const kind = scene.kindOf(watched);
      if (scene.quarriesOf(watched).length > 1 || !keepsUp(kind, prey)) continue;
      const steps = scene.stepsTo(watched, prey);
      if (steps === Infinity) continue;
      let chase = chases.get(watched);
      if (chase?.prey !== prey || scene.changedAt > chase.since || steps > chase.steps + SHORTCUT_STEPS) {
        chase = new Chase(kind, prey, steps, run.time);
      }
      Object.assign(chase, { steps, isCrowded });
      found.push([watched, chase]);
    }
    return found;
  }

  return () => {
    scene.update();
    if (scene.isSampleTick) chases = new Map([...scene.prey.values()].flatMap(chasesOf));
    const hits = run.hits.slice(seenHits);
    seenHits = run.hits.length;
    for (const [watched, chase] of chases) {
      const { kind, prey } = chase;
      if (!watched.alive || !scene.prey.has(prey.entity) || !keepsUp(kind, prey) || prey.feet[1] !== chase.level) {
        chases.delete(watched);
        continue;
      }
      for (const { attacker, victim } of hits) {
        const isShared = chase.isCrowded && victim === prey.entity;
        if (attacker === watched || isShared) chase.hits += scene.kindOf(attacker).period / kind.period;
      }
      chase.tick(run.time);
      if (chase.chances < LEAST_CHANCES) continue;
      scene.judged.add(check.check);
      // The latest chance may still be taken.
      if (chase.hits < Math.floor((check.share / 100) * (chase.chances - 1) + 0.5)) {
        return { holds: false, culprit: watched, found: [prey.name, chase.hits, chase.chances, chase.caughtAt] };
      }
    }
    return { holds: true, nobody: chosen(check, run.monsters).length === 0 };
  };
}
