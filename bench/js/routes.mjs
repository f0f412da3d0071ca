// findPath beside the peers' route queries, query by query in turn, and the quality of its routes.
import {
  figure,
  geometricMean,
  mean,
  median,
  percent,
  quantile,
  sum,
  table,
  target,
  timed,
  wrong,
} from "./figures.mjs";
import { feetOf, flatDistance, Ground } from "./ground.mjs";
import { eachMap, job, KIND, Script, STONE } from "./job.mjs";
import { facesOf, loadPeers } from "./peers.mjs";

/** @import {BenchMap, Point} from "./job.mjs" */
/** @typedef {{name: string, route(from: Point, to: Point): Point[] | undefined}} Contender */

const QUERIES = job.quick ? 150 : 1000;
const PILLAR = 3;

/**
 * Builds a pillar on open ground, and returns its top. It is 3x3, since a navmesh leaves a smaller top out and would
 * refuse the query without a search.
 * @param {BenchMap} map
 */
function raisePillar(map) {
  const ground = new Ground(map);
  /** @param {number} cell */
  const isOpen = (cell) => ground.moves[cell].length === 8 && ground.isClear(ground.cells[cell], PILLAR + 3);
  const sites = ground.mainland.filter((cell) => isOpen(cell) && ground.moves[cell].every(isOpen));
  if (sites.length === 0) return null;
  const { x, y, z } = ground.cells[ground.pick(sites)];
  for (let up = 0; up < PILLAR; up++) {
    for (let dz = -1; dz <= 1; dz++) {
      const middle = x + map.shape[0] * (y + up + map.shape[1] * (z + dz));
      map.blocks.fill(STONE, middle - 1, middle + 2);
    }
  }
  return { x, y: y + PILLAR, z };
}

/** @param {Point[] | undefined} route @param {Point} goal */
function arrives(route, goal) {
  const end = route?.at(-1);
  return end !== undefined && flatDistance(end, goal) < 0.8 && Math.abs(end.y - goal.y) < 1.1;
}

/** Seen from above: a navmesh route has no points at steps. @param {Point[]} route */
const lengthOf = (route) => sum(route.slice(1).map((point, i) => flatDistance(point, route[i])));

/** @param {Contender[]} contenders @param {Point[][]} pairs */
function race(contenders, pairs) {
  const results = contenders.map(() => ({
    times: /** @type {number[]} */ ([]),
    arrivals: /** @type {boolean[]} */ ([]),
  }));
  // The same places in other pairings warm the code up, and leave no answer in any cache.
  for (let i = 0; i < Math.min(pairs.length, 200); i++) {
    for (const { route } of contenders) route(pairs[i][0], pairs[(i + 1) % pairs.length][1]);
  }
  for (const [query, [from, to]] of pairs.entries()) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (query + turn) % contenders.length;
      const { ms, result } = timed(() => contenders[index].route(from, to));
      results[index].times.push(ms);
      results[index].arrivals.push(arrives(result, to));
    }
  }
  return results.map((result) => ({ ...result, arrived: result.arrivals.filter(Boolean).length }));
}

/** Cost over the least cost, and smoothed length over Detour's. @param {Script} script @param {Point[][]} pairs @param {Contender} [detour] */
function judge({ api }, pairs, detour) {
  const costs = [];
  const lengths = [];
  for (const [from, to] of pairs) {
    const route = api.findPath(KIND, from, to);
    if (!route) continue;
    costs.push(route.cost / api.findPath(KIND, from, to, { exact: true }).cost);
    const theirs = detour?.route(from, to);
    if (theirs && arrives(theirs, to)) lengths.push(lengthOf(api.smoothPath(KIND, route.cells)) / lengthOf(theirs));
  }
  if (Math.min(...costs) < 1 - 1e-9) wrong("a default route costs less than the exact one");
  return { worstCost: Math.max(...costs), meanCost: mean(costs), length: mean(lengths) };
}

