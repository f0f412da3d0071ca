import assert from "node:assert/strict";
import { test } from "node:test";
import { addPlane, chooseVelocity, chosen, edge, findNearestEdge, planes } from "../../templates/runtime/move/orca.mjs";
import { seeded } from "./seeded.mjs";

const GRID = Array.from({ length: 81 }, (_, index) => index / 40 - 1);

test("the chosen velocity is allowed, and no point of a fine grid is nearer to the wish", () => {
  const random = seeded(2);
  let solvable = 0;
  for (let round = 0; round < 400; round++) {
    const given = Array.from({ length: 1 + (round % 6) }, () => {
      const [angle, offset] = [random() * 7, random() - 0.7];
      return [Math.cos(angle), Math.sin(angle), offset, offset > 0 || random() < 0.5];
    });
    const [wishX, wishZ] = [random() * 1.4 - 0.7, random() * 1.4 - 0.7];
    const keepsTo = (list, x, z) =>
      list.every(([normalX, normalZ, offset]) => normalX * x + normalZ * z >= offset - 1e-6);
    const allowed = GRID.flatMap((x) => GRID.map((z) => [x, z])).filter(
      ([x, z]) => Math.hypot(x, z) <= 1 && keepsTo(given, x, z),
    );
    planes.count = 0;
    for (const plane of given) addPlane(...plane);
    chooseVelocity(wishX, wishZ, 1);

    assert(Math.hypot(chosen.x, chosen.z) <= 1 + 1e-6);
    assert(keepsTo(allowed.length > 0 ? given : given.filter(([, , , isSoft]) => !isSoft), chosen.x, chosen.z));
    const miss = Math.hypot(chosen.x - wishX, chosen.z - wishZ);
    assert(allowed.every(([x, z]) => Math.hypot(x - wishX, z - wishZ) >= miss - 1e-6));
    solvable += allowed.length > 0;
  }
  assert(solvable > 200 && solvable < 400);
});

test("an edge lies between a velocity and all that would collide, and only then is its clearance positive", () => {
  const random = seeded(3);
  const ticks = 3;
  let collisions = 0;
  for (let round = 0; round < 3000; round++) {
    const [halfX, halfZ] = [0.3 + random(), 0.3 + random()];
    const [x, z] = [random() * 3, random() * 3];
    if (x <= halfX && z <= halfZ) continue;
    const collides = (velocityX, velocityZ) =>
      GRID.some(
        (share) =>
          share > 0 &&
          Math.abs(x - velocityX * share * ticks) < halfX &&
          Math.abs(z - velocityZ * share * ticks) < halfZ,
      );
    const velocities = Array.from({ length: 12 }, () => [random() * 2 - 0.6, random() * 2 - 0.6]);
    const [velocityX, velocityZ] = velocities[0];
    findNearestEdge(x - halfX, z - halfZ, 2 * halfX, 2 * halfZ, velocityX, velocityZ, ticks);
    for (const [otherX, otherZ] of velocities.filter((velocity) => collides(...velocity))) {
      assert(edge.normalX * (otherX - velocityX) + edge.normalZ * (otherZ - velocityZ) + edge.clearance <= 1e-9);
      collisions++;
    }
    if (edge.clearance < -0.1) assert(collides(velocityX, velocityZ));
  }
  assert(collisions > 3000);
});
