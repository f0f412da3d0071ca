const Box3Mob = require("./monsters.js");

const COINS = { zombie: 1, runner: 2, archer: 2, miner: 3, brute: 10 };

world.onPlayerJoin(({ entity }) => {
  entity.coins = 20;
});

Box3Mob.on("die", ({ monster, attacker }) => {
  if (!attacker || !attacker.isPlayer) return;
  attacker.coins += COINS[monster.kind];
  attacker.player.directMessage(`${attacker.coins} coins`);
});

// A right click on a block builds a plank against it, for one coin.
world.onPress(({ entity, button, raycast }) => {
  if (button !== "action1" || !raycast.hitVoxel || raycast.distance > 8 || entity.coins < 1) return;
  const { x, y, z } = raycast.voxelIndex.add(raycast.normal);
  voxels.setVoxel(x, y, z, "plank_01");
  entity.coins -= 1;
});

Box3Mob.on("waveStart", ({ wave, count }) => world.say(`Wave ${wave}: ${count} monsters`));
Box3Mob.on("wavesLost", () => world.say("The base has fallen. Try again!"));
Box3Mob.on("wavesDone", () => world.say("The base is safe!"));
