// Runs before the page. It gives the test the page's clock and frames, so that a busy machine
// plays the same game as an idle one, and it shrinks each frame to the game's own 320 by 180.
window.probe = (() => {
  const [WIDTH, HEIGHT, TICKS_PER_FRAME] = [320, 180, 3];
  const waiting = new Map();
  let [now, asked] = [0, 0];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++asked, callback), asked);
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  const small = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", { willReadFrequently: true });
  small.imageSmoothingEnabled = false;

  const letterbox = ({ width, height }) => {
    const scale = Math.min(width / WIDTH, height / HEIGHT);
    return [(width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2, WIDTH * scale, HEIGHT * scale];
  };

  /** The colour and place of every pixel of the last frame. */
  const pixels = () => {
    const bytes = new DataView(small.getImageData(0, 0, WIDTH, HEIGHT).data.buffer);
    const pixel = (_, it) => ({ x: it % WIDTH, y: Math.floor(it / WIDTH), color: bytes.getUint32(4 * it) >>> 8 });
    return Array.from({ length: WIDTH * HEIGHT }, pixel);
  };

  return {
    isReady: () => waiting.size > 0,

    play(ticks) {
      for (let tick = 0; tick < ticks; tick += TICKS_PER_FRAME) {
        now += (1000 * TICKS_PER_FRAME) / 60;
        const callbacks = [...waiting.values()];
        waiting.clear();
        callbacks.forEach((callback) => callback(now));
      }
      small.drawImage(canvas, ...letterbox(canvas), 0, 0, WIDTH, HEIGHT);
    },

    /** Where a point of the picture is on the page. */
    onPage(x, y) {
      const box = canvas.getBoundingClientRect();
      const [left, top, width] = letterbox(box);
      return [box.x + left + (x * width) / WIDTH, box.y + top + (y * width) / WIDTH];
    },

    /** The places of the pixels of one colour. */
    find: (color) => pixels().filter((it) => it.color === color).map((it) => [it.x, it.y]),

    countColors: () => new Set(pixels().map((it) => it.color)).size,

    /** What is wrong with how the page fits the screen. */
    misfits() {
      const [box, page] = [canvas.getBoundingClientRect(), document.documentElement];
      const labels = [...document.querySelectorAll("button:not([hidden])")];
      const buttons = labels.map((it) => it.getBoundingClientRect());
      const isOnScreen = (it) => it.x >= 0 && it.y >= 0 && it.right <= innerWidth && it.bottom <= innerHeight;
      const faults = {
        "it scrolls": page.scrollWidth > innerWidth || page.scrollHeight > innerHeight || scrollX || scrollY,
        "it is zoomed": visualViewport.scale !== 1,
        "a part is off the screen": ![box, ...buttons].every(isOnScreen),
        "the canvas is small": box.width * box.height < 0.85 * innerWidth * innerHeight,
        "the canvas is stretched":
          canvas.width !== box.width * devicePixelRatio || canvas.height !== box.height * devicePixelRatio,
        "a button is too small for a finger": buttons.some((it) => it.width < 44 || it.height < 44),
        "a button covers the canvas": buttons.some((it) => it.right > box.x && it.x < box.right && it.bottom > box.y),
        "a button's words do not fit": labels.some((it) => it.scrollWidth > it.clientWidth),
      };
      return Object.keys(faults).filter((it) => faults[it]);
    },
  };
})();
