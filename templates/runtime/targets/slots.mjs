// Where the slots round a target lie: evenly on open ground, and wherever else the terrain lets a monster strike from.

import { random } from "../game.mjs";
import { emptyBox, FULL_TURN, flatLength, gapBetween, standBox } from "../geometry.mjs";
import { SHUNNED, WALLED } from "../nav/graph.mjs";
import { strideFrom } from "../nav/shortcut.mjs";

/** @import { Box } from "../geometry.mjs" */
/** @import { Beacon } from "../move/beacon.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */
/** @typedef {Box & {node: number, sector: number, bearing: number, side: number}} Slot */
/** @typedef {{x: number, z: number}} Offset */

const PLAYER_HALF = 0.45;
const WALL_CLEARANCE = 0.03;
const HAIR = 0.02;
const hairBox = emptyBox();

/**
 * From a target's middle to each slot. The plan has them for a player; the sides of a larger target get more.
 * @param {KindSettings} kind @param {Box} target
 */
export function slotOffsets({ ring: { slotX, slotZ, scatterRadians, standoff }, half }, target) {
  /** @param {number} slot */
  const stretched = (slot) => ({
    x: slotX[slot] + Math.sign(slotX[slot]) * (target.halfX - PLAYER_HALF),
    z: slotZ[slot] + Math.sign(slotZ[slot]) * (target.halfZ - PLAYER_HALF),
  });
  /** @type {Offset[]} */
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

/**
 * Every place that could serve as a slot, the best first. Each belongs to the sector of one offset.
 * @param {Beacon} beacon @param {Position} middle @param {Offset[]} offsets
 */
export function findSlots(beacon, middle, offsets) {
  const { graph } = beacon.way;
  const { footing } = beacon.followed;
  const { standoff } = beacon.kind.ring;
  /** @type {(Slot & {flaw: number})[]} */
  const slots = [];
  /** @param {Box} box @param {number} node @param {number} sector @param {number} flaw */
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

/**
 * A monster stops a hair off its slot, and a line that only just clears a corner may not from there.
 * @param {Beacon} beacon @param {Box} box
 */
function isWellInReach(beacon, box) {
  const { x, y, z } = box;
  return [-HAIR, HAIR].every(
    (off) =>
      beacon.isInReach(standBox(hairBox, box, x + off, y, z - off)) &&
      beacon.isInReach(standBox(hairBox, box, x + off, y, z + off)),
  );
}

/**
 * Moves a box on a node as near to a point as it can be without overhanging a wall or a ledge.
 * @param {Graph} graph @param {number} node @param {Box} box @param {number} x @param {number} z
 */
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

/**
 * The node next to `from`, if a body that stands on `node` can hang over it; or -1.
 * @param {Graph} graph @param {number} node @param {number} from @param {number} alongX @param {number} alongZ
 */
function overhangable(graph, node, from, alongX, alongZ) {
  const beside = strideFrom(graph, from, alongX, alongZ);
  return beside >= 0 && graph.y[beside] <= graph.y[node] ? beside : -1;
}
