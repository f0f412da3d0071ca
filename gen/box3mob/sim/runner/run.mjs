// One trial's engine with the script loaded, and a record of what really happens in it.

import { createEngine } from "../engine/engine.mjs";
import { ID_MASK, MATTER, SOLID, TICK_MS } from "../engine/facts.mjs";
import { feetOf } from "./geometry.mjs";

/** @import {Sandbox} from "../engine/realm.mjs" */
/** @import {Hit, Prop, Trial, Vector, Watched} from "./trial.js" */
/** @import {Terrain} from "./job.mjs" */

export const TICK_SECONDS = TICK_MS / 1000;
/** Of the entities that the script makes. Drops and a blast's marks are props too. */
export const TAGS = { proxy: "box3mob-proxy", prop: "box3mob-prop", drop: "box3mob-drop", mark: "box3mob-mark" };
const SCRIPT_NAME = "monsters.js";
const VOXELS_PER_BLOCK = 16;
/** The pass before it runs no `onTick`. */
const FIRST_TICK = 2;

export class Run {
  /** Seconds since the first tick. */
  time = 0;
  /** @type {Watched[]} Every monster so far. */
  monsters = [];
  /** @type {Watched[]} */
  living = [];
  /** @type {Map<string, import("../engine/engine.mjs").Puppet>} Those in the map, by name. */
  players = new Map();
  /** @type {Hit[]} The engine's damage events whose attacker is a monster. */
  hits = [];
  /** @type {Map<string, {time: number, event: any}[]>} The script's events, of the names that checks ask about. */
  events = new Map();
  /** @type {{time: number, kind: string, summoner: Watched | undefined}[]} Even those that `only_listed` removes. */
  summoned = [];
  /** @type {Map<object, Watched>} By the script's object, its model and its proxy. */
  watched = new Map();
  /** @type {{time: number, cell: Vector, block: number}[]} Every change of a block, with its new id. */
  edits = [];
  #terrain;
  #snippets = 0;
  #firstTick = FIRST_TICK;

