import type { Point } from '@dagrejs/dagre';
import { shortcutKey } from '../ui/keys.js';
import type { Box, Size } from './layout.js';

const ZOOM = { min: 0.1, max: 3, step: 1.25 };
/** Left to itself, it neither enlarges a small graph nor shrinks a large one until it cannot be read. */
export const AUTO_ZOOM = { min: 0.68, max: 1.1 };
const PAN_STEP = 48;
/** So many pixels of the graph stay in view, however far it is dragged. */
const KEPT = 40;
/** Wheel pixels that double the zoom, and the pixels in each of the wheel's units. A trackpad's pinch has Ctrl set. */
const WHEEL = { doubling: 400, pinchDoubling: 100, units: [1, 16, 400] };
const PAN_KEYS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** Moves a sheet about in a frame, by dragging, pinching, the wheel and keys. */
export class PanZoom {
  content: Size = { width: 1, height: 1 };
  /** Until the user moves it, and again after `fit`, it keeps what is running in view. */
  #auto = true;
  #leastAutoZoom = AUTO_ZOOM.min;
  #interest: Point = { x: 0, y: 0 };
  #origin: Point = { x: 0, y: 0 };
  #zoom = 1;
  readonly #frame: HTMLElement;
  readonly #sheet: HTMLElement;
  readonly #pointers = new Map<number, Point>();

  constructor(frame: HTMLElement, sheet: HTMLElement) {
    this.#frame = frame;
    this.#sheet = sheet;
    frame.addEventListener('pointerdown', (event) => this.#grab(event));
    frame.addEventListener('pointermove', (event) => this.#drag(event));
    frame.addEventListener('lostpointercapture', ({ pointerId }) => this.#pointers.delete(pointerId));
    frame.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    frame.addEventListener('keydown', (event) => this.#key(event));
    frame.addEventListener('dblclick', () => this.fit());
  }

  get size(): Size {
    return { width: this.#frame.clientWidth, height: this.#frame.clientHeight };
  }

  fit(): void {
    this.#auto = true;
    this.#leastAutoZoom = 0;
    this.follow();
  }

  /** Brings a point of the sheet toward the middle, or with none the last such point. */
  follow(interest = this.#interest, glide = false): void {
    this.#interest = interest;
    const { size, content } = this;
    if (!this.#auto || !size.width || !size.height) return;
    const whole = Math.min(size.width / content.width, size.height / content.height);
    const zoom = clamp(whole, this.#leastAutoZoom, AUTO_ZOOM.max);
    const place = (room: number, length: number, at: number): number =>
      length * zoom <= room ? (room - length * zoom) / 2 : clamp(room / 2 - at * zoom, room - length * zoom, 0);
    const x = place(size.width, content.width, interest.x);
    this.#apply({ x, y: place(size.height, content.height, interest.y) }, zoom, glide);
  }

  reveal(box: Box): void {
    const along = (axis: 'x' | 'y', side: keyof Size): number => {
      const [middle, half] = [box[axis] * this.#zoom, (box[side] * this.#zoom) / 2];
      const origin = this.#origin[axis];
      const isShown = origin + middle >= half && origin + middle + half <= this.size[side];
      return isShown ? origin : clamp(origin, KEPT + half - middle, this.size[side] - KEPT - half - middle);
    };
    this.#apply({ x: along('x', 'width'), y: along('y', 'height') }, this.#zoom, false);
  }

  /** Zooms in about the middle by so many steps, or out if they are negative. */
  zoomBy(steps: number): void {
    const { width, height } = this.size;
    const middle = { x: width / 2, y: height / 2 };
    this.#move(middle, middle, ZOOM.step ** steps);
  }

  /** What was at `from` in the frame goes to `to`, and grows by `factor`. */
  #move(from: Point, to: Point, factor = 1): void {
    const zoom = clamp(this.#zoom * factor, Math.min(ZOOM.min, this.#zoom), ZOOM.max);
    const { size, content } = this;
    const along = (axis: 'x' | 'y', side: keyof Size): number => {
      const moved = to[axis] - ((from[axis] - this.#origin[axis]) * zoom) / this.#zoom;
      return clamp(moved, KEPT - content[side] * zoom, size[side] - KEPT);
    };
    this.#auto = false;
    this.#apply({ x: along('x', 'width'), y: along('y', 'height') }, zoom, false);
  }

  #apply(origin: Point, zoom: number, glide: boolean): void {
    this.#origin = origin;
    this.#zoom = zoom;
    this.#sheet.classList.toggle('gliding', glide);
    this.#sheet.style.transform = `translate(${origin.x}px, ${origin.y}px) scale(${zoom})`;
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #grab(event: PointerEvent): void {
    if (event.button > 1) return;
    this.#pointers.set(event.pointerId, this.#pointOf(event));
    this.#frame.setPointerCapture(event.pointerId);
  }

  #drag(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#pointOf(event);
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    if (!other) {
      if (to.x !== from.x || to.y !== from.y) this.#move(from, to);
      return;
    }
    const middle = ({ x, y }: Point): Point => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    const span = ({ x, y }: Point): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
    this.#move(middle(from), middle(to), span(to) / span(from));
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const at = this.#pointOf(event);
    const unit = WHEEL.units[event.deltaMode];
    const doubling = event.ctrlKey ? WHEEL.pinchDoubling : WHEEL.doubling;
    this.#move(at, { x: at.x - event.deltaX * unit, y: at.y }, 2 ** ((-event.deltaY * unit) / doubling));
  }

  #key(event: KeyboardEvent): void {
    const key = shortcutKey(event);
    const pan = PAN_KEYS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (pan) this.#move({ x: 0, y: 0 }, { x: pan[0] * PAN_STEP, y: pan[1] * PAN_STEP });
    else if (key === '+' || key === '=') this.zoomBy(1);
    else if (key === '-') this.zoomBy(-1);
    else if (key === '0' || key === 'Home') this.fit();
    else return;
    event.preventDefault();
    // A page's only stage takes every key that reaches the window.
    event.stopPropagation();
  }
}
