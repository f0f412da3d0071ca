// One monster: who it is, and the parts that hold its state. The map's code sees only its `handle`.

/** @import { Body } from "./body/body.mjs" */
/** @import { Fighter } from "./combat/fighter.mjs" */
/** @import { Mind } from "./mind/mind.mjs" */
/** @import { Walker } from "./move/walker.mjs" */
/** @import { Hunter } from "./targets/hunter.mjs" */
/**
 * @typedef {object} Parts
 * @property {new (agent: Agent) => Walker} Walker
 * @property {new () => Hunter} Hunter
 * @property {new (kind: KindSettings) => Fighter} Fighter
 * @property {new (agent: Agent) => Mind} Mind
 * @property {new (agent: Agent) => object} Monster
 */
/** @typedef {{team: string, level: number, owner: Entity | null}} Standing */

let agentsMade = 0;

export class Agent {
  /** @param {KindSettings} kind @param {Body} body @param {Standing} standing @param {Parts} parts */
  constructor(kind, body, { team, level, owner }, parts) {
    this.alive = true;
    this.isWoken = true;
    this.number = agentsMade++;
    /** A boss phase replaces `kind`. */
    this.kind = kind;
    this.firstKind = kind;
    this.team = team;
    this.level = level;
    /** The player whom it follows. */
    this.owner = owner;
    this.home = { x: body.x, y: body.y, z: body.z };
    this.body = body;
    this.walker = new parts.Walker(this);
    this.hunter = new parts.Hunter();
    this.fighter = new parts.Fighter(kind);
    this.mind = new parts.Mind(this);
    this.handle = new parts.Monster(this);
  }

  /** Has it think as soon as it can, and not on its next beat. */
  wake() {
    this.isWoken = true;
  }

  answerWaking() {
    this.isWoken = false;
  }

  /** @param {Position} feet */
  setHome({ x, y, z }) {
    this.home = { x, y, z };
  }

  /** @param {KindSettings} kind */
  setKind(kind) {
    this.kind = kind;
  }

  endLife() {
    this.alive = false;
  }
}
