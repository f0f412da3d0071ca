// box3mob 0.1.0
// Types for the script of the same name. Each build writes this file again.

declare namespace Box3Mob {
  /** The monsters of the config. */
  type Kind =
    | "zombie";

  /** In blocks. A monster's position is that of its feet. */
  interface Position {
    x: number;
    y: number;
    z: number;
  }

  /** A GameEntity or a Box3Entity: the two editors name the class differently. */
  type Entity = any;

  interface Monster {
    readonly kind: Kind;
    /** The visible model, which carries the tags, the health bar and the death. */
    readonly entity: Entity;
    /** The invisible proxy that collides. It never rotates. */
    readonly body: Entity;
    hp: number;
    readonly position: Position;
    readonly target: Entity | null;
    /** A word such as "idle", "chase", "wait" or "attack". */
    readonly state: string;
    remove(): void;
    goTo(position: Position): void;
    setTarget(target: Entity | null): void;
    /** Multiplies its speed by `factor` for a time. */
    slow(factor: number, seconds: number): void;
    stun(seconds: number): void;
    /** Throws it with a velocity in blocks a second. */
    knockBack(velocity: Position): void;
    /** What it is doing and why. `heading` is in radians. */
    inspect(): { state: string; reason: string; heading: number; route: Position[]; slot: Position | null };
  }

  interface Events {
    spawn: { monster: Monster };
    target: { monster: Monster; target: Entity | null };
    /** Before a monster deals or takes damage. Change `damage`, or call `cancel`. */
    damage: {
      monster: Monster;
      victim: Entity;
      attacker: Entity | null;
      damage: number;
      damageType: string;
      cancel(): void;
    };
    attack: { monster: Monster; target: Entity; damage: number; damageType: string };
    hurt: { monster: Monster; attacker: Entity | null; damage: number; damageType: string };
    die: { monster: Monster; attacker: Entity | null; damageType: string };
    remove: { monster: Monster };
    arrive: { monster: Monster; position: Position };
    unreachable: { monster: Monster; position?: Position; target?: Entity };
    stuck: { monster: Monster; reason: string; removed: boolean };
    reset: { monster: Monster };
    phase: { monster: Monster; phase: number };
    break: { monster: Monster; position: Position; block: number };
    waveStart: { name: string; wave: number; count: number };
    waveEnd: { name: string; wave: number };
    wavesDone: { name: string; wave: number };
  }

  interface Waves {
    start(): void;
    stop(): void;
    /** Also restores the blocks that monsters broke. */
    reset(): void;
    readonly wave: number;
    readonly running: boolean;
    readonly left: number;
  }

  interface Route {
    /** Whole cells, one move apart, both ends included. For a wide body, the footprint's lowest x and z. */
    cells: Position[];
    /** In step weights. */
    cost: number;
  }

  interface Stats {
    /** How many are alive. */
    monsters: number;
    /** False while the map is being prepared. */
    ready: boolean;
    [count: string]: number | boolean;
  }

  /** Gives null when the entity quota or the terrain leaves no room. */
  function spawn(kind: Kind, position: Position): Monster | null;
  function list(): Monster[];
  function clear(): void;
  function pause(): void;
  function resume(): void;
  function on<Name extends keyof Events>(event: Name, handler: (event: Events[Name]) => void): { cancel(): void };
  /** The cost is least with `exact`, and otherwise within 5% of that. Throws before the first tick. */
  function findPath(kind: Kind, from: Position, to: Position, options?: { exact?: boolean }): Route | null;
  /** The points that its feet head for along `cells`, or null if it cannot stand on one of them. */
  function smoothPath(kind: Kind, cells: Position[]): Position[] | null;
  function stats(): Stats;
}

export = Box3Mob;
