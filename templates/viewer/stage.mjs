// The scene being shown and the way it is being looked at. Controls change this; `paint` draws it.

import { loadBlocks } from "./blocks.mjs";
import { Camera, clamp } from "./camera.mjs";
import { automaticCut } from "./cutaway.mjs";
import { addFigure } from "./figures.mjs";
import { DAMAGE_FRAMES, drawLabels } from "./labels.mjs";
import { Land } from "./land.mjs";
import { addBlastRings, addMarks, addPlaces, addStreaks, raised } from "./marks.mjs";
import { Quads } from "./mesh.mjs";
import { loadReplay } from "./replay.mjs";
import { unpackTable } from "./unpack.mjs";

/** @import { Renderer } from "./renderer.mjs" */
/** @import { Blow, Pose, Replay } from "./replay.mjs" */

const FOLLOW_DISTANCE = 26;
const PICK_PIXELS = 12;
const figureQuads = new Quads();
const markQuads = new Quads();

/** @param {PreviewData} data @param {SceneData} scene @param {Renderer} renderer */
export async function loadStage(data, scene, renderer) {
  const overlays = scene.kind === null ? [] : data.overlays;
  const places = await Promise.all(
    overlays.map(({ safe, traps }) => Promise.all([unpackTable(safe.strips), unpackTable(traps.strips)])),
  );
  const blocks = await loadBlocks(data.terrains[scene.terrain], data.blocks);
  return new Stage(data, await loadReplay(scene, data.grain), renderer, new Land(renderer.gl, blocks), places);
}

export class Stage {
  /** @param {PreviewData} data @param {Replay} replay @param {Renderer} renderer @param {Land} land @param {Table[][]} places */
  constructor(data, replay, renderer, land, places) {
    const { scene } = replay;
    this.data = data;
    this.replay = replay;
    this.renderer = renderer;
    this.land = land;
    this.places = places;
    this.terrain = data.terrains[scene.terrain];
    this.camera = new Camera();
    /** In frames. */
    this.time = 0;
    this.isPlaying = false;
    this.cut = this.terrain.shape[1];
    this.isCutAutomatic = true;
    /** An actor, or -1. */
    this.selected = -1;
    this.isFollowing = false;
    /** What is left of the camera's glide to a newly chosen monster, from 1 to 0. */
    this.glide = 0;
    /** An index of `places`. */
    this.overlay = data.overlays.findIndex(({ kind }) => kind === scene.kind);
    this.overlayKey = "";
    /** The legend's switches, by name. @type {Record<string, boolean>} */
    this.layers = {};
    /** @type {Map<number, Pose>} */
    this.poses = new Map();
    /** Those in view. @type {Pose[]} */
    this.shown = [];
    /** @type {Blow[]} */
    this.blows = [];
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.replay.lastFrame);
  }

  /** @param {number} id */
  select(id) {
    this.selected = id;
    this.isFollowing = id >= 0;
    this.glide = Number(id >= 0);
  }

  /** @param {Triple} point */
  lookAt(point) {
    this.isFollowing = false;
    this.camera.target = point;
    this.camera.distance = Math.min(this.camera.distance, 2 * FOLLOW_DISTANCE);
  }

  /** The monster at a pixel, or -1. @param {number} x @param {number} y */
  monsterAt(x, y) {
    let best = { id: -1, miss: 1 };
    for (const { id, actor, feet } of this.shown) {
      if (actor.role !== "monster") continue;
      const middle = this.camera.project(raised(feet, actor.size[1] / 2));
      const miss =
        Math.hypot(middle.x - x, middle.y - y) / Math.max(PICK_PIXELS, 0.65 * middle.scale * Math.max(...actor.size));
      if (miss < best.miss) best = { id, miss };
    }
    return best.id;
  }

  /** Moves time and the camera on. @param {number} seconds Of the clock. @param {number} speed */
  advance(seconds, speed) {
    if (this.isPlaying) this.seek(this.time + (seconds * speed) / this.data.tickSeconds);
    if (this.time === this.replay.lastFrame) this.isPlaying = false;
    if (this.isCutAutomatic) this.cut = automaticCut(this);
    const before = this.glide;
    this.glide = Math.max(0, before - 2.5 * seconds);
    if (!this.isFollowing) return;
    const { camera } = this;
    const { feet, actor } = this.replay.poseAt(this.selected, this.time);
    const kept = before > 0 ? (this.glide / before) ** 2 : 0;
    camera.target = raised(feet, actor.size[1] / 2).map((goal, axis) => goal + kept * (camera.target[axis] - goal));
    const near = FOLLOW_DISTANCE + 4 * Math.max(...actor.size);
    if (before > 0 && camera.distance > near) camera.distance = near + kept * (camera.distance - near);
  }

  /** @param {CanvasRenderingContext2D} pen @param {boolean} isDraft */
  paint(pen, isDraft) {
    const { camera, renderer, replay, time, layers, terrain } = this;
    camera.reach = Math.hypot(...terrain.shape) + Math.hypot(...camera.target) + 64;
    camera.aim();
    this.land.update(replay.edits, time, this.cut);
    this.updateOverlay();
    this.poses = replay.posesAt(time);
    this.blows = replay.blowsAt(time, DAMAGE_FRAMES);
    this.shown = [];
    const top = this.cut < terrain.shape[1] ? this.cut : Infinity;
    for (const pose of this.poses.values()) {
      const { role, solid, size } = pose.actor;
      // Beings above the cut stay: a jump must not make one vanish.
      if (role === "prop" ? !layers.props || pose.feet[1] > top : role === "spark" && !layers.hits) continue;
      const pixels = Math.max(0.1, camera.project(pose.feet).scale);
      addMarks(markQuads, this, pose, pixels);
      if (!camera.sees(pose.feet, Math.max(...size))) continue;
      this.shown.push(pose);
      if (solid && !pose.look.isOpen) addFigure(figureQuads, pose, time, pixels, this.blows);
    }
    if (layers.hits) addBlastRings(markQuads, this);
    if (layers.hits) addStreaks(markQuads, this);
    renderer.figures.take(figureQuads);
    renderer.marks.take(markQuads);
    renderer.draw(camera, this.land, terrain.low, isDraft);
    drawLabels(pen, this, this.shown);
  }

  updateOverlay() {
    const { layers, cut, data } = this;
    const key = [this.overlay, cut, layers.safe, layers.traps].join();
    if (key === this.overlayKey) return;
    this.overlayKey = key;
    (this.places[this.overlay] || []).forEach((strips, index) => {
      const name = index ? "traps" : "safe";
      if (layers[name]) addPlaces(markQuads, strips, data.colours[name], cut, index + 1);
    });
    this.renderer.overlay.take(markQuads);
    this.renderer.backdropView = "";
  }
}
