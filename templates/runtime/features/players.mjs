// Box3's players cannot be hurt until a script says so, stay dead until a script revives them, and have no weapon.

import { PROP_TAG, shownEntity } from "../body/proxy.mjs";
import { currentTick, everyClick, everyJoin, findEntities, inFirstPass } from "../engine.mjs";
import { game, hooks, PLAYERS_TEAM } from "../game.mjs";
import { emptyBox, gapBetween, readEntityBox } from "../geometry.mjs";
import { clearFraction, entryInto } from "../nav/sight.mjs";

/** A click may start from a camera that is this far from the player. */
const LONGEST_CLICK = 64;

/** @param {Settings} settings */
export function playersFeature({ players }) {
  if (players === null) return;
  keepPlayersInPlay(players);
  if (players.attack) armPlayers(players.attack);
}

/** @param {PlayersSettings} players */
function keepPlayersInPlay({ health, respawnTicks }) {
  /** @type {WeakMap<Entity, number>} When each was last seen alive. */
  const aliveAt = new WeakMap();
  const tendPlayers = () => {
    const now = currentTick();
    for (const entity of findEntities("player")) {
      const lastAlive = aliveAt.get(entity);
      if (lastAlive === undefined) {
        entity.enableDamage = true;
        entity.maxHp = health;
        entity.hp = health;
      } else if (entity.hp <= 0) {
        const isRespawnDue = respawnTicks !== null && now - lastAlive > respawnTicks + 1;
        if (!isRespawnDue) continue;
        if (entity.player) entity.player.forceRespawn();
      }
      aliveAt.set(entity, now);
    }
  };
  // Queries find a player a pass before the map's `onPlayerJoin`, which so has the last word. That is derived from the
  // engine's source and not observed, so the join itself is heard too.
  inFirstPass(tendPlayers);
  hooks.tick.push(tendPlayers);
  everyJoin(tendPlayers);
}

/** @param {NonNullable<PlayersSettings["attack"]>} attack */
function armPlayers({ damage, reach, cooldownTicks }) {
  /** @type {WeakMap<Entity, number>} */
  const readyAt = new WeakMap();
  everyClick((click) => {
    const { clicker, button } = click;
    const mayStrike = button === "action0" && clicker.hp > 0 && currentTick() >= (readyAt.get(clicker) || 0);
    if (!mayStrike || (clicker.player && clicker.player.spectator)) return;
    if (hooks.disarm.some((disarms) => disarms(clicker))) return;
    const agent = foeClicked(click);
    if (!agent || gapBetween(agent.body, readEntityBox(clicker, emptyBox())) > reach) return;
    readyAt.set(clicker, currentTick() + cooldownTicks);
    agent.body.model.hurt(damage, { attacker: clicker, damageType: "click" });
  });
}

/** The engine's click stops at any entity, but an ally, a drop or a shot must not shield a monster. @param {ClickEvent} click */
function foeClicked({ entity, raycast }) {
  const clicked = game.agents.find(({ alive, body }) => alive && body.model === shownEntity(entity));
  if (clicked && clicked.team !== PLAYERS_TEAM) return clicked;
  if (!raycast || !(clicked || entity.hasTag(PROP_TAG))) return null;
  const { origin, direction } = raycast;
  const { x, y, z } = origin;
  const length = LONGEST_CLICK / Math.hypot(direction.x, direction.y, direction.z);
  const [toX, toY, toZ] = [x + direction.x * length, y + direction.y * length, z + direction.z * length];
  let nearest = null;
  let least = clearFraction(x, y, z, toX, toY, toZ, null);
  for (const agent of game.agents) {
    const entry = agent.alive && agent.team !== PLAYERS_TEAM ? entryInto(agent.body, 0, x, y, z, toX, toY, toZ) : 2;
    if (entry > least) continue;
    nearest = agent;
    least = entry;
  }
  return nearest;
}
