import { Sphere, type Camera } from 'three';
import { walk } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Renderable } from '../../render/renderable.js';
import { SceneElement } from '../../scene/scene-element.js';
import { FormSource } from '../../scene/shapes/form-element.js';
import type { DetailLevels } from './detail-levels.js';
import { simplifiedGeometriesFor, type SimplifiedGeometries } from './simplified-geometry.js';

/**
 * The first threshold, the ratio of each threshold to the previous one, and the levels generated for a single child.
 */
const USUAL = { first: 0.25, next: 0.4, made: 3 };
/** A size must pass a threshold by this fraction before the level changes, which prevents flicker. */
const SLACK = 0.1;

/** One level. A generated level reuses the last child's renderables, with simplified geometry. */
interface Rung {
  readonly looks: ReadonlySet<Renderable>;
  /** False while the level is disabled or its files are missing. The nearest ready level is drawn instead. */
  readonly ready: boolean;
  readonly made?: ReadonlyMap<Renderable, SimplifiedGeometries>;
}

const ball = new Sphere();

/** The levels of one `<detail-levels>`, and which of them is drawn. */
export class LodGroup {
  /** The level drawn in the first pane. */
  level = 0;
  #released = false;
  readonly #element: DetailLevels;
  readonly #renderSystem: RenderSystem;
  readonly #changed: (group: LodGroup) => void;
  #rungs: Rung[] = [];
  #sizes: number[] = [];
  /** A sphere around the finest level. Its diameter is the longest side, so that rotation does not change it. */
  readonly #ball = new Sphere();
  /** The level that each pane's view asks for. */
  readonly #wanted: number[] = [];
  #shown: Rung | null = null;
  readonly #benched = new Set<Renderable>();
  readonly #coarsened = new Set<Renderable>();

  /** @param changed - Called when a generated level is ready. */
  constructor(element: DetailLevels, runtime: Runtime, changed: (group: LodGroup) => void) {
    this.#element = element;
    this.#renderSystem = runtime.system(RenderSystem);
    this.#changed = changed;
  }

  /** Whether this group currently hides or simplifies any renderable. */
  get hasRenderables(): boolean {
    return this.#benched.size + this.#coarsened.size > 0;
  }

  /** Reads the element's children and `sizes` again. */
  gather(): void {
    if (this.#released) return;
    const element = this.#element;
    const rungs = (this.#rungs = element.levels.map((child) => this.#rungOf(child)));
    const sizes = (this.#sizes = rungs.length ? [...(element.sizes ?? [USUAL.first])] : []);
    const count = rungs.length === 1 && !element.sizes ? USUAL.made : rungs.length - 1;
    while (sizes.length < count) sizes.push(sizes[sizes.length - 1] * USUAL.next);

    const last = rungs[rungs.length - 1];
    const arrived = (): void => {
      this.#shown = null;
      this.#changed(this);
    };
    for (let depth = 0; sizes.length && rungs.length <= sizes.length; depth++) {
      // A nested <detail-levels> generates its own levels.
      const own = [...last.looks].filter((renderable) => renderable.element.closest(element.localName) === element);
      rungs.push({
        ...last,
        made: new Map(
          own.map((renderable) => [renderable, simplifiedGeometriesFor(renderable, depth, element, arrived)]),
        ),
      });
    }
    this.#wanted.forEach((level, pane) => (this.#wanted[pane] = Math.min(level, sizes.length)));
    this.#shown = null;
  }

  measure(): void {
    this.#ball.makeEmpty();
    for (const renderable of this.#rungs.find(({ looks }) => looks.size)?.looks ?? [])
      if (!renderable.node.covered) this.#ball.union(ball.set(renderable.sphere.center, renderable.span / 2));
  }

  choose(eye: Camera, pixels: number, pane: number): void {
    if (this.#released) return;
    const sizes = this.#sizes;
    const { center, radius } = this.#ball;
    // Use distance and not depth, so that rotating the camera does not change the level.
    const away = 'isPerspectiveCamera' in eye ? center.distanceTo(eye.position) : 1;
    const size = ((radius * eye.projectionMatrix.elements[5]) / away) * (sizes[0] > 1 ? pixels : 1);
    const slack = pane in this.#wanted ? SLACK : 0;
    let level = this.#wanted[pane] ?? 0;
    while (level < sizes.length && size < sizes[level] * (1 - slack)) level++;
    while (level > 0 && size > sizes[level - 1] * (1 + slack)) level--;
    if (radius > 0) this.#wanted[pane] = level;

    const ready = this.#nearestReady(level);
    if (!pane) this.level = ready;
    const rung = this.#rungs.at(ready) ?? null;
    if (rung !== this.#shown || !rung) this.show(rung);
  }

  release(): void {
    this.#released = true;
    this.#rungs = [];
  }

  #rungOf(child: SceneElement): Rung {
    const looks = new Set<Renderable>();
    let shaped = false;
    const visit = (element: Element): void => {
      const renderable = element instanceof SceneElement ? this.#renderSystem.all.get(element.node) : undefined;
      if (renderable) looks.add(renderable);
      shaped ||= element instanceof FormSource;
    };
    visit(child);
    walk(child, visit);
    return { looks, ready: child.elementRecord.active && (looks.size > 0 || !shaped) };
  }

  #nearestReady(level: number): number {
    const rungs = this.#rungs;
    for (let gap = 0; gap < rungs.length; gap++) {
      if (rungs[level - gap]?.ready) return level - gap;
      if (rungs[level + gap]?.ready) return level + gap;
    }
    return 0;
  }

  show(rung: Rung | null): void {
    this.#shown = rung;
    const members = new Set(this.#rungs.flatMap(({ looks }) => [...looks]));
    for (const renderable of new Set([...this.#benched, ...this.#coarsened, ...members])) {
      const hiddenByLod = members.has(renderable) && !rung?.looks.has(renderable);
      if (hiddenByLod !== this.#benched.has(renderable)) this.#renderSystem.setHiddenByLod(renderable, hiddenByLod);
      this.#benched[hiddenByLod ? 'add' : 'delete'](renderable);
      const lodGeometries = rung?.made?.get(renderable)?.geometries ?? null;
      if (lodGeometries || this.#coarsened.has(renderable))
        this.#renderSystem.setLodGeometries(renderable, lodGeometries);
      this.#coarsened[lodGeometries ? 'add' : 'delete'](renderable);
    }
  }
}
