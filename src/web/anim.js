// Gives a stock love.js anim's core, as WebAssembly that shares its memory and its Lua state.
// docs/web.md explains how.
import { mendFormats, mendImports } from "./mends.js";

// Facts of the one build of love.js that this works with: 11.4.1, without threads.
const LOVE_HASH = "sha256-7MngmLuK+RjSD74/JtI0lcUYT/a10gPS5LJ78Xp3HW8=";
const REQUIRE_SLOT = 4090;
// The modules' places, which mk/web.mk gives them.
const FIRST_ADDRESS = 7 << 20;
const SLOTS = 8192;

/** @typedef {Record<string, any>} Fields */

/**
 * @param {string} name
 * @param {RequestInit} [options]
 */
async function fetchBytes(name, options) {
  const response = await fetch(name, { cache: "no-cache", ...options });
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

/**
 * Makes the function that Lua's protected calls go through, in both copies of Lua. It does what
 * Emscripten's does, and also unwinds the core's stack.
 * @param {Fields} parts
 */
function protectedCall(parts) {
  return (/** @type {number} */ slot, /** @type {number} */ state, /** @type {number} */ data) => {
    const { love, core, table } = parts;
    const theirs = love.stackSave();
    const ours = core.__stack_pointer.value;
    try {
      try {
        table.get(slot)(state, data);
      } catch (thrown) {
        if (typeof thrown === "number") core.raise(state, thrown);
        throw thrown;
      }
    } catch (thrown) {
      love.stackRestore(theirs);
      core.__stack_pointer.value = ours;
      if (typeof thrown !== "number" && thrown !== "longjmp") throw thrown;
      love.setThrew(1, 0);
    }
  };
}

/**
 * Starts love.js with the core in it.
 * @param {(settings: Fields) => unknown} Love what love.js defines
 * @param {Fields} settings Emscripten's `Module`
 */
export async function start(Love, settings) {
  const [loveBytes, coreBytes, kernelBytes, bootBytes] = await Promise.all([
    fetchBytes("love.wasm", { integrity: LOVE_HASH }).catch(() => {
      throw new Error("love.wasm is missing, or is not that of love.js 11.4.1 in src/compat.");
    }),
    fetchBytes("anim.wasm"),
    fetchBytes("anim-simd128.wasm"),
    fetchBytes("boot.lua"),
  ]);

  // love.js makes a table with no room to spare.
  const { Table } = WebAssembly;
  const table = new Table({ element: "anyfunc", initial: SLOTS });
  /** @type {Fields} */
  const parts = { table };

  /** @param {Fields} imports those of love.js, which the core shares */
  async function instantiate(imports) {
    imports.env.invoke_vii = protectedCall(parts);
    mendImports(imports.env);
    const love = await WebAssembly.instantiate(loveBytes, imports);
    parts.love = love.instance.exports;

    const env = {
      ...imports.env,
      ...parts.love,
      __indirect_function_table: table,
      love_require: table.get(REQUIRE_SLOT),
    };
    const hasSimd = WebAssembly.validate(kernelBytes);
    if (hasSimd) Object.assign(env, (await WebAssembly.instantiate(kernelBytes, { ...imports, env })).instance.exports);
    env.anim_page_has_simd128 = () => hasSimd;
    env.anim_page_find = (/** @type {number} */ at, /** @type {number} */ length) => {
      const name = new TextDecoder().decode(new Uint8Array(env.memory.buffer, at, length));
      if (!name.startsWith("luaopen_") || !parts.core[name]) return 0;
      table.set(table.grow(1), parts.core[name]);
      return table.length - 1;
    };
    const core = await WebAssembly.compile(coreBytes);
    for (const { name } of WebAssembly.Module.imports(core)) {
      if (!hasSimd && name.endsWith("_simd128") && !env[name]) env[name] = () => {}; // never called
    }
    parts.core = (await WebAssembly.instantiate(core, { ...imports, env })).exports;
    parts.core.__wasm_call_ctors();
    table.set(REQUIRE_SLOT, parts.core.require);
    settings.FS_createDataFile("/", "boot.lua", new Uint8Array(bootBytes), true, false);

    // The heap starts after the modules' data and stacks.
    const free = settings.getMemory(0);
    if (free > FIRST_ADDRESS) throw new Error("love.js has taken the memory of anim's module.");
    settings.getMemory(parts.core.__heap_base.value - free);
    return love;
  }

  return new Promise((resolve, reject) => {
    mendFormats(settings.canvas);
    settings.postRun = resolve;
    settings.instantiateWasm = (/** @type {Fields} */ imports, /** @type {Function} */ done) => {
      instantiate(imports).then((love) => done(love.instance, love.module), reject);
      return {};
    };
    Object.assign(WebAssembly, { Table: new Proxy(Table, { construct: () => table }) });
    try {
      Love(settings);
    } finally {
      Object.assign(WebAssembly, { Table });
    }
  });
}
