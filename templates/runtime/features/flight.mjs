// Monsters with `move.fly`: where they are spawned, how they hunt and fall, and their routes for the map's code.

import { flightRoutes } from "../api/routes.mjs";
import { findRoomAloft } from "../body/airroom.mjs";
import { roomsAloft } from "../body/room.mjs";
import { hooks } from "../game.mjs";
import { distanceBetween } from "../geometry.mjs";
import { tactics } from "../mind/hunt.mjs";
import { fitNear } from "../move/pilot.mjs";
import { lengthFrom, straighten } from "../nav/airline.mjs";
import { searchIn } from "../nav/airsearch.mjs";
import { airspaceFor, FLOWN } from "../nav/airspace.mjs";
import { outsideBudget } from "../nav/budget.mjs";
import { navigation } from "../nav/ways.mjs";
import { dropCorpse, moveCorpses } from "./falling.mjs";
import { appointPilots } from "./piloting.mjs";
import { fightAloft, flyNear } from "./swooping.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Airspace } from "../nav/airspace.mjs" */
/** @import { Pack } from "../targets/pack.mjs" */

const ESCAPING = { state: "walk", reason: "bad-ground" };
/** @type {CellBox[]} */
const noFlyZones = [];
/** @type {Map<KindSettings, Airspace>} */
const skies = new Map();

/** @param {Settings} settings */
export function flightFeature({ safeZones }) {
  noFlyZones.push(...safeZones);
  appointPilots((kind) => (kind.flies ? flyingMedium(kind) : null), noFlyZones);
  roomsAloft.push(findRoomAloft);
  tactics.unshift(huntFromAir);
  flightRoutes.push({ find: findFlight, smooth: smoothFlight });
  hooks.died.push(dropCorpse);
  hooks.tick.push(moveCorpses);
}

/** @param {KindSettings} kind */
function flyingMedium(kind) {
  return navigation.settings[kind.way].water === "swim" ? "either" : "air";
}

/** @param {KindSettings} kind */
export function skyOf(kind) {
  const space = skies.get(kind) || airspaceFor(kind, flyingMedium(kind), noFlyZones);
  skies.set(kind, space);
  return space;
}

/** @param {Agent} agent @param {Pack} pack */
function huntFromAir(agent, { target }) {
  const { pilot } = agent.walker;
  if (pilot === null || !agent.kind.flies) return null;
  if (!pilot.takeBearings()) return ESCAPING;
  return fightAloft(agent, pilot, target) || flyNear(agent, pilot, target);
}

/** @template T @param {Iterator<undefined, T>} job */
function finishAtOnce(job) {
  return /** @type {T} */ (outsideBudget(() => job.next()).value);
}

/** The corners of a route to any of some places, or null. @param {Airspace} space @param {Position} from @param {Position[]} goals */
export function cornersTo(space, from, goals) {
  if (goals.length === 1 && outsideBudget(() => space.isClear(from, goals[0], FLOWN))) return [from, goals[0]];
  return finishAtOnce(searchIn(space, true).find(from, { goals, towards: goals[0] || from, fence: null }));
}

/** @param {KindSettings} kind @param {Position} from @param {Position} to */
function findFlight(kind, from, to) {
  const space = skyOf(kind);
  const start = fitNear(space, from, 1 + kind.altitude);
  const end = fitNear(space, to, 1 + kind.altitude);
  const corners = start && cornersTo(space, start, end ? [end] : []);
  if (!corners) return null;
  const cells = corners.map(({ x, y, z }) => ({ x: x - space.middleX, y: y - space.slackY, z: z - space.middleZ }));
  return { cells, cost: lengthFrom(corners, 0) * navigation.settings[kind.way].weights.straight };
}

/** @param {KindSettings} kind @param {Position[]} cells */
function smoothFlight(kind, cells) {
  const space = skyOf(kind);
  const points = cells.map(({ x, y, z }) => ({ x: x + space.middleX, y: y + space.slackY, z: z + space.middleZ }));
  if (points.length === 0 || !points.every((point) => space.fits(point))) return null;
  return finishAtOnce(straighten(space, points)).filter(
    (point, index, all) => !index || distanceBetween(point, all[index - 1]) > 0,
  );
}
