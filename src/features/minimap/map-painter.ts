import { matchesFilter } from '../../core/elements/references.js';
import { parentOf } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { rotate } from '../../math/rotation.js';
import { add, FORWARD, RIGHT, vec3, type Point, type Vector } from '../../math/vector.js';
import { Framing } from '../../render/cameras/framing.js';
import { RenderSystem } from '../../render/render-system.js';
import type { Renderable } from '../../render/renderable.js';
import { View } from '../../render/renderer/view.js';
import { SceneElement } from '../../scene/scene-element.js';
import { Planes } from '../../scene/transform/planes.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { blankCanvas } from '../overlay/canvas.js';
import { fitCanvas } from '../overlay/resolution.js';
import { areaOf, drawnPoint, onMap, type MapArea } from './map-area.js';
import { isGround, Marker, OUTLINE, trace } from './marks.js';
import type { MiniMap } from './mini-map.js';

/** From this many renderables on, the static ones are painted once into a cached canvas. */
const CACHE_THRESHOLD = 200;
/** The cached canvas is this many times the map's width and height, so that the map can pan without repainting it. */
const CACHE_SCALE = 2;
/** A renderable that has not moved for this many paints counts as static again. */
const PAINTS_UNTIL_STATIC = 120;
/** No event fires when an element starts or stops matching a selector, so each paint rechecks this many. */
const RECHECKS = 64;
const ARROW_LENGTH = 7;

/** The cached picture of the static renderables. */
interface StaticLayer {
  readonly area: MapArea;
  readonly ratio: number;
  readonly canvas: HTMLCanvasElement;
  /** The static renderables, and whether each passed the filter. */
  readonly renderables: Map<Renderable, boolean>;
  cursor: Iterator<[Renderable, boolean], undefined>;
}

function matches(map: MiniMap, element: Element): boolean {
  if (!map.match) return true;
  for (let at: Element | null = element; at instanceof SceneElement; at = parentOf(at)) {
    if (matchesFilter(map, map.match, at)) return true;
  }
  return false;
}

/** Paints one minimap. In a large scene, the cost of a paint depends only on what moves. */
export class MapPainter {
  readonly #element: MiniMap;
  readonly #runtime: Runtime;
  readonly #renderSystem: RenderSystem;
  readonly #passes: (renderable: Renderable) => boolean;
  /** Renderables that changed recently, each with the number of the paint in which it last did. */
  readonly #moving = new Map<Renderable, number>();
  #staticLayer: StaticLayer | null = null;
  #paintCount = 0;

  constructor(element: MiniMap) {
    this.#element = element;
    this.#runtime = element.runtime;
    this.#renderSystem = element.runtime.system(RenderSystem);
    this.#passes = (renderable) =>
      (isGround(renderable) && !renderable.appearance.aloft) || matches(element, renderable.element);
  }

  /** Records what has changed. Call it after each sync. */
  notice(): void {
    const { all, changed } = this.#renderSystem;
    if (all.size < CACHE_THRESHOLD || this.#moving.size > 2 * all.size) {
      this.#moving.clear();
      this.forget();
    } else if (this.#paintCount) for (const renderable of changed) this.#markMoving(renderable);
  }

  /** Discards the cached picture. */
  forget(): void {
    this.#staticLayer = null;
  }

  paint(canvas: HTMLCanvasElement): void {
    const element = this.#element;
    const { clientWidth: width, clientHeight: height } = element;
    const context = canvas.getContext('2d');
    if (!context || !width || !height) return;
    fitCanvas(context, width, height);
    context.scale(canvas.width / width, canvas.height / height);
    const target = element.target ? element.find('target', element.target) : null;
    const centre = target instanceof SceneElement ? target.sceneNode : null;
    const plane = this.#runtime.system(Planes).first;
    this.#paintArea(
      context,
      areaOf(this.#runtime, { plane, width, height }, centre, element.range),
      canvas.width / width,
    );
  }

  /** @param ratio - Canvas pixels per CSS pixel. */
  #paintArea(context: CanvasRenderingContext2D, area: MapArea, ratio: number): void {
    const { all } = this.#renderSystem;
    const crowded = all.size >= CACHE_THRESHOLD;
    this.#paintCount++;
    if (crowded) this.#paintStatic(context, area, ratio);
    new Marker(this.#runtime, area, crowded, this.#element.dotRadius).paint(
      context,
      crowded ? this.#moving.keys() : all.values(),
      this.#passes,
    );
    this.#paintHeadings(context, area);
  }

  #markMoving(renderable: Renderable): void {
    if (this.#staticLayer?.renderables.has(renderable) || isGround(renderable)) this.forget();
    // Ground stays in the cached layer. Painted with the moving things, it would cover what stands on it.
    if (!isGround(renderable)) this.#moving.set(renderable, this.#paintCount);
  }

