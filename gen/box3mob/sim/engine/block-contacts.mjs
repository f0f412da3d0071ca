// A body against blocks: the five contact rules that docs/mock.md lists, and buoyancy.
import { AXES_Y_FIRST, FLUSH, faceMet, faceSign } from "./body.mjs";
import { BLOCK_BY_ID, FLUID, ID_MASK, MATTER, ROTATION_SHIFT, SOLID } from "./facts.mjs";

/** @import {Body} from "./body.mjs" */
/** @import {Grid} from "./grid.mjs" */

/**
 * Faces are found with the box this much lower, just beyond what counts as flush, so the far lip of a hole always
 * holds a body that overhangs it. In Box3 that depends on how the body's height rounds, and this is the worse result.
 */
const SAG = FLUSH + 1e-6;

const STILL = new Float64Array(3);
const first = new Int32Array(3);
const last = new Int32Array(3);
const offset = new Float64Array(3);
const reach = new Float64Array(3);
const surface = new Float64Array(3);

/**
 * Sets `first` and `last` to the cells that the box sweeps. A block that it only slides along is not among them.
 * @param {Body} body @param {Float64Array} velocity @param {Grid} grid @param {number} sag added below the box
 */
function sweptCells({ centre, half }, velocity, grid, sag) {
  for (let a = 0; a < 3; a++) {
    const size = a === 0 ? grid.nx : a === 1 ? grid.ny : grid.nz;
    const low = centre[a] - half[a] + Math.min(velocity[a], 0) + FLUSH - (a === 1 ? sag : 0);
    const high = centre[a] + half[a] + Math.max(velocity[a], 0) - FLUSH;
    if (!(high >= 0 && low < size)) return false;
    first[a] = Math.max(0, low);
    last[a] = Math.min(size - 1, high);
  }
  return true;
}

/** The volume that a body shares with a cell. @param {Body} body @param {number} x @param {number} y @param {number} z */
function sharedVolume({ centre, half }, x, y, z) {
  let volume = 1;
  for (let a = 0; a < 3; a++) {
    const cell = a === 0 ? x : a === 1 ? y : z;
    volume *= Math.max(0, Math.min(centre[a] + half[a], cell + 1) - Math.max(centre[a] - half[a], cell));
  }
  return volume;
}

/** @param {Body} body */
const volumeOf = ({ half }) => 8 * half[0] * half[1] * half[2];

/** The body's volume inside fluid. @param {Body} body @param {Grid} grid */
export function displacedFluid(body, grid) {
  if (!sweptCells(body, STILL, grid, 0)) return 0;
  const { cells, nx, ny } = grid;
  let volume = 0;
  for (let z = first[2]; z <= last[2]; z++) {
    for (let y = first[1]; y <= last[1]; y++) {
      for (let x = first[0]; x <= last[0]; x++) {
        const id = cells[x + nx * (y + ny * z)] & ID_MASK;
        if (MATTER[id] !== FLUID) continue;
        volume += sharedVolume(body, x, y, z);
        body.touches.fluid = id;
      }
    }
  }
  body.touches.submerged = volume / volumeOf(body);
  return volume;
}

/** @param {Grid} grid @param {number} x @param {number} y @param {number} z @param {number} face */
function isCovered(grid, x, y, z, face) {
  const step = faceSign(face);
  return grid.isSolid(face < 2 ? x + step : x, face >> 1 === 1 ? y + step : y, face > 3 ? z + step : z);
}

/** How far the body is past a face of the block that `offset` refers to. @param {number} face */
const depthAt = (face) => reach[face >> 1] - faceSign(face) * offset[face >> 1];

/** @param {Grid} grid @param {number} x @param {number} y @param {number} z */
function nearestOpenFace(grid, x, y, z) {
  let nearest = -1;
  for (let face = 0; face < 6; face++) {
    if (!isCovered(grid, x, y, z, face) && (nearest < 0 || depthAt(face) < depthAt(nearest))) nearest = face;
  }
  return nearest;
}

