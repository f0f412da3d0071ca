// box3mob 0.1.0
// Monsters for a Box3 map. To change them, edit the config and build again: edits made here would be lost.
//
// Save this file in the map as monsters.js, and write in index.js:
//   const Box3Mob = require("./monsters.js");
//   Box3Mob.spawn("classic", { x: 32, y: 9, z: 32 });
// Or paste all of it at the top of index.js, and leave out the line with require.

var Box3Mob = (function () {
"use strict";

// The monsters' settings, worked out from the config. The code that runs them follows.
const SETTINGS = {
  kinds: [
    {
      name: "classic",
      health: 100,
      mesh: "mesh/僵尸.vb",
      scale: 0.0625,
      blocksPerTick: 0.32,
      radiansPerTick: 0.1,
      melee: { damage: 10, damageType: "melee", cooldownTicks: 16, windupTicks: 4, knockbackPerTick: 0, reach: 1 },
      ranged: null,
      lunge: null,
      blast: null,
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
      facingRadians: 0,
      tags: ["monster"],
      half: [0.4, 0.9, 0.4],
      mass: 1.4976,
      way: 0,
      targets: "player",
      followRange: 48,
      mustSee: false,
      memoryTicks: 125,
      alertRange: 0,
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
      cells: [1, 2, 1],
      climb: 1,
      drop: 1,
      leap: 0,
      water: "avoid",
      wadeDepth: 1,
      weights: { straight: 10, diagonal: 14, up: 80, down: 80, leap: 20, water: 20, waterDiagonal: 28 },
      estimate: { axis: 10, diagonal: 14, rise: 70, fall: 70 },
      unit: 1,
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
    missingMesh: "The map has no model called {name}, so it cannot be seen. Add the model to the map once.",
    missingMotion: "The motion {name} cannot be played. Check its name; motions work in Arena only.",
    missingSound: "The map has no sound called {name}. Check its name.",
    missingBlock: "This editor has no block called {name}, so that setting is ignored.",
    missingTag: "No entity in the map has the tag {name}. Add it to a model in the editor.",
    noRoom: "There is no room for {name} at {place}. Move the place onto open ground.",
    cannotDamage: "A monster's hit did nothing, because {name} cannot be damaged. Set enableDamage to true on it, or, for players, add `players: true` to the config.",
    failed: "Something went wrong in {name}, and the monsters carry on: {error}",
    unknownName: "{name} is not one of: {choices}",
    badPosition: "A position needs numbers x, y and z, but got: {value}",
    badNumber: "{name} needs a number from {least} to {most}, but got: {value}",
    badArgument: "{name} cannot take this: {value}",
    tooEarly: "{name} cannot be used while the map is loading. Call it after the first tick.",
  },
};

// ==== engine.mjs ====

// The only module that touches Box3's `world` and `voxels`.

const { querySelector, querySelectorAll, searchBox, raycast } = world;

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

/** Null at the quota. Vectors are given as arrays, which both editors take. */
function createEntity(config) {
  return world.createEntity(config);
}

function entitiesLeft() {
  return world.entityQuota();
}

/** Includes the entities that are hidden from the map's own code. */
function findEntities(selector) {
  return querySelectorAll.call(world, selector);
}

function matchesSelector(selector, entity) {
  return world.testSelector(selector, entity);
}

/**
 * Leaves entities out of the map's queries. A ray that meets one reports its stand-in, or passes through.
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

  const cast = (origin, direction, options, ignored) => {
    const result = raycast.call(world, origin, direction, options);
    if (!result.hitEntity || isShown(result.hitEntity)) return result;
    const standIn = standIns.get(result.hitEntity);
    const { ignoreSelector } = options;
    if (standIn && !(ignoreSelector && matchesSelector(ignoreSelector, standIn))) {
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
  checkArgument(name, value, Boolean(entity && entity.position && entity.bounds && entity.hurt));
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
  ...["reset", "phase", "break", "waveStart", "waveEnd", "wavesDone"],
]) {
  handlersByEvent.set(event, []);
}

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
  /** Once, on the first tick. */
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

// ==== geometry.mjs ====

// Small pieces of arithmetic, on plain numbers: the old editor's own `normalize` is wrong.

const FULL_TURN = 2 * Math.PI;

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
    this.alive = true;
    /** A boss phase replaces `kind`. */
    this.kind = kind;
    this.firstKind = kind;
    this.body = body;
    this.model = look.model;
    this.look = look;
    this.handle = {};
    // Both are set on the first tick, before which the map cannot be read.
    this.way = ((null));
    this.graph = ((null));
    this.state = "idle";
    this.reason = "spawned";
    this.thinkAt = 0;
    this.home = { x: feet.x, y: feet.y, z: feet.z };

    // Where the body is: its middle, its feet and its size.
    this.x = feet.x;
    this.y = feet.y;
    this.z = feet.z;
    this.halfX = kind.half[0];
    this.halfZ = kind.half[2];
    this.height = 2 * kind.half[1];
    this.velocityX = 0;
    this.velocityY = 0;
    this.velocityZ = 0;
    this.node = -1;
    this.grounded = false;
    this.restingTicks = 0;
    this.graphVersion = -1;

    // Its route, and the point on it that it is heading for.
    this.route = [];
    this.routeLength = 0;
    this.leg = 0;
    this.request = null;
    this.routeFailed = false;
    this.plannedAt = LONG_AGO;
    this.plannedVersion = -1;
    this.plannedTravel = 0;
    this.tollShare = 1;
    this.aim = STILL;
    this.aimX = feet.x;
    this.aimZ = feet.z;
    this.aimNode = -1;
    this.aimRises = false;
    this.aimIsEnd = false;
    /** For a single move: its direction, if that lies along an axis. */
    this.alongX = 0;
    this.alongZ = 0;
    /** Blocks left to go after the aim, and in all. In a crowd, the one with less to go has the right of way. */
    this.beyondAim = 0;
    this.remaining = 0;
    /** A leap, a lunge or the like, which steers the body by itself until it returns false. */
    this.manoeuvre = null;
    this.errand = null;
    this.lastDestination = null;

    // Blocks per tick: what it would like, and what the crowd allows.
    this.speed = kind.blocksPerTick;
    this.wishX = 0;
    this.wishZ = 0;
    this.moveX = 0;
    this.moveZ = 0;
    /** The vertical velocity to write, or NaN to leave it to gravity. */
    this.moveY = Number.NaN;
    this.drivenY = 0;
    this.liftY = 0;
    this.liftUntil = LONG_AGO;
    this.slowFactor = 1;
    this.slowUntil = LONG_AGO;
    this.stunUntil = LONG_AGO;
    this.thrownUntil = LONG_AGO;
    this.isSliding = false;

    // The crowd.
    this.crowdIndex = -1;
    this.blocker = null;
    this.crowdedAt = LONG_AGO;
    this.makeWayUntil = LONG_AGO;
    this.sidestepX = 0;
    this.sidestepZ = 0;
    this.sidestepUntil = LONG_AGO;
    this.queued = false;
    this.queuedTravel = 0;

    // Whether it is getting anywhere.
    this.markX = feet.x;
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
    this.bearing = 0;
    this.bearingVersion = -1;

    // The fight.
    this.hp = kind.health;
    this.damageFactor = 1;
    this.unhurtable = false;
    this.windup = null;
    this.landsAt = 0;
    this.readyAt = [];
    this.attackedAt = LONG_AGO;
    /** When it last hit someone, or took its target. */
    this.hitAt = LONG_AGO;
    this.hurtAt = LONG_AGO;
    this.resetAt = LONG_AGO;
    this.turnUntil = LONG_AGO;
    this.askedForTurnAt = LONG_AGO;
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
  // A body may brush past shunned ground only if it is on such ground already.
  const closed = WALLED | (SHUNNED & ~own);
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
    if ((flags[alongX] | flags[alongZ]) & SHUNNED & ~(own & flags[other])) continue;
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
      if (!overhangs || (openSides[outermost] === ALL_SIDES && !graph.hasTolls && steps === 0)) continue;
      const beside = strideFrom(graph, outermost, byX ? 0 : side, byX ? side : 0);
      if (beside < 0) return false;
      if (y[beside] > y[outermost]) rises = true;
      highestFloor = Math.max(highestFloor, y[beside]);
      lowestCeiling = Math.min(lowestCeiling, ceiling[beside]);
    }
    // The body is in two slabs at once, and must fit between the highest floor and the lowest ceiling of both.
    if (Math.min(lowestCeiling, ceilingBefore) - Math.max(highestFloor, floorBefore) < graph.headroom) return false;
    if (steps > mostSteps) return false;
    if (slab === slabs) break;
    floorBefore = highestFloor;
    ceilingBefore = lowestCeiling;

    const left = node;
    node = strideFrom(graph, node, byX ? forward : 0, byX ? 0 : forward);
    if (node < 0) return false;
    if (y[node] !== y[left]) steps++;
    if (y[node] > y[left]) rises = true;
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

function halt(agent) {
  agent.aim = STILL;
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
    } else if (!findOnRoute(agent, Math.max(0, agent.leg - LOOK_AHEAD), agent.leg)) {
      agent.beyondAim = last - agent.leg;
      return aimByMove(agent, next) ? "following" : "lost";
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
    agent.route = state === "found" ? search.route() : [];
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

// ==== nav/landmarks.mjs ====

// Distances from and to a few far-flung nodes, which give A* an estimate that knows about walls and stairs.
// If a landmark is 100 from the goal and 30 from here, then here is at least 70 from the goal (Goldberg and Harrelson's
// ALT). That holds for any table in which no link climbs by more than it costs. A lost link cannot spoil that, and a
// new one is mended by lowering the distances beyond it. A table is not used while it is being mended.

const FAR = 65535;
const TABLE_BYTES = 6e6;
const LEAST_TABLES = 12;
const MOST_TABLES = 32;
const FLOOD_NODES_PER_STEP = 3;
const FLOOD_STRETCH = 400;
/** After more changes than this, measuring afresh is quicker than mending. */
const MOST_CHANGES = 20000;

class Landmarks {
  constructor(graph) {
    this.graph = graph;
    /** Even tables hold distances from a landmark. Odd ones hold FAR less the distance to it, so all rise alike. */
    this.tableCount = 2 * Math.round(Math.max(LEAST_TABLES, Math.min(MOST_TABLES, TABLE_BYTES / 2 / graph.count)) / 2);
    /** A node's entries lie side by side. */
    this.tables = new Uint16Array(graph.capacity * this.tableCount);
    /** A bit for each table that has been measured, and for each that is right for the graph as it is now. */
    this.measured = 0;
    this.usable = 0;
    this.changed = [];
    this.queue = new BucketQueue();
    /** The table being measured, packed tight. */
    this.draft = new Uint16Array(0);
  }

  /** Called for a new node, whose number may have been another's. */
  forget(node) {
    const { graph, tableCount } = this;
    if (node * tableCount >= this.tables.length) this.tables = resized(this.tables, graph.capacity * tableCount);
    if (this.draft.length > 0 && node >= this.draft.length) this.draft = resized(this.draft, graph.capacity);
    for (let table = 0; table < tableCount; table++) this.tables[node * tableCount + table] = table & 1 ? 0 : FAR;
    if (this.draft.length > 0) this.draft[node] = FAR;
  }

  /** Called for a node whose links or toll have changed. */
  update(node) {
    this.usable = 0;
    if (this.changed.push(node) > MOST_CHANGES) {
      this.changed = [];
      this.measured = 0;
    }
  }

  /** Chooses landmarks, each as far as can be from those before it, and measures their tables. */
  *measure(regions) {
    const { graph, tableCount } = this;
    const count = graph.count;
    const remoteness = new Float32Array(count).fill(-Infinity);
    let landmark = 0;
    yield* inSlices(count, (first, end) => {
      for (let node = first; node < end; node++)
        if (regions.sizeAround(node) > regions.sizeAround(landmark)) landmark = node;
    });
    yield* inSlices(count, (first, end) => {
      const largest = regions.regionOf(landmark);
      for (let node = first; node < end; node++) if (regions.regionOf(node) === largest) remoteness[node] = Infinity;
    });
    this.draft = new Uint16Array(graph.capacity);
    // The first flood only finds a node on the rim.
    for (let table = -2; table < tableCount; table += table < 0 ? 2 : 1) {
      const source = landmark;
      const changes = this.changed;
      this.draft.fill(FAR);
      this.draft[source] = 0;
      this.queue.clear();
      this.queue.push(source, 0);
      while (this.queue.size > 0) {
        while (stepsAllowed() <= 0) yield;
        this.flood(this.draft, 1, 0, table & 1, 0);
      }
      if (table < 0 || table & 1) {
        yield* inSlices(count, (first, end) => {
          landmark = this.remotest(remoteness, first, end, first > 0 ? landmark : 0, table < 0);
        });
      }
      if (table < 0) continue;
      this.usable &= ~(1 << table);
      this.measured &= ~(1 << table);
      yield* inSlices(graph.count, (first, end) => this.storeDraft(table, first, end));
      if (changes === this.changed) this.measured |= 1 << table;
      yield* this.mend();
    }
    this.draft = new Uint16Array(0);
  }

  remotest(remoteness, first, end, best, trial) {
    const { draft } = this;
    let most = trial && remoteness[best] > 0 ? draft[best] : remoteness[best];
    for (let node = first; node < end; node++) {
      const distance = Math.min(remoteness[node], draft[node]);
      if (!trial) remoteness[node] = distance;
      if (distance <= most && node > 0) continue;
      most = distance;
      best = node;
    }
    return best;
  }

  storeDraft(table, first, end) {
    const { tables, draft, tableCount } = this;
    const flip = table & 1 ? FAR : 0;
    for (let node = first; node < end; node++) tables[node * tableCount + table] = draft[node] ^ flip;
  }

  /** Makes the measured tables right again after edits. */
  *mend() {
    const changed = this.changed;
    const count = changed.length;
    for (let table = 0; table < this.tableCount; table++) {
      const bit = 1 << table;
      if (!(this.measured & bit) || this.usable & bit) continue;
      const flip = table & 1 ? FAR : 0;
      this.queue.clear();
      for (let index = 0; index < count; index++) {
        while (stepsAllowed() <= 0) yield;
        this.seed(changed[index], table, flip);
      }
      while (this.queue.size > 0) {
        while (stepsAllowed() <= 0) yield;
        this.flood(this.tables, this.tableCount, table, table & 1, flip);
      }
      if (changed === this.changed && changed.length === count) this.usable |= bit;
    }
    changed.splice(0, count);
  }

  /** Lowers a changed node to what its links allow, and queues it so that its neighbours follow. */
  seed(node, table, flip) {
    const { tables, tableCount, queue } = this;
    const { links, firstLink, linkCount, tollUnits, unitsThere, unitsBack } = this.graph;
    const inward = table & 1 ? unitsThere : unitsBack;
    let distance = tables[node * tableCount + table] ^ flip;
    for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
      const other = links[index] >>> MOVE_BITS;
      const units = inward[links[index] & MOVE_MASK];
      const through = (tables[other * tableCount + table] ^ flip) + units + tollUnits[table & 1 ? other : node];
      if (units >= 0 && through < distance) distance = through;
    }
    tables[node * tableCount + table] = distance ^ flip;
    if (queue.size === 0 || distance < queue.distance) queue.distance = distance;
    queue.push(node, distance);
    spendSteps(0.5);
  }

  /** One stretch of Dijkstra's flood. A node that comes out of the queue too early is only lowered again later. */
  flood(distances, stride, offset, backwards, flip) {
    const { queue } = this;
    const { links, firstLink, linkCount, tollUnits, hasTolls } = this.graph;
    const moveUnits = backwards ? this.graph.unitsBack : this.graph.unitsThere;
    let taken = 0;
    for (; taken < FLOOD_STRETCH && queue.size > 0; taken++) {
      const node = queue.pop();
      const own = distances[node * stride + offset] ^ flip;
      if (!queue.isAt(own)) continue;
      const distance = hasTolls && backwards ? own + tollUnits[node] : own;
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const other = link >>> MOVE_BITS;
        const units = moveUnits[link & MOVE_MASK];
        const through = distance + units + (hasTolls && !backwards ? tollUnits[other] : 0);
        if (through >= (distances[other * stride + offset] ^ flip) || units < 0) continue;
        distances[other * stride + offset] = through ^ flip;
        queue.push(other, through);
      }
    }
    spendSteps(taken / FLOOD_NODES_PER_STEP);
  }
}

/** Runs a light job over all nodes, within the budget. */
function* inSlices(count, job) {
  for (let first = 0; first < count; first += 2048) {
    while (stepsAllowed() <= 0) yield;
    job(first, Math.min(count, first + 2048));
    spendSteps(Math.min(count - first, 2048) / 24);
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
const TABLES_CONSULTED = 8;
const NO_TABLES = new Uint16Array(0);
const tableGains = new Int32Array(MOST_TABLES);

const searchCounts = { searches: 0, failedSearches: 0, refusedSearches: 0 };

class Search {
  constructor(graph) {
    this.graph = graph;
    this.heap = new Heap();
    this.cost = new Float64Array(0);
    this.parent = new Int32Array(0);
    /** `stamp` for a node that this search has opened and one more once closed, so nothing needs clearing. */
    this.marks = new Int32Array(0);
    this.stamp = 0;
    this.goal = -1;
    this.goalX = 0;
    this.goalY = 0;
    this.goalZ = 0;
    this.inflation = EXACT;
    this.tollShare = 1;
    this.tables = new Int32Array(TABLES_CONSULTED);
    this.goalEntries = new Int32Array(TABLES_CONSULTED);
    this.tableCount = 0;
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
    this.begin(start, x[goal], y[goal], z[goal], inflation);
    this.goal = goal;
    this.tollShare = tollShare;
    if (tollShare === 1) this.chooseTables(start, goal);
  }

  /**
   * Begins a search for the node that rates lowest. It ends at a rating of 0, or with the best after `steps`.
   * @param pull 1 heads for `towards`; 0 spreads evenly.
   */
  explore(start, towards, pull, rate, steps) {
    const { middleX, middleZ } = this.graph;
    this.begin(start, Math.round(towards.x - middleX), Math.round(towards.y), Math.round(towards.z - middleZ), pull);
    this.rate = rate;
    this.bestRating = Infinity;
    this.stepsLeft = steps;
  }

  begin(start, x, y, z, inflation) {
    this.fitGraph();
    if (this.stamp > 1e9) {
      this.marks.fill(0);
      this.stamp = 0;
    }
    this.stamp += 2;
    this.goal = -1;
    this.goalX = x;
    this.goalY = y;
    this.goalZ = z;
    this.inflation = inflation;
    this.tollShare = 1;
    this.tableCount = 0;
    this.rate = null;
    this.end = start;
    this.marks[start] = this.stamp;
    this.cost[start] = 0;
    this.parent[start] = -1;
    this.heap.size = 0;
    this.heap.push(start, 0);
    searchCounts.searches++;
  }

  /** Of several goals, the one that seems the quickest to get to. */
  nearestOf(start, goals) {
    const { x, y, z, way } = this.graph;
    let nearest = start;
    let least = Infinity;
    for (const goal of goals) {
      this.tableCount = 0;
      this.chooseTables(start, goal);
      const direct = Math.hypot(x[goal] - x[start], y[goal] - y[start], z[goal] - z[start]) * way.estimate.axis;
      const estimate = direct + (this.tableCount > 0 ? 10 * tableGains[0] * way.unit : 0);
      if (estimate >= least) continue;
      least = estimate;
      nearest = goal;
    }
    return nearest;
  }

  fitGraph() {
    const { count, capacity } = this.graph;
    if (this.marks.length >= count) return;
    this.cost = resized(this.cost, capacity);
    this.parent = resized(this.parent, capacity);
    this.marks = resized(this.marks, capacity);
  }

  /** Picks the landmark tables that say the most about this pair. */
  chooseTables(start, goal) {
    const { landmarks } = this.graph;
    if (landmarks === null) return;
    const { tables, tableCount, usable } = landmarks;
    let count = 0;
    for (let table = 0; table < tableCount; table++) {
      if ((usable & (1 << table)) === 0) continue;
      const gain = tables[goal * tableCount + table] - tables[start * tableCount + table];
      if (count === TABLES_CONSULTED && gain <= tableGains[count - 1]) continue;
      let rank = count < TABLES_CONSULTED ? count++ : count - 1;
      for (; rank > 0 && tableGains[rank - 1] < gain; rank--) {
        tableGains[rank] = tableGains[rank - 1];
        this.tables[rank] = this.tables[rank - 1];
      }
      tableGains[rank] = gain;
      this.tables[rank] = table;
    }
    for (let rank = 0; rank < count; rank++) this.goalEntries[rank] = tables[goal * tableCount + this.tables[rank]];
    this.tableCount = count;
  }

  advance() {
    this.fitGraph();
    const { graph, heap, cost, parent, marks, goal, goalX, goalY, goalZ, inflation, rate, tollShare } = this;
    const { links, firstLink, linkCount, moveCost, toll, hasTolls, landmarks, x, y, z } = graph;
    const { axis, diagonal, rise, fall } = graph.way.estimate;
    const { tables: chosen, goalEntries, tableCount } = this;
    const unit = graph.way.unit;
    const tables = landmarks === null ? NO_TABLES : landmarks.tables;
    const stride = landmarks === null ? 0 : landmarks.tableCount;
    const opened = this.stamp;
    const closed = opened + 1;
    let allowed = stepsAllowed();
    let expanded = 0;
    let state = "searching";

    while (expanded < allowed) {
      if (heap.size === 0) {
        state = rate === null ? "failed" : "found";
        break;
      }
      const node = heap.pop();
      if (marks[node] === closed) continue;
      marks[node] = closed;
      expanded++;
      if (node === goal || (rate !== null && this.isGoodEnough(node, rate))) {
        if (node === goal) this.end = node;
        state = "found";
        break;
      }
      if (rate !== null) allowed = stepsAllowed();
      const costSoFar = cost[node];
      for (let index = firstLink[node], end = index + linkCount[node]; index < end; index++) {
        const link = links[index];
        const next = link >>> MOVE_BITS;
        const mark = marks[next];
        if (mark === closed) continue;
        const through = costSoFar + moveCost[link & MOVE_MASK] + (hasTolls ? toll[next] * tollShare : 0);
        if (through >= (mark === opened ? cost[next] : Infinity)) continue;
        if (rate !== null && this.isDropIntoPit(node, link)) continue;
        marks[next] = opened;
        cost[next] = through;
        parent[next] = node;

        const alongX = Math.abs(x[next] - goalX);
        const alongZ = Math.abs(z[next] - goalZ);
        const height = goalY - y[next];
        const flat = axis * Math.abs(alongX - alongZ) + diagonal * Math.min(alongX, alongZ);
        const direct = flat + rise * Math.max(height, 0) + fall * Math.max(-height, 0);
        let units = 0;
        for (let rank = 0, first = next * stride; rank < tableCount; rank++) {
          units = Math.max(units, goalEntries[rank] - tables[first + chosen[rank]]);
        }
        heap.push(next, through + inflation * Math.max(direct, units * unit));
      }
    }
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

  /** The nodes of the route that was found, start first. */
  route() {
    const nodes = [];
    for (let node = this.end; node >= 0; node = this.parent[node]) nodes.push(node);
    return nodes.reverse();
  }
}

// ==== hunt/pack.mjs ====

// The monsters of one kind that hunt one target. They share the places that it can be struck from, and, if there are
// enough of them, one field of routes.

/** For fewer than this, a search each is cheaper than a flood. */
const FIELD_PACK_SIZE = 3;
const FIELD_NODES = 600000;
const LEAST_FIELDS = 8;
/** Goals lie no farther from the target than this, however long the reach. */
const GOAL_GAP = 2.5;
/** An edit makes every route as doubtful as if the target had travelled this far. */
const EDIT_TRAVEL = 10000;
/** Steps in a tick for a flood that only freshens routes, and for one that a monster is waiting on. */
const CALM_FLOOD_STEPS = 250;
const URGENT_FLOOD_STEPS = 1500;

const packsToFlood = new Set();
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
    this.travelled = 0;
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
      packsToFlood.delete(this);
      this.field = null;
    }
  }

  takeField() {
    const { way } = this;
    if (
      way.spareFields.length === 0 &&
      way.fields.length < Math.max(LEAST_FIELDS, Math.min(32, FIELD_NODES / way.graph.capacity))
    ) {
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
    this.goals = [];
    const reach = Math.min(this.reach, GOAL_GAP);
    const spanX = footing.halfX + graph.middleX + reach;
    const spanZ = footing.halfZ + graph.middleZ + reach;
    for (
      let z = Math.max(0, Math.ceil(footing.z - spanZ - graph.middleZ));
      z + graph.middleZ <= footing.z + spanZ && z < graph.sizeZ;
      z++
    ) {
      for (
        let x = Math.max(0, Math.ceil(footing.x - spanX - graph.middleX));
        x + graph.middleX <= footing.x + spanX && x < graph.sizeX;
        x++
      ) {
        for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
          if (graph.flags[node] & (SHUNNED | WALLED)) continue;
          const box = this.nearestStand(node);
          const gap = gapBetween(box, footing);
          if (gap <= this.reach - 0.05 && hasClearLine(box, footing)) this.goals.push(node);
        }
      }
    }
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

  /** Asks that the field be brought up to date as far as a monster. */
  callForFlood(agent, isUrgent) {
    if (isUrgent) this.isUrgent = true;
    if (agent.isWaitingForField) return;
    agent.isWaitingForField = true;
    this.waiting.push(agent);
    packsToFlood.add(this);
  }

  /**
   * A flood is never given up for a newer one. If it were, a target that keeps moving would never be reached from
   * afar. Returns whether anybody is still waiting.
   */
  flood(field) {
    if (this.served.length === 0) {
      this.refresh();
      [this.served, this.waiting] = [this.waiting, this.served];
      if (this.floodedVersion !== this.goalsVersion) {
        field.restart(this.goals, this.travelled);
        searchCounts.searches++;
        spendSteps(Math.min(100, this.goals.length / 4));
      }
      this.floodedVersion = this.goalsVersion;
    }
    const { served } = this;
    const { weights, unit } = this.way.graph.way;
    while (served.length > 0) {
      const agent = served[served.length - 1];
      const isDone =
        agent.pack !== this || agent.node < 0 || field.hasPassed(agent.node, (1.5 * weights.straight) / unit);
      if (!isDone && field.queue.size > 0) {
        if (stepsAllowed() <= 0) return true;
        field.spread();
        continue;
      }
      served.pop();
      if (agent.pack !== this) continue;
      agent.isWaitingForField = false;
      if (!isDone) agent.failedGoals = this.floodedVersion;
      if (agent.routeLength === 0) agent.thinkAt = 0;
    }
    if (this.waiting.length === 0) this.isUrgent = false;
    return this.waiting.length > 0;
  }
}

/** Gives each pack a turn. One that has had its turn goes to the back, so none starves when the budget is short. */
function floodFields(steps) {
  const floor = budget.left - steps;
  for (const pack of [...packsToFlood]) {
    allowSteps(Math.min(budget.left - floor, pack.isUrgent ? URGENT_FLOOD_STEPS : CALM_FLOOD_STEPS + pack.size));
    if (stepsAllowed() <= 0) return;
    packsToFlood.delete(pack);
    if (pack.field && pack.flood(pack.field)) packsToFlood.add(pack);
  }
}

// ==== hunt/quarry.mjs ====

// What monsters know about something that they may hunt: a player, a base, a villager. It is read once in a tick,
// however many hunt it.

/** Each query scans every entity in the map. */
const QUERY_TICKS = 6;
/** A double jump rises 7.2 blocks. */
const HIGHEST_JUMP = 8;

class Quarry {
  constructor(entity) {
    this.entity = entity;
    this.box = readEntityBox(entity, emptyBox());
    /** Where it stands, or will once it has landed. */
    this.footing = standBox(emptyBox(), this.box, this.box.x, this.box.y, this.box.z);
    this.velocityX = 0;
    this.velocityZ = 0;
    this.airborneAt = -1e6;
    this.isPlaying = false;
    this.isFairGame = false;
    this.listedAt = game.engineTick;
    this.packs = new Map();

    /** The middle of its ring, which follows it in jumps so that a small step moves nobody. */
    this.anchor = { x: this.box.x, y: this.box.y, z: this.box.z };
    this.anchorVersion = 0;
    this.slotHolders = [];
    this.turnHolders = [];
    this.turnQueue = [];
    this.read();
  }

  read() {
    const { entity, box, footing } = this;
    const { x, y, z } = box;
    readEntityBox(entity, box);
    const isTeleport = flatLength(box.x - x, box.z - z) > 3 * game.elapsed;
    this.velocityX = isTeleport ? 0 : (box.x - x) / game.elapsed;
    this.velocityZ = isTeleport ? 0 : (box.z - z) / game.elapsed;
    if (Math.abs(box.y - y) > 0.02) this.airborneAt = game.engineTick;
    standBox(footing, box, box.x, game.engineTick - this.airborneAt <= 2 ? this.landingHeight() : box.y, box.z);
    this.isPlaying = !entity.destroyed && entity.hp > 0 && !(entity.player && entity.player.spectator);
    this.isFairGame = this.isPlaying && Number.isFinite(box.x + box.y + box.z) && !isSheltered(box);
  }

  landingHeight() {
    const { x, y, z, halfX, halfZ } = this.box;
    for (let floor = Math.floor(y + 0.05); floor > y - HIGHEST_JUMP; floor--) {
      if (isBoxBlocked(x - halfX + 0.02, floor - 1, z - halfZ + 0.02, x + halfX - 0.02, floor, z + halfZ - 0.02))
        return floor;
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
    query = { found: findEntities(selector).map(quarryOf), at: game.engineTick };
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

// ==== hunt/ring.mjs ====

// The ring of slots round a target. A slot is a place that its owner has claimed, and a claim is refused if the two
// bodies would overlap. So kinds of any size share one ring, and nothing is wiped when the target moves.

const PLAYER_HALF = 0.45;
const ANCHOR_TOLERANCE = 0.25;
/** A slot within this angle is walked to directly. Farther ones are reached by a lane outside the ring. */
const DIRECT_ANGLE = 0.65;
const LANE_STEP_ANGLE = 0.6;
const LANE_MARGIN = 0.25;
const RING_STEPS = 3;

const slotBox = emptyBox();
const lanePoint = { x: 0.5, z: 0.5 };

/** The gap from the target at which monsters without a slot wait: beyond the ring and the lane round it. */
function waitingGap(agent) {
  return agent.kind.ring.standoff + 4 * Math.max(agent.halfX, agent.halfZ) + 2 * LANE_MARGIN;
}

function isInReach(agent, from, quarry) {
  const reach = agent.kind.melee ? agent.kind.melee.reach : 1;
  return gapBetween(from, quarry.footing) <= reach && hasClearLine(from, quarry.footing);
}

function releaseSlot(agent) {
  if (!agent.hasSlot || agent.quarry === null) return;
  agent.hasSlot = false;
  agent.inSlot = false;
  const holders = agent.quarry.slotHolders;
  holders.splice(holders.indexOf(agent), 1);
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
  if (quarry.slotHolders.length === 0) return;
  const displaced = quarry.slotHolders.filter((agent) => !agent.inSlot || !isInReach(agent, agent, quarry));
  for (const agent of displaced) releaseSlot(agent);
  for (const agent of displaced.sort((a, b) => a.gap - b.gap)) {
    agent.thinkAt = 0;
    if (agent.node >= 0 && agent.gap <= waitingGap(agent) + 1) claimSlot(agent, quarry);
  }
}

function bearingFrom({ anchor }, x, z) {
  return Math.atan2(z - anchor.z, x - anchor.x);
}

/** Notes the side that a monster comes from. `spread` counts from there, not from where a crowd has jostled it to. */
function noteBearing(agent, quarry) {
  agent.bearing = bearingFrom(quarry, agent.x, agent.z);
  agent.bearingVersion = quarry.anchorVersion;
}

/**
 * Takes the slot on the monster's own bearing, or the nearest free one to either side.
 * @returns Without a slot: whether others hold those in front of it.
 */
function claimSlot(agent, quarry) {
  const { slotX, spreadRadians } = agent.kind.ring;
  const width = FULL_TURN / slotX.length;
  if (agent.bearingVersion !== quarry.anchorVersion) noteBearing(agent, quarry);
  const bearing = bearingFrom(quarry, agent.x, agent.z);
  const own = Math.round(bearing / width);
  const nearerSide = bearing >= own * width ? 1 : -1;
  let isTaken = false;
  for (let rank = 0; rank < slotX.length; rank++) {
    const slot = own + nearerSide * (rank & 1 ? (rank + 1) / 2 : -rank / 2);
    const isInSpread = Math.abs(turnBetween(agent.bearing, slot * width)) <= Math.max(spreadRadians, width / 2) + 1e-6;
    if (isInSpread) {
      placeSlot(agent, quarry, (slot + slotX.length) % slotX.length);
      if (holderAt(agent, quarry, slotBox) !== null) isTaken = isTaken || rank < 3;
      else if (trySlot(agent, quarry, slot * width - bearing)) return "claimed";
    }
    // A monster that can strike already does not walk off to a farther slot.
    if (rank === 0 && claimOwnPlace(agent, quarry)) return "claimed";
  }
  return isTaken ? "taken" : "unusable";
}

/** Puts `slotBox` on a slot. The offsets are for a player, and stretch round a target of another size. */
function placeSlot(agent, { anchor, footing }, slot) {
  const { slotX, slotZ, scatterRadians } = agent.kind.ring;
  let x = slotX[slot];
  let z = slotZ[slot];
  if (scatterRadians > 0) {
    const turn = (2 * random() - 1) * scatterRadians;
    [x, z] = [x - z * turn, z + x * turn];
  }
  x += clamp(x / (agent.halfX + PLAYER_HALF), -1, 1) * (footing.halfX - PLAYER_HALF);
  z += clamp(z / (agent.halfZ + PLAYER_HALF), -1, 1) * (footing.halfZ - PLAYER_HALF);
  standBox(slotBox, agent, anchor.x + x, anchor.y, anchor.z + z);
}

function holderAt(agent, { slotHolders }, box) {
  for (let index = 0; index < slotHolders.length; index++) {
    const holder = slotHolders[index];
    if (Math.abs(holder.slotX - box.x) >= holder.halfX + agent.halfX + 0.01) continue;
    if (Math.abs(holder.slotZ - box.z) < holder.halfZ + agent.halfZ + 0.01) return holder;
  }
  return null;
}

/**
 * Claims `slotBox` if it can be walked to, stood on and struck from.
 * @param turn The angle round the ring to it.
 */
function trySlot(agent, quarry, turn) {
  const { graph } = agent;
  let { node, x, z } = agent;
  const side = Math.sign(turn);
  for (let left = Math.abs(turn); left > DIRECT_ANGLE; left -= LANE_STEP_ANGLE) {
    if (!findLanePoint(agent, quarry, node, x, z, side)) return false;
    node = line.end;
    x = lanePoint.x;
    z = lanePoint.z;
  }
  const middleX = Math.floor(slotBox.x - graph.middleX + 0.5) + graph.middleX;
  const middleZ = Math.floor(slotBox.z - graph.middleZ + 0.5) + graph.middleZ;
  if (
    !canWalkLine(agent, node, x, z, slotBox.x, slotBox.z, RING_STEPS) &&
    !canWalkLine(agent, node, x, z, middleX, middleZ, RING_STEPS)
  )
    return false;
  const slotNode = line.end;
  fitIntoCell(agent, slotNode, middleX, middleZ);
  const isTooNear = gapBetween(slotBox, quarry.footing) < agent.kind.ring.standoff / 2;
  if (isTooNear || holderAt(agent, quarry, slotBox) !== null || !isInReach(agent, slotBox, quarry)) return false;
  takeSlot(agent, quarry, slotBox.x, slotBox.z, slotNode);
  agent.slotTurn = side;
  return true;
}

/** Shifts `slotBox` off any wall, step or ledge that it overhangs. */
function fitIntoCell({ graph, halfX, halfZ }, node, middleX, middleZ) {
  const open = graph.openSides[node];
  const sideX = slotBox.x < middleX ? 1 : 0;
  const sideZ = slotBox.z < middleZ ? 1 : 0;
  const overX = Math.abs(slotBox.x - middleX) - (graph.middleX - halfX - 0.03);
  const overZ = Math.abs(slotBox.z - middleZ) - (graph.middleZ - halfZ - 0.03);
  const isCornerClosed = ((open >> (4 + sideX + 2 * sideZ)) & 1) === 0;
  const isClosedX = ((open >> sideX) & 1) === 0;
  const isClosedZ = ((open >> (2 + sideZ)) & 1) === 0;
  const cutsCorner = isCornerClosed && !isClosedX && !isClosedZ && overX > 0 && overZ > 0;
  if (overX > 0 && (isClosedX || (cutsCorner && overX <= overZ))) slotBox.x += sideX ? overX : -overX;
  if (overZ > 0 && (isClosedZ || (cutsCorner && overX > overZ))) slotBox.z += sideZ ? overZ : -overZ;
  slotBox.y = graph.y[node];
}

/** Where no slot suits the terrain, as in a doorway, the place where the monster can strike from becomes its slot. */
function claimOwnPlace(agent, quarry) {
  if (
    agent.gap > agent.kind.ring.standoff + 0.1 &&
    agent.blocker === null &&
    agent.gap > 0 &&
    game.tick - agent.movedAt < 4
  )
    return false;
  if (!isInReach(agent, agent, quarry)) return false;
  // It is here and they are not.
  for (const holder of quarry.slotHolders.filter((other) => !other.inSlot)) {
    if (
      Math.abs(holder.slotX - agent.x) >= holder.halfX + agent.halfX ||
      Math.abs(holder.slotZ - agent.z) >= holder.halfZ + agent.halfZ
    )
      continue;
    releaseSlot(holder);
    holder.thinkAt = 0;
  }
  takeSlot(agent, quarry, agent.x, agent.z, agent.node);
  return true;
}

function takeSlot(agent, quarry, x, z, node) {
  agent.hasSlot = true;
  agent.queued = false;
  agent.slotX = x;
  agent.slotZ = z;
  agent.slotNode = node;
  agent.leastRemaining = Infinity;
  agent.gainedAt = game.tick;
  quarry.slotHolders.push(agent);
}

/** Finds `lanePoint`, a step further round the target: outside the ring if there is ground there, or else on it. */
function findLanePoint(agent, quarry, node, x, z, side) {
  const { anchor, footing } = quarry;
  const bearing = bearingFrom(quarry, x, z) + side * LANE_STEP_ANGLE;
  const cosine = Math.cos(bearing);
  const sine = Math.sin(bearing);
  for (let lanes = 1; lanes >= 0; lanes--) {
    const spanX = footing.halfX + agent.halfX + agent.kind.ring.standoff + lanes * (2 * agent.halfX + LANE_MARGIN);
    const spanZ = footing.halfZ + agent.halfZ + agent.kind.ring.standoff + lanes * (2 * agent.halfZ + LANE_MARGIN);
    const radius = Math.min(
      spanX / Math.abs(cosine),
      spanZ / Math.abs(sine),
      lanes ? 1.25 * Math.max(spanX, spanZ) : 1.1 * Math.max(spanX, spanZ),
    );
    lanePoint.x = anchor.x + radius * cosine;
    lanePoint.z = anchor.z + radius * sine;
    if (canWalkLine(agent, node, x, z, lanePoint.x, lanePoint.z, RING_STEPS)) return true;
  }
  return false;
}

/** Heads for the monster's slot, round the target and not through it. Returns false if the slot is no longer any use. */
function goToSlot(agent, quarry) {
  const { graph, slotX, slotZ, slotNode } = agent;
  const distance = flatLength(slotX - agent.x, slotZ - agent.z);
  const isHeldUp = game.tick - agent.gainedAt > (distance < 0.5 ? 4 : 40);
  if (agent.inSlot || distance <= ARRIVAL_DISTANCE || isHeldUp) {
    if (!isInReach(agent, agent, quarry) || (agent.inSlot && distance > 0.5)) return false;
    if (distance > ARRIVAL_DISTANCE) {
      agent.slotX = agent.x;
      agent.slotZ = agent.z;
      agent.slotNode = agent.node;
    }
    agent.inSlot = true;
    halt(agent);
    return true;
  }
  agent.beyondAim = 0;
  if (agent.node === slotNode) return !settleAt(agent, slotX, slotZ);
  let turn = turnBetween(bearingFrom(quarry, agent.x, agent.z), bearingFrom(quarry, slotX, slotZ));
  if (turn * agent.slotTurn < -2) turn += agent.slotTurn * FULL_TURN;
  if (Math.abs(turn) > DIRECT_ANGLE && findLanePoint(agent, quarry, agent.node, agent.x, agent.z, Math.sign(turn))) {
    agent.beyondAim =
      (Math.abs(turn) - LANE_STEP_ANGLE) * flatLength(lanePoint.x - quarry.anchor.x, lanePoint.z - quarry.anchor.z) +
      1.5;
    return aimStraight(agent, lanePoint.x, lanePoint.z, -1, RING_STEPS);
  }
  agent.aimIsEnd = aimStraight(agent, slotX, slotZ, slotNode, RING_STEPS);
  return (
    agent.aimIsEnd ||
    aimStraight(agent, graph.x[slotNode] + graph.middleX, graph.z[slotNode] + graph.middleZ, slotNode, RING_STEPS)
  );
}

// ==== hunt/targets.mjs ====

// Whom a monster hunts: the nearest, but it does not flicker between two, and it answers whoever hurts it.

const LOOK_TICKS = 8;
/** It changes to a target that is nearer by both this share and these blocks. */
const SWITCH_SHARE = 0.7;
const SWITCH_BLOCKS = 2;
/** Once out of range, a target is lost when it has moved this share of the range. */
const ESCAPE_SHARE = 0.25;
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

/** Damage provokes a monster from any distance. Many maps name no attacker, and then the nearest player is blamed. */
function provoke(agent, attacker) {
  if (!game.started || agent.targetIsOrdered) return;
  const isNamed =
    attacker &&
    (attacker.isPlayer || quarriesMatching(agent.kind.targets).some((quarry) => quarry.entity === attacker));
  const quarry = isNamed
    ? quarryOf(attacker)
    : agent.quarry || nearestOf(agent, quarriesMatching(agent.kind.targets), Infinity, () => true);
  if (!quarry) return;
  const wasCalm = game.tick - agent.provokedAt > PROVOKED_TICKS;
  agent.provokedBy = quarry;
  agent.thinkAt = 0;
  if (agent.errand && agent.errand.ignoresTargets) return;
  // It does not turn its back on someone in reach, or swing between two who both hit it.
  const isEngaged =
    agent.quarry !== null && !agent.hopeless && (!wasCalm || (agent.inSlot && agent.quarry.entity.isPlayer));
  if (quarry !== agent.quarry && (isEngaged || !quarry.isFairGame)) return;
  if (quarry !== agent.quarry) setQuarry(agent, quarry);
  agent.provokedAt = game.tick;
  noteSighting(agent, quarry);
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
  const isForgotten = game.tick - agent.seenAt > kind.memoryTicks;
  // A detour may lead far from a target that has not gone anywhere.
  const hasMoved = distanceBetween(agent.sighting, quarry.box) > ESCAPE_SHARE * followRange;
  if (agent.mustSee) return isForgotten && (agent.hopeless || distanceBetween(agent.sighting, quarry.box) > 2);
  if (isInRange || game.tick - agent.provokedAt <= kind.memoryTicks) return false;
  return hasMoved || (agent.hopeless && isForgotten);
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

// ==== steer/ballistics.mjs ====

// Jump speeds, from the map's own gravity and air friction. On each tick the engine multiplies a velocity by `drag`,
// takes `pull` from its vertical part, and then moves the body by it.

const LONGEST_RISE_TICKS = 200;

const forces = { gravity: 0, airFriction: -1, drag: 1, pull: 0.1 };

function readForces() {
  const { gravity, airFriction } = worldForces();
  if (gravity === forces.gravity && airFriction === forces.airFriction) return;
  forces.gravity = gravity;
  forces.airFriction = airFriction;
  forces.drag = Math.exp(-airFriction);
  forces.pull = -gravity * (airFriction > 0 ? (1 - forces.drag) / airFriction : 1);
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
  const pull = Math.max(forces.pull, 0.005);
  let firstRise = 0;
  let total = 0;
  for (let tick = 0; tick < LONGEST_RISE_TICKS; tick++) {
    const fasterRise = (firstRise + pull) / forces.drag;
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
  return Math.sqrt((2 * Math.max(0, height)) / Math.max(forces.pull, 0.005));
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

class Look {
  constructor(model, heading) {
    this.model = model;
    this.mesh = model.mesh;
    /** The mesh that it has when no clip shows another. */
    this.plainMesh = model.mesh;
    /** Whether a clip is showing its last attack or its death. */
    this.isAnimated = false;
    this.heading = heading;
    this.turnSpeed = 0;
    /** The model's yaw as last written. */
    this.yaw = Number.NaN;
    this.cosine = 1;
    this.sine = 0;
    /** From the feet to the model's `position`, before turning. */
    this.offsetX = 0;
    this.offsetY = 0;
    this.offsetZ = 0;
    this.measuredHeight = 0;
    this.meshSetAt = 0;
    // What was last written to the model, by which the map's own writes are told apart.
    this.x = Number.NaN;
    this.y = Number.NaN;
    this.z = Number.NaN;
    this.velocityX = 0;
    this.velocityY = 0;
    this.velocityZ = 0;
    this.plainColour = null;
    this.poseUntil = 0;
    this.isLeaning = false;
    this.lingerTicks = 10;
  }
}

function showMesh(look, mesh, engineTick) {
  const { model } = look;
  model.mesh = mesh;
  look.mesh = mesh;
  look.meshSetAt = engineTick;
  look.measuredHeight = 0;
  const shape = meshShapes.get(mesh);
  if (shape) setOffsets(look, shape.halfHeight * model.meshScale.y, shape.anchor);
}

function setOffsets(look, halfHeight, anchor) {
  const scale = look.model.meshScale;
  look.offsetX = anchor.x * scale.x;
  look.offsetY = halfHeight + anchor.y * scale.y;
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

/** Puts the model on the body, and gives it the velocity that the body will really have. */
function placeModel(agent) {
  const { look, model } = agent;
  if (model.bounds.y !== look.measuredHeight && game.engineTick > look.meshSetAt) measureModel(look);
  const yaw = look.heading + agent.kind.facingRadians;
  if (yaw !== look.yaw) {
    look.yaw = yaw;
    setYaw(model, yaw);
    if (look.offsetX !== 0 || look.offsetZ !== 0) {
      look.cosine = Math.cos(yaw);
      look.sine = Math.sin(yaw);
    }
  }
  const x = agent.x + look.offsetX * look.cosine - look.offsetZ * look.sine;
  const y = agent.y + look.offsetY;
  const z = agent.z + look.offsetX * look.sine + look.offsetZ * look.cosine;
  const wasMoving = look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0;
  if (wasMoving || x !== look.x || y !== look.y || z !== look.z) {
    look.x = x;
    look.y = y;
    look.z = z;
    model.position.set(x, y, z);
  }
  predictMotion(agent, look);
  if (wasMoving || look.velocityX !== 0 || look.velocityY !== 0 || look.velocityZ !== 0) {
    model.velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  }
}

/** Given the body's own velocity, the model would go on into a wall that stops the body. */
function predictMotion(agent, look) {
  const { x, y, z, node, graph, moveX, moveZ } = agent;
  const onGround = agent.grounded && Number.isNaN(agent.moveY) && agent.velocityY === 0;
  look.velocityX = moveX;
  look.velocityY = 0;
  look.velocityZ = moveZ;
  if (graph === null) return;
  if (!onGround && (agent.velocityY !== 0 || agent.moveY > 0)) {
    const fall = nextFallSpeed(agent.drivenY);
    look.velocityY =
      node < 0
        ? fall
        : clamp(fall, Math.min(0, graph.y[node] - y), Math.max(0, graph.ceiling[node] - y - agent.height));
  }
  if (onGround && graph.openSides[node] === ALL_SIDES && agent.speed < 0.5 && game.tick >= agent.thrownUntil) return;
  const halfX = agent.halfX - 0.01;
  const halfZ = agent.halfZ - 0.01;
  const feet = y + 0.01;
  const head = y + agent.height - 0.01;
  if (moveX !== 0 && isBoxBlocked(x + moveX - halfX, feet, z - halfZ, x + moveX + halfX, head, z + halfZ)) {
    look.velocityX = 0;
  }
  const nextX = x + look.velocityX;
  if (moveZ !== 0 && isBoxBlocked(nextX - halfX, feet, z + moveZ - halfZ, nextX + halfX, head, z + moveZ + halfZ)) {
    look.velocityZ = 0;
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

// ==== monster/proxy.mjs ====

// Makes two entities look like one to the map's own code. Queries leave the proxy out and rays report the model.
// Where the engine itself hands the proxy over, in a click or a contact, the proxy answers for the model.

const PROXY_TAG = "box3mob-proxy";
const PROP_TAG = "box3mob-prop";
/** The engine rounds health to this, and writes it back. */
const HEALTH_GRAIN = 1 / 256;

const standIns = new WeakMap();
/** The health that each proxy shows. */
const mirrors = new WeakMap();

function hideProxies() {
  hideEntities(standIns, PROXY_TAG, PROP_TAG);
}

/** An entity that is only for show, such as a shot. Null at the quota. */
function createProp(config) {
  const prop = createEntity(Object.assign({ collides: false, gravity: false, fixed: true, tags: [PROP_TAG] }, config));
  if (prop) standIns.set(prop, null);
  return prop;
}

/** With no mesh an entity is invisible and keeps the exact box it is given. Any friction would stick it to walls. */
function createProxy(kind, feet) {
  const position = [feet.x, feet.y + kind.half[1], feet.z];
  return createEntity({ position, bounds: kind.half, mass: kind.mass, friction: 0, restitution: 0, tags: [PROXY_TAG] });
}

function answerForModel(proxy, model) {
  standIns.set(proxy, model);
  mirrors.set(proxy, { hp: model.hp, model });
  proxy.enableDamage = true;
  proxy.showHealthBar = false;
  proxy.maxHp = model.maxHp;
  Object.defineProperty(proxy, "hp", MIRRORED_HEALTH);
  proxy.hurt = (amount, options) => model.hurt(amount, options);
  proxy.destroy = () => model.destroy();
  proxy.hasTag = (tag) => model.hasTag(tag);
  proxy.tags = () => model.tags();
  model.onClick = listenOnBoth(model, model.onClick, proxy, proxy.onClick);
  model.onEntityContact = listenOnBoth(model, model.onEntityContact, proxy, proxy.onEntityContact);
}

const MIRRORED_HEALTH = {
  enumerable: true,
  configurable: true,
  get() {
    return mirrorOf(this).hp;
  },
  set(hp) {
    const mirror = mirrorOf(this);
    if (!mirror.model || !(Math.abs(hp - mirror.hp) > HEALTH_GRAIN)) return;
    mirror.model.hp = hp <= 0 ? 0 : mirror.model.hp + hp - mirror.hp;
    mirrorHealth(this, mirror.model.hp);
  },
};

function mirrorOf(proxy) {
  return (mirrors.get(proxy));
}

function mirrorHealth(proxy, hp) {
  const mirror = mirrorOf(proxy);
  mirror.hp = hp;
  if (hp > 0) return;
  // The code that dealt the blow may read 0. If the pass ended that way, the engine would raise a second `onDie`.
  mirror.model = null;
  proxy.enableDamage = false;
  Promise.resolve().then(() => {
    mirror.hp = HEALTH_GRAIN;
  });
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

// ==== monster/life.mjs ====

// Health, death and removal. The model holds the one pool of health, and every way of changing it ends up here.

/** The engine's own `destroy`, which the entity's has replaced. */
const destroyers = new WeakMap();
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
  answerForModel(body, model);
  model.destroy = () => removeAgent(agent);

  const takeBlow = (damage, options) => {
    if (!agent.alive) return;
    // The engine raises no `onDie` for an entity that dies in the pass that made it.
    if (damage >= model.hp && currentTick() === bornAt) {
      delayedBlows.push(() => takeBlow(damage, options));
      return;
    }
    hurt.call(model, damage, options);
    noticeHealth(agent, options);
  };
  model.hurt = (amount, options) => {
    if (!agent.alive || !model.enableDamage) return;
    noticeHealth(agent);
    if (!(amount > 0)) takeBlow(amount, options);
    else if (!agent.unhurtable) {
      const { attacker = null, damageType = "" } = options || {};
      const damage = askAboutDamage({
        monster: agent.handle,
        victim: model,
        attacker,
        damage: Number(amount),
        damageType,
      });
      if (damage) takeBlow(damage, options);
    }
  };
}

/** Acts on any change in the model's health, be it a `hurt` or a plain write. */
function noticeHealth(agent, options) {
  const { hp, maxHp } = agent.model;
  const damage = agent.hp - hp;
  if (damage === 0 || !agent.alive) return;
  agent.hp = hp;
  agent.body.maxHp = maxHp;
  mirrorHealth(agent.body, hp);
  // A change this small is the engine's rounding.
  if (damage < 1 / 256 && hp > 0) return;
  const { attacker = null, damageType = "" } = options || {};
  agent.hurtAt = game.tick;
  emit("hurt", { monster: agent.handle, attacker, damage, damageType });
  if (!agent.alive) return;
  if (agent.model.hp <= 0) {
    die(agent, attacker, damageType);
    return;
  }
  for (const hook of hooks.cue) hook(agent, "hurt");
  for (const hook of hooks.hurt) hook(agent);
  if (agent.alive) provoke(agent, attacker);
}

function die(agent, attacker, damageType) {
  retire(agent, "dead");
  agent.look.isAnimated = false;
  for (const hook of hooks.cue) hook(agent, "die");
  strikePose(agent, agent.look.isAnimated ? null : [0.4, 0.4, 0.4], 0, 0);
  agent.moveX = 0;
  agent.moveZ = 0;
  agent.moveY = Number.NaN;
  agent.velocityY = 0;
  placeModel(agent);
  // It stays a moment in any case: an entity that is destroyed in the pass in which it dies loses its own `onDie`.
  corpses.set(agent.model, currentTick() + agent.look.lingerTicks);
  emit("die", { monster: agent.handle, attacker, damageType });
}

/** Takes a monster out of the map with no death, and so with no reward. */
function removeAgent(agent) {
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
  for (const [model, goneAt] of corpses) if (all || game.engineTick >= goneAt) destroyEntity(model);
}

function landDelayedBlows() {
  const blows = delayedBlows;
  if (blows.length > 0) delayedBlows = [];
  for (const land of blows) land();
}

function makeWhole(agent, health) {
  agent.model.maxHp = health;
  agent.model.hp = health;
  agent.hp = health;
  agent.body.maxHp = health;
  mirrorHealth(agent.body, health);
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
function blockCostAt(graph, x, y, z, costs = graph.blockCosts) {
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
const PLACED = 1;
const LINKED = 2;
const EDITS_PER_BATCH = 64;
/** How far from open air a route may lead through blocks that can be broken. */
const DIG_DEPTH = 4;
// Surveys cost as much as the first one did, so after an edit they wait and then run at a gentle pace.
const SURVEY_DELAY_TICKS = 8;
const REMEASURE_DELAY_TICKS = 300;
const GENTLE_SHARE = 0.25;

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
  }

  isReady() {
    const { landmarks } = this.graph;
    const busy = this.building || this.repairing || this.surveying || this.measuring || this.editedColumns.size > 0;
    return !busy && this.regionsAge < 0 && landmarks !== null && landmarks.usable !== 0;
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
    if (landmarks && landmarks.measured >>> (landmarks.tableCount - 1)) {
      allowSteps(Math.min(stepsAllowed(), GENTLE_SHARE * budget.perTick));
    }
    if (!this.surveying && (regions === null || this.regionsAge >= SURVEY_DELAY_TICKS)) this.surveying = this.survey();
    if (this.surveying && this.surveying.next().done) this.surveying = null;
    if (this.graph.regions === null) return;
    if (!this.measuring) this.measuring = this.chooseMeasuring(this.graph.regions);
    if (this.measuring && this.measuring.next().done) this.measuring = null;
  }

  chooseMeasuring(regions) {
    const { graph } = this;
    if (graph.landmarks === null) graph.landmarks = new Landmarks(graph);
    if ((graph.landmarks.measured & 1) === 0 || this.landmarksAge >= REMEASURE_DELAY_TICKS) {
      this.landmarksAge = -1;
      return graph.landmarks.measure(regions);
    }
    return graph.landmarks.changed.length > 0 ? graph.landmarks.mend() : null;
  }

  *survey() {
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
          for (let row = z; row < z + PATCH; row++) while (!this.placeRow(x, PATCH, row, added)) yield;
          added.length = 0;
        }
      }
      patches[patch] |= LINKED;
      for (let row = lowZ; row < lowZ + PATCH; row++) {
        for (let x = lowX; x < lowX + PATCH; x++) {
          while (stepsAllowed() <= 0) yield;
          this.linkColumn(x, row, null);
        }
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

/** To be called on the first tick. */
function openNavigation() {
  openTerrain();
  const namesBlocks = navigation.settings.some((way) => way.costs.length + way.forbidden.length + way.breaks.length);
  watchBlocks((x, y, z) => {
    const inside = isOnMap(x, z) && y >= 0 && y < terrain.sizeY;
    if (inside && (namesBlocks || !isCellCurrent(x, y, z))) rereadColumn(x, z);
  });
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

/** Fixed, colliding entities stop a body as blocks do. Nothing announces that one has come, gone or moved. */
function scanFurniture() {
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
  let best = -1;
  let least = Infinity;
  for (let row = Math.floor(z - LEDGE_OVERHANG) - cells[2] + 1; row < z + LEDGE_OVERHANG; row++) {
    for (let cell = Math.floor(x - LEDGE_OVERHANG) - cells[0] + 1; cell < x + LEDGE_OVERHANG; cell++) {
      const node = graph.nodeUnder(cell, point.y + 0.5, row);
      if (node < 0 || point.y >= graph.ceiling[node]) continue;
      const depth = Math.abs(point.y - graph.y[node]);
      const offCentre = Math.abs(cell + graph.middleX - point.x) + Math.abs(row + graph.middleZ - point.z);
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
  let progress = isStale ? "lost" : followRoute(agent);
  if (progress === "lost" && agent.request === null && (isStale || !agent.routeFailed)) {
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
  const fits = isInCell && canWalkLine(agent, agent.node, middle.x, middle.z, to.x, to.z, 0);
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

// ==== monster/room.mjs ====

// Finds room for a body. One that starts inside a block or another body is thrown out hard, or falls through the map.

/** How far from a blocked point a body may be put, and how far a crowd may spread from one point. */
const MOST_SHIFT = 3;
const MOST_SPREAD = 32;
const SPARE_GAP = 0.05;

/** The nearest place to a point at which a body fits, over ground and apart from others; or null. */
function findRoom(kind, cells, point, self) {
  const size = { x: 0, y: 0, z: 0, halfX: kind.half[0], halfZ: kind.half[2], height: 2 * kind.half[1] };
  const box = emptyBox();
  const others = findEntities("player").map((player) => readEntityBox(player, emptyBox()));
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

/** How far a box would fall; -1 if it is inside a block or over nothing. */
function dropHeight({ x, y, z, halfX, halfZ, height }) {
  if (isBoxBlocked(x - halfX, y + 0.01, z - halfZ, x + halfX, y + height, z + halfZ)) return -1;
  for (let floor = Math.min(1024, Math.floor(y + 0.01)); floor > 0; floor--) {
    if (isBoxBlocked(x - halfX, floor - 1, z - halfZ, x + halfX, floor, z + halfZ)) return Math.max(0, y - floor);
  }
  return -1;
}

/** The nearest point at which the body stands squarely in its cells. */
function nearestStand(size, cells, point) {
  const middleX = Math.floor(point.x - cells[0] / 2 + 0.5) + cells[0] / 2;
  const middleZ = Math.floor(point.z - cells[2] / 2 + 0.5) + cells[2] / 2;
  const box = emptyBox();
  const shift = MOST_SHIFT + Math.floor(Math.max(cells[0], cells[2]) / 2);
  let best = null;
  let least = Infinity;
  for (let rise = -MOST_SHIFT; rise <= MOST_SHIFT; rise++) {
    for (let z = middleZ - shift; z <= middleZ + shift; z++) {
      for (let x = middleX - shift; x <= middleX + shift; x++) {
        const distance = Math.hypot(x - point.x, rise < 0 ? 1.5 * rise : rise, z - point.z);
        if (distance >= least) continue;
        const fall = dropHeight(standBox(box, size, x, Math.floor(point.y) + rise, z));
        if (fall < 0) continue;
        least = distance;
        best = { x, y: box.y - fall, z };
      }
    }
  }
  return best;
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
  const isWet = ({ x, y, z }) => isFluid(blockAt(x, y, z));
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
      if (fall < 0) fall = dropHeight(standBox(box, size, x, stand.y + 1, z));
      const next = { x, y: box.y - fall, z };
      if (fall >= 0 && fall <= 1 && (isWet(start) || !isWet(next))) stands.set(keyOf(x, z), next);
    }
  }
  return null;
}

/** Whether one box would fall onto another in the same column. */
function isOver(upper, lower) {
  return upper.y > lower.y && upper.y - dropHeight(upper) < lower.y + lower.height;
}

// ==== monster/outside.mjs ====

// Respects what the map's own code does to a monster: a teleport, a throw, a change of health, a `destroy`.

/** Differences below these come from rounding, and from the jostling of a crowd. */
const WRITE_TOLERANCE = 0.06;
const JOSTLE_SPEED = 0.3;
const THROWN_TICKS = 6;
/** A throw that follows this soon after another lasts one tick, so fast clicking cannot hold a monster off. */
const STEADY_TICKS = 14;

function noticeOutsideWrites(agent) {
  const { model, look } = agent;
  if (model.destroyed || agent.body.destroyed) {
    removeAgent(agent);
    return;
  }
  if (model.hp !== agent.hp) noticeHealth(agent);
  if (!agent.alive) return;
  const { position, velocity } = model;
  const kick =
    Math.abs(velocity.x - look.velocityX) +
    Math.abs(velocity.y - look.velocityY) +
    Math.abs(velocity.z - look.velocityZ);
  const isKicked = kick > WRITE_TOLERANCE;
  const stray = strayOf(agent, look.velocityX, look.velocityY, look.velocityZ);
  if (
    stray > WRITE_TOLERANCE * game.elapsed &&
    !(isKicked && strayOf(agent, velocity.x, velocity.y, velocity.z) <= WRITE_TOLERANCE * game.elapsed)
  ) {
    const x = position.x - look.offsetX * look.cosine + look.offsetZ * look.sine;
    const z = position.z - look.offsetX * look.sine - look.offsetZ * look.cosine;
    if (!moveAgent(agent, { x, y: position.y - look.offsetY, z }) && Number.isFinite(stray)) {
      teleport(agent, { x, y: position.y - look.offsetY, z });
    }
  }
  if (isKicked) {
    throwAgent(agent, velocity.x, velocity.y, velocity.z);
    velocity.set(look.velocityX, look.velocityY, look.velocityZ);
  } else {
    noticeThrownBody(agent);
  }
}

/** How far the model is from where a velocity would have taken it. */
function strayOf({ model: { position }, look }, x, y, z) {
  const ticks = game.elapsed;
  return (
    Math.abs(position.x - look.x - x * ticks) +
    Math.abs(position.y - look.y - y * ticks) +
    Math.abs(position.z - look.z - z * ticks)
  );
}

/** Blocks and other bodies mostly take speed away. Speed that the script did not give is a throw. */
function noticeThrownBody(agent) {
  const { x, y, z } = agent.body.velocity;
  const gainX = Math.max(0, x - Math.max(0, agent.moveX), Math.min(0, agent.moveX) - x);
  const gainZ = Math.max(0, z - Math.max(0, agent.moveZ), Math.min(0, agent.moveZ) - z);
  if (gainX + gainZ < 0.1) return;
  const isTossed = y > Math.max(0, agent.drivenY) + 0.1;
  const isJostled = game.tick - agent.crowdedAt < 4 || agent.makeWayUntil > game.tick;
  if (isTossed || flatLength(gainX, gainZ) > (isJostled ? 2 * JOSTLE_SPEED : JOSTLE_SPEED)) throwAgent(agent, x, y, z);
}

/** Gives the body a velocity, in blocks per tick, and lets it slide for a moment. */
function throwAgent(agent, x, y, z) {
  agent.body.velocity.set(x, y, z);
  const isSteady = game.tick - agent.thrownUntil < STEADY_TICKS;
  agent.thrownUntil = Math.max(
    agent.thrownUntil,
    game.tick + (isSteady ? 1 : THROWN_TICKS) + (game.engineTick < 0 ? 1 : 0),
  );
  agent.isSliding = false;
  agent.moveX = x;
  agent.moveZ = z;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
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
  agent.moveX = 0;
  agent.moveZ = 0;
  agent.liftUntil = 0;
  agent.inSlot = false;
  agent.queued = false;
  agent.retryAt = 0;
  agent.thinkAt = 0;
  agent.placedAt = game.tick;
}

// ==== monster/handle.mjs ====

// A monster as the map's code sees it.

const LONGEST_EFFECT_SECONDS = 86400;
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
    /** The boss that called it up, or null. */
    this.summoner = null;
  }

  get hp() {
    return this.entity.hp;
  }

  set hp(hp) {
    this.entity.hp = checkNumber("hp", hp, -Infinity, Infinity);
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
    const entity = target === null ? null : checkEntity("setTarget", target);
    if (agentOf(this).alive) orderTarget(agentOf(this), entity);
  }

  /** @param factor Multiplies its speed. */
  slow(factor, seconds) {
    const agent = agentOf(this);
    const until = tickAfter("slow", seconds);
    agent.slowFactor = checkNumber("slow", factor, 0, 4);
    agent.slowUntil = until;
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
    // Faster than this, a body can pass through the corner of a room.
    const perTick = Math.min(1 / TICKS_PER_SECOND, 2.5 / Math.hypot(x, y, z));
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
  // A fixed entity moves by exactly its velocity, with no drag.
  model.collides = false;
  model.gravity = false;
  model.fixed = true;
  model.velocity.set(0, 0, 0);
  for (const tag of kind.tags) model.addTag(tag);
  const look = new Look(model, options.heading || 0);
  look.offsetY = model.bounds.y;
  showMesh(look, model.mesh, options.model ? -1 : currentTick());

  const agent = new Agent(kind, body, look, feet);
  agent.handle = new Monster(agent);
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
  search.seek(start, goal, exact ? EXACT : NEAR_BEST);
  if (outsideBudget(() => search.advance()) !== "found") return null;
  const cells = search.route().map((node) => ({ x: graph.x[node], y: graph.y[node], z: graph.z[node] }));
  return { cells, cost: search.cost[goal] };
}

/** The points that a monster's feet would head for along a route. Null if a cell is not one that it can stand on. */
function smoothRoute(kind, cells) {
  const { graph } = currentWay(kind);
  const route = cells.map(({ x, y, z }) => graph.nodeAt(x, y, z));
  if (route.length === 0 || route.includes(-1)) return null;
  const walker = { graph, halfX: kind.half[0], halfZ: kind.half[2] };
  const points = [feetAt(graph, route[0])];
  for (let leg = 0; leg < route.length - 1; ) {
    const { x, z } = points[points.length - 1];
    const last = Math.min(route.length - 1, leg + LOOK_AHEAD);
    leg = Math.max(leg + 1, farthestShortcut(walker, route[leg], x, z, route, leg, last, 0));
    points.push(feetAt(graph, route[leg]));
  }
  return points;
}

// ==== combat/attacks.mjs ====

// The course of every attack: it is ready, in range and facing its target; it winds up; and only then does it land,
// so a player can dodge. What each attack does is in its own feature.

const FACING_TOLERANCE = Math.PI / 4;
const WINDUP_TINT = [1, 0.6, 0.3];
const victimBox = emptyBox();

const attacks = [];

function canAttackFrom(agent, from, target) {
  for (const attack of attacks) if (attack.timing(agent.kind) && attack.canHit(agent, from, target)) return true;
  return false;
}

function isFacing(agent, { x, z, halfX, halfZ }) {
  const isOverhead = Math.abs(x - agent.x) < halfX && Math.abs(z - agent.z) < halfZ;
  return (
    isOverhead || Math.abs(turnBetween(agent.look.heading, Math.atan2(z - agent.z, x - agent.x))) <= FACING_TOLERANCE
  );
}

function fight(agent, quarry) {
  for (let index = 0; index < attacks.length && agent.windup === null; index++) {
    const attack = attacks[index];
    const timing = game.tick >= (agent.readyAt[index] || 0) && attack.timing(agent.kind);
    if (!timing || !(attack.isWanted ? attack.isWanted(agent, quarry) : attack.canHit(agent, agent, quarry.box)))
      continue;
    agent.faceAngle = Math.atan2(quarry.box.z - agent.z, quarry.box.x - agent.x);
    const cooldownTicks = timing.cooldownTicks || 0;
    if (
      (attack.needsFacing && !isFacing(agent, quarry.box)) ||
      !takeTurn(agent, quarry, timing.windupTicks, cooldownTicks)
    )
      return;
    agent.windup = attack;
    agent.landsAt = game.tick + timing.windupTicks;
    agent.readyAt[index] = game.tick + cooldownTicks;
    agent.look.isAnimated = false;
    for (const hook of hooks.cue) hook(agent, "attack");
    if (!agent.look.isAnimated) strikePose(agent, WINDUP_TINT, -0.15, timing.windupTicks + 1);
    if (attack.warn) attack.warn(agent);
  }
  const attack = agent.windup;
  if (attack === null || game.tick < agent.landsAt) return;
  agent.windup = null;
  agent.attackedAt = game.tick;
  if (!agent.look.isAnimated) strikePose(agent, null, 0.3, 3);
  if (attack.timing(agent.kind)) attack.land(agent, quarry);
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
  if (place >= most - quarry.turnHolders.length) return false;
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
  const damage = askAboutDamage({
    monster,
    victim,
    attacker: agent.model,
    damage: blow.damage * agent.damageFactor,
    damageType,
  });
  agent.hitAt = game.tick;
  if (damage === null) return;
  if (!victim.enableDamage) reportOnce("cannotDamage", { name: victim.isPlayer ? "player" : victim.id || victim.mesh });
  victim.hurt(damage, { attacker: agent.model, damageType });
  if (knockbackPerTick > 0 && !(victim.fixed && victim.collides)) {
    const push = knockbackPerTick / (flatLength(awayX, awayZ) || 1);
    victim.velocity.set(awayX * push, Math.min(0.4, knockbackPerTick / 2), awayZ * push);
  }
  emit("attack", { monster, target: victim, damage, damageType });
}

// ==== hunt/chase.mjs ====

// Gets a monster to somewhere that it can strike its target from, or else as near as it can.

/** A route is planned again once the target has travelled this share of its length. */
const STALE_SHARE = 0.3;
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
  settleAt(agent, x, z);
}

function followField(agent, pack, field) {
  const { node, graph } = agent;
  if (agent.request !== null) forgetRoute(agent);
  if (!field.covers(node)) {
    pack.callForFlood(agent, true);
    agent.routeLength = 0;
    return "lost";
  }
  const blocksPerUnit = graph.way.unit / graph.way.weights.straight;
  const drift = pack.travelled - field.travelledWhenFlooded(node);
  if (drift > STALE_SHARE * field.unitsFrom(node) * blocksPerUnit) pack.callForFlood(agent, drift >= EDIT_TRAVEL);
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

// What a monster with a target decides: to hold a slot, to wait its turn, to chase, or to get out of harm's way.

/** Ticks without moving, and without getting nearer, after which it takes its place behind those who stand. */
const QUEUE_STALL_TICKS = 5;
const QUEUE_NO_GAIN_TICKS = 16;
const FLEE_BLOCKS = 24;
const fleeingBox = emptyBox();

function hunt(agent, pack) {
  const { quarry } = pack;
  agent.gap = gapBetween(agent, quarry.footing);
  if (agent.kind.blocksPerTick === 0) {
    halt(agent);
    setState(agent, canAttackFrom(agent, agent, quarry.box) ? "attack" : "wait", "stands-its-ground");
    return;
  }
  pack.refresh();
  for (const chooseStand of hooks.stand) {
    if (!chooseStand(agent)) continue;
    releaseSlot(agent);
    return;
  }
  if (holdSlot(agent, quarry) || waitInQueue(agent, pack)) return;
  chase(agent, pack);
}

/** Returns true if it has a slot, or is waiting outside the ring for one. */
function holdSlot(agent, quarry) {
  const outerGap = waitingGap(agent);
  const isBanned = game.tick < agent.slotBanUntil;
  if (agent.hasSlot && (isBanned || !keepSlot(agent, quarry))) {
    if (!agent.inSlot && !isBanned) agent.slotBanUntil = game.tick + 8;
    releaseSlot(agent);
  }
  if (agent.hasSlot) return true;
  if (agent.gap > outerGap + 1) {
    if (agent.gap > outerGap + 3 && agent.gap < outerGap + 7 && game.tick - agent.crowdedAt > 8)
      noteBearing(agent, quarry);
    return false;
  }
  const claim = game.tick < agent.slotBanUntil ? "unusable" : claimSlot(agent, quarry);
  if (claim === "claimed" && keepSlot(agent, quarry)) return true;
  releaseSlot(agent);
  if (agent.gap <= agent.kind.ring.standoff + 0.1 && isInReach(agent, agent, quarry)) {
    halt(agent);
    setState(agent, "attack", "in-reach");
    return true;
  }
  const isWaiting = agent.aim === STILL && agent.reason === "ring-full";
  if (claim !== "taken" || !(isWaiting || (agent.gap <= outerGap && agent.remaining <= outerGap + 2))) return false;
  halt(agent);
  setState(agent, "wait", "ring-full");
  return true;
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
  const { blocker } = agent;
  const isBehindOwn =
    blocker !== null &&
    blocker.alive &&
    blocker.quarry === pack.quarry &&
    blocker.aim === STILL &&
    (blocker.state === "wait" || blocker.state === "attack") &&
    (agent.hopeless || !blocker.hopeless);
  if (agent.queued) {
    agent.queued =
      isBehindOwn && gapBetween(agent, blocker) < 1 && pack.travelled - agent.queuedTravel < 1.5 + agent.gap / 4;
  } else if (isBehindOwn && agent.aim !== STILL) {
    agent.queued = game.tick - agent.movedAt >= QUEUE_STALL_TICKS || game.tick - agent.gainedAt >= QUEUE_NO_GAIN_TICKS;
    agent.queuedTravel = pack.travelled;
  }
  if (!agent.queued) return false;
  halt(agent);
  setState(agent, "wait", "queue");
  return true;
}

/**
 * A monster that is hit by someone whom it can neither reach nor shoot takes cover, and leaves them alone from then
 * on unless it can get at them. Returns whether it does.
 */
function retreatIfOutmatched(agent, attacker) {
  const isBusy =
    (agent.errand && agent.errand.ignoresTargets) || (agent.quarry && agent.quarry !== attacker && !agent.hopeless);
  if (isBusy || agent.targetIsOrdered || agent.kind.blocksPerTick === 0 || agent.way.building) return false;
  const isAnswering =
    canAttackFrom(agent, agent, attacker.box) || mayGetAt(agent, attacker) || game.tick - agent.attackedAt < 32;
  const isSeekingShot =
    (agent.kind.ranged || agent.kind.breakTicks.length > 0) &&
    agent.quarry === attacker &&
    (!agent.hopeless || agent.aim !== STILL || agent.request);
  if (attacker.isFairGame && (isAnswering || isSeekingShot)) return false;
  agent.feared = attacker;
  setQuarry(agent, null);
  if (hooks.outmatched.some((answer) => answer(agent))) return true;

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
  return true;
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
  if (node >= 0 && graph.flags[node] & WET) for (const hook of hooks.wetDrive) hook(agent);

  const isRising = !Number.isNaN(agent.moveY);
  agent.drivenY = isRising ? agent.moveY : agent.velocityY;
  if (isRising || agent.moveX !== 0 || agent.moveZ !== 0 || agent.velocityX !== 0 || agent.velocityZ !== 0) {
    agent.body.velocity.set(agent.moveX / forces.drag, agent.drivenY, agent.moveZ / forces.drag);
  }
}

function considerJump(agent) {
  const { graph, wishX, wishZ, aimNode } = agent;
  // Furniture is lower than its node, so there may be a rise where the route knows of none.
  const isOnFurniture = agent.y < graph.y[agent.node] - 0.05 && game.tick - agent.movedAt > 3;
  if (isOnFurniture && game.tick - agent.crowdedAt > 2)
    jumpTo(agent, Math.max(graph.y[agent.node], Math.min(graph.y[aimNode], graph.y[agent.node] + 1)));
  if (!agent.aimRises) return;
  const speed = flatLength(wishX, wishZ);
  if (speed === 0 || agent.moveX * wishX + agent.moveZ * wishZ < 0.3 * speed * speed) return;
  const floor = agent.aim === BY_MOVE ? graph.y[aimNode] : graph.y[agent.node] + 1;
  if (floor < agent.y + 0.02) return;
  // It takes off so as to reach the ledge near the top of its arc.
  const distance = flatLength(agent.aimX - agent.x, agent.aimZ - agent.z);
  const lead = Math.min(distance, 1, 0.03 + speed * Math.max(1, ticksToRise(floor - agent.y) - 2)) / speed;
  const x = agent.x + wishX * lead;
  const z = agent.z + wishZ * lead;
  const halfX = agent.halfX - 0.02;
  const halfZ = agent.halfZ - 0.02;
  const isNear =
    agent.aim === BY_MOVE &&
    distance - lead * speed < 0.5 + (agent.alongX ? halfX - graph.middleX : halfZ - graph.middleZ) + 0.5;
  if (isNear || (agent.aim !== BY_MOVE && isBoxBlocked(x - halfX, floor - 0.5, z - halfZ, x + halfX, floor, z + halfZ)))
    jumpTo(agent, floor);
}

// ==== steer/recovery.mjs ====

// Notices a monster that is getting nowhere, is buried, has fallen off the map or is trapped, and frees it.

const LOWEST_Y = -4;
const STEP_OFF_SPEED = 0.2;
const STALL_TICKS = 10;
const ASK_FOR_WAY_TICKS = 6;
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
  } else if (agent.restingTicks > ADRIFT_TICKS && !agent.way.building && game.tick - agent.placedAt > ADRIFT_TICKS) {
    const node = nodeNear(agent.graph, agent);
    rescue(agent, "blocked", node >= 0 ? [feetAt(agent.graph, node), agent.home] : [agent.home]);
  }
}

function isPerched({ graph, node, y }) {
  return node >= 0 && y - graph.y[node] > 0.3;
}

/** Bodies can stand on each other. One that has come to rest on a head walks until it drops off. */
function stepOffOthers(agent) {
  const { graph } = agent;
  if (agent.manoeuvre !== null || !isPerched(agent)) return;
  const side = Math.floor(random() * 4);
  agent.manoeuvre = () => {
    if (!isPerched(agent) || agent.velocityY !== 0 || ((graph.openSides[agent.node] >> side) & 1) === 0) return false;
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
  if (agent.remaining < agent.leastRemaining - 0.25) {
    if (agent.leastRemaining < Infinity) {
      agent.gainedAt = game.tick;
      agent.stalls = 0;
    }
    agent.leastRemaining = agent.remaining;
  }
  if (
    Math.abs(agent.x - agent.markX) + Math.abs(agent.z - agent.markZ) > Math.min(0.4, 2.5 * agent.speed) ||
    (!agent.grounded && agent.restingTicks === 0 && game.tick >= agent.liftUntil && agent.velocityY < -0.6)
  ) {
    agent.markX = agent.x;
    agent.markZ = agent.z;
    agent.movedAt = game.tick;
  }
  const stalledTicks = game.tick - agent.movedAt;
  if (stalledTicks < ASK_FOR_WAY_TICKS) return;
  if (game.tick - agent.crowdedAt < STALL_TICKS) askForWay(agent);
  else if (
    stalledTicks >= STALL_TICKS + (game.tick < agent.liftUntil ? agent.liftUntil - game.tick : 0) &&
    agent.grounded
  )
    unstick(agent);
}

/** Those who stand about make way for one that has business beyond them. */
function askForWay({ blocker, hasSlot, quarry, hopeless }) {
  if (blocker === null || blocker.aim !== STILL || blocker.hasSlot) return;
  if (hasSlot || !quarry || blocker.quarry !== quarry || (blocker.hopeless && !hopeless))
    blocker.makeWayUntil = game.tick + 8;
}

/**
 * Something that the route does not know of is in the way: the lip of a hole, a loose entity, or a block that was set
 * by code that ran before this script.
 */
function unstick(agent) {
  const { graph, node } = agent;
  agent.movedAt = game.tick;
  agent.carefulUntil = game.tick + CAREFUL_TICKS;
  agent.slotBanUntil = agent.carefulUntil;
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

// ==== mind.mjs ====

// What a monster decides, a few times a second. In between it only walks towards its aim.

const NEAR_GAP = 8;
const NEAR_THINK_TICKS = 3;
const FAR_THINK_TICKS = 8;
const ESCAPE_RETRY_TICKS = 64;

function think(agent) {
  agent.graphVersion = agent.graph.version;
  // Each monster has its own beat, so that those spawned together do not all think on one tick.
  const interval = agent.gap < NEAR_GAP && !agent.queued ? NEAR_THINK_TICKS : FAR_THINK_TICKS;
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

// ==== steer/crowd.mjs ====

// A snapshot of every body on this tick, filed in a grid. All monsters choose their velocity from the same snapshot,
// so the order in which they choose does not matter.

/** The grid wraps round, so bodies that are 128 blocks apart may share a cell. */
const GRID_SIDE = 64;
const GRID_CELL_BLOCKS = 2;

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
const REMAINING = 10;
const RECORD_SIZE = 11;

const crowd = {
  records: new Float64Array(64 * RECORD_SIZE),
  /** Null for a player. */
  agents: [],
  count: 0,
  widestHalf: 0.5,
  firstInCell: new Int32Array(GRID_SIDE * GRID_SIDE).fill(-1),
  nextInCell: new Int32Array(64),
  cellOf: new Int32Array(64),
};

function clearCrowd() {
  for (let index = 0; index < crowd.count; index++) crowd.firstInCell[crowd.cellOf[index]] = -1;
  crowd.agents.length = crowd.count;
  crowd.count = 0;
  crowd.widestHalf = 0;
}

function gridCoordinate(blocks) {
  return Math.floor(blocks / GRID_CELL_BLOCKS);
}

/** Files a body. Its velocity is the one it had on the last tick. */
function fileBody(box, agent, moveX, moveZ) {
  const index = crowd.count++;
  if (index === crowd.cellOf.length) {
    crowd.records = resized(crowd.records, 2 * index * RECORD_SIZE);
    crowd.nextInCell = resized(crowd.nextInCell, 2 * index);
    crowd.cellOf = resized(crowd.cellOf, 2 * index);
  }
  const { records } = crowd;
  const record = index * RECORD_SIZE;
  const cell = (gridCoordinate(box.x) & (GRID_SIDE - 1)) + (gridCoordinate(box.z) & (GRID_SIDE - 1)) * GRID_SIDE;
  crowd.agents[index] = agent;
  crowd.cellOf[index] = cell;
  crowd.nextInCell[index] = crowd.firstInCell[cell];
  crowd.firstInCell[cell] = index;
  crowd.widestHalf = Math.max(crowd.widestHalf, box.halfX, box.halfZ);
  records[record + AT_X] = box.x;
  records[record + AT_Z] = box.z;
  records[record + HALF_X] = box.halfX;
  records[record + HALF_Z] = box.halfZ;
  records[record + FEET] = box.y;
  records[record + HEAD] = box.y + box.height;
  records[record + MOVE_X] = moveX;
  records[record + MOVE_Z] = moveZ;
  records[record + WISH_X] = agent === null ? 0 : agent.wishX;
  records[record + WISH_Z] = agent === null ? 0 : agent.wishZ;
  records[record + REMAINING] = agent === null ? 0 : agent.remaining;
  if (agent !== null) agent.crowdIndex = index;
}

// ==== steer/orca.mjs ====

// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), for square bodies.
// Each neighbour rules out a half-plane of velocities. The answer is the allowed velocity nearest to the wished one.

const MOST_PLANES = 24;
const RELAXING_ROUNDS = 3;

/** A velocity v is allowed if normal . v >= offset. The first `hardCount` planes are walls, which never give. */
const planes = {
  normalX: new Float64Array(MOST_PLANES),
  normalZ: new Float64Array(MOST_PLANES),
  offset: new Float64Array(MOST_PLANES),
  count: 0,
  hardCount: 0,
};

const chosen = { x: 0.5, z: 0.5 };

/** The edge of a velocity obstacle that is nearest to a velocity: its outward normal, and how far outside that is. */
const edge = { normalX: 0.5, normalZ: 0.5, clearance: 0.5 };

function addPlane(normalX, normalZ, offset) {
  if (planes.count === MOST_PLANES) return;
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
 * Sets `chosen`. Where the planes leave nothing, they all give way equally, by as little as will do.
 * @param wishZ No faster than `speed`.
 */
function chooseVelocity(wishX, wishZ, speed) {
  if (solveWithin(wishX, wishZ, speed, 0)) return;
  // Standing still is never against a wall, so with this much give there is an answer.
  let enough = 0;
  for (let plane = planes.hardCount; plane < planes.count; plane++) enough = Math.max(enough, planes.offset[plane]);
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
  const { normalX, normalZ, offset, count, hardCount } = planes;
  let x = wishX;
  let z = wishZ;
  for (let plane = 0; plane < count; plane++) {
    const acrossX = normalX[plane];
    const acrossZ = normalZ[plane];
    const distance = plane < hardCount ? offset[plane] : offset[plane] - give;
    if (acrossX * x + acrossZ * z >= distance - 1e-9) continue;
    if (distance > speed) return false;
    let most = Math.sqrt(Math.max(0, speed * speed - distance * distance));
    let least = -most;
    for (let other = 0; other < plane; other++) {
      const slope = normalZ[other] * acrossX - normalX[other] * acrossZ;
      const lacking =
        offset[other] -
        (other < hardCount ? 0 : give) -
        distance * (normalX[other] * acrossX + normalZ[other] * acrossZ);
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

// ==== steer/avoidance.mjs ====

// Keeps a monster from walking into others, and on safe ground while it gives way.
// Plain ORCA jams at doors, as do bodies that just push. So there is a right of way: a monster yields to one that is
// ahead of it, and where two press towards each other, the one with farther to go makes room.

/** Longer makes monsters swerve sooner, and makes a crowd timid. */
const FORESIGHT_TICKS = 3;
const MONSTER_MARGIN = 0.03;
/** A body that keeps touching a player pushes them across the map. */
const PLAYER_MARGIN = 0.2;
/** Bodies on two storeys are more than a block apart. */
const STOREY_GAP = 0.95;
const ALWAYS_HEEDED_GAP = 0.3;
const SIDESTEP_TICKS = 8;

/** The nearest body that stands squarely in the way. */
const inTheWay = { index: -1, gap: 0.5, isAlongX: false };

/** Sets the monster's `moveX` and `moveZ`. */
function avoidOthers(agent) {
  const { wishX, wishZ, x, z, halfX, halfZ, crowdIndex } = agent;
  const { records, firstInCell, nextInCell } = crowd;
  const sight = clamp(2 * FORESIGHT_TICKS * agent.speed, ALWAYS_HEEDED_GAP, 3);
  // It looks far only in the direction in which it is going.
  const spanX = halfX + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const spanZ = halfZ + crowd.widestHalf + ALWAYS_HEEDED_GAP;
  const aheadX = clamp(1.5 * FORESIGHT_TICKS * wishX, -sight, sight);
  const aheadZ = clamp(1.5 * FORESIGHT_TICKS * wishZ, -sight, sight);
  const lowX = x - spanX + Math.min(0, aheadX);
  const highX = x + spanX + Math.max(0, aheadX);
  const lowZ = z - spanZ + Math.min(0, aheadZ);
  const highZ = z + spanZ + Math.max(0, aheadZ);
  const feet = agent.y - STOREY_GAP;
  const head = agent.y + agent.height + STOREY_GAP;

  planes.count = 0;
  inTheWay.index = -1;
  inTheWay.gap = ALWAYS_HEEDED_GAP + 0.3;
  for (let row = gridCoordinate(lowZ), lastRow = gridCoordinate(highZ); row <= lastRow; row++) {
    for (let cell = gridCoordinate(lowX), lastCell = gridCoordinate(highX); cell <= lastCell; cell++) {
      let other = firstInCell[(cell & (GRID_SIDE - 1)) + (row & (GRID_SIDE - 1)) * GRID_SIDE];
      for (; other >= 0; other = nextInCell[other]) {
        const record = other * RECORD_SIZE;
        const otherX = records[record + AT_X];
        const otherZ = records[record + AT_Z];
        if (otherX < lowX || otherX > highX || otherZ < lowZ || otherZ > highZ || other === crowdIndex) continue;
        if (records[record + HEAD] > feet && records[record + FEET] < head) heedNeighbour(agent, other);
      }
    }
  }
  agent.blocker = inTheWay.index < 0 ? null : crowd.agents[inTheWay.index];
  agent.moveX = wishX;
  agent.moveZ = wishZ;
  if (planes.count === 0) return;

  if (inTheWay.index >= 0 && agent.grounded) sidestep(agent);
  chooseVelocity(agent.moveX, agent.moveZ, Math.max(agent.speed, 0.01));
  agent.moveX = chosen.x;
  agent.moveZ = chosen.z;
  keepOutOfCorners(agent);
  if (Math.abs(chosen.x - wishX) + Math.abs(chosen.z - wishZ) > 0.2 * agent.speed) agent.crowdedAt = game.tick;
}

function heedNeighbour(agent, other) {
  const { records } = crowd;
  const { wishX, wishZ } = agent;
  const record = other * RECORD_SIZE;
  const isPlayer = crowd.agents[other] === null;
  const toX = records[record + AT_X] - agent.x;
  const toZ = records[record + AT_Z] - agent.z;
  const margin = isPlayer ? Math.min(PLAYER_MARGIN, agent.kind.ring.standoff / 2) : MONSTER_MARGIN;
  const contactX = agent.halfX + records[record + HALF_X] + margin;
  const contactZ = agent.halfZ + records[record + HALF_Z] + margin;
  const gapX = Math.abs(toX) - contactX;
  const gapZ = Math.abs(toZ) - contactZ;
  const gap = Math.max(gapX, gapZ);

  const theirWishX = records[record + WISH_X];
  const theirWishZ = records[record + WISH_Z];
  const isStanding = theirWishX === 0 && theirWishZ === 0;
  const isAhead = toX * wishX + toZ * wishZ > 0;
  const isPressing = toX * theirWishX + toZ * theirWishZ < 0;
  const isMakingWay = wishX === 0 && wishZ === 0;
  if (isPressing && !isAhead && !isMakingWay) return;
  const theirRemaining = records[record + REMAINING];
  const isOutranked =
    agent.remaining > theirRemaining || (agent.remaining === theirRemaining && agent.crowdIndex > other);
  const yields = isPressing && (isMakingWay || isOutranked);
  // One that yields clears the way that the other wishes to take, not just the way that it has been able to.
  const theirX = yields ? theirWishX : records[record + MOVE_X];
  const theirZ = yields ? theirWishZ : records[record + MOVE_Z];

  // Ties are broken oppositely for the two, or both would dodge to the same side.
  const isFirst = toX === 0 && toZ === 0 && agent.crowdIndex < other;
  const signX = toX > 0 || (toX === 0 && toZ > 0) || isFirst ? 1 : -1;
  const signZ = toZ > 0 || (toZ === 0 && toX > 0) || isFirst ? 1 : -1;
  const closingX = signX * (wishX - theirX);
  const closingZ = signZ * (wishZ - theirZ);
  const ticks = isPlayer ? game.horizon : FORESIGHT_TICKS;
  if (
    gap > ALWAYS_HEEDED_GAP &&
    (gapX > Math.max(0, closingX) * ticks + ALWAYS_HEEDED_GAP ||
      gapZ > Math.max(0, closingZ) * ticks + ALWAYS_HEEDED_GAP)
  )
    return;
  if (gap > 0.9 && isWallBetween(agent, toX, toZ)) return;

  findNearestEdge(gapX, gapZ, 2 * contactX, 2 * contactZ, closingX, closingZ, ticks);
  const normalX = signX * edge.normalX;
  const normalZ = signZ * edge.normalZ;
  const share = isPressing && !yields ? 0.5 : 1;
  const offset = normalX * wishX + normalZ * wishZ - share * edge.clearance;
  const mayBeDrivenBack = yields || (isAhead && !isPressing && !isPlayer);
  if (planes.count === 0) addGroundPlanes(agent);
  addPlane(normalX, normalZ, mayBeDrivenBack ? offset : Math.min(offset, 0));

  const isOpposed = wishX * theirWishX + wishZ * theirWishZ < -0.5 * agent.speed * flatLength(theirWishX, theirWishZ);
  const isAlongX = gapX > gapZ;
  const pressure = isAlongX ? signX * wishX : signZ * wishZ;
  const isSquare = Math.min(gapX, gapZ) < 0 && pressure > 0.3 * agent.speed && agent.remaining > gap;
  if ((isStanding || isOpposed) && isSquare && gap < inTheWay.gap) {
    inTheWay.index = other;
    inTheWay.gap = gap;
    inTheWay.isAlongX = isAlongX;
  }
}

function isWallBetween({ x, y, z, height, graph, node }, toX, toZ) {
  if (graph.openSides[node] === ALL_SIDES) return false;
  const top = y + height + 0.1;
  return isBoxBlocked(x + toX / 2, top - 0.01, z + toZ / 2, x + toX / 2 + 0.01, top, z + toZ / 2 + 0.01);
}

/** How far the body can go towards one side and stay on level ground. It looks no further than the next cell. */
function roomTowards({ graph, node, x, z, halfX, halfZ }, side) {
  const offCentre = side < 2 ? x - graph.middleX - graph.x[node] : z - graph.middleZ - graph.z[node];
  const slack = side < 2 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return slack + ((graph.openSides[node] >> side) & 1) + (side & 1 ? offCentre : -offCentre);
}

/** The monster may leave level ground as far as its own route does, and no further. */
function addGroundPlanes(agent) {
  for (let side = 0; side < 4; side++) {
    const sign = side & 1 ? -1 : 1;
    const most = Math.max(0, sign * (side < 2 ? agent.wishX : agent.wishZ), roomTowards(agent, side) / game.horizon);
    if (most < agent.speed) addPlane(side < 2 ? -sign : 0, side < 2 ? 0 : -sign, -most);
  }
  planes.hardCount = planes.count;
}

/** Two open sides may have a hole on the diagonal between them. */
function keepOutOfCorners(agent) {
  const { graph, node, moveX, moveZ, wishX, wishZ } = agent;
  const diagonal = 4 + (moveX < 0 ? 1 : 0) + (moveZ < 0 ? 2 : 0);
  if ((graph.openSides[node] >> diagonal) & 1) return;
  const leavesX = Math.abs(agent.x + game.horizon * moveX - graph.middleX - graph.x[node]) > 0.5;
  const leavesZ = Math.abs(agent.z + game.horizon * moveZ - graph.middleZ - graph.z[node]) > 0.5;
  if (!leavesX || !leavesZ || (moveX * wishX > 0 && moveZ * wishZ > 0)) return;
  if (moveX * wishX < moveZ * wishZ) agent.moveX = 0;
  else agent.moveZ = 0;
}

/**
 * Face to face with a flat side, the nearest allowed velocity is to stand still. So it wishes to go round instead,
 * and keeps to the side that it chose.
 */
function sidestep(agent) {
  const { records } = crowd;
  const { isAlongX, index } = inTheWay;
  const record = index * RECORD_SIZE;
  const across = isAlongX ? records[record + AT_Z] - agent.z : records[record + AT_X] - agent.x;
  const contact = isAlongX ? agent.halfZ + records[record + HALF_Z] : agent.halfX + records[record + HALF_X];
  const kept = game.tick < agent.sidestepUntil ? (isAlongX ? agent.sidestepZ : agent.sidestepX) : 0;
  const leaning = (isAlongX ? agent.wishZ : agent.wishX) / agent.speed - across;
  let sign = kept || Math.sign(leaning) || Math.sign(isAlongX ? -agent.wishX : agent.wishZ);
  const isOncoming = records[record + WISH_X] !== 0 || records[record + WISH_Z] !== 0;
  for (let tries = 0; tries < 2; tries++, sign = -sign) {
    const needed = (contact + sign * across) * (isOncoming ? 0.4 : 1);
    if (roomTowards(agent, (isAlongX ? 2 : 0) + (sign < 0 ? 1 : 0)) < Math.min(needed, 0.6)) {
      if (isOncoming) return;
      continue;
    }
    agent.sidestepX = isAlongX ? 0 : sign;
    agent.sidestepZ = isAlongX ? sign : 0;
    if (sign !== kept) agent.sidestepUntil = game.tick + SIDESTEP_TICKS;
    const speed = flatLength(agent.wishX, agent.wishZ);
    agent.moveX = 0.8 * speed * agent.sidestepX + (isAlongX ? 0.6 * agent.wishX : 0);
    agent.moveZ = 0.8 * speed * agent.sidestepZ + (isAlongX ? 0 : 0.6 * agent.wishZ);
    return;
  }
}

// ==== steer/footing.mjs ====

// Reads where a monster's body is, and on which node it stands. The engine's contact lists are a tick old: trusting
// them makes a body jump twice.

/** Feet this near over a floor count as standing on it. */
const STANDING_TOLERANCE = 0.15;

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
  agent.restingTicks = velocity.y === 0 && y === agent.y ? agent.restingTicks + 1 : 0;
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
  agent.grounded =
    node >= 0 && (agent.restingTicks > 0 || (y - graph.y[node] < STANDING_TOLERANCE && velocity.y < 0.2));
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
  return agent.node === agent.aimNode || distance <= Math.max(agent.speed, ARRIVAL_DISTANCE);
}

/** The fastest that a body may go towards a point this far away. */
function approachSpeed(distance) {
  return Math.min(distance, (distance + OVERSHOOT) / game.horizon);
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
    agent.wishZ = clamp(toZ, -0.9 * speed, 0.9 * speed);
    agent.wishX = Math.sign(toX) * Math.min(Math.abs(toX), Math.sqrt(speed * speed - agent.wishZ * agent.wishZ));
  } else if (agent.alongZ !== 0) {
    agent.wishX = clamp(toX, -0.9 * speed, 0.9 * speed);
    agent.wishZ = Math.sign(toZ) * Math.min(Math.abs(toZ), Math.sqrt(speed * speed - agent.wishX * agent.wishX));
  }
  if (agent.way.editedColumns.size > 0 && agent.grounded) waitForRepair(agent);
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

// ==== tick.mjs ====

// One tick: a fixed series of passes over all monsters. Every velocity is chosen before any is written.

const FURNITURE_SCAN_TICKS = 12;
/** After a long skip, monsters allow for another for this many ticks. */
const WARY_TICKS = 80;
const LONGEST_HORIZON = 4;
/** The share of its speed that a thrown monster keeps from one tick on the ground to the next. */
const SLIDE_SHARE = 0.7;
let furnitureScanAt = 0;
let waryUntil = 0;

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
  forEachAgent(sense);
  if (!game.paused) advanceSearches();
  clearCrowd();
  forEachAgent(decide);
  for (const { box, velocityX, velocityZ, entity } of quarriesMatching("player")) {
    if (!entity.destroyed && !(entity.player && entity.player.spectator)) fileBody(box, null, velocityX, velocityZ);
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
  if (game.elapsed >= game.horizon || now >= waryUntil) {
    game.horizon = Math.max(2, Math.min(game.elapsed, LONGEST_HORIZON));
    waryUntil = now + WARY_TICKS;
  }
}

function startGame() {
  openNavigation();
  game.started = true;
  game.agents.forEach(joinWay);
  for (const hook of hooks.start.splice(0)) guarded(hook);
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
  if (game.engineTick >= furnitureScanAt) {
    furnitureScanAt = game.engineTick + FURNITURE_SCAN_TICKS;
    scanFurniture();
  }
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
  floodFields(budget.left / 2);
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

function sense(agent) {
  noticeOutsideWrites(agent);
  if (!agent.alive) return;
  if (!readBody(agent, game.elapsed)) startAfresh(agent);
  if (agent.node < 0) rescueIfLost(agent);
  else if (agent.restingTicks > 0 && agent.aim === STILL) stepOffOthers(agent);
}

function decide(agent) {
  agent.wishX = 0;
  agent.wishZ = 0;
  agent.moveY = Number.NaN;
  agent.speed = agent.kind.blocksPerTick * (game.tick < agent.slowUntil ? agent.slowFactor : 1);
  if (agent.errand !== null) agent.speed *= agent.errand.pace || 1;
  if (agent.quarry !== null && !agent.quarry.isFairGame) agent.thinkAt = 0;
  if (game.paused || game.tick < agent.stunUntil || game.tick < agent.thrownUntil) {
    agent.movedAt = game.tick;
    agent.gainedAt = game.tick;
  } else if (agent.manoeuvre === null || !continueManoeuvre(agent, agent.manoeuvre)) {
    const isDue =
      game.tick >= agent.thinkAt ||
      (agent.aim !== STILL && (agent.graphVersion !== agent.graph.version || isAtAim(agent)));
    if (isDue && agent.grounded) think(agent);
    if (!agent.alive) return;
    if (agent.manoeuvre !== null) continueManoeuvre(agent, agent.manoeuvre);
    else if (
      agent.aim !== STILL &&
      agent.speed > 0 &&
      !(agent.windup !== null && agent.windup.isRooted && agent.grounded)
    ) {
      formWish(agent);
      watchProgress(agent);
    }
  }
  fileBody(agent, agent, agent.moveX, agent.moveZ);
}

function continueManoeuvre(agent, manoeuvre) {
  agent.movedAt = game.tick;
  if (manoeuvre(agent)) return true;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
  return false;
}

function act(agent) {
  const isWishing =
    agent.wishX !== 0 || agent.wishZ !== 0 || (game.tick < agent.makeWayUntil && game.tick >= agent.stunUntil);
  if (game.tick < agent.thrownUntil && !game.paused) {
    const kept = agent.grounded && agent.velocityY <= 0 && agent.isSliding ? SLIDE_SHARE : 1;
    agent.isSliding = true;
    agent.moveX = agent.velocityX * kept;
    agent.moveZ = agent.velocityZ * kept;
  } else if (isWishing && agent.manoeuvre === null && agent.node >= 0 && agent.speed > 0 && !game.paused) {
    avoidOthers(agent);
  } else {
    agent.moveX = agent.wishX;
    agent.moveZ = agent.wishZ;
  }
  driveBody(agent);

  const { quarry, look } = agent;
  if (!game.paused && game.tick >= agent.stunUntil) {
    if (quarry !== null && quarry.isFairGame) engage(agent, quarry);
    if (!agent.alive) return;
    turnModel(agent);
  }
  if (look.poseUntil > 0 && game.tick >= look.poseUntil) strikePose(agent, null, 0, 0);
  placeModel(agent);
}

function engage(agent, quarry) {
  const { box } = quarry;
  const wasOutside = agent.gap > waitingGap(agent);
  agent.gap = gapBetween(agent, quarry.footing);
  const isClosing = agent.aim !== STILL && !agent.hasSlot;
  if (
    isClosing &&
    ((wasOutside && agent.gap <= waitingGap(agent)) || agent.gap <= agent.kind.ring.standoff + 2 * agent.speed)
  )
    agent.thinkAt = 0;
  const hasMoved = quarry.velocityX !== 0 || quarry.velocityZ !== 0 || agent.moveX !== 0 || agent.moveZ !== 0;
  const isWatching =
    agent.aim === STILL
      ? (game.tick + agent.number) % 4 === 0 || (hasMoved && agent.inSlot)
      : agent.gap < agent.kind.ring.standoff + 0.8;
  if (isWatching || agent.windup !== null) agent.faceAngle = Math.atan2(box.z - agent.z, box.x - agent.x);
  fight(agent, quarry);
}

// ==== main.mjs ====

// Starts the script, and builds the Box3Mob object that the map's code uses.

function startBox3Mob(settings, features) {
  Object.assign(messages, settings.messages);
  for (const kind of settings.kinds) game.kinds.set(kind.name, kind);
  navigation.settings = settings.ways;
  budget.perTick = settings.budget;
  hideProxies();
  for (const plugIn of features) plugIn(settings);
  everyTick(runTick);
  return Object.assign(publicApi(), game.extraApi);
}

function checkStarted(name) {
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
      const agent = spawnAgent(checkChoice(game.kinds, kind), checkPosition(position), {});
      return agent && agent.handle;
    },
    list: () => living().map((agent) => agent.handle),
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
      return findRoute(
        checkChoice(game.kinds, kind),
        checkPosition(from),
        checkPosition(to),
        Boolean(options && options.exact),
      );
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

function strike(agent, { entity, box }) {
  const { melee } = agent.kind;
  if (melee && canStrike(agent, agent, box) && isFacing(agent, box))
    dealBlow(agent, entity, melee, box.x - agent.x, box.z - agent.z);
}

return startBox3Mob(SETTINGS, [meleeFeature]);
})();

if (typeof module !== "undefined") module.exports = Box3Mob;
