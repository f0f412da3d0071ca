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
}

export interface Action {
  time: number;
  every: number | null;
  fill: Box | null;
  teleport: { to: Vector; player: string | null } | null;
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
  /** A map file's entities, as for `createEntity`. */
  placed: Record<string, unknown>[];
  entities: Prop[];
  script: string | null;
  monsters: Spawn[];
  only_listed: boolean;
  prepared: boolean;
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
}

/** Called as the check's time begins. The function that it returns is called after every tick from then on. */
export type Judge = (check: Check, run: import("./run.mjs").Run) => () => Verdict;

export interface Observer {
  tick(): void;
  finish(): unknown;
}
