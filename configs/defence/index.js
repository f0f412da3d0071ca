const Box3Mob = require("./monsters.js");

const PRICES = { archer: 10, frost: 15 };
const REWARD = 3;

// The players share their coins.
let coins = 25;
Box3Mob.on("die", () => {
  coins += REWARD;
});
Box3Mob.on("leak", ({ lives }) => world.say(`${lives} lives left`));

// A right click on the ground opens the shop.
world.onPress(async ({ entity, button, raycast }) => {
  if (button !== "action1" || !raycast.hitVoxel || raycast.normal.y <= 0) return;
  const { x, y, z } = raycast.voxelIndex;
  const place = { x: x + 0.5, y: y + 1, z: z + 0.5 };
  const content = `You have ${coins} coins`;
  const options = [`🏹 ${PRICES.archer}`, `❄ ${PRICES.frost}`];
  const choice = await entity.player.dialog({ type: "select", content, options });
  if (!choice) return;
  const kind = Object.keys(PRICES)[choice.index];
  if (coins < PRICES[kind]) entity.player.directMessage(`You need ${PRICES[kind]} coins`);
  else if (Box3Mob.waves("main").wouldClose(place, kind)) entity.player.directMessage(`That would close the lane`);
  else if (Box3Mob.spawn(kind, place)) coins -= PRICES[kind];
});
