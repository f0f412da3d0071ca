// A fight as an onlooker sees it: who could be hunting whom, who stands still, and who has a route.
// It asks the script nothing, so a confused script cannot talk its way out of a guarantee.

import { bodyAt, distance, gapBetween } from "../geometry.mjs";
import { Flood, Ground } from "./ground.mjs";
import { Obstacles } from "./obstacles.mjs";
import { Prey, STANDING_BLOCKS } from "./prey.mjs";

/** @import {Run} from "../run.mjs" */
/** @import {Bounds, Kind, Trial, Vector, Watched} from "../trial.js" */

/** Whatever needs a search is judged only this often. */
const SAMPLE_TICKS = 8;
/** A monster may stay with a target that is this much further off than the nearest. */
const LOYAL_SHARE = 1.5;
const LOYAL_BLOCKS = 3;
/** Beyond its `memory`, for which it may still be after someone who hurt it. */
const GRUDGE_SECONDS = 10;
/** A shooter has a route if it can come this near. */
const SHOOTER_GAP = 1.5;
/** Where in its range a shooter surely fires. */
const RANGE_SHARE = 0.8;
/** A leash must have this much to spare, for the way round other monsters. */
const LEASH_SLACK = 4;
/** A player who goes further than this in a tick can shove a monster. */
const SHOVING_STEP = 0.05;

/** @typedef {{home: Vector, bornAt: number, struckAt: number, hurtAt: number, shovedAt: number, grudges: Map<object, number>, isDrawnOff: boolean}} Past */

