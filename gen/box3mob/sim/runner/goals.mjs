// The checks that must come true once.

import {
  bearing,
  DEGREES,
  degreesBetween,
  distanceToGoal,
  feetOf,
  gapBetween,
  holdsFeet,
  poseOf,
} from "./geometry.mjs";
import { blockChanges, chosen, consoleLines, countEvents, expression, hitFeed } from "./measures.mjs";
import { isNamed, TAGS } from "./run.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Check, Judge, Watched} from "./trial.js" */

/** Health is stored in steps of 1/256. */
const HEALTH_SLACK = 0.01;
/** A player's settings may be rounded too. */
const FACTOR_SLACK = 0.02;

/** Whether a monster that the check is about has yet to appear. @param {Check} check @param {Run} run */
const isAwaited = ({ who }, run) =>
  run.trial.monsters.some((spawn) => spawn.time > run.time && isNamed(/** @type {any} */ (spawn), who));

/** Each monster, or `count` of them, must pass `test` at some time. @param {(check: Check, watched: Watched, run: Run) => boolean} test @returns {Judge} */
const everyMonster = (test) => (check, run) => {
  const passed = new Set();
  return () => {
    const monsters = chosen(check, run.monsters);
    for (const watched of monsters) if (watched.alive && test(check, watched, run)) passed.add(watched);
    const culprit = monsters.find((watched) => !passed.has(watched));
    const nobody = monsters.length === 0;
    const holds = check.count ? passed.size >= check.count : !nobody && !culprit && !isAwaited(check, run);
    return { holds, found: [passed.size, monsters.length], culprit, nobody };
  };
};

/** NaN while the target is not there. @param {Check} check @param {Watched} watched @param {Run} run */
function gapToTarget(check, { box }, run) {
  const target = run.target(check.target);
  return target && !target.destroyed ? gapBetween(box, run.engine.boxOf(target)) : Number.NaN;
}

/** @param {any} entity */
const isShot = (entity) => entity.hasTag(TAGS.prop) && !entity.hasTag(TAGS.mark) && !entity.hasTag(TAGS.drop);

/** A player's plain settings and colours, as text by name. @param {any} player */
function settingsOf(player) {
  const isPlain = (/** @type {any} */ value) => Object(value) !== value || "r" in value;
  const settings = Object.entries(player).filter(([, value]) => isPlain(value));
  return new Map(settings.map(([name, value]) => [name, JSON.stringify(value)]));
}

