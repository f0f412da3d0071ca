// The SETTINGS table that gen/box3mob/plan works out. Units are blocks, ticks and radians.

type Triple = [number, number, number];
/** A point, or the tag of entities. */
type PlaceSetting = Triple | string;
/** Names, each with a number. */
type Counts = [string, number][];
type ClipName = "idle" | "walk" | "attack" | "hurt" | "die";

/** In seconds, as the map's code gives them too. */
interface EffectSettings {
  slow?: { factor: number; time: number };
  poison?: { damage: number; time: number };
  stun?: { time: number };
}

/** Shares of a monster's health. */
interface HealthBand {
  belowFraction: number;
  aboveFraction: number;
}

/** How it fights while its health rules out some of its attacks. */
interface StanceSettings extends HealthBand {
  unused: string[];
  changes: Pick<KindSettings, "melee" | "ranged" | "isArmed" | "ring">;
}

interface AttackSettings extends HealthBand {
  name: string;
  type: string;
  /** The widest gap at which it begins. */
  reach: number;
  cooldownTicks: number;
  windupTicks: number;
  minRange: number;
  clip: string | string[] | null;
  sound: string | null;
}

interface BlowSettings extends AttackSettings {
  damage: number;
  damageType: string;
  knockbackPerTick: number;
  effects: EffectSettings | null;
}

interface RangedSettings extends BlowSettings {
  blocksPerTick: number;
  arc: number;
  /** It is not fired at a target within reach of a blow. */
  yieldsToBlows: boolean;
  /** By how much each shot is turned from the aim. */
  fanRadians: number[];
  mesh: string | null;
  scale: number;
  facingRadians: number;
}

interface LungeSettings extends BlowSettings {
  /** The melee attack that it ends in. */
  blow: { name: string; reach: number };
  afterTicks: number;
  blocksPerTick: number;
}

interface BlastSettings extends BlowSettings {
  radius: number;
  isAtTarget: boolean;
}

interface SummonSettings extends AttackSettings {
  monsters: Counts;
  cap: number;
}

interface HealSettings extends AttackSettings {
  amount: number;
}

/** The least and the most. */
type Span = [number, number];

interface DropSettings {
  item: string;
  mesh: string | null;
  scale: number;
  chance: number;
  count: Span;
  ticks: number;
}

interface KindSettings {
  name: string;
  health: number;
  mesh: string;
  scale: number;
  lift: number;
  blocksPerTick: number;
  radiansPerTick: number;
  /** Shown over its head. */
  label: string | null;
  attacks: AttackSettings[];
  /** How near it has to come for its blows, and for its attacks from afar. */
  melee: { reach: number } | null;
  ranged: { range: number; keepAway: number } | null;
  isArmed: boolean;
  stances: StanceSettings[];
  /** It runs from whoever hurts it. */
  flees: boolean;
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
  flies: boolean;
  /** 0 unless it flies. */
  altitude: number;
  /** An index into `ways`. */
  way: number;
  team: string;
  temper: "hostile" | "neutral" | "timid";
  targets: string;
  followRange: number;
  mustSee: boolean;
  halfViewRadians: number;
  hearingRange: number;
  memoryTicks: number;
  alertRange: number;
  wanderRange: number;
  patrol: PlaceSetting[];
  leashRange: number | null;
  trappedTicks: number | null;
  breakTicks: Counts;
  perLevel: Record<"health" | "damage", number>;
  drops: DropSettings[];
  phases: { belowFraction: number; say: string | null; summon: Counts; changes: Partial<KindSettings> }[];
}

interface WaySettings {
  /** The free cells that the body needs along x, y and z. */
  cells: Triple;
  flies: boolean;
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
  /** The tag of the doors that it opens. */
  opens: string | null;
  /** Allies may follow players into safe zones. */
  entersZones: boolean;
  costs: Counts;
  forbidden: string[];
  breaks: Counts;
}

interface SpawnerSettings {
  kind: string;
  places: PlaceSetting[];
  become: boolean;
  levels: Span;
  cap: number;
  respawnTicks: number | null;
  range: number | null;
}

interface WavesSettings {
  name: string;
  places: PlaceSetting[];
  rounds: Counts[];
  endless: boolean;
  levels: Span;
  levelsPerWave: number;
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
