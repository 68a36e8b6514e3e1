// A solid to turn, in WebGL 2. A first pass records depth, by which the second shades the grooves.
"use strict";

class Viewer {
  static VERTEX = `#version 300 es
    layout(location = 0) in vec3 position;
    uniform mat3 turn;
    uniform vec3 frame;
    out vec3 seen;
    void main() {
      seen = turn * position;
      gl_Position = vec4(seen * frame, 1);
    }`;

  static FRAGMENT = `#version 300 es
    precision highp float;
    in vec3 seen;
    uniform vec3 colour;
    uniform highp sampler2D depths;
    uniform vec3 reach; // across and up the picture, and in depth
    out vec4 pixel;
    void main() {
      vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
      vec2 here = gl_FragCoord.xy / vec2(textureSize(depths, 0));
      float sunk = 0.0;
      for (int i = 0; i < 12; i++) {
        float angle = 2.4 * float(i);
        vec2 step = vec2(cos(angle), sin(angle)) * reach.xy * (float(i) + 2.0) / 13.0;
        // Opposite samples cancel on a plain slope.
        float around = (texture(depths, here + step).r + texture(depths, here - step).r) / 2.0;
        float deeper = (gl_FragCoord.z - around) / reach.z;
        sunk += clamp(deeper, 0.0, 1.0) * (1.0 - smoothstep(3.0, 8.0, deeper));
      }
      vec3 key = normalize(vec3(-0.45, 0.5, 0.74)), fill = normalize(vec3(0.75, 0.05, 0.66));
      float light = 0.2 + 0.72 * max(dot(normal, key), 0.0) + 0.22 * max(dot(normal, fill), 0.0);
      float shine = 0.2 * pow(max(dot(normal, normalize(key + vec3(0, 0, 1))), 0.0), 36.0);
      vec3 paint = 0.012 + pow(colour, vec3(2.2));
      float open = max(1.0 - 0.13 * sunk, 0.25);
      pixel = vec4(pow((paint * light + shine) * open, vec3(1.0 / 2.2)), 1);
    }`;

  /** Null where there is no WebGL 2. */
  static within(stage) {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    if (!gl) return null;
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", "The solid. The arrow keys turn it, and + and - zoom.");
    canvas.hidden = true;
    stage.prepend(canvas);
    return new Viewer(canvas, gl);
  }

  constructor(canvas, gl) {
    Object.assign(this, { canvas, gl, bodies: [] });
    const plain = "#version 300 es\nvoid main() {}";
    this.programs = [plain, Viewer.FRAGMENT].map((fragment) => this.link(fragment));
    this.depths = gl.createTexture();
    this.depthBuffer = gl.createFramebuffer();
    new ResizeObserver(() => this.redraw()).observe(canvas);
    this.listen();
  }

  link(fragment) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, Viewer.VERTEX], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw Error(gl.getProgramInfoLog(program));
    return program;
  }

  listen() {
    const { canvas } = this;
    const fingers = new Map();
    const spread = () => {
      const [a, b] = fingers.values();
      return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
    canvas.onpointermove = (event) => {
      const last = fingers.get(event.pointerId);
      if (!last) return;
      const apart = fingers.size > 1 && spread();
      fingers.set(event.pointerId, event);
      if (apart) this.move(0, 0, spread() / apart);
      else this.move((event.clientX - last.clientX) / 130, (event.clientY - last.clientY) / 130, 1);
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.move(0, 0, event.deltaY > 0 ? 0.9 : 1.1);
    }, { passive: false });
    const keys = {
      ArrowLeft: [-0.15, 0, 1], ArrowRight: [0.15, 0, 1], ArrowUp: [0, -0.15, 1], ArrowDown: [0, 0.15, 1],
      "+": [0, 0, 1.15], "=": [0, 0, 1.15], "-": [0, 0, 0.87],
    };
    canvas.onkeydown = (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.move(...keys[event.key]);
    };
  }

  move(across, down, zoom) {
    this.around -= across;
    this.tilt = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, this.tilt + down));
    this.zoom = Math.max(0.5, Math.min(8, this.zoom * zoom));
    this.redraw();
  }

  reset() {
    [this.tilt, this.around] = this.facing;
    this.zoom = 1;
    this.redraw();
  }

  forget() {
    this.subject = null;
  }

  /** The user's turning stays for as long as the view, and the side that it opens on, do. */
  show(mesh, view) {
    const { gl } = this;
    const subject = `${view} ${mesh.facing}`;
    Object.assign(this, { facing: mesh.facing, radius: mesh.radius, unit: Math.max(...mesh.size) / 65534 });
    if (subject !== this.subject) this.reset();
    this.subject = subject;
    for (const body of this.bodies) body.buffers.forEach((buffer) => gl.deleteBuffer(buffer));
    this.bodies = mesh.bodies.map((body) => {
      const [positions, faces] = [body.positions, body.faces].map(fromBase64);
      const buffers = [[gl.ARRAY_BUFFER, positions], [gl.ELEMENT_ARRAY_BUFFER, faces]].map(([kind, data]) => {
        const buffer = gl.createBuffer();
        gl.bindBuffer(kind, buffer);
        gl.bufferData(kind, data, gl.STATIC_DRAW);
        return buffer;
      });
      const colour = [1, 3, 5].map((at) => parseInt(body.colour.slice(at, at + 2), 16) / 255);
      return { buffers, colour, count: faces.length / 4 };
    });
    this.redraw();
  }

  redraw() {
    this.waiting ||= requestAnimationFrame(() => {
      this.waiting = 0;
      if (this.bodies.length && this.canvas.clientWidth) this.draw();
    });
  }

  resize() {
    const { gl, canvas } = this;
    const sharpness = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.round(it * sharpness));
    if (width === this.width && height === this.height) return;
    Object.assign(canvas, { width, height });
    Object.assign(this, { width, height });
    gl.viewport(0, 0, width, height);
    gl.bindTexture(gl.TEXTURE_2D, this.depths);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, width, height, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, null);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.depthBuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.depths, 0);
  }

  draw() {
    this.resize();
    const { gl, width, height } = this;
    const [sa, ca, st, ct] = [this.around, this.tilt].flatMap((it) => [Math.sin(it), Math.cos(it)]);
    // By columns; the rows are right, up, and towards the eye.
    const turn = [ca, -sa * st, sa * ct, sa, ca * st, -ca * ct, 0, ct, st].map((it) => it * this.unit);
    const perMm = (0.95 * this.zoom * Math.min(width, height)) / this.radius;
    const frame = [perMm / width, perMm / height, -0.98 / this.radius];
    const reach = Math.max(0.9, this.radius / 30);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.enableVertexAttribArray(0);
    this.programs.forEach((program, pass) => {
      const uniform = (name) => gl.getUniformLocation(program, name);
      gl.bindFramebuffer(gl.FRAMEBUFFER, pass ? null : this.depthBuffer);
      gl.bindTexture(gl.TEXTURE_2D, pass ? this.depths : null);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.useProgram(program);
      gl.uniformMatrix3fv(uniform("turn"), false, turn);
      gl.uniform3fv(uniform("frame"), frame);
      gl.uniform3fv(uniform("reach"), frame.map((it, axis) => Math.abs(it) * reach * (axis < 2 ? 0.5 : 0.3)));
      for (const { buffers, colour, count } of this.bodies) {
        gl.uniform3fv(uniform("colour"), colour);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[1]);
        gl.vertexAttribPointer(0, 3, gl.SHORT, false, 0, 0);
        gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0);
      }
    });
  }
}
