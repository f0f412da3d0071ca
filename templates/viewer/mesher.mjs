// Turns a chunk of blocks into quads. Corners beside other blocks are darkened, and like faces are joined.
// This happens in the page because the cutaway and broken blocks change which faces show.

import { packColour } from "./mesh.mjs";

/** @import { Quads } from "./mesh.mjs" */
/** @import { Blocks } from "./blocks.mjs" */

/** Low, so that moving the cutaway remakes little. */
export const CHUNK_SIDES = [32, 16, 32];
const [CHUNK_LONG, CHUNK_TALL, CHUNK_WIDE] = CHUNK_SIDES;
const STRIDES = [1, CHUNK_LONG + 2, (CHUNK_LONG + 2) * (CHUNK_TALL + 2)];
/** By the number of blocks that crowd a corner. */
const CORNER_SHADES = [1, 0.8, 0.66, 0.54];
const CUT_SHADE = 0.42;
const CUT_FLAG = 1 << 24;
const FLUID_DIP = 0.15;
/** Joined faces meet others in mid-edge, where pixels would fall between them without a little overlap. */
const SEAM = 0.002;
const FACE_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The chunk with a border of one block. */
const nearIds = new Uint16Array(STRIDES[2] * (CHUNK_WIDE + 2));
const nearOpaque = new Uint8Array(nearIds.length);
/** For each face of one slice: its block, its corners' crowding from bit 16, and the cut flag. 0 if hidden. */
const faceKeys = new Int32Array(CHUNK_LONG * CHUNK_WIDE);

/**
 * @param {Blocks} blocks @param {Triple} origin
 * @param {number} cut Blocks from this height up count as air.
 * @param {Quads} opaque @param {Quads} clear
 */
export function meshChunk(blocks, origin, cut, opaque, clear) {
  if (!copyChunk(blocks, origin, cut)) return;
  for (let axis = 0; axis < 3; axis++) {
    for (const sign of [-1, 1]) {
      for (let slice = 0; slice < CHUNK_SIDES[axis]; slice++) {
        if (!findFaces(axis, sign, slice)) continue;
        if (axis === 1 && sign > 0 && origin[1] + slice + 1 === cut) flagCutFaces(blocks, origin, cut);
        joinFaces(axis, (key, u, v, long, wide) => {
          const look = blocks.lookOf(key & 0xffff);
          addFace(look.opacity < 1 ? clear : opaque, look, key, origin, axis, sign, [slice, u, v, long, wide]);
        });
      }
    }
  }
}

/** Returns whether there is any block. @param {Blocks} blocks @param {Triple} origin @param {number} cut */
function copyChunk({ ids, shape, opaque }, [lowX, lowY, lowZ], cut) {
  nearIds.fill(0);
  nearOpaque.fill(0);
  let any = 0;
  const endX = Math.min(shape[0], lowX + CHUNK_LONG + 1);
  for (let z = Math.max(0, lowZ - 1); z < Math.min(shape[2], lowZ + CHUNK_WIDE + 1); z++) {
    for (let y = Math.max(0, lowY - 1); y < Math.min(shape[1], cut, lowY + CHUNK_TALL + 1); y++) {
      const from = shape[0] * (y + shape[1] * z);
      const to = 1 - lowX + STRIDES[1] * (y - lowY + 1) + STRIDES[2] * (z - lowZ + 1);
      for (let x = Math.max(0, lowX - 1); x < endX; x++) {
        const id = ids[from + x];
        nearIds[to + x] = id;
        nearOpaque[to + x] = opaque[id];
        any |= id;
      }
    }
  }
  return any > 0;
}

