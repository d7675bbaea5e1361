import { css } from 'lit';
import { attribute } from '../core/attribute.js';
import { KitElement } from '../core/element.js';
import { LazyPart } from '../core/lazy-part.js';
import { number } from '../core/parsers.js';
import { passes, reference } from '../core/references.js';
import { parentOf } from '../core/tree.js';
import { View, type Layer } from '../render/view.js';
import { Planes } from '../scene/planes.js';
import { SceneElement } from '../scene/scene-element.js';
import type { MapPainter } from './map/map-painter.js';
import { MiniMaps } from './map/mini-maps.js';

export const mapPainting = new LazyPart('the code for <mini-map>', () => import('./map/painting.js'));

const styles = css`
  :host {
    position: absolute;
    inset-block-start: 12px;
    inset-inline-end: 12px;
    width: clamp(72px, 17%, 180px);
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: 10px;
    background: rgb(20 26 38 / 60%);
    box-shadow:
      0 0 0 2px rgb(255 255 255 / 85%),
      0 3px 12px rgb(0 0 0 / 30%);
  }
  :host([hidden]),
  :host(:state(disabled)) {
    display: none;
  }
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
  }
`;

/**
 * The footprint and colour of all that is drawn, seen straight on the stage's first plane. Place and size it with CSS.
 *
 * @tag mini-map
 */
export class MiniMap extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The element that stays in the middle. */
  @attribute(reference()) accessor target: string | null = null;

  /** Metres from the middle to the nearer edge. Without it, the map fits the tile maps, or else the scene. */
  @attribute(number({ above: 0 })) accessor range: number | null = null;

  /** An id or a CSS selector for what is shown, with all inside it. Planes and tile maps always are. */
  @attribute(reference()) accessor match: string | null = null;

  #layer: Layer | null = null;
  #painter: MapPainter | null = null;
  #resizes: ResizeObserver | null = null;

  protected override joined(): void {
    const view = this.runtime.system(View);
    view.layers.add((this.#layer ??= this.#createLayer()));
    this.#startPainting();
    this.#resizes = new ResizeObserver(() => view.repaint());
    this.#resizes.observe(this);
  }

  protected override edited(): void {
    this.runtime.system(View).stale = true;
    this.#painter?.forget();
  }

  protected override left(): void {
    if (this.#layer) this.runtime.system(View).layers.delete(this.#layer);
    if (this.#painter) this.runtime.system(MiniMaps).painters.delete(this.#painter);
    this.#painter = null;
    this.#resizes?.disconnect();
  }

  protected override refuses(): boolean {
    return true;
  }

  #startPainting(): void {
    if (this.#painter || !this.member.active) return;
    const { runtime } = this;
    const painting = mapPainting.want(runtime, () => this.#startPainting());
    if (!painting) return;
    this.#painter = new painting.MapPainter(runtime, (element) => this.#shows(element));
    runtime.system(MiniMaps).painters.add(this.#painter);
    runtime.system(View).stale = true;
  }

  #createLayer(): Layer {
    const root = this.attachShadow({ mode: 'open' });
    if (styles.styleSheet) root.adoptedStyleSheets = [styles.styleSheet];
    const canvas = root.appendChild(document.createElement('canvas'));
    Object.assign(this.member.internals, { role: 'img', ariaLabel: 'Map' });
    return { canvas, paint: () => this.#paint(canvas) };
  }

  #paint(canvas: HTMLCanvasElement): void {
    const { clientWidth: width, clientHeight: height } = this;
    const context = canvas.getContext('2d');
    const painting = mapPainting.value;
    if (!painting || !context || !width || !height) return;
    const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    context.setTransform(pixels.width / width, 0, 0, pixels.height / height, 0, 0);
    context.clearRect(0, 0, width, height);
    const target = this.target ? this.find('target', this.target) : null;
    const centre = target instanceof SceneElement ? target.node : null;
    const plane = this.runtime.system(Planes).first;
    const area = painting.areaOf(this.runtime, { plane, width, height }, centre, this.range);
    this.#painter?.paint(context, area, pixels.width / width);
  }

  #shows(element: Element): boolean {
    if (!this.match) return true;
    for (let at: Element | null = element; at instanceof SceneElement; at = parentOf(at)) {
      if (passes(this, this.match, at)) return true;
    }
    return false;
  }
}
