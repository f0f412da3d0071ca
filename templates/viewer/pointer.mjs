// Mouse and touch on the picture.

import { byId, fillIn, showPoint } from "./text.mjs";

/** @import { Stage } from "./stage.mjs" */

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 5;

/** @param {HTMLElement} surface @param {() => Stage} current */
export function watchPointer(surface, current) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pressed = new Map();
  let travelled = 0;

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
    surface.setPointerCapture(pointerId);
    travelled = pressed.size > 0 ? Infinity : 0;
    pressed.set(pointerId, { x: offsetX, y: offsetY });
  });
  surface.addEventListener("pointermove", (event) => {
    const stage = current();
    const now = { x: event.offsetX, y: event.offsetY };
    const before = pressed.get(event.pointerId);
    if (!before) return hover(surface, stage, now.x, now.y);
    pressed.set(event.pointerId, now);
    const [x, y] = [now.x - before.x, now.y - before.y];
    travelled += Math.hypot(x, y);
    if (travelled < CLICK_SLACK) return;
    const other = [...pressed.values()].find((finger) => finger !== now);
    if (other) {
      const [was, is] = [before, now].map((finger) => Math.hypot(finger.x - other.x, finger.y - other.y) + 1);
      stage.camera.zoom(was / is);
      stage.camera.pan(x / 2, y / 2);
    } else if (event.buttons > 1 || event.shiftKey || stage.camera.isTopDown) {
      stage.isFollowing = false;
      stage.camera.pan(x, y);
    } else stage.camera.orbit(x, y);
  });
  surface.addEventListener("pointerup", ({ pointerId, offsetX, offsetY, button }) => {
    const wasPressed = pressed.delete(pointerId);
    if (wasPressed && travelled < CLICK_SLACK && button === 0) current().select(current().monsterAt(offsetX, offsetY));
  });
  surface.addEventListener("pointerleave", () => byId("place").replaceChildren());
  surface.addEventListener("pointercancel", ({ pointerId }) => pressed.delete(pointerId));
  surface.addEventListener("dblclick", ({ offsetX, offsetY }) => {
    const found = current().selected < 0 && blockAtPixel(current(), offsetX, offsetY);
    if (found) current().lookAt(found.cell.map((value) => value + 0.5));
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      current().camera.zoom(Math.exp(event.deltaY / (event.deltaMode ? 20 : 700)));
    },
    { passive: false },
  );
}

/** @param {Stage} stage @param {number} x @param {number} y */
function blockAtPixel({ land, camera, cut }, x, y) {
  return land.blocks.pick(camera.rayThrough(x, y), cut);
}

/** Names the place on top of the block, as scenarios and --from take it. @param {HTMLElement} surface @param {Stage} stage @param {number} x @param {number} y */
function hover(surface, stage, x, y) {
  surface.style.cursor = stage.monsterAt(x, y) < 0 ? "" : "pointer";
  const found = blockAtPixel(stage, x, y);
  const place = found ? showPoint([found.cell[0], found.cell[1] + 1, found.cell[2]]) : "";
  byId("place").textContent = found ? fillIn(stage.data.texts.place, { place, block: found.name }) : "";
}
