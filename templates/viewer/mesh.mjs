// Coloured quads: gathered in a reused array, then kept on the graphics card.

const VERTEX_BYTES = 16;
/** The corners of a box's faces, anticlockwise from outside. A corner's bits are its x, y and z. */
const BOX_FACES = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];
const boxCorners = new Float32Array(24);

/** A colour as the card reads it. @param {Triple} colour */
export function packColour(colour, opacity = 1, shade = 1) {
  const red = Math.min(255, colour[0] * shade);
  const green = Math.min(255, colour[1] * shade);
  return red | (green << 8) | (Math.min(255, colour[2] * shade) << 16) | ((255 * opacity) << 24);
}

export class Quads {
  constructor() {
    this.vertices = 0;
    this.floats = new Float32Array(4096);
    this.words = new Int32Array(this.floats.buffer);
  }

  /** @param {number} x @param {number} y @param {number} z @param {number} colour */
  vertex(x, y, z, colour) {
    const at = 4 * this.vertices++;
    if (at === this.words.length) {
      const words = new Int32Array(2 * at);
      words.set(this.words);
      this.words = words;
      this.floats = new Float32Array(words.buffer);
    }
    this.floats[at] = x;
    this.floats[at + 1] = y;
    this.floats[at + 2] = z;
    this.words[at + 3] = colour;
  }

  /** A level rectangle. @param {number} x @param {number} y @param {number} z @param {number} long @param {number} wide @param {number} colour */
  tile(x, y, z, long, wide, colour) {
    this.vertex(x, y, z, colour);
    this.vertex(x, y, z + wide, colour);
    this.vertex(x + long, y, z + wide, colour);
    this.vertex(x + long, y, z, colour);
  }

  /**
   * @param {Triple} feet @param {number} heading
   * @param {number[]} box Its middle and its sides, each as forwards, up and across.
   * @param {number} colour
   * @param {number} lean How far forwards its underside is of its top.
   */
  box(feet, heading, [ahead, up, across, long, tall, wide], colour, lean = 0) {
    const cos = Math.cos(heading);
    const sin = Math.sin(heading);
    for (let corner = 0; corner < 8; corner++) {
      const x = ahead + (corner & 1 ? long : -long) / 2 + (corner & 2 ? 0 : lean);
      const z = across + (corner & 4 ? wide : -wide) / 2;
      boxCorners[3 * corner] = feet[0] + x * cos - z * sin;
      boxCorners[3 * corner + 1] = feet[1] + up + (corner & 2 ? tall : -tall) / 2;
      boxCorners[3 * corner + 2] = feet[2] + x * sin + z * cos;
    }
    for (const corner of BOX_FACES) {
      this.vertex(boxCorners[3 * corner], boxCorners[3 * corner + 1], boxCorners[3 * corner + 2], colour);
    }
  }

  /** A line with a width, turned to the eye. @param {Triple} a @param {Triple} b @param {Triple} eye @param {number} width @param {number} colour */
  line(a, b, eye, width, colour) {
    const x = (b[1] - a[1]) * eye[2] - (b[2] - a[2]) * eye[1];
    const y = (b[2] - a[2]) * eye[0] - (b[0] - a[0]) * eye[2];
    const z = (b[0] - a[0]) * eye[1] - (b[1] - a[1]) * eye[0];
    const half = width / 2 / Math.sqrt(x * x + y * y + z * z + 1e-12);
    this.vertex(a[0] - x * half, a[1] - y * half, a[2] - z * half, colour);
    this.vertex(a[0] + x * half, a[1] + y * half, a[2] + z * half, colour);
    this.vertex(b[0] + x * half, b[1] + y * half, b[2] + z * half, colour);
    this.vertex(b[0] - x * half, b[1] - y * half, b[2] - z * half, colour);
  }

  /** A level ring, or a disc if `inner` is 0. @param {Triple} centre @param {number} inner @param {number} outer @param {number} colour */
  ring([x, y, z], inner, outer, colour, sides = 20) {
    for (let side = 0; side < sides; side++) {
      const from = (2 * Math.PI * side) / sides;
      const to = (2 * Math.PI * (side + 1)) / sides;
      this.vertex(x + inner * Math.cos(from), y, z + inner * Math.sin(from), colour);
      this.vertex(x + inner * Math.cos(to), y, z + inner * Math.sin(to), colour);
      this.vertex(x + outer * Math.cos(to), y, z + outer * Math.sin(to), colour);
      this.vertex(x + outer * Math.cos(from), y, z + outer * Math.sin(from), colour);
    }
  }
}

/** All meshes share one list of indices, which grows to suit the largest. @type {WebGLBuffer | undefined} */
let quadIndices;
let indexedQuads = 0;

/** @param {WebGL2RenderingContext} gl @param {number} quads */
function bindQuadIndices(gl, quads) {
  quadIndices = quadIndices || gl.createBuffer();
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, quadIndices);
  if (quads <= indexedQuads) return;
  indexedQuads = 2 * quads;
  const order = [0, 1, 2, 0, 2, 3];
  const indices = new Uint32Array(6 * indexedQuads).map((_zero, at) => 4 * Math.floor(at / 6) + order[at % 6]);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
}

export class Mesh {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.quads = 0;
    this.buffer = gl.createBuffer();
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.enableVertexAttribArray(1);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 12);
  }

  /** Takes the quads, and empties them. @param {Quads} quads */
  take(quads) {
    const { gl } = this;
    this.quads = quads.vertices / 4;
    gl.bindVertexArray(this.layout);
    bindQuadIndices(gl, this.quads);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, quads.words.subarray(0, 4 * quads.vertices), gl.DYNAMIC_DRAW);
    quads.vertices = 0;
  }

  draw() {
    if (this.quads === 0) return;
    this.gl.bindVertexArray(this.layout);
    this.gl.drawElements(this.gl.TRIANGLES, 6 * this.quads, this.gl.UNSIGNED_INT, 0);
  }

  dispose() {
    this.gl.deleteBuffer(this.buffer);
    this.gl.deleteVertexArray(this.layout);
  }
}
