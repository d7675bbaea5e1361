// Runs in Node and in a page.

/** One channel of one row, as runs of equal bytes and stretches of others. */
function packed(bytes) {
  const out = [];
  const runAt = (start) => {
    let end = start;
    while (end < bytes.length && end - start < 127 && bytes[end] === bytes[start]) end++;
    return end - start;
  };
  for (let at = 0; at < bytes.length;) {
    let count = runAt(at);
    if (count > 2) out.push(128 + count, bytes[at]);
    else {
      while (at + count < bytes.length && count < 128 && runAt(at + count) <= 2) count++;
      out.push(count, ...bytes.slice(at, at + count));
    }
    at += count;
  }
  return out;
}

function rgbe(light) {
  const exponent = Math.floor(Math.log2(Math.max(...light, 1e-9))) + 1;
  return [...light.map((channel) => Math.floor((channel / 2 ** exponent) * 256)), exponent + 128];
}

/** An equirectangular Radiance file. `lightFrom(x, y, z)` gives the linear `[red, green, blue]` from a direction. */
export function radianceFile(width, lightFrom) {
  const height = width / 2;
  const header = new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`);
  const rows = Array.from({ length: height }, (_, row) => {
    const fromTop = (Math.PI * (row + 0.5)) / height;
    const texels = Array.from({ length: width }, (_, column) => {
      const around = 2 * Math.PI * ((column + 0.5) / width - 0.5);
      const flat = Math.sin(fromTop);
      return rgbe(lightFrom(flat * Math.cos(around), Math.cos(fromTop), flat * Math.sin(around)));
    });
    return [2, 2, width >> 8, width & 255, ...[0, 1, 2, 3].flatMap((i) => packed(texels.map((texel) => texel[i])))];
  });
  return Uint8Array.from([...header, ...rows.flat()]);
}
