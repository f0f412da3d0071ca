// One block set across a route or taken away again, until findPath is right, beside a peer building one tile.
import { geometricMean, median, percent, quantile, sum, table, target, timed, wrong } from "./figures.mjs";
import { Ground } from "./ground.mjs";
import { eachMap, job, KIND, Script } from "./job.mjs";
import { facesOf, loadPeers, TILE } from "./peers.mjs";

/** @import {Point} from "./job.mjs" */

const PLACES = job.quick ? 12 : 60;
const MANY_BLOCKS = 1000;

const peers = await loadPeers();
console.log("Medians in milliseconds. Background is the work that follows, spread over ticks, until `ready`.");
const print = table({
  map: 26,
  "edit + route": 12,
  p99: 6,
  background: 10,
  ticks: 5,
  ...Object.fromEntries(peers.map(({ name }) => [`${name} tile`, 11])),
  "x detour": 8,
  "1,000 blocks: ms, ticks, of budget": 0,
});
const speedUps = [];
const budgets = [];
for (const map of eachMap()) {
  const ground = new Ground(map);
  const script = new Script(map);
  const { api, engine } = script;
  script.untilReady();
  const times = [];
  const background = [];
  /** @type {number[][]} */
  const tiles = peers.map(() => []);
  for (const [from, to] of ground.pairs(PLACES, 5, 30)) {
    const before = api.findPath(KIND, from, to, { exact: true });
    /** @type {Point} */
    const { x, y, z } = before.cells[before.cells.length >> 1];
    for (const block of ["stone", "air"]) {
      const { ms, result } = timed(() => {
        // At head height, so that the block cannot be stepped onto.
        engine.voxels.setVoxel(x, y + 1, z, block);
        return api.findPath(KIND, from, to);
      });
      const passes = result?.cells.some((/** @type {Point} */ cell) => cell.x === x && cell.y === y && cell.z === z);
      if (block === "stone" ? passes : !(result?.cost <= 1.05 * before.cost)) {
        wrong(`${map.name}: a stale route after setting ${block} at ${x}, ${y + 1}, ${z}`);
      }
      times.push(ms);
      background.push(script.untilReady());
    }
    for (const [i, peer] of peers.entries()) {
      const triangles = facesOf(map, x - (x % TILE), z - (z % TILE), TILE);
      const { ms, result } = timed(() => peer.build(triangles));
      tiles[i].push(ms);
      result.free();
    }
  }
  for (const cell of ground.shuffled(ground.mainland).slice(0, MANY_BLOCKS)) {
    const { x, y, z } = ground.cells[cell];
    engine.voxels.setVoxel(x, y, z, "stone");
  }
  const flood = script.untilReady();
  const speedUp = median(tiles[job.peers.indexOf("detour")] ?? []) / median(times);
  speedUps.push(speedUp);
  budgets.push(script.fullestBudget);
  const afterwards = [median(background.map(sum)), median(background.map(({ length }) => length))];
  const many = `${sum(flood).toFixed(0)}, ${flood.length}, ${percent(script.fullestBudget)}`;
  print(map.name, median(times), quantile(times, 0.99), ...afterwards, ...tiles.map(median), speedUp, many);
}
target("one block edited, x Detour's tile, geometric mean", geometricMean(speedUps), ">=", 10);
target("most work in a tick, % of budget", 100 * Math.max(...budgets), "<=", 100);
