// What must hold in every scenario: no script error, no NaN, and no monster inside a block.

import { cellsOf, flatDistance, gapBetween } from "./geometry.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Mishap, Watched} from "./trial.js" */

const BLOCK_TOLERANCE = 0.05;
/** On the real solver, a crowd was measured to press a body 0.2 into a wall. */
const CROWD_TOLERANCE = 0.25;
/** A body that pushed during the step may have come this far away again by its end. */
const TOUCHING_GAP = 0.5;

/** @param {Run} run @returns {Mishap | undefined} */
export function findBreach(run) {
  const error = scriptError(run);
  if (error !== undefined) return { always: "script_error", found: error };
  for (const culprit of run.living) {
    const field = fieldWithNaN(culprit);
    if (field) return { always: "nan", found: field, culprit };
    for (const cell of cellsOf(culprit.box, BLOCK_TOLERANCE)) {
      // A block put down on top of a monster is not the monster's doing.
      if (!run.isSolid(cell) || !run.wasSolid(cell)) continue;
      const found = depth(culprit, cell);
      const isExcused = isPressed(culprit, run) && found <= CROWD_TOLERANCE + shoveOn(culprit, run);
      if (!isExcused) return { always: "inside_block", found, culprit };
    }
  }
  return undefined;
}

/** The script catches one monster's exception to spare the others, and only logs it. @param {Run} run */
export function scriptError({ engine }) {
  const logged = engine.console.find(
    ({ level, text }) => level === "error" || (level === "warn" && /Error: /.test(text)),
  );
  return engine.faults[0]?.message ?? (logged && withoutStack(logged.text));
}

/** Keeps the innermost place in a script. The whole trace stays in the run's console. @param {string} text */
function withoutStack(text) {
  const [message, ...frames] = text.split(/\n\s+at /);
  const place = frames.join("\n").match(/[^\s(]+\.js:\d+/);
  return place ? `${message} (${place[0]})` : message;
}

/** @param {Watched} watched */
function fieldWithNaN({ monster: { body, entity }, feet }) {
  /** @param {{x: number, y: number, z: number, w?: number}} vector */
  const isWhole = ({ x, y, z, w = 0 }) => Number.isFinite(x + y + z + w);
  if (!feet.every(Number.isFinite) || !isWhole(body.position) || !isWhole(entity.position)) return "position";
  if (!isWhole(body.velocity) || !isWhole(entity.velocity)) return "velocity";
  if (!isWhole(entity.meshOrientation)) return "meshOrientation";
  return Number.isNaN(entity.hp) ? "hp" : undefined;
}

/** @param {Watched} watched @param {number[]} cell */
function depth({ box }, cell) {
  return Math.min(...cell.map((low, axis) => Math.min(box.hi[axis], low + 1) - Math.max(box.lo[axis], low)));
}

/** @param {Watched} watched @param {Run} run */
function isPressed({ box }, { living, players, engine }) {
  const others = [
    ...living.map((other) => other.box),
    ...[...players.values()].map(({ entity }) => engine.boxOf(entity)),
  ];
  return others.some((other) => other !== box && gapBetween(box, other) < TOUCHING_GAP);
}

/**
 * A player who runs into a body carries it along for that step, into a wall too, whatever its script does.
 * @param {Watched} watched @param {Run} run
 */
function shoveOn({ box }, { players, engine }) {
  const touching = [...players.values()].filter(({ entity }) => gapBetween(box, engine.boxOf(entity)) < TOUCHING_GAP);
  return Math.max(0, ...touching.map(({ entity }) => flatDistance(engine.velocityOf(entity), [0, 0, 0])));
}
