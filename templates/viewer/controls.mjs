// Buttons, sliders and keys.

import { byId, setText } from "./text.mjs";

/** @import { Stage } from "./stage.mjs" */

/** @param {Stage} stage */
function togglePlay(stage) {
  if (stage.time === stage.replay.lastFrame) stage.seek(0);
  stage.isPlaying = !stage.isPlaying;
}

/** @param {Stage} stage @param {number} frames */
function stepBy(stage, frames) {
  stage.isPlaying = false;
  stage.seek((frames > 0 ? Math.floor(stage.time) : Math.ceil(stage.time)) + frames);
}

/** @param {Stage} stage @param {boolean} isTopDown */
function lookDown(stage, isTopDown) {
  Object.assign(stage.camera, { isTopDown, isFlat: isTopDown });
}

/** @param {Stage} stage */
function showWhole(stage) {
  stage.isFollowing = false;
  stage.camera.fit(stage.terrain.low, stage.terrain.shape);
}

/** If the action fills most of the terrain, all of it is shown. @param {Stage} stage */
export function showAction(stage) {
  const { camera, replay } = stage;
  const { focus } = replay.scene;
  showWhole(stage);
  const whole = camera.distance;
  if (focus) camera.fit(focus.low, focus.high);
  if (camera.distance > 0.75 * whole && camera.distance < whole) showWhole(stage);
}

/** By the id of their button. @type {Record<string, (stage: Stage) => void>} */
const ACTIONS = {
  play: togglePlay,
  back: (stage) => stepBy(stage, -1),
  forward: (stage) => stepBy(stage, 1),
  orbit: (stage) => lookDown(stage, false),
  top: (stage) => lookDown(stage, true),
  closer: (stage) => stage.camera.zoom(0.75),
  further: (stage) => stage.camera.zoom(1 / 0.75),
  automatic: (stage) => Object.assign(stage, { isCutAutomatic: !stage.isCutAutomatic }),
  action: showAction,
  whole: showWhole,
};

/** @type {Record<string, (stage: Stage) => void>} */
const KEYS = {
  " ": togglePlay,
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  Home: (stage) => stage.seek(0),
  End: (stage) => stage.seek(Infinity),
  Escape: (stage) => stage.select(-1),
  t: (stage) => lookDown(stage, !stage.camera.isTopDown),
  f: showAction,
  "+": ACTIONS.closer,
  "=": ACTIONS.closer,
  "-": ACTIONS.further,
};

/** @type {Record<string, (stage: Stage, value: number) => void>} */
const INPUTS = {
  time: (stage, value) => Object.assign(stage, { isPlaying: false }).seek(value),
  cut: (stage, cut) => Object.assign(stage, { cut, isCutAutomatic: false }),
  overlay: (stage, overlay) => Object.assign(stage, { overlay }),
  follow: (stage, id) => stage.select(id),
};

/** @param {() => Stage} current */
export function watchControls(current) {
  for (const [id, act] of Object.entries(ACTIONS)) byId(id).addEventListener("click", () => act(current()));
  for (const [id, set] of Object.entries(INPUTS)) {
    byId(id).addEventListener("input", () => set(current(), Number(byId(id).value)));
  }
  document.addEventListener("keydown", (event) => {
    const act = KEYS[event.key];
    // A control that has the focus keeps the keys that work it.
    const owners = event.key === " " ? "button, summary, select, [type=checkbox]" : "select, [type=range]";
    const isTaken = event.key !== "Escape" && /** @type {Element} */ (event.target).matches(owners);
    if (!act || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(current());
  });
}

/** Reads the legend's switches, and makes the other controls show the stage. @param {Stage} stage */
export function syncControls(stage) {
  for (const box of document.querySelectorAll("input"))
    if (box.type === "checkbox") stage.layers[box.name] = box.checked;
  const { low, shape } = stage.terrain;
  showRange("time", 0, stage.replay.lastFrame, Math.floor(stage.time));
  showRange("cut", low[1] + 1, shape[1], stage.cut);
  setText(byId("cut-height"), stage.cut < shape[1] ? String(stage.cut) : stage.data.texts.uncut);
  const pressed = {
    play: stage.isPlaying,
    automatic: stage.isCutAutomatic,
    top: stage.camera.isTopDown,
    orbit: !stage.camera.isTopDown,
  };
  for (const [id, isPressed] of Object.entries(pressed)) byId(id).setAttribute("aria-pressed", String(isPressed));
}

/** @param {string} id @param {number} min @param {number} max @param {number} value */
function showRange(id, min, max, value) {
  Object.assign(byId(id), { min, max, value });
}
