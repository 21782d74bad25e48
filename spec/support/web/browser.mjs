// Usage: node browser.mjs PLAYWRIGHT_FOLDER PLAN.json
// Serves a site on loopback, under a sub-path and with no special headers. It plays the plan's steps in headless
// Chromium, and prints what happened as JSON. init.lua describes both.
import { readFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join, resolve } from "node:path";

const { chromium } = createRequire(resolve(process.argv[2], "index.js"))("playwright-core");
const plan = JSON.parse(readFileSync(process.argv[3], "utf8"));
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

// Runs in the page, before its own scripts.
function prepare({ stepped, simd, links, without }) {
  let Love;
  Object.defineProperty(window, "Love", {
    set: (value) => (Love = value),
    get: () => (settings) => {
      const link = () => Object.entries(links ?? {}).map(([name, to]) => settings.FS_createLink("/", name, to));
      settings.preRun = [settings.preRun, link];
      window.heapTop = () => {
        const block = settings._malloc(1 << 22); // larger than any gap
        settings._free(block);
        return block;
      };
      return Love(settings);
    },
  });
  const { Memory } = WebAssembly;
  WebAssembly.Memory = new Proxy(Memory, { construct: (_, [size]) => (window.heap = new Memory(size)) });
  if (simd === false) WebAssembly.validate = () => false;
  const gl = WebGLRenderingContext.prototype;
  const { getSupportedExtensions, getExtension } = gl;
  const has = (name) => !without || !name.includes(without);
  gl.getSupportedExtensions = function () {
    return getSupportedExtensions.call(this).filter(has);
  };
  gl.getExtension = function (name) {
    return has(name) ? getExtension.call(this, name) : null;
  };
  window.sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    window.sounds += this.buffer.getChannelData(0).some((sample) => sample !== 0) ? 1 : 0;
    return start.apply(this, when);
  };
  if (!stepped) return;
  // Frames come only when they are asked for, and they move the page's clock. LÖVE sleeps by polling it.
  let [frameStart, polled, waiting] = [0, 0, []];
  performance.now = () => {
    polled += 0.01;
    return frameStart + polled;
  };
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.step = async (count, seconds) => {
    for (let frame = 0; frame < count; frame++) {
      [frameStart, polled] = [frameStart + Math.max(1000 * seconds, polled), 0];
      for (const callback of waiting.splice(0)) callback(frameStart);
      if (frame < count - 1 && (frame < 100 || frame % 100 === 0)) await new Promise((done) => setTimeout(done));
    }
    return document.querySelector("canvas").toDataURL();
  };
}

const server = createServer(async (request, response) => {
  const name = request.url === "/a/b/" ? "index.html" : request.url.startsWith("/a/b/") && basename(request.url);
  const bytes = name && (await readFile(join(plan.site, name)).catch(() => null));
  if (plan.fine_clock) {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  }
  response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name || "")] ?? "application/octet-stream" });
  response.end(bytes || "");
});
await new Promise((done) => server.listen(0, "127.0.0.1", done));

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: FLAGS });
const result = { lines: [], problems: [], values: {}, shots: {} };
try {
  const [width, height] = plan.window ?? [1280, 720];
  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout((plan.seconds ?? 120) * 1000);
  page.on("console", (message) => {
    if (message.type() === "log" && plan.echo) console.error(message.text());
    // love.js itself prints the message of each exception.
    if (message.type() === "log" && !message.text().startsWith("Could not open file"))
      result.lines.push(message.text());
    if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text()))
      result.problems.push(message.text());
  });
  page.on("pageerror", (error) => result.problems.push(error.stack ?? String(error)));
  page.on("dialog", (dialog) => {
    result.problems.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  await page.addInitScript(prepare, plan);

  const started = () =>
    page.waitForFunction(() => !/^(Loading|This page)/.test(document.getElementById("notice").textContent), null, {
      polling: 50,
    });
  let picture;
  const actions = {
    frames: async (count, dt = 1 / 60) => (picture = await page.evaluate((all) => window.step(...all), [count, dt])),
    down: (key) => page.keyboard.down(key),
    up: (key) => page.keyboard.up(key),
    press: (key) => page.keyboard.press(key),
    click: ([x, y]) => page.mouse.click(x, y),
    pause: (seconds) => page.waitForTimeout(seconds * 1000),
    reload: () => page.reload().then(started),
    shot(name) {
      result.shots[name] = join(plan.out, `${name}.png`);
      return writeFile(result.shots[name], picture.split(",")[1], "base64");
    },
    read: async (name, expression) => (result.values[name] = await page.evaluate(expression)),
    async line(text) {
      const end = Date.now() + (plan.seconds ?? 120) * 1000;
      while (!result.lines.some((line) => line.startsWith(text))) {
        if (Date.now() > end || result.problems.length > 0) throw new Error(`no line starts with ${text}`);
        await new Promise((done) => setTimeout(done, 50));
      }
    },
  };
  await page.goto(`http://127.0.0.1:${server.address().port}/a/b/`, { waitUntil: "commit" });
  await page.waitForFunction(() => document.getElementById("notice"), null, { polling: 50 });
  if (plan.stepped) await started();
  for (const [action, ...values] of plan.steps) await actions[action](...values);
} catch (error) {
  result.problems.push(String(error));
} finally {
  await browser.close();
  server.close();
}
console.log(JSON.stringify(result));
