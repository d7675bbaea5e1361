import { equal, type Vector } from '../../math/vector.js';
import type { BakeSettings, TileMesh } from './baking/tile-mesh.js';
import { Graph } from './search/graph.js';
import type { Link } from './search/path-map.js';
import { Routes } from './search/routes.js';

/** One direction of a `<nav-link>`, in the world. */
export interface Span {
  readonly from: Vector;
  readonly to: Vector;
}

export function sameSpans(a: readonly Span[], b: readonly Span[]): boolean {
  return a.length === b.length && a.every(({ from, to }, i) => equal(from, b[i].from) && equal(to, b[i].to));
}

/** A graph and its routes, which are brought up to date with a set of tiles and links. */
export class LiveMesh {
  readonly #graph: Graph;
  #routes: Routes | null = null;
  #spans: readonly Span[] = [];

  constructor(settings: BakeSettings) {
    this.#graph = new Graph(settings);
  }

  /** It returns the same routes, with all that they have found, if nothing has changed. */
  routesOver(meshes: ReadonlyMap<string, TileMesh>, spans: readonly Span[]): Routes {
    const graph = this.#graph;
    if (!graph.update(meshes) && sameSpans(spans, this.#spans) && this.#routes) return this.#routes;
    this.#spans = spans;
    const links = spans.flatMap((span): Link[] => {
      const [from, to] = [graph.locate(span.from), graph.locate(span.to)];
      return from && to ? [{ from, to }] : [];
    });
    return (this.#routes = new Routes(graph, links));
  }
}
