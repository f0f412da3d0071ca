// One recorded run: who is where at any moment, between ticks too.

import { unpackTable } from "./unpack.mjs";

/**
 * @typedef {object} Pose
 * @property {number} id
 * @property {Actor} actor
 * @property {Triple} feet
 * @property {number} heading In radians, from +x towards +z.
 * @property {number} pace Blocks a tick, along the ground.
 * @property {number} hp
 * @property {number} maxHp 0 if it cannot be worn down.
 * @property {Look} look
 * @property {Doing | undefined} doing
 * @property {number} target An actor, or -1.
 * @property {number} route Its first point, or -1.
 * @property {Triple | null} slot
 * @property {number} fallen From 0 to 1, as a killed monster sinks.
 */
/** @typedef {{age: number, attacker: number, victim: number, damage: number}} Blow */

const FALL_FRAMES = 10;
/** A longer step than this is a teleport, and is not drawn as a slide. */
const LONGEST_STEP = 6;

/** The first index from `low` whose value is above `value`. @param {Int32Array} sorted @param {number} value */
export function indexAbove(sorted, value, low = 0, high = sorted.length) {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @param {SceneData} scene @param {number} grain */
export async function loadReplay(scene, grain) {
  return new Replay(
    scene,
    grain,
    await Promise.all([scene.poses, scene.routes, scene.hits, scene.edits].map(unpackTable)),
  );
}

export class Replay {
  /** @param {SceneData} scene @param {number} grain @param {Table[]} tables */
  constructor(scene, grain, [poses, routes, hits, edits]) {
    this.scene = scene;
    this.grain = grain;
    this.poses = poses;
    this.routes = routes;
    this.hits = hits;
    this.edits = edits;
    this.lastFrame = Math.max(0, scene.frames - 1);
    this.teamColours = new Map(scene.teams.map(({ name, colour }) => [name, colour]));
    this.firstRows = [0, ...scene.actors.map((_actor, id) => indexAbove(poses.actor, id))];
  }

  /** Everyone who is there, by id. @param {number} time In frames. */
  posesAt(time) {
    /** @type {Map<number, Pose>} */
    const poses = new Map();
    this.scene.actors.forEach(({ first, last, killed }, id) => {
      if (time >= first && time < last + (killed ? FALL_FRAMES : 1)) poses.set(id, this.poseAt(id, time));
    });
    return poses;
  }

  /** @param {number} id @param {number} frame */
  rowAt(id, frame) {
    const first = this.firstRows[id];
    return Math.max(first, indexAbove(this.poses.frame, frame, first, this.firstRows[id + 1]) - 1);
  }

  /** @param {number} id @param {number} time @returns {Pose} */
  poseAt(id, time) {
    const { poses, grain } = this;
    const actor = this.scene.actors[id];
    const frame = Math.floor(time);
    const row = this.rowAt(id, frame);
    const next = this.rowAt(id, frame + 1);
    const step = [poses.x, poses.y, poses.z].map((column) => (column[next] - column[row]) / grain);
    const share = actor.role !== "spark" && Math.hypot(...step) > LONGEST_STEP ? 0 : time - frame;
    const turn = ((poses.heading[next] - poses.heading[row] + 540) % 360) - 180;
    return {
      id,
      actor,
      feet: [poses.x, poses.y, poses.z].map((column, axis) => column[row] / grain + share * step[axis]),
      heading: ((poses.heading[row] + share * turn) * Math.PI) / 180,
      pace: Math.hypot(step[0], step[2]),
      hp: poses.hp[row] / grain,
      maxHp: poses.maxHp[row] / grain,
      look: this.scene.looks[poses.look[row]],
      doing: this.scene.doings[poses.doing[row]],
      target: poses.target[row],
      route: poses.route[row],
      slot: poses.hasSlot[row] ? [poses.slotX, poses.slotY, poses.slotZ].map((column) => column[row] / grain) : null,
      fallen: actor.killed ? Math.max(0, time - actor.last) / FALL_FRAMES : 0,
    };
  }

  /** @param {number} first */
  routeFrom(first) {
    const { x, y, z, next } = this.routes;
    const points = [];
    for (let at = first; at >= 0; at = next[at])
      points.push([x[at] / this.grain, y[at] / this.grain, z[at] / this.grain]);
    return points;
  }

  /** The hits of the last `frames` frames, oldest first. @param {number} time @param {number} frames */
  blowsAt(time, frames) {
    const { frame, attacker, victim, damage } = this.hits;
    /** @type {Blow[]} */
    const blows = [];
    for (let at = indexAbove(frame, time - frames); frame[at] <= time; at++) {
      blows.push({
        age: time - frame[at],
        attacker: attacker[at],
        victim: victim[at],
        damage: damage[at] / this.grain,
      });
    }
    return blows;
  }

  /** Each change in what a monster does. @param {number} id */
  changesOf(id) {
    const { frame, doing } = this.poses;
    const changes = [];
    for (let row = this.firstRows[id]; row < this.firstRows[id + 1]; row++) {
      if (row === this.firstRows[id] || doing[row] !== doing[row - 1]) {
        changes.push({ frame: frame[row], doing: this.scene.doings[doing[row]] });
      }
    }
    return changes;
  }
}
