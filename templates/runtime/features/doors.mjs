// Doors: solid entities that some monsters' routes lead through. A monster that is about to walk into one stops and
// opens it, and it shuts again once nobody is in it. A door that the map keeps shut counts as a wall for a while.

import { findAllButProxies } from "../body/proxy.mjs";
import { findEntities } from "../engine.mjs";
import { askLeave } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { emptyBox, flatLength, gapBetween, readEntityBox } from "../geometry.mjs";
import { STILL } from "../move/walker.mjs";
import { looseEntities, rereadFurniture, scanFurniture } from "../nav/furniture.mjs";
import { entryInto } from "../nav/sight.mjs";
import { terrain } from "../nav/terrain.mjs";
import { reportOnce } from "../report.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */
/** @typedef {{shutsAt: number, mustShut?: boolean, wasInvisible: boolean, hadGravity: boolean}} OpenDoor */

const DOOR_SCAN_TICKS = 12;
const OPENING_TICKS = 8;
const OPEN_TICKS = 24;
/** How long the map has to open a door that it has taken over, and for how long one that it did not is locked. */
const ANSWER_TICKS = 32;
const LOCKED_TICKS = 160;
/** A monster reaches for a door this far ahead, beyond its next steps. */
const HANDLE_BLOCKS = 0.3;
/** A body that only brushes past a door is less deep in it than this. */
const BRUSH_BLOCKS = 0.04;
const SHUTTING_GAP = 0.1;

/** @type {Map<Agent, string>} With the tag that each opens. */
const openers = new Map();
/** @type {Map<Entity, Box>} Every door that a route may lead through, as last read. */
const doorBoxes = new Map();
/** @type {Map<Entity, OpenDoor>} Those that the script has opened. */
const openDoors = new Map();
/** @type {WeakMap<Entity, number>} When the map took each over. */
const answersSince = new WeakMap();
/** @type {WeakMap<Entity, number>} */
const lockedUntil = new WeakMap();
const grownDoor = emptyBox();
const passerBox = emptyBox();
let doorsDueAt = 0;

/** @param {Settings} settings */
export function doorsFeature({ ways }) {
  hooks.start.unshift(() => {
    for (const { opens } of ways)
      if (opens !== null) terrain.openings.set(opens, { doors: new Set(), bits: new Int32Array(terrain.solid.length) });
    findDoors();
    for (const [name, { doors }] of terrain.openings) if (doors.size === 0) reportOnce("missingTag", { name });
  });
  hooks.spawn.push((agent) => {
    const { opens } = ways[agent.kind.way];
    if (opens !== null) openers.set(agent, opens);
  });
  hooks.gone.push((agent) => openers.delete(agent));
  hooks.tick.push(() => {
    if (game.engineTick >= doorsDueAt) findDoors();
    if (!game.paused) openers.forEach(reachForDoor);
    shutThoseDue();
  });
  hooks.clear.push(() => {
    for (const opened of openDoors.values()) Object.assign(opened, { shutsAt: 0, mustShut: true });
  });
}

/** The map may make, tag, move and lock doors at any time. */
function findDoors() {
  doorsDueAt = game.engineTick + DOOR_SCAN_TICKS;
  doorBoxes.clear();
  for (const [tag, { doors }] of terrain.openings) {
    const found = new Set(findAllButProxies(`.${tag}`).filter((door) => game.tick >= (lockedUntil.get(door) || 0)));
    const changed = [...doors, ...found].filter((door) => doors.has(door) !== found.has(door));
    for (const door of changed) if (!doors.delete(door)) doors.add(door);
    changed.forEach(rereadFurniture);
    for (const door of doors) doorBoxes.set(door, readEntityBox(door, emptyBox()));
  }
}

/** @param {string} tag @param {Agent} agent */
function reachForDoor(tag, agent) {
  const { walker, fighter } = agent;
  const opening = terrain.openings.get(tag);
  if (!opening || agent.body.isAloft || walker.aim === STILL || walker.manoeuvre !== null || !fighter.canAct()) return;
  for (const [door, box] of doorBoxes) {
    if (!isWalkingInto(agent, box) || !opening.doors.has(door)) continue;
    const opened = openDoors.get(door);
    if (opened) opened.shutsAt = Math.max(opened.shutsAt, game.tick + OPENING_TICKS);
    if (!door.collides || door.destroyed) continue;
    if (door.hasTag(tag)) startOpening(agent, door, box, tag);
    else findDoors();
    return;
  }
}

