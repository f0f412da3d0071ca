// Flyers: the chases that they win, their long routes beside A* over every free cell, their tick beside that of
// walkers, and their memory.
import { TICK_MS } from "../../gen/box3mob/sim/engine/facts.mjs";
import { Chase } from "./chase.mjs";
import { geometricMean, mean, percent, sum, table, target, timed, wrong } from "./figures.mjs";
import { feetOf, flatDistance, Ground } from "./ground.mjs";
import { eachMap, job, KIND, Script } from "./job.mjs";
import { Sky } from "./sky.mjs";

/** @import {BenchMap, Point} from "./job.mjs" */

const FLYERS = "flyers.js";
const WIDTHS = [1, 2, 3];
const SPEED = 4;
const CHASES = job.quick ? 20 : 120;
const CHASE_BLOCKS = 40;
const SPARE_SECONDS = 4;
const FLIGHTS = job.quick ? 20 : 60;
const LONG_BLOCKS = 64;
/** Each map has a script of its own, whose code starts cold, while that of the A* stays warm. */
const WARMING_ROUNDS = 20;
const FLOCK = 200;
const TICKS = job.quick ? 100 : 300;
const GENERATED = ["town", "terrain"];
const wants = (/** @type {string} */ row) => job.rows?.includes(row) ?? true;

/** The cells of a cube that touches one who stands in a cell, from a side or from above. @param {Sky} sky @param {Point} cell @param {number} width */
function cellsBeside(sky, { x, y, z }, width) {
  const cells = [];
  for (let a = 1 - width; a <= 0; a++) {
    for (let b = 1 - width; b <= 0; b++) cells.push([x + a, y + 3, z + b]);
    for (let b = 2 - width; b <= 1; b++)
      cells.push([x + 1, y + b, z + a], [x - width, y + b, z + a], [x + a, y + b, z + 1], [x + a, y + b, z - width]);
  }
  return cells.filter((cell) => Math.min(...cell) >= 0).map(([a, b, c]) => sky.at(a, b, c));
}

/** How many chases it wins, of those that are possible. @param {BenchMap} map @param {Ground} ground @param {number} width */
function chases(map, ground, width) {
  const sky = new Sky(map, [width, width, width]);
  const regions = sky.regions();
  const script = new Script(map, FLYERS);
  const { api, engine } = script;
  const stands = ground.cells.filter((cell) => ground.isClear(cell, 3));
  const indoors = stands.filter((cell) => !ground.isClear(cell, 12));
  let [hits, caught, played] = [0, 0, 0];
  api.on("attack", () => hits++);
  script.step();
  for (let tries = 0; played < CHASES && tries < 200 * CHASES; tries++) {
    const to = ground.pick(played % 2 && indoors.length > 0 && tries < 100 * CHASES ? indoors : stands);
    const [x, y, z] = [to.x, to.y, to.z].map((at) => at + Math.round((2 * ground.random() - 1) * CHASE_BLOCKS));
    if ([x, y, z].some((at, axis) => at < 0 || at >= map.shape[axis]) || flatDistance({ x, y, z }, to) < 5) continue;
    const start = sky.at(x, y, z);
    const goal = cellsBeside(sky, to, width).find((cell) => sky.free[start] && regions[cell] === regions[start]);
    if (goal === undefined) continue;
    const seconds = (2 * sky.lengthBetween(start, goal)) / SPEED + SPARE_SECONDS;
    const player = engine.addPlayer({ position: feetOf(to), enableDamage: true, hp: 8e6 });
    player.fly(0, 0, 0);
    api.spawn(`flyer${width}`, { x: x + width / 2, y, z: z + width / 2 });
    hits = 0;
    for (let tick = 0; hits === 0 && tick < (1000 * seconds) / TICK_MS; tick++) script.step();
    if (hits > 0) caught++;
    else console.log(`lost    ${map.name}, ${width} wide, from ${[x, y, z]} to ${[to.x, to.y, to.z]}`);
    played++;
    api.clear();
    player.leave();
    for (let tick = 0; tick < 8; tick++) script.step();
  }
  return { caught, played, fullestBudget: script.fullestBudget };
}

