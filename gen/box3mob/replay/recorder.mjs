// Records a run for the viewer. Bodies, health, hits and blocks come from the engine; only the reasons, routes,
// slots, teams and effects are the script's own word.

import { DEGREES, feetOf, toPoint } from "../sim/runner/geometry.mjs";
import { TAGS } from "../sim/runner/run.mjs";
import { ringsOf, Story } from "./story.mjs";

/** @import {Run} from "../sim/runner/run.mjs" */
/** @typedef {{x: number, y: number, z: number}} Point */
/**
 * @typedef {object} Track
 * @property {number} id
 * @property {{role: string, name: string, kind: string, team: string, size: number[], solid: boolean, tint: number[] | null, first: number, last: number, killed: boolean}} actor
 * @property {number[]} pose The last that was written.
 * @property {number[]} route The points of its last route, from the far end.
 * @property {number} heading
 * @property {string[]} effects
 * @property {boolean} wasSolid Whether it has ever collided, as a door does.
 * @property {{hp: number, maxHp: number} | null} health A monster's, in the last tick.
 */

const POSE_COLUMNS = "actor frame x y z heading hp maxHp look doing target route hasSlot slotX slotY slotZ".split(" ");
/** A scenario's player has more health than this when it has no end. */
const MOST_HEALTH = 1e6;
/** An actor, and every shot is one, takes as much of the page as this many rows. */
const ROWS_PER_ACTOR = 40;

/** @param {Run} run @param {{grain: number, mostRows: number, events: string[]}} options */
export function observe(run, options) {
  return new Recorder(run, options);
}

/** Rows of whole numbers. */
class Table {
  rows = 0;
  #values = new Int32Array(1024);

  /** @param {string[]} columns */
  constructor(columns) {
    this.columns = columns;
  }

