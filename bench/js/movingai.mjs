// `exact` against the least lengths that Nathan Sturtevant published with the Moving AI grids.
import { median, table, timed, wrong } from "./figures.mjs";
import { eachMap, job, KIND, Script } from "./job.mjs";

/** Some files keep only six significant digits. */
const TOLERANCE = 0.001;

const print = table({ map: 26, problems: 8, right: 5, "median ms": 0 });
let total = 0;
let totalRight = 0;
for (const map of eachMap()) {
  const script = new Script(map);
  script.untilReady();
  const problems = map.problems.filter((_, i) => !job.quick || i % 20 === 0);
  const times = [];
  let right = 0;
  for (const [x, z, goalX, goalZ, length] of problems) {
    const [from, to] = [
      { x, y: 1, z },
      { x: goalX, y: 1, z: goalZ },
    ];
    const { ms, result } = timed(() => script.api.findPath(KIND, from, to, { exact: true }));
    times.push(ms);
    if (Math.abs(result?.cost - length) <= TOLERANCE) right++;
    else if (times.length - right <= 3)
      wrong(`${map.name}: ${x},${z} to ${goalX},${goalZ} is ${length}, not ${result?.cost}`);
  }
  print(map.name, String(problems.length), String(right), median(times));
  total += problems.length;
  totalRight += right;
}
console.log(`${totalRight} of ${total} published lengths reproduced`);
