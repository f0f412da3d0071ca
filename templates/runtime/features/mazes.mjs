// Where there are lanes, routes lead round monsters that cannot move, so that players can build mazes of towers. Only
// if there is no other way do they lead through one.

import { currentWay } from "../api/routes.mjs";
import { findRoom } from "../body/room.mjs";
import { game, hooks } from "../game.mjs";
import { outsideBudget } from "../nav/budget.mjs";
import { TOLLED } from "../nav/graph.mjs";
import { nodeNear } from "../nav/locate.mjs";
import { routeNearby } from "../nav/nearby.mjs";
import { column, placeRules, reachesCells, tollPlace } from "../nav/places.mjs";
import { rereadColumn } from "../nav/ways.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Body } from "../body/body.mjs" */
/** @import { Graph } from "../nav/graph.mjs" */
/** @import { Lane, Placement } from "./waves.mjs" */

/** In blocks of walking. */
const TOWER_TOLL = 1000;
const TOWER_INSET = 0.05;

/** @type {Map<Agent, CellBox | null>} The cells that each was last filed under. */
const towerCells = new Map();
/** @type {Map<number, Set<CellBox>>} */
const towersByColumn = new Map();

export function fileTowers() {
  hooks.spawn.push((agent) => {
    if (agent.kind.blocksPerTick === 0) towerCells.set(agent, null);
  });
  hooks.gone.push((agent) => {
    if (towerCells.has(agent)) refileTower(agent, null);
    towerCells.delete(agent);
  });
  hooks.tick.push(refileTowers);
  placeRules.push((graph, x, z) => {
    if (!graph.way.avoidsTowers) return;
    for (let index = 0; index < column.count; index++) {
      const place = column.places[index];
      if (isInTower(graph, x, place.y, z)) tollPlace(place, TOWER_TOLL * graph.way.weights.straight);
    }
  });
}

/** The map may move a tower, and a phase may set it walking. */
function refileTowers() {
  for (const [agent, filed] of towerCells) {
    const { body, kind } = agent;
    const isStill = filed !== null && body.velocityX === 0 && body.velocityY === 0 && body.velocityZ === 0;
    if (isStill && (game.engineTick + agent.number) % 16 >= game.elapsed) continue;
    const cells = kind.blocksPerTick === 0 ? cellsOfBody(body, kind) : null;
    if (JSON.stringify(cells) !== JSON.stringify(filed)) refileTower(agent, cells);
  }
}

/** @param {Position} feet @param {KindSettings} kind @returns {CellBox} */
function cellsOfBody({ x, y, z }, { half: [halfX, halfY, halfZ] }) {
  const corner = (/** @type {number[]} */ point, /** @type {(value: number) => number} */ round) =>
    /** @type {Triple} */ (point.map(round));
  return {
    low: corner([x - halfX, y, z - halfZ], (value) => Math.floor(value + TOWER_INSET)),
    high: corner([x + halfX, y + 2 * halfY, z + halfZ], (value) => Math.ceil(value - TOWER_INSET)),
  };
}

/** @param {Agent} agent @param {CellBox | null} cells */
function refileTower(agent, cells) {
  for (const box of [towerCells.get(agent), cells]) {
    if (!box) continue;
    for (let z = box.low[2]; z < box.high[2]; z++) {
      for (let x = box.low[0]; x < box.high[0]; x++) {
        const towers = towersByColumn.get(x + (z << 12)) || new Set();
        if (box === cells) towers.add(box);
        else towers.delete(box);
        if (towers.size > 0) towersByColumn.set(x + (z << 12), towers);
        else towersByColumn.delete(x + (z << 12));
        rereadColumn(x, z);
      }
    }
  }
  towerCells.set(agent, cells);
}

/** @param {Graph} graph @param {number} x @param {number} y @param {number} z */
function isInTower(graph, x, y, z) {
  for (let row = z; row < z + graph.way.cells[2]; row++) {
    for (let cell = x; cell < x + graph.way.cells[0]; cell++) {
      for (const tower of towersByColumn.get(cell + (row << 12)) || [])
        if (reachesCells(graph, x, y, z, tower)) return true;
    }
  }
  return false;
}

/**
 * Whether something that is placed would take away a way that there is now: from an entrance, or from a monster that
 * is in the lane, to any stop after it.
 * @param {Lane} lane @param {KindSettings[]} kinds Those that walk it.
 * @param {({body: Body, stop: number} | undefined)[]} walkers
 * @param {Placement} what
 */
export function laneSurvey({ entrances, stops }, kinds, walkers, { point, kind, size }) {
  refileTowers();
  const feet = kind && findRoom(kind, point, null);
  if (kind && !feet) return false;
  const low = /** @type {Triple} */ ([point.x, point.y, point.z].map(Math.floor));
  const blocks = { low, high: /** @type {Triple} */ (low.map((start, axis) => start + size[axis])) };
  const cells = kind && feet ? cellsOfBody(feet, kind) : blocks;
  return [...new Map(kinds.map((walker) => [walker.way, walker])).values()].some((walker) => {
    const { graph } = currentWay(walker);
    /** @param {number} node */
    const isBuiltOn = (node) => {
      const [x, y, z] = [graph.x[node], graph.y[node], graph.z[node]];
      const isStep =
        !kind && cells.high[1] - y <= graph.way.climb && graph.ceiling[node] - cells.high[1] >= graph.headroom;
      return reachesCells(graph, x, y, z, cells) && !isStep;
    };
    const nodeOf = (/** @type {Position} */ place) => nodeNear(graph, findRoom(walker, place, null) || place);
    const goals = stops.map(nodeOf);
    const legs = goals.map((_, stop) => (stop === 0 ? entrances.map(nodeOf) : [goals[stop - 1]]));
    for (const each of walkers)
      if (each && each.body.graph === graph && legs[each.stop]) legs[each.stop].push(each.body.node);
    return outsideBudget(() => legs.some((starts, stop) => isCutBy(graph, starts, goals[stop], isBuiltOn)));
  });
}

/** @param {Graph} graph @param {number[]} starts @param {number} goal @param {(node: number) => boolean} isBuiltOn */
function isCutBy(graph, starts, goal, isBuiltOn) {
  /** @param {number} node */
  const isTaken = (node) =>
    (graph.flags[node] & TOLLED) !== 0 && isInTower(graph, graph.x[node], graph.y[node], graph.z[node]);
  /** @param {number} start @param {(node: number) => boolean} isBarred */
  const route = (start, isBarred) =>
    routeNearby(graph, start, goal, (node) => (isBarred(node) ? Infinity : 0), Infinity);
  /** Those in a lane share one way, so a search from the first answers for most. */
  const onOpenWay = new Set();
  return starts.some((start) => {
    if (start < 0 || goal < 0 || onOpenWay.has(start)) return false;
    const after = route(start, (node) => isTaken(node) || isBuiltOn(node));
    for (const node of after) onOpenWay.add(node);
    return start !== goal && after.length === 0 && route(start, isTaken).length > 0;
  });
}