/** Fills `faceKeys`, and returns whether any face shows. @param {number} axis @param {number} sign @param {number} slice */
function findFaces(axis, sign, slice) {
  const stepU = STRIDES[(axis + 1) % 3];
  const stepV = STRIDES[(axis + 2) % 3];
  const long = CHUNK_SIDES[(axis + 1) % 3];
  const wide = CHUNK_SIDES[(axis + 2) % 3];
  const outwards = sign * STRIDES[axis];
  let any = false;
  for (let v = 0; v < wide; v++) {
    let at = (slice + 1) * STRIDES[axis] + stepU + (v + 1) * stepV;
    for (let u = 0; u < long; u++, at += stepU) {
      const id = nearIds[at];
      const front = at + outwards;
      if (id === 0 || nearOpaque[front] || nearIds[front] === id) continue;
      const crowding =
        cornerCrowding(front, -stepU, -stepV) |
        (cornerCrowding(front, stepU, -stepV) << 2) |
        (cornerCrowding(front, stepU, stepV) << 4) |
        (cornerCrowding(front, -stepU, stepV) << 6);
      faceKeys[u + long * v] = id | (crowding << 16);
      any = true;
    }
  }
  return any;
}

/** @param {number} front @param {number} stepU @param {number} stepV */
function cornerCrowding(front, stepU, stepV) {
  const sides = nearOpaque[front + stepU] + nearOpaque[front + stepV];
  return sides === 2 ? 3 : sides + nearOpaque[front + stepU + stepV];
}

/** The tops that the cutaway lays bare are darker, so that a cut wall is not taken for a floor. @param {Blocks} blocks @param {Triple} origin @param {number} cut */
function flagCutFaces(blocks, origin, cut) {
  faceKeys.forEach((key, at) => {
    const above = key && blocks.at(origin[0] + Math.floor(at / CHUNK_WIDE), cut, origin[2] + (at % CHUNK_WIDE));
    if (blocks.opaque[above]) faceKeys[at] |= CUT_FLAG;
  });
}

/**
 * Covers equal keys with rectangles, and leaves `faceKeys` empty.
 * @param {number} axis @param {(key: number, u: number, v: number, long: number, wide: number) => void} add
 */
function joinFaces(axis, add) {
  const long = CHUNK_SIDES[(axis + 1) % 3];
  const end = long * CHUNK_SIDES[(axis + 2) % 3];
  for (let start = 0; start < end; start++) {
    const key = faceKeys[start];
    if (key === 0) continue;
    const u = start % long;
    const length = runLength(start, key, long - u);
    let rows = 0;
    for (let at = start; at < end && runLength(at, key, length) === length; at += long, rows++) {
      for (let along = 0; along < length; along++) faceKeys[at + along] = 0;
    }
    add(key, u, (start - u) / long, length, rows);
  }
}

/** @param {number} start @param {number} key @param {number} most */
function runLength(start, key, most) {
  let length = 0;
  while (length < most && faceKeys[start + length] === key) length++;
  return length;
}

const facePoint = [0, 0, 0];

/**
 * @param {Quads} quads @param {BlockLook} look @param {number} key @param {Triple} origin
 * @param {number} axis @param {number} sign @param {number[]} rectangle
 */
function addFace(quads, look, key, origin, axis, sign, [slice, u, v, long, wide]) {
  const isTop = axis === 1 && sign > 0;
  const colour = isTop && !(key & CUT_FLAG) ? look.top : look.side;
  /** @param {number} corner */
  const crowding = (corner) => (key >> (16 + 2 * corner)) & 3;
  // The diagonal runs between the lighter corners, or one dark corner would smear across the face.
  const first = crowding(0) + crowding(2) > crowding(1) + crowding(3) ? 1 : 0;
  const seam = look.opacity < 1 ? 0 : SEAM;
  for (let turn = 0; turn < 4; turn++) {
    const corner = (first + sign * turn + 4) % 4;
    facePoint[axis] = slice + (sign > 0 ? 1 : 0) - (isTop && look.fluid ? FLUID_DIP : 0);
    facePoint[(axis + 1) % 3] = u - seam + (long + 2 * seam) * FACE_CORNERS[corner][0];
    facePoint[(axis + 2) % 3] = v - seam + (wide + 2 * seam) * FACE_CORNERS[corner][1];
    const shade = key & CUT_FLAG ? CUT_SHADE : CORNER_SHADES[crowding(corner)];
    const packed = packColour(colour, look.opacity, shade);
    quads.vertex(origin[0] + facePoint[0], origin[1] + facePoint[1], origin[2] + facePoint[2], packed);
  }
}
