// The scripts' quaternion class. Its maths is right for (w, x, y, z), but the engine reads those four fields
// as (x, y, z, w): see `rotationMatrix`.
import { NEARLY } from "./vector.mjs";

/** @import {Point} from "./facts.mjs" */

export class Quaternion {
  /** @param {number} w @param {number} x @param {number} y @param {number} z */
  constructor(w, x, y, z) {
    this.w = w;
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** @param {Point} axis @param {number} radians */
  static fromAxisAngle({ x, y, z }, radians) {
    const sine = Math.sin(radians / 2);
    return new Quaternion(Math.cos(radians / 2), x * sine, y * sine, z * sine);
  }
  /** In degrees. @param {number} x @param {number} y @param {number} z */
  static fromEuler(x, y, z) {
    const degree = Math.PI / 180;
    return new Quaternion(1, 0, 0, 0)
      .rotateZ(z * degree)
      .rotateY(y * degree)
      .rotateX(x * degree);
  }
  /** @param {import("./vector.mjs").Vector3} a @param {Point} b unit vectors */
  static rotationBetween(a, b) {
    const opposite = a.dot(b) < NEARLY - 1;
    const { x, y, z } = a.cross(opposite ? (Math.abs(a.x) < 0.9 ? { x: 1, y: 0, z: 0 } : { x: 0, y: 1, z: 0 }) : b);
    return new Quaternion(opposite ? 0 : 1 + a.dot(b), x, y, z).normalize();
  }

  /** @param {number} w @param {number} x @param {number} y @param {number} z */
  set(w, x, y, z) {
    this.w = w;
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }
  /** @param {Quaternion} q */
  copy(q) {
    return this.set(q.w, q.x, q.y, q.z);
  }
  clone() {
    return this.#scaled(1);
  }
  /** @param {number} n */
  #scaled(n) {
    return new Quaternion(this.w * n, this.x * n, this.y * n, this.z * n);
  }
  /** @param {Quaternion} q */
  add(q) {
    return new Quaternion(this.w + q.w, this.x + q.x, this.y + q.y, this.z + q.z);
  }
  /** @param {Quaternion} q */
  sub(q) {
    return new Quaternion(this.w - q.w, this.x - q.x, this.y - q.y, this.z - q.z);
  }
  /** @param {Quaternion} q */
  mul(q) {
    const { w, x, y, z } = this;
    return new Quaternion(
      w * q.w - x * q.x - y * q.y - z * q.z,
      w * q.x + x * q.w + y * q.z - z * q.y,
      w * q.y + y * q.w + z * q.x - x * q.z,
      w * q.z + z * q.w + x * q.y - y * q.x,
    );
  }
  inv() {
    return new Quaternion(this.w, -this.x, -this.y, -this.z).#scaled(1 / (this.sqrMag() || 1));
  }
  /** @param {Quaternion} q */
  div(q) {
    return this.mul(q.inv());
  }
  /** @param {Quaternion} q */
  dot(q) {
    return this.w * q.w + this.x * q.x + this.y * q.y + this.z * q.z;
  }
  sqrMag() {
    return this.dot(this);
  }
  mag() {
    return Math.sqrt(this.sqrMag());
  }
  normalize() {
    return this.#scaled(1 / (this.mag() || 1));
  }
  /** Unclamped, as in Box3: equal inputs can give NaN. @param {Quaternion} q */
  angle(q) {
    return Math.acos(2 * this.dot(q) ** 2 - 1);
  }
  /** @param {Quaternion} [q] */
  getAxisAngle(q = this) {
    const angle = 2 * Math.acos(q.w);
    const sine = Math.sin(angle / 2);
    return { axis: sine > NEARLY ? { x: q.x / sine, y: q.y / sine, z: q.z / sine } : { x: 1, y: 0, z: 0 }, angle };
  }
  /** @param {number} radians */
  rotateX(radians) {
    return this.mul(Quaternion.fromAxisAngle({ x: 1, y: 0, z: 0 }, radians));
  }
  /** @param {number} radians */
  rotateY(radians) {
    return this.mul(Quaternion.fromAxisAngle({ x: 0, y: 1, z: 0 }, radians));
  }
  /** @param {number} radians */
  rotateZ(radians) {
    return this.mul(Quaternion.fromAxisAngle({ x: 0, y: 0, z: 1 }, radians));
  }
  /** @param {Quaternion} q @param {number} n */
  slerp(q, n) {
    const cosine = this.dot(q);
    const arc = Math.acos(Math.min(1, Math.abs(cosine)));
    /** @param {number} part */
    const weight = (part) => (arc > NEARLY ? Math.sin(part * arc) / Math.sin(arc) : part);
    return this.#scaled(weight(1 - n)).add(q.#scaled(cosine < 0 ? -weight(n) : weight(n)));
  }
  /** @param {Quaternion} q */
  equals(q) {
    return this.sub(q).mag() < NEARLY;
  }
  toString() {
    return `{ w:${this.w}, x:${this.x}, y:${this.y}, z:${this.z} }`;
  }
}

/**
 * Writes into `matrix`, row by row, the rotation that the engine makes of a script's unit quaternion.
 * @param {ArrayLike<number>} fields w, x, y, z, which the engine takes for x, y, z, w
 * @param {Float64Array} matrix
 */
export function rotationMatrix(fields, matrix) {
  const x = fields[0];
  const y = fields[1];
  const z = fields[2];
  const w = fields[3];
  matrix[0] = 1 - 2 * (y * y + z * z);
  matrix[1] = 2 * (x * y - z * w);
  matrix[2] = 2 * (x * z + y * w);
  matrix[3] = 2 * (x * y + z * w);
  matrix[4] = 1 - 2 * (x * x + z * z);
  matrix[5] = 2 * (y * z - x * w);
  matrix[6] = 2 * (x * z - y * w);
  matrix[7] = 2 * (y * z + x * w);
  matrix[8] = 1 - 2 * (x * x + y * y);
}
