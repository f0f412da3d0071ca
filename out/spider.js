// box3mob 0.1.0 (checksum 4014c34ecb60)
// 神奇代码岛地图的怪物脚本。想修改怪物，请改配置后重新生成。不要把自己的代码写在这段脚本里面。
//
// 把这个文件存到地图里，命名为 monsters.js，再在 index.js 里写：
//   const Box3Mob = require("./monsters.js");
//   Box3Mob.spawn("spider", { x: 32, y: 9, z: 32 }); // 改成你地图里的位置
// 也可以把全部内容粘贴到 index.js 的最前面，这样就不用写 require 那一行。

var Box3Mob = (function () {
"use strict";

// 下面是根据配置算出的怪物参数，再往后是让怪物动起来的代码。
const SETTINGS = {
  kinds: [
    {
      name: "spider",
      health: 60,
      mesh: "mesh/蜘蛛.vb",
      scale: 0.0625,
      lift: 0,
      blocksPerTick: 0.448,
      radiansPerTick: 0.603186,
      melee: { damage: 6, damageType: "melee", cooldownTicks: 12, windupTicks: 4, knockbackPerTick: 0, reach: 1 },
      ranged: null,
      lunge: null,
      blast: null,
      fightingGap: 9,
      clips: {},
      frameTicks: 3,
      sounds: {},
      ring: {
        standoff: 0.7,
        spreadRadians: 3.141593,
        scatterRadians: 0,
        maxAttackers: null,
        slotX: [2.05, 1.184, -1.184, -2.05, -1.184, 1.184],
        slotZ: [0, 2.05, 2.05, 0, -2.05, -2.05],
      },
      facingRadians: 0,
      tags: ["monster"],
      half: [0.9, 0.4, 0.9],
      mass: 3.3696,
      way: 0,
      targets: "player",
      followRange: 24,
      mustSee: true,
      memoryTicks: 125,
      alertRange: 12,
      wanderRange: 0,
      patrol: [],
      leashRange: null,
      trappedTicks: 156,
      breakTicks: [],
      phases: [],
    },
  ],
  ways: [
    {
      cells: [2, 1, 2],
      climb: 4,
      drop: 8,
      leap: 0,
      water: "avoid",
      wadeDepth: 1,
      weights: { straight: 10, diagonal: 14, up: 25, down: 15, leap: 20, water: 20, waterDiagonal: 28 },
      estimate: { axis: 10, diagonal: 14, rise: 15, fall: 5 },
      unit: 1,
      mirrorUnits: null,
      costs: [],
      forbidden: [],
      breaks: [],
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
    failed: "{name} 出错了，怪物会继续运行：{error}",
    unknownName: "{name} 不在可选的范围里：{choices}",
    badPosition: "位置需要 x、y、z 三个数字，但收到的是：{value}",
    badNumber: "{name} 需要 {least} 到 {most} 之间的数字，但收到的是：{value}",
    badArgument: "{name} 不接受这个值：{value}",
    tooEarly: "地图还在加载时不能使用 {name}。请在第一帧之后再调用。",
  },
};

// ==== engine.mjs ====

// The only module that touches Box3's `world` and `voxels`.

const { querySelector, querySelectorAll, searchBox, raycast } = world;
const TICK_MILLISECONDS = 64;

const WATER_ID = 364;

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

function isSelected(entity, selector) {
  return world.testSelector(selector, entity);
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

// ==== arguments.mjs ====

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

function checkChoice(choices, name) {
  const choice = choices.get((name));
  if (choice !== undefined) return choice;
  throw new RangeError(worded("unknownName", { name: described(name), choices: [...choices.keys()].join(", ") }));
}

// ==== events.mjs ====

// The events that a map's code can listen to. They are raised at once, unlike Box3's own, which come a tick late.

const handlersByEvent = new Map();
for (const event of [
  ...["spawn", "target", "damage", "attack", "hurt", "die", "remove", "arrive", "unreachable", "stuck"],
  ...["reset", "phase", "break", "waveStart", "waveEnd", "wavesDone", "wavesLost"],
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

/** Lets the map's handlers change or cancel damage that a monster is about to deal or take. Returns what is left. */
function askAboutDamage(details) {
  const asked = details.damage;
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
  };
  emit("damage", Object.assign(details, { cancel }));
  if (cancelled) return null;
  return Number.isFinite(details.damage) ? Math.max(0, details.damage) : asked;
}

// ==== game.mjs ====

// What the whole script shares: the clock, the monsters, and the places where optional features plug in.

const TICKS_PER_SECOND = 15.625;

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
  /** When it is made whole again. */
  reset: [],
  /** When a phase has changed its settings. */
  restyle: [],
  /** For players to see or hear. */
  cue: [],
  /** Each may take over from all else that a monster would decide. */
  overrule: [],
  /** Each may choose where a hunter stands. */
  stand: [],
  /** Each may give an idle monster something to do. */
  idle: [],
  /** Each may answer an attacker that the monster cannot get at. */
  outmatched: [],
  /** Each may perform a move that is not a walk. */
  move: [],
  /** For a monster in a fluid: where it is, then how it rises and sinks. */
  wetFooting: [],
  wetDrive: [],
  /** Each may keep a monster from noticing a target. */
  ignore: [],
  /** Each may put a target out of harm's way. */
  shelter: [],
};

let randomState = 0x2545f491;

/** From 0 up to 1. Seeded, so that the same game plays out the same way. */
function random() {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) | 0;
  return (randomState >>> 8) / 0x1000000;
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
  /** For monsters that break blocks: what is solid once the blocks with these ids are left out. */
  layers: [],
  /** The cells that furniture fills, listed under each patch of 16 by 16 columns that it touches. */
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
  const { words, sizeY } = terrain;
  for (let word = 0; word < words; word++) {
    const end = Math.min(sizeY, 32 * word + 32);
    let solid = 0;
    let fluid = 0;
    for (let y = 32 * word; y < end; y++) {
      const block = blockAt(x, y, z);
      if (block === 0) continue;
      if (isFluid(block)) fluid |= 1 << y;
      else solid |= 1 << y;
    }
    terrain.solid[column * words + word] = solid;
    terrain.fluid[column * words + word] = fluid;
  }
  for (const layer of terrain.layers) readLayer(layer, x, z);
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
  for (const { low, high } of terrain.furniture.get(patchOf(x, z)) || []) {
    if (x < low[0] || x >= high[0] || z < low[2] || z >= high[2]) continue;
    for (let y = low[1]; y < high[1]; y++) {
      terrain.solid[first + (y >> 5)] |= 1 << y;
      for (const { bits } of terrain.layers) bits[first + (y >> 5)] |= 1 << y;
    }
  }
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

/**
 * The fraction of a line that lies before the first solid block; 1 if there is none. It visits every cell on the way,
 * and never slips between blocks that share only an edge. `world.raycast` would test every entity, and stop at water.
 */
function clearFraction(fromX, fromY, fromZ, toX, toY, toZ) {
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

/** Whether a line from one box to another misses every block, middle to middle or head to head. */
function hasClearLine(from, to) {
  const fromX = nearSide(from.x, from.halfX, to.x);
  const fromZ = nearSide(from.z, from.halfZ, to.z);
  const toX = nearSide(to.x, to.halfX, from.x);
  const toZ = nearSide(to.z, to.halfZ, from.z);
  return (
    clearFraction(fromX, from.y + from.height * 0.85, fromZ, toX, to.y + to.height * 0.85, toZ) === 1 ||
    clearFraction(fromX, from.y + from.height * 0.3, fromZ, toX, to.y + to.height * 0.3, toZ) === 1
  );
}

/** A point well inside a box, on the side that faces `towards`. */
function nearSide(middle, half, towards) {
  return half > 0.5 ? clamp(towards, middle - half + 0.5, middle + half - 0.5) : middle;
}

// ==== monster/pair.mjs ====

// Keeps a monster's two entities in order, whatever the map's code writes to them. What they share goes from one to the
// other, and what the script depends on is put back. Fields are compared and not trapped: an accessor on an entity slows
// the engine, which reads every field in every tick.

/** The engine rounds health, mass and bounds to this, and writes them back. */
const GRAIN = 1 / 256;
/** The engine's health wraps round to a negative number here. */
const WRAPPING_HEALTH = 2 ** 23;
const MOST_HEALTH = 8e6;
const PROXY_TAG = "box3mob-proxy";

function storableHealth(health) {
  return Math.max(0, Math.min(MOST_HEALTH, health));
}

class Pair {
  constructor(model, body, kind) {
    this.model = model;
    this.body = body;
    // What the body was last given to show. Anything else there is a write by the map.
    this.hp = body.hp;
    this.maxHp = body.maxHp;
    this.enableDamage = body.enableDamage;
    this.id = body.id;
    this.mass = kind.mass;
    this.half = kind.half;
    // The objects that the entities were made with.
    this.modelPosition = model.position;
    this.modelVelocity = model.velocity;
    this.meshScale = model.meshScale;
    this.meshOffset = model.meshOffset;
    this.meshOrientation = model.meshOrientation;
    this.meshColor = model.meshColor;
    this.bodyPosition = body.position;
    this.bodyVelocity = body.velocity;
    this.bounds = body.bounds;
    // The engine's own methods, which the map's calls on the body no longer reach.
    this.tagBody = body.addTag.bind(body);
    this.untagBody = body.removeTag.bind(body);
  }

  /** Costs only comparisons unless the map has written something. */
  settle() {
    this.reclaimVectors();
    this.restorePhysics();
    this.shareHealth();
    const { model, body } = this;
    if (body.id !== this.id) model.id = body.id;
    if (model.id !== this.id) body.id = this.id = model.id;
  }

  /**
   * A map may assign an array, a plain object or another entity's vector, which is then rewritten for both. The value
   * is kept and the entity gets its own object back.
   */
  reclaimVectors() {
    const { model, body } = this;
    if (model.position !== this.modelPosition) model.position = copyInto(this.modelPosition, model.position, "xyz");
    if (model.velocity !== this.modelVelocity) model.velocity = copyInto(this.modelVelocity, model.velocity, "xyz");
    if (body.position !== this.bodyPosition) body.position = copyInto(this.bodyPosition, body.position, "xyz");
    if (body.velocity !== this.bodyVelocity) body.velocity = copyInto(this.bodyVelocity, body.velocity, "xyz");
    if (model.meshScale !== this.meshScale) model.meshScale = copyInto(this.meshScale, model.meshScale, "xyz");
    if (model.meshOffset !== this.meshOffset) model.meshOffset = copyInto(this.meshOffset, model.meshOffset, "xyz");
    if (model.meshColor !== this.meshColor) model.meshColor = copyInto(this.meshColor, model.meshColor, "rgba");
    if (model.meshOrientation !== this.meshOrientation)
      model.meshOrientation = copyInto(this.meshOrientation, model.meshOrientation, "wxyz");
  }

  restorePhysics() {
    const { model, body, bounds, half } = this;
    if (model.collides || model.gravity || !model.fixed) makeWeightless(model);
    const isFree = body.collides && body.gravity && !body.fixed && body.friction === 0 && body.restitution === 0;
    const isBare = body.mesh === "" && !body.showHealthBar && Math.abs(body.mass - this.mass) < GRAIN;
    const misfit = Math.abs(bounds.x - half[0]) + Math.abs(bounds.y - half[1]) + Math.abs(bounds.z - half[2]);
    if (isFree && isBare && body.bounds === bounds && misfit < 2 * GRAIN) return;
    if (!body.collides) {
      // The engine may have dropped it from its collision filters, and sorts bodies anew only when a tag changes.
      this.untagBody(PROXY_TAG);
      this.tagBody(PROXY_TAG);
    }
    Object.assign(body, { collides: true, gravity: true, fixed: false, friction: 0, restitution: 0, mass: this.mass });
    Object.assign(body, { mesh: "", showHealthBar: false, bounds });
    bounds.set(half[0], half[1], half[2]);
  }

  /** Adds what was written to the body to the model's health, keeps that storable, and shows it on the body. */
  shareHealth() {
    const { model, body, hp, maxHp, enableDamage } = this;
    const isAsShown = model.hp === hp && body.hp === hp && model.maxHp === maxHp && body.maxHp === maxHp;
    if (isAsShown && model.enableDamage === enableDamage && body.enableDamage === enableDamage) return;
    if (body.enableDamage !== enableDamage) model.enableDamage = body.enableDamage;
    const newMaxHp = Math.abs(body.maxHp - maxHp) > GRAIN ? body.maxHp : model.maxHp;
    model.maxHp = storableHealth(newMaxHp) || maxHp;
    model.hp = storableHealth(mergedHealth(hp, numberOr(model.hp, hp), numberOr(body.hp, hp)));
    this.showHealth();
  }

  showHealth() {
    const { model, body } = this;
    body.hp = this.hp = model.hp;
    body.maxHp = this.maxHp = model.maxHp;
    body.enableDamage = this.enableDamage = model.enableDamage;
  }

  /** The code that dealt a last blow may read 0. If the pass ended that way, the engine would raise a second `onDie`. */
  spareBody() {
    if (this.hp === 0) this.body.hp = this.hp = GRAIN;
  }

  /** For health that was written too late in a pass to be capped, and that the engine has wrapped round. */
  unwrapHealth() {
    if (this.model.hp < 0 || this.model.maxHp < 0) unwrap(this.model);
    if (this.body.hp < 0 || this.body.maxHp < 0) unwrap(this.body);
  }
}

/** A fixed entity moves by exactly its velocity, with no drag. */
function makeWeightless(model) {
  model.collides = false;
  model.gravity = false;
  model.fixed = true;
}

/** Two different writes are two hits. The same value on both entities is one write, made to each. */
function mergedHealth(shown, onModel, onBody) {
  if (Math.abs(onBody - shown) <= GRAIN || onBody === onModel || onModel <= 0) return onModel;
  return onBody <= 0 ? 0 : onModel + onBody - shown;
}

/** Health a little below 0 is a killing blow. Only millions below, or along with `maxHp`, has it come from above. */
function unwrap(entity) {
  const { hp, maxHp } = entity;
  if (hp < 0 && (hp === maxHp || (hp >= -WRAPPING_HEALTH && hp < -WRAPPING_HEALTH / 2))) entity.hp = MOST_HEALTH;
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

// ==== monster/agent.mjs ====

// Everything that the script knows about one monster. The map's code sees only its `handle`.

// How a monster is heading for its aim.
const STILL = 0;
/** Straight across any number of cells. */
const ALONG_LINE = 1;
/** By one move of its route. */
const BY_MOVE = 2;

const LONG_AGO = -1e6;
let agentsMade = 0;

class Agent {
  constructor(kind, body, look, feet) {
    this.number = agentsMade++;

    // All that is read of a monster that is coasting, kept together in memory.
    this.alive = true;
    this.coastingTicks = 0;
    this.coastedTicks = 0;
    this.isTurning = false;
    /** How far its model is from its body, summed over the axes. */
    this.modelOffset = ZERO;
    this.thinkAt = 0;
    this.stunUntil = LONG_AGO;
    /** This and `way` are set on the first tick, before which the map cannot be read. */
    this.graph = ((null));
    this.graphVersion = -1;
    /** The middle of its body. */
    this.x = feet.x;
    this.z = feet.z;
    /** Its velocity as the crowd allows it, in blocks per tick. */
    this.moveX = ZERO;
    this.moveZ = ZERO;

    /** A boss phase replaces `kind`. */
    this.kind = kind;
    this.firstKind = kind;
    this.body = body;
    this.model = look.model;
    this.look = look;
    this.pair = new Pair(look.model, body, kind);
    this.handle = {};
    this.way = ((null));
    this.state = "idle";
    this.reason = "spawned";
    this.home = { x: feet.x, y: feet.y, z: feet.z };

    // Its feet, its size and what it stands on.
    this.y = feet.y;
    this.halfX = kind.half[0];
    this.halfZ = kind.half[2];
    this.height = 2 * kind.half[1];
    this.velocityX = ZERO;
    this.velocityY = ZERO;
    this.velocityZ = ZERO;
    this.node = -1;
    this.grounded = false;
    this.perchedTicks = 0;

    // Its route, and the point on it that it is heading for.
    this.route = [];
    this.routeLength = 0;
    this.leg = 0;
    this.request = null;
    this.routeFailed = false;
    this.plannedAt = LONG_AGO;
    this.plannedVersion = -1;
    this.plannedTravel = ZERO;
    this.tollShare = 1;
    this.aim = STILL;
    this.aimX = feet.x;
    this.aimZ = feet.z;
    this.aimNode = -1;
    /** Below this it has fallen. */
    this.lowestExpected = 0;
    this.aimRises = false;
    this.aimIsEnd = false;
    /** For a single move: its direction, if that lies along an axis. */
    this.alongX = ZERO;
    this.alongZ = ZERO;
    /** Blocks left to go after the aim, and in all. In a crowd, the one with less to go has the right of way. */
    this.beyondAim = ZERO;
    this.remaining = ZERO;
    /** A leap, a lunge or the like, which steers the body by itself until it returns false. */
    this.manoeuvre = null;
    this.errand = null;
    this.lastDestination = null;

    // The velocity that it would like, in blocks per tick, and what else moves it.
    this.speed = kind.blocksPerTick;
    this.wishX = ZERO;
    this.wishZ = ZERO;
    /** The vertical velocity to write, or NaN to leave it to gravity. */
    this.moveY = Number.NaN;
    this.drivenY = ZERO;
    this.liftY = ZERO;
    this.liftUntil = LONG_AGO;
    this.slowFactor = 1;
    this.slowUntil = LONG_AGO;
    this.throws = 0;
    this.thrownAt = LONG_AGO;
    this.thrownUntil = LONG_AGO;
    this.isSliding = false;

    // The crowd.
    this.crowdIndex = -1;
    this.blocker = null;
    /** One that it is up against, standing or not. */
    this.touched = null;
    this.squeezedAt = LONG_AGO;
    this.crowdedAt = LONG_AGO;
    this.makeWayUntil = LONG_AGO;
    this.sidestepX = ZERO;
    this.sidestepZ = ZERO;
    this.isSidestepping = false;
    this.sidesteppedAt = LONG_AGO;
    this.sideChosenAt = LONG_AGO;
    /** While another drives it back: the rank that it has from that one, and the velocity that is asked of it. */
    this.borrowedRank = Infinity;
    this.insistsUntil = LONG_AGO;
    this.drivenX = ZERO;
    this.drivenZ = ZERO;
    this.queued = false;
    this.queuedTravel = ZERO;

    // Whether it is getting anywhere.
    this.markX = feet.x;
    this.markY = ZERO;
    this.markZ = feet.z;
    this.movedAt = game.tick;
    this.leastRemaining = Infinity;
    this.gainedAt = game.tick;
    this.stalls = 0;
    this.carefulUntil = LONG_AGO;
    this.placedAt = game.tick;
    this.trappedSince = Infinity;

    // The hunt.
    this.quarry = null;
    this.pack = null;
    this.followRange = kind.followRange;
    this.mustSee = kind.mustSee;
    this.lookAt = 0;
    this.seenAt = LONG_AGO;
    this.provokedAt = LONG_AGO;
    this.targetIsOrdered = false;
    /** Where the target was when it was last in range. */
    this.sighting = { x: 0, y: 0, z: 0 };
    this.gap = Infinity;
    this.isWaitingForField = false;
    this.hopeless = false;
    this.failedGoals = -1;
    this.failures = 0;
    this.retryAt = 0;
    /** Where the target was when the monster last looked for the nearest place to it. */
    this.approached = feet;
    this.feared = null;
    /** Who has hurt it since it last thought. */
    this.provokedBy = null;

    // Its place in the ring.
    this.hasSlot = false;
    this.inSlot = false;
    this.slotX = feet.x;
    this.slotZ = feet.z;
    this.slotNode = -1;
    this.slotTurn = 0;
    this.slotBanUntil = LONG_AGO;
    this.beganWaitingAt = LONG_AGO;
    this.bearing = ZERO;
    this.bearingVersion = -1;

    // The fight.
    this.hp = kind.health;
    this.damageFactor = 1;
    this.unhurtable = false;
    this.windup = null;
    this.landsAt = 0;
    this.nextAttack = 0;
    this.lookForShotAt = 0;
    this.readyAt = [];
    this.attackedAt = LONG_AGO;
    /** When it last hit someone, or its target changed. */
    this.hitAt = LONG_AGO;
    /** The same for melee blows and lunges alone. */
    this.struckAt = LONG_AGO;
    this.hurtAt = LONG_AGO;
    this.lastBlow = { attacker: null, damageType: "" };
    this.resetAt = LONG_AGO;
    this.turnUntil = LONG_AGO;
    this.askedForTurnAt = LONG_AGO;
    this.glancedAt = LONG_AGO;
    this.faceAngle = look.heading;
  }
}

function setState(agent, state, reason) {
  agent.state = state;
  agent.reason = reason;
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
    this.hasTolls = way.costs.length + way.breaks.length > 0;
    this.sizeX = terrain.sizeX;
    this.sizeZ = terrain.sizeZ;
    this.lowestNode = new Int32Array(terrain.sizeX * terrain.sizeZ).fill(-1);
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

// ==== nav/moves.mjs ====

// Links each node to its neighbours, by moves that a body can really make.

/** The eight directions, in the order of their bits in `openSides`: four along axes, then four diagonals. */
const SIDE_X = [1, -1, 0, 0, 1, -1, 1, -1];
const SIDE_Z = [0, 0, 1, -1, 1, 1, -1, -1];
const ALL_SIDES = 255;

/** A monster that is in a place it shuns takes the shortest way out. */
const SHUNNED_FACTOR = 8;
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
  const key = (rise << 8) | (fromFlags << 5) | (toFlags << 2) | shape;
  let move = graph.moveByShape.get(key);
  if (move === undefined) {
    const there = priceOf(graph.way, shape, rise, fromFlags, toFlags);
    const back = priceOf(graph.way, shape, -rise, toFlags, fromFlags);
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
function canWalkLine(walker, start, fromX, fromZ, toX, toZ, mostSteps) {
  const { graph } = walker;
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
  const halfAlong = byX ? walker.halfX - graph.middleX + 0.5 : walker.halfZ - graph.middleZ + 0.5;
  const halfAcross = byX ? walker.halfZ - graph.middleZ + 0.5 : walker.halfX - graph.middleX + 0.5;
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
function farthestShortcut(walker, start, x, z, route, leg, last, stepsToLeg) {
  const { graph } = walker;
  let reached = leg;
  let blocked = last + 1;
  let steps = 0;
  let rises = false;
  for (let index = last; index > reached; index = (reached + blocked) >> 1) {
    let allowed = stepsToLeg;
    for (let at = leg; at < index; at++) if (graph.y[route[at]] !== graph.y[route[at + 1]]) allowed++;
    const node = route[index];
    const toX = graph.x[node] + graph.middleX;
    if (canWalkLine(walker, start, x, z, toX, graph.z[node] + graph.middleZ, allowed) && line.end === node) {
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

// ==== steer/aim.mjs ====

// Chooses the point that a monster heads for: as far along its route as it can walk straight, or else the next move.

/** How many nodes of its route a monster looks ahead. */
const LOOK_AHEAD = 12;
/** Nearer than this, a monster has arrived. The engine rounds positions to 1/256. */
const ARRIVAL_DISTANCE = 0.04;
const STRAYED_TICKS = 12;

function halt(agent) {
  agent.aim = STILL;
  agent.isSidestepping = false;
}

function setAim(agent, aim, x, z, node) {
  if (agent.aim === STILL) {
    agent.movedAt = game.tick;
    agent.gainedAt = game.tick;
    agent.leastRemaining = Infinity;
  }
  agent.aim = aim;
  agent.aimX = x;
  agent.aimZ = z;
  agent.aimNode = node;
  agent.lowestExpected = Math.min(agent.graph.y[agent.node], agent.graph.y[node]) - 1;
  agent.aimRises = line.rises;
  agent.aimIsEnd = false;
  if (flatLength(x - agent.x, z - agent.z) > 0.2) agent.faceAngle = Math.atan2(z - agent.z, x - agent.x);
}

/**
 * Heads straight for a point, if the body can walk there.
 * @param node The node that the line must end on, or -1 for any.
 */
function aimStraight(agent, x, z, node, mostSteps) {
  if (!canWalkLine(agent, agent.node, agent.x, agent.z, x, z, mostSteps) || (node >= 0 && line.end !== node))
    return false;
  setAim(agent, ALONG_LINE, x, z, line.end);
  return true;
}

/** Heads for a point inside the cell that it stands in, and stops there. Returns true if it is there already. */
function settleAt(agent, x, z) {
  if (flatLength(x - agent.x, z - agent.z) <= ARRIVAL_DISTANCE) {
    halt(agent);
    return true;
  }
  line.rises = false;
  setAim(agent, ALONG_LINE, x, z, agent.node);
  agent.aimIsEnd = true;
  agent.beyondAim = 0;
  return false;
}

function followRoute(agent) {
  const { graph, route, node, x, z } = agent;
  const last = agent.routeLength - 1;
  if (last < 0) return "lost";
  let steps = 0;
  if (!findOnRoute(agent, agent.leg, Math.min(last, agent.leg + LOOK_AHEAD))) {
    const next = route[agent.leg];
    const isCareful = game.tick < agent.carefulUntil;
    if (
      !isCareful &&
      aimStraight(agent, graph.x[next] + graph.middleX, graph.z[next] + graph.middleZ, next, LOOK_AHEAD)
    ) {
      steps = line.steps;
    } else {
      // Its shortcut has gone wrong, and might do so again from the same place.
      if (game.tick - agent.crowdedAt > STRAYED_TICKS)
        agent.carefulUntil = Math.max(agent.carefulUntil, game.tick + STRAYED_TICKS);
      agent.beyondAim = last - agent.leg;
      const isBehind = findOnRoute(agent, Math.max(0, agent.leg - LOOK_AHEAD), agent.leg);
      if (!isBehind) return aimByMove(agent, next) ? "following" : "lost";
    }
  }
  const { leg } = agent;
  if (leg === last && route[leg] === node) return "ended";
  const farthest =
    game.tick < agent.carefulUntil
      ? leg
      : farthestShortcut(agent, node, x, z, route, leg, Math.min(last, leg + LOOK_AHEAD), steps);
  agent.beyondAim = last - farthest;
  if (farthest > leg) {
    agent.leg = farthest;
    setAim(agent, ALONG_LINE, graph.x[line.end] + graph.middleX, graph.z[line.end] + graph.middleZ, line.end);
  } else if (route[leg] === node) {
    agent.beyondAim--;
    if (!aimByMove(agent, route[leg + 1])) return "lost";
  }
  return "following";
}

function findOnRoute(agent, first, last) {
  for (let leg = last; leg >= first; leg--) {
    if (agent.route[leg] !== agent.node) continue;
    agent.leg = leg;
    return true;
  }
  return false;
}

/** Returns false if an edit has cut the move. */
function aimByMove(agent, to) {
  const { graph, node } = agent;
  const move = graph.moveBetween(node, to);
  if (move < 0) return false;
  const alongX = Math.sign(graph.x[to] - graph.x[node]);
  const alongZ = Math.sign(graph.z[to] - graph.z[node]);
  line.rises = graph.y[to] > graph.y[node];
  setAim(agent, BY_MOVE, graph.x[to] + graph.middleX, graph.z[to] + graph.middleZ, to);
  agent.alongX = alongZ === 0 ? alongX : 0;
  agent.alongZ = alongX === 0 ? alongZ : 0;
  for (const perform of hooks.move) if (perform(agent, to, move)) break;
  return true;
}

// ==== steer/planner.mjs ====

// The queue of monsters that are waiting for a route. It is served in turn, as far as each tick's budget goes.

/** Monsters with somewhere to go are served this many times for each that is only looking for a better place. */
const URGENT_TURNS = 4;

const planner = {
  urgent: new Set(),
  patient: new Set(),
  running: null,
  served: 0,
};

/** Asks for a route. The monster keeps to the one it has until the new one is ready, which is often at once. */
function requestRoute(agent, isUrgent, begin) {
  withdrawRequest(agent);
  agent.request = { agent, begin };
  agent.routeFailed = false;
  agent.plannedAt = game.tick;
  agent.plannedVersion = agent.graph.version;
  (isUrgent ? planner.urgent : planner.patient).add(agent.request);
  serveRequests();
}

function withdrawRequest(agent) {
  const { request } = agent;
  if (request === null) return;
  planner.urgent.delete(request);
  planner.patient.delete(request);
  if (planner.running === request) planner.running = null;
  agent.request = null;
}

function forgetRoute(agent) {
  withdrawRequest(agent);
  agent.routeLength = 0;
  agent.leg = 0;
  agent.routeFailed = false;
  agent.plannedAt = LONG_AGO;
}

function serveRequests() {
  while (stepsAllowed() > 0 && (planner.running !== null || beginNextRequest())) {
    const { agent } = (planner.running);
    const search = agent.way.slicedSearch;
    const state = search.advance();
    if (state === "searching") return;
    planner.running = null;
    agent.request = null;
    agent.routeFailed = state === "failed";
    agent.route = state === "found" ? search.route((_, node) => node) : [];
    agent.routeLength = agent.route.length;
    agent.leg = 0;
    agent.thinkAt = 0;
  }
}

function beginNextRequest() {
  const { urgent, patient } = planner;
  while (urgent.size + patient.size > 0) {
    const isPatientsTurn = urgent.size === 0 || (patient.size > 0 && ++planner.served % (URGENT_TURNS + 1) === 0);
    const [request] = isPatientsTurn ? patient : urgent;
    (isPatientsTurn ? patient : urgent).delete(request);
    const { agent } = request;
    if (agent.node < 0) {
      forgetRoute(agent);
      continue;
    }
    request.begin(agent.way.slicedSearch, agent.node);
    planner.running = request;
    return true;
  }
  return false;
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

// ==== hunt/pack.mjs ====

// The monsters of one kind that hunt one target. They share the places that it can be struck from, and, if there are
// enough of them, one field of routes.

/** For fewer than this, a search each is cheaper than a flood. */
const FIELD_PACK_SIZE = 3;
/** Fields take memory. A pack that gets none makes do with searches. */
const FIELD_NODES = 600000;
const LEAST_FIELDS = 8;
const MOST_FIELDS = 32;
/** Goals lie no farther from the target than this, however long the reach. */
const GOAL_GAP = 2.5;
/** No block fits into a gap narrower than this. */
const WALLED_GOAL_GAP = 0.9;
/** An edit makes every route as doubtful as if the target had travelled this far. */
const EDIT_TRAVEL = 10000;
const REACH_MARGIN = 0.05;

const strikingBox = emptyBox();

class Pack {
  constructor(quarry, kind, way) {
    this.quarry = quarry;
    this.kind = kind;
    this.way = way;
    this.size = 0;
    this.reach = kind.melee ? kind.melee.reach : 1;
    this.goals = [];
    this.goalsVersion = 0;
    this.goalsFor = { x: 0, y: 0, z: 0 };
    this.goalsAt = -1;
    this.graphVersion = -1;
    /** How far the goals have moved in all. */
    this.travelled = ZERO;
    this.field = null;
    this.floodedVersion = -1;
    this.waiting = [];
    /** Those whom the running flood is to reach. */
    this.served = [];
    this.isUrgent = false;
  }

  resize(change) {
    const { way } = this;
    this.size += change;
    if (this.size === 0) this.quarry.packs.delete(this.kind);
    if (this.field && this.size < FIELD_PACK_SIZE - 1) {
      for (const agent of [...this.waiting.splice(0), ...this.served.splice(0)]) agent.isWaitingForField = false;
      way.spareFields.push(this.field);
      this.field = null;
    }
  }

  takeField() {
    const { way } = this;
    const most = clamp(FIELD_NODES / way.graph.capacity, LEAST_FIELDS, MOST_FIELDS);
    if (way.spareFields.length === 0 && way.fields.length < most) {
      way.fields.push(new Field(way.graph));
      way.spareFields.push(way.fields[way.fields.length - 1]);
    }
    this.field = way.spareFields.pop() || null;
    if (this.field) this.field.forgetAll();
    this.floodedVersion = -1;
  }

  /** Keeps the goals where the target is. */
  refresh() {
    if (this.field === null && this.size >= FIELD_PACK_SIZE) this.takeField();
    const { graph } = this.way;
    const { footing } = this.quarry;
    const moved = this.goalsAt < 0 ? 0 : distanceBetween(footing, this.goalsFor);
    const isEdited = graph.version !== this.graphVersion;
    if (!isEdited && moved < (game.tick - this.goalsAt < 8 ? 0.7 : 0.03)) return;
    this.travelled += isEdited ? EDIT_TRAVEL : moved;
    this.graphVersion = graph.version;
    this.goalsAt = game.tick;
    this.goalsFor.x = footing.x;
    this.goalsFor.y = footing.y;
    this.goalsFor.z = footing.z;
    this.goalsVersion++;
    this.goals = this.findGoals();
  }

  findGoals() {
    const { graph } = this.way;
    const { footing } = this.quarry;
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

  /** For a goal from which a monster has found that it cannot strike after all. */
  dropGoal(node) {
    if (!this.goals.includes(node)) return;
    this.goals = this.goals.filter((goal) => goal !== node);
    this.goalsVersion++;
    this.travelled += EDIT_TRAVEL;
  }

  /**
   * The body on a node, as near to the target as it can be without leaving its cells.
   * @returns Valid until the next call.
   */
  nearestStand(node) {
    const { graph } = this.way;
    const { footing } = this.quarry;
    const [halfX, halfY, halfZ] = this.kind.half;
    const slackX = Math.min(0.45, graph.middleX - halfX - 0.02);
    const slackZ = Math.min(0.45, graph.middleZ - halfZ - 0.02);
    const middleX = graph.x[node] + graph.middleX;
    const middleZ = graph.z[node] + graph.middleZ;
    strikingBox.x = clamp(footing.x, middleX - slackX, middleX + slackX);
    strikingBox.y = graph.y[node];
    strikingBox.z = clamp(footing.z, middleZ - slackZ, middleZ + slackZ);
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

// ==== monster/proxy.mjs ====

// Makes two entities look like one to the map's own code. Queries leave the proxy out and rays report the model.
// Where the engine itself hands the proxy over, in a click, a contact or a zone, the proxy answers for the model.

const PROP_TAG = "box3mob-prop";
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

/** The monster that either of its entities belongs to, living or dead; or null. */
function monsterOf(entity) {
  return handleByModel.get(shownEntity(entity)) || null;
}

function hideProxies() {
  hideEntities(standIns, PROXY_TAG, PROP_TAG);
}

/** A proxy carries its model's tags and name, so a selector for the one finds the other too, even another script's. */
function findAllButProxies(selector) {
  return findEntities(selector).filter((entity) => !isSelected(entity, `.${PROXY_TAG}`));
}

/** The model, if given a monster's proxy. */
function shownEntity(entity) {
  return standIns.get(entity) || entity;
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
  const { model, body: proxy } = pair;
  standIns.set(proxy, model);
  handleByModel.set(model, handle);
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
function shareTags({ model, tagBody, untagBody }) {
  const { addTag, removeTag } = model;
  for (const tag of model.tags()) tagBody(tag);
  model.addTag = (tag) => {
    if (tag === PROXY_TAG) return;
    addTag.call(model, tag);
    tagBody(tag);
  };
  model.removeTag = (tag) => {
    if (tag === PROXY_TAG) return;
    removeTag.call(model, tag);
    untagBody(tag);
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

// ==== hunt/quarry.mjs ====

// What monsters know about something that they may hunt: a player, a base, a villager. It is read once in a tick,
// however many hunt it.

/** Each query scans every entity in the map. */
const QUERY_TICKS = 6;
/** A double jump rises 7.2 blocks. */
const HIGHEST_JUMP = 8;
/** In blocks per tick. Anything faster was teleported. */
const FASTEST_RUN = 3;

class Quarry {
  constructor(entity) {
    this.entity = entity;
    this.box = readEntityBox(entity, emptyBox());
    /** Where it stands, or will once it has landed. */
    this.footing = standBox(emptyBox(), this.box, this.box.x, this.box.y, this.box.z);
    this.velocityX = ZERO;
    this.velocityY = 0;
    this.velocityZ = ZERO;
    /** False while it stands, or flies at a steady pace. */
    this.isFalling = false;
    this.airborneAt = -1e6;
    this.isPlaying = false;
    this.isFairGame = false;
    this.listedAt = game.engineTick;
    this.packs = new Map();

    /** The middle of its ring, which follows it in jumps so that a small step moves nobody. */
    this.anchor = { x: this.box.x, y: this.box.y, z: this.box.z };
    this.anchorVersion = 0;
    /** Goes up whenever a slot may have come free. */
    this.ringVersion = 0;
    /** How many have failed to get to a slot, and in which state of the ring. */
    this.shutOuts = 0;
    this.shutOutRing = -1;
    this.slotHolders = [];
    this.turnHolders = [];
    this.turnQueue = [];
    this.read();
  }

  read() {
    const { entity, box, footing } = this;
    const { x, y, z } = box;
    readEntityBox(entity, box);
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
    this.isPlaying = !entity.destroyed && entity.hp > 0 && !(entity.player && entity.player.spectator);
    this.isFairGame = this.isPlaying && Number.isFinite(box.x + box.y + box.z) && !isSheltered(box);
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

const quarries = new Map();
const queries = new Map();

function isSheltered(box) {
  for (const shelters of hooks.shelter) if (shelters(box)) return true;
  return false;
}

function quarryOf(entity) {
  let quarry = quarries.get(entity);
  if (quarry === undefined) {
    quarry = new Quarry(entity);
    quarries.set(entity, quarry);
  }
  quarry.listedAt = game.engineTick;
  return quarry;
}

/** All that match a selector, fair game or not. */
function quarriesMatching(selector) {
  let query = queries.get(selector);
  if (query === undefined || game.engineTick - query.at >= (query.found.length > 0 ? QUERY_TICKS : 2)) {
    query = { found: findAllButProxies(selector).map(quarryOf), at: game.engineTick };
    queries.set(selector, query);
  }
  return query.found;
}

function readQuarries() {
  for (const quarry of quarries.values()) {
    if (quarry.packs.size === 0 && game.engineTick - quarry.listedAt > 8 * QUERY_TICKS) quarries.delete(quarry.entity);
    else quarry.read();
  }
}

// ==== hunt/slots.mjs ====

// Where a ring's slots lie on the terrain, and the lane outside the ring by which monsters get round to them.

const PLAYER_HALF = 0.45;
const LANE_MARGIN = 0.25;
/** The lane is square like the bodies, with its corners cut to this many times its half-width. */
const LANE_CORNER = 1.25;
const WAITING_MARGIN = 0.5;
const WALL_CLEARANCE = 0.03;
const LANE_STEP_ANGLE = 0.6;
/** How many steps up and down a line round the ring may have. */
const RING_STEPS = 3;

/** The body on the slot in hand. */
const slotBox = emptyBox();
const lanePoint = { x: 0.5, z: 0.5 };

/** The gap from the target at which monsters without a slot wait: beyond the ring and its lane. */
function waitingGap(agent) {
  return agent.kind.ring.standoff + 4 * Math.max(agent.halfX, agent.halfZ) + LANE_MARGIN + WAITING_MARGIN;
}

function bearingFrom({ anchor }, x, z) {
  return Math.atan2(z - anchor.z, x - anchor.x);
}

/** Puts `slotBox` on a slot. The offsets are for a player, and stretch round a target of another size. */
function placeSlot(agent, { anchor, footing }, slot) {
  const { slotX, slotZ, scatterRadians } = agent.kind.ring;
  const turn = scatterRadians > 0 ? (2 * random() - 1) * scatterRadians : 0;
  const x = slotX[slot] - slotZ[slot] * turn;
  const z = slotZ[slot] + slotX[slot] * turn;
  const stretchX = clamp(x / (agent.halfX + PLAYER_HALF), -1, 1) * (footing.halfX - PLAYER_HALF);
  const stretchZ = clamp(z / (agent.halfZ + PLAYER_HALF), -1, 1) * (footing.halfZ - PLAYER_HALF);
  standBox(slotBox, agent, anchor.x + x + stretchX, anchor.y, anchor.z + z + stretchZ);
}

/** Puts `slotBox` on a node, as near to an offset from its middle as it can be without overhanging a wall or a ledge. */
function fitIntoCell({ graph, halfX, halfZ }, node, offX, offZ) {
  const signX = offX < 0 ? -1 : 1;
  const signZ = offZ < 0 ? -1 : 1;
  const slackX = graph.middleX - halfX - WALL_CLEARANCE;
  const slackZ = graph.middleZ - halfZ - WALL_CLEARANCE;
  const besideX = overhangable(graph, node, node, signX, 0);
  const besideZ = overhangable(graph, node, node, 0, signZ);
  let alongX = Math.min(Math.abs(offX), besideX < 0 ? slackX : 0.49);
  let alongZ = Math.min(Math.abs(offZ), besideZ < 0 ? slackZ : 0.49);
  if (alongX > slackX && alongZ > slackZ && overhangable(graph, node, besideX, 0, signZ) < 0) {
    if (alongX - slackX <= alongZ - slackZ) alongX = slackX;
    else alongZ = slackZ;
  }
  slotBox.x = graph.x[node] + graph.middleX + signX * alongX;
  slotBox.y = graph.y[node];
  slotBox.z = graph.z[node] + graph.middleZ + signZ * alongZ;
}

/** The node next to `from`, if a body that stands on `node` can hang over it; or -1. */
function overhangable(graph, node, from, alongX, alongZ) {
  const beside = strideFrom(graph, from, alongX, alongZ);
  return beside >= 0 && graph.y[beside] <= graph.y[node] ? beside : -1;
}

/**
 * Finds `lanePoint`, a step further round the target: outside the ring if there is ground there, or else on it.
 * @param turn The angle that is left.
 */
function findLanePoint(agent, quarry, node, x, z, turn) {
  const { anchor, footing } = quarry;
  const bearing = bearingFrom(quarry, x, z) + clamp(turn, -LANE_STEP_ANGLE, LANE_STEP_ANGLE);
  const cosine = Math.cos(bearing);
  const sine = Math.sin(bearing);
  for (let lanes = 1; lanes >= 0; lanes--) {
    const spanX = footing.halfX + agent.halfX + agent.kind.ring.standoff + lanes * (2 * agent.halfX + LANE_MARGIN);
    const spanZ = footing.halfZ + agent.halfZ + agent.kind.ring.standoff + lanes * (2 * agent.halfZ + LANE_MARGIN);
    const radius = Math.min(spanX / Math.abs(cosine), spanZ / Math.abs(sine), LANE_CORNER * Math.max(spanX, spanZ));
    lanePoint.x = anchor.x + radius * cosine;
    lanePoint.z = anchor.z + radius * sine;
    if (canWalkLine(agent, node, x, z, lanePoint.x, lanePoint.z, RING_STEPS)) return true;
  }
  return false;
}

// ==== hunt/ring.mjs ====

// The ring of slots round a target. A slot is a place that its owner has claimed, and a claim is refused if the two
// bodies would overlap. So kinds of any size share one ring, and nothing is wiped when the target moves.

const ANCHOR_TOLERANCE = 0.25;
/** A slot within this angle is walked to directly. Farther ones are reached by the lane. */
const DIRECT_ANGLE = 0.65;
const LINED_UP_ANGLE = 0.15;
/** Ticks without getting nearer after which it makes do with where it is: when nearly there, and otherwise. */
const NEARLY_THERE_TICKS = 4;
const HELD_UP_TICKS = 40;
const NEARLY_THERE_BLOCKS = 0.5;

function isInReach(agent, from, quarry) {
  const reach = agent.kind.melee ? agent.kind.melee.reach : 1;
  return gapBetween(from, quarry.footing) <= reach && hasClearLine(from, quarry.footing);
}

function releaseSlot(agent) {
  const { quarry } = agent;
  if (!agent.hasSlot || quarry === null) return;
  if (agent.inSlot || !agent.alive) quarry.ringVersion++;
  agent.hasSlot = false;
  agent.inSlot = false;
  quarry.slotHolders.splice(quarry.slotHolders.indexOf(agent), 1);
}

/**
 * Moves the ring once its target has left the middle. Those who can still strike from their places keep them, and
 * the others choose again, nearest first.
 */
function followWithRing(quarry) {
  const { anchor, footing } = quarry;
  if (distanceBetween(anchor, footing) <= ANCHOR_TOLERANCE) return;
  anchor.x = footing.x;
  anchor.y = footing.y;
  anchor.z = footing.z;
  quarry.anchorVersion++;
  quarry.ringVersion++;
  if (quarry.slotHolders.length === 0) return;
  const displaced = quarry.slotHolders.filter((agent) => !agent.inSlot || !isInReach(agent, agent, quarry));
  displaced.forEach(releaseSlot);
  for (const agent of displaced.sort((a, b) => a.gap - b.gap)) {
    agent.thinkAt = 0;
    if (agent.node >= 0 && agent.gap <= waitingGap(agent) + 1) claimSlot(agent, quarry);
  }
}

/**
 * Notes the side that a monster comes from, as it first sees its target. `spread` counts from there, not from where a
 * crowd has jostled it to.
 */
function noteBearing(agent, quarry) {
  if (agent.bearingVersion === quarry.anchorVersion) return;
  const isStanding = quarry.velocityX === 0 && quarry.velocityZ === 0;
  agent.bearing = bearingFrom(quarry, agent.x, agent.z);
  agent.bearingVersion = isStanding && hasClearLine(agent, quarry.footing) ? quarry.anchorVersion : -1;
}

/**
 * Takes the slot on the monster's own bearing, or the nearest free one to either side.
 * @returns Without a slot: whether others hold those in front of it.
 */
function claimSlot(agent, quarry) {
  const { slotX, spreadRadians } = agent.kind.ring;
  const width = FULL_TURN / slotX.length;
  noteBearing(agent, quarry);
  const bearing = bearingFrom(quarry, agent.x, agent.z);
  const own = Math.round(bearing / width);
  const nearerSide = bearing >= own * width ? 1 : -1;
  let isTaken = false;
  let tried = 0;
  for (let rank = 0; rank < slotX.length; rank++) {
    const slot = own + nearerSide * (rank & 1 ? (rank + 1) >> 1 : -(rank >> 1));
    if (Math.abs(turnBetween(agent.bearing, slot * width)) <= Math.max(spreadRadians, width / 2) + 1e-6) {
      placeSlot(agent, quarry, (slot + slotX.length) % slotX.length);
      // Those in front of it, or the first that its spread allows.
      if (isSlotTaken(quarry)) isTaken = isTaken || tried < 3;
      else if (trySlot(agent, quarry, slot * width - bearing)) return "claimed";
      tried++;
    }
    // A monster that can strike already does not walk off to a farther slot.
    if (rank === 0 && claimOwnPlace(agent, quarry)) return "claimed";
  }
  return isTaken ? "taken" : "unusable";
}

function overlapsSlot(holder, box) {
  return (
    Math.abs(holder.slotX - box.x) < holder.halfX + box.halfX + 0.01 &&
    Math.abs(holder.slotZ - box.z) < holder.halfZ + box.halfZ + 0.01
  );
}

function isSlotTaken({ slotHolders }) {
  for (let index = 0; index < slotHolders.length; index++) if (overlapsSlot(slotHolders[index], slotBox)) return true;
  return false;
}

/**
 * Claims `slotBox` if it can be walked to, stood on and struck from.
 * @param turn The angle round the ring to it.
 */
function trySlot(agent, quarry, turn) {
  const { graph } = agent;
  const { anchor } = quarry;
  let { node, x, z } = agent;
  for (let left = Math.abs(turn); left > DIRECT_ANGLE; left -= LANE_STEP_ANGLE) {
    if (!findLanePoint(agent, quarry, node, x, z, turn)) return false;
    node = line.end;
    x = lanePoint.x;
    z = lanePoint.z;
  }
  const { x: idealX, z: idealZ } = slotBox;
  const inwards = 0.5 / flatLength(idealX - anchor.x, idealZ - anchor.z);
  // On stairs or by a wall, the cell that holds the slot may be no use while the next one in is.
  for (let share = 0; share <= inwards; share += inwards) {
    const middleX = Math.floor(idealX + share * (anchor.x - idealX) - graph.middleX + 0.5) + graph.middleX;
    const middleZ = Math.floor(idealZ + share * (anchor.z - idealZ) - graph.middleZ + 0.5) + graph.middleZ;
    const isOpen = share === 0 && canWalkLine(agent, node, x, z, idealX, idealZ, RING_STEPS);
    if (!isOpen && !canWalkLine(agent, node, x, z, middleX, middleZ, RING_STEPS)) continue;
    const slotNode = line.end;
    fitIntoCell(agent, slotNode, idealX - middleX, idealZ - middleZ);
    const isTooNear = gapBetween(slotBox, quarry.footing) < agent.kind.ring.standoff / 2;
    if (isTooNear || isSlotTaken(quarry) || !isInReach(agent, slotBox, quarry)) continue;
    takeSlot(agent, quarry, slotBox, slotNode);
    agent.slotTurn = turn < 0 ? -1 : 1;
    return true;
  }
  return false;
}

/** Where no slot suits the terrain, as in a doorway, the place that the monster can strike from becomes its slot. */
function claimOwnPlace(agent, quarry) {
  const isStillClosing =
    agent.gap > agent.kind.ring.standoff + 0.1 &&
    agent.blocker === null &&
    game.tick - agent.movedAt < NEARLY_THERE_TICKS;
  if (isStillClosing || !isInReach(agent, agent, quarry)) return false;
  // It is here and they are not.
  for (const holder of quarry.slotHolders.filter((other) => !other.inSlot && overlapsSlot(other, agent))) {
    releaseSlot(holder);
    holder.thinkAt = 0;
  }
  takeSlot(agent, quarry, agent, agent.node);
  return true;
}

function takeSlot(agent, quarry, { x, z }, node) {
  agent.hasSlot = true;
  agent.queued = false;
  agent.slotX = x;
  agent.slotZ = z;
  agent.slotNode = node;
  agent.leastRemaining = Infinity;
  agent.gainedAt = game.tick;
  quarry.slotHolders.push(agent);
}

/** Heads for the monster's slot, or stays on it. Returns false if the slot is no longer any use. */
function goToSlot(agent, quarry) {
  const distance = flatLength(agent.slotX - agent.x, agent.slotZ - agent.z);
  const isNearlyThere = distance < NEARLY_THERE_BLOCKS;
  const isHeldUp = game.tick - agent.gainedAt > (isNearlyThere ? NEARLY_THERE_TICKS : HELD_UP_TICKS);
  if (!agent.inSlot && distance > ARRIVAL_DISTANCE && !isHeldUp) return headForSlot(agent, quarry);
  if (!isInReach(agent, agent, quarry) || (agent.inSlot && !isNearlyThere)) return false;
  if (distance > ARRIVAL_DISTANCE) {
    agent.slotX = agent.x;
    agent.slotZ = agent.z;
    agent.slotNode = agent.node;
  }
  agent.inSlot = true;
  halt(agent);
  return true;
}

/** Round the target, and not through it. */
function headForSlot(agent, quarry) {
  const { graph, slotX, slotZ, slotNode } = agent;
  agent.beyondAim = 0;
  if (agent.node === slotNode) return !settleAt(agent, slotX, slotZ);
  let turn = turnBetween(bearingFrom(quarry, agent.x, agent.z), bearingFrom(quarry, slotX, slotZ));
  // For a slot on the far side it keeps to the way round that was checked.
  if (turn * agent.slotTurn < -2) turn += agent.slotTurn * FULL_TURN;
  const isRoundabout = Math.abs(turn) > DIRECT_ANGLE || (Math.abs(turn) > LINED_UP_ANGLE && isWayHeld(agent, quarry));
  if (isRoundabout && findLanePoint(agent, quarry, agent.node, agent.x, agent.z, turn)) {
    const radius = flatLength(lanePoint.x - quarry.anchor.x, lanePoint.z - quarry.anchor.z);
    agent.beyondAim = Math.abs(turn) * radius;
    return aimStraight(agent, lanePoint.x, lanePoint.z, -1, RING_STEPS);
  }
  agent.aimIsEnd = aimStraight(agent, slotX, slotZ, slotNode, RING_STEPS);
  return (
    agent.aimIsEnd ||
    aimStraight(agent, graph.x[slotNode] + graph.middleX, graph.z[slotNode] + graph.middleZ, slotNode, RING_STEPS)
  );
}

/** Whether one that is in its slot stands half way to this monster's. */
function isWayHeld(agent, { slotHolders }) {
  standBox(slotBox, agent, (agent.x + agent.slotX) / 2, agent.y, (agent.z + agent.slotZ) / 2);
  return slotHolders.some((holder) => holder.inSlot && overlapsSlot(holder, slotBox));
}

// ==== hunt/targets.mjs ====

// Whom a monster hunts: the nearest, but it does not flicker between two, and it answers whoever hurts it.

const LOOK_TICKS = 8;
/** It changes to a target that is nearer by both this share and these blocks. */
const SWITCH_SHARE = 0.7;
const SWITCH_BLOCKS = 2;
/** Once out of range, a target is lost when it has moved this share of the range. */
const ESCAPE_SHARE = 0.25;
/** Once out of sight, a target is lost when it is this far from where it was last seen. */
const SLIPPED_AWAY_BLOCKS = 2;
const PROVOKED_TICKS = 48;

function joinPack(agent, quarry) {
  const pack = quarry.packs.get(agent.kind) || new Pack(quarry, agent.kind, agent.way);
  quarry.packs.set(agent.kind, pack);
  pack.resize(1);
  return pack;
}

/** Also to be called when the monster's kind has changed, with the quarry that it has. */
function setQuarry(agent, quarry) {
  const before = agent.quarry;
  if (quarry === null && before === null) return;
  releaseSlot(agent);
  if (agent.pack) agent.pack.resize(-1);
  agent.quarry = quarry;
  agent.pack = quarry && joinPack(agent, quarry);
  agent.isWaitingForField = false;
  agent.failedGoals = -1;
  agent.thinkAt = 0;
  if (quarry === before) return;
  agent.windup = null;
  agent.hopeless = false;
  agent.queued = false;
  agent.targetIsOrdered = false;
  agent.bearingVersion = -1;
  agent.gap = Infinity;
  agent.turnUntil = LONG_AGO;
  agent.hitAt = game.tick;
  agent.struckAt = game.tick;
  if (quarry) noteSighting(agent, quarry);
  if (quarry && agent.errand && !agent.errand.ignoresTargets) agent.errand = null;
  if (!agent.errand) {
    forgetRoute(agent);
    if (agent.grounded) halt(agent);
  }
  if (!agent.alive) return;
  if (quarry && !before) for (const hook of hooks.cue) hook(agent, "notice");
  emit("target", { monster: agent.handle, target: quarry && quarry.entity });
}

function noteSighting(agent, { box }) {
  agent.seenAt = game.tick;
  agent.sighting.x = box.x;
  agent.sighting.y = box.y;
  agent.sighting.z = box.z;
}

function orderTarget(agent, entity) {
  if (!game.started) {
    hooks.start.push(() => agent.alive && orderTarget(agent, entity));
    return;
  }
  if (entity && !agent.unhurtable) agent.errand = null;
  agent.feared = null;
  setQuarry(agent, entity && quarryOf(entity));
  agent.targetIsOrdered = agent.quarry !== null;
}

/** Damage provokes a monster from any distance. Many maps name no attacker, and then its nearest prey is blamed. */
function provoke(agent, attacker) {
  if (!game.started || agent.targetIsOrdered) return;
  const quarry = culpritOf(agent, attacker);
  if (!quarry) return;
  const wasCalm = game.tick - agent.provokedAt > PROVOKED_TICKS;
  agent.provokedBy = quarry;
  agent.thinkAt = 0;
  if (agent.errand && agent.errand.ignoresTargets) return;
  if (quarry !== agent.quarry) {
    // It does not turn its back on someone in reach, or swing between two who both hit it.
    const isAtBlows = agent.inSlot && agent.quarry !== null && agent.quarry.entity.isPlayer;
    const isEngaged = agent.quarry !== null && !agent.hopeless && (isAtBlows || !wasCalm);
    if (isEngaged || !quarry.isFairGame) return;
    setQuarry(agent, quarry);
  }
  agent.provokedAt = game.tick;
  noteSighting(agent, quarry);
}

function culpritOf(agent, attacker) {
  const prey = quarriesMatching(agent.kind.targets);
  const isNamed = attacker && attacker !== agent.model;
  if (isNamed && (attacker.isPlayer || prey.some((quarry) => quarry.entity === attacker))) return quarryOf(attacker);
  return agent.quarry || nearestOf(agent, prey, Infinity, () => true);
}

function nearestOf(agent, candidates, range, isWanted) {
  let nearest = null;
  for (let index = 0; index < candidates.length; index++) {
    const quarry = candidates[index];
    if (!quarry.isFairGame || quarry === agent.quarry || quarry.entity === agent.model) continue;
    const distance = distanceBetween(agent, quarry.box);
    if (distance > range || !isWanted(agent, quarry)) continue;
    range = distance;
    nearest = quarry;
  }
  return nearest;
}

/** Whether there may be a route to somewhere that a target can be struck from. */
function mayGetAt(agent, quarry) {
  const pack = quarry.packs.get(agent.kind) || new Pack(quarry, agent.kind, agent.way);
  pack.refresh();
  return pack.mayReachFrom(agent.node);
}

function isNoticed(agent, quarry) {
  if (agent.mustSee && !hasClearLine(agent, quarry.box)) return false;
  if (hooks.ignore.some((ignores) => ignores(agent, quarry))) return false;
  // It leaves one target only for another that it can get at, and keeps away from one that has driven it off.
  return (agent.quarry === null && quarry !== agent.feared) || mayGetAt(agent, quarry);
}

function isLost(agent, quarry) {
  const { kind, followRange } = agent;
  const isInRange = distanceBetween(agent, quarry.box) <= followRange;
  if (isInRange && (!agent.mustSee || hasClearLine(agent, quarry.box))) noteSighting(agent, quarry);
  if (game.tick - agent.provokedAt <= kind.memoryTicks) return false;
  // Someone whom it hunts only for having hurt it.
  if (!quarriesMatching(kind.targets).includes(quarry)) return true;
  // A detour may lead far from a target that has not gone anywhere, and out of sight of it.
  const isOnItsWay = !agent.hopeless && kind.blocksPerTick > 0;
  const isForgotten = game.tick - agent.seenAt > kind.memoryTicks;
  const moved = distanceBetween(agent.sighting, quarry.box);
  if (agent.mustSee) return isForgotten && (!isOnItsWay || moved > SLIPPED_AWAY_BLOCKS);
  return !isInRange && (moved > ESCAPE_SHARE * followRange || (isForgotten && !isOnItsWay));
}

function chooseTarget(agent) {
  if (agent.quarry !== null && !agent.quarry.isFairGame) setQuarry(agent, null);
  else if (game.tick < agent.lookAt) return;
  if (agent.targetIsOrdered || !agent.alive) return;
  if (agent.quarry !== null && isLost(agent, agent.quarry)) setQuarry(agent, null);
  const { quarry } = agent;
  agent.lookAt = quarry === null ? 0 : game.tick + LOOK_TICKS;
  let range = agent.followRange;
  if (quarry !== null && !agent.hopeless) {
    if (game.tick - agent.provokedAt <= PROVOKED_TICKS) return;
    const distance = distanceBetween(agent, quarry.box);
    range = Math.min(range, distance * SWITCH_SHARE, distance - SWITCH_BLOCKS);
  }
  const nearest = nearestOf(agent, quarriesMatching(agent.kind.targets), range, isNoticed);
  if (nearest !== null && agent.alive) setQuarry(agent, nearest);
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
    let cost = -1;
    // Landmarks are spread over much memory, so for a near goal it pays to try without them.
    if (tollShare === 1 && isNear) cost = this.tryDescent(start, goal, inflation);
    if (tollShare === 1 && cost < 0) {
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
    const { graph, estimate, heap, cost, parent, met, goal, inflation, rate, tollShare } = this;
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

// ==== steer/ballistics.mjs ====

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

// ==== monster/gliding.mjs ====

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
function predictMotion(agent, look) {
  const { y, node, graph, moveX, moveZ } = agent;
  look.velocityX = moveX;
  look.velocityY = 0;
  look.velocityZ = moveZ;
  if (graph === null) return 0;
  const isAirborne = agent.velocityY !== 0 || agent.moveY > 0;
  if (!isAirborne && agent.grounded && graph.openSides[node] === ALL_SIDES) {
    if (Math.abs(moveX) < NEXT_CELL_SPEED && Math.abs(moveZ) < NEXT_CELL_SPEED) return 0;
  }
  if (moveX !== 0 && isSweepBlocked(agent, moveX, 0)) look.velocityX = 0;
  if (moveZ !== 0 && isSweepBlocked(agent, look.velocityX, moveZ)) look.velocityZ = 0;
  if (!isAirborne) return 0;
  const fall = nextFallSpeed(agent.drivenY);
  if (fall >= 0) {
    look.velocityY = node < 0 ? fall : clamp(graph.ceiling[node] - y - agent.height, 0, fall);
    return 0;
  }
  // While ticks are being skipped, a velocity stays in force for longer.
  const lead = CLIENT_LEAD_TICKS + Math.max(0, game.horizon - 2);
  const floor = node < 0 ? -Infinity : Math.min(y, graph.y[node]);
  const nextY = Math.max(y + fall, floor);
  const landing = floorAhead(agent, look, 1 + lead, Math.max(floor, nextY + fall * lead));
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

/** Given the body's own velocity, the model would go on into a wall that stops the body. */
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

// ==== monster/turning.mjs ====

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

// ==== monster/model.mjs ====

// The visible half of a monster. Turning a model enlarges its collision box until it jams in corridors, so the model
// collides with nothing and follows the proxy.

/** Half a mesh's height and its anchor, in its own voxels. The engine tells them only a tick after the mesh is set. */
const meshShapes = new Map();
/** The anchors of meshes that only props have worn. */
const propAnchors = new Map();
/** A difference below this comes from rounding, and not from a write by the map. */
const WRITE_TOLERANCE = 0.06;

class Look {
  constructor(model, heading) {
    this.model = model;
    this.mesh = model.mesh;
    /** The mesh that it has when no clip shows another. */
    this.plainMesh = model.mesh;
    /** Whether a clip is showing its last attack or its death. */
    this.isAnimated = false;
    this.heading = heading;
    this.turnSpeed = ZERO;
    /** The model's yaw as last written. */
    this.yaw = Number.NaN;
    this.cosine = 1;
    this.sine = 0;
    /** From the feet to the model's `position`, before turning. */
    this.offsetX = ZERO;
    this.offsetY = ZERO;
    this.offsetZ = ZERO;
    /** The part of `offsetY` that the `lift` setting gives. */
    this.lift = ZERO;
    this.measuredHeight = ZERO;
    this.meshSetAt = -1;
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
}

function showMesh(look, mesh) {
  const { model } = look;
  model.mesh = mesh;
  look.mesh = mesh;
  look.meshSetAt = currentTick();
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

function turnModel(agent) {
  const { look, kind } = agent;
  for (let tick = 0; tick < game.elapsed && look.heading !== agent.faceAngle; tick++) {
    turnTowards(look, agent.faceAngle, kind.radiansPerTick);
  }
}

function writeYaw({ look, model, kind }) {
  const yaw = look.heading + kind.facingRadians;
  if (yaw === look.yaw) return;
  look.yaw = yaw;
  setYaw(model, yaw);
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
function placeModel(agent) {
  const { look, model, kind } = agent;
  const { position, velocity } = model;
  if (kind.lift !== look.lift) {
    look.offsetY += kind.lift - look.lift;
    look.lift = kind.lift;
  }
  if (model.bounds.y !== look.measuredHeight && game.engineTick > look.meshSetAt) measureModel(look);
  writeYaw(agent);
  const wasMoving = look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0;
  const wasKicked = isKicked(look);
  const x = agent.x + look.offsetX * look.cosine - look.offsetZ * look.sine;
  const y = agent.y + look.offsetY + (wasKicked ? 0 : predictMotion(agent, look));
  const z = agent.z + look.offsetX * look.sine + look.offsetZ * look.cosine;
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
function strikePose(agent, colour, leanBlocks, ticks) {
  const { look, model } = agent;
  const { r, g, b, a } = model.meshColor;
  const [red, green, blue, alpha] = look.plainColour || [r, g, b, a];
  if (colour || look.plainColour) {
    const [tintRed, tintGreen, tintBlue] = colour || [1, 1, 1];
    model.meshColor.set(red * tintRed, green * tintGreen, blue * tintBlue, alpha);
  }
  look.plainColour = colour && [red, green, blue, alpha];
  if (leanBlocks !== 0 || look.isLeaning) {
    const lean = leanBlocks / model.meshScale.x;
    model.meshOffset.set(lean * Math.cos(agent.kind.facingRadians), 0, -lean * Math.sin(agent.kind.facingRadians));
  }
  look.isLeaning = leanBlocks !== 0;
  look.poseUntil = ticks > 0 ? game.tick + ticks : 0;
}

// ==== monster/life.mjs ====

// Health, death and removal. The model holds the one pool of health, and every way of changing it ends up here.

const CORPSE_TINT = [0.4, 0.4, 0.4];

/** The engine's own `destroy`, which the entity's has replaced. */
const destroyers = new WeakMap();
/** The tick on which each is to go. */
const corpses = new Map();
let delayedBlows = [];

function bringToLife(agent) {
  const { model, body } = agent;
  const { hurt } = model;
  const bornAt = currentTick();
  model.enableDamage = true;
  model.showHealthBar = true;
  model.maxHp = agent.hp;
  model.hp = agent.hp;
  destroyers.set(model, model.destroy.bind(model));
  destroyers.set(body, body.destroy.bind(body));
  answerForModel(agent.pair, agent.handle);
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
  if (agent.unhurtable) return null;
  const { attacker = null, damageType = "" } = options || {};
  return askAboutDamage({ monster: agent.handle, victim: agent.model, attacker, damage, damageType });
}

/** Acts on any change in its health, be it a `hurt` or a plain write to either entity. */
function noticeHealth(agent, options) {
  const { model } = agent;
  if (!agent.alive) return;
  agent.pair.settle();
  if (model.hp === agent.hp) return;
  const damage = agent.hp - model.hp;
  agent.hp = model.hp;
  // It is no wound if the engine rounds its health, or if the map lowers `maxHp` along with it.
  const isWound = model.hp <= 0 || (damage >= GRAIN && model.hp < model.maxHp - GRAIN);
  if (!isWound) return;
  const { attacker = null, damageType = "" } = options || {};
  agent.hurtAt = game.tick;
  agent.lastBlow = { attacker, damageType };
  emit("hurt", { monster: agent.handle, attacker, damage, damageType });
  // A handler may have healed it, even from 0.
  noticeHealth(agent);
  if (!agent.alive) return;
  if (model.hp <= 0) {
    die(agent);
    return;
  }
  for (const hook of hooks.cue) hook(agent, "hurt");
  for (const hook of hooks.hurt) hook(agent);
  if (agent.alive) provoke(agent, attacker);
}

function die(agent) {
  const { attacker, damageType } = agent.lastBlow;
  retire(agent, "dead");
  agent.look.isAnimated = false;
  for (const hook of hooks.cue) hook(agent, "die");
  strikePose(agent, agent.look.isAnimated ? null : CORPSE_TINT, 0, 0);
  agent.moveX = agent.moveY = agent.moveZ = agent.velocityY = 0;
  layStill(agent.model);
  // It stays a moment in any case: an entity that is destroyed in the pass in which it dies loses its own `onDie`.
  corpses.set(agent.model, currentTick() + agent.look.lingerTicks);
  emit("die", { monster: agent.handle, attacker, damageType });
}

/** Takes a monster out of the map with no death, and so with no reward. */
function removeAgent(agent) {
  // With no health left the engine raises `onDie` all the same. Maps often set `hp` to 0 and destroy in one go.
  if (agent.alive) agent.pair.settle();
  if (agent.model.hp <= 0) noticeHealth(agent);
  if (agent.model.hp <= 0 && agent.alive) die(agent);
  const wasAlive = agent.alive;
  if (wasAlive) retire(agent, "removed");
  destroyEntity(agent.model);
  if (wasAlive) emit("remove", { monster: agent.handle });
}

function retire(agent, state) {
  agent.alive = false;
  game.living--;
  setQuarry(agent, null);
  forgetRoute(agent);
  halt(agent);
  agent.errand = null;
  agent.windup = null;
  setState(agent, state, state);
  destroyEntity(agent.body);
  Promise.resolve().then(() => agent.pair.spareBody());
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

function makeWhole(agent, health) {
  agent.hp = agent.model.hp = agent.model.maxHp = storableHealth(health);
  agent.pair.showHealth();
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
    mergeColumns(solidColumn, terrain.solid, x, z, cells);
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
    addPlace(y, ceiling, 0, blockCostAt(graph, x, y - 1, z));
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
    /** Where the graph is wanted first. */
    this.focus = { x: 0, z: 0 };
    this.editedColumns = new Set();
    this.building = this.build();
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
    const { landmarks } = this.graph;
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

  /** The work without which routes would be wrong or missing. */
  advanceGraph() {
    if (this.repairing === null && this.editedColumns.size > 0) this.repairing = this.repair();
    if (this.repairing && this.repairing.next().done) this.repairing = null;
    if (this.building && this.building.next().done) this.building = null;
  }

  /** The work that only makes searches quicker. */
  advanceTables(elapsedTicks) {
    if (this.building || this.repairing) return;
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

// All the ways of moving, and what they share: the terrain, its edits and the furniture that stands on it.

/** Further ways are prepared when a monster first needs them. */
const WAYS_PREPARED_AHEAD = 8;
/** A body in the next cell clears furniture that pokes into its own by less than this. */
const FURNITURE_TOLERANCE = 0.09;

const navigation = {
  settings: [],
  ways: [],
  wayByIndex: new Map(),
  furniture: new Map(),
};

/** To be called while the script loads, before the map's own code can save a setter in a variable. */
function watchEdits() {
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
}

const furnitureBox = emptyBox();

let furnitureScannedAt = -Infinity;

/**
 * Fixed, colliding entities stop a body as blocks do. Nothing announces that one has come, gone or moved.
 * @param staleTicks A scan that is younger than this will do.
 */
function scanFurniture(staleTicks) {
  if (game.engineTick - furnitureScannedAt < staleTicks) return;
  furnitureScannedAt = game.engineTick;
  const found = new Map();
  const known = navigation.furniture;
  const changed = [];
  for (const entity of findEntities("*")) {
    if (!entity.fixed || !entity.collides || entity.isPlayer) continue;
    const cells = cellsOf(entity);
    const before = known.get(entity);
    const same =
      before && cells.low.every((low, axis) => low === before.low[axis] && cells.high[axis] === before.high[axis]);
    found.set(entity, cells);
    if (same) known.delete(entity);
    else changed.push(cells);
  }
  changed.push(...known.values());
  navigation.furniture = found;
  if (changed.length === 0) return;
  terrain.furniture.clear();
  for (const cells of found.values()) listUnderPatches(cells);
  for (const { low, high } of changed) {
    for (let z = low[2]; z < high[2]; z++) for (let x = low[0]; x < high[0]; x++) rereadColumn(x, z);
  }
}

function cellsOf(entity) {
  const { x, y, z, halfX, halfZ, height } = readEntityBox(entity, furnitureBox);
  const first = (edge) => Math.max(0, Math.floor(edge + FURNITURE_TOLERANCE));
  const end = (edge, size) =>
    Math.min(size, Math.ceil(edge - FURNITURE_TOLERANCE));
  // Nothing steps up by itself in Box3, so even a rug is in the way.
  const top = Math.min(terrain.sizeY, Math.ceil(y + height - 0.01));
  return {
    low: [first(x - halfX), first(y), first(z - halfZ)],
    high: [end(x + halfX, terrain.sizeX), top, end(z + halfZ, terrain.sizeZ)],
  };
}

function listUnderPatches(cells) {
  for (let z = cells.low[2] & ~15; z < cells.high[2]; z += 16) {
    for (let x = cells.low[0] & ~15; x < cells.high[0]; x += 16) {
      const listed = terrain.furniture.get(patchOf(x, z));
      if (listed) listed.push(cells);
      else terrain.furniture.set(patchOf(x, z), [cells]);
    }
  }
}

/** The size of the typed arrays that route finding holds. */
function navigationBytes() {
  const parts = new Set([terrain, ...terrain.layers, ...navigation.ways]);
  let bytes = 0;
  for (const part of parts) {
    for (const value of Object.values(part)) {
      if (ArrayBuffer.isView(value)) bytes += value.byteLength;
      else if (value && typeof value === "object" && !(value instanceof Map)) parts.add(value);
    }
  }
  return bytes;
}

// ==== monster/surroundings.mjs ====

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

// ==== monster/room.mjs ====

// Finds room for a body. One that starts inside a block or another body is thrown out hard, or falls through the map.

/** How far a crowd may spread from one point. */
const MOST_SPREAD = 32;
const SPARE_GAP = 0.05;

/** The nearest place connected to a point at which a body fits, over ground and apart from others; or null. */
function findRoom(kind, cells, point, self) {
  const size = { x: 0, y: 0, z: 0, halfX: kind.half[0], halfZ: kind.half[2], height: 2 * kind.half[1] };
  const box = emptyBox();
  const others = findEntities("*")
    .filter((entity) => entity.isPlayer || isLooseModel(entity))
    .map((entity) => readEntityBox(entity, emptyBox()));
  for (const agent of game.agents) if (agent.alive && agent !== self) others.push(agent);

  for (const y of [point.y, Math.ceil(point.y)]) {
    standBox(box, size, point.x, y, point.z);
    // One that is let go in the air must not land on another's head.
    const fall = dropHeight(box);
    if (fall < 0) continue;
    box.y -= fall;
    box.height += fall;
    if (others.every((other) => gapBetween(box, other) > SPARE_GAP)) return { x: point.x, y, z: point.z };
  }
  const start = nearestStand(size, cells, point);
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

// ==== monster/outside.mjs ====

// Respects what the map's own code does to a monster: a teleport, a throw, a change of health, a `destroy`.

/** The most speed that a crowd or a walking player gives a body, in blocks per tick. */
const JOSTLE_SPEED = 0.3;
const THROWN_TICKS = 6;
/**
 * Knock-back from every click would hold a monster off for ever. After this many in a fight it stands firm, until it
 * has attacked or some ticks have passed.
 */
const MOST_THROWS = 2;
const STEADY_TICKS = 48;

function noticeOutsideWrites(agent) {
  const { model, look } = agent;
  // `destroy` has been replaced, so this finds only a call to one that was saved before that.
  const isCheckDue = game.tick >= agent.thinkAt || game.paused;
  if (isCheckDue && (model.destroyed || agent.body.destroyed)) {
    removeAgent(agent);
    return;
  }
  if (model.hp !== agent.hp) noticeHealth(agent);
  if (!agent.alive) return;
  if (model.mesh !== look.mesh && model.mesh) adoptMesh(look);
  noteModelPosition(look);
  const { velocity } = model;
  const wasKicked = isKicked(look);
  const hasCoasted =
    isOnCourse(look, look.velocityX, look.velocityY, look.velocityZ) ||
    (wasKicked && isOnCourse(look, velocity.x, velocity.y, velocity.z));
  look.earlierSpeed = Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z);
  if (!hasCoasted) followModel(agent);
  if (wasKicked) {
    look.x = Number.NaN;
    throwAgent(agent, velocity.x, velocity.y, velocity.z);
    velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  } else {
    noticeThrownBody(agent);
  }
}

/** The map has given the model another mesh, which is to be measured, and shown between clips. */
function adoptMesh(look) {
  look.plainMesh = look.model.mesh;
  showMesh(look, look.plainMesh);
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

/** The map has moved the model, so the body goes there too. */
function followModel(agent) {
  const { look } = agent;
  const feet = {
    x: look.seenX - look.offsetX * look.cosine + look.offsetZ * look.sine,
    y: look.seenY - look.offsetY,
    z: look.seenZ - look.offsetX * look.sine - look.offsetZ * look.cosine,
  };
  look.x = Number.NaN;
  if (Number.isFinite(feet.x + feet.y + feet.z)) {
    if (!moveAgent(agent, feet)) teleport(agent, feet);
    return;
  }
  // The engine does not check positions. The model goes back to the body.
  agent.model.position.set(0, 0, 0);
  noteModelPosition(look);
}

/** Blocks and other bodies mostly take speed away. Speed that the script did not give is a throw. */
function noticeThrownBody(agent) {
  const { x, y, z } = agent.body.velocity;
  const gainX = Math.max(0, x - Math.max(0, agent.moveX), Math.min(0, agent.moveX) - x);
  const gainZ = Math.max(0, z - Math.max(0, agent.moveZ), Math.min(0, agent.moveZ) - z);
  if (gainX + gainZ < 0.1) return;
  const isTossed = y > Math.max(0, agent.drivenY) + 0.1;
  const isJostled = game.tick - agent.crowdedAt < 4 || agent.makeWayUntil > game.tick;
  const isThrow = isTossed || flatLength(gainX, gainZ) > (isJostled ? 2 * JOSTLE_SPEED : JOSTLE_SPEED);
  if (!isThrow || throwAgent(agent, x, y, z)) return;
  // It stands firm, but the engine may have carried it a step already.
  const { position } = agent.body;
  const isStep =
    flatLength(position.x - agent.x, position.z - agent.z) <= (flatLength(x, z) + agent.speed) * game.elapsed;
  if (isStep) position.set(agent.x, agent.y + agent.height / 2, agent.z);
}

/** Gives the body a velocity, in blocks per tick, and lets it slide for a moment. Returns false if it stands firm. */
function throwAgent(agent, x, y, z) {
  agent.pair.reclaimVectors();
  const { velocity } = agent.body;
  const isInFight = game.tick - Math.min(agent.thrownAt, agent.hurtAt) < STEADY_TICKS;
  if (!isInFight || agent.attackedAt > agent.thrownAt) agent.throws = 0;
  if (agent.thrownAt !== game.tick && ++agent.throws > MOST_THROWS) {
    velocity.set(agent.moveX, Math.min(velocity.y, Math.max(0, agent.drivenY)), agent.moveZ);
    return false;
  }
  velocity.set(x, y, z);
  agent.velocityX = x;
  agent.velocityY = y;
  agent.velocityZ = z;
  agent.thrownAt = game.tick;
  agent.thrownUntil = game.tick + THROWN_TICKS;
  agent.isSliding = false;
  agent.moveX = x;
  agent.moveZ = z;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
  return true;
}

/** Puts a monster at the nearest free place to a point. Returns false if there is none. */
function moveAgent(agent, point) {
  const feet = findRoom(agent.kind, navigation.settings[agent.kind.way].cells, point, agent);
  if (feet) teleport(agent, feet);
  return feet !== null;
}

function teleport(agent, feet) {
  agent.body.position.set(feet.x, feet.y + agent.height / 2, feet.z);
  agent.body.velocity.set(0, 0, 0);
  agent.x = feet.x;
  agent.y = feet.y;
  agent.z = feet.z;
  agent.node = -1;
  agent.grounded = false;
  startAfresh(agent);
}

/** Drops all that a monster had planned from the place where it was. */
function startAfresh(agent) {
  halt(agent);
  forgetRoute(agent);
  agent.manoeuvre = null;
  agent.wishX = 0;
  agent.wishZ = 0;
  agent.moveX = 0;
  agent.moveZ = 0;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.queued = false;
  agent.retryAt = 0;
  agent.thinkAt = 0;
  agent.placedAt = game.tick;
}

// ==== steer/crowd.mjs ====

// A snapshot of every body on this tick, filed in a grid. All monsters choose their velocity from the same snapshot,
// so the order in which they choose does not matter.

/** The grid wraps round, so bodies that are 128 blocks apart may share a cell. */
const GRID_SIDE = 64;
const GRID_CELL_BLOCKS = 2;
const PASSAGE_RANK = 1000;
const SLOT_RANK = 100;
const DEMANDING_TICKS = 4;

// The numbers in a body's record.
const AT_X = 0;
const AT_Z = 1;
const HALF_X = 2;
const HALF_Z = 3;
const FEET = 4;
const HEAD = 5;
const WISH_X = 6;
const WISH_Z = 7;
const MOVE_X = 8;
const MOVE_Z = 9;
/** Lower has the right of way. Mostly it is the blocks left to go. */
const RANK = 10;
/** 1 if it has been held up for so long that others must back off for it. */
const DEMANDS = 11;
const RECORD_SIZE = 12;

const crowd = {
  records: new Float64Array(64 * RECORD_SIZE),
  agents: [],
  monsterCount: 0,
  count: 0,
  widestHalf: 0.5,
  firstInCell: new Int32Array(GRID_SIDE * GRID_SIDE).fill(-1),
  nextInCell: new Int32Array(64),
  cellOf: new Int32Array(64),
};

function clearCrowd() {
  for (let index = 0; index < crowd.count; index++) crowd.firstInCell[crowd.cellOf[index]] = -1;
  crowd.agents.length = crowd.monsterCount;
  crowd.monsterCount = 0;
  crowd.count = 0;
  crowd.widestHalf = 0;
}

function gridCoordinate(blocks) {
  return Math.floor(blocks / GRID_CELL_BLOCKS);
}

function gridCell(column, row) {
  return (column & (GRID_SIDE - 1)) + (row & (GRID_SIDE - 1)) * GRID_SIDE;
}

/** Monsters are filed before players. */
function fileMonster(agent) {
  const { graph, node, borrowedRank } = agent;
  const record = fileBody(agent, agent.moveX, agent.moveZ);
  const { records } = crowd;
  // Whoever is inside a passage for one goes on, so that a file of monsters gets through before the way turns round.
  const isInPassage = node >= 0 && ((graph.openSides[node] & 3) === 0 || (graph.openSides[node] & 12) === 0);
  let rank = agent.remaining - (isInPassage ? PASSAGE_RANK : 0) - (agent.hasSlot ? SLOT_RANK : 0);
  // Of two that insist, the one that began first goes first.
  if (game.tick < agent.insistsUntil) rank = 2 * (agent.insistsUntil - game.tick - PASSAGE_RANK);
  const isDriven = borrowedRank < Infinity;
  records[record + RANK] = Math.min(rank, borrowedRank);
  records[record + WISH_X] = isDriven ? agent.drivenX : agent.wishX;
  records[record + WISH_Z] = isDriven ? agent.drivenZ : agent.wishZ;
  records[record + DEMANDS] = isDriven || game.tick - agent.movedAt > DEMANDING_TICKS ? 1 : 0;
  agent.borrowedRank = Infinity;
  agent.crowdIndex = crowd.monsterCount++;
  crowd.agents[agent.crowdIndex] = agent;
}

/**
 * For a monster of which nothing but its position has changed. Its record from the last tick is still in place, unless
 * one before it has gone.
 */
function refileMonster(agent) {
  if (crowd.agents[crowd.count] !== agent) {
    fileMonster(agent);
    return;
  }
  crowd.monsterCount++;
  fileRecord(crowd.count * RECORD_SIZE, agent, agent.moveX, agent.moveZ);
}

/** Files a body with the velocity that it had on the last tick, and returns where its record starts. */
function fileBody(box, moveX, moveZ) {
  const { count } = crowd;
  if (count === crowd.cellOf.length) {
    crowd.records = resized(crowd.records, 2 * count * RECORD_SIZE);
    crowd.nextInCell = resized(crowd.nextInCell, 2 * count);
    crowd.cellOf = resized(crowd.cellOf, 2 * count);
  }
  const { records } = crowd;
  const record = count * RECORD_SIZE;
  records[record + HALF_X] = box.halfX;
  records[record + HALF_Z] = box.halfZ;
  records[record + FEET] = box.y;
  records[record + HEAD] = box.y + box.height;
  records[record + WISH_X] = 0;
  records[record + WISH_Z] = 0;
  fileRecord(record, box, moveX, moveZ);
  return record;
}

function fileRecord(record, { x, z }, moveX, moveZ) {
  const { records } = crowd;
  const index = crowd.count++;
  const cell = gridCell(gridCoordinate(x), gridCoordinate(z));
  crowd.cellOf[index] = cell;
  crowd.nextInCell[index] = crowd.firstInCell[cell];
  crowd.firstInCell[cell] = index;
  crowd.widestHalf = Math.max(crowd.widestHalf, records[record + HALF_X], records[record + HALF_Z]);
  records[record + AT_X] = x;
  records[record + AT_Z] = z;
  records[record + MOVE_X] = moveX;
  records[record + MOVE_Z] = moveZ;
}

/** The index of a body that is where a monster would be if it stood at a point, or -1. */
function occupantAt(agent, x, y, z) {
  const { records, firstInCell, nextInCell } = crowd;
  const span = crowd.widestHalf + Math.max(agent.halfX, agent.halfZ);
  for (let row = gridCoordinate(z - span); row <= gridCoordinate(z + span); row++) {
    for (let cell = gridCoordinate(x - span); cell <= gridCoordinate(x + span); cell++) {
      for (let other = firstInCell[gridCell(cell, row)]; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const isOverX = Math.abs(records[record + AT_X] - x) < agent.halfX + records[record + HALF_X] - 0.1;
        const isOverZ = Math.abs(records[record + AT_Z] - z) < agent.halfZ + records[record + HALF_Z] - 0.1;
        const isLevel = records[record + HEAD] > y && records[record + FEET] < y + agent.height;
        if (isOverX && isOverZ && isLevel && other !== agent.crowdIndex) return other;
      }
    }
  }
  return -1;
}

// ==== steer/lips.mjs ====

// Box3 sweeps a standing body forwards and, by gravity, down. So if it overhangs a hole, gutter or dip, it meets the
// side of the far lip and is held there (measured). Just before such a lip a body is carried a little over the floor.

const LOWEST_SKIM = 0.02;
/** Any higher, it would no longer count as standing, nor fit under a roof of its own height. */
const HIGHEST_SKIM = 0.12;
/** Positions are read rounded. */
const LIP_MARGIN = 0.01;

/** The vertical velocity to write so that no lip catches the body: the one given, unless it must be more. */
function velocityOverLips(mover, velocityY) {
  const { x, y, z, halfX, halfZ } = mover;
  const floor = Math.floor(y + LIP_MARGIN);
  // While ticks are being skipped, it must stay clear through one in which nothing holds it up.
  const isWary = game.horizon > 2;
  const skim = isWary ? Math.min(HIGHEST_SKIM, LOWEST_SKIM + forces.pull) : LOWEST_SKIM;
  // And one that has begun to settle may be on the floor by the time that this write arrives.
  const isSettling = isWary && velocityY < 0 && y < floor + skim + LIP_MARGIN;
  const rise = Math.max(floor + skim - y, isSettling ? LIP_MARGIN : -Infinity);
  if (nextFallSpeed(velocityY) >= rise || ticksToLip(mover, game.horizon) >= game.horizon) return velocityY;
  const isHeldUp = isBoxBlocked(x - halfX, floor - 1, z - halfZ, x + halfX, floor, z + halfZ);
  return isHeldUp ? velocityToMove(rise) : velocityY;
}

/** For how many ticks, up to `most`, the body can go on as it is before it meets a lip. */
function ticksToLip(mover, most) {
  return Math.min(ticksToLipAlong(true, mover, most), ticksToLipAlong(false, mover, most));
}

function ticksToLipAlong(isX, { x, y, z, halfX, halfZ, moveX, moveZ }, most) {
  const move = isX ? moveX : moveZ;
  if (move === 0) return most;
  const sign = Math.sign(move);
  const speed = sign * move;
  const floor = Math.floor(y + LIP_MARGIN);
  const drift = (isX ? moveZ : moveX) * most;
  const firstRow = Math.floor((isX ? z - halfZ : x - halfX) + Math.min(0, drift) - LIP_MARGIN);
  const lastRow = Math.floor((isX ? z + halfZ : x + halfX) + Math.max(0, drift) + LIP_MARGIN);
  // Measured along the direction of travel, so that both directions are alike.
  const front = isX ? sign * x + halfX : sign * z + halfZ;
  for (let edge = Math.ceil(front - LIP_MARGIN); edge < front + speed * most + LIP_MARGIN; edge++) {
    const beyond = sign > 0 ? edge : -edge - 1;
    for (let row = firstRow; row <= lastRow; row++) {
      if (isFilled(isX, beyond - sign, floor - 1, row) || !isFilled(isX, beyond, floor - 1, row)) continue;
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

// ==== steer/drive.mjs ====

// Writes a monster's velocity to its body, with a jump where the way leads up. Nothing steps up by itself in Box3.

/** A jump peaks just over its ledge, because a window may leave only 0.2 over the body's head. */
const LEDGE_CLEARANCE = 0.07;
const SPARE_LIFT_TICKS = 4;

function jumpTo(agent, floor) {
  agent.liftY = floor;
  agent.liftUntil = game.tick + Math.ceil(ticksToRise(floor - agent.y)) + SPARE_LIFT_TICKS;
}

function driveBody(agent) {
  const { graph, node } = agent;
  if (agent.grounded && game.tick < agent.liftUntil && graph.y[node] >= agent.liftY) agent.liftUntil = 0;
  if (agent.grounded && agent.aim !== STILL && agent.manoeuvre === null && game.tick >= agent.liftUntil)
    considerJump(agent);
  // Set anew on every tick, which makes up for a ceiling that was in the way, for water and for skipped ticks.
  if (game.tick < agent.liftUntil) agent.moveY = launchSpeed(agent.liftY + LEDGE_CLEARANCE - agent.y);
  if (agent.aim === ALONG_LINE && agent.aimRises && agent.manoeuvre === null) waitBelowStep(agent);
  if (node >= 0 && graph.flags[node] & WET) for (const hook of hooks.wetDrive) hook(agent);

  const isRising = !Number.isNaN(agent.moveY);
  agent.drivenY = velocityOverLips(agent, isRising ? agent.moveY : agent.velocityY);
  const { drag, ownPull } = forces;
  const isMoving = agent.moveX !== 0 || agent.moveZ !== 0 || agent.velocityX !== 0 || agent.velocityZ !== 0;
  if (isRising || isMoving || ownPull > 0) {
    agent.body.velocity.set(agent.moveX / drag, agent.drivenY - ownPull / drag, agent.moveZ / drag);
  }
}

/**
 * A body that meets a step at a slant slides along its face, away from the line that was found to be safe. So in the
 * air it goes no further than the face.
 */
function waitBelowStep(agent) {
  const isLifting = game.tick < agent.liftUntil;
  if (isLifting ? agent.y >= agent.liftY : agent.grounded) return;
  const { x, z, halfX, halfZ } = agent;
  const feet = agent.y + (isLifting ? nextFallSpeed(agent.moveY) : 0) + 0.02;
  for (let halvings = 0; halvings < 3; halvings++) {
    const toX = x + agent.moveX;
    const toZ = z + agent.moveZ;
    if (
      !isBoxBlocked(toX - halfX + 0.01, feet, toZ - halfZ + 0.01, toX + halfX - 0.01, feet + 0.01, toZ + halfZ - 0.01)
    )
      return;
    agent.moveX /= 2;
    agent.moveZ /= 2;
  }
}

function considerJump(agent) {
  const { graph, wishX, wishZ, aimNode, node } = agent;
  const isHeldBack =
    game.tick - agent.crowdedAt <= 1 &&
    agent.moveX * wishX + agent.moveZ * wishZ < 0.3 * (wishX * wishX + wishZ * wishZ);
  if (isHeldBack || agent.speed === 0 || game.paused || game.tick < agent.stunUntil) return;
  // Furniture is lower than its node, so there may be a rise where the route knows of none.
  if (agent.y < graph.y[node] - 0.05 && game.tick - agent.movedAt > 3) jumpTo(agent, graph.y[node]);
  const floor = agent.aim === BY_MOVE ? graph.y[aimNode] : graph.y[node] + 1;
  if (!agent.aimRises || floor < agent.y + 0.02) return;
  // It takes off so as to reach the ledge near the top of its arc.
  const lead = Math.min(1, 0.03 + agent.speed * Math.max(1, ticksToRise(floor - agent.y) - 2));
  if (agent.aim === BY_MOVE ? isNearLedge(agent, lead) && isLandingFree(agent) : isStepAhead(agent, floor, lead))
    jumpTo(agent, floor);
}

/** Whether the monster can jump to its aim. If someone stands there, it waits as it would behind them on level ground. */
function isLandingFree(agent) {
  const occupant = occupantAt(agent, agent.aimX, agent.graph.y[agent.aimNode], agent.aimZ);
  const other = occupant >= 0 && occupant < crowd.monsterCount ? crowd.agents[occupant] : null;
  // One that is walking on will be gone in time.
  if (other === null || (other.aim !== STILL && game.tick - other.movedAt < 3)) return true;
  agent.blocker = other;
  agent.touched = other;
  agent.crowdedAt = game.tick;
  return false;
}

function isNearLedge({ graph, alongX, aimX, aimZ, x, z, halfX, halfZ }, lead) {
  const toFace =
    alongX !== 0 ? Math.abs(aimX - x) - 1 + graph.middleX - halfX : Math.abs(aimZ - z) - 1 + graph.middleZ - halfZ;
  const slack = alongX !== 0 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return toFace <= lead + slack / 2;
}

function isStepAhead({ aimX, aimZ, x, z, halfX, halfZ }, floor, lead) {
  const share = Math.min(1, lead / flatLength(aimX - x, aimZ - z));
  const aheadX = x + (aimX - x) * share;
  const aheadZ = z + (aimZ - z) * share;
  return isBoxBlocked(
    aheadX - halfX + 0.01,
    floor - 0.5,
    aheadZ - halfZ + 0.01,
    aheadX + halfX - 0.01,
    floor,
    aheadZ + halfZ - 0.01,
  );
}

// ==== steer/orca.mjs ====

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

// ==== steer/ground.mjs ====

// The limits that walls and ledges put on a monster that gives way. It may leave level ground as far as its own route
// does, and no further.

/** How far a crowd may push a body over an edge before it steps back. */
const JOSTLED_OVERHANG = 0.15;

/** How far the body can go towards one of the first four sides and stay on level ground, up to the end of the next cell. */
function roomTowards({ graph, node, x, z, halfX, halfZ, borrowedRank }, side) {
  const offCentre = side < 2 ? x - graph.middleX - graph.x[node] : z - graph.middleZ - graph.z[node];
  const slack = side < 2 ? graph.middleX - halfX : graph.middleZ - halfZ;
  const isOpen = (graph.openSides[node] >> side) & 1 || (borrowedRank < Infinity && isStepDown(graph, node, side));
  return slack + (isOpen ? 1 : 0) + (side & 1 ? offCentre : -offCentre);
}

/** One that is driven back may go down a step that it can climb again. Otherwise nobody could give way on stairs. */
function isStepDown(graph, node, side) {
  const beside = strideFrom(graph, node, SIDE_X[side], SIDE_Z[side]);
  return beside >= 0 && graph.y[beside] < graph.y[node];
}

function addGroundPlanes(agent) {
  if (agent.graph.openSides[agent.node] === ALL_SIDES && agent.speed * game.horizon < 1) return;
  for (let side = 0; side < 4; side++) {
    const sign = side & 1 ? -1 : 1;
    const most = Math.max(0, sign * (side < 2 ? agent.wishX : agent.wishZ), roomTowards(agent, side) / game.horizon);
    if (most < agent.speed) addPlane(side < 2 ? -sign : 0, side < 2 ? 0 : -sign, -most, false);
  }
}

/**
 * Two open sides may have a hole on the diagonal between them. If a velocity leads there, this rules out the half of
 * it that is wanted less, and returns true.
 */
function closeCorner({ graph, node, x, z, wishX, wishZ }, moveX, moveZ) {
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  if ((graph.openSides[node] >> diagonal) & 1 || (moveX * wishX > 0 && moveZ * wishZ > 0)) return false;
  const leavesX = Math.abs(x + game.horizon * moveX - graph.middleX - graph.x[node]) > 0.5;
  const leavesZ = Math.abs(z + game.horizon * moveZ - graph.middleZ - graph.z[node]) > 0.5;
  if (!leavesX || !leavesZ) return false;
  if (moveX * wishX < moveZ * wishZ) addPlane(-Math.sign(moveX), 0, 0, false);
  else addPlane(0, -Math.sign(moveZ), 0, false);
  return true;
}

/**
 * A crowd can nudge a body out over a ledge, or into ground that it shuns, a little at a time. It steps back, and once
 * its middle is over the edge it does nothing else.
 */
function stepBackFromEdge(agent) {
  const { graph, node, aim } = agent;
  if (graph.openSides[node] === ALL_SIDES) return;
  const offX = agent.x - graph.middleX - graph.x[node];
  const offZ = agent.z - graph.middleZ - graph.z[node];
  const isJostled = aim === STILL ? !agent.inSlot : aim !== BY_MOVE && game.tick - agent.crowdedAt <= 1;
  const mostX = isJostled ? Math.min(0.5, graph.middleX - agent.halfX + JOSTLED_OVERHANG) : 0.5;
  const mostZ = isJostled ? Math.min(0.5, graph.middleZ - agent.halfZ + JOSTLED_OVERHANG) : 0.5;
  // Two open sides may have a hole on the diagonal between them. A line that it walks undisturbed has been checked.
  const isOverCorner =
    (aim === STILL || game.tick - agent.crowdedAt <= game.horizon) &&
    Math.min(Math.abs(offX), Math.abs(offZ)) > 0.5 &&
    !(aim === BY_MOVE && graph.y[agent.aimNode] < graph.y[node]) &&
    strideFrom(graph, node, Math.sign(offX), Math.sign(offZ)) < 0;
  const isOverX = isOverCorner || (Math.abs(offX) > mostX && isEdge(agent, Math.sign(offX), 0));
  const isOverZ = isOverCorner || (Math.abs(offZ) > mostZ && isEdge(agent, 0, Math.sign(offZ)));
  if ((isOverX && Math.abs(offX) > 0.5) || (isOverZ && Math.abs(offZ) > 0.5)) agent.moveX = agent.moveZ = 0;
  if (isOverX) agent.moveX = clamp(-offX / game.horizon, -agent.speed, agent.speed);
  if (isOverZ) agent.moveZ = clamp(-offZ / game.horizon, -agent.speed, agent.speed);
}

function isEdge({ graph, node, aim, aimNode, alongX, alongZ }, sideX, sideZ) {
  // One that has stopped for a moment on the brink of its drop still means to take it.
  const isMeant = alongX === sideX && alongZ === sideZ && (aim === BY_MOVE || graph.y[aimNode] < graph.y[node]);
  return !isMeant && strideFrom(graph, node, sideX, sideZ) < 0;
}

/** Whether a body sticks out of its cells where level ground ends. */
function isOverhanging(agent) {
  return [0, 1, 2, 3].some((side) => roomTowards(agent, side) < -JOSTLED_OVERHANG);
}

// ==== steer/recovery.mjs ====

// Notices a monster that is getting nowhere, is buried, has fallen off the map or is trapped, and frees it.

const LOWEST_Y = -4;
const STEP_OFF_SPEED = 0.2;
const STALL_TICKS = 10;
const ASK_FOR_WAY_TICKS = 6;
/** How long it tries to walk round those who stand. */
const ROUNDABOUT_TICKS = 24;
const DEADLOCK_TICKS = 64;
const MAKING_WAY_TICKS = 8;
const CAREFUL_TICKS = 32;
const ADRIFT_TICKS = 24;
const STALLS_BEFORE_MOVING = 4;

/** For a monster that is on no node. */
function rescueIfLost(agent) {
  const { x, y, z, halfX, halfZ, height } = agent;
  const inset = Math.min(halfX, halfZ, height / 2) * 0.9;
  if (!(y > LOWEST_Y) || !Number.isFinite(x + z)) {
    rescue(agent, "fell", [agent.home]);
  } else if (
    isBoxBlocked(
      x - halfX + inset,
      y + inset,
      z - halfZ + inset,
      x + halfX - inset,
      y + height - inset,
      z + halfZ - inset,
    )
  ) {
    rescue(agent, "buried", [{ x, y: Math.ceil(y), z }, agent.home]);
  } else if (agent.perchedTicks > ADRIFT_TICKS && !agent.way.building && game.tick - agent.placedAt > ADRIFT_TICKS) {
    const node = nodeNear(agent.graph, agent);
    rescue(agent, "blocked", node >= 0 ? [feetAt(agent.graph, node), agent.home] : [agent.home]);
  }
}

/** Bodies can stand on each other. One that has come to rest on a head walks until it drops off. */
function stepOffOthers(agent) {
  const { graph } = agent;
  if (agent.manoeuvre !== null || graph.flags[agent.node] & AFLOAT) return;
  const endsAt = game.tick + STALL_TICKS;
  const side = Math.floor(random() * 4);
  agent.manoeuvre = () => {
    if (
      agent.perchedTicks === 0 ||
      agent.node < 0 ||
      game.tick > endsAt ||
      ((graph.openSides[agent.node] >> side) & 1) === 0
    )
      return false;
    agent.wishX = SIDE_X[side] * STEP_OFF_SPEED;
    agent.wishZ = SIDE_Z[side] * STEP_OFF_SPEED;
    return true;
  };
}

/** Moves a monster to the first of some places that has room, or removes it. */
function rescue(agent, reason, places) {
  const removed = !places.some((place) => moveAgent(agent, place));
  agent.trappedSince = Infinity;
  agent.stalls = 0;
  emit("stuck", { monster: agent.handle, reason, removed });
  if (removed) removeAgent(agent);
}

/** For a monster that is trying to move. */
function watchProgress(agent) {
  const { quarry } = agent;
  if (agent.y < agent.lowestExpected - 0.5) takeCare(agent);
  if (quarry !== null) agent.leastRemaining += (Math.abs(quarry.velocityX) + Math.abs(quarry.velocityZ)) * game.elapsed;
  if (agent.remaining < agent.leastRemaining - 0.25) {
    if (agent.leastRemaining < Infinity) {
      agent.gainedAt = game.tick;
      agent.stalls = 0;
    }
    agent.leastRemaining = agent.remaining;
  }
  const hasChangedLevel = agent.y < agent.markY - 0.5 || (agent.grounded && agent.y > agent.markY + 0.5);
  if (
    hasChangedLevel ||
    Math.abs(agent.x - agent.markX) + Math.abs(agent.z - agent.markZ) > Math.min(0.4, 2.5 * agent.speed)
  ) {
    agent.markY = agent.grounded ? agent.y : Math.min(agent.y, agent.markY);
    agent.markX = agent.x;
    agent.markZ = agent.z;
    agent.movedAt = game.tick;
  }
  const stalledTicks = game.tick - agent.movedAt;
  if (game.tick - agent.crowdedAt < STALL_TICKS) {
    if (stalledTicks >= ASK_FOR_WAY_TICKS || game.tick - agent.gainedAt >= ROUNDABOUT_TICKS) askForWay(agent);
    if (agent.touched !== null) squeezeIfDeadlocked(agent, agent.touched);
  } else if (
    stalledTicks >= STALL_TICKS + (game.tick < agent.liftUntil ? agent.liftUntil - game.tick : 0) &&
    agent.grounded
  )
    unstick(agent);
  // Going to and fro is no stall, and gets it no further.
  else if (game.tick - Math.max(agent.gainedAt, agent.carefulUntil) > DEADLOCK_TICKS) takeCare(agent);
}

/** Those who stand about make way for one that has business beyond them. */
function askForWay({ blocker, state, hasSlot, quarry, hopeless }) {
  if (blocker === null || blocker.aim !== STILL || blocker.hasSlot) return;
  const isQueueing =
    !hasSlot && state !== "wait" && quarry !== null && blocker.quarry === quarry && blocker.state === "wait";
  if (isQueueing && (hopeless || !blocker.hopeless)) return;
  blocker.makeWayUntil = game.tick + MAKING_WAY_TICKS;
  blocker.coastingTicks = 0;
}

/**
 * Two files that meet in a winding passage for one may be unable to back out. As a last resort, two that are face to
 * face change places. So does an idle one that has been asked to make way and cannot.
 */
function squeezeIfDeadlocked(agent, other) {
  const isOnARoll = game.tick - agent.squeezedAt < DEADLOCK_TICKS;
  const patience = isOnARoll ? ASK_FOR_WAY_TICKS : DEADLOCK_TICKS;
  if (game.tick - Math.max(agent.gainedAt, agent.squeezedAt) < patience || !other.alive) return;
  const isInTheWay =
    other.aim === STILL
      ? other.quarry === null && other.kind.blocksPerTick > 0 && game.tick < other.makeWayUntil
      : (other.aimX - other.x) * (agent.x - other.x) + (other.aimZ - other.z) * (agent.z - other.z) > 0;
  // Those after one target jostle without gaining whenever it runs.
  const isJostling =
    other.quarry !== null && other.quarry === agent.quarry && game.tick - agent.movedAt < DEADLOCK_TICKS;
  if (!isInTheWay || isJostling || !agent.grounded || !other.grounded || !fitsAt(agent, other) || !fitsAt(other, agent))
    return;
  if (isOverhanging(agent) || isOverhanging(other)) return;
  const { x, y, z } = agent;
  teleport(agent, { x: other.x, y: other.y, z: other.z });
  teleport(other, { x, y, z });
  agent.squeezedAt = game.tick;
  other.squeezedAt = game.tick;
}

function fitsAt({ halfX, halfZ, height }, { x, y, z }) {
  return !isBoxBlocked(x - halfX + 0.02, y + 0.02, z - halfZ + 0.02, x + halfX - 0.02, y + height, z + halfZ - 0.02);
}

/** After a mishap it takes its route one move at a time for a while, or the same shortcut would fail the same way. */
function takeCare(agent) {
  agent.carefulUntil = game.tick + CAREFUL_TICKS;
  agent.slotBanUntil = agent.carefulUntil;
}

/**
 * Something that the route does not know of is in the way: a loose entity, or a block that was set by code that ran
 * before this script.
 */
function unstick(agent) {
  const { graph, node } = agent;
  agent.movedAt = game.tick;
  takeCare(agent);
  agent.thinkAt = 0;
  forgetRoute(agent);
  for (let z = graph.z[node] - 1; z <= graph.z[node] + graph.way.cells[2]; z++) {
    for (let x = graph.x[node] - 1; x <= graph.x[node] + graph.way.cells[0]; x++) rereadColumn(x, z);
  }
  if (++agent.stalls >= STALLS_BEFORE_MOVING) rescue(agent, "blocked", [feetAt(graph, node), agent.home]);
  else if (agent.stalls > 1) jumpTo(agent, agent.y + Math.min(1, Math.max(0.2, graph.way.climb)));
}

/** A monster in a small place that it can neither hunt from nor leave goes back to where it spawned. */
function rescueIfTrapped(agent) {
  const { graph, node, kind } = agent;
  const isConfined =
    graph.regions !== null && (graph.regions.sizeAround(node) < PIT_SIZE || graph.flags[node] & SHUNNED);
  const isBusy = agent.aim !== STILL || (agent.quarry !== null && !agent.hopeless) || game.tick - agent.attackedAt < 64;
  const home = kind.trappedTicks === null || !isConfined || isBusy ? -1 : nodeNear(graph, agent.home);
  if (home < 0 || mayReach(graph, node, home)) {
    agent.trappedSince = Infinity;
    return;
  }
  agent.trappedSince = Math.min(agent.trappedSince, game.tick);
  if (game.tick - agent.trappedSince >= (kind.trappedTicks || 0)) rescue(agent, "trapped", [agent.home]);
}

// ==== steer/errands.mjs ====

// Walking to a fixed place: where the map sent it, home, a patrol's next stop, or out of harm's way.

/** After an edit, a monster looks for a better route no more often than this. */
const REPLAN_TICKS = 6;
const EXPLORE_STEPS = 3000;
const GIVE_UP_TICKS = 160;

function startErrand(agent, errand) {
  agent.errand = errand;
  agent.lastDestination = errand.to;
  agent.unhurtable = false;
  agent.queued = false;
  agent.thinkAt = 0;
  agent.gainedAt = game.tick;
  agent.leastRemaining = Infinity;
  forgetRoute(agent);
  setState(agent, errand.state, errand.reason);
}

function endErrand(agent, errand, arrived) {
  agent.errand = null;
  halt(agent);
  forgetRoute(agent);
  setState(agent, "idle", arrived ? "arrived" : "no-route");
  errand.finish(arrived);
}

function runErrand(agent, errand) {
  const { graph } = agent;
  setState(agent, errand.state, errand.reason);
  if (isCrowdedOut(agent, errand.to)) {
    endErrand(agent, errand, true);
    return;
  }
  const isStale = agent.plannedVersion !== graph.version && game.tick - agent.plannedAt >= REPLAN_TICKS;
  // It keeps to its old route while it waits for a new one, or endless edits would hold it still.
  const wantsNewRoute = isStale && agent.request === null;
  // Progress is measured afresh on each route, so the little that a slow monster has made on this one counts now.
  if (wantsNewRoute && agent.remaining < agent.leastRemaining && agent.aim !== STILL) agent.gainedAt = game.tick;
  let progress = wantsNewRoute ? "lost" : followRoute(agent);
  if (wantsNewRoute || (progress === "lost" && agent.request === null && !agent.routeFailed)) {
    planErrand(agent, errand);
    progress = followRoute(agent);
  }
  const isMapKnown = !agent.way.building && !agent.way.repairing && agent.plannedVersion === graph.version;
  const isStuck =
    progress === "following" &&
    game.tick - agent.gainedAt > GIVE_UP_TICKS / Math.min(1, 8 * agent.speed + 0.1) &&
    game.tick - agent.crowdedAt > GIVE_UP_TICKS;
  if (
    agent.kind.blocksPerTick === 0 ||
    isStuck ||
    agent.routeLength > (errand.longestRoute || Infinity) ||
    (agent.routeFailed && isMapKnown)
  )
    endErrand(agent, errand, false);
  else if (progress === "lost") halt(agent);
  else if (progress === "ended" && settleNear(agent, errand)) endErrand(agent, errand, true);
}

function planErrand(agent, { to, rate }) {
  const { graph } = agent;
  agent.leastRemaining = Infinity;
  if (rate) {
    requestRoute(agent, true, (search, start) => search.explore(start, to, 0, rate, EXPLORE_STEPS));
    return;
  }
  const goal = nodeNear(graph, to);
  if (goal >= 0 && mayReach(graph, agent.node, goal)) {
    requestRoute(agent, true, (search, start) => search.seek(start, goal, NEAR_BEST));
    return;
  }
  forgetRoute(agent);
  agent.routeFailed = true;
  agent.plannedVersion = graph.version;
}

function settleNear(agent, { to, rate }) {
  const middle = feetAt(agent.graph, agent.node);
  const isInCell = !rate && Math.abs(to.x - middle.x) <= 0.5 && Math.abs(to.z - middle.z) <= 0.5;
  const fits =
    isInCell &&
    fitsAt(agent, { x: to.x, y: middle.y, z: to.z }) &&
    canWalkLine(agent, agent.node, middle.x, middle.z, to.x, to.z, 0);
  // Just inside the cell, so that arriving does not count as leaving the route.
  const share = fits ? 0.9 : 0;
  return settleAt(agent, middle.x + share * (to.x - middle.x), middle.z + share * (to.z - middle.z));
}

/** Many that are sent to one place cannot all stand on it. Next to those who came first is near enough. */
function isCrowdedOut(agent, to) {
  const { blocker } = agent;
  if (game.tick - agent.gainedAt < 12 || game.tick - agent.crowdedAt > 2) return false;
  if (agent.remaining < 2 * Math.max(agent.halfX, agent.halfZ) + 1) return true;
  return (
    blocker !== null && !blocker.errand && !!blocker.lastDestination && distanceBetween(blocker.lastDestination, to) < 2
  );
}

// ==== monster/handle.mjs ====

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

class Monster {
  constructor(agent) {
    agentByHandle.set(this, agent);
    this.kind = agent.kind.name;
    this.entity = agent.model;
    this.body = agent.body;
    /** The boss that called it up. */
    this.summoner = null;
  }

  get hp() {
    const { alive, pair } = agentOf(this);
    if (alive) pair.shareHealth();
    return this.entity.hp;
  }

  set hp(hp) {
    this.entity.hp = storableHealth(checkNumber("hp", hp, -LARGEST_HEALTH_ARGUMENT, LARGEST_HEALTH_ARGUMENT));
    const { alive, pair } = agentOf(this);
    if (alive) pair.showHealth();
  }

  get target() {
    const { quarry } = agentOf(this);
    return quarry && quarry.entity;
  }

  get state() {
    const agent = agentOf(this);
    if (agent.alive && game.tick < agent.stunUntil) return "stunned";
    return agent.windup ? "attack" : agent.state;
  }

  /** Where its feet are. */
  get position() {
    const { x, y, z } = agentOf(this);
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
      if (arrived) agent.home = this.position;
      emit(arrived ? "arrive" : "unreachable", { monster: this, position: to });
    };
    startErrand(agent, { to, state: "walk", reason: "sent", ignoresTargets: true, finish });
  }

  /** Makes it hunt an entity at any distance. With null it chooses for itself again. */
  setTarget(target) {
    const entity = target === null ? null : shownEntity(checkEntity("setTarget", target));
    checkArgument("setTarget", target, entity !== this.entity);
    if (agentOf(this).alive) orderTarget(agentOf(this), entity);
  }

  /** @param factor Multiplies its speed. */
  slow(factor, seconds) {
    const agent = agentOf(this);
    const until = tickAfter("slow", seconds);
    agent.slowFactor = checkNumber("slow", factor, 0, MOST_SPEED_FACTOR);
    agent.slowUntil = until;
    agent.coastingTicks = 0;
  }

  stun(seconds) {
    const agent = agentOf(this);
    agent.stunUntil = Math.max(agent.stunUntil, tickAfter("stun", seconds));
    agent.windup = null;
    agent.manoeuvre = null;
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
    const { graph, aim, aimX, aimZ, aimNode, hasSlot, slotNode } = agent;
    const route = aim === STILL ? [] : [{ x: aimX, y: graph.y[aimNode], z: aimZ }];
    const onRoute = aim !== STILL && !hasSlot ? agent.route.slice(agent.leg + 1, agent.routeLength) : [];
    for (const node of onRoute) if (node !== aimNode) route.push(feetAt(graph, node));
    const slot = hasSlot ? { x: agent.slotX, y: graph.y[slotNode], z: agent.slotZ } : null;
    return { state: this.state, reason: agent.reason, heading: agent.look.heading, route, slot };
  }
}

// ==== monster/guard.mjs ====

// The moments at which the map's code may just have written to a monster. Settling its entities at the end of each pass
// keeps a harmful write from ever reaching the engine.

/** The most that gravity or a crowd adds to a body's own move, in blocks per tick. */
const DRIFT_SPEED = 0.3;
/** A body that rests against a block is not this deep in it. */
const WALL_INSET = 0.05;

function guardMonsters() {
  // The first pass has no tick, and loading is no pass at all.
  atEndOfPass(1, settleAfterPass);
  hooks.spawn.push((agent) => game.started || Promise.resolve().then(() => agent.alive && agent.pair.settle()));
  hooks.tick.push(() => atEndOfPass(game.elapsed, settleAfterPass));
  afterHandlers.push(({ monster }) => settleMonster(monster));
  // So that each of two hits in one tick, one on either entity, starts from the health that the other left.
  everyClick(({ entity }) => settleMonster(monsterOf(entity)));
  everyPress(({ raycast }) => settleMonster(raycast && raycast.hitEntity && monsterOf(raycast.hitEntity)));
}

/** For what earlier handlers have written in this pass, and for what came too late in the last one. */
function settleBeforeTick() {
  for (const agent of game.agents) {
    const { pair } = agent;
    const wasSolid = pair.model.collides;
    pair.unwrapHealth();
    pair.shareHealth();
    pair.reclaimVectors();
    // Either could be taken for furniture. The rest of their physics can wait for the end of the pass.
    if (wasSolid || pair.body.fixed) pair.restorePhysics();
    if (wasSolid) undoShove(agent);
  }
}

/** A model that has been solid for a step has pushed the body out of itself, even into a wall. */
function undoShove(agent) {
  const { body, model, moveX, drivenY, moveZ } = agent;
  const { x, y, z } = body.position;
  const middleY = agent.y + agent.height / 2;
  const moved = Math.abs(x - agent.x) + Math.abs(y - middleY) + Math.abs(z - agent.z);
  const ownMove = (Math.abs(moveX) + Math.abs(drivenY) + Math.abs(moveZ) + DRIFT_SPEED) * game.elapsed;
  const isTeleport = moved > ownMove + (agent.height / 2 + model.bounds.y) * game.elapsed;
  const [spanX, spanY, spanZ] = agent.kind.half.map((half) => half - WALL_INSET);
  const isInBlock = isBoxBlocked(x - spanX, y - spanY, z - spanZ, x + spanX, y + spanY, z + spanZ);
  if (isTeleport || (moved <= ownMove && !isInBlock)) return;
  body.position.set(agent.x, middleY, agent.z);
  body.velocity.set(0, 0, 0);
}

function settleAfterPass() {
  for (const { alive, pair } of game.agents) {
    if (!alive) continue;
    pair.settle();
    pair.spareBody();
  }
}

function settleMonster(monster) {
  const agent = monster && agentOf(monster);
  if (agent && agent.alive) agent.pair.settle();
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
/** The most that a knock-back lifts its victim, in blocks per tick. */
const MOST_LIFT = 0.4;
const victimBox = emptyBox();

const attacks = [];

function canAttackFrom(agent, from, target) {
  for (const attack of attacks) if (attack.timing(agent.kind) && attack.canHit(agent, from, target)) return true;
  return false;
}

function isFacing(agent, { x, z, halfX, halfZ }) {
  const isOverhead = Math.abs(x - agent.x) < halfX && Math.abs(z - agent.z) < halfZ;
  const turn = turnBetween(agent.look.heading, Math.atan2(z - agent.z, x - agent.x));
  return isOverhead || Math.abs(turn) <= FACING_TOLERANCE;
}

function fight(agent, quarry) {
  if (agent.windup === null) beginAttack(agent, quarry);
  const attack = agent.windup;
  if (attack === null || game.tick < agent.landsAt) return;
  agent.windup = null;
  agent.attackedAt = game.tick;
  if (!agent.look.isAnimated) strikePose(agent, null, STRIKE_LEAN, STRIKE_TICKS);
  attack.land(agent, quarry);
}

/** Attacks are tried in rotation, or one with a short cooldown would shut out the others. */
function beginAttack(agent, quarry) {
  const { box } = quarry;
  for (let tried = 0; tried < attacks.length; tried++) {
    const index = (agent.nextAttack + tried) % attacks.length;
    const attack = attacks[index];
    const timing = attack.timing(agent.kind);
    if (timing === null || game.tick < agent.readyAt[index]) continue;
    const isWanted = attack.isWanted ? attack.isWanted(agent, quarry) : attack.canHit(agent, agent, box);
    if (!isWanted) continue;
    agent.faceAngle = Math.atan2(box.z - agent.z, box.x - agent.x);
    if (attack.needsFacing && !isFacing(agent, box)) return;
    const { windupTicks, cooldownTicks = 0 } = timing;
    if (!takeTurn(agent, quarry, windupTicks, cooldownTicks)) return;
    agent.windup = attack;
    agent.nextAttack = index + 1;
    agent.landsAt = game.tick + windupTicks;
    agent.readyAt[index] = game.tick + cooldownTicks;
    agent.look.isAnimated = false;
    for (const hook of hooks.cue) hook(agent, "attack");
    if (!agent.look.isAnimated) strikePose(agent, WINDUP_TINT, WINDUP_LEAN, windupTicks + 1);
    if (attack.warn) attack.warn(agent);
    return;
  }
}

/** With `max_attackers`, those who are able to strike queue for a turn, and hold it until they could strike again. */
function takeTurn(agent, quarry, windupTicks, cooldownTicks) {
  const most = agent.kind.ring.maxAttackers;
  if (most === null) return true;
  agent.askedForTurnAt = game.tick;
  quarry.turnHolders = quarry.turnHolders.filter(
    (holder) =>
      holder.quarry === quarry && game.tick < holder.turnUntil && canAttackFrom(holder, holder, quarry.footing),
  );
  quarry.turnQueue = quarry.turnQueue.filter(
    (waiter) => waiter.quarry === quarry && game.tick - waiter.askedForTurnAt <= game.elapsed,
  );
  if (quarry.turnHolders.includes(agent)) return true;
  if (!quarry.turnQueue.includes(agent)) quarry.turnQueue.push(agent);
  const place = quarry.turnQueue.indexOf(agent);
  if (place > 0 || quarry.turnHolders.length >= most) return false;
  quarry.turnQueue.splice(place, 1);
  quarry.turnHolders.push(agent);
  agent.turnUntil = game.tick + Math.max(windupTicks + 1, cooldownTicks);
  return true;
}

/** Hurts a victim, and throws it in a direction if the blow has a knock-back. */
function dealBlow(agent, victim, blow, awayX, awayZ) {
  if (isSheltered(readEntityBox(victim, victimBox))) return;
  const { damageType, knockbackPerTick } = blow;
  const monster = agent.handle;
  const attacker = agent.model;
  const damage = askAboutDamage({ monster, victim, attacker, damage: blow.damage * agent.damageFactor, damageType });
  agent.hitAt = game.tick;
  if (damage === null) return;
  if (!victim.enableDamage) reportOnce("cannotDamage", { name: victim.isPlayer ? "player" : victim.id || victim.mesh });
  victim.hurt(damage, { attacker, damageType });
  // Nothing would ever stop a fixed or non-colliding entity, except that a monster's model has its body.
  const canBeThrown = (victim.collides && !victim.fixed) || monsterOf(victim) !== null;
  if (knockbackPerTick > 0 && canBeThrown) {
    const push = knockbackPerTick / (flatLength(awayX, awayZ) || 1);
    victim.velocity.set(awayX * push, Math.min(MOST_LIFT, knockbackPerTick / 2), awayZ * push);
  }
  emit("attack", { monster, target: victim, damage, damageType });
}

// ==== monster/spawn.mjs ====

// Makes a monster: a proxy, a model and the record that joins them.

/** Null if the quota or the terrain leaves no room. */
function spawnAgent(kind, point, options) {
  if (entitiesLeft() < (options.model ? 1 : 2)) return null;
  const feet = findRoom(kind, navigation.settings[kind.way].cells, point, null);
  if (!feet) return null;
  // Where a ray meets both at once it reports the older entity, so the model comes first.
  const model = options.model || createModel(kind, feet, options.modelConfig);
  const body = model && createProxy(kind, feet);
  if (!model || !body) {
    if (model && !options.model) model.destroy();
    return null;
  }
  makeWeightless(model);
  model.velocity.set(0, 0, 0);
  for (const tag of kind.tags) model.addTag(tag);
  const look = new Look(model, options.heading || 0);
  look.offsetY = model.bounds.y;
  // A model of the map has had its mesh for long enough to be measured at once.
  if (!options.model) showMesh(look, model.mesh);

  const agent = new Agent(kind, body, look, feet);
  agent.handle = new Monster(agent);
  agent.readyAt = attacks.map(() => 0);
  if (game.started) joinWay(agent);
  bringToLife(agent);
  placeModel(agent);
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
  agent.way = wayAt(agent.kind.way);
  agent.graph = agent.way.graph;
}

// ==== routes.mjs ====

// Routes for the map's own code. They are answered at once, outside the budget that monsters keep to.

function currentWay(kind) {
  scanFurniture(1);
  const way = wayAt(kind.way);
  if (way.building || way.repairing || way.editedColumns.size > 0) outsideBudget(() => way.advanceGraph());
  return way;
}

function findRoute(kind, from, to, exact) {
  const { graph, instantSearch: search } = currentWay(kind);
  const start = nodeNear(graph, from);
  const goal = nodeNear(graph, to);
  if (start < 0 || goal < 0 || !mayReach(graph, start, goal)) {
    searchCounts.refusedSearches++;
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
  const route = cells.map(({ x, y, z }) => graph.nodeAt(x, y, z));
  if (route.length === 0 || route.includes(-1)) return null;
  const walker = { graph, halfX: kind.half[0], halfZ: kind.half[2] };
  const points = [feetAt(graph, route[0])];
  let here = points[0];
  let node = route[0];
  let aim = 0;
  while (aim < route.length - 1 || node !== route[aim]) {
    const before = aim;
    const isAtAim = node === route[aim];
    const isInSight = isAtAim || canWalkTo(walker, node, here, feetAt(graph, route[aim]));
    const last = Math.min(route.length - 1, aim + LOOK_AHEAD);
    if (isInSight) aim = farthestShortcut(walker, node, here.x, here.z, route, aim, last, isAtAim ? 0 : line.steps);
    const isOnLine = isInSight && !(isAtAim && aim === before);
    if (isAtAim && aim === before) aim++;
    if (aim !== before && before > 0) points.push(here);
    // A monster looks again every block or so, and so starts to cut a corner before it gets there.
    const to = feetAt(graph, route[aim]);
    const share = 1 / distanceBetween(here, to);
    const next = { x: here.x + share * (to.x - here.x), y: 0, z: here.z + share * (to.z - here.z) };
    const isPartWay = isOnLine && share < 1 && canWalkTo(walker, node, here, next);
    node = isPartWay ? line.end : route[aim];
    here = isPartWay ? Object.assign(next, { y: graph.y[node] }) : to;
  }
  if (route.length > 1) points.push(feetAt(graph, node));
  return points;
}

function canWalkTo(walker, node, from, to) {
  return canWalkLine(walker, node, from.x, from.z, to.x, to.z, Infinity);
}

// ==== steer/burial.mjs ====

// Box3 pushes a body out of a block by the shortest way. From a block in its head that is into the floor, and from
// several it may be nowhere. So a monster is moved out of new blocks before the solver sees them.

/** Out of an overlap that is less than this, the solver's own push does no harm. */
const GRAZE_DEPTH = 0.05;
/** A crowd presses a body into a wall by less than this. */
const PRESSED_DEPTH = 0.25;

/** To be called while the script loads. */
function watchForBurials() {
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
          for (const agent of game.agents) if (agent.alive && reachesInto(agent, cells)) digOut(agent, GRAZE_DEPTH);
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

function reachesInto({ body, halfX, halfZ, height }, { low, high }) {
  const { x, y, z } = body.position;
  const isLevel = y + height / 2 - GRAZE_DEPTH > low[1] && y - height / 2 + GRAZE_DEPTH < high[1];
  return isLevel && x + halfX > low[0] && x - halfX < high[0] && z + halfZ > low[2] && z - halfZ < high[2];
}

/** For a monster that is under its floor or has none: an edit may have gone unseen, or the map may have put it there. */
function rescueIfSunk(agent) {
  digOut(agent, Math.min(PRESSED_DEPTH, 0.9 * Math.min(agent.halfX, agent.halfZ, agent.height / 2)));
}

/** Moves a monster whose body is more than `depth` inside a block. */
function digOut(agent, depth) {
  const { halfX, halfZ, height } = agent;
  const { x, y, z } = agent.body.position;
  // At an endless or unknown position the loops below would not end.
  if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e6)) return;
  const feet = y - height / 2;
  let isBuried = false;
  for (let cellZ = Math.floor(z - halfZ + depth); cellZ < z + halfZ - depth; cellZ++) {
    for (let cellX = Math.floor(x - halfX + depth); cellX < x + halfX - depth; cellX++) {
      for (let cellY = Math.floor(feet + depth); cellY < feet + height - depth; cellY++) {
        if (isSolidBlock(cellX, cellY, cellZ)) isBuried = true;
      }
    }
  }
  if (!isBuried) return;
  for (let cellZ = Math.floor(z - halfZ); cellZ < z + halfZ; cellZ++) {
    for (let cellX = Math.floor(x - halfX); cellX < x + halfX; cellX++) rereadColumn(cellX, cellZ);
  }
  rescue(agent, "buried", [{ x, y: Math.ceil(feet - GRAZE_DEPTH), z }, agent.home]);
}

// ==== hunt/flooding.mjs ====

// Keeps a pack's field fresh as far out as its members need, a slice in each tick.

/** Steps in a tick for a flood that only freshens routes, and for one that a monster is waiting on. */
const CALM_FLOOD_STEPS = 150;
const URGENT_FLOOD_STEPS = 1200;
/** A flood goes this far past a monster, so that it is still covered after its next steps. */
const FLOOD_MARGIN_BLOCKS = 1.5;

const packsToFlood = new Set();

/** Asks that the field be brought up to date as far as a monster. */
function callForFlood(pack, agent, isUrgent) {
  if (isUrgent) pack.isUrgent = true;
  if (agent.isWaitingForField) return;
  agent.isWaitingForField = true;
  pack.waiting.push(agent);
  packsToFlood.add(pack);
}

/** Gives each pack a turn. One that has had its turn goes to the back, so none starves when the budget is short. */
function floodFields(steps) {
  const floor = budget.left - steps;
  for (const pack of [...packsToFlood]) {
    allowSteps(Math.min(budget.left - floor, pack.isUrgent ? URGENT_FLOOD_STEPS : CALM_FLOOD_STEPS + pack.size));
    if (stepsAllowed() <= 0) return;
    packsToFlood.delete(pack);
    if (pack.field === null) continue;
    if (pack.served.length === 0) beginFlood(pack, pack.field);
    continueFlood(pack, pack.field);
    if (pack.served.length + pack.waiting.length > 0) packsToFlood.add(pack);
    else pack.isUrgent = false;
  }
}

/** A flood is never given up for a newer one. If it were, a target that keeps moving would never be reached from afar. */
function beginFlood(pack, field) {
  pack.refresh();
  [pack.served, pack.waiting] = [pack.waiting, pack.served];
  if (pack.floodedVersion === pack.goalsVersion) return;
  pack.floodedVersion = pack.goalsVersion;
  field.restart(pack.goals, pack.travelled);
  searchCounts.searches++;
  spendSteps(Math.min(100, pack.goals.length / 4));
}

function continueFlood(pack, field) {
  const { served } = pack;
  const { weights, unit } = pack.way.graph.way;
  const marginUnits = Math.ceil((FLOOD_MARGIN_BLOCKS * weights.straight) / unit);
  while (served.length > 0) {
    const agent = served[served.length - 1];
    const isServed = agent.pack !== pack || agent.node < 0 || field.hasPassed(agent.node, marginUnits);
    if (!isServed && field.queue.size > 0) {
      if (stepsAllowed() <= 0) return;
      field.spread();
      continue;
    }
    served.pop();
    if (agent.pack !== pack) continue;
    agent.isWaitingForField = false;
    if (!isServed) agent.failedGoals = pack.floodedVersion;
    if (agent.routeLength === 0) agent.thinkAt = 0;
  }
}

// ==== hunt/chase.mjs ====

// Gets a monster to somewhere that it can strike its target from, or else as near as it can.

/** A route is planned again once the target has travelled this share of its length. */
const STALE_SHARE = 0.5;
const STRAIGHT_CHASE_BLOCKS = 32;
const FIRST_RETRY_TICKS = 16;
const LAST_RETRY_TICKS = 256;
/** While this much of a large map is being prepared, a missing route is more likely late than impossible. */
const STARTING_TICKS = 48;

function chase(agent, pack) {
  const isHopeless = agent.failedGoals === pack.goalsVersion || !pack.mayReachFrom(agent.node);
  if (isHopeless && ((agent.way.building && game.tick < STARTING_TICKS) || agent.way.repairing) && !agent.hopeless) {
    halt(agent);
    agent.thinkAt = 0;
    return;
  }
  if (isHopeless !== agent.hopeless) {
    agent.hopeless = isHopeless;
    agent.failures = 0;
    agent.retryAt = 0;
    forgetRoute(agent);
    if (isHopeless) emit("unreachable", { monster: agent.handle, target: pack.quarry.entity });
    if (agent.pack !== pack) return;
  }
  if (isHopeless) {
    approach(agent, pack);
    return;
  }
  setState(agent, "chase", "route");
  const progress =
    pack.field !== null && agent.tollShare === 1 ? followField(agent, pack, pack.field) : followOwnRoute(agent, pack);
  if (progress === "ended") closeIn(agent, pack);
  else if (progress === "lost" && !chaseStraight(agent, pack)) halt(agent);
}

function chaseStraight(agent, { quarry: { footing } }) {
  const isLevel = Math.abs(footing.y - agent.y) < 0.5 && distanceBetween(agent, footing) < STRAIGHT_CHASE_BLOCKS;
  if (!isLevel || game.tick < agent.carefulUntil || !aimStraight(agent, footing.x, footing.z, -1, 0)) return false;
  agent.beyondAim = -footing.halfX - agent.halfX;
  agent.reason = "straight";
  return true;
}

/** At the end of its route, it takes the last part of a step. */
function closeIn(agent, pack) {
  if (chaseStraight(agent, pack)) return;
  const { x, z } = pack.nearestStand(agent.node);
  const isCurrent = distanceBetween(pack.goalsFor, pack.quarry.footing) < 0.05;
  if (settleAt(agent, x, z) && isCurrent && !isInReach(agent, agent, pack.quarry)) pack.dropGoal(agent.node);
}

function followField(agent, pack, field) {
  const { node, graph } = agent;
  if (agent.request !== null) forgetRoute(agent);
  if (!field.covers(node)) {
    callForFlood(pack, agent, true);
    agent.routeLength = 0;
    return "lost";
  }
  const blocksPerUnit = graph.way.unit / graph.way.weights.straight;
  const drift = pack.travelled - field.travelledWhenFlooded(node);
  if (drift > STALE_SHARE * field.unitsFrom(node) * blocksPerUnit) callForFlood(pack, agent, drift >= EDIT_TRAVEL);
  agent.routeLength = field.follow(node, agent.route, LOOK_AHEAD + 1);
  agent.leg = 0;
  const progress = followRoute(agent);
  if (progress === "following") agent.beyondAim = field.unitsFrom(agent.aimNode) * blocksPerUnit;
  else if (drift > 0) agent.routeLength = 0;
  return progress;
}

function followOwnRoute(agent, pack) {
  if (chaseStraight(agent, pack)) {
    forgetRoute(agent);
    return "following";
  }
  if (agent.routeFailed) {
    agent.failedGoals = agent.plannedTravel === pack.travelled ? pack.goalsVersion : -1;
    forgetRoute(agent);
    if (agent.failedGoals >= 0) return "lost";
  }
  const progress = followRoute(agent);
  if (agent.request !== null) return progress;
  const drift = pack.travelled - agent.plannedTravel;
  const isStale =
    drift > STALE_SHARE * (agent.routeLength - agent.leg) && game.tick - agent.plannedAt >= REPLAN_TICKS / 2;
  if (progress === "following" ? !isStale : progress === "ended" && drift === 0) return progress;
  // It has missed a move, perhaps by flying past it. Taken one at a time, they cannot be missed.
  if (progress === "lost" && drift === 0 && agent.routeLength > 0) agent.carefulUntil = game.tick + 12;
  const goals = pack.goals.filter((goal) => mayReach(agent.graph, agent.node, goal));
  agent.plannedTravel = pack.travelled;
  agent.leastRemaining = Infinity;
  requestRoute(agent, true, (search, start) =>
    search.seek(start, search.nearestOf(start, goals), NEAR_BEST, agent.tollShare),
  );
  return agent.request === null || progress === "lost" ? followRoute(agent) : progress;
}

/** With no route to the target, it goes to the best place that it can reach, and tries again less and less often. */
function approach(agent, pack) {
  const { quarry } = pack;
  const hasMoved = distanceBetween(agent.approached, quarry.footing) > 2 + agent.gap / 4;
  if (
    agent.request === null &&
    (game.tick >= agent.retryAt || (hasMoved && game.tick - agent.plannedAt > 2 * FIRST_RETRY_TICKS))
  ) {
    agent.retryAt = game.tick + Math.min(LAST_RETRY_TICKS, FIRST_RETRY_TICKS * 2 ** agent.failures++);
    agent.approached = { x: quarry.footing.x, y: quarry.footing.y, z: quarry.footing.z };
    const steps = Math.min(6000, 500 + 40 * distanceBetween(agent, quarry.footing));
    const rate = (node) => {
      if (agent.graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
      const box = pack.nearestStand(node);
      if (agent.kind.ranged) spendSteps(Math.min(gapBetween(box, quarry.footing), agent.kind.ranged.range) / 4);
      return canAttackFrom(agent, box, quarry.footing) ? 0 : 0.01 + gapBetween(box, quarry.footing);
    };
    requestRoute(agent, false, (search, start) => search.explore(start, quarry.footing, 2, rate, steps));
  }
  const progress = followRoute(agent);
  setState(agent, "chase", "nearest-place");
  if (progress === "following") return;
  const { x, z } = pack.nearestStand(agent.node);
  const canGain = progress === "ended" && game.tick - agent.crowdedAt > 32;
  if (canGain && !settleAt(agent, x, z)) return;
  halt(agent);
  setState(agent, "wait", "no-route");
}

// ==== hunt/hunt.mjs ====

// What a monster with a target decides: to hold a slot, to wait its turn, or to chase.

/** Ticks without moving, and without getting nearer, after which it takes its place behind those who stand. */
const QUEUE_STALL_TICKS = 5;
const QUEUE_NO_GAIN_TICKS = 16;
/** How far outside the waiting monsters a newcomer's bearing is taken. */
const BEARING_BLOCKS = 6;
const MOVING_UP_BLOCKS = 3;
const MOST_SHUT_OUTS = 3;
const SLOT_BAN_TICKS = 8;
const LEAVING_LANE_TICKS = 16;
const LANE_TOLERANCE = 0.7;

function hunt(agent, pack) {
  const { quarry } = pack;
  agent.gap = gapBetween(agent, quarry.footing);
  if (agent.kind.blocksPerTick === 0) {
    halt(agent);
    setState(agent, canAttackFrom(agent, agent, quarry.box) ? "attack" : "wait", "stands-its-ground");
    return;
  }
  pack.refresh();
  const isMovingUp = game.tick < agent.makeWayUntil && canMoveUp(agent);
  for (const chooseStand of hooks.stand) {
    if (isMovingUp || !chooseStand(agent)) continue;
    releaseSlot(agent);
    return;
  }
  if (holdSlot(agent, quarry) || waitInQueue(agent, pack)) return;
  chase(agent, pack);
}

/** Returns true if it has a slot, or is waiting outside the ring for one. */
function holdSlot(agent, quarry) {
  const isBanned = game.tick < agent.slotBanUntil && !agent.inSlot;
  if (agent.hasSlot && (isBanned || !keepSlot(agent, quarry))) giveUpSlot(agent, quarry);
  if (agent.hasSlot) return true;
  const outerGap = waitingGap(agent);
  if (agent.gap > outerGap + 1) {
    const isStanding = quarry.velocityX === 0 && quarry.velocityZ === 0;
    if (isStanding && agent.gap < outerGap + BEARING_BLOCKS) noteBearing(agent, quarry);
    return false;
  }
  const claim = tryForSlot(agent, quarry);
  if (claim === "claimed" && keepSlot(agent, quarry)) return true;
  releaseSlot(agent);
  // By its route it may be far off, though near in a straight line.
  const isAtRing = agent.gap <= outerGap && (agent.reason === "to-slot" || agent.remaining <= outerGap + 2);
  const isWaiting = agent.reason === "ring-full";
  if (claim !== "taken" || !(isWaiting || isAtRing)) return false;
  if (!isWaiting || game.tick < agent.makeWayUntil) agent.beganWaitingAt = game.tick;
  setState(agent, "wait", "ring-full");
  const isInLane = agent.gap < outerGap - LANE_TOLERANCE && game.tick < agent.beganWaitingAt + LEAVING_LANE_TICKS;
  if (!isInLane || !backOut(agent, quarry, outerGap - agent.gap)) halt(agent);
  return true;
}

function giveUpSlot(agent, quarry) {
  if (!agent.inSlot) {
    if (game.tick >= agent.slotBanUntil) agent.slotBanUntil = game.tick + SLOT_BAN_TICKS;
    const wasShutOut = game.tick - agent.crowdedAt < SLOT_BAN_TICKS && game.tick - agent.gainedAt > QUEUE_NO_GAIN_TICKS;
    if (wasShutOut) {
      quarry.shutOuts = quarry.shutOutRing === quarry.ringVersion ? quarry.shutOuts + 1 : 1;
      quarry.shutOutRing = quarry.ringVersion;
    }
  }
  releaseSlot(agent);
}

/**
 * After a few failures to get to a slot, nobody tries again until the ring has changed. Otherwise the crowd would never
 * stand still.
 */
function tryForSlot(agent, quarry) {
  const isJammed = quarry.shutOutRing === quarry.ringVersion && quarry.shutOuts >= MOST_SHUT_OUTS;
  const isShutOut = isJammed && quarry.slotHolders.length > 0;
  if (!isShutOut && game.tick >= agent.slotBanUntil) return claimSlot(agent, quarry);
  if (claimOwnPlace(agent, quarry)) return "claimed";
  const wasJostled = agent.reason === "ring-full" || game.tick - agent.crowdedAt < SLOT_BAN_TICKS;
  return isShutOut || (wasJostled && quarry.slotHolders.length > 0) ? "taken" : "unusable";
}

function backOut(agent, quarry, blocks) {
  const bearing = bearingFrom(quarry, agent.x, agent.z);
  agent.beyondAim = 0;
  return aimStraight(agent, agent.x + blocks * Math.cos(bearing), agent.z + blocks * Math.sin(bearing), -1, 0);
}

function keepSlot(agent, quarry) {
  if (!goToSlot(agent, quarry)) return false;
  agent.hopeless = false;
  agent.routeLength = 0;
  setState(agent, agent.inSlot ? "attack" : "chase", agent.inSlot ? "in-slot" : "to-slot");
  return true;
}

/** One that cannot get past others who are waiting for the same target stands behind them until they move. */
function waitInQueue(agent, pack) {
  const isBehindOwn = agent.blocker !== null && isStandingFor(agent.blocker, agent);
  if (agent.queued) {
    agent.queued = isBehindOwn && pack.travelled - agent.queuedTravel < 1.5 + agent.gap / 4;
  } else if (isBehindOwn && agent.aim !== STILL) {
    agent.queued = game.tick - agent.movedAt >= QUEUE_STALL_TICKS || game.tick - agent.gainedAt >= QUEUE_NO_GAIN_TICKS;
    agent.queuedTravel = pack.travelled;
  }
  if (!agent.queued) return false;
  halt(agent);
  setState(agent, "wait", "queue");
  return true;
}

/** Whether a monster in the way is there to stay, for the same target. A shooter is not: it moves up if asked. */
function isStandingFor(blocker, agent) {
  if (!blocker.alive || blocker.quarry !== agent.quarry || blocker.aim !== STILL) return false;
  if (agent.hopeless) return blocker.state === "wait" || blocker.state === "attack";
  const wouldMoveUp = blocker.state === "attack" && !blocker.hasSlot && canMoveUp(blocker);
  return !blocker.hopeless && !wouldMoveUp && (blocker.state === "wait" || blocker.state === "attack");
}

function canMoveUp({ kind: { ranged, blocksPerTick }, gap, pack, node }) {
  return (
    ranged !== null &&
    blocksPerTick > 0 &&
    gap > ranged.keepAway + MOVING_UP_BLOCKS &&
    pack !== null &&
    pack.mayReachFrom(node)
  );
}

// ==== hunt/retreat.mjs ====

// A monster that is hit by someone whom it can neither reach nor shoot does not stand there dying.

/** How far it runs where there is no cover. */
const FLEE_BLOCKS = 24;
const RECENT_ATTACK_TICKS = 32;
const fleeingBox = emptyBox();

/** It takes cover, and from then on leaves the attacker alone unless it can get at them. */
function retreatIfOutmatched(agent, attacker) {
  const hasOrders = agent.targetIsOrdered || (agent.errand !== null && agent.errand.ignoresTargets);
  const hasOtherPrey = agent.quarry !== null && agent.quarry !== attacker && !agent.hopeless;
  if (hasOrders || hasOtherPrey || agent.kind.blocksPerTick === 0 || agent.way.building) return;
  if (attacker.isFairGame && canAnswer(agent, attacker)) return;
  agent.feared = attacker;
  setQuarry(agent, null);
  if (agent.alive && !hooks.outmatched.some((answer) => answer(agent))) takeCover(agent, attacker);
}

function canAnswer(agent, attacker) {
  const hasOtherMeans = agent.kind.ranged !== null || agent.kind.breakTicks.length > 0;
  const isStillTrying = !agent.hopeless || agent.aim !== STILL || agent.request !== null;
  return (
    game.tick - agent.attackedAt < RECENT_ATTACK_TICKS ||
    (hasOtherMeans && agent.quarry === attacker && isStillTrying) ||
    canAttackFrom(agent, agent, attacker.box) ||
    mayGetAt(agent, attacker)
  );
}

function takeCover(agent, attacker) {
  const { graph } = agent;
  const threat = standBox(emptyBox(), attacker.box, attacker.box.x, attacker.box.y, attacker.box.z);
  const startDistance = distanceBetween(agent, threat);
  const rate = (node) => {
    if (graph.flags[node] & (SHUNNED | WALLED)) return 1e9;
    standBox(fleeingBox, agent, graph.x[node] + graph.middleX, graph.y[node], graph.z[node] + graph.middleZ);
    const distance = distanceBetween(fleeingBox, threat);
    spendSteps(Math.min(distance, 100) / 8);
    const isHidden = distanceBetween(fleeingBox, agent) > 2 && isCovered(fleeingBox, threat);
    return isHidden ? 0 : startDistance + FLEE_BLOCKS - distance;
  };
  startErrand(agent, { to: threat, rate, state: "retreat", reason: "outmatched", ignoresTargets: true, finish() {} });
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

// ==== mind.mjs ====

// What a monster decides, a few times a second. In between it only walks towards its aim.

const NEAR_GAP = 8;
const NEAR_THINK_TICKS = 3;
const FAR_THINK_TICKS = 8;
/** One in a large pack has others to do the hunting for it. */
const DISTANT_GAP = 14;
const LARGE_PACK = 16;
const DISTANT_THINK_TICKS = 12;
const ESCAPE_RETRY_TICKS = 64;

function think(agent) {
  agent.graphVersion = agent.graph.version;
  // Each monster has its own beat, so that those spawned together do not all think on one tick.
  let interval = agent.gap < NEAR_GAP && !agent.queued ? NEAR_THINK_TICKS : FAR_THINK_TICKS;
  if (agent.gap > DISTANT_GAP && agent.pack !== null && agent.pack.size > LARGE_PACK) interval = DISTANT_THINK_TICKS;
  agent.thinkAt = game.tick + interval - ((game.tick + agent.number) % interval);
  const { provokedBy } = agent;
  agent.provokedBy = null;
  for (const overrule of hooks.overrule) if (overrule(agent)) return;
  if (provokedBy !== null) retreatIfOutmatched(agent, provokedBy);
  if (agent.errand !== null && agent.errand.ignoresTargets) setQuarry(agent, null);
  else chooseTarget(agent);
  if (!agent.alive) return;
  if (agent.errand !== null) runErrand(agent, agent.errand);
  else if (agent.pack !== null) hunt(agent, agent.pack);
  else idle(agent);
  if (agent.alive && agent.node >= 0 && (agent.hopeless || agent.quarry === null)) rescueIfTrapped(agent);
  else agent.trappedSince = Infinity;
}

function idle(agent) {
  const { graph } = agent;
  if (agent.aim !== STILL || agent.state !== "idle") setState(agent, "idle", "no-target");
  halt(agent);
  if (agent.kind.blocksPerTick === 0) return;
  if (graph.flags[agent.node] & SHUNNED && game.tick >= agent.retryAt) {
    agent.retryAt = game.tick + ESCAPE_RETRY_TICKS;
    const rate = (node) => graph.flags[node] & SHUNNED;
    startErrand(agent, {
      to: agent.home,
      rate,
      state: "walk",
      reason: "bad-ground",
      ignoresTargets: false,
      finish() {},
    });
    return;
  }
  for (const occupy of hooks.idle) if (occupy(agent)) return;
}

// ==== steer/sidestep.mjs ====

// Face to face with a flat side, the allowed velocity nearest to the wished one is to stand still. So the monster
// wishes to go round instead, and keeps to the side that it chose for as long as that gets it anywhere.

const SIDE_MEMORY_TICKS = 6;
const SIDE_PATIENCE_TICKS = 4;
/** One that means to move may be wedged, and then has to be walked round like any other. */
const ONCOMING_PATIENCE_TICKS = 24;
/** With this share of its wish already pointing to one side, that is the side. */
const CLEAR_DRIFT = 0.5;
/** Room is known only as far as the next cell, so this much is taken as plenty. */
const AMPLE_ROOM = 0.6;

/**
 * Sets the side to step to on the next tick. Returns false if there is no room on either.
 * @param isAlongX Whether the blocker lies ahead along x.
 */
function chooseSidestep(agent, blocker, isAlongX) {
  const { records } = crowd;
  const record = blocker * RECORD_SIZE;
  const across = isAlongX ? records[record + AT_Z] - agent.z : records[record + AT_X] - agent.x;
  const contact = isAlongX ? agent.halfZ + records[record + HALF_Z] : agent.halfX + records[record + HALF_X];
  const isOncoming = records[record + WISH_X] !== 0 || records[record + WISH_Z] !== 0;
  const hasWaitedLong = game.tick - agent.movedAt > ONCOMING_PATIENCE_TICKS;
  const isRecent = (!isOncoming || hasWaitedLong) && game.tick - agent.sidesteppedAt <= SIDE_MEMORY_TICKS;
  const kept = isRecent ? (isAlongX ? agent.sidestepZ : agent.sidestepX) : 0;
  const isFruitless = game.tick - Math.max(agent.movedAt, agent.sideChosenAt) > SIDE_PATIENCE_TICKS;
  const drift = (isAlongX ? agent.wishZ : agent.wishX) / agent.speed;
  const leaning = Math.abs(drift) > CLEAR_DRIFT && !isOncoming ? drift : drift - across / contact;
  // With nothing to choose between them, everyone keeps to the same hand.
  let sign = (isFruitless ? -kept : kept) || Math.sign(leaning) || Math.sign(isAlongX ? -agent.wishX : agent.wishZ);
  for (let tries = 0; tries < 2; tries++, sign = -sign) {
    const needed = (contact + sign * across) * (isOncoming ? 0.4 : 1);
    if (roomTowards(agent, (isAlongX ? 2 : 0) + (sign < 0 ? 1 : 0)) >= Math.min(needed, AMPLE_ROOM)) {
      if (sign !== kept) agent.sideChosenAt = game.tick;
      agent.sidesteppedAt = game.tick;
      agent.sidestepX = isAlongX ? 0 : sign;
      agent.sidestepZ = isAlongX ? sign : 0;
      return true;
    }
    // The other will take the other side.
    if (isOncoming) break;
  }
  return false;
}

// ==== steer/avoidance.mjs ====

// Keeps a monster from walking into others, and on safe ground while it gives way.
// Plain ORCA jams at doors, as do bodies that just push. So there is a right of way: a monster yields to one that is
// ahead of it, and where two press towards each other, the one of lower rank makes room. A monster that is driven
// back borrows the rank of the one that drives it, so that those behind it make room in turn.

/** Longer makes monsters swerve sooner, and makes a crowd timid. */
const FORESIGHT_TICKS = 3;
const LONGEST_FORESIGHT_BLOCKS = 3;
const MONSTER_MARGIN = 0.03;
/** A body that keeps touching a player pushes them across the map. */
const PLAYER_MARGIN = 0.2;
/** Bodies on two storeys are more than a block apart. */
const STOREY_GAP = 0.95;
const ALWAYS_HEEDED_GAP = 0.3;
const IN_THE_WAY_GAP = 0.6;
/** One that is ahead may stop dead, so no more of its speed than this is counted on. */
const TRUSTED_SPEED = 0.35;
const OVERTAKING_SHARE = 0.9;
const TOUCHING_GAP = 0.1;
/** A borrowed rank is this much worse than the lender's, so it cannot go round in a circle for ever. */
const BORROWED_RANK_STEP = 0.3;
const CORNERED_TICKS = 8;
const INSISTING_TICKS = 20;

/** What the monster in hand has found out about its neighbours. */
const seen = {
  /** The velocity that it would like, with any sidestep. */
  likedX: 0.5,
  likedZ: 0.5,
  /** The nearest body that is squarely in the way, or -1. */
  blocker: -1,
  blockerGap: 0.5,
  isBlockedAlongX: false,
};

/** Sets the monster's `moveX` and `moveZ`. */
function avoidOthers(agent) {
  const { wishX, wishZ, sidestepX, sidestepZ } = agent;
  const sideways = agent.isSidestepping ? 0.8 * flatLength(wishX, wishZ) : 0;
  seen.likedX = sideways === 0 ? wishX : sidestepX === 0 ? 0.6 * wishX : sidestepX * sideways;
  seen.likedZ = sideways === 0 ? wishZ : sidestepZ === 0 ? 0.6 * wishZ : sidestepZ * sideways;
  seen.blocker = -1;
  seen.blockerGap = Infinity;
  planes.count = 0;
  agent.touched = null;
  heedNeighbours(agent);
  agent.blocker = seen.blocker >= 0 && seen.blocker < crowd.monsterCount ? crowd.agents[seen.blocker] : null;
  agent.isSidestepping =
    seen.blocker >= 0 && agent.grounded && chooseSidestep(agent, seen.blocker, seen.isBlockedAlongX);
  agent.moveX = wishX;
  agent.moveZ = wishZ;
  if (planes.count === 0) return;

  // A lunge is faster than a walk.
  if (agent.manoeuvre !== null) agent.speed = Math.max(agent.speed, flatLength(wishX, wishZ));
  addGroundPlanes(agent);
  chooseVelocity(seen.likedX, seen.likedZ, agent.speed);
  if (closeCorner(agent, chosen.x, chosen.z)) chooseVelocity(seen.likedX, seen.likedZ, agent.speed);
  agent.moveX = chosen.x;
  agent.moveZ = chosen.z;
  if (Math.abs(chosen.x - wishX) + Math.abs(chosen.z - wishZ) > 0.2 * agent.speed) agent.crowdedAt = game.tick;
  // When ticks are skipped, a fast one that is off its line could cross a whole cell of unchecked ground.
  if (agent.crowdedAt === game.tick && game.horizon > 2 && agent.speed * game.horizon > 1) agent.thinkAt = 0;
  insistIfCornered(agent);
}

/** One that is to give way but has a wall or a ledge at its back takes the right of way for a while. */
function insistIfCornered(agent) {
  const isCornered = agent.borrowedRank < Infinity && game.tick - agent.movedAt > CORNERED_TICKS;
  if (isCornered && game.tick > agent.insistsUntil + CORNERED_TICKS) agent.insistsUntil = game.tick + INSISTING_TICKS;
}

/** It looks far only in the direction in which it is going. */
function heedNeighbours(agent) {
  const { records, firstInCell, nextInCell } = crowd;
  const spanX = agent.halfX + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const spanZ = agent.halfZ + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const aheadX = clamp(FORESIGHT_TICKS * agent.wishX, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const aheadZ = clamp(FORESIGHT_TICKS * agent.wishZ, -LONGEST_FORESIGHT_BLOCKS, LONGEST_FORESIGHT_BLOCKS);
  const lowX = agent.x - spanX + Math.min(0, aheadX);
  const highX = agent.x + spanX + Math.max(0, aheadX);
  const lowZ = agent.z - spanZ + Math.min(0, aheadZ);
  const highZ = agent.z + spanZ + Math.max(0, aheadZ);
  const feet = agent.y - STOREY_GAP;
  // It waits for a monster below to move on before it drops. A player may stand there for ever.
  const landing = agent.aim === BY_MOVE ? Math.min(feet, agent.graph.y[agent.aimNode]) : feet;
  const head = (game.tick < agent.liftUntil ? agent.liftY : agent.y) + agent.height;
  for (let row = gridCoordinate(lowZ), lastRow = gridCoordinate(highZ); row <= lastRow; row++) {
    for (let cell = gridCoordinate(lowX), lastCell = gridCoordinate(highX); cell <= lastCell; cell++) {
      let other = firstInCell[gridCell(cell, row)];
      for (; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const otherX = records[record + AT_X];
        const otherZ = records[record + AT_Z];
        if (otherX < lowX || otherX > highX || otherZ < lowZ || otherZ > highZ || other === agent.crowdIndex) continue;
        const isMonster = other < crowd.monsterCount;
        const isUnder = records[record + HEAD] <= (isMonster ? landing : agent.y);
        const isOver = records[record + FEET] >= head + (isMonster ? STOREY_GAP : 0);
        if (!isUnder && !isOver) heedNeighbour(agent, other);
      }
    }
  }
}

function heedNeighbour(agent, other) {
  const { records } = crowd;
  const { likedX, likedZ } = seen;
  const record = other * RECORD_SIZE;
  const toX = records[record + AT_X] - agent.x;
  const toZ = records[record + AT_Z] - agent.z;
  const theirWishX = records[record + WISH_X];
  const theirWishZ = records[record + WISH_Z];
  const theirRank = records[record + RANK];
  const ownRank = records[agent.crowdIndex * RECORD_SIZE + RANK];
  const isPlayer = other >= crowd.monsterCount;
  const margin = isPlayer ? Math.min(PLAYER_MARGIN, agent.kind.ring.standoff / 2) : MONSTER_MARGIN;
  const contactX = agent.halfX + records[record + HALF_X] + margin;
  const contactZ = agent.halfZ + records[record + HALF_Z] + margin;
  const gapX = Math.abs(toX) - contactX;
  const gapZ = Math.abs(toZ) - contactZ;
  // Between long bodies, the line from centre to centre says little about the side on which they meet.
  const facingX = toX * contactZ * contactZ;
  const facingZ = toZ * contactX * contactX;
  const isAhead = facingX * likedX + facingZ * likedZ > 0 || facingX * agent.wishX + facingZ * agent.wishZ > 0;
  const isPressing = facingX * theirWishX + facingZ * theirWishZ < 0;
  const outranks = ownRank < theirRank || (ownRank === theirRank && agent.crowdIndex < other);
  const isMakingWay = likedX === 0 && likedZ === 0;
  // One that presses from behind is not heeded, unless this monster would walk into its side.
  const isBrushing = gapX > gapZ ? gapZ < 0 && toX * likedX > 0 : gapX < 0 && toZ * likedZ > 0;
  if (isPressing && !isAhead && !isMakingWay && !isBrushing) return;
  const yields = isPressing && (isMakingWay || !outranks);

  // Ties are broken oppositely for the two, or both would dodge to the same side.
  const isFirst = toX === 0 && toZ === 0 && agent.crowdIndex < other;
  const signX = toX > 0 || (toX === 0 && toZ > 0) || isFirst ? 1 : -1;
  const signZ = toZ > 0 || (toZ === 0 && toX > 0) || isFirst ? 1 : -1;
  const trusted = isPressing || isPlayer ? Infinity : TRUSTED_SPEED;
  // One that yields clears the way that the other wishes to take, not just the way that it has been able to.
  const closingX = signX * (likedX - (yields ? theirWishX : clamp(records[record + MOVE_X], -trusted, trusted)));
  const closingZ = signZ * (likedZ - (yields ? theirWishZ : clamp(records[record + MOVE_Z], -trusted, trusted)));
  const ticks = isPlayer ? game.horizon : FORESIGHT_TICKS;
  if (gapX > Math.max(0, closingX) * ticks + ALWAYS_HEEDED_GAP) return;
  if (gapZ > Math.max(0, closingZ) * ticks + ALWAYS_HEEDED_GAP) return;
  const gap = Math.max(gapX, gapZ);
  if (gap > 0.9 && isWallBetween(agent, toX, toZ)) return;

  findNearestEdge(gapX, gapZ, 2 * contactX, 2 * contactZ, closingX, closingZ, ticks);
  const normalX = signX * edge.normalX;
  const normalZ = signZ * edge.normalZ;
  const offset = normalX * likedX + normalZ * likedZ - (isPressing && !yields ? 0.5 : 1) * edge.clearance;
  const isStanding = theirWishX === 0 && theirWishZ === 0;
  // Stopping is mostly enough. Backing off sends a wave through the crowd behind.
  const isOpposed = agent.wishX * theirWishX + agent.wishZ * theirWishZ < -0.5 * agent.speed * agent.speed;
  const mayBeDrivenBack = yields && (isMakingWay || isOpposed || records[record + DEMANDS] === 1);
  addPlane(normalX, normalZ, mayBeDrivenBack ? offset : Math.min(offset, 0), !isStanding);
  if (mayBeDrivenBack && offset > 0 && gap < ALWAYS_HEEDED_GAP && theirRank + BORROWED_RANK_STEP < agent.borrowedRank) {
    agent.borrowedRank = theirRank + BORROWED_RANK_STEP;
    agent.drivenX = normalX * offset;
    agent.drivenZ = normalZ * offset;
  }
  if (gap < TOUCHING_GAP && isAhead && !isPlayer) agent.touched = crowd.agents[other];
  if (gap >= seen.blockerGap || agent.remaining <= gap) return;

  const { wishX, wishZ } = agent;
  const pressure = gapX > gapZ ? signX * wishX : signZ * wishZ;
  const isSquare =
    gap < IN_THE_WAY_GAP && Math.min(gapX, gapZ) < 0 && pressure > 0.3 * (Math.abs(wishX) + Math.abs(wishZ));
  // Two that stand too close together to pass between stop it while it is still some way off.
  const isWedged = isStanding && edge.clearance < 0 && game.tick - agent.movedAt > 2;
  if (!isWedged && !(isSquare && (isStanding || isSlower(agent, record)))) return;
  seen.blocker = other;
  seen.blockerGap = gap;
  seen.isBlockedAlongX = isSquare ? gapX > gapZ : Math.abs(wishX) > Math.abs(wishZ);
}

/** Whether it is worth going round a monster that is moving. Without overtaking, a crowd strings out into one file. */
function isSlower({ wishX, wishZ }, record) {
  const { records } = crowd;
  const pace = wishX * records[record + MOVE_X] + wishZ * records[record + MOVE_Z];
  return pace < OVERTAKING_SHARE * (wishX * wishX + wishZ * wishZ);
}

function isWallBetween({ x, y, z, height, graph, node }, toX, toZ) {
  if (graph.openSides[node] === ALL_SIDES) return false;
  const top = y + height + 0.1;
  return isBoxBlocked(x + toX / 2, top - 0.01, z + toZ / 2, x + toX / 2 + 0.01, top, z + toZ / 2 + 0.01);
}

// ==== steer/coasting.mjs ====

// In a large crowd, a monster that is far from the fight and has level ground ahead is left alone for a few ticks.
// Its body has no friction and its model no drag, so both go on exactly as they were.

/** A smaller crowd costs too little to be worth it. */
const LARGE_CROWD = 64;
/** Blocks from its target beyond which a monster coasts for one tick, and for more. */
const NEAR_BLOCKS = 4;
const FAR_BLOCKS = 9;
const MOST_COASTING_TICKS = 5;
/** Air friction and rounding part a body from its model by less than this. */
const PARTING_BLOCKS = 0.2;

/** Decides, once a monster has acted, how many of the next ticks it can do without. */
function planCoasting(agent) {
  const { gap, moveX, moveZ, aim } = agent;
  agent.coastingTicks = 0;
  if (
    game.living < LARGE_CROWD ||
    game.horizon > 2 ||
    forces.ownPull > 0 ||
    gap < (aim === STILL ? agent.kind.ring.standoff + 1 : NEAR_BLOCKS)
  )
    return;
  const isSteady = agent.grounded && agent.velocityY === 0 && agent.drivenY === 0 && game.tick >= agent.thrownUntil;
  if (
    !isSteady ||
    agent.manoeuvre !== null ||
    agent.windup !== null ||
    agent.look.poseUntil > 0 ||
    agent.borrowedRank < Infinity
  )
    return;
  let ticks = 1 + (gap < FAR_BLOCKS && aim !== STILL ? 1 : MOST_COASTING_TICKS);
  const speedX = Math.abs(moveX);
  const speedZ = Math.abs(moveZ);
  if (speedX > 0.01) ticks = Math.min(ticks, roomTowards(agent, moveX < 0 ? 1 : 0) / speedX);
  if (speedZ > 0.01) ticks = Math.min(ticks, roomTowards(agent, moveZ < 0 ? 3 : 2) / speedZ);
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  const passesCorner = ((agent.graph.openSides[agent.node] >> diagonal) & 1) === 0;
  if (passesCorner) ticks = Math.min(ticks, 0.1 / Math.min(speedX, speedZ));
  if (aim !== STILL)
    ticks = Math.min(
      ticks,
      (agent.remaining - agent.beyondAim - (aim === ALONG_LINE ? 0 : 0.5)) / (speedX + speedZ + 0.01),
    );
  if (ticks >= 2) ticks = ticksToLip(agent, ticks + 1) - 1;
  if (ticks < 2) return;
  agent.coastingTicks = Math.floor(ticks) - 1;
  const { look } = agent;
  agent.isTurning = look.heading !== agent.faceAngle;
  agent.modelOffset =
    Math.abs(look.offsetY - agent.height / 2) + Math.abs(look.x - agent.x) + Math.abs(look.z - agent.z);
}

/** Whether the map has moved or thrown either entity, or something has stopped the body. */
function hasParted({ model, body, modelOffset }) {
  const a = model.position;
  const b = body.position;
  return !(Math.abs(Math.abs(a.x - b.x) + Math.abs(a.y - b.y) + Math.abs(a.z - b.z) - modelOffset) < PARTING_BLOCKS);
}

/**
 * Moves what the crowd knows of a monster on by one tick, as the engine has moved the monster. Returns false if
 * something has come up that needs it. Time goes mostly on fetching memory, so this reads as little as it can.
 */
function coast(agent) {
  const isUndisturbed = game.elapsed === 1 && !game.paused && agent.graphVersion === agent.graph.version;
  if (!isUndisturbed || agent.thinkAt === 0 || game.tick < agent.stunUntil) return false;
  if (agent.model.hp !== agent.hp || hasParted(agent)) return false;
  agent.coastingTicks--;
  agent.coastedTicks++;
  agent.x += agent.moveX;
  agent.z += agent.moveZ;
  refileMonster(agent);
  if (agent.isTurning) {
    turnModel(agent);
    writeYaw(agent);
    agent.isTurning = agent.look.heading !== agent.faceAngle;
  }
  return true;
}

/** The model has moved on too. */
function endCoasting(agent) {
  const { look } = agent;
  look.x += agent.coastedTicks * look.velocityX;
  look.z += agent.coastedTicks * look.velocityZ;
  agent.coastedTicks = 0;
}

// ==== steer/footing.mjs ====

// Reads where a monster's body is, and on which node it stands. The engine's contact lists are a tick old: trusting
// them makes a body jump twice.

/** Feet this near over a floor count as standing on it. */
const STANDING_TOLERANCE = 0.15;
/** A body that stays at one height for longer than this, over no floor, is standing on something else. */
const PERCHED_TICKS = 2;

/** Returns false if the body has been teleported. */
function readBody(agent, elapsed) {
  const { position, velocity } = agent.body;
  const { graph } = agent;
  const { x, z } = position;
  const y = position.y - agent.height / 2;
  const travelled = Math.abs(x - agent.x) + Math.abs(y - agent.y) + Math.abs(z - agent.z);
  const isTeleport =
    travelled > 1 &&
    travelled >
      1 +
        elapsed *
          (2 * agent.speed +
            Math.abs(velocity.x) +
            Math.abs(velocity.y) +
            Math.abs(velocity.z) +
            Math.abs(agent.velocityY));
  const isResting = velocity.y === 0 && y === agent.y && agent.drivenY <= 0;
  agent.x = x;
  agent.y = y;
  agent.z = z;
  agent.velocityX = velocity.x;
  agent.velocityY = velocity.y;
  agent.velocityZ = velocity.z;

  let { node } = agent;
  const isSameCell =
    node >= 0 &&
    Math.abs(x - graph.middleX - graph.x[node]) < 0.5 &&
    Math.abs(z - graph.middleZ - graph.z[node]) < 0.5 &&
    Math.abs(y - graph.y[node]) < STANDING_TOLERANCE &&
    (graph.flags[node] & REMOVED) === 0;
  if (!isSameCell) {
    node = nodeHolding(graph, x, y, z);
    if (node < 0 || y - graph.y[node] >= STANDING_TOLERANCE) node = supportingNode(agent, node);
    agent.node = node;
  }
  const isOnFloor = node >= 0 && y - graph.y[node] < STANDING_TOLERANCE;
  agent.perchedTicks = isResting && !isOnFloor ? agent.perchedTicks + 1 : 0;
  agent.grounded = isOnFloor ? velocity.y < 0.2 : node >= 0 && agent.perchedTicks > PERCHED_TICKS;
  if (node >= 0 && graph.flags[node] & WET) for (const hook of hooks.wetFooting) hook(agent);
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

// ==== steer/wish.mjs ====

// The velocity that a monster would like, were it alone. The body has no friction, so it goes exactly as it is told.

/** If the next tick is skipped the body goes on past its aim, but not so far that it leaves that cell. */
const OVERSHOOT = 0.45;

/** Whether a monster has come as far as its aim leads, and needs the next one. */
function isAtAim(agent) {
  if (agent.aim === STILL) return false;
  const distance = flatLength(agent.aimX - agent.x, agent.aimZ - agent.z);
  if (agent.aimIsEnd) return distance <= ARRIVAL_DISTANCE;
  if (agent.aim === BY_MOVE) return agent.node === agent.aimNode;
  return agent.node === agent.aimNode || distance <= Math.max(agent.speed, ARRIVAL_DISTANCE);
}

/** Whether it is only passing over the corner of a step beside its line. A route from that step would lead elsewhere. */
function isBrushingStep({ aim, aimRises, graph, node, x, z, movedAt, thinkAt }) {
  if (aim !== ALONG_LINE || !aimRises || game.tick - movedAt > 6 || game.tick - thinkAt > 8) return false;
  return Math.abs(x - graph.middleX - graph.x[node]) > 0.5 || Math.abs(z - graph.middleZ - graph.z[node]) > 0.5;
}

/** The fastest that a body may go towards a point this far away. */
function approachSpeed(distance) {
  return Math.min(distance / (game.horizon - 1), (distance + OVERSHOOT) / game.horizon);
}

function formWish(agent) {
  const toX = agent.aimX - agent.x;
  const toZ = agent.aimZ - agent.z;
  const distance = flatLength(toX, toZ);
  agent.remaining = agent.beyondAim + distance;
  if (distance < 1e-3) return;
  const speed = Math.min(agent.speed, approachSpeed(distance));
  agent.wishX = (toX / distance) * speed;
  agent.wishZ = (toZ / distance) * speed;
  if (agent.aim === ALONG_LINE) {
    if (agent.grounded && agent.graph.openSides[agent.node] !== ALL_SIDES) keepOffEdges(agent);
  } else if (agent.alongX !== 0) {
    // Nothing guides a body into a door. It passes only if it is lined up first.
    const ahead = toX - agent.alongX * shortOfLedge(agent, agent.graph.middleX - agent.halfX);
    agent.wishZ = clamp(toZ / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    agent.wishX = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - agent.wishZ * agent.wishZ));
  } else if (agent.alongZ !== 0) {
    const ahead = toZ - agent.alongZ * shortOfLedge(agent, agent.graph.middleZ - agent.halfZ);
    agent.wishX = clamp(toX / (game.horizon - 1), -0.9 * speed, 0.9 * speed);
    agent.wishZ = Math.sign(ahead) * Math.min(Math.abs(ahead), Math.sqrt(speed * speed - agent.wishX * agent.wishX));
  }
  if (agent.way.editedColumns.size > 0 && agent.grounded) waitForRepair(agent);
}

/**
 * How far short of its aim a body must stay for now. A high ledge may be a thin deck, which it would run in under.
 * @param slack From the middle of a cell to where the body touches the next.
 */
function shortOfLedge({ graph, aimNode, aimRises, y, height }, slack) {
  return aimRises && y + height < graph.y[aimNode] - 0.95 ? 1 - slack / 2 : 0;
}

/** The line was safe when it was chosen, but the body may have been pushed off it since. */
function keepOffEdges(agent) {
  const { graph, node, wishX, wishZ } = agent;
  const roomX = 0.49 - Math.sign(wishX) * (agent.x - graph.middleX - graph.x[node]);
  if (Math.abs(wishX) * game.horizon > roomX && strideFrom(graph, node, Math.sign(wishX), 0) < 0) {
    agent.wishX = (Math.sign(wishX) * Math.max(0, roomX)) / game.horizon;
  }
  const roomZ = 0.49 - Math.sign(wishZ) * (agent.z - graph.middleZ - graph.z[node]);
  if (Math.abs(wishZ) * game.horizon > roomZ && strideFrom(graph, node, 0, Math.sign(wishZ)) < 0) {
    agent.wishZ = (Math.sign(wishZ) * Math.max(0, roomZ)) / game.horizon;
  }
}

/** When more blocks change than one tick can take in, a monster does not step onto those that are still waiting. */
function waitForRepair(agent) {
  const { graph, way } = agent;
  for (let ticks = 1; ticks <= game.horizon; ticks++) {
    const x = Math.floor(agent.x + ticks * agent.wishX - graph.middleX + 0.5);
    const z = Math.floor(agent.z + ticks * agent.wishZ - graph.middleZ + 0.5);
    if (!way.editedColumns.has(x + z * graph.sizeX)) continue;
    agent.wishX = 0;
    agent.wishZ = 0;
  }
}

// ==== passes.mjs ====

// What each monster does in a tick. It decides from what it sees, and acts once all have decided.

/** The share of its speed that a thrown monster keeps from one tick on the ground to the next. */
const SLIDE_SHARE = 0.7;
/** Nearer than this beyond its standoff, a walking monster looks at its target and not where it is going. */
const WATCHING_GAP = 0.8;
const GLANCE_TICKS = 4;
const SUNK_BLOCKS = 0.1;

function decide(agent) {
  if (agent.coastingTicks > 0 && coast(agent)) return;
  if (agent.coastedTicks > 0) endCoasting(agent);
  sense(agent);
  if (agent.alive) chooseWish(agent);
  if (agent.alive) fileMonster(agent);
}

function sense(agent) {
  noticeOutsideWrites(agent);
  if (!agent.alive) return;
  if (!readBody(agent, game.elapsed)) startAfresh(agent);
  if (agent.node < 0 || agent.y < agent.graph.y[agent.node] - SUNK_BLOCKS) rescueIfSunk(agent);
  if (!agent.alive) return;
  if (agent.node < 0) rescueIfLost(agent);
  else if (agent.perchedTicks > PERCHED_TICKS && agent.aim === STILL) stepOffOthers(agent);
}

function chooseWish(agent) {
  agent.wishX = 0;
  agent.wishZ = 0;
  agent.moveY = Number.NaN;
  agent.speed = agent.kind.blocksPerTick * (game.tick < agent.slowUntil ? agent.slowFactor : 1);
  if (agent.errand !== null) agent.speed *= agent.errand.pace || 1;
  if (game.paused || game.tick < agent.stunUntil || game.tick < agent.thrownUntil) {
    agent.movedAt = game.tick;
    agent.gainedAt = game.tick;
    return;
  }
  if (agent.manoeuvre !== null && continueManoeuvre(agent, agent.manoeuvre)) return;
  if (agent.grounded && needsThought(agent)) think(agent);
  if (!agent.alive) return;
  const isRooted = agent.windup !== null && agent.windup.isRooted && agent.grounded;
  if (agent.manoeuvre !== null) {
    continueManoeuvre(agent, agent.manoeuvre);
  } else if (isRooted || agent.speed === 0) {
    agent.movedAt = game.tick;
  } else if (agent.aim !== STILL) {
    formWish(agent);
    watchProgress(agent);
  }
}

function needsThought(agent) {
  if (agent.aim !== STILL && (agent.graphVersion !== agent.graph.version || isAtAim(agent))) return true;
  return (game.tick >= agent.thinkAt && !isBrushingStep(agent)) || (agent.quarry !== null && !agent.quarry.isFairGame);
}

function continueManoeuvre(agent, manoeuvre) {
  agent.movedAt = game.tick;
  if (manoeuvre(agent)) return true;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
  return false;
}

function act(agent) {
  if (agent.coastedTicks > 0) return;
  const isAble = !game.paused && game.tick >= agent.stunUntil;
  const wantsToMove = agent.wishX !== 0 || agent.wishZ !== 0 || game.tick < agent.makeWayUntil;
  const isLeaping = agent.manoeuvre !== null && (!agent.grounded || agent.moveY > 0 || agent.perchedTicks > 0);
  if (game.tick < agent.thrownUntil && !game.paused) {
    slide(agent);
  } else if (isAble && wantsToMove && !isLeaping && agent.node >= 0 && agent.speed > 0) {
    avoidOthers(agent);
  } else {
    agent.moveX = agent.wishX;
    agent.moveZ = agent.wishZ;
  }
  if (isAble && agent.grounded && agent.manoeuvre === null && game.tick >= agent.thrownUntil) stepBackFromEdge(agent);
  driveBody(agent);

  const { quarry, look } = agent;
  if (isAble && quarry !== null && quarry.isFairGame) engage(agent, quarry);
  if (!agent.alive) return;
  if (isAble) turnModel(agent);
  if (look.poseUntil > 0 && game.tick >= look.poseUntil) strikePose(agent, null, 0, 0);
  placeModel(agent);
  planCoasting(agent);
}

function slide(agent) {
  const kept = agent.grounded && agent.velocityY <= 0 && agent.isSliding ? SLIDE_SHARE : 1;
  agent.isSliding = true;
  agent.moveX = agent.velocityX * kept;
  agent.moveZ = agent.velocityZ * kept;
}

function engage(agent, quarry) {
  const { box } = quarry;
  const { standoff } = agent.kind.ring;
  const outerGap = waitingGap(agent);
  const wasOutside = agent.gap > outerGap;
  const gap = gapBetween(agent, quarry.footing);
  agent.gap = gap;
  const hasComeUp = (wasOutside && gap <= outerGap) || gap <= standoff + 2 * agent.speed;
  if (hasComeUp && agent.aim !== STILL && !agent.hasSlot) agent.thinkAt = 0;
  const isGlancing = agent.inSlot || game.tick - agent.glancedAt >= GLANCE_TICKS;
  if (agent.windup !== null || (agent.aim === STILL ? isGlancing : gap < standoff + WATCHING_GAP)) {
    agent.glancedAt = game.tick;
    agent.faceAngle = Math.atan2(box.z - agent.z, box.x - agent.x);
  }
  if (gap < agent.kind.fightingGap || agent.windup !== null) fight(agent, quarry);
}

// ==== tick.mjs ====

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

function runTick() {
  readClock();
  refillBudget();
  if (!game.started) startGame();
  if (game.living < game.agents.length) game.agents = game.agents.filter((agent) => agent.alive);
  settleBeforeTick();
  readForces();
  landDelayedBlows();
  clearCorpses(false);
  updateGraphs();
  readTargets();
  if (!game.paused) advanceSearches();
  clearCrowd();
  forEachAgent(decide);
  for (const { box, velocityX, velocityZ, entity } of quarriesMatching("player")) {
    if (!entity.destroyed && !(entity.player && entity.player.spectator)) fileBody(box, velocityX, velocityZ);
  }
  forEachAgent(act);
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
function forEachAgent(pass) {
  const { agents } = game;
  for (let index = 0, count = agents.length; index < count; index++) {
    const agent = agents[index];
    try {
      if (agent.alive) pass(agent);
    } catch (error) {
      reportFailure(agent.kind.name, error);
    }
  }
}

function updateGraphs() {
  scanFurniture(FURNITURE_SCAN_TICKS);
  allowSteps(0.6 * budget.perTick);
  const focus = game.agents[game.engineTick % game.agents.length];
  if (focus && focus.way.building) {
    focus.way.focus = { x: focus.x, z: focus.z };
    focus.way.advanceGraph();
  }
  for (const way of navigation.ways)
    if (!way.building || way.editedColumns.size > 0 || way.repairing) way.advanceGraph();
}

function readTargets() {
  readQuarries();
  if (!game.paused) for (const quarry of quarries.values()) followWithRing(quarry);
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

// ==== main.mjs ====

// Starts the script, and builds the Box3Mob object that the map's code uses.

function startBox3Mob(settings, features) {
  Object.assign(messages, settings.messages);
  for (const kind of settings.kinds) game.kinds.set(kind.name, kind);
  navigation.settings = settings.ways;
  budget.perTick = settings.budget;
  hideProxies();
  guardMonsters();
  watchEdits();
  watchForBurials();
  for (const plugIn of features) plugIn(settings);
  everyJoin(startOnceLoaded);
  everyTick(runTick);
  return Object.assign(publicApi(), game.extraApi);
}

function checkStarted(name) {
  startOnceLoaded();
  if (!game.started) throw new Error(worded("tooEarly", { name }));
}

function publicApi() {
  const living = () => game.agents.filter((agent) => agent.alive);
  const clear = () => {
    living().forEach(removeAgent);
    clearCorpses(true);
    for (const hook of hooks.clear) hook();
  };
  return {
    spawn(kind, position) {
      startOnceLoaded();
      const agent = spawnAgent(checkChoice(game.kinds, kind), checkPosition(position), {});
      return agent && agent.handle;
    },
    list: () => living().map((agent) => agent.handle),
    monsterOf,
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

const meleeAttack = {
  timing: (kind) => kind.melee,
  canHit: canStrike,
  land: strike,
  isRooted: false,
  needsFacing: true,
};

function meleeFeature() {
  attacks.push(meleeAttack);
}

function canStrike({ kind: { melee } }, from, target) {
  return melee !== null && gapBetween(from, target) <= melee.reach && hasClearLine(from, target);
}

function strike(agent, quarry) {
  if (canStrike(agent, agent, quarry.box)) landBlow(agent, quarry);
}

function landBlow(agent, { entity, box }) {
  const { melee } = agent.kind;
  if (melee === null || !isFacing(agent, box)) return;
  agent.struckAt = game.tick;
  dealBlow(agent, entity, melee, box.x - agent.x, box.z - agent.z);
}

// ==== features/alert.mjs ====

// A monster that finds a target, or is hurt, calls on its idle neighbours. They do not pass the call on.

let isCalling = false;

function alertFeature() {
  hooks.cue.push((agent, cue) => {
    if (cue === "notice" || cue === "hurt") callNeighbours(agent);
  });
}

function callNeighbours(caller) {
  const { quarry, kind } = caller;
  if (isCalling || quarry === null || kind.alertRange === 0) return;
  isCalling = true;
  for (const agent of game.agents) {
    if (!agent.alive || agent.quarry !== null || distanceBetween(agent, caller) > kind.alertRange) continue;
    const hasOrders = agent.errand !== null && agent.errand.ignoresTargets;
    if (hasOrders || agent.feared === quarry || agent.model === quarry.entity) continue;
    if (!quarriesMatching(agent.kind.targets).includes(quarry)) continue;
    setQuarry(agent, quarry);
    agent.provokedAt = game.tick;
  }
  isCalling = false;
}

return startBox3Mob(SETTINGS, [meleeFeature, alertFeature]);
})();

if (typeof module !== "undefined") module.exports = Box3Mob;
