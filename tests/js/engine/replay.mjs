// Replays one reference trace on the mock's solver, and prints every body's box and velocity after each step.
import { readFileSync } from "node:fs";
import { Body } from "../../../gen/box3mob/sim/engine/body.mjs";
import { Grid } from "../../../gen/box3mob/sim/engine/grid.mjs";
import { Solver } from "../../../gen/box3mob/sim/engine/solver.mjs";
import { terrainOf } from "./stage.mjs";

function turn(body, [x, y, z], yaw) {
  const [cos, sin] = [Math.abs(Math.cos(yaw)), Math.abs(Math.sin(yaw))];
  body.half.set([x * cos + z * sin, y, x * sin + z * cos]);
}

function write(body, half, { vx, vy, vz, yaw, seek, speed }) {
  for (const [axis, value] of [vx, vy, vz].entries()) body.velocity[axis] = value ?? body.velocity[axis];
  if (yaw !== undefined) turn(body, half, yaw);
  if (!seek) return;
  const [dx, dz] = [seek[0] - body.centre[0], seek[1] - body.centre[2]];
  const part = Math.min(1, speed / Math.hypot(dx, dz));
  body.velocity[0] = dx * part;
  body.velocity[2] = dz * part;
}

// The solver is driven directly: a script could not write one component without rounding the other two.
function replay(trace) {
  const solver = new Solver(new Grid(terrainOf(trace.world.boxes)));
  solver.gravity = trace.world.gravity;
  solver.airFriction = trace.world.airFriction;
  solver.bodies = trace.bodies.map(({ half, position, velocity, yaw, ...settings }) => {
    const body = Object.assign(new Body(), settings);
    body.centre.set(position);
    body.velocity.set(velocity);
    turn(body, half, yaw);
    return body;
  });
  return Array.from({ length: trace.ticks }, (_, index) => {
    for (const entry of trace.writes.filter(({ from, to }) => from <= index + 1 && index + 1 <= to)) {
      write(solver.bodies[entry.body], trace.bodies[entry.body].half, entry);
    }
    solver.step();
    return solver.bodies.map(({ centre, velocity, half }) => [...centre, ...velocity, ...half]);
  });
}

console.log(JSON.stringify(replay(JSON.parse(readFileSync(process.argv[2], "utf8")))));
