// What the navmesh libraries have in common: their input, their settings, and the face they show the benchmark.
import { AIR, SOLID } from "../../gen/box3mob/sim/engine/facts.mjs";
import { matterAt } from "./ground.mjs";
import { job } from "./job.mjs";

/** @import {BenchMap, Point} from "./job.mjs" */

/**
 * @typedef {{positions: Float32Array, indices: Uint32Array}} Triangles
 * @typedef {{retarget(agent: number, goal: Point): void, update(seconds: number): void, feet(): Point[], free(): void}} PeerCrowd
 * @typedef {{route(from: Point, to: Point): Point[], crowd(starts: Point[]): PeerCrowd, free(): void}} NavMesh
 * @typedef {{name: string, build(triangles: Triangles): NavMesh}} Peer
 */

export const CELL = 0.25;
export const TILE = 16;
/** The agent, in navmesh cells. */
export const AGENT_CELLS = { radius: 1, climb: 4, height: 7 };
/** How far from a point its polygon is sought. */
export const SNAP = { x: 0.5, y: 1, z: 0.5 };
export const CROWD_AGENT = {
  radius: 0.3,
  height: 1.8,
  maxSpeed: 4,
  maxAcceleration: 20,
  collisionQueryRange: 1.5,
  pathOptimizationRange: 9,
  separationWeight: 1,
  // All five: anticipate turns, avoid obstacles, separate, optimise by visibility and by topology.
  updateFlags: 31,
};
/** Keeps a face out of the navmesh cells of the block next to it. */
const INSET = 0.01;

/** @returns {Promise<Peer[]>} */
export function loadPeers() {
  return Promise.all(job.peers.map(async (name) => (await import(`./${name}.mjs`)).peer));
}

/** The exposed faces of a map, or of a square of its columns. @param {BenchMap} map @returns {Triangles} */
export function facesOf(map, lowX = 0, lowZ = 0, side = Infinity) {
  // A triangle with no area at the corner lines the navmesh cells up with the blocks.
  const positions = [lowX, 0, lowZ];
  const indices = [0, 0, 0];
  /** @param {number[]} cell @param {number} axis @param {number} sign */
  const addFace = (cell, axis, sign) => {
    const first = positions.length / 3;
    for (let corner = 0; corner < 4; corner++) {
      const high = [false, false, false];
      high[axis] = sign > 0;
      high[(axis + 1) % 3] = corner === 1 || corner === 2;
      high[(axis + 2) % 3] = corner >= 2;
      positions.push(...cell.map((low, a) => low + (high[a] ? 1 - INSET : INSET)));
    }
    indices.push(...(sign > 0 ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2]).map((corner) => first + corner));
  };
  for (let z = lowZ; z < Math.min(map.shape[2], lowZ + side); z++) {
    for (let y = 0; y < map.shape[1]; y++) {
      for (let x = lowX; x < Math.min(map.shape[0], lowX + side); x++) {
        if (matterAt(map, x, y, z) !== SOLID) continue;
        for (let sign = -1; sign <= 1; sign += 2) {
          if (matterAt(map, x + sign, y, z) === AIR) addFace([x, y, z], 0, sign);
          if (y + sign >= 0 && matterAt(map, x, y + sign, z) === AIR) addFace([x, y, z], 1, sign);
          if (matterAt(map, x, y, z + sign) === AIR) addFace([x, y, z], 2, sign);
        }
      }
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}
