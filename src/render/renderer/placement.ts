import { element } from '../../core/elements/dom.js';
import type { Point } from '../../math/vector.js';

/** Where a box is shown, in client pixels, after any CSS scale, zoom, rotation or mirroring. */
export interface Placement {
  /** Its own top left corner. */
  readonly origin: Point;
  /** From there to its own top right and bottom left corners. */
  readonly across: Point;
  readonly down: Point;
}

/** The most pixels in a canvas. Safari allows no more, and other browsers silently shrink much larger ones. */
const MAX_PIXELS = 4096 * 4096;

/**
 * A bounding rectangle does not reveal rotation, so this measures markers at three corners, hidden in a shadow root.
 */
export function placementOf(box: HTMLElement): Placement {
  if (!box.shadowRoot) {
    const pins = ['0 auto auto 0', '0 0 auto auto', 'auto auto 0 0'].map((inset) => {
      const pin = element('div');
      pin.style.cssText = `position:absolute;inset:${inset}`;
      return pin;
    });
    box.attachShadow({ mode: 'open' }).append(element('slot'), ...pins);
  }
  const [, origin, ...ends] = Array.from(box.shadowRoot?.children ?? [], (pin) => pin.getBoundingClientRect());
  const [across, down] = ends.map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }));
  return { origin, across, down };
}

/** A picture's width and height in whole pixels, in proportion and no larger than can be drawn. */
export function pixelsFor(width: number, height: number, longestSide: number): number[] {
  const share = Math.min(1, longestSide / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
  return [width, height].map((size) => Math.max(1, Math[share < 1 ? 'floor' : 'round'](size * share)));
}
