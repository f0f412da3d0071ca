// The SETTINGS table that gen/box3mob/plan works out. Units are blocks, ticks and radians.

type Triple = [number, number, number];
/** A point, or the tag of entities. */
type PlaceSetting = Triple | string;
/** Names, each with a number. */
type Counts = [string, number][];
type ClipName = "idle" | "walk" | "attack" | "hurt" | "die";

interface BlowSettings {
  damage: number;
  damageType: string;
  cooldownTicks: number;
  windupTicks: number;
  knockbackPerTick: number;
}

interface RangedSettings extends BlowSettings {
  range: number;
  blocksPerTick: number;
  arc: number;
  keepAway: number;
  mesh: string | null;
  scale: number;
  facingRadians: number;
}

interface KindSettings {
  name: string;
  health: number;
  mesh: string;
  scale: number;
  lift: number;
  blocksPerTick: number;
  radiansPerTick: number;
  melee: (BlowSettings & { reach: number }) | null;
  ranged: RangedSettings | null;
  lunge: { afterTicks: number; range: number; blocksPerTick: number; windupTicks: number } | null;
  blast: (BlowSettings & { radius: number }) | null;
  /** Beyond this gap from a target, no attack can begin. */
  fightingGap: number;
  /** A motion's name, or meshes to show in turn. */
  clips: Partial<Record<ClipName, string | string[]>>;
  frameTicks: number;
  sounds: Partial<Record<"notice" | "attack" | "hurt" | "die", string>>;
  ring: {
    standoff: number;
    spreadRadians: number;
    scatterRadians: number;
    maxAttackers: number | null;
    slotX: number[];
    slotZ: number[];
  };
  facingRadians: number;
  tags: string[];
  half: Triple;
  mass: number;
  /** An index into `ways`. */
  way: number;
  targets: string;
  followRange: number;
  mustSee: boolean;
  memoryTicks: number;
  alertRange: number;
  wanderRange: number;
  patrol: PlaceSetting[];
  leashRange: number | null;
  trappedTicks: number | null;
  breakTicks: Counts;
  phases: { belowFraction: number; say: string | null; summon: Counts; changes: Partial<KindSettings> }[];
}

interface WaySettings {
  /** The free cells that the body needs along x, y and z. */
  cells: Triple;
  climb: number;
  drop: number;
  leap: number;
  water: "avoid" | "wade" | "swim";
  wadeDepth: number;
  weights: Record<"straight" | "diagonal" | "up" | "down" | "leap" | "water" | "waterDiagonal", number>;
  /** The least weight of one block of progress. */
  estimate: Record<"axis" | "diagonal" | "rise" | "fall", number>;
  /** The weight of one unit of a distance table. */
  unit: number;
  /** How many units more a block up costs than a block down; null unless every move can be taken back. */
  mirrorUnits: number | null;
  costs: Counts;
  forbidden: string[];
  breaks: Counts;
}

interface SpawnerSettings {
  kind: string;
  places: PlaceSetting[];
  become: boolean;
  cap: number;
  respawnTicks: number | null;
  range: number | null;
}

interface WavesSettings {
  name: string;
  places: PlaceSetting[];
  rounds: Counts[];
  endless: boolean;
  growth: Record<"count" | "health" | "damage", number>;
  cap: number;
  pauseTicks: number;
  autostart: boolean;
  defend: { tag: string; health: number } | null;
  patienceTicks: number;
}

interface PlayersSettings {
  health: number;
  respawnTicks: number | null;
  attack: { damage: number; reach: number; cooldownTicks: number } | null;
}

/** `high` is the first cell beyond the box. */
interface CellBox {
  low: Triple;
  high: Triple;
}

interface Settings {
  kinds: KindSettings[];
  ways: WaySettings[];
  spawners: SpawnerSettings[];
  waves: WavesSettings[];
  safeZones: CellBox[];
  players: PlayersSettings | null;
  budget: number;
  messages: Record<string, string>;
}
