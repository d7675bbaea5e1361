/** `[red, green, blue, alpha]` of an ImageData at a point. */
export function pixelAt({ data, width }, { x, y }) {
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.slice(at, at + 4)];
}

/** The pixel where a point in the world is drawn. */
export function colorAt(stage, point) {
  return pixelAt(stage.capture(), stage.project(point));
}

const leads = (own, ...others) => own > 60 && own > 1.6 * Math.max(...others);
export const isRed = ([red, green, blue]) => leads(red, green, blue);
export const isGreen = ([red, green, blue]) => leads(green, red, blue);
export const isBlue = ([red, green, blue]) => leads(blue, red, green);
export const brightness = ([red, green, blue]) => (red + green + blue) / 3;

/** The pixels that pass a test: their `count`, their middle `x` and `y`, and the box around them. */
export function region(image, passes) {
  const found = { count: 0, x: 0, y: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const at = (y * image.width + x) * 4;
      if (!passes(image.data.subarray(at, at + 4))) continue;
      found.count++;
      found.x += x + 0.5;
      found.y += y + 0.5;
      found.left = Math.min(found.left, x);
      found.right = Math.max(found.right, x + 1);
      found.top = Math.min(found.top, y);
      found.bottom = Math.max(found.bottom, y + 1);
    }
  }
  const { count, x, y, left, right, top, bottom } = found;
  return { ...found, x: x / count, y: y / count, width: right - left, height: bottom - top };
}
