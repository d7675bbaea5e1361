import { declarationsOf } from '../../core/attributes/attribute.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import { nameOf } from '../editing/format.js';
import { referenceTo, uniqueId } from '../editing/ids.js';
import type { Change } from '../editing/saver.js';
import { ToolStore } from '../editing/tool-store.js';
import { Arranging } from './building/arranging.js';
import { selectionBounds } from './building/bounds.js';
import type { PaletteItem } from './building/palette-items.js';
import { Placing } from './building/placing.js';
import type { ClientPoint } from './building/surfaces.js';
import { FrameSampler } from './frame-sampler.js';
import { Templates } from './templates.js';
import { Timeline } from './timeline.js';
import { FreeCamera } from './viewport/free-camera.js';
import type { Tool } from './viewport/gizmo-drag.js';
import { Projector } from './viewport/projector.js';

/** Milliseconds by which the panel may lag behind the game. The user's own actions show at once. */
const THROTTLE = 100;
const BODY = 'rigid-body, character-body, destroyable-prop, vehicle-body';
const POSE = ['position', 'rotation', 'scale', 'at', 'angle'];

export const TABS = ['Scene', 'Add', 'Problems', 'Frames'] as const;
export type Tab = (typeof TABS)[number];

export interface ViewportOptions {
  /** Null hands the pointer and the keys to the game. */
  readonly tool: Tool | null;
  readonly snap: boolean;
  /** Whether a drag lines up with neighbours. */
  readonly align: boolean;
  readonly colliders: boolean;
  readonly zones: boolean;
  readonly paths: boolean;
  /** Whether the palette adds children of the selection. */
  readonly inside: boolean;
}

/** What the next click on an element does, in place of selecting it. */
export type Pending =
  | { readonly item: PaletteItem; readonly holder?: undefined }
  | { readonly item?: undefined; readonly holder: Element; readonly name: string };

/** The numbers that differ between `from` and `to`, written over those of `own`. Other text is replaced whole. */
function withSameEdit(own: unknown, from: unknown, to: unknown, text: string | null): string | null {
  const [mine, before, after] = [own, from, to].map((value) => Object.entries((value ?? '') as Record<string, number>));
  const isVector = [mine, before, after].every((parts) => parts.map(([axis]) => axis).join('') === 'xyz');
  return isVector ? after.map(([, part], i) => (part === before[i][1] ? mine[i][1] : part)).join(' ') : text;
}

