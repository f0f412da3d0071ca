const Box3Mob = require("./monsters.js");

let keysLeft = world.querySelectorAll(".nest").length;

Box3Mob.on("pickup", () => {
  keysLeft -= 1;
  if (keysLeft > 0) return world.say(`Keys still missing: ${keysLeft}`);
  for (const exit of world.querySelectorAll(".exit")) exit.destroy();
  world.say(`The front door is open. Run!`);
});
