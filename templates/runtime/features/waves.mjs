// Waves: a pause, then a list of monsters, a few at a time up to a cap, until the last is gone.

import { checkChoice } from "../arguments.mjs";
import { entitiesLeft } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks } from "../game.mjs";
import { quarriesMatching } from "../hunt/quarry.mjs";
import { makeWhole, removeAgent } from "../monster/life.mjs";
import { spawnAgent } from "../monster/spawn.mjs";
import { rescue } from "../steer/recovery.mjs";
import { findSpots, reportNoRoom } from "./places.mjs";

/** @import { Agent } from "../monster/agent.mjs" */
/** @import { Spot } from "./places.mjs" */

const ANY_DISTANCE = 1e9;
const STILL_TICKS = 32;

class Series {
  /** @param {WavesSettings} settings */
  constructor(settings) {
    this.settings = settings;
    /** @type {Spot[]} */
    this.spots = [];
    this.isWaitingForPlayer = settings.autostart;
    this.isRunning = false;
    this.isFighting = false;
    /** The wave being fought, or the last one that was; the first is 1. */
    this.wave = 0;
    this.pauseLeft = settings.pauseTicks;
    /** @type {Counts} */
    this.unspawned = [];
    this.spawned = 0;
    this.spawnedAt = 0;
    /** @type {Map<Agent, {busyAt: number, wasSentBack: boolean}>} */
    this.members = new Map();
  }

  get isDone() {
    return !this.isFighting && !this.settings.endless && this.wave >= this.settings.rounds.length;
  }

  start() {
    if (this.isDone) this.reset();
    this.isWaitingForPlayer = false;
    this.isRunning = true;
  }

  stop() {
    this.isWaitingForPlayer = false;
    this.isRunning = false;
  }

  reset() {
    this.stop();
    this.isFighting = false;
    this.wave = 0;
    this.pauseLeft = this.settings.pauseTicks;
    this.unspawned = [];
    for (const agent of [...this.members.keys()]) removeAgent(agent);
  }

  advance() {
    const hasPlayers = quarriesMatching("player").length > 0;
    if (this.isWaitingForPlayer && hasPlayers) this.start();
    if (!this.isRunning || !hasPlayers) {
      // Time in which the series stands still counts against nobody.
      this.spawnedAt = game.tick;
      for (const member of this.members.values()) member.busyAt = game.tick;
    }
    if (!this.isRunning) return;
    if (!this.isFighting) {
      this.pauseLeft -= game.elapsed;
      if (this.pauseLeft <= 0) this.beginWave();
      return;
    }
    this.spawnNext();
    this.recoverStragglers();
    if (this.isFighting && this.members.size + this.unspawned.length === 0) this.endWave();
  }

  /** @param {"count" | "health" | "damage"} trait */
  growthOf(trait) {
    return 1 + this.settings.growth[trait] * (this.wave - 1);
  }

  beginWave() {
    const { name, rounds } = this.settings;
    const round = rounds[this.wave++ % rounds.length];
    this.unspawned = round.map(([kind, count]) => [kind, Math.round(count * this.growthOf("count"))]);
    this.isFighting = true;
    this.spawnedAt = game.tick;
    emit("waveStart", { name, wave: this.wave, count: this.left() });
  }

  endWave() {
    const { name, pauseTicks } = this.settings;
    this.isFighting = false;
    this.pauseLeft = pauseTicks;
    const { wave, isDone } = this;
    if (isDone) this.isRunning = false;
    emit("waveEnd", { name, wave });
    if (isDone) emit("wavesDone", { name, wave });
  }

  left() {
    return this.unspawned.reduce((sum, [, count]) => sum + count, this.members.size);
  }

  /** One in a tick, taking the kinds and the places in turn. */
  spawnNext() {
    const { spots, settings, unspawned } = this;
    if (this.members.size >= settings.cap) this.spawnedAt = game.tick;
    if (unspawned.length === 0 || this.members.size >= settings.cap || spots.length === 0) return;
    const [entry] = unspawned.splice(0, 1);
    const { point } = spots[this.spawned++ % spots.length];
    const agent = spawnAgent(checkChoice(game.kinds, entry[0]), point, { prepare: (member) => this.enlist(member) });
    if (agent) this.spawnedAt = game.tick;
    else if (entitiesLeft() >= 2) reportNoRoom(entry[0], point);
    // A kind that fits nowhere must not hold up the wave for ever.
    const isHopeless = !agent && this.members.size === 0 && game.tick - this.spawnedAt > settings.patienceTicks;
    if (!isHopeless && (agent ? --entry[1] : entry[1]) > 0) unspawned.push(entry);
  }

  /** @param {Agent} agent */
  enlist(agent) {
    makeWhole(agent, agent.kind.health * this.growthOf("health"));
    agent.damageFactor = this.growthOf("damage");
    agent.followRange = ANY_DISTANCE;
    agent.mustSee = false;
    this.members.set(agent, { busyAt: game.tick, wasSentBack: false });
  }

  recoverStragglers() {
    for (const [agent, member] of this.members) {
      const isOnItsWay = agent.state === "wait" || agent.state === "attack" || game.tick - agent.movedAt < STILL_TICKS;
      const isBusy = agent.quarry !== null && !agent.hopeless && agent.kind.blocksPerTick > 0 && isOnItsWay;
      member.busyAt = isBusy ? game.tick : Math.max(member.busyAt, agent.attackedAt, agent.hurtAt);
      if (game.tick - member.busyAt <= this.settings.patienceTicks) continue;
      member.busyAt = game.tick;
      rescue(agent, "straggler", member.wasSentBack ? [] : [agent.home]);
      member.wasSentBack = true;
    }
  }
}

/**
 * A series as the map's code sees it.
 * @param {Series} series
 */
function controlsOf(series) {
  return {
    start: () => series.start(),
    stop: () => series.stop(),
    reset() {
      series.reset();
      for (const hook of hooks.restore) hook();
    },
    get wave() {
      return series.wave;
    },
    get running() {
      return series.isRunning;
    },
    get left() {
      return series.left();
    },
  };
}

/** @param {Settings} settings */
export function wavesFeature({ waves }) {
  const allSeries = waves.map((settings) => new Series(settings));
  /** @type {Map<string, object>} */
  const controls = new Map(allSeries.map((series) => [series.settings.name, controlsOf(series)]));
  game.extraApi.waves = (/** @type {string} */ name) =>
    checkChoice(controls, name === undefined && waves.length === 1 ? waves[0].name : name);
  for (const series of allSeries) {
    hooks.start.push(() => {
      series.spots = findSpots(series.settings.places);
    });
    hooks.tick.push(() => game.paused || series.advance());
    hooks.gone.push((agent) => series.members.delete(agent));
    hooks.restart.push(() => {
      series.reset();
      series.isWaitingForPlayer = series.settings.autostart;
    });
  }
}
