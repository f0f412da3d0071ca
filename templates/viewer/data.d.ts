// The data that replay/page.py puts into the page. Frames are ticks, counted from 0.

/** x, y, z; or red, green, blue from 0 to 255. */
type Triple = number[];

/** Whole numbers, as `pack_table` of replay/packing.py writes them. */
interface PackedTable {
  columns: string[];
  rows: number;
  bytes: string;
}
type Table = Record<string, Int32Array>;

interface BlockLook {
  name: string;
  top: Triple;
  side: Triple;
  opacity: number;
  fluid: boolean;
}

interface TerrainData {
  shape: Triple;
  /** Below this corner there is only air. */
  low: Triple;
  /** 16-bit ids at x + sx * (y + sy * z), compressed. */
  blocks: string;
}

interface Actor {
  role: "monster" | "player" | "prop" | "spark" | "drop";
  name: string;
  /** A monster's kind. */
  kind: string;
  team: string;
  colour: Triple;
  size: Triple;
  solid: boolean;
  first: number;
  last: number;
  killed: boolean;
}

/** What a monster is doing. `state` is a key of `states`. */
interface Doing {
  state: string;
  why: string;
}

/** How an actor looks for a while. */
interface Look {
  /** What the engine shows over its head. */
  tag: string;
  /** 0 if it is no monster. */
  level: number;
  /** Keys of `effects`. */
  effects: string[];
  /** A solid entity that has stopped colliding. */
  isOpen: boolean;
}

/** Where a blast is about to land, for as long as the actor `mark` is there. */
interface Ring {
  mark: number;
  centre: Triple;
  radius: number;
}

interface Happening {
  frame: number;
  /** -1 for the whole map. */
  actor: number;
  text: string;
  bad: boolean;
}

interface SceneData {
  title: string;
  verdict: "passed" | "failed" | null;
  notes: string[];
  console: string[];
  terrain: number;
  /** The kind whose safe places and traps are shown first. */
  kind: string | null;
  /** The box that the action takes place in. */
  focus: { low: Triple; high: Triple } | null;
  frames: number;
  actors: Actor[];
  teams: { name: string; colour: Triple }[];
  doings: Doing[];
  looks: Look[];
  rings: Ring[];
  happenings: Happening[];
  /** A row for each frame in which an actor changed, by actor and then by frame. */
  poses: PackedTable;
  /** Points that each name the next, so that routes share their ends. */
  routes: PackedTable;
  /** A heal is a hit with negative damage. */
  hits: PackedTable;
  edits: PackedTable;
}

interface Places {
  /** Rows of cells along x. */
  strips: PackedTable;
  count: number;
  largest: { label: string; at: Triple }[];
}

interface PreviewData {
  tickSeconds: number;
  /** Lengths and health in tables are multiplied by this. */
  grain: number;
  texts: Record<string, string>;
  states: Record<string, { label: string; colour: Triple; rank: number }>;
  effects: Record<string, { label: string; colour: Triple }>;
  colours: Record<string, Triple>;
  blocks: Record<number, BlockLook>;
  terrains: TerrainData[];
  scenes: SceneData[];
  /** By kind. They belong to the terrain of the scenes that have a `kind`. */
  overlays: { kind: string; safe: Places; traps: Places }[];
}
