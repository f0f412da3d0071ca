// The rules that judge the script's guarantees. Each works out from the geometry when it applies.

import { blocksPlayers, littleOverlap, noFall, noTeleport } from "./bodies.mjs";
import { noHitThrough } from "./cover.mjs";
import { leashHolds, ordersEnd } from "./errands.mjs";
import { keepsHitting } from "./hit-rate.mjs";
import { fillsPlaces, kindsStrike } from "./waiting.mjs";

export const GUARANTEES = {
  keeps_hitting: keepsHitting,
  fills_places: fillsPlaces,
  kinds_strike: kindsStrike,
  orders_end: ordersEnd,
  leash_holds: leashHolds,
  no_teleport: noTeleport,
  no_fall: noFall,
  little_overlap: littleOverlap,
  blocks_players: blocksPlayers,
  no_hit_through: noHitThrough,
};
