// The only module that touches Box3's `world` and `voxels`.

const { querySelector, querySelectorAll, searchBox, raycast } = world;
const TICK_MILLISECONDS = 64;

export const WATER_ID = 364;
export const BOUNCE_PAD_ID = 631;
export const PROXY_TAG = "box3mob-proxy";

/**
 * Every other block is a solid cube: glass, leaves and lava too.
 * @param {number} block
 */
export function isFluid(block) {
  return block === WATER_ID || (block >= 412 && block <= 430 && block % 2 === 0);
}

/** @param {number} x @param {number} y @param {number} z */
export function blockAt(x, y, z) {
  return voxels.getVoxel(x, y, z);
}

/** @param {number} x @param {number} y @param {number} z */
export function isSolidBlock(x, y, z) {
  const block = voxels.getVoxel(x, y, z);
  return block !== 0 && !isFluid(block);
}

/**
 * The block with its rotation.
 * @param {number} x @param {number} y @param {number} z
 */
export function storedBlockAt(x, y, z) {
  return voxels.getVoxelId(x, y, z);
}

/** @param {number} x @param {number} y @param {number} z @param {number} storedBlock */
export function storeBlock(x, y, z, storedBlock) {
  voxels.setVoxelId(x, y, z, storedBlock);
}

/**
 * 0 for a name that this editor lacks.
 * @param {string} name
 */
export function blockId(name) {
  return voxels.id(name);
}

/** Wrong while the map is loading. */
export function mapShape() {
  return voxels.shape;
}

/**
 * Box3 has no event for a changed block, so both setters are wrapped.
 * @param {(x: number, y: number, z: number) => void} notice
 */
export function watchBlocks(notice) {
  const { setVoxel, setVoxelId } = voxels;
  voxels.setVoxel = (x, y, z, block, rotation) => {
    const result = setVoxel.call(voxels, x, y, z, block, rotation);
    notice(x | 0, y | 0, z | 0);
    return result;
  };
  voxels.setVoxelId = (x, y, z, block) => {
    const result = setVoxelId.call(voxels, x, y, z, block);
    notice(x | 0, y | 0, z | 0);
    return result;
  };
}

export function currentTick() {
  return world.currentTick;
}

export function worldForces() {
  return { gravity: world.gravity, airFriction: world.airFriction };
}

/** @param {() => void} handler */
export function everyTick(handler) {
  world.onTick(handler);
}

/** @param {() => void} handler */
export function everyJoin(handler) {
  world.onPlayerJoin(handler);
}

/**
 * The first pass has timers and players, but as yet no `onTick` and no `onPlayerJoin`.
 * @param {() => void} handler
 */
export function inFirstPass(handler) {
  setTimeout(handler, 0);
}

/**
 * To be called from a tick handler, or while the map loads. A pass runs events and timers in order of game time, from
 * the tick of the pass before up to its own, so a timer for just short of that comes last.
 * @param {number} elapsed Ticks since the pass before. @param {() => void} job
 */
export function atEndOfPass(elapsed, job) {
  setTimeout(job, elapsed * TICK_MILLISECONDS - 0.01);
}

/** @param {(event: PressEvent) => void} handler */
export function everyPress(handler) {
  world.onPress(handler);
}

/** @param {(event: ClickEvent) => void} handler */
export function everyClick(handler) {
  world.onClick(handler);
}

/**
 * Null at the quota, past which the engine would print an error. Vectors are given as arrays, which both editors take.
 * @param {object} config
 */
export function createEntity(config) {
  return world.entityQuota() > 0 ? world.createEntity(config) : null;
}

export function entitiesLeft() {
  return world.entityQuota();
}

/**
 * Includes the entities that are hidden from the map's own code.
 * @param {string} selector
 */
export function findEntities(selector) {
  return querySelectorAll.call(world, selector);
}

/** @type {WeakSet<Entity>} */
const knownProxies = new WeakSet();

/** Of this script or of another. @param {Entity} entity */
export function isProxy(entity) {
  if (!knownProxies.has(entity) && world.testSelector(`.${PROXY_TAG}`, entity)) knownProxies.add(entity);
  return knownProxies.has(entity);
}

/** @param {`on${LifeEvent}`} onName @param {`next${LifeEvent}`} nextName @param {(entity: Entity) => boolean} isTold */
function filterEvents(onName, nextName, isTold) {
  const { [onName]: on, [nextName]: next } = world;
  world[onName] = (handler) => on.call(world, (event) => isTold(event.entity) && handler(event));
  world[nextName] = (filter) => next.call(world, (event) => isTold(event.entity) && (!filter || filter(event)));
}

/**
 * Leaves entities out of the map's queries and deaths, and those with a stand-in out of its births and removals too.
 * A ray that meets one reports its stand-in, or passes through.
 * @param {WeakMap<Entity, Entity | null>} standIns
 * @param {string} proxyTag Carried by every hidden entity that has a stand-in.
 * @param {string} propTag Carried by the others.
 */
export function hideEntities(standIns, proxyTag, propTag) {
  const isShown = (/** @type {Entity} */ entity) => !standIns.has(entity);
  world.querySelectorAll = (selector) => querySelectorAll.call(world, selector).filter(isShown);
  world.searchBox = (bounds) => searchBox.call(world, bounds).filter(isShown);
  world.querySelector = (selector) => {
    const first = querySelector.call(world, selector);
    return !first || isShown(first) ? first : findEntities(selector).find(isShown) || null;
  };
  const isNoDouble = (/** @type {Entity} */ entity) => !standIns.get(entity);
  filterEvents("onDie", "nextDie", isShown);
  filterEvents("onEntityCreate", "nextEntityCreate", isNoDouble);
  filterEvents("onEntityDestroy", "nextEntityDestroy", isNoDouble);

  /** @type {(origin: Position, direction: Position, options: RaycastOptions, ignored: string[]) => RaycastResult} */
  const cast = (origin, direction, options, ignored) => {
    const result = raycast.call(world, origin, direction, options);
    if (!result.hitEntity || isShown(result.hitEntity)) return result;
    const standIn = standIns.get(result.hitEntity);
    const { ignoreSelector } = options;
    if (standIn && !(ignoreSelector && world.testSelector(ignoreSelector, standIn))) {
      return Object.assign(Object.create(Object.getPrototypeOf(result)), result, { hitEntity: standIn });
    }
    const tag = `.${standIn ? proxyTag : propTag}`;
    if (ignored.includes(tag)) return result;
    const wider = Object.assign({}, options, { ignoreSelector: ignoreSelector ? `${ignoreSelector},${tag}` : tag });
    return cast(origin, direction, wider, [...ignored, tag]);
  };
  world.raycast = (origin, direction, options) => cast(origin, direction, options || {}, []);
}

/**
 * Turns off collisions between pairs of selectors for good. The map's own calls neither see these filters nor end them.
 * @param {[string, string][]} filters
 */
export function keepCollisionFilters(filters) {
  const { addCollisionFilter, clearCollisionFilters, removeCollisionFilter, collisionFilters } = world;
  const restore = () => {
    for (const [a, b] of filters) addCollisionFilter.call(world, a, b);
  };
  world.clearCollisionFilters = () => {
    clearCollisionFilters.call(world);
    restore();
  };
  world.removeCollisionFilter = (a, b) => {
    removeCollisionFilter.call(world, a, b);
    restore();
  };
  world.collisionFilters = () =>
    collisionFilters
      .call(world)
      .filter(
        (pair) =>
          !filters.some(
            (own) =>
              own.every((selector) => pair.includes(selector)) && pair.every((selector) => own.includes(selector)),
          ),
      );
  restore();
}
