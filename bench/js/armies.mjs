// Two armies of 200 that fight each other, beside 400 monsters that chase players, tick by tick in turn.
import { Chase } from "./chase.mjs";
import { mean, quantile, table, target, wrong } from "./figures.mjs";
import { Ground } from "./ground.mjs";
import { eachMap, job, KIND, Script } from "./job.mjs";

/** @import {Point} from "./job.mjs" */

const TICKS = job.quick ? 200 : 400;
const SOLDIERS = 400;
const PLAYERS = 8;
/** How the starts are shared out. */
const LINE_UPS = {
  fronts: (/** @type {Point[]} */ starts) => [...starts].sort((a, b) => a.x - b.x),
  mingled: (/** @type {Point[]} */ starts) => starts,
};

/** @param {Script} script @param {Script} rivals @param {Chase} chase @param {Point[]} lineUp */
function play(script, rivals, chase, lineUp) {
  const puppets = chase
    .playersAt(0)
    .map((position) => script.engine.addPlayer({ position, enableDamage: true, hp: 8e6 }));
  for (const start of chase.starts) script.api.spawn(KIND, start);
  for (const [i, start] of lineUp.entries()) rivals.api.spawn(i < SOLDIERS / 2 ? "red" : "blue", start);
  let blows = 0;
  const counting = rivals.api.on("attack", () => blows++);
  const [chasing, fighting] = /** @type {number[][]} */ ([[], []]);
  for (let tick = 0; tick < TICKS; tick++) {
    for (const [i, feet] of chase.playersAt(tick).entries()) puppets[i].teleport(feet);
    chasing.push(script.step());
    fighting.push(rivals.step());
  }
  const left = rivals.api.stats().monsters;
  counting.cancel();
  for (const puppet of puppets) puppet.leave();
  for (const each of [script, rivals]) {
    each.api.clear();
    for (let tick = 0; tick < 3; tick++) each.step();
  }
  return { chasing, fighting, blows, left };
}

console.log("Nobody dies, so that all 400 fight to the end.");
const print = table({ map: 10, armies: 8, "chase ms": 8, "fight ms": 8, ratio: 6, "fight p99 ms": 12, blows: 0 });
const ratios = [];
for (const map of eachMap()) {
  const ground = new Ground(map);
  const [script, rivals] = [new Script(map), new Script(map)];
  for (const each of [script, rivals]) each.untilReady();
  // The first scene only warms the code up.
  for (const [index, name] of /** @type {const} */ (["fronts", "fronts", "mingled"]).entries()) {
    const lineUp = LINE_UPS[name](new Chase(ground, SOLDIERS, 1, TICKS).starts);
    const { chasing, fighting, blows, left } = play(
      script,
      rivals,
      new Chase(ground, SOLDIERS, PLAYERS, TICKS),
      lineUp,
    );
    if (left !== SOLDIERS || blows < SOLDIERS) wrong(`${map.name}, ${name}: ${left} monsters left, ${blows} blows`);
    if (index === 0) continue;
    ratios.push(mean(fighting) / mean(chasing));
    print(
      map.name,
      name,
      mean(chasing),
      mean(fighting),
      mean(fighting) / mean(chasing),
      quantile(fighting, 0.99),
      blows,
    );
  }
}
target("two armies of 200, x the tick of 400 chasers, worst row", Math.max(...ratios), "<=", 2);
