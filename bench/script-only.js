const DRAWS = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];

let context = null;

/**
 * Stubs out draw calls, so that only the script's part of a frame is timed, including uploads. A software GPU would
 * take up to a second to draw, on the same cores as the script, and with two stages each frame's copy would wait for
 * it.
 */
export function timeScriptOnly() {
  const skip = () => undefined;
  const { prototype } = WebGL2RenderingContext;
  for (const name of DRAWS)
    prototype[name] = function () {
      context = this;
    };
  const multiDraw = document.createElement('canvas').getContext('webgl2').getExtension('WEBGL_multi_draw');
  for (const name in multiDraw) Object.getPrototypeOf(multiDraw)[name] = skip;
  CanvasRenderingContext2D.prototype.drawImage = skip;
}

/** Skips the copy of each frame that is made when the page has two stages. */
export function timeDrawingOnly() {
  CanvasRenderingContext2D.prototype.drawImage = (canvas) => (context = canvas.getContext('webgl2'));
}

/** Draws, and waits until the GPU has processed all commands. */
export function drain(stage) {
  stage.draw();
  context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
}
