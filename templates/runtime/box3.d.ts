// The part of Box3's server API that the runtime uses. Optional members are absent from the old editor.

interface Position {
  x: number;
  y: number;
  z: number;
}

interface Vector extends Position {
  set(x: number, y: number, z: number): void;
  clone(): Vector;
}

/** The engine reads the fields w, x, y, z as the usual x, y, z, w. */
interface Quaternion extends Position {
  w: number;
  set(w: number, x: number, y: number, z: number): void;
}

interface Colour {
  r: number;
  g: number;
  b: number;
  a: number;
  set(r: number, g: number, b: number, a: number): void;
}

interface Token {
  cancel(): void;
  resume(): void;
  active(): boolean;
}

interface HurtOptions {
  attacker?: Entity | null;
  damageType?: string;
}

interface Motions {
  loadByName(name: string): { play(): void; onFinish(handler: (event: { tick: number }) => void): Token };
  setDefaultMotionByName(name?: string): void;
}

interface Shade {
  r: number;
  g: number;
  b: number;
  clone(): Shade;
}

interface Player {
  name: string;
  spectator: boolean;
  invisible: boolean;
  readonly walkState: "" | "crouch" | "walk" | "run";
  color: Shade;
  forceRespawn(): void;
}

interface Entity {
  id: string;
  position: Vector;
  velocity: Vector;
  bounds: Vector;
  mesh: string;
  meshInvisible: boolean;
  meshScale: Vector;
  meshOffset: Vector;
  meshOrientation: Quaternion;
  meshColor: Colour;
  meshEmissive: number;
  meshMetalness: number;
  meshShininess: number;
  anchorOffset?: Vector;
  motion?: Motions;
  customName?: string;
  showEntityName?: boolean;
  nameRadius?: number;
  collides: boolean;
  fixed: boolean;
  gravity: boolean;
  mass: number;
  friction: number;
  restitution: number;
  hp: number;
  maxHp: number;
  enableDamage: boolean;
  showHealthBar: boolean;
  particleRate: number;
  particleLimit: number;
  particleLifetime: number;
  readonly destroyed: boolean;
  readonly isPlayer: boolean;
  readonly player?: Player;
  addTag(tag: string): void;
  removeTag(tag: string): void;
  hasTag(tag: string): boolean;
  tags(): string[];
  hurt(amount: number, options?: HurtOptions): void;
  destroy(): void;
  say(text: string): void;
  sound(sound: string | { sample: string; gain: number }): void;
  dieSound: { sample: string };
  onClick(handler: Function): Token;
  onEntityContact(handler: Function): Token;
  onEntitySeparate(handler: Function): Token;
  onVoxelContact(handler: Function): Token;
  onVoxelSeparate(handler: Function): Token;
  onFluidEnter(handler: Function): Token;
  onFluidLeave(handler: Function): Token;
}

interface ClickEvent {
  entity: Entity;
  clicker: Entity;
  button: string;
  raycast?: { origin: Position; direction: Position };
}

interface PressEvent {
  raycast?: RaycastResult;
}

type LifeEvent = "Die" | "EntityCreate" | "EntityDestroy";
type EntityHandler = (event: { entity: Entity }) => unknown;

interface RaycastOptions {
  ignoreSelector?: string;
}

interface RaycastResult {
  hitEntity: Entity | null;
}

declare const world: {
  readonly currentTick: number;
  gravity: number;
  airFriction: number;
  createEntity(config: object): Entity | null;
  entityQuota(): number;
  querySelector(selector: string): Entity | null;
  querySelectorAll(selector: string): Entity[];
  searchBox(bounds: object): Entity[];
  testSelector(selector: string, entity: Entity): boolean;
  raycast(origin: Position, direction: Position, options?: RaycastOptions): RaycastResult;
  addCollisionFilter(a: string, b: string): void;
  removeCollisionFilter(a: string, b: string): void;
  clearCollisionFilters(): void;
  collisionFilters(): string[][];
  onTick(handler: () => void): Token;
  onPlayerJoin(handler: () => void): Token;
  onDie(handler: EntityHandler): Token;
  nextDie(filter?: EntityHandler): Promise<unknown>;
  onEntityCreate(handler: EntityHandler): Token;
  nextEntityCreate(filter?: EntityHandler): Promise<unknown>;
  onEntityDestroy(handler: EntityHandler): Token;
  nextEntityDestroy(filter?: EntityHandler): Promise<unknown>;
  onPress(handler: (event: PressEvent) => void): Token;
  onClick(handler: (event: ClickEvent) => void): Token;
};

declare const voxels: {
  readonly shape: Position;
  id(name: string): number;
  getVoxel(x: number, y: number, z: number): number;
  getVoxelId(x: number, y: number, z: number): number;
  setVoxel(x: number, y: number, z: number, block: number | string, rotation?: number): number;
  setVoxelId(x: number, y: number, z: number, block: number): number;
};

declare function setTimeout(job: () => void, milliseconds: number): number;

declare const console: { warn(text: string): void };