/** @type {Record<string, Judge>} */
export const GOALS = {
  hit(check, run) {
    const newHits = hitFeed(check, run);
    const attackers = new Set();
    let count = 0;
    /** @type {number | undefined} */
    let otherDamage;
    return () => {
      for (const { attacker, damage } of newHits()) {
        if (check.damage !== null && Math.abs(damage - check.damage) > HEALTH_SLACK) {
          otherDamage = damage;
          continue;
        }
        attackers.add(attacker);
        count++;
      }
      const holds = count >= check.count && attackers.size >= check.by;
      const culprit = chosen(check, run.monsters).find((watched) => !attackers.has(watched));
      if (count === 0 && otherDamage !== undefined)
        return { holds, case: "damage", found: [otherDamage, check.damage] };
      return { holds, found: [count, attackers.size], culprit };
    };
  },

  arrives: everyMonster(
    (check, { kind, feet }, run) => distanceToGoal(run.trial.kinds[kind], feet, check.at) <= check.distance,
  ),

  passes: everyMonster((area, { feet }) => holdsFeet(area, feet)),

  comes_near: everyMonster((check, watched, run) => gapToTarget(check, watched, run) <= check.distance),

  gets_away: everyMonster((check, watched, run) => gapToTarget(check, watched, run) >= check.distance),

  ring(check, run) {
    let best = 360;
    return () => {
      const target = run.target(check.target);
      if (!target) return { holds: false, nobody: true };
      const box = run.engine.boxOf(target);
      const angles = chosen(check, run.living)
        .filter((watched) => gapBetween(watched.box, box) <= check.distance)
        .map(({ feet }) => bearing(feetOf(box), feet) * DEGREES)
        .sort((a, b) => a - b);
      const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 360) - angle);
      if (gaps.length > 0) best = Math.min(best, Math.max(...gaps));
      return { holds: gaps.length > 0 && best <= check.gap, found: best };
    };
  },

  faces: (check, run) => () => {
    const target = run.target(check.target);
    const monsters = chosen(check, run.living);
    if (!target || monsters.length === 0) return { holds: false, nobody: true };
    const aim = feetOf(run.engine.boxOf(target));
    const errors = monsters.map(({ monster, kind, feet }) =>
      degreesBetween(poseOf(monster.entity.meshOrientation, run.trial.facings[kind]).heading, bearing(feet, aim)),
    );
    const worst = Math.max(...errors);
    return { holds: worst <= check.angle, found: worst, culprit: monsters[errors.indexOf(worst)] };
  },

  event: (check, run) => () => {
    const found = countEvents(check, run);
    return { holds: found >= check.count, found };
  },

  console: (check, run) => () => {
    const lines = consoleLines(check, run);
    return { holds: lines.some((line) => line.includes(check.text)), found: lines.length };
  },

  told: (check, run) => () => {
    const listener = check.target && run.target(check.target);
    const heard = run.engine.effects.filter(
      ({ type, tick, entity }) =>
        (type === "say" || type === "dialog") &&
        run.timeOf(tick) >= check.after &&
        (!listener || !entity?.isPlayer || entity === listener),
    );
    return { holds: heard.some(({ name }) => name.includes(check.text)), found: heard.at(-1)?.name ?? "" };
  },

  pickup: (check, run) => () => {
    const taker = check.target && run.target(check.target);
    const found = (run.events.get("pickup") ?? [])
      .filter(({ time, event }) => time >= check.after && (!check.item || event.item === check.item))
      .reduce((sum, { event }) => sum + (!check.target || event.player === taker ? event.count : 0), 0);
    return { holds: found >= check.count, found };
  },

  blocks_change(check, run) {
    const changes = blockChanges(check, run);
    return () => {
      const found = changes();
      return { holds: found >= check.count, found };
    };
  },

  all_dead: (check, run) => () => {
    const killed = chosen(check, run.monsters).filter((watched) => watched.killed).length;
    const left = chosen(check, run.living);
    const holds = killed >= check.count && left.length === 0 && !isAwaited(check, run);
    return { holds, found: [killed, left.length], culprit: left[0] };
  },

  heals(check, run) {
    const hurt = new Set();
    return () => {
      let holds = false;
      for (const watched of chosen(check, run.living)) {
        const { hp, maxHp } = watched.monster.entity;
        if (hp < maxHp) hurt.add(watched);
        else holds ||= hurt.has(watched);
      }
      return { holds, found: hurt.size };
    };
  },

  gains(check, run) {
    /** @type {Map<Watched, number>} */
    const before = new Map();
    let found = 0;
    return () => {
      for (const watched of chosen(check, run.living)) {
        const { hp } = watched.monster.entity;
        found = Math.max(found, hp - (before.get(watched) ?? hp));
        before.set(watched, hp);
      }
      return { holds: found > 0 && found >= check.health - HEALTH_SLACK, found, nobody: before.size === 0 };
    };
  },

  shots(check, { engine }) {
    const seen = new Set(engine.entities());
    let found = 0;
    return () => {
      const fresh = engine.entities().filter((entity) => !seen.has(entity));
      for (const entity of fresh) seen.add(entity);
      found = Math.max(found, fresh.filter(isShot).length);
      return { holds: found >= check.count, found };
    };
  },

  summons: (check, run) => () => {
    const { length: found } = run.summoned.filter(
      ({ time, kind, summoner }) =>
        time >= check.after && kind === (check.kind ?? kind) && isNamed(summoner, check.who),
    );
    return { holds: found >= check.count, found };
  },

  slowed(check, run) {
    /** @type {number | undefined} */
    let usual;
    let found = 1;
    return () => {
      const player = run.target(check.player)?.player;
      if (!player) return { holds: false, nobody: true };
      const pace = player.walkSpeed + player.walkAcceleration;
      usual ??= pace;
      found = Math.min(found, pace / (usual || 1));
      return { holds: found < 1 && found <= check.factor + FACTOR_SLACK, found };
    };
  },

  restored(check, run) {
    /** @type {Map<string, string> | undefined} */
    let first;
    let hasChanged = false;
    return () => {
      const player = run.target(check.player)?.player;
      if (!player) return { holds: false, nobody: true };
      const now = settingsOf(player);
      first ??= now;
      const changed = [...now.keys()].filter((name) => now.get(name) !== first?.get(name));
      hasChanged ||= changed.length > 0;
      return changed.length > 0 ? { holds: false, case: "left", found: changed.join(", ") } : { holds: hasChanged };
    };
  },

  becomes_true: expression,
};
