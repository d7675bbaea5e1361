import type { SceneBackend } from '../backend/scene-backend.js';
import { duplicateOf, instanceRootOf } from '../editing/authored.js';
import { nameOf } from '../editing/format.js';
import type { Change } from '../editing/history.js';
import { markupOf, templatesBeside } from '../editing/markup.js';
import { ToolStore } from '../editing/tool-store.js';
import { FrameSampler } from './frame-sampler.js';
import { LiveEdits } from './live-edits.js';
import { Templates } from './templates.js';
import { Timeline } from './timeline.js';
import { FreeCamera } from './viewport/free-camera.js';
import type { Tool } from './viewport/gizmo-drag.js';
import { Projector } from './viewport/projector.js';
import { selectionBounds } from './viewport/selection-bounds.js';

/** Milliseconds by which the panel may lag behind the game. The user's own actions show at once. */
const THROTTLE = 100;

export const TABS = ['Scene', 'Problems', 'Frames'] as const;
export type Tab = (typeof TABS)[number];

export interface ViewportOptions {
  /** Null hands the pointer and the keys to the game. */
  readonly tool: Tool | null;
  readonly snap: boolean;
  readonly colliders: boolean;
  readonly zones: boolean;
}

/** The inspector's state and commands. It notifies, with a throttle, whenever the stage changes or is drawn. */
export class InspectorStore extends ToolStore<SceneBackend> {
  readonly templates = new Templates(this.backend);
  readonly liveEdits = new LiveEdits(this.backend, this.templates);
  readonly timeline = new Timeline(this.backend, this.liveEdits);
  readonly frames = new FrameSampler(this.backend.stage);
  readonly camera = new FreeCamera(this.backend, () => this.projector);
  tab: Tab = 'Scene';
  options: ViewportOptions = { tool: 'move', snap: false, colliders: true, zones: true };
  /** On a split screen, the pane that was last pressed. The gizmo is drawn there. */
  paneIndex = 0;
  #timer: number | undefined;

  constructor(backend: SceneBackend, signal: AbortSignal) {
    super(backend, signal);
    const notifySoon = (): void => this.#notifySoon();
    const observer = new MutationObserver(notifySoon);
    observer.observe(backend.stage, { subtree: true, childList: true, attributes: true });
    backend.stage.addEventListener('stage-problem', notifySoon, { signal });
    backend.onPaint(notifySoon, signal);
    signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      observer.disconnect();
    });
    this.timeline.record();
  }

  get projector(): Projector {
    const { panes } = this.backend.view;
    return new Projector(this.backend, panes.at(this.paneIndex) ?? panes[0]);
  }

  /** The selection, if it can be duplicated and deleted. */
  get removable(): Element | null {
    const { backend, selection } = this;
    return selection && selection !== backend.stage && !instanceRootOf(backend, selection) ? selection : null;
  }

  afterFrame(): void {
    this.timeline.record();
    this.frames.sample(this.tab === 'Frames');
    this.#notifySoon();
  }

  afterRestore(restarting: boolean): void {
    this.timeline.afterRestore(restarting);
    this.#notifySoon();
  }

  override notify(): void {
    if (this.selection && !this.templates.has(this.selection)) this.selection = null;
    super.notify();
  }

  openTab(tab: Tab): void {
    this.tab = tab;
    this.notify();
  }

  setOptions(options: Partial<ViewportOptions>): void {
    this.options = { ...this.options, ...options };
    this.notify();
  }

  /** Points the camera at the selection, or at its nearest ancestor that has a position. */
  frameSelection(): void {
    const { backend } = this;
    let element = this.selection;
    while (element && !backend.isInScene(element)) element = element.parentElement;
    if (backend.isInScene(element)) this.camera.frame([element.worldPosition, ...selectionBounds(backend, element)]);
  }

  duplicateSelection(): void {
    const { removable: element, history } = this;
    if (!element?.parentNode) return;
    const copy = duplicateOf(this.backend, element);
    const position = { parent: element.parentNode, before: element.nextSibling };
    history.edit(`Duplicate ${nameOf(element)}`, () => history.move(copy, position));
    this.select(copy);
    this.setStatus(`Added ${nameOf(copy)} in the same place.`);
  }

  deleteSelection(): void {
    const { removable: element, history } = this;
    if (!element) return;
    history.edit(`Delete ${nameOf(element)}`, () => history.move(element, null));
    this.setStatus(`Deleted ${nameOf(element)}.`);
  }

  focusGame(): void {
    this.backend.view.holder?.focus({ preventScroll: true });
  }

  close(): void {
    const { stage } = this.backend;
    stage.removeAttribute('inspect');
    stage.inspect = false;
    this.focusGame();
  }

  markup(): string {
    const { backend } = this;
    return [...templatesBeside(backend), backend.stage].map((element) => markupOf(backend, element)).join('\n\n');
  }

  protected afterChange(changes: readonly Change[]): void {
    if (this.signal.aborted) return;
    if (changes.length) this.liveEdits.record(changes);
    else if (this.selection) this.tab = 'Scene';
    this.notify();
  }

  #notifySoon(): void {
    this.#timer ??= window.setTimeout(() => {
      this.#timer = undefined;
      this.notify();
    }, THROTTLE);
  }
}
