// A scripted player: it presses the keys, and the engine gives it a real player's speed and jump.

import { bearing, cellBox, cellsOf, distance, feetOf, flatDistance, gapBetween, toPoint } from "./geometry.mjs";
import { Hands } from "./hands.mjs";
import { isNamed, TICK_SECONDS } from "./run.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {PlayerPlan, Vector, Watched} from "./trial.js" */

/** Blocks a tick. A walker has arrived when another step would take it further off. */
const STRIDE = { walk: 0.395, run: 0.732, crouch: 0.178 };
const ENDLESS_HEALTH = 2e6;
const EYE_HEIGHT = 1.8;
/** Ticks of pressing forward to no effect before a walker jumps. */
const BLOCKED_TICKS = 2;
const KITE_DIRECTIONS = 24;
/** How far ahead a kiting player looks for walls and edges, in blocks. */
const KITE_FORESIGHT = 6;

/** @param {Watched} watched */
const isAlly = ({ monster }) => monster.team === "players";
/** An ally is spared unless it is named. @param {Watched} watched @param {string | null} who */
const isFoe = (watched, who) => (who === null ? !isAlly(watched) : isNamed(watched, who));

export class ScriptedPlayer {
  #waypoint = 0;
  #blockedTicks = 0;
  #standsUntil = 0;
  #next = { jump: 0, fight: 0, build: 0 };
  #feet;
  #plan;
  #run;

  /** @param {PlayerPlan} plan @param {Run} run */
  constructor(plan, run) {
    this.#plan = plan;
    this.#run = run;
    this.#feet = plan.at;
    const hp = plan.health ?? ENDLESS_HEALTH;
    this.puppet = run.engine.addPlayer({ name: plan.name, position: toPoint(plan.at), enableDamage: true, hp });
    this.puppet.entity.maxHp = hp;
    this.hands = new Hands(plan, this.puppet, run);
    this.puppet.move(0, 0, plan.gait);
    if (plan.fly) this.puppet.fly(0, 0, 0);
    run.players.set(plan.name, this.puppet);
    // The usual sword of a map: a click handler.
    run.world.onClick(
      /** @param {any} event */ ({ entity, clicker }) => {
        if (clicker === this.puppet.entity) this.#strike(entity);
      },
    );
  }

  /** Sets off on another route, at once. @param {Vector[]} walk @param {PlayerPlan["gait"] | null} gait */
  reroute(walk, gait) {
    this.#plan = { ...this.#plan, walk, gait: gait ?? this.#plan.gait, loop: false, wait: 0 };
    this.#waypoint = 0;
  }

