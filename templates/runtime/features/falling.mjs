// A flyer that dies falls to the ground, and lies there for as long as any corpse.

import { keepCorpse } from "../api/life.mjs";
import { nextFallSpeed } from "../body/ballistics.mjs";
import { floorUnder } from "../body/room.mjs";
import { game } from "../game.mjs";

/** @import { Agent } from "../agent.mjs" */

const LONGEST_FALL_TICKS = 48;
/** A player's screen carries a model on for this many ticks, through floors too. */
const FALL_LEAD_TICKS = 3;

/** @type {Map<Entity, {y: number, restY: number, speed: number}>} */
const falls = new Map();

/** @param {Agent} agent */
export function dropCorpse({ kind, body }) {
  if (!kind.flies) return;
  const { model, look } = body;
  const depth = body.y - floorUnder(body);
  let ticks = 0;
  for (let left = depth, speed = 0; left > 0 && ticks < LONGEST_FALL_TICKS; ticks++) {
    speed = nextFallSpeed(speed);
    left += speed;
  }
  keepCorpse(model, ticks);
  const y = body.y + look.offsetY;
  falls.set(model, { y, restY: y - depth, speed: 0 });
}

export function moveCorpses() {
  for (const [model, fall] of falls) {
    if (model.destroyed) {
      falls.delete(model);
      continue;
    }
    for (let tick = 0; tick < game.elapsed; tick++) {
      fall.speed = nextFallSpeed(fall.speed);
      fall.y = Math.max(fall.restY, fall.y + fall.speed);
    }
    model.velocity.y = Math.max(fall.speed, (fall.restY - fall.y) / (FALL_LEAD_TICKS + game.horizon));
    model.position.y = fall.y - model.velocity.y;
  }
}
