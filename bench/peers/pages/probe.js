// Runs first in each contender's page, which then sets `window.contender` to a promise of `{ frame, heights }`.

const contexts = [];
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
  const context = getContext.call(this, type, ...rest);
  if (type === 'webgl2') contexts.push(context);
  return context;
};

/** Reading the pixels back also waits for the rasteriser. */
function readPicture() {
  const gl = contexts.at(-1);
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return { pixels, width, height };
}

/** The rows above the highest box, which are all background. */
function emptyRows({ pixels, width, height }) {
  const last = pixels.findLastIndex((value, i) => i % 4 < 3 && value > 16);
  return height - 1 - Math.floor(last / 4 / width);
}

/** Counts the WebGL calls made during `work`. Counting slows each call, so it is never used in a timed frame. */
function countDraws(work) {
  const gl = contexts.at(-1);
  const counts = { calls: 0, triangles: 0 };
  const verticesOf = {
    drawArrays: ([, , count]) => count,
    drawElements: ([, count]) => count,
    drawArraysInstanced: ([, , count, copies]) => count * copies,
    drawElementsInstanced: ([, count, , , copies]) => count * copies,
  };
  for (const [name, vertices] of Object.entries(verticesOf)) {
    gl[name] = (...args) => {
      counts.calls++;
      counts.triangles += vertices(args) / 3;
      WebGL2RenderingContext.prototype[name].apply(gl, args);
    };
  }
  work();
  for (const name of Object.keys(verticesOf)) delete gl[name];
  return counts;
}

window.probe = {
  /** The script time of each of the next frames. */
  async time(frames) {
    const { frame } = await window.contender;
    return Array.from({ length: frames }, () => {
      const start = performance.now();
      frame();
      const time = performance.now() - start;
      if (contexts.length) readPicture();
      return time;
    });
  },

  /** Runs one frame, and returns what it drew and where the boxes are. */
  async inspect() {
    const { frame, heights } = await window.contender;
    if (!contexts.length) return (frame(), { heights: heights() });
    return { ...countDraws(frame), emptyRows: emptyRows(readPicture()), heights: heights() };
  },
};

/** Milliseconds from the request for the page until its first stepped frame has been rasterised. */
window.probe.started = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve))
  .then(() => window.probe.time(1))
  .then(() => performance.now());
