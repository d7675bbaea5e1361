import type { Point } from '@dagrejs/dagre';
import type { Box, Layout, Route, Size } from './layout.js';
import type { Card, Wire } from './model.js';

/** Flows run down the page, unless running across it makes the graph this much larger. */
const WORTH_TURNING = 1.15;

interface Shelving extends Size {
  readonly islands: readonly Layout[];
  readonly corners: readonly Point[];
}

/** Sets islands in rows of at most a width, as words are set in lines. */
function shelve(islands: readonly Layout[], most: number): Shelving {
  let [x, y, width, height] = [0, 0, 0, 0];
  const corners = islands.map((island) => {
    if (x && x + island.width > most) [x, y] = [0, height];
    const corner = { x, y };
    x += island.width;
    [width, height] = [Math.max(width, x), Math.max(height, y + island.height)];
    return corner;
  });
  return { islands, corners, width, height };
}

function merge({ islands, corners, width, height }: Shelving): Layout {
  const boxes = new Map<Card, Box>();
  const routes = new Map<Wire, Route>();
  islands.forEach((island, i) => {
    const shift = <T extends Point>(at: T): T => ({ ...at, x: at.x + corners[i].x, y: at.y + corners[i].y });
    for (const [card, box] of island.boxes) boxes.set(card, shift(box));
    for (const [wire, { points, label }] of island.routes) {
      routes.set(wire, { points: points.map(shift), label: shift(label) });
    }
  });
  return { width, height, across: islands[0].across, boxes, routes };
}

/** Puts the islands together in the direction, and the rows, that show them largest in a frame. */
export function pack(down: readonly Layout[], across: readonly Layout[], frame: Size, largest: number): Layout {
  const worth = ({ width, height, islands }: Shelving): number =>
    Math.min(frame.width / width, frame.height / height, largest) / (islands[0].across ? WORTH_TURNING : 1);
  const choices = [down, across].flatMap((islands) => {
    let width = 0;
    return islands.map((island) => shelve(islands, (width += island.width)));
  });
  return merge(choices.reduce((best, next) => (worth(next) >= worth(best) ? next : best)));
}
