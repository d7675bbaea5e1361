const DRAWS = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];

let context = null;

/**
 * Leaves only the script's share of a frame, uploads and all. A software GPU would take up to a second for the rest, on
 * the script's own cores, and with two stages on the page the copy of each picture would wait for it.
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

/** Leaves out the copy that each picture gets when the page has two stages. */
export function timeDrawingOnly() {
  CanvasRenderingContext2D.prototype.drawImage = (canvas) => (context = canvas.getContext('webgl2'));
}

/** Draws, and waits until the GPU has taken all that it was sent. */
export function drain(stage) {
  stage.draw();
  context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
}
