// What the game does not show: proxies, headings, routes, slots, blows, and the safe places and traps.

import { packColour } from "./mesh.mjs";

/** @import { Quads } from "./mesh.mjs" */
/** @import { Pose } from "./replay.mjs" */
/** @import { Stage } from "./stage.mjs" */

/** Marks float this far over the ground, or it would show through them. */
const LIFT = 0.06;
const STREAK_FRAMES = 5;
const TRAIL_FRAMES = 1.5;
/** @param {Triple} point @param {number} lift */
export const raised = ([x, y, z], lift) => [x, y + lift, z];

/** @param {Quads} quads @param {Stage} stage @param {Pose} pose @param {number} pixels To a block, where it stands. */
export function addMarks(quads, stage, pose, pixels) {
  const { data, camera, layers, selected, replay } = stage;
  const { actor, feet, doing, slot, look } = pose;
  const isSelected = pose.id === selected;
  const radius = Math.max(actor.size[0], actor.size[2]) * 0.66;
  const ground = raised(feet, LIFT);
  const sides = pixels > 12 ? 20 : 6;
  if (actor.role === "prop" && (!actor.solid || look.isOpen))
    addOutline(quads, stage, pose, 1.5 / pixels, packColour(actor.colour, 0.9));
  if (actor.role === "spark") {
    const before = replay.poseAt(pose.id, Math.max(actor.first, stage.time - TRAIL_FRAMES)).feet;
    const [tail, head] = [before, feet].map((point) => raised(point, actor.size[1] / 2));
    quads.line(tail, head, camera.back, Math.max(0.14, 2 / pixels), packColour(actor.colour, 0.7));
  }
  if (actor.role === "player") {
    quads.ring(ground, 0, radius, packColour([0, 0, 0], 0.25));
    quads.ring(ground, radius, radius + 0.1, packColour([255, 255, 255]));
  }
  if (actor.role === "drop") quads.ring(ground, 0.45, 0.55, packColour(actor.colour, 0.8), sides);
  look.effects.forEach((effect, index) => {
    const waist = raised(feet, actor.size[1] * (0.3 + 0.2 * index));
    quads.ring(waist, radius, radius + 0.16, packColour(data.effects[effect].colour, 0.9), sides);
  });
  if (!doing || pose.fallen > 0) return;

  const { colour } = data.states[doing.state];
  quads.ring(ground, 0, radius, packColour(colour, 0.85), sides);
  addArrow(quads, ground, pose.heading, radius, packColour(colour));
  const teamColour = replay.teamColours.get(actor.team);
  if (teamColour) quads.ring(ground, radius, radius + 0.16, packColour(teamColour), sides);
  if (isSelected) quads.ring(ground, radius + 0.18, radius + 0.3, packColour([255, 255, 255]));
  if (layers.proxies && (isSelected || pixels > 5)) {
    addOutline(quads, stage, pose, (isSelected ? 2 : 1) / pixels, packColour([255, 255, 255], isSelected ? 0.95 : 0.4));
  }
  if (layers.slots && slot) {
    quads.ring(raised(slot, 2 * LIFT), 0.72 * radius, 0.9 * radius, packColour(data.colours.slot), sides);
  }
  if (layers.routes && pose.route >= 0) {
    const width = Math.max(0.07, (isSelected ? 4 : 1.6) * camera.blocksPerPixel);
    const paint = isSelected ? packColour([255, 255, 255]) : packColour(data.colours.route, selected < 0 ? 0.75 : 0.4);
    addRoute(quads, [feet, ...replay.routeFrom(pose.route)], camera.back, width, paint);
  }
}

/** @param {Quads} quads @param {Triple} centre @param {number} heading @param {number} radius @param {number} colour */
function addArrow(quads, [x, y, z], heading, radius, colour) {
  for (let corner = 0; corner < 4; corner++) {
    const bearing = heading + [0, 0.6, 0, -0.6][corner];
    const length = radius * (corner ? 1 : 1.7);
    quads.vertex(x + length * Math.cos(bearing), y, z + length * Math.sin(bearing), colour);
  }
}

/** @param {Quads} quads @param {Triple[]} points @param {Triple} eye @param {number} width @param {number} colour */
function addRoute(quads, points, eye, width, colour) {
  const lift = LIFT + width;
  for (let index = 1; index < points.length; index++) {
    const from = raised(points[index - 1], lift);
    const to = raised(points[index], lift);
    // A straight line up or down a step would run through it.
    const [low, high] = from[1] < to[1] ? [from, to] : [to, from];
    const share = Math.min(1, 0.6 / (Math.hypot(high[0] - low[0], high[2] - low[2]) + 1e-6));
    const edge = [high[0] + (low[0] - high[0]) * share, high[1], high[2] + (low[2] - high[2]) * share];
    if (high[1] - low[1] > 0.5) quads.line(edge, high, eye, width, colour);
    quads.line(low, high[1] - low[1] > 0.5 ? edge : high, eye, width, colour);
  }
}

/** @param {Quads} quads @param {Stage} stage @param {Pose} pose @param {number} width @param {number} colour */
function addOutline(quads, { camera }, { feet, actor: { size } }, width, colour) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => [
    feet[0] + size[0] * (corner & 1 ? 0.5 : -0.5),
    feet[1] + (corner & 2 ? size[1] : LIFT),
    feet[2] + size[2] * (corner & 4 ? 0.5 : -0.5),
  ]);
  for (let corner = 0; corner < 8; corner++) {
    for (let bit = 1; bit < 8; bit *= 2) {
      if (!(corner & bit)) quads.line(corners[corner], corners[corner | bit], camera.back, width, colour);
    }
  }
}

/** The ground that a blast will hit, filling as its time runs out. @param {Quads} quads @param {Stage} stage */
export function addBlastRings(quads, { data, replay, poses, time }) {
  for (const { mark, centre, radius } of replay.scene.rings) {
    const pose = poses.get(mark);
    if (!pose) continue;
    const { first, last } = pose.actor;
    const paint = packColour(data.colours.blast, 0.3);
    quads.ring(centre, 0, radius, paint, 32);
    quads.ring(raised(centre, LIFT), 0, (radius * (time - first)) / (last + 1 - first), paint, 32);
  }
}

/** A streak from each attacker to its victim, and from each healer. @param {Quads} quads @param {Stage} stage */
export function addStreaks(quads, { data, camera, blows, poses }) {
  for (const { age, attacker, victim, damage } of blows) {
    const [from, to] = [poses.get(attacker), poses.get(victim)];
    if (!from || !to || age > STREAK_FRAMES) continue;
    const [start, end] = [from, to].map(({ feet, actor }) => raised(feet, 0.6 * actor.size[1]));
    const colour = packColour(damage < 0 ? data.colours.health : data.colours.hit, 1 - age / STREAK_FRAMES);
    quads.line(start, end, camera.back, Math.max(0.1, 2 * camera.blocksPerPixel), colour);
  }
}

/** @param {Quads} quads @param {Table} strips @param {Triple} colour @param {number} cut @param {number} layer */
export function addPlaces(quads, { x, y, z, length }, colour, cut, layer) {
  const paint = packColour(colour, 0.62);
  for (let strip = 0; strip < x.length; strip++) {
    if (y[strip] <= cut) quads.tile(x[strip], y[strip] + (LIFT * layer) / 3, z[strip], length[strip], 1, paint);
  }
}
