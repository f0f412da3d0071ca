// Recast and Detour, compiled to WebAssembly (npm recast-navigation).
import { Crowd, init, NavMeshQuery } from "recast-navigation";
import { generateTiledNavMesh } from "recast-navigation/generators";
import { AGENT_CELLS, CELL, CROWD_AGENT, SNAP, TILE } from "./peers.mjs";

await init();

const BUILD = {
  cs: CELL,
  ch: CELL,
  tileSize: TILE / CELL,
  walkableRadius: AGENT_CELLS.radius,
  walkableClimb: AGENT_CELLS.climb,
  walkableHeight: AGENT_CELLS.height,
  minRegionArea: 0,
};
// The defaults are faster, but give up on many long routes.
const MAX_NODES = 8192;
const QUERY = { halfExtents: SNAP, maxPathPolys: 1024, maxStraightPathPoints: 1024 };

/** @type {import("./peers.mjs").Peer} */
export const peer = {
  name: "detour",
  build({ positions, indices }) {
    const built = generateTiledNavMesh(positions, indices, BUILD);
    if (!built.success) throw new Error(built.error);
    const { navMesh } = built;
    const query = new NavMeshQuery(navMesh, { maxNodes: MAX_NODES });
    return {
      route: (from, to) => query.computePath(from, to, QUERY).path,
      crowd(starts) {
        const crowd = new Crowd(navMesh, { maxAgents: starts.length, maxAgentRadius: CROWD_AGENT.radius });
        const agents = starts.map((start) => crowd.addAgent(start, CROWD_AGENT));
        return {
          retarget: (agent, goal) => void agents[agent].requestMoveTarget(goal),
          update: (seconds) => crowd.update(seconds),
          feet: () => agents.map((agent) => agent.position()),
          free: () => crowd.destroy(),
        };
      },
      free() {
        query.destroy();
        navMesh.destroy();
      },
    };
  },
};
