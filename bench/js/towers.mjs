// 100 towers along a winding lane with 300 monsters on it, beside 400 monsters that chase players, tick by tick in turn.
import { Chase } from "./chase.mjs";
import { mean, quantile, table, target, wrong } from "./figures.mjs";
import { Ground } from "./ground.mjs";
import { eachMap, KIND, Script } from "./job.mjs";

const TICKS = 400;
const [CREEPS, TOWERS, PLAYERS] = [300, 100, 8];
/** The lane runs to and fro, with a row of towers between two stretches. */
const [STRETCHES, STRETCH_BLOCKS, PITCH, MARGIN] = [6, 52, 8, 5];
const MOST_FILLING_TICKS = 2000;

console.log("Nobody dies, so that every tower shoots all the time.");
const print = table({ map: 10, "chase ms": 8, "defence ms": 10, ratio: 6, "defence p99 ms": 14, hits: 0 });
const ratios = [];
for (const map of eachMap()) {
  const ground = new Ground(map);
  const { y } = ground.cells[ground.mainland[0]];
  const corners = Array.from({ length: 2 * STRETCHES }, (_, index) => ({
    id: `stop ${index}`,
    tags: [index === 0 ? "gate" : "stop"],
    position: [MARGIN + 0.5 + STRETCH_BLOCKS * (((index + 1) >> 1) % 2), y + 1, MARGIN + 0.5 + PITCH * (index >> 1)],
    collides: false,
    gravity: false,
  }));
  const [script, defence] = [new Script(map), new Script(map, "defence.js", corners)];
  for (const each of [script, defence]) each.untilReady();
  const perRow = TOWERS / (STRETCHES - 1);
  for (let tower = 0; tower < TOWERS; tower++) {
    const [x, z] = [MARGIN + 6.5 + 2 * (tower % perRow), MARGIN + 0.5 + PITCH * (Math.floor(tower / perRow) + 0.5)];
    defence.api.spawn("tower", { x, y, z });
  }
  defence.api.waves("main").start();
  for (let tick = 0; tick < MOST_FILLING_TICKS && defence.api.stats().monsters < CREEPS + TOWERS; tick++)
    defence.step();
  let hits = 0;
  defence.api.on("attack", () => hits++);
  // The first scene only warms the code up.
  for (const isTimed of [false, true]) {
    const chase = new Chase(ground, CREEPS + TOWERS, PLAYERS, TICKS);
    const puppets = chase
      .playersAt(0)
      .map((position) => script.engine.addPlayer({ position, enableDamage: true, hp: 8e6 }));
    for (const start of chase.starts) script.api.spawn(KIND, start);
    const [chasing, defending] = /** @type {number[][]} */ ([[], []]);
    hits = 0;
    for (let tick = 0; tick < TICKS; tick++) {
      for (const [i, feet] of chase.playersAt(tick).entries()) puppets[i].teleport(feet);
      chasing.push(script.step());
      defending.push(defence.step());
    }
    script.api.clear();
    for (const puppet of puppets) puppet.leave();
    const { monsters } = defence.api.stats();
    if (monsters < CREEPS + TOWERS - 5 || hits < TOWERS) wrong(`${map.name}: ${monsters} monsters, ${hits} hits`);
    if (!isTimed) continue;
    ratios.push(mean(defending) / mean(chasing));
    print(map.name, mean(chasing), mean(defending), mean(defending) / mean(chasing), quantile(defending, 0.99), hits);
  }
}
target("100 towers and 300 on a lane, x the tick of 400 chasers", Math.max(...ratios), "<=", 2);
