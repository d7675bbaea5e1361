import { BufferAttribute, BufferGeometry, DoubleSide, Group, LineBasicMaterial, LineSegments } from 'three';
import { Mesh, MeshBasicMaterial } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Vector } from '../../math/vector.js';
import { View } from '../../render/renderer/view.js';
import type { Walker } from './crowd/walker.js';
import { placeAt } from './search/polygon.js';
import type { Routes } from './search/routes.js';

/** Metres by which the drawing is lifted, to clear the ground. */
const LIFT = 0.06;

function linesOf(color: string, depthTest: boolean): LineSegments<BufferGeometry, LineBasicMaterial> {
  return new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color, depthTest, toneMapped: false }));
}

function fill({ geometry }: { geometry: BufferGeometry }, numbers: readonly number[]): void {
  geometry.dispose();
  geometry.setAttribute('position', new BufferAttribute(new Float32Array(numbers), 3));
}

const flat = (points: readonly Vector[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);

/** Draws the mesh in blue, its links in white, and each actor's path in orange. */
export class MeshLines {
  readonly #view: View;
  readonly #ground = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ color: '#0af', opacity: 0.3, transparent: true, depthWrite: false, side: DoubleSide }),
  );
  readonly #walls = linesOf('#04c', true);
  readonly #links = linesOf('white', false);
  readonly #paths = linesOf('#f60', false);
  readonly #parts = [this.#ground, this.#walls, this.#links, this.#paths];
  readonly #group = new Group();
  #routes: Routes | null | undefined;
  #walkers: readonly Walker[] | undefined;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    for (const part of this.#parts) this.#group.add(Object.assign(part, { frustumCulled: false, renderOrder: 1 }));
    this.#group.name = 'nav-mesh';
    this.#group.position.y = LIFT;
    this.#view.scene.add(this.#group);
  }

  show(routes: Routes | null, walkers: readonly Walker[]): void {
    if (routes === this.#routes && walkers === this.#walkers) return;
    if (routes !== this.#routes) this.#drawMesh(routes);
    const paths = walkers.flatMap(({ place, waypoint }) => {
      const points = routes && waypoint ? routes.pointsFrom(place, waypoint) : [];
      return flat(points.slice(1).flatMap((point, i) => [points[i], point]));
    });
    fill(this.#paths, paths);
    this.#routes = routes;
    this.#walkers = walkers;
    this.#view.stale = true;
  }

  dispose(): void {
    this.#group.removeFromParent();
    for (const { geometry, material } of this.#parts) for (const owned of [geometry, material]) owned.dispose();
    this.#view.stale = true;
  }

  #drawMesh(routes: Routes | null): void {
    const polygons = routes?.graph.polygons ?? [];
    const ground = polygons.flatMap(({ surface }) => surface);
    const walls = polygons.flatMap((polygon) =>
      polygon.edges.flatMap(({ a, b, to }) => (to ? [] : [placeAt(polygon, a.x, a.z), placeAt(polygon, b.x, b.z)])),
    );
    fill(this.#ground, ground);
    fill(this.#walls, flat(walls));
    fill(this.#links, flat(routes?.links.flatMap(({ from, to }) => [from, to]) ?? []));
  }
}
