// What each monster does in a tick. It decides from what it sees, and acts once all have decided.

import { readBody } from "../body/footing.mjs";
import { placeModel, strikePose, turnModel } from "../body/model.mjs";
import { fight } from "../combat/attacks.mjs";
import { game } from "../game.mjs";
import { isThoughtDue, think } from "../mind/mind.mjs";
import { planCoasting } from "../move/coasting.mjs";
import { beginStep, planStep, startAfresh, takeStep } from "../move/step.mjs";
import { STILL } from "../move/walker.mjs";
import { settleBeforeDeciding } from "./guard.mjs";
import { noticeOutsideWrites } from "./outside.mjs";
import { rescueIfLost, rescueIfTrapped } from "./rescue.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Target } from "../targets/target.mjs" */

/** Nearer than this beyond its standoff, a walking monster looks at its target and not where it is going. */
const WATCHING_GAP = 0.8;

/** @param {Agent} agent */
export function decide(agent) {
  const { walker, body, fighter } = agent;
  settleBeforeDeciding(agent);
  noticeOutsideWrites(agent);
  if (agent.alive && !readBody(body, walker.speed)) startAfresh(walker);
  if (agent.alive) rescueIfLost(agent);
  if (!agent.alive) return;
  if (beginStep(walker, fighter.speedFactor(), !game.paused && fighter.canAct()) && isThoughtDue(agent)) {
    think(agent);
    if (agent.alive) rescueIfTrapped(agent);
  }
  if (fighter.windup !== null && !fighter.isWindupFor(agent.hunter.target)) fighter.cancelWindup();
  if (agent.alive) planStep(walker, fighter.windup !== null && fighter.windup.attack.type.isRooted);
}

/** @param {Agent} agent */
export function act(agent) {
  const { walker, body, hunter, fighter } = agent;
  const { look } = body;
  const isAble = !game.paused && fighter.canAct();
  takeStep(walker);
  if (isAble && hunter.target !== null && hunter.target.isFairGame) engage(agent, hunter.target);
  if (!agent.alive) return;
  if (isAble) turnModel(look, agent.kind);
  if (look.poseUntil > 0 && game.tick >= look.poseUntil) strikePose(look, agent.kind, null, 0, 0);
  placeModel(body, agent.kind);
  planCoasting(walker, fighter.windup === null ? hunter.gap : 0);
}

/** @param {Agent} agent @param {Target} target */
function engage(agent, target) {
  const { body, walker, kind } = agent;
  const { windup } = agent.fighter;
  const wasInRange = agent.hunter.gap <= kind.fightingGap;
  const gap = agent.hunter.measureGap(body, target);
  // One that cannot follow loses no shot over a target that has left.
  if (kind.blocksPerTick === 0 && wasInRange && gap > kind.fightingGap) {
    agent.hunter.lookAgain();
    agent.wake();
  }
  if (windup === null && !agent.hunter.isAware) return;
  const isClose = gap < kind.ring.standoff + WATCHING_GAP;
  const isStanding = walker.aim === STILL && walker.manoeuvre === null;
  if (windup !== null || isClose || isStanding) body.face(target.box.x, target.box.z);
  if (windup === null ? gap <= kind.fightingGap + target.box.y - target.footing.y : windup.target === target)
    fight(agent, target);
}
