// The script's whole time from loading until `ready`, beside the peers' navmesh builds, whose meshing is not counted.
// Every run of the script starts cold, as it does in a map.
import { median, percent, sum, table, target, timed } from "./figures.mjs";
import { eachMap, job, Script } from "./job.mjs";
import { facesOf, loadPeers } from "./peers.mjs";

const RUNS = job.quick ? 1 : 3;

const peers = await loadPeers();
const print = table({
  map: 26,
  "box3mob ms": 10,
  ticks: 5,
  "worst tick ms": 13,
  "of budget": 9,
  MB: 5,
  ...Object.fromEntries(peers.map(({ name }) => [`${name} ms`, 9])),
  "x detour": 0,
});
/** @type {Record<string, {ms: number, megabytes: number, speedUp: number, area: number, budget: number}>} */
const results = {};
for (const map of eachMap()) {
  // The sized terrains are there for the script's own scaling.
  const triangles = peers.length > 0 && !map.name.startsWith("terrain-") ? facesOf(map) : null;
  /** @type {number[][]} */
  const builds = peers.map(() => []);
  const runs = Array.from({ length: RUNS }, () => {
    for (const [i, peer] of peers.entries()) {
      if (!triangles) continue;
      const { ms, result } = timed(() => peer.build(triangles));
      builds[i].push(ms);
      result.free();
    }
    globalThis.gc?.();
    const script = new Script(map);
    return { passes: script.untilReady(), bytes: script.api.stats().bytes, budget: script.fullestBudget };
  });
  const ms = median(runs.map(({ passes }) => sum(passes)));
  const worstTick = median(runs.map(({ passes }) => Math.max(...passes)));
  const speedUp = median(builds[job.peers.indexOf("detour")] ?? []) / ms;
  const [{ passes, bytes, budget }] = runs;
  results[map.name] = { ms, megabytes: bytes / 1e6, speedUp, area: map.shape[0] * map.shape[2], budget };
  print(map.name, ms, passes.length, worstTick, percent(budget), bytes / 1e6, ...builds.map(median), speedUp);
}

const { terrain, "terrain-160": small, "terrain-512": large } = results;
target("preparing 256x64x256, x Detour's build", terrain?.speedUp, ">=", 5);
target("memory for 256x64x256, MB", terrain?.megabytes, "<=", 16);
if (small && large) {
  const toTenfold = (10 * small.area) / large.area;
  target("ten times the area, x the time", (toTenfold * large.ms) / small.ms, "<=", 12);
  target("ten times the area, x the memory", (toTenfold * large.megabytes) / small.megabytes, "<=", 12);
}
target("most work in a tick, % of budget", 100 * Math.max(...Object.values(results).map((it) => it.budget)), "<=", 100);
