// One tick: a fixed series of passes over all monsters. Every velocity is chosen before any is written.

import { fight } from "./combat/attacks.mjs";
import { currentTick } from "./engine.mjs";
import { game, hooks } from "./game.mjs";
import { gapBetween } from "./geometry.mjs";
import { floodFields } from "./hunt/pack.mjs";
import { quarries, quarriesMatching, readQuarries } from "./hunt/quarry.mjs";
import { followWithRing, waitingGap } from "./hunt/ring.mjs";
import { think } from "./mind.mjs";
import { STILL } from "./monster/agent.mjs";
import { clearCorpses, landDelayedBlows } from "./monster/life.mjs";
import { placeModel, strikePose, turnModel } from "./monster/model.mjs";
import { noticeOutsideWrites, startAfresh } from "./monster/outside.mjs";
import { joinWay } from "./monster/spawn.mjs";
import { allowSteps, budget, closeBudget, refillBudget } from "./nav/budget.mjs";
import { navigation, openNavigation, scanFurniture } from "./nav/ways.mjs";
import { reportFailure } from "./report.mjs";
import { avoidOthers } from "./steer/avoidance.mjs";
import { readForces } from "./steer/ballistics.mjs";
import { clearCrowd, fileBody, fileMonster } from "./steer/crowd.mjs";
import { driveBody } from "./steer/drive.mjs";
import { PERCHED_TICKS, readBody } from "./steer/footing.mjs";
import { serveRequests } from "./steer/planner.mjs";
import { rescueIfLost, stepOffOthers, watchProgress } from "./steer/recovery.mjs";
import { formWish, isAtAim } from "./steer/wish.mjs";

/** @import { Agent } from "./monster/agent.mjs" */

const FURNITURE_SCAN_TICKS = 12;
/** After a long skip, monsters allow for another for this many ticks. */
const WARY_TICKS = 80;
const LONGEST_HORIZON = 5;
/** The share of its speed that a thrown monster keeps from one tick on the ground to the next. */
const SLIDE_SHARE = 0.7;
let furnitureScanAt = 0;
let waryUntil = 0;

export function runTick() {
  readClock();
  refillBudget();
  if (!game.started) startGame();
  if (game.living < game.agents.length) game.agents = game.agents.filter((agent) => agent.alive);
  readForces();
  landDelayedBlows();
  clearCorpses(false);
  updateGraphs();
  readTargets();
  forEachAgent(sense);
  if (!game.paused) advanceSearches();
  clearCrowd();
  forEachAgent(decide);
  for (const { box, velocityX, velocityZ, entity } of quarriesMatching("player")) {
    if (!entity.destroyed && !(entity.player && entity.player.spectator)) fileBody(box, velocityX, velocityZ);
  }
  forEachAgent(act);
  for (const hook of hooks.tick) guarded(hook);
  updateTables();
  closeBudget();
}

/** `onTick` is called once however many ticks have passed, and its event describes the pass before. */
function readClock() {
  const now = currentTick();
  game.elapsed = game.started ? Math.max(1, now - game.engineTick) : 1;
  game.engineTick = now;
  if (!game.paused) game.tick += game.elapsed;
  // The writes of a slow pass arrive late, so the old velocity runs on, and then the new one has its tick as well.
  if (game.elapsed + 1 >= game.horizon || now >= waryUntil) {
    game.horizon = Math.min(game.elapsed + 1, LONGEST_HORIZON);
    waryUntil = now + WARY_TICKS;
  }
}

function startGame() {
  openNavigation();
  game.started = true;
  game.agents.forEach(joinWay);
  for (const hook of hooks.start.splice(0)) guarded(hook);
}

/** @param {() => void} job */
function guarded(job) {
  try {
    job();
  } catch (error) {
    reportFailure("box3mob", error);
  }
}

/**
 * An exception stops only the monster that it happened to, and only for this pass.
 * @param {(agent: Agent) => void} pass
 */
function forEachAgent(pass) {
  const { agents } = game;
  for (let index = 0, count = agents.length; index < count; index++) {
    const agent = agents[index];
    try {
      if (agent.alive) pass(agent);
    } catch (error) {
      reportFailure(agent.kind.name, error);
    }
  }
}

function updateGraphs() {
  if (game.engineTick >= furnitureScanAt) {
    furnitureScanAt = game.engineTick + FURNITURE_SCAN_TICKS;
    scanFurniture();
  }
  allowSteps(0.6 * budget.perTick);
  const focus = game.agents[game.engineTick % game.agents.length];
  if (focus && focus.way.building) {
    focus.way.focus = { x: focus.x, z: focus.z };
    focus.way.advanceGraph();
  }
  for (const way of navigation.ways)
    if (!way.building || way.editedColumns.size > 0 || way.repairing) way.advanceGraph();
}

function readTargets() {
  readQuarries();
  if (!game.paused) for (const quarry of quarries.values()) followWithRing(quarry);
}

