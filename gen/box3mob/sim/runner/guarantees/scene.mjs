// A fight as an onlooker sees it: who could be hunting whom, who stands still, and who has a route.
// It asks the script nothing, so a confused script cannot talk its way out of a guarantee.

import { bodyAt, distance, feetOf, flatDistance, gapBetween } from "../geometry.mjs";
import { Flood, Ground } from "./ground.mjs";
import { Obstacles } from "./obstacles.mjs";

/** @import {Run} from "../run.mjs" */
/** @import {Bounds, Kind, Trial, Vector, Watched} from "../trial.js" */

/** Whatever needs a search is judged only this often. */
const SAMPLE_TICKS = 8;
/** Someone who stays this near one point is standing. */
const STANDING_BLOCKS = 0.3;
/** A monster may stay with a target that is this much further off than the nearest. */
const LOYAL_SHARE = 1.5;
const LOYAL_BLOCKS = 3;
const GRUDGE_SECONDS = 10;
/** A shooter has a route if it can come this near. */
const SHOOTER_GAP = 1.5;
/** Where in its range a shooter surely fires. */
const RANGE_SHARE = 0.8;
/** A leash must have this much to spare, for the way round other monsters. */
const LEASH_SLACK = 4;
const DEEPEST_FOOTING = 8;

/** Something that a monster could hunt. */
export class Prey {
  /** Blocks that it went sideways in the last tick. */
  step = 0;
  /** @type {Map<Kind, {from: Vector, flood: Flood}>} */
  floods = new Map();

  /** @param {any} entity @param {string} name @param {Bounds} box @param {number} time */
  constructor(entity, name, box, time) {
    this.entity = entity;
    this.name = name;
    this.box = box;
    /** Its box where it would land. */
    this.footing = box;
    this.feet = feetOf(box);
    this.anchor = this.feet;
    this.standsSince = time;
    this.inAirAt = -Infinity;
  }

  /** @param {Bounds} box @param {Obstacles} obstacles @param {number} time */
  follow(box, obstacles, time) {
    const feet = feetOf(box);
    const { lo, hi } = box;
    let level = Math.floor(feet[1] + 0.05);
    while (level > feet[1] - DEEPEST_FOOTING && !obstacles.isHeld(box, level)) level--;
    const drop = this.entity.fixed ? 0 : feet[1] - level;
    const landing = [feet[0], feet[1] - drop, feet[2]];
    this.step = flatDistance(feet, this.feet);
    this.box = box;
    this.feet = landing;
    this.footing = { lo: [lo[0], landing[1], lo[2]], hi: [hi[0], hi[1] - drop, hi[2]] };
    if (drop > 0.05) this.inAirAt = time;
    if (distance(landing, this.anchor) > STANDING_BLOCKS) [this.anchor, this.standsSince] = [landing, time];
  }
}

/** @typedef {{home: Vector, bornAt: number, struckAt: number, hurtAt: number, grudges: Map<object, number>, isDrawnOff: boolean}} Past */

export class Scene {
  /** @type {Map<object, Prey>} The living, by entity. */
  prey = new Map();
  /** When a block or a fixture last changed. */
  changedAt = 0;
  isSampleTick = false;
  /** @type {Set<string>} The checks whose conditions were met at some time, so that they could have failed. */
  judged = new Set();
  /** @type {Map<Kind, Ground>} */
  #grounds = new Map();
  /** @type {Map<Watched, Past>} */
  #pasts = new Map();
  /** @type {Map<Watched, Prey[]>} */
  #quarries = new Map();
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
      },
    );
  }

  /** Every check calls it, and the first call of a tick does the work. */
  update() {
    const { run } = this;
    if (this.#tick === run.engine.tick) return;
    this.isSampleTick = this.#tick < 0 || run.engine.tick % SAMPLE_TICKS === 0;
    this.#tick = run.engine.tick;
    if (this.isSampleTick && this.obstacles.refresh()) {
      this.changedAt = run.time;
      this.#grounds.clear();
      for (const prey of this.prey.values()) prey.floods.clear();
    }
    for (const { attacker, victim, time } of run.hits.slice(this.#seenHits)) {
      const past = this.pastOf(attacker);
      past.struckAt = time;
      past.grudges.set(victim, time);
    }
    this.#seenHits = run.hits.length;
    this.#followPrey();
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
    return kind.speed > 0 ? this.#stepsFrom(watched.feet, kind, prey) : Infinity;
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

  /** @param {Watched} watched */
  #findQuarries(watched) {
    const kind = this.kindOf(watched);
    const past = this.pastOf(watched);
    if (watched.order || kind.has_phases || !(kind.melee || kind.ranged)) return [];
    const all = [...this.prey.values()].filter(
      ({ entity }) => entity !== watched.monster.entity && hunts(kind, entity),
    );
    const { leash } = kind;
    if (leash !== null) {
      past.isDrawnOff ||= all.some((prey) => this.#stepsFrom(past.home, kind, prey) + LEASH_SLACK > leash);
      if (past.isDrawnOff) return [];
    }
    /** @param {Prey} prey */
    const isNoticed = (prey) =>
      prey.entity.enableDamage &&
      distance(watched.feet, prey.feet) + 1 <= kind.follow_range &&
      !this.run.trial.safe_zones.some((zone) => gapBetween(zone, prey.footing) === 0) &&
      (!kind.must_see || this.obstacles.isInPlainSight(watched.box, prey.footing));
    if (kind.speed === 0) return all.filter((prey) => isNoticed(prey) && this.canStrike(kind, watched.box, prey));
    /** @param {object} entity */
    const isResented = (entity) => this.run.time - (past.grudges.get(entity) ?? -Infinity) < GRUDGE_SECONDS;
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
