// A player: `entity.player` for scripts, and a puppet for the host to steer with a player's real speeds and jump.
import { Dialogs } from "./dialogs.mjs";
import { Emitter } from "./events.mjs";
import { complete } from "./members.mjs";
import { raycast } from "./rays.mjs";
import { addRecord } from "./record.mjs";
import { Bounds3 } from "./vector.mjs";

/** @import {Point} from "./facts.mjs" */
/** @typedef {"walk" | "run" | "crouch"} Gait */
/** @typedef {{name?: string, position: Point, enableDamage?: boolean, hp?: number}} PlayerOptions `position` is the feet. */

const HALF = [0.45, 1.1, 0.45];
/** From the box's centre up to where clicks start. Assumed. */
const EYE_HEIGHT = 0.7;
/** The part of a push that an idle player keeps each tick, fitted to how fast measured bodies shove one. */
const IDLE_SLIDE = 0.78;
const TOP_FACE = 3;

const SETTINGS = {
  scale: 1,
  spectator: false,
  invisible: false,
  canFly: false,
  muted: false,
  walkSpeed: 0.22,
  walkAcceleration: 0.19,
  runSpeed: 0.4,
  runAcceleration: 0.35,
  crouchSpeed: 0.1,
  crouchAcceleration: 0.09,
  jumpPower: 0.96,
  doubleJumpPower: 0.9,
  flySpeed: 2,
  flyAcceleration: 2,
  swimSpeed: 0.4,
  swimAcceleration: 0.1,
  jumpSpeedFactor: 0.85,
  jumpAccelerationFactor: 0.55,
  disableInputDirection: "none",
  reverseInputDirection: "none",
};

export class Player {
  dead = false;
  #heading = [0, 0];
  /** @type {Gait} */
  #gait = "walk";
  #facing = [1, 0, 0];
  #stopping = false;
  #jumpPressed = false;
  /** Jumps since it last stood. */
  #jumps = 0;
  /** @type {number[] | null} */
  #flight = null;
  #sim;
  #record;
  #events;