/** Between places on the ground that lie far apart: half the map or more. @param {BenchMap} map @param {Ground} ground */
function longFlights(map, ground) {
  const sky = new Sky(map, [1, 1, 1]);
  const regions = sky.regions();
  const script = new Script(map, FLYERS);
  script.step();
  const pairs = [];
  for (let tries = 0; pairs.length < FLIGHTS && tries < 1000 * FLIGHTS; tries++) {
    const [from, to] = [ground.pick(ground.cells), ground.pick(ground.cells)];
    const [start, goal] = [from, to].map(({ x, y, z }) => sky.at(x, y, z));
    const isFar = flatDistance(from, to) >= Math.max(LONG_BLOCKS, map.shape[0] / 2, map.shape[2] / 2);
    if (isFar && regions[start] === regions[goal]) pairs.push({ from, to, start, goal });
  }
  // The first rounds read the map and warm the code up.
  for (let round = 0; round < WARMING_ROUNDS; round++)
    for (const { from, to } of pairs) script.api.findPath("flyer1", from, to);
  const flights = pairs.map(({ from, to, start, goal }) => {
    const slow = timed(() => sky.lengthBetween(start, goal));
    const ours = timed(() => script.api.findPath("flyer1", from, to));
    if (ours.result === null) wrong(`${map.name}: no flight from ${Object.values(from)} to ${Object.values(to)}`);
    return { slow: slow.ms, ours: ours.ms, longer: ours.result?.cost / 10 / slow.result - 1 };
  });
  const [slow, ours] = [mean(flights.map((it) => it.slow)), mean(flights.map((it) => it.ours))];
  const longer = flights.map((it) => it.longer);
  return { slow, ours, longer: mean(longer), longest: Math.max(...longer), script };
}

/** The mean tick of walkers and of flyers in one scene, tick by tick in turn. @param {BenchMap} map @param {Ground} ground */
function flockTicks(map, ground) {
  const scripts = [new Script(map), new Script(map, FLYERS)];
  for (const script of scripts) script.untilReady();
  /** @type {number[][]} */
  let times = [];
  // The first scene only warms the code up.
  for (let scene = 0; scene < 2; scene++) {
    const chase = new Chase(ground, FLOCK, 8, TICKS);
    const players = scripts.map(({ engine, api }, index) => {
      for (const start of chase.starts) api.spawn(index ? "flyer" : KIND, start);
      return chase.playersAt(0).map((position) => engine.addPlayer({ position, enableDamage: true, hp: 8e6 }));
    });
    times = [[], []];
    for (let tick = 0; tick < TICKS; tick++) {
      for (const [index, script] of scripts.entries()) {
        for (const [i, feet] of chase.playersAt(tick).entries()) players[index][i].teleport(feet);
        times[index].push(script.step());
      }
    }
    for (const { api } of scripts) api.clear();
    for (const player of players.flat()) player.leave();
  }
  return times.map(mean);
}

const print = table({ map: 25, row: 12, figures: 0 });
/** @type {Record<string, number[]>} */
const found = { caught: [], played: [], budget: [], speed: [], longer: [], tick: [], bytes: [] };
for (const map of eachMap()) {
  const ground = new Ground(map);
  const isGenerated = GENERATED.includes(map.name);
  for (const width of wants("chases") && !isGenerated ? WIDTHS : []) {
    const { caught, played, fullestBudget } = chases(map, ground, width);
    print(map.name, `${width} wide`, `${caught} of ${played} caught`);
    found.caught.push(caught);
    found.played.push(played);
    found.budget.push(fullestBudget);
  }
  if (wants("long")) {
    const { slow, ours, longer, longest, script } = longFlights(map, ground);
    const lengths = `${percent(longer)} longer, at worst ${percent(longest)}`;
    if (Number.isFinite(slow)) {
      print(map.name, "long", `${ours.toFixed(3)} ms against ${slow.toFixed(2)}; ${lengths}`);
      found.speed.push(slow / ours);
      found.longer.push(longer);
    }
    if (isGenerated) {
      const [sx, sy, sz] = map.shape;
      // Flights over every column, which leave none of the map unread.
      for (let x = 0; x < sx; x++) script.api.findPath("flyer1", { x, y: sy, z: 0 }, { x, y: sy, z: sz - 1 });
      found.bytes.push(script.api.stats().bytes);
      print(map.name, "memory", `${(script.api.stats().bytes / 1e6).toFixed(2)} MB on ${map.shape.join("x")}`);
    }
  }
  if (wants("tick") && isGenerated) {
    const [walkers, flyers] = flockTicks(map, ground);
    print(map.name, `${FLOCK}x8`, `${flyers.toFixed(3)} ms a tick, and walkers ${walkers.toFixed(3)}`);
    found.tick.push(flyers / walkers);
  }
}
target(
  `chases caught, ${sum(found.caught)} of ${sum(found.played)}, %`,
  (100 * sum(found.caught)) / sum(found.played),
  ">=",
  99.9,
);
target("long flight, x A* over cells, geometric mean", geometricMean(found.speed), ">=", 20);
target("long flight, % longer on average, worst map", 100 * Math.max(...found.longer), "<=", 10);
target("200 flyers, x the tick of walkers, worst map", Math.max(...found.tick), "<=", 1.5);
target("memory for flight, MB, worst map", Math.max(...found.bytes) / 1e6, "<=", 8);
target("most work in a tick, % of budget", 100 * Math.max(...found.budget), "<=", 100);
