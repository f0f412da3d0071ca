// Attacks with `below` or `above` come and go with a monster's health, and so does the distance at which it fights.

import { isUsable } from "../combat/attacks.mjs";
import { hooks } from "../game.mjs";
import { setTarget } from "../targets/hunter.mjs";

/** @import { Agent } from "../agent.mjs" */

/** @type {Map<KindSettings, KindSettings[]>} A kind or a phase in each of its stances. Made once, as packs go by the kind. */
const stanceKinds = new Map();
/** @type {Map<KindSettings, KindSettings>} The kind or the phase that each of those was made from. */
const plainKinds = new Map();

export function stancesFeature() {
  hooks.think.push(takeStance);
}

/** @param {Agent} agent */
function takeStance(agent) {
  const plain = plainKinds.get(agent.kind) || agent.kind;
  if (plain.stances.length === 0) return;
  const kinds = stanceKinds.get(plain) || plain.stances.map((stance) => kindIn(plain, stance));
  stanceKinds.set(plain, kinds);
  const kind = kinds.find((_, index) => isUsable(plain.stances[index], agent.body)) || plain;
  if (kind === agent.kind) return;
  agent.setKind(kind);
  setTarget(agent, agent.hunter.target);
}

/** @param {KindSettings} plain @param {StanceSettings} stance */
function kindIn(plain, stance) {
  const attacks = plain.attacks.filter(({ name }) => !stance.unused.includes(name));
  const kind = Object.assign({}, plain, stance.changes, { attacks });
  plainKinds.set(kind, plain);
  return kind;
}