  #paintStatic(context: CanvasRenderingContext2D, area: MapArea, ratio: number): void {
    const { all } = this.#renderSystem;
    const moving = this.#moving;
    for (const renderable of moving.keys())
      if (all.get(renderable.element.sceneNode) !== renderable) moving.delete(renderable);
    if (this.#paintCount % PAINTS_UNTIL_STATIC === 0) {
      const rested = [...moving].filter(([, last]) => this.#paintCount - last >= PAINTS_UNTIL_STATIC);
      if (rested.length >= CACHE_THRESHOLD) for (const [renderable] of rested) moving.delete(renderable);
    }
    const layer =
      this.#staticLayer && this.#isValid(this.#staticLayer, area, ratio) ? this.#staticLayer : this.#bake(area, ratio);
    this.#staticLayer = layer;
    const { x, y } = onMap(area, layer.area.middle);
    const { width, height } = layer.area;
    const whole = (pixels: number): number => Math.round(pixels * ratio) / ratio;
    context.drawImage(layer.canvas, whole(x - width / 2), whole(y - height / 2), width, height);
  }

  #isValid(layer: StaticLayer, area: MapArea, ratio: number): boolean {
    const { x, y } = onMap(area, layer.area.middle);
    const same = layer.ratio === ratio && layer.area.scale === area.scale && layer.area.plane === area.plane;
    const covers = (at: number, size: number, kept: number): boolean => Math.abs(at - size / 2) <= (kept - size) / 2;
    if (!same || !covers(x, area.width, layer.area.width) || !covers(y, area.height, layer.area.height)) return false;
    if (layer.renderables.size + this.#moving.size !== this.#renderSystem.all.size) return false;
    for (let i = 0; i < RECHECKS; i++) {
      const { value } = layer.cursor.next();
      if (!value) layer.cursor = layer.renderables.entries();
      else if (this.#passes(value[0]) !== value[1]) return false;
    }
    return true;
  }

  #bake(shown: MapArea, ratio: number): StaticLayer {
    const [across, down] = [shown.width, shown.height].map(
      (side) => Math.max(1, Math.round(side * ratio)) * CACHE_SCALE,
    );
    const area = { ...shown, width: across / ratio, height: down / ratio };
    const context = blankCanvas(across, down);
    const renderables = new Map<Renderable, boolean>();
    for (const renderable of this.#renderSystem.all.values())
      if (!this.#moving.has(renderable)) renderables.set(renderable, this.#passes(renderable));
    context.scale(ratio, ratio);
    new Marker(this.#runtime, area, true, this.#element.dotRadius).paint(
      context,
      renderables.keys(),
      (renderable) => renderables.get(renderable) === true,
    );
    return { area, ratio, canvas: context.canvas, renderables, cursor: renderables.entries() };
  }

  /** A body does not turn with its first-person view, so there the view gives the heading. */
  #headingOf(node: SceneNode): Vector {
    const { panes } = this.#runtime.system(View);
    const pane = panes.find(({ firstPersonBody: body }) => body instanceof SceneElement && body.sceneNode === node);
    if (!pane) return rotate(FORWARD, node.world.rotation);
    const right = rotate(RIGHT, pane.eye.quaternion);
    return vec3(right.z, 0, -right.x);
  }

  /**
   * Draws an arrow ahead of each player. In a side view, where a heading says little, the arrow points down at the
   * player.
   */
  #paintHeadings(context: CanvasRenderingContext2D, area: MapArea): void {
    const { plane } = area;
    Object.assign(context, { fillStyle: 'white', strokeStyle: OUTLINE });
    for (const node of this.#runtime.system(Framing).subjects) {
      if (!node.visible) continue;
      const { position } = node.world;
      const from = onMap(area, drawnPoint(this.#runtime, plane, node));
      const [here, front] = [position, add(position, this.#headingOf(node))].map((point) => plane.pointOf(point));
      const [x, y] = [front.x - here.x, front.y - here.y];
      const at = (ahead: number, aside: number): Point => ({
        x: from.x + (x * ahead - y * aside) * ARROW_LENGTH,
        y: from.y + (y * ahead + x * aside) * ARROW_LENGTH,
      });
      const above = (up: number, aside: number): Point => ({
        x: from.x + aside * ARROW_LENGTH,
        y: from.y - up * ARROW_LENGTH,
      });
      const corners =
        plane.kind === 'ground'
          ? [at(1.6, 0), at(0.9, 0.45), at(0.9, -0.45)]
          : [above(0.7, 0), above(1.6, 0.55), above(1.6, -0.55)];
      trace(context, corners);
      context.stroke();
      context.fill();
    }
  }
}
