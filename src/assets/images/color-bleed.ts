/** A canvas stores premultiplied colours, so it cannot give the true colour of a pixel with less alpha than this. */
const FAINT = 8;

/**
 * Gives each clear pixel the colour of the nearest visible one, and keeps its alpha. The GPU filters colour and alpha
 * separately, so the black of clear pixels would show as a dark rim. Returns whether it changed anything.
 */
export function bleedColors({ data, width }: ImageData): boolean {
  const count = data.length / 4;
  const clear = new Uint8Array(count);
  const queue = new Uint32Array(count);
  let end = 0;
  for (let i = 0; i < count; i++) {
    if (data[i * 4 + 3] < FAINT) clear[i] = 1;
    else queue[end++] = i;
  }
  const visible = end;
  const spread = (from: number, to: number): void => {
    if (!clear[to]) return;
    clear[to] = 0;
    for (let i = 0; i < 3; i++) data[to * 4 + i] = data[from * 4 + i];
    queue[end++] = to;
  };
  for (let next = 0; next < end && end < count; next++) {
    const from = queue[next];
    if (from % width) spread(from, from - 1);
    if ((from + 1) % width) spread(from, from + 1);
    spread(from, from - width);
    spread(from, from + width);
  }
  return end > visible;
}
