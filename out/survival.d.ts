// box3mob 0.1.0 (checksum 4e25697912f4)
// 同名脚本的类型声明。每次生成脚本都会重写这个文件。

declare namespace Box3Mob {
  /** The monsters of the config. */
  type Kind =
    | "zombie"
    | "runner"
    | "archer"
    | "miner"
    | "brute";

  /** In blocks. A monster's position is that of its feet. */
  interface Position {
    x: number;
    y: number;
    z: number;
  }

  /** A GameEntity or a Box3Entity: the two editors name the class differently. */
  type Entity = any;

  type State =
    "idle" | "walk" | "chase" | "wait" | "attack" | "break" | "retreat" | "return" | "stunned" | "dead" | "removed";

  interface Monster {
    readonly kind: Kind;
    /** The visible model, which carries the tags, the health bar and the death. */
    readonly entity: Entity;
    /** The invisible proxy that collides, though not with other monsters. It never rotates. */
    readonly body: Entity;
    /** The boss that called it up. */
    readonly summoner: Monster | null;
    /** At most 8,000,000. */
    hp: number;
    readonly position: Position;
    readonly target: Entity | null;
    readonly state: State;
    /** Takes it out of the map with no death. */
    remove(): void;
    /** It hunts nobody until `arrive` or `unreachable`. If your next order replaces this one, neither is raised. */
    goTo(position: Position): void;
    /** Makes it hunt an entity at any distance. With null it chooses for itself again. */
    setTarget(target: Entity | null): void;
    /** Multiplies its speed by `factor`, from 0 to 4, for a time. */
    slow(factor: number, seconds: number): void;
    stun(seconds: number): void;
    /** Throws it with a velocity in blocks a second. */
    knockBack(velocity: Position): void;
    /** What it is doing and why. `heading` is in radians. It has a `slot` only round a target that stands. */
    inspect(): { state: State; reason: string; heading: number; route: Position[]; slot: Position | null };
  }

  interface Events {
    spawn: { monster: Monster };
    target: { monster: Monster; target: Entity | null };
    /** Before a monster deals or takes damage. Change `damage`, or call `cancel`. */
    damage: {
      readonly monster: Monster;
      readonly victim: Entity;
      readonly attacker: Entity | null;
      damage: number;
      readonly damageType: string;
      cancel(): void;
    };
    attack: { monster: Monster; target: Entity; damage: number; damageType: string };
    hurt: { monster: Monster; attacker: Entity | null; damage: number; damageType: string };
    die: { monster: Monster; attacker: Entity | null; damageType: string };
    remove: { monster: Monster };
    arrive: { monster: Monster; position: Position };
    /** With `position` after `goTo`, and with `target` in a hunt. */
    unreachable: { monster: Monster; position?: Position; target?: Entity };
    stuck: { monster: Monster; reason: "fell" | "buried" | "blocked" | "trapped" | "straggler"; removed: boolean };
    reset: { monster: Monster };
    phase: { monster: Monster; phase: number };
    break: { monster: Monster; position: Position; block: number };
    waveStart: { name: string; wave: number; count: number };
    waveEnd: { name: string; wave: number };
    wavesDone: { name: string; wave: number };
    wavesLost: { name: string; wave: number };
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
    searches: number;
    failedSearches: number;
    /** Known to be hopeless without a search. */
    refusedSearches: number;
    /** Monsters that are waiting for a route. */
    queued: number;
    /** Steps of route finding: so far, in the last tick, and the most for one tick. */
    work: number;
    workLastTick: number;
    budget: number;
    /** Memory that navigation takes. */
    bytes: number;
  }

  /** Gives null when the entity quota or the terrain leaves no room. */
  function spawn(kind: Kind, position: Position): Monster | null;
  function list(): Monster[];
  /** The monster whose `entity` or `body` this is. */
  function monsterOf(entity: Entity): Monster | null;
  /** Removes every monster, corpse and shot. */
  function clear(): void;
  /** Clears, restores broken blocks, and starts spawners and waves anew. */
  function reset(): void;
  function pause(): void;
  function resume(): void;
  function on<Name extends keyof Events>(event: Name, handler: (event: Events[Name]) => void): { cancel(): void };
  /** The cost is least with `exact`, and otherwise within 5% of that. Throws while the map is loading. */
  function findPath(kind: Kind, from: Position, to: Position, options?: { exact?: boolean }): Route | null;
  /** The points that its feet head for along `cells`, or null if it cannot stand on one of them. */
  function smoothPath(kind: Kind, cells: Position[]): Position[] | null;
  function stats(): Stats;
  function waves(name?: "night"): Waves;
}

export = Box3Mob;
