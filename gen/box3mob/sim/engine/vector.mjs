// The scripts' vector, box and colour classes. As in Box3, constructors have no defaults.

/** @import {Point} from "./facts.mjs" */

export const NEARLY = 1e-6;

/** Box3 divides by zero to give zero. @param {number} a @param {number} b */
const divide = (a, b) => (b === 0 ? 0 : a / b);

/** A vector of the same editor's class. @param {Vector3} v @param {number} x @param {number} y @param {number} z @returns {Vector3} */
const like = (v, x, y, z) => new /** @type {typeof Vector3} */ (v.constructor)(x, y, z);

export class Vector3 {
  /** @param {number} x @param {number} y @param {number} z */
  constructor(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** @param {number} mag @param {number} phi @param {number} theta */
  static fromPolar(mag, phi, theta) {
    const flat = mag * Math.sin(theta);
    return new this(flat * Math.cos(phi), flat * Math.sin(phi), mag * Math.cos(theta));
  }

  /** @param {number} x @param {number} y @param {number} z */
  set(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }
  /** @param {Point} v */
  copy(v) {
    return this.set(v.x, v.y, v.z);
  }
  clone() {
    return like(this, this.x, this.y, this.z);
  }
  /** @param {Point} v */
  addEq(v) {
    return this.set(this.x + v.x, this.y + v.y, this.z + v.z);
  }
  /** @param {Point} v */
  subEq(v) {
    return this.set(this.x - v.x, this.y - v.y, this.z - v.z);
  }
  /** @param {Point} v */
  mulEq(v) {
    return this.set(this.x * v.x, this.y * v.y, this.z * v.z);
  }
  /** @param {Point} v */
  divEq(v) {
    return this.set(divide(this.x, v.x), divide(this.y, v.y), divide(this.z, v.z));
  }
  /** @param {Point} v */
  add(v) {
    return this.clone().addEq(v);
  }
  /** @param {Point} v */
  sub(v) {
    return this.clone().subEq(v);
  }
  /** @param {Point} v */
  mul(v) {
    return this.clone().mulEq(v);
  }
  /** @param {Point} v */
  div(v) {
    return this.clone().divEq(v);
  }
  /** @param {number} n */
  scale(n) {
    return like(this, this.x * n, this.y * n, this.z * n);
  }
  /** @param {Point} v */
  dot(v) {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }
  /** @param {Point} v */
  cross(v) {
    return like(this, this.y * v.z - this.z * v.y, this.z * v.x - this.x * v.z, this.x * v.y - this.y * v.x);
  }
  /** @param {Point} v @param {number} n */
  lerp(v, n) {
    return this.towards(v).scale(n).addEq(this);
  }
  /** @param {Point} v */
  towards(v) {
    return like(this, v.x - this.x, v.y - this.y, v.z - this.z);
  }
  sqrMag() {
    return this.dot(this);
  }
  mag() {
    return Math.sqrt(this.sqrMag());
  }
  /** @param {Point} v */
  distance(v) {
    return Math.hypot(v.x - this.x, v.y - this.y, v.z - this.z);
  }
  normalize() {
    return this.scale(divide(1, this.mag()));
  }
  /** @param {Point} v */
  angle(v) {
    const cosine = divide(this.dot(v), this.mag() * Math.hypot(v.x, v.y, v.z));
    return Math.acos(Math.max(-1, Math.min(1, cosine)));
  }
  /** @param {Point} v */
  max(v) {
    return like(this, Math.max(this.x, v.x), Math.max(this.y, v.y), Math.max(this.z, v.z));
  }
  /** @param {Point} v */
  min(v) {
    return like(this, Math.min(this.x, v.x), Math.min(this.y, v.y), Math.min(this.z, v.z));
  }
  /** @param {Point} v */
  exactEquals(v) {
    return this.x === v.x && this.y === v.y && this.z === v.z;
  }
  /** @param {Point} v */
  equals(v) {
    return Math.max(Math.abs(this.x - v.x), Math.abs(this.y - v.y), Math.abs(this.z - v.z)) < NEARLY;
  }
  toString() {
    return `{ x:${this.x}, y:${this.y}, z:${this.z} }`;
  }
}

export class OldVector3 extends Vector3 {
  /** The old editor's bug: y stands in for z. */
  normalize() {
    const unit = super.normalize();
    unit.z = unit.y;
    return unit;
  }
}

export class Bounds3 {
  /** @param {Vector3} lo @param {Vector3} hi */
  constructor(lo, hi) {
    this.lo = lo;
    this.hi = hi;
  }

