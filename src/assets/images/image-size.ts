/** How far into an AVIF file its sizes are looked for. */
const AVIF_HEADER_BYTES = 4096;

function hasText(file: DataView, at: number, text: string): boolean {
  return [...text].every((letter, i) => file.getUint8(at + i) === letter.charCodeAt(0));
}

function jpegPixels(file: DataView): number {
  for (let at = 2; ;) {
    const marker = file.getUint8(at + 1);
    // A decoder skips stray bytes and padding between segments.
    if (file.getUint8(at) !== 0xff || marker === 0xff || !marker) at++;
    else if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker))
      return file.getUint16(at + 5) * file.getUint16(at + 7);
    else at += 2 + file.getUint16(at + 2);
  }
}

function webpPixels(file: DataView): number {
  const bits = (at: number, from: number, count: number): number =>
    (file.getUint32(at, true) >>> from) & ((1 << count) - 1);
  if (hasText(file, 12, 'VP8X')) return (bits(24, 0, 24) + 1) * (bits(26, 8, 24) + 1);
  if (hasText(file, 12, 'VP8L')) return (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1);
  return bits(26, 0, 14) * bits(26, 16, 14);
}

/** A thumbnail or a tile has a size too, so the largest counts. */
function avifPixels(file: DataView): number {
  let largest = 0;
  for (let at = 0; at < Math.min(file.byteLength - 16, AVIF_HEADER_BYTES); at++)
    if (hasText(file, at, 'ispe')) largest = Math.max(largest, file.getUint32(at + 8) * file.getUint32(at + 12));
  return largest;
}

/** Multiplies its width, height, depth, layers and faces. */
function ktx2Pixels(file: DataView): number {
  return [20, 24, 28, 32, 36].reduce((pixels, at) => pixels * (file.getUint32(at, true) || 1), 1);
}

/** The bytes that a PNG, JPEG, WebP, AVIF or KTX2 file decodes to, by its header; 0 for anything else. */
export function decodedBytesOf(bytes: ArrayBuffer): number {
  const file = new DataView(bytes);
  try {
    // KTX2 stays compressed on the GPU, at a byte for each pixel.
    if (hasText(file, 1, 'KTX 20')) return ktx2Pixels(file);
    if (hasText(file, 1, 'PNG')) return 4 * file.getUint32(16) * file.getUint32(20);
    if (hasText(file, 0, '\xff\xd8')) return 4 * jpegPixels(file);
    if (hasText(file, 8, 'WEBP')) return 4 * webpPixels(file);
    return hasText(file, 4, 'ftyp') ? 4 * avifPixels(file) : 0;
  } catch {
    // The file is truncated. Its decoder will report that.
    return 0;
  }
}
