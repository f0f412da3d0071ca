// Starts the page.

import { showAction, syncControls, watchControls } from "./controls.mjs";
import { Pacer } from "./pacer.mjs";
import { Panels } from "./panels.mjs";
import { watchPointer } from "./pointer.mjs";
import { Renderer } from "./renderer.mjs";
import { loadStage } from "./stage.mjs";
import { byId } from "./text.mjs";

/** @import { Stage } from "./stage.mjs" */

const MOST_PIXEL_RATIO = 2;

export async function startViewer() {
  /** @type {PreviewData} */
  const data = JSON.parse(String(byId("data").textContent));
  const [picture, labels] = document.querySelectorAll("canvas");
  const gl = picture.getContext("webgl2", { antialias: false, depth: false });
  const pen = labels.getContext("2d");
  if (!gl || !pen || !("DecompressionStream" in window)) {
    byId("unsupported").hidden = false;
    return;
  }
  const renderer = new Renderer(gl);
  /** @type {Stage} */
  let stage;
  /** @type {Panels} */
  let panels;
  const pacer = new Pacer((seconds, isDraft) => {
    stage.advance(seconds, Number(byId("speed").value));
    syncControls(stage);
    fitCanvases(stage, picture, pen);
    stage.paint(pen, isDraft);
    panels.update();
    return stage.isPlaying || stage.glide > 0;
  });
  const wake = () => pacer.wake();
  const showScene = async () => {
    const index = byId("scene").value;
    pacer.isLoading = true;
    document.body.setAttribute("aria-busy", "true");
    const loaded = await loadStage(data, data.scenes[Number(index)], renderer);
    if (index !== byId("scene").value) return loaded.land.dispose();
    if (stage) stage.land.dispose();
    stage = loaded;
    pacer.isLoading = false;
    panels = new Panels(stage);
    fitCanvases(stage, picture, pen);
    showAction(stage);
    stage.isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    wake();
  };

  byId("scene").replaceChildren(...data.scenes.map(({ title }, index) => new Option(title, String(index))));
  byId("scene").disabled = data.scenes.length < 2;
  await showScene();
  byId("scene").addEventListener("change", showScene);
  watchControls(() => stage);
  watchPointer(labels, () => stage);
  for (const type of ["click", "dblclick", "input", "keydown", "wheel", "pointerup", "resize"])
    addEventListener(type, wake);
  labels.addEventListener("pointermove", ({ buttons }) => buttons && wake());
  // The card has dropped every mesh, as it may when the computer sleeps.
  picture.addEventListener("webglcontextlost", (event) => event.preventDefault());
  picture.addEventListener("webglcontextrestored", () => location.reload());
}

/** @param {Stage} stage @param {HTMLCanvasElement} picture @param {CanvasRenderingContext2D} pen */
function fitCanvases({ camera }, picture, pen) {
  const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
  if (camera.width === width && camera.height === height && picture.width === Math.round(width * ratio)) return;
  const clear = byId("clear").getBoundingClientRect();
  const shift = [(clear.left + clear.right) / width - 1, 1 - (clear.top + clear.bottom) / height];
  Object.assign(camera, { width, height, shift });
  for (const canvas of [picture, pen.canvas]) {
    canvas.width = Math.round(width * ratio);
    canvas.height = Math.round(height * ratio);
  }
  pen.scale(ratio, ratio);
}
