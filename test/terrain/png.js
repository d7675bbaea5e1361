const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
export const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));

function chunk(type, data) {
  const bytes = [...ascii(type), ...data];
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...word(data.length), ...bytes, ...word(~crc)];
}

function packed(samples, depth) {
  if (depth >= 8) return samples.flatMap((value) => word(value).slice(4 - depth / 8));
  const bytes = new Array(Math.ceil((samples.length * depth) / 8)).fill(0);
  samples.forEach((value, i) => (bytes[(i * depth) >> 3] |= value << (8 - depth - ((i * depth) & 7))));
  return bytes;
}

/**
 * A PNG file. `pixel(x, y)` gives a pixel's samples, `extra` lists chunks as `[type, bytes]`, and `raw` replaces the
 * unpacked pixel data.
 */
export async function pngOf({ width, height, depth = 8, type = 0, interlaced = false, extra = [], pixel, raw }) {
  const lines = [];
  for (const [left, top, across, down] of raw ? [] : interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; y < height && left < width; y += down) {
      const samples = [];
      for (let x = left; x < width; x += across) samples.push(...[pixel(x, y)].flat());
      const [bytes, back] = [packed(samples, depth), Math.ceil((CHANNELS[type] * depth) / 8)];
      // Filter 1 stores each byte's difference from the pixel on its left.
      lines.push(1, ...bytes.map((byte, i) => (byte - (bytes[i - back] ?? 0)) & 255));
    }
  }
  const stream = new Blob([raw ?? new Uint8Array(lines)]).stream().pipeThrough(new CompressionStream('deflate'));
  const data = [...new Uint8Array(await new Response(stream).arrayBuffer())];
  const chunks = [
    ['IHDR', [...word(width), ...word(height), depth, type, 0, 0, Number(interlaced)]],
    ...extra,
    ['IDAT', data.slice(0, 5)],
    ['IDAT', data.slice(5)],
    ['IEND', []],
  ];
  return new Uint8Array([137, ...ascii('PNG\r\n\x1a\n'), ...chunks.flatMap((each) => chunk(...each))]);
}
