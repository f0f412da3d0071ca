// Walks that must end: to where `goTo` sends a monster, and home on its leash.

import { distanceToGoal, gapBetween } from "../geometry.mjs";
import { chosen } from "../measures.mjs";
import { Flood } from "./ground.mjs";
import { sceneOf } from "./scene.mjs";
import { walkSeconds } from "./waiting.mjs";

/** @import {Judge, Vector, Watched} from "../trial.js" */

const SPARE_SECONDS = 10;
/** For each monster of the fight, and each block of its width. */
const QUEUE_SECONDS = 0.5;
/** With no route that the judge knows, it may walk this far before it gives up. */
const HOPELESS_BLOCKS = 120;
/** A monster that has reset is watched this much longer, to see whether it sets out again. */
const RELAPSE_SECONDS = 12;

/** @type {Judge} */
export function ordersEnd(check, run) {
  const scene = sceneOf(run);
  run.listen("arrive");
  run.listen("unreachable");
  /** @type {Map<Watched, {since: number, allowed: number, hasRoute: boolean}>} */
  const clocks = new Map();
  /** @type {Set<Watched>} */
  const ended = new Set();
  /** @type {Map<string, Flood>} */
  const floods = new Map();

  /** @param {Watched} watched @param {Vector} goal */
  function startClock(watched, goal) {
    const kind = scene.kindOf(watched);
    const ground = scene.groundOf(kind);
    const key = `${watched.kind} ${goal} ${scene.changedAt}`;
    const flood = floods.get(key) ?? new Flood(ground, ground.spotsAround(goal, 0.5));
    floods.set(key, flood);
    const steps = kind.speed > 0 ? flood.stepsTo(ground.spotUnder(watched.feet)) : Infinity;
    const walk = kind.speed > 0 ? walkSeconds(kind, Math.min(steps, HOPELESS_BLOCKS)) : 0;
    return { since: run.time, allowed: SPARE_SECONDS + walk, hasRoute: steps < Infinity };
  }

  /** @param {string} name @param {Watched} watched */
  const hasRaised = (name, { monster }) =>
    run.events.get(name)?.some(({ event }) => event.monster === monster && event.position);

  /** @param {Watched} watched */
  const widthOf = (watched) => Math.max(scene.kindOf(watched).cells[0], scene.kindOf(watched).cells[2]);

  /** How far from their goal the last of a crowd may have to stop. */
  const crowdRadius = () => 2 + 1.5 * Math.sqrt(run.living.reduce((area, other) => area + widthOf(other) ** 2, 0));

  /** In a narrow place, those who have arrived stand in a line. @param {Watched} watched */
  const isBehindOthers = ({ box }) => [...ended].some((other) => other.alive && gapBetween(other.box, box) < 1.5);

  return () => {
    scene.update();
    const sent = chosen(check, run.living).filter((watched) => watched.order && !ended.has(watched));
    const queue = QUEUE_SECONDS * run.monsters.reduce((sum, other) => sum + widthOf(other), 0);
    for (const watched of sent) {
      const goal = watched.order ?? [];
      let clock = clocks.get(watched);
      if (!clock || scene.changedAt > clock.since) clock = startClock(watched, goal);
      clocks.set(watched, clock);
      scene.judged.add(check.check);
      const away = distanceToGoal(scene.kindOf(watched), watched.feet, goal);
      /** @param {string} outcome */
      const fail = (outcome) => ({ holds: false, culprit: watched, case: outcome, found: [goal, away] });
      if (hasRaised("arrive", watched)) {
        if (clock.hasRoute && away > crowdRadius() && !isBehindOthers(watched)) return fail("short");
        ended.add(watched);
      } else if (hasRaised("unreachable", watched)) {
        // The script may have seen an edit before the next sample would.
        scene.noteEdits();
        if (clock.hasRoute && scene.changedAt === 0) return fail("refused");
        ended.add(watched);
      } else if (run.time - clock.since > clock.allowed + queue) return fail("late");
    }
    return { holds: true, nobody: clocks.size === 0, pending: sent.length > 0 };
  };
}

/** @type {Judge} */
export function leashHolds(check, run) {
  const scene = sceneOf(run);
  run.listen("reset");
  const resets = run.events.get("reset") ?? [];
  let changedAt = run.time;
  let preyCount = 0;
  return () => {
    scene.update();
    if (scene.prey.size !== preyCount) changedAt = run.time;
    preyCount = scene.prey.size;
    const calmSince = Math.max(changedAt, scene.changedAt, ...[...scene.prey.values()].map((prey) => prey.standsSince));
    let pending = false;
    for (const watched of chosen(check, run.living)) {
      if (scene.kindOf(watched).leash === null) continue;
      if (run.time - calmSince > RELAPSE_SECONDS / 2) scene.judged.add(check.check);
      const since = Math.max(calmSince, scene.pastOf(watched).hurtAt);
      const own = resets.filter(({ time, event }) => time > since && event.monster === watched.monster);
      if (own.length > check.more_than) return { holds: false, culprit: watched, found: [own.length, since] };
      pending ||= own.some(({ time }) => run.time - time < RELAPSE_SECONDS);
    }
    return { holds: true, nobody: chosen(check, run.monsters).length === 0, pending };
  };
}
