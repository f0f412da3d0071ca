// Draws one picture: the terrain in sunlight, then figures, marks on the ground, and glass and water.

import { Camera } from "./camera.mjs";
import { CHUNK_RADIUS } from "./land.mjs";
import { Mesh } from "./mesh.mjs";
import { Program } from "./shaders.mjs";
import { Target } from "./target.mjs";

/** @import { Chunk, Land } from "./land.mjs" */

const SHADOW_SIDE = 2048;
const MOVING_DRAFT_SCALE = 0.5;
/** How strongly a figure shows through what hides it. */
const HIDDEN_OPACITY = 0.22;

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.lit = new Program(gl, true);
    this.flat = new Program(gl, false);
    this.figures = new Mesh(gl);
    this.marks = new Mesh(gl);
    this.overlay = new Mesh(gl);
    this.sun = Object.assign(new Camera(), { isFlat: true, yaw: 0.95, pitch: 0.95 });
    this.fine = new Target(gl, Math.min(4, gl.getParameter(gl.MAX_SAMPLES)));
    this.draft = new Target(gl, 0);
    /** The terrain alone. Drafts reuse it for as long as the camera stands still. */
    this.backdrop = new Target(gl, 0);
    this.backdropView = "";
    this.lastView = "";
    this.shadowTexel = 0;
    const shadows = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, shadows);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.LINEAR);
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    this.shadowBuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowBuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, shadows, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param {Land} land @param {Triple} low The terrain's least corner. */
  castShadows(land, low) {
    const { gl, sun } = this;
    sun.reach = Math.hypot(...land.blocks.shape);
    sun.fit(low, land.blocks.shape);
    sun.zoom(1.05);
    sun.aim();
    this.shadowTexel = sun.blocksPerPixel / SHADOW_SIDE;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowBuffer);
    gl.viewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.flat.use({ view: sun.matrix, eye: sun.eye });
    for (const chunk of land.below) chunk.opaque.draw();
    land.hasChanged = false;
    this.backdropView = "";
  }

  /** @param {Camera} camera @param {Land} land @param {Triple} low @param {boolean} isDraft */
  draw(camera, land, low, isDraft) {
    const { gl, lit, flat, sun } = this;
    gl.enable(gl.CULL_FACE);
    gl.depthMask(true);
    if (land.hasChanged) this.castShadows(land, low);
    const chunks = land.below.filter(
      ({ opaque, clear, middle }) => opaque.quads + clear.quads > 0 && camera.sees(middle, CHUNK_RADIUS),
    );
    for (const program of [flat, lit]) program.use({ view: camera.matrix, eye: camera.eye });
    lit.use({ sunView: sun.matrix, sunEye: sun.eye, toSun: sun.back, shadowTexel: this.shadowTexel });

    const view = [camera.matrix, camera.eye, gl.drawingBufferWidth].join();
    const target = isDraft ? this.draft : this.fine;
    if (isDraft && view === this.lastView) {
      if (view !== this.backdropView) this.drawTerrain(this.backdrop, 1, chunks);
      this.backdropView = view;
      target.bind(1);
      this.backdrop.copy();
    } else this.drawTerrain(target, isDraft ? MOVING_DRAFT_SCALE : 1, chunks);
    this.lastView = view;
    this.drawAction(chunks);
    target.show();
  }

  /** @param {Target} target @param {number} scale @param {Chunk[]} chunks */
  drawTerrain(target, scale, chunks) {
    const { gl } = this;
    target.bind(scale);
    gl.disable(gl.BLEND);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.lit.use({ isBlocks: 1 });
    for (const chunk of chunks) chunk.opaque.draw();
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.flat.use({ opacity: 1 });
    this.overlay.draw();
    gl.depthMask(true);
  }

  /** Glass and water come last, since figures show through them. @param {Chunk[]} chunks */
  drawAction(chunks) {
    const { gl, lit, flat } = this;
    gl.depthMask(false);
    gl.depthFunc(gl.GREATER);
    flat.use({ opacity: HIDDEN_OPACITY });
    this.figures.draw();
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
    lit.use({ isBlocks: 0 });
    this.figures.draw();

    gl.depthMask(false);
    gl.disable(gl.CULL_FACE);
    flat.use({ opacity: 1 });
    this.marks.draw();
    gl.enable(gl.CULL_FACE);
    lit.use({ isBlocks: 1 });
    for (const chunk of chunks) chunk.clear.draw();
  }
}
