// Routes for the map's own code. They are answered at once, outside the budget that monsters keep to.

import { outsideBudget } from "./nav/budget.mjs";
import { feetAt, nodeNear } from "./nav/locate.mjs";
import { mayReach } from "./nav/regions.mjs";
import { EXACT, NEAR_BEST, searchCounts } from "./nav/search.mjs";
import { farthestShortcut } from "./nav/shortcut.mjs";
import { wayAt } from "./nav/ways.mjs";
import { LOOK_AHEAD } from "./steer/aim.mjs";

/** @import { Graph } from "./nav/graph.mjs" */

/** @param {KindSettings} kind */
function currentWay(kind) {
  const way = wayAt(kind.way);
  if (way.building || way.repairing || way.editedColumns.size > 0) outsideBudget(() => way.advanceGraph());
  return way;
}

/** @param {KindSettings} kind @param {Position} from @param {Position} to @param {boolean} exact */
export function findRoute(kind, from, to, exact) {
  const { graph, instantSearch: search } = currentWay(kind);
  const start = nodeNear(graph, from);
  const goal = nodeNear(graph, to);
  if (start < 0 || goal < 0 || !mayReach(graph, start, goal)) {
    searchCounts.refusedSearches++;
    return null;
  }
  search.seek(start, goal, exact ? EXACT : NEAR_BEST);
  if (outsideBudget(() => search.advance()) !== "found") return null;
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
  const route = cells.map(({ x, y, z }) => graph.nodeAt(x, y, z));
  if (route.length === 0 || route.includes(-1)) return null;
  const walker = { graph, halfX: kind.half[0], halfZ: kind.half[2] };
  const points = [feetAt(graph, route[0])];
  for (let leg = 0; leg < route.length - 1; ) {
    const { x, z } = points[points.length - 1];
    const last = Math.min(route.length - 1, leg + LOOK_AHEAD);
    leg = Math.max(leg + 1, farthestShortcut(walker, route[leg], x, z, route, leg, last, 0));
    points.push(feetAt(graph, route[leg]));
  }
  return points;
}
