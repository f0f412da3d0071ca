// What one player sees and hears, by the rules in the client's published source. The client's clock runs at the
// server's time, so it is always ahead of its newest state. It carries a model on by its velocity, through blocks too.
// Only fixed, non-colliding models are drawn here. The engine knows nothing of this module.
import { recordOf } from "./entity.mjs";
import { TICK_MS } from "./facts.mjs";
import { rotationMatrix } from "./quaternion.mjs";

/** @import {Engine} from "./engine.mjs" */
/** @import {EntityRecord} from "./record.mjs" */
/**
 * @typedef {object} Frame A model as it is drawn.
 * @property {number} ms
 * @property {number[]} centre
 * @property {number[]} lo with `hi`, the upright box around it
 * @property {number[]} hi
 * @property {number[][]} axes where its own +x, +y and +z point
 * @property {string} mesh
 * @property {string | null} motion
 *
 * @typedef {object} Dress What scripts write that the solver does not keep.
 * @property {boolean} invisible
 * @property {number[]} offset
 * @property {string} mesh
 * @property {(ms: number) => string | null} motionAt
 *
 * @typedef {{ms: number, position: number[], velocity: number[], error: number[]}} Course
 * @typedef {{frames: Frame[], dress: Dress, course: Course | null, goneAt: number}} Sprite
 */

const FRAME_MS = 1000 / 60;
/** The share of a model's position error that is left after a frame. */
const ERROR_KEPT = 0.75;
const AXES = [0, 1, 2];

/**
 * Watches an engine from its next step on.
 * @param {Engine} engine @param {{delayMs?: number, soundSeconds?: number}} [options] the delay is one way
 */
export function watchClient(engine, { delayMs = 30, soundSeconds = 2 } = {}) {
  /** @type {Map<object, Sprite>} */
  const sprites = new Map();
  /** @param {number} tick */
  const arrivalOf = (tick) => tick * TICK_MS + delayMs;
  const step = engine.step.bind(engine);

  engine.step = () => {
    const written = new Map(engine.entities().map((entity) => [entity, dressOf(recordOf(entity))]));
    step();
    const hasSent = engine.world.currentTick === engine.tick;
    for (const [entity, dress] of written) {
      const record = recordOf(entity);
      if (!hasSent && !sprites.has(entity)) continue;
      const sprite = sprites.get(entity) ?? { frames: [], dress, course: null, goneAt: Infinity };
      sprites.set(entity, sprite);
      if (hasSent) sprite.dress = dress;
      if (record.destroyed) sprite.goneAt = arrivalOf(engine.tick);
      else if (record.body.fixed && !record.body.collides) draw(sprite, record, engine.tick * TICK_MS, delayMs);
    }
  };

  return {
    /** Every frame so far in which an entity was drawn. @param {object} entity */
    frames: (entity) => sprites.get(entity)?.frames ?? [],
    /** Each sound so far. One that an entity plays stops when the entity goes. */
    sounds: () =>
      engine.effects
        .filter(({ type }) => type === "sound")
        .map(({ tick, entity, name }) => ({
          name,
          isCutOff: (sprites.get(entity)?.goneAt ?? Infinity) < arrivalOf(tick + 1) + 1000 * soundSeconds,
        })),
  };
}

/** @param {EntityRecord} record @returns {Dress} */
function dressOf(record) {
  const { meshInvisible, meshOffset, mesh } = record.entity;
  const offset = Array.isArray(meshOffset) ? [...meshOffset] : [meshOffset.x, meshOffset.y, meshOffset.z];
  return { invisible: Boolean(meshInvisible), offset, mesh, motionAt: record.motions().timeline() };
}

/** @param {Course} course @param {number} ms */
function positionAt({ ms: stamp, position, velocity, error }, ms) {
  return AXES.map((a) => position[a] + (velocity[a] * (ms - stamp)) / TICK_MS + error[a]);
}

/**
 * Adds the frames from the arrival of one state to that of the next.
 * @param {Sprite} sprite @param {EntityRecord} record @param {number} stamp @param {number} delayMs
 */
function draw(sprite, record, stamp, delayMs) {
  const { body, offset } = record;
  const position = AXES.map((a) => body.centre[a] + offset[a]);
  const course = { ms: stamp, position, velocity: Array.from(body.velocity), error: [0, 0, 0] };
  const first = Math.ceil((stamp + delayMs) / FRAME_MS);
  if (sprite.course) {
    const [believed, told] = [sprite.course, course].map((each) => positionAt(each, first * FRAME_MS));
    course.error = AXES.map((a) => believed[a] - told[a]);
  }
  sprite.course = course;
  for (let frame = first; frame * FRAME_MS < stamp + delayMs + TICK_MS; frame++) {
    const ms = frame * FRAME_MS;
    course.error = course.error.map((part) => part * ERROR_KEPT);
    if (record.mesh && !sprite.dress.invisible) sprite.frames.push(frameOf(record, sprite.dress, course, ms));
  }
}

/** @param {EntityRecord} record @param {Dress} dress @param {Course} course @param {number} ms @returns {Frame} */
function frameOf({ mesh, orientation, scale, offset }, dress, course, ms) {
  const matrix = new Float64Array(9);
  rotationMatrix(orientation, matrix);
  const axes = AXES.map((b) => AXES.map((a) => matrix[3 * a + b]));
  const size = mesh?.drawnSize ?? mesh?.size ?? [0, 0, 0];
  /** @param {(b: number) => number} term */
  const sum = (term) => term(0) + term(1) + term(2);
  const centre = positionAt(course, ms).map(
    (at, a) => at - offset[a] + sum((b) => axes[b][a] * scale[b] * dress.offset[b]),
  );
  const half = AXES.map((a) => sum((b) => Math.abs(axes[b][a] * scale[b] * size[b]) / 2));
  const lo = AXES.map((a) => centre[a] - half[a]);
  const hi = AXES.map((a) => centre[a] + half[a]);
  return { ms, centre, lo, hi, axes, mesh: dress.mesh, motion: dress.motionAt(ms) };
}