export class Scene {
  /** @type {Map<object, Prey>} The living, by entity. */
  prey = new Map();
  /** When a block or a fixture last changed. */
  changedAt = 0;
  isSampleTick = false;
  /** @type {Map<string, number>} When a monster of each kind last died or was removed. */
  lostAt = new Map();
  /** @type {Set<string>} The checks whose conditions were met at some time, so that they could have failed. */
  judged = new Set();
  /** @type {Map<Kind, Ground>} */
  #grounds = new Map();
  /** @type {Map<Watched, Past>} */
  #pasts = new Map();
  /** @type {Map<Watched, Prey[]>} */
  #quarries = new Map();
  /** @type {Watched[]} */
  #living = [];
  #tick = -1;
  #seenHits = 0;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.obstacles = new Obstacles(run);
    run.world.onTakeDamage(
      /** @param {any} event */ ({ entity, attacker }) => {
        const victim = run.watched.get(entity);
        if (!victim) return;
        this.pastOf(victim).hurtAt = run.time;
        this.pastOf(victim).grudges.set(attacker, run.time);
        const foe = run.watched.get(attacker);
        if (!foe) return;
        this.pastOf(victim).isDrawnOff = true;
        if (this.kindOf(foe).throws) this.pastOf(victim).shovedAt = run.time;
      },
    );
  }

  noteEdits() {
    if (!this.obstacles.refresh()) return;
    this.changedAt = this.run.time;
    this.#grounds.clear();
    for (const prey of this.prey.values()) prey.floods.clear();
  }

  /** Every check calls it, and the first call of a tick does the work. */
  update() {
    const { run } = this;
    if (this.#tick === run.engine.tick) return;
    this.isSampleTick = this.#tick < 0 || run.engine.tick % SAMPLE_TICKS === 0;
    this.#tick = run.engine.tick;
    if (this.isSampleTick) this.noteEdits();
    for (const { attacker, victim, time } of run.hits.slice(this.#seenHits)) {
      const past = this.pastOf(attacker);
      past.struckAt = time;
      past.grudges.set(victim, time);
    }
    this.#seenHits = run.hits.length;
    for (const { alive, kind } of this.#living) if (!alive) this.lostAt.set(kind, run.time);
    this.#living = [...run.living];
    this.#followPrey();
    for (const { entity, step, box } of this.prey.values()) {
      if (!entity.isPlayer || step <= SHOVING_STEP) continue;
      for (const watched of run.living)
        if (gapBetween(box, watched.box) < 0.1) this.pastOf(watched).shovedAt = run.time;
    }
    if (this.isSampleTick)
      this.#quarries = new Map(run.living.map((watched) => [watched, this.#findQuarries(watched)]));
  }

  /** @param {Watched} watched */
  kindOf(watched) {
    return this.run.trial.kinds[watched.kind];
  }

  /** @param {Watched} watched */
  pastOf(watched) {
    let past = this.#pasts.get(watched);
    if (!past) {
      past = {
        home: watched.feet,
        bornAt: this.run.time,
        struckAt: -Infinity,
        hurtAt: -Infinity,
        shovedAt: -Infinity,
        grudges: new Map(),
        isDrawnOff: false,
      };
      this.#pasts.set(watched, past);
    }
    return past;
  }

  /** @param {Kind} kind */
  groundOf(kind) {
    const ground = this.#grounds.get(kind) ?? new Ground(this.obstacles, kind);
    this.#grounds.set(kind, ground);
    return ground;
  }

  /** It must be hunting one of these. None if it has any excuse for hunting nobody. @param {Watched} watched */
  quarriesOf(watched) {
    return this.#quarries.get(watched) ?? [];
  }

  /** Whether it surely hits from where it would have this box. @param {Kind} kind @param {Bounds} box @param {Prey} prey */
  canStrike({ standoff, ranged }, box, { footing }) {
    const range = ranged ? ranged.range * RANGE_SHARE : standoff;
    return gapBetween(box, footing) <= range && this.obstacles.isInPlainSight(box, footing);
  }

  /** Blocks to walk before it can strike, with nobody in the way. @param {Watched} watched @param {Prey} prey */
  stepsTo(watched, prey) {
    const kind = this.kindOf(watched);
    if (this.canStrike(kind, watched.box, prey)) return 0;
    if (kind.speed === 0) return Infinity;
    const isStraight = this.hasOpenLine(kind, watched.feet, prey.feet);
    return isStraight ? distance(watched.feet, prey.feet) : this.#stepsFrom(watched.feet, kind, prey);
  }

  /** Whether a flyer, or a swimmer under water, can go straight from one point to another. @param {Kind} kind @param {Vector} from @param {Vector} to */
  hasOpenLine({ fly, swims, cells }, from, to) {
    const length = fly || swims ? 2 * distance(from, to) : -1;
    for (let along = 0; along <= length; along++) {
      const [x, y, z] = from.map((value, axis) => value + ((to[axis] - value) * along) / (length || 1));
      const box = bodyAt([x, y + 0.01, z], [cells[0] + 1, cells[1] + 0.5, cells[2] + 1]);
      if (this.run.trial.safe_zones.some((zone) => gapBetween(zone, box) < 1)) return false;
      if (fly ? !this.obstacles.isOpen(box) : !this.obstacles.isFlooded(box)) return false;
    }
    return length >= 0;
  }

  /** Whether the straight way there is level and wide, with no door or bridge to queue at. @param {Watched} watched @param {Vector} to */
  isWayOpen(watched, to) {
    const { feet } = watched;
    const ground = this.groundOf(this.kindOf(watched));
    const length = distance(feet, to);
    for (let along = 0; along <= length; along++) {
      const point = to.map((value, axis) => value + ((feet[axis] - value) * along) / (length || 1));
      if (!ground.isOpenAround(point, 2)) return false;
    }
    return true;
  }

  /** @param {Vector} feet @param {Kind} kind @param {Prey} prey */
  #stepsFrom(feet, kind, prey) {
    const ground = this.groundOf(kind);
    let known = prey.floods.get(kind);
    if (!known || distance(known.from, prey.feet) > STANDING_BLOCKS) {
      const { footing } = prey;
      const gap = kind.melee ? kind.standoff : SHOOTER_GAP;
      const around = gap + Math.max(...kind.size, footing.hi[0] - footing.lo[0], footing.hi[2] - footing.lo[2]);
      const sources = [-1, 0, 1]
        .flatMap((rise) => ground.spotsAround([prey.feet[0], prey.feet[1] + rise, prey.feet[2]], around))
        .filter((spot) => {
          const box = bodyAt(spot.feet, kind.size);
          return gapBetween(box, footing) <= gap && this.obstacles.isInPlainSight(box, footing);
        });
      known = { from: prey.feet, flood: new Flood(ground, sources) };
      prey.floods.set(kind, known);
    }
    return known.flood.stepsTo(ground.spotUnder(feet));
  }

  #followPrey() {
    const { run } = this;
    /** @type {Map<object, Prey>} */
    const living = new Map();
    /** @param {any} entity @param {string} name @param {Bounds} box */
    const follow = (entity, name, box) => {
      if (entity.destroyed || !(entity.hp > 0)) return;
      const prey = this.prey.get(entity) ?? new Prey(entity, name, box, run.time);
      prey.follow(box, this.obstacles, run.time);
      living.set(entity, prey);
    };
    for (const [name, { entity }] of run.players) follow(entity, name, run.engine.boxOf(entity));
    const kinds = Object.values(run.trial.kinds).filter(({ targets }) => targets.some((part) => part !== "player"));
    /** @param {any} entity */
    const isHunted = (entity) => kinds.some((kind) => hunts(kind, entity));
    if (kinds.length > 0) {
      for (const { monster, name, box } of run.living) if (isHunted(monster.entity)) follow(monster.entity, name, box);
      for (const prop of run.props)
        if (isHunted(prop) && !prop.destroyed) follow(prop, prop.id, run.engine.boxOf(prop));
    }
    // A leashed monster walks home when its fight is over.
    if ([...this.prey.keys()].some((entity) => !living.has(entity))) {
      for (const past of this.#pasts.values()) past.isDrawnOff = true;
    }
    this.prey = living;
  }

  /** Summons join their summoner's. @param {object} entity @returns {string | undefined} */
  #teamOf(entity) {
    const watched = this.run.watched.get(entity);
    return watched?.monster.summoner ? this.#teamOf(watched.monster.summoner) : watched && this.kindOf(watched).team;
  }

  /** @param {Watched} watched */
  #findQuarries(watched) {
    const kind = this.kindOf(watched);
    const past = this.pastOf(watched);
    if (watched.order || kind.has_phases || !(kind.melee || kind.ranged)) return [];
    const foes = [...past.grudges.keys()].map((entity) => this.run.watched.get(entity));
    if (!kind.is_predictable || foes.some((foe) => foe && this.kindOf(foe).hinders)) return [];
    const all = [...this.prey.values()].filter(
      ({ entity }) => this.#teamOf(entity) !== this.#teamOf(watched.monster.entity) && hunts(kind, entity),
    );
    const { leash } = kind;
    if (leash !== null) {
      past.isDrawnOff ||= all.some((prey) => this.#stepsFrom(past.home, kind, prey) + LEASH_SLACK > leash);
      // One that has lost sight of its target may be on its way home too.
      if (past.isDrawnOff || kind.must_see) return [];
    }
    /** @param {Prey} prey */
    const isNoticed = (prey) =>
      prey.entity.enableDamage &&
      distance(watched.feet, prey.feet) + 1 <= kind.follow_range &&
      !this.run.trial.safe_zones.some((zone) => gapBetween(zone, prey.footing) === 0) &&
      (!kind.must_see || this.obstacles.isInPlainSight(watched.box, prey.footing));
    if (kind.speed === 0) return all.filter((prey) => isNoticed(prey) && this.canStrike(kind, watched.box, prey));
    const grudgeSeconds = kind.memory + GRUDGE_SECONDS;
    /** @param {object} entity */
    const isResented = (entity) => this.run.time - (past.grudges.get(entity) ?? -Infinity) < grudgeSeconds;
    if ([...past.grudges.keys()].some((foe) => isResented(foe) && !all.some(({ entity }) => entity === foe))) return [];
    const limit = LOYAL_BLOCKS + LOYAL_SHARE * Math.min(...all.map(({ feet }) => distance(watched.feet, feet)));
    const likely = all.filter(({ feet, entity }) => distance(watched.feet, feet) <= limit || isResented(entity));
    return likely.every(isNoticed) ? likely : [];
  }
}

/** @param {Kind} kind @param {any} entity */
const hunts = ({ targets }, entity) =>
  targets.some((part) =>
    part === "player" ? entity.isPlayer : part[0] === "#" ? entity.id === part.slice(1) : entity.hasTag(part.slice(1)),
  );

/** @type {WeakMap<Trial, Scene>} */
const scenes = new WeakMap();

/** The one that all the checks of a trial share. @param {Run} run */
export function sceneOf(run) {
  const scene = scenes.get(run.trial) ?? new Scene(run);
  scenes.set(run.trial, scene);
  return scene;
}

/** @param {Run} run */
export const judgedIn = (run) => [...(scenes.get(run.trial)?.judged ?? [])];
