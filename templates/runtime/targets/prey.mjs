// Teams, and whom each may hunt. Where those are many they are filed in a grid, so that nobody looks at them all.

import { game, PLAYERS_TEAM } from "../game.mjs";
import { clamp, flatLength } from "../geometry.mjs";
import { targetsMatching } from "./target.mjs";

/** @import { Agent } from "../agent.mjs" */
/** @import { Target } from "./target.mjs" */

/** So few are quicker to go through than to file. */
const MOST_UNFILED_PREY = 12;
const PREY_PER_SQUARE = 3;
const LEAST_SQUARE_BLOCKS = 2;

/** @type {WeakMap<Entity, Agent>} */
const agentsByModel = new WeakMap();
/** @type {Map<string, Prey>} */
const preyByHunters = new Map();

/**
 * Optional features. Each lists more for a team to hunt than its selectors match.
 * @type {Map<string, () => Target[]>}
 */
export const foesByTeam = new Map();

/** @param {Agent} agent */
export function enrol(agent) {
  agentsByModel.set(agent.body.model, agent);
}

/** @param {Entity} entity */
export function agentOfModel(entity) {
  return agentsByModel.get(entity);
}

/**
 * Whether an entity is something that a kind fights at all.
 * @param {KindSettings["against"]} against @param {Entity} entity
 */
export function isOpenTo(against, entity) {
  const agent = agentsByModel.get(entity);
  if (agent && agent.kind.isUnhurtable) return false;
  const flies = agent ? agent.kind.flies : Boolean(entity.player && entity.player.moveState === "fly");
  return against === "both" || flies === (against === "air");
}

/** Null for what is neither a player nor a monster. @param {Entity} entity */
export function teamOf(entity) {
  const agent = agentsByModel.get(entity);
  return entity.isPlayer ? PLAYERS_TEAM : agent ? agent.team : null;
}

/** @param {Agent} agent */
export function preyOf({ hunter, kind, team }) {
  if (hunter.prey === null) {
    const key = JSON.stringify([team, kind.targets, kind.against]);
    hunter.prey = preyByHunters.get(key) || new Prey(team, kind.targets, kind.against);
    preyByHunters.set(key, hunter.prey);
  }
  hunter.prey.refresh();
  return hunter.prey;
}

export class Prey {
  /** @param {string} team @param {string} selector @param {KindSettings["against"]} against */
  constructor(team, selector, against) {
    this.against = against;
    this.team = team;
    this.selector = selector;
    /** @type {Target[]} */
    this.matches = [];
    /** @type {Target[]} Fair game or not. */
    this.list = [];
    /** @type {Set<Target>} */
    this.listed = new Set();
    /** @type {PreyGrid | null} */
    this.grid = null;
  }

  refresh() {
    const matches = targetsMatching(this.selector);
    if (matches === this.matches) return;
    const findFoes = foesByTeam.get(this.team);
    this.matches = matches;
    const foes = matches.filter(({ entity }) => teamOf(entity) !== this.team).concat(findFoes ? findFoes() : []);
    this.listed = new Set(foes.filter(({ entity }) => isOpenTo(this.against, entity)));
    this.list = [...this.listed];
    this.grid = null;
  }

  /** @param {Target} target */
  has(target) {
    return this.listed.has(target);
  }

  /**
   * Visits at least all that are within a range of a point or a box, the near ones early.
   * @param {Position & {halfX?: number, halfZ?: number}} from @param {number} range
   * @param {(target: Target) => number} visit Returns the range that is still of interest.
   */
  visitNear(from, range, visit) {
    const { list } = this;
    if (list.length <= MOST_UNFILED_PREY) {
      for (let index = 0; index < list.length; index++) visit(list[index]);
      return;
    }
    if (this.grid === null || this.grid.filedAt !== game.engineTick) this.grid = new PreyGrid(list);
    this.grid.visitNear(from.x, from.z, Math.max(from.halfX || 0, from.halfZ || 0), range, visit);
  }
}

/** Squares that just cover the targets, wherever they are and however thinly spread. */
class PreyGrid {
  /** @param {Target[]} list */
  constructor(list) {
    this.filedAt = game.engineTick;
    this.filed = list.filter((target) => target.isFairGame);
    let [lowX, lowZ, highX, highZ, widest] = [Infinity, Infinity, -Infinity, -Infinity, 0];
    for (const { box } of this.filed) {
      lowX = Math.min(lowX, box.x);
      lowZ = Math.min(lowZ, box.z);
      highX = Math.max(highX, box.x);
      highZ = Math.max(highZ, box.z);
      widest = Math.max(widest, box.halfX, box.halfZ);
    }
    const [spanX, spanZ] = [Math.max(0, highX - lowX), Math.max(0, highZ - lowZ)];
    const squares = 1 + this.filed.length / PREY_PER_SQUARE;
    this.side = Math.max(LEAST_SQUARE_BLOCKS, Math.sqrt((spanX * spanZ) / squares), Math.max(spanX, spanZ) / squares);
    this.lowX = lowX;
    this.lowZ = lowZ;
    this.widest = widest;
    this.columns = 1 + Math.floor(spanX / this.side);
    this.rows = 1 + Math.floor(spanZ / this.side);
    this.firstInSquare = new Array(this.columns * this.rows).fill(-1);
    this.nextInSquare = this.filed.map(({ box }, index) => {
      const square = Math.floor((box.x - lowX) / this.side) + Math.floor((box.z - lowZ) / this.side) * this.columns;
      const next = this.firstInSquare[square];
      this.firstInSquare[square] = index;
      return next;
    });
  }

  /**
   * Goes outwards from the nearest square, a ring of squares at a time.
   * @param {number} x @param {number} z @param {number} half @param {number} range @param {(target: Target) => number} visit
   */
  visitNear(x, z, half, range, visit) {
    const { side, columns, rows, filed, firstInSquare, nextInSquare } = this;
    if (filed.length === 0) return;
    const slack = (half + this.widest) * Math.SQRT2;
    const [atX, atZ] = [(x - this.lowX) / side, (z - this.lowZ) / side];
    const [midX, midZ] = [clamp(Math.floor(atX), 0, columns - 1), clamp(Math.floor(atZ), 0, rows - 1)];
    const outside = flatLength(atX - clamp(atX, 0, columns), atZ - clamp(atZ, 0, rows));
    for (let ring = 0; ring < Math.max(columns, rows); ring++) {
      if (flatLength(outside, Math.max(0, ring - 1)) * side > range + slack) return;
      for (let row = Math.max(0, midZ - ring); row <= Math.min(rows - 1, midZ + ring); row++) {
        const stride = Math.abs(row - midZ) === ring ? 1 : 2 * ring;
        for (let cell = midX - ring; cell <= midX + ring; cell += stride) {
          if (cell < 0 || cell >= columns) continue;
          const away = flatLength(atX - clamp(atX, cell, cell + 1), atZ - clamp(atZ, row, row + 1)) * side;
          if (away > range + slack) continue;
          for (let index = firstInSquare[cell + row * columns]; index >= 0; index = nextInSquare[index])
            range = visit(filed[index]);
        }
      }
    }
  }
}