/** @param {Agent} agent @param {Box} door */
function isWalkingInto({ body, walker: { aimX, aimZ, aimNode, speed } }, door) {
  const ahead = HANDLE_BLOCKS + speed * game.horizon;
  if (Math.abs(door.x - body.x) > door.halfX + body.halfX + ahead) return false;
  if (Math.abs(door.z - body.z) > door.halfZ + body.halfZ + ahead) return false;
  // Grown by the body, so that the body is a point. A hatch is in the way of one that means to go down.
  const feet = Math.min(body.y, body.graph.y[aimNode]);
  const height = body.y + body.height - feet;
  grownDoor.x = door.x;
  grownDoor.y = door.y - height;
  grownDoor.z = door.z;
  grownDoor.halfX = door.halfX + body.halfX;
  grownDoor.halfZ = door.halfZ + body.halfZ;
  grownDoor.height = door.height + height;
  const share = Math.min(1, ahead / flatLength(aimX - body.x, aimZ - body.z));
  const [toX, toZ] = [body.x + share * (aimX - body.x), body.z + share * (aimZ - body.z)];
  return entryInto(grownDoor, -BRUSH_BLOCKS, body.x, feet, body.z, toX, feet, toZ) <= 1;
}

/** @param {Agent} agent @param {Entity} door @param {Box} box @param {string} tag */
function startOpening(agent, door, box, tag) {
  const opensAt = game.tick + OPENING_TICKS;
  const step = () => {
    const isLocked = !door.hasTag(tag) || game.tick < (lockedUntil.get(door) || 0);
    if (!door.collides || door.destroyed || isLocked) return false;
    agent.body.face(box.x, box.z);
    if (game.tick < opensAt) return true;
    const waited = game.tick - (answersSince.get(door) || -Infinity);
    if (waited > ANSWER_TICKS + OPENING_TICKS) openDoor(agent, door);
    else if (waited >= ANSWER_TICKS) lockedUntil.set(door, game.tick + LOCKED_TICKS);
    return true;
  };
  const finish = () => {
    // The map may have opened it by moving it out of the way.
    const isStillThere = gapBetween(readEntityBox(door, passerBox), agent.body) <= gapBetween(box, agent.body) + 0.5;
    if (isStillThere && step()) return true;
    if (!isStillThere || !door.collides) answersSince.delete(door);
    findDoors();
    scanFurniture(1);
    return false;
  };
  agent.walker.halt();
  agent.walker.setManoeuvre({ step: finish, state: "open", reason: "door" });
  agent.wake();
}

/** @param {Agent} agent @param {Entity} door */
function openDoor(agent, door) {
  if (!askLeave("open", { monster: agent.handle, door })) {
    answersSince.set(door, game.tick);
    return;
  }
  const opened = openDoors.get(door) || { shutsAt: 0, wasInvisible: door.meshInvisible, hadGravity: door.gravity };
  opened.shutsAt = game.tick + OPEN_TICKS;
  openDoors.set(door, opened);
  // What collides with nothing falls through the floor.
  Object.assign(door, { collides: false, gravity: false, meshInvisible: true });
  if (!door.fixed) door.velocity.set(0, 0, 0);
}

function shutThoseDue() {
  for (const [door, opened] of openDoors) {
    const { shutsAt, mustShut, wasInvisible, hadGravity } = opened;
    const isOurs = !door.destroyed && !door.collides;
    if (isOurs && (game.tick < shutsAt || isAnybodyIn(readEntityBox(door, emptyBox())))) continue;
    opened.shutsAt = Infinity;
    if (isOurs && !askLeave("shut", { door }) && !mustShut) continue;
    openDoors.delete(door);
    Object.assign(door, { collides: true, gravity: hadGravity, meshInvisible: wasInvisible });
    scanFurniture(0);
  }
}

/** Or will be, by the time that it has shut. @param {Box} door */
function isAnybodyIn(door) {
  const proxies = game.agents.filter(({ alive }) => alive).map(({ body }) => body.proxy);
  return [...findEntities("player"), ...looseEntities(), ...proxies].some((entity) => {
    const { x, y, z } = entity.velocity;
    const gap = gapBetween(readEntityBox(entity, passerBox), door);
    return !entity.destroyed && gap <= SHUTTING_GAP + Math.hypot(x, y, z) * (game.horizon + 1);
  });
}
