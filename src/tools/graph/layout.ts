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

/** In pixels at a zoom of 1. A box's `x` and `y` are its middle. */
export interface Layout extends Size {
  readonly across: boolean;
  readonly boxes: ReadonlyMap<Card, Box>;
  readonly routes: ReadonlyMap<Wire, Route>;
}

type Island = Pick<Model, 'cards' | 'wires'>;

/** The heavier a wire, the straighter and shorter it is kept. */
const WEIGHTS = { flow: 8, signal: 3, variable: 1 };
const LABEL = { letterWidth: 7, height: 12 };
const GAPS = { nodesep: 14, edgesep: 10, marginx: 12, marginy: 12 };
const RANK_GAP = { down: 22, across: 34 };
/** No one of dagre's alignments is the best for every script, so all are tried where that is quick. */
const ALIGNMENTS = [undefined, 'UL', 'UR', 'DR'] as const;
const MOST_CARDS_TO_COMPARE = 40;

/** The groups of cards that no wire joins to another, in the model's order. */
function islandsOf({ cards, wires }: Model): Island[] {
  const groups = new Map(cards.map((card) => [card, new Set([card])]));
  for (const { from, to } of wires) {
    const [kept, merged] = [groups.get(from), groups.get(to)];
    if (!kept || !merged || kept === merged) continue;
    for (const card of merged) groups.set(card, kept.add(card));
  }
  return [...new Set(groups.values())].map((group) => ({
    cards: cards.filter((card) => group.has(card)),
    // dagre starts from the order in which it is given a card's wires.
    wires: wires.filter(({ from }) => group.has(from)).sort((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]),
  }));
}

function attempt(island: Island, sizeOf: (card: Card) => Size, across: boolean, align: GraphLabel['align']): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ ...GAPS, align, rankdir: across ? 'LR' : 'TB', ranksep: RANK_GAP[across ? 'across' : 'down'] });
  const keyOf = (card: Card): string => `card ${island.cards.indexOf(card)}`;
  const boxes = new Map(island.cards.map((card) => [card, { ...sizeOf(card), x: 0, y: 0 }]));
  for (const [card, box] of boxes) graph.setNode(keyOf(card), box);
  const edges = island.wires.map(({ kind, from, to, label }, i) => {
    const room = label ? { width: label.length * LABEL.letterWidth, height: LABEL.height, labelpos: 'c' as const } : {};
    const edge: EdgeLabel = { ...room, weight: WEIGHTS[kind] };
    graph.setEdge(keyOf(from), keyOf(to), edge, `wire ${i}`);
    return edge;
  });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const routes = new Map(
    edges.map(({ points = [], x = 0, y = 0 }, i) => [island.wires[i], { points, label: { x, y } }]),
  );
  return { width, height, across, boxes, routes };
}

/** Its breadth, and how far its wires stray sideways. */
function untidiness({ width, height, across, boxes, routes }: Layout): number {
  const aside = (card: Card): number => boxes.get(card)?.[across ? 'y' : 'x'] ?? 0;
  const stray = ({ kind, from, to }: Wire): number =>
    (Math.abs(aside(from) - aside(to)) * WEIGHTS[kind]) / WEIGHTS.flow;
  return [...routes.keys()].reduce((sum, wire) => sum + stray(wire), across ? height : width);
}

/** Lays out each island by itself, so that flows run down the page or across it. */
export function layOutIslands(model: Model, sizeOf: (card: Card) => Size, across: boolean): Layout[] {
  return islandsOf(model).map((island) => {
    const compares = island.cards.length > 2 && model.cards.length <= MOST_CARDS_TO_COMPARE;
    return (compares ? ALIGNMENTS : [undefined])
      .map((align) => attempt(island, sizeOf, across, align))
      .reduce((best, next) => (untidiness(next) < untidiness(best) ? next : best));
  });
}
