// A monster that is faster than its target hits it nearly as often as its cooldown allows.

import { gapBetween } from "../geometry.mjs";
import { chosen } from "../measures.mjs";
import { TICK_SECONDS } from "../run.mjs";
import { sceneOf } from "./scene.mjs";
import { DOOR_SECONDS, WALK_SLACK } from "./waiting.mjs";

/** @import {Judge, Kind, Watched} from "../trial.js" */
/** @import {Prey} from "./prey.mjs" */
/** @import {Scene} from "./scene.mjs" */

/** A target is slower if it goes at most this share of the monster's speed. */
const SLOWER_SHARE = 0.95;
/** The same for its turning: a target that turns faster can run rings round the monster. */
const TURNING_SHARE = 0.6;
/** Degrees a second. One that turns more slowly loses its target at every about-turn. */
const LEAST_TURN_RATE = 240;
/** A jumping target must be within reach for this long, to give a chance. */
const LOW_TICKS = 3;
/** Any monster this near a target may be in the way, whomever it hunts. */
const BYSTANDER_BLOCKS = 8;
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
  #lowTicks = 0;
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
    this.#lowTicks = isLowEnough ? this.#lowTicks + 1 : 0;
    if (this.caughtAt === null || time < this.#nextChance || this.#lowTicks < LOW_TICKS) return;
    this.chances++;
    this.#nextChance = time + kind.period - TICK_SECONDS / 2;
  }
}

/** @param {Scene} scene @param {Kind} kind @param {Prey} prey */
function keepsUp(scene, kind, { step, turning, feet, box, footing }) {
  // A shot takes time to fly, so it is only sure of someone who stands.
  if (!kind.melee || kind.ranged) return step < 0.01 && box.lo[1] - footing.lo[1] < 0.05;
  if (step < 0.01) return true;
  const isNimble = kind.turn_rate >= Math.max(LEAST_TURN_RATE, turning / TURNING_SHARE);
  const canFollow =
    scene.hasOpenLine(kind, feet, feet) ||
    scene.groundOf(kind).spotsAround(feet, Math.min(kind.cells[0], kind.cells[2]) / 2).length > 0;
  return isNimble && canFollow && step <= SLOWER_SHARE * kind.speed * TICK_SECONDS;
}

/** @param {Scene} scene @param {Prey} prey @param {Watched[]} crowd */
function hasRoomForAll(scene, { feet }, crowd) {
  if (crowd.length === 1) return true;
  return (
    crowd.length <= ROOMY_CROWD &&
    crowd.every((watched) => {
      const kind = scene.kindOf(watched);
      const isOpen = scene.groundOf(kind).isOpenAround(feet, OPEN_BLOCKS);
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
    const others = run.living.filter((watched) => !hunters.includes(watched) && watched.monster.entity !== prey.entity);
    const crowd = [...hunters, ...others.filter(({ box }) => gapBetween(box, prey.box) < BYSTANDER_BLOCKS)];
    const isCrowded = !hasRoomForAll(scene, prey, crowd);
    // In a crowd, a slow one may be in front.
    if (isCrowded && !crowd.every((watched) => keepsUp(scene, scene.kindOf(watched), prey))) return [];
    // A crowd's rate says nothing while those in front are being killed.
    const upsetAt = Math.max(scene.changedAt, ...(isCrowded ? scene.lostAt.values() : []));
    /** @type {[Watched, Chase][]} */
    const found = [];
    for (const watched of chosen(check, hunters)) {
      const kind = scene.kindOf(watched);
      if (scene.quarriesOf(watched).length > 1 || !keepsUp(scene, kind, prey)) continue;
      const steps = scene.stepsTo(watched, prey);
      if (steps === Infinity) continue;
      let chase = chases.get(watched);
      if (chase?.prey !== prey || upsetAt > chase.since || steps > chase.steps + SHORTCUT_STEPS) {
        chase = new Chase(kind, prey, steps, run.time);
        if (!scene.isWayOpen(watched, prey.feet)) chase.spare += DOOR_SECONDS * others.length;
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
      if (
        !watched.alive ||
        !scene.prey.has(prey.entity) ||
        !keepsUp(scene, kind, prey) ||
        prey.feet[1] !== chase.level
      ) {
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
