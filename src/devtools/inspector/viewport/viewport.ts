import { css, html, LitElement, nothing, unsafeCSS, type TemplateResult } from 'lit';
import { toLocal } from '../../../math/pose.js';
import { add, type Point } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { nameOf, namesOf } from '../../editing/format.js';
import { defineElement } from '../../ui/define.js';
import { trackDrag } from '../../ui/drag.js';
import { runShortcut } from '../../ui/shortcuts.js';
import { Alignment } from '../building/alignment.js';
import { selectionBounds } from '../building/bounds.js';
import { pointListsOf, type PointList } from '../building/point-lists.js';
import { writeAttributes } from '../building/poses.js';
import type { ClientPoint } from '../building/surfaces.js';
import { COLORS } from '../colors.js';
import type { InspectorStore, ViewportOptions } from '../store.js';
import { DebugOverlay } from './debug-overlay.js';
import { footprintStyles, renderFootprint } from './footprint.js';
import { startGizmoDrag, type Handle, type Tool } from './gizmo-drag.js';
import { gizmoShapes, gizmoStyles, handleOf, renderGizmo } from './gizmo.js';
import { pointStyles, renderPoints } from './point-handles.js';
import { Projector } from './projector.js';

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
  .pending {
    cursor: crosshair;
  }
  .marquee {
    position: absolute;
    border: 1px solid ${unsafeCSS(COLORS.selection)};
    background: ${unsafeCSS(COLORS.selection)}22;
  }
