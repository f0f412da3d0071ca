// box3mob 0.1.0 (checksum 6af3a0106ccc)
// 神奇代码岛地图的怪物脚本。想修改怪物，请改配置后重新生成。不要把自己的代码写在这段脚本里面。
//
// 把这个文件存到地图里，命名为 monsters.js，再在 index.js 里写：
//   const Box3Mob = require("./monsters.js");
//   Box3Mob.spawn("classic", { x: 32, y: 9, z: 32 }); // 改成你地图里的位置
// 也可以把全部内容粘贴到 index.js 的最前面，这样就不用写 require 那一行。

var Box3Mob = (function () {
"use strict";

// 下面是根据配置算出的怪物参数，再往后是让怪物动起来的代码。
const SETTINGS = {
  kinds: [
    {
      name: "classic",
      health: 100,
      label: null,
      mesh: "mesh/僵尸.vb",
      scale: 0.0625,
      lift: 0,
      blocksPerTick: 0.32,
      radiansPerTick: 0.1,
      attacks: [
        {
          name: "melee",
          type: "melee",
          reach: 1,
          cooldownTicks: 16,
          windupTicks: 4,
          belowFraction: 1,
          aboveFraction: 0,
          minRange: 0,
          clip: null,
          sound: null,
          damage: 10,
          damageType: "melee",
          knockbackPerTick: 0,
          effects: null,
        },
      ],
      melee: { reach: 1 },
      ranged: null,
      isArmed: true,
      flees: false,
      fightingGap: 1,
      clips: {},
      frameTicks: 3,
      sounds: {},
      ring: {
        standoff: 0.7,
        spreadRadians: 1.745329,
        scatterRadians: 0,
        maxAttackers: null,
        slotX: [1.55, 1.506, 0.504, -0.504, -1.506, -1.55, -1.506, -0.504, 0.504, 1.506],
        slotZ: [0, 1.094, 1.55, 1.55, 1.094, 0, -1.094, -1.55, -1.55, -1.094],
      },
      stances: [],
      facingRadians: 0,
      tags: ["monster"],
      half: [0.4, 0.9, 0.4],
      mass: 1.4976,
      flies: false,
      altitude: 0,
      way: 0,
      team: "classic",
      temper: "hostile",
      targets: "player",
      aim: "nearest",
      against: "both",
      isUnhurtable: false,
      followRange: 48,
      mustSee: false,
      halfViewRadians: 3.141593,
      hearingRange: 0,
      memoryTicks: 125,
      alertRange: 0,
      wanderRange: 0,
      patrol: [],
      leashRange: null,
      trappedTicks: 156,
      breakTicks: [],
      perLevel: { health: 0, damage: 0 },
      drops: [],
      phases: [],
    },
  ],
  ways: [
    {
      cells: [1, 2, 1],
      flies: false,
      climb: 1,
      drop: 1,
      leap: 0,
      water: "avoid",
      wadeDepth: 1,
      weights: { straight: 10, diagonal: 14, up: 80, down: 80, leap: 20, water: 20, waterDiagonal: 28 },
      estimate: { axis: 10, diagonal: 14, rise: 70, fall: 70 },
      unit: 1,
      mirrorUnits: 0,
      opens: null,
      costs: [],
      forbidden: [],
      breaks: [],
      entersZones: false,
      avoidsTowers: false,
    },
  ],
  spawners: [],
  waves: [],
  safeZones: [],
  players: null,
  budget: 16000,
  messages: {
    missingMesh: "地图里没有叫 {name} 的模型，所以看不见它。请把这个模型往地图里放一次。",
    missingMotion: "无法播放动作 {name}。请检查名字；只有 Arena 编辑器支持动作。",
    missingSound: "地图里没有叫 {name} 的音效。请检查名字。",
    missingBlock: "这个编辑器里没有叫 {name} 的方块，相关的配置项不会生效。",
    missingTag: "地图里没有带 {name} 标签的实体。请在编辑器里给一个模型加上这个标签。",
    noRoom: "{place} 放不下 {name}。请把这个地点挪到空地上。",
    cannotDamage: "怪物的攻击没有效果，因为 {name} 不会受伤。请把它的 enableDamage 设为 true；如果是玩家，也可以在配置里加上 `players: true`。",
    noNames: "这个编辑器不能在头顶显示名字，所以 `name` 被忽略了。只有 Arena 支持名字。",
    failed: "{name} 出错了，怪物会继续运行：{error}",
    unknownName: "{name} 不在可选的范围里：{choices}",
    badPosition: "位置需要 x、y、z 三个数字，但收到的是：{value}",
    badNumber: "{name} 需要 {least} 到 {most} 之间的数字，但收到的是：{value}",
    badArgument: "{name} 不接受这个值：{value}",
    tooEarly: "地图还在加载时不能使用 {name}。请在第一帧之后再调用。",
    notAlly: "{name} 不是友军，所以不能有主人。请在配置里给它加上 `team: players`。",
    noEffects: "这个脚本里没有 {name}。请在配置的最外层加上 `effects: true`。",
  },
};

// ==== game.mjs ====

// What the whole script shares: the clock, the monsters, and the places where optional features plug in.

const TICKS_PER_SECOND = 15.625;
/** A smaller crowd costs too little for savings to be worth it. */
const LARGE_CROWD = 64;
const LONG_AGO = -1e6;
const PLAYERS_TEAM = "players";
const MOST_LEVEL = 10000;

const game = {
  /** Ticks of play. It stands still while the monsters are paused. */
  tick: 0,
  /** The engine's own tick, and how many passed since the last pass: a slow map skips some. */
  engineTick: -1,
  elapsed: 1,
  /** How many ticks a velocity may stay in force before it can be changed again. */
  horizon: 2,
  started: false,
  paused: false,
  kinds: new Map(),
  /** Those that are gone stay until the next tick begins, so a handler can remove one in the middle of a pass. */
  agents: [],
  living: 0,
  extraApi: {},
};

const hooks = {
  /** Once, on the first tick or at a call or a join that comes before it. */
  start: [],
  /** After the monsters have acted, paused or not. */
  tick: [],
  /** When the map calls `clear`. */
  clear: [],
  /** To put back what monsters have done to the map. */
  restore: [],
  /** To begin again as if the map had just started. */
  restart: [],
  spawn: [],
  /** When a monster dies or is removed. */
  gone: [],
  /** When its health has fallen and it lives. */
  hurt: [],
  /** When somebody not of its team has hurt it, even to death. */
  provoked: [],
  /** When one that flees learns that its team has been hurt. */
  alarmed: [],
  /** When its attack has hit. */
  struck: [],
  /** When it dies, after `gone`. */
  died: [],
  /** Each may keep a player from attacking. */
  disarm: [],
  /** When it is made whole again. */
  reset: [],
  /** When a phase has changed its settings. */
  restyle: [],
  /** For players to see or hear. */
  cue: [],
  /** Before it thinks. */
  think: [],
  /** Each may move a box to where a known course leads. */
  forecast: [],
  /** Each may put a target out of harm's way. */
  shelter: [],
};

function isSheltered(box) {
  for (const shelters of hooks.shelter) if (shelters(box)) return true;
  return false;
}

let randomState = 0x2545f491;

/** From 0 up to 1. Seeded, so that the same game plays out the same way. */
function random() {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) | 0;
  return (randomState >>> 8) / 0x1000000;
}

/** A whole number, both ends included. Not seeded, or players could learn the order. */
function randomIn([least, most]) {
  return least === most ? least : least + Math.floor(Math.random() * (most - least + 1));
}

// ==== engine.mjs ====

// The only module that touches Box3's `world` and `voxels`.

const { querySelector, querySelectorAll, searchBox, raycast } = world;
const TICK_MILLISECONDS = 64;

const WATER_ID = 364;
const BOUNCE_PAD_ID = 631;
const PROXY_TAG = "box3mob-proxy";

/** Every other block is a solid cube: glass, leaves and lava too. */
function isFluid(block) {
  return block === WATER_ID || (block >= 412 && block <= 430 && block % 2 === 0);
}

function blockAt(x, y, z) {
  return voxels.getVoxel(x, y, z);
}

function isSolidBlock(x, y, z) {
  const block = voxels.getVoxel(x, y, z);
  return block !== 0 && !isFluid(block);
}

/** The block with its rotation. */
function storedBlockAt(x, y, z) {
  return voxels.getVoxelId(x, y, z);
}

function storeBlock(x, y, z, storedBlock) {
  voxels.setVoxelId(x, y, z, storedBlock);
}

/** 0 for a name that this editor lacks. */
function blockId(name) {
  return voxels.id(name);
}

/** Wrong while the map is loading. */
function mapShape() {
  return voxels.shape;
}

/** Box3 has no event for a changed block, so both setters are wrapped. */
function watchBlocks(notice) {
  const { setVoxel, setVoxelId } = voxels;
  voxels.setVoxel = (x, y, z, block, rotation) => {
    const result = setVoxel.call(voxels, x, y, z, block, rotation);
    notice(x | 0, y | 0, z | 0);
    return result;
  };
  voxels.setVoxelId = (x, y, z, block) => {
    const result = setVoxelId.call(voxels, x, y, z, block);
    notice(x | 0, y | 0, z | 0);
    return result;
  };
}

function currentTick() {
  return world.currentTick;
}

function worldForces() {
  return { gravity: world.gravity, airFriction: world.airFriction };
}

function everyTick(handler) {
  world.onTick(handler);
}

function everyJoin(handler) {
  world.onPlayerJoin(handler);
}

/** The first pass has timers and players, but as yet no `onTick` and no `onPlayerJoin`. */
function inFirstPass(handler) {
  setTimeout(handler, 0);
}

/**
 * To be called from a tick handler, or while the map loads. A pass runs events and timers in order of game time, from
 * the tick of the pass before up to its own, so a timer for just short of that comes last.
 * @param elapsed Ticks since the pass before.
 */
function atEndOfPass(elapsed, job) {
  setTimeout(job, elapsed * TICK_MILLISECONDS - 0.01);
}

function everyPress(handler) {
  world.onPress(handler);
}

function everyClick(handler) {
  world.onClick(handler);
}

/** Null at the quota, past which the engine would print an error. Vectors are given as arrays, which both editors take. */
function createEntity(config) {
  return world.entityQuota() > 0 ? world.createEntity(config) : null;
}

function entitiesLeft() {
  return world.entityQuota();
}

/** Includes the entities that are hidden from the map's own code. */
function findEntities(selector) {
  return querySelectorAll.call(world, selector);
}

const knownProxies = new WeakSet();

/** Of this script or of another. */
function isProxy(entity) {
  if (!knownProxies.has(entity) && world.testSelector(`.${PROXY_TAG}`, entity)) knownProxies.add(entity);
  return knownProxies.has(entity);
}

function filterEvents(onName, nextName, isTold) {
  const { [onName]: on, [nextName]: next } = world;
  world[onName] = (handler) => on.call(world, (event) => isTold(event.entity) && handler(event));
  world[nextName] = (filter) => next.call(world, (event) => isTold(event.entity) && (!filter || filter(event)));
}

/**
 * Leaves entities out of the map's queries and deaths, and those with a stand-in out of its births and removals too.
 * A ray that meets one reports its stand-in, or passes through.
 * @param proxyTag Carried by every hidden entity that has a stand-in.
 * @param propTag Carried by the others.
 */
function hideEntities(standIns, proxyTag, propTag) {
  const isShown = (entity) => !standIns.has(entity);
  world.querySelectorAll = (selector) => querySelectorAll.call(world, selector).filter(isShown);
  world.searchBox = (bounds) => searchBox.call(world, bounds).filter(isShown);
  world.querySelector = (selector) => {
    const first = querySelector.call(world, selector);
    return !first || isShown(first) ? first : findEntities(selector).find(isShown) || null;
  };
  const isNoDouble = (entity) => !standIns.get(entity);
  filterEvents("onDie", "nextDie", isShown);
  filterEvents("onEntityCreate", "nextEntityCreate", isNoDouble);
  filterEvents("onEntityDestroy", "nextEntityDestroy", isNoDouble);

  const cast = (origin, direction, options, ignored) => {
    const result = raycast.call(world, origin, direction, options);
    if (!result.hitEntity || isShown(result.hitEntity)) return result;
    const standIn = standIns.get(result.hitEntity);
    const { ignoreSelector } = options;
    if (standIn && !(ignoreSelector && world.testSelector(ignoreSelector, standIn))) {
      return Object.assign(Object.create(Object.getPrototypeOf(result)), result, { hitEntity: standIn });
    }
    const tag = `.${standIn ? proxyTag : propTag}`;
    if (ignored.includes(tag)) return result;
    const wider = Object.assign({}, options, { ignoreSelector: ignoreSelector ? `${ignoreSelector},${tag}` : tag });
    return cast(origin, direction, wider, [...ignored, tag]);
  };
  world.raycast = (origin, direction, options) => cast(origin, direction, options || {}, []);
}

/** Turns off collisions between pairs of selectors for good. The map's own calls neither see these filters nor end them. */
function keepCollisionFilters(filters) {
  const { addCollisionFilter, clearCollisionFilters, removeCollisionFilter, collisionFilters } = world;
  const restore = () => {
    for (const [a, b] of filters) addCollisionFilter.call(world, a, b);
  };
  world.clearCollisionFilters = () => {
    clearCollisionFilters.call(world);
    restore();
  };
  world.removeCollisionFilter = (a, b) => {
    removeCollisionFilter.call(world, a, b);
    restore();
  };
  world.collisionFilters = () =>
    collisionFilters
      .call(world)
      .filter(
        (pair) =>
          !filters.some(
            (own) =>
              own.every((selector) => pair.includes(selector)) && pair.every((selector) => own.includes(selector)),
          ),
      );
  restore();
}

// ==== report.mjs ====

// Console lines and errors for the map maker, in the language of the build.

const MOST_REMEMBERED_LINES = 200;
const reportedLines = new Set();
const messages = {};

function worded(message, values) {
  return `box3mob: ${messages[message].replace(/\{(\w+)\}/g, (_, key) => String(values[key]))}`;
}

/** A fault that recurs on every tick is told once, so that it does not bury the map's own output. */
function reportOnce(message, values) {
  const line = worded(message, values);
  if (reportedLines.has(line)) return;
  if (reportedLines.size >= MOST_REMEMBERED_LINES) reportedLines.clear();
  reportedLines.add(line);
  console.warn(line);
}

function reportFailure(name, error) {
  reportOnce("failed", { name, error: error instanceof Error ? error.stack || error.message : error });
}

/** Turns block names into ids, which may differ between the editors. */
function byBlockId(numbersByName) {
  const numbers = new Map();
  for (const [name, number] of numbersByName) {
    if (blockId(name)) numbers.set(blockId(name), number);
    else reportOnce("missingBlock", { name });
  }
  return numbers;
}

// ==== api/arguments.mjs ====

// Checks what the map's code passes in, so that a mistake is an error at its own line and harms no monster.

/** The console prints an object as [object Object]. */
function described(value) {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? `"${value}"` : String(value);
  if (Array.isArray(value)) return `[${value.slice(0, 4).map(String).join(", ")}]`;
  if (!("x" in value || "y" in value || "z" in value)) return `{${Object.keys(value).slice(0, 4).join(", ")}}`;
  const { x, y, z } = (value);
  return `{x: ${String(x)}, y: ${String(y)}, z: ${String(z)}}`;
}

/** @returns A copy, since the engine rewrites its own vectors in place. */
function checkPosition(value) {
  const { x, y, z } = (value || {});
  if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) {
    throw new TypeError(worded("badPosition", { value: described(value) }));
  }
  return { x, y, z };
}

function isCoordinate(value) {
  return typeof value === "number" && Math.abs(value) < 1e9;
}

function checkNumber(name, value, least, most) {
  if (typeof value === "number" && value >= least && value <= most) return value;
  throw new RangeError(worded("badNumber", { name, least, most, value: described(value) }));
}

function checkArgument(name, value, isRight) {
  if (!isRight) throw new TypeError(worded("badArgument", { name, value: described(value) }));
}

function checkEntity(name, value) {
  const entity = (value);
  checkArgument(name, value, Boolean(entity && entity.position && entity.bounds && typeof entity.hurt === "function"));
  return entity;
}

function checkSpawnOptions(kind, options) {
  const given = options === undefined || options === null ? {} : options;
  const isKnown = (key) => key === "level" || key === "owner";
  checkArgument("spawn", given, typeof given === "object" && Object.keys(given).every(isKnown));
  const { level = 1, owner = null } = given;
  checkArgument("level", level, Number.isInteger(checkNumber("level", level, 1, MOST_LEVEL)));
  if (owner === null) return { level };
  checkArgument("owner", owner, checkEntity("owner", owner).isPlayer);
  if (kind.team !== PLAYERS_TEAM) throw new RangeError(worded("notAlly", { name: kind.name }));
  return { level, owner };
}

function checkChoice(choices, name) {
  const choice = choices.get((name));
  if (choice !== undefined) return choice;
  throw new RangeError(worded("unknownName", { name: described(name), choices: [...choices.keys()].join(", ") }));
}

// ==== body/pair.mjs ====

// Keeps a monster's two entities in order, whatever the map's code writes to them. What they share goes from one to the
// other, and what the script depends on is put back. Fields are compared and not trapped: an accessor on an entity slows
// the engine, which reads every field in every tick.

/** The engine rounds health, mass and bounds to this, and writes them back. */
const GRAIN = 1 / 256;
/** The engine's health wraps round to a negative number here. */
const WRAPPING_HEALTH = 2 ** 23;
const MOST_HEALTH = 8e6;
const MOST_MASS = 256;
/** On the proxy of a monster that is slipping past a player. */
const GHOST_TAG = "box3mob-ghost";

function storableHealth(health) {
  return Math.max(0, Math.min(MOST_HEALTH, health));
}

class Pair {
  constructor(model, proxy, kind) {
    this.model = model;
    this.proxy = proxy;
    // What the proxy was last given to show. Anything else there is a write by the map.
    this.hp = proxy.hp;
    this.maxHp = proxy.maxHp;
    this.enableDamage = proxy.enableDamage;
    this.id = proxy.id;
    this.mass = this.ownMass = kind.mass;
    this.half = kind.half;
    // The objects that the entities were made with.
    this.modelPosition = model.position;
    this.modelVelocity = model.velocity;
    this.meshScale = model.meshScale;
    this.meshOffset = model.meshOffset;
    this.meshOrientation = model.meshOrientation;
    this.meshColor = model.meshColor;
    this.proxyPosition = proxy.position;
    this.proxyVelocity = proxy.velocity;
    this.bounds = proxy.bounds;
    this.isLending = false;
    this.hasWeight = true;
    // The engine's own methods, which the map's calls on the proxy no longer reach.
    this.tagProxy = proxy.addTag.bind(proxy);
    this.untagProxy = proxy.removeTag.bind(proxy);
  }

  /** Whether the map has written something that must not reach the engine. */
  isUpset() {
    const { model, proxy, hp } = this;
    const isSolid = proxy.collides && !proxy.fixed && proxy.mesh === "" && !model.collides;
    const hasOwnMotion = model.velocity === this.modelVelocity && proxy.velocity === this.proxyVelocity;
    return !(
      isSolid &&
      hasOwnMotion &&
      model.hp === hp &&
      proxy.hp === hp &&
      model.position === this.modelPosition &&
      proxy.position === this.proxyPosition
    );
  }

  /** Costs only comparisons unless the map has written something. */
  settle() {
    this.reclaimMotion();
    this.reclaimLooks();
    this.restorePhysics();
    this.shareHealth();
    const { model, proxy } = this;
    if (proxy.id !== this.id) model.id = proxy.id;
    if (model.id === this.id) return;
    proxy.id = this.id = model.id;
    this.regroup();
  }

  /** @param isHeavy Too heavy for a player to shove. */
  setHeavy(isHeavy) {
    this.proxy.mass = this.mass = isHeavy ? MOST_MASS : this.ownMass;
  }

  /** Without gravity a body has no buoyancy either. */
  setWeight(hasWeight) {
    this.proxy.gravity = this.hasWeight = hasWeight;
  }

  /** The engine sorts bodies into its collision filters anew only when a tag changes. */
  regroup() {
    this.untagProxy(PROXY_TAG);
    this.tagProxy(PROXY_TAG);
  }

  /**
   * The map may give another entity the very object that holds this one's position. The engine would then write the
   * other's position into it, so from then on each pass ends with new ones.
   */
  lendPositions() {
    this.isLending = true;
  }

  renewPositions() {
    this.model.position = this.modelPosition = this.modelPosition.clone();
    this.proxy.position = this.proxyPosition = this.proxyPosition.clone();
  }

  /**
   * A map may assign an array, a plain object or another entity's vector, which is then rewritten for both. The value
   * is kept and the entity gets its own object back.
   */
  reclaimMotion() {
    const { model, proxy } = this;
    if (model.position !== this.modelPosition) model.position = copyInto(this.modelPosition, model.position, "xyz");
    if (model.velocity !== this.modelVelocity) model.velocity = copyInto(this.modelVelocity, model.velocity, "xyz");
    if (proxy.position !== this.proxyPosition) proxy.position = copyInto(this.proxyPosition, proxy.position, "xyz");
    if (proxy.velocity !== this.proxyVelocity) proxy.velocity = copyInto(this.proxyVelocity, proxy.velocity, "xyz");
  }

  reclaimLooks() {
    const { model } = this;
    if (model.meshScale !== this.meshScale) model.meshScale = copyInto(this.meshScale, model.meshScale, "xyz");
    if (model.meshOffset !== this.meshOffset) model.meshOffset = copyInto(this.meshOffset, model.meshOffset, "xyz");
    if (model.meshColor !== this.meshColor) model.meshColor = copyInto(this.meshColor, model.meshColor, "rgba");
    if (model.meshOrientation !== this.meshOrientation)
      model.meshOrientation = copyInto(this.meshOrientation, model.meshOrientation, "wxyz");
  }

  restorePhysics() {
    const { model, proxy, bounds, half, hasWeight: gravity } = this;
    if (model.collides || model.gravity || !model.fixed) makeWeightless(model);
    const isFree =
      proxy.collides && proxy.gravity === gravity && !proxy.fixed && proxy.friction === 0 && proxy.restitution === 0;
    const isBare = proxy.mesh === "" && !proxy.showHealthBar && Math.abs(proxy.mass - this.mass) < GRAIN;
    const misfit = Math.abs(bounds.x - half[0]) + Math.abs(bounds.y - half[1]) + Math.abs(bounds.z - half[2]);
    if (isFree && isBare && proxy.bounds === bounds && misfit < 2 * GRAIN) return;
    if (!proxy.collides) this.regroup();
    Object.assign(proxy, { collides: true, gravity, fixed: false, friction: 0, restitution: 0, mass: this.mass });
    Object.assign(proxy, { mesh: "", showHealthBar: false, bounds });
    bounds.set(half[0], half[1], half[2]);
  }

  /** Adds what was written to the proxy to the model's health, keeps that storable, and shows it on the proxy. */
  shareHealth() {
    const { model, proxy, hp, maxHp, enableDamage } = this;
    const isAsShown = model.hp === hp && proxy.hp === hp && model.maxHp === maxHp && proxy.maxHp === maxHp;
    if (isAsShown && model.enableDamage === enableDamage && proxy.enableDamage === enableDamage) return;
    if (proxy.enableDamage !== enableDamage) model.enableDamage = proxy.enableDamage;
    const newMaxHp = Math.abs(proxy.maxHp - maxHp) > GRAIN ? proxy.maxHp : model.maxHp;
    model.maxHp = storableHealth(newMaxHp) || maxHp;
    model.hp = storableHealth(mergedHealth(hp, numberOr(model.hp, hp), numberOr(proxy.hp, hp)));
    this.showHealth();
  }

  showHealth() {
    const { model, proxy } = this;
    proxy.hp = this.hp = model.hp;
    proxy.maxHp = this.maxHp = model.maxHp;
    proxy.enableDamage = this.enableDamage = model.enableDamage;
  }

  /** The code that dealt a last blow may read 0. If the pass ended that way, the engine would raise a second `onDie`. */
  spareProxy() {
    if (this.hp === 0) this.proxy.hp = this.hp = GRAIN;
  }

  /** For health that was written too late in a pass to be capped, and that the engine has wrapped round. */
  unwrapHealth() {
    if (this.model.hp < 0 || this.model.maxHp < 0) unwrap(this.model);
    if (this.proxy.hp < 0 || this.proxy.maxHp < 0) unwrap(this.proxy);
  }
}

/** A fixed entity moves by exactly its velocity, with no drag. */
function makeWeightless(model) {
  model.collides = false;
  model.gravity = false;
  model.fixed = true;
}

/** Two different writes are two hits. The same value on both entities is one write, made to each. */
function mergedHealth(shown, onModel, onProxy) {
  if (Math.abs(onProxy - shown) <= GRAIN || onProxy === onModel || onModel <= 0) return onModel;
  return onProxy <= 0 ? 0 : onModel + onProxy - shown;
}

/** Health a little below 0 is a killing blow. Only millions below, or along with `maxHp`, has it come from above. */
function unwrap(entity) {
  const { hp, maxHp } = entity;
  if (hp < 0 && ((hp === maxHp && hp < -1000) || (hp >= -WRAPPING_HEALTH && hp < -WRAPPING_HEALTH / 2)))
    entity.hp = MOST_HEALTH;
  if (maxHp < 0) entity.maxHp = MOST_HEALTH;
}

function numberOr(value, otherwise) {
  return Number.isNaN(Number(value)) ? otherwise : Number(value);
}

/** A part that the value lacks stays as it was. */
function copyInto(own, value, parts) {
  for (let index = 0; value && index < parts.length; index++) {
    const part = Array.isArray(value) ? value[index] : value[parts[index]];
    if (Number.isFinite(part)) Reflect.set(own, parts[index], part);
  }
  return own;
}

// ==== body/proxy.mjs ====

// Makes two entities look like one to the map's own code. Queries leave the proxy out and rays report the model.
// Where the engine itself hands the proxy over, in a click, a contact or a zone, the proxy answers for the model.

const PROP_TAG = "box3mob-prop";
/** On a player whom a monster is slipping past. */
const PASSED_TAG = "box3mob-passed";
const FORWARDED_METHODS = (["hurt", "destroy", "addTag", "removeTag", "say", "sound"]);
/** The model collides with nothing, so it would hear of no contact by itself. */
const SHARED_EVENTS = ([
  "onClick",
  "onEntityContact",
  "onEntitySeparate",
  "onVoxelContact",
  "onVoxelSeparate",
  "onFluidEnter",
  "onFluidLeave",
]);

const standIns = new WeakMap();
const handleByModel = new WeakMap();
const proxyByModel = new WeakMap();

/** The monster that either of its entities belongs to, living or dead; or null. */
function monsterOf(entity) {
  return handleByModel.get(shownEntity(entity)) || null;
}

function hideProxies() {
  hideEntities(standIns, PROXY_TAG, PROP_TAG);
  keepCollisionFilters([
    [`.${PROXY_TAG}`, `.${PROXY_TAG}`],
    [`.${GHOST_TAG}`, `.${PASSED_TAG}`],
  ]);
}

function setGhost(body, isGhost) {
  if (isGhost !== body.isGhost) (isGhost ? body.pair.tagProxy : body.pair.untagProxy)(GHOST_TAG);
  body.isGhost = isGhost;
}

/** A proxy carries its model's tags and name, so a selector for the one finds the other too, even another script's. */
function findAllButProxies(selector) {
  return findEntities(selector).filter((entity) => !isProxy(entity));
}

/** The model, if given a monster's proxy. */
function shownEntity(entity) {
  return standIns.get(entity) || entity;
}

/** The proxy, if given a monster's model. */
function solidEntity(entity) {
  return proxyByModel.get(entity) || entity;
}

/** An entity that is only for show, such as a shot. Null at the quota. */
function createProp(config) {
  // The bounds count only if the map lacks the mesh. The engine's own would catch clicks from a block away.
  const plain = { collides: false, gravity: false, fixed: true, bounds: [0.1, 0.1, 0.1], tags: [PROP_TAG] };
  const prop = createEntity(Object.assign(plain, config));
  if (prop) standIns.set(prop, null);
  return prop;
}

/** With no mesh an entity is invisible and keeps the exact box it is given. Any friction would stick it to walls. */
function createProxy(kind, feet) {
  const position = [feet.x, feet.y + kind.half[1], feet.z];
  return createEntity({ position, bounds: kind.half, mass: kind.mass, friction: 0, restitution: 0, tags: [PROXY_TAG] });
}

function answerForModel(pair, handle) {
  const { model, proxy } = pair;
  standIns.set(proxy, model);
  handleByModel.set(model, handle);
  proxyByModel.set(model, proxy);
  proxy.showHealthBar = false;
  pair.showHealth();
  pair.settle();
  shareTags(pair);
  for (const name of FORWARDED_METHODS) {
    proxy[name] = (...values) => Reflect.apply(model[name], model, values);
  }
  // Once it is gone it has no tags, so that nothing about it can earn a second reward.
  proxy.hasTag = (tag) => !proxy.destroyed && model.hasTag(tag);
  proxy.tags = () => (proxy.destroyed ? [] : model.tags());
  for (const name of SHARED_EVENTS) model[name] = listenOnBoth(model, model[name], proxy, proxy[name]);
}

/** Zones and collision filters see only what collides, and go by the tags that the engine holds. */
function shareTags({ model, tagProxy, untagProxy }) {
  const { addTag, removeTag } = model;
  for (const tag of model.tags()) tagProxy(tag);
  model.addTag = (tag) => {
    if (tag === PROXY_TAG) return;
    addTag.call(model, tag);
    tagProxy(tag);
  };
  model.removeTag = (tag) => {
    if (tag === PROXY_TAG) return;
    removeTag.call(model, tag);
    untagProxy(tag);
  };
}

function listenOnBoth(model, onModel, proxy, onProxy) {
  return (handler) => {
    const tokens = [onModel.call(model, handler), onProxy.call(proxy, handler)];
    return {
      cancel() {
        for (const token of tokens) token.cancel();
      },
      resume() {
        for (const token of tokens) token.resume();
      },
      active: () => tokens[0].active(),
    };
  };
}

// ==== events.mjs ====

// The events that a map's code can listen to. They are raised at once, unlike Box3's own, which come a tick late.

const handlersByEvent = new Map();
for (const event of [
  ...["spawn", "target", "damage", "attack", "hurt", "die", "remove", "arrive", "unreachable", "stuck"],
  ...["reset", "phase", "break", "waveStart", "waveEnd", "wavesDone", "wavesLost", "leak"],
  ...["skill", "heal", "pickup", "open", "shut"],
]) {
  handlersByEvent.set(event, []);
}

/** Each is given an event once a handler of the map has had it. */
const afterHandlers = [];

function listen(event, handler) {
  const current = () => handlersByEvent.get(event) || [];
  const subscription = (details) => handler(details);
  handlersByEvent.set(event, [...current(), subscription]);
  return {
    cancel() {
      handlersByEvent.set(
        event,
        current().filter((other) => other !== subscription),
      );
    },
  };
}

function emit(event, details) {
  for (const handler of handlersByEvent.get(event) || []) {
    try {
      handler(details);
    } catch (error) {
      reportFailure(`on("${event}")`, error);
    }
    for (const follow of afterHandlers) follow(details);
  }
}

/** Raises an event that a handler may cancel. Returns false if one did. */
function askLeave(event, details) {
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
  };
  emit(event, Object.assign(details, { cancel }));
  return !cancelled;
}

/** Lets the map's handlers change or cancel damage that a monster is about to deal or take. Returns what is left. */
function askAboutDamage(details) {
  const asked = details.damage;
  if (!askLeave("damage", details)) return null;
  return Number.isFinite(details.damage) ? Math.max(0, details.damage) : asked;
}

// ==== nav/terrain.mjs ====

// A copy of the map as bits, one column at a time and only when asked for. Box3 has no way to read many blocks at
// once, and with bits one operation finds the next floor or ceiling.

/** The height of the open sky. */
const SKY = 30000;
const BLOCKS_READ_PER_STEP = 16;

const terrain = {
  sizeX: 0,
  sizeY: 0,
  sizeZ: 0,
  /** 32-bit words in a column. 0 until the first tick, before which the map's size is not known. */
  words: 0,
  solid: new Int32Array(0),
  fluid: new Int32Array(0),
  isRead: new Uint8Array(0),
  /** The heights of the bounce pads in each column that has any. */
  pads: new Map(),
  /** For monsters that break blocks: what is solid once the blocks with these ids are left out. */
  layers: [],
  /** For monsters that open doors, by the doors' tag: what is solid once those are left out. */
  openings: new Map(),
  /** Each piece of furniture with the cells that it fills, listed under each patch of 16 by 16 columns that it touches. */
  furniture: new Map(),
};

function openTerrain() {
  const { x, y, z } = mapShape();
  terrain.sizeX = x;
  terrain.sizeY = y;
  terrain.sizeZ = z;
  terrain.words = Math.ceil(y / 32);
  terrain.solid = new Int32Array(x * z * terrain.words);
  terrain.fluid = new Int32Array(x * z * terrain.words);
  terrain.isRead = new Uint8Array(x * z);
}

function isOnMap(x, z) {
  return x >= 0 && z >= 0 && x < terrain.sizeX && z < terrain.sizeZ;
}

function patchOf(x, z) {
  return (x >> 4) + ((z >> 4) << 12);
}

/** Reads a column unless its copy is current. Returns the steps of work that took. */
function readColumn(x, z) {
  const column = x + z * terrain.sizeX;
  if (terrain.isRead[column]) return 0;
  terrain.isRead[column] = 1;
  const { words, sizeY, pads } = terrain;
  if (pads.size > 0) pads.delete(column);
  for (let word = 0; word < words; word++) {
    const end = Math.min(sizeY, 32 * word + 32);
    let solid = 0;
    let fluid = 0;
    for (let y = 32 * word; y < end; y++) {
      const block = blockAt(x, y, z);
      if (block === 0) continue;
      if (isFluid(block)) fluid |= 1 << y;
      else solid |= 1 << y;
      if (block === BOUNCE_PAD_ID) pads.set(column, [...(pads.get(column) || []), y]);
    }
    terrain.solid[column * words + word] = solid;
    terrain.fluid[column * words + word] = fluid;
  }
  for (const layer of terrain.layers) readLayer(layer, x, z);
  for (const { bits } of terrain.openings.values())
    bits.set(terrain.solid.subarray(column * words, (column + 1) * words), column * words);
  if (terrain.furniture.size > 0) addFurniture(x, z);
  return (sizeY * (1 + terrain.layers.length)) / BLOCKS_READ_PER_STEP;
}

function readLayer({ ids, bits }, x, z) {
  const first = (x + z * terrain.sizeX) * terrain.words;
  bits.fill(0, first, first + terrain.words);
  for (let y = nextBit(terrain.solid, first, 0, 0); y < SKY; y = nextBit(terrain.solid, first, y + 1, 0)) {
    if (!ids.has(blockAt(x, y, z))) bits[first + (y >> 5)] |= 1 << y;
  }
}

function addFurniture(x, z) {
  const first = (x + z * terrain.sizeX) * terrain.words;
  for (const { low, high, entity } of terrain.furniture.get(patchOf(x, z)) || []) {
    if (x < low[0] || x >= high[0] || z < low[2] || z >= high[2]) continue;
    for (let y = low[1]; y < high[1]; y++) {
      terrain.solid[first + (y >> 5)] |= 1 << y;
      for (const { bits } of terrain.layers) bits[first + (y >> 5)] |= 1 << y;
      for (const { doors, bits } of terrain.openings.values()) if (!doors.has(entity)) bits[first + (y >> 5)] |= 1 << y;
    }
  }
}

function isPad(column, y) {
  return terrain.pads.size > 0 && (terrain.pads.get(column) || []).includes(y);
}

/** Whether feet at a height have a bounce pad under any part of a footprint. */
function isOnPad(x, y, z, cells) {
  for (let row = z; terrain.pads.size > 0 && row < z + cells[2]; row++) {
    for (let cell = x; cell < x + cells[0]; cell++) if (isPad(cell + row * terrain.sizeX, y - 1)) return true;
  }
  return false;
}

/**
 * The lowest height from `y` up at which a column has a set bit, or a clear one if `flip` is -1.
 * @param first The column's first word.
 */
function nextBit(bits, first, y, flip) {
  for (let word = y >> 5, mask = -1 << y; word < terrain.words; word++, mask = -1) {
    const found = (bits[first + word] ^ flip) & mask;
    if (found !== 0) return 32 * word + 31 - Math.clz32(found & -found);
  }
  return flip ? Math.max(y, 32 * terrain.words) : SKY;
}

/** Joins the columns under a footprint into one, in which a bit is set if it is set in any of them. */
function mergeColumns(into, bits, x, z, cells) {
  const { words, sizeX } = terrain;
  for (let word = 0; word < words; word++) {
    let merged = 0;
    for (let row = z; row < z + cells[2]; row++) {
      for (let column = x; column < x + cells[0]; column++) merged |= bits[(column + row * sizeX) * words + word];
    }
    into[word] = merged;
  }
}

/** Whether a box, given by its low and high corners, holds any part of a block or of furniture. */
function isBoxBlocked(lowX, lowY, lowZ, highX, highY, highZ) {
  const bottom = Math.max(0, Math.floor(lowY));
  for (let z = Math.floor(lowZ); z < highZ; z++) {
    for (let x = Math.floor(lowX); x < highX; x++) {
      if (terrain.words === 0) {
        for (let y = bottom; y < highY; y++) if (isSolidBlock(x, y, z)) return true;
      } else if (isOnMap(x, z)) {
        readColumn(x, z);
        if (nextBit(terrain.solid, (x + z * terrain.sizeX) * terrain.words, bottom, 0) < highY) return true;
      }
    }
  }
  return false;
}

/** Whether the copy says of a cell what the map says now, as it does when a block only changes colour. */
function isCellCurrent(x, y, z) {
  const column = x + z * terrain.sizeX;
  const word = column * terrain.words + (y >> 5);
  const block = blockAt(x, y, z);
  const solid = (terrain.solid[word] & (1 << y)) !== 0;
  const fluid = (terrain.fluid[word] & (1 << y)) !== 0;
  if (isPad(column, y) !== (block === BOUNCE_PAD_ID)) return false;
  return terrain.isRead[column] === 1 && fluid === isFluid(block) && (solid || fluid) === (block !== 0);
}

// ==== geometry.mjs ====

// Small pieces of arithmetic, on plain numbers: the old editor's own `normalize` is wrong.

const FULL_TURN = 2 * Math.PI;
/**
 * For a field that will hold fractions. V8 stores a plain 0 as a whole number, and throws away its compiled code when
 * the first fraction comes, perhaps in the middle of a fight.
 */
const ZERO = -0;

function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** Math.hypot is many times slower. */
function flatLength(x, z) {
  return Math.sqrt(x * x + z * z);
}

function distanceBetween(a, b) {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** The turn from one angle to another, the short way round. Any angles will do. */
function turnBetween(from, to) {
  return to - from - FULL_TURN * Math.round((to - from) / FULL_TURN);
}

/** The shortest distance between two boxes; 0 if they touch. */
function gapBetween(a, b) {
  const x = Math.max(0, Math.abs(a.x - b.x) - a.halfX - b.halfX);
  const y = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  const z = Math.max(0, Math.abs(a.z - b.z) - a.halfZ - b.halfZ);
  return Math.sqrt(x * x + y * y + z * z);
}

function emptyBox() {
  return { x: 0.5, y: 0.5, z: 0.5, halfX: 0.5, halfZ: 0.5, height: 0.5 };
}

/** A copy of a box's size, standing somewhere else. */
function standBox(into, sized, x, y, z) {
  into.x = x;
  into.y = y;
  into.z = z;
  into.halfX = sized.halfX;
  into.halfZ = sized.halfZ;
  into.height = sized.height;
  return into;
}

/** Where an entity really is. In Arena a model's `position` is its anchor, which need not be its centre. */
function readEntityBox(entity, into) {
  const { position, bounds, anchorOffset, meshScale } = entity;
  into.x = position.x;
  into.y = position.y - bounds.y;
  into.z = position.z;
  into.halfX = bounds.x;
  into.halfZ = bounds.z;
  into.height = 2 * bounds.y;
  if (!anchorOffset || !entity.mesh) return into;
  const x = anchorOffset.x * meshScale.x;
  const y = anchorOffset.y * meshScale.y;
  const z = anchorOffset.z * meshScale.z;
  const { w: axisX, x: axisY, y: axisZ, z: cosine } = entity.meshOrientation;
  const crossX = 2 * (axisY * z - axisZ * y);
  const crossY = 2 * (axisZ * x - axisX * z);
  const crossZ = 2 * (axisX * y - axisY * x);
  into.x -= x + cosine * crossX + axisY * crossZ - axisZ * crossY;
  into.y -= y + cosine * crossY + axisZ * crossX - axisX * crossZ;
  into.z -= z + cosine * crossZ + axisX * crossY - axisY * crossX;
  return into;
}

// ==== nav/heap.mjs ====

// The open list of A*: a binary min-heap of node numbers, in typed arrays.

/** A longer copy of a typed array. */
function resized(array, length) {
  const copy = new (array.constructor)(length);
  copy.set(array.length > length ? array.subarray(0, length) : array);
  return copy;
}

class Heap {
  constructor() {
    this.nodes = new Int32Array(256);
    this.keys = new Float64Array(256);
    this.size = 0;
  }

  push(node, key) {
    if (this.size === this.nodes.length) this.grow();
    const { nodes, keys } = this;
    let place = this.size++;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (keys[parent] <= key) break;
      nodes[place] = nodes[parent];
      keys[place] = keys[parent];
      place = parent;
    }
    nodes[place] = node;
    keys[place] = key;
  }

  /** Takes out the node with the least key. */
  pop() {
    const { nodes, keys } = this;
    const least = nodes[0];
    const size = --this.size;
    const key = keys[size];
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      nodes[place] = nodes[child];
      keys[place] = keys[child];
      place = child;
    }
    nodes[place] = nodes[size];
    keys[place] = key;
    return least;
  }

  grow() {
    this.nodes = resized(this.nodes, 2 * this.size);
    this.keys = resized(this.keys, 2 * this.size);
  }
}

// ==== nav/buckets.mjs ====

// The queue for floods over the whole map. Their distances are small whole numbers that only grow, so a ring of
// buckets, one for each distance, does in constant time what a heap does in logarithmic.

const BUCKET_COUNT = 4096;
/** A move and a toll each count for at most this, so that one step never goes right round the ring. */
const MOST_UNITS = BUCKET_COUNT / 2 - 1;

class BucketQueue {
  constructor() {
    this.firstEntry = new Int32Array(BUCKET_COUNT).fill(-1);
    /** Pairs: a node, then the next entry in its bucket. */
    this.entries = new Int32Array(1024);
    this.used = 0;
    this.spare = -1;
    this.size = 0;
    /** The distance of the node that was taken out last. */
    this.distance = 0;
  }

  clear() {
    while (this.size > 0) this.pop();
    this.distance = 0;
  }

  push(node, distance) {
    let entry = this.spare;
    if (entry >= 0) {
      this.spare = this.entries[entry + 1];
    } else {
      entry = this.used;
      this.used += 2;
      if (entry === this.entries.length) this.entries = resized(this.entries, 2 * entry);
    }
    const bucket = distance & (BUCKET_COUNT - 1);
    this.entries[entry] = node;
    this.entries[entry + 1] = this.firstEntry[bucket];
    this.firstEntry[bucket] = entry;
    this.size++;
  }

  /** False for a node that has been queued again, with a lower distance, since the entry that was just taken out. */
  isAt(distance) {
    return ((distance ^ this.distance) & (BUCKET_COUNT - 1)) === 0;
  }

  pop() {
    const { firstEntry, entries } = this;
    let bucket = this.distance & (BUCKET_COUNT - 1);
    while (firstEntry[bucket] < 0) bucket = ++this.distance & (BUCKET_COUNT - 1);
    const entry = firstEntry[bucket];
    firstEntry[bucket] = entries[entry + 1];
    entries[entry + 1] = this.spare;
    this.spare = entry;
    this.size--;
    return entries[entry];
  }
}

// ==== nav/graph.mjs ====

// The places where a body of one size can stand (nodes), and the moves between them (links), in typed arrays.
// A node is the cell at the lowest x and z of the body's footprint, so a wide body is a point here like any other.

// What a node is like.
const WET = 1;
/** Never entered, but a monster that is thrown here walks out. */
const SHUNNED = 2;
/** At the surface of deep water. */
const AFLOAT = 4;
const TOLLED = 8;
/** Inside blocks that can be broken. */
const WALLED = 16;
/** The block over its ceiling can be broken. */
const SOFT_ROOF = 32;
const REMOVED = 64;
/** On a bounce pad. It counts as tolled too, but the price is in the moves onto it and off it. */
const SPRUNG = 128;

// What a move is.
const WALK = 0;
const LEAP = 1;
const DIVE = 2;

/** A link is its far node, with the number of its move in the bits below. */
const MOVE_BITS = 10;
const MOVE_MASK = (1 << MOVE_BITS) - 1;

class Graph {
  constructor(way) {
    this.way = way;
    this.headroom = way.cells[1];
    /** From a node's cell to the middle of the body that stands there. */
    this.middleX = way.cells[0] / 2;
    this.middleZ = way.cells[2] / 2;
    this.blockCosts = byBlockId([...way.costs, ...way.forbidden.map(forbid)]);
    this.hasTolls = way.costs.length + way.breaks.length > 0 || way.avoidsTowers;
    this.sizeX = way.flies ? 0 : terrain.sizeX;
    this.sizeZ = way.flies ? 0 : terrain.sizeZ;
    this.lowestNode = new Int32Array(this.sizeX * this.sizeZ).fill(-1);
    /** Goes up with every change. */
    this.version = 0;
    this.count = 0;
    this.spareNodes = [];
    this.regions = null;
    this.landmarks = null;

    this.x = new Int16Array(0);
    this.y = new Int16Array(0);
    this.z = new Int16Array(0);
    this.ceiling = new Int16Array(0);
    this.flags = new Uint8Array(0);
    /** A bit for each of the eight directions in which level ground goes on. */
    this.openSides = new Uint8Array(0);
    this.nodeAbove = new Int32Array(0);
    /** The weight added for entering a node. */
    this.toll = new Float64Array(0);
    this.tollUnits = new Uint16Array(0);
    this.firstLink = new Int32Array(0);
    this.linkCount = new Uint8Array(0);
    this.linkRoom = new Uint8Array(0);
    this.capacity = 0;
    this.reserve(Math.ceil(1.1 * this.lowestNode.length));

    /** Each link is listed at both of its ends, even if it can be taken one way only. */
    this.links = new Int32Array(8 * this.capacity);
    this.linksUsed = 0;

    this.moveCount = 0;
    this.moveType = new Uint8Array(MOVE_MASK + 1);
    /** Infinity where the link cannot be taken in that direction. */
    this.moveCost = new Float64Array(MOVE_MASK + 1);
    /** The cost in whole units, there and back; -1 where it cannot be taken. */
    this.unitsThere = new Int16Array(MOVE_MASK + 1);
    this.unitsBack = new Int16Array(MOVE_MASK + 1);
    this.moveByCosts = new Map();
    this.moveByShape = new Map();
  }

  reserve(capacity) {
    this.capacity = capacity;
    this.x = resized(this.x, capacity);
    this.y = resized(this.y, capacity);
    this.z = resized(this.z, capacity);
    this.ceiling = resized(this.ceiling, capacity);
    this.flags = resized(this.flags, capacity);
    this.openSides = resized(this.openSides, capacity);
    this.nodeAbove = resized(this.nodeAbove, capacity);
    if (this.hasTolls) this.toll = resized(this.toll, capacity);
    this.tollUnits = resized(this.tollUnits, capacity);
    this.firstLink = resized(this.firstLink, capacity);
    this.linkCount = resized(this.linkCount, capacity);
    this.linkRoom = resized(this.linkRoom, capacity);
  }

  /** Gives back what the first build did not need, but for some room for edits. */
  trim() {
    this.reserve(Math.ceil(1.03 * this.count) + 256);
    this.links = resized(this.links, Math.ceil(1.03 * this.linksUsed) + 4096);
  }

  /** Where the middle of a body is that stands on a node. */
  centreX(node) {
    return this.x[node] + this.middleX;
  }

  centreZ(node) {
    return this.z[node] + this.middleZ;
  }

  isInside(fence, node) {
    return (
      fence === null ||
      distanceBetween(fence, { x: this.centreX(node), y: this.y[node], z: this.centreZ(node) }) <= fence.range
    );
  }

  /** -1 for an empty column, or one off the map. */
  lowestAt(x, z) {
    return x >= 0 && z >= 0 && x < this.sizeX && z < this.sizeZ ? this.lowestNode[x + z * this.sizeX] : -1;
  }

  /** The highest node of a column that is no higher than `y`, or -1. */
  nodeUnder(x, y, z) {
    let found = -1;
    for (let node = this.lowestAt(x, z); node >= 0 && this.y[node] <= y; node = this.nodeAbove[node]) {
      if ((this.flags[node] & WALLED) === 0) found = node;
    }
    return found;
  }

  nodeAt(x, y, z) {
    let node = this.lowestAt(Math.floor(x), Math.floor(z));
    while (node >= 0 && this.y[node] !== y) node = this.nodeAbove[node];
    return node;
  }

  addNode(x, y, z) {
    if (this.spareNodes.length === 0 && this.count === this.capacity) this.reserve(Math.ceil(1.3 * this.count) + 256);
    const node = this.spareNodes.length > 0 ? (this.spareNodes.pop()) : this.count++;
    this.x[node] = x;
    this.y[node] = y;
    this.z[node] = z;
    return node;
  }

  /** Returns whether the node's links were different before. */
  setLinks(node, links, count) {
    let changed = count !== this.linkCount[node];
    if (count > this.linkRoom[node]) {
      if (this.linksUsed + count > this.links.length)
        this.links = resized(this.links, Math.ceil(1.3 * this.links.length) + count);
      this.firstLink[node] = this.linksUsed;
      this.linkRoom[node] = count;
      this.linksUsed += count;
    }
    const first = this.firstLink[node];
    for (let index = 0; index < count; index++) {
      if (this.links[first + index] !== links[index]) changed = true;
      this.links[first + index] = links[index];
    }
    this.linkCount[node] = count;
    return changed;
  }

  /** The move that leads from one node to another, or -1. */
  moveBetween(from, to) {
    const first = this.firstLink[from];
    for (let index = first; index < first + this.linkCount[from]; index++) {
      const move = this.links[index] & MOVE_MASK;
      if (this.links[index] >>> MOVE_BITS !== to || this.unitsThere[move] < 0) continue;
      return this.flags[to] & REMOVED ? -1 : move;
    }
    return -1;
  }

  /** The number of the move with these costs. */
  moveWith(type, there, back) {
    const costs = `${type} ${there} ${back}`;
    let move = this.moveByCosts.get(costs);
    if (move === undefined) {
      move = this.moveCount++;
      this.moveByCosts.set(costs, move);
      this.moveType[move] = type;
      this.moveCost[move] = there;
      this.unitsThere[move] = this.inUnits(there);
      this.unitsBack[move] = this.inUnits(back);
    }
    return move;
  }

  /** Rounds down, so that a table never overestimates. */
  inUnits(cost) {
    return cost === Infinity ? -1 : Math.min(MOST_UNITS, Math.floor(cost / this.way.unit + 1e-9));
  }
}

function forbid(block) {
  return [block, Infinity];
}

// ==== nav/locate.mjs ====

// From a position to the node that stands for it.

/** A player stays on a ledge while any part of their box is over it. */
const LEDGE_OVERHANG = 0.45;

/** The node whose cell holds the middle of a body, at or under its feet. -1 if there is none. */
function nodeHolding(graph, x, y, z) {
  // Furniture counts as whole blocks, so feet on top of it can be most of a block under their node.
  const node = graph.nodeUnder(Math.floor(x - graph.middleX + 0.5), y + 0.95, Math.floor(z - graph.middleZ + 0.5));
  return node >= 0 && y < graph.ceiling[node] ? node : -1;
}

/**
 * The best node for a point that may be in the air, on the very edge of a ledge or too near a wall for a wide body.
 * Whole numbers name a cell. -1 if the point is inside a block or over nothing.
 */
function nodeNear(graph, point) {
  const { cells } = graph.way;
  const isCell = Number.isInteger(point.x) && Number.isInteger(point.z);
  const x = isCell ? point.x + 0.5 : point.x;
  const z = isCell ? point.z + 0.5 : point.z;
  // A body of odd width stands on the middle of a named cell, and one of even width on its corner.
  const centreX = (x + point.x) / 2;
  const centreZ = (z + point.z) / 2;
  let best = -1;
  let least = Infinity;
  for (let row = Math.floor(z - LEDGE_OVERHANG) - cells[2] + 1; row < z + LEDGE_OVERHANG; row++) {
    for (let cell = Math.floor(x - LEDGE_OVERHANG) - cells[0] + 1; cell < x + LEDGE_OVERHANG; cell++) {
      const node = graph.nodeUnder(cell, point.y + 0.5, row);
      if (node < 0 || point.y >= graph.ceiling[node]) continue;
      const depth = Math.abs(point.y - graph.y[node]);
      const offCentre = Math.abs(cell + graph.middleX - centreX) + Math.abs(row + graph.middleZ - centreZ);
      const isBeside = cell > x || cell + cells[0] <= x || row > z || row + cells[2] <= z;
      if (isBeside && depth > 0.5) continue;
      const badness = 100 * Math.round(depth) + (graph.flags[node] & SHUNNED ? 50 : 0) + offCentre;
      if (badness >= least) continue;
      least = badness;
      best = node;
    }
  }
  return best;
}

/** Where the feet of a body are that stands on a node. */
function feetAt(graph, node) {
  return { x: graph.x[node] + graph.middleX, y: graph.y[node], z: graph.z[node] + graph.middleZ };
}

/** Stands a copy of a body on a node. */
function boxOnNode(into, body, node) {
  const { graph } = body;
  return standBox(into, body, graph.centreX(node), graph.y[node], graph.centreZ(node));
}

// ==== nav/budget.mjs ====

// Route finding shares the tick with the whole map, so its work is counted and long jobs go on in the next tick.
// One step is about the work of expanding one node in A*. A clock would make runs unrepeatable.

/** No job does more than this between two looks at the budget. */
const LONGEST_STRETCH = 200;

const budget = { perTick: 0, left: 0, reserved: 0, spentEver: 0, spentLastTick: 0 };

function refillBudget() {
  budget.left = budget.perTick;
  budget.reserved = 0;
}

function closeBudget() {
  budget.spentLastTick = budget.perTick - budget.left;
  budget.reserved = budget.perTick;
}

/** Lets the next job spend this many steps at most, so that it cannot starve the jobs after it. */
function allowSteps(steps) {
  budget.reserved = Math.max(0, budget.left - steps - LONGEST_STRETCH);
}

function stepsAllowed() {
  return budget.left - budget.reserved - LONGEST_STRETCH;
}

function spendSteps(steps) {
  budget.left -= steps;
  budget.spentEver += steps;
}

/** Runs work that the map's own code asked for and is waiting on. */
function outsideBudget(job) {
  const { left, reserved } = budget;
  budget.left = 1e15;
  budget.reserved = 0;
  try {
    return job();
  } finally {
    budget.left = left;
    budget.reserved = reserved;
  }
}

function setBudget(steps) {
  budget.perTick = steps;
}

// ==== nav/moves.mjs ====

// Links each node to its neighbours, by moves that a body can really make.

/** The eight directions, in the order of their bits in `openSides`: four along axes, then four diagonals. */
const SIDE_X = [1, -1, 0, 0, 1, -1, 1, -1];
const SIDE_Z = [0, 0, 1, -1, 1, 1, -1, -1];
const ALL_SIDES = 255;

/** A monster that is in a place it shuns takes the shortest way out. */
const SHUNNED_FACTOR = 8;
/** A move onto a bounce pad or off one counts as this many blocks more: about the most that a table can hold. */
const PAD_BLOCKS = 64;
const BAD_GROUND = SHUNNED | TOLLED;
const PRICED_FLAGS = WET | SHUNNED | AFLOAT;
const STEP = 0;
const DIAGONAL = 1;
const STEP_UNDER_SOFT_ROOF = 2;
const STRAIGHT_DOWN = 3;

const foundLinks = { links: new Int32Array(255), count: 0 };
const levelNeighbours = new Int32Array(4);

/** Optional features that add links to the node in hand. */
const linkRules = [];

function addLink(node, move) {
  if (move >= 0 && foundLinks.count < foundLinks.links.length) {
    foundLinks.links[foundLinks.count++] = (node << MOVE_BITS) | move;
  }
}

/** Brings a node's links up to date. Returns whether they changed. */
function linkNode(graph, node) {
  const { y, ceiling, flags, nodeAbove, headroom } = graph;
  const x = graph.x[node];
  const z = graph.z[node];
  const own = flags[node];
  // A body may brush past bad ground only if it is on such ground already.
  const closed = WALLED | (BAD_GROUND & ~own);
  let open = 0;
  foundLinks.count = 0;
  for (let side = 0; side < 4; side++) {
    levelNeighbours[side] = -1;
    for (let other = graph.lowestAt(x + SIDE_X[side], z + SIDE_Z[side]); other >= 0; other = nodeAbove[other]) {
      // A step needs the body's whole height free above the upper floor, on the lower side as well.
      const needed = Math.max(y[node], y[other]) + headroom;
      const lacking = needed - Math.min(ceiling[node], ceiling[other]);
      if (lacking <= 0) addLink(other, moveOf(graph, STEP, node, other));
      else if (lacking === 1 && isRoofSoft(graph, node, needed) && isRoofSoft(graph, other, needed)) {
        addLink(other, moveOf(graph, STEP_UNDER_SOFT_ROOF, node, other));
      }
      if (y[other] !== y[node] || flags[other] & WALLED) continue;
      levelNeighbours[side] = other;
      if ((flags[other] & closed) === 0) open |= 1 << side;
    }
  }
  for (let side = 4; side < 8 && (own & WALLED) === 0; side++) {
    const alongX = levelNeighbours[SIDE_X[side] > 0 ? 0 : 1];
    const alongZ = levelNeighbours[SIDE_Z[side] > 0 ? 2 : 3];
    if (alongX < 0 || alongZ < 0) continue;
    const other = graph.nodeUnder(x + SIDE_X[side], y[node], z + SIDE_Z[side]);
    if (other < 0 || y[other] !== y[node]) continue;
    if ((flags[alongX] | flags[alongZ]) & BAD_GROUND & ~(own & flags[other])) continue;
    addLink(other, moveOf(graph, DIAGONAL, node, other));
    if ((flags[other] & closed) === 0) open |= 1 << side;
  }
  if (own & WET) linkDives(graph, node);
  for (const rule of linkRules) rule(graph, node);
  graph.openSides[node] = open;
  spendSteps(1.5);
  return graph.setLinks(node, foundLinks.links, foundLinks.count);
}

function isRoofSoft(graph, node, needed) {
  return graph.ceiling[node] >= needed || (graph.flags[node] & SOFT_ROOF) !== 0;
}

/** Joins the surface of deep water to the bottom under it. */
function linkDives(graph, node) {
  const afloat = graph.flags[node] & AFLOAT;
  const other = afloat ? graph.nodeUnder(graph.x[node], graph.y[node] - 1, graph.z[node]) : graph.nodeAbove[node];
  if (other >= 0 && (afloat || graph.flags[other] & AFLOAT)) addLink(other, moveOf(graph, STRAIGHT_DOWN, node, other));
}

/** The number of a move, or -1 if it can be made in neither direction. */
function moveOf(graph, shape, from, to) {
  const rise = graph.y[to] - graph.y[from];
  const fromFlags = graph.flags[from] & PRICED_FLAGS;
  const toFlags = graph.flags[to] & PRICED_FLAGS;
  const sprung = (graph.flags[from] | graph.flags[to]) & SPRUNG ? 1 : 0;
  const key = (rise << 9) | (sprung << 8) | (fromFlags << 5) | (toFlags << 2) | shape;
  let move = graph.moveByShape.get(key);
  if (move === undefined) {
    const surcharge = sprung * PAD_BLOCKS * graph.way.weights.straight;
    const there = surcharge + priceOf(graph.way, shape, rise, fromFlags, toFlags);
    const back = surcharge + priceOf(graph.way, shape, -rise, toFlags, fromFlags);
    move = Math.min(there, back) < Infinity ? graph.moveWith(shape === STRAIGHT_DOWN ? DIVE : WALK, there, back) : -1;
    graph.moveByShape.set(key, move);
  }
  return move;
}

function priceOf({ weights, climb, drop, breaks, water }, shape, rise, from, to) {
  if (to & SHUNNED && !(from & SHUNNED)) return Infinity;
  if (shape === STRAIGHT_DOWN) return weights.water * Math.abs(rise);
  // A swimmer's feet are a block under the surface, which is what a climb or a drop is measured from.
  if (rise > climb + (from & AFLOAT ? 1 : 0) || -rise > drop + (to & AFLOAT ? 1 : 0)) return Infinity;
  const wet = to & WET && water !== "avoid";
  let price = wet ? weights.water : weights.straight;
  if (shape === DIAGONAL) price = wet ? weights.waterDiagonal : weights.diagonal;
  if (rise !== 0) price = Math.max(rise > 0 ? rise * weights.up : -rise * weights.down, wet ? weights.water : 0);
  if (shape === STEP_UNDER_SOFT_ROOF) price += Math.max(...breaks.map(([, cost]) => cost));
  return to & SHUNNED ? price * SHUNNED_FACTOR : price;
}

// ==== nav/shortcut.mjs ====

// Whether a body can walk a straight line, which is what takes the zigzags out of a route.
// The line may go up and down single steps, but the body touches no wall and overhangs no hole.

const GROUND_FLAGS = WET | SHUNNED | AFLOAT | TOLLED | WALLED;
const CORNER_CLEARANCE = 0.04;

/** What the last line that could be walked was like. */
const line = { end: -1, steps: 0, rises: false };

/** The node in the next column that is at most one step away, both ways, and on the same kind of ground; or -1. */
function strideFrom(graph, node, alongX, alongZ) {
  const { y, ceiling, flags } = graph;
  const floor = y[node];
  let other = graph.lowestAt(graph.x[node] + alongX, graph.z[node] + alongZ);
  for (; other >= 0 && y[other] <= floor + 1; other = graph.nodeAbove[other]) {
    if (y[other] < floor - 1 || (flags[other] & GROUND_FLAGS) !== (flags[node] & (WET | AFLOAT))) continue;
    if (y[other] === floor) return other;
    const room = Math.min(ceiling[node], ceiling[other]) - Math.max(floor, y[other]);
    if (room >= graph.headroom && graph.way.climb > 0 && graph.way.drop > 0) return other;
  }
  return -1;
}

/**
 * Sweeps the body along a line, one slab of cells at a time, across the axis on which the line is longer.
 * @param start The node that the body stands on.
 * @param mostSteps How many changes of height the line may have.
 */
function canWalkLine(footprint, start, fromX, fromZ, toX, toZ, mostSteps) {
  const { graph } = footprint;
  const { y, ceiling, openSides } = graph;
  if (graph.flags[start] & (SHUNNED | TOLLED | WALLED)) return false;
  // From here on a node's cell spans 0 to 1, and a body of any size is a small square.
  const startX = Math.min(Math.max(fromX - graph.middleX + 0.5, graph.x[start]), graph.x[start] + 0.999);
  const startZ = Math.min(Math.max(fromZ - graph.middleZ + 0.5, graph.z[start]), graph.z[start] + 0.999);
  const endX = toX - graph.middleX + 0.5;
  const endZ = toZ - graph.middleZ + 0.5;
  const byX = Math.abs(endX - startX) >= Math.abs(endZ - startZ);
  const from = byX ? startX : startZ;
  const length = Math.abs((byX ? endX : endZ) - from);
  const forward = (byX ? endX : endZ) >= from ? 1 : -1;
  const acrossFrom = byX ? startZ : startX;
  const slope = length > 0 ? ((byX ? endZ : endX) - acrossFrom) / length : 0;
  const halfAlong = byX ? footprint.halfX - graph.middleX + 0.5 : footprint.halfZ - graph.middleZ + 0.5;
  const halfAcross = byX ? footprint.halfZ - graph.middleZ + 0.5 : footprint.halfX - graph.middleX + 0.5;
  const slabs = Math.abs(Math.floor(byX ? endX : endZ) - Math.floor(from));
  const lastAcross = Math.floor(byX ? endZ : endX);

  let node = start;
  let across = Math.floor(acrossFrom);
  let exit = forward > 0 ? Math.floor(from) + 1 - from : from - Math.floor(from);
  let steps = 0;
  let rises = false;
  let cameFrom = y[start];
  let floorBefore = y[start];
  let ceilingBefore = ceiling[start];
  for (let slab = 0; ; slab++, exit++) {
    const entered = node;
    const enteredAcross = across;
    across = slab === slabs ? lastAcross : Math.floor(acrossFrom + slope * exit);
    if (across !== enteredAcross) {
      const side = across > enteredAcross ? 1 : -1;
      across = enteredAcross + side;
      node = strideFrom(graph, node, byX ? 0 : side, byX ? side : 0);
      if (node < 0) return false;
      if (y[node] !== y[entered]) steps++;
    }
    let highestFloor = Math.max(y[entered], y[node]);
    let lowestCeiling = Math.min(ceiling[entered], ceiling[node]);
    if (y[node] > y[entered]) rises = true;

    // A body that is flush with a wall may set off along it, but further on it keeps clear of corners.
    const reach = halfAcross + (slab === 0 || slab === slabs ? -0.01 : CORNER_CLEARANCE);
    const nearAcross = acrossFrom + slope * Math.max(0, exit - 1 - halfAlong);
    const farAcross = acrossFrom + slope * Math.min(length, exit + halfAlong);
    for (let side = -1; side <= 1; side += 2) {
      const outermost = side * (across - enteredAcross) > 0 ? node : entered;
      const edge = side < 0 ? Math.min(nearAcross, farAcross) - reach : Math.max(nearAcross, farAcross) + reach;
      const overhangs = side < 0 ? edge < Math.min(across, enteredAcross) : edge > Math.max(across, enteredAcross) + 1;
      if (!overhangs || (openSides[outermost] === ALL_SIDES && steps === 0)) continue;
      const beside = strideFrom(graph, outermost, byX ? 0 : side, byX ? side : 0);
      if (beside < 0) return false;
      if (y[beside] > y[outermost]) rises = true;
      highestFloor = Math.max(highestFloor, y[beside]);
      lowestCeiling = Math.min(lowestCeiling, ceiling[beside]);
    }
    // The body is in two slabs at once, and must fit between the highest floor and the lowest ceiling of both.
    if (Math.min(lowestCeiling, ceilingBefore) - Math.max(highestFloor, floorBefore) < graph.headroom) return false;
    // It meets all the cells of a slab at about the same time, and jumps one block at a time.
    if (steps > mostSteps || highestFloor > cameFrom + 1) return false;
    if (slab === slabs) break;
    floorBefore = highestFloor;
    ceilingBefore = lowestCeiling;

    cameFrom = y[node];
    node = strideFrom(graph, node, byX ? forward : 0, byX ? 0 : forward);
    if (node < 0) return false;
    if (y[node] !== cameFrom) steps++;
    if (y[node] > cameFrom) rises = true;
  }
  line.end = node;
  line.steps = steps;
  line.rises = rises;
  return true;
}

/**
 * The index of the farthest node of a route that the body can walk straight to, or `leg` if there is none beyond it.
 * The line takes no more steps up and down than the route, so it keeps to the step weights. It is left in `line`.
 * @param stepsToLeg The changes of height on the way to `route[leg]`.
 */
function farthestShortcut(footprint, start, x, z, route, leg, last, stepsToLeg) {
  const { graph } = footprint;
  let reached = leg;
  let blocked = last + 1;
  let steps = 0;
  let rises = false;
  for (let index = last; index > reached; index = (reached + blocked) >> 1) {
    let allowed = stepsToLeg;
    for (let at = leg; at < index; at++) if (graph.y[route[at]] !== graph.y[route[at + 1]]) allowed++;
    const node = route[index];
    const toX = graph.x[node] + graph.middleX;
    if (canWalkLine(footprint, start, x, z, toX, graph.z[node] + graph.middleZ, allowed) && line.end === node) {
      reached = index;
      steps = line.steps;
      rises = line.rises;
    } else {
      blocked = index;
    }
  }
  line.end = route[reached];
  line.steps = steps;
  line.rises = rises;
  return reached;
}

// ==== nav/nearby.mjs ====

// Small searches round a node, which are over at once.

const nearbyHeap = new Heap();
const bottlenecks = new WeakMap();

/**
 * Dijkstra's search, in blocks, that breaks nothing. It takes no diagonal, which would lead between two who stand corner
 * to corner. Returns the node that each was reached from.
 * @param tollOf Infinity bars a node.
 * @param visit Returns whether to go on.
 */
function searchNearby(graph, start, tollOf, estimate, visit) {
  const { links, firstLink, linkCount, moveCost, unitsBack, flags, hasTolls, toll } = graph;
  const costs = new Map([[start, 0]]);
  const parents = new Map();
  nearbyHeap.size = 0;
  nearbyHeap.push(start, 0);
  while (nearbyHeap.size > 0) {
    const node = nearbyHeap.pop();
    const blocks = (costs.get(node));
    if (blocks < 0) continue;
    if (!visit(node, blocks)) break;
    costs.set(node, -1);
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const next = links[index] >>> MOVE_BITS;
      const move = links[index] & MOVE_MASK;
      if (graph.x[next] !== graph.x[node] && graph.z[next] !== graph.z[node]) continue;
      const known = costs.get(next);
      let through = blocks + (moveCost[move] + (hasTolls ? toll[next] : 0)) / graph.way.weights.straight;
      if (flags[next] & (SHUNNED | WALLED) || (known !== undefined && through >= known)) continue;
      through += tollOf(next, unitsBack[move] < 0);
      if (through >= (known === undefined ? Infinity : known)) continue;
      costs.set(next, through);
      parents.set(next, node);
      nearbyHeap.push(next, through + estimate(next));
    }
  }
  return parents;
}

/**
 * Visits the nodes that can be walked to and back from, nearest first.
 * @param visit Returns whether to go on.
 */
function visitNearby(graph, start, tollOf, visit) {
  searchNearby(
    graph,
    start,
    (node, isOneWay) => (isOneWay ? Infinity : tollOf(node)),
    () => 0,
    visit,
  );
}

/** Empty if none is found among `mostNodes`. */
function routeNearby(graph, start, goal, tollOf, mostNodes) {
  const { x, z } = graph;
  let left = mostNodes;
  const estimate = (node) => Math.abs(x[node] - x[goal]) + Math.abs(z[node] - z[goal]);
  const parents = searchNearby(graph, start, tollOf, estimate, (node) => node !== goal && left-- > 0);
  const route = [];
  if (!parents.has(goal)) return [];
  for (let node = goal; node !== start; node = (parents.get(node))) route.push(node);
  return [start, ...route.reverse()];
}

/** Whether a node is in a door, on a bridge or the like, or at the mouth of one. */
function isBottleneck(graph, node) {
  if (graph.openSides[node] === ALL_SIDES) return false;
  const known = bottlenecks.get(graph) || { version: -1, byNode: new Map() };
  if (known.version !== graph.version) {
    known.version = graph.version;
    known.byNode.clear();
    bottlenecks.set(graph, known);
  }
  let isOne = known.byNode.get(node);
  if (isOne === undefined) {
    isOne = findBottleneck(graph, node);
    known.byNode.set(node, isOne);
  }
  return isOne;
}

function findBottleneck(graph, node) {
  for (let side = 0; side < 4; side++) {
    const next = strideFrom(graph, node, SIDE_X[side], SIDE_Z[side]);
    if (next >= 0 && (isNarrow(graph, next, side) || isNarrow(graph, node, side))) return true;
  }
  return false;
}

/** Whether no more than two can go abreast towards one side. */
function isNarrow(graph, node, side) {
  let width = 1;
  for (let hand = -1; hand <= 1; hand += 2) {
    const [x, z] = [hand * SIDE_Z[side], hand * SIDE_X[side]];
    for (let beside = strideFrom(graph, node, x, z); beside >= 0 && width < 3; width++)
      beside = strideFrom(graph, beside, x, z);
  }
  return width < 3;
}

// ==== nav/regions.mjs ====

// Tells at once that a goal cannot be reached, where a search would first flood the whole map.
// Nodes joined by two-way links form a region, and drops lead from one region to another. A new link is added at
// once. A lost one is not taken out, so an answer may be a wrong "maybe" until the next survey, but never a wrong "no".

const MOST_REGIONS_VISITED = 2000;
const NODES_PER_STRETCH = 256;

class Regions {
  constructor(graph) {
    this.graph = graph;
    /** A forest of disjoint sets: a node's parent, or at a root the region's size as a negative number. */
    this.parent = new Int32Array(graph.capacity).fill(-1);
    /** For a region's root, a node of each region that drops into it. */
    this.feeders = new Map();
    /** A node of the largest region. */
    this.largest = 0;
    /** For a goal's region, every region that leads to it; null if there are too many to list. */
    this.sources = new Map();
  }

  /** Takes in the whole graph, in slices. */
  *survey() {
    for (const oneWay of [false, true]) {
      for (let first = 0; first < this.graph.count; first += NODES_PER_STRETCH) {
        while (stepsAllowed() <= 0) yield;
        const end = Math.min(first + NODES_PER_STRETCH, this.graph.count);
        for (let node = first; node < end; node++) this.addLinks(node, oneWay);
        spendSteps((end - first) / 3);
      }
    }
  }

  /** Takes in a node whose links have changed. */
  update(node) {
    this.addLinks(node, false);
    this.addLinks(node, true);
    this.sources.clear();
  }

  addLinks(node, oneWay) {
    const { links, unitsThere, unitsBack, firstLink, linkCount } = this.graph;
    let region = this.regionOf(node);
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const move = links[index] & MOVE_MASK;
      if (unitsThere[move] < 0 || unitsBack[move] < 0 !== oneWay) continue;
      const other = this.regionOf(links[index] >>> MOVE_BITS);
      if (other === region) continue;
      if (oneWay) this.feeders.set(other, (this.feeders.get(other) || new Set()).add(region));
      else region = this.join(region, other);
    }
  }

  join(a, b) {
    const { parent, feeders } = this;
    const root = parent[a] <= parent[b] ? a : b;
    const child = root === a ? b : a;
    parent[root] += parent[child];
    parent[child] = root;
    if (parent[root] < parent[this.largest] || parent[this.largest] >= 0) this.largest = root;
    const moved = feeders.size > 0 && feeders.get(child);
    if (moved) {
      const kept = feeders.get(root) || new Set();
      for (const feeder of moved) kept.add(feeder);
      feeders.set(root, kept).delete(child);
    }
    return root;
  }

  regionOf(node) {
    if (node >= this.parent.length)
      this.parent = resized(this.parent, this.graph.capacity).fill(-1, this.parent.length);
    const { parent } = this;
    let root = node;
    while (parent[root] >= 0) root = parent[root];
    if (root !== node) parent[node] = root;
    return root;
  }

  sizeAround(node) {
    const region = this.regionOf(node);
    return -this.parent[region];
  }

  mayReach(from, to) {
    const start = this.regionOf(from);
    const goal = this.regionOf(to);
    if (start === goal) return true;
    if (!this.feeders.has(goal)) return false;
    let sources = this.sources.get(goal);
    if (sources === undefined) {
      if (this.sources.size > 64) this.sources.clear();
      sources = this.listSources(goal);
      this.sources.set(goal, sources);
    }
    return sources === null || sources.has(start);
  }

  listSources(goal) {
    const sources = new Set([goal]);
    for (const region of sources) {
      for (const feeder of this.feeders.get(region) || []) sources.add(this.regionOf(feeder));
      if (sources.size > MOST_REGIONS_VISITED) return null;
    }
    return sources;
  }
}

/** False only if there is certainly no route. */
function mayReach(graph, from, to) {
  return graph.regions === null || graph.regions.mayReach(from, to);
}

// ==== nav/descent.mjs ====

// The first try at a route: always take the link that loses least against the estimate, and never look back.
// The estimate is never too high, so a route that costs hardly more than it needs no search to prove it good.

/** Tables are rounded, so a link that loses less than this share of its cost loses nothing. */
const ROUNDING_SHARE = 0.02;

/**
 * Returns the route's cost and leaves it in `parent`; or returns -1 if it costs too much or is too long.
 * @param slack How many times the first estimate the route may cost.
 */
function descend(graph, estimate, parent, start, goal, slack, mostMoves) {
  const { links, firstLink, linkCount, moveCost, toll, hasTolls } = graph;
  let left = estimate.from(start);
  const allowed = left * slack;
  let cost = 0;
  let node = start;
  let moves = 0;
  // The link that was taken last is the likeliest to be good again.
  let slot = 0;
  parent[start] = -1;
  for (; node !== goal && moves < mostMoves && cost + left <= allowed; moves++) {
    const first = firstLink[node];
    const count = linkCount[node];
    let best = -1;
    let bestStep = Infinity;
    let bestLeft = Infinity;
    for (let tries = count; tries > 0; tries--, slot++) {
      if (slot >= count) slot = 0;
      const link = links[first + slot];
      const next = link >>> MOVE_BITS;
      const nextLeft = estimate.from(next);
      const step = moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] : 0);
      if (nextLeft >= left || step + nextLeft >= bestStep + bestLeft) continue;
      best = next;
      bestStep = step;
      bestLeft = nextLeft;
      if (step * (1 - ROUNDING_SHARE) + nextLeft <= left) break;
    }
    if (best >= 0) parent[best] = node;
    node = best;
    cost += bestStep;
    left = bestLeft;
  }
  spendSteps(moves / 3);
  return node === goal && cost <= allowed ? cost : -1;
}

// ==== nav/landmarks.mjs ====

// Distances from and to a few far-flung nodes, which give A* an estimate that knows about walls and stairs.
// If a landmark is 100 from the goal and 30 from here, then here is at least 70 from the goal (Goldberg and Harrelson's
// ALT). That holds for any table in which no link climbs by more than it costs. A lost link cannot spoil that, and a
// new one is mended by lowering the distances beyond it. A table is not used while it is being mended.

const FAR = 65535;
const LEAST_LANDMARKS = 6;
/** Each landmark makes routes a little quicker to find, and costs a flood or two and four bytes a node. */
const FLOODED_NODES = 1.8e6;
const MOST_LANDMARKS = 40;
const FLOOD_NODES_PER_STEP = 3;
const FLOOD_STRETCH = 400;
/** After more changes than this, measuring afresh is quicker than mending. */
const MOST_CHANGES = 20000;

// The states of a table.
const UNMEASURED = 0;
const UNMENDED = 1;
const USABLE = 2;

class Landmarks {
  constructor(graph) {
    this.graph = graph;
    const floods = FLOODED_NODES / graph.capacity;
    const most = Math.min(MOST_LANDMARKS, graph.way.mirrorUnits === null ? floods / 2 : floods);
    /** Even tables hold distances from a landmark, and odd ones distances to it. */
    this.tableCount = 2 * Math.floor(Math.max(LEAST_LANDMARKS, most));
    /** The tables lie end to end, each this long. */
    this.tableLength = graph.capacity;
    this.entries = new Uint16Array(this.tableLength * this.tableCount);
    this.states = new Uint8Array(this.tableCount);
    this.changed = [];
    this.queue = new BucketQueue();
  }

  entriesOf(table) {
    return this.entries.subarray(table * this.tableLength, (table + 1) * this.tableLength);
  }

  /** Called for a new node, whose number may have been another's. */
  forget(node) {
    const { graph, tableCount } = this;
    if (node >= this.tableLength) {
      const entries = new Uint16Array(graph.capacity * tableCount);
      for (let table = 0; table < tableCount; table++) entries.set(this.entriesOf(table), table * graph.capacity);
      this.entries = entries;
      this.tableLength = graph.capacity;
    }
    for (let table = 0; table < tableCount; table++) this.entries[table * this.tableLength + node] = FAR;
  }

  /** Called for a node whose links or toll have changed. */
  update(node) {
    const isSwamped = this.changed.push(node) > MOST_CHANGES;
    if (isSwamped) this.changed = [];
    const { states } = this;
    for (let table = 0; table < states.length; table++)
      states[table] = Math.min(states[table], isSwamped ? UNMEASURED : UNMENDED);
  }

  isMeasured() {
    return !this.states.includes(UNMEASURED);
  }

  /** Chooses landmarks, each far from those before it, and measures their tables. */
  *measure(regions) {
    const { graph, states } = this;
    const { count } = graph;
    const remoteness = new Float32Array(count);
    let landmark = regions.largest;
    yield* inSlices(count, (first, end) => markRegion(regions, landmark, remoteness, first, end));
    // The first flood only finds a node on the rim.
    states[0] = UNMEASURED;
    yield* this.floodFrom(landmark, 0);
    for (let table = 0; table < this.tableCount; table += 2) {
      const before = Math.max(0, table - 2);
      landmark = 0;
      yield* inSlices(count, (first, end) => {
        landmark = findRemotest(remoteness, this.entriesOf(before), first, end, landmark);
      });
      if (table === 0) yield* inSlices(count, (first, end) => markRegion(regions, landmark, remoteness, first, end));
      const { changed } = this;
      const { version } = graph;
      states.fill(UNMEASURED, table, table + 2);
      yield* this.floodFrom(landmark, table);
      if (graph.way.mirrorUnits !== null)
        yield* inSlices(graph.count, (first, end) => this.mirror(table, landmark, first, end));
      // A table that was edited while it was measured is no use as a mirror.
      if (graph.way.mirrorUnits === null || graph.version !== version) yield* this.floodFrom(landmark, table + 1);
      if (changed === this.changed) states.fill(UNMENDED, table, table + 2);
      yield* this.mend();
    }
  }

  *floodFrom(landmark, table) {
    this.entriesOf(table).fill(FAR)[landmark] = 0;
    this.queue.clear();
    this.queue.push(landmark, 0);
    yield* this.floodOn(table);
  }

  *floodOn(table) {
    while (this.queue.size > 0) {
      while (stepsAllowed() <= 0) yield;
      floodStretch(this.graph, this.queue, this.entriesOf(table), table & 1);
    }
  }

  /** Where every move can be taken back, the way to a landmark is the way from it, but for the change in height. */
  mirror(table, landmark, first, end) {
    const from = this.entriesOf(table);
    const to = this.entriesOf(table + 1);
    const { y } = this.graph;
    const unitsPerBlock = this.graph.way.mirrorUnits || 0;
    // The tables stop at FAR. Cut off somewhat sooner, the mirrored one is right wherever it is not cut off.
    const limit = Math.max(0, FAR - Math.abs(unitsPerBlock) * terrain.sizeY);
    for (let node = first; node < end; node++) {
      to[node] = Math.min(limit, Math.max(0, from[node] - unitsPerBlock * (y[node] - y[landmark])));
    }
  }

  /** Makes the measured tables right again after edits. */
  *mend() {
    const { changed, states } = this;
    const count = changed.length;
    for (let table = 0; table < this.tableCount; table++) {
      if (states[table] !== UNMENDED) continue;
      this.queue.clear();
      for (let index = 0; index < count; index++) {
        while (stepsAllowed() <= 0) yield;
        this.seed(changed[index], table);
      }
      yield* this.floodOn(table);
      if (changed === this.changed && changed.length === count) states[table] = USABLE;
    }
    changed.splice(0, count);
  }

  /** Lowers a changed node to what its links allow, and queues it so that its neighbours follow. */
  seed(node, table) {
    const { entries, queue } = this;
    const { links, firstLink, linkCount, tollUnits, unitsThere, unitsBack } = this.graph;
    const inward = table & 1 ? unitsThere : unitsBack;
    const first = table * this.tableLength;
    let distance = entries[first + node];
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const other = links[index] >>> MOVE_BITS;
      const units = inward[links[index] & MOVE_MASK];
      if (units >= 0)
        distance = Math.min(distance, entries[first + other] + units + tollUnits[table & 1 ? other : node]);
    }
    entries[first + node] = distance;
    if (queue.size === 0 || distance < queue.distance) queue.distance = distance;
    queue.push(node, distance);
    spendSteps(0.5);
  }
}

/** One stretch of Dijkstra's flood. A node that comes out of the queue too early is only lowered again later. */
function floodStretch(graph, queue, distances, backwards) {
  const { links, firstLink, linkCount, tollUnits, hasTolls } = graph;
  const moveUnits = backwards ? graph.unitsBack : graph.unitsThere;
  let taken = 0;
  for (; taken < FLOOD_STRETCH && queue.size > 0; taken++) {
    const node = queue.pop();
    if (!queue.isAt(distances[node])) continue;
    const distance = distances[node] + (hasTolls && backwards ? tollUnits[node] : 0);
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const link = links[index];
      const other = link >>> MOVE_BITS;
      const units = moveUnits[link & MOVE_MASK];
      const through = distance + units + (hasTolls && !backwards ? tollUnits[other] : 0);
      if (through >= distances[other] || units < 0) continue;
      distances[other] = through;
      queue.push(other, through);
    }
  }
  spendSteps(taken / FLOOD_NODES_PER_STEP);
}

/** Only a node of the largest region can be a landmark. */
function markRegion(regions, member, remoteness, first, end) {
  const region = regions.regionOf(member);
  for (let node = first; node < end; node++) remoteness[node] = regions.regionOf(node) === region ? 0 : -Infinity;
}

/**
 * Takes in one more landmark's distances, and returns the node that is now the most remote. Landmarks repel each
 * other like charges, which spreads them along the rim, where they help more than in the middle.
 */
function findRemotest(remoteness, distances, first, end, best) {
  for (let node = first; node < end; node++) {
    remoteness[node] -= 1 / Math.sqrt(distances[node]);
    if (remoteness[node] > remoteness[best]) best = node;
  }
  return best;
}

/** Runs a light job over all nodes, within the budget. */
function* inSlices(count, job) {
  for (let first = 0; first < count; first += 4096) {
    while (stepsAllowed() <= 0) yield;
    job(first, Math.min(count, first + 4096));
    spendSteps(Math.min(count - first, 4096) / 32);
  }
}

// ==== nav/estimate.mjs ====

// A* is only as quick as its estimate of what is left. This one is the best of the straight way and of what the
// landmarks say, and never too high.

/** Each further table makes the estimate a little better and every node a little slower. */
const TABLES_CONSULTED = 6;
const tableGains = new Int32Array(TABLES_CONSULTED);

/** Math.min for whole numbers, without a branch. Which is less is a toss-up here, and a wrong guess is dear. */
function lesser(a, b) {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

class Estimate {
  constructor(graph) {
    this.graph = graph;
    this.goalX = 0;
    this.goalY = 0;
    this.goalZ = 0;
    this.entries = new Uint16Array(0);
    this.tableCount = 0;
    /** Three numbers for each table in use: where it starts, the goal's entry, and 1 or -1 for the way it slopes. */
    this.chosen = new Int32Array(3 * TABLES_CONSULTED);
  }

  /** Estimates the straight way to a cell, with no landmarks. */
  aimAt(x, y, z) {
    this.goalX = x;
    this.goalY = y;
    this.goalZ = z;
    this.tableCount = 0;
  }

  /** Picks the landmark tables that say the most about a pair of nodes. */
  consultLandmarks(start, goal) {
    const { landmarks, flags } = this.graph;
    // A mirrored table knows nothing of the one-way links out of shunned ground.
    if (landmarks === null || flags[start] & SHUNNED) return;
    const { entries, tableLength, states } = landmarks;
    const { chosen } = this;
    let count = 0;
    for (let table = 0; table < states.length; table++) {
      const first = table * tableLength;
      const slope = table & 1 ? -1 : 1;
      const gain = Math.imul(entries[first + goal] - entries[first + start], slope);
      if (states[table] !== USABLE || (count === TABLES_CONSULTED && gain <= tableGains[count - 1])) continue;
      let rank = count < TABLES_CONSULTED ? count++ : count - 1;
      for (; rank > 0 && tableGains[rank - 1] < gain; rank--) {
        tableGains[rank] = tableGains[rank - 1];
        chosen[3 * rank] = chosen[3 * rank - 3];
        chosen[3 * rank + 2] = chosen[3 * rank - 1];
      }
      tableGains[rank] = gain;
      chosen[3 * rank] = first;
      chosen[3 * rank + 2] = slope;
    }
    for (let rank = 0; rank < count; rank++) chosen[3 * rank + 1] = entries[chosen[3 * rank] + goal];
    this.entries = entries;
    this.tableCount = count;
  }

  from(node) {
    const { graph, entries, chosen } = this;
    const { axis, diagonal, rise, fall } = graph.way.estimate;
    const alongX = Math.abs(graph.x[node] - this.goalX);
    const alongZ = Math.abs(graph.z[node] - this.goalZ);
    const height = this.goalY - graph.y[node];
    const slanted = lesser(alongX, alongZ);
    const descent = lesser(height, 0);
    const direct =
      axis * (alongX + alongZ - 2 * slanted) + diagonal * slanted + rise * (height - descent) - fall * descent;
    let units = 0;
    for (let at = 0, end = 3 * this.tableCount; at < end; at += 3) {
      units -= lesser(units - Math.imul(chosen[at + 1] - entries[chosen[at] + node], chosen[at + 2]), 0);
    }
    return Math.max(direct, units * graph.way.unit);
  }
}

// ==== nav/search.mjs ====

// Heap A* over a graph. A search can stop when the tick's budget is spent and go on in the next tick.

/** Just enough above 1 to break ties towards the goal. */
const EXACT = 1 + 1e-12;
/** An estimate that is inflated by this finds a route that costs at most this many times the least. */
const NEAR_BEST = 1.0499;
/** A monster that has nowhere to go does not drop into a region smaller than this. */
const PIT_SIZE = 64;
/** Less than is allowed, which keeps routes within 1% of the least on average. */
const DESCENT_SLACK = 1.03;
const NEAR_CELLS = 48;

const searchCounts = { searches: 0, failedSearches: 0, refusedSearches: 0 };

function countSearch(sort) {
  searchCounts[sort]++;
}

class Search {
  constructor(graph) {
    this.graph = graph;
    this.estimate = new Estimate(graph);
    this.heap = new Heap();
    /** Infinity for a node not yet met, and -1 once it is closed. One comparison then settles a link. */
    this.cost = new Float64Array(0);
    this.parent = new Int32Array(0);
    this.met = new Int32Array(0);
    this.metCount = 0;
    this.goal = -1;
    this.inflation = EXACT;
    this.tollShare = 1;
    this.rate = null;
    this.bestRating = 0;
    this.stepsLeft = 0;
    /** Where the route ends, once there is one. */
    this.end = -1;
    this.fence = null;
  }

  /** Holds for the searches that are begun from now on. */
  keepInside(fence) {
    this.fence = fence;
  }

  /**
   * Begins a search for the way to one node.
   * @param tollShare How much of each toll counts.
   */
  seek(start, goal, inflation, tollShare = 1) {
    const { x, y, z } = this.graph;
    this.fitGraph();
    this.estimate.aimAt(x[goal], y[goal], z[goal]);
    const isNear = Math.abs(x[goal] - x[start]) + Math.abs(z[goal] - z[start]) < NEAR_CELLS;
    const mayDescend = tollShare === 1 && this.fence === null;
    let cost = -1;
    // Landmarks are spread over much memory, so for a near goal it pays to try without them.
    if (mayDescend && isNear) cost = this.tryDescent(start, goal, inflation);
    if (mayDescend && cost < 0) {
      this.estimate.consultLandmarks(start, goal);
      cost = this.tryDescent(start, goal, inflation);
    }
    if (cost >= 0) this.begin(goal, this.parent[goal], cost, inflation);
    else this.begin(start, -1, 0, inflation);
    this.goal = goal;
    this.tollShare = tollShare;
  }

  tryDescent(start, goal, inflation) {
    const slack = Math.min(inflation, DESCENT_SLACK);
    return descend(this.graph, this.estimate, this.parent, start, goal, slack, stepsAllowed());
  }

  /**
   * Begins a search for the node that rates lowest. It ends at a rating of 0, or with the best after `steps`.
   * @param pull 1 heads for `towards`; 0 spreads evenly.
   */
  explore(start, towards, pull, rate, steps) {
    const { middleX, middleZ } = this.graph;
    this.fitGraph();
    this.estimate.aimAt(Math.round(towards.x - middleX), Math.round(towards.y), Math.round(towards.z - middleZ));
    this.begin(start, -1, 0, pull);
    this.rate = rate;
    this.bestRating = Infinity;
    this.stepsLeft = steps;
  }

  /** Opens one node. If that is the goal, the search will end at once. */
  begin(start, parent, costSoFar, inflation) {
    const { cost, met, metCount } = this;
    for (let index = 0; index < metCount; index++) cost[met[index]] = Infinity;
    met[0] = start;
    this.metCount = 1;
    this.goal = -1;
    this.inflation = inflation;
    this.tollShare = 1;
    this.rate = null;
    this.end = start;
    this.cost[start] = costSoFar;
    this.parent[start] = parent;
    this.heap.size = 0;
    this.heap.push(start, inflation * this.estimate.from(start));
    searchCounts.searches++;
  }

  /** Of several goals, the one that seems the quickest to get to. */
  nearestOf(start, goals) {
    const { x, y, z } = this.graph;
    let nearest = start;
    let least = Infinity;
    for (const goal of goals) {
      this.estimate.aimAt(x[goal], y[goal], z[goal]);
      this.estimate.consultLandmarks(start, goal);
      const estimate = this.estimate.from(start);
      if (estimate >= least) continue;
      least = estimate;
      nearest = goal;
    }
    return nearest;
  }

  fitGraph() {
    const { count, capacity } = this.graph;
    if (this.cost.length > count) return;
    this.cost = resized(this.cost, capacity + 1).fill(Infinity, this.cost.length);
    this.parent = resized(this.parent, capacity + 1);
    this.met = resized(this.met, capacity + 1);
    // Its tables have been replaced as well.
    this.estimate.aimAt(this.estimate.goalX, this.estimate.goalY, this.estimate.goalZ);
  }

  advance() {
    this.fitGraph();
    const { graph, estimate, heap, cost, parent, met, goal, inflation, rate, tollShare, fence } = this;
    const { links, firstLink, linkCount, moveCost, toll, hasTolls } = graph;
    let { metCount } = this;
    let allowed = stepsAllowed();
    let expanded = 0;
    let state = "searching";
    // A node that would come straight out of the heap again is kept in hand instead.
    let inHand = -1;
    let key = 0;

    while (expanded < allowed) {
      if (inHand < 0 && heap.size === 0) {
        state = rate === null ? "failed" : "found";
        break;
      }
      if (inHand < 0) key = heap.keys[0];
      const node = inHand < 0 ? heap.pop() : inHand;
      const costSoFar = cost[node];
      inHand = -1;
      if (costSoFar < 0) continue;
      expanded++;
      if (node === goal || (rate !== null && this.isGoodEnough(node, rate))) {
        if (node === goal) this.end = node;
        state = "found";
        break;
      }
      if (rate !== null) allowed = stepsAllowed();
      cost[node] = -1;
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const next = link >>> MOVE_BITS;
        const through = costSoFar + moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] * tollShare : 0);
        if (through >= cost[next] || (rate !== null && this.isDropIntoPit(node, link))) continue;
        if (fence !== null && !graph.isInside(fence, next) && graph.isInside(fence, node)) continue;
        met[metCount] = next;
        metCount += +(cost[next] === Infinity);
        cost[next] = through;
        parent[next] = node;
        const nextKey = through + inflation * estimate.from(next);
        const isBest = nextKey <= key;
        if (!isBest || inHand >= 0) heap.push(isBest ? inHand : next, isBest ? key : nextKey);
        if (!isBest) continue;
        inHand = next;
        key = nextKey;
      }
    }
    if (inHand >= 0) heap.push(inHand, key);
    this.metCount = metCount;
    spendSteps(expanded);
    if (state === "failed") searchCounts.failedSearches++;
    return state;
  }

  isGoodEnough(node, rate) {
    const rating = rate(node);
    if (rating < this.bestRating) {
      this.bestRating = rating;
      this.end = node;
    }
    return rating <= 0 || --this.stepsLeft <= 0;
  }

  isDropIntoPit(node, link) {
    const { regions, unitsBack, flags } = this.graph;
    if (unitsBack[link & MOVE_MASK] >= 0 || flags[node] & SHUNNED) return false;
    return regions === null || regions.sizeAround(link >>> MOVE_BITS) < Math.min(PIT_SIZE, regions.sizeAround(node));
  }

  /** What a function makes of each node of the route that was found, start first. */
  route(describe) {
    const { parent, graph } = this;
    let count = 0;
    for (let node = this.end; node >= 0; node = parent[node]) count++;
    const route = new Array(count);
    for (let node = this.end; node >= 0; node = parent[node]) route[--count] = describe(graph, node);
    return route;
  }
}

// ==== move/walker.mjs ====

// How a monster on foot gets about. It has one order at a time: `goTo`, `follow`, `goToPlace` or `stop`. An order is
// repeated whenever the monster thinks, and gives its `status`.

// How it is heading for its aim.
const STILL = 0;
/** Straight across any number of cells. */
const ALONG_LINE = 1;
/** By one move of its route. */
const BY_MOVE = 2;

class Walker {
  constructor(agent) {
    const { x, y, z } = agent.body;
    this.agent = agent;
    this.body = agent.body;
    this.coastingTicks = 0;
    this.graphVersion = -1;
    this.crowdIndex = -1;
    /** It has the orders and the steps while the body is aloft. */
    this.pilot = null;

    // In blocks per tick: what it would do alone, and what the crowd allows. A `moveY` of NaN is left to gravity.
    this.speed = agent.kind.blocksPerTick;
    this.desiredX = ZERO;
    this.desiredZ = ZERO;
    this.moveX = ZERO;
    this.moveY = Number.NaN;
    this.moveZ = ZERO;
    this.liftY = ZERO;
    this.liftUntil = LONG_AGO;
    this.thrownUntil = LONG_AGO;
    this.isSliding = false;
    /** False while it is stunned, thrown or in a manoeuvre. */
    this.isSteered = false;
    this.manoeuvre = null;

    // The point that it is heading for.
    this.aim = STILL;
    this.aimX = x;
    this.aimZ = z;
    this.aimNode = -1;
    this.aimRises = false;
    this.aimIsEnd = false;
    /** Whether the aim moves with its beacon. */
    this.isClosing = false;
    /** For a single move: its direction, if that lies along an axis. */
    this.alongX = ZERO;
    this.alongZ = ZERO;
    /** Below this it has fallen. */
    this.lowestExpected = 0;
    /** Blocks left to go after the aim, and in all. */
    this.beyondAim = ZERO;
    this.remaining = ZERO;

    // The crowd.
    /** Those of one queue have the same goal, and do not squeeze past each other. 0 is none. */
    this.queue = 0;
    this.hasPriority = false;
    this.avoidedAt = LONG_AGO;
    this.crowdedAt = LONG_AGO;
    /** When it last got on, or the queue in front of it did. */
    this.flowedAt = game.tick;
    /** When it last got on itself. */
    this.stirredAt = game.tick;
    /** It has come to a stand inside another. */
    this.isWedged = false;
    this.isMakingRoom = false;
    this.lostBlocks = ZERO;
    this.squeezesUntil = LONG_AGO;
    this.forcesUntil = LONG_AGO;
    /** The share of its speed that it spends on going round another; negative to the left. */
    this.sidestep = ZERO;
    /** The same for keeping abreast of its queue. */
    this.veer = ZERO;
    /** A player or a loose entity in its way, and for how long. */
    this.obstruction = null;
    this.obstructedTicks = 0;
    /** Whether the node that it last looked round from is in a door or the like. */
    this.isInBottleneck = false;
    /** Whether those ahead of it in its queue lead up to one. */
    this.isInFunnel = false;
    this.surveyedNode = -1;
    /** What it hunts, and so does not push past. */
    this.opponent = null;

    // Whether it is getting anywhere.
    this.markX = x;
    this.markY = ZERO;
    this.markZ = z;
    this.movedAt = game.tick;
    this.leastRemaining = Infinity;
    this.gainedAt = game.tick;
    this.stalls = 0;
    this.carefulUntil = LONG_AGO;

    // Its order.
    this.status = "arrived";
    this.trip = null;
    this.beacon = null;
    this.fence = null;
    this.tollShare = 1;

    // Its route.
    this.route = [];
    this.routeLength = 0;
    this.leg = 0;
    this.request = null;
    this.routeFailed = false;
    this.plannedAt = LONG_AGO;
    this.plannedVersion = -1;
    this.plannedTravel = ZERO;

    /** Where it stands or is about to, if `node` is not -1. No other's place overlaps it. */
    this.place = { x, y, z, node: -1, firmness: 0 };
  }

  /** Whether it has lost some way by going round those who stand. */
  isHeldUp() {
    return this.aim !== STILL && this.lostBlocks >= this.body.halfX && this.crowdedAt >= game.tick - game.horizon;
  }

  setPilot(pilot) {
    this.pilot = pilot;
  }

  /** Null while it is on foot. */
  pilotInCharge() {
    return this.body.isAloft ? this.pilot : null;
  }

  halt() {
    const pilot = this.pilotInCharge();
    if (pilot !== null) pilot.hoverAt(this.body);
    this.aim = STILL;
    this.isClosing = false;
    this.sidestep = 0;
    this.veer = 0;
  }

  setManoeuvre(manoeuvre) {
    this.manoeuvre = manoeuvre;
  }

  /** For a manoeuvre. */
  desire(x, z) {
    this.desiredX = x;
    this.desiredZ = z;
  }

  rise(velocity) {
    this.moveY = velocity;
  }

  /** Lets it go before those who are ahead of it. */
  setPriority(hasPriority) {
    this.hasPriority = hasPriority;
  }

  setOpponent(opponent) {
    this.opponent = opponent;
  }
}

// ==== move/aim.mjs ====

// Chooses the point that a monster heads for: as far along its route as it can walk straight, or else the next move.

/** How many nodes of its route a monster looks ahead. */
const LOOK_AHEAD = 12;
/** Nearer than this, a monster has arrived. The engine rounds positions to 1/256. */
const ARRIVAL_DISTANCE = 0.02;
const STRAYED_TICKS = 12;

/** Optional features. Each may perform a move that is not a walk. */
const specialMoves = [];

function setAim(walker, aim, x, z, node) {
  const { body } = walker;
  if (walker.aim === STILL) {
    walker.movedAt = walker.gainedAt = walker.flowedAt = walker.stirredAt = game.tick;
    walker.leastRemaining = Infinity;
  }
  walker.aim = aim;
  walker.aimX = x;
  walker.aimZ = z;
  walker.aimNode = node;
  walker.lowestExpected = Math.min(body.graph.y[body.node], body.graph.y[node]) - 1;
  walker.aimRises = line.rises;
  walker.aimIsEnd = false;
  walker.isClosing = false;
  if (flatLength(x - body.x, z - body.z) > 0.2) body.face(x, z);
}

/**
 * Heads straight for a point, if the body can walk there.
 * @param node The node that the line must end on, or -1 for any.
 */
function aimStraight(walker, x, z, node, mostSteps) {
  const { body } = walker;
  if (!canWalkLine(body, body.node, body.x, body.z, x, z, mostSteps) || (node >= 0 && line.end !== node)) return false;
  aimAlongLine(walker, x, z);
  return true;
}

/** Along the line that has just been found walkable. */
function aimAlongLine(walker, x, z) {
  setAim(walker, ALONG_LINE, x, z, line.end);
}

/** Heads for a point inside the cell that it stands in, and stops there. Returns true if it is there already. */
function settleAt(walker, x, z) {
  if (flatLength(x - walker.body.x, z - walker.body.z) <= ARRIVAL_DISTANCE) {
    walker.halt();
    return true;
  }
  setAim(walker, ALONG_LINE, x, z, walker.body.node);
  walker.aimRises = false;
  walker.aimIsEnd = true;
  return false;
}

function followRoute(walker, lookAhead) {
  const { route, body } = walker;
  const { graph, node, x, z } = body;
  const last = walker.routeLength - 1;
  if (last < 0) return "lost";
  const horizon = Math.min(last, walker.leg + lookAhead);
  let steps = 0;
  if (!findOnRoute(walker, walker.leg, Math.min(last, walker.leg + LOOK_AHEAD))) {
    const next = route[walker.leg];
    const mayCutAcross = game.tick >= walker.carefulUntil;
    if (mayCutAcross && aimStraight(walker, graph.centreX(next), graph.centreZ(next), next, LOOK_AHEAD)) {
      steps = line.steps;
    } else {
      // Its shortcut has gone wrong, and might do so again from the same place.
      if (game.tick - walker.crowdedAt > STRAYED_TICKS)
        walker.carefulUntil = Math.max(walker.carefulUntil, game.tick + STRAYED_TICKS);
      walker.beyondAim = last - walker.leg;
      const isBehind = findOnRoute(walker, Math.max(0, walker.leg - LOOK_AHEAD), walker.leg);
      if (!isBehind) return aimByMove(walker, next) ? "following" : "lost";
    }
  }
  const { leg } = walker;
  walker.beyondAim = 0;
  if (leg === last && route[leg] === node) return "ended";
  const farthest =
    game.tick < walker.carefulUntil ? leg : farthestShortcut(body, node, x, z, route, leg, horizon, steps);
  walker.beyondAim = last - farthest;
  if (farthest > leg) {
    walker.leg = farthest;
    setAim(walker, ALONG_LINE, graph.centreX(line.end), graph.centreZ(line.end), line.end);
  } else if (route[leg] === node) {
    walker.beyondAim--;
    if (!aimByMove(walker, route[leg + 1])) return "lost";
  }
  return "following";
}

function findOnRoute(walker, first, last) {
  for (let leg = last; leg >= first; leg--) {
    if (walker.route[leg] !== walker.body.node) continue;
    walker.leg = leg;
    return true;
  }
  return false;
}

/** Returns false if an edit has cut the move. */
function aimByMove(walker, to) {
  const { graph, node } = walker.body;
  const move = graph.moveBetween(node, to);
  if (move < 0) return false;
  const alongX = Math.sign(graph.x[to] - graph.x[node]);
  const alongZ = Math.sign(graph.z[to] - graph.z[node]);
  setAim(walker, BY_MOVE, graph.centreX(to), graph.centreZ(to), to);
  walker.aimRises = graph.y[to] > graph.y[node];
  walker.alongX = alongZ === 0 ? alongX : 0;
  walker.alongZ = alongX === 0 ? alongZ : 0;
  for (const perform of specialMoves) if (perform(walker, to, move)) break;
  return true;
}

/** On its way down a step it looks on from the node that it is over, and does not hang there until it has landed. */
function aimOnInTheAir(walker) {
  const { body, route, routeLength } = walker;
  const { graph, node } = body;
  const isOverAim = node === walker.aimNode && body.velocityY <= 0 && body.y - graph.y[node] < 1.1;
  if (!isOverAim || walker.aimIsEnd || walker.isClosing || walker.place.node >= 0 || game.tick < walker.carefulUntil)
    return;
  if (!findOnRoute(walker, walker.leg, Math.min(routeLength - 1, walker.leg + 1))) return;
  const { leg } = walker;
  const farthest = farthestShortcut(
    body,
    node,
    body.x,
    body.z,
    route,
    leg,
    Math.min(routeLength - 1, leg + LOOK_AHEAD),
    0,
  );
  if (farthest === leg || line.rises) return;
  walker.leg = farthest;
  walker.beyondAim -= farthest - leg;
  aimAlongLine(walker, graph.centreX(line.end), graph.centreZ(line.end));
}

// ==== body/ballistics.mjs ====

// Jump speeds, from the map's own gravity and air friction. On each tick the engine multiplies a velocity by `drag`,
// takes `pull` from its vertical part, and then moves the body by it.

const LONGEST_RISE_TICKS = 200;
/** With less, a monster that jumped or walked off a ledge would never come down. */
const LEAST_PULL = 0.01;

/** `ownPull` is the part of `pull` that the map's gravity lacks, and that monsters add themselves. */
const forces = { gravity: 0, airFriction: -1, drag: 1, pull: 0.1, ownPull: 0 };

function readForces() {
  const { gravity, airFriction } = worldForces();
  if (gravity === forces.gravity && airFriction === forces.airFriction) return;
  forces.gravity = gravity;
  forces.airFriction = airFriction;
  forces.drag = Math.exp(-airFriction);
  const pull = -gravity * (airFriction > 0 ? (1 - forces.drag) / airFriction : 1);
  forces.pull = Math.max(pull, LEAST_PULL);
  forces.ownPull = forces.pull - pull;
}

function nextFallSpeed(velocity) {
  return velocity * forces.drag - forces.pull;
}

/** The velocity to write so that the body moves this far up in the next tick. */
function velocityToMove(rise) {
  return (rise + forces.pull) / forces.drag;
}

/**
 * The velocity to write so that the body comes to the top of its arc exactly this far up.
 * It works backwards from the top, a tick at a time; between two ticks, height grows evenly with speed.
 */
function launchSpeed(height) {
  let firstRise = 0;
  let total = 0;
  for (let tick = 0; tick < LONGEST_RISE_TICKS; tick++) {
    const fasterRise = velocityToMove(firstRise);
    if (total + fasterRise >= height) {
      return velocityToMove(firstRise + ((fasterRise - firstRise) * (height - total)) / fasterRise);
    }
    firstRise = fasterRise;
    total += fasterRise;
  }
  return velocityToMove(firstRise);
}

/** About how many ticks it takes to rise or to fall this far. */
function ticksToRise(height) {
  return Math.sqrt((2 * Math.max(0, height)) / forces.pull);
}

// ==== body/gliding.mjs ====

// The velocity of a model. A player's client is always ahead of the newest state that it has, and carries the model on
// by this velocity, through floors and walls (from its source). So the model must slow down before its body stops.

/** Slower than this, in blocks per tick, a body cannot get beyond the cells next to its own. */
const NEXT_CELL_SPEED = 0.5;
const SKIN = 0.01;
/**
 * How many ticks a client may carry a model on: one between states, one on the way, and some for its smoothing.
 * With more, a landing is drawn late. With fewer, it is drawn in the floor on a slow line.
 */
const CLIENT_LEAD_TICKS = 2.5;

/**
 * Sets the velocity in `look`. Returns how far to shift the model up or down so that it still ends the tick level with
 * its body.
 */
function predictMotion(body, look) {
  const { y, node, graph, drivenX: moveX, drivenZ: moveZ } = body;
  look.velocityX = moveX;
  look.velocityY = 0;
  look.velocityZ = moveZ;
  if (body.isAloft) look.velocityY = body.drivenY;
  if (graph === null || body.isAloft) return 0;
  const isAirborne = body.velocityY !== 0 || body.drivenY > 0;
  if (!isAirborne && body.grounded && graph.openSides[node] === ALL_SIDES) {
    if (Math.abs(moveX) < NEXT_CELL_SPEED && Math.abs(moveZ) < NEXT_CELL_SPEED) return 0;
  }
  if (moveX !== 0 && isSweepBlocked(body, moveX, 0)) look.velocityX = 0;
  if (moveZ !== 0 && isSweepBlocked(body, look.velocityX, moveZ)) look.velocityZ = 0;
  if (!isAirborne) return 0;
  const fall = nextFallSpeed(body.drivenY);
  if (fall >= 0) {
    look.velocityY = node < 0 ? fall : clamp(graph.ceiling[node] - y - body.height, 0, fall);
    return 0;
  }
  // While ticks are being skipped, a velocity stays in force for longer.
  const lead = CLIENT_LEAD_TICKS + Math.max(0, game.horizon - 2);
  const floor = node < 0 ? -Infinity : Math.min(y, graph.y[node]);
  const nextY = Math.max(y + fall, floor);
  const landing = floorAhead(body, look, 1 + lead, Math.max(floor, nextY + fall * lead));
  look.velocityY = clamp((landing - nextY) / lead, fall, 0);
  return nextY - y - look.velocityY;
}

/**
 * The highest top of a block, no lower than `lowest`, that a falling model is about to pass over. In a leap or a throw
 * that is not the floor which is under it now.
 */
function floorAhead({ x, y, z }, { velocityX, velocityZ }, ticks, lowest) {
  const steps = Math.ceil((Math.abs(velocityX) + Math.abs(velocityZ)) * ticks);
  let highest = lowest;
  for (let step = 1; step <= steps; step++) {
    const atX = x + (velocityX * ticks * step) / steps;
    const atZ = z + (velocityZ * ticks * step) / steps;
    if (isBoxBlocked(atX, y + SKIN, atZ, atX + SKIN, y + 2 * SKIN, atZ + SKIN)) break;
    while (isBoxBlocked(atX, highest, atZ, atX + SKIN, y, atZ + SKIN) && highest < y) highest = Math.floor(highest) + 1;
  }
  return highest;
}

/** Whether a wall stops a box that moves so far. */
function isSweepBlocked({ x, y, z, halfX, halfZ, height }, moveX, moveZ) {
  return isBoxBlocked(
    x - halfX + SKIN + Math.min(0, moveX),
    y + SKIN,
    z - halfZ + SKIN + Math.min(0, moveZ),
    x + halfX - SKIN + Math.max(0, moveX),
    y + height - SKIN,
    z + halfZ - SKIN + Math.max(0, moveZ),
  );
}

// ==== move/crowd.mjs ====

// A snapshot of every body, filed in a grid: monsters, then obstacles, which are players and loose entities.
// All monsters choose their velocity from the same snapshot, so the order in which they choose does not matter.

/** The grid wraps round, so bodies that are 96 blocks apart may share a cell. */
const GRID_SIDE = 64;
const GRID_CELL_BLOCKS = 1.5;

// The numbers in a body's record.
const AT_X = 0;
const AT_Z = 1;
const HALF_X = 2;
const HALF_Z = 3;
const FEET = 4;
const HEAD = 5;
const MOVE_X = 6;
const MOVE_Z = 7;
/** The direction in which it wants to go, of length 1. */
const HEADING_X = 8;
const HEADING_Z = 9;
const GAIT = 10;
const QUEUE = 11;
const FLOWED_AT = 12;
/** 1 if it has priority, and 0 if not. */
const PRECEDENCE = 13;
const NARROWING = 14;
const VEER = 15;
const RECORD_SIZE = 16;

// A monster's gait.
const RESTING = 0;
/** Standing at the head of its queue, to strike or to dig. */
const WORKING = 1;
const TRAVELLING = 2;

// A narrowing: a door or the like, and the queue that leads up to it.
const FUNNEL = 1;
const BOTTLENECK = 2;

const crowd = {
  records: new Float32Array(64 * RECORD_SIZE),
  walkers: [],
  monsterCount: 0,
  obstacles: [],
  widestHalf: 0.5,
  firstInCell: new Int32Array(GRID_SIDE * GRID_SIDE).fill(-1),
  nextInCell: new Int32Array(64),
};
let monstersFiled = 0;
const nodeBox = emptyBox();

function gridCoordinate(blocks) {
  return (blocks * (1 / GRID_CELL_BLOCKS) + GRID_SIDE) | 0;
}

function gridCell(column, row) {
  return (column & (GRID_SIDE - 1)) + (row & (GRID_SIDE - 1)) * GRID_SIDE;
}

function fileMonster(walker) {
  const { body, desiredX, desiredZ, aim } = walker;
  walker.crowdIndex = monstersFiled++;
  crowd.walkers[walker.crowdIndex] = walker;
  const record = fileBody(walker.crowdIndex, body, body.drivenX, body.drivenZ);
  const { records } = crowd;
  const isTravelling = desiredX !== 0 || desiredZ !== 0;
  const toX = isTravelling ? desiredX : walker.aimX - body.x;
  const toZ = isTravelling ? desiredZ : walker.aimZ - body.z;
  const length = flatLength(toX, toZ) || 1;
  const isWorking = aim !== STILL || walker.beacon !== null || walker.manoeuvre !== null;
  records[record + HEADING_X] = toX / length;
  records[record + HEADING_Z] = toZ / length;
  records[record + GAIT] = isTravelling ? TRAVELLING : isWorking && walker.speed > 0 ? WORKING : RESTING;
  records[record + QUEUE] = walker.queue;
  records[record + VEER] = walker.veer;
  records[record + FLOWED_AT] = isTravelling ? walker.flowedAt : game.tick;
  records[record + PRECEDENCE] = walker.hasPriority ? 1 : 0;
  records[record + NARROWING] = walker.isInBottleneck ? BOTTLENECK : walker.isInFunnel ? FUNNEL : 0;
}

/**
 * For a monster of which nothing but its position has changed. Its record from the last tick is still in place, unless
 * one before it has gone.
 */
function refileMonster(walker) {
  if (walker.crowdIndex !== monstersFiled) {
    fileMonster(walker);
    return;
  }
  const { records } = crowd;
  const { body } = walker;
  const record = monstersFiled++ * RECORD_SIZE;
  records[record + AT_X] = body.x;
  records[record + AT_Z] = body.z;
  records[record + MOVE_X] = body.drivenX;
  records[record + MOVE_Z] = body.drivenZ;
  if (!body.isAloft) return;
  records[record + FEET] = body.y;
  records[record + HEAD] = body.y + body.height;
}

/**
 * Returns where the record starts.
 * @param moveZ Its velocity on the last tick.
 */
function fileBody(index, box, moveX, moveZ) {
  if (index === crowd.nextInCell.length) {
    crowd.records = resized(crowd.records, 2 * index * RECORD_SIZE);
    crowd.nextInCell = resized(crowd.nextInCell, 2 * index);
  }
  const { records } = crowd;
  const record = index * RECORD_SIZE;
  records[record + AT_X] = box.x;
  records[record + AT_Z] = box.z;
  records[record + HALF_X] = box.halfX;
  records[record + HALF_Z] = box.halfZ;
  records[record + FEET] = box.y;
  records[record + HEAD] = box.y + box.height;
  records[record + MOVE_X] = moveX;
  records[record + MOVE_Z] = moveZ;
  return record;
}

/** To be called before monsters decide. */
function openCrowd(obstacles) {
  crowd.obstacles = obstacles;
  monstersFiled = 0;
}

/** To be called once every monster is filed. */
function closeCrowd() {
  let count = monstersFiled;
  crowd.walkers.length = count;
  for (const { box, velocityX, velocityZ } of crowd.obstacles) {
    // The solver would let a pursuer run on into somebody whom a wall stops in the same step.
    const moveX = velocityX !== 0 && isSweepBlocked(box, velocityX * game.horizon, 0) ? 0 : velocityX;
    const moveZ = velocityZ !== 0 && isSweepBlocked(box, 0, velocityZ * game.horizon) ? 0 : velocityZ;
    fileBody(count++, box, moveX, moveZ);
  }
  const { records, firstInCell, nextInCell } = crowd;
  let widestHalf = 0;
  firstInCell.fill(-1);
  for (let index = 0; index < count; index++) {
    const record = index * RECORD_SIZE;
    const cell = gridCell(gridCoordinate(records[record + AT_X]), gridCoordinate(records[record + AT_Z]));
    nextInCell[index] = firstInCell[cell];
    firstInCell[cell] = index;
    widestHalf = Math.max(widestHalf, records[record + HALF_X], records[record + HALF_Z]);
  }
  crowd.monsterCount = monstersFiled;
  crowd.widestHalf = widestHalf;
}

/** Whether a body at a point would be inside another box. */
function wouldOverlap({ halfX, halfZ, height }, x, y, z, box) {
  const isOver = Math.abs(box.x - x) < halfX + box.halfX && Math.abs(box.z - z) < halfZ + box.halfZ;
  return isOver && box.y < y + height && y + 0.1 < box.y + box.height;
}

function isObstacleAt(body, x, y, z) {
  for (const { box } of crowd.obstacles) if (wouldOverlap(body, x, y, z, box)) return true;
  return false;
}

function isOpponentAt({ body, opponent }, x, y, z) {
  return opponent !== null && wouldOverlap(body, x, y, z, opponent.footing);
}

function isObstacleNear(body, gap) {
  return crowd.obstacles.some(({ box }) => gapBetween(body, box) <= gap);
}

/** Visits those who were filed within a gap of a box, on each axis. */
function visitMonstersNear({ x, y, z, halfX, halfZ, height }, gap, visit) {
  const { records, firstInCell, nextInCell } = crowd;
  const span = crowd.widestHalf + Math.max(halfX, halfZ) + gap;
  for (let row = gridCoordinate(z - span); row <= gridCoordinate(z + span); row++) {
    for (let cell = gridCoordinate(x - span); cell <= gridCoordinate(x + span); cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const isNearX = Math.abs(records[record + AT_X] - x) < halfX + records[record + HALF_X] + gap;
        const isNearZ = Math.abs(records[record + AT_Z] - z) < halfZ + records[record + HALF_Z] + gap;
        const isLevel = records[record + HEAD] + gap > y && records[record + FEET] - gap < y + height;
        if (isNearX && isNearZ && isLevel && other < crowd.monsterCount) visit(crowd.walkers[other]);
      }
    }
  }
}

/** Whether a body on a node would be inside another monster, as they were last filed. */
function isNodeCrowded(walker, node) {
  let isCrowded = false;
  visitMonstersNear(boxOnNode(nodeBox, walker.body, node), 0, (other) => {
    if (other !== walker) isCrowded = true;
  });
  return isCrowded;
}

// ==== move/planner.mjs ====

// The queue of monsters that are waiting for a route. It is served in turn, as far as each tick's budget goes.

/** After an edit, a monster looks for a better route no more often than this. */
const REPLAN_TICKS = 6;
/** Monsters with somewhere to go are served this many times for each that is only looking for a better place. */
const URGENT_TURNS = 4;

const planner = {
  urgent: new Set(),
  patient: new Set(),
  running: null,
  served: 0,
};

/** Asks for a route. The monster keeps to the one it has until the new one is ready, which is often at once. */
function requestRoute(walker, isUrgent, begin) {
  withdrawRequest(walker);
  walker.request = { walker, begin };
  walker.routeFailed = false;
  walker.plannedAt = game.tick;
  walker.plannedVersion = walker.body.graph.version;
  walker.leastRemaining = Infinity;
  (isUrgent ? planner.urgent : planner.patient).add(walker.request);
  serveRequests();
}

function withdrawRequest(walker) {
  const { request } = walker;
  if (request === null) return;
  planner.urgent.delete(request);
  planner.patient.delete(request);
  if (planner.running === request) planner.running = null;
  walker.request = null;
}

function setRoute(walker, route) {
  withdrawRequest(walker);
  walker.route = route;
  walker.routeLength = route.length;
  walker.leg = 0;
  walker.routeFailed = false;
}

function forgetRoute(walker) {
  setRoute(walker, []);
  walker.plannedAt = LONG_AGO;
}

/** @param tollShare How much of each toll its routes count. */
function weighTolls(walker, tollShare) {
  if (tollShare !== walker.tollShare) forgetRoute(walker);
  walker.tollShare = tollShare;
}

/** @param fence Its routes and places stay inside this. */
function setFence(walker, fence) {
  if ((fence === null) !== (walker.fence === null)) forgetRoute(walker);
  walker.fence = fence;
}

function serveRequests() {
  while (stepsAllowed() > 0 && (planner.running !== null || beginNextRequest())) {
    const { walker } = (planner.running);
    const search = walker.body.way.slicedSearch;
    const state = search.advance();
    if (state === "searching") return;
    setRoute(walker, state === "found" ? search.route((_, node) => node) : []);
    walker.routeFailed = state === "failed";
    walker.agent.wake();
  }
}

function beginNextRequest() {
  const { urgent, patient } = planner;
  while (urgent.size + patient.size > 0) {
    const isPatientsTurn = urgent.size === 0 || (patient.size > 0 && ++planner.served % (URGENT_TURNS + 1) === 0);
    const [request] = isPatientsTurn ? patient : urgent;
    (isPatientsTurn ? patient : urgent).delete(request);
    const { body, fence } = request.walker;
    if (body.node < 0) {
      forgetRoute(request.walker);
      continue;
    }
    body.way.slicedSearch.keepInside(fence);
    request.begin(body.way.slicedSearch, body.node);
    planner.running = request;
    return true;
  }
  return false;
}

// ==== move/places.mjs ====

// The places that monsters have claimed to stand in. No two overlap, so neither do monsters at rest.

// How firmly a place is held. A claim drives out those that are less firm.
const LOOSELY = 0;
const FIRMLY = 1;
/** By one that had to be given priority to get it, and so may be the only one of its kind with a slot. */
const SEATED = 2;
/** By one that has priority, or cannot move. */
const FOR_GOOD = 3;

const PLACE_MARGIN = 0.02;

/** The holders, under every square of 2 by 2 columns that their places touch. */
const holdersBySquare = new Map();
const NOBODY = [];

function squaresUnder({ body: { halfX, halfZ } }, x, z) {
  const squares = [];
  for (let row = (z - halfZ - PLACE_MARGIN) >> 1; row <= (z + halfZ + PLACE_MARGIN) >> 1; row++) {
    for (let cell = (x - halfX - PLACE_MARGIN) >> 1; cell <= (x + halfX + PLACE_MARGIN) >> 1; cell++)
      squares.push(cell + (row << 12));
  }
  return squares;
}

function overlapsPlace(walker, x, y, z, other) {
  const { halfX, halfZ, height } = walker.body;
  const { place, body } = other;
  const isOver =
    Math.abs(place.x - x) < halfX + body.halfX + PLACE_MARGIN &&
    Math.abs(place.z - z) < halfZ + body.halfZ + PLACE_MARGIN;
  return isOver && place.y < y + height && y < place.y + body.height && other !== walker;
}

/** Whether a body would overlap a place that another holds at least this firmly. */
function isHeld(walker, x, y, z, firmness) {
  for (const square of squaresUnder(walker, x, z)) {
    for (const other of holdersBySquare.get(square) || NOBODY) {
      if (other.place.firmness >= firmness && overlapsPlace(walker, x, y, z, other)) return true;
    }
  }
  return false;
}

function isNodeHeld(walker, node) {
  const { graph } = walker.body;
  return isHeld(walker, graph.centreX(node), graph.y[node], graph.centreZ(node), LOOSELY);
}

function mayClaim(walker, { x, y, z }, firmness) {
  return !isHeld(walker, x, y, z, firmness) && !isObstacleAt(walker.body, x, y, z);
}

function claimPlace(walker, { x, y, z }, node, firmness) {
  const { place } = walker;
  releasePlace(walker);
  forgetRoute(walker);
  Object.assign(place, { x, y, z, node, firmness });
  walker.beacon = null;
  walker.queue = 0;
  walker.status = "moving";
  if (walker.trip === null) walker.gainedAt = game.tick;
  walker.leastRemaining = Infinity;
  for (const square of squaresUnder(walker, x, z)) {
    for (const other of holdersBySquare.get(square) || NOBODY) {
      if (!overlapsPlace(walker, x, y, z, other) || other.agent.kind.blocksPerTick === 0) continue;
      releasePlace(other);
      forgetRoute(other);
      other.agent.wake();
    }
    holdersBySquare.set(square, [...(holdersBySquare.get(square) || NOBODY), walker]);
  }
}

function holdPlace(walker, firmness) {
  walker.place.firmness = firmness;
}

function releasePlace(walker) {
  const { place } = walker;
  if (place.node < 0) return;
  walker.isMakingRoom = false;
  place.node = -1;
  place.firmness = LOOSELY;
  for (const square of squaresUnder(walker, place.x, place.z)) {
    const others = (holdersBySquare.get(square) || NOBODY).filter((other) => other !== walker);
    if (others.length > 0) holdersBySquare.set(square, others);
    else holdersBySquare.delete(square);
  }
}

/** Forgets what it was told and all that it had planned, so that its next order starts afresh. */
function dropOrder(walker) {
  releasePlace(walker);
  forgetRoute(walker);
  walker.trip = null;
  walker.beacon = null;
  walker.queue = 0;
}

// ==== move/settle.mjs ====

// Finds a monster a place of its own, out of everybody's way, and takes it there: the orders `goToPlace` and `stop`.

/** What a block of walking counts for against a place, and what standing in a door or the like does. */
const WALK_RATING = 0.4;
const BOTTLENECK_RATING = 6;
const MOST_PLACE_NODES = 1500;
const NODES_AFTER_FIRST_FIND = 40;
/** A way through a place that is held counts as this many blocks longer. */
const HELD_PLACE_TOLL = 6;
const OBSTACLE_TOLL = 30;
const NEARLY_THERE_TICKS = 4;
const PLACE_STEPS = 3;
const ROOM_NODES = 24;
const PLACE_LOOK_AHEAD = 4;
/** One that has arrived does not stir for less. */
const NUDGE_BLOCKS = 0.04;

/** Claims the best free place round a node. Returns false if there is none. */
function takeBestPlace(
  walker,
  start,
  { rate, accepts, mostNodes = MOST_PLACE_NODES, heldToll = HELD_PLACE_TOLL, mayBlock = false },
  firmness,
) {
  const { graph } = walker.body;
  let best = -1;
  let least = Infinity;
  let left = mostNodes;
  const visit = (node, blocks) => {
    let rating = rate(node) + WALK_RATING * blocks;
    if (rating < least && (graph.flags[node] & SPRUNG) === 0 && mayClaim(walker, feetAt(graph, node), firmness)) {
      if (!mayBlock && isBottleneck(graph, node)) rating += BOTTLENECK_RATING;
      if (rating < least && (!accepts || accepts(node))) {
        best = node;
        least = rating;
        left = Math.min(left, NODES_AFTER_FIRST_FIND);
      }
    }
    return --left > 0 && WALK_RATING * blocks < least;
  };
  outsideBudget(() => visitNearby(graph, start, (node) => tollOf(walker, node, heldToll), visit));
  if (best >= 0) claimPlace(walker, feetAt(graph, best), best, firmness);
  return best >= 0;
}

function tollOf(walker, node, heldToll) {
  const { graph } = walker.body;
  if (
    !graph.isInside(walker.fence, node) ||
    isOpponentAt(walker, graph.centreX(node), graph.y[node], graph.centreZ(node))
  )
    return Infinity;
  if (isObstacleAt(walker.body, graph.centreX(node), graph.y[node], graph.centreZ(node))) return OBSTACLE_TOLL;
  if (heldToll === 0) return 0;
  // In a file, those who have no place yet cannot be passed either.
  const isTaken = isNodeHeld(walker, node) || (isBottleneck(graph, node) && isNodeCrowded(walker, node));
  return isTaken ? heldToll : 0;
}

/** Claims the very spot that it stands on. Returns false if that is taken. */
function takeOwnPlace(walker, firmness) {
  const { x, z, graph, node } = walker.body;
  const y = graph.y[node];
  const isOverEdge = Math.max(Math.abs(x - graph.centreX(node)), Math.abs(z - graph.centreZ(node))) > 0.5;
  if (isOverEdge || graph.flags[node] & SPRUNG || isHeld(walker, x, y, z, firmness)) return false;
  claimPlace(walker, { x, y, z }, node, firmness);
  return true;
}

/** Goes to the place that it has claimed, or stays there. If it cannot, it has the place no longer. */
function goToPlace(walker) {
  const { body, place } = walker;
  const distance = flatLength(place.x - body.x, place.z - body.z);
  if (walker.status === "arrived" && place.node >= 0 && distance < NUDGE_BLOCKS && Math.abs(place.y - body.y) < 1)
    return "arrived";
  walker.status = place.node >= 0 ? headForPlace(walker, distance) : "unreachable";
  if (walker.status !== "unreachable") return walker.status;
  releasePlace(walker);
  walker.halt();
  return "unreachable";
}

function headForPlace(walker, distance) {
  const { body, place } = walker;
  const { graph } = body;
  walker.beyondAim = 0;
  if (distance > NUDGE_BLOCKS && isObstacleAt(body, place.x, place.y, place.z)) return "unreachable";
  // A wall or a player may keep it from the last bit of the way.
  const isAsNearAsItGets =
    distance < 0.5 && walker.aim !== STILL && game.tick - walker.gainedAt > NEARLY_THERE_TICKS + 0.5 / walker.speed;
  if (isAsNearAsItGets && Math.abs(place.y - body.y) < 0.5 && takeOwnPlace(walker, place.firmness)) walker.halt();
  if (body.node === place.node) return settleAt(walker, place.x, place.z) ? "arrived" : "moving";
  const mayGoStraight = game.tick >= walker.carefulUntil && isLineFree(walker, place.x, place.z);
  if (mayGoStraight && aimStraight(walker, place.x, place.z, place.node, PLACE_STEPS)) {
    walker.aimIsEnd = true;
    walker.routeLength = 0;
    return "moving";
  }
  if (!walker.isHeldUp() && followRoute(walker, freeLegsAhead(walker)) === "following") return "moving";
  // The place of one that goes first stands empty until it comes, so it squeezes past rather than go far round.
  const heldToll = walker.hasPriority ? 1 : HELD_PLACE_TOLL;
  setRoute(
    walker,
    routeNearby(
      graph,
      body.node,
      place.node,
      (node) => (node === place.node ? 0 : tollOf(walker, node, heldToll)),
      MOST_PLACE_NODES,
    ),
  );
  return followRoute(walker, freeLegsAhead(walker)) === "following" ? "moving" : "unreachable";
}

/** Its route leads round those who stand, and a shortcut must not undo that. */
function freeLegsAhead(walker) {
  const { route, leg, routeLength, body } = walker;
  let legs = Math.min(PLACE_LOOK_AHEAD, routeLength - 1 - leg);
  while (legs > 0 && !isLineFree(walker, body.graph.centreX(route[leg + legs]), body.graph.centreZ(route[leg + legs])))
    legs--;
  return legs;
}

function isLineFree(walker, toX, toZ) {
  const { x, y, z } = walker.body;
  const samples = Math.ceil(flatLength(toX - x, toZ - z) / 0.8);
  for (let sample = 1; sample < samples; sample++) {
    const atX = x + ((toX - x) * sample) / samples;
    const atZ = z + ((toZ - z) * sample) / samples;
    if (
      isOpponentAt(walker, atX, y, atZ) ||
      isObstacleAt(walker.body, atX, y, atZ) ||
      isHeld(walker, atX, y, atZ, LOOSELY)
    )
      return false;
  }
  return true;
}

/**
 * One that has come to a stand inside another, in a queue, goes to the nearest free ground before it goes on.
 * Returns true on its way there.
 */
function makeRoom(walker) {
  if (walker.isWedged && walker.place.node < 0) {
    const rate = (node) => (isNodeCrowded(walker, node) ? Infinity : 0);
    walker.isMakingRoom = takeBestPlace(
      walker,
      walker.body.node,
      { rate, mostNodes: ROOM_NODES, heldToll: 0 },
      LOOSELY,
    );
    walker.isWedged = false;
    walker.stirredAt = game.tick;
  }
  if (!walker.isMakingRoom) return false;
  if (goToPlace(walker) === "moving") return true;
  releasePlace(walker);
  forgetRoute(walker);
  return false;
}

/** Stands where it is, or as near as there is a free place. It stays in a door only if it was put there. */
function stop(walker) {
  const pilot = walker.pilotInCharge();
  if (pilot !== null) return pilot.stop();
  const { body, place, agent } = walker;
  const isAtRest = walker.status === "arrived";
  const isPushed =
    (isAtRest || isObstacleNear(body, 0.1)) && flatLength(place.x - body.x, place.z - body.z) >= NUDGE_BLOCKS;
  const isRooted = agent.kind.blocksPerTick === 0;
  walker.trip = null;
  if (place.node < 0 || isPushed || isRooted !== (place.firmness === FOR_GOOD)) {
    dropOrder(walker);
    if (isRooted) claimPlace(walker, body, body.node, FOR_GOOD);
    else if (!((isAtRest || isPushed || !isBottleneck(body.graph, body.node)) && takeOwnPlace(walker, LOOSELY)))
      takeBestPlace(walker, body.node, { rate: () => 0 }, LOOSELY);
  }
  return goToPlace(walker);
}

// ==== move/trip.mjs ====

// The order `goTo`: to a fixed point, or to the nearest place that will do.

const EXPLORE_STEPS = 3000;
const GIVE_UP_TICKS = 320;
/** This near to an end that is taken, it picks a place beside it. */
const GATHERING_BLOCKS = 12;
const OWN_SIDE_RATING = 0.3;

/**
 * Optional features. Each may take a monster off its feet for a trip, or put it back on them. It returns whether it
 * has sent it somewhere else first.
 */
const tripRules = [];

function ratingOf({ body: { graph } }, { rate, rateAt }) {
  if (!rateAt) return rate;
  return (node) => (graph.flags[node] & (SHUNNED | WALLED) ? 1e9 : rateAt(feetAt(graph, node)));
}

function goTo(walker, trip) {
  for (const rule of tripRules) if (rule(walker, trip)) return "moving";
  const pilot = walker.pilotInCharge();
  if (pilot !== null) return pilot.goTo(trip);
  if (walker.trip !== trip) {
    dropOrder(walker);
    walker.trip = trip;
    walker.gainedAt = game.tick;
  }
  const isStuck =
    walker.aim !== STILL && game.tick - walker.gainedAt > GIVE_UP_TICKS / Math.min(1, 8 * walker.speed + 0.1);
  if (isStuck || walker.agent.kind.blocksPerTick === 0) walker.status = "unreachable";
  else if (makeRoom(walker)) walker.status = "moving";
  else if (walker.place.node < 0 || goToPlace(walker) === "unreachable") walker.status = travel(walker, trip);
  if (walker.status === "unreachable") walker.halt();
  return walker.status;
}

function travel(walker, trip) {
  const { graph, way } = walker.body;
  // It keeps to its old route while it waits for a new one, or endless edits would hold it still.
  const isStale =
    walker.plannedVersion !== graph.version && game.tick - walker.plannedAt >= REPLAN_TICKS && walker.request === null;
  // Progress is measured afresh on each route, so the little that a slow monster has made on this one counts now.
  if (isStale && walker.remaining < walker.leastRemaining && walker.aim !== STILL) walker.gainedAt = game.tick;
  let progress = isStale && (!trip.pull || walker.routeFailed) ? "lost" : followRoute(walker, LOOK_AHEAD);
  if (progress === "lost" && (isStale || (walker.request === null && !walker.routeFailed))) {
    planTrip(walker, trip);
    progress = followRoute(walker, LOOK_AHEAD);
  }
  const isMapKnown = !way.building && !way.repairing && walker.plannedVersion === graph.version;
  if (walker.routeLength > (trip.longestRoute || Infinity) || (walker.routeFailed && isMapKnown)) return "unreachable";
  if (progress !== "lost") return nearEnd(walker, trip, progress === "ended");
  walker.halt();
  return "moving";
}

function planTrip(walker, trip) {
  const { to, pull = 0, steps = EXPLORE_STEPS } = trip;
  const rate = ratingOf(walker, trip);
  const { graph, node } = walker.body;
  if (rate) {
    requestRoute(walker, pull === 0, (search, start) => search.explore(start, to, pull, rate, steps));
    return;
  }
  const goal = nodeNear(graph, to);
  if (goal >= 0 && mayReach(graph, node, goal)) {
    requestRoute(walker, true, (search, start) => search.seek(start, goal, NEAR_BEST));
    return;
  }
  forgetRoute(walker);
  walker.routeFailed = true;
  walker.plannedVersion = graph.version;
}

/** Many that go to one point cannot all stand on it. The first to get there has it, and the others gather round. */
function nearEnd(walker, trip, isOnLastNode) {
  const { body } = walker;
  const last = walker.route[walker.routeLength - 1];
  const middle = feetAt(body.graph, last);
  walker.queue = -1 - last;
  if (walker.beyondAim > GATHERING_BLOCKS || distanceBetween(body, middle) > GATHERING_BLOCKS) return "moving";
  const rating = ratingOf(walker, trip);
  const end = trip.standOn ? trip.standOn(last) : rating ? middle : pointInCell(walker, last, middle, trip.to);
  if (mayClaim(walker, end, LOOSELY)) {
    if (!isOnLastNode || !settleAt(walker, end.x, end.z)) return "moving";
    takeOwnPlace(walker, LOOSELY);
    return "arrived";
  }
  const rate = (node) =>
    (rating ? Math.max(0, rating(node)) : 0) + OWN_SIDE_RATING * distanceBetween(body, feetAt(body.graph, node));
  // Those who were sent to the middle of a bridge gather there, and not at its ends.
  const mayBlock = !rating && isBottleneck(body.graph, last);
  if (takeBestPlace(walker, last, { rate, heldToll: 0, mayBlock }, LOOSELY) && goToPlace(walker) !== "unreachable")
    return walker.status;
  if (!isOnLastNode && walker.beyondAim + distanceBetween(body, middle) > 3) return "moving";
  walker.halt();
  return "arrived";
}

function pointInCell({ body }, node, middle, { x, z }) {
  const { halfX, halfZ, height } = body;
  const { y } = middle;
  const fits =
    Math.max(Math.abs(x - middle.x), Math.abs(z - middle.z)) <= 0.5 &&
    !isBoxBlocked(x - halfX + 0.02, y + 0.02, z - halfZ + 0.02, x + halfX - 0.02, y + height, z + halfZ - 0.02) &&
    canWalkLine(body, node, middle.x, middle.z, x, z, 0);
  // Just inside the cell, so that arriving does not count as leaving the route.
  const share = fits ? 0.9 : 0;
  return { x: middle.x + share * (x - middle.x), y, z: middle.z + share * (z - middle.z) };
}

// ==== body/turning.mjs ====

// Eased turning: it speeds up, holds the monster's turn rate, and brakes so as to stop exactly on its goal.
// The heading is kept here, because the engine rounds an orientation to 1/256.

const TICKS_TO_FULL_RATE = 3;

/** Advances a turn by one tick. */
function turnTowards(turner, goal, radiansPerTick) {
  const turn = turnBetween(turner.heading, goal);
  const left = Math.abs(turn);
  const direction = turn < 0 ? -1 : 1;
  const acceleration = radiansPerTick / TICKS_TO_FULL_RATE;
  // The speed from which slowing by `acceleration` on each tick covers what is left.
  const braking = acceleration * (Math.sqrt((2 * left) / acceleration + 0.25) - 0.5);
  const speed = Math.min(Math.max(0, turner.turnSpeed * direction) + acceleration, radiansPerTick, braking);
  if (left <= speed || left <= acceleration) {
    turner.heading = goal;
    turner.turnSpeed = 0;
  } else {
    turner.heading = turnBetween(0, turner.heading + direction * speed);
    turner.turnSpeed = direction * speed;
  }
}

// ==== body/model.mjs ====

// The visible half of a monster. Turning a model enlarges its collision box until it jams in corridors, so the model
// collides with nothing and follows the proxy.

/** Half a mesh's height and its anchor, in its own voxels. The engine tells them only a tick after the mesh is set. */
const meshShapes = new Map();
/** The anchors of meshes that only props have worn. */
const propAnchors = new Map();
/** A difference below this comes from rounding, and not from a write by the map. */
const WRITE_TOLERANCE = 0.06;
/** How soon a large crowd notices that the map has resized a model. */
const MEASURING_TICKS = 8;

class Look {
  constructor(model, heading) {
    this.model = model;
    this.mesh = model.mesh;
    /** The mesh that it has when no clip shows another. */
    this.plainMesh = model.mesh;
    /** Whether a clip is showing its last attack or its death. */
    this.isAnimated = false;
    this.heading = heading;
    /** The heading that it is turning to. */
    this.faceAngle = heading;
    this.turnSpeed = ZERO;
    /** The model's yaw as last written. */
    this.yaw = Number.NaN;
    this.pitch = ZERO;
    this.bank = ZERO;
    /** What writes the orientation of a model that is tilted. */
    this.orient = null;
    this.cosine = 1;
    this.sine = 0;
    /** From the feet to the model's `position`, before turning. */
    this.offsetX = ZERO;
    this.offsetY = model.bounds.y;
    this.offsetZ = ZERO;
    /** The part of `offsetY` that the `lift` setting gives. */
    this.lift = ZERO;
    this.measuredHeight = ZERO;
    this.meshSetAt = -1;
    this.measureAt = 0;
    // What was last written to the model, by which the map's own writes are told apart.
    this.x = Number.NaN;
    this.y = Number.NaN;
    this.z = Number.NaN;
    this.velocityX = ZERO;
    this.velocityY = ZERO;
    this.velocityZ = ZERO;
    /** The sum of the velocity's parts before that write. */
    this.earlierSpeed = ZERO;
    /** Where the model was when this pass last looked. */
    this.seenX = model.position.x;
    this.seenY = model.position.y;
    this.seenZ = model.position.z;
    this.plainColour = null;
    this.poseUntil = 0;
    this.isLeaning = false;
    this.lingerTicks = 10;
  }

  level() {
    if (this.orient === null) return;
    this.pitch = this.bank = 0;
    this.orient = null;
    this.yaw = Number.NaN;
    this.measureAt = game.engineTick + game.horizon;
  }

  setAnimated(isAnimated) {
    this.isAnimated = isAnimated;
  }

  /** @param ticks For which its corpse stays. */
  linger(ticks) {
    this.lingerTicks = ticks;
  }

  /** @param mesh To show from now on, between clips. */
  wear(mesh) {
    this.plainMesh = mesh;
    showMesh(this, mesh);
  }
}

function showMesh(look, mesh) {
  const { model } = look;
  model.mesh = mesh;
  look.mesh = mesh;
  look.meshSetAt = currentTick();
  look.measureAt = look.meshSetAt + 1;
  look.measuredHeight = 0;
  const shape = meshShapes.get(mesh);
  if (shape) setOffsets(look, shape.halfHeight * model.meshScale.y, shape.anchor);
}

function setOffsets(look, halfHeight, anchor) {
  const scale = look.model.meshScale;
  look.offsetX = anchor.x * scale.x;
  look.offsetY = halfHeight + anchor.y * scale.y + look.lift;
  look.offsetZ = anchor.z * scale.z;
  look.yaw = Number.NaN;
}

function measureModel(look) {
  const { mesh, bounds, anchorOffset, meshScale } = look.model;
  const anchor =
    anchorOffset && mesh ? { x: anchorOffset.x, y: anchorOffset.y, z: anchorOffset.z } : { x: 0, y: 0, z: 0 };
  look.measuredHeight = bounds.y;
  setOffsets(look, bounds.y, anchor);
  if (mesh) meshShapes.set(mesh, { halfHeight: bounds.y / meshScale.y, anchor });
  else reportOnce("missingMesh", { name: look.mesh });
}

/** A mesh's height at scale 1, or 0 if it has not been shown yet. */
function meshHeight(mesh) {
  const shape = meshShapes.get(mesh);
  return shape ? 2 * shape.halfHeight : 0;
}

/**
 * Draws the middle of a prop's mesh at its position, however it is turned. Returns false if the mesh's anchor is not
 * known yet.
 * @param isNew Whether it was made in this pass.
 */
function centreMesh({ mesh, meshOffset, anchorOffset }, isNew) {
  const shape = meshShapes.get(mesh);
  if (!isNew && anchorOffset && mesh)
    propAnchors.set(mesh, { x: anchorOffset.x, y: anchorOffset.y, z: anchorOffset.z });
  const anchor = shape ? shape.anchor : propAnchors.get(mesh);
  if (anchor) meshOffset.set(anchor.x, anchor.y, anchor.z);
  // The old editor has no anchors.
  return anchor !== undefined || !anchorOffset || !isNew;
}

/** Points an entity's +x along `yaw`. The engine reads a quaternion's fields one place along from their names. */
function setYaw(entity, yaw) {
  entity.meshOrientation.set(0, -Math.sin(yaw / 2), 0, Math.cos(yaw / 2));
}

function turnModel(look, kind) {
  for (let tick = 0; tick < game.elapsed && look.heading !== look.faceAngle; tick++) {
    turnTowards(look, look.faceAngle, kind.radiansPerTick);
  }
}

function writeYaw(look, kind) {
  const yaw = look.heading + kind.facingRadians;
  if (yaw === look.yaw) return;
  look.yaw = yaw;
  if (look.orient === null) setYaw(look.model, yaw);
  else look.orient(look, kind.facingRadians);
  if (look.offsetX === 0 && look.offsetZ === 0) return;
  look.cosine = Math.cos(yaw);
  look.sine = Math.sin(yaw);
}

/** From here on in this pass, any change in the model's position is the map's doing. */
function noteModelPosition(look) {
  const { x, y, z } = look.model.position;
  look.seenX = x;
  look.seenY = y;
  look.seenZ = z;
}

/** Whether the map has given the model a velocity of its own. */
function isKicked(look) {
  const { x, y, z } = look.model.velocity;
  return Math.abs(x - look.velocityX) + Math.abs(y - look.velocityY) + Math.abs(z - look.velocityZ) > WRITE_TOLERANCE;
}

/**
 * Gives the model a place and a velocity with which it ends the tick on the body. What a handler of the map has written
 * to it earlier in this pass is left for the next pass to find.
 */
function placeModel(body, kind) {
  const { look, model } = body;
  const { position, velocity } = model;
  if (kind.lift !== look.lift) {
    look.offsetY += kind.lift - look.lift;
    look.lift = kind.lift;
  }
  if (game.engineTick >= look.measureAt && look.orient === null) {
    if (game.living >= LARGE_CROWD && look.measuredHeight !== 0) look.measureAt = game.engineTick + MEASURING_TICKS;
    if (model.bounds.y !== look.measuredHeight) measureModel(look);
  }
  writeYaw(look, kind);
  const wasMoving = look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0;
  const wasKicked = isKicked(look);
  const x = body.x + look.offsetX * look.cosine - look.offsetZ * look.sine;
  const y = body.y + look.offsetY + (wasKicked ? 0 : predictMotion(body, look));
  const z = body.z + look.offsetX * look.sine + look.offsetZ * look.cosine;
  // A velocity that reads as 0 could never be written back to 0, and the model would creep away.
  if (Math.abs(look.velocityX) < GRAIN) look.velocityX = 0;
  if (Math.abs(look.velocityY) < GRAIN) look.velocityY = 0;
  if (Math.abs(look.velocityZ) < GRAIN) look.velocityZ = 0;
  // After a skip, a write that seemed to change nothing may not have been sent.
  const isStale = wasMoving || game.elapsed > 1 || x !== look.x || y !== look.y || z !== look.z;
  if (isStale && position.x === look.seenX && position.y === look.seenY && position.z === look.seenZ) {
    position.x = look.x = look.seenX = x;
    position.y = look.y = look.seenY = y;
    position.z = look.z = look.seenZ = z;
  }
  if (wasKicked) return;
  if (wasMoving || look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0) {
    velocity.x = look.velocityX;
    velocity.y = look.velocityY;
    velocity.z = look.velocityZ;
  }
}

/** Tints the model and leans it forwards, which shows an attack on a model that has no animation. */
function strikePose(look, kind, colour, leanBlocks, ticks) {
  const { model } = look;
  const { r, g, b, a } = model.meshColor;
  const [red, green, blue, alpha] = look.plainColour || [r, g, b, a];
  if (colour || look.plainColour) {
    const [tintRed, tintGreen, tintBlue] = colour || [1, 1, 1];
    model.meshColor.set(red * tintRed, green * tintGreen, blue * tintBlue, alpha);
  }
  look.plainColour = colour && [red, green, blue, alpha];
  if (leanBlocks !== 0 || look.isLeaning) {
    const lean = leanBlocks / model.meshScale.x;
    model.meshOffset.set(lean * Math.cos(kind.facingRadians), 0, -lean * Math.sin(kind.facingRadians));
  }
  look.isLeaning = leanBlocks !== 0;
  look.poseUntil = ticks > 0 ? game.tick + ticks : 0;
}

/** Its colour apart from the tint of a pose, as red, green and blue. */
function plainColourOf({ plainColour, model: { meshColor } }) {
  return plainColour ? plainColour.slice(0, 3) : [meshColor.r, meshColor.g, meshColor.b];
}

/** Shows once any pose is over. */
function setPlainColour(look, [red, green, blue]) {
  const { meshColor } = look.model;
  if (look.plainColour) look.plainColour = [red, green, blue, look.plainColour[3]];
  else meshColor.set(red, green, blue, meshColor.a);
}

/** Lets players see or hear what has happened. Returns whether a clip shows it. */
function showCue(agent, cue) {
  const { look } = agent.body;
  look.isAnimated = false;
  for (const hook of hooks.cue) hook(agent, cue);
  return look.isAnimated;
}

// ==== nav/field.mjs ====

// One flood outwards from a target, which gives every monster that hunts it the next step from wherever it stands.
// When the target moves, a new flood overwrites the old one only as far out as is needed. Beyond that the old arrows
// lead to where the target was, and so into the newer flood.

const FLOODS_REMEMBERED = 1024;
const FIELD_STRETCH = 48;

class Field {
  constructor(graph) {
    this.graph = graph;
    /** Three numbers for each node: the flood that last reached it, its distance in units, and the next node. */
    this.cells = new Int32Array(0);
    this.queue = new BucketQueue();
    this.flood = 0;
    this.oldestFlood = 1;
    /** How far the target had travelled when each flood began. */
    this.travelledAt = new Float64Array(FLOODS_REMEMBERED);
  }

  /** Makes all earlier floods count for nothing. */
  forgetAll() {
    this.oldestFlood = this.flood + 1;
    this.queue.clear();
  }

  restart(goals, travelled) {
    this.fitGraph();
    this.flood++;
    this.oldestFlood = Math.max(this.oldestFlood, this.flood - FLOODS_REMEMBERED + 1);
    this.travelledAt[this.flood % FLOODS_REMEMBERED] = travelled;
    this.queue.clear();
    for (const goal of goals) {
      this.cells[3 * goal] = this.flood;
      this.cells[3 * goal + 1] = 0;
      this.cells[3 * goal + 2] = -1;
      this.queue.push(goal, 0);
    }
  }

  fitGraph() {
    if (this.cells.length < 3 * this.graph.count) this.cells = resized(this.cells, 3 * this.graph.capacity);
  }

  /** Floods a little further. */
  spread() {
    this.fitGraph();
    const { cells, queue, flood } = this;
    const { links, firstLink, linkCount, unitsBack, tollUnits } = this.graph;
    let taken = 0;
    for (; taken < FIELD_STRETCH && queue.size > 0; taken++) {
      const node = queue.pop();
      if (cells[3 * node + 1] !== queue.distance) continue;
      const distance = queue.distance + tollUnits[node];
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const cell = 3 * (link >>> MOVE_BITS);
        const units = unitsBack[link & MOVE_MASK];
        if (units < 0 || (cells[cell] === flood && cells[cell + 1] <= distance + units)) continue;
        cells[cell] = flood;
        cells[cell + 1] = distance + units;
        cells[cell + 2] = node;
        queue.push(link >>> MOVE_BITS, distance + units);
      }
    }
    spendSteps(taken / 3);
  }

  covers(node) {
    return 3 * node < this.cells.length && this.cells[3 * node] >= this.oldestFlood;
  }

  /** Whether the newest flood has passed a node, and gone some way beyond. */
  hasPassed(node, marginUnits) {
    const reached = this.covers(node) && this.cells[3 * node] === this.flood;
    return reached && (this.queue.size === 0 || this.cells[3 * node + 1] + marginUnits <= this.queue.distance);
  }

  unitsFrom(node) {
    return this.cells[3 * node + 1];
  }

  travelledWhenFlooded(node) {
    return this.travelledAt[this.cells[3 * node] % FLOODS_REMEMBERED];
  }

  /** Fills `route` with the nodes from this one onwards. */
  follow(node, route, most) {
    let count = 0;
    for (; node >= 0 && count < most; node = this.cells[3 * node + 2]) route[count++] = node;
    return count;
  }
}

// ==== nav/places.mjs ====

// Finds where a body can stand in one column: on any part of its footprint, with all of it free above.

const solidColumn = new Int32Array(64);
const fluidColumn = new Int32Array(64);

/** The places of the column in hand, lowest first. Entries past `count` are kept for reuse. */
const column = { places: ([]), count: 0 };

/** Optional features that add places to the column in hand, or change them. */
const placeRules = [];

/**
 * Brings a column's nodes up to date. The terrain under its footprint must have been read.
 * @param changed Receives the nodes that are new, altered or removed.
 */
function placeColumn(graph, x, z, changed) {
  const { cells } = graph.way;
  column.count = 0;
  if (x + cells[0] <= terrain.sizeX && z + cells[2] <= terrain.sizeZ) {
    const opening = terrain.openings.get(graph.way.opens);
    mergeColumns(solidColumn, opening ? opening.bits : terrain.solid, x, z, cells);
    mergeColumns(fluidColumn, terrain.fluid, x, z, cells);
    let ceiling = nextBit(solidColumn, 0, 0, 0);
    while (ceiling < SKY) {
      const floor = nextBit(solidColumn, 0, ceiling, -1);
      ceiling = nextBit(solidColumn, 0, floor, 0);
      if (ceiling - floor >= graph.headroom) addFloor(graph, x, floor, z, ceiling);
    }
    for (const rule of placeRules) rule(graph, x, z);
  }
  storePlaces(graph, x, z, changed);
  spendSteps(0.5 + (cells[0] * cells[2] * (graph.blockCosts.size > 0 ? 1 + column.count : 1)) / 16);
}

function addFloor(graph, x, y, z, ceiling) {
  const { water, wadeDepth } = graph.way;
  const firstFluid = nextBit(fluidColumn, 0, y, 0);
  if (firstFluid >= y + graph.headroom) {
    addPlace(y, ceiling, isOnPad(x, y, z, graph.way.cells) ? SPRUNG | TOLLED : 0, blockCostAt(graph, x, y - 1, z));
    return;
  }
  const surface = Math.min(ceiling, nextBit(fluidColumn, 0, firstFluid, -1));
  const deep = surface - y > wadeDepth;
  const shunned = water === "avoid" || (water === "wade" && deep);
  const fluidCost = blockCostAt(graph, x, firstFluid, z);
  addPlace(y, ceiling, shunned ? WET | SHUNNED : WET, Math.max(fluidCost, blockCostAt(graph, x, y - 1, z)));
  if (water === "swim" && deep && ceiling - surface + 1 >= graph.headroom) {
    addPlace(surface - 1, ceiling, WET | AFLOAT, blockCostAt(graph, x, surface - 1, z));
  }
}

/** The extra cost of the worst block in one layer of a footprint. Infinity if one is forbidden. */
function blockCostAt(graph, x, y, z) {
  const costs = graph.blockCosts;
  if (costs.size === 0) return 0;
  const { cells } = graph.way;
  let worst = 0;
  for (let row = z; row < z + cells[2]; row++) {
    for (let cell = x; cell < x + cells[0]; cell++) worst = Math.max(worst, costs.get(blockAt(cell, y, row)) || 0);
  }
  return worst;
}

function addPlace(y, ceiling, flags, toll) {
  const { places } = column;
  let index = column.count++;
  const place = places[index] || { y, ceiling, flags, toll };
  for (; index > 0 && places[index - 1].y > y; index--) places[index] = places[index - 1];
  places[index] = place;
  place.y = y;
  place.ceiling = ceiling;
  place.flags = flags | (toll === Infinity ? SHUNNED : toll > 0 ? TOLLED : 0);
  place.toll = toll === Infinity ? 0 : toll;
}

/** Whether any part of a body that stands on a place would be in a box of cells. */
function reachesCells({ way: { cells } }, x, y, z, { low, high }) {
  const isOver = x + cells[0] > low[0] && x < high[0] && z + cells[2] > low[2] && z < high[2];
  return isOver && y + cells[1] > low[1] && y < high[1];
}

function tollPlace(place, toll) {
  place.flags |= TOLLED;
  place.toll += toll;
}

function flagPlace(place, flags) {
  place.flags |= flags;
}

/** A place that was there before keeps its node, and so routes through it stay good. */
function storePlaces(graph, x, z, changed) {
  let old = graph.lowestNode[x + z * graph.sizeX];
  let below = -1;
  graph.lowestNode[x + z * graph.sizeX] = -1;
  for (let index = 0; index <= column.count; index++) {
    const y = index < column.count ? column.places[index].y : SKY;
    for (; old >= 0 && graph.y[old] < y; old = graph.nodeAbove[old]) {
      graph.flags[old] = REMOVED;
      graph.linkCount[old] = 0;
      changed.push(old);
    }
    if (index === column.count) break;
    const { ceiling, flags, toll } = column.places[index];
    const kept = old >= 0 && graph.y[old] === y;
    const node = kept ? old : graph.addNode(x, y, z);
    if (kept) old = graph.nodeAbove[old];
    else if (graph.landmarks) graph.landmarks.forget(node);
    const same = graph.ceiling[node] === ceiling && graph.flags[node] === flags;
    if (!kept || !same || (graph.hasTolls && graph.toll[node] !== toll)) changed.push(node);
    graph.ceiling[node] = ceiling;
    graph.flags[node] = flags;
    if (graph.hasTolls) {
      graph.toll[node] = toll;
      graph.tollUnits[node] = graph.inUnits(toll);
    }
    graph.nodeAbove[node] = -1;
    if (below >= 0) graph.nodeAbove[below] = node;
    else graph.lowestNode[x + z * graph.sizeX] = node;
    below = node;
  }
}

// ==== nav/way.mjs ====

// Builds the graph of one way of moving, in slices, and keeps it true as the map is edited.
// The work is done by generators, which yield when the tick's budget is spent.

const PATCH = 16;
const TILE = 4;
const PLACED = 1;
const LINKED = 2;
const EDITS_PER_BATCH = 64;
/** How far from open air a route may lead through blocks that can be broken. */
const DIG_DEPTH = 4;
// Surveys cost as much as the first one did, so after an edit they wait and then run at a gentle pace.
const SURVEY_DELAY_TICKS = 8;
const SURVEY_INTERVAL_TICKS = 64;
const REMEASURE_DELAY_TICKS = 300;
const GENTLE_SHARE = 0.125;

/** A patch is taken in tiles of 4 by 8 columns, so that nodes which are near each other lie near each other in memory. */
function tiledX(column) {
  return (column & 3) | ((column >> 3) & 12);
}

function tiledZ(column) {
  return ((column >> 2) & 7) | ((column >> 4) & 8);
}

class Way {
  constructor(settings) {
    this.graph = new Graph(settings);
    /** One search for monsters, which may span ticks, and one for `findPath`. */
    this.slicedSearch = new Search(this.graph);
    this.instantSearch = new Search(this.graph);
    this.spareFields = [];
    this.fields = [];
    /** A column's places depend on the blocks this far beyond its footprint. */
    this.margin = settings.breaks.length > 0 ? DIG_DEPTH : 0;
    this.patchesX = Math.ceil(terrain.sizeX / PATCH);
    this.patches = new Uint8Array(this.patchesX * Math.ceil(terrain.sizeZ / PATCH));
    this.focus = { x: 0, z: 0 };
    this.editedColumns = new Set();
    /** A flyer's graph stays empty. */
    this.building = settings.flies ? null : this.build();
    this.repairing = null;
    this.surveying = null;
    this.measuring = null;
    this.nextRegions = null;
    /** Ticks since the first edit that the regions have not been surveyed for, and since the last edit; or -1. */
    this.regionsAge = -1;
    this.landmarksAge = -1;
    this.surveyAge = 0;
    this.wasReady = false;
  }

  isReady() {
    const { landmarks, way } = this.graph;
    if (way.flies) return true;
    const busy = this.building || this.repairing || this.surveying || this.measuring || this.editedColumns.size > 0;
    return (
      !busy && this.regionsAge < 0 && landmarks !== null && landmarks.isMeasured() && landmarks.changed.length === 0
    );
  }

  /** Called when a block in a column has changed. */
  noteEdit(x, z) {
    const { margin, graph } = this;
    for (let row = z - graph.way.cells[2] + 1 - margin; row <= z + margin; row++) {
      for (let cell = x - graph.way.cells[0] + 1 - margin; cell <= x + margin; cell++) {
        if (this.progressAt(cell, row) & PLACED) this.editedColumns.add(cell + row * terrain.sizeX);
      }
    }
  }

  progressAt(x, z) {
    return isOnMap(x, z) ? this.patches[Math.floor(x / PATCH) + Math.floor(z / PATCH) * this.patchesX] : 0;
  }

  /** @param point Where the graph is wanted first. */
  buildAround({ x, z }) {
    this.focus = { x, z };
    this.advanceGraph();
  }

  /** Null if `most` are lent already. */
  lendField(most) {
    if (this.spareFields.length === 0 && this.fields.length < most) {
      this.fields.push(new Field(this.graph));
      this.returnField(this.fields[this.fields.length - 1]);
    }
    return this.spareFields.pop() || null;
  }

  returnField(field) {
    field.forgetAll();
    this.spareFields.push(field);
  }

  /** The work without which routes would be wrong or missing. */
  advanceGraph() {
    if (this.repairing === null && this.editedColumns.size > 0) this.repairing = this.repair();
    if (this.repairing && this.repairing.next().done) this.repairing = null;
    if (this.building && this.building.next().done) this.building = null;
  }

  /** The work that only makes searches quicker. */
  advanceTables(elapsedTicks) {
    if (this.building || this.repairing || this.graph.way.flies) return;
    if (this.regionsAge >= 0) this.regionsAge += elapsedTicks;
    if (this.landmarksAge >= 0) this.landmarksAge += elapsedTicks;
    const { regions, landmarks } = this.graph;
    if (landmarks && landmarks.isMeasured()) this.wasReady = true;
    if (this.wasReady) {
      allowSteps(Math.min(stepsAllowed(), GENTLE_SHARE * budget.perTick));
    }
    this.surveyAge += elapsedTicks;
    const isDue = this.regionsAge >= SURVEY_DELAY_TICKS && this.surveyAge >= SURVEY_INTERVAL_TICKS;
    if (!this.surveying && (regions === null || isDue)) this.surveying = this.survey();
    if (this.surveying && this.surveying.next().done) this.surveying = null;
    if (this.graph.regions === null) return;
    if (!this.measuring) this.measuring = this.chooseMeasuring(this.graph.regions);
    if (this.measuring && this.measuring.next().done) this.measuring = null;
  }

  chooseMeasuring(regions) {
    const { graph } = this;
    if (graph.landmarks === null) graph.landmarks = new Landmarks(graph);
    if (!graph.landmarks.isMeasured() || this.landmarksAge >= REMEASURE_DELAY_TICKS) {
      this.landmarksAge = -1;
      return graph.landmarks.measure(regions);
    }
    return graph.landmarks.changed.length > 0 ? graph.landmarks.mend() : null;
  }

  *survey() {
    this.surveyAge = this.graph.regions === null ? SURVEY_INTERVAL_TICKS : 0;
    this.regionsAge = -1;
    this.nextRegions = new Regions(this.graph);
    yield* this.nextRegions.survey();
    this.graph.regions = this.nextRegions;
    this.nextRegions = null;
  }

  /** Patch by patch, nearest to the monsters first, so that they can start before a large map is done. */
  *build() {
    const { graph, patches, patchesX } = this;
    const added = [];
    for (let left = patches.length; left > 0; left--) {
      while (stepsAllowed() <= 0) yield;
      const patch = this.nearestUnlinkedPatch();
      const lowX = (patch % patchesX) * PATCH;
      const lowZ = Math.floor(patch / patchesX) * PATCH;
      for (let z = lowZ - PATCH; z <= lowZ + PATCH; z += PATCH) {
        for (let x = lowX - PATCH; x <= lowX + PATCH; x += PATCH) {
          if (!isOnMap(x, z) || this.progressAt(x, z) & PLACED) continue;
          patches[x / PATCH + (z / PATCH) * patchesX] |= PLACED;
          for (let run = 0; run < PATCH * PATCH; run += TILE) {
            while (!this.placeRow(x + tiledX(run), TILE, z + tiledZ(run), added)) yield;
          }
          added.length = 0;
        }
      }
      patches[patch] |= LINKED;
      for (let column = 0; column < PATCH * PATCH; column++) {
        while (stepsAllowed() <= 0) yield;
        this.linkColumn(lowX + tiledX(column), lowZ + tiledZ(column), null);
      }
      graph.version++;
    }
    graph.trim();
  }

  nearestUnlinkedPatch() {
    const { patches, patchesX, focus } = this;
    const focusX = focus.x / PATCH - 0.5;
    const focusZ = focus.z / PATCH - 0.5;
    let nearest = 0;
    let least = Infinity;
    for (let patch = 0; patch < patches.length; patch++) {
      if (patches[patch] & LINKED) continue;
      const distance = Math.abs((patch % patchesX) - focusX) + Math.abs(Math.floor(patch / patchesX) - focusZ);
      if (distance >= least) continue;
      least = distance;
      nearest = patch;
    }
    spendSteps(Math.min(100, patches.length / 50));
    return nearest;
  }

  /** Places a row of columns. Returns false if the budget ran out first; a second call does little over again. */
  placeRow(lowX, length, z, changed) {
    const { margin, graph } = this;
    for (let row = z - margin; row < z + graph.way.cells[2] + margin; row++) {
      for (let x = lowX - margin; x < lowX + length - 1 + graph.way.cells[0] + margin; x++) {
        if (stepsAllowed() <= 0) return false;
        if (isOnMap(x, row)) spendSteps(readColumn(x, row));
      }
    }
    for (let x = lowX; x < lowX + length && isOnMap(x, z); x++) {
      if (stepsAllowed() <= 0) return false;
      placeColumn(graph, x, z, changed);
    }
    return true;
  }

  linkColumn(x, z, changed) {
    const { graph } = this;
    for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
      if (linkNode(graph, node) && changed) changed.push(node);
    }
  }

  *repair() {
    const { graph, editedColumns } = this;
    const { sizeX } = terrain;
    const span = graph.way.leap + 1;
    while (editedColumns.size > 0) {
      const changed = [];
      const unlinked = new Set();
      let placed = 0;
      for (const column of editedColumns) {
        const x = column % sizeX;
        const z = Math.floor(column / sizeX);
        while (!this.placeRow(x, 1, z, changed)) yield;
        editedColumns.delete(column);
        for (let dz = -span; dz <= span; dz++) {
          const width = dz === 0 ? span : Math.abs(dz) === 1 ? 1 : 0;
          for (let dx = -width; dx <= width; dx++) {
            if (this.progressAt(x + dx, z + dz) & LINKED) unlinked.add(column + dx + dz * sizeX);
          }
        }
        spendSteps(2 * span);
        if (++placed === EDITS_PER_BATCH) break;
      }
      if (changed.length > 0) graph.version++;
      for (const column of unlinked) {
        while (stepsAllowed() <= 0) yield;
        this.linkColumn(column % sizeX, Math.floor(column / sizeX), changed);
      }
      for (const node of new Set(changed)) {
        while (stepsAllowed() <= 0) yield;
        this.announce(node);
      }
    }
  }

  /** Tells the tables about a changed node. Only now does no link lead to a removed one, so its number can be reused. */
  announce(node) {
    const { graph } = this;
    graph.version++;
    spendSteps(1);
    if (graph.regions || this.nextRegions) this.regionsAge = Math.max(this.regionsAge, 0);
    if (graph.landmarks) this.landmarksAge = 0;
    if (graph.flags[node] & REMOVED) {
      graph.spareNodes.push(node);
      return;
    }
    if (graph.regions) graph.regions.update(node);
    if (this.nextRegions) this.nextRegions.update(node);
    if (graph.landmarks) graph.landmarks.update(node);
  }
}

// ==== nav/ways.mjs ====

// All the ways of moving, and what they share: the terrain and its edits.

/** Further ways are prepared when a monster first needs them. */
const WAYS_PREPARED_AHEAD = 8;

const navigation = {
  settings: [],
  ways: [],
  /** Those of flyers and divers. */
  spaces: [],
  wayByIndex: new Map(),
};

/** To be called while the script loads, before the map's own code can save a setter in a variable. */
function watchEdits(ways) {
  navigation.settings = ways;
  const namesBlocks = navigation.settings.some((way) => way.costs.length + way.forbidden.length + way.breaks.length);
  watchBlocks((x, y, z) => {
    const inside = isOnMap(x, z) && y >= 0 && y < terrain.sizeY;
    if (inside && (namesBlocks || !isCellCurrent(x, y, z))) rereadColumn(x, z);
  });
}

/** To be called on the first tick. */
function openNavigation() {
  openTerrain();
  for (let index = 0; index < Math.min(navigation.settings.length, WAYS_PREPARED_AHEAD); index++) wayAt(index);
}

function wayAt(index) {
  let way = navigation.wayByIndex.get(index);
  if (way === undefined) {
    way = new Way(navigation.settings[index]);
    navigation.wayByIndex.set(index, way);
    navigation.ways.push(way);
  }
  return way;
}

function rereadColumn(x, z) {
  if (!isOnMap(x, z)) return;
  terrain.isRead[x + z * terrain.sizeX] = 0;
  for (const way of navigation.ways) way.noteEdit(x, z);
  for (const space of navigation.spaces) space.noteEdit(x, z);
}

/** The size of the typed arrays that route finding holds. */
function navigationBytes() {
  const parts = new Set([
    terrain,
    ...terrain.layers,
    ...terrain.openings.values(),
    ...navigation.ways,
    ...navigation.spaces,
  ]);
  let bytes = 0;
  for (const part of parts) {
    for (const value of Object.values(part)) {
      if (ArrayBuffer.isView(value)) bytes += value.byteLength;
      else if (value && typeof value === "object" && !(value instanceof Map)) parts.add(value);
    }
  }
  return bytes;
}

// ==== nav/furniture.mjs ====

// The map's colliding entities. Fixed ones are furniture, and count as blocks. Nothing announces that one has come,
// gone or moved.

/** A body in the next cell clears furniture that pokes into its own by less than this. */
const FURNITURE_TOLERANCE = 0.09;

let pieces = new Map();
let loose = [];
/** Loose entities that would not budge, and where. */
const wedged = new WeakMap();
/** The map may make one solid for a moment. */
const monsterModels = new WeakSet();
let furnitureScannedAt = -Infinity;

function neverTakeForFurniture(model) {
  monsterModels.add(model);
}

/** The colliding entities that can be pushed, but for players and monsters. */
function looseEntities() {
  return loose;
}

/** Until it moves. */
function treatAsFurniture(entity) {
  const { x, y, z } = entity.position;
  wedged.set(entity, { x, y, z });
  furnitureScannedAt = -Infinity;
}

/** @param staleTicks A scan that is younger than this will do. */
function scanFurniture(staleTicks) {
  if (game.engineTick - furnitureScannedAt < staleTicks) return;
  furnitureScannedAt = game.engineTick;
  const known = pieces;
  const changed = [];
  pieces = new Map();
  loose = [];
  for (const entity of findEntities("*")) {
    if (!entity.collides || entity.isPlayer || monsterModels.has(entity) || isProxy(entity)) continue;
    const place = entity.fixed ? null : wedged.get(entity);
    if (!entity.fixed && !(place && distanceBetween(place, entity.position) < 0.3)) {
      loose.push(entity);
      continue;
    }
    const piece = pieceOf(entity);
    const before = known.get(entity);
    const isSame =
      before && piece.low.every((low, axis) => low === before.low[axis] && piece.high[axis] === before.high[axis]);
    pieces.set(entity, isSame ? Object.assign(before, piece) : piece);
    if (isSame) known.delete(entity);
    else changed.push(piece);
  }
  changed.push(...known.values());
  if (changed.length === 0) return;
  terrain.furniture.clear();
  for (const piece of pieces.values()) listUnderPatches(piece);
  changed.forEach(rereadCells);
}

/** For one that means something else to routes than it did. */
function rereadFurniture(entity) {
  const piece = pieces.get(entity);
  if (piece) rereadCells(piece);
}

function rereadCells({ low, high }) {
  for (let z = low[2]; z < high[2]; z++) for (let x = low[0]; x < high[0]; x++) rereadColumn(x, z);
}

function pieceOf(entity) {
  const box = readEntityBox(entity, emptyBox());
  const { x, y, z, halfX, halfZ, height } = box;
  // A thin one that lies along the edge between two cells has the one that its middle is in.
  const first = (middle, half) =>
    Math.max(0, Math.floor(Math.min(middle, middle - half + FURNITURE_TOLERANCE)));
  const end = (middle, half, size) =>
    Math.min(size, Math.max(Math.floor(middle) + 1, Math.ceil(middle + half - FURNITURE_TOLERANCE)));
  // Nothing steps up by itself in Box3, so even a rug is in the way.
  const top = Math.min(terrain.sizeY, Math.ceil(y + height - 0.01));
  return {
    box,
    entity,
    low: [first(x, halfX), Math.max(0, Math.floor(y + FURNITURE_TOLERANCE)), first(z, halfZ)],
    high: [end(x, halfX, terrain.sizeX), top, end(z, halfZ, terrain.sizeZ)],
  };
}

function listUnderPatches(piece) {
  for (let z = piece.low[2] & ~15; z < piece.high[2]; z += 16) {
    for (let x = piece.low[0] & ~15; x < piece.high[0]; x += 16) {
      const listed = terrain.furniture.get(patchOf(x, z));
      if (listed) listed.push(piece);
      else terrain.furniture.set(patchOf(x, z), [piece]);
    }
  }
}

// ==== combat/fighter.mjs ====

// A monster's attacks, each with its own cooldown, and the effects that are on it.

/**
 * Knock-back from every click would hold a monster off for ever. After this many in a fight it stands firm, until it
 * has attacked or some ticks have passed.
 */
const MOST_THROWS = 2;
const STEADY_TICKS = 48;

/** By the `type` of an attack's settings. */
const attackTypes = new Map();

function attackTypeOf({ type }) {
  return (attackTypes.get(type));
}

class Fighter {
  constructor(kind) {
    this.effects = [];
    this.windup = null;
    /** The one that was used last comes last, or a short cooldown would shut out the others. */
    this.attacks = [];
    this.attackedAt = LONG_AGO;
    this.damageFactor = 1;
    this.throws = 0;
    this.thrownAt = LONG_AGO;
    this.arm(kind);
  }

  /** Cooldowns run on when a phase changes its attacks. */
  arm(kind) {
    this.attacks = kind.attacks.map((settings) => ({
      type: attackTypeOf(settings),
      settings,
      readyAt: this.readyAt(settings.name),
    }));
    this.windup = null;
  }

  readyAt(name) {
    const attack = this.attacks.find(({ settings }) => settings.name === name);
    return attack ? attack.readyAt : 0;
  }

  startCooldown(name) {
    for (const attack of this.attacks)
      if (attack.settings.name === name) attack.readyAt = game.tick + attack.settings.cooldownTicks;
  }

  /** Whether its wind-up is of use with this target. */
  isWindupFor(target) {
    return this.windup !== null && (this.windup.target === target || this.windup.target === null);
  }

  cancelWindup() {
    this.windup = null;
  }

  strengthen(factor) {
    this.damageFactor *= factor;
  }

  /** The strongest of a name holds. A speed factor of 1 or more ends every slow. */
  addEffect(effect) {
    const endsAll = !effect.stuns && effect.speedFactor >= 1;
    const isOutdone = ({ name, until, speedFactor }) =>
      name === effect.name && (endsAll || (speedFactor >= effect.speedFactor && until <= effect.until));
    this.effects = this.effects.filter((other) => game.tick < other.until && !isOutdone(other));
    this.effects.push(effect);
    if (effect.stuns) this.windup = null;
  }

  clearEffects() {
    this.effects = [];
  }

  canAct() {
    const { effects } = this;
    for (let index = 0; index < effects.length; index++)
      if (effects[index].stuns && game.tick < effects[index].until) return false;
    return true;
  }

  speedFactor() {
    const { effects } = this;
    let factor = Infinity;
    for (let index = 0; index < effects.length; index++)
      if (game.tick < effects[index].until) factor = Math.min(factor, effects[index].speedFactor);
    return factor === Infinity ? 1 : factor;
  }

  /** Counts a throw, unless it stands firm. */
  yieldsToThrow(hurtAt) {
    const isInFight = game.tick - Math.min(this.thrownAt, hurtAt) < STEADY_TICKS;
    if (!isInFight || this.attackedAt > this.thrownAt) this.throws = 0;
    if (this.thrownAt !== game.tick && ++this.throws > MOST_THROWS) return false;
    this.thrownAt = game.tick;
    return true;
  }
}

// ==== combat/turns.mjs ====

// With `max_attackers`, those who are able to strike queue for a turn, and hold it until they could strike again.

/** Until when, and when last asked. */
const turnsByTarget = new WeakMap();

function takeTurn(agent, target, { settings: { windupTicks, cooldownTicks } }, canStillAttack) {
  const most = agent.kind.ring.maxAttackers;
  if (most === null) return true;
  const { holders, queue } = turnsByTarget.get(target) || { holders: new Map(), queue: new Map() };
  turnsByTarget.set(target, { holders, queue });
  for (const [holder, until] of holders) {
    if (holder.hunter.target !== target || game.tick >= until || !canStillAttack(holder)) holders.delete(holder);
  }
  if (holders.has(agent)) return true;
  queue.set(agent, game.tick);
  for (const [waiter, askedAt] of queue) {
    if (waiter.hunter.target !== target || game.tick - askedAt > game.elapsed) queue.delete(waiter);
  }
  const next = [...queue.keys()].find(({ walker }) => walker.hasPriority) || queue.keys().next().value;
  if (next !== agent || holders.size >= most) return false;
  queue.delete(agent);
  holders.set(agent, game.tick + Math.max(windupTicks + 1, cooldownTicks));
  return true;
}

// ==== combat/attacks.mjs ====

// The course of every attack: it is ready, in range and facing its target; it winds up; and only then does it land,
// so a player can dodge. What each attack does is in its own feature.

const FACING_TOLERANCE = Math.PI / 4;
const WINDUP_TINT = [1, 0.6, 0.3];
/** How far a model without animation leans back to wind up, and forwards to strike, in blocks. */
const WINDUP_LEAN = -0.15;
const STRIKE_LEAN = 0.3;
const STRIKE_TICKS = 3;
/** A double jump takes less than this. */
const LONGEST_HOLD_TICKS = 32;
/** The most that a knock-back lifts its victim, in blocks per tick. */
const MOST_LIFT = 0.4;
const victimBox = emptyBox();

/** Optional features. Each may weaken a knock-back, which is in blocks per tick along a direction of length 1. */
const knockbackLimits = [];

function canAttackFrom(kind, from, target) {
  for (const settings of kind.attacks) if (attackTypeOf(settings).canHit(settings, from, target, kind)) return true;
  return false;
}

function isFacing(body, { x, z, halfX, halfZ }) {
  const isOverhead = Math.abs(x - body.x) < halfX && Math.abs(z - body.z) < halfZ;
  const turn = turnBetween(body.look.heading, Math.atan2(z - body.z, x - body.x));
  return isOverhead || Math.abs(turn) <= FACING_TOLERANCE;
}

/** With no target, it uses the attacks that need none. */
function fight(agent, target) {
  const { fighter, body, kind } = agent;
  if (fighter.windup === null) beginAttack(agent, target);
  const { windup } = fighter;
  if (windup === null || windup.target !== target || game.tick < windup.landsAt) return;
  const { attack } = windup;
  const { isHeldBack } = attack.type;
  if (isHeldBack && game.tick - windup.landsAt < LONGEST_HOLD_TICKS && isHeldBack(agent, target, attack)) {
    attack.readyAt += game.elapsed;
    return;
  }
  fighter.windup = null;
  fighter.attackedAt = game.tick;
  if (!body.look.isAnimated) strikePose(body.look, kind, null, STRIKE_LEAN, STRIKE_TICKS);
  // A door may just have shut. In a large crowd looking for one costs too much to do for every blow.
  scanFurniture(1 + game.living / 16);
  attack.type.land(agent, target, attack.settings);
}

function isUsable({ belowFraction, aboveFraction }, { hp, model }) {
  const health = Math.min(1, hp / model.maxHp);
  return health <= belowFraction && health > aboveFraction;
}

function isDue(agent, target, attack) {
  const { type, settings, readyAt } = attack;
  if (game.tick < readyAt || Boolean(type.needsNoTarget) !== (target === null)) return false;
  return (
    isUsable(settings, agent.body) && agent.hunter.gap >= settings.minRange && type.isWanted(agent, target, attack)
  );
}

function beginAttack(agent, target) {
  const { fighter, body, kind, handle: monster } = agent;
  const { attacks } = fighter;
  for (let index = 0; index < attacks.length; index++) {
    const attack = attacks[index];
    if (!isDue(agent, target, attack)) continue;
    if (target !== null && !takeAim(agent, target, attack)) return;
    const { type, settings } = attack;
    attacks.push(...attacks.splice(0, index + 1));
    attack.readyAt = game.tick + settings.cooldownTicks;
    fighter.windup = { attack, target, landsAt: game.tick + settings.windupTicks };
    if (!showCue(agent, "attack")) strikePose(body.look, kind, WINDUP_TINT, WINDUP_LEAN, settings.windupTicks + 1);
    if (type.warn) type.warn(agent, target, settings);
    const { name: skill } = settings;
    if (skill) emit("skill", { monster, skill, type: settings.type, target: target && target.entity });
    return;
  }
}

/** Returns whether it faces its target, and it is its turn. */
function takeAim(agent, target, attack) {
  const { box, footing } = target;
  agent.body.face(box.x, box.z);
  if (attack.type.needsFacing && !isFacing(agent.body, box)) return false;
  return takeTurn(agent, target, attack, (holder) => canAttackFrom(holder.kind, holder.body, footing));
}

/** A blow at something that is no target, such as a block. */
function swing(agent) {
  agent.fighter.attackedAt = game.tick;
  if (!showCue(agent, "attack")) strikePose(agent.body.look, agent.kind, null, STRIKE_LEAN, STRIKE_TICKS);
}

/** Hurts a victim, and throws it in a direction if the blow has a knock-back. */
function dealBlow(agent, victim, blow, awayX, awayZ) {
  if (isSheltered(readEntityBox(solidEntity(victim), victimBox))) return;
  const { damageType, knockbackPerTick } = blow;
  const { handle: monster, hunter, fighter } = agent;
  const attacker = agent.body.model;
  if (hunter.pack !== null && hunter.pack.target.entity === victim) hunter.pack.noteStrike();
  const damage = askAboutDamage({ monster, victim, attacker, damage: blow.damage * fighter.damageFactor, damageType });
  if (damage === null) return;
  if (!victim.enableDamage) reportOnce("cannotDamage", { name: victim.isPlayer ? "player" : victim.id || victim.mesh });
  victim.hurt(damage, { attacker, damageType });
  // Nothing would ever stop a fixed or non-colliding entity, except that a monster's model has its body.
  const canBeThrown = (victim.collides && !victim.fixed) || monsterOf(victim) !== null;
  if (knockbackPerTick > 0 && canBeThrown) {
    const length = flatLength(awayX, awayZ) || 1;
    const box = readEntityBox(solidEntity(victim), victimBox);
    const limits = knockbackLimits.map((limit) => limit(agent, box, awayX / length, awayZ / length));
    const push = Math.min(knockbackPerTick, ...limits) / length;
    victim.velocity.set(awayX * push, Math.min(MOST_LIFT, knockbackPerTick / 2), awayZ * push);
  }
  for (const hook of hooks.struck) hook(agent, victim, blow);
  emit("attack", { monster, target: victim, damage, damageType, skill: blow.name });
}

// ==== nav/sight.mjs ====

// What stops sight, blows and shots: blocks, and the exact boxes of furniture.

/** The part of a line that lies inside a box. */
const crossing = { enter: 0.5, leave: 0.5 };

/** The fraction of a line at which it enters a box that has been grown by a margin, or Infinity. */
function entryInto({ x, y, z, halfX, halfZ, height }, margin, fromX, fromY, fromZ, toX, toY, toZ) {
  crossing.enter = 0;
  crossing.leave = 1;
  narrowCrossing(fromX - x, toX - x, halfX + margin);
  narrowCrossing(fromZ - z, toZ - z, halfZ + margin);
  narrowCrossing(fromY - y - height / 2, toY - y - height / 2, height / 2 + margin);
  return crossing.enter <= crossing.leave ? crossing.enter : Infinity;
}

function narrowCrossing(from, to, half) {
  if (from === to) {
    if (Math.abs(from) > half) crossing.enter = Infinity;
    return;
  }
  const low = (-half - from) / (to - from);
  const high = (half - from) / (to - from);
  crossing.enter = Math.max(crossing.enter, Math.min(low, high));
  crossing.leave = Math.min(crossing.leave, Math.max(low, high));
}

/**
 * The fraction of a line that lies before anything solid; 1 if there is nothing.
 * @param aim Furniture that holds this point is what the line is meant for.
 */
function clearFraction(fromX, fromY, fromZ, toX, toY, toZ, aim) {
  let fraction = blockFreeFraction(fromX, fromY, fromZ, toX, toY, toZ);
  if (terrain.furniture.size === 0) return fraction;
  for (let z = Math.min(fromZ, toZ) & ~15; z <= Math.max(fromZ, toZ); z += 16) {
    for (let x = Math.min(fromX, toX) & ~15; x <= Math.max(fromX, toX); x += 16) {
      for (const { box } of terrain.furniture.get(patchOf(x, z)) || []) {
        const entry = entryInto(box, 0, fromX, fromY, fromZ, toX, toY, toZ);
        if (entry < fraction && !(aim !== null && holdsPoint(box, aim))) fraction = entry;
      }
    }
  }
  return fraction;
}

function holdsPoint(box, { x, y, z }) {
  return (
    Math.abs(x - box.x) <= box.halfX &&
    Math.abs(z - box.z) <= box.halfZ &&
    y >= box.y - 0.01 &&
    y < box.y + box.height - 0.02
  );
}

/**
 * The fraction of a line that lies before the first solid block; 1 if there is none. It visits every cell on the way,
 * and never slips between blocks that share only an edge. `world.raycast` would test every entity, and stop at water.
 */
function blockFreeFraction(fromX, fromY, fromZ, toX, toY, toZ) {
  let x = Math.floor(fromX);
  let y = Math.floor(fromY);
  let z = Math.floor(fromZ);
  const perX = 1 / Math.abs(toX - fromX);
  const perY = 1 / Math.abs(toY - fromY);
  const perZ = 1 / Math.abs(toZ - fromZ);
  let nextX = toX === fromX ? Infinity : (toX > fromX ? x + 1 - fromX : fromX - x) * perX;
  let nextY = toY === fromY ? Infinity : (toY > fromY ? y + 1 - fromY : fromY - y) * perY;
  let nextZ = toZ === fromZ ? Infinity : (toZ > fromZ ? z + 1 - fromZ : fromZ - z) * perZ;
  let fraction = 0;
  while (fraction < 1) {
    if (isSolidBlock(x, y, z)) return fraction;
    if (nextX <= nextY && nextX <= nextZ) {
      fraction = nextX;
      nextX += perX;
      x += toX > fromX ? 1 : -1;
    } else if (nextY <= nextZ) {
      fraction = nextY;
      nextY += perY;
      y += toY > fromY ? 1 : -1;
    } else {
      fraction = nextZ;
      nextZ += perZ;
      z += toZ > fromZ ? 1 : -1;
    }
  }
  return 1;
}

/** Whether a line from one box to another misses every block and all furniture, middle to middle or head to head. */
function hasClearLine(from, to) {
  const fromX = nearSide(from.x, from.halfX, to.x);
  const fromZ = nearSide(from.z, from.halfZ, to.z);
  const toX = nearSide(to.x, to.halfX, from.x);
  const toZ = nearSide(to.z, to.halfZ, from.z);
  return (
    clearFraction(fromX, from.y + from.height * 0.85, fromZ, toX, to.y + to.height * 0.85, toZ, to) === 1 ||
    clearFraction(fromX, from.y + from.height * 0.3, fromZ, toX, to.y + to.height * 0.3, toZ, to) === 1
  );
}

/** A point well inside a box, on the side that faces `towards`. */
function nearSide(middle, half, towards) {
  return half > 0.5 ? clamp(towards, middle - half + 0.5, middle + half - 0.5) : middle;
}

// ==== move/beacon.mjs ====

// What walkers of one kind follow: the places from which a moving thing is in reach, and, if there are enough walkers,
// one field of routes to them.

/** For fewer than this, a search each is cheaper than a flood. */
const LEAST_FIELD_FOLLOWERS = 3;
/** Fields take memory. A beacon that gets none makes do with searches. */
const FIELD_NODES = 600000;
const LEAST_FIELDS = 8;
const MOST_FIELDS = 32;
/** Goals lie no farther off than this, however long the reach. */
const GOAL_GAP = 2.5;
/** No block fits into a gap narrower than this. */
const WALLED_GOAL_GAP = 0.9;
/** An edit makes every route as doubtful as if the goals had travelled this far. */
const EDIT_TRAVEL = 10000;
const REACH_MARGIN = 0.05;

const strikingBox = emptyBox();

class Beacon {
  constructor(followed, kind, way) {
    this.followed = followed;
    this.kind = kind;
    this.way = way;
    this.reach = kind.melee ? kind.melee.reach : 1;
    this.followers = 0;
    this.goals = [];
    this.goalsFor = { x: 0, y: 0, z: 0 };
    this.goalsAt = -1;
    this.graphVersion = -1;
    /** How far the goals have moved in all. It grows with every change in them. */
    this.travelled = ZERO;
    /** Those for whom a search has found no route. */
    this.failures = new WeakMap();
    this.failedAt = -Infinity;
    this.field = null;
    this.floodedTravel = -1;
    /** Those whom the next flood is to reach. */
    this.waiting = new Set();
    /** The same for the running one. */
    this.served = [];
    this.isUrgent = false;
  }

  setFollowers(followers) {
    this.followers = followers;
    if (this.field === null || followers >= LEAST_FIELD_FOLLOWERS - 1) return;
    this.waiting.clear();
    this.served = [];
    this.way.returnField(this.field);
    this.field = null;
  }

  isMoving() {
    return this.followed.velocityX !== 0 || this.followed.velocityZ !== 0;
  }

  /** How fast what it marks is getting away from a point, in blocks per tick. */
  speedFrom({ x, z }) {
    const { footing, velocityX, velocityZ } = this.followed;
    return (
      (velocityX * (footing.x - x) + velocityZ * (footing.z - z)) / (flatLength(footing.x - x, footing.z - z) || 1)
    );
  }

  /** Keeps the goals up to date. */
  refresh() {
    const { graph } = this.way;
    if (this.field === null && this.followers >= LEAST_FIELD_FOLLOWERS) {
      const most = clamp(FIELD_NODES / graph.capacity, LEAST_FIELDS, MOST_FIELDS);
      this.field = this.way.lendField(most);
      this.floodedTravel = -1;
    }
    const { footing } = this.followed;
    const moved = this.goalsAt < 0 ? 0 : distanceBetween(footing, this.goalsFor);
    const isEdited = graph.version !== this.graphVersion;
    if (!isEdited && moved < (game.tick - this.goalsAt < 8 ? 0.7 : 0.03)) return;
    this.travelled += isEdited ? EDIT_TRAVEL : moved;
    this.graphVersion = graph.version;
    this.goalsAt = game.tick;
    this.goalsFor = { x: footing.x, y: footing.y, z: footing.z };
    this.goals = this.findGoals();
  }

  findGoals() {
    const { graph } = this.way;
    const { footing } = this.followed;
    const reach = Math.min(this.reach, GOAL_GAP);
    const firstX = Math.max(0, Math.ceil(footing.x - footing.halfX - reach - 2 * graph.middleX));
    const firstZ = Math.max(0, Math.ceil(footing.z - footing.halfZ - reach - 2 * graph.middleZ));
    const lastX = Math.min(graph.sizeX, footing.x + footing.halfX + reach);
    const lastZ = Math.min(graph.sizeZ, footing.z + footing.halfZ + reach);
    const goals = [];
    const walledGoals = [];
    for (let z = firstZ; z <= lastZ; z++) {
      for (let x = firstX; x <= lastX; x++) {
        for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
          const box = this.nearestStand(node);
          const gap = gapBetween(box, footing);
          if (gap > this.reach - REACH_MARGIN || graph.flags[node] & SHUNNED) continue;
          if ((graph.flags[node] & WALLED) === 0) {
            if (hasClearLine(box, footing)) goals.push(node);
          } else if (gap > 0 && gap < WALLED_GOAL_GAP) {
            walledGoals.push(node);
          }
        }
      }
    }
    // A target that is walled in too tightly for anybody to stand beside it is struck from inside the wall.
    return goals.length > 0 ? goals : walledGoals;
  }

  /** For a goal that has turned out not to be in reach after all. */
  dropGoal(node) {
    if (!this.goals.includes(node)) return;
    this.goals = this.goals.filter((goal) => goal !== node);
    this.travelled += EDIT_TRAVEL;
  }

  /** @param travelled When the search began. */
  noteFailure(walker, travelled) {
    this.failures.set(walker, { travelled, at: game.tick });
    this.failedAt = game.tick;
  }

  isInReach(from) {
    const { footing } = this.followed;
    return gapBetween(from, footing) <= this.reach && hasClearLine(from, footing);
  }

  /**
   * The body on a node, as near as it can be without leaving its cells.
   * @returns Valid until the next call.
   */
  nearestStand(node) {
    const { graph } = this.way;
    const { footing } = this.followed;
    const [halfX, halfY, halfZ] = this.kind.half;
    const slackX = Math.min(0.45, graph.middleX - halfX - 0.02);
    const slackZ = Math.min(0.45, graph.middleZ - halfZ - 0.02);
    strikingBox.x = clamp(footing.x, graph.centreX(node) - slackX, graph.centreX(node) + slackX);
    strikingBox.y = graph.y[node];
    strikingBox.z = clamp(footing.z, graph.centreZ(node) - slackZ, graph.centreZ(node) + slackZ);
    strikingBox.halfX = halfX;
    strikingBox.halfZ = halfZ;
    strikingBox.height = 2 * halfY;
    return strikingBox;
  }

  mayReachFrom(node) {
    const { goals } = this;
    for (let index = 0; index < goals.length; index++) if (mayReach(this.way.graph, node, goals[index])) return true;
    return false;
  }
}

// ==== move/flooding.mjs ====

// Keeps a beacon's field fresh as far out as its followers need, a slice in each tick.

/** Steps in a tick for a flood that only freshens routes, and for one that a monster is waiting on. */
const CALM_FLOOD_STEPS = 150;
const URGENT_FLOOD_STEPS = 1200;
/** A flood goes this far past a monster, so that it is still covered after its next steps. */
const FLOOD_MARGIN_BLOCKS = 1.5;

const beaconsToFlood = new Set();

/** Asks that the field be brought up to date as far as a monster. */
function callForFlood(beacon, walker, isUrgent) {
  if (isUrgent) beacon.isUrgent = true;
  beacon.waiting.add(walker);
  beaconsToFlood.add(beacon);
}

/** Gives each beacon a turn. One that has had its turn goes to the back, so none starves when the budget is short. */
function floodFields(steps) {
  const floor = budget.left - steps;
  for (const beacon of [...beaconsToFlood]) {
    const share = beacon.isUrgent ? URGENT_FLOOD_STEPS : CALM_FLOOD_STEPS + beacon.followers;
    allowSteps(Math.min(budget.left - floor, share));
    if (stepsAllowed() <= 0) return;
    beaconsToFlood.delete(beacon);
    if (beacon.field === null) continue;
    if (beacon.served.length === 0) beginFlood(beacon, beacon.field);
    continueFlood(beacon, beacon.field);
    if (beacon.served.length + beacon.waiting.size > 0) beaconsToFlood.add(beacon);
    else beacon.isUrgent = false;
  }
}

/** A flood is never given up for a newer one. If it were, a target that keeps moving would never be reached from afar. */
function beginFlood(beacon, field) {
  beacon.refresh();
  beacon.served = [...beacon.waiting];
  beacon.waiting.clear();
  if (beacon.floodedTravel === beacon.travelled) return;
  beacon.floodedTravel = beacon.travelled;
  field.restart(beacon.goals, beacon.travelled);
  countSearch("searches");
  spendSteps(Math.min(100, beacon.goals.length / 4));
}

function continueFlood(beacon, field) {
  const { served } = beacon;
  const { weights, unit } = beacon.way.graph.way;
  const marginUnits = Math.ceil((FLOOD_MARGIN_BLOCKS * weights.straight) / unit);
  while (served.length > 0) {
    const walker = served[served.length - 1];
    const { node } = walker.body;
    const isServed = walker.beacon !== beacon || node < 0 || field.hasPassed(node, marginUnits);
    if (!isServed && field.queue.size > 0) {
      if (stepsAllowed() <= 0) return;
      field.spread();
      continue;
    }
    served.pop();
    beacon.waiting.delete(walker);
    if (!isServed) beacon.noteFailure(walker, beacon.floodedTravel);
    if (walker.beacon === beacon && walker.routeLength === 0) walker.agent.wake();
  }
}

// ==== move/follow.mjs ====

// The order to follow a beacon: by its field or by a route of its own, and straight at it once the way is clear.

/** A route is planned again once the goals have travelled this share of its length. */
const STALE_SHARE = 0.5;
const STRAIGHT_BLOCKS = 32;
/** Within this gap it goes straight over steps as well, and takes aim anew on every tick. */
const CLOSING_GAP = 2.5;
const LEAD_TICKS = 2;
/** It keeps an aim that is this far from it, and this far from the goal. */
const KEPT_AIM_BLOCKS = 4;
/** And only while each block towards it brings the goal this much nearer. */
const KEPT_AIM_GAIN = 0.8;
/** After a search has failed, goals that only move about are not searched for again this soon. */
const FAILURE_TICKS = 32;

/** False if there is known to be no route. */
function mayFollow(walker, beacon) {
  const failure = beacon.failedAt > -Infinity && beacon.failures.get(walker);
  if (failure) {
    const drift = beacon.travelled - failure.travelled;
    if (drift === 0 || (drift < EDIT_TRAVEL && game.tick - failure.at < FAILURE_TICKS)) return false;
  }
  return beacon.mayReachFrom(walker.body.node);
}

/** Returns false while it has no route yet. */
function follow(walker, beacon) {
  if (makeRoom(walker)) return true;
  if (walker.beacon !== beacon) {
    dropOrder(walker);
    walker.beacon = beacon;
    walker.queue = beacon.followed.number;
  }
  walker.status = "moving";
  const field = walker.tollShare === 1 && walker.fence === null ? beacon.field : null;
  const isNear = gapBetween(walker.body, beacon.followed.footing) < beacon.reach + CLOSING_GAP;
  if ((isNear || field === null) && closeIn(walker, beacon)) {
    if (walker.routeLength > 0 || walker.request !== null) forgetRoute(walker);
    return true;
  }
  const progress = field === null ? followOwnRoute(walker, beacon) : followField(walker, beacon, field);
  if (progress === "following" || (!isNear && field !== null && closeIn(walker, beacon))) return true;
  if (progress === "ended") takeLastStep(walker, beacon);
  else walker.halt();
  return progress === "ended";
}

/** Heads straight for where the body would touch what it follows, a moment from now. False if it cannot walk there. */
function closeIn(walker, { followed, reach }) {
  const { body, fence } = walker;
  const { footing, velocityX, velocityZ } = followed;
  const isNear = gapBetween(body, footing) < reach + CLOSING_GAP;
  const rise = Math.abs(footing.y - body.y);
  if (game.tick < walker.carefulUntil || (!isNear && (rise > 0.5 || distanceBetween(body, footing) > STRAIGHT_BLOCKS)))
    return false;
  if (fence !== null && distanceBetween(fence, footing) > fence.range) return false;
  const lead = isNear ? LEAD_TICKS : 0;
  const steps = isNear ? Math.ceil(rise) + 1 : 0;
  const toX = footing.x - body.x;
  const toZ = footing.z - body.z;
  const aheadX = toX + lead * velocityX;
  const aheadZ = toZ + lead * velocityZ;
  if (aimBeside(walker, footing, aheadX, aheadZ, steps)) return true;
  if (!isNear || (velocityX === 0 && velocityZ === 0)) return false;
  // A wide body cannot come up behind one who runs along a wall, but it can keep abreast.
  const isAlongX = Math.abs(velocityX) > Math.abs(velocityZ);
  const aside = isAlongX ? Math.abs(toZ) - footing.halfZ - body.halfZ : Math.abs(toX) - footing.halfX - body.halfX;
  const isAbreast =
    aside < reach / 2 && aimBeside(walker, footing, isAlongX ? aheadX : 0, isAlongX ? 0 : aheadZ, steps);
  return isAbreast || aimBeside(walker, footing, toX, toZ, steps);
}

function aimBeside(walker, footing, toX, toZ, steps) {
  const { body } = walker;
  const short = Math.min((footing.halfX + body.halfX) / Math.abs(toX), (footing.halfZ + body.halfZ) / Math.abs(toZ));
  const share = Math.max(1 - short, Math.min(1, 0.05 / flatLength(toX, toZ)));
  const x = body.x + share * toX;
  const z = body.z + share * toZ;
  if (!canWalkLine(body, body.node, body.x, body.z, x, z, steps) || Math.abs(body.graph.y[line.end] - footing.y) > 1.01)
    return false;
  aimAlongLine(walker, x, z);
  walker.beyondAim = 0;
  walker.isClosing = true;
  return true;
}

function takeLastStep(walker, beacon) {
  const { body } = walker;
  const { x, z } = beacon.nearestStand(body.node);
  const isCurrent = distanceBetween(beacon.goalsFor, beacon.followed.footing) < 0.05;
  if (settleAt(walker, x, z) && isCurrent && !beacon.isInReach(body)) beacon.dropGoal(body.node);
}

function followField(walker, beacon, field) {
  const { node, graph } = walker.body;
  if (walker.request !== null) forgetRoute(walker);
  if (!field.covers(node)) {
    callForFlood(beacon, walker, true);
    walker.routeLength = 0;
    return "lost";
  }
  const blocksPerUnit = graph.way.unit / graph.way.weights.straight;
  const drift = beacon.travelled - field.travelledWhenFlooded(node);
  if (drift > STALE_SHARE * field.unitsFrom(node) * blocksPerUnit) callForFlood(beacon, walker, drift >= EDIT_TRAVEL);
  if (isAimStillGood(walker, field, blocksPerUnit)) return "following";
  walker.routeLength = field.follow(node, walker.route, LOOK_AHEAD + 1);
  walker.leg = 0;
  const progress = followRoute(walker, LOOK_AHEAD);
  if (progress === "following") walker.beyondAim = field.unitsFrom(walker.aimNode) * blocksPerUnit;
  else if (drift > 0) walker.routeLength = 0;
  return progress;
}

/** Far from its goal, checking the line that it has costs a quarter of finding the best one. */
function isAimStillGood(walker, field, blocksPerUnit) {
  const { aim, aimX, aimZ, aimNode, body, beyondAim, routeLength } = walker;
  if (aim !== ALONG_LINE || routeLength === 0 || beyondAim < KEPT_AIM_BLOCKS || game.tick < walker.carefulUntil)
    return false;
  const distance = flatLength(aimX - body.x, aimZ - body.z);
  const gain = field.covers(aimNode) ? (field.unitsFrom(body.node) - field.unitsFrom(aimNode)) * blocksPerUnit : 0;
  return (
    distance > KEPT_AIM_BLOCKS &&
    gain > KEPT_AIM_GAIN * distance &&
    aimStraight(walker, aimX, aimZ, aimNode, LOOK_AHEAD)
  );
}

function followOwnRoute(walker, beacon) {
  const { body, fence } = walker;
  const { graph } = body;
  if (takeInFailure(walker, beacon) && !mayFollow(walker, beacon)) return "lost";
  const progress = followRoute(walker, LOOK_AHEAD);
  if (walker.request !== null) return progress;
  const drift = beacon.travelled - walker.plannedTravel;
  const isStale =
    drift > STALE_SHARE * (walker.routeLength - walker.leg) && game.tick - walker.plannedAt >= REPLAN_TICKS / 2;
  if (progress === "following" ? !isStale : progress === "ended" && drift === 0) return progress;
  // It has missed a move, perhaps by flying past it. Taken one at a time, they cannot be missed.
  if (progress === "lost" && drift === 0 && walker.routeLength > 0) walker.carefulUntil = game.tick + 12;
  const goals = beacon.goals.filter((goal) => mayReach(graph, body.node, goal) && graph.isInside(fence, goal));
  if (goals.length === 0) {
    beacon.noteFailure(walker, beacon.travelled);
    return "lost";
  }
  walker.plannedTravel = beacon.travelled;
  requestRoute(walker, true, (search, start) =>
    search.seek(start, search.nearestOf(start, goals), NEAR_BEST, walker.tollShare),
  );
  if (takeInFailure(walker, beacon)) return "lost";
  return walker.request === null || progress === "lost" ? followRoute(walker, LOOK_AHEAD) : progress;
}

/** Returns whether its search has failed. */
function takeInFailure(walker, beacon) {
  if (!walker.routeFailed) return false;
  beacon.noteFailure(walker, walker.plannedTravel);
  forgetRoute(walker);
  return true;
}

// ==== move/desire.mjs ====

// The desired velocity: what a monster would do, were it alone. The body has no friction, so it goes as it is told.

/** If the next tick is skipped the body goes on past its aim, but not so far that it leaves that cell. */
const OVERSHOOT = 0.45;
/** Behind a target that moves it keeps this share of its standoff, so that a turn or a spurt leaves it in reach. */
const PURSUIT_SHARE = 0.65;
/** And this share if others pursue it too, so that they can reach it from behind. */
const PACK_PURSUIT_SHARE = 0.3;

/** Whether a monster has come as far as its aim leads, and needs the next one. */
function isAtAim({ body, aim, aimX, aimZ, aimNode, aimIsEnd, isClosing, speed }) {
  if (isClosing) return false;
  const distance = flatLength(aimX - body.x, aimZ - body.z);
  if (aimIsEnd) return distance <= ARRIVAL_DISTANCE;
  return body.node === aimNode || (aim !== BY_MOVE && distance <= Math.max(speed, ARRIVAL_DISTANCE));
}

/** Whether it is only passing over the corner of a step beside its line. A route from that step would lead elsewhere. */
function isBrushingStep({ aim, aimRises, movedAt, body: { graph, node, x, z } }) {
  if (aim !== ALONG_LINE || !aimRises || game.tick - movedAt > 6) return false;
  return Math.abs(x - graph.centreX(node)) > 0.5 || Math.abs(z - graph.centreZ(node)) > 0.5;
}

/** The fastest that a body may go towards a point this far away. */
function approachSpeed(distance) {
  return Math.min(distance / (game.horizon - 1), (distance + OVERSHOOT) / game.horizon);
}

function formDesire(walker) {
  const { body, beacon } = walker;
  const { graph } = body;
  const most = walker.isClosing && beacon !== null ? keepPace(walker, beacon) : walker.speed;
  const toX = walker.aimX - body.x;
  const toZ = walker.aimZ - body.z;
  const distance = flatLength(toX, toZ);
  walker.remaining = walker.beyondAim + distance;
  if (distance < 1e-3 || most < 0.01) return;
  const speed = Math.min(most, approachSpeed(distance));
  walker.desiredX = (toX / distance) * speed;
  walker.desiredZ = (toZ / distance) * speed;
  if (walker.aim === ALONG_LINE) {
    if (body.grounded && graph.openSides[body.node] !== ALL_SIDES) keepOffEdges(walker);
  } else if (walker.alongX !== 0) {
    // Nothing guides a body into a door. It passes only if it is lined up first. Out of its row, nothing says
    // what lies ahead.
    const ahead = Math.abs(toZ) > 0.5 ? 0 : toX - walker.alongX * shortOfLedge(walker, graph.middleX - body.halfX);
    walker.desiredZ = clamp(toZ / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    walker.desiredX = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - walker.desiredZ ** 2));
  } else if (walker.alongZ !== 0) {
    const ahead = Math.abs(toX) > 0.5 ? 0 : toZ - walker.alongZ * shortOfLedge(walker, graph.middleZ - body.halfZ);
    walker.desiredX = clamp(toX / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    walker.desiredZ = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - walker.desiredX ** 2));
  }
  if (body.way.editedColumns.size > 0 && body.grounded) waitForRepair(walker);
}

/** The speed at which it comes up to what it follows and then stays with it. */
function keepPace(walker, beacon) {
  const { body, speed } = walker;
  const { footing } = beacon.followed;
  const gap = gapBetween(body, footing);
  const isMoving = beacon.isMoving();
  const isNear = gap < beacon.reach + CLOSING_GAP;
  const isOutOfDate = isNear ? isMoving || walker.remaining < 0.1 : walker.remaining < speed;
  if (isOutOfDate && body.grounded && !closeIn(walker, beacon)) walker.agent.wake();
  if (!isNear) return speed;
  const fleeing = beacon.speedFrom(body);
  const share = !isMoving ? 1 : fleeing > 0 && beacon.followed.hunters() > 1 ? PACK_PURSUIT_SHARE : PURSUIT_SHARE;
  const kept = beacon.kind.ring.standoff * share;
  const pace = Math.min(speed, fleeing + (gap - kept) / (game.horizon - 1));
  // From behind a corner no blow would land.
  return pace < speed / 2 && !isMoving && !beacon.isInReach(body) ? speed / 2 : pace;
}

/**
 * How far short of its aim a body must stay for now. A high ledge may be a thin deck, which it would run in under.
 * @param slack From the middle of a cell to where the body touches the next.
 */
function shortOfLedge({ aimNode, aimRises, body: { graph, y, height } }, slack) {
  return aimRises && y + height < graph.y[aimNode] - 0.95 ? 1 - slack / 2 : 0;
}

/** The line was safe when it was chosen, but the body may have been pushed off it since. */
function keepOffEdges(walker) {
  const { desiredX, desiredZ, body } = walker;
  const { graph, node } = body;
  const roomX = 0.49 - Math.sign(desiredX) * (body.x - graph.centreX(node));
  if (Math.abs(desiredX) * game.horizon > roomX && strideFrom(graph, node, Math.sign(desiredX), 0) < 0) {
    walker.desiredX = (Math.sign(desiredX) * Math.max(0, roomX)) / game.horizon;
  }
  const roomZ = 0.49 - Math.sign(desiredZ) * (body.z - graph.centreZ(node));
  if (Math.abs(desiredZ) * game.horizon > roomZ && strideFrom(graph, node, 0, Math.sign(desiredZ)) < 0) {
    walker.desiredZ = (Math.sign(desiredZ) * Math.max(0, roomZ)) / game.horizon;
  }
}

/** When more blocks change than one tick can take in, a monster does not step onto those that are still waiting. */
function waitForRepair(walker) {
  const { graph, way, x, z } = walker.body;
  for (let ticks = 1; ticks <= game.horizon; ticks++) {
    const cell = Math.floor(x + ticks * walker.desiredX - graph.middleX + 0.5);
    const row = Math.floor(z + ticks * walker.desiredZ - graph.middleZ + 0.5);
    if (way.editedColumns.has(cell + row * graph.sizeX)) walker.desire(0, 0);
  }
}

// ==== body/footing.mjs ====

// Reads where a monster's body is, and on which node it stands. The engine's contact lists are a tick old: trusting
// them makes a body jump twice.

/** Feet this near over a floor count as standing on it. */
const STANDING_TOLERANCE = 0.15;
/** A body that stays at one height for longer than this, over no floor, is standing on something else. */
const PERCHED_TICKS = 2;

/** Optional features. Each may tell what a body in a fluid stands on. */
const wetFootings = [];

/**
 * Returns false if the body has been teleported.
 * @param speed At which it walks.
 */
function readBody(body, speed) {
  const { position, velocity } = body.proxy;
  const { graph } = body;
  const { x, z } = position;
  const y = position.y - body.height / 2;
  const travelled = Math.abs(x - body.x) + Math.abs(y - body.y) + Math.abs(z - body.z);
  const pace =
    2 * speed + Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z) + Math.abs(body.velocityY);
  const isTeleport = travelled > 1 + game.elapsed * pace;
  const isResting = body.isSkimming || (velocity.y === 0 && y === body.y && body.drivenY <= 0);
  body.x = x;
  body.y = y;
  body.z = z;
  body.velocityX = velocity.x;
  body.velocityY = velocity.y;
  body.velocityZ = velocity.z;

  if (body.isAloft) {
    body.standOn(nodeHolding(graph, x, y, z), true);
    return !isTeleport;
  }

  let { node } = body;
  const isSameCell =
    node >= 0 &&
    Math.abs(x - graph.middleX - graph.x[node]) < 0.5 &&
    Math.abs(z - graph.middleZ - graph.z[node]) < 0.5 &&
    Math.abs(y - graph.y[node]) < STANDING_TOLERANCE &&
    (graph.flags[node] & REMOVED) === 0;
  if (!isSameCell) {
    node = nodeHolding(graph, x, y, z);
    if (node < 0 || y - graph.y[node] >= STANDING_TOLERANCE) node = supportingNode(body, node);
    body.node = node;
  }
  const isOnFloor = node >= 0 && y - graph.y[node] < STANDING_TOLERANCE;
  body.perchedTicks = isResting && !isOnFloor ? body.perchedTicks + 1 : 0;
  body.grounded = isOnFloor ? velocity.y < 0.2 : node >= 0 && body.perchedTicks > PERCHED_TICKS;
  // A pad never lets it land, so it takes its orders in the air.
  if (node >= 0 && graph.flags[node] & SPRUNG) body.grounded = true;
  if (node >= 0 && graph.flags[node] & WET) for (const find of wetFootings) find(body);
  return !isTeleport;
}

/** A body stays up while any corner of it is over a ledge. */
function supportingNode({ graph, x, y, z, halfX, halfZ }, otherwise) {
  const lastX = Math.floor(x + halfX - 2 * graph.middleX + 0.995);
  const lastZ = Math.floor(z + halfZ - 2 * graph.middleZ + 0.995);
  for (let cellZ = Math.floor(z - halfZ + 0.005); cellZ <= lastZ; cellZ++) {
    for (let cellX = Math.floor(x - halfX + 0.005); cellX <= lastX; cellX++) {
      const node = graph.nodeUnder(cellX, y + 0.02, cellZ);
      if (node >= 0 && y - graph.y[node] < STANDING_TOLERANCE) return node;
    }
  }
  return otherwise;
}

// ==== move/orca.mjs ====

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), for square bodies.
// Each neighbour rules out a half-plane of velocities. The answer is the allowed velocity nearest to the wished one.

const MOST_PLANES = 48;
const RELAXING_ROUNDS = 3;

/** A velocity v is allowed if normal . v >= offset. A plane gives only if its `softness` is 1. */
const planes = {
  normalX: new Float64Array(MOST_PLANES),
  normalZ: new Float64Array(MOST_PLANES),
  offset: new Float64Array(MOST_PLANES),
  softness: new Float64Array(MOST_PLANES),
  count: 0,
};

const chosen = { x: 0.5, z: 0.5 };

/** The edge of a velocity obstacle that is nearest to a velocity: its outward normal, and how far outside that is. */
const edge = { normalX: 0.5, normalZ: 0.5, clearance: 0.5 };

/** @param isSoft A plane that is not soft must allow standing still. */
function addPlane(normalX, normalZ, offset, isSoft) {
  if (planes.count >= (isSoft ? MOST_PLANES / 2 : MOST_PLANES)) return;
  planes.softness[planes.count] = isSoft ? 1 : 0;
  planes.normalX[planes.count] = normalX;
  planes.normalZ[planes.count] = normalZ;
  planes.offset[planes.count++] = offset;
}

/**
 * Finds `edge` for the relative velocities that would bring two boxes together within `ticks`. They form a cone, cut
 * off by the faces that look towards us. The caller mirrors the other box into the quadrant of positive x and z.
 * @param gapZ From face to face; negative where the boxes overlap on that axis.
 * @param spanZ The widths of both boxes together.
 */
function findNearestEdge(gapX, gapZ, spanX, spanZ, velocityX, velocityZ, ticks) {
  const beforeFaceX = gapX > 0 || gapX >= gapZ ? gapX / ticks - velocityX : -Infinity;
  const beforeFaceZ = gapZ > 0 || gapZ > gapX ? gapZ / ticks - velocityZ : -Infinity;
  let normalX = beforeFaceX >= beforeFaceZ ? -1 : 0;
  let normalZ = -1 - normalX;
  let clearance = Math.max(beforeFaceX, beforeFaceZ);
  if (gapX > 0 || gapZ > 0) {
    // The cone's two sides run through the outermost corners that can be seen from here.
    const leftZ = gapX > 0 ? gapZ + spanZ : gapZ;
    const left = 1 / Math.sqrt(gapX * gapX + leftZ * leftZ);
    const beyondLeft = (gapX * velocityZ - leftZ * velocityX) * left;
    if (beyondLeft > clearance) {
      clearance = beyondLeft;
      normalX = -leftZ * left;
      normalZ = gapX * left;
    }
    const rightX = gapZ > 0 ? gapX + spanX : gapX;
    const right = 1 / Math.sqrt(rightX * rightX + gapZ * gapZ);
    const beyondRight = (gapZ * velocityX - rightX * velocityZ) * right;
    if (beyondRight > clearance) {
      clearance = beyondRight;
      normalX = gapZ * right;
      normalZ = -rightX * right;
    }
  }
  edge.normalX = normalX;
  edge.normalZ = normalZ;
  edge.clearance = clearance;
}

/**
 * Sets `chosen`. Where the planes leave nothing, the soft ones all give equally, by as little as will do.
 * @param wishZ No faster than `speed`.
 */
function chooseVelocity(wishX, wishZ, speed) {
  if (solveWithin(wishX, wishZ, speed, 0)) return;
  // With this much give, standing still is allowed.
  let enough = 0;
  for (let plane = 0; plane < planes.count; plane++) enough = Math.max(enough, planes.offset[plane]);
  let tooLittle = 0;
  let bestX = 0;
  let bestZ = 0;
  for (let round = 0; round < RELAXING_ROUNDS; round++) {
    const give = (tooLittle + enough) / 2;
    if (solveWithin(wishX, wishZ, speed, give)) {
      enough = give;
      bestX = chosen.x;
      bestZ = chosen.z;
    } else {
      tooLittle = give;
    }
  }
  chosen.x = bestX;
  chosen.z = bestZ;
}

/** Adds the planes one at a time. If the best so far breaks the new one, the new best lies on that plane's line. */
function solveWithin(wishX, wishZ, speed, give) {
  const { normalX, normalZ, offset, softness, count } = planes;
  let x = wishX;
  let z = wishZ;
  for (let plane = 0; plane < count; plane++) {
    const acrossX = normalX[plane];
    const acrossZ = normalZ[plane];
    const distance = offset[plane] - give * softness[plane];
    if (acrossX * x + acrossZ * z >= distance - 1e-9) continue;
    if (distance > speed) return false;
    let most = Math.sqrt(Math.max(0, speed * speed - distance * distance));
    let least = -most;
    for (let other = 0; other < plane; other++) {
      const slope = normalZ[other] * acrossX - normalX[other] * acrossZ;
      const lacking =
        offset[other] - give * softness[other] - distance * (normalX[other] * acrossX + normalZ[other] * acrossZ);
      if (slope > 1e-9) least = Math.max(least, lacking / slope);
      else if (slope < -1e-9) most = Math.min(most, lacking / slope);
      else if (lacking > 1e-9) return false;
    }
    if (least > most + 1e-9) return false;
    const along = Math.min(most, Math.max(least, wishZ * acrossX - wishX * acrossZ));
    x = distance * acrossX - along * acrossZ;
    z = distance * acrossZ + along * acrossX;
  }
  chosen.x = x;
  chosen.z = z;
  return true;
}

// ==== move/ground.mjs ====

// The limits that walls and ledges put on a monster that gives way. It may leave level ground as far as its own route
// does, and no further.

/** How far a body may be pushed over an edge before it steps back. */
const JOSTLED_OVERHANG = 0.15;

/** How far the body can go towards one of the first four sides and stay on level ground, up to the end of the next cell. */
function roomTowards({ graph, node, x, z, halfX, halfZ }, side) {
  const offCentre = side < 2 ? x - graph.centreX(node) : z - graph.centreZ(node);
  const slack = side < 2 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return slack + ((graph.openSides[node] >> side) & 1) + (side & 1 ? offCentre : -offCentre);
}

/** For how long the body is sure to stay on level ground if it keeps the velocity that it was last given. */
function ticksOnLevelGround(body) {
  const { drivenX, drivenZ } = body;
  const speedX = Math.abs(drivenX);
  const speedZ = Math.abs(drivenZ);
  let ticks = Infinity;
  if (speedX > 0.01) ticks = Math.min(ticks, roomTowards(body, drivenX < 0 ? 1 : 0) / speedX);
  if (speedZ > 0.01) ticks = Math.min(ticks, roomTowards(body, drivenZ < 0 ? 3 : 2) / speedZ);
  const diagonal = 4 + (drivenX < 0 ? 1 : 0) + (drivenZ < 0 ? 2 : 0);
  const passesCorner = ((body.graph.openSides[body.node] >> diagonal) & 1) === 0;
  return passesCorner ? Math.min(ticks, 0.1 / Math.min(speedX, speedZ)) : ticks;
}

function addGroundPlanes({ body, speed, desiredX, desiredZ }) {
  if (body.graph.openSides[body.node] === ALL_SIDES && speed * game.horizon < 1) return;
  for (let side = 0; side < 4; side++) {
    const sign = side & 1 ? -1 : 1;
    const most = Math.max(0, sign * (side < 2 ? desiredX : desiredZ), roomTowards(body, side) / game.horizon);
    if (most < speed) addPlane(side < 2 ? -sign : 0, side < 2 ? 0 : -sign, -most, false);
  }
}

/**
 * Two open sides may have a hole on the diagonal between them. If a velocity leads there, this rules out the half of
 * it that is wanted less, and returns true.
 */
function closeCorner({ body: { graph, node, x, z }, desiredX, desiredZ }, moveX, moveZ) {
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  if ((graph.openSides[node] >> diagonal) & 1 || (moveX * desiredX > 0 && moveZ * desiredZ > 0)) return false;
  const leavesX = Math.abs(x + game.horizon * moveX - graph.centreX(node)) > 0.5;
  const leavesZ = Math.abs(z + game.horizon * moveZ - graph.centreZ(node)) > 0.5;
  if (!leavesX || !leavesZ) return false;
  if (moveX * desiredX < moveZ * desiredZ) addPlane(-Math.sign(moveX), 0, 0, false);
  else addPlane(0, -Math.sign(moveZ), 0, false);
  return true;
}

/** Whether giving way stops it from lining up with a door or the like. To go ahead would only press it on the jamb. */
function isKeptOutOfLine({ aim, alongX, aimX, aimZ, moveX, moveZ, body: { graph, x, z, halfX, halfZ } }) {
  if (aim !== BY_MOVE) return false;
  const across = alongX !== 0 ? aimZ - z : aimX - x;
  const slack = alongX !== 0 ? graph.middleZ - halfZ : graph.middleX - halfX;
  return Math.abs(across) > slack && Math.sign(across) * (alongX !== 0 ? moveZ : moveX) < 0.02;
}

/**
 * A body can be nudged out over a ledge, or into ground that it shuns, a little at a time. It steps back, and once its
 * middle is over the edge it does nothing else.
 */
function stepBackFromEdge(walker) {
  const { body, aim, speed } = walker;
  const { graph, node } = body;
  if (graph.openSides[node] === ALL_SIDES) return;
  const offX = body.x - graph.centreX(node);
  const offZ = body.z - graph.centreZ(node);
  const isJostled = aim === STILL ? walker.place.firmness < FIRMLY : game.tick - walker.crowdedAt <= 1;
  const sticksOutX = isJostled && Math.abs(offX) > graph.middleX - body.halfX + JOSTLED_OVERHANG;
  const sticksOutZ = isJostled && Math.abs(offZ) > graph.middleZ - body.halfZ + JOSTLED_OVERHANG;
  // Two open sides may have a hole on the diagonal between them. A line that it walks undisturbed has been checked.
  const isOverCorner =
    (aim === STILL || game.tick - walker.crowdedAt <= game.horizon) &&
    Math.min(Math.abs(offX), Math.abs(offZ)) > 0.5 &&
    !(aim === BY_MOVE && graph.y[walker.aimNode] < graph.y[node]) &&
    strideFrom(graph, node, Math.sign(offX), Math.sign(offZ)) < 0;
  // If only its side is over that hole, it steps back across its way, and goes on.
  const cutsCorner = sticksOutX && sticksOutZ && strideFrom(graph, node, Math.sign(offX), Math.sign(offZ)) < 0;
  const isAlongX = aim === BY_MOVE ? walker.alongX !== 0 : Math.abs(walker.desiredX) > Math.abs(walker.desiredZ);
  // A move may lead over an edge, so it is held back only from the sides of one.
  const isOutX = Math.abs(offX) > 0.5 || (sticksOutX && (aim !== BY_MOVE || walker.alongZ !== 0));
  const isOutZ = Math.abs(offZ) > 0.5 || (sticksOutZ && (aim !== BY_MOVE || walker.alongX !== 0));
  const isOverX = isOverCorner || (isOutX && ((cutsCorner && !isAlongX) || isEdge(walker, Math.sign(offX), 0)));
  const isOverZ = isOverCorner || (isOutZ && ((cutsCorner && isAlongX) || isEdge(walker, 0, Math.sign(offZ))));
  if ((isOverX && Math.abs(offX) > 0.5) || (isOverZ && Math.abs(offZ) > 0.5)) walker.moveX = walker.moveZ = 0;
  if (isOverX) walker.moveX = clamp(-offX / game.horizon, -speed, speed);
  if (isOverZ) walker.moveZ = clamp(-offZ / game.horizon, -speed, speed);
}

/**
 * A body that has been pushed out of line is stopped by the corner of a wall. The corner of a hole, or of ground that it
 * shuns, must do the same.
 */
function stopAtCorner(walker) {
  const { body, moveX, moveZ } = walker;
  const { graph, node } = body;
  if (graph.openSides[node] === ALL_SIDES || walker.crowdedAt !== game.tick) return;
  const offX = body.x - graph.centreX(node);
  const offZ = body.z - graph.centreZ(node);
  const roomX = graph.middleX - body.halfX + JOSTLED_OVERHANG;
  const roomZ = graph.middleZ - body.halfZ + JOSTLED_OVERHANG;
  const [toX, toZ] = [offX + moveX, offZ + moveZ];
  if (Math.abs(toX) <= roomX || Math.abs(toZ) <= roomZ) return;
  if (strideFrom(graph, node, Math.sign(toX), Math.sign(toZ)) >= 0) return;
  if (Math.abs(offZ) <= roomZ) walker.moveZ = Math.sign(toZ) * roomZ - offZ;
  else if (Math.abs(offX) <= roomX) walker.moveX = Math.sign(toX) * roomX - offX;
}

function isEdge({ body: { graph, node }, aim, aimNode, alongX, alongZ }, sideX, sideZ) {
  // One that has stopped for a moment on the brink of its drop still means to take it.
  const isMeant =
    alongX === sideX &&
    alongZ === sideZ &&
    (aim === BY_MOVE || graph.y[aimNode] < graph.y[node]) &&
    (sideX !== 0 ? graph.z[aimNode] === graph.z[node] : graph.x[aimNode] === graph.x[node]);
  return !isMeant && strideFrom(graph, node, sideX, sideZ) < 0;
}

function surveyGround(walker) {
  const { graph, node } = walker.body;
  if (walker.surveyedNode !== node) walker.isInBottleneck = isBottleneck(graph, node);
  walker.surveyedNode = node;
}

// ==== move/jostling.mjs ====

// What passes between a player and the monsters right beside them: who is shoved, and who is slipped past.

/** How far a player runs through one skipped tick. */
const SHOVING_GAP = 1.6;
/** A player may meet either face of a body if the two gaps differ by less than this. */
const CORNER_BLOCKS = 0.5;
const PASSING_GAP = 1;
/** For this long after one has slipped past, the next need not wait. */
const PASSED_TICKS = 8;

let bracedBodies = new Set();
/** Ghosts pass through these players and no others. When one was last beside each. */
const passedPlayers = new Map();

function slipPast(body, player) {
  setGhost(body, true);
  if (!passedPlayers.has(player)) player.addTag(PASSED_TAG);
  passedPlayers.set(player, game.tick);
}

function isBeingPassed(entity) {
  return passedPlayers.has(entity);
}

/** To be called once all monsters have acted. */
function meetPlayers() {
  const wereBraced = bracedBodies;
  bracedBodies = new Set();
  for (const player of passedPlayers.keys()) if (player.destroyed) passedPlayers.delete(player);
  for (const { entity, box } of crowd.obstacles) {
    if (!entity.isPlayer) continue;
    visitMonstersNear(box, SHOVING_GAP, ({ body, manoeuvre, thrownUntil }) => {
      if (body.isGhost && passedPlayers.has(entity) && gapBetween(body, box) <= PASSING_GAP) slipPast(body, entity);
      if (manoeuvre === null && game.tick >= thrownUntil && (body.isAloft || mustStandFirm(body, box)))
        bracedBodies.add(body);
    });
    const passedAt = passedPlayers.get(entity);
    if (passedAt === undefined || game.tick - passedAt < PASSED_TICKS) continue;
    passedPlayers.delete(entity);
    entity.removeTag(PASSED_TAG);
  }
  for (const body of wereBraced) if (!bracedBodies.has(body)) body.pair.setHeavy(false);
  for (const body of bracedBodies) body.pair.setHeavy(true);
}

/**
 * Box3 finds a body's contacts before anybody has pushed it, so a player would shove it into a wall as readily as off
 * a ledge. One who lands on a light body sinks into it.
 */
function mustStandFirm({ graph, node, grounded, x, y, z, halfX, halfZ, height }, player) {
  if (node < 0 || graph.flags[node] & WET || player.y + player.height <= y) return false;
  const gapX = Math.abs(x - player.x) - halfX - player.halfX;
  const gapZ = Math.abs(z - player.z) - halfZ - player.halfZ;
  if (player.y >= y + height - 0.1 && grounded) return true;
  // A heavy body would sink into the player whom it came down on.
  if (!grounded && Math.max(gapX, gapZ) < -0.05) return false;
  const offX = x - graph.centreX(node);
  const offZ = z - graph.centreZ(node);
  const backX = x < player.x ? 1 : 0;
  const backZ = z < player.z ? 1 : 0;
  let sides = 0;
  if (gapX > gapZ - CORNER_BLOCKS) {
    sides |= 1 << backX;
    if (Math.abs(offZ) > graph.middleZ - halfZ) sides |= 16 << (backX + (offZ < 0 ? 2 : 0));
  }
  if (gapZ > gapX - CORNER_BLOCKS) {
    sides |= 4 << backZ;
    if (Math.abs(offX) > graph.middleX - halfX) sides |= 16 << (2 * backZ + (offX < 0 ? 1 : 0));
  }
  return (graph.openSides[node] & sides) !== sides;
}

// ==== move/obstacles.mjs ====

// What a monster does about a player or a loose entity that it cannot walk round.

const SHOVE_AFTER_TICKS = 6;
const SLIP_PAST_AFTER_TICKS = 16;
const GO_ROUND_AFTER_TICKS = 32;
/** In blocks per tick, for a thing of no more than a few times its own mass. */
const SHOVE_SPEED = 0.25;
const SHOVED_MASSES = 4;
const OBSTACLE_ROOM = 0.15;
const TOUCHING_GAP = 0.015;

/** @param obstacle What has held it up in this tick. */
function dealWithObstacle(walker, obstacle) {
  const { body, opponent } = walker;
  const hasBusiness =
    opponent === null ? walker.trip !== null : obstacle !== null && obstacle.entity !== opponent.entity;
  const isInTheWay = obstacle !== null && hasBusiness && !isPushing(obstacle, body);
  // One who is wedged somewhere jitters, and so seems to push on every other tick.
  const forgiven = obstacle !== null && hasBusiness ? 0 : 1;
  walker.obstructedTicks = Math.max(0, walker.obstructedTicks + (isInTheWay ? game.elapsed : -forgiven));
  walker.obstruction =
    obstacle !== null && isInTheWay && walker.obstructedTicks >= SHOVE_AFTER_TICKS ? obstacle.entity : null;
  if (obstacle === null || !isInTheWay) {
    // If it turned solid on its way in, the solver would throw it out sideways.
    const stride = flatLength(walker.moveX, walker.moveZ) * game.horizon;
    const isDone = walker.obstructedTicks < SLIP_PAST_AFTER_TICKS - 4 && !(stride > 0 && isObstacleNear(body, stride));
    const isPushed = () => crowd.obstacles.some((other) => isPushing(other, body) && gapBetween(body, other.box) < 1);
    if (body.isGhost && !isObstacleAt(body, body.x, body.y, body.z) && (isDone || isPushed())) setGhost(body, false);
  } else if (obstacle.entity.isPlayer) {
    // A player's own client decides where they are, so pushing them is no sure way past.
    if (isBeingPassed(obstacle.entity))
      walker.obstructedTicks = Math.max(walker.obstructedTicks, SLIP_PAST_AFTER_TICKS);
    if (walker.obstructedTicks >= SLIP_PAST_AFTER_TICKS) slipPast(body, obstacle.entity);
  } else if (walker.obstructedTicks >= GO_ROUND_AFTER_TICKS) {
    treatAsFurniture(obstacle.entity);
    walker.obstructedTicks = 0;
  } else if (walker.obstructedTicks >= SHOVE_AFTER_TICKS) {
    shove(walker, obstacle);
  }
}

/** A player who walks into a monster is not let through, even if the monster stops them dead. */
function isPushing({ entity: { player }, box, velocityX, velocityZ }, body) {
  if (velocityX * (body.x - box.x) + velocityZ * (body.z - box.z) > 0.02) return true;
  const gap = Math.max(
    Math.abs(body.x - box.x) - body.halfX - box.halfX,
    Math.abs(body.z - box.z) - body.halfZ - box.halfZ,
  );
  return Math.abs(gap) < TOUCHING_GAP && Boolean(player && player.walkState);
}

/** To the side that it lies on, to the other, or else ahead. */
function shove({ body, desiredX, desiredZ, agent }, { entity, box }) {
  const isAlongX = Math.abs(desiredX) > Math.abs(desiredZ);
  const across = isAlongX ? box.z - body.z : box.x - body.x;
  const clearance = (isAlongX ? box.halfZ + body.halfZ : box.halfX + body.halfX) + OBSTACLE_ROOM;
  const side = across < 0 ? -1 : 1;
  const sideways = [side * clearance - across, -side * clearance - across].map((by) => (isAlongX ? [0, by] : [by, 0]));
  const ahead = isAlongX ? [Math.sign(desiredX) / 2, 0] : [0, Math.sign(desiredZ) / 2];
  const way = [...sideways, ahead].find(
    ([x, z]) =>
      !isBoxBlocked(
        box.x - box.halfX + Math.min(0, x) + 0.02,
        box.y + 0.05,
        box.z - box.halfZ + Math.min(0, z) + 0.02,
        box.x + box.halfX + Math.max(0, x) - 0.02,
        box.y + box.height - 0.02,
        box.z + box.halfZ + Math.max(0, z) - 0.02,
      ),
  );
  if (!way) return;
  const share =
    (SHOVE_SPEED * Math.min(1, (SHOVED_MASSES * agent.kind.mass) / entity.mass)) / (flatLength(way[0], way[1]) || 1);
  entity.velocity.set(way[0] * share, entity.velocity.y, way[1] * share);
}

// ==== move/stream.mjs ====

// Routes to one goal run together. Followed to the letter they would draw a crowd out into a thin file, with each
// monster cutting in before the next. So those who chase something that moves veer to go the way their neighbours go, and keep abreast.

const LEAST_STREAM = 24;
/** Its own heading counts for this many neighbours. */
const OWN_MIND = 0.2;
/** It edges away from those within this gap, by this much for one that touches it. */
const ELBOW_GAP = 0.8;
const ELBOW_VEER = 0.6;
const MOST_VEER = 0.7;
/** This near its goal it heads straight for it. */
const GATHERED_BLOCKS = 3;

/** For the monster in hand: its neighbours in the queue, and the sums of how they would turn it. */
const stream = { isOpen: false, isFunnel: false, mates: 0, drift: 0.5, pressure: 0.5 };

function openStream({ beacon }) {
  stream.isOpen = beacon !== null && beacon.followers >= LEAST_STREAM && beacon.isMoving();
  stream.isFunnel = false;
  stream.mates = 0;
  stream.drift = 0;
  stream.pressure = 0;
}

/** @param other Where their records start. */
function noteStreamMate(own, other, toX, toZ) {
  if (!stream.isOpen) return;
  const { records } = crowd;
  const headingX = records[own + HEADING_X];
  const headingZ = records[own + HEADING_Z];
  const theirX = records[other + HEADING_X];
  const theirZ = records[other + HEADING_Z];
  const distance = flatLength(toX, toZ) + 0.01;
  const nearness = 1 - distance / (records[own + HALF_X] + records[other + HALF_X] + ELBOW_GAP);
  if (nearness > 0) stream.pressure -= (nearness * (headingX * toZ - headingZ * toX)) / distance;
  if (headingX * theirX + headingZ * theirZ < 0.5) return;
  if (records[other + NARROWING] > 0 && toX * (headingX + theirX) + toZ * (headingZ + theirZ) > 0)
    stream.isFunnel = true;
  stream.mates++;
  stream.drift += headingX * theirZ - headingZ * theirX + records[other + VEER];
}

/** Held up before a door, a crowd has to draw together. */
function veerWithStream(walker) {
  const { moveX, moveZ, speed, remaining, body } = walker;
  walker.isInFunnel = stream.isFunnel && Math.abs(moveX) + Math.abs(moveZ) < speed / 2;
  const isFree = !walker.isInBottleneck && !walker.isInFunnel && remaining > GATHERED_BLOCKS && body.grounded;
  const veer = ELBOW_VEER * stream.pressure + stream.drift / (stream.mates + OWN_MIND);
  walker.veer = isFree ? clamp(veer, -MOST_VEER, MOST_VEER) : 0;
}

// ==== move/avoidance.mjs ====

// Keeps monsters apart. Their bodies pass through each other, so this is manners and cannot jam:
// - In a queue, the one behind gives way, for as long as the queue gets on.
// - Those who stand or come the other way are walked round, and squeezed past if that takes too long.

/** Longer makes monsters swerve sooner, and makes a crowd timid. */
const FORESIGHT_TICKS = 2;
const LONGEST_FORESIGHT_BLOCKS = 3;
const MONSTER_MARGIN = 0.03;
/** A body that keeps touching a player pushes them across the map. */
const OBSTACLE_MARGIN = 0.14;
/** One that goes first may brush this share of its half-width into another. */
const BRUSHING_SHARE = 0.1;
/** And in a door or the like, those of a file close up by this share. */
const FILING_SHARE = 0.75;
/** The most of its speed at which it backs off. More would send waves through the crowd behind. */
const BACKING_SHARE = 0.3;
/** A queue that gets on more slowly than this is not worth overtaking. */
const OVERTAKEN_PROGRESS = 0.25;
/** In a stream, one that steps aside as sharply as it can only holds up its neighbours. */
const STREAM_SIDESTEP = 0.6;
const HELD_PROGRESS = 0.6;
/** One that has stood for this long closes up no more, and if it is inside another it gets out. */
const WEDGED_TICKS = 16;
const NEAR_FIGHT_BLOCKS = 3;
const FEW_PURSUERS = 4;
const LEAST_FLEEING = 0.03;
const OTHER_STEP = 0.25;
const ALWAYS_HEEDED_GAP = 0.2;
/** Headings that agree less than this are opposed. */
const OPPOSED = -0.5;
/** It squeezes past once it has lost this many of its own widths by trying to go round. */
const PATIENCE_WIDTHS = 4;
const BOTTLENECK_PATIENCE = 0.5;
const SQUEEZE_TICKS = 5;
/** It forces its way through a queue that has stood this long, or in which it alone has not got on for this long. */
const STALLED_QUEUE_TICKS = 32;
const STARVED_TICKS = 160;

/** What the monster in hand has found out about its neighbours. */
const seen = {
  /** How many ticks its choice stands for. */
  ticks: 1,
  /** Its desired velocity, with any sidestep. */
  likedX: 0.5,
  likedZ: 0.5,
  /** The body that holds it back most, or -1; by how much; and whether that one is ahead of it in a queue. */
  blocker: -1,
  hindrance: 0.5,
  isQueueing: false,
  /** A player or a loose entity that would hold it back by itself, or -1. */
  obstacle: -1,
  /** Whether it is inside one that it ought to keep clear of. */
  isInside: false,
};

/** Sets the walker's `moveX` and `moveZ`. */
function avoidOthers(walker) {
  const { desiredX, desiredZ, body } = walker;
  // A choice is safe through one skipped tick, so in a large crowd those away from the fight choose on every other.
  if (
    game.living >= LARGE_CROWD &&
    game.horizon === 2 &&
    walker.avoidedAt === game.tick - 1 &&
    walker.remaining > NEAR_FIGHT_BLOCKS
  ) {
    if (walker.crowdedAt !== walker.avoidedAt) return;
    if (ticksOnLevelGround(body) >= game.horizon) {
      walker.crowdedAt = game.tick;
      walker.moveX = body.drivenX;
      walker.moveZ = body.drivenZ;
      return;
    }
  }
  seen.ticks = Math.min(game.tick - walker.avoidedAt, 2);
  walker.avoidedAt = game.tick;
  const sidestep = clamp(walker.sidestep + walker.veer, -1, 1);
  const forward = Math.sqrt(1 - sidestep * sidestep);
  seen.likedX = forward * desiredX - sidestep * desiredZ;
  seen.likedZ = forward * desiredZ + sidestep * desiredX;
  seen.blocker = -1;
  seen.obstacle = -1;
  seen.hindrance = 0;
  seen.isInside = false;
  seen.isQueueing = false;
  surveyGround(walker);
  planes.count = 0;
  openStream(walker);
  heedNeighbours(walker);
  let progress = 1;
  if (planes.count > 0 || walker.veer !== 0) {
    // A lunge is faster than a walk.
    const speed = Math.max(walker.speed, flatLength(desiredX, desiredZ));
    addGroundPlanes(walker);
    chooseVelocity(seen.likedX, seen.likedZ, speed);
    if (closeCorner(walker, chosen.x, chosen.z)) chooseVelocity(seen.likedX, seen.likedZ, speed);
    walker.moveX = chosen.x;
    walker.moveZ = chosen.z;
    const squared = desiredX * desiredX + desiredZ * desiredZ;
    if (squared > 0) progress = clamp((chosen.x * desiredX + chosen.z * desiredZ) / squared, 0, 1);
    if (seen.blocker >= 0 && !seen.isQueueing && isKeptOutOfLine(walker)) progress = 0;
    // In the air it cannot tell what is under it, so one that is held up there keeps to its line.
    if (progress < HELD_PROGRESS && !body.grounded) {
      walker.moveX = progress * desiredX;
      walker.moveZ = progress * desiredZ;
    }
    if (progress < 0.8 || Math.abs(chosen.x - desiredX) + Math.abs(chosen.z - desiredZ) > 0.2 * speed) {
      walker.crowdedAt = game.tick;
      // When ticks are skipped, a fast one that is off its line could cross a whole cell of unchecked ground.
      if (game.horizon > 2 && speed * game.horizon > 1) walker.agent.wake();
    }
  }
  walker.sidestep = seen.blocker >= 0 && body.grounded ? chooseSidestep(walker, progress) : 0;
  veerWithStream(walker);
  if (walker.veer !== 0 && seen.isQueueing) walker.sidestep *= STREAM_SIDESTEP;
  notePatience(walker, progress);
}

/**
 * Face to face with a flat side, the allowed velocity nearest to the desired one is to stand still. So the speed that
 * it cannot use goes into stepping aside, away from the blocker's middle.
 */
function chooseSidestep({ body, desiredX, desiredZ, remaining, isClosing, sidestep, moveX, moveZ }, progress) {
  const { records } = crowd;
  const record = seen.blocker * RECORD_SIZE;
  const toX = records[record + AT_X] - body.x;
  const toZ = records[record + AT_Z] - body.z;
  const isStandingQueue =
    !isClosing && seen.isQueueing && records[record + GAIT] === TRAVELLING && progress < OVERTAKEN_PROGRESS;
  if (progress > 0.9 || isStandingQueue || remaining < body.halfX) return 0;
  const forward = Math.min(1, progress + 0.1);
  // With nothing to choose between the sides, everyone keeps to the same hand.
  let side = desiredX * toZ - desiredZ * toX > 1e-3 ? -1 : 1;
  // Once it is stepping aside, it keeps to that side for as long as there is room.
  const stepped = (desiredX * moveZ - desiredZ * moveX) / (desiredX * desiredX + desiredZ * desiredZ);
  if ((isClosing || !seen.isQueueing) && Math.abs(sidestep) > 0.7)
    side = Math.sign(sidestep) * (stepped * sidestep > 0.1 ? 1 : -1);
  return side * Math.sqrt(1 - forward * forward);
}

function notePatience(walker, progress) {
  const { body, speed } = walker;
  const { blocker } = seen;
  const isHeldUp = blocker >= 0 && progress < HELD_PROGRESS;
  const obstacle = isHeldUp && blocker >= crowd.monsterCount ? crowd.obstacles[blocker - crowd.monsterCount] : null;
  // In the crush at a door, a neighbour is often more in its way than the player who stands there.
  const isBehindCrush = obstacle === null && walker.isInBottleneck && seen.obstacle >= 0;
  if (isBehindCrush) dealWithObstacle(walker, crowd.obstacles[seen.obstacle - crowd.monsterCount]);
  else if (obstacle !== null || walker.obstructedTicks > 0 || body.isGhost) dealWithObstacle(walker, obstacle);
  if (progress > 0.3 && (walker.desiredX !== 0 || walker.desiredZ !== 0))
    walker.stirredAt = walker.flowedAt = game.tick;
  if (seen.isInside && game.tick < walker.squeezesUntil && walker.stirredAt === game.tick)
    walker.squeezesUntil = game.tick + SQUEEZE_TICKS;
  walker.isWedged = seen.isInside && game.tick - walker.stirredAt >= WEDGED_TICKS;
  let isStuck = walker.isWedged && walker.beacon === null && (!seen.isQueueing || walker.place.node >= 0);
  if (!isHeldUp || obstacle !== null) {
    walker.lostBlocks = Math.max(0, walker.lostBlocks - (speed * seen.ticks) / 4);
  } else if (seen.isQueueing) {
    walker.flowedAt = Math.max(walker.flowedAt, crowd.records[blocker * RECORD_SIZE + FLOWED_AT]);
    const isStarved = walker.queue <= 0 && game.tick - walker.gainedAt > STARVED_TICKS;
    isStuck = isStuck || isStarved || game.tick - walker.flowedAt > STALLED_QUEUE_TICKS;
  } else {
    const patience = (walker.isInBottleneck ? BOTTLENECK_PATIENCE : PATIENCE_WIDTHS) * 2 * Math.min(body.halfX, 0.5);
    walker.lostBlocks = Math.min(walker.lostBlocks + Math.max(speed, 0.15) * (1 - progress) * seen.ticks, patience);
    if (walker.lostBlocks === patience) walker.squeezesUntil = game.tick + SQUEEZE_TICKS;
  }
  if (obstacle !== null) walker.flowedAt = game.tick;
  if (isStuck) walker.forcesUntil = walker.squeezesUntil = game.tick + SQUEEZE_TICKS;
}

/** It looks far only in the direction in which it is going. */
function heedNeighbours(walker) {
  const { records, firstInCell, nextInCell } = crowd;
  const { body, crowdIndex } = walker;
  const spanX = body.halfX + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const spanZ = body.halfZ + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const ticks = Math.max(FORESIGHT_TICKS, game.horizon);
  const aheadX = clamp(ticks * walker.desiredX, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const aheadZ = clamp(ticks * walker.desiredZ, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const lowX = body.x - spanX + Math.min(0, aheadX);
  const highX = body.x + spanX + Math.max(0, aheadX);
  const lowZ = body.z - spanZ + Math.min(0, aheadZ);
  const highZ = body.z + spanZ + Math.max(0, aheadZ);
  const feet = body.y + 0.05;
  const head = (game.tick < walker.liftUntil ? walker.liftY : body.y) + body.height;
  for (let row = gridCoordinate(lowZ), lastRow = gridCoordinate(highZ); row <= lastRow; row++) {
    for (let cell = gridCoordinate(lowX), lastCell = gridCoordinate(highX); cell <= lastCell; cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const otherX = records[record + AT_X];
        const otherZ = records[record + AT_Z];
        if (otherX < lowX || otherX > highX || otherZ < lowZ || otherZ > highZ || other === crowdIndex) continue;
        if (records[record + HEAD] <= feet || records[record + FEET] >= head) continue;
        if (other < crowd.monsterCount) heedMonster(walker, other, otherX - body.x, otherZ - body.z);
        else heedObstacle(walker, other);
      }
    }
  }
}

function heedMonster(walker, other, toX, toZ) {
  const { records } = crowd;
  const { halfX, halfZ, y } = walker.body;
  const own = walker.crowdIndex * RECORD_SIZE;
  const record = other * RECORD_SIZE;
  const gait = records[record + GAIT];
  const isSameQueue = walker.queue !== 0 && records[record + QUEUE] === walker.queue && gait !== RESTING;
  const headingX = records[own + HEADING_X];
  const headingZ = records[own + HEADING_Z];
  const theirX = records[record + HEADING_X];
  const theirZ = records[record + HEADING_Z];
  if (isSameQueue || (gait === TRAVELLING && headingX * theirX + headingZ * theirZ > OPPOSED)) {
    if (isSameQueue && gait === TRAVELLING) noteStreamMate(own, record, toX, toZ);
    const isFlowing = game.tick - walker.stirredAt < WEDGED_TICKS;
    // If each waited for the one in front to finish its jump, a crowd would take stairs one at a time.
    const isOnOtherStep =
      isFlowing && walker.isInBottleneck && gait === TRAVELLING && Math.abs(records[record + FEET] - y) > OTHER_STEP;
    if (isOnOtherStep || game.tick < walker.forcesUntil) return;
    const lead = toX * (headingX + theirX) + toZ * (headingZ + theirZ);
    const isAhead = records[record + PRECEDENCE] - records[own + PRECEDENCE] || lead || walker.crowdIndex - other;
    const isFiling = isFlowing && (walker.isInBottleneck || records[record + NARROWING] === BOTTLENECK);
    const isClosedUp = isFiling || (isSameQueue && isAtHeels(walker));
    const closedUp = -FILING_SHARE * Math.min(halfX, records[record + HALF_X]);
    if (isAhead > 0) keepClear(walker, other, isClosedUp ? closedUp : MONSTER_MARGIN, 1, true);
    else if (!isFiling && game.tick >= walker.squeezesUntil)
      keepClear(walker, other, isClosedUp ? closedUp : -BRUSHING_SHARE * halfX, 0, false);
  } else if (game.tick >= walker.squeezesUntil) {
    keepClear(walker, other, MONSTER_MARGIN, gait === TRAVELLING ? 0.5 : 1, false);
  } else if (Math.abs(toX) < halfX + records[record + HALF_X] && Math.abs(toZ) < halfZ + records[record + HALF_Z]) {
    seen.isInside = true;
  }
}

/** Whether it is one of a few who are right behind something that moves. There is room there only for the first. */
function isAtHeels({ isClosing, beacon, remaining, body }) {
  if (!isClosing || beacon === null || remaining > NEAR_FIGHT_BLOCKS) return false;
  return beacon.speedFrom(body) > LEAST_FLEEING && beacon.followed.hunters() <= FEW_PURSUERS;
}

function heedObstacle(walker, other) {
  const { body, opponent, agent } = walker;
  const { entity } = crowd.obstacles[other - crowd.monsterCount];
  const margin =
    walker.aimIsEnd || walker.place.node >= 0 ? 0.02 : Math.min(OBSTACLE_MARGIN, agent.kind.ring.standoff / 2);
  const isPassing = body.isGhost && isBeingPassed(entity);
  if (!isPassing || (opponent !== null && opponent.entity === entity))
    keepClear(walker, other, margin, isPassing ? 1 : 0, false);
}

/**
 * Rules out the velocities that would bring it too near to another body.
 * @param duty How much of the way it makes for one that comes at it. With 0 it need do no more than stop.
 */
function keepClear(walker, other, margin, duty, isQueueing) {
  const { records } = crowd;
  const { body, desiredX, desiredZ } = walker;
  const { likedX, likedZ } = seen;
  const record = other * RECORD_SIZE;
  const toX = records[record + AT_X] - body.x;
  const toZ = records[record + AT_Z] - body.z;
  const contactX = body.halfX + records[record + HALF_X] + margin;
  const contactZ = body.halfZ + records[record + HALF_Z] + margin;
  const gapX = Math.abs(toX) - contactX;
  const gapZ = Math.abs(toZ) - contactZ;
  const signX = toX > 0 || (toX === 0 && desiredX >= 0) ? 1 : -1;
  const signZ = toZ > 0 || (toZ === 0 && desiredZ >= 0) ? 1 : -1;
  const closingX = signX * (likedX - records[record + MOVE_X]);
  const closingZ = signZ * (likedZ - records[record + MOVE_Z]);
  const ticks = other < crowd.monsterCount ? FORESIGHT_TICKS : game.horizon;
  if (gapX > Math.max(0, closingX) * ticks + ALWAYS_HEEDED_GAP) return;
  if (gapZ > Math.max(0, closingZ) * ticks + ALWAYS_HEEDED_GAP) return;

  const depth = -Math.max(gapX, gapZ) - margin;
  if (duty > 0 && depth > 0.04) seen.isInside = true;
  findNearestEdge(gapX, gapZ, 2 * contactX, 2 * contactZ, closingX, closingZ, ticks);
  const normalX = signX * edge.normalX;
  const normalZ = signZ * edge.normalZ;
  const needed = normalX * likedX + normalZ * likedZ - edge.clearance;
  const offset = needed > 0 ? Math.min(duty * needed, (depth > body.halfX ? 1 : BACKING_SHARE) * walker.speed) : needed;
  addPlane(normalX, normalZ, offset, duty > 0);
  const hindrance = offset - normalX * desiredX - normalZ * desiredZ;
  if (other >= crowd.monsterCount && hindrance > walker.speed / 2) seen.obstacle = other;
  if (hindrance <= seen.hindrance) return;
  seen.blocker = other;
  seen.hindrance = hindrance;
  seen.isQueueing = isQueueing;
}

// ==== move/pads.mjs ====

// A bounce pad throws a body that so much as grazes it. Unless its route leads over one, a walker keeps off it as off a wall.

const PAD_MARGIN = 0.02;

function wouldTouchPad({ graph, node, x, z, halfX, halfZ }, moveX, moveZ) {
  const ticks = game.horizon - 1;
  const lowX = Math.floor(x - halfX - PAD_MARGIN + Math.min(0, ticks * moveX));
  const lowZ = Math.floor(z - halfZ - PAD_MARGIN + Math.min(0, ticks * moveZ));
  const highX = Math.ceil(x + halfX + PAD_MARGIN + Math.max(0, ticks * moveX));
  const highZ = Math.ceil(z + halfZ + PAD_MARGIN + Math.max(0, ticks * moveZ));
  return isOnPad(lowX, graph.y[node], lowZ, [highX - lowX, 1, highZ - lowZ]);
}

function keepOffPads(walker) {
  const { body, moveX, moveZ } = walker;
  const { flags } = body.graph;
  const isMeant = flags[body.node] & SPRUNG || (walker.aim !== STILL && flags[walker.aimNode] & SPRUNG);
  if (isMeant || !body.grounded || !walker.isSteered) return;
  if (!wouldTouchPad(body, moveX, moveZ) || wouldTouchPad(body, 0, 0)) return;
  const keepsX = !wouldTouchPad(body, moveX, 0);
  const keepsZ = !wouldTouchPad(body, 0, moveZ) && !(keepsX && Math.abs(moveX) > Math.abs(moveZ));
  if (!keepsZ) walker.moveZ = 0;
  if (!keepsX || keepsZ) walker.moveX = 0;
}

// ==== move/drive.mjs ====

// Hands a monster's velocity to its body, with a jump where the way leads up. Nothing steps up by itself in Box3.

/** A jump peaks just over its ledge, because a window may leave only 0.2 over the body's head. */
const LEDGE_CLEARANCE = 0.07;
const SPARE_LIFT_TICKS = 4;

/** Optional features. Each may make a monster in a fluid rise or sink. */
const wetDrives = [];

function jumpTo(walker, floor) {
  walker.liftY = floor;
  walker.liftUntil = game.tick + Math.ceil(ticksToRise(floor - walker.body.y)) + SPARE_LIFT_TICKS;
}

function driveBody(walker) {
  const { body } = walker;
  const { graph, node, grounded } = body;
  const isWalking = walker.aim !== STILL && walker.manoeuvre === null;
  if (grounded && game.tick < walker.liftUntil && graph.y[node] >= walker.liftY) walker.liftUntil = 0;
  if (grounded && isWalking && game.tick >= walker.liftUntil) considerJump(walker);
  // Set anew on every tick, which makes up for a ceiling that was in the way, for water and for skipped ticks.
  if (game.tick < walker.liftUntil) walker.moveY = launchSpeed(walker.liftY + LEDGE_CLEARANCE - body.y);
  if (isWalking && walker.aim === ALONG_LINE && walker.aimRises) waitBelowStep(walker);
  if (node >= 0 && graph.flags[node] & WET) for (const drive of wetDrives) drive(walker);
  if (terrain.pads.size > 0) keepOffPads(walker);
  body.drive(walker.moveX, walker.moveY, walker.moveZ);
}

/**
 * A body that meets a step at a slant slides along its face, away from the line that was found to be safe. So in the
 * air it goes no further than the face.
 */
function waitBelowStep(walker) {
  const { x, y, z, halfX, halfZ, grounded } = walker.body;
  const isLifting = game.tick < walker.liftUntil;
  if (isLifting ? y >= walker.liftY : grounded) return;
  const feet = y + (isLifting ? nextFallSpeed(walker.moveY) : 0) + 0.02;
  for (let halvings = 0; halvings < 3; halvings++) {
    const toX = x + walker.moveX;
    const toZ = z + walker.moveZ;
    if (
      !isBoxBlocked(toX - halfX + 0.01, feet, toZ - halfZ + 0.01, toX + halfX - 0.01, feet + 0.01, toZ + halfZ - 0.01)
    )
      return;
    walker.moveX /= 2;
    walker.moveZ /= 2;
  }
}

function considerJump(walker) {
  const { desiredX, desiredZ, aimNode, body } = walker;
  const { graph, node, y } = body;
  if (walker.moveX * desiredX + walker.moveZ * desiredZ <= 0.3 * (desiredX * desiredX + desiredZ * desiredZ)) {
    // Under a high ledge it stands still to jump.
    if (walker.aim !== BY_MOVE || walker.speed === 0 || walker.crowdedAt === game.tick) return;
  }
  // Furniture is lower than its node, so there may be a rise where the route knows of none.
  if (y < graph.y[node] - 0.05 && game.tick - walker.movedAt > 3) jumpTo(walker, graph.y[node]);
  const floor = walker.aim === BY_MOVE ? graph.y[aimNode] : graph.y[node] + 1;
  if (!walker.aimRises || floor < y + 0.02) return;
  // It takes off so as to reach the ledge near the top of its arc.
  const lead = Math.min(1, 0.03 + walker.speed * Math.max(1, ticksToRise(floor - y) - 2));
  if (walker.aim === BY_MOVE ? isNearLedge(walker, lead) : isStepAhead(walker, floor, lead)) jumpTo(walker, floor);
}

function isNearLedge({ alongX, aimX, aimZ, body: { graph, x, z, halfX, halfZ } }, lead) {
  const slack = alongX !== 0 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return Math.abs(alongX !== 0 ? aimX - x : aimZ - z) - 1 + slack <= lead + slack / 2;
}

function isStepAhead({ aimX, aimZ, body: { x, z, halfX, halfZ } }, floor, lead) {
  const share = Math.min(1, lead / flatLength(aimX - x, aimZ - z));
  const toX = x + (aimX - x) * share;
  const toZ = z + (aimZ - z) * share;
  return isBoxBlocked(
    toX - halfX + 0.01,
    floor - 0.5,
    toZ - halfZ + 0.01,
    toX + halfX - 0.01,
    floor,
    toZ + halfZ - 0.01,
  );
}

// ==== move/progress.mjs ====

// Notices a monster that is getting nowhere, or has got off the graph, and has it help itself.

const STEP_OFF_SPEED = 0.2;
const STALL_TICKS = 10;
const NO_GAIN_TICKS = 64;
const CAREFUL_TICKS = 32;

/** For a monster that is trying to move. */
function watchProgress(walker) {
  const { body, beacon } = walker;
  if (body.y < walker.lowestExpected - 0.5) takeCare(walker);
  if (beacon !== null)
    walker.leastRemaining += (Math.abs(beacon.followed.velocityX) + Math.abs(beacon.followed.velocityZ)) * game.elapsed;
  if (walker.remaining < walker.leastRemaining - 0.25) {
    if (walker.leastRemaining < Infinity) {
      walker.gainedAt = game.tick;
      walker.stalls = 0;
    }
    walker.leastRemaining = walker.remaining;
  }
  const hasChangedLevel = body.y < walker.markY - 0.5 || (body.grounded && body.y > walker.markY + 0.5);
  const pace = Math.abs(walker.desiredX) + Math.abs(walker.desiredZ);
  const moved = Math.abs(body.x - walker.markX) + Math.abs(body.z - walker.markZ);
  if (walker.isClosing && pace < walker.speed / 2) {
    walker.movedAt = walker.gainedAt = game.tick;
  } else if (hasChangedLevel || moved > Math.min(0.4, 2.5 * walker.speed)) {
    walker.markY = body.grounded ? body.y : Math.min(body.y, walker.markY);
    walker.markX = body.x;
    walker.markZ = body.z;
    walker.movedAt = game.tick;
  }
  if (game.tick - walker.crowdedAt < STALL_TICKS) return;
  if (game.tick - walker.movedAt >= STALL_TICKS + Math.max(0, walker.liftUntil - game.tick) && body.grounded)
    unstick(walker);
  // Going to and fro is no stall, and gets it no further.
  else if (game.tick - Math.max(walker.gainedAt, walker.carefulUntil) > NO_GAIN_TICKS) takeCare(walker);
}

/** After a mishap it takes its route one move at a time for a while, or the same shortcut would fail the same way. */
function takeCare(walker) {
  walker.carefulUntil = game.tick + CAREFUL_TICKS;
}

/** Something that the route does not know of is in the way, such as a block that was set before this script loaded. */
function unstick(walker) {
  const { graph, node, y } = walker.body;
  walker.movedAt = game.tick;
  takeCare(walker);
  walker.agent.wake();
  forgetRoute(walker);
  for (let z = graph.z[node] - 1; z <= graph.z[node] + graph.way.cells[2]; z++) {
    for (let x = graph.x[node] - 1; x <= graph.x[node] + graph.way.cells[0]; x++) rereadColumn(x, z);
  }
  if (++walker.stalls > 1) jumpTo(walker, y + clamp(graph.way.climb, 0.2, 1));
}

/** For a body that has come to rest on a head, or in a cell that furniture reaches into. It walks to the nearest free node. */
function regainGround(walker) {
  const { body } = walker;
  const { graph } = body;
  let least = Infinity;
  for (let side = 0; side < 8; side++) {
    const node = nodeHolding(graph, body.x + SIDE_X[side], body.y, body.z + SIDE_Z[side]);
    if (node < 0 || graph.flags[node] & SHUNNED || body.y - graph.y[node] > Math.max(3, graph.way.drop)) continue;
    const feet = feetAt(graph, node);
    const distance = flatLength(feet.x - body.x, feet.z - body.z);
    if (distance >= least || isObstacleAt(body, feet.x, feet.y, feet.z)) continue;
    least = distance;
    walker.desire((STEP_OFF_SPEED * (feet.x - body.x)) / distance, (STEP_OFF_SPEED * (feet.z - body.z)) / distance);
  }
}

// ==== move/step.mjs ====

// A walker's part in a tick: `beginStep`, then any new order, then `planStep`; and once all have planned, `takeStep`.

const THROWN_TICKS = 6;
/** The share of its speed that a thrown monster keeps from one tick on the ground to the next. */
const SLIDE_SHARE = 0.7;

/** Returns whether it can take an order now. */
function beginStep(walker, speedFactor, isAble) {
  const { trip, agent } = walker;
  walker.desire(0, 0);
  walker.moveY = Number.NaN;
  walker.speed = isAble ? agent.kind.blocksPerTick * speedFactor * ((trip && trip.pace) || 1) : 0;
  const isThrown = game.tick < walker.thrownUntil;
  if (walker.speed === 0 || isThrown || walker.manoeuvre !== null) walker.movedAt = walker.gainedAt = game.tick;
  walker.isSteered = isAble && !isThrown && !continueManoeuvre(walker);
  return walker.isSteered && walker.body.grounded;
}

function continueManoeuvre(walker) {
  if (walker.manoeuvre === null) return false;
  if (walker.manoeuvre.step()) return true;
  walker.manoeuvre = null;
  walker.agent.wake();
  return false;
}

/** Whether it has done as much as its last order could tell it. */
function needsOrder(walker) {
  const pilot = walker.pilotInCharge();
  if (pilot !== null) return pilot.needsOrder();
  return walker.aim !== STILL && (walker.graphVersion !== walker.body.graph.version || isAtAim(walker));
}

/** @param isRooted Whether it must stand still. */
function planStep(walker, isRooted) {
  const { body } = walker;
  const pilot = walker.pilotInCharge();
  if (pilot !== null) {
    pilot.planStep();
  } else if (!walker.isSteered || continueManoeuvre(walker)) {
    walker.isSteered = false;
  } else if ((isRooted && body.grounded) || walker.speed === 0) {
    walker.movedAt = walker.gainedAt = game.tick;
  } else if (
    body.perchedTicks > PERCHED_TICKS &&
    (body.node < 0 || (walker.aim === STILL && (body.graph.flags[body.node] & AFLOAT) === 0))
  ) {
    regainGround(walker);
  } else if (walker.aim !== STILL) {
    if (!body.grounded) aimOnInTheAir(walker);
    formDesire(walker);
    watchProgress(walker);
  }
  if (body.grounded) walker.graphVersion = body.graph.version;
  fileMonster(walker);
}

function takeStep(walker) {
  const pilot = walker.pilotInCharge();
  if (pilot === null) stepOnFoot(walker);
  else pilot.takeStep();
}

function stepOnFoot(walker) {
  const { body, manoeuvre } = walker;
  walker.moveX = walker.desiredX;
  walker.moveZ = walker.desiredZ;
  if (game.tick < walker.thrownUntil && !game.paused) {
    const kept = body.grounded && body.velocityY <= 0 && walker.isSliding ? SLIDE_SHARE : 1;
    walker.isSliding = true;
    walker.moveX = body.velocityX * kept;
    walker.moveZ = body.velocityZ * kept;
  } else if (walker.speed > 0 && body.node >= 0) {
    const isLeaping = manoeuvre !== null && (!body.grounded || walker.moveY > 0);
    const isUnderWay = walker.desiredX !== 0 || walker.desiredZ !== 0 || (walker.beacon !== null && manoeuvre === null);
    if (isUnderWay && !isLeaping) avoidOthers(walker);
    else if (body.isGhost) dealWithObstacle(walker, null);
    if (body.grounded && manoeuvre === null) {
      stopAtCorner(walker);
      stepBackFromEdge(walker);
    }
  }
  driveBody(walker);
}

/** Gives the body a velocity, in blocks per tick, and lets it slide for a moment. */
function throwWalker(walker, x, y, z) {
  walker.body.toss(x, y, z);
  walker.thrownUntil = game.tick + THROWN_TICKS;
  walker.isSliding = false;
  walker.liftUntil = 0;
  walker.manoeuvre = null;
  walker.agent.wake();
}

/** Drops all that a monster had planned from the place where it was. */
function startAfresh(walker) {
  dropOrder(walker);
  if (walker.pilot !== null) walker.pilot.forgetOrder();
  walker.halt();
  walker.desire(0, 0);
  walker.manoeuvre = null;
  walker.status = "arrived";
  walker.liftUntil = 0;
  walker.stalls = 0;
  walker.agent.wake();
}

// ==== targets/pack.mjs ====

// The monsters of one kind that hunt one target. They share its beacon and its slots, and a turn among other kinds.

/** A kind that has not struck for this long sends a champion. */
const OVERDUE_TICKS = 80;

class Pack {
  constructor(target, kind, way) {
    this.target = target;
    this.kind = kind;
    this.beacon = new Beacon(target, kind, way);
    this.members = new Set();
    this.approaches = null;
    this.struckAt = game.tick;
    /** It goes before all others, and may take the slot of another kind. */
    this.champion = null;
  }

  add(agent) {
    this.target.packs.set(this.kind, this);
    this.beacon.setFollowers(this.members.add(agent).size);
  }

  remove(agent) {
    if (agent === this.champion) this.setChampion(null);
    this.members.delete(agent);
    this.beacon.setFollowers(this.members.size);
    if (this.members.size === 0) this.target.packs.delete(this.kind);
    this.target.ring.changes++;
    dropOrder(agent.walker);
  }

  noteStrike() {
    this.struckAt = game.tick;
    this.setChampion(null);
  }

  setChampion(agent) {
    const { champion } = this;
    if (champion === agent) return;
    if (champion !== null) {
      champion.walker.setPriority(false);
      holdPlace(champion.walker, Math.min(champion.walker.place.firmness, SEATED));
    }
    if (agent !== null) agent.walker.setPriority(true);
    this.champion = agent;
  }

  /** The nearest member that can get at the target becomes the champion, once one is due. */
  reviewChampion() {
    const { isArmed, blocksPerTick } = this.kind;
    const isDue = game.tick - this.struckAt > OVERDUE_TICKS && blocksPerTick > 0 && isArmed;
    if (!isDue || (this.champion !== null && this.champion.walker.place.firmness >= FIRMLY)) return;
    let nearest = null;
    let least = Infinity;
    for (const agent of this.members) {
      const { hunter, walker } = agent;
      const { node } = agent.body;
      const way = this.approaches === null ? Infinity : this.approaches.blocksFrom(node);
      const blocks = Math.min(way, 1000 + hunter.gap) - (agent === this.champion ? 1 : 0);
      if (hunter.isUnreachable || !hunter.isAware || walker.speed === 0 || blocks >= least) continue;
      least = blocks;
      nearest = agent;
    }
    this.setChampion(nearest);
  }
}

// ==== targets/hunter.mjs ====

// A monster's target, and what it remembers of those who have hurt it.

// Its part in the ring round its target.
const OUTSIDE = 0;
const ASKING = 1;
const ADMITTED = 2;

const BARRED_TICKS = 80;

class Hunter {
  constructor() {
    this.target = null;
    this.pack = null;
    /** From its body to its target's footing. */
    this.gap = Infinity;
    this.isUnreachable = false;
    this.isOrdered = false;
    /** False while its target is not where it believes. */
    this.isAware = true;
    this.prey = null;
    /** When its leash last kept it from each. Regions know nothing of that. */
    this.barredAt = null;
    /** It notices targets at any distance, and through walls. */
    this.isRelentless = false;
    this.changedAt = LONG_AGO;
    this.lookAt = 0;
    /** When and where it last saw its target within range. */
    this.sighting = { at: LONG_AGO, x: 0, y: 0, z: 0 };
    this.threats = null;
    /** Who has hurt it since it last thought. */
    this.provoker = null;
    /** One that has driven it off. */
    this.feared = null;

    this.admission = OUTSIDE;
    /** The side from which it came to the ring, and to which forming of it. */
    this.bearing = ZERO;
    this.formation = -1;
    /** The ring's `changes` when it last looked for a place to wait. */
    this.seenChanges = -1;
  }

  measureGap(body, target) {
    this.gap = gapBetween(body, target.footing);
    return this.gap;
  }

  noteSighting({ box: { x, y, z } }) {
    const { sighting } = this;
    sighting.at = game.tick;
    sighting.x = x;
    sighting.y = y;
    sighting.z = z;
  }

  setAware(isAware) {
    this.isAware = isAware;
  }

  lookAgain() {
    this.lookAt = 0;
  }

  makeRelentless() {
    this.isRelentless = true;
  }

  fear(target) {
    this.feared = target;
  }
}

/** Also to be called when the monster's kind has changed, with the target that it has. */
function setTarget(agent, target) {
  const { hunter } = agent;
  const before = hunter.target;
  if (target === null && before === null) return;
  if (hunter.pack) hunter.pack.remove(agent);
  hunter.target = target;
  hunter.pack = target && packFor(agent, target);
  if (hunter.pack) hunter.pack.add(agent);
  hunter.admission = OUTSIDE;
  hunter.formation = -1;
  agent.walker.setOpponent(target);
  agent.wake();
  if (target === before) return;
  hunter.isUnreachable = false;
  hunter.isOrdered = false;
  hunter.isAware = true;
  hunter.gap = Infinity;
  hunter.changedAt = game.tick;
  if (target) hunter.noteSighting(target);
  if (!agent.alive) return;
  if (target && !before) for (const hook of hooks.cue) hook(agent, "notice");
  emit("target", { monster: agent.handle, target: target && target.entity });
}

function packFor({ kind, body }, target) {
  return target.packs.get(kind) || new Pack(target, kind, body.way);
}

/** Whether there may be a route to somewhere that a target can be struck from. */
function mayGetAt(agent, target) {
  if (target === agent.hunter.target && agent.hunter.isUnreachable) return false;
  const barredAt = agent.hunter.barredAt && agent.hunter.barredAt.get(target);
  if (typeof barredAt === "number" && game.tick - barredAt < BARRED_TICKS) return false;
  const { pilot } = agent.walker;
  if (pilot !== null && (agent.kind.flies || agent.body.isAloft) && pilot.mayGetAt(target)) return true;
  const { beacon } = packFor(agent, target);
  beacon.refresh();
  return beacon.mayReachFrom(agent.body.node);
}

function noteUnreachable({ hunter, handle, walker }, isUnreachable) {
  const isNews = isUnreachable && !hunter.isUnreachable;
  hunter.isUnreachable = isUnreachable;
  if (isUnreachable && hunter.target && walker.fence)
    hunter.barredAt = (hunter.barredAt || new WeakMap()).set(hunter.target, game.tick);
  if (isNews && hunter.target) emit("unreachable", { monster: handle, target: hunter.target.entity });
}

// ==== targets/slots.mjs ====

// Where the slots round a target lie: evenly on open ground, and wherever else the terrain lets a monster strike from.

const PLAYER_HALF = 0.45;
const WALL_CLEARANCE = 0.03;
const HAIR = 0.02;
const hairBox = emptyBox();

/** From a target's middle to each slot. The plan has them for a player; the sides of a larger target get more. */
function slotOffsets({ ring: { slotX, slotZ, scatterRadians, standoff }, half }, target) {
  const stretched = (slot) => ({
    x: slotX[slot] + Math.sign(slotX[slot]) * (target.halfX - PLAYER_HALF),
    z: slotZ[slot] + Math.sign(slotZ[slot]) * (target.halfZ - PLAYER_HALF),
  });
  const offsets = [];
  for (let slot = 0; slot < slotX.length; slot++) {
    const next = (slot + 1) % slotX.length;
    const from = stretched(slot);
    const to = stretched(next);
    const pitch = flatLength(slotX[next] - slotX[slot], slotZ[next] - slotZ[slot]);
    const parts = Math.max(1, Math.floor(flatLength(to.x - from.x, to.z - from.z) / pitch) || 1);
    const turn = scatterRadians > 0 ? (2 * random() - 1) * scatterRadians : 0;
    offsets.push({ x: from.x - slotZ[slot] * turn, z: from.z + slotX[slot] * turn });
    for (let part = 1; part < parts; part++) {
      const x = from.x + ((to.x - from.x) * part) / parts;
      const z = from.z + ((to.z - from.z) * part) / parts;
      const inside = Math.max(
        Math.abs(x) / (target.halfX + half[0] + standoff),
        Math.abs(z) / (target.halfZ + half[2] + standoff),
      );
      if (inside > 0) offsets.push({ x: x / inside, z: z / inside });
    }
  }
  return offsets;
}

/** Every place that could serve as a slot, the best first. Each belongs to the sector of one offset. */
function findSlots(beacon, middle, offsets) {
  const { graph } = beacon.way;
  const { footing } = beacon.followed;
  const { standoff } = beacon.kind.ring;
  const slots = [];
  const offer = (box, node, sector, flaw) => {
    const gap = gapBetween(box, footing);
    if (graph.flags[node] & (SHUNNED | WALLED) || gap === 0 || !isWellInReach(beacon, box)) return;
    const { x, y, z, halfX, halfZ, height } = box;
    // Large bodies stand to one side of their bearing. Round a large target the plan's bearings do not hold.
    const isAsPlanned = offsets.length === beacon.kind.ring.slotX.length;
    const bearing = isAsPlanned ? (FULL_TURN * sector) / offsets.length : Math.atan2(z - middle.z, x - middle.x);
    flaw += Math.abs(y - footing.y) / 8 + (gap < standoff / 2 ? 2 : 0);
    slots.push({ x, y, z, halfX, halfZ, height, node, sector, bearing, side: -1, flaw });
  };
  offsets.forEach(({ x, z }, sector) => {
    const cell = Math.floor(middle.x + x - graph.middleX + 0.5);
    const row = Math.floor(middle.z + z - graph.middleZ + 0.5);
    for (let node = graph.lowestAt(cell, row); node >= 0; node = graph.nodeAbove[node]) {
      offer(fitIntoCell(graph, node, beacon.nearestStand(node), middle.x + x, middle.z + z), node, sector, 0);
    }
  });
  for (const node of beacon.goals) {
    const distances = offsets.map(({ x, z }) =>
      flatLength(middle.x + x - graph.centreX(node), middle.z + z - graph.centreZ(node)),
    );
    const least = Math.min(...distances);
    const sector = distances.indexOf(least);
    const { x, z } = offsets[sector];
    offer(fitIntoCell(graph, node, beacon.nearestStand(node), middle.x + x, middle.z + z), node, sector, 1 + least);
    offer(beacon.nearestStand(node), node, sector, 2 + least);
  }
  return slots.sort((a, b) => a.flaw - b.flaw || a.node - b.node || a.sector - b.sector);
}

/** A monster stops a hair off its slot, and a line that only just clears a corner may not from there. */
function isWellInReach(beacon, box) {
  const { x, y, z } = box;
  return [-HAIR, HAIR].every(
    (off) =>
      beacon.isInReach(standBox(hairBox, box, x + off, y, z - off)) &&
      beacon.isInReach(standBox(hairBox, box, x + off, y, z + off)),
  );
}

/** Moves a box on a node as near to a point as it can be without overhanging a wall or a ledge. */
function fitIntoCell(graph, node, box, x, z) {
  const offX = x - graph.centreX(node);
  const offZ = z - graph.centreZ(node);
  const signX = offX < 0 ? -1 : 1;
  const signZ = offZ < 0 ? -1 : 1;
  const slackX = graph.middleX - box.halfX - WALL_CLEARANCE;
  const slackZ = graph.middleZ - box.halfZ - WALL_CLEARANCE;
  const besideX = overhangable(graph, node, node, signX, 0);
  const besideZ = overhangable(graph, node, node, 0, signZ);
  let alongX = Math.min(Math.abs(offX), besideX < 0 ? slackX : 0.49);
  let alongZ = Math.min(Math.abs(offZ), besideZ < 0 ? slackZ : 0.49);
  if (alongX > slackX && alongZ > slackZ && overhangable(graph, node, besideX, 0, signZ) < 0) {
    if (alongX - slackX <= alongZ - slackZ) alongX = slackX;
    else alongZ = slackZ;
  }
  return Object.assign({}, box, { x: graph.centreX(node) + signX * alongX, z: graph.centreZ(node) + signZ * alongZ });
}

/** The node next to `from`, if a body that stands on `node` can hang over it; or -1. */
function overhangable(graph, node, from, alongX, alongZ) {
  const beside = strideFrom(graph, from, alongX, alongZ);
  return beside >= 0 && graph.y[beside] <= graph.y[node] ? beside : -1;
}

// ==== targets/approaches.mjs ====

// The ground round a target that stands still, as one kind sees it: its slots, and how far each node is from them.
// The target's own body is a wall here, so the two ends of a corridor are different sides.

const MOST_APPROACH_NODES = 4096;
const NODES_PER_MEMBER_CELL = 4;
/** The flood takes no diagonals, so its steps overstate a distance by about this. */
const BLOCKS_PER_STEP = 0.8;
const LANE_MARGIN = 0.6;

/** The gap from the target at which monsters without a slot wait: beyond the ring, and a lane to get round it by. */
function waitingGap({ ring, half }) {
  return ring.standoff + 2 * Math.max(half[0], half[2]) + Math.min(2 * Math.max(half[0], half[2]), 1) + LANE_MARGIN;
}

class Approaches {
  /** @param offsets Those from before an edit. */
  constructor({ beacon, kind, target, members }, offsets) {
    const { footing } = target;
    const { cells } = beacon.way.graph.way;
    this.madeAt = game.tick;
    this.travelled = beacon.travelled;
    this.roomFor = 2 * members.size;
    this.offsets = offsets || slotOffsets(kind, footing);
    this.byNode = new Map();
    this.graph = beacon.way.graph;
    this.footing = footing;
    const candidates = findSlots(beacon, target.ring.middle, this.offsets);
    const depth = waitingGap(kind) + Math.max(cells[0], cells[2]) + 3;
    const openArea = 4 * depth * (depth + footing.halfX + footing.halfZ);
    const size = Math.min(MOST_APPROACH_NODES, openArea + NODES_PER_MEMBER_CELL * members.size * cells[0] * cells[2]);
    this.flood(candidates, size);
    const filled = new Set();
    this.slots = candidates.filter(({ sector, side }) => filled.size < filled.add(`${sector} ${side}`).size);
  }

  /** Gives slots the same `side` if a monster can walk from one to the other. */
  flood(slots, size) {
    const { graph, byNode } = this;
    const { links, firstLink, linkCount, unitsThere, unitsBack, flags } = graph;
    for (const slot of slots) {
      const node = this.nodeBeside(slot);
      if (!byNode.has(node)) byNode.set(node, { blocks: 0, next: node, slot, canReturn: true });
      slot.side = node;
    }
    for (const [node, { blocks, slot, canReturn }] of byNode) {
      if (this.isUnderTarget(slot, node)) continue;
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const other = links[index] >>> MOVE_BITS;
        const move = links[index] & MOVE_MASK;
        const isDiagonal = graph.x[other] !== graph.x[node] && graph.z[other] !== graph.z[node];
        if (isDiagonal || unitsBack[move] < 0 || flags[other] & (SHUNNED | WALLED)) continue;
        const isTwoWay = canReturn && unitsThere[move] >= 0;
        const known = byNode.get(other);
        if (known === undefined) {
          if (byNode.size >= size || this.isUnderTarget(slot, other)) continue;
          byNode.set(other, { blocks: blocks + BLOCKS_PER_STEP, next: node, slot, canReturn: isTwoWay });
        } else if (known.slot.side !== slot.side && isTwoWay && known.canReturn) {
          const { side } = known.slot;
          for (const joined of slots) if (joined.side === side) joined.side = slot.side;
        }
      }
    }
  }

  isUnderTarget(size, node) {
    const { graph } = this;
    return wouldOverlap(size, graph.centreX(node), graph.y[node], graph.centreZ(node), this.footing);
  }

  /** A body's node; or, if the target stands over the middle of that, the next one on the body's own side. */
  nodeBeside(body) {
    const { graph, footing } = this;
    const { node } = body;
    if (node < 0 || !this.isUnderTarget(body, node)) return node;
    const [x, z] = [body.x - footing.x, body.z - footing.z];
    const isAlongX = Math.abs(x) - footing.halfX - body.halfX > Math.abs(z) - footing.halfZ - body.halfZ;
    const beside = strideFrom(graph, node, isAlongX ? Math.sign(x) : 0, isAlongX ? 0 : Math.sign(z));
    return beside < 0 ? node : beside;
  }

  /** For one that has turned out to be no use. */
  dropSlotAt(place) {
    this.slots = this.slots.filter((slot) => distanceBetween(slot, place) > 0.1);
  }

  approachOf(body) {
    return this.byNode.get(this.nodeBeside(body));
  }

  blocksFrom(node) {
    const approach = this.byNode.get(node);
    return approach ? approach.blocks : Infinity;
  }
}

// ==== targets/ring.mjs ====

// The ring round a target that stands still. One assignment hands out its slots, to all kinds; the rest wait, each in
// a place of its own. Round a target that moves there is no ring, and all follow it.

/** A smaller step moves nobody. */
const RING_TOLERANCE = 0.25;
const FORMING_TICKS = 5;
const ASSIGNMENT_TICKS = 4;
const OWN_SIDE_RADIANS = Math.PI / 7.5;
const RESURVEY_TICKS = 8;
/** One that can strike already walks no farther than this to a slot. */
const SHUFFLE_BLOCKS = 1.2;

class Ring {
  constructor(target) {
    this.target = target;
    const { x, y, z } = target.footing;
    this.middle = { x, y, z };
    this.movedAt = LONG_AGO;
    this.isFormed = false;
    this.formation = 0;
    this.assignAt = 0;
    /** Goes up whenever a place to wait may have come free. */
    this.changes = 0;
  }

  /** To be called on every tick. */
  update() {
    const { footing, packs, number } = this.target;
    if (distanceBetween(this.middle, footing) > RING_TOLERANCE) {
      this.middle = { x: footing.x, y: footing.y, z: footing.z };
      this.movedAt = game.tick;
      if (this.isFormed) this.dissolve();
    }
    if (packs.size === 0) return;
    if (packs.size > 1 && (game.tick + number) % ASSIGNMENT_TICKS < game.elapsed)
      for (const pack of packs.values()) pack.reviewChampion();
    this.isFormed = game.tick - this.movedAt >= FORMING_TICKS;
    if (this.isFormed && game.tick >= this.assignAt) this.assign();
  }

  dissolve() {
    this.isFormed = false;
    this.formation++;
    this.changes++;
    for (const pack of this.target.packs.values()) {
      pack.approaches = null;
      for (const agent of pack.members) {
        if (!hasSlot(agent)) continue;
        releasePlace(agent.walker);
        agent.wake();
      }
    }
  }

  /** The ground round the ring for one kind, brought up to date. */
  approachesFor(pack) {
    const { approaches: known, beacon } = pack;
    const isStale = known !== null && (known.travelled !== beacon.travelled || pack.members.size > known.roomFor);
    if (known !== null && !(isStale && game.tick - known.madeAt >= RESURVEY_TICKS)) return known;
    pack.approaches = new Approaches(pack, known && known.offsets);
    return pack.approaches;
  }

  /** Champions choose first, the longest overdue before the others; then whoever can be at a free slot soonest. */
  assign() {
    this.assignAt = game.tick + ASSIGNMENT_TICKS;
    const bids = [];
    for (const pack of this.target.packs.values()) {
      let free = null;
      for (const agent of pack.members) {
        const { hunter, walker } = agent;
        const isHeldAway = walker.speed === 0 && (walker.status === "moving" || !pack.beacon.isInReach(agent.body));
        if (isHeldAway && hasSlot(agent)) releasePlace(walker);
        if (hunter.admission === OUTSIDE || hasSlot(agent) || walker.speed === 0) continue;
        const { slots } = this.approachesFor(pack);
        free = free || slots.filter((slot) => mayClaim(walker, slot, FIRMLY));
        if (agent === pack.champion) bids.push({ agent, pack, slots, order: pack.struckAt - game.tick });
        if (agent === pack.champion || (free.length === 0 && hunter.admission !== ASKING)) continue;
        const { slot, ticks } = this.bestSlot(agent, pack, free, FIRMLY);
        if (slot !== null || hunter.admission === ASKING) bids.push({ agent, pack, slots: free, order: ticks });
      }
    }
    for (const { agent, pack, slots } of bids.sort((a, b) => a.order - b.order || a.agent.number - b.agent.number)) {
      const levels = agent === pack.champion ? [FIRMLY, SEATED, FOR_GOOD] : [FIRMLY];
      const isAdmitted = levels.some((firmness) => this.giveSlot(agent, pack, slots, firmness));
      if (isAdmitted && agent === pack.champion) holdPlace(agent.walker, FOR_GOOD);
      if (isAdmitted) this.changes++;
      if (isAdmitted || agent.hunter.admission === ASKING) agent.wake();
      agent.hunter.admission = ADMITTED;
    }
  }

  giveSlot(agent, pack, slots, firmness) {
    const { body, walker, kind } = agent;
    const { slot } = this.bestSlot(agent, pack, slots, firmness);
    // Two monsters that each walked to a slot round the other would dance for ever.
    const isWorthTheWalk = slot !== null && !this.target.isMonster && distanceBetween(body, slot) < SHUFFLE_BLOCKS;
    const canStay =
      body.grounded &&
      body.perchedTicks === 0 &&
      gapBetween(body, this.target.footing) > kind.ring.standoff / 4 &&
      pack.beacon.isInReach(body);
    if (!isWorthTheWalk && canStay && takeOwnPlace(walker, firmness)) return true;
    if (slot !== null) claimPlace(walker, slot, slot.node, firmness);
    return slot !== null;
  }

  /** Of the slots that a monster may have, the one that is the least way round; and about how soon it could be there. */
  bestSlot({ body, walker, hunter, kind }, pack, slots, firmness) {
    const approaches = this.approachesFor(pack);
    const approach = approaches.approachOf(body);
    let best = null;
    if (approach === undefined) return { slot: best, ticks: 1e9 };
    const { side } = approach.slot;
    const offX = body.x - this.middle.x;
    const offZ = body.z - this.middle.z;
    const isDirect = approach.blocks <= 1.15 * flatLength(offX, offZ);
    const bearing = isDirect ? Math.atan2(offZ, offX) : approach.slot.bearing;
    const isUsable = (slot) => slot.side === side && body.graph.isInside(walker.fence, slot.node);
    const turnTo = (slot) => Math.abs(turnBetween(hunter.bearing, slot.bearing));
    let nearestTurn = Infinity;
    for (const slot of approaches.slots) if (isUsable(slot)) nearestTurn = Math.min(nearestTurn, turnTo(slot));
    // Where its own side has no slot, its spread counts from the nearest that there is.
    const spread =
      Math.max(nearestTurn, kind.ring.spreadRadians + (nearestTurn > OWN_SIDE_RADIANS ? nearestTurn : 0)) + 1e-3;
    let least = 1e6;
    for (const slot of slots) {
      const turn = Math.abs(turnBetween(bearing, slot.bearing));
      if (turn >= least || !isUsable(slot) || turnTo(slot) > spread || !mayClaim(walker, slot, firmness)) continue;
      least = turn;
      best = slot;
    }
    return {
      slot: best,
      ticks: (Math.max(approach.blocks, hunter.gap) + least * flatLength(offX, offZ)) / walker.speed,
    };
  }
}

function hasSlot({ hunter, walker }) {
  return hunter.admission !== OUTSIDE && walker.place.firmness >= FIRMLY;
}

// ==== targets/target.mjs ====

// What monsters know about something that they may hunt: a player, a base, a villager. It is read once in a tick,
// however many hunt it.

/** Each query scans every entity in the map. */
const QUERY_TICKS = 6;
/** A double jump rises 7.2 blocks. */
const HIGHEST_JUMP = 8;
/** In blocks per tick. Anything faster was teleported. */
const FASTEST_RUN = 3;
let targetsMade = 0;

class Target {
  constructor(entity) {
    this.number = ++targetsMade;
    this.entity = entity;
    /** What has its box: a monster is measured by its proxy. */
    this.solid = solidEntity(entity);
    this.isMonster = this.solid !== entity;
    this.box = readEntityBox(this.solid, emptyBox());
    /** Where it stands, or will once it has landed. */
    this.footing = standBox(emptyBox(), this.box, this.box.x, this.box.y, this.box.z);
    this.velocityX = ZERO;
    this.velocityY = 0;
    this.velocityZ = ZERO;
    /** False while it stands, or flies at a steady pace. */
    this.isFalling = false;
    this.airborneAt = LONG_AGO;
    this.isPlaying = false;
    this.isFairGame = false;
    this.listedAt = game.engineTick;
    this.keptUntil = LONG_AGO;
    this.packs = new Map();

    this.ring = new Ring(this);
    this.read();
  }

  read() {
    const { entity, box, footing } = this;
    const { x, y, z } = box;
    if (this.isMonster) standOnProxy(box, this.solid);
    else readEntityBox(this.solid, box);
    const isTeleport = flatLength(box.x - x, box.z - z) > FASTEST_RUN * game.elapsed;
    this.velocityX = isTeleport ? 0 : (box.x - x) / game.elapsed;
    this.velocityZ = isTeleport ? 0 : (box.z - z) / game.elapsed;
    const velocityY = isTeleport ? 0 : (box.y - y) / game.elapsed;
    this.isFalling = Math.abs(velocityY - this.velocityY) > 0.02;
    this.velocityY = velocityY;
    if (Math.abs(box.y - y) > 0.02) this.airborneAt = game.engineTick;
    // At the top of a jump it hardly rises or falls for a tick or two.
    const isAirborne = game.engineTick - this.airborneAt <= 2;
    standBox(footing, box, box.x, isAirborne ? this.landingHeight() : box.y, box.z);
    const player = this.isMonster ? undefined : entity.player;
    this.isPlaying = entity.hp > 0 && !entity.destroyed && !(player && player.spectator);
    this.isFairGame = this.isPlaying && Number.isFinite(box.x + box.y + box.z) && !isSheltered(box);
  }

  /** Has it read for a while, even if nobody hunts or lists it. */
  keepFor(ticks) {
    this.keptUntil = Math.max(this.keptUntil, game.tick + ticks);
  }

  hunters() {
    let count = 0;
    for (const { members } of this.packs.values()) count += members.size;
    return count;
  }

  landingHeight() {
    const { x, y, z, halfX, halfZ } = this.box;
    const spanX = halfX - 0.02;
    const spanZ = halfZ - 0.02;
    for (let floor = Math.floor(y + 0.05); floor > y - HIGHEST_JUMP; floor--) {
      if (isBoxBlocked(x - spanX, floor - 1, z - spanZ, x + spanX, floor, z + spanZ)) return floor;
    }
    return y;
  }
}

/** A proxy has no anchor, and keeps its size. */
function standOnProxy(box, { position }) {
  box.x = position.x;
  box.y = position.y - box.height / 2;
  box.z = position.z;
}

const knownTargets = new Map();
const queries = new Map();

function targetOf(entity) {
  let target = knownTargets.get(entity);
  if (target === undefined) {
    target = new Target(entity);
    knownTargets.set(entity, target);
  }
  target.listedAt = game.engineTick;
  return target;
}

/** All that match a selector, fair game or not. */
function targetsMatching(selector) {
  let query = queries.get(selector);
  if (query === undefined || game.engineTick - query.at >= (query.found.length > 0 ? QUERY_TICKS : 2)) {
    query = { found: findAllButProxies(selector).map(targetOf), at: game.engineTick };
    queries.set(selector, query);
  }
  return query.found;
}

function readTargets() {
  for (const target of knownTargets.values()) {
    const isKept = target.packs.size > 0 || (target.isPlaying && game.tick <= target.keptUntil);
    if (!isKept && game.engineTick - target.listedAt > 8 * QUERY_TICKS) knownTargets.delete(target.entity);
    else target.read();
  }
}

// ==== targets/prey.mjs ====

// Teams, and whom each may hunt. Where those are many they are filed in a grid, so that nobody looks at them all.

/** So few are quicker to go through than to file. */
const MOST_UNFILED_PREY = 12;
const PREY_PER_SQUARE = 3;
const LEAST_SQUARE_BLOCKS = 2;

const agentsByModel = new WeakMap();
const preyByHunters = new Map();

/** Optional features. Each lists more for a team to hunt than its selectors match. */
const foesByTeam = new Map();

function enrol(agent) {
  agentsByModel.set(agent.body.model, agent);
}

function agentOfModel(entity) {
  return agentsByModel.get(entity);
}

/** Whether an entity is something that a kind fights at all. */
function isOpenTo(against, entity) {
  const agent = agentsByModel.get(entity);
  if (agent && agent.kind.isUnhurtable) return false;
  const flies = agent ? agent.kind.flies : Boolean(entity.player && entity.player.moveState === "fly");
  return against === "both" || flies === (against === "air");
}

/** Null for what is neither a player nor a monster. */
function teamOf(entity) {
  const agent = agentsByModel.get(entity);
  return entity.isPlayer ? PLAYERS_TEAM : agent ? agent.team : null;
}

function preyOf({ hunter, kind, team }) {
  if (hunter.prey === null) {
    const key = JSON.stringify([team, kind.targets, kind.against]);
    hunter.prey = preyByHunters.get(key) || new Prey(team, kind.targets, kind.against);
    preyByHunters.set(key, hunter.prey);
  }
  hunter.prey.refresh();
  return hunter.prey;
}

class Prey {
  constructor(team, selector, against) {
    this.against = against;
    this.team = team;
    this.selector = selector;
    this.matches = [];
    /** Fair game or not. */
    this.list = [];
    this.listed = new Set();
    this.grid = null;
  }

  refresh() {
    const matches = targetsMatching(this.selector);
    if (matches === this.matches) return;
    const findFoes = foesByTeam.get(this.team);
    this.matches = matches;
    const foes = matches.filter(({ entity }) => teamOf(entity) !== this.team).concat(findFoes ? findFoes() : []);
    this.listed = new Set(foes.filter(({ entity }) => isOpenTo(this.against, entity)));
    this.list = [...this.listed];
    this.grid = null;
  }

  has(target) {
    return this.listed.has(target);
  }

  /**
   * Visits at least all that are within a range of a point or a box, the near ones early.
   * @param visit Returns the range that is still of interest.
   */
  visitNear(from, range, visit) {
    const { list } = this;
    if (list.length <= MOST_UNFILED_PREY) {
      for (let index = 0; index < list.length; index++) visit(list[index]);
      return;
    }
    if (this.grid === null || this.grid.filedAt !== game.engineTick) this.grid = new PreyGrid(list);
    this.grid.visitNear(from.x, from.z, Math.max(from.halfX || 0, from.halfZ || 0), range, visit);
  }
}

/** Squares that just cover the targets, wherever they are and however thinly spread. */
class PreyGrid {
  constructor(list) {
    this.filedAt = game.engineTick;
    this.filed = list.filter((target) => target.isFairGame);
    let [lowX, lowZ, highX, highZ, widest] = [Infinity, Infinity, -Infinity, -Infinity, 0];
    for (const { box } of this.filed) {
      lowX = Math.min(lowX, box.x);
      lowZ = Math.min(lowZ, box.z);
      highX = Math.max(highX, box.x);
      highZ = Math.max(highZ, box.z);
      widest = Math.max(widest, box.halfX, box.halfZ);
    }
    const [spanX, spanZ] = [Math.max(0, highX - lowX), Math.max(0, highZ - lowZ)];
    const squares = 1 + this.filed.length / PREY_PER_SQUARE;
    this.side = Math.max(LEAST_SQUARE_BLOCKS, Math.sqrt((spanX * spanZ) / squares), Math.max(spanX, spanZ) / squares);
    this.lowX = lowX;
    this.lowZ = lowZ;
    this.widest = widest;
    this.columns = 1 + Math.floor(spanX / this.side);
    this.rows = 1 + Math.floor(spanZ / this.side);
    this.firstInSquare = new Array(this.columns * this.rows).fill(-1);
    this.nextInSquare = this.filed.map(({ box }, index) => {
      const square = Math.floor((box.x - lowX) / this.side) + Math.floor((box.z - lowZ) / this.side) * this.columns;
      const next = this.firstInSquare[square];
      this.firstInSquare[square] = index;
      return next;
    });
  }

  /** Goes outwards from the nearest square, a ring of squares at a time. */
  visitNear(x, z, half, range, visit) {
    const { side, columns, rows, filed, firstInSquare, nextInSquare } = this;
    if (filed.length === 0) return;
    const slack = (half + this.widest) * Math.SQRT2;
    const [atX, atZ] = [(x - this.lowX) / side, (z - this.lowZ) / side];
    const [midX, midZ] = [clamp(Math.floor(atX), 0, columns - 1), clamp(Math.floor(atZ), 0, rows - 1)];
    const outside = flatLength(atX - clamp(atX, 0, columns), atZ - clamp(atZ, 0, rows));
    for (let ring = 0; ring < Math.max(columns, rows); ring++) {
      if (flatLength(outside, Math.max(0, ring - 1)) * side > range + slack) return;
      for (let row = Math.max(0, midZ - ring); row <= Math.min(rows - 1, midZ + ring); row++) {
        const stride = Math.abs(row - midZ) === ring ? 1 : 2 * ring;
        for (let cell = midX - ring; cell <= midX + ring; cell += stride) {
          if (cell < 0 || cell >= columns) continue;
          const away = flatLength(atX - clamp(atX, cell, cell + 1), atZ - clamp(atZ, row, row + 1)) * side;
          if (away > range + slack) continue;
          for (let index = firstInSquare[cell + row * columns]; index >= 0; index = nextInSquare[index])
            range = visit(filed[index]);
        }
      }
    }
  }
}

// ==== targets/choice.mjs ====

// Whom a monster hunts: whoever hurts it most, or else the nearest, without flickering between two.

const LOOK_TICKS = 8;
/** It changes to a target that is nearer by both this share and these blocks. */
const SWITCH_SHARE = 0.7;
const SWITCH_BLOCKS = 2;
/** It changes to one that has hurt it this many times as much. */
const SWITCH_THREAT = 1.5;
const THREAT_HALF_LIFE_TICKS = 64;
/** For this long after a hit, being nearer does not draw it away from the attacker. */
const PROVOKED_TICKS = 48;
/** Once out of range, a target is lost when it has moved this share of the range. */
const ESCAPE_SHARE = 0.25;

/** Optional features. Each may keep a monster from noticing a target. */
const ignoreRules = [];

function isIgnored(agent, target) {
  return ignoreRules.some((ignores) => ignores(agent, target));
}

/** Optional features. Each may let a monster with `must_see` perceive a target. */
const senses = [];

/** Optional features, by `aim`. The lowest rank is taken first. */
const rankings = new Map();

function dependsOnSenses({ kind, hunter }) {
  return kind.mustSee && !hunter.isRelentless && !hunter.isOrdered;
}

function perceives(agent, target) {
  return !dependsOnSenses(agent) || senses.some((sense) => sense(agent, target));
}

/** Whether it starts fights. */
function isHostile({ kind, team }) {
  return kind.temper === "hostile" && (kind.attacks.length > 0 || team !== PLAYERS_TEAM);
}

/** Those whom an attack near a point may hit: its target, and others that it would fight. */
function victimsNear(agent, target, point, range) {
  const { threats } = agent.hunter;
  const victims = new Set([target, ...(threats === null ? [] : threats.keys())]);
  if (isHostile(agent)) {
    preyOf(agent).visitNear(point, range, (other) => {
      victims.add(other);
      return range;
    });
  }
  return victims;
}

function orderTarget(agent, entity) {
  agent.hunter.feared = null;
  const target = entity && targetOf(entity);
  if (target !== agent.hunter.target) setTarget(agent, target);
  agent.hunter.isOrdered = agent.hunter.target !== null;
}

/** Damage provokes a monster from any distance. */
function provoke(agent, attacker, damage) {
  const culprit = game.started ? culpritOf(agent, attacker && shownEntity(attacker)) : null;
  if (culprit === null || teamOf(culprit.entity) === agent.team) return;
  for (const hook of hooks.provoked) hook(agent, culprit);
  if (agent.hunter.isOrdered || agent.kind.flees) return;
  addThreat(agent, culprit, damage);
  agent.hunter.provoker = culprit;
  agent.hunter.lookAt = 0;
  agent.wake();
}

/** Many maps name no attacker, and then its target or its nearest prey is blamed. With `must_see`, nobody behind a wall. */
function culpritOf(agent, attacker) {
  if (!attacker || attacker === agent.body.model) {
    const { target } = agent.hunter;
    const isSuspect = (_, other) => !dependsOnSenses(agent) || hasClearLine(agent.body, other.box);
    return target !== null && isSuspect(agent, target) ? target : nearestOf(agent, Infinity, isSuspect);
  }
  const canBeFought =
    attacker.isPlayer || monsterOf(attacker) !== null || preyOf(agent).list.some(({ entity }) => entity === attacker);
  return canBeFought ? targetOf(attacker) : null;
}

function addThreat(agent, target, damage) {
  const { hunter, kind } = agent;
  if (!isOpenTo(kind.against, target.entity)) return;
  hunter.threats = (hunter.threats || new Map()).set(target, {
    damage: damage + threatOf(agent, target),
    at: game.tick,
  });
  target.keepFor(grudgeTicks(agent));
  if (target === hunter.target) hunter.noteSighting(target);
}

/** Sets a monster on somebody who has not hurt it, as if they had. */
function joinFight(agent, target, damage) {
  const { alive, kind, hunter, mind } = agent;
  if (!alive || kind.flees || !target.isFairGame || hunter.isOrdered || mind.activity.ignoresTargets) return;
  if (!isOpenTo(kind.against, target.entity)) return;
  addThreat(agent, target, damage);
  if (hunter.target === null && hunter.feared !== target) setTarget(agent, target);
  hunter.lookAt = 0;
}

function grudgeTicks({ kind }) {
  return Math.max(kind.memoryTicks, PROVOKED_TICKS);
}

function forgetThreats({ hunter }) {
  hunter.threats = null;
}

function forgetProvoker({ hunter }) {
  hunter.provoker = null;
}

function ticksSinceHurtBy({ hunter: { threats } }, target) {
  const threat = threats && threats.get(target);
  return threat ? game.tick - threat.at : Infinity;
}

function threatOf({ hunter: { threats } }, target) {
  const threat = threats && target && threats.get(target);
  return threat ? threat.damage * 0.5 ** ((game.tick - threat.at) / THREAT_HALF_LIFE_TICKS) : 0;
}

function distanceTo(body, { box, entity }) {
  return entity.isPlayer ? distanceBetween(body, box) : gapBetween(body, box);
}

function nearestOf(agent, range, isWanted) {
  const { body, hunter } = agent;
  let nearest = null;
  preyOf(agent).visitNear(body, range, (target) => {
    if (!target.isFairGame || target === hunter.target) return range;
    const distance = distanceTo(body, target);
    if (distance > range || !isWanted(agent, target)) return range;
    nearest = target;
    range = distance;
    return range;
  });
  return nearest;
}

function isLost(agent, target) {
  const { kind, hunter, body } = agent;
  const mustSee = dependsOnSenses(agent);
  const isInRange = hunter.isRelentless || distanceTo(body, target) <= kind.followRange;
  if (isInRange && !mustSee) hunter.noteSighting(target);
  if (ticksSinceHurtBy(agent, target) <= kind.memoryTicks) return false;
  // Someone whom it hunts only for having hurt it.
  if (!isHostile(agent) || !preyOf(agent).has(target)) return true;
  // A detour may lead far from a target that has not gone anywhere, and out of sight of it.
  const isOnItsWay = !hunter.isUnreachable && kind.blocksPerTick > 0;
  const isForgotten = game.tick - hunter.sighting.at > kind.memoryTicks;
  if (mustSee) return isForgotten && !(isOnItsWay && hunter.isAware);
  const moved = distanceBetween(hunter.sighting, target.box);
  return !isInRange && (moved > ESCAPE_SHARE * kind.followRange || (isForgotten && !isOnItsWay));
}

/** @param isFightable Whether it can hit a target, or get to where it can. */
function chooseTarget(agent, isFightable) {
  const { hunter, kind } = agent;
  if (hunter.target !== null && !hunter.target.isFairGame) setTarget(agent, null);
  else if (game.tick < hunter.lookAt) return;
  if (hunter.isOrdered || !agent.alive) return;
  if (hunter.target !== null && isLost(agent, hunter.target)) {
    if (hunter.threats) hunter.threats.delete(hunter.target);
    setTarget(agent, null);
  }
  // The map may have given an order when it heard that the target was lost.
  if (hunter.isOrdered || agent.mind.activity.ignoresTargets) return;
  const { target } = hunter;
  hunter.lookAt = target === null ? 0 : game.tick + LOOK_TICKS;
  if (kind.aim !== "nearest" && chooseByRank(agent, isFightable)) return;
  const isInDoubt = target !== null && (hunter.isUnreachable || kind.blocksPerTick === 0);
  const kept = !hunter.isAware || (isInDoubt && !isFightable(agent, target)) ? null : target;
  /** It leaves one target only for another that it can fight, and keeps away from one that has driven it off. */
  const isWorthIt = (other) =>
    (target === null && other !== hunter.feared) || isFightable(agent, other);
  let better = worstAttacker(agent, kept, isWorthIt) || preyInTheWay(agent, kept) || nearerPrey(agent, kept, isWorthIt);
  // One that cannot move, and can hit nobody, still watches the nearest.
  if (better === null && kept !== target && kind.blocksPerTick === 0) better = nearerPrey(agent, target, () => true);
  if (better !== null && agent.alive) setTarget(agent, better);
}

/** Returns false if it can fight nobody. It ranks them anew for each attack, and not during one. */
function chooseByRank(agent, isFightable) {
  const { body, kind, hunter, fighter } = agent;
  const rank = rankings.get(kind.aim);
  if (!rank || !isHostile(agent)) return false;
  if (fighter.windup !== null) {
    hunter.lookAgain();
    return true;
  }
  const sight = hunter.isRelentless ? Infinity : kind.followRange;
  const range = kind.blocksPerTick === 0 ? Math.min(sight, kind.fightingGap + 1) : sight;
  const ranked = [];
  preyOf(agent).visitNear(body, range, (target) => {
    const distance = distanceTo(body, target) - (target === hunter.target ? SWITCH_BLOCKS : 0);
    if (target.isFairGame && distance <= range) ranked.push({ target, rank: rank(target), distance });
    return range;
  });
  const best = ranked
    .sort((a, b) => a.rank - b.rank || a.distance - b.distance)
    .find(({ target }) => perceives(agent, target) && !isIgnored(agent, target) && isFightable(agent, target));
  if (best && best.target !== hunter.target) setTarget(agent, best.target);
  return best !== undefined;
}

function worstAttacker(agent, kept, isWorthIt) {
  const { threats, target } = agent.hunter;
  if (threats === null) return null;
  let worst = null;
  let most = SWITCH_THREAT * threatOf(agent, kept);
  for (const [other, { at }] of threats) {
    if (!other.isPlaying || game.tick - at > grudgeTicks(agent)) threats.delete(other);
    const threat = threatOf(agent, other);
    if (threat <= most || other === target || !other.isFairGame || !isWorthIt(other)) continue;
    // An old wound does not tell it where somebody is now.
    if (game.tick - at > 2 * LOOK_TICKS && !perceives(agent, other)) continue;
    most = threat;
    worst = other;
  }
  return worst;
}

function preyInTheWay(agent, kept) {
  const { obstruction } = agent.walker;
  if (obstruction === null || !isHostile(agent) || threatOf(agent, kept) > 0) return null;
  return nearestOf(
    agent,
    Infinity,
    (_, other) => other.entity === obstruction && !isIgnored(agent, other) && perceives(agent, other),
  );
}

function nearerPrey(agent, kept, isWorthIt) {
  const { kind, body, hunter } = agent;
  if (!isHostile(agent)) return null;
  let range = hunter.isRelentless ? Infinity : Math.max(kind.followRange, kind.hearingRange);
  if (kept !== null) {
    if (ticksSinceHurtBy(agent, kept) <= PROVOKED_TICKS) return null;
    const distance = distanceTo(body, kept);
    range = Math.min(range, distance * SWITCH_SHARE, distance - SWITCH_BLOCKS);
    if (range < 0) return null;
  }
  return nearestOf(
    agent,
    range,
    (_, other) =>
      SWITCH_THREAT * threatOf(agent, other) >= threatOf(agent, kept) &&
      perceives(agent, other) &&
      !isIgnored(agent, other) &&
      isWorthIt(other),
  );
}

// ==== mind/mind.mjs ====

// What a monster is doing: one activity at a time, which only one of higher priority takes over from.

const PRIORITY = {
  idle: 0,
  wander: 1,
  patrol: 2,
  homing: 3,
  follow: 4,
  escape: 5,
  hunt: 6,
  search: 7,
  retreat: 8,
  return: 9,
  lane: 10,
  sent: 11,
};

const NEAR_GAP = 8;
const NEAR_THINK_TICKS = 3;
const FAR_THINK_TICKS = 8;
/** One in a large pack has others to do the hunting for it. */
const FRONT_GAP = 3;
const DISTANT_GAP = 14;
const LARGE_PACK = 16;
const DISTANT_THINK_TICKS = 16;

/** The highest priority first. */
const offers = [];

/** @param offer Asked whenever a lesser activity thinks. */
function offerActivity(priority, offer) {
  offers.push({ priority, offer });
  offers.sort((a, b) => b.priority - a.priority);
}

class Mind {
  constructor(agent) {
    this.thinkAt = 0;
    this.activity = idle(agent, "spawned");
  }
}

function idle(agent, reason) {
  return {
    name: "idle",
    priority: PRIORITY.idle,
    ignoresTargets: false,
    state: "idle",
    reason,
    enter() {},
    think() {
      this.reason = "no-target";
      stop(agent.walker);
    },
    exit() {},
  };
}

/** The one way to end an activity. */
function interrupt(agent, next) {
  const { mind } = agent;
  mind.activity.exit();
  mind.activity = next;
  agent.wake();
  next.enter();
  if (!next.ignoresTargets || mind.activity !== next) return;
  forgetThreats(agent);
  setTarget(agent, null);
}

function isThoughtDue({ isWoken, mind, walker, hunter: { target } }) {
  if (isWoken || needsOrder(walker) || (target !== null && !target.isFairGame)) return true;
  return game.tick >= mind.thinkAt && (game.tick > mind.thinkAt + FAR_THINK_TICKS || !isBrushingStep(walker));
}

function think(agent) {
  const { mind, hunter, walker } = agent;
  const isBusy = walker.aim !== STILL || walker.place.firmness >= FIRMLY;
  const isOneOfMany = hunter.pack !== null && hunter.pack.members.size > LARGE_PACK;
  const nearGap = isOneOfMany && game.living >= LARGE_CROWD ? FRONT_GAP : NEAR_GAP;
  let interval = hunter.gap < nearGap && isBusy ? NEAR_THINK_TICKS : FAR_THINK_TICKS;
  if (isOneOfMany && hunter.gap > DISTANT_GAP) interval = DISTANT_THINK_TICKS;
  // Each monster has its own beat, so that those spawned together do not all think on one tick.
  mind.thinkAt = game.tick + interval - ((game.tick + agent.number) % interval);
  for (const hook of hooks.think) hook(agent);
  if (!mind.activity.ignoresTargets) chooseTarget(agent, canFight);
  for (let index = 0; index < offers.length && offers[index].priority > mind.activity.priority; index++) {
    const next = agent.alive && offers[index].offer(agent);
    if (next) interrupt(agent, next);
  }
  forgetProvoker(agent);
  agent.answerWaking();
  if (agent.alive) mind.activity.think();
}

function canFight(agent, target) {
  const { kind, body } = agent;
  return (kind.blocksPerTick > 0 && mayGetAt(agent, target)) || canAttackFrom(kind, body, target.footing);
}

// ==== mind/errand.mjs ====

// The activity of walking to a fixed place: where the map sent it, home, a patrol's next stop, or out of harm's way.

const ESCAPE_RETRY_TICKS = 64;
const escapesDue = new WeakMap();

function errand(
  agent,
  { name, state, reason, trip, enter = nothing, along = nothing, exit = nothing, finish = nothing },
) {
  const priority = PRIORITY[name];
  const think = () => {
    along();
    const status = goTo(agent.walker, trip);
    if (status === "moving") return;
    interrupt(agent, idle(agent, status === "arrived" ? "arrived" : "no-route"));
    finish(status === "arrived");
  };
  return { name, priority, ignoresTargets: priority > PRIORITY.hunt, state, reason, enter, think, exit };
}

function nothing() {}

function offerEscape(agent) {
  const { graph, node } = agent.body;
  const isDue =
    graph.flags[node] & SHUNNED && agent.kind.blocksPerTick > 0 && game.tick >= (escapesDue.get(agent) || 0);
  if (!isDue) return null;
  escapesDue.set(agent, game.tick + ESCAPE_RETRY_TICKS);
  const rate = (other) => graph.flags[other] & SHUNNED;
  return errand(agent, { name: "escape", state: "walk", reason: "bad-ground", trip: { to: agent.home, rate } });
}

// ==== api/life.mjs ====

// Health, death and removal. The model holds the one pool of health, and every way of changing it ends up here.

const CORPSE_TINT = [0.4, 0.4, 0.4];

/** The engine's own `destroy`, which the entity's has replaced. */
const destroyers = new WeakMap();
/** The tick on which each is to go. */
const corpses = new Map();
let delayedBlows = [];
const lastBlows = new WeakMap();
/** Those that tell a monster nothing of who or where its attacker is, as poison does. */
const unfeltBlows = new WeakSet();

function bringToLife(agent) {
  const { model, proxy, pair } = agent.body;
  const { hurt } = model;
  const bornAt = currentTick();
  model.enableDamage = !agent.kind.isUnhurtable;
  model.showHealthBar = !agent.kind.isUnhurtable;
  model.maxHp = agent.body.hp;
  model.hp = agent.body.hp;
  destroyers.set(model, model.destroy.bind(model));
  destroyers.set(proxy, proxy.destroy.bind(proxy));
  answerForModel(pair, agent.handle);
  model.destroy = () => removeAgent(agent);

  const takeBlow = (damage, options) => {
    if (!agent.alive) return;
    const isLethal = model.hp - damage < GRAIN;
    // The engine raises no `onDie` for an entity that dies in the pass that made it.
    if (isLethal && currentTick() === bornAt) {
      delayedBlows.push(() => takeBlow(damage, options));
      return;
    }
    // Nor for one whose last crumb of health is lost to rounding between two passes.
    hurt.call(model, isLethal ? Math.max(damage, model.hp) : damage, options);
    noticeHealth(agent, options);
  };
  model.hurt = (amount, options) => {
    noticeHealth(agent);
    if (!agent.alive || !model.enableDamage) return;
    const damage = amount > 0 ? allowedDamage(agent, Number(amount), options) : amount;
    if (damage) takeBlow(damage, options);
  };
}

function allowedDamage(agent, damage, options) {
  if (agent.body.isInvulnerable) return null;
  const { attacker = null, damageType = "" } = options || {};
  return askAboutDamage({ monster: agent.handle, victim: agent.body.model, attacker, damage, damageType });
}

/** Acts on any change in its health, be it a `hurt` or a plain write to either entity. */
function noticeHealth(agent, options) {
  const { body } = agent;
  if (!agent.alive) return;
  body.pair.settle();
  const damage = body.readHealth();
  if (damage === 0) return;
  const { attacker = null, damageType = "" } = options || {};
  lastBlows.set(agent, { attacker, damageType });
  emit("hurt", { monster: agent.handle, attacker, damage, damageType });
  // A handler may have healed it, even from 0.
  noticeHealth(agent);
  if (!agent.alive) return;
  const isFelt = !options || !unfeltBlows.has(options);
  if (body.model.hp <= 0) {
    if (isFelt) provoke(agent, attacker, damage);
    if (agent.alive) die(agent);
    return;
  }
  for (const hook of hooks.cue) hook(agent, "hurt");
  for (const hook of hooks.hurt) hook(agent);
  if (agent.alive && isFelt) provoke(agent, attacker, damage);
}

function die(agent) {
  const { body, kind } = agent;
  const { attacker = null, damageType = "" } = lastBlows.get(agent) || {};
  retire(agent, "dead");
  strikePose(body.look, kind, showCue(agent, "die") ? null : CORPSE_TINT, 0, 0);
  body.layStill();
  layStill(body.model);
  // It stays a moment in any case: an entity that is destroyed in the pass in which it dies loses its own `onDie`.
  corpses.set(body.model, currentTick() + body.look.lingerTicks);
  for (const hook of hooks.died) hook(agent);
  emit("die", { monster: agent.handle, attacker, killer: attacker && playerBehind(attacker), damageType });
}

function playerBehind(attacker) {
  const monster = (monsterOf(attacker));
  return attacker.isPlayer ? attacker : monster && monster.owner;
}

/** Takes a monster out of the map with no death, and so with no reward. */
function removeAgent(agent) {
  const { model, pair } = agent.body;
  // With no health left the engine raises `onDie` all the same. Maps often set `hp` to 0 and destroy in one go.
  if (agent.alive) pair.settle();
  if (model.hp <= 0) noticeHealth(agent);
  if (model.hp <= 0 && agent.alive) die(agent);
  const wasAlive = agent.alive;
  if (wasAlive) retire(agent, "removed");
  destroyEntity(model);
  if (wasAlive) emit("remove", { monster: agent.handle });
}

function retire(agent, state) {
  const { body } = agent;
  agent.endLife();
  game.living--;
  interrupt(agent, Object.assign(idle(agent, state), { state, ignoresTargets: true }));
  startAfresh(agent.walker);
  agent.fighter.cancelWindup();
  destroyEntity(body.proxy);
  Promise.resolve().then(() => body.pair.spareProxy());
  for (const hook of hooks.gone) hook(agent);
}

function destroyEntity(entity) {
  const destroy = destroyers.get(entity);
  destroyers.delete(entity);
  corpses.delete(entity);
  if (destroy) destroy();
}

/** @param all Whether even those go whose time is not up. */
function clearCorpses(all) {
  for (const [model, goneAt] of corpses) {
    if (all || game.engineTick >= goneAt) destroyEntity(model);
    else layStill(model);
  }
}

/** @param ticks For this much longer. */
function keepCorpse(model, ticks) {
  const goneAt = corpses.get(model);
  if (goneAt !== undefined) corpses.set(model, goneAt + ticks);
}

function clearCorpseSoon(model) {
  if (corpses.has(model)) corpses.set(model, currentTick());
}

/** A corpse has no body to stop it, so the knock-back of the last blow would send it off through walls. */
function layStill({ velocity }) {
  velocity.x = 0;
  velocity.y = 0;
  velocity.z = 0;
}

function landDelayedBlows() {
  const blows = delayedBlows;
  if (blows.length > 0) delayedBlows = [];
  for (const land of blows) land();
}

// ==== body/meddling.mjs ====

// Tells what the map's own code has done to a model from what the script last wrote to it.

/** Where its feet are, if the map has moved it; otherwise null. */
function whereModelWasPut(look) {
  const { model } = look;
  const { velocity } = model;
  if (model.mesh !== look.mesh && model.mesh) look.wear(model.mesh);
  noteModelPosition(look);
  const hasCoasted =
    isOnCourse(look, look.velocityX, look.velocityY, look.velocityZ) ||
    (isKicked(look) && isOnCourse(look, velocity.x, velocity.y, velocity.z));
  look.earlierSpeed = Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z);
  if (hasCoasted) return null;
  const feet = {
    x: look.seenX - look.offsetX * look.cosine + look.offsetZ * look.sine,
    y: look.seenY - look.offsetY,
    z: look.seenZ - look.offsetX * look.sine - look.offsetZ * look.cosine,
  };
  look.x = Number.NaN;
  if (Number.isFinite(feet.x + feet.y + feet.z)) return feet;
  // The engine does not check positions. The model goes back to the body.
  model.position.set(0, 0, 0);
  noteModelPosition(look);
  return null;
}

/**
 * Whether the model is where a velocity would have taken it. After a skip there is no telling for how many ticks that
 * velocity was in force, and for how many the one before it, since a slow pass's writes arrive late.
 */
function isOnCourse(look, x, y, z) {
  for (let ticks = 1; ticks <= game.elapsed; ticks++) {
    const offX = look.seenX - look.x - x * ticks;
    const offY = look.seenY - look.y - y * ticks;
    const offZ = look.seenZ - look.z - z * ticks;
    const slack = WRITE_TOLERANCE * ticks + look.earlierSpeed * (game.elapsed - ticks);
    if (Math.abs(offX) + Math.abs(offY) + Math.abs(offZ) <= slack) return true;
  }
  return false;
}

/** Takes back any velocity that the map has given the model, and returns it; or null. */
function takeKick(look) {
  if (!isKicked(look)) return null;
  const { x, y, z } = look.model.velocity;
  look.x = Number.NaN;
  look.model.velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  return { x, y, z };
}

// ==== body/burial.mjs ====

// Box3 pushes a body out of a block by the shortest way. From a block in its head that is into the floor, and from
// several it may be nowhere. So a monster is moved out of new blocks before the solver sees them.

/** Out of an overlap that is less than this, the solver's own push does no harm. */
const GRAZE_DEPTH = 0.05;
/** A player presses a body into a wall by less than this. */
const PRESSED_DEPTH = 0.25;
const MOST_EXIT_CELLS = 1000;
const EXIT_STEPS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, 1, 0],
];

function whenBlocksFill(check) {
  /** Round all the cells that the running handler has filled. */
  let filled = null;
  watchBlocks((x, y, z) => {
    if (game.living === 0 || !isSolidBlock(x, y, z)) return;
    if (filled === null) {
      const cells = ({ low: [x, y, z], high: [x, y, z] });
      filled = cells;
      // The map may edit after this script's tick, and may not have finished. A promise runs as its handler returns.
      Promise.resolve()
        .then(() => {
          filled = null;
          check(cells);
        })
        .catch((error) => reportFailure("box3mob", error));
    }
    const { low, high } = filled;
    [x, y, z].forEach((cell, axis) => {
      low[axis] = Math.min(low[axis], cell);
      high[axis] = Math.max(high[axis], cell + 1);
    });
  });
}

function reachesInto({ proxy, halfX, halfZ, height }, { low, high }) {
  const { x, y, z } = proxy.position;
  const isLevel = y + height / 2 - GRAZE_DEPTH > low[1] && y - height / 2 + GRAZE_DEPTH < high[1];
  return isLevel && x + halfX > low[0] && x - halfX < high[0] && z + halfZ > low[2] && z - halfZ < high[2];
}

/**
 * For a body that is inside a block, where to look for room; otherwise null.
 * @param filled Round the new blocks. With null, an edit may have gone unseen, or the map may have put it there.
 */
function wayOutOfBlocks({ proxy, halfX, halfZ, height }, filled) {
  const depth = filled ? GRAZE_DEPTH : Math.min(PRESSED_DEPTH, 0.9 * Math.min(halfX, halfZ, height / 2));
  const { x, y, z } = proxy.position;
  // At an endless or unknown position the loops below would not end.
  if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e6)) return null;
  const feet = y - height / 2;
  let isBuried = false;
  for (let cellZ = Math.floor(z - halfZ + depth); cellZ < z + halfZ - depth; cellZ++) {
    for (let cellX = Math.floor(x - halfX + depth); cellX < x + halfX - depth; cellX++) {
      for (let cellY = Math.floor(feet + depth); cellY < feet + height - depth; cellY++) {
        if (isSolidBlock(cellX, cellY, cellZ)) isBuried = true;
      }
    }
  }
  if (!isBuried) return null;
  for (let cellZ = Math.floor(z - halfZ); cellZ < z + halfZ; cellZ++) {
    for (let cellX = Math.floor(x - halfX); cellX < x + halfX; cellX++) rereadColumn(cellX, cellZ);
  }
  const point = { x, y: Math.ceil(feet - GRAZE_DEPTH), z };
  return filled && isSolidBlock(x, point.y, z) ? exitFrom(filled, point) : point;
}

/** The nearest open cell by way of the new blocks alone, so that nobody is put on the far side of an old wall. */
function exitFrom({ low, high }, point) {
  const cells = new Map([["0,0,0", [0, 0, 0]]]);
  for (const offset of cells.values()) {
    const at = [point.x + offset[0], point.y + offset[1], point.z + offset[2]];
    if (!isSolidBlock(at[0], at[1], at[2])) return { x: at[0], y: at[1], z: at[2] };
    if (cells.size > MOST_EXIT_CELLS || at.some((part, axis) => part < low[axis] || part >= high[axis])) continue;
    for (const step of EXIT_STEPS) {
      const next = offset.map((part, axis) => part + step[axis]);
      if (!cells.has(String(next))) cells.set(String(next), next);
    }
  }
  return point;
}

// ==== body/surroundings.mjs ====

// The open cells that are connected to a point, nearest first by the way there and never through a wall.

/** How far the way may be, and how far over or under the point it may lead. */
const LONGEST_DETOUR = 10;
const STEEPEST_DETOUR = 3;
/** From a point inside a block, open air is looked for this far to each side. */
const THICKEST_COVER = 4;
/** Each is x, y, z and what the step counts for. Climbing is dear, so that the room comes before the top of its wall. */
const CELL_STEPS = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [0, 0, 1, 1],
  [0, 0, -1, 1],
  [0, -1, 0, 1],
  [0, 1, 0, 3],
];
// A way may lead out of a slit or a piece of furniture that the point is in, but not into one.
const OPEN_CELL = 0;
const SLIT_CELL = 1;
const FURNISHED_CELL = 2;
const BLOCK_CELL = 3;

/**
 * Yields the cells in groups that are equally far.
 * @param isTall Whether an opening one block high is closed to the body.
 */
function* cellsAround(point, isTall) {
  const origin = { x: Math.floor(point.x), y: Math.floor(point.y + 0.01), z: Math.floor(point.z) };
  const byDistance = [nearestOutsideBlocks(origin)];
  const seen = new Set();
  const isNew = ({ x, y, z }) => {
    const key = ((x - origin.x) * 64 + (y - origin.y)) * 64 + (z - origin.z);
    return !seen.has(key) && Boolean(seen.add(key));
  };
  for (let distance = 0; distance <= LONGEST_DETOUR; distance++) {
    const cells = (byDistance[distance] || []).filter(isNew);
    yield cells;
    for (const cell of cells) {
      const tightness = tightnessAt(cell, isTall);
      for (const [x, y, z, length] of CELL_STEPS) {
        const next = { x: cell.x + x, y: cell.y + y, z: cell.z + z };
        if (Math.abs(next.y - origin.y) > STEEPEST_DETOUR || tightnessAt(next, isTall) > tightness) continue;
        if (!byDistance[distance + length]) byDistance[distance + length] = [];
        byDistance[distance + length].push(next);
      }
    }
  }
}

function tightnessAt({ x, y, z }, isTall) {
  if (y < 0 || isSolidBlock(x, y, z)) return BLOCK_CELL;
  if (isBoxBlocked(x, y, z, x + 1, y + 1, z + 1)) return FURNISHED_CELL;
  return isTall && isSolidBlock(x, y - 1, z) && isSolidBlock(x, y + 1, z) ? SLIT_CELL : OPEN_CELL;
}

/** The cell itself, unless it is a block. One in a floor means the room above, so the way down counts double. */
function nearestOutsideBlocks(cell) {
  if (cell.y >= 0 && !isSolidBlock(cell.x, cell.y, cell.z)) return [cell];
  let nearest = [];
  let least = Infinity;
  for (let y = Math.max(-STEEPEST_DETOUR, -cell.y); y <= STEEPEST_DETOUR; y++) {
    for (let z = -THICKEST_COVER; z <= THICKEST_COVER; z++) {
      for (let x = -THICKEST_COVER; x <= THICKEST_COVER; x++) {
        const distance = Math.abs(x) + Math.max(y, -2 * y) + Math.abs(z);
        if (distance > least || isSolidBlock(cell.x + x, cell.y + y, cell.z + z)) continue;
        if (distance < least) nearest = [];
        least = distance;
        nearest.push({ x: cell.x + x, y: cell.y + y, z: cell.z + z });
      }
    }
  }
  return nearest;
}

// ==== body/room.mjs ====

// Finds room for a body. One that starts inside a block or another body is thrown out hard, or falls through the map.

/** How far a crowd may spread from one point. */
const MOST_SPREAD = 32;
const SPARE_GAP = 0.05;

/** The feature that finds room for flyers. */
const roomsAloft = [];

/** The height of what a box would land on; 0 over nothing. */
function floorUnder(box) {
  const fall = dropHeight(box);
  const isOverNothing = !isBoxBlocked(
    box.x - box.halfX,
    0,
    box.z - box.halfZ,
    box.x + box.halfX,
    box.y + box.height,
    box.z + box.halfZ,
  );
  return fall >= 0 ? box.y - fall : isOverNothing ? 0 : box.y;
}

/** The nearest place connected to a point at which a body fits, over ground and apart from others; or null. */
function findRoom(kind, point, self) {
  const size = { x: 0, y: 0, z: 0, halfX: kind.half[0], halfZ: kind.half[2], height: 2 * kind.half[1] };
  const box = emptyBox();
  const others = findEntities("*")
    .filter((entity) => entity.isPlayer || isLooseModel(entity))
    .map((entity) => readEntityBox(entity, emptyBox()));
  for (const agent of game.agents) if (agent.alive && agent !== self) others.push(agent.body);

  if (kind.flies) return roomsAloft[0](size, navigation.settings[kind.way].cells, point, others);

  for (const y of [point.y, Math.ceil(point.y)]) {
    standBox(box, size, point.x, y, point.z);
    // One that is let go in the air must not land on another's head.
    const fall = dropHeight(box);
    if (fall < 0) continue;
    box.y -= fall;
    box.height += fall;
    if (others.every((other) => gapBetween(box, other) > SPARE_GAP)) return { x: point.x, y, z: point.z };
  }
  const start = nearestStand(size, navigation.settings[kind.way].cells, point);
  return start && spreadFrom(start, size, others);
}

/** Fixed ones are furniture, and so part of the terrain. */
function isLooseModel({ collides, fixed, mesh }) {
  return collides && !fixed && mesh !== "";
}

/** How far a box would fall; -1 if it is inside a block, over nothing or over the map's edge. */
function dropHeight({ x, y, z, halfX, halfZ, height }) {
  if (x < halfX || z < halfZ || (terrain.words > 0 && !isOnMap(x + halfX, z + halfZ))) return -1;
  if (isBoxBlocked(x - halfX, y + 0.01, z - halfZ, x + halfX, y + height, z + halfZ)) return -1;
  for (let floor = Math.min(1024, Math.floor(y + 0.01)); floor > 0; floor--) {
    if (isBoxBlocked(x - halfX, floor - 1, z - halfZ, x + halfX, floor, z + halfZ)) return Math.max(0, y - floor);
  }
  return -1;
}

/** The nearest point at which the body stands squarely in its cells. */
function nearestStand(size, cells, point) {
  const box = emptyBox();
  const tried = new Set();
  for (const group of cellsAround(point, cells[1] > 1)) {
    let best = null;
    let least = Infinity;
    for (const cell of group) {
      for (let footprint = 0; footprint < cells[0] * cells[2]; footprint++) {
        const x = cell.x - (footprint % cells[0]) + cells[0] / 2;
        const z = cell.z - Math.floor(footprint / cells[0]) + cells[2] / 2;
        const distance = Math.hypot(x - point.x, cell.y - point.y, z - point.z);
        const key = (Math.round(x - point.x) * 128 + Math.round(z - point.z)) * 128 + cell.y;
        if (distance >= least || tried.has(key)) continue;
        tried.add(key);
        const fall = dropHeight(standBox(box, size, x, cell.y, z));
        if (fall < 0) continue;
        least = distance;
        best = { x, y: cell.y - fall, z };
      }
    }
    if (best) return best;
  }
  return null;
}

/** Walks outwards from a stand to the first one that is free, so that nobody is put on the far side of a wall. */
function spreadFrom(start, size, others) {
  const keyOf = (x, z) =>
    Math.round(x - start.x) * 256 + Math.round(z - start.z);
  const othersNear = new Map();
  for (const other of others) {
    if (Math.abs(other.x - start.x) > 2 * MOST_SPREAD || Math.abs(other.z - start.z) > 2 * MOST_SPREAD) continue;
    const spanX = other.halfX + size.halfX + SPARE_GAP;
    const spanZ = other.halfZ + size.halfZ + SPARE_GAP;
    for (let z = start.z + Math.ceil(other.z - spanZ - start.z); z <= other.z + spanZ; z++) {
      for (let x = start.x + Math.ceil(other.x - spanX - start.x); x <= other.x + spanX; x++) {
        othersNear.set(keyOf(x, z), [...(othersNear.get(keyOf(x, z)) || []), other]);
      }
    }
  }
  const box = emptyBox();
  const stands = new Map([[keyOf(start.x, start.z), start]]);
  for (const [key, stand] of stands) {
    standBox(box, size, stand.x, stand.y, stand.z);
    if ((othersNear.get(key) || []).every((other) => gapBetween(box, other) > SPARE_GAP && !isOver(other, box)))
      return stand;
    for (let side = 0; side < 4; side++) {
      const x = stand.x + SIDE_X[side];
      const z = stand.z + SIDE_Z[side];
      if (stands.has(keyOf(x, z)) || Math.hypot(x - start.x, z - start.z) > MOST_SPREAD) continue;
      let fall = dropHeight(standBox(box, size, x, stand.y, z));
      const canRise = fall < 0 && dropHeight(standBox(box, size, stand.x, stand.y + 1, stand.z)) >= 0;
      if (canRise) fall = dropHeight(standBox(box, size, x, stand.y + 1, z));
      const next = { x, y: box.y - fall, z };
      if (fall >= 0 && fall <= 1 && (isBadGround(start, size) || !isBadGround(next, size)))
        stands.set(keyOf(x, z), next);
    }
  }
  return null;
}

/** A crowd does not spread into a fluid, or with any corner into a safe zone. */
function isBadGround({ x, y, z }, size) {
  const isCornerSheltered = (side) =>
    isSheltered(standBox(emptyBox(), size, x + SIDE_X[side] * size.halfX, y, z + SIDE_Z[side] * size.halfZ));
  return isFluid(blockAt(x, y, z)) || [4, 5, 6, 7].some(isCornerSheltered);
}

/** Whether one box would fall onto another in the same column. */
function isOver(upper, lower) {
  return upper.y > lower.y && upper.y - dropHeight(upper) < lower.y + lower.height;
}

// ==== api/rescue.mjs ====

// The only teleports: at the map's bidding, and to free a monster that has fallen off the map, or is stuck or trapped.

const LOWEST_Y = -4;
const ADRIFT_TICKS = 32;
const STALLS_BEFORE_RESCUE = 4;
const RECENT_FIGHT_TICKS = 64;

const confinements = new WeakMap();

/** Puts a monster at the nearest free place to a point. Returns false if there is none. */
function moveAgent(agent, point) {
  const feet = findRoom(agent.kind, point, agent);
  if (feet) teleport(agent, feet);
  return feet !== null;
}

function teleport(agent, feet) {
  agent.body.teleport(feet);
  startAfresh(agent.walker);
}

/** Moves a monster to the first of some places that has room, or removes it. */
function rescue(agent, reason, places) {
  const removed = !places.some((place) => moveAgent(agent, place));
  confinements.delete(agent);
  emit("stuck", { monster: agent.handle, reason, removed });
  if (removed) removeAgent(agent);
}

function rescueIfLost(agent) {
  const { body } = agent;
  const { graph, node } = body;
  const pilot = agent.walker.pilotInCharge();
  if (pilot !== null && pilot.isInTheClear) return;
  const refuge = node < 0 || pilot !== null || body.y < graph.y[node] - 0.1 ? wayOutOfBlocks(body, null) : null;
  if (refuge !== null) {
    rescue(agent, "buried", [refuge, agent.home]);
  } else if (node >= 0) {
    if (agent.walker.stalls >= STALLS_BEFORE_RESCUE) rescue(agent, "blocked", [feetAt(graph, node), agent.home]);
  } else if (!(body.y > LOWEST_Y) || !Number.isFinite(body.x + body.z)) {
    rescue(agent, "fell", [agent.home]);
  } else if (body.perchedTicks > ADRIFT_TICKS && !body.way.building) {
    const near = nodeNear(graph, body);
    rescue(agent, "blocked", [near >= 0 ? feetAt(graph, near) : body, agent.home]);
  }
}

/** A monster in a small place that it can neither hunt from nor leave goes back to where it spawned. */
function rescueIfTrapped(agent) {
  const { body, hunter, kind, walker, fighter } = agent;
  const { graph, node } = body;
  const isBusy =
    walker.aim !== STILL ||
    (hunter.target !== null && !hunter.isUnreachable) ||
    game.tick - fighter.attackedAt < RECENT_FIGHT_TICKS;
  if (isBusy || node < 0 || kind.trappedTicks === null || graph.regions === null) return;
  const isConfined = graph.regions.sizeAround(node) < PIT_SIZE || graph.flags[node] & SHUNNED;
  const home = isConfined ? nodeNear(graph, agent.home) : -1;
  if (home < 0 || mayReach(graph, node, home)) return;
  const known = confinements.get(agent);
  const since = known && game.tick - known.seenAt < ADRIFT_TICKS ? known.since : game.tick;
  confinements.set(agent, { since, seenAt: game.tick });
  if (game.tick - since >= kind.trappedTicks) rescue(agent, "trapped", [agent.home]);
}

/** To be called while the script loads. */
function watchForBurials() {
  whenBlocksFill((cells) => {
    for (const agent of game.agents) {
      const refuge = agent.alive && reachesInto(agent.body, cells) ? wayOutOfBlocks(agent.body, cells) : null;
      if (refuge !== null) rescue(agent, "buried", [refuge, agent.home]);
    }
  });
}

// ==== api/outside.mjs ====

// Respects what the map's own code does to a monster: a teleport, a throw, a change of health, a `destroy`.

/** The most speed that a walking player gives a body, in blocks per tick. */
const JOSTLE_SPEED = 0.3;

function noticeOutsideWrites(agent) {
  const { body } = agent;
  const { model, look } = body;
  // `destroy` has been replaced, so this finds only a call to one that was saved before that.
  const isCheckDue = game.tick >= agent.mind.thinkAt || game.paused;
  if (isCheckDue && (model.destroyed || body.proxy.destroyed)) removeAgent(agent);
  if (model.hp !== body.hp) noticeHealth(agent);
  if (!agent.alive) return;
  const feet = whereModelWasPut(look);
  if (feet !== null && !moveAgent(agent, feet)) teleport(agent, feet);
  const kick = takeKick(look);
  if (kick !== null) throwAgent(agent, kick.x, kick.y, kick.z);
  else noticeThrownProxy(agent);
}

/** Blocks and other bodies mostly take speed away. Speed that the script did not give is a throw. */
function noticeThrownProxy(agent) {
  const { body, walker } = agent;
  const { position, velocity } = body.proxy;
  const { x, y, z } = velocity;
  const gainX = Math.max(0, x - Math.max(0, body.drivenX), Math.min(0, body.drivenX) - x);
  const gainZ = Math.max(0, z - Math.max(0, body.drivenZ), Math.min(0, body.drivenZ) - z);
  if (gainX + gainZ < 0.1) return;
  const isTossed = y > Math.max(0, body.drivenY) + 0.1;
  const isJostled = isObstacleNear(body, 0.1);
  const isThrow = isTossed || flatLength(gainX, gainZ) > (isJostled ? 2 * JOSTLE_SPEED : JOSTLE_SPEED);
  if (!isThrow || throwAgent(agent, x, y, z)) return;
  // It stands firm, but the engine may have carried it a step already.
  const isStep =
    flatLength(position.x - body.x, position.z - body.z) <= (flatLength(x, z) + walker.speed) * game.elapsed;
  if (isStep) position.set(body.x, body.y + body.height / 2, body.z);
}

/** The velocity is in blocks per tick. Returns false if it stands firm. */
function throwAgent({ body, walker, fighter }, x, y, z) {
  body.pair.reclaimMotion();
  const { velocity } = body.proxy;
  const isThrown = fighter.yieldsToThrow(body.hurtAt);
  if (isThrown) throwWalker(walker, x, y, z);
  else velocity.set(body.drivenX, Math.min(velocity.y, Math.max(0, body.drivenY)), body.drivenZ);
  return isThrown;
}

// ==== api/handle.mjs ====

// A monster as the map's code sees it.

const LONGEST_EFFECT_SECONDS = 86400;
const LARGEST_HEALTH_ARGUMENT = 1e9;
const MOST_SPEED_FACTOR = 4;
/** In blocks per tick. Any faster, a body can pass through the corner of a room. */
const FASTEST_THROW = 2.5;
const agentByHandle = new WeakMap();

function agentOf(monster) {
  return (agentByHandle.get(monster));
}

function tickAfter(name, seconds) {
  return game.tick + 1 + Math.round(checkNumber(name, seconds, 0, LONGEST_EFFECT_SECONDS) * TICKS_PER_SECOND);
}

function setSummoner({ handle }, summoner) {
  Object.assign(handle, { summoner: summoner.handle });
}

class Monster {
  constructor(agent) {
    agentByHandle.set(this, agent);
    this.kind = agent.kind.name;
    this.entity = agent.body.model;
    this.body = agent.body.proxy;
    /** The boss that called it up. */
    this.summoner = null;
  }

  get hp() {
    const { alive, body } = agentOf(this);
    if (alive) body.pair.shareHealth();
    return this.entity.hp;
  }

  set hp(hp) {
    this.entity.hp = storableHealth(checkNumber("hp", hp, -LARGEST_HEALTH_ARGUMENT, LARGEST_HEALTH_ARGUMENT));
    const { alive, body } = agentOf(this);
    if (alive) body.pair.showHealth();
  }

  get maxHp() {
    const { alive, body } = agentOf(this);
    if (alive) body.pair.shareHealth();
    return this.entity.maxHp;
  }

  get level() {
    return agentOf(this).level;
  }

  get owner() {
    return agentOf(this).owner;
  }

  get team() {
    return agentOf(this).team;
  }

  get target() {
    const { target } = agentOf(this).hunter;
    return target && target.entity;
  }

  get state() {
    const { alive, fighter, mind, walker, hunter } = agentOf(this);
    if (alive && !fighter.canAct()) return "stunned";
    if (fighter.windup && fighter.isWindupFor(hunter.target)) return "attack";
    return (walker.manoeuvre && walker.manoeuvre.state) || mind.activity.state;
  }

  /** Where its feet are. */
  get position() {
    const { x, y, z } = agentOf(this).body;
    return { x, y, z };
  }

  remove() {
    removeAgent(agentOf(this));
  }

  /** Sends it to a place. It hunts nobody until `arrive` or `unreachable` is raised. */
  goTo(position) {
    const to = checkPosition(position);
    const agent = agentOf(this);
    if (!agent.alive) return;
    const finish = (arrived) => {
      if (arrived) agent.setHome(agent.body);
      emit(arrived ? "arrive" : "unreachable", { monster: this, position: to });
    };
    interrupt(agent, errand(agent, { name: "sent", state: "walk", reason: "sent", trip: { to }, finish }));
  }

  /** Makes it hunt an entity at any distance. With null it chooses for itself again. */
  setTarget(target) {
    const entity = target === null ? null : shownEntity(checkEntity("setTarget", target));
    checkArgument("setTarget", target, entity !== this.entity);
    const agent = agentOf(this);
    if (!game.started) hooks.start.push(() => this.setTarget(entity));
    if (!game.started || !agent.alive) return;
    const { name, ignoresTargets } = agent.mind.activity;
    // A leash reset runs to its end.
    if (name === "return") return;
    if (entity && ignoresTargets) interrupt(agent, idle(agent, "no-target"));
    orderTarget(agent, entity);
  }

  /** @param factor Multiplies its speed. */
  slow(factor, seconds) {
    const agent = agentOf(this);
    const until = tickAfter("slow", seconds);
    const speedFactor = checkNumber("slow", factor, 0, MOST_SPEED_FACTOR);
    agent.fighter.addEffect({ name: "slow", until, speedFactor, stuns: false });
    agent.wake();
  }

  stun(seconds) {
    const agent = agentOf(this);
    agent.fighter.addEffect({ name: "stun", until: tickAfter("stun", seconds), speedFactor: 1, stuns: true });
    agent.walker.setManoeuvre(null);
    agent.wake();
  }

  /** @param velocity In blocks a second. */
  knockBack(velocity) {
    const { x, y, z } = checkPosition(velocity);
    const agent = agentOf(this);
    const perTick = Math.min(1 / TICKS_PER_SECOND, FASTEST_THROW / Math.hypot(x, y, z));
    if (agent.alive) throwAgent(agent, x * perTick, y * perTick, z * perTick);
  }

  /** What it is doing and why. */
  inspect() {
    const agent = agentOf(this);
    const { walker, mind, body } = agent;
    const { graph, look } = body;
    const { aim, aimX, aimZ, aimNode, place, manoeuvre } = walker;
    const pilot = walker.pilotInCharge();
    const route = pilot ? pilot.pointsAhead() : aim === STILL ? [] : [{ x: aimX, y: graph.y[aimNode], z: aimZ }];
    const onRoute = aim === STILL ? [] : walker.route.slice(walker.leg + 1, walker.routeLength);
    for (const node of onRoute) if (node !== aimNode) route.push(feetAt(graph, node));
    const slot = hasSlot(agent) ? { x: place.x, y: place.y, z: place.z } : null;
    const reason = (manoeuvre && manoeuvre.reason) || mind.activity.reason;
    const { windup } = agent.fighter;
    const skill = (windup && windup.attack.settings.name) || null;
    return { state: this.state, reason, skill, heading: look.heading, route, slot };
  }
}

// ==== api/guard.mjs ====

// The moments at which the map's code may just have written to a monster. Settling its entities at the end of each pass
// keeps a harmful write from ever reaching the engine.

/** The most that gravity or a crowd adds to a body's own move, in blocks per tick. */
const DRIFT_SPEED = 0.3;
/** A body that rests against a block is not this deep in it. */
const WALL_INSET = 0.05;
const THOROUGH_TICKS = 8;

const pairByPosition = new WeakMap();
let borrowersDueAt = 0;

function guardMonsters() {
  hooks.spawn.push(({ body: { pair } }) => pairByPosition.set(pair.modelPosition, pair).set(pair.proxyPosition, pair));
  // The first pass has no tick, and loading is no pass at all.
  atEndOfPass(1, settleAfterPass);
  hooks.spawn.push((agent) => game.started || Promise.resolve().then(() => agent.alive && agent.body.pair.settle()));
  hooks.tick.push(() => atEndOfPass(game.elapsed, settleAfterPass));
  afterHandlers.push(({ monster }) => settleMonster(monster));
  // So that each of two hits in one tick, one on either entity, starts from the health that the other left.
  everyClick(({ entity }) => settleMonster(monsterOf(entity)));
  everyPress(({ raycast }) => settleMonster(raycast && raycast.hitEntity && monsterOf(raycast.hitEntity)));
}

/** For what earlier handlers have written in this pass, and for what came too late in the last one. */
function settleBeforeDeciding(agent) {
  const { pair } = agent.body;
  const wasSolid = pair.model.collides;
  pair.unwrapHealth();
  pair.shareHealth();
  pair.reclaimMotion();
  if (!wasSolid) return;
  pair.restorePhysics();
  undoShove(agent);
}

/** A model that has been solid for a step has pushed the body out of itself, even into a wall. */
function undoShove(agent) {
  const { body } = agent;
  const { proxy, model, drivenX, drivenY, drivenZ } = body;
  const { x, y, z } = proxy.position;
  const middleY = body.y + body.height / 2;
  const moved = Math.abs(x - body.x) + Math.abs(y - middleY) + Math.abs(z - body.z);
  const ownMove = (Math.abs(drivenX) + Math.abs(drivenY) + Math.abs(drivenZ) + DRIFT_SPEED) * game.elapsed;
  const isTeleport = moved > ownMove + (body.height / 2 + model.bounds.y) * game.elapsed;
  const [spanX, spanY, spanZ] = agent.kind.half.map((half) => half - WALL_INSET);
  const isInBlock = isBoxBlocked(x - spanX, y - spanY, z - spanZ, x + spanX, y + spanY, z + spanZ);
  if (isTeleport || (moved <= ownMove && !isInBlock)) return;
  proxy.position.set(body.x, middleY, body.z);
  proxy.velocity.set(0, 0, 0);
}

function settleAfterPass() {
  findBorrowers();
  for (const { alive, body, number } of game.agents) {
    if (!alive) continue;
    const { pair } = body;
    // A large crowd takes turns at the checks for writes that do no harm in a few ticks.
    if (game.living < LARGE_CROWD || (game.engineTick + number) % THOROUGH_TICKS < game.elapsed || pair.isUpset())
      pair.settle();
    pair.spareProxy();
    if (pair.isLending) pair.renewPositions();
  }
}

/** Finds the entities that the map has given a monster's own position object. */
function findBorrowers() {
  if (game.living === 0 || game.engineTick < borrowersDueAt) return;
  borrowersDueAt = game.engineTick + Math.min(4 + game.living / 16, 24);
  for (const entity of findEntities("*")) {
    const pair = pairByPosition.get(entity.position);
    if (pair && entity !== pair.model && entity !== pair.proxy) pair.lendPositions();
  }
}

function settleMonster(monster) {
  const agent = monster && agentOf(monster);
  if (agent && agent.alive) agent.body.pair.settle();
}

// ==== api/routes.mjs ====

// Routes for the map's own code. They are answered at once, outside the budget that monsters keep to.

/** The feature that answers for flyers. */
const flightRoutes = [];

function currentWay(kind) {
  scanFurniture(1);
  const way = wayAt(kind.way);
  if (way.building || way.repairing || way.editedColumns.size > 0) outsideBudget(() => way.advanceGraph());
  return way;
}

function findRoute(kind, from, to, exact) {
  const { graph, instantSearch: search } = currentWay(kind);
  if (kind.flies) return flightRoutes[0].find(kind, from, to);
  const start = nodeNear(graph, from);
  const goal = nodeNear(graph, to);
  if (start < 0 || goal < 0 || !mayReach(graph, start, goal)) {
    countSearch("refusedSearches");
    return null;
  }
  const state = outsideBudget(() => {
    search.seek(start, goal, exact ? EXACT : NEAR_BEST);
    return search.advance();
  });
  if (state !== "found") return null;
  return { cells: search.route(cellOf), cost: search.cost[goal] };
}

function cellOf(graph, node) {
  return { x: graph.x[node], y: graph.y[node], z: graph.z[node] };
}

/** The points that a monster's feet would head for along a route. Null if a cell is not one that it can stand on. */
function smoothRoute(kind, cells) {
  const { graph } = currentWay(kind);
  if (kind.flies) return flightRoutes[0].smooth(kind, cells);
  const route = cells.map(({ x, y, z }) => graph.nodeAt(x, y, z));
  if (route.length === 0 || route.includes(-1)) return null;
  const footprint = { graph, halfX: kind.half[0], halfZ: kind.half[2] };
  const points = [feetAt(graph, route[0])];
  let here = points[0];
  let node = route[0];
  let aim = 0;
  while (aim < route.length - 1 || node !== route[aim]) {
    const before = aim;
    const isAtAim = node === route[aim];
    const isInSight = isAtAim || canWalkTo(footprint, node, here, feetAt(graph, route[aim]));
    const last = Math.min(route.length - 1, aim + LOOK_AHEAD);
    if (isInSight) aim = farthestShortcut(footprint, node, here.x, here.z, route, aim, last, isAtAim ? 0 : line.steps);
    const isOnLine = isInSight && !(isAtAim && aim === before);
    if (isAtAim && aim === before) aim++;
    if (aim !== before && before > 0) points.push(here);
    // A monster looks again every block or so, and so starts to cut a corner before it gets there.
    const to = feetAt(graph, route[aim]);
    const share = 1 / distanceBetween(here, to);
    const next = { x: here.x + share * (to.x - here.x), y: 0, z: here.z + share * (to.z - here.z) };
    const isPartWay = isOnLine && share < 1 && canWalkTo(footprint, node, here, next);
    node = isPartWay ? line.end : route[aim];
    here = isPartWay ? Object.assign(next, { y: graph.y[node] }) : to;
  }
  if (route.length > 1) points.push(feetAt(graph, node));
  return points;
}

function canWalkTo(footprint, node, from, to) {
  return canWalkLine(footprint, node, from.x, from.z, to.x, to.z, Infinity);
}

// ==== agent.mjs ====

// One monster: who it is, and the parts that hold its state. The map's code sees only its `handle`.

let agentsMade = 0;

class Agent {
  constructor(kind, body, { team, level, owner }, parts) {
    this.alive = true;
    this.isWoken = true;
    this.number = agentsMade++;
    /** A boss phase replaces `kind`. */
    this.kind = kind;
    this.firstKind = kind;
    this.team = team;
    this.level = level;
    /** The player whom it follows. */
    this.owner = owner;
    this.home = { x: body.x, y: body.y, z: body.z };
    this.body = body;
    this.walker = new parts.Walker(this);
    this.hunter = new parts.Hunter();
    this.fighter = new parts.Fighter(kind);
    this.mind = new parts.Mind(this);
    this.handle = new parts.Monster(this);
  }

  /** Has it think as soon as it can, and not on its next beat. */
  wake() {
    this.isWoken = true;
  }

  answerWaking() {
    this.isWoken = false;
  }

  setHome({ x, y, z }) {
    this.home = { x, y, z };
  }

  setKind(kind) {
    this.kind = kind;
  }

  endLife() {
    this.alive = false;
  }
}

// ==== body/lips.mjs ====

// Box3 sweeps a standing body forwards and, by gravity, down. So if it overhangs a hole, gutter or dip, it meets the
// side of the far lip and is held there (measured). Just before such a lip a body is carried a little over the floor.

const LOWEST_SKIM = 0.02;
/** Any higher, it would no longer count as standing, nor fit under a roof of its own height. */
const HIGHEST_SKIM = 0.12;
/** Positions are read rounded. */
const LIP_MARGIN = 0.01;

/** The vertical velocity to write so that no lip catches the body: the one given, unless it must be more. */
function velocityOverLips(body, velocityY) {
  const { x, y, z, halfX, halfZ } = body;
  const floor = Math.floor(y + LIP_MARGIN);
  // While ticks are being skipped, it must stay clear through one in which nothing holds it up.
  const isWary = game.horizon > 2;
  const skim = isWary ? Math.min(HIGHEST_SKIM, LOWEST_SKIM + forces.pull) : LOWEST_SKIM;
  // And one that has begun to settle may be on the floor by the time that this write arrives.
  const isSettling = isWary && velocityY < 0 && y < floor + skim + LIP_MARGIN;
  const rise = Math.max(floor + skim - y, isSettling ? LIP_MARGIN : -Infinity);
  if (nextFallSpeed(velocityY) >= rise || ticksToLip(body, game.horizon) >= game.horizon) return velocityY;
  const isHeldUp = isBoxBlocked(x - halfX, floor - 1, z - halfZ, x + halfX, floor, z + halfZ);
  return isHeldUp ? velocityToMove(rise) : velocityY;
}

/** For how many ticks, up to `most`, the body can go on as it is before it meets a lip. */
function ticksToLip(body, most) {
  const { graph, node, drivenX, drivenZ } = body;
  // For a body of one cell, open sides mean floor all round.
  const isOnOpenFloor = node >= 0 && graph.openSides[node] === ALL_SIDES && graph.middleX + graph.middleZ === 1;
  if (isOnOpenFloor && terrain.furniture.size === 0 && Math.max(Math.abs(drivenX), Math.abs(drivenZ)) * most < 1)
    return most;
  return Math.min(ticksToLipAlong(true, body, most), ticksToLipAlong(false, body, most));
}

function ticksToLipAlong(isX, { x, y, z, halfX, halfZ, drivenX, drivenZ }, most) {
  const move = isX ? drivenX : drivenZ;
  if (move === 0) return most;
  const sign = Math.sign(move);
  const speed = sign * move;
  const floor = Math.floor(y + LIP_MARGIN);
  const drift = (isX ? drivenZ : drivenX) * most;
  const firstRow = Math.floor((isX ? z - halfZ : x - halfX) + Math.min(0, drift) - LIP_MARGIN);
  const lastRow = Math.floor((isX ? z + halfZ : x + halfX) + Math.max(0, drift) + LIP_MARGIN);
  // Measured along the direction of travel, so that both directions are alike.
  const front = isX ? sign * x + halfX : sign * z + halfZ;
  for (let edge = Math.ceil(front - LIP_MARGIN); edge < front + speed * most + LIP_MARGIN; edge++) {
    const beyond = sign > 0 ? edge : -edge - 1;
    for (let row = firstRow; row <= lastRow; row++) {
      // To the solver, the block after a model is a lip as well.
      const isAfterBlock = isX
        ? isSolidBlock(beyond - sign, floor - 1, row)
        : isSolidBlock(row, floor - 1, beyond - sign);
      if (isAfterBlock || !isFilled(isX, beyond, floor - 1, row)) continue;
      if (!isFilled(isX, beyond, floor, row)) return Math.max(0, edge - front - LIP_MARGIN) / speed;
    }
  }
  return most;
}

function isFilled(isX, along, y, row) {
  const x = isX ? along : row;
  const z = isX ? row : along;
  return isBoxBlocked(x, y, z, x + 1, y + 1, z + 1);
}

// ==== body/body.mjs ====

// A monster's body: its two entities, its box, what it stands on and its health.

class Body {
  constructor(kind, proxy, look, feet) {
    // All that is read of a monster that is coasting comes first, to lie together in memory.
    /** The middle of its box. */
    this.x = feet.x;
    this.z = feet.z;
    /** The velocity that it was last given, in blocks per tick. */
    this.drivenX = ZERO;
    this.drivenZ = ZERO;
    this.proxy = proxy;
    this.model = look.model;
    this.hp = kind.health;
    /** This and `way` are set on the first tick, before which the map cannot be read. */
    this.graph = ((null));
    this.coastedTicks = 0;
    this.isTurning = false;
    /** It flies or dives, and has no weight. */
    this.isAloft = false;
    /** How far its model is from its proxy, summed over the axes. */
    this.modelOffset = ZERO;

    /** Its feet. */
    this.y = feet.y;
    this.halfX = kind.half[0];
    this.halfZ = kind.half[2];
    this.height = 2 * kind.half[1];
    this.drivenY = ZERO;
    /** The velocity that it was found with. */
    this.velocityX = ZERO;
    this.velocityY = ZERO;
    this.velocityZ = ZERO;
    this.way = ((null));
    this.node = -1;
    this.grounded = false;
    this.perchedTicks = 0;
    /** Whether it is being carried over a lip. */
    this.isSkimming = false;
    /** It passes through the players whom monsters are slipping past. */
    this.isGhost = false;

    this.look = look;
    this.pair = new Pair(look.model, proxy, kind);
    this.hurtAt = LONG_AGO;
    this.isInvulnerable = false;
  }

  setWay(way) {
    this.way = way;
    this.graph = way.graph;
  }

  /** Begins to turn towards a point. */
  face(x, z) {
    this.look.faceAngle = Math.atan2(z - this.z, x - this.x);
  }

  /** @param y NaN leaves it to gravity. */
  drive(x, y, z) {
    const { drag, ownPull } = forces;
    const isRising = !Number.isNaN(y);
    this.drivenX = x;
    this.drivenZ = z;
    this.drivenY = velocityOverLips(this, isRising ? y : this.velocityY);
    this.isSkimming = !isRising && this.drivenY !== this.velocityY;
    const isMoving = x !== 0 || z !== 0 || this.velocityX !== 0 || this.velocityZ !== 0;
    if (isRising || isMoving || ownPull > 0) this.proxy.velocity.set(x / drag, this.drivenY - ownPull / drag, z / drag);
  }

  setAloft(isAloft) {
    this.isAloft = isAloft;
    this.perchedTicks = 0;
    this.look.level();
    this.pair.setWeight(!isAloft);
  }

  /** For a body that is aloft. */
  glide(x, y, z) {
    const { drag } = forces;
    const isMoving =
      x !== 0 || y !== 0 || z !== 0 || this.velocityX !== 0 || this.velocityY !== 0 || this.velocityZ !== 0;
    this.drivenX = x;
    this.drivenY = y;
    this.drivenZ = z;
    if (isMoving) this.proxy.velocity.set(x / drag, y / drag, z / drag);
  }

  /** Gives it a velocity that it has not chosen. */
  toss(x, y, z) {
    this.proxy.velocity.set(x, y, z);
    this.velocityX = this.drivenX = x;
    this.velocityY = y;
    this.velocityZ = this.drivenZ = z;
  }

  teleport({ x, y, z }) {
    this.proxy.position.set(x, y + this.height / 2, z);
    this.toss(0, 0, 0);
    this.x = x;
    this.y = y;
    this.z = z;
    this.node = -1;
    this.grounded = false;
    this.perchedTicks = 0;
  }

  standOn(node, grounded) {
    this.node = node;
    this.grounded = grounded;
  }

  layStill() {
    this.drivenX = this.drivenY = this.drivenZ = this.velocityY = 0;
  }

  /** Takes in the model's health. Returns by how much it has been wounded since the last time. */
  readHealth() {
    const { hp, maxHp } = this.model;
    const damage = this.hp - hp;
    this.hp = hp;
    // It is no wound if the engine rounds its health, or if the map lowers `maxHp` along with it.
    if (damage <= 0 || (hp > 0 && (damage < GRAIN || hp >= maxHp - GRAIN))) return 0;
    this.hurtAt = game.tick;
    return damage;
  }

  makeWhole(health) {
    this.hp = this.model.hp = this.model.maxHp = storableHealth(health);
    this.pair.showHealth();
  }

  setInvulnerable(isInvulnerable) {
    this.isInvulnerable = isInvulnerable;
  }
}

// ==== api/spawn.mjs ====

// Makes a monster: a proxy, a model and the record that joins them.

/** Null if the quota or the terrain leaves no room. */
function spawnAgent(kind, point, options) {
  if (entitiesLeft() < (options.model ? 1 : 2)) return null;
  const feet = findRoom(kind, point, null);
  if (!feet) return null;
  // Where a ray meets both at once it reports the older entity, so the model comes first.
  const model = options.model || createModel(kind, feet, options.modelConfig);
  const proxy = model && createProxy(kind, feet);
  if (!model || !proxy) {
    if (model && !options.model) model.destroy();
    return null;
  }
  makeWeightless(model);
  neverTakeForFurniture(model);
  model.velocity.set(0, 0, 0);
  for (const tag of kind.tags) model.addTag(tag);
  const look = new Look(model, options.heading || 0);
  // A model of the map has had its mesh for long enough to be measured at once.
  if (!options.model) showMesh(look, model.mesh);

  const { team = kind.team, level = 1, owner = null } = options;
  const parts = { Walker, Hunter, Fighter, Mind, Monster };
  const agent = new Agent(kind, new Body(kind, proxy, look, feet), { team, level, owner }, parts);
  enrol(agent);
  if (game.started) joinWay(agent);
  bringToLife(agent);
  placeModel(agent.body, kind);
  game.agents.push(agent);
  game.living++;
  for (const hook of hooks.spawn) hook(agent);
  if (options.prepare) options.prepare(agent);
  emit("spawn", { monster: agent.handle });
  return agent;
}

function createModel({ mesh, scale, half }, feet, config) {
  const position = [feet.x, feet.y + half[1], feet.z];
  return createEntity(Object.assign({ mesh, meshScale: [scale, scale, scale], bounds: half, position }, config));
}

function joinWay(agent) {
  agent.body.setWay(wayAt(agent.kind.way));
}

// ==== body/inertia.mjs ====

// A body that is left alone. Its proxy has no friction and its model no drag, so both go on exactly as they were.

/** Air friction and rounding part a proxy from its model by less than this. */
const PARTING_BLOCKS = 0.2;

function letGo(body) {
  const { look } = body;
  body.isTurning = look.heading !== look.faceAngle;
  body.modelOffset = Math.abs(look.offsetY - body.height / 2) + Math.abs(look.x - body.x) + Math.abs(look.z - body.z);
}

/**
 * Moves the box on by one tick, as the engine has moved the entities. Returns false if the map has hurt, moved or thrown
 * either of them, or something has stopped the proxy. Time goes mostly on fetching memory, so this reads little.
 */
function runOn(body, agent) {
  const { model } = body;
  const a = model.position;
  const b = body.proxy.position;
  const parting = Math.abs(Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) - body.modelOffset);
  if (model.hp !== body.hp || !(parting < PARTING_BLOCKS)) return false;
  body.coastedTicks++;
  body.x += body.drivenX;
  body.z += body.drivenZ;
  if (body.isAloft) body.y += body.drivenY;
  if (body.isTurning) {
    const { look } = body;
    turnModel(look, agent.kind);
    writeYaw(look, agent.kind);
    body.isTurning = look.heading !== look.faceAngle;
  }
  return true;
}

/** The model has moved on too. */
function takeHold(body) {
  const { look } = body;
  look.x += body.coastedTicks * look.velocityX;
  look.y += body.coastedTicks * look.velocityY;
  look.z += body.coastedTicks * look.velocityZ;
  body.coastedTicks = 0;
}

// ==== move/coasting.mjs ====

// In a large crowd, a monster that is far from the fight and has level ground ahead is left alone for a few ticks.

/** Blocks beyond its standoff from which a monster coasts for one tick, and from its target for more. */
const NEAR_BLOCKS = 1;
const FAR_BLOCKS = 9;
const MOST_COASTING_TICKS = 5;
const MOST_HELD_TICKS = 3;
const MOST_CROWDED_TICKS = 1;

/**
 * Decides, once a monster has acted, how many of the next ticks it can do without.
 * @param gap To its target.
 */
function planCoasting(walker, gap) {
  const { body, aim } = walker;
  const { drivenX, drivenZ } = body;
  walker.coastingTicks = 0;
  if (game.living < LARGE_CROWD || game.horizon > 2 || forces.ownPull > 0) return;
  if (gap < walker.agent.kind.ring.standoff + NEAR_BLOCKS) return;
  const pilot = walker.pilotInCharge();
  if (pilot !== null) {
    walker.coastingTicks = body.look.poseUntil > 0 ? 0 : pilot.coastingTicks(gap);
    if (walker.coastingTicks > 0) letGo(body);
    return;
  }
  const isSteady = body.grounded && body.velocityY === 0 && body.drivenY === 0 && game.tick >= walker.thrownUntil;
  if (!isSteady || walker.manoeuvre !== null || body.look.poseUntil > 0 || walker.obstructedTicks > 0) return;
  const isSqueezing = walker.lostBlocks > 0 || walker.isWedged || game.tick < walker.squeezesUntil;
  const isCrowded = aim !== STILL && (isSqueezing || gap < FAR_BLOCKS || game.tick - walker.crowdedAt < 4);
  const isHeld = !isSqueezing && gap >= FAR_BLOCKS && game.tick - walker.stirredAt > 1 && !walker.isInBottleneck;
  let ticks = 1 + (isCrowded ? (isHeld ? MOST_HELD_TICKS : MOST_CROWDED_TICKS) : MOST_COASTING_TICKS);
  ticks = Math.min(ticks, ticksOnLevelGround(body));
  const toAim = walker.remaining - walker.beyondAim - (aim === ALONG_LINE ? 0 : 0.5);
  if (aim !== STILL) ticks = Math.min(ticks, toAim / (Math.abs(drivenX) + Math.abs(drivenZ) + 0.01));
  if (ticks >= 2) ticks = ticksToLip(body, ticks + 1) - 1;
  if (ticks < 2) return;
  walker.coastingTicks = Math.floor(ticks) - 1;
  letGo(body);
}

/** Returns false unless the monster is coasting and nothing has come up that needs it. */
function coast(walker) {
  const { agent, body } = walker;
  const isCoasting =
    walker.coastingTicks > 0 &&
    game.elapsed === 1 &&
    !game.paused &&
    !agent.isWoken &&
    walker.graphVersion === body.graph.version &&
    runOn(body, agent);
  if (isCoasting) {
    walker.coastingTicks--;
    refileMonster(walker);
  } else if (body.coastedTicks > 0) {
    takeHold(body);
  }
  return isCoasting;
}

// ==== api/passes.mjs ====

// What each monster does in a tick. It decides from what it sees, and acts once all have decided.

/** Nearer than this beyond its standoff, a walking monster looks at its target and not where it is going. */
const WATCHING_GAP = 0.8;

function decide(agent) {
  const { walker, body, fighter } = agent;
  settleBeforeDeciding(agent);
  noticeOutsideWrites(agent);
  if (agent.alive && !readBody(body, walker.speed)) startAfresh(walker);
  if (agent.alive) rescueIfLost(agent);
  if (!agent.alive) return;
  if (beginStep(walker, fighter.speedFactor(), !game.paused && fighter.canAct()) && isThoughtDue(agent)) {
    think(agent);
    if (agent.alive) rescueIfTrapped(agent);
  }
  if (fighter.windup !== null && !fighter.isWindupFor(agent.hunter.target)) fighter.cancelWindup();
  if (agent.alive) planStep(walker, fighter.windup !== null && fighter.windup.attack.type.isRooted);
}

function act(agent) {
  const { walker, body, hunter, fighter } = agent;
  const { look } = body;
  const isAble = !game.paused && fighter.canAct();
  takeStep(walker);
  if (isAble && hunter.target !== null && hunter.target.isFairGame) engage(agent, hunter.target);
  if (!agent.alive) return;
  if (isAble) turnModel(look, agent.kind);
  if (look.poseUntil > 0 && game.tick >= look.poseUntil) strikePose(look, agent.kind, null, 0, 0);
  placeModel(body, agent.kind);
  planCoasting(walker, fighter.windup === null ? hunter.gap : 0);
}

function engage(agent, target) {
  const { body, walker, kind } = agent;
  const { windup } = agent.fighter;
  const wasInRange = agent.hunter.gap <= kind.fightingGap;
  const gap = agent.hunter.measureGap(body, target);
  // One that cannot follow loses no shot over a target that has left.
  if (kind.blocksPerTick === 0 && wasInRange && gap > kind.fightingGap) {
    agent.hunter.lookAgain();
    agent.wake();
  }
  if (windup === null && !agent.hunter.isAware) return;
  const isClose = gap < kind.ring.standoff + WATCHING_GAP;
  const isStanding = walker.aim === STILL && walker.manoeuvre === null;
  if (windup !== null || isClose || isStanding) body.face(target.box.x, target.box.z);
  if (windup === null ? gap <= kind.fightingGap + target.box.y - target.footing.y : windup.target === target)
    fight(agent, target);
}

// ==== api/tick.mjs ====

// One tick: a fixed series of passes over all monsters. Every velocity is chosen before any is written.

const FURNITURE_SCAN_TICKS = 12;
/** After a long skip, monsters allow for another for this many ticks. */
const WARY_TICKS = 80;
const LONGEST_HORIZON = 5;
/** Floods are spread thinly, so that a small crowd does not have a few dear ticks. */
const LEAST_FLOOD_STEPS = 900;
const FLOOD_STEPS_PER_MONSTER = 4;
const LOADED_AT = currentTick();
let waryUntil = 0;
/** Those that are not coasting through this tick. */
const actors = [];

function runTick() {
  readClock();
  refillBudget();
  if (!game.started) startGame();
  if (game.living < game.agents.length) game.agents = game.agents.filter((agent) => agent.alive);
  readForces();
  landDelayedBlows();
  clearCorpses(false);
  updateGraphs();
  readTargets();
  openCrowd(findObstacles());
  if (!game.paused) for (const { ring } of knownTargets.values()) ring.update();
  if (!game.paused) advanceSearches();
  actors.length = 0;
  forEachAgent(game.agents, decideOrCoast);
  closeCrowd();
  forEachAgent(actors, act);
  meetPlayers();
  for (const hook of hooks.tick) guarded(hook);
  updateTables();
  closeBudget();
}

/** `onTick` is called once however many ticks have passed, and its event describes the pass before. */
function readClock() {
  const now = currentTick();
  game.elapsed = game.started ? Math.max(1, now - game.engineTick) : 1;
  game.engineTick = now;
  if (!game.paused) game.tick += game.elapsed;
  // The writes of a slow pass arrive late, so the old velocity runs on, and then the new one has its tick as well.
  if (game.elapsed + 1 >= game.horizon || now >= waryUntil) {
    game.horizon = Math.min(game.elapsed + 1, LONGEST_HORIZON);
    waryUntil = now + WARY_TICKS;
  }
}

/** Whoever is in the map when it starts joins before the first `onTick`, and the map's code may need an answer then. */
function startOnceLoaded() {
  if (!game.started && currentTick() !== LOADED_AT) startGame();
}

function checkStarted(name) {
  startOnceLoaded();
  if (!game.started) throw new Error(worded("tooEarly", { name }));
}

function startGame() {
  game.engineTick = currentTick();
  readForces();
  openNavigation();
  game.started = true;
  game.agents.forEach(joinWay);
  for (const hook of hooks.start.splice(0)) guarded(hook);
  scanFurniture(FURNITURE_SCAN_TICKS);
}

function guarded(job) {
  try {
    job();
  } catch (error) {
    reportFailure("box3mob", error);
  }
}

/** An exception stops only the monster that it happened to, and only for this pass. */
function forEachAgent(agents, pass) {
  for (let index = 0, count = agents.length; index < count; index++) {
    const agent = agents[index];
    try {
      if (agent.alive) pass(agent);
    } catch (error) {
      reportFailure(agent.kind.name, error);
    }
  }
}

function decideOrCoast(agent) {
  if (coast(agent.walker)) return;
  actors.push(agent);
  decide(agent);
}

function updateGraphs() {
  scanFurniture(FURNITURE_SCAN_TICKS);
  allowSteps(0.6 * budget.perTick);
  const focus = game.agents[game.engineTick % game.agents.length];
  if (focus && focus.body.way.building) focus.body.way.buildAround(focus.body);
  for (const way of navigation.ways)
    if (!way.building || way.editedColumns.size > 0 || way.repairing) way.advanceGraph();
}

function findObstacles() {
  const obstacles = [];
  for (const target of targetsMatching("player")) {
    const { destroyed, player } = target.entity;
    if (!destroyed && !(player && player.spectator)) obstacles.push(target);
  }
  for (const entity of looseEntities()) if (!entity.destroyed) obstacles.push(targetOf(entity));
  return obstacles;
}

function advanceSearches() {
  floodFields(Math.min(budget.left / 2, LEAST_FLOOD_STEPS + FLOOD_STEPS_PER_MONSTER * game.living));
  allowSteps(0.8 * budget.left);
  serveRequests();
}

/** Whatever the monsters have left of the budget goes into preparing the map. */
function updateTables() {
  for (const way of navigation.ways) {
    allowSteps(budget.left);
    way.advanceGraph();
  }
  for (const way of navigation.ways) {
    allowSteps(budget.left);
    way.advanceTables(game.elapsed);
  }
}

// ==== targets/joining.mjs ====

// A monster's own part in the ring: it asks for a slot as it comes up, and then goes to that slot or waits.

/** It asks this many blocks before it gets to where it would wait. */
const ASKING_BLOCKS = 1.5;
/** What each block too near to the ring counts for against a place to wait, and what being far off does. */
const LANE_RATING = 4;
const OUTSKIRTS_RATING = 100;
const placeBox = emptyBox();

/** For one that has found a place by itself. */
function forgetRing(agent) {
  agent.hunter.admission = OUTSIDE;
}

function leaveRing(agent) {
  if (hasSlot(agent)) releasePlace(agent.walker);
  agent.hunter.admission = OUTSIDE;
}

/** @returns Outside the ring, it has yet to be given an order. */
function joinRing(agent, pack) {
  const { hunter, walker, body } = agent;
  const { ring } = pack.target;
  const { place } = walker;
  if (hasSlot(agent)) {
    const status = goToPlace(walker);
    const isOfUse = pack.beacon.isInReach(
      status === "arrived" ? body : standBox(placeBox, body, place.x, place.y, place.z),
    );
    if (isOfUse && status !== "unreachable") return status === "arrived" ? "placed" : "entering";
    if (!isOfUse && pack.approaches !== null) pack.approaches.dropSlotAt(place);
    leaveRing(agent);
  }
  const approaches =
    ring.isFormed && (pack.approaches !== null || isNearRing(agent, pack)) ? ring.approachesFor(pack) : null;
  const approach = approaches && approaches.approachOf(body);
  if (!approaches || !approach) {
    // The target may have shut it into a corner that has no slot. It strikes from there, and others must keep clear.
    if (approaches !== null && pack.beacon.isInReach(body) && takeOwnPlace(walker, SEATED)) {
      hunter.admission = ADMITTED;
      return goToPlace(walker) === "arrived" ? "placed" : "entering";
    }
    // One that the crowd has left no room for nearer than this waits out here, until it is its turn.
    const isOnOutskirts =
      approaches !== null && hunter.admission !== OUTSIDE && place.node >= 0 && agent !== pack.champion;
    if (isOnOutskirts && hunter.seenChanges === ring.changes && goToPlace(walker) !== "unreachable") return "waiting";
    hunter.admission = OUTSIDE;
    return "outside";
  }
  if (hunter.formation !== ring.formation) {
    hunter.formation = ring.formation;
    hunter.seenChanges = -1;
    hunter.bearing = Math.atan2(body.z - ring.middle.z, body.x - ring.middle.x);
  }
  // The ring's survey knows nothing of a leash, which may bar the last step.
  const isBarred = walker.fence !== null && !mayFollow(walker, pack.beacon);
  if (hunter.admission === OUTSIDE && !isBarred && hasComeUp(agent, approaches, approach)) {
    hunter.admission = ASKING;
    ring.assignAt = 0;
  }
  if (hunter.admission === OUTSIDE || hunter.admission === ASKING) return "outside";
  wait(agent, pack, approaches, approach);
  return "waiting";
}

function isNearRing({ hunter, kind, walker, body }, { target }) {
  const crowdDepth = Math.sqrt(target.hunters()) * 2 * body.halfX;
  return hunter.gap < waitingGap(kind) + 2 * (ASKING_BLOCKS + walker.speed) + crowdDepth;
}

/** Whether it is at the ring, or at the back of those who wait. */
function hasComeUp({ walker, kind }, { byNode }, approach) {
  if (approach.blocks <= waitingGap(kind) - kind.ring.standoff + ASKING_BLOCKS + 3 * walker.speed) return true;
  const { next } = (byNode.get(approach.next));
  return isNodeHeld(walker, approach.next) || isNodeHeld(walker, next);
}

/** It moves up when the place in front of it has come free. */
function wait({ hunter, walker, body, kind }, { target: { ring, footing } }, approaches, approach) {
  const before = walker.place.node;
  const hasNews = hunter.seenChanges !== ring.changes && walker.status === "arrived";
  if (before < 0 || hunter.seenChanges < 0 || walker.isHeldUp() || (hasNews && !isNodeHeld(walker, approach.next))) {
    const rate = (node) => {
      const gap = gapBetween(boxOnNode(placeBox, body, node), footing);
      const way = Math.min(OUTSKIRTS_RATING, approaches.blocksFrom(node));
      const blocks = Math.max(gap, way + kind.ring.standoff);
      const tooNear = Math.max(0, waitingGap(kind) - blocks);
      // In a corridor there is no lane round the ring to keep clear.
      if (tooNear === 0 || (gap > 2 * body.halfX && isBottleneck(body.graph, node))) return blocks;
      return blocks + LANE_RATING * tooNear * (gap < kind.ring.standoff + body.halfX ? 4 : 1);
    };
    takeBestPlace(walker, body.node, { rate }, LOOSELY);
    if (before >= 0 && before !== walker.place.node) ring.changes++;
    hunter.seenChanges = ring.changes;
  }
  if (walker.place.node < 0 || goToPlace(walker) === "unreachable") stop(walker);
}

// ==== mind/hunt.mjs ====

// The activity of a monster with a target: it takes its part in the ring, or follows, or goes as near as it can.

const FIRST_RETRY_TICKS = 16;
const LAST_RETRY_TICKS = 256;
/** While this much of a large map is being prepared, a missing route is more likely late than impossible. */
const STARTING_TICKS = 48;
const BATTLE_FOES = 24;

/** Optional features. Each may choose where a hunter stands, and then says what it is doing. */
const tactics = [];

const REPORTS = {
  entering: { state: "chase", reason: "to-slot" },
  placed: { state: "attack", reason: "in-slot" },
  waiting: { state: "wait", reason: "ring-full" },
  straight: { state: "chase", reason: "straight" },
  route: { state: "chase", reason: "route" },
  nearing: { state: "chase", reason: "nearest-place" },
  nearest: { state: "wait", reason: "no-route" },
  standing: { state: "attack", reason: "stands-its-ground" },
  watching: { state: "wait", reason: "stands-its-ground" },
};

function offerHunt(agent) {
  return agent.hunter.target === null ? null : new Hunt(agent);
}

class Hunt {
  constructor(agent) {
    this.name = "hunt";
    this.priority = PRIORITY.hunt;
    this.ignoresTargets = false;
    this.state = "chase";
    this.reason = "route";
    this.agent = agent;
    /** To a target out of reach. */
    this.approach = null;
  }

  enter() {}

  think() {
    const { agent } = this;
    const { pack } = agent.hunter;
    if (pack === null) {
      interrupt(agent, idle(agent, "no-target"));
      stop(agent.walker);
      return;
    }
    const { state, reason } = this.decide(agent, pack);
    this.state = state;
    this.reason = reason;
  }

  exit() {
    leaveRing(this.agent);
    setFence(this.agent.walker, null);
  }

  decide(agent, pack) {
    const { body, walker, hunter, kind } = agent;
    const { target, beacon } = pack;
    hunter.measureGap(body, target);
    if (kind.blocksPerTick === 0) {
      stop(walker);
      return canAttackFrom(kind, body, target.box) ? REPORTS.standing : REPORTS.watching;
    }
    beacon.refresh();
    for (const tactic of tactics) {
      const report = tactic(agent, pack);
      if (report !== null) return report;
    }
    const part = isInBattle(agent) ? fightInBattle(agent, pack) : joinRing(agent, pack);
    if (part !== "outside") {
      noteUnreachable(agent, false);
      return REPORTS[part];
    }
    if (mayFollow(walker, beacon)) {
      if (follow(walker, beacon)) noteUnreachable(agent, false);
      this.approach = null;
      return walker.isClosing ? REPORTS.straight : REPORTS.route;
    }
    if (!hunter.isUnreachable && (body.way.repairing || (body.way.building && game.tick < STARTING_TICKS))) {
      walker.halt();
      agent.wake();
      return REPORTS.route;
    }
    noteUnreachable(agent, true);
    return hunter.pack === pack && this.goNear(agent, pack) ? REPORTS.nearing : REPORTS.nearest;
  }

  /**
   * With no route to the target, it goes to the best place that it can reach, and tries again less and less often.
   * Returns whether it is still on its way.
   */
  goNear(agent, pack) {
    const { target } = pack;
    const { walker, hunter } = agent;
    let { approach } = this;
    if (approach === null || approach.target !== target) {
      approach = { trip: tripNear(agent, pack), target, madeAt: game.tick, retryTicks: FIRST_RETRY_TICKS };
    } else if (walker.request === null) {
      const hasMoved = distanceBetween(approach.trip.to, target.footing) > 2 + hunter.gap / 4;
      const retryTicks = Math.min(LAST_RETRY_TICKS, 2 * approach.retryTicks);
      if (game.tick - approach.madeAt >= (hasMoved ? 2 * FIRST_RETRY_TICKS : approach.retryTicks))
        approach = { trip: tripNear(agent, pack), target, madeAt: game.tick, retryTicks };
    }
    this.approach = approach;
    return goTo(walker, approach.trip) === "moving";
  }
}

/** Rings round so many targets would overlap, and be surveyed anew with every death. */
function isInBattle({ hunter: { target, prey } }) {
  return target !== null && target.isMonster && prey !== null && prey.list.length >= BATTLE_FOES;
}

/** It strikes from wherever it has come within reach. */
function fightInBattle(agent, { beacon }) {
  const { walker, body, hunter, kind } = agent;
  leaveRing(agent);
  const gap = walker.place.node >= 0 ? beacon.reach : (beacon.reach + kind.ring.standoff) / 2;
  if (hunter.gap > gap || !beacon.isInReach(body)) return "outside";
  if (walker.place.node < 0 && !takeOwnPlace(walker, LOOSELY)) return "outside";
  return goToPlace(walker) === "unreachable" ? "outside" : "placed";
}

function tripNear({ body, kind }, { beacon, target: { footing } }) {
  const rate = (node) => {
    if (body.graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
    const box = beacon.nearestStand(node);
    const gap = gapBetween(box, footing);
    if (kind.ranged) spendSteps(Math.min(gap, kind.ranged.range) / 4);
    return canAttackFrom(kind, box, footing) ? 0 : 0.01 + gap;
  };
  const to = { x: footing.x, y: footing.y, z: footing.z };
  const steps = Math.min(6000, 500 + 40 * distanceBetween(body, footing));
  return { to, rate, pull: 2, steps, standOn: (node) => Object.assign({}, beacon.nearestStand(node)) };
}

// ==== mind/retreat.mjs ====

// A monster that is hit by someone whom it can neither reach nor shoot does not stand there dying.

/** How far it runs where there is no cover. */
const FLEE_BLOCKS = 24;
const RECENT_ATTACK_TICKS = 32;
const fleeingBox = emptyBox();

/** Whoever has just hurt it and cannot be answered; or null. It leaves them alone from now on, until it can. */
function outmatchedBy(agent) {
  const { hunter, kind, body, walker, fighter } = agent;
  const { provoker, target } = hunter;
  if (provoker === null || hunter.isOrdered || kind.blocksPerTick === 0 || body.way.building) return null;
  const hasOtherPrey = target !== null && target !== provoker && !hunter.isUnreachable;
  const hasOtherMeans = (kind.ranged !== null && kind.isArmed) || kind.breakTicks.length > 0;
  const isStillTrying = target === provoker && (!hunter.isUnreachable || walker.status === "moving");
  const isFighting = game.tick - fighter.attackedAt < RECENT_ATTACK_TICKS || (hasOtherMeans && isStillTrying);
  if (hasOtherPrey || (provoker.isFairGame && (isFighting || canFight(agent, provoker)))) return null;
  hunter.fear(provoker);
  return provoker;
}

function offerRetreat(agent) {
  const attacker = outmatchedBy(agent);
  if (attacker === null) return null;
  const { body } = agent;
  const threat = Object.assign({}, attacker.box);
  const startDistance = distanceBetween(body, threat);
  const start = { x: body.x, y: body.y, z: body.z };
  const rateAt = ({ x, y, z }) => {
    const distance = distanceBetween(standBox(fleeingBox, body, x, y, z), threat);
    spendSteps(Math.min(distance, 100) / 8);
    const isHidden = distanceBetween(fleeingBox, start) > 2 && isCovered(fleeingBox, threat);
    return isHidden ? 0 : startDistance + FLEE_BLOCKS - distance;
  };
  return errand(agent, { name: "retreat", state: "retreat", reason: "outmatched", trip: { to: threat, rateAt } });
}

/** Whether no corner of a body shows. */
function isCovered(box, threat) {
  const { x, z, halfX, halfZ } = box;
  for (let corner = 0; corner < 4; corner++) {
    box.x = x + (corner & 1 ? halfX : -halfX);
    box.z = z + (corner & 2 ? halfZ : -halfZ);
    if (hasClearLine(threat, box)) return false;
  }
  return true;
}

// ==== main.mjs ====

// Starts the script, and builds the Box3Mob object that the map's code uses.

function startBox3Mob(settings, features) {
  Object.assign(messages, settings.messages);
  for (const kind of settings.kinds) game.kinds.set(kind.name, kind);
  setBudget(settings.budget);
  hideProxies();
  guardMonsters();
  watchEdits(settings.ways);
  watchForBurials();
  offerActivity(PRIORITY.retreat, offerRetreat);
  offerActivity(PRIORITY.hunt, offerHunt);
  offerActivity(PRIORITY.escape, offerEscape);
  for (const plugIn of features) plugIn(settings);
  everyJoin(startOnceLoaded);
  everyTick(runTick);
  return Object.assign(publicApi(), game.extraApi);
}

function publicApi() {
  const living = () => game.agents.filter((agent) => agent.alive);
  const clear = () => {
    living().forEach(removeAgent);
    clearCorpses(true);
    for (const hook of hooks.clear) hook();
  };
  return {
    spawn(name, position, options) {
      startOnceLoaded();
      const kind = checkChoice(game.kinds, name);
      const agent = spawnAgent(kind, checkPosition(position), checkSpawnOptions(kind, options));
      return agent && agent.handle;
    },
    list: () => living().map((agent) => agent.handle),
    monsterOf,
    // The feature replaces these.
    applyEffects() {
      throw new Error(worded("noEffects", { name: "applyEffects" }));
    },
    clearEffects() {},
    effectsOn: () => [],
    clear,
    reset() {
      clear();
      for (const hook of [...hooks.restore, ...hooks.restart]) hook();
    },
    pause() {
      game.paused = true;
    },
    resume() {
      game.paused = false;
    },
    on(event, handler) {
      checkChoice(handlersByEvent, event);
      checkArgument("on", handler, typeof handler === "function");
      return listen(event, handler);
    },
    findPath(kind, from, to, options) {
      checkStarted("findPath");
      const isExact = Boolean(options && options.exact);
      return findRoute(checkChoice(game.kinds, kind), checkPosition(from), checkPosition(to), isExact);
    },
    smoothPath(kind, cells) {
      checkStarted("smoothPath");
      checkArgument("smoothPath", cells, Array.isArray(cells));
      return smoothRoute(checkChoice(game.kinds, kind), cells.map(checkPosition));
    },
    stats: () =>
      Object.assign(
        { monsters: game.living, ready: game.started && navigation.ways.every((way) => way.isReady()) },
        searchCounts,
        {
          queued: planner.urgent.size + planner.patient.size,
          work: Math.round(budget.spentEver),
          workLastTick: Math.round(budget.spentLastTick),
          budget: budget.perTick,
          bytes: navigationBytes(),
        },
      ),
  };
}

// ==== features/melee.mjs ====

// A blow at close range. It lands only if the target is still in reach, in front and not behind a block.

/** When each last landed a blow, or dashed to. */
const blowsAt = new WeakMap();

const meleeAttack = {
  canHit: canStrike,
  isWanted: (agent, target, attack) =>
    canStrike(attack.settings, agent.body, target.box) || isOverhead(agent, target, attack),
  isHeldBack: isLeapingClear,
  land(agent, target, melee) {
    if (canStrike(melee, agent.body, target.box)) landBlow(agent, target, melee);
  },
  isRooted: false,
  needsFacing: true,
};

function meleeFeature() {
  attackTypes.set("melee", meleeAttack);
}

function canStrike({ reach }, from, target) {
  return gapBetween(from, target) <= reach && hasClearLine(from, target);
}

/** Whether the target has jumped out of reach, and will come down into it. */
function isOverhead({ body }, { box, footing, isFalling }, { settings }) {
  return isFalling && box.y > footing.y && !canStrike(settings, body, box) && canStrike(settings, body, footing);
}

/** A blow waits for a target that is in the air. One who lands out of reach has dodged it. */
function isLeapingClear({ body }, { box, footing, isFalling }, { settings }) {
  return isFalling && box.y > footing.y && !(canStrike(settings, body, box) && isFacing(body, box));
}

function landBlow(agent, { entity, box }, blow) {
  const { body } = agent;
  if (!isFacing(body, box)) return;
  blowsAt.set(agent, game.tick);
  dealBlow(agent, entity, blow, box.x - body.x, box.z - body.z);
}

return startBox3Mob(SETTINGS, [meleeFeature]);
})();

if (typeof module !== "undefined") module.exports = Box3Mob;
