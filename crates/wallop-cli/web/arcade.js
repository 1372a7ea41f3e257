// Loads the program and ties it to the page. It builds on miniquad's gl.js, whose globals are
// `canvas`, `importObject`, `wasm_memory`, `wasm_exports`, `UTF8ToString` and `resize`, and which
// listens for keys and touches on the canvas.
"use strict";

const byId = (id) => document.getElementById(id);

const sendKey = (type, code) => canvas.dispatchEvent(new KeyboardEvent(type, { code }));
const sendTouches = (type, changedTouches) => canvas.dispatchEvent(Object.assign(new Event(type), { changedTouches }));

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
  watchCanvas();
  forwardTouches();
  wireButtons();
  // After the first frame, which `main` has asked for.
  requestAnimationFrame(() => {
    document.body.dataset.state ??= "running";
    byId("notice").hidden = document.body.dataset.state === "running";
    // A touch that does nothing has the program word its hints for fingers from the start.
    if (matchMedia("(pointer: coarse)").matches) sendTouches("touchcancel", [{ identifier: -1, clientX: 0, clientY: 0 }]);
  });
}

function watchCanvas() {
  const fit = () => resize(canvas, wasm_exports.resize);
  // A phone that is turned reports its new size only after the window's event.
  new ResizeObserver(fit).observe(canvas);
  // On another monitor the pixel ratio may change though no size does.
  (function followRatio() {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
  })();
  canvas.addEventListener("webglcontextlost", () => fail("the browser took its graphics away."));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Or a button that is let go beside the canvas would stay down.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  // And so would a key that is let go while one of the page's buttons has the focus.
  canvas.addEventListener("blur", () => wasm_exports.focus(false));
  // Safari pinches whatever `touch-action` says.
  document.addEventListener("gesturestart", (event) => event.preventDefault());
  // The keys go to the canvas, wherever one clicks.
  document.addEventListener("pointerdown", () => canvas.focus());
  // The games use Tab, and gl.js would keep Shift+Tab from the browser too.
  const letLeave = (event) => event.code === "Tab" && event.shiftKey && event.stopPropagation();
  document.addEventListener("keydown", letLeave, { capture: true });
}

/** All of the screen but the buttons belongs to the game, right into the corners. */
function forwardTouches() {
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    const forward = (event) => {
      if (event.target === canvas || document.body.dataset.state !== "running") return;
      const isOnButton = event.target.closest("button");
      if (!isOnButton && event.cancelable) event.preventDefault();
      // The program ignores the moves and the end of a touch whose start it did not get.
      if (!isOnButton || type !== "touchstart") sendTouches(type, event.changedTouches);
    };
    document.addEventListener(type, forward, { passive: false });
  }
}

function wireButtons() {
  const isActivation = (event) => event.key === "Enter" || event.key === " ";
  for (const button of document.querySelectorAll("button[data-key]")) {
    const [press, release] = ["keydown", "keyup"].map((type) => () => void sendKey(type, button.dataset.key));
    // Not on "click", which never comes while another finger is down, and cannot be held.
    button.onpointerdown = press;
    button.onpointerup = button.onpointerleave = button.onblur = release;
    button.onkeydown = button.onkeyup = (event) => {
      if (!isActivation(event)) return;
      event.preventDefault();
      if (event.type === "keyup") release();
      else if (!event.repeat) press();
    };
    // From a screen reader, with neither a pointer nor a key.
    button.onclick = (event) => {
      if (event.detail !== 0) return;
      press();
      release();
    };
    button.oncontextmenu = (event) => event.preventDefault();
  }
  for (const nav of document.querySelectorAll("nav")) {
    nav.onmousedown = (event) => event.preventDefault();
    // A key that means nothing to a button goes back to the game.
    nav.onkeydown = (event) => {
      const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
      if (isActivation(event) || isShortcut || ["Tab", "Shift"].includes(event.key)) return;
      canvas.focus();
      sendKey("keydown", event.code);
    };
  }
  byId("fullscreen").hidden = !document.fullscreenEnabled;
  byId("fullscreen").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

addEventListener("error", (event) => fail(event.message));
start().catch((error) => fail(error.message));
