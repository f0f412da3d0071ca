// Writes a monster's velocity to its body, with a jump where the way leads up. Nothing steps up by itself in Box3.

import { game, hooks } from "../game.mjs";
import { flatLength } from "../geometry.mjs";
import { ALONG_LINE, BY_MOVE, STILL } from "../monster/agent.mjs";
import { WET } from "../nav/graph.mjs";
import { isBoxBlocked } from "../nav/terrain.mjs";
import { forces, launchSpeed, nextFallSpeed, ticksToRise } from "./ballistics.mjs";
import { crowd, occupantAt } from "./crowd.mjs";
import { velocityOverLips } from "./lips.mjs";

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
  if (agent.aim === ALONG_LINE && agent.aimRises && agent.manoeuvre === null) waitBelowStep(agent);
  if (node >= 0 && graph.flags[node] & WET) for (const hook of hooks.wetDrive) hook(agent);

  const isRising = !Number.isNaN(agent.moveY);
  agent.drivenY = velocityOverLips(agent, isRising ? agent.moveY : agent.velocityY);
  const { drag, ownPull } = forces;
  const isMoving = agent.moveX !== 0 || agent.moveZ !== 0 || agent.velocityX !== 0 || agent.velocityZ !== 0;
  if (isRising || isMoving || ownPull > 0) {
    agent.body.velocity.set(agent.moveX / drag, agent.drivenY - ownPull / drag, agent.moveZ / drag);
  }
}

/**
 * A body that meets a step at a slant slides along its face, away from the line that was found to be safe. So in the
 * air it goes no further than the face.
 * @param {Agent} agent
 */
function waitBelowStep(agent) {
  const isLifting = game.tick < agent.liftUntil;
  if (isLifting ? agent.y >= agent.liftY : agent.grounded) return;
  const { x, z, halfX, halfZ } = agent;
  const feet = agent.y + (isLifting ? nextFallSpeed(agent.moveY) : 0) + 0.02;
  for (let halvings = 0; halvings < 3; halvings++) {
    const toX = x + agent.moveX;
    const toZ = z + agent.moveZ;
    if (
      !isBoxBlocked(toX - halfX + 0.01, feet, toZ - halfZ + 0.01, toX + halfX - 0.01, feet + 0.01, toZ + halfZ - 0.01)
    )
      return;
    agent.moveX /= 2;
    agent.moveZ /= 2;
  }
}

/** @param {Agent} agent */
function considerJump(agent) {
  const { graph, wishX, wishZ, aimNode, node } = agent;
  const isHeldBack =
    game.tick - agent.crowdedAt <= 1 &&
    agent.moveX * wishX + agent.moveZ * wishZ < 0.3 * (wishX * wishX + wishZ * wishZ);
  if (isHeldBack || agent.speed === 0 || game.paused || game.tick < agent.stunUntil) return;
  // Furniture is lower than its node, so there may be a rise where the route knows of none.
  if (agent.y < graph.y[node] - 0.05 && game.tick - agent.movedAt > 3) jumpTo(agent, graph.y[node]);
  const floor = agent.aim === BY_MOVE ? graph.y[aimNode] : graph.y[node] + 1;
  if (!agent.aimRises || floor < agent.y + 0.02) return;
  // It takes off so as to reach the ledge near the top of its arc.
  const lead = Math.min(1, 0.03 + agent.speed * Math.max(1, ticksToRise(floor - agent.y) - 2));
  if (agent.aim === BY_MOVE ? isNearLedge(agent, lead) && isLandingFree(agent) : isStepAhead(agent, floor, lead))
    jumpTo(agent, floor);
}

/**
 * Whether the monster can jump to its aim. If someone stands there, it waits as it would behind them on level ground.
 * @param {Agent} agent
 */
export function isLandingFree(agent) {
  const occupant = occupantAt(agent, agent.aimX, agent.graph.y[agent.aimNode], agent.aimZ);
  const other = occupant >= 0 && occupant < crowd.monsterCount ? crowd.agents[occupant] : null;
  // One that is walking on will be gone in time.
  if (other === null || (other.aim !== STILL && game.tick - other.movedAt < 3)) return true;
  agent.blocker = other;
  agent.touched = other;
  agent.crowdedAt = game.tick;
  return false;
}

/** @param {Agent} agent @param {number} lead */
function isNearLedge({ graph, alongX, aimX, aimZ, x, z, halfX, halfZ }, lead) {
  const toFace =
    alongX !== 0 ? Math.abs(aimX - x) - 1 + graph.middleX - halfX : Math.abs(aimZ - z) - 1 + graph.middleZ - halfZ;
  const slack = alongX !== 0 ? graph.middleX - halfX : graph.middleZ - halfZ;
  return toFace <= lead + slack / 2;
}

/** @param {Agent} agent @param {number} floor @param {number} lead */
function isStepAhead({ aimX, aimZ, x, z, halfX, halfZ }, floor, lead) {
  const share = Math.min(1, lead / flatLength(aimX - x, aimZ - z));
  const aheadX = x + (aimX - x) * share;
  const aheadZ = z + (aimZ - z) * share;
  return isBoxBlocked(
    aheadX - halfX + 0.01,
    floor - 0.5,
    aheadZ - halfZ + 0.01,
    aheadX + halfX - 0.01,
    floor,
    aheadZ + halfZ - 0.01,
  );
}
