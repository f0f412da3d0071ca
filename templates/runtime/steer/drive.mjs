// Writes a monster's velocity to its body, with a jump where the way leads up. Nothing steps up by itself in Box3.

import { game, hooks } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { BY_MOVE, STILL } from "../monster/agent.mjs";
import { WET } from "../nav/graph.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { forces, launchSpeed, ticksToRise } from "./ballistics.mjs";

/** @import { Agent } from "../monster/agent.mjs" */

/** A jump peaks just over its ledge, because a window may leave only 0.2 over the body's head. */
const LEDGE_CLEARANCE = 0.07;
const SPARE_LIFT_TICKS = 4;

/** @param {Agent} agent @param {number} floor */
export function jumpTo(agent, floor) {
  agent.liftY = floor;
  agent.liftUntil = game.tick + Math.ceil(ticksToRise(floor - agent.y)) + SPARE_LIFT_TICKS;
}

/** @param {Agent} agent */
export function driveBody(agent) {
  const { graph, node } = agent;
  if (agent.grounded && game.tick < agent.liftUntil && graph.y[node] >= agent.liftY) agent.liftUntil = 0;
  if (agent.grounded && agent.aim !== STILL && agent.manoeuvre === null && game.tick >= agent.liftUntil)
    considerJump(agent);
  // Set anew on every tick, which makes up for a ceiling that was in the way, for water and for skipped ticks.
  if (game.tick < agent.liftUntil) agent.moveY = launchSpeed(agent.liftY + LEDGE_CLEARANCE - agent.y);
  if (node >= 0 && graph.flags[node] & WET) for (const hook of hooks.wetDrive) hook(agent);

  const isRising = !Number.isNaN(agent.moveY);
  agent.drivenY = isRising ? agent.moveY : agent.velocityY;
  if (isRising || agent.moveX !== 0 || agent.moveZ !== 0 || agent.velocityX !== 0 || agent.velocityZ !== 0) {
    agent.body.velocity.set(agent.moveX / forces.drag, agent.drivenY, agent.moveZ / forces.drag);
  }
}

/** @param {Agent} agent */
function considerJump(agent) {
  const { graph, wishX, wishZ, aimNode } = agent;
  // Furniture is lower than its node, so there may be a rise where the route knows of none.
  const isOnFurniture = agent.y < graph.y[agent.node] - 0.05 && game.tick - agent.movedAt > 3;
  if (isOnFurniture && game.tick - agent.crowdedAt > 2)
    jumpTo(agent, Math.max(graph.y[agent.node], Math.min(graph.y[aimNode], graph.y[agent.node] + 1)));
  if (!agent.aimRises) return;
  const speed = flatLength(wishX, wishZ);
  if (speed === 0 || agent.moveX * wishX + agent.moveZ * wishZ < 0.3 * speed * speed) return;
  const floor = agent.aim === BY_MOVE ? graph.y[aimNode] : graph.y[agent.node] + 1;
  if (floor < agent.y + 0.02) return;
  // It takes off so as to reach the ledge near the top of its arc.
  const distance = flatLength(agent.aimX - agent.x, agent.aimZ - agent.z);
  const lead = Math.min(distance, 1, 0.03 + speed * Math.max(1, ticksToRise(floor - agent.y) - 2)) / speed;
  const x = agent.x + wishX * lead;
  const z = agent.z + wishZ * lead;
  const halfX = agent.halfX - 0.02;
  const halfZ = agent.halfZ - 0.02;
  const isNear =
    agent.aim === BY_MOVE &&
    distance - lead * speed < 0.5 + (agent.alongX ? halfX - graph.middleX : halfZ - graph.middleZ) + 0.5;
  if (isNear || (agent.aim !== BY_MOVE && isBoxBlocked(x - halfX, floor - 0.5, z - halfZ, x + halfX, floor, z + halfZ)))
    jumpTo(agent, floor);
}
