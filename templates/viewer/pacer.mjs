// Decides when to draw: only while something moves, or after the user did something. A computer that cannot keep up,
// as one without a graphics card, gets drafts while things move and a fine picture once they rest.

/** After a longer gap, as in a hidden tab, the replay goes on from where it was. */
const LONGEST_FRAME_MS = 500;
const SLOW_FRAME_MS = 45;
/** By this many, slow frames must outnumber quick ones. */
const SLOW_FRAMES = 4;
const REST_MS = 200;

export class Pacer {
  /** @param {(seconds: number, isDraft: boolean) => boolean} draw Returns whether things are still moving. */
  constructor(draw) {
    this.draw = draw;
    this.isQueued = false;
    this.isLoading = false;
    this.drawnAt = 0;
    this.slowness = 0;
    this.restTimer = 0;
  }

  wake() {
    if (this.isQueued) return;
    this.drawnAt = performance.now();
    this.queue(false);
  }

  /** @param {boolean} isResting */
  queue(isResting) {
    this.isQueued = true;
    clearTimeout(this.restTimer);
    requestAnimationFrame(() => this.drawFrame(isResting));
  }

  /** @param {boolean} isResting */
  drawFrame(isResting) {
    const gap = performance.now() - this.drawnAt;
    this.drawnAt += gap;
    this.isQueued = false;
    const isDraft = this.slowness >= SLOW_FRAMES && !isResting;
    const isMoving = this.draw(Math.min(gap, LONGEST_FRAME_MS) / 1000, isDraft);
    if (isMoving && this.slowness < SLOW_FRAMES)
      this.slowness = Math.max(0, this.slowness + (gap > SLOW_FRAME_MS ? 1 : -1));
    document.body.setAttribute("aria-busy", String(this.isLoading || (isDraft && !isMoving)));
    if (isMoving) this.queue(false);
    else if (isDraft) this.restTimer = setTimeout(() => this.queue(true), REST_MS);
  }
}
