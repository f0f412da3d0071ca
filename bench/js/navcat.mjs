// navcat, a navmesh library in plain JavaScript.
import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly, findPath } from "navcat";
import { crowd as crowds, generateTiledNavMesh } from "navcat/blocks";
import { AGENT_CELLS, CELL, CROWD_AGENT, SNAP, TILE } from "./peers.mjs";

// What is not about the agent equals recast-navigation's defaults, in navcat's units.
const BUILD = {
  cellSize: CELL,
  cellHeight: CELL,
  tileSizeVoxels: TILE / CELL,
  tileSizeWorld: TILE,
  walkableRadiusVoxels: AGENT_CELLS.radius,
  walkableRadiusWorld: AGENT_CELLS.radius * CELL,
  walkableClimbVoxels: AGENT_CELLS.climb,
  walkableClimbWorld: AGENT_CELLS.climb * CELL,
  walkableHeightVoxels: AGENT_CELLS.height,
  walkableHeightWorld: AGENT_CELLS.height * CELL,
  walkableSlopeAngleDegrees: 60,
  borderSize: AGENT_CELLS.radius + 3,
  minRegionArea: 0,
  mergeRegionArea: 400,
  maxSimplificationError: 1.3,
  maxEdgeLength: 12,
  maxVerticesPerPoly: 6,
  detailSampleDistance: 6 * CELL,
  detailSampleMaxError: CELL,
};

/** @param {import("./job.mjs").Point} point @returns {[number, number, number]} */
const tuple = ({ x, y, z }) => [x, y, z];
/** @param {{position: number[]}} thing */
const placeOf = ({ position: [x, y, z] }) => ({ x, y, z });
const HALF_EXTENTS = tuple(SNAP);

/** @type {import("./peers.mjs").Peer} */
export const peer = {
  name: "navcat",
  build(triangles) {
    const { navMesh } = generateTiledNavMesh(triangles, BUILD);
    const nearest = createFindNearestPolyResult();
    return {
      route: (from, to) =>
        findPath(navMesh, tuple(from), tuple(to), HALF_EXTENTS, DEFAULT_QUERY_FILTER).path.map(placeOf),
      crowd(starts) {
        const crowd = crowds.create(CROWD_AGENT.radius);
        crowd.agentPlacementHalfExtents = HALF_EXTENTS;
        const settings = { ...CROWD_AGENT, queryFilter: DEFAULT_QUERY_FILTER };
        const ids = starts.map((start) => crowds.addAgent(crowd, navMesh, tuple(start), settings));
        return {
          retarget(agent, goal) {
            findNearestPoly(nearest, navMesh, tuple(goal), HALF_EXTENTS, DEFAULT_QUERY_FILTER);
            if (nearest.success) crowds.requestMoveTarget(crowd, ids[agent], nearest.nodeRef, nearest.position);
          },
          update: (seconds) => crowds.update(crowd, navMesh, seconds),
          feet: () => ids.map((id) => placeOf(crowd.agents[id])),
          free() {},
        };
      },
      free() {},
    };
  },
};