`;

const isAdding = ({ ctrlKey, metaKey, shiftKey }: PointerEvent): boolean => ctrlKey || metaKey || shiftKey;

/**
 * The layer over the stage's picture, which selects, drags the gizmo and moves the camera. It renders whenever the stage
 * is drawn. With no tool chosen it is inert, so the pointer reaches the game.
 */
export class Viewport extends LitElement {
  static override styles = [styles, gizmoStyles, pointStyles, footprintStyles];
  static override properties = {
    store: { attribute: false },
    selected: { attribute: false },
    pending: { attribute: false },
    carried: { attribute: false },
    options: { attribute: false },
    draggedHandle: { state: true },
    marquee: { state: true },
  };

  declare store: InspectorStore;
  declare selected: readonly Element[];
  declare pending: InspectorStore['pending'];
  declare carried: InspectorStore['carried'];
  declare options: ViewportOptions;
  declare private draggedHandle: Handle | undefined;
  /** Two corners of the box that is being dragged out, in CSS pixels from the stage's top left corner. */
  declare private marquee: readonly [Point, Point] | undefined;
  /** The pointer's place while it is over the scene. */
  pointer: ClientPoint | undefined;
  #overlay: DebugOverlay | undefined;
  readonly #wheel = { passive: false, handleEvent: (event: WheelEvent) => this.#onWheel(event) };

  protected override shouldUpdate(): boolean {
    return !this.store.signal.aborted;
  }

  protected override render(): TemplateResult {
    const { backend, projector } = this.store;
    const { tool } = this.options;
    const movable = this.pending ? undefined : this.store.movable.at(-1);
    const lists = this.#pointLists;
    const shapes = tool && movable ? gizmoShapes(movable, backend.drawnPose(movable).position, tool, projector) : {};
    return html`
      <div
        class="viewport ${this.pending ? 'pending' : ''}"
        role="application"
        tabindex="0"
        aria-label="Scene. Arrows turn the view, Shift and arrows slide it, + and - zoom."
        ?inert=${!tool}
        @pointerdown=${(event: PointerEvent) => this.#onPointerDown(event)}
        @pointermove=${(event: PointerEvent) => this.#onHover(event)}
        @pointerleave=${() => this.#onHover(undefined)}
        @dragover=${(event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
        @drop=${(event: DragEvent) => this.#onDrop(event)}
        @contextmenu=${(event: Event) => event.preventDefault()}
        @wheel=${this.#wheel}
        @keydown=${(event: KeyboardEvent) => this.#onKeyDown(event)}
      >
        <canvas class="overlay"></canvas>
        ${renderPoints(this.store, lists, 'lines')} ${renderGizmo(shapes, this.draggedHandle)}
        ${renderPoints(this.store, lists, 'points')} ${this.#renderMarquee()} ${this.#renderFootprint()}
      </div>
    `;
  }

  protected override firstUpdated(): void {
    const { backend, signal } = this.store;
    this.#overlay = new DebugOverlay(backend, this.renderRoot.querySelector('canvas') as HTMLCanvasElement);
    backend.onPaint(() => this.requestUpdate(), signal);
  }

  protected override updated(): void {
    this.store.backend.showPaths(this.options.paths);
    this.#overlay?.paint(this.selected, this.options);
  }

  /** The selection's points that can be dragged. */
  get #pointLists(): PointList[] {
    const { backend, level, selection } = this.store;
    if (!this.options.tool || this.pending || !selection || !backend.isLive(selection)) return [];
    return pointListsOf(selection).filter(
      ({ owner, name }) => !level.lockOf(owner) && !level.sourceOf(owner).getAttribute(name)?.includes('{'),
    );
  }

  #renderFootprint(): unknown {
    const [item, at] = this.carried ? [this.carried.item, this.carried.at] : [this.pending?.item, this.pointer];
    return item && at ? renderFootprint(this.store, item, at) : nothing;
  }

  #onHover(pointer: ClientPoint | undefined): void {
    this.pointer = pointer;
    if (this.pending) this.requestUpdate();
  }

  #renderMarquee(): unknown {
    if (!this.marquee) return nothing;
    const [a, b] = this.marquee;
    const corner = `left: ${Math.min(a.x, b.x)}px; top: ${Math.min(a.y, b.y)}px`;
    const size = `width: ${Math.abs(a.x - b.x)}px; height: ${Math.abs(a.y - b.y)}px`;
    return html`<div class="marquee" .style=${`${corner}; ${size}`}></div>`;
  }

  /** In CSS pixels from the stage's top left corner. */
  #pointOf({ clientX, clientY }: ClientPoint): Point {
    const { backend } = this.store;
    const { x, y } = backend.shareOf(backend.view, clientX, clientY) ?? { x: 0, y: 0 };
    return { x: x * backend.view.width, y: y * backend.view.height };
  }

  #onPointerDown(press: PointerEvent): void {
    const { store } = this;
    const { backend, camera, movable } = store;
    const { view } = backend;
    const [handle, { tool }] = [handleOf(press), this.options];
    if (!press.isPrimary) return;
    if (handle && movable.length && tool && !press.button) return this.#dragGizmo(movable, tool, handle, press);
    const point = this.#pointOf(press);
    store.paneIndex = view.panes.findLastIndex((pane) => {
      const [left, top, width, height] = new Projector(backend, pane).area;
      return point.x >= left && point.x <= left + width && point.y >= top && point.y <= top + height;
    });
    this.requestUpdate();
    if ((press.ctrlKey || press.metaKey) && !press.button) return this.#dragMarquee(press, point);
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

  /** The first click selects the whole object as the markup has it. Each further click goes one element deeper. */
  #selectAt(press: PointerEvent, point?: Point): void {
    const { store } = this;
    const { backend, pending } = store;
    if (pending?.item) {
      if (!press.shiftKey) store.setPending(null);
      return store.placing.add(pending.item, press);
    }
    const hit = (point && this.#overlay?.pinAt(point)) ?? backend.stage.pick(press.clientX, press.clientY)?.element;
    if (!hit || !backend.stage.contains(hit)) return store.choose(null, isAdding(press));
    const outermost = store.objectOf(hit);
    if (pending || isAdding(press)) return store.choose(outermost, true);
    const chain: Element[] = [hit];
    while (chain[0] !== outermost && chain[0].parentElement) chain.unshift(chain[0].parentElement);
    const depth = store.selected.length === 1 ? chain.indexOf(store.selected[0]) + 1 : 0;
    store.choose(chain[depth % chain.length]);
  }

  /** Adds the objects whose origins are in a box to the selection. */
  #dragMarquee(press: PointerEvent, from: Point): void {
    const { store } = this;
    trackDrag(press, store.signal, {
      move: (event) => (this.marquee = [from, this.#pointOf(event)]),
      drop: (event) => {
        const [to, { projector }] = [this.#pointOf(event), store];
        const inside = store.objects.filter((element) => {
          const hasPlace = element.matches('[position], [at]') || selectionBounds(store.backend, element).length > 0;
          const at = hasPlace && !element.asPlane ? projector.pointOf(element.worldPosition) : null;
          return at && (at.x - from.x) * (at.x - to.x) <= 0 && (at.y - from.y) * (at.y - to.y) <= 0;
        });
        store.select(...new Set([...store.selected, ...inside]));
      },
      tap: () => this.#selectAt(press, from),
      end: () => (this.marquee = undefined),
    });
  }

  #dragGizmo(elements: readonly SceneElement[], tool: Tool, handle: Handle, press: PointerEvent): void {
    const { store } = this;
    const { level, backend, camera, signal, projector } = store;
    const { stage } = backend;
    const alignment = this.options.align && tool === 'move' ? new Alignment(backend, elements, store.objects) : null;
    const resultAt = startGizmoDrag(tool, { elements, handle, projector, press, alignment });
    const label = `${VERBS[tool]} ${namesOf(elements)}`;
    const places = elements.map(({ worldPosition }) => worldPosition);
    /** In a running game the markup gets the shift, and the element moves by as much from where the game has it. */
    const carry = (shift = { x: 0, y: 0, z: 0 }): void => {
      if (tool !== 'move' || !stage.tick) return;
      for (const [i, element] of elements.entries())
        if (!level.live.isTweened(element)) element.position = toLocal(element.sceneNode.frame, add(places[i], shift));
      backend.redraw();
    };
    // Pause, or a dynamic body would fall while it is dragged.
    const pauses = !stage.paused && !backend.networked;
    if (pauses) stage.paused = true;
    // Hold the view, or a camera that follows the element would move the scene under the pointer.
    if (level.editing) camera.hold();
    else camera.holdDuring(press, signal);
    this.draggedHandle = handle;
    trackDrag(press, signal, {
      move: (event) => {
        const result = resultAt(event, this.options.snap !== event.shiftKey);
        if (!result || !elements.every((element) => backend.isInScene(element))) return;
        const { attributes, shift, neighbour } = result;
        level.edit(label, () => elements.forEach((each, i) => writeAttributes(level, each, attributes[i])), press);
        carry(shift);
        const written = Object.entries(attributes[attributes.length - 1]).filter(([, text]) => text !== null);
        const note = neighbour ? `, in line with ${nameOf(neighbour)}` : '';
        store.setStatus(written.map(([name, text]) => `${name}="${text}"`).join(' ') + note);
      },
      tap: () => this.#selectAt(press),
      cancel: () => {
        level.history.cancel(press);
        if (!signal.aborted) carry();
      },
      end: () => {
        this.draggedHandle = undefined;
        if (pauses) stage.paused = false;
      },
    });
  }

  #onDrop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void this.store.placing.addFiles(files, event);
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
      Escape: this.pending ? undefined : () => this.store.select(null),
    });
  }
}

defineElement('hybrid-inspector-viewport', Viewport);