  /** @param {import("./sim.mjs").Sim} sim @param {PlayerOptions} options */
  constructor(sim, { name = `player${sim.players.size + 1}`, position, enableDamage = false, hp = 100 }) {
    const centre = [position.x, position.y + HALF[1], position.z];
    const record = addRecord(sim, { position: centre, bounds: HALF, mass: 1.75, friction: 0.1 });
    record.player = this;
    record.listed = false;
    this.#sim = sim;
    this.#record = record;
    this.#events = new Emitter(sim);
    this.entity = Object.assign(record.entity, { enableDamage, hp, maxHp: Math.max(hp, 100) });
    this.dialogs = new Dialogs(sim, this.entity);
    const { nx, ny, nz } = sim.grid;
    const members = {
      ...SETTINGS,
      spawnPoint: sim.vector(centre),
      movementBounds: new Bounds3(sim.vector([-50, -50, -50]), sim.vector([nx + 51, ny + 51, nz + 51])),
      forceRespawn: () => this.#respawn(),
      /** @param {string} text */
      directMessage: (text) => sim.journal.effect("say", this.entity, text),
      /** @param {unknown} spec */
      sound: (spec) => sim.playSound(spec, this.entity),
      /** @param {unknown} params */
      dialog: (params) => this.dialogs.open(params),
      cancelDialogs: () => this.dialogs.cancelAll(),
      kick: () => this.leave(),
    };
    /** @type {Record<string, () => unknown>} */
    const getters = {
      name: () => name,
      userId: () => String(record.uid),
      userKey: () => `key${record.uid}`,
      dead: () => this.dead,
      facingDirection: () => sim.vector(this.#facing),
      cameraYaw: () => Math.atan2(this.#facing[2], this.#facing[0]),
      cameraPitch: () => 0,
      walkState: () => (this.#isWalking() ? this.#allowedGait() : ""),
      moveState: () => this.#moveState(),
    };
    for (const button of ["action0", "action1", "crouch", "jump", "walk"]) {
      getters[`${button}Button`] = () => button === this.#gait && (button === "crouch" || this.#isWalking());
    }
    /** What scripts see as `entity.player`. */
    this.facade = complete(sim, "player", members, getters, this.#events);
    sim.players.add(this);
  }

  /** Holds a direction until the next call; (0, 0) stops, and may stay crouched. @param {number} dirX @param {number} dirZ @param {Gait} [gait] */
  move(dirX, dirZ, gait = "walk") {
    if (!["walk", "run", "crouch"].includes(gait))
      throw new RangeError(`gait must be walk, run or crouch, got ${gait}`);
    const length = Math.hypot(dirX, dirZ);
    this.#stopping = length === 0 && (this.#stopping || this.#isWalking() || this.#flight !== null);
    this.#heading = length > 0 ? [dirX / length, dirZ / length] : [0, 0];
    if (length > 0) this.#facing = [this.#heading[0], 0, this.#heading[1]];
    this.#gait = gait;
    this.#flight = null;
  }

  /** Jumps in the next step; in the air this is the double jump. */
  jump() {
    this.#jumpPressed = true;
  }

  /** Holds a velocity in blocks per tick, free of gravity, until `move`. @param {number[]} velocity */
  fly(...velocity) {
    this.#flight = velocity;
  }

  /** @param {Point} feet */
  teleport({ x, y, z }) {
    const { body, shown } = this.#record;
    body.centre.set([x, y + body.half[1], z]);
    body.velocity.fill(0);
    // Scripts see it at once, and it does not count as a write of theirs.
    for (let a = 0; a < 3; a++) shown.position[a] = body.centre[a];
    this.entity.position = this.#sim.vector(body.centre);
  }

  /** Aims at an entity's box or at a point, and returns the ray; null if the button is off. @param {any} target */
  click(target, button = "action0") {
    if (!this.facade[button === "action0" ? "enableAction0" : "enableAction1"]) return null;
    const sim = this.#sim;
    const { entity } = this;
    const position = sim.vector(this.#record.body.centre);
    const eye = position.add({ x: 0, y: EYE_HEIGHT, z: 0 });
    const box = sim.recordOf.get(target)?.body;
    const ray = raycast(sim, eye, eye.towards(box ? sim.vector(box.centre) : target), {}, this.#record);
    sim.raise("Press", this.#events, { entity, position, button, pressed: true, raycast: ray });
    const struck = sim.recordOf.get(ray.hitEntity);
    if (struck) {
      const fields = { clicker: entity, button, distance: ray.distance, clickerPosition: position, raycast: ray };
      sim.raise("Click", struck.events, { entity: struck.entity, ...fields });
    }
    sim.raise("Release", this.#events, { entity, position, button, pressed: false, raycast: ray }, sim.tick + 1);
    return ray;
  }

  /** @param {string} message */
  chat(message) {
    this.#sim.raise("Chat", this.#events, { entity: this.entity, message });
  }

  /** Does nothing, and returns false, unless the entity allows it and is in range. @param {any} targetEntity */
  interact(targetEntity) {
    const { entity } = this;
    const isNear = entity.position.distance(targetEntity.position) <= targetEntity.interactRadius;
    if (!targetEntity.enableInteract || targetEntity.destroyed || !isNear) return false;
    this.#sim.raise("Interact", this.#sim.recordOf.get(targetEntity)?.events ?? null, { entity, targetEntity });
    return true;
  }

  leave() {
    this.#record.doomed = true;
    this.#sim.players.delete(this);
  }

  feet() {
    const { centre, half } = this.#record.body;
    // Single precision drops the noise that would put feet on a floor a hair below it.
    return { x: centre[0], y: Math.fround(centre[1] - half[1]), z: centre[2] };
  }

  grounded() {
    const { blocks, blockCount, bodies } = this.#record.body.touches;
    return [...blocks.slice(0, blockCount), ...bodies].some(({ face }) => face === TOP_FACE);
  }

  /** For the engine: applies the held keys before a physics step. */
  drive() {
    const { facade } = this;
    const { body } = this.#record;
    const { velocity } = body;
    for (let a = 0; a < 3; a++) body.half[a] = HALF[a] * facade.scale;
    body.collides = Boolean(this.entity.collides) && !facade.spectator;
    body.gravity = Boolean(this.entity.gravity) && !facade.spectator && !this.#flight;
    if (this.grounded()) this.#jumps = 0;
    if (this.#flight && !this.dead) velocity.set(this.#flight);
    else this.#walk(velocity);
    if (this.#jumpPressed && !this.dead && facade.enableJump) {
      const second = !this.grounded();
      if (!second || (this.#jumps < 2 && facade.enableDoubleJump)) {
        velocity[1] = second ? facade.doubleJumpPower : facade.jumpPower;
        this.#jumps = second ? 2 : 1;
      }
    }
    this.#jumpPressed = false;
    this.#stopping = false;
    if (!facade.movementBounds.contains(this.#sim.vector(body.centre))) {
      body.centre.set([facade.spawnPoint.x, facade.spawnPoint.y, facade.spawnPoint.z]);
      velocity.fill(0);
    }
  }

  /** The speed setting caps what is carried over, and the acceleration comes on top. @param {Float64Array} velocity */
  #walk(velocity) {
    const walking = this.#isWalking();
    const gait = this.#allowedGait();
    const carried = Math.min(1, this.facade[`${gait}Speed`] / Math.hypot(velocity[0], velocity[2])) || 0;
    const kept = walking ? carried : this.#stopping ? 0 : IDLE_SLIDE;
    const gained = walking ? this.facade[`${gait}Acceleration`] : 0;
    velocity[0] = kept * velocity[0] + gained * this.#heading[0];
    velocity[2] = kept * velocity[2] + gained * this.#heading[1];
  }

  #isWalking() {
    const isPressing = this.#heading[0] !== 0 || this.#heading[1] !== 0;
    return isPressing && !this.dead && this.facade.disableInputDirection !== "both";
  }

  /** The old editor cannot forbid crouching. */
  #allowedGait() {
    return this.#gait === "crouch" && this.#sim.editor === "arena" && !this.facade.enableCrouch ? "walk" : this.#gait;
  }

  #moveState() {
    if (this.#flight) return "fly";
    if (this.grounded()) return "ground";
    return this.#record.body.touches.fluid ? "swim" : ["fall", "jump", "jump2"][this.#jumps];
  }

  #respawn() {
    const { entity } = this;
    entity.hp = entity.maxHp;
    entity.position.copy(this.facade.spawnPoint);
    this.#sim.raise("Respawn", this.#events, { entity });
  }
}
