// A camera that orbits a point, or looks straight down on it without perspective. The sun is one too.

/** Half the view's height at a distance of 1. */
const HALF_VIEW = 0.3;
const FIRST_YAW = 1.95;
const FIRST_PITCH = 0.72;
const NEAREST = 5;
const FURTHEST = 5000;

/** @param {Triple} a @param {Triple} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Triple} point @param {Triple} direction @param {number} length */
export const moved = (point, direction, length) => point.map((value, axis) => value + direction[axis] * length);
/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  constructor() {
    this.target = [0, 0, 0];
    this.yaw = FIRST_YAW;
    this.pitch = FIRST_PITCH;
    this.distance = 50;
    this.isTopDown = false;
    this.isFlat = false;
    /** In CSS pixels. */
    this.width = 1;
    this.height = 1;
    /** Where the target appears, from -1 to 1: panels cover some of the canvas. */
    this.shift = [0, 0];
    /** Nothing is further than this from the target. */
    this.reach = 100;
    this.right = [1, 0, 0];
    this.up = [0, 1, 0];
    this.back = [0, 0, 1];
    this.eye = [0, 0, 0];
    /** From a point less `eye` to clip space. */
    this.matrix = new Float32Array(16);
  }

  /** Brings the axes and the matrix up to date. */
  aim() {
    // From above, x runs right and z runs down, as in a scenario's drawing.
    const [yaw, pitch] = this.isTopDown ? [Math.PI / 2, Math.PI / 2] : [this.yaw, this.pitch];
    this.right = [Math.sin(yaw), 0, -Math.cos(yaw)];
    this.up = [-Math.sin(pitch) * Math.cos(yaw), Math.cos(pitch), -Math.sin(pitch) * Math.sin(yaw)];
    this.back = [Math.cos(pitch) * Math.cos(yaw), Math.sin(pitch), Math.cos(pitch) * Math.sin(yaw)];
    const { isFlat, distance, reach } = this;
    this.eye = moved(this.target, this.back, isFlat ? reach : distance);
    const scale = 1 / HALF_VIEW / (isFlat ? distance : 1);
    const near = distance / 20;
    const far = distance + reach;
    for (let axis = 0; axis < 3; axis++) {
      const depth = -this.back[axis];
      const w = isFlat ? 0 : depth;
      const x = (this.right[axis] * scale * this.height) / this.width + this.shift[0] * w;
      const y = this.up[axis] * scale + this.shift[1] * w;
      this.matrix.set([x, y, depth * (isFlat ? 1 / reach : (far + near) / (far - near)), w], 4 * axis);
    }
    this.matrix.set(isFlat ? [...this.shift, -1, 1] : [0, 0, (-2 * far * near) / (far - near), 0], 12);
  }

  /** Its pixel, and the pixels that a block takes there, which are negative behind the eye. @param {Triple} point */
  project(point) {
    const offset = [point[0] - this.eye[0], point[1] - this.eye[1], point[2] - this.eye[2]];
    const scale = this.height / 2 / HALF_VIEW / (this.isFlat ? this.distance : -dot(offset, this.back));
    const x = (this.width * (1 + this.shift[0])) / 2 + scale * dot(offset, this.right);
    return { x, y: (this.height * (1 - this.shift[1])) / 2 - scale * dot(offset, this.up), scale };
  }

  /** Whether a ball may be in view. @param {Triple} middle @param {number} radius */
  sees(middle, radius) {
    if (!this.isFlat && Math.abs(dot(moved(middle, this.eye, -1), this.back)) < 2 * radius) return true;
    const { x, y, scale } = this.project(middle);
    const margin = 2 * radius * scale;
    return scale > 0 && x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  get blocksPerPixel() {
    return (2 * HALF_VIEW * this.distance) / this.height;
  }

  /** @param {number} x @param {number} y */
  rayThrough(x, y) {
    const across = (x - (this.width * (1 + this.shift[0])) / 2) * this.blocksPerPixel;
    const down = y - (this.height * (1 - this.shift[1])) / 2;
    const point = moved(moved(this.target, this.right, across), this.up, -down * this.blocksPerPixel);
    const from = this.isFlat ? moved(point, this.back, this.reach) : this.eye;
    const line = moved(point, from, -1);
    return { from, along: line.map((value) => value / Math.hypot(...line)) };
  }

  /** @param {number} x @param {number} y In pixels. */
  orbit(x, y) {
    this.yaw += x / 200;
    this.pitch = clamp(this.pitch + y / 200, 0.05, 1.5);
  }

  /** Slides the ground along with the pointer. @param {number} x @param {number} y */
  pan(x, y) {
    const forwards = [this.right[2], 0, -this.right[0]];
    const sideways = moved(this.target, this.right, -x * this.blocksPerPixel);
    this.target = moved(sideways, forwards, (y * this.blocksPerPixel) / Math.max(0.3, this.back[1]));
  }

  /** @param {number} factor */
  zoom(factor) {
    this.distance = clamp(this.distance * factor, NEAREST, FURTHEST);
  }

  /** Shows the whole of a box in the part of the canvas that is clear. @param {Triple} low @param {Triple} high */
  fit(low, high) {
    this.target = low.map((value, axis) => (value + high[axis]) / 2);
    this.aim();
    const slopeX = ((1 - Math.abs(this.shift[0])) * HALF_VIEW * this.width) / this.height;
    const slopeY = (1 - Math.abs(this.shift[1])) * HALF_VIEW;
    this.distance = NEAREST;
    for (let corner = 0; corner < 8; corner++) {
      const offset = this.target.map((middle, axis) => (corner & (1 << axis) ? high : low)[axis] - middle);
      const needed = Math.max(Math.abs(dot(offset, this.right)) / slopeX, Math.abs(dot(offset, this.up)) / slopeY);
      this.distance = Math.max(this.distance, needed + (this.isFlat ? 0 : dot(offset, this.back)));
    }
  }
}
