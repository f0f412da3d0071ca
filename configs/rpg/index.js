const Box3Mob = require("./monsters.js");

const DOG_PRICE = 5;

world.onPlayerJoin(({ entity }) => {
  entity.coins = 0;
  entity.experience = 0;
});

// A pet's kills go to its owner.
Box3Mob.on("die", ({ monster, killer }) => {
  if (killer && !monster.summoner) killer.experience += 10 * monster.level;
});

Box3Mob.on("pickup", ({ player, item, count }) => {
  if (item === "herb") player.hp = player.maxHp;
  if (item === "crown") world.say(`${player.player.name} has won the crown!`);
  if (item !== "coin") return;
  player.coins += count;
  player.player.directMessage(`${player.coins} coins`);
});

for (const shop of world.querySelectorAll(".shop")) {
  shop.enableInteract = true;
  shop.interactRadius = 4;
  shop.onInteract(async ({ entity }) => {
    const content = `A dog for ${DOG_PRICE} coins`;
    const choice = await entity.player.dialog({ type: "select", content, options: ["✔", "✘"] });
    if (!choice || choice.index !== 0) return;
    if (entity.coins < DOG_PRICE) entity.player.directMessage(`You need ${DOG_PRICE} coins`);
    else if (Box3Mob.spawn("dog", entity.position, { owner: entity })) entity.coins -= DOG_PRICE;
  });
}
