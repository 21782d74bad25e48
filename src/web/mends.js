// Mends what love.js gets wrong between LÖVE and the browser. boot.lua has the mends that are in Lua.

/**
 * @param {Record<string, any>} env the functions that love.wasm imports
 */
export function mendImports(env) {
  const runScript = env.emscripten_run_script;
  const DIALOG = "alert('An error occurred";
  // LÖVE shows a dialog for each exception, also for one that the game goes on to catch.
  env.emscripten_run_script = (/** @type {number} */ at) =>
    String.fromCharCode(...new Uint8Array(env.memory.buffer, at, DIALOG.length)) === DIALOG || runScript(at);

  // The calls for several sources crash, and love.audio.stop() makes one.
  for (const name of ["alSourcePlay", "alSourcePause", "alSourceStop"]) {
    env[`${name}v`] = (/** @type {number} */ count, /** @type {number} */ at) => {
      for (const source of new Uint32Array(env.memory.buffer, at, count)) env[name](source);
    };
  }
}

/**
 * Every WebGL 1 can draw to 8-bit colour, and to depth with a stencil. LÖVE looks for those under their names in
 * OpenGL ES, and would make do with 4-bit colour and no stencil.
 * @param {HTMLCanvasElement} canvas
 */
export function mendFormats(canvas) {
  const DEPTH24_STENCIL8 = 0x88f0;
  const packed = new WeakSet();
  const own = WebGLRenderingContext.prototype;

  /** @type {Partial<WebGLRenderingContext> & ThisType<WebGLRenderingContext>} */
  const methods = {
    getSupportedExtensions() {
      return [...(own.getSupportedExtensions.call(this) ?? []), "OES_rgb8_rgba8", "OES_packed_depth_stencil"];
    },
    renderbufferStorage(target, format, width, height) {
      if (format === DEPTH24_STENCIL8) packed.add(this.getParameter(this.RENDERBUFFER_BINDING));
      own.renderbufferStorage.call(
        this,
        target,
        format === DEPTH24_STENCIL8 ? this.DEPTH_STENCIL : format,
        width,
        height,
      );
    },
    framebufferRenderbuffer(target, point, kind, buffer) {
      const isPacked = buffer && packed.has(buffer);
      own.framebufferRenderbuffer.call(this, target, isPacked ? this.DEPTH_STENCIL_ATTACHMENT : point, kind, buffer);
    },
  };
  const getContext = canvas.getContext.bind(canvas);
  Object.assign(canvas, {
    getContext(/** @type {string} */ kind, /** @type {object} */ options) {
      const context = getContext(kind, options);
      return context && Object.assign(context, methods);
    },
  });
}
