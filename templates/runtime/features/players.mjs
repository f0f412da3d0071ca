// Box3's players cannot be hurt until a script says so, and stay dead until a script revives them.

import { game, hooks } from "../game.mjs";
import { quarriesMatching } from "../hunt/quarry.mjs";

/** @param {Settings} settings */
export function playersFeature({ players }) {
  if (players === null) return;
  /** @type {WeakMap<Entity, number>} When each was last seen alive. */
  const aliveAt = new WeakMap();
  hooks.tick.push(() => {
    for (const { entity } of quarriesMatching("player")) {
      const lastAlive = aliveAt.get(entity);
      if (lastAlive === undefined) {
        entity.enableDamage = true;
        entity.maxHp = players.health;
        entity.hp = players.health;
      } else if (entity.hp <= 0) {
        if (players.respawnTicks === null || game.engineTick - lastAlive <= players.respawnTicks + 1) continue;
        if (entity.player && !entity.destroyed) entity.player.forceRespawn();
      }
      aliveAt.set(entity, game.engineTick);
    }
  });
}
