import { css, html, LitElement, unsafeCSS, type TemplateResult } from 'lit';
import type { Point } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { instanceRootOf } from '../../editing/authored.js';
import { nameOf } from '../../editing/format.js';
import { defineElement } from '../../ui/define.js';
import { trackDrag } from '../../ui/drag.js';
import { runShortcut } from '../../ui/shortcuts.js';
import { COLORS } from '../colors.js';
import type { InspectorStore, ViewportOptions } from '../store.js';
import { DebugOverlay } from './debug-overlay.js';
import { startGizmoDrag, type Handle, type Tool } from './gizmo-drag.js';
import { gizmoShapes, gizmoStyles, handleOf, renderGizmo } from './gizmo.js';
import { Projector } from './projector.js';

const BODY = 'rigid-body, character-body, destroyable-prop';
const VERBS = { move: 'Move', turn: 'Turn', scale: 'Scale' };
/** One press of an arrow key equals a drag of this many pixels. */
const KEY_PIXELS = 40;
/** Wheel pixels that double the zoom, and pixels for each `deltaMode`. */
const WHEEL = { doubling: 500, units: [1, 16, 400] };

const styles = css`
  :host {
    display: contents;
  }
  .viewport,
  .overlay,
  .gizmo {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  .viewport {
    outline: none;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
  }
  .viewport:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid ${unsafeCSS(COLORS.selection)};
    pointer-events: none;
  }
  .overlay,
  .gizmo {
    pointer-events: none;
  }
`;

/**
 * The layer over the stage's picture, which selects, drags the gizmo and moves the camera. It renders whenever the stage
 * is drawn. With no tool chosen it is inert, so the pointer reaches the game.
 */
export class Viewport extends LitElement {
  static override styles = [styles, gizmoStyles];
  static override properties = {
    store: { attribute: false },
    selection: { attribute: false },
    options: { attribute: false },
    draggedHandle: { state: true },
  };

  declare store: InspectorStore;
  declare selection: Element | null;
  declare options: ViewportOptions;
  declare private draggedHandle: Handle | undefined;
  #overlay: DebugOverlay | undefined;
  readonly #wheel = { passive: false, handleEvent: (event: WheelEvent) => this.#onWheel(event) };

  protected override shouldUpdate(): boolean {
    return !this.store.signal.aborted;
  }

  protected override render(): TemplateResult {
    const { backend, projector } = this.store;
    const { tool } = this.options;
    const movable = this.#movable;
    const shapes = tool && movable ? gizmoShapes(movable, backend.drawnPose(movable).position, tool, projector) : {};
    return html`
      <div
        class="viewport"
        role="application"
        tabindex="0"
        aria-label="Scene. Arrows turn the view, Shift and arrows slide it, + and - zoom."
        ?inert=${!tool}
        @pointerdown=${(event: PointerEvent) => this.#onPointerDown(event)}
        @contextmenu=${(event: Event) => event.preventDefault()}
        @wheel=${this.#wheel}
        @keydown=${(event: KeyboardEvent) => this.#onKeyDown(event)}
      >
        <canvas class="overlay"></canvas>
        ${renderGizmo(shapes, this.draggedHandle)}
      </div>
    `;
  }

  protected override firstUpdated(): void {
    const { backend, signal } = this.store;
    this.#overlay = new DebugOverlay(backend, this.renderRoot.querySelector('canvas') as HTMLCanvasElement);
    backend.onPaint(() => this.requestUpdate(), signal);
  }

  protected override updated(): void {
    this.#overlay?.paint(this.selection, this.options);
  }

