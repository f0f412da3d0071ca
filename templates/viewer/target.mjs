// An off-screen picture with its depth.

export class Target {
  /** @param {WebGL2RenderingContext} gl @param {number} samples */
  constructor(gl, samples) {
    this.gl = gl;
    this.samples = samples;
    this.width = 0;
    this.height = 0;
    this.framebuffer = gl.createFramebuffer();
    this.layers = [
      { buffer: gl.createRenderbuffer(), format: gl.RGBA8, attachment: gl.COLOR_ATTACHMENT0 },
      { buffer: gl.createRenderbuffer(), format: gl.DEPTH_COMPONENT24, attachment: gl.DEPTH_ATTACHMENT },
    ];
  }

  /** Makes it the one that is drawn on. @param {number} scale Of the canvas's size. */
  bind(scale) {
    const { gl } = this;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight].map((side) => Math.ceil(side * scale));
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, width, height);
    if (width === this.width && height === this.height) return;
    Object.assign(this, { width, height });
    for (const { buffer, format, attachment } of this.layers) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, this.samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    }
  }

  /** Copies it, depth and all, to the bound target, which has its size. */
  copy() {
    const { gl, width, height } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT, gl.NEAREST);
  }

  /** Puts it on the canvas. */
  show() {
    const { gl, width, height } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(
      0,
      0,
      width,
      height,
      0,
      0,
      gl.drawingBufferWidth,
      gl.drawingBufferHeight,
      gl.COLOR_BUFFER_BIT,
      gl.NEAREST,
    );
  }
}
