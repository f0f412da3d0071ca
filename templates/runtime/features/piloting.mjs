// What flyers and divers share: each is given a pilot, and their routes are served within the budget.

import { game, hooks } from "../game.mjs";
import { Pilot } from "../move/pilot.mjs";
import { serveCourses, setCourse } from "../move/waypoints.mjs";
import { allowSteps, budget } from "../nav/budget.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Medium } from "../nav/airspace.mjs" */

/** What is left is for preparing the map for walkers. */
const FLIGHT_BUDGET_SHARE = 0.7;

/** @param {(kind: KindSettings) => Medium | null} mediumOf Null for a kind that gets none. @param {CellBox[]} zones */
export function appointPilots(mediumOf, zones) {
  /** @param {Agent} agent */
  const appoint = ({ kind, walker }) => {
    const medium = game.started && walker.pilot === null && mediumOf(kind);
    if (medium) walker.setPilot(new Pilot(walker, medium, zones));
  };
  hooks.start.unshift(() => game.agents.forEach(appoint));
  hooks.spawn.push(appoint);
  hooks.gone.push(({ walker }) => walker.pilot && setCourse(walker.pilot, []));
  if (!hooks.tick.includes(servePilots)) hooks.tick.push(servePilots);
}

function servePilots() {
  allowSteps(FLIGHT_BUDGET_SHARE * budget.left);
  serveCourses();
}
