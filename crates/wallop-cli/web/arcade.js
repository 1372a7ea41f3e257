// Loads the program and ties it to the page. It builds on miniquad's gl.js, whose globals are
// `canvas`, `importObject`, `wasm_memory`, `wasm_exports`, `UTF8ToString` and `resize`.
"use strict";

const byId = (id) => document.getElementById(id);

/** Keeps the first cause: later ones follow from it. */
function fail(cause) {
  if (document.body.dataset.state === "failed") return;
  document.body.dataset.state = "failed";
  byId("news").textContent = `The arcade cannot run: ${cause}`;
  byId("notice").hidden = byId("again").hidden = false;
  console.error(cause);
}

async function fetchProgram() {
  if (location.protocol === "file:") {
    throw new Error("it must come from a web server, such as `cargo xtask web --serve`.");
  }
  const response = await fetch("wallop.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status} for wallop.wasm.`);
  // Not compileStreaming, which fails on hosts that do not know the file's type.
  return response.arrayBuffer();
}

async function start() {
  if (!window.WebAssembly) throw new Error("this browser has no WebAssembly.");
  if (!canvas.getContext("webgl")) throw new Error("this browser has no WebGL.");
  // gl.js reads the time of day, which can jump and counts whole milliseconds.
  importObject.env.now = () => performance.now() / 1000;
  importObject.env.console_error = (text) => fail(UTF8ToString(text));

  const { instance } = await WebAssembly.instantiate(await fetchProgram(), importObject);
  wasm_exports = instance.exports;
  wasm_memory = wasm_exports.memory;
  wasm_exports.main();
  listen();
  // After the first frame, which `main` has asked for.
  requestAnimationFrame(() => {
    document.body.dataset.state ??= "running";
    byId("notice").hidden = document.body.dataset.state === "running";
  });
}

function listen() {
  // A phone that is turned reports its new size only after the window's event.
  new ResizeObserver(() => resize(canvas, wasm_exports.resize)).observe(canvas);
  canvas.addEventListener("webglcontextlost", () => fail("the browser took its graphics away."));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Or a button that is let go beside the canvas would stay down.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  // Safari pinches whatever `touch-action` says.
  document.addEventListener("gesturestart", (event) => event.preventDefault());
  // The keys go to the canvas, wherever one clicks.
  document.querySelector("nav").addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("pointerdown", () => canvas.focus());

  // Not on "click", which never comes while another finger is down.
  for (const button of document.querySelectorAll("button[data-key]")) {
    const send = (type) => canvas.dispatchEvent(new KeyboardEvent(type, { code: button.dataset.key }));
    button.onpointerdown = () => send("keydown");
    button.onpointerup = button.onpointerleave = () => send("keyup");
  }
  byId("fullscreen").hidden = !document.fullscreenEnabled;
  byId("fullscreen").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

addEventListener("error", (event) => fail(event.message));
start().catch((error) => fail(error.message));