function advanceSearches() {
  floodFields(budget.left / 2);
  allowSteps(0.8 * budget.left);
  serveRequests();
}

/** Whatever the monsters have left of the budget goes into preparing the map. */
function updateTables() {
  for (const way of navigation.ways) {
    allowSteps(budget.left);
    way.advanceGraph();
  }
  for (const way of navigation.ways) {
    allowSteps(budget.left);
    way.advanceTables(game.elapsed);
  }
}

/** @param {Agent} agent */
function sense(agent) {
  noticeOutsideWrites(agent);
  if (!agent.alive) return;
  if (!readBody(agent, game.elapsed)) startAfresh(agent);
  if (agent.node < 0) rescueIfLost(agent);
  else if (agent.perchedTicks > PERCHED_TICKS && agent.aim === STILL) stepOffOthers(agent);
}

/** @param {Agent} agent */
function decide(agent) {
  agent.wishX = 0;
  agent.wishZ = 0;
  agent.moveY = Number.NaN;
  agent.speed = agent.kind.blocksPerTick * (game.tick < agent.slowUntil ? agent.slowFactor : 1);
  if (agent.errand !== null) agent.speed *= agent.errand.pace || 1;
  if (agent.quarry !== null && !agent.quarry.isFairGame) agent.thinkAt = 0;
  if (game.paused || game.tick < agent.stunUntil || game.tick < agent.thrownUntil) {
    agent.movedAt = game.tick;
    agent.gainedAt = game.tick;
  } else if (agent.manoeuvre === null || !continueManoeuvre(agent, agent.manoeuvre)) {
    const isDue =
      game.tick >= agent.thinkAt ||
      (agent.aim !== STILL && (agent.graphVersion !== agent.graph.version || isAtAim(agent)));
    if (isDue && agent.grounded) think(agent);
    if (!agent.alive) return;
    if (agent.manoeuvre !== null) continueManoeuvre(agent, agent.manoeuvre);
    else if (
      agent.aim !== STILL &&
      agent.speed > 0 &&
      !(agent.windup !== null && agent.windup.isRooted && agent.grounded)
    ) {
      formWish(agent);
      watchProgress(agent);
    }
  }
  fileMonster(agent);
}

/** @param {Agent} agent @param {(agent: Agent) => boolean} manoeuvre */
function continueManoeuvre(agent, manoeuvre) {
  agent.movedAt = game.tick;
  if (manoeuvre(agent)) return true;
  agent.manoeuvre = null;
  agent.thinkAt = 0;
  return false;
}

/** @param {Agent} agent */
function act(agent) {
  const isWishing =
    agent.wishX !== 0 || agent.wishZ !== 0 || (game.tick < agent.makeWayUntil && game.tick >= agent.stunUntil);
  if (game.tick < agent.thrownUntil && !game.paused) {
    const kept = agent.grounded && agent.velocityY <= 0 && agent.isSliding ? SLIDE_SHARE : 1;
    agent.isSliding = true;
    agent.moveX = agent.velocityX * kept;
    agent.moveZ = agent.velocityZ * kept;
  } else if (isWishing && agent.manoeuvre === null && agent.node >= 0 && agent.speed > 0 && !game.paused) {
    avoidOthers(agent);
  } else {
    agent.moveX = agent.wishX;
    agent.moveZ = agent.wishZ;
  }
  driveBody(agent);

  const { quarry, look } = agent;
  if (!game.paused && game.tick >= agent.stunUntil) {
    if (quarry !== null && quarry.isFairGame) engage(agent, quarry);
    if (!agent.alive) return;
    turnModel(agent);
  }
  if (look.poseUntil > 0 && game.tick >= look.poseUntil) strikePose(agent, null, 0, 0);
  placeModel(agent);
}

/** @param {Agent} agent @param {import("./hunt/quarry.mjs").Quarry} quarry */
function engage(agent, quarry) {
  const { box } = quarry;
  const wasOutside = agent.gap > waitingGap(agent);
  agent.gap = gapBetween(agent, quarry.footing);
  const isClosing = agent.aim !== STILL && !agent.hasSlot;
  if (
    isClosing &&
    ((wasOutside && agent.gap <= waitingGap(agent)) || agent.gap <= agent.kind.ring.standoff + 2 * agent.speed)
  )
    agent.thinkAt = 0;
  const hasMoved = quarry.velocityX !== 0 || quarry.velocityZ !== 0 || agent.moveX !== 0 || agent.moveZ !== 0;
  const isWatching =
    agent.aim === STILL
      ? (game.tick + agent.number) % 4 === 0 || (hasMoved && agent.inSlot)
      : agent.gap < agent.kind.ring.standoff + 0.8;
  if (isWatching || agent.windup !== null) agent.faceAngle = Math.atan2(box.z - agent.z, box.x - agent.x);
  fight(agent, quarry);
}