  /** @param {Vector3[]} points */
  static fromPoints(...points) {
    const lo = points.reduce((least, point) => least.min(point), points[0]);
    const hi = points.reduce((most, point) => most.max(point), points[0]);
    return new Bounds3(lo, hi);
  }

  /** @param {number[]} corners low x, y, z, then high x, y, z */
  set(...corners) {
    this.lo.set(corners[0], corners[1], corners[2]);
    this.hi.set(corners[3], corners[4], corners[5]);
    return this;
  }
  /** @param {Bounds3} b */
  copy({ lo, hi }) {
    return this.set(lo.x, lo.y, lo.z, hi.x, hi.y, hi.z);
  }
  /** @param {Bounds3} b */
  intersect(b) {
    return new Bounds3(this.lo.max(b.lo), this.hi.min(b.hi));
  }
  /** @param {Bounds3} b */
  intersects(b) {
    const { lo, hi } = this.intersect(b);
    return lo.x < hi.x && lo.y < hi.y && lo.z < hi.z;
  }
  /** @param {Point} point */
  contains({ x, y, z }) {
    const { lo, hi } = this;
    return lo.x <= x && x <= hi.x && lo.y <= y && y <= hi.y && lo.z <= z && z <= hi.z;
  }
  /** @param {Bounds3} b */
  containsBounds(b) {
    return this.contains(b.lo) && this.contains(b.hi);
  }
  toString() {
    return `{ lo:${this.lo}, hi:${this.hi} }`;
  }
}

/** @param {string[]} channels @returns {any} */
function colourClass(channels) {
  class Colour {
    /** @param {number[]} values */
    constructor(...values) {
      this.set(...values);
    }
    /** @param {number[]} values */
    set(...values) {
      for (const [i, channel] of channels.entries()) Reflect.set(this, channel, values[i]);
      return this;
    }
    /** @param {object} other */
    copy(other) {
      return this.set(...valuesOf(other));
    }
    clone() {
      return new Colour(...valuesOf(this));
    }
    /** @param {object} other @param {number} n */
    lerp(other, n) {
      return new Colour(...combine(this, other, (a, b) => a + (b - a) * n));
    }
    /** @param {object} other */
    equals(other) {
      return combine(this, other, (a, b) => Math.abs(a - b)).every((difference) => difference < NEARLY);
    }
    toString() {
      return `{ ${channels.map((channel) => `${channel}:${Reflect.get(this, channel)}`).join(", ")} }`;
    }
  }
  /** @param {object} colour @returns {number[]} */
  const valuesOf = (colour) => channels.map((channel) => Reflect.get(colour, channel));
  /** @param {object} a @param {object} b @param {(a: number, b: number) => number} operation */
  const combine = (a, b, operation) => valuesOf(a).map((value, i) => operation(value, valuesOf(b)[i]));
  /** @type {Record<string, (a: number, b: number) => number>} */
  const operations = { add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b, div: divide };
  for (const [name, operation] of Object.entries(operations)) {
    Object.assign(Colour.prototype, {
      /** @param {object} other */
      [name](other) {
        return new Colour(...combine(this, other, operation));
      },
      /** @this {Colour} @param {object} other */
      [`${name}Eq`](other) {
        return this.set(...combine(this, other, operation));
      },
    });
  }
  return Colour;
}

export const RGBColor = colourClass(["r", "g", "b"]);
export const RGBAColor = colourClass(["r", "g", "b", "a"]);
RGBColor.random = () => new RGBColor(Math.random(), Math.random(), Math.random());
RGBColor.prototype.toRGBA = function () {
  return new RGBAColor(this.r, this.g, this.b, 1);
};
/** @param {any} background */
RGBAColor.prototype.blendEq = function (background) {
  return background.lerp(this, this.a);
};
