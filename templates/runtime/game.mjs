// What the whole script shares: the clock, the monsters, and the places where optional features plug in.

/** @import { Agent } from "./agent.mjs" */
/** @import { Box } from "./geometry.mjs" */
/** @import { Target } from "./targets/target.mjs" */

export const TICKS_PER_SECOND = 15.625;
/** A smaller crowd costs too little for savings to be worth it. */
export const LARGE_CROWD = 64;
export const LONG_AGO = -1e6;
export const PLAYERS_TEAM = "players";
export const MOST_LEVEL = 10000;

export const game = {
  /** Ticks of play. It stands still while the monsters are paused. */
  tick: 0,
  /** The engine's own tick, and how many passed since the last pass: a slow map skips some. */
  engineTick: -1,
  elapsed: 1,
  /** How many ticks a velocity may stay in force before it can be changed again. */
  horizon: 2,
  started: false,
  paused: false,
  /** @type {Map<string, KindSettings>} */
  kinds: new Map(),
  /**
   * Those that are gone stay until the next tick begins, so a handler can remove one in the middle of a pass.
   * @type {Agent[]}
   */
  agents: [],
  living: 0,
  /** @type {Record<string, Function>} */
  extraApi: {},
};

export const hooks = {
  /** @type {(() => void)[]} Once, on the first tick or at a call or a join that comes before it. */
  start: [],
  /** @type {(() => void)[]} After the monsters have acted, paused or not. */
  tick: [],
  /** @type {(() => void)[]} When the map calls `clear`. */
  clear: [],
  /** @type {(() => void)[]} To put back what monsters have done to the map. */
  restore: [],
  /** @type {(() => void)[]} To begin again as if the map had just started. */
  restart: [],
  /** @type {((agent: Agent) => void)[]} */
  spawn: [],
  /** @type {((agent: Agent) => void)[]} When a monster dies or is removed. */
  gone: [],
  /** @type {((agent: Agent) => void)[]} When its health has fallen and it lives. */
  hurt: [],
  /** @type {((agent: Agent, culprit: Target) => void)[]} When somebody not of its team has hurt it, even to death. */
  provoked: [],
  /** @type {((agent: Agent, culprit: Target) => void)[]} When one that flees learns that its team has been hurt. */
  alarmed: [],
  /** @type {((agent: Agent, victim: Entity, blow: BlowSettings) => void)[]} When its attack has hit. */
  struck: [],
  /** @type {((agent: Agent) => void)[]} When it dies, after `gone`. */
  died: [],
  /** @type {((player: Entity) => boolean)[]} Each may keep a player from attacking. */
  disarm: [],
  /** @type {((agent: Agent) => void)[]} When it is made whole again. */
  reset: [],
  /** @type {((agent: Agent) => void)[]} When a phase has changed its settings. */
  restyle: [],
  /** @type {((agent: Agent, cue: "notice" | "attack" | "hurt" | "die") => void)[]} For players to see or hear. */
  cue: [],
  /** @type {((agent: Agent) => void)[]} Before it thinks. */
  think: [],
  /** @type {((entity: Entity, ticks: number, box: Box) => void)[]} Each may move a box to where a known course leads. */
  forecast: [],
  /** @type {((box: Box) => boolean)[]} Each may put a target out of harm's way. */
  shelter: [],
};

/** @param {Box} box */
export function isSheltered(box) {
  for (const shelters of hooks.shelter) if (shelters(box)) return true;
  return false;
}

let randomState = 0x2545f491;

/** From 0 up to 1. Seeded, so that the same game plays out the same way. */
export function random() {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) | 0;
  return (randomState >>> 8) / 0x1000000;
}

/** A whole number, both ends included. Not seeded, or players could learn the order. @param {Span} span */
export function randomIn([least, most]) {
  return least === most ? least : least + Math.floor(Math.random() * (most - least + 1));
}
