import type { Point } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { stampAround } from '../editing/authored.js';
import { followDrag } from '../editing/drag.js';
import { make, nameOf, update } from '../editing/make.js';
import { runShortcut, type Workbench } from '../editing/workbench.js';
import type { SceneProbe } from '../scene-probe.js';
import { extentOf } from './extent.js';
import { FreeCamera } from './free-camera.js';
import { gripOf, type Handle, type Tool } from './grips.js';
import { Handles } from './handles.js';
import { Projector } from './projector.js';
import { Sketch } from './sketch.js';

const BODY = 'rigid-body, character-body, destroyable-prop';
const LABEL = 'Scene. Arrows turn the view, Shift and arrows slide it, + and - zoom.';
const VERBS = { move: 'Move', turn: 'Turn', scale: 'Scale' };
/** Pixels of dragging that an arrow key stands for. */
const KEY_PIXELS = 40;
/** Wheel pixels that double the zoom, and the pixels in each of the wheel's units. */
const WHEEL = { doubling: 500, units: [1, 16, 400] };

/** The layer over the picture: it selects, drags handles and moves the view. With no tool it lets the pointer through. */
export class Viewport {
  readonly box = make('div', 'viewport', { role: 'application', ariaLabel: LABEL });
  readonly sketch: Sketch;
  readonly camera: FreeCamera;
  tool: Tool | null = 'move';
  snaps = false;
  readonly #bench: Workbench<SceneProbe>;
  readonly #signal: AbortSignal;
  readonly #handles = new Handles();
  /** On a split screen, the handles are in the pane that was last pressed. */
  #paneIndex = 0;