/** The inspector's state and commands. It notifies, with a throttle, whenever the stage changes or is drawn. */
export class InspectorStore extends ToolStore<SceneBackend> {
  readonly templates = new Templates(this.level);
  readonly timeline = new Timeline(this.backend, this.level.live);
  readonly frames = new FrameSampler(this.backend.stage);
  readonly camera = new FreeCamera(this.backend, () => this.projector);
  readonly placing = new Placing(this);
  readonly arranging = new Arranging(this);
  tab: Tab = 'Scene';
  options: ViewportOptions = {
    tool: 'move',
    snap: false,
    align: false,
    colliders: true,
    zones: true,
    paths: true,
    inside: false,
  };
  pending: Pending | null = null;
  /** The item that is being dragged from the palette, while it is over the scene. */
  carried: { readonly item: PaletteItem; readonly at: ClientPoint } | null = null;
  /** On a split screen, the pane that was last pressed. The gizmo is drawn there. */
  paneIndex = 0;
  #timer: number | undefined;
  /** The mode that the tool and the camera were last set up for. */
  #wasEditing = false;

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
      backend.showHud(true);
      if (!backend.runtime.signal.aborted) this.level.play();
    });
    if (backend.stage.inspect === 'edit') this.level.stop();
    this.timeline.record();
  }

  get projector(): Projector {
    const { panes } = this.backend.view;
    return new Projector(this.backend, panes.at(this.paneIndex) ?? panes[0]);
  }

  /** The selected elements that are in the markup, in document order, without those that are inside another. */
  get removable(): Element[] {
    const { backend, level, templates } = this;
    const own = new Set(this.selected.filter((element) => element !== backend.stage && !level.lockOf(element)));
    const outermost = [...own].filter((element) => !templates.ancestorsOf(element).some((above) => own.has(above)));
    return outermost.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  }

  /** Those of `removable` whose pose can be written. The one that was selected last comes last. */
  get movable(): SceneElement[] {
    const { backend, level } = this;
    const removable = new Set(this.removable);
    const hasParameter = (element: Element): boolean =>
      POSE.some((name) => level.sourceOf(element).getAttribute(name)?.includes('{'));
    return this.selected.filter(
      (element): element is SceneElement =>
        removable.has(element) && backend.isInScene(element) && !element.gone && !hasParameter(element),
    );
  }

  /** Every object that a first click would select. */
  get objects(): SceneElement[] {
    const { backend, level } = this;
    const visit = (parent: Element): SceneElement[] =>
      [...parent.children].flatMap((child) => {
        if (!backend.isInScene(child) || !child.elementRecord.active || level.lockOf(child)) return [];
        if (level.instances.levelIn(child) || child.localName === 'scene-group') return visit(child);
        return child.asPlane || child.localName === 'height-field' ? [child, ...visit(child)] : child;
      });
    return visit(backend.stage);
  }

  /** The whole object that a drawn element is part of, as the markup has it. */
  objectOf(part: Element): Element {
    const { backend, level } = this;
    const lock = level.lockOf(part);
    const authored = !lock ? part : backend.originOf(lock) === 'spawned' ? lock : (lock.parentElement ?? part);
    return authored.closest(BODY) ?? authored;
  }

  afterFrame(): void {
    if (!this.level.editing) this.timeline.record();
    this.frames.sample(this.tab === 'Frames');
    this.#notifySoon();
  }

  afterRestore(): void {
    this.timeline.afterRestore();
    this.#notifySoon();
  }

  override notify(): void {
    const { level, templates, backend } = this;
    if (!this.selected.every((element) => templates.has(element)))
      this.selected = this.selected.filter((element) => templates.has(element));
    if (level.editing !== this.#wasEditing) this.#enterMode((this.#wasEditing = level.editing));
    // A title screen would cover the level.
    backend.showHud(!level.editing || this.selected.some((element) => backend.isOnHud(element)));
    super.notify();
  }

  /** Enters Edit mode, with the view held where it is. Returns false in a network session, which cannot be stopped. */
  startBuilding(): boolean {
    if (this.backend.networked) this.setStatus('A level cannot be built during a network session.');
    else {
      // A camera that frames the scene, or follows part of it, would move the scene under the pointer.
      this.camera.hold();
      this.level.stop();
    }
    return this.level.editing;
  }

  /** Hands the pointer and the keys to the game. From Edit mode, the game begins at its start. */
  play(): void {
    this.level.play();
    this.setOptions({ tool: null });
    this.focusGame();
  }

  openTab(tab: Tab): void {
    this.tab = tab;
    if (tab === 'Add') void this.level.readFolder();
    else this.options = { ...this.options, inside: false };
    this.notify();
  }

  setOptions(options: Partial<ViewportOptions>): void {
    this.options = { ...this.options, ...options };
    this.notify();
  }

  setPending(pending: Pending | null, status = ''): void {
    this.pending = pending;
    if (pending) this.options = { ...this.options, tool: this.options.tool ?? 'move' };
    this.setStatus(status);
  }

  carry(carried: InspectorStore['carried']): void {
    this.carried = carried;
    this.notify();
  }

  override pickReference(holder: Element, name: string): void {
    this.setPending({ holder, name }, `Click the element for ${name}, in the scene or in the list. Escape cancels.`);
  }

  /** Answers a click on an element. With `adding`, the element joins the selection or leaves it. */
  choose(element: Element | null, adding = false): void {
    const { pending, selected } = this;
    if (pending?.holder) this.#refer(pending.holder, pending.name, element);
    else if (!adding) this.select(element);
    else if (element)
      this.select(
        ...(selected.includes(element) ? selected.filter((each) => each !== element) : [...selected, element]),
      );
  }

  /** Points the camera at the selection, or at the nearest ancestors that have a position. */
  frameSelection(): void {
    const { backend } = this;
    const points = this.selected.flatMap((selected) => {
      let element: Element | null = selected;
      while (element && !backend.isInScene(element)) element = element.parentElement;
      return backend.isInScene(element) ? [element.worldPosition, ...selectionBounds(backend, element)] : [];
    });
    if (points.length) this.camera.frame(points);
  }

  close(): void {
    const { stage } = this.backend;
    stage.removeAttribute('inspect');
    stage.inspect = false;
    this.focusGame();
  }

  markup(): string {
    return this.level.markup();
  }

  afterEdit(changes: readonly Change[]): void {
    if (this.signal.aborted) return;
    if (!changes.length && this.selection && this.tab !== 'Add') this.tab = 'Scene';
    this.notify();
  }

  /** Gives the value to each selected element that has such an attribute. Of a vector, only the edited numbers. */
  protected override writeField(element: Element, name: string, value: string | null): void {
    const { level } = this;
    const valueIn = (each: Element, text = each.getAttribute(name)): unknown => {
      const declaration = declarationsOf(customElements.get(each.localName) ?? Object).get(name);
      return declaration && ((text === null ? undefined : declaration.parser.parse(text)) ?? declaration.initial);
    };
    const [from, to] = [valueIn(element), valueIn(element, value)];
    level.set(element, name, value);
    for (const other of this.selected.includes(element) ? this.selected : []) {
      const takes = other.localName === element.localName || valueIn(other) !== undefined;
      if (other === element || !takes || level.lockOf(other)) continue;
      level.set(other, name, value === null ? null : withSameEdit(valueIn(other), from, to, value));
    }
  }

  #refer(holder: Element, name: string, target: Element | null): void {
    const { level, backend } = this;
    this.setPending(null);
    if (!target) return;
    if (!target.id && level.lockOf(target)) return this.setStatus('That is part of a copy, and has no id to refer to.');
    const id = target.id || uniqueId(backend.stage, target.localName.split('-').at(-1) ?? 'target');
    level.edit(`Set ${name}`, () => {
      level.set(holder, name, referenceTo(id));
      if (!target.id) level.set(target, 'id', id);
    });
    this.setStatus(`${name} is now ${nameOf(target)}.`);
  }

  #enterMode(editing: boolean): void {
    this.pending = null;
    this.options = { ...this.options, tool: editing ? (this.options.tool ?? 'move') : null };
    this.status = editing ? 'Editing the level as it starts.' : 'Playing from the start. Edit goes back to it.';
    if (editing) this.camera.resume();
    else this.camera.suspend();
  }

  #notifySoon(): void {
    this.#timer ??= window.setTimeout(() => {
      this.#timer = undefined;
      this.notify();
    }, THROTTLE);
  }
}
