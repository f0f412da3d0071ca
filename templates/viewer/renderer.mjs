// Draws one picture: the terrain in sunlight, then figures, marks on the ground, and glass and water.

import { Camera } from "./camera.mjs";
import { CHUNK_RADIUS } from "./land.mjs";
import { Mesh } from "./mesh.mjs";
import { Program } from "./shaders.mjs";

/** @import { Land } from "./land.mjs" */

const SHADOW_SIDE = 2048;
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
    for (const chunk of land.chunks) chunk.opaque.draw();
    land.hasChanged = false;
  }

  /** @param {Camera} camera @param {Land} land @param {Triple} low */
  draw(camera, land, low) {
    const { gl, lit, flat, sun } = this;
    gl.enable(gl.CULL_FACE);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    if (land.hasChanged) this.castShadows(land, low);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const chunks = land.chunks.filter(
      ({ opaque, clear, middle }) => opaque.quads + clear.quads > 0 && camera.sees(middle, CHUNK_RADIUS),
    );
    const view = { view: camera.matrix, eye: camera.eye };
    lit.use(view);
    lit.use({ sunView: sun.matrix, sunEye: sun.eye, toSun: sun.back, shadowTexel: this.shadowTexel, isBlocks: 1 });
    for (const chunk of chunks) chunk.opaque.draw();

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    flat.use(view);
    flat.use({ opacity: HIDDEN_OPACITY });
    gl.depthFunc(gl.GREATER);
    this.figures.draw();
    gl.depthFunc(gl.LESS);
    gl.depthMask(true);
    lit.use({ isBlocks: 0 });
    this.figures.draw();

    gl.depthMask(false);
    gl.disable(gl.CULL_FACE);
    flat.use({ opacity: 1 });
    this.overlay.draw();
    this.marks.draw();
    gl.enable(gl.CULL_FACE);
    lit.use({ isBlocks: 1 });
    for (const chunk of chunks) chunk.clear.draw();
  }
}
