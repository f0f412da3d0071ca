// What is written over the picture at a fixed size: state and health, names, effects, and each hit and heal.

import { clamp } from "./camera.mjs";
import { raised } from "./marks.mjs";
import { cssColour, showNumber } from "./text.mjs";

/** @import { Pose } from "./replay.mjs" */
/** @import { Stage } from "./stage.mjs" */
/** @typedef {{label: string, x: number, y: number, colour: Triple | number[], rank: number}} Name */

export const DAMAGE_FRAMES = 16;
const SUM_FRAMES = 6;
const MOST_DAMAGES = 24;
const LONGEST_NAME = 28;
const NAME_ROW_PIXELS = 13;
/** A name that would cover another goes up by a row, and is left out if this many are taken. */
const NAME_ROWS = 3;
/** With fewer pixels to a block, the names of a crowd would cover it. */
const LEGIBLE_PIXELS = 9;
const WHITE = [255, 255, 255];
const INK = "rgba(16, 20, 30, 0.85)";
const LABEL_FONT = "system-ui, sans-serif";

/** @param {CanvasRenderingContext2D} pen @param {Stage} stage @param {Pose[]} shown */
export function drawLabels(pen, stage, shown) {
  const { camera, layers, selected } = stage;
  pen.clearRect(0, 0, camera.width, camera.height);
  pen.textAlign = "center";
  pen.lineJoin = "round";
  /** @type {Name[]} */
  const names = [];
  for (const pose of shown) {
    const { actor, look } = pose;
    if (actor.role === "spark" || pose.fallen > 0) continue;
    const { x, y, scale } = overHead(stage, pose);
    if (layers.health) drawBadge(pen, stage, pose, x, y, scale);
    const isNamed = actor.role === "player" || pose.id === selected || (actor.role === "prop" && pose.maxHp > 0);
    const isNear = scale > LEGIBLE_PIXELS || isNamed;
    const name = look.tag || (isNamed || actor.role === "drop" ? actor.name : look.level > 1 ? `Lv.${look.level}` : "");
    const lines = [
      ...(name && isNear && layers.names
        ? [{ label: name, colour: actor.role === "drop" ? actor.colour : WHITE }]
        : []),
      ...(isNear && layers.names ? look.effects.map((effect) => stage.data.effects[effect]) : []),
    ];
    const base = y - (pose.maxHp > 0 || pose.doing ? 9 : 0);
    const rank = pose.id === selected ? 0 : isNamed ? 1 : 2;
    for (const [row, line] of lines.entries()) names.push({ ...line, x, y: base - NAME_ROW_PIXELS * row, rank });
  }
  drawNames(pen, names);
  if (layers.hits) drawDamage(pen, stage);
}

/** The lowest rank has the first choice of a place. @param {CanvasRenderingContext2D} pen @param {Name[]} names */
function drawNames(pen, names) {
  pen.font = `600 12px ${LABEL_FONT}`;
  /** @type {{x: number, y: number, half: number}[]} */
  const written = [];
  for (const { label, x, y: lowest, colour } of names.sort((a, b) => a.rank - b.rank)) {
    const text = label.length > LONGEST_NAME ? `${label.slice(0, LONGEST_NAME)}…` : label;
    const half = pen.measureText(text).width / 2 + 2;
    const beside = written.filter((other) => Math.abs(other.x - x) < other.half + half);
    const rows = Array.from({ length: NAME_ROWS }, (_, row) => lowest - NAME_ROW_PIXELS * row);
    const y = rows.find((row) => beside.every((other) => Math.abs(other.y - row) > NAME_ROW_PIXELS - 1));
    if (y === undefined) continue;
    written.push({ x, y, half });
    writeOutlined(pen, text, x, y, cssColour(colour));
  }
}

/** @param {Stage} stage @param {Pose} pose */
function overHead({ camera }, { feet, actor }) {
  const place = camera.project(raised(feet, actor.size[1]));
  place.y -= 3 + 0.6 * camera.back[1] * actor.size[2] * place.scale;
  return place;
}

/** A dot in the colour of its state, and a health bar if there is room. @param {CanvasRenderingContext2D} pen @param {Stage} stage @param {Pose} pose @param {number} x @param {number} y @param {number} scale */
function drawBadge(pen, { data }, { doing, hp, maxHp }, x, y, scale) {
  const hasBar = maxHp > 0 && (scale > 22 || (scale > 6 && hp < maxHp) || !doing);
  const width = hasBar ? clamp(0.6 * scale, doing ? 16 : 28, 44) : 0;
  if (hasBar) {
    pen.fillStyle = INK;
    pen.fillRect(x - width / 2 - 1, y - 2.5, width + 2, 5);
    pen.fillStyle = hp > 0.35 * maxHp ? "#7be58a" : "#ff6b5e";
    pen.fillRect(x - width / 2, y - 1.5, width * clamp(hp / maxHp, 0, 1), 3);
  }
  if (!doing) return;
  const side = scale > 6 ? 9 : 6;
  pen.drawImage(
    dotOf(data.states[doing.state].colour),
    x - (hasBar ? width / 2 + 3 : 0) - side / 2,
    y - side / 2,
    side,
    side,
  );
}

/** Copying a dot is much quicker than drawing it. @type {Map<Triple, HTMLCanvasElement>} */
const dots = new Map();

/** @param {Triple} colour */
function dotOf(colour) {
  const known = dots.get(colour);
  if (known) return known;
  const dot = Object.assign(document.createElement("canvas"), { width: 18, height: 18 });
  const pen = /** @type {CanvasRenderingContext2D} */ (dot.getContext("2d"));
  Object.assign(pen, { fillStyle: cssColour(colour), strokeStyle: INK, lineWidth: 2 });
  pen.arc(9, 9, 8, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  dots.set(colour, dot);
  return dot;
}

/** Hits on one victim that come close together are added up. @param {CanvasRenderingContext2D} pen @param {Stage} stage */
function drawDamage(pen, stage) {
  /** @type {Map<string, {age: number, victim: number, damage: number}>} */
  const sums = new Map();
  for (const { age, victim, damage } of stage.blows) {
    const frame = Math.round(stage.time - age);
    const key = `${victim} ${damage < 0} ${Math.floor(frame / SUM_FRAMES)}`;
    const sum = sums.get(key) || { age: age + (frame % SUM_FRAMES), victim, damage: 0 };
    sum.damage += damage;
    sums.set(key, sum);
  }
  pen.font = `700 14px ${LABEL_FONT}`;
  for (const { age, victim, damage } of [...sums.values()].slice(-MOST_DAMAGES)) {
    const pose = stage.poses.get(victim);
    if (!pose || age >= DAMAGE_FRAMES) continue;
    const { x, y, scale } = overHead(stage, pose);
    const drift = Math.sin(2.4 * Math.round(stage.time - age)) * (4 + age);
    pen.globalAlpha = scale > 0 ? Math.min(1, 2 - (2 * age) / DAMAGE_FRAMES) : 0;
    const { health, hit } = stage.data.colours;
    const colour = cssColour(damage < 0 ? health : pose.actor.role === "monster" ? WHITE : hit);
    const text = `${damage < 0 ? "+" : "−"}${showNumber(Math.abs(damage))}`;
    writeOutlined(pen, text, x + drift, y - (pose.doing && !pose.look.tag ? 8 : 22) - 2.8 * age, colour);
  }
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y @param {string} colour */
function writeOutlined(pen, text, x, y, colour) {
  pen.lineWidth = 3.5;
  pen.strokeStyle = INK;
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}
