// One tick: a fixed series of passes over all monsters. Every velocity is chosen before any is written.

import { readForces } from "../body/ballistics.mjs";
import { currentTick } from "../engine.mjs";
import { game, hooks } from "../game.mjs";
import { coast } from "../move/coasting.mjs";
import { closeCrowd, openCrowd } from "../move/crowd.mjs";
import { floodFields } from "../move/flooding.mjs";
import { meetPlayers } from "../move/jostling.mjs";
import { serveRequests } from "../move/planner.mjs";
import { allowSteps, budget, closeBudget, refillBudget } from "../nav/budget.mjs";
import { looseEntities, scanFurniture } from "../nav/furniture.mjs";
import { navigation, openNavigation } from "../nav/ways.mjs";
import { reportFailure, worded } from "../report.mjs";
import { knownTargets, readTargets, targetOf, targetsMatching } from "../targets/target.mjs";
import { clearCorpses, landDelayedBlows } from "./life.mjs";
import { act, decide } from "./passes.mjs";
import { joinWay } from "./spawn.mjs";

/** @import { Agent } from "../agent.mjs" */

const FURNITURE_SCAN_TICKS = 12;
/** After a long skip, monsters allow for another for this many ticks. */
const WARY_TICKS = 80;
const LONGEST_HORIZON = 5;
/** Floods are spread thinly, so that a small crowd does not have a few dear ticks. */
const LEAST_FLOOD_STEPS = 900;
const FLOOD_STEPS_PER_MONSTER = 4;
const LOADED_AT = currentTick();
let waryUntil = 0;
/** @type {Agent[]} Those that are not coasting through this tick. */
const actors = [];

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
  openCrowd(findObstacles());
  if (!game.paused) for (const { ring } of knownTargets.values()) ring.update();
  if (!game.paused) advanceSearches();
  actors.length = 0;
  forEachAgent(game.agents, decideOrCoast);
  closeCrowd();
  forEachAgent(actors, act);
  meetPlayers();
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

/** Whoever is in the map when it starts joins before the first `onTick`, and the map's code may need an answer then. */
export function startOnceLoaded() {
  if (!game.started && currentTick() !== LOADED_AT) startGame();
}

/** @param {string} name */
export function checkStarted(name) {
  startOnceLoaded();
  if (!game.started) throw new Error(worded("tooEarly", { name }));
}

function startGame() {
  game.engineTick = currentTick();
  readForces();
  openNavigation();
  game.started = true;
  game.agents.forEach(joinWay);
  for (const hook of hooks.start.splice(0)) guarded(hook);
  scanFurniture(FURNITURE_SCAN_TICKS);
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
 * @param {Agent[]} agents @param {(agent: Agent) => void} pass
 */
function forEachAgent(agents, pass) {
  for (let index = 0, count = agents.length; index < count; index++) {
    const agent = agents[index];
    try {
      if (agent.alive) pass(agent);
    } catch (error) {
      reportFailure(agent.kind.name, error);
    }
  }
}

/** @param {Agent} agent */
function decideOrCoast(agent) {
  if (coast(agent.walker)) return;
  actors.push(agent);
  decide(agent);
}

function updateGraphs() {
  scanFurniture(FURNITURE_SCAN_TICKS);
  allowSteps(0.6 * budget.perTick);
  const focus = game.agents[game.engineTick % game.agents.length];
  if (focus && focus.body.way.building) focus.body.way.buildAround(focus.body);
  for (const way of navigation.ways)
    if (!way.building || way.editedColumns.size > 0 || way.repairing) way.advanceGraph();
}

function findObstacles() {
  const obstacles = [];
  for (const target of targetsMatching("player")) {
    const { destroyed, player } = target.entity;
    if (!destroyed && !(player && player.spectator)) obstacles.push(target);
  }
  for (const entity of looseEntities()) if (!entity.destroyed) obstacles.push(targetOf(entity));
  return obstacles;
}

function advanceSearches() {
  floodFields(Math.min(budget.left / 2, LEAST_FLOOD_STEPS + FLOOD_STEPS_PER_MONSTER * game.living));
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
