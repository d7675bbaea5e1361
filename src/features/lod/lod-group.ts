import { Sphere, type Camera } from 'three';
import { walk } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Renderable } from '../../render/renderable.js';
import { SceneElement } from '../../scene/scene-element.js';
import { isShapeSource } from '../../scene/shapes/shape-source.js';
import type { DetailLevels } from './detail-levels.js';
import { simplifiedGeometriesFor, type SimplifiedGeometries } from './simplified-geometry.js';

/**
 * The first threshold, the ratio of each threshold to the previous one, and the levels generated for a single child.
 */
const DEFAULT_SIZES = { first: 0.25, next: 0.4, made: 3 };
/** A size must pass a threshold by this fraction before the level changes, which prevents flicker. */
const HYSTERESIS = 0.1;

/** One level. A generated level reuses the last child's renderables, with simplified geometry. */
interface Level {
  readonly renderables: ReadonlySet<Renderable>;
  /** False while the level is disabled or its files are missing. The nearest ready level is drawn instead. */
  readonly ready: boolean;
  readonly generated?: ReadonlyMap<Renderable, SimplifiedGeometries>;
}

const scratchSphere = new Sphere();

/** The levels of one `<detail-levels>`, and which of them is drawn. */
export class LodGroup {
  /** The level drawn in the first pane. */
  level = 0;
  #released = false;
  readonly #element: DetailLevels;
  readonly #renderSystem: RenderSystem;
  readonly #changed: (group: LodGroup) => void;
  #levels: Level[] = [];
  #sizes: number[] = [];
  /** A sphere around the finest level. Its diameter is the longest side, so that rotation does not change it. */
  readonly #bounds = new Sphere();
  /** The level that each pane's view asks for. */
  readonly #wanted: number[] = [];
  #shown: Level | null = null;
  readonly #hidden = new Set<Renderable>();
  readonly #simplified = new Set<Renderable>();

  /** @param changed - Called when a generated level is ready. */
  constructor(element: DetailLevels, runtime: Runtime, changed: (group: LodGroup) => void) {
    this.#element = element;
    this.#renderSystem = runtime.system(RenderSystem);
    this.#changed = changed;
  }

  /** Whether this group currently hides or simplifies any renderable. */
  get hasRenderables(): boolean {
    return this.#hidden.size + this.#simplified.size > 0;
  }

  /** Reads the element's children and `sizes` again. */
  gather(): void {
    if (this.#released) return;
    const element = this.#element;
    const levels = (this.#levels = element.levels.map((child) => this.#levelOf(child)));
    const sizes = (this.#sizes = levels.length ? [...(element.sizes ?? [DEFAULT_SIZES.first])] : []);
    const count = levels.length === 1 && !element.sizes ? DEFAULT_SIZES.made : levels.length - 1;
    while (sizes.length < count) sizes.push(sizes[sizes.length - 1] * DEFAULT_SIZES.next);

    const last = levels[levels.length - 1];
    const arrived = (): void => {
      this.#shown = null;
      this.#changed(this);
    };
    for (let depth = 0; sizes.length && levels.length <= sizes.length; depth++) {
      // A nested <detail-levels> generates its own levels.
      const own = [...last.renderables].filter(
        (renderable) => renderable.element.closest(element.localName) === element,
      );
      levels.push({
        ...last,
        generated: new Map(
          own.map((renderable) => [renderable, simplifiedGeometriesFor(renderable, depth, element, arrived)]),
        ),
      });
    }
    this.#wanted.forEach((level, pane) => (this.#wanted[pane] = Math.min(level, sizes.length)));
    this.#shown = null;
  }

  measure(): void {
    this.#bounds.makeEmpty();
    for (const renderable of this.#levels.find(({ renderables }) => renderables.size)?.renderables ?? [])
      if (!renderable.node.covered)
        this.#bounds.union(scratchSphere.set(renderable.sphere.center, renderable.span / 2));
  }

  choose(eye: Camera, pixels: number, pane: number): void {
    if (this.#released) return;
    const sizes = this.#sizes;
    const { center, radius } = this.#bounds;
    // Use distance and not depth, so that rotating the camera does not change the level.
    const away = 'isPerspectiveCamera' in eye ? center.distanceTo(eye.position) : 1;
    const size = ((radius * eye.projectionMatrix.elements[5]) / away) * (sizes[0] > 1 ? pixels : 1);
    const hysteresis = pane in this.#wanted ? HYSTERESIS : 0;
    let level = this.#wanted[pane] ?? 0;
    while (level < sizes.length && size < sizes[level] * (1 - hysteresis)) level++;
    while (level > 0 && size > sizes[level - 1] * (1 + hysteresis)) level--;
    if (radius > 0) this.#wanted[pane] = level;

    const ready = this.#nearestReady(level);
    if (!pane) this.level = ready;
    const lod = this.#levels.at(ready) ?? null;
    if (lod !== this.#shown || !lod) this.show(lod);
  }

  release(): void {
    this.#released = true;
    this.#levels = [];
  }

  #levelOf(child: SceneElement): Level {
    const renderables = new Set<Renderable>();
    let shaped = false;
    const visit = (element: Element): void => {
      const renderable = element instanceof SceneElement ? this.#renderSystem.all.get(element.sceneNode) : undefined;
      if (renderable) renderables.add(renderable);
      shaped ||= isShapeSource(element);
    };
    visit(child);
    walk(child, visit);
    return { renderables, ready: child.elementRecord.active && (renderables.size > 0 || !shaped) };
  }

  #nearestReady(level: number): number {
    const levels = this.#levels;
    for (let gap = 0; gap < levels.length; gap++) {
      if (levels[level - gap]?.ready) return level - gap;
      if (levels[level + gap]?.ready) return level + gap;
    }
    return 0;
  }

  show(lod: Level | null): void {
    this.#shown = lod;
    const all = new Set(this.#levels.flatMap(({ renderables }) => [...renderables]));
    for (const renderable of new Set([...this.#hidden, ...this.#simplified, ...all])) {
      const hiddenByLod = all.has(renderable) && !lod?.renderables.has(renderable);
      if (hiddenByLod !== this.#hidden.has(renderable)) this.#renderSystem.setHiddenByLod(renderable, hiddenByLod);
      this.#hidden[hiddenByLod ? 'add' : 'delete'](renderable);
      const lodGeometries = lod?.generated?.get(renderable)?.geometries ?? null;
      if (lodGeometries || this.#simplified.has(renderable))
        this.#renderSystem.setLodGeometries(renderable, lodGeometries);
      this.#simplified[lodGeometries ? 'add' : 'delete'](renderable);
    }
  }
}
