// The whole script's time in a tick beside the peers' crowd updates, tick by tick in turn.
// The script's includes targets, slots, turning, attacks and entity writes; nobody's includes the mock's physics.
import { TICK_MS } from "../../gen/box3mob/sim/engine/facts.mjs";
import { Chase } from "./chase.mjs";
import { geometricMean, mean, median, percent, quantile, table, target, timed, wrong } from "./figures.mjs";
import { Ground } from "./ground.mjs";
import { eachMap, job, KIND, Script } from "./job.mjs";
import { facesOf, loadPeers } from "./peers.mjs";

/** @import {Point} from "./job.mjs" */
/** @typedef {{name: string, tick(tick: number, players: Point[]): number, feet(): Point[], free(): void}} Runner */
/** @typedef {{mean: number, p99: number, overlap: number, far: number}} Result */

const TICKS = job.quick ? 100 : 300;
const RETARGET_TICKS = 16;
const ROWS = job.rows ?? ["50x1", "50x8", "100x8", "200x1", "200x8", "1000x1", "1000x8"];

/** @param {Script} script @param {Chase} chase @returns {Runner} */
function runScript(script, chase) {
  const { api, engine } = script;
  const puppets = chase.playersAt(0).map((position) => engine.addPlayer({ position, enableDamage: true, hp: 8e6 }));
  for (const start of chase.starts) api.spawn(KIND, start);
  return {
    name: "box3mob",
    tick(_, players) {
      for (const [i, puppet] of puppets.entries()) puppet.teleport(players[i]);
      return script.step();
    },
    feet: () =>
      api.list().map((/** @type {{body: object}} */ { body }) => {
        const { lo, hi } = engine.boxOf(body);
        return { x: (lo[0] + hi[0]) / 2, y: lo[1], z: (lo[2] + hi[2]) / 2 };
      }),
    free() {
      api.clear();
      for (const puppet of puppets) puppet.leave();
      for (let tick = 0; tick < 3; tick++) script.step();
    },
  };
}

/** @param {string} name @param {import("./peers.mjs").PeerCrowd} crowd @param {number} count @returns {Runner} */
function runPeer(name, crowd, count) {
  /** @param {number} tick @param {Point[]} players */
  const update = (tick, players) => {
    const stride = tick === 0 ? 1 : RETARGET_TICKS;
    for (let i = tick % stride; i < count; i += stride) crowd.retarget(i, players[i % players.length]);
    crowd.update(TICK_MS / 1000);
  };
  return { ...crowd, name, tick: (tick, players) => timed(() => update(tick, players)).ms };
}

const peers = await loadPeers();
/** @type {{map: string, row: string, by: Record<string, Result>}[]} */
const scenes = [];
console.log("Rows are monsters x players. Distance is in moves to the nearest player, at the end.");
const print = table({
  map: 10,
  row: 7,
  contender: 9,
  "mean ms": 7,
  "p99 ms": 7,
  "x box3mob": 9,
  overlapping: 11,
  "median distance": 15,
  p90: 0,
});
let fullestBudget = 0;
for (const map of eachMap()) {
  const ground = new Ground(map);
  const script = new Script(map);
  script.untilReady();
  const triangles = peers.length > 0 ? facesOf(map) : null;
  const meshes = peers.flatMap(({ name, build }) => (triangles ? [{ name, ...build(triangles) }] : []));
  // The first scene only warms the code up.
  for (const [index, row] of ["100x4", ...ROWS].entries()) {
    const [count, players] = row.split("x").map(Number);
    if (!(count > 0 && players > 0)) continue;
    const chase = new Chase(ground, count, players, TICKS);
    const runners = [runScript(script, chase), ...meshes.map((it) => runPeer(it.name, it.crowd(chase.starts), count))];
    /** @type {number[][]} */
    const times = runners.map(() => []);
    for (let tick = 0; tick < TICKS; tick++) {
      const feet = chase.playersAt(tick);
      for (const [i, runner] of runners.entries()) times[i].push(runner.tick(tick, feet));
    }
    /** @type {Record<string, Result>} */
    const by = {};
    for (const [i, { name, feet, free }] of runners.entries()) {
      const { overlap, distances } = chase.outcome(feet(), TICKS - 1);
      free();
      if (distances.length !== count) wrong(`${map.name}, ${row}: ${name} has ${distances.length} monsters left`);
      const result = { mean: mean(times[i]), p99: quantile(times[i], 0.99), overlap, far: quantile(distances, 0.9) };
      by[name] = result;
      const timings = [result.mean, result.p99, result.mean / by.box3mob.mean];
      if (index > 0) print(map.name, row, name, ...timings, percent(overlap), median(distances), result.far);
    }
    if (index > 0) scenes.push({ map: map.name, row, by });
  }
  fullestBudget = Math.max(fullestBudget, script.fullestBudget);
  for (const mesh of meshes) mesh.free();
}

/** A peer's figure over the script's, in the rows that begin so. @param {string} peer @param {keyof Result} key */
const ratios = (peer, key, prefix = "") =>
  scenes.filter(({ row }) => row.startsWith(prefix)).map(({ by }) => by[peer]?.[key] / by.box3mob[key]);
/** @param {string} map @param {string} row */
const meanOf = (map, row) => scenes.find((scene) => scene.map === map && scene.row === row)?.by.box3mob.mean ?? NaN;
const growth = job.maps.map(({ name }) => meanOf(name, "1000x8") / meanOf(name, "100x8"));
target("200 monsters, x DetourCrowd, geometric mean", geometricMean(ratios("detour", "mean", "200x")), ">=", 2);
target("1,000 monsters, x DetourCrowd, geometric mean", geometricMean(ratios("detour", "mean", "1000x")), ">=", 3);
target("1,000 monsters, x navcat, geometric mean", geometricMean(ratios("navcat", "mean", "1000x")), ">=", 15);
target("p99 tick, x DetourCrowd, worst row", Math.min(...ratios("detour", "p99")), ">=", 1);
target("100 to 1,000 monsters, x the time, worst map", Math.max(...growth), "<=", 12);
target("overlapping, worst row, %", 100 * Math.max(...scenes.map(({ by }) => by.box3mob.overlap)), "<=", 1);
target("DetourCrowd's p90 distance over ours, worst row", Math.min(...ratios("detour", "far")), ">=", 1);
target("most work in a tick, % of budget", 100 * fullestBudget, "<=", 100);