/** Rules 1 and 2: finds the body's contacts and the limits that they set. @param {Body} body @param {Grid} grid */
export function findBlockContacts(body, grid) {
  const { centre, half, velocity, limits, touches } = body;
  for (let a = 0; a < 3; a++) {
    limits[2 * a] = Infinity;
    limits[2 * a + 1] = -Infinity;
    body.stopped[a] = 0;
    reach[a] = half[a] + 0.5;
  }
  if (!sweptCells(body, velocity, grid, SAG)) return;
  const { cells, nx, ny } = grid;
  for (let z = first[2]; z <= last[2]; z++) {
    for (let y = first[1]; y <= last[1]; y++) {
      for (let x = first[0]; x <= last[0]; x++) {
        const value = cells[x + nx * (y + ny * z)];
        if (MATTER[value & ID_MASK] !== SOLID) continue;
        offset[0] = centre[0] - x - 0.5;
        offset[1] = centre[1] - y - 0.5 - SAG;
        offset[2] = centre[2] - z - 0.5;
        let face = faceMet(offset, reach, velocity, FLUSH);
        offset[1] = centre[1] - y - 0.5;
        if (face >= 0 && isCovered(grid, x, y, z, face)) {
          const isDeep = sharedVolume(body, x, y, z) >= Math.max(1, volumeOf(body)) / 4;
          face = isDeep ? nearestOpenFace(grid, x, y, z) : -1;
        }
        if (face < 0) continue;
        let limit = faceSign(face) * depthAt(face);
        if (face === 3) limit += BLOCK_BY_ID[value & ID_MASK]?.surfaceVelocity?.[1] ?? 0;
        limits[face] = face & 1 ? Math.max(limits[face], limit) : Math.min(limits[face], limit);
        touches.blocks[touches.blockCount] ??= { x, y, z, face, value, limit, force: 0 };
        const contact = touches.blocks[touches.blockCount++];
        contact.x = x;
        contact.y = y;
        contact.z = z;
        contact.face = face;
        contact.value = value;
        contact.limit = limit;
      }
    }
  }
}

/** Rule 3. Between opposing faces the one on the + side is applied last, and so wins. @param {Body} body */
export function applyBlockLimits({ velocity, limits, stopped }) {
  for (let a = 0; a < 3; a++) {
    const allowed = Math.min(Math.max(velocity[a], limits[2 * a + 1]), limits[2 * a]);
    stopped[a] += allowed - velocity[a];
    velocity[a] = allowed;
  }
}

/** Keeps only the contacts that held the body back, and shares the force among them. @param {Body} body */
export function keepPressedContacts({ touches, limits, stopped, mass, velocity }) {
  const { blocks } = touches;
  let kept = 0;
  for (let i = 0; i < touches.blockCount; i++) {
    const contact = blocks[i];
    const { face } = contact;
    if (stopped[face >> 1] * faceSign(face) <= 0 || Math.abs(contact.limit - limits[face]) > FLUSH) continue;
    // Another body has stopped it short of the block.
    if (faceSign(face) * (velocity[face >> 1] - limits[face]) > FLUSH && touches.bodies.length > 0) continue;
    blocks[i] = blocks[kept];
    blocks[kept++] = contact;
  }
  touches.blockCount = kept;
  for (let i = 0; i < kept; i++) {
    let sharing = 0;
    for (let j = 0; j < kept; j++) if (blocks[j].face === blocks[i].face) sharing++;
    blocks[i].force = (mass * Math.abs(stopped[blocks[i].face >> 1])) / sharing;
  }
}

/** Sets `surface` to the velocity of a block's surface, turned with the block. @param {number} value */
function readSurface(value) {
  surface.set(BLOCK_BY_ID[value & ID_MASK]?.surfaceVelocity ?? STILL);
  surface[1] = 0;
  for (let turns = value >> ROTATION_SHIFT; turns > 0; turns--) [surface[0], surface[2]] = [-surface[2], surface[0]];
}

/** Rule 4. On each axis the first block that stopped the body does all the rubbing. @param {Body} body */
export function applyBlockFriction(body) {
  const { velocity, touches } = body;
  for (const axis of AXES_Y_FIRST) {
    const contact = touches.blocks.find(({ face }, i) => i < touches.blockCount && face >> 1 === axis);
    if (!contact) continue;
    readSurface(contact.value);
    const u = (axis + 1) % 3;
    const w = (axis + 2) % 3;
    const slideU = velocity[u] - surface[u];
    const slideW = velocity[w] - surface[w];
    const speed = Math.sqrt(slideU * slideU + slideW * slideW);
    if (speed === 0) continue;
    const grip = body.friction * (BLOCK_BY_ID[contact.value & ID_MASK]?.friction ?? 1);
    const lost = Math.min(1, (grip * Math.abs(body.stopped[axis])) / speed);
    velocity[u] -= slideU * lost;
    velocity[w] -= slideW * lost;
  }
  // A contact gives back what it took and limits afresh, so friction from the floor does not stop a body short of a wall.
  for (let a = 0; a < 3; a++) {
    if (!touches.blocks.some(({ face }, i) => i < touches.blockCount && face >> 1 === a)) continue;
    velocity[a] -= body.stopped[a];
    body.stopped[a] = 0;
  }
  applyBlockLimits(body);
}