  act() {
    const plan = this.#plan;
    const { entity } = this.puppet;
    if (!this.#run.players.has(plan.name)) return;
    if (plan.health === null) entity.hp = entity.maxHp = ENDLESS_HEALTH;
    this.hands.act();
    if (this.#run.time < plan.time + plan.wait || !(entity.hp > 0)) return;
    const feet = feetOf(this.#box());
    this.#blockedTicks = flatDistance(feet, this.#feet) < 0.05 ? this.#blockedTicks + 1 : 0;
    this.#feet = feet;
    if (this.#run.time < this.#standsUntil) this.#press(null);
    else if (plan.walk) this.#walk(plan.walk);
    else if (plan.fly) this.#fly(plan.fly);
    else if (plan.circle) this.#circle(plan.circle);
    else if (plan.kite) this.#kite(plan.kite);
    if (plan.jump && this.#isDue("jump", plan.jump)) this.puppet.jump();
    if (plan.fight) this.#fight(plan.fight);
    if (plan.build && this.#isDue("build", plan.build.every)) this.#build(plan.build);
  }

  #box() {
    return this.#run.engine.boxOf(this.puppet.entity);
  }

  /** @param {"jump" | "fight" | "build"} deed @param {number} every */
  #isDue(deed, every) {
    const late = this.#run.time - this.#next[deed];
    if (late < 0) return false;
    this.#next[deed] = (late < TICK_SECONDS ? this.#next[deed] : this.#run.time) + every;
    return true;
  }

  /** @param {Vector[]} route @param {(point: Vector) => boolean} isReached @returns {Vector | undefined} */
  #nextPoint(route, isReached) {
    if (this.#waypoint < route.length && isReached(route[this.#waypoint])) this.#waypoint++;
    if (this.#plan.loop) this.#waypoint %= route.length;
    return route[this.#waypoint];
  }

  /** @param {number | null} heading null stops */
  #press(heading) {
    if (heading === null) this.#blockedTicks = 0;
    else if (this.#blockedTicks > BLOCKED_TICKS && this.#facesBlock(heading) && this.puppet.grounded())
      this.puppet.jump();
    const [x, z] = heading === null ? [0, 0] : [Math.cos(heading), Math.sin(heading)];
    this.puppet.move(x, z, this.#plan.gait);
  }

  /** @param {number} heading */
  #facesBlock(heading) {
    const step = [0.3 * Math.cos(heading), 0, 0.3 * Math.sin(heading)];
    const [lo, hi] = Object.values(this.#box()).map((corner) => corner.map((value, axis) => value + step[axis]));
    return [...cellsOf({ lo, hi }, 0.02)].some((cell) => this.#run.isSolid(cell));
  }

  /** @param {Vector[]} route */
  #walk(route) {
    const point = this.#nextPoint(route, (end) => flatDistance(end, this.#feet) <= 0.75 * STRIDE[this.#plan.gait]);
    this.#press(point ? bearing(this.#feet, point) : null);
  }

  /** @param {Vector[]} route */
  #fly(route) {
    const feet = this.#feet;
    const point = this.#nextPoint(route, (end) => distance(end, feet) < 0.05) ?? feet;
    const share = Math.min(1, STRIDE[this.#plan.gait] / distance(point, feet));
    this.puppet.fly(...point.map((value, axis) => (value - feet[axis]) * share));
  }

  /** @param {{around: Vector, radius: number}} circle */
  #circle({ around, radius }) {
    const angle = bearing(around, this.#feet) + Math.min(1, STRIDE[this.#plan.gait] / radius);
    const ahead = [around[0] + radius * Math.cos(angle), 0, around[2] + radius * Math.sin(angle)];
    this.#press(bearing(this.#feet, ahead));
  }

  /** Backs away when the nearest monster is within `gap`, curving off before a wall or an edge. @param {number} gap */
  #kite(gap) {
    const threat = this.#nearest(null);
    if (!threat || gapBetween(threat.box, this.#box()) >= gap) return this.#press(null);
    const away = bearing(threat.feet, this.#feet);
    let best = { heading: away, score: -Infinity };
    for (let index = 0; index < KITE_DIRECTIONS; index++) {
      const turn = (2 * Math.PI * index) / KITE_DIRECTIONS;
      const score = 0.6 * Math.cos(turn) + (2 * this.#freeRun(away + turn)) / KITE_FORESIGHT;
      if (score > best.score) best = { heading: away + turn, score };
    }
    return this.#press(best.heading);
  }

  /** Blocks of level, open ground along a heading. @param {number} heading */
  #freeRun(heading) {
    const [x, y, z] = this.#feet;
    let length = 0.5;
    for (; length < KITE_FORESIGHT; length += 0.5) {
      /** @param {number} height */
      const solidAt = (height) =>
        this.#run.isSolid([x + length * Math.cos(heading), y + height, z + length * Math.sin(heading)]);
      if (!solidAt(-0.5) || solidAt(0.5) || solidAt(1.5)) break;
    }
    return length;
  }

  /** @param {string | null} who */
  #nearest(who) {
    const box = this.#box();
    /** @type {Watched | undefined} */
    let nearest;
    let least = Infinity;
    for (const watched of this.#run.living) {
      const gap = isFoe(watched, who) ? gapBetween(watched.box, box) : Infinity;
      if (gap < least) [nearest, least] = [watched, gap];
    }
    return nearest;
  }

  /** @param {NonNullable<PlayerPlan["fight"]>} fight */
  #fight({ weapon, range, every, who }) {
    const foe = this.#nearest(who);
    if (!foe || gapBetween(foe.box, this.#box()) > range || !this.#isDue("fight", every)) return;
    // At the head, which shows over an edge when the middle does not.
    const aim = [foe.feet[0], 0.2 * foe.box.lo[1] + 0.8 * foe.box.hi[1], foe.feet[2]];
    if (weapon === "click") return void this.puppet.click(toPoint(aim));
    // The usual gun of a map: a ray.
    const { api } = this.#run.engine;
    const Vector3 = api.GameVector3 ?? api.Box3Vector3;
    const eye = new Vector3(this.#feet[0], this.#feet[1] + EYE_HEIGHT, this.#feet[2]);
    const options = { ignoreFluid: true, ignoreSelector: "player" };
    this.#strike(this.#run.world.raycast(eye, new Vector3(...aim).sub(eye), options).hitEntity);
  }

  /** @param {any} entity */
  #strike(entity) {
    const { fight } = this.#plan;
    const struck = this.#run.watched.get(entity);
    if (!fight || !struck || (isAlly(struck) && !isFoe(struck, fight.who))) return;
    if (fight.stands) this.#standsUntil = this.#run.time + 2 * fight.every;
    if (fight.damage) entity.hurt(fight.damage, { attacker: this.puppet.entity, damageType: fight.weapon });
  }

  /** Sets the first block in range that is not as planned and has nobody in it. @param {NonNullable<PlayerPlan["build"]>} build */
  #build({ boxes, range }) {
    const { engine, voxels, living, players } = this.#run;
    const own = this.#box();
    const bodies = [
      ...living.map(({ box }) => box),
      ...[...players.values()].map(({ entity }) => engine.boxOf(entity)),
    ];
    for (const box of boxes) {
      for (const cell of cellsOf(box)) {
        if (voxels.getVoxel(...cell) === voxels.id(box.block) || gapBetween(cellBox(cell), own) > range) continue;
        const inner = { lo: cell.map((value) => value + 0.02), hi: cell.map((value) => value + 0.98) };
        if (bodies.every((body) => gapBetween(body, inner) > 0)) return void voxels.setVoxel(...cell, box.block);
      }
    }
  }
}
