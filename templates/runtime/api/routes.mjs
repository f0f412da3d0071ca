// Routes for the map's own code. They are answered at once, outside the budget that monsters keep to.

import { distanceBetween } from "../geometry.mjs";
import { LOOK_AHEAD } from "../move/aim.mjs";
import { outsideBudget } from "../nav/budget.mjs";
import { scanFurniture } from "../nav/furniture.mjs";
import { feetAt, nodeNear } from "../nav/locate.mjs";
import { mayReach } from "../nav/regions.mjs";
import { countSearch, EXACT, NEAR_BEST } from "../nav/search.mjs";
import { canWalkLine, farthestShortcut, line } from "../nav/shortcut.mjs";
import { wayAt } from "../nav/ways.mjs";

/** @import { Graph } from "../nav/graph.mjs" */
/** @import { Footprint } from "../nav/shortcut.mjs" */

/**
 * The feature that answers for flyers.
 * @type {{
 *   find: (kind: KindSettings, from: Position, to: Position) => {cells: Position[], cost: number} | null,
 *   smooth: (kind: KindSettings, cells: Position[]) => Position[] | null,
 * }[]}
 */
export const flightRoutes = [];

/** @param {KindSettings} kind */
export function currentWay(kind) {
  scanFurniture(1);
  const way = wayAt(kind.way);
  if (way.building || way.repairing || way.editedColumns.size > 0) outsideBudget(() => way.advanceGraph());
  return way;
}

/** @param {KindSettings} kind @param {Position} from @param {Position} to @param {boolean} exact */
export function findRoute(kind, from, to, exact) {
  const { graph, instantSearch: search } = currentWay(kind);
  if (kind.flies) return flightRoutes[0].find(kind, from, to);
  const start = nodeNear(graph, from);
  const goal = nodeNear(graph, to);
  if (start < 0 || goal < 0 || !mayReach(graph, start, goal)) {
    countSearch("refusedSearches");
    return null;
  }
  const state = outsideBudget(() => {
    search.seek(start, goal, exact ? EXACT : NEAR_BEST);
    return search.advance();
  });
  if (state !== "found") return null;
  return { cells: search.route(cellOf), cost: search.cost[goal] };
}

/** @param {Graph} graph @param {number} node */
function cellOf(graph, node) {
  return { x: graph.x[node], y: graph.y[node], z: graph.z[node] };
}

/**
 * The points that a monster's feet would head for along a route. Null if a cell is not one that it can stand on.
 * @param {KindSettings} kind @param {Position[]} cells
 */
export function smoothRoute(kind, cells) {
  const { graph } = currentWay(kind);
  if (kind.flies) return flightRoutes[0].smooth(kind, cells);
  const route = cells.map(({ x, y, z }) => graph.nodeAt(x, y, z));
  if (route.length === 0 || route.includes(-1)) return null;
  const footprint = { graph, halfX: kind.half[0], halfZ: kind.half[2] };
  const points = [feetAt(graph, route[0])];
  let here = points[0];
  let node = route[0];
  let aim = 0;
  while (aim < route.length - 1 || node !== route[aim]) {
    const before = aim;
    const isAtAim = node === route[aim];
    const isInSight = isAtAim || canWalkTo(footprint, node, here, feetAt(graph, route[aim]));
    const last = Math.min(route.length - 1, aim + LOOK_AHEAD);
    if (isInSight) aim = farthestShortcut(footprint, node, here.x, here.z, route, aim, last, isAtAim ? 0 : line.steps);
    const isOnLine = isInSight && !(isAtAim && aim === before);
    if (isAtAim && aim === before) aim++;
    if (aim !== before && before > 0) points.push(here);
    // A monster looks again every block or so, and so starts to cut a corner before it gets there.
    const to = feetAt(graph, route[aim]);
    const share = 1 / distanceBetween(here, to);
    const next = { x: here.x + share * (to.x - here.x), y: 0, z: here.z + share * (to.z - here.z) };
    const isPartWay = isOnLine && share < 1 && canWalkTo(footprint, node, here, next);
    node = isPartWay ? line.end : route[aim];
    here = isPartWay ? Object.assign(next, { y: graph.y[node] }) : to;
  }
  if (route.length > 1) points.push(feetAt(graph, node));
  return points;
}

/** @param {Footprint} footprint @param {number} node @param {Position} from @param {Position} to */
function canWalkTo(footprint, node, from, to) {
  return canWalkLine(footprint, node, from.x, from.z, to.x, to.z, Infinity);
}
