// Waves: a pause, then a list of monsters, a few at a time up to a cap, until the last is gone.

import { checkArgument, checkChoice, checkPosition } from "../api/arguments.mjs";
import { removeAgent } from "../api/life.mjs";
import { rescue } from "../api/rescue.mjs";
import { spawnAgent } from "../api/spawn.mjs";
import { checkStarted } from "../api/tick.mjs";
import { entitiesLeft } from "../engine.mjs";
import { emit } from "../events.mjs";
import { game, hooks, MOST_LEVEL, randomIn } from "../game.mjs";
import { Beacon } from "../move/beacon.mjs";
import { nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { preyOf } from "../targets/prey.mjs";
import { targetsMatching } from "../targets/target.mjs";
import { findSpots, reportNoRoom } from "./places.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Spot } from "./places.mjs" */
/** @typedef {{kind: KindSettings, count: number, nextSpot: number}} Batch Those of one kind that are still to come. */
/**
 * @typedef {object} Lane
 * @property {Position[]} entrances
 * @property {Position[]} stops
 * @property {number} patienceTicks
 * @property {(agent: Agent) => void} leak
 */
/**
 * @typedef {object} LaneKeeper
 * @property {(agent: Agent, lane: Lane) => void} enlist
 * @property {(lane: Lane, kinds: KindSettings[], members: Agent[], what: Placement) => boolean} wouldClose
 */
/** @typedef {{point: Position, kind: KindSettings | null, size: Triple}} Placement A tower, or a box of blocks. */

/** @type {LaneKeeper[]} An optional feature. */
export const laneKeepers = [];

class Series {
  /** @param {WavesSettings} settings */
  constructor(settings) {
    this.settings = settings;
    /** @type {Spot[]} */
    this.spots = [];
    /** @type {Entity[]} */
    this.bases = [];
    /** @type {Lane | null} */
    this.lane = null;
    this.lives = settings.lives;
    /** Until the next may come. */
    this.intervalLeft = 0;
    this.isWaitingForPlayer = settings.autostart;
    this.isRunning = false;
    this.isFighting = false;
    /** The wave being fought, or the last one that was; the first is 1. */
    this.wave = 0;
    this.pauseLeft = settings.pauseTicks;
    /** @type {Batch[]} */
    this.batches = [];
    /** For how long nobody has been alive, while those to come found no room. */
    this.blockedTicks = 0;
    /** @type {Map<Agent, {idleTicks: number}>} */
    this.members = new Map();
  }

  get isDone() {
    return !this.isFighting && !this.settings.endless && this.wave >= this.settings.rounds.length;
  }

  /** To be called on the first tick. */
  findPlaces() {
    const { places, defend, lane, patienceTicks } = this.settings;
    this.spots = findSpots(places);
    const [entrances, stops] = [this.spots, findSpots(lane)].map((spots) => spots.map(({ point }) => point));
    if (stops.length > 0) this.lane = { entrances, stops, patienceTicks, leak: (agent) => this.leak(agent) };
    if (defend) for (const { entity } of findSpots([defend.tag])) if (entity) this.bases.push(entity);
    this.mendBases();
  }

  mendBases() {
    const { defend } = this.settings;
    if (!defend) return;
    const whole = { enableDamage: true, showHealthBar: true, maxHp: defend.health, hp: defend.health };
    for (const base of this.bases) Object.assign(base, whole);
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
    this.lives = this.settings.lives;
    this.pauseLeft = this.settings.pauseTicks;
    this.batches = [];
    for (const agent of [...this.members.keys()]) removeAgent(agent);
    this.mendBases();
  }

  /** As when the map started. */
  restart() {
    this.reset();
    this.isWaitingForPlayer = this.settings.autostart;
  }

  lose() {
    const { wave, settings } = this;
    this.restart();
    restoreMap();
    emit("wavesLost", { name: settings.name, wave });
  }

  /** @param {Agent} agent */
  leak(agent) {
    this.lives--;
    emit("leak", { monster: agent.handle, name: this.settings.name, lives: this.lives });
    removeAgent(agent);
    if (this.lives <= 0) this.lose();
  }

  /** @param {Placement} what */
  wouldClose(what) {
    const { lane, settings, members } = this;
    const names = new Set(settings.rounds.reduce((all, round) => all.concat(round), []).map(([name]) => name));
    const kinds = [...names].map((name) => checkChoice(game.kinds, name));
    return lane !== null && laneKeepers.some((keeper) => keeper.wouldClose(lane, kinds, [...members.keys()], what));
  }

  advance() {
    if (this.isWaitingForPlayer && targetsMatching("player").length > 0) this.start();
    if (!this.isRunning) return;
    if (this.bases.some((base) => base.hp <= 0 && !base.destroyed)) this.lose();
    else if (this.isFighting) this.fight();
    else this.rest();
  }

  rest() {
    this.pauseLeft -= game.elapsed;
    if (this.pauseLeft <= 0) this.beginWave();
  }

  fight() {
    this.spawnNext();
    this.recoverStragglers();
    if (this.isFighting && this.left() === 0) this.endWave();
  }

  /** @param {"count" | "health" | "damage"} trait */
  growthOf(trait) {
    return 1 + this.settings.growth[trait] * (this.wave - 1);
  }

  beginWave() {
    const { name, rounds } = this.settings;
    const round = rounds[this.wave++ % rounds.length];
    this.batches = round.map(([kind, count], index) => ({
      kind: checkChoice(game.kinds, kind),
      count: Math.round(count * this.growthOf("count")),
      nextSpot: this.wave - 1 + index,
    }));
    this.isFighting = true;
    this.blockedTicks = 0;
    this.intervalLeft = 0;
    emit("waveStart", { name, wave: this.wave, count: this.left() });
  }

  endWave() {
    const { name, pauseTicks } = this.settings;
    this.isFighting = false;
    this.pauseLeft = pauseTicks;
    const { wave } = this;
    if (this.isDone) this.isRunning = false;
    emit("waveEnd", { name, wave });
    // Asked again, because a handler may have begun the series anew.
    if (this.isDone) emit("wavesDone", { name, wave });
  }

  left() {
    return this.batches.reduce((sum, { count }) => sum + count, this.members.size);
  }

  /** At most one in a tick. The kinds take turns, and each takes the places in turn. */
  spawnNext() {
    const { spots, settings, batches, members } = this;
    this.intervalLeft = Math.max(-1, this.intervalLeft - game.elapsed);
    if (this.intervalLeft > 0 || batches.length === 0 || spots.length === 0 || members.size >= settings.cap) return;
    const [batch] = batches.splice(0, 1);
    batches.push(batch);
    const { point } = spots[batch.nextSpot++ % spots.length];
    const level = Math.min(
      MOST_LEVEL,
      randomIn(settings.levels) + Math.floor(settings.levelsPerWave * (this.wave - 1)),
    );
    const agent = spawnAgent(batch.kind, point, { level, prepare: (member) => this.enlist(member, batch) });
    if (!agent && entitiesLeft() >= 2) reportNoRoom(batch.kind.name, point);
    this.blockedTicks = agent || members.size > 0 ? 0 : this.blockedTicks + game.elapsed;
    // Kinds that fit nowhere must not hold up the wave for ever.
    if (this.blockedTicks > settings.patienceTicks) this.batches = [];
    else if (batch.count === 0) batches.pop();
  }

  /** @param {Agent} agent @param {Batch} batch */
  enlist(agent, batch) {
    const { lane } = this;
    batch.count--;
    this.intervalLeft += this.settings.intervalTicks;
    if (lane !== null) for (const keeper of laneKeepers) keeper.enlist(agent, lane);
    agent.body.makeWhole(agent.body.hp * this.growthOf("health"));
    agent.fighter.strengthen(this.growthOf("damage"));
    agent.hunter.makeRelentless();
    this.members.set(agent, { idleTicks: 0 });
  }

  recoverStragglers() {
    for (const [agent, member] of this.members) {
      member.idleTicks = isStraggling(agent) ? member.idleTicks + game.elapsed : 0;
      if (member.idleTicks <= this.settings.patienceTicks) continue;
      member.idleTicks = 0;
      if (isCutOff(agent)) rescue(agent, "straggler", [agent.home]);
    }
  }
}

function restoreMap() {
  for (const hook of hooks.restore) hook();
}

/** @param {Agent} agent */
function isStraggling({ hunter, fighter, body, mind }) {
  const hasJustFought = game.tick - Math.max(fighter.attackedAt, body.hurtAt) <= game.elapsed;
  const hasErrand = mind.activity.name === "sent" || mind.activity.name === "lane";
  return !hasJustFought && !hasErrand && (hunter.target === null || hunter.isUnreachable);
}

/**
 * Whether it could get at somebody from where it came in, and cannot from where it is. Players who are out of reach of
 * both do not win by waiting.
 * @param {Agent} agent
 */
function isCutOff(agent) {
  const { kind, home } = agent;
  const { graph, node, way } = agent.body;
  const start = nodeNear(graph, home);
  if (start < 0 || node < 0 || mayReach(graph, node, start)) return false;
  return preyOf(agent).list.some((target) => {
    const beacon = new Beacon(target, kind, way);
    if (target.isFairGame) beacon.refresh();
    return beacon.mayReachFrom(start) && !beacon.mayReachFrom(node);
  });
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
      restoreMap();
    },
    /** @param {Position} position @param {string | Triple} [what] */
    wouldClose(position, what = [1, 1, 1]) {
      checkStarted("wouldClose");
      const kind = typeof what === "string" ? checkChoice(game.kinds, what) : null;
      const size = typeof what === "string" ? [1, 1, 1] : what;
      const isSize =
        Array.isArray(size) && size.length === 3 && size.every((side) => Number.isInteger(side) && side > 0);
      checkArgument("wouldClose", what, isSize);
      return series.wouldClose({ point: checkPosition(position), kind, size: /** @type {Triple} */ (size) });
    },
    get lives() {
      return series.lives;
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
    hooks.start.push(() => series.findPlaces());
    hooks.tick.push(() => game.paused || series.advance());
    hooks.gone.push((agent) => series.members.delete(agent));
    hooks.restart.push(() => series.restart());
  }
}