  constructor(bench: Workbench<SceneProbe>, signal: AbortSignal) {
    const { probe } = bench;
    this.#bench = bench;
    this.#signal = signal;
    this.sketch = new Sketch(probe);
    this.camera = new FreeCamera(probe, () => this.#projector);
    const { box } = this;
    box.append(this.sketch.canvas, this.#handles.picture);
    box.onpointerdown = (event) => this.#press(event);
    box.oncontextmenu = (event) => event.preventDefault();
    box.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    box.onkeydown = (event) => this.#key(event);
    const layer = { canvas: null, paint: () => this.paint() };
    probe.view.layers.add(layer);
    signal.addEventListener('abort', () => probe.view.layers.delete(layer));
  }

  paint(): void {
    const { probe, selection } = this.#bench;
    const [tool, movable] = [this.tool, this.#movable];
    update(this.box, { inert: !tool, tabIndex: 0 });
    this.sketch.paint(selection, tool !== null);
    if (tool && movable) this.#handles.show(movable, probe.drawnPose(movable).position, tool, this.#projector);
    else this.#handles.hide();
  }

  frameSelection(): void {
    const { probe, selection } = this.#bench;
    let element = selection;
    while (element && !probe.isPlaced(element)) element = element.parentElement;
    if (probe.isPlaced(element)) this.camera.frame([element.worldPosition, ...extentOf(probe, element)]);
  }

  get #projector(): Projector {
    const { probe } = this.#bench;
    return new Projector(probe, probe.view.panes.at(this.#paneIndex) ?? probe.view.panes[0]);
  }

  /** The selection, if moving it would change the markup. */
  get #movable(): SceneElement | null {
    const { probe, selection } = this.#bench;
    return probe.isPlaced(selection) && !selection.gone && !stampAround(probe, selection) ? selection : null;
  }

  #press(press: PointerEvent): void {
    const { probe } = this.#bench;
    const handle = this.#handles.handleOf(press.target);
    const movable = this.#movable;
    if (!press.isPrimary) return;
    if (handle && movable && this.tool && !press.button) return this.#dragHandle(movable, this.tool, handle, press);
    const share = probe.shareOf(probe.view, press.clientX, press.clientY) ?? { x: 0, y: 0 };
    const at = { x: share.x * probe.view.width, y: share.y * probe.view.height };
    this.#paneIndex = probe.view.panes.findLastIndex((pane) => {
      const [left, top, width, height] = new Projector(probe, pane).area;
      return at.x >= left && at.x <= left + width && at.y >= top && at.y <= top + height;
    });
    // A flat view is there to be slid, and a deep one to be turned.
    const pans = (press.button > 0 || press.shiftKey) !== this.#projector.isFlat;
    let last = press;
    followDrag(press, this.#signal, {
      move: (event) => {
        this.camera[pans ? 'pan' : 'orbit'](event.clientX - last.clientX, event.clientY - last.clientY);
        last = event;
      },
      tap: () => press.button || this.#selectAt(press, at),
    });
  }

  /** First the whole thing, as the page wrote it. Each further click goes one element deeper. */
  #selectAt({ clientX, clientY }: PointerEvent, at?: Point): void {
    const bench = this.#bench;
    const { probe } = bench;
    const hit = (at && this.sketch.pinAt(at)) ?? probe.stage.pick(clientX, clientY)?.element;
    if (!hit || !probe.stage.contains(hit)) return bench.select(null);
    const stamp = stampAround(probe, hit);
    const own = !stamp ? hit : probe.originOf(stamp) === 'spawned' ? stamp : (stamp.parentElement ?? hit);
    const whole = own.closest(BODY) ?? own;
    const chain: Element[] = [hit];
    while (chain[0] !== whole && chain[0].parentElement) chain.unshift(chain[0].parentElement);
    bench.select(chain[(chain.indexOf(bench.selection as Element) + 1) % chain.length]);
  }

  #dragHandle(element: SceneElement, tool: Tool, handle: Handle, press: PointerEvent): void {
    const bench = this.#bench;
    const { history, probe } = bench;
    const { stage } = probe;
    const grip = gripOf(element, tool, handle, this.#projector, press);
    const label = `${VERBS[tool]} ${nameOf(element)}`;
    // A body would fall out of the hand that holds it.
    const stops = !stage.paused && !probe.driven;
    if (stops) stage.paused = true;
    this.#handles.hold(handle);
    // Nor may a camera that follows it move the scene from under the pointer.
    const pins = !this.camera.active && probe.view.panes.length === 1;
    if (pins) this.camera.pan(0, 0);
    followDrag(press, this.#signal, {
      move: (event) => {
        if (!probe.isPlaced(element)) return;
        const attributes = Object.entries(grip(event, this.snaps !== event.shiftKey));
        history.edit(label, () => attributes.forEach(([name, text]) => history.set(element, name, text)), press);
        if (attributes.length) bench.say(attributes.map(([name, text]) => `${name}="${text}"`).join(' '));
      },
      tap: () => this.#selectAt(press),
      cancel: () => history.cancel(press),
      end: () => {
        this.#handles.hold(null);
        if (stops) stage.paused = false;
        if (pins && !this.#signal.aborted) this.camera.leave();
      },
    });
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    this.camera.zoom(2 ** ((-event.deltaY * WHEEL.units[event.deltaMode]) / WHEEL.doubling));
  }

  #key(event: KeyboardEvent): void {
    const { camera } = this;
    const pans = event.shiftKey !== this.#projector.isFlat;
    const drag = (x: number, y: number) => (): void => camera[pans ? 'pan' : 'orbit'](x * KEY_PIXELS, y * KEY_PIXELS);
    const arrows = { ArrowLeft: drag(1, 0), ArrowRight: drag(-1, 0), ArrowUp: drag(0, 1), ArrowDown: drag(0, -1) };
    runShortcut(event, {
      ...arrows,
      ...Object.fromEntries(Object.entries(arrows).map(([key, act]) => [`Shift+${key}`, act])),
      '+': () => camera.zoom(1.25),
      '=': () => camera.zoom(1.25),
      '-': () => camera.zoom(0.8),
      Escape: () => this.#bench.select(null),
    });
  }
}
