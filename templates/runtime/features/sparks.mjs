// Small glowing things: shots, warnings and markers. A map may have no model but the monster's own, and in Arena an
// entity without a mesh shows its particles at the world's origin. So a spark is a tiny copy of the monster.

import { centreMesh, meshHeight } from "../body/model.mjs";
import { createProp } from "../body/proxy.mjs";

/** @import { Agent } from "../agent.mjs" */

const SMALLEST_SCALE = 1 / 256;

/**
 * Null at the entity quota.
 * @param {Agent} agent @param {Position} at @param {number} size @param {Triple} colour @param {number} particleRate
 */
export function createSpark({ body }, { x, y, z }, size, colour, particleRate) {
  const { mesh } = body.look;
  const scale = Math.max(SMALLEST_SCALE, size / (meshHeight(mesh) || 32));
  const spark = createProp({ mesh, meshScale: [scale, scale, scale], position: [x, y, z], meshEmissive: 1 });
  if (spark === null) return null;
  centreMesh(spark, true);
  spark.meshColor.set(colour[0], colour[1], colour[2], 1);
  if (particleRate > 0) {
    spark.particleRate = particleRate;
    spark.particleLimit = particleRate;
    spark.particleLifetime = 0.4;
  }
  return spark;
}
