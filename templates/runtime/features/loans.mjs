// Scales numbers that belong to the map, such as a player's speed, and gives them back exactly. What the map writes
// in the meantime is its new value, and is scaled in turn.

import { currentTick } from "../engine.mjs";

/** The engine may round a number as it takes it in, by less than this, within this many looks at it. */
const ROUNDING = 1 / 200;
const ROUNDING_LOOKS = 2;
/**
 * In place of a factor of 0, so that a 0 from the map can be told from ours. A value that is this small was worked out
 * from ours, as by `walkSpeed *= 2`, or was saved then and is put back now.
 */
const LEAST_LOAN_FACTOR = 2 ** -14;
const DERIVED_BELOW = 1e-3;

export class Loan {
  /** @param {() => number} read @param {(value: number) => void} write */
  constructor(read, write) {
    this.read = read;
    this.write = write;
    /** What the map has set, and what is in its place. */
    this.own = read();
    this.shown = this.own;
    this.lentFactor = 1;
    this.wasZeroed = false;
    this.lookedAt = currentTick();
    this.looksLeft = 0;
  }

  /** To be called on every tick. With 1 it is given back. @param {number} factor */
  scale(factor) {
    const isChanged = this.takeInWrite();
    if (!isChanged && factor === this.lentFactor) return;
    this.lentFactor = factor;
    if (factor === 0) this.wasZeroed = true;
    this.shown = this.own * Math.max(factor, LEAST_LOAN_FACTOR);
    this.looksLeft = ROUNDING_LOOKS;
    if (!Object.is(this.shown, this.read())) this.write(this.shown);
  }

  /** Returns whether the map has written to it. */
  takeInWrite() {
    const value = this.read();
    const isLater = currentTick() !== this.lookedAt;
    const mayBeRounded = isLater && this.looksLeft-- > 0;
    this.lookedAt = currentTick();
    if (mayBeRounded && Math.abs(value - this.shown) < ROUNDING) this.shown = value;
    if (Object.is(value, this.shown)) return false;
    const isDerived = this.wasZeroed && value > 0 && value < DERIVED_BELOW;
    this.own = isDerived ? value / LEAST_LOAN_FACTOR : value;
    return true;
  }
}
