// box3mob 0.1.0 (checksum fcdb838f6d33)
// 同名脚本的类型声明。每次生成脚本都会重写这个文件。

declare namespace Box3Mob {
  /** The monsters of the config. */
  type Kind =
    | "mage";

  /** In blocks. A monster's position is that of its feet. */
  interface Position {
    x: number;
    y: number;
    z: number;
  }

  /** A GameEntity or a Box3Entity: the two editors name the class differently. */
  type Entity = any;

  type State =
    "idle" | "walk" | "chase" | "search" | "wait" | "attack" | "break" | "open" |
    "retreat" | "return" | "stunned" | "dead" | "removed";

  /** As in the config. Times are in seconds, and poison's damage is for each second. */
  interface Effects {
    slow?: boolean | { factor?: number; time?: number };
    poison?: boolean | { damage?: number; time?: number };
    stun?: boolean | { time?: number };
  }

  interface Monster {
    readonly kind: Kind;
    /** The visible model, which carries the tags, the health bar and the death. */
    readonly entity: Entity;
    /** The invisible proxy that collides, though not with other monsters. It never rotates. */
    readonly body: Entity;
    /** The monster that called it up. */
    readonly summoner: Monster | null;
    /** The player whom it follows and defends. */
    readonly owner: Entity | null;
    readonly team: string;
    readonly level: number;
    /** At most 8,000,000. */
    hp: number;
    readonly maxHp: number;
    readonly position: Position;
    readonly target: Entity | null;
    readonly state: State;
    /** Takes it out of the map with no death. */
    remove(): void;
    /** It hunts nobody until `arrive` or `unreachable`. If your next order replaces this one, neither is raised. */
    goTo(position: Position): void;
    /** Makes it hunt an entity at any distance. With null it chooses for itself again. */
    setTarget(target: Entity | null): void;
    /** Multiplies its speed by `factor`, from 0 to 4, for a time. The strongest slow holds; 1 or more ends them all. */
    slow(factor: number, seconds: number): void;
    stun(seconds: number): void;
    /** Throws it with a velocity in blocks a second. */
    knockBack(velocity: Position): void;
    /** What it is doing and why. `heading` is in radians. It has a `slot` only round a target that stands. */
    inspect(): {
      state: State;
      reason: string;
      /** The attack that it is winding up. */
      skill: string | null;
      heading: number;
      route: Position[];
      slot: Position | null;
    };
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
    /** A wind-up begins. `skill` is the skill's name, or that of the short form, such as "melee". */
    skill: {
      monster: Monster;
      skill: string;
      type: "melee" | "ranged" | "lunge" | "blast" | "summon" | "heal";
      target: Entity | null;
    };
    attack: { monster: Monster; target: Entity; damage: number; damageType: string; skill: string };
    heal: { monster: Monster; target: Entity; amount: number };
    hurt: { monster: Monster; attacker: Entity | null; damage: number; damageType: string };
    /** `killer` is the player to credit: the attacker, or the attacker's owner. */
    die: { monster: Monster; attacker: Entity | null; killer: Entity | null; damageType: string };
    pickup: { player: Entity; item: string; count: number; position: Position };
    /** Call `cancel` to open the door your own way, or to keep it shut. */
    open: { monster: Monster; door: Entity; cancel(): void };
    /** Call `cancel` to leave the door as it is. */
    shut: { door: Entity; cancel(): void };
    remove: { monster: Monster };
    arrive: { monster: Monster; position: Position };
    /** With `position` after `goTo`, and with `target` in a hunt. */
    unreachable: { monster: Monster; position?: Position; target?: Entity };
    stuck: {
      monster: Monster;
      reason: "fell" | "buried" | "blocked" | "trapped" | "straggler" | "behind" | "lane-closed";
      removed: boolean;
    };
    reset: { monster: Monster };
    phase: { monster: Monster; phase: number };
    break: { monster: Monster; position: Position; block: number };
    waveStart: { name: string; wave: number; count: number };
    waveEnd: { name: string; wave: number };
    wavesDone: { name: string; wave: number };
    wavesLost: { name: string; wave: number };
    leak: { monster: Monster; name: string; lives: number };
  }

  interface Waves {
    start(): void;
    stop(): void;
    /** Also restores the blocks that monsters broke. */
    reset(): void;
    readonly wave: number;
    readonly running: boolean;
    readonly left: number;
    readonly lives: number;
    /** Whether a tower of this kind, or a box of blocks of this size from this corner, would close the lane. */
    wouldClose(position: Position, what?: Kind | [number, number, number]): boolean;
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

  /** Gives null when the entity quota or the terrain leaves no room. An `owner` needs a kind with `team: players`. */
  function spawn(kind: Kind, position: Position, options?: { level?: number; owner?: Entity | null }): Monster | null;
  function list(): Monster[];
  /** The monster whose `entity` or `body` this is. */
  function monsterOf(entity: Entity): Monster | null;
  /** Throws unless an attack of the config has effects, or it says `effects: true`. */
  function applyEffects(victim: Entity | Monster, effects: Effects, attacker?: Entity | Monster | null): void;
  function clearEffects(victim: Entity | Monster): void;
  function effectsOn(victim: Entity | Monster): (keyof Effects)[];
  /** Removes every monster, corpse, shot and drop, and ends every effect. */
  function clear(): void;
  /** Clears, restores broken blocks, and starts spawners and waves anew. */
  function reset(): void;
  function pause(): void;
  function resume(): void;
  function on<Name extends keyof Events>(event: Name, handler: (event: Events[Name]) => void): { cancel(): void };
  /** The cost is least with `exact`, and otherwise within 5% of that. Throws while the map is loading.
   * A flyer's `cells` are the corners of a short route, and need not be whole. */
  function findPath(kind: Kind, from: Position, to: Position, options?: { exact?: boolean }): Route | null;
  /** The points that its feet head for along `cells`, or null if it cannot stand on one of them. */
  function smoothPath(kind: Kind, cells: Position[]): Position[] | null;
  function stats(): Stats;
}

export = Box3Mob;
