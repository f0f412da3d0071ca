// The automatic cutaway takes the roof off whoever is being watched, and lowers what hides a followed monster.

import { HEADROOM } from "./blocks.mjs";

/** @import { Stage } from "./stage.mjs" */

/** The middle answer of these moments is taken, so that a doorway or a jump changes nothing. */
const SAMPLE_FRAMES = [-12, -6, 0, 6, 12];

/** @param {Stage} stage */
export function automaticCut({ replay, land: { blocks }, camera, selected, time }) {
  const { actors } = replay.scene;
  /** @param {string} role */
  const firstOf = (role) => actors.findIndex((actor) => actor.role === role && time < actor.last + 1);
  const [watched, ...others] = selected >= 0 ? [selected] : ["player", "monster"].map(firstOf).filter((id) => id >= 0);
  if (watched === undefined) return blocks.shape[1];
  const cuts = SAMPLE_FRAMES.map((offset) => {
    /** @param {number} id */
    const feetOf = (id) => replay.poseAt(id, Math.floor(time) + offset).feet;
    const [x, y, z] = feetOf(watched);
    const sight = { from: [x, y + HEADROOM, z], along: camera.back };
    if (selected >= 0 && blocks.pick(sight, Infinity))
      return Math.min(blocks.cutToShow([x, y, z]), Math.floor(y + 0.05) + HEADROOM);
    // A monster on a higher floor keeps that floor under it.
    return Math.max(blocks.cutToShow([x, y, z]), ...others.map((id) => Math.floor(feetOf(id)[1]) + HEADROOM));
  });
  return Math.min(blocks.shape[1], cuts.sort((a, b) => a - b)[(cuts.length - 1) / 2]);
}
