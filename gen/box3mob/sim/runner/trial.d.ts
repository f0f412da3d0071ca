// The data that scenario/trial.py sends, and the run that checks and observers watch.

/** x, y, z. Times are in seconds from the start of the run. */
export type Vector = number[];
export interface Bounds {
  lo: Vector;
  hi: Vector;
}
export interface Box extends Bounds {
  block: string;
}

export interface Spawn {
  kind: string;
  name: string | null;
  at: Vector;
  count: number;
  time: number;
  go_to: Vector | null;
  level: number | null;
  owner: string | null;
}

export interface Prop {
  at: Vector;
  name: string | null;
  tags: string[];
  mesh: string | null;
  size: Vector | null;
  collides: boolean;
  health: number | null;
}

export interface PlayerPlan {
  name: string;
  at: Vector;
  health: number | null;
  time: number;
  wait: number;
  gait: "walk" | "run" | "crouch";
  walk: Vector[] | null;
  fly: Vector[] | null;
  loop: boolean;
  circle: { around: Vector; radius: number } | null;
  kite: number | null;
  jump: number | null;
  fight: { weapon: "click" | "shot"; damage: number; range: number; every: number; who: string | null; stands: boolean } | null;
  build: { boxes: Box[]; range: number; every: number } | null;
  answers: (string | null)[];
}

/** Who clicks, and at what. */
export interface Aim {
  player: string | null;
  target: string | null;
  at: Vector | null;
}

/** What ends a run whatever it expects. `always` is a key of `ALWAYS` in scenario/outcome.py. */
export interface Mishap {
  always: string;
  found: unknown;
  culprit?: Watched;
}

export interface Action {
  time: number;
  every: number | null;
  when: string | null;
  fill: Box | null;
  teleport: { to: Vector; player: string | null } | null;
  walk: { to: Vector[]; gait: PlayerPlan["gait"] | null; player: string | null } | null;
  click: Aim | null;
  right_click: Aim | null;
  interact: { target: string; player: string | null } | null;
  leave: string | null;
  run: string | null;
}

/** The other fields are those of its class in scenario/checks.py, with an area as `lo` and `hi`. */
export interface Check extends Bounds {
  check: string;
  goal: boolean;
  who: string | null;
  after: number;
  [setting: string]: any;
}

export interface Shot {
  range: number;
  speed: number;
  arc: number;
  keep_away: number;
  damage_type: string;
}

/** A kind of monster, from scenario/kinds.py. The fields without a comment are its settings. */
export interface Kind {
  /** Of its proxy. */
  size: Vector;
  /** The whole blocks that its hitbox takes. */
  cells: Vector;
  speed: number;
  turn_rate: number;
  follow_range: number;
  must_see: boolean;
  memory: number;
  leash: number | null;
  targets: string[];
  fly: boolean;
  swims: boolean;
  altitude: number;
  climb: number;
  drop: number;
  leap: number;
  /** The ids of the blocks that it will not, or would rather not, walk on. */
  avoids: number[];
  spread: number;
  slot_width: number;
  max_attackers: number | null;
  melee: { reach: number } | null;
  ranged: Shot | null;
  /** Its skills' too. */
  shots: Shot[];
  /** The damage types of hits that need no line from its body. */
  indirect_types: string[];
  /** A gap that its blows surely cross. */
  standoff: number;
  /** Seconds from one attack to the next, at best. */
  period: number;
  /** Seconds to turn round, wind up and land an attack. */
  first_strike: number;
  /** Seconds without a hit after which it is no longer fighting. */
  longest_pause: number;
  /** Whether any of its attacks has knock-back. */
  throws: boolean;
  /** Whether any of its attacks slows or stuns. */
  hinders: boolean;
  team: string;
  /** Whether it hunts all that it could see, and only with `melee`, `ranged`, `lunge` and `blast`. */
  is_predictable: boolean;
  has_phases: boolean;
}

export interface Trial {
  number: number;
  terrain: number;
  editor: "arena" | "old";
  physics: { gravity: number; air_friction: number };
  skip_every: number | null;
  seed: number;
  meshes: Record<string, import("../engine/sim.mjs").Mesh>;
  sounds: string[];
  facings: Record<string, string>;
  kinds: Record<string, Kind>;
  safe_zones: Bounds[];
  /** A map file's entities, as for `createEntity`. */
  placed: Record<string, unknown>[];
  entities: Prop[];
  script: string | null;
  monsters: Spawn[];
  only_listed: boolean;
  prepared: boolean;
  is_course?: boolean;
  players: PlayerPlan[];
  actions: Action[];
  checks: Check[];
}

/** A monster as the engine has it. Once it is no longer `alive`, the rest keeps its last values. */
export interface Watched {
  /** The script's own object. */
  monster: any;
  kind: string;
  name: string;
  box: Bounds;
  feet: Vector;
  alive: boolean;
  killed: boolean;
  /** Where `go_to` sent it. */
  order?: Vector;
}

export interface Hit {
  time: number;
  attacker: Watched;
  victim: any;
  damage: number;
  type: string;
}

/** What a check sees in one tick. `found` is what it measured; `nobody` says that it had no monster to look at. */
export interface Verdict {
  holds: boolean;
  found?: unknown;
  culprit?: Watched;
  nobody?: boolean;
  /** Which of the check's `CASES` words the failure. */
  case?: string;
  /** A rule with no `until` keeps the run going while it waits to see something through. */
  pending?: boolean;
}

/** Called as the check's time begins. The function that it returns is called after every tick from then on. */
export type Judge = (check: Check, run: import("./run.mjs").Run) => (isOver?: boolean) => Verdict;

export interface Observer {
  tick(): void;
  finish(): unknown;
}
