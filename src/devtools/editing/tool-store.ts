import type { MarkupBackend } from '../backend/markup-backend.js';
import { History, type Change } from './history.js';

/** The state that the components of one tool share: the selection, the undo history and the status line. */
export abstract class ToolStore<Backend extends MarkupBackend = MarkupBackend> {
  readonly backend: Backend;
  /** Aborted when the tool closes. */
  readonly signal: AbortSignal;
  readonly history = new History((changes) => this.afterChange(changes));
  selection: Element | null = null;
  status = '';
  readonly #subscribers = new Set<() => void>();

  constructor(backend: Backend, signal: AbortSignal) {
    this.backend = backend;
    this.signal = signal;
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

  select(element: Element | null): void {
    this.selection = element;
    this.afterChange([]);
  }

  setStatus(text: string): void {
    this.status = text;
    this.notify();
  }

  undo(): void {
    this.#replay('undo', 'Undone');
  }

  redo(): void {
    this.#replay('redo', 'Redone');
  }

  /** The text for Copy HTML. */
  abstract markup(): string;

  /** Called after each edit, undo and redo, and with no changes after the selection is set. */
  protected abstract afterChange(changes: readonly Change[]): void;

  #replay(direction: 'undo' | 'redo', verb: string): void {
    const edit = this.history[direction]();
    if (!edit) return;
    this.setStatus(`${verb}: ${edit.label}.`);
    // An edit changes its main element first.
    const [{ element }] = edit.changes;
    if (element.parentNode) this.select(element);
  }
}
