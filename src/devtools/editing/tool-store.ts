import type { MarkupBackend } from '../backend/markup-backend.js';
import { countOf, nameOf } from './format.js';
import { referencesAfterRename, rivalFor } from './ids.js';
import { Level, type LevelListener } from './level.js';
import type { Change } from './saver.js';

/** The state that the components of one tool share: the level, the selection and the status line. */
export abstract class ToolStore<Backend extends MarkupBackend = MarkupBackend> implements LevelListener {
  readonly backend: Backend;
  /** Aborted when the tool closes. */
  readonly signal: AbortSignal;
  readonly level: Level;
  /** In the order in which they were selected. */
  selected: readonly Element[] = [];
  status: string;
  readonly #subscribers = new Set<() => void>();

  constructor(backend: Backend, signal: AbortSignal) {
    this.backend = backend;
    this.signal = signal;
    this.level = backend.runtime.system(Level);
    this.status = this.level.announcement;
    this.level.listeners.add(this);
    signal.addEventListener('abort', () => this.level.listeners.delete(this));
  }

  /** The last element that was selected, whose fields are shown. */
  get selection(): Element | null {
    return this.selected.at(-1) ?? null;
  }

  /** Returns a function that unsubscribes. */
  subscribe(subscriber: () => void): () => void {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }

  /** Tells the subscribers that the store, the markup or the game may have changed. */
  notify(): void {
    for (const subscriber of this.#subscribers) subscriber();
  }

  select(...elements: (Element | null)[]): void {
    this.selected = elements.flatMap((element) => (element ? this.level.instances.shownOf(element) : []));
    this.afterEdit([]);
  }

  setStatus(text: string): void {
    this.status = text;
    this.notify();
  }

  /** Writes a field's value. Returns why it is refused, or an empty string. */
  setAttribute(element: Element, name: string, value: string | null, gesture?: unknown): string {
    if (name === 'id') return this.#rename(element, value?.trim() ?? null);
    this.level.edit(
      `${value === null ? 'Reset' : 'Set'} ${name}`,
      () => this.writeField(element, name, value),
      gesture,
    );
    return '';
  }

  undo(): void {
    this.#replay('undo', 'Undone');
  }

  redo(): void {
    this.#replay('redo', 'Redone');
  }

  /** Gives the keys back to the game. */
  focusGame(): void {
    this.backend.view.holder?.focus({ preventScroll: true });
  }

  /** Lets the user click the element that an attribute should refer to. */
  pickReference?(element: Element, name: string): void;

  /** The text for Copy HTML. */
  abstract markup(): string;

  /** Called after each edit, undo and redo, and with no changes after the selection is set. */
  abstract afterEdit(changes: readonly Change[]): void;

  protected writeField(element: Element, name: string, value: string | null): void {
    this.level.set(element, name, value);
  }

  #rename(element: Element, id: string | null): string {
    const { level } = this;
    const rival = id && rivalFor(level, element, id);
    if (rival) return `${nameOf(rival)} already has this id.`;
    const references = referencesAfterRename(level, element, id ?? `${element.id}-`);
    if (!id && references.length) return `${nameOf(references[0][0])} refers to this id.`;
    level.edit(id ? 'Set id' : 'Reset id', () => {
      level.set(element, 'id', id);
      for (const reference of references) level.set(...reference);
    });
    if (references.length) this.setStatus(`Renamed it, and ${countOf(references.length, 'reference')} to it.`);
    return '';
  }

  #replay(direction: 'undo' | 'redo', verb: string): void {
    const edit = this.level.history[direction]();
    if (!edit) return;
    this.setStatus(`${verb}: ${edit.label}.`);
    // An edit changes its main element first.
    const [{ node }] = edit.changes;
    if (node.parentNode) this.select(node instanceof Element ? node : node.parentElement);
  }
}
