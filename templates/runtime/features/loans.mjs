// Scales numbers that belong to the map, such as a player's speed, and gives them back exactly. What the map writes
// in the meantime is its new value, and is scaled in turn.
//
// The map reads the scaled number, and may write back something that it worked out from that: `walkSpeed += 0.1`, or
// a colour that it saved. So a scaled number is never a short decimal, as those that people type are. Its last digits
// show what was done to it, and the same is then done to the map's own.

import { currentTick } from "../engine.mjs";

/** The engine may round a number as it takes it in, by less than this, within this many looks at it. */
const ROUNDING = 1 / 200;
const ROUNDING_LOOKS = 2;
const WATERMARK = 1 - Math.PI * 1e-6;
/** In place of a factor of 0, so that a 0 from the map can be told from ours. */
const LEAST_LOAN_FACTOR = 2 ** -14;
/** After that, a value this small was worked out from ours in some way, and would leave a player frozen. */
const DERIVED_BELOW = 1e-3;
const REMEMBERED_LOANS = 16;
/** Loans are kept on the entity, as two scripts would each take the other's writes for the map's. */
const LOANS_KEY = Symbol.for("box3mob.loans");
const THIS_LENDER = Symbol();

/**
 * @param {Entity} entity @param {string} name @param {() => number} read @param {(value: number) => void} write
 * @returns {Loan}
 */
export function loanOf(entity, name, read, write) {
  const loans = Reflect.get(entity, LOANS_KEY) || new Map();
  Object.defineProperty(entity, LOANS_KEY, { value: loans });
  if (!loans.has(name)) loans.set(name, new Loan(read, write));
  return loans.get(name);
}

/** To be called on every tick. With 1 it is given back. @param {Loan} loan @param {number} factor */
export function scaleLoan(loan, factor) {
  loan.scale(THIS_LENDER, factor);
}

/** The short decimal that a number is but for the error of arithmetic, or null. @param {number} value */
function shortDecimal(value) {
  const rounded = Math.round(value * 1e6) / 1e6;
  return Math.abs(value - rounded) < 1e-12 ? rounded : null;
}

class Loan {
  /** @param {() => number} read @param {(value: number) => void} write */
  constructor(read, write) {
    this.read = read;
    this.write = write;
    /** What the map has set, and what is in its place. */
    this.own = read();
    this.shown = this.own;
    /** @type {Map<symbol, number>} By script. The least holds. */
    this.factors = new Map();
    this.lentFactor = 1;
    /** @type {{shown: number, own: number}[]} Scaled numbers that the map may have read, the latest first. */
    this.lent = [];
    this.wasZeroed = false;
    this.lookedAt = currentTick();
    this.looksLeft = 0;
  }

  /** @param {symbol} lender @param {number} wanted */
  scale(lender, wanted) {
    const isChanged = this.takeInWrite();
    if (!isChanged && wanted === this.factors.get(lender)) return;
    const factor = Math.min(...this.factors.set(lender, wanted).values());
    if (!isChanged && factor === this.lentFactor) return;
    this.lentFactor = factor;
    if (factor === 0) this.wasZeroed = true;
    this.show(factor === 1 ? this.own : this.own * Math.max(factor, LEAST_LOAN_FACTOR) * WATERMARK);
    this.looksLeft = ROUNDING_LOOKS;
    if (!Object.is(this.shown, this.read())) this.write(this.shown);
  }

  /** @param {number} shown */
  show(shown) {
    this.shown = shown;
    if (this.lentFactor === 1) return;
    this.lent = [{ shown, own: this.own }, ...this.lent.filter((it) => it.shown !== shown)].slice(0, REMEMBERED_LOANS);
  }

  /** Returns whether the map has written to it. */
  takeInWrite() {
    const value = this.read();
    const mayBeRounded = currentTick() !== this.lookedAt && this.looksLeft-- > 0;
    this.lookedAt = currentTick();
    if (Object.is(value, this.shown)) return false;
    const derived = shortDecimal(value) === null ? this.workedOut(value) : null;
    if (derived === null && mayBeRounded && Math.abs(value - this.shown) < ROUNDING) {
      this.show(value);
      return false;
    }
    const isTiny = this.wasZeroed && value > 0 && value < DERIVED_BELOW;
    this.own = derived !== null ? derived : isTiny ? value / LEAST_LOAN_FACTOR / WATERMARK : value;
    return true;
  }

  /** What the map would have written if it had read its own number, or null if it used none of ours. @param {number} value */
  workedOut(value) {
    const saved = this.lent.find(({ shown }) => shown === value);
    if (saved) return saved.own;
    for (const { shown, own } of this.lent) {
      const [added, times, over] = [value - shown, value / shown, shown / value].map(shortDecimal);
      if (added !== null) return own + added;
      if (times) return own * times;
      if (over) return own / over;
    }
    return null;
  }
}
