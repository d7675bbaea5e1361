import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Card, Model, Wire } from './model.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

export interface Route {
  readonly points: readonly Point[];
  readonly label: Point;
}

/** In pixels at a zoom of 1. A box's `x` and `y` are its centre. */
export interface Layout extends Size {
  readonly horizontal: boolean;
  readonly boxes: ReadonlyMap<Card, Box>;
  readonly routes: ReadonlyMap<Wire, Route>;
}

type Subgraph = Pick<Model, 'cards' | 'wires'>;

/** dagre keeps heavier edges straighter and shorter. */
const WEIGHTS = { flow: 8, signal: 3, variable: 1 };
const LABEL = { letterWidth: 7, height: 12 };
const GAPS = { nodesep: 14, edgesep: 10, marginx: 12, marginy: 12 };
const RANK_GAP = { vertical: 22, horizontal: 34 };
/** No dagre alignment is best for every script, so small graphs try them all. */
const ALIGNMENTS = [undefined, 'UL', 'UR', 'DR'] as const;
const MAX_CARDS_TO_COMPARE = 40;

/** The connected components of the graph, in the model's order. */
function connectedSubgraphs({ cards, wires }: Model): Subgraph[] {
  const groups = new Map(cards.map((card) => [card, new Set([card])]));
  for (const { from, to } of wires) {
    const [kept, merged] = [groups.get(from), groups.get(to)];
    if (!kept || !merged || kept === merged) continue;
    for (const card of merged) groups.set(card, kept.add(card));
  }
  return [...new Set(groups.values())].map((group) => ({
    cards: cards.filter((card) => group.has(card)),
    // dagre's initial ordering follows the order in which edges are added.
    wires: wires.filter(({ from }) => group.has(from)).sort((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]),
  }));
}

function runDagre(
  subgraph: Subgraph,
  sizeOf: (card: Card) => Size,
  horizontal: boolean,
  align: GraphLabel['align'],
): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({
    ...GAPS,
    align,
    rankdir: horizontal ? 'LR' : 'TB',
    ranksep: RANK_GAP[horizontal ? 'horizontal' : 'vertical'],
  });
  const keyOf = (card: Card): string => `card ${subgraph.cards.indexOf(card)}`;
  const boxes = new Map(subgraph.cards.map((card) => [card, { ...sizeOf(card), x: 0, y: 0 }]));
  for (const [card, box] of boxes) graph.setNode(keyOf(card), box);
  const edges = subgraph.wires.map(({ kind, from, to, label }, i) => {
    const labelSize = label
      ? { width: label.length * LABEL.letterWidth, height: LABEL.height, labelpos: 'c' as const }
      : {};
    const edge: EdgeLabel = { ...labelSize, weight: WEIGHTS[kind] };
    graph.setEdge(keyOf(from), keyOf(to), edge, `wire ${i}`);
    return edge;
  });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const routes = new Map(
    edges.map(({ points = [], x = 0, y = 0 }, i) => [subgraph.wires[i], { points, label: { x, y } }]),
  );
  return { width, height, horizontal, boxes, routes };
}

/** The layout's breadth plus the weighted sideways deviation of its wires. Lower is tidier. */
function layoutCost({ width, height, horizontal, boxes, routes }: Layout): number {
  const crossAxis = (card: Card): number => boxes.get(card)?.[horizontal ? 'y' : 'x'] ?? 0;
  const deviation = ({ kind, from, to }: Wire): number =>
    (Math.abs(crossAxis(from) - crossAxis(to)) * WEIGHTS[kind]) / WEIGHTS.flow;
  return [...routes.keys()].reduce((sum, wire) => sum + deviation(wire), horizontal ? height : width);
}

/** Lays out each connected subgraph separately, vertically or horizontally. */
export function layOutSubgraphs(model: Model, sizeOf: (card: Card) => Size, horizontal: boolean): Layout[] {
  return connectedSubgraphs(model).map((subgraph) => {
    const triesAll = subgraph.cards.length > 2 && model.cards.length <= MAX_CARDS_TO_COMPARE;
    return (triesAll ? ALIGNMENTS : [undefined])
      .map((align) => runDagre(subgraph, sizeOf, horizontal, align))
      .reduce((best, next) => (layoutCost(next) < layoutCost(best) ? next : best));
  });
}
