import type { Point } from '@dagrejs/dagre';
import type { Box, Layout, Route, Size } from './layout.js';
import type { Card, Wire } from './model.js';

/** The layout is vertical unless a horizontal one allows this much more zoom. */
const HORIZONTAL_PENALTY = 1.15;

interface Packing extends Size {
  readonly subgraphs: readonly Layout[];
  readonly corners: readonly Point[];
}

/** Places subgraphs left to right, and starts a new row at the width `max`. */
function packRows(subgraphs: readonly Layout[], max: number): Packing {
  let [x, y, width, height] = [0, 0, 0, 0];
  const corners = subgraphs.map((subgraph) => {
    if (x && x + subgraph.width > max) [x, y] = [0, height];
    const corner = { x, y };
    x += subgraph.width;
    [width, height] = [Math.max(width, x), Math.max(height, y + subgraph.height)];
    return corner;
  });
  return { subgraphs, corners, width, height };
}

function merge({ subgraphs, corners, width, height }: Packing): Layout {
  const boxes = new Map<Card, Box>();
  const routes = new Map<Wire, Route>();
  subgraphs.forEach((subgraph, i) => {
    const shift = <T extends Point>(at: T): T => ({ ...at, x: at.x + corners[i].x, y: at.y + corners[i].y });
    for (const [card, box] of subgraph.boxes) boxes.set(card, shift(box));
    for (const [wire, { points, label }] of subgraph.routes) {
      routes.set(wire, { points: points.map(shift), label: shift(label) });
    }
  });
  return { width, height, horizontal: subgraphs[0].horizontal, boxes, routes };
}

/** Combines the subgraphs, choosing the direction and the rows that allow the largest zoom in `frame`. */
export function pack(vertical: readonly Layout[], horizontal: readonly Layout[], frame: Size, maxZoom: number): Layout {
  const score = ({ width, height, subgraphs }: Packing): number =>
    Math.min(frame.width / width, frame.height / height, maxZoom) / (subgraphs[0].horizontal ? HORIZONTAL_PENALTY : 1);
  const choices = [vertical, horizontal].flatMap((subgraphs) => {
    let width = 0;
    return subgraphs.map((subgraph) => packRows(subgraphs, (width += subgraph.width)));
  });
  return merge(choices.reduce((best, next) => (score(next) >= score(best) ? next : best)));
}