const peers = await loadPeers();
/** @type {{row: string, speedUp: number, worstCost: number, meanCost: number, length: number}[]} */
const rows = [];
console.log("Milliseconds a query: median / p99, and the share of routes that arrive where not all do.");
console.log("The ratios to Detour count only the queries that it answers right.");
const print = table({
  map: 26,
  row: 11,
  box3mob: 17,
  ...Object.fromEntries(peers.map(({ name }) => [name, 23])),
  "x detour": 8,
  "cost mean / worst": 17,
  "length / detour": 0,
});
for (const map of eachMap()) {
  const pillar = raisePillar(map);
  const ground = new Ground(map);
  const script = new Script(map);
  script.untilReady();
  const triangles = peers.length > 0 ? facesOf(map) : null;
  const meshes = peers.flatMap(({ name, build }) => (triangles ? [{ name, ...build(triangles) }] : []));
  /** @type {Contender[]} */
  const contenders = [{ name: "box3mob", route: (from, to) => script.api.findPath(KIND, from, to)?.cells }, ...meshes];
  const detour = contenders.findIndex(({ name }) => name === "detour");
  /** @type {Record<string, () => Point[][]>} */
  const queries = {
    long: () => ground.pairs(QUERIES, 100, Infinity),
    short: () => ground.pairs(QUERIES, 5, 30),
    unreachable: () => (pillar ? ground.pairs(QUERIES / 10, 5, Infinity).map(([from]) => [from, pillar]) : []),
  };
  for (const row of Object.keys(queries).filter((name) => job.rows?.includes(name) ?? true)) {
    const pairs = queries[row]().map((pair) => pair.map(feetOf));
    if (pairs.length === 0) continue;
    const results = race(contenders, pairs);
    const expected = row === "unreachable" ? 0 : pairs.length;
    if (results[0].arrived !== expected) wrong(`${map.name}, ${row}: ${results[0].arrived} routes, not ${expected}`);
    // The navmesh closes some narrow ways, and a search that gives up there is not the same job.
    /** @param {number} _ @param {number} query */
    const agreed = (_, query) => results[detour]?.arrivals[query] === results[0].arrivals[query];
    const speedUp = median(results[detour]?.times.filter(agreed) ?? []) / median(results[0].times.filter(agreed));
    const quality = judge(script, pairs, contenders[detour]);
    rows.push({ row, speedUp, ...quality });
    const timings = results.map(({ times, arrived }) => {
      const share = arrived === expected ? "" : ` ${percent(arrived / pairs.length)}`;
      return `${figure(median(times))} / ${figure(quantile(times, 0.99))}${share}`;
    });
    const costs = expected > 0 ? `${quality.meanCost.toFixed(4)} / ${quality.worstCost.toFixed(4)}` : "-";
    print(map.name, row, ...timings, speedUp, costs, expected > 0 && detour > 0 ? quality.length.toFixed(3) : "-");
  }
  for (const mesh of meshes) mesh.free();
}

/** @param {string} name */
const speedUps = (name) => rows.filter(({ row }) => row === name).map(({ speedUp }) => speedUp);
const found = rows.filter(({ row }) => row !== "unreachable");
target("long routes, x Detour, geometric mean", geometricMean(speedUps("long")), ">=", 2);
target("long routes, x Detour, worst map", Math.min(...speedUps("long")), ">=", 1);
target("short routes, x Detour, geometric mean", geometricMean(speedUps("short")), ">=", 2);
target("unreachable, x Detour, geometric mean", geometricMean(speedUps("unreachable")), ">=", 20);
target("cost over the least, worst route, %", 100 * Math.max(...found.map((it) => it.worstCost - 1)), "<=", 5);
target("cost over the least, mean of the worst row, %", 100 * Math.max(...found.map((it) => it.meanCost - 1)), "<=", 1);
target("smoothed length over Detour's, mean of rows, %", 100 * mean(found.map((it) => it.length - 1)), "<=", 3);
target("smoothed length over Detour's, worst row, %", 100 * Math.max(...found.map((it) => it.length - 1)), "<=", 3);
