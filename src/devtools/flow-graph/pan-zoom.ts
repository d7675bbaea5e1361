import type { Point } from '@dagrejs/dagre';
import { select, type Selection } from 'd3-selection';
import { zoom, zoomIdentity, ZoomTransform, type D3ZoomEvent } from 'd3-zoom';
import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Ref } from 'lit/directives/ref.js';
import { clamp } from '../../math/vector.js';
import { shortcutKey } from '../ui/shortcut-key.js';
import type { Box, Size } from './layout.js';

const ZOOM = { min: 0.1, max: 3, step: 1.25 };
/** The range of the automatic zoom, which keeps a small graph at its size and a large one readable. */
export const AUTO_ZOOM = { min: 0.68, max: 1.1 };
/** Pixels for each press of an arrow key. */
const PAN_STEP = 48;
/** Pixels of the graph that stay in view, however far it is dragged. */
const MIN_VISIBLE = 40;
/** Wheel pixels that double the zoom, and pixels for each `deltaMode`. A trackpad pinch is a wheel event with Ctrl. */
const WHEEL = { doubling: 400, pinchDoubling: 100, units: [1, 16, 400] };
const PAN_KEYS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** In the editor, a press on a selectable card drags the card instead of the view. */
function isOnSelectableCard({ target }: Event): boolean {
  return (target as Element).closest('[aria-selected]') !== null;
}

function startsGesture(event: MouseEvent | TouchEvent): boolean {
  if (event.type === 'wheel') return true;
  if ('touches' in event) return event.touches.length > 1 || !isOnSelectableCard(event);
  return event.button === 1 || (event.button === 0 && !isOnSelectableCard(event));
}

/**
 * Pans and zooms a sheet inside a frame. d3-zoom handles drags, pinches and the wheel. This adds keys, and follows the
 * running node until the user moves the view. It writes the transform directly, so panning renders nothing.
 */
