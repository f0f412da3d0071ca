const Box3Mob = require("./monsters.js");

const GOLD = { skeleton: 5, archer: 5, guard: 10, king: 100 };

Box3Mob.on("die", ({ monster, attacker }) => {
  // Summons come back each time the king resets, so they earn nothing.
  if (attacker && attacker.isPlayer && !monster.summoner) {
    attacker.gold = (attacker.gold || 0) + GOLD[monster.kind];
    attacker.player.directMessage(`${attacker.gold} gold`);
  }
  if (monster.kind === "king") {
    for (const door of world.querySelectorAll(".door")) door.destroy();
    world.say("The treasury is open!");
  }
});
