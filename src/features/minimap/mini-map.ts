import { css } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { number, text } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { View, type ViewLayer } from '../../render/renderer/view.js';
import { attachStyled } from '../overlay/shadow-root.js';
import type { MapPainter } from './map-painter.js';
import { MiniMaps } from './mini-maps.js';

export const mapPainting = new LazyPart('the code for <mini-map>', () => import('./painting.js'));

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
    inset: 0;
    width: 100%;
    height: 100%;
  }
`;

/**
 * A minimap: the footprint and colour of everything drawn, projected onto the stage's first plane. Place and size it
 * with CSS.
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

  /**
   * An id or a CSS selector for the elements to show, with their descendants. Planes and tile maps are always shown.
   */
  @attribute(reference()) accessor match: string | null = null;

  /** In CSS pixels. Anything smaller on the map is shown as a dot of this radius. */
  @attribute(number({ above: 0, max: 100 })) accessor dotRadius = 2;

  /** The accessible name, for screen readers. */
  @attribute(text()) accessor label = 'Map';

  #layer: ViewLayer | null = null;
  #painter: MapPainter | null = null;
  #resizes: ResizeObserver | null = null;

  protected override onEnable(): void {
    const view = this.runtime.system(View);
    view.layers.add((this.#layer ??= this.#createLayer()));
    this.#name();
    this.#startPainting();
    this.#resizes = new ResizeObserver(() => view.repaint());
    this.#resizes.observe(this);
  }

  protected override onEdit(): void {
    this.runtime.system(View).stale = true;
    this.#painter?.forget();
    this.#name();
  }

  protected override onDisable(): void {
    if (this.#layer) this.runtime.system(View).layers.delete(this.#layer);
    if (this.#painter) this.runtime.system(MiniMaps).painters.delete(this.#painter);
    this.#painter = null;
    this.#resizes?.disconnect();
  }

  protected override refusesChild(): boolean {
    return true;
  }

  #startPainting(): void {
    if (this.#painter || !this.elementRecord.active) return;
    const { runtime } = this;
    const painting = mapPainting.want(runtime, () => this.#startPainting());
    if (!painting) return;
    this.#painter = new painting.MapPainter(this);
    runtime.system(MiniMaps).painters.add(this.#painter);
    runtime.system(View).stale = true;
  }

  #createLayer(): ViewLayer {
    const canvas = attachStyled(this, styles, 'canvas');
    return { canvas, paint: () => this.#painter?.paint(canvas) };
  }

  /**
   * Sets the role and name on both the element and its canvas. The element's lets a page use `aria-label`, but
   * accessibility checkers see only the canvas's.
   */
  #name(): void {
    const named = { role: 'img', ariaLabel: this.label };
    Object.assign(this.elementRecord.internals, named);
    Object.assign(this.#layer?.canvas ?? {}, named);
  }
}
