/** Looks straight at a backdrop or down on a ground, at 20 pixels a metre, with the origin at (160, 90). */
export const FRONT = `<backdrop-plane hidden></backdrop-plane>
  <stage-camera projection="orthographic" view-height="9" position="0 0 20"></stage-camera>`;
export const ABOVE = `<ground-plane hidden no-collide></ground-plane>
  <stage-camera projection="orthographic" view-height="9" position="0 20 0" rotation="-90 0 0"></stage-camera>`;
export const BLACK = 'background="black"';

const COLORS = { r: '#f00', g: '#0f0', b: '#00f', w: '#fff', m: '#f0f', k: '#000', '.': 'transparent' };

/** The address of an image that is given as rows of letters, one for each pixel. */
export function imageOf(...rows) {
  const canvas = Object.assign(document.createElement('canvas'), { width: rows[0].length, height: rows.length });
  const context = canvas.getContext('2d');
  rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      context.fillStyle = COLORS[letter];
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas.toDataURL();
}

/** The letters of the colours at points of the plane, in a picture taken through `FRONT` or `ABOVE`. */
export function lettersAt({ data, width }, ...points) {
  const letter = ([x, y]) => {
    const at = (Math.floor(90 + y * 20) * width + Math.floor(160 + x * 20)) * 4;
    const hex = `#${[...data.subarray(at, at + 3)].map((channel) => (channel > 110 ? 'f' : '0')).join('')}`;
    return Object.keys(COLORS).find((key) => COLORS[key] === hex) ?? '?';
  };
  return points.map(letter).join('');
}

/** The centroid of one colour channel, with sub-pixel precision. */
export function centroid({ data, width }, channel) {
  let [x, y, total] = [0, 0, 0];
  for (let i = 0; i < data.length; i += 4) {
    const others = [0, 1, 2].filter((other) => other !== channel).map((other) => data[i + other]);
    const weight = Math.max(0, data[i + channel] - Math.max(...others));
    x += (((i / 4) % width) + 0.5) * weight;
    y += (Math.floor(i / 4 / width) + 0.5) * weight;
    total += weight;
  }
  return { x: x / total, y: y / total };
}

export function fileOf(content) {
  const raw = typeof content === 'string' || ArrayBuffer.isView(content);
  return URL.createObjectURL(new Blob([raw ? content : JSON.stringify(content)]));
}

/** Tile 1 is red, 2 green, 3 blue, and 4 has red, green, blue and white quarters in reading order. */
export const TILESET = {
  firstgid: 1,
  name: 'paint',
  tilewidth: 2,
  tileheight: 2,
  image: imageOf('rrggbbrg', 'rrggbbbw'),
};

export function layerOf(name, rows, more = {}) {
  return { type: 'tilelayer', name, width: rows[0].length, height: rows.length, data: rows.flat(), ...more };
}

/** A Tiled map with tiles of 2 × 2 pixels. */
export function mapOf(layers, more = {}) {
  const { width = 1, height = 1 } = layers[0];
  return {
    type: 'map',
    orientation: 'orthogonal',
    width,
    height,
    tilewidth: 2,
    tileheight: 2,
    layers,
    tilesets: [TILESET],
    ...more,
  };
}
