// Positions are taken from the eye, which keeps them exact enough to derive each face's normal from.

const VERTEX_SOURCE = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform mat4 view;
uniform vec3 eye;
out vec3 offset;
out vec4 tint;
void main() {
  offset = position - eye;
  tint = colour;
  gl_Position = view * vec4(offset, 1.0);
}`;

const LIT_SOURCE = `#version 300 es
precision highp float;
uniform highp sampler2DShadow shadows;
uniform mat4 sunView;
uniform vec3 eye, sunEye, toSun;
uniform float shadowTexel, isBlocks;
in vec3 offset;
in vec4 tint;
out vec4 result;
void main() {
  vec3 acrossPixel = dFdx(offset), upPixel = dFdy(offset);
  vec3 normal = normalize(cross(acrossPixel, upPixel));
  vec3 point = offset + eye;

  // Each block has its own tone and a faint edge, until it is too small to see.
  float pixel = max(length(acrossPixel), length(upPixel));
  vec3 inside = point - 0.3 * normal;
  vec3 seed = fract(floor(inside) * vec3(0.1031, 0.1137, 0.0973));
  seed += dot(seed, seed.yzx + 33.33);
  float tone = fract((seed.x + seed.y) * seed.z) - 0.5;
  vec3 toEdge = 0.5 - abs(fract(inside) - 0.5);
  float edge = 1.0 - smoothstep(0.0, 0.02 + pixel, min(toEdge.x, min(toEdge.y, toEdge.z)));
  float grain = 0.075 * tone * (1.0 - smoothstep(0.3, 0.9, pixel)) - 0.08 * edge * (1.0 - smoothstep(0.03, 0.2, pixel));

  vec3 inSun = 0.5 + 0.5 * (sunView * vec4(point + 2.0 * shadowTexel * normal - sunEye, 1.0)).xyz;
  float sun = max(0.0, dot(normal, toSun)) * texture(shadows, vec3(inSun.xy, min(inSun.z, 1.0)));
  vec3 sky = vec3(0.60, 0.64, 0.74) + 0.08 * normal.y + 0.04 * normal.z + 0.14 * (1.0 - isBlocks);
  vec3 light = sky + sun * vec3(0.48, 0.42, 0.27) * (0.7 + 0.3 * isBlocks);
  result = vec4(tint.rgb * light * (1.0 + isBlocks * grain), 1.0) * tint.a;
}`;

const FLAT_SOURCE = `#version 300 es
precision highp float;
uniform float opacity;
in vec4 tint;
out vec4 result;
void main() {
  result = vec4(tint.rgb, 1.0) * tint.a * opacity;
}`;

export class Program {
  /** @param {WebGL2RenderingContext} gl @param {boolean} isLit */
  constructor(gl, isLit) {
    this.gl = gl;
    this.program = gl.createProgram();
    this.attach(gl.VERTEX_SHADER, VERTEX_SOURCE);
    this.attach(gl.FRAGMENT_SHADER, isLit ? LIT_SOURCE : FLAT_SOURCE);
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS))
      throw new Error(String(gl.getProgramInfoLog(this.program)));
    /** @type {Record<string, WebGLUniformLocation | null>} */
    this.locations = {};
  }

  /** @param {number} type @param {string} source */
  attach(type, source) {
    const shader = /** @type {WebGLShader} */ (this.gl.createShader(type));
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
  }

  /** @param {Record<string, number | Triple | Float32Array>} uniforms */
  use(uniforms) {
    const { gl, locations } = this;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) {
      if (!(name in locations)) locations[name] = gl.getUniformLocation(this.program, name);
      if (typeof value === "number") gl.uniform1f(locations[name], value);
      else if (value.length === 3) gl.uniform3fv(locations[name], value);
      else gl.uniformMatrix4fv(locations[name], false, value);
    }
  }
}
