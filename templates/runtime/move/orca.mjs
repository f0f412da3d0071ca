// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011), for square bodies.
// Each neighbour rules out a half-plane of velocities. The answer is the allowed velocity nearest to the wished one.

const MOST_PLANES = 48;
const RELAXING_ROUNDS = 3;

/** A velocity v is allowed if normal . v >= offset. A plane gives only if its `softness` is 1. */
export const planes = {
  normalX: new Float64Array(MOST_PLANES),
  normalZ: new Float64Array(MOST_PLANES),
  offset: new Float64Array(MOST_PLANES),
  softness: new Float64Array(MOST_PLANES),
  count: 0,
};

export const chosen = { x: 0.5, z: 0.5 };

/** The edge of a velocity obstacle that is nearest to a velocity: its outward normal, and how far outside that is. */
export const edge = { normalX: 0.5, normalZ: 0.5, clearance: 0.5 };

/**
 * @param {number} normalX @param {number} normalZ @param {number} offset
 * @param {boolean} isSoft A plane that is not soft must allow standing still.
 */
export function addPlane(normalX, normalZ, offset, isSoft) {
  if (planes.count >= (isSoft ? MOST_PLANES / 2 : MOST_PLANES)) return;
  planes.softness[planes.count] = isSoft ? 1 : 0;
  planes.normalX[planes.count] = normalX;
  planes.normalZ[planes.count] = normalZ;
  planes.offset[planes.count++] = offset;
}

/**
 * Finds `edge` for the relative velocities that would bring two boxes together within `ticks`. They form a cone, cut
 * off by the faces that look towards us. The caller mirrors the other box into the quadrant of positive x and z.
 * @param {number} gapX @param {number} gapZ From face to face; negative where the boxes overlap on that axis.
 * @param {number} spanX @param {number} spanZ The widths of both boxes together.
 * @param {number} velocityX @param {number} velocityZ
 * @param {number} ticks
 */
export function findNearestEdge(gapX, gapZ, spanX, spanZ, velocityX, velocityZ, ticks) {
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
 * @param {number} wishX @param {number} wishZ No faster than `speed`.
 * @param {number} speed
 */
export function chooseVelocity(wishX, wishZ, speed) {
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

/**
 * Adds the planes one at a time. If the best so far breaks the new one, the new best lies on that plane's line.
 * @param {number} wishX @param {number} wishZ @param {number} speed @param {number} give
 */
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
