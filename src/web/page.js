// The page around a game: it loads game.love, starts it, keeps its saves, and shows what goes wrong.
import { start } from "./anim.js";

const SAVE_FOLDER = "/home/web_user/love";
const SAVE_MILLISECONDS = 1000;
const SCROLLING_KEYS = /^( |Arrow.*|Page.*|Home|End|Backspace)$/;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/** @param {string} text empty for none */
function show(text) {
  notice.textContent = text;
  notice.hidden = text === "";
}

/** @param {unknown} problem */
function fail(problem) {
  // Emscripten leaves its main loop by throwing these.
  if (problem === "unwind" || (problem instanceof Object && "status" in problem)) return;
  console.error(problem);
  show(`The game has stopped. ${problem instanceof Error ? problem.message : problem}`);
}

async function download() {
  const response = await fetch("game.love", { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`game.love: ${response.status} ${response.statusText}`);
  const reader = response.body.getReader();
  const pieces = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    size += piece.value.length;
    if (notice.textContent?.startsWith("Loading")) show(`Loading… ${(size / 1e6).toFixed(1)} MB`);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/**
 * love.js stores the save folder only as the page closes, which browsers cut short.
 * @param {any} root the mount at the top of Emscripten's files
 */
function keepSaves(root) {
  const mount = root.mounts.find((/** @type {any} */ each) => each.mountpoint === SAVE_FOLDER);
  const store = () => mount.type.syncfs(mount, false, () => setTimeout(store, SAVE_MILLISECONDS));
  store();
}

// A title from the game replaces the page's, unless that was chosen.
function keepTitle() {
  const title = /** @type {HTMLElement} */ (document.querySelector("title"));
  Object.defineProperty(document, "title", {
    get: () => title.textContent,
    set(text) {
      if (text && text !== "Untitled" && !document.body.classList.contains("titled")) title.textContent = text;
    },
  });
}

async function play() {
  show("Loading…");
  const game = download();
  /** @type {Record<string, any>} */
  const settings = { arguments: ["./game.love"], canvas, INITIAL_MEMORY: 32 << 20, onAbort: fail };
  /** @type {any} */
  let file;
  settings.preRun = () => {
    settings.addRunDependency("game");
    game.then((bytes) => {
      // The file keeps these bytes, outside the heap.
      file = settings.FS_createDataFile("/", "game.love", bytes, true, true, true);
      show("");
      settings.removeRunDependency("game");
    }, fail);
  };
  await Promise.all([game, start(Reflect.get(window, "Love"), settings)]);
  keepSaves(file.mount);
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("keydown", (event) => SCROLLING_KEYS.test(event.key) && event.preventDefault());
// In a frame, as on itch.io, the keys come only with the focus.
addEventListener("pointerdown", () => window.focus());
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("webglcontextlost", () => fail("The browser took its graphics away. Reload the page."));
keepTitle();
play().catch(fail);
