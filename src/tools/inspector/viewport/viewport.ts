import type { Point } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { instanceRootOf } from '../../editing/authored.js';
import { trackDrag } from '../../ui/drag.js';
import { make, nameOf, update } from '../../editing/make.js';
import { runShortcut, type ToolStore } from '../../editing/tool-store.js';
import type { SceneBackend } from '../../backend/scene-backend.js';
import { selectionBounds } from './selection-bounds.js';
import { FreeCamera } from './free-camera.js';
import { startGizmoDrag, type Handle, type Tool } from './gizmo-drag.js';
import { Gizmo } from './gizmo.js';
import { Projector } from './projector.js';
import { DebugOverlay } from './debug-overlay.js';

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
  readonly overlay: DebugOverlay;
  readonly camera: FreeCamera;
  tool: Tool | null = 'move';
  snaps = false;
  readonly #store: ToolStore<SceneBackend>;
  readonly #signal: AbortSignal;
  readonly #handles = new Gizmo();
  /** On a split screen, the handles are in the pane that was last pressed. */
  #paneIndex = 0;

  constructor(store: ToolStore<SceneBackend>, signal: AbortSignal) {
    const { backend } = store;
    this.#store = store;
    this.#signal = signal;
    this.overlay = new DebugOverlay(backend);
    this.camera = new FreeCamera(backend, () => this.#projector);
    const { box } = this;
    box.append(this.overlay.canvas, this.#handles.picture);
    box.onpointerdown = (event) => this.#press(event);
    box.oncontextmenu = (event) => event.preventDefault();
    box.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    box.onkeydown = (event) => this.#key(event);
    const layer = { canvas: null, paint: () => this.paint() };
    backend.view.layers.add(layer);
    signal.addEventListener('abort', () => backend.view.layers.delete(layer));
  }

  paint(): void {
    const { backend, selection } = this.#store;
    const [tool, movable] = [this.tool, this.#movable];
    update(this.box, { inert: !tool, tabIndex: 0 });
    this.overlay.paint(selection, tool !== null);
    if (tool && movable) this.#handles.show(movable, backend.drawnPose(movable).position, tool, this.#projector);
    else this.#handles.hide();
  }

  frameSelection(): void {
    const { backend, selection } = this.#store;
    let element = selection;
    while (element && !backend.isInScene(element)) element = element.parentElement;
    if (backend.isInScene(element)) this.camera.frame([element.worldPosition, ...selectionBounds(backend, element)]);
  }

  get #projector(): Projector {
    const { backend } = this.#store;
    return new Projector(backend, backend.view.panes.at(this.#paneIndex) ?? backend.view.panes[0]);
  }

  /** The selection, if moving it would change the markup. */
  get #movable(): SceneElement | null {
    const { backend, selection } = this.#store;
    return backend.isInScene(selection) && !selection.gone && !instanceRootOf(backend, selection) ? selection : null;
  }

  #press(press: PointerEvent): void {
    const { backend } = this.#store;
    const handle = this.#handles.handleOf(press.target);
    const movable = this.#movable;
    if (!press.isPrimary) return;
    if (handle && movable && this.tool && !press.button) return this.#dragHandle(movable, this.tool, handle, press);
    const share = backend.shareOf(backend.view, press.clientX, press.clientY) ?? { x: 0, y: 0 };
    const at = { x: share.x * backend.view.width, y: share.y * backend.view.height };
    this.#paneIndex = backend.view.panes.findLastIndex((pane) => {
      const [left, top, width, height] = new Projector(backend, pane).area;
      return at.x >= left && at.x <= left + width && at.y >= top && at.y <= top + height;
    });
    // A flat view is there to be slid, and a deep one to be turned.
    const pans = (press.button > 0 || press.shiftKey) !== this.#projector.isOrthographic;
    let last = press;
    trackDrag(press, this.#signal, {
      move: (event) => {
        this.camera[pans ? 'pan' : 'orbit'](event.clientX - last.clientX, event.clientY - last.clientY);
        last = event;
      },
      tap: () => press.button || this.#selectAt(press, at),
    });
  }

  /** First the whole thing, as the page wrote it. Each further click goes one element deeper. */
  #selectAt({ clientX, clientY }: PointerEvent, at?: Point): void {
    const store = this.#store;
    const { backend } = store;
    const hit = (at && this.overlay.pinAt(at)) ?? backend.stage.pick(clientX, clientY)?.element;
    if (!hit || !backend.stage.contains(hit)) return store.select(null);
    const stamp = instanceRootOf(backend, hit);
    const own = !stamp ? hit : backend.originOf(stamp) === 'spawned' ? stamp : (stamp.parentElement ?? hit);
    const whole = own.closest(BODY) ?? own;
    const chain: Element[] = [hit];
    while (chain[0] !== whole && chain[0].parentElement) chain.unshift(chain[0].parentElement);
    store.select(chain[(chain.indexOf(store.selection as Element) + 1) % chain.length]);
  }

  #dragHandle(element: SceneElement, tool: Tool, handle: Handle, press: PointerEvent): void {
    const store = this.#store;
    const { history, backend } = store;
    const { stage } = backend;
    const grip = startGizmoDrag(element, tool, handle, this.#projector, press);
    const label = `${VERBS[tool]} ${nameOf(element)}`;
    // A body would fall out of the hand that holds it.
    const stops = !stage.paused && !backend.networked;
    if (stops) stage.paused = true;
    this.#handles.hold(handle);
    // Nor may a camera that follows it move the scene from under the pointer.
    const pins = !this.camera.active && backend.view.panes.length === 1;
    if (pins) this.camera.pan(0, 0);
    trackDrag(press, this.#signal, {
      move: (event) => {
        if (!backend.isInScene(element)) return;
        const attributes = Object.entries(grip(event, this.snaps !== event.shiftKey));
        history.edit(label, () => attributes.forEach(([name, text]) => history.set(element, name, text)), press);
        if (attributes.length) store.setStatus(attributes.map(([name, text]) => `${name}="${text}"`).join(' '));
      },
      tap: () => this.#selectAt(press),
      cancel: () => history.cancel(press),
      end: () => {
        this.#handles.hold(null);
        if (stops) stage.paused = false;
        if (pins && !this.#signal.aborted) this.camera.reset();
      },
    });
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    this.camera.zoom(2 ** ((-event.deltaY * WHEEL.units[event.deltaMode]) / WHEEL.doubling));
  }

  #key(event: KeyboardEvent): void {
    const { camera } = this;
    const pans = event.shiftKey !== this.#projector.isOrthographic;
    const drag = (x: number, y: number) => (): void => camera[pans ? 'pan' : 'orbit'](x * KEY_PIXELS, y * KEY_PIXELS);
    const arrows = { ArrowLeft: drag(1, 0), ArrowRight: drag(-1, 0), ArrowUp: drag(0, 1), ArrowDown: drag(0, -1) };
    runShortcut(event, {
      ...arrows,
      ...Object.fromEntries(Object.entries(arrows).map(([key, act]) => [`Shift+${key}`, act])),
      '+': () => camera.zoom(1.25),
      '=': () => camera.zoom(1.25),
      '-': () => camera.zoom(0.8),
      Escape: () => this.#store.select(null),
    });
  }
}
