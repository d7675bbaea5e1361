import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Card, Model } from './model.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

export interface Route {
  readonly points: readonly Point[];
  readonly label: Point;
}

/** In pixels at a zoom of 1. A box's `x` and `y` are its middle. Both lists are in the model's order. */
export interface Layout extends Size {
  readonly across: boolean;
  readonly boxes: readonly Box[];
  readonly routes: readonly Route[];
}

/** The heavier a wire, the straighter and shorter it is kept. */
const WEIGHTS = { flow: 8, signal: 3, variable: 1 };
const LABEL = { letterWidth: 7, height: 12 };
const GAPS = { nodesep: 18, edgesep: 12, marginx: 16, marginy: 16 };
const RANK_GAP = { down: 24, across: 34 };

/** Places the cards so that flows run down the page, or across it. */
export function layOut({ cards, wires }: Model, sizes: readonly Size[], across: boolean): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ ...GAPS, rankdir: across ? 'LR' : 'TB', ranksep: across ? RANK_GAP.across : RANK_GAP.down });
  // Keys that look like integers would be visited in another order than they were added in.
  const keys = new Map<Card, string>(cards.map((card, i) => [card, `card ${i}`]));
  const boxes = cards.map((card, i) => {
    const box = { ...sizes[i], x: 0, y: 0 };
    graph.setNode(keys.get(card) ?? '', box);
    return box;
  });
  const edges = wires.map(({ kind, from, to, label }, i) => {
    const room = label ? { width: label.length * LABEL.letterWidth, height: LABEL.height, labelpos: 'c' as const } : {};
    const edge: EdgeLabel = { ...room, weight: WEIGHTS[kind] };
    graph.setEdge(keys.get(from) ?? '', keys.get(to) ?? '', edge, `wire ${i}`);
    return edge;
  });
  if (cards.length) layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const routes = edges.map(({ points = [], x = 0, y = 0 }) => ({ points, label: { x, y } }));
  return { width, height, across, boxes, routes };
}