export class PanZoomController implements ReactiveController {
  content: Size = { width: 1, height: 1 };
  readonly #frame: Ref<HTMLElement>;
  readonly #sheet: Ref<HTMLElement>;
  readonly #behavior = zoom<HTMLElement, unknown>()
    .touchable(true)
    .filter(startsGesture)
    .scaleExtent([ZOOM.min, ZOOM.max])
    .wheelDelta(
      ({ deltaY, deltaMode, ctrlKey }) =>
        (-deltaY * WHEEL.units[deltaMode]) / (ctrlKey ? WHEEL.pinchDoubling : WHEEL.doubling),
    )
    .constrain((transform) => this.#constrain(transform))
    .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => this.#onZoom(event.transform));
  #selection: Selection<HTMLElement, unknown, null, undefined> | undefined;
  #transform = zoomIdentity;
  /** True until the user moves the view, and again after `fit()`. */
  #following = true;
  #minAutoZoom = AUTO_ZOOM.min;
  #focus: Point = { x: 0, y: 0 };

  constructor(host: ReactiveControllerHost, frame: Ref<HTMLElement>, sheet: Ref<HTMLElement>) {
    this.#frame = frame;
    this.#sheet = sheet;
    host.addController(this);
  }

  get size(): Size {
    return { width: this.#frame.value?.clientWidth ?? 0, height: this.#frame.value?.clientHeight ?? 0 };
  }

  hostUpdated(): void {
    const frame = this.#frame.value;
    if (!frame || this.#selection) return;
    // These come first, because d3-zoom stops the events that it handles.
    frame.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
    frame.addEventListener('touchstart', (event) => ignoreOutsideTouches(event, frame), { passive: true });
    frame.addEventListener('keydown', (event) => this.#onKeyDown(event));
    frame.addEventListener('dblclick', (event) => isOnSelectableCard(event) || this.fit());
    this.#selection = select(frame).call(this.#behavior).on('dblclick.zoom', null);
  }

  fit(): void {
    this.#following = true;
    this.#minAutoZoom = 0;
    this.follow();
  }

  /** Centres a point of the sheet, by default the previous one, unless the user has moved the view. */
  follow(focus = this.#focus, animated = false): void {
    this.#focus = focus;
    const { size, content } = this;
    if (!this.#following || !size.width || !size.height) return;
    const k = clamp(
      Math.min(size.width / content.width, size.height / content.height),
      this.#minAutoZoom,
      AUTO_ZOOM.max,
    );
    const offset = (space: number, length: number, at: number): number =>
      length * k <= space ? (space - length * k) / 2 : clamp(space / 2 - at * k, space - length * k, 0);
    this.#set(
      new ZoomTransform(k, offset(size.width, content.width, focus.x), offset(size.height, content.height, focus.y)),
      animated,
    );
  }

  reveal(box: Box): void {
    const { size } = this;
    const { k } = this.#transform;
    const offset = (axis: 'x' | 'y', side: keyof Size): number => {
      const [centre, half, current] = [box[axis] * k, (box[side] * k) / 2, this.#transform[axis]];
      const isVisible = current + centre >= half && current + centre + half <= size[side];
      return isVisible
        ? current
        : clamp(current, MIN_VISIBLE + half - centre, size[side] - MIN_VISIBLE - half - centre);
    };
    this.#set(new ZoomTransform(k, offset('x', 'width'), offset('y', 'height')), false);
  }

  /** Zooms about the centre of the frame. Negative steps zoom out. */
  zoomBy(steps: number): void {
    if (this.#selection) this.#behavior.scaleBy(this.#selection, ZOOM.step ** steps);
  }

  /** In pixels on the screen. */
  #panBy(x: number, y: number): void {
    const { k } = this.#transform;
    if (this.#selection) this.#behavior.translateBy(this.#selection, x / k, y / k);
  }

  /** Moves the view without counting it as the user's move. */
  #set(transform: ZoomTransform, animated: boolean): void {
    const following = this.#following;
    if (this.#selection) this.#behavior.transform(this.#selection, transform);
    this.#following = following;
    this.#sheet.value?.classList.toggle('animated', animated);
  }

  #constrain({ k, x, y }: ZoomTransform): ZoomTransform {
    const { size, content } = this;
    const limit = (offset: number, side: keyof Size): number =>
      clamp(offset, MIN_VISIBLE - content[side] * k, size[side] - MIN_VISIBLE);
    return new ZoomTransform(k, limit(x, 'width'), limit(y, 'height'));
  }

  #onZoom(transform: ZoomTransform): void {
    const { k, x, y } = (this.#transform = transform);
    this.#following = false;
    // Fitting a large graph may go below the minimum zoom.
    this.#behavior.scaleExtent([Math.min(ZOOM.min, k), ZOOM.max]);
    this.#sheet.value?.classList.remove('animated');
    this.#sheet.value?.style.setProperty('transform', `translate(${x}px, ${y}px) scale(${k})`);
  }

  /** d3-zoom ignores sideways scrolling, and lets the page scroll when the zoom is at a limit. */
  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    if (event.deltaX) this.#panBy(-event.deltaX * WHEEL.units[event.deltaMode], 0);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const key = shortcutKey(event);
    const pan = PAN_KEYS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (pan) this.#panBy(pan[0] * PAN_STEP, pan[1] * PAN_STEP);
    else if (key === '+' || key === '=') this.zoomBy(1);
    else if (key === '-') this.zoomBy(-1);
    else if (key === '0' || key === 'Home') this.fit();
    else return;
    event.preventDefault();
    // A page's only stage listens for keys on the window.
    event.stopPropagation();
  }
}

/** d3-zoom reads every touch on the screen, so a thumb on the game's touch stick would turn a drag into a pinch. */
function ignoreOutsideTouches(event: TouchEvent, frame: Element): void {
  const value = [...event.touches].filter(({ target }) => frame.contains(target as Node));
  Object.defineProperty(event, 'touches', { value });
}
