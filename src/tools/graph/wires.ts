import type { Point } from '@dagrejs/dagre';
import type { Box, Layout } from './layout.js';
import type { Wire } from './model.js';

/** An arrowhead's length and half its width, in pixels. */
const HEAD = { length: 6, spread: 4 };
/** The share of a card's side over which wires may meet it. */
const PORT_SPAN = 0.6;

function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Where a wire meets a card: on the side that faces its next bend. The layout's own ends may be at a corner. */
function port(box: Box, toward: Point): Point {
  const reach = (box.width * PORT_SPAN) / 2;
  const offset = (toward.x - box.x) / box.width;
  return { x: box.x + reach * Math.tanh(offset), y: box.y + (Math.sign(toward.y - box.y) * box.height) / 2 };
}

/** Curves that leave and reach each point along y. */
function curveThrough(points: readonly Point[], format: (x: number, y: number) => string): string {
  const curves = points.slice(1).map((to, i) => {
    const from = points[i];
    const middle = (from.y + to.y) / 2;
    return `C${format(from.x, middle)} ${format(to.x, middle)} ${format(to.x, to.y)}`;
  });
  return `M${format(points[0].x, points[0].y)}${curves.join('')}`;
}

/** The wires of a graph as one picture. It is worked out as if flows ran down, and turned where they run across. */
export function drawWires(wires: readonly Wire[], { width, height, horizontal, boxes, routes }: Layout): SVGSVGElement {
  const transpose = ({ x, y }: Point): Point => (horizontal ? { x: y, y: x } : { x, y });
  const transposeBox = (box: Box): Box =>
    horizontal ? { ...transpose(box), width: box.height, height: box.width } : box;
  const format = (x: number, y: number): string => (horizontal ? [y, x] : [x, y]).map((n) => n.toFixed(1)).join();
  const picture = svg('svg', { width, height, 'aria-hidden': 'true' });
  for (const wire of wires) {
    const { kind, label } = wire;
    const [from, to, route] = [boxes.get(wire.from), boxes.get(wire.to), routes.get(wire)];
    if (!from || !to || !route) continue;
    const [start, end] = [transposeBox(from), transposeBox(to)];
    const all = route.points.slice(1, -1).map(transpose);
    // Between neighbouring ranks there is one bend, which would only put a kink in the curve.
    const bends = all.length > 1 ? all : [];
    const tail = port(start, bends[0] ?? end);
    const tip = port(end, bends.at(-1) ?? start);
    const neck = { x: tip.x, y: tip.y + Math.sign(tip.y - end.y) * HEAD.length };
    const corners = [format(tip.x, tip.y), format(neck.x - HEAD.spread, neck.y), format(neck.x + HEAD.spread, neck.y)];
    const group = picture.appendChild(svg('g', { class: kind }));
    group.append(
      svg('path', { d: curveThrough([tail, ...bends, neck], format) }),
      svg('polygon', { points: corners.join(' ') }),
    );
    const middle = bends.length ? route.label : transpose({ x: (tail.x + neck.x) / 2, y: (tail.y + neck.y) / 2 });
    if (label) group.appendChild(svg('text', { ...middle })).textContent = label;
  }
  return picture;
}
