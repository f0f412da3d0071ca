// Breaking a block takes time, shown by a bar over it. What was broken is remembered, so that it can be put back.

import { swing } from "../combat/attacks.mjs";
import { blockAt, storeBlock, storedBlockAt } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks, isSheltered } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { byBlockId } from "../report.mjs";
import { targetsMatching } from "../targets/target.mjs";
import { createSpark } from "./sparks.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Box } from "../geometry.mjs" */

/** A block that is left alone for this long is whole again. */
const HEALING_TICKS = 48;
const SWING_TICKS = 8;
/** A monster looks up from its work this often, in case a better way has opened. */
const DIGGING_SPELL_TICKS = 16;

/** @type {Map<string, {block: number, progress: number, touchedAt: number, bar: Entity | null}>} */
const cracks = new Map();
/** @type {Map<string, {cell: Position, storedBlock: number, isDue: boolean}>} */
const brokenBlocks = new Map();
/** @type {WeakMap<Counts, Map<number, number>>} */
const breakTicksById = new WeakMap();
let isRestoring = false;

export function allowBreaking() {
  hooks.tick.push(() => {
    for (const [key, crack] of cracks) if (game.tick - crack.touchedAt > HEALING_TICKS) forgetCrack(key);
    if (isRestoring) restoreDueBlocks();
  });
  hooks.clear.push(() => [...cracks.keys()].forEach(forgetCrack));
  hooks.restore.push(() => {
    for (const broken of brokenBlocks.values()) broken.isDue = true;
    if (game.started) restoreDueBlocks();
  });
}

/**
 * @param {Position} cell
 * @returns {Box}
 */
export function boxOfCell({ x, y, z }) {
  return { x: x + 0.5, y, z: z + 0.5, halfX: 0.5, halfZ: 0.5, height: 1 };
}

/**
 * How long this monster takes to break a cell; 0 if it may not.
 * @param {KindSettings} kind @param {Position} cell
 */
export function ticksToBreak({ breakTicks }, cell) {
  const ticksById = breakTicksById.get(breakTicks) || byBlockId(breakTicks);
  breakTicksById.set(breakTicks, ticksById);
  const ticks = ticksById.get(blockAt(cell.x, cell.y, cell.z)) || 0;
  return ticks > 0 && isSheltered(boxOfCell(cell)) ? 0 : ticks;
}

/**
 * The first of some cells that passes a test, from the top down; or null.
 * @param {CellBox} cells @param {(cell: Position) => boolean} passes
 */
export function findCell({ low, high }, passes) {
  for (let y = high[1] - 1; y >= low[1]; y--) {
    for (let z = low[2]; z < high[2]; z++) {
      for (let x = low[0]; x < high[0]; x++) if (passes({ x, y, z })) return { x, y, z };
    }
  }
  return null;
}

/** @param {KindSettings} kind @param {CellBox} cells */
export function findBreakable(kind, cells) {
  return findCell(cells, (cell) => ticksToBreak(kind, cell) > 0);
}

/** @param {Agent} agent @param {Position} cell */
export function startBreaking(agent, cell) {
  const startedAt = game.tick;
  const key = `${cell.x},${cell.y},${cell.z}`;
  const step = () => {
    const ticks = ticksToBreak(agent.kind, cell);
    if (ticks === 0 || game.tick - startedAt >= DIGGING_SPELL_TICKS) return false;
    agent.body.face(cell.x + 0.5, cell.z + 0.5);
    if (game.tick - agent.fighter.attackedAt >= SWING_TICKS) swing(agent);
    const crack = crackAt(agent, key, cell);
    crack.touchedAt = game.tick;
    crack.progress += game.elapsed / ticks;
    if (crack.progress >= 1 - 1e-9) breakBlock(agent, key, cell);
    else if (crack.bar) crack.bar.hp = Math.max(1, crack.bar.maxHp * (1 - crack.progress));
    return true;
  };
  agent.walker.halt();
  agent.walker.setManoeuvre({ step, state: "break", reason: "in-the-way" });
}

/** @param {Agent} agent @param {string} key @param {Position} cell */
function breakBlock(agent, key, { x, y, z }) {
  const block = blockAt(x, y, z);
  forgetCrack(key);
  // The block that is put back is the first that was broken there, not one that a player has built since.
  if (!brokenBlocks.has(key)) {
    brokenBlocks.set(key, { cell: { x, y, z }, storedBlock: storedBlockAt(x, y, z), isDue: false });
  }
  storeBlock(x, y, z, 0);
  emit("break", { monster: agent.handle, position: { x, y, z }, block });
}

/** @param {Agent} agent @param {string} key @param {Position} cell */
function crackAt(agent, key, cell) {
  const block = blockAt(cell.x, cell.y, cell.z);
  const known = cracks.get(key);
  if (known && known.block === block) return known;
  forgetCrack(key);
  // On the face that the monster is working at.
  const x = Math.min(Math.max(agent.body.x, cell.x - 0.1), cell.x + 1.1);
  const z = Math.min(Math.max(agent.body.z, cell.z - 0.1), cell.z + 1.1);
  const bar = createSpark(agent, { x, y: cell.y + 0.5, z }, 0.15, [0.5, 0.4, 0.3], 20);
  if (bar) Object.assign(bar, { enableDamage: true, showHealthBar: true, hurt() {} });
  const crack = { block, progress: 0, touchedAt: game.tick, bar };
  cracks.set(key, crack);
  return crack;
}

/** @param {string} key */
function forgetCrack(key) {
  const crack = cracks.get(key);
  if (crack && crack.bar) crack.bar.destroy();
  cracks.delete(key);
}

/** A block is not put back over what has been built since, and waits while somebody is in its cell. */
function restoreDueBlocks() {
  const players = targetsMatching("player").map(({ box }) => box);
  const bodies = [...players, ...game.agents.filter(({ alive }) => alive).map(({ body }) => body)];
  isRestoring = false;
  for (const [key, { cell, storedBlock, isDue }] of brokenBlocks) {
    if (!isDue) continue;
    const inner = Object.assign(boxOfCell(cell), { y: cell.y + 0.02, halfX: 0.48, halfZ: 0.48, height: 0.96 });
    if (bodies.some((body) => gapBetween(body, inner) === 0)) {
      isRestoring = true;
      continue;
    }
    if (blockAt(cell.x, cell.y, cell.z) === 0) storeBlock(cell.x, cell.y, cell.z, storedBlock);
    brokenBlocks.delete(key);
  }
}