  /** Returns the row's number. @param {number[]} row */
  add(row) {
    if ((this.rows + 1) * row.length > this.#values.length) {
      const larger = new Int32Array(2 * this.#values.length);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values.set(row, this.rows * row.length);
    return this.rows++;
  }

  /** @param {number} row @param {number} column */
  at(row, column) {
    return this.#values[row * this.columns.length + column];
  }

  toJSON() {
    const bytes = Buffer.from(this.#values.buffer, 0, 4 * this.rows * this.columns.length);
    return { columns: this.columns, values: bytes.toString("base64") };
  }
}

class Recorder {
  #frames = 0;
  #isCutShort = false;
  #poses = new Table(POSE_COLUMNS);
  #routes = new Table(["x", "y", "z", "next"]);
  #hits = new Table(["frame", "attacker", "victim", "damage"]);
  #edits = new Table(["frame", "x", "y", "z", "block"]);
  /** @type {Map<object, Track>} By entity; for a monster, by its model. */
  #tracks = new Map();
  /** @type {Map<string, number>} Each state with its reason. */
  #doings = new Map();
  /** @type {Map<string, number>} Each name tag with a level, effects and whether a door is open, as JSON. */
  #looks = new Map();
  /** @type {{mark: {track: Track}, centre: number[], radius: number}[]} Where blasts are about to land. */
  #rings = [];
  /** @type {{track: Track, feet: number[]}[]} Those that appeared in this tick. */
  #newMarks = [];
  /** @type {any[]} The engine's damage events of this tick. */
  #damages = [];
  #listener;
  #story;
  #options;
  #run;

  /** @param {Run} run @param {Parameters<typeof observe>[1]} options */
  constructor(run, options) {
    this.#run = run;
    this.#options = options;
    this.#listener = run.world.onTakeDamage(/** @param {any} event */ (event) => this.#damages.push(event));
    this.#story = new Story(run, options.events, () => (this.#isCutShort ? null : this.#frames));
  }

  tick() {
    const damages = this.#damages.splice(0);
    const rows = this.#poses.rows + this.#routes.rows + this.#hits.rows + this.#edits.rows;
    this.#isCutShort = rows + ROWS_PER_ACTOR * this.#tracks.size > this.#options.mostRows;
    if (this.#isCutShort) return;
    const { engine, watched, monsters, edits } = this.#run;
    for (const entity of engine.entities()) {
      const isHidden = entity.hasTag(TAGS.proxy) || (entity.meshInvisible && entity.hasTag(TAGS.prop));
      if (!watched.has(entity) && !isHidden) this.#recordEntity(entity);
    }
    for (const each of monsters) {
      const track = this.#tracks.get(each.monster.entity);
      if (each.alive || (each.killed && !track?.actor.killed)) this.#recordMonster(each);
    }
    for (const { entity, attacker, damage } of damages) {
      const victim = this.#idOf(entity);
      if (victim >= 0 && damage >= 0) this.#hits.add([this.#frames, this.#idOf(attacker), victim, this.#fine(damage)]);
    }
    for (const { cell, block } of edits.slice(this.#edits.rows)) this.#edits.add([this.#frames, ...cell, block]);
    this.#rings.push(...ringsOf(this.#newMarks.splice(0)));
    this.#story.healers.clear();
    this.#frames++;
  }

  finish() {
    this.#listener.cancel();
    this.#story.close();
    return {
      frames: this.#frames,
      isCutShort: this.#isCutShort,
      actors: [...this.#tracks.values()].map(({ actor }) => actor),
      doings: [...this.#doings.keys()].map((key) => key.split(" ")),
      looks: [...this.#looks.keys()].map((key) => JSON.parse(key)),
      rings: this.#rings.map(({ mark, centre, radius }) => ({ mark: mark.track.id, centre, radius })),
      events: this.#story.entries.map(({ who, other, ...entry }) => {
        return { ...entry, actor: this.#idOf(who), other: this.#idOf(other) };
      }),
      tables: { poses: this.#poses, routes: this.#routes, hits: this.#hits, edits: this.#edits },
    };
  }

  /** @param {number} value */
  #fine(value) {
    return Math.round(Math.max(-2e9, Math.min(2e9, value * this.#options.grain))) || 0;
  }

  /** @param {any} entity Or a proxy, or the script's monster. */
  #idOf(entity) {
    return this.#tracks.get(this.#run.watched.get(entity)?.monster.entity ?? entity)?.id ?? -1;
  }

  /** @param {object} entity @param {string} role @param {string} name */
  #begin(entity, role, name, kind = "", team = "") {
    const [id, first, size] = [this.#tracks.size, this.#frames, [1, 1, 1]];
    const actor = { role, name, kind, team, size, solid: true, tint: null, first, last: first, killed: false };
    /** @type {Track} */
    const track = { id, actor, pose: [], route: [], heading: 0, effects: [], wasSolid: false, health: null };
    this.#tracks.set(entity, track);
    return track;
  }

  /** @param {any} entity */
  #recordEntity(entity) {
    let track = this.#tracks.get(entity);
    if (!track) {
      const role = roleOf(entity);
      track = this.#begin(entity, role, String(entity.player?.name ?? (entity.id || entity.tags()[0] || "")));
      const { r, g, b } = entity.meshColor;
      if (role === "spark") track.actor.tint = [r, g, b];
      if (role === "prop") track.actor.solid = Boolean(entity.collides || entity.enableDamage);
      if (entity.hasTag(TAGS.mark)) this.#newMarks.push({ track, feet: feetOf(this.#run.engine.boxOf(entity)) });
    }
    const [x, , z] = this.#run.engine.velocityOf(entity);
    if (entity.isPlayer && Math.hypot(x, z) > 0.02) track.heading = Math.atan2(z, x);
    this.#recordPose(track, entity, this.#run.engine.boxOf(entity), [-1, -1, -1, 0, 0, 0, 0]);
  }

  /** @param {Run["monsters"][number]} watched */
  #recordMonster({ monster, name, kind, box, killed }) {
    const track = this.#tracks.get(monster.entity) ?? this.#begin(monster.entity, "monster", name, kind, monster.team);
    const { state, reason, heading, route, slot, skill } = monster.inspect();
    const doing = killed ? "dead dead" : `${state} ${reason} ${(skill && this.#story.attackTypes.get(monster)) || ""}`;
    this.#recordHealing(track, monster.entity);
    track.heading = heading;
    track.actor.killed = killed;
    const { x, y, z } = slot ?? toPoint([0, 0, 0]);
    const mind = [numberOf(doing, this.#doings), this.#idOf(monster.target), this.#recordRoute(track, route)];
    this.#recordPose(track, monster.entity, box, [...mind, slot ? 1 : 0, this.#fine(x), this.#fine(y), this.#fine(z)]);
  }

  /** A hit of less than nothing. @param {Track} track @param {any} entity */
  #recordHealing(track, entity) {
    const { hp, maxHp } = entity;
    const gain = track.health && track.health.maxHp === maxHp ? this.#fine(hp - track.health.hp) : 0;
    if (gain > 0) this.#hits.add([this.#frames, this.#idOf(this.#story.healers.get(entity)), track.id, -gain]);
    track.health = { hp, maxHp };
  }

  /** @param {Track} track @param {any} entity */
  #lookOf(track, entity) {
    const { Box3Mob, watched } = this.#run;
    const { role } = track.actor;
    /** @type {string[]} */
    const effects = ((role === "monster" || role === "player") && Box3Mob.effectsOn(entity)) || [];
    for (const effect of effects) if (!track.effects.includes(effect)) this.#story.add(effect, entity);
    track.effects = effects;
    track.wasSolid ||= role === "prop" && entity.collides;
    const tag =
      entity.showEntityName && this.#run.trial.editor === "arena" ? String(entity.customName || entity.id) : "";
    const level = watched.get(entity)?.monster.level ?? 0;
    return numberOf(JSON.stringify({ tag, level, effects, isOpen: track.wasSolid && !entity.collides }), this.#looks);
  }

  /** @param {Track} track @param {any} entity @param {{lo: number[], hi: number[]}} box @param {number[]} mind */
  #recordPose(track, entity, box, mind) {
    const isMortal = track.actor.role === "monster" || (entity.enableDamage && entity.maxHp <= MOST_HEALTH);
    const [x, y, z] = feetOf(box).map((value) => this.#fine(value));
    const health = isMortal ? [this.#fine(entity.hp), this.#fine(entity.maxHp)] : [0, 0];
    const pose = [x, y, z, Math.round(track.heading * DEGREES) || 0, ...health, this.#lookOf(track, entity), ...mind];
    track.actor.last = this.#frames;
    if (pose.every((value, column) => value === track.pose[column])) return;
    track.pose = pose;
    track.actor.size = box.hi.map((high, axis) => Math.round(100 * (high - box.lo[axis])) / 100 || 0);
    this.#poses.add([track.id, this.#frames, ...pose]);
  }

  /** Writes only what differs from the monster's last route, and returns the first point. @param {Track} track @param {Point[]} route */
  #recordRoute(track, route) {
    const routes = this.#routes;
    let next = -1;
    let count = 0;
    for (let index = route.length - 1; index >= 0; index--) {
      if (isOnTheWay(route[index - 1], route[index], route[index + 1])) continue;
      const point = [this.#fine(route[index].x), this.#fine(route[index].y), this.#fine(route[index].z), next];
      const known = track.route[count];
      const isKnown = known !== undefined && point.every((value, column) => value === routes.at(known, column));
      next = track.route[count++] = isKnown ? known : routes.add(point);
    }
    return next;
  }
}

/** @param {any} entity One that is no monster. */
function roleOf(entity) {
  if (entity.isPlayer) return "player";
  return entity.hasTag(TAGS.drop) ? "drop" : entity.hasTag(TAGS.prop) ? "spark" : "prop";
}

/** Keys are numbered as they come. @param {string} key @param {Map<string, number>} numbers */
function numberOf(key, numbers) {
  const number = numbers.get(key) ?? numbers.size;
  numbers.set(key, number);
  return number;
}

/** Whether a point is only a step in a straight, level line. @param {Point | undefined} before @param {Point} point @param {Point | undefined} after */
function isOnTheWay(before, point, after) {
  if (!before || !after || before.y !== point.y || after.y !== point.y) return false;
  return before.x + after.x === 2 * point.x && before.z + after.z === 2 * point.z;
}