  /** @param {string} script @param {Trial} trial @param {Terrain} terrain @param {Sandbox} [sandbox] */
  constructor(script, trial, terrain, sandbox) {
    const { skip_every: skipEvery } = trial;
    this.trial = trial;
    this.#terrain = terrain;
    this.engine = createEngine({
      editor: trial.editor,
      terrain: { shape: terrain.shape, blocks: terrain.blocks.slice() },
      gravity: trial.physics.gravity,
      airFriction: trial.physics.air_friction,
      meshes: trial.meshes,
      sounds: trial.sounds,
      entities: [...trial.entities.map((prop) => propConfig(prop, trial)), ...trial.placed],
      skipTick: skipEvery ? (tick) => tick % skipEvery === 0 : undefined,
      seed: trial.seed,
      sandbox,
    });
    /** @type {any} */
    this.world = this.engine.world;
    /** @type {any} */
    this.voxels = this.engine.voxels;
    /** The entities placed in the editor. */
    this.props = this.engine.entities();
    trial.entities.forEach(({ health }, index) => {
      if (health) Object.assign(this.props[index], { enableDamage: true, hp: health, maxHp: health });
    });
    this.world.onTakeDamage(/** @param {any} event */ (event) => this.#noteDamage(event));
    this.#watchSetter("setVoxel");
    this.#watchSetter("setVoxelId");
    this.engine.addFile(SCRIPT_NAME, script, { strict: true, shared: true });
    // A global too, for map code that was written below a pasted script.
    const loader = `module.exports = globalThis.Box3Mob = require("./${SCRIPT_NAME}");`;
    /** @type {any} */
    this.Box3Mob = this.engine.load(loader, { name: "loader.js" });
  }

  /** Forgets all that has happened, and counts time afresh for another trial on the same stage. @param {Trial} trial */
  restart(trial) {
    this.trial = trial;
    this.time = 0;
    this.#firstTick = Math.max(FIRST_TICK, this.engine.tick + 1);
    for (const list of [this.monsters, this.living, this.hits, this.summoned, ...this.events.values()]) list.length = 0;
    this.watched.clear();
  }

  /** Starts to note the script's events of one name. @param {string} name */
  listen(name) {
    if (this.events.has(name)) return;
    /** @type {{time: number, event: any}[]} */
    const heard = [];
    this.events.set(name, heard);
    this.Box3Mob.on(name, /** @param {any} event */ (event) => heard.push({ time: this.time, event }));
  }

  /** A function that runs `body` as map code. @param {string} body @returns {() => unknown} */
  compile(body) {
    const compiled = this.engine.load(`module.exports = () => { ${body}\n};`, { name: `code${++this.#snippets}.js` });
    return typeof compiled === "function" ? compiled : () => undefined;
  }

  /** @param {string} code */
  compileExpression(code) {
    return this.compile(`return (${code.trim().replace(/;$/, "")}\n);`);
  }

  /** The first tick is time 0, and so is loading. @param {number} tick */
  timeOf(tick) {
    return (Math.max(0, tick - this.#firstTick) * TICK_MS) / 1000;
  }

  get nextTime() {
    return this.timeOf(this.engine.tick + 1);
  }

  step() {
    this.time = this.nextTime;
    do this.engine.step();
    while (this.engine.tick < FIRST_TICK);
  }

  /** Brings the record up to date with the engine. */
  look() {
    for (const monster of this.Box3Mob.list()) {
      if (this.watched.has(monster)) continue;
      const { kind, summoner } = monster;
      if (summoner) this.summoned.push({ time: this.time, kind, summoner: this.watched.get(summoner) });
      if (this.trial.only_listed) monster.remove();
      else this.watch(monster, null);
    }
    for (const watched of this.living) {
      const { entity, body } = watched.monster;
      watched.killed = entity.hp <= 0;
      watched.alive = !watched.killed && !entity.destroyed && !body.destroyed;
      if (!body.destroyed) {
        watched.box = this.engine.boxOf(body);
        watched.feet = feetOf(watched.box);
      }
    }
    this.living = this.living.filter((watched) => watched.alive);
  }

  /** @param {any} monster @param {string | null} name */
  watch(monster, name) {
    const { kind, body, entity } = monster;
    const box = this.engine.boxOf(body);
    const watched = { monster, kind, name: name ?? kind, box, feet: feetOf(box), alive: true, killed: false };
    for (const key of [monster, body, entity]) this.watched.set(key, watched);
    this.monsters.push(watched);
    this.living.push(watched);
  }

  /** A player, something placed or a monster's proxy; with no name, the first player. @param {string | null} name */
  target(name) {
    const entity = this.players.get(name ?? this.trial.players[0]?.name)?.entity;
    return (
      entity ?? this.props.find(({ id }) => id === name) ?? this.living.find((one) => one.name === name)?.monster.body
    );
  }

  /** @param {Vector} point */
  isSolid([x, y, z]) {
    return MATTER[this.engine.blockAt(x, y, z)] === SOLID;
  }

  /** Whether a cell was solid before the run began. @param {Vector} cell */
  wasSolid([x, y, z]) {
    const { shape, blocks } = this.#terrain;
    return MATTER[blocks[x + shape[0] * (y + shape[1] * z)] & ID_MASK] === SOLID;
  }

  /** Box3 has no event for a changed block. @param {string} name */
  #watchSetter(name) {
    const { engine, voxels } = this;
    const set = voxels[name];
    /** @param {number} x @param {number} y @param {number} z @param {unknown[]} rest */
    voxels[name] = (x, y, z, ...rest) => {
      const cell = [x, y, z].map(Math.trunc);
      const before = engine.blockAt(cell[0], cell[1], cell[2]);
      const result = set.call(voxels, x, y, z, ...rest);
      const block = engine.blockAt(cell[0], cell[1], cell[2]);
      if (block !== before) this.edits.push({ time: this.time, cell, block });
      return result;
    };
  }

  /** @param {{entity: any, attacker: any, damage: number, damageType: string}} event */
  #noteDamage({ entity, attacker: source, damage, damageType }) {
    const attacker = this.watched.get(source);
    if (attacker && damage >= 0)
      this.hits.push({ time: this.time, attacker, victim: entity, damage, type: damageType });
  }
}

/** Whether a monster is one of those that `who` names. @param {Watched | undefined} watched @param {string | null} who */
export const isNamed = (watched, who) => who === null || watched?.name === who || watched?.kind === who;

/** @param {Prop} prop @param {Trial} trial */
function propConfig({ at, name, tags, mesh, size, collides }, trial) {
  const voxels = mesh ? trial.meshes[mesh].size : [VOXELS_PER_BLOCK, VOXELS_PER_BLOCK, VOXELS_PER_BLOCK];
  const sides = size ?? voxels.map((side) => side / VOXELS_PER_BLOCK);
  const meshScale = sides.map((side, axis) => side / voxels[axis]);
  const anchor = (mesh && trial.editor === "arena" && trial.meshes[mesh].anchor) || [0, 0, 0];
  const centre = [at[0], at[1] + sides[1] / 2, at[2]];
  return {
    id: name ?? "",
    tags,
    mesh: mesh ?? "",
    meshScale,
    position: centre.map((value, axis) => value + anchor[axis] * meshScale[axis]),
    bounds: sides.map((side) => side / 2),
    collides,
    fixed: true,
    gravity: false,
  };
}