  /** The selection, if it has a pose that is written in the page's markup. */
  get #movable(): SceneElement | null {
    const { backend } = this.store;
    const { selection } = this;
    return backend.isInScene(selection) && !selection.gone && !instanceRootOf(backend, selection) ? selection : null;
  }

  #onPointerDown(press: PointerEvent): void {
    const { store } = this;
    const { backend, camera } = store;
    const { view } = backend;
    const [handle, movable, { tool }] = [handleOf(press), this.#movable, this.options];
    if (!press.isPrimary) return;
    if (handle && movable && tool && !press.button) return this.#dragGizmo(movable, tool, handle, press);
    const fraction = backend.shareOf(view, press.clientX, press.clientY) ?? { x: 0, y: 0 };
    const point = { x: fraction.x * view.width, y: fraction.y * view.height };
    store.paneIndex = view.panes.findLastIndex((pane) => {
      const [left, top, width, height] = new Projector(backend, pane).area;
      return point.x >= left && point.x <= left + width && point.y >= top && point.y <= top + height;
    });
    this.requestUpdate();
    const motion = this.#cameraMotion(press.button > 0 || press.shiftKey);
    let previous = press;
    trackDrag(press, store.signal, {
      move: (event) => {
        camera[motion](event.clientX - previous.clientX, event.clientY - previous.clientY);
        previous = event;
      },
      tap: () => press.button || this.#selectAt(press, point),
    });
  }

  /** A plain drag pans an orthographic view and orbits a perspective one. A modifier swaps the two. */
  #cameraMotion(modified: boolean): 'pan' | 'orbit' {
    return modified === this.store.projector.isOrthographic ? 'orbit' : 'pan';
  }

  /** The first click selects the whole object as the page wrote it. Each further click goes one element deeper. */
  #selectAt({ clientX, clientY }: PointerEvent, point?: Point): void {
    const { store } = this;
    const { backend } = store;
    const hit = (point && this.#overlay?.pinAt(point)) ?? backend.stage.pick(clientX, clientY)?.element;
    if (!hit || !backend.stage.contains(hit)) return store.select(null);
    const root = instanceRootOf(backend, hit);
    const authored = !root ? hit : backend.originOf(root) === 'spawned' ? root : (root.parentElement ?? hit);
    const outermost = authored.closest(BODY) ?? authored;
    const chain: Element[] = [hit];
    while (chain[0] !== outermost && chain[0].parentElement) chain.unshift(chain[0].parentElement);
    store.select(chain[(chain.indexOf(store.selection as Element) + 1) % chain.length]);
  }

  #dragGizmo(element: SceneElement, tool: Tool, handle: Handle, press: PointerEvent): void {
    const { store } = this;
    const { history, backend, camera, signal } = store;
    const { stage } = backend;
    const attributesAt = startGizmoDrag(element, tool, handle, store.projector, press);
    const label = `${VERBS[tool]} ${nameOf(element)}`;
    // Pause, or a dynamic body would fall while it is dragged.
    const pauses = !stage.paused && !backend.networked;
    if (pauses) stage.paused = true;
    // Freeze the view, or a camera that follows the element would move the scene under the pointer.
    const freezesView = !camera.active && backend.view.panes.length === 1;
    if (freezesView) camera.pan(0, 0);
    this.draggedHandle = handle;
    trackDrag(press, signal, {
      move: (event) => {
        if (!backend.isInScene(element)) return;
        const attributes = Object.entries(attributesAt(event, this.options.snap !== event.shiftKey));
        history.edit(label, () => attributes.forEach(([name, text]) => history.set(element, name, text)), press);
        if (attributes.length) store.setStatus(attributes.map(([name, text]) => `${name}="${text}"`).join(' '));
      },
      tap: () => this.#selectAt(press),
      cancel: () => history.cancel(press),
      end: () => {
        this.draggedHandle = undefined;
        if (pauses) stage.paused = false;
        if (freezesView && !signal.aborted) camera.reset();
      },
    });
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    this.store.camera.zoom(2 ** ((-event.deltaY * WHEEL.units[event.deltaMode]) / WHEEL.doubling));
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { camera } = this.store;
    const motion = this.#cameraMotion(event.shiftKey);
    const drag = (x: number, y: number) => (): void => camera[motion](x * KEY_PIXELS, y * KEY_PIXELS);
    const arrows = { ArrowLeft: drag(1, 0), ArrowRight: drag(-1, 0), ArrowUp: drag(0, 1), ArrowDown: drag(0, -1) };
    runShortcut(event, {
      ...arrows,
      ...Object.fromEntries(Object.entries(arrows).map(([key, action]) => [`Shift+${key}`, action])),
      '+': () => camera.zoom(1.25),
      '=': () => camera.zoom(1.25),
      '-': () => camera.zoom(0.8),
      Escape: () => this.store.select(null),
    });
  }
}

defineElement('hybrid-inspector-viewport', Viewport);
