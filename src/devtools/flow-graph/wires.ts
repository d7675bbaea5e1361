import type { Point } from '@dagrejs/dagre';
import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Box, Layout } from './layout.js';
import type { Wire } from './model.js';

/** An arrowhead's length and half its width, in pixels. */
const HEAD = { length: 6, spread: 4 };
/** The fraction of a card's side along which wires attach. */
const PORT_SPAN = 0.6;

/** Where a wire attaches: on the side that faces its next bend. dagre's own endpoints can be at a corner. */
function port(box: Box, toward: Point): Point {
  const reach = (box.width * PORT_SPAN) / 2;
  const offset = (toward.x - box.x) / box.width;
  return { x: box.x + reach * Math.tanh(offset), y: box.y + (Math.sign(toward.y - box.y) * box.height) / 2 };
}

/** An SVG path of Bézier curves that pass through each point vertically. */
function curveThrough(points: readonly Point[], format: (x: number, y: number) => string): string {
  const curves = points.slice(1).map((to, i) => {
    const from = points[i];
    const middle = (from.y + to.y) / 2;
    return `C${format(from.x, middle)} ${format(to.x, middle)} ${format(to.x, to.y)}`;
  });
  return `M${format(points[0].x, points[0].y)}${curves.join('')}`;
}

/** The geometry is computed for a vertical layout, and transposed for a horizontal one. */
function renderWire(wire: Wire, { horizontal, boxes, routes }: Layout): TemplateResult | typeof nothing {
  const [from, to, route] = [boxes.get(wire.from), boxes.get(wire.to), routes.get(wire)];
  if (!from || !to || !route) return nothing;
  const transpose = ({ x, y }: Point): Point => (horizontal ? { x: y, y: x } : { x, y });
  const transposeBox = (box: Box): Box =>
    horizontal ? { ...transpose(box), width: box.height, height: box.width } : box;
  const format = (x: number, y: number): string => (horizontal ? [y, x] : [x, y]).map((n) => n.toFixed(1)).join();
  const [start, end] = [transposeBox(from), transposeBox(to)];
  const waypoints = route.points.slice(1, -1).map(transpose);
  // A wire between neighbouring ranks has one waypoint, which would only put a kink in the curve.
  const bends = waypoints.length > 1 ? waypoints : [];
  const tail = port(start, bends[0] ?? end);
  const tip = port(end, bends.at(-1) ?? start);
  const neck = { x: tip.x, y: tip.y + Math.sign(tip.y - end.y) * HEAD.length };
  const head = [format(tip.x, tip.y), format(neck.x - HEAD.spread, neck.y), format(neck.x + HEAD.spread, neck.y)];
  const label = bends.length ? route.label : transpose({ x: (tail.x + neck.x) / 2, y: (tail.y + neck.y) / 2 });
  return svg`
    <g class=${wire.kind}>
      <path d=${curveThrough([tail, ...bends, neck], format)}></path>
      <polygon points=${head.join(' ')}></polygon>
      ${wire.label ? svg`<text x=${label.x} y=${label.y}>${wire.label}</text>` : nothing}
    </g>
  `;
}

export function renderWires(wires: readonly Wire[], layout: Layout): TemplateResult {
  return html`
    <svg width=${layout.width} height=${layout.height} aria-hidden="true">
      ${wires.map((wire) => renderWire(wire, layout))}
    </svg>
  `;
}
