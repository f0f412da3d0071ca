// The players' team. It hunts whatever hunts players, or walks a lane.

import { game, PLAYERS_TEAM } from "../game.mjs";
import { isHostile } from "../targets/choice.mjs";
import { foesByTeam, teamOf } from "../targets/prey.mjs";
import { targetOf } from "../targets/target.mjs";
import { keepPets } from "./pets.mjs";

/** @import { Agent } from "../agent.mjs" */

/** @param {Settings} settings */
export function alliesFeature({ kinds }) {
  const manEaters = new Set(
    kinds.filter(({ targets }) => targets.split(",").includes("player")).map(({ name }) => name),
  );
  /** @param {Agent} agent */
  const isFoe = (agent) => {
    const { alive, team, kind, hunter } = agent;
    if (!alive || team === PLAYERS_TEAM) return false;
    if (agent.mind.activity.name === "lane") return true;
    if (kind.attacks.length === 0) return false;
    const isAfterOne = hunter.target !== null && teamOf(hunter.target.entity) === PLAYERS_TEAM;
    return isAfterOne || (isHostile(agent) && manEaters.has(kind.name));
  };
  foesByTeam.set(PLAYERS_TEAM, () => game.agents.filter(isFoe).map(({ body }) => targetOf(body.model)));
  keepPets();
}
