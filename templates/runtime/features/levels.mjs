// Each level above the first adds a share of a monster's health and damage.

import { hooks } from "../game.mjs";

export function levelsFeature() {
  hooks.spawn.push(({ kind: { health, perLevel }, level, body, fighter }) => {
    body.makeWhole(health * (1 + perLevel.health * (level - 1)));
    fighter.strengthen(1 + perLevel.damage * (level - 1));
  });
}
