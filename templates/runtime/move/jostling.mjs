// What passes between a player and the monsters right beside them: who is shoved, and who is slipped past.

import { PASSED_TAG, setGhost } from "../body/proxy.mjs";
import { game } from "../game.mjs";
import { gapBetween } from "../geometry.mjs";
import { WET } from "../nav/graph.mjs";
import { crowd, visitMonstersNear } from "./crowd.mjs";

/** @import { Body } from "../body/body.mjs" */
/** @import { Box } from "../geometry.mjs" */

/** How far a player runs through one skipped tick. */
const SHOVING_GAP = 1.6;
/** A player may meet either face of a body if the two gaps differ by less than this. */
const CORNER_BLOCKS = 0.5;
const PASSING_GAP = 1;
/** For this long after one has slipped past, the next need not wait. */
const PASSED_TICKS = 8;

/** @type {Set<Body>} */
let bracedBodies = new Set();
/** @type {Map<Entity, number>} Ghosts pass through these players and no others. When one was last beside each. */
const passedPlayers = new Map();

/** @param {Body} body @param {Entity} player */
export function slipPast(body, player) {
  setGhost(body, true);
  if (!passedPlayers.has(player)) player.addTag(PASSED_TAG);
  passedPlayers.set(player, game.tick);
}

/** @param {Entity} entity */
export function isBeingPassed(entity) {
  return passedPlayers.has(entity);
}

/** To be called once all monsters have acted. */
export function meetPlayers() {
  const wereBraced = bracedBodies;
  bracedBodies = new Set();
  for (const player of passedPlayers.keys()) if (player.destroyed) passedPlayers.delete(player);
  for (const { entity, box } of crowd.obstacles) {
    if (!entity.isPlayer) continue;
    visitMonstersNear(box, SHOVING_GAP, ({ body, manoeuvre, thrownUntil }) => {
      if (body.isGhost && passedPlayers.has(entity) && gapBetween(body, box) <= PASSING_GAP) slipPast(body, entity);
      if (manoeuvre === null && game.tick >= thrownUntil && (body.isAloft || mustStandFirm(body, box)))
        bracedBodies.add(body);
    });
    const passedAt = passedPlayers.get(entity);
    if (passedAt === undefined || game.tick - passedAt < PASSED_TICKS) continue;
    passedPlayers.delete(entity);
    entity.removeTag(PASSED_TAG);
  }
  for (const body of wereBraced) if (!bracedBodies.has(body)) body.pair.setHeavy(false);
  for (const body of bracedBodies) body.pair.setHeavy(true);
}

/**
 * Box3 finds a body's contacts before anybody has pushed it, so a player would shove it into a wall as readily as off
 * a ledge. One who lands on a light body sinks into it.
 * @param {Body} body @param {Box} player
 */
function mustStandFirm({ graph, node, grounded, x, y, z, halfX, halfZ, height }, player) {
  if (node < 0 || graph.flags[node] & WET || player.y + player.height <= y) return false;
  const gapX = Math.abs(x - player.x) - halfX - player.halfX;
  const gapZ = Math.abs(z - player.z) - halfZ - player.halfZ;
  if (player.y >= y + height - 0.1 && grounded) return true;
  // A heavy body would sink into the player whom it came down on.
  if (!grounded && Math.max(gapX, gapZ) < -0.05) return false;
  const offX = x - graph.centreX(node);
  const offZ = z - graph.centreZ(node);
  const backX = x < player.x ? 1 : 0;
  const backZ = z < player.z ? 1 : 0;
  let sides = 0;
  if (gapX > gapZ - CORNER_BLOCKS) {
    sides |= 1 << backX;
    if (Math.abs(offZ) > graph.middleZ - halfZ) sides |= 16 << (backX + (offZ < 0 ? 2 : 0));
  }
  if (gapZ > gapX - CORNER_BLOCKS) {
    sides |= 4 << backZ;
    if (Math.abs(offX) > graph.middleX - halfX) sides |= 16 << (2 * backZ + (offX < 0 ? 1 : 0));
  }
  return (graph.openSides[node] & sides) !== sides;
}
