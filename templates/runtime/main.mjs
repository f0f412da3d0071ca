// Starts the script, and builds the Box3Mob object that the map's code uses.

import { checkArgument, checkChoice, checkPosition, checkSpawnOptions } from "./api/arguments.mjs";
import { guardMonsters } from "./api/guard.mjs";
import { clearCorpses, removeAgent } from "./api/life.mjs";
import { watchForBurials } from "./api/rescue.mjs";
import { findRoute, smoothRoute } from "./api/routes.mjs";
import { spawnAgent } from "./api/spawn.mjs";
import { checkStarted, runTick, startOnceLoaded } from "./api/tick.mjs";
import { hideProxies, monsterOf } from "./body/proxy.mjs";
import { everyJoin, everyTick } from "./engine.mjs";
import { handlersByEvent, listen } from "./events.mjs";
import { game, hooks } from "./game.mjs";
import { offerEscape } from "./mind/errand.mjs";
import { offerHunt } from "./mind/hunt.mjs";
import { offerActivity, PRIORITY } from "./mind/mind.mjs";
import { offerRetreat } from "./mind/retreat.mjs";
import { planner } from "./move/planner.mjs";
import { budget, setBudget } from "./nav/budget.mjs";
import { searchCounts } from "./nav/search.mjs";
import { navigation, navigationBytes, watchEdits } from "./nav/ways.mjs";
import { messages, worded } from "./report.mjs";

/** @import { Handler } from "./events.mjs" */

/** @param {Settings} settings @param {((settings: Settings) => void)[]} features */
export function startBox3Mob(settings, features) {
  Object.assign(messages, settings.messages);
  for (const kind of settings.kinds) game.kinds.set(kind.name, kind);
  setBudget(settings.budget);
  hideProxies();
  guardMonsters();
  watchEdits(settings.ways);
  watchForBurials();
  offerActivity(PRIORITY.retreat, offerRetreat);
  offerActivity(PRIORITY.hunt, offerHunt);
  offerActivity(PRIORITY.escape, offerEscape);
  for (const plugIn of features) plugIn(settings);
  everyJoin(startOnceLoaded);
  everyTick(runTick);
  return Object.assign(publicApi(), game.extraApi);
}

function publicApi() {
  const living = () => game.agents.filter((agent) => agent.alive);
  const clear = () => {
    living().forEach(removeAgent);
    clearCorpses(true);
    for (const hook of hooks.clear) hook();
  };
  return {
    /** @param {string} name @param {Position} position @param {{level?: number, owner?: Entity | null}} [options] */
    spawn(name, position, options) {
      startOnceLoaded();
      const kind = checkChoice(game.kinds, name);
      const agent = spawnAgent(kind, checkPosition(position), checkSpawnOptions(kind, options));
      return agent && agent.handle;
    },
    list: () => living().map((agent) => agent.handle),
    monsterOf,
    // The feature replaces these.
    applyEffects() {
      throw new Error(worded("noEffects", { name: "applyEffects" }));
    },
    clearEffects() {},
    effectsOn: () => [],
    clear,
    reset() {
      clear();
      for (const hook of [...hooks.restore, ...hooks.restart]) hook();
    },
    pause() {
      game.paused = true;
    },
    resume() {
      game.paused = false;
    },
    /** @param {string} event @param {Handler} handler */
    on(event, handler) {
      checkChoice(handlersByEvent, event);
      checkArgument("on", handler, typeof handler === "function");
      return listen(event, handler);
    },
    /** @param {string} kind @param {Position} from @param {Position} to @param {{exact?: boolean}} [options] */
    findPath(kind, from, to, options) {
      checkStarted("findPath");
      const isExact = Boolean(options && options.exact);
      return findRoute(checkChoice(game.kinds, kind), checkPosition(from), checkPosition(to), isExact);
    },
    /** @param {string} kind @param {Position[]} cells */
    smoothPath(kind, cells) {
      checkStarted("smoothPath");
      checkArgument("smoothPath", cells, Array.isArray(cells));
      return smoothRoute(checkChoice(game.kinds, kind), cells.map(checkPosition));
    },
    stats: () =>
      Object.assign(
        { monsters: game.living, ready: game.started && navigation.ways.every((way) => way.isReady()) },
        searchCounts,
        {
          queued: planner.urgent.size + planner.patient.size,
          work: Math.round(budget.spentEver),
          workLastTick: Math.round(budget.spentLastTick),
          budget: budget.perTick,
          bytes: navigationBytes(),
        },
      ),
  };
}
