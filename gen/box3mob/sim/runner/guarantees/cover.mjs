// No blow, blast or straight shot lands through a block or a solid entity.

import { feetOf } from "../geometry.mjs";
import { hitFeed } from "../measures.mjs";
import { TICK_SECONDS } from "../run.mjs";
import { sceneOf } from "./scene.mjs";

/** @import {Bounds, Judge, Vector} from "../trial.js" */

/** The engine reports damage a tick after the script saw the bodies, or two if a tick was skipped. */
const LAG_TICKS = 4;
/** A shot hits what it passes this near. */
const SHOT_RADIUS = 0.22;
/** A shot that misses its mark flies on, and may hit someone else. */
const OVERFLIGHT = 1.5;
const HEIGHTS = [0.8, 0.55, 0.3, 0.98, 0.02];
const ACROSS = [0.5, 0.02, 0.98];

/** The middle first, since that line is nearly always clear. @param {Bounds} box @returns {Generator<Vector>} */
function* pointsIn({ lo, hi }, margin = 0) {
  /** @param {number} axis @param {number} share */
  const at = (axis, share) => lo[axis] - margin + share * (hi[axis] - lo[axis] + 2 * margin);
  for (const x of ACROSS) for (const z of ACROSS) for (const y of HEIGHTS) yield [at(0, x), at(1, y), at(2, z)];
}

/** @type {Judge} */
export function noHitThrough(check, run) {
  const scene = sceneOf(run);
  const newHits = hitFeed(check, run);
  /** @type {Map<object, Bounds[]>} Every box so far, by monster or by prey's entity. */
  const trails = new Map();
  /** @param {object} key @param {Bounds} box */
  const note = (key, box) => trails.get(key)?.push(box) ?? trails.set(key, [box]);

  /** @param {Bounds} from @param {Bounds} to @param {number} margin */
  function hasAnyLine(from, to, margin) {
    for (const end of pointsIn(to, margin)) {
      for (const start of pointsIn(from)) if (scene.obstacles.isLineClear(start, end, to)) return true;
    }
    return false;
  }

  return () => {
    scene.update();
    for (const watched of run.living) note(watched, watched.box);
    for (const [entity, { box }] of scene.prey) note(entity, box);
    for (const { attacker, victim, type } of newHits()) {
      const { shots, has_phases: hasPhases, indirect_types: indirectTypes } = scene.kindOf(attacker);
      if (indirectTypes.includes(type)) continue;
      const shot = shots.find((each) => each.damage_type === type);
      const ticks = LAG_TICKS + (shot ? Math.ceil((OVERFLIGHT * shot.range) / shot.speed / TICK_SECONDS) : 0);
      const [starts, ends] = [trails.get(attacker)?.slice(-ticks), trails.get(victim)?.slice(-LAG_TICKS)];
      if (!starts || !ends || hasPhases || shot?.arc) continue;
      scene.judged.add(check.check);
      if (starts.reverse().some((from) => ends.some((to) => hasAnyLine(from, to, shot ? SHOT_RADIUS : 0)))) continue;
      // A block or a door that has changed meanwhile, even since the last sample, may not have been in the way.
      scene.noteEdits();
      const changedAt = Math.max(scene.changedAt, run.edits.at(-1)?.time ?? 0);
      if (changedAt > 0 && run.time - changedAt <= ticks * TICK_SECONDS) continue;
      return { holds: false, culprit: attacker, found: [type, feetOf(ends[ends.length - 1])] };
    }
    return { holds: true, nobody: run.monsters.length === 0 };
  };
}
