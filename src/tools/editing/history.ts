/** An attribute's text, or a node's place. Null is none. */
export type Change =
  | { readonly element: Element; readonly name: string; readonly from: string | null; to: string | null }
  | { readonly element: Element; readonly name?: undefined; readonly from: Place | null; to: Place | null };

export interface Place {
  readonly parent: ParentNode;
  readonly before: Node | null;
}

interface Edit {
  readonly label: string;
  readonly changes: Change[];
  /** The next edit with this key becomes part of it. */
  gesture: unknown;
}

const MOST_EDITS = 200;

function placeOf({ parentNode, nextSibling }: Element): Place | null {
  return parentNode && { parent: parentNode, before: nextSibling };
}

export function writeAttribute(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  // A page that forbids inline styles refuses the attribute, and allows this.
  else if (name === 'style') (element as HTMLElement).style.cssText = value;
  else element.setAttribute(name, value);
}

function put(element: Element, place: Place | null): void {
  if (!place) element.remove();
  // The page may have rearranged things since.
  else if (!element.contains(place.parent))
    place.parent.insertBefore(element, place.before?.parentNode === place.parent ? place.before : null);
}

/** Edits of the DOM that can be undone. The DOM is the only model, so edits from elsewhere need no telling. */
export class History {
  readonly #done: Edit[] = [];
  readonly #undone: Edit[] = [];
  readonly #changed: (changes: readonly Change[]) => void;
  #open: Change[] = [];

  /** @param changed - Called after each edit, undo and redo. */
  constructor(changed: (changes: readonly Change[]) => void) {
    this.#changed = changed;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  /**
   * Makes one step of all that `act` does through `set` and `place`.
   * @param gesture - Edits in a row that have the same one, as those of a drag do, are undone together.
   */
  edit(label: string, act: () => void, gesture?: unknown): void {
    const changes = (this.#open = [] as Change[]);
    act();
    if (!changes.length) return;
    const last = this.#done.at(-1);
    if (gesture === undefined || last?.gesture !== gesture) this.#done.push({ label, changes, gesture });
    else {
      for (const change of changes) {
        const earlier = last.changes.find(({ element, name }) => element === change.element && name === change.name);
        if (earlier) earlier.to = change.to;
        else last.changes.push(change);
      }
    }
    if (this.#done.length > MOST_EDITS) this.#done.shift();
    this.#undone.length = 0;
    this.#changed(changes);
  }

  set(element: Element, name: string, to: string | null): void {
    const from = element.getAttribute(name);
    if (from === to) return;
    writeAttribute(element, name, to);
    this.#open.push({ element, name, from, to });
  }

  /** Adds or moves an element or, with no place, removes it. */
  place(element: Element, place: Place | null): void {
    const from = placeOf(element);
    if (place && (place.before === element || (place.parent === from?.parent && place.before === from.before))) return;
    put(element, place);
    this.#open.push({ element, from, to: place });
  }

  /** Takes back a gesture that was given up, and leaves nothing to redo. */
  cancel(gesture: unknown): void {
    if (this.#done.at(-1)?.gesture === gesture) this.#travel(this.#done, [], 'from');
  }

  /** Returns the edit, if there was one. */
  undo(): Edit | undefined {
    return this.#travel(this.#done, this.#undone, 'from');
  }

  redo(): Edit | undefined {
    return this.#travel(this.#undone, this.#done, 'to');
  }

  #travel(source: Edit[], target: Edit[], side: 'from' | 'to'): Edit | undefined {
    const edit = source.pop();
    if (!edit) return undefined;
    edit.gesture = undefined;
    target.push(edit);
    for (const change of side === 'from' ? edit.changes.toReversed() : edit.changes) {
      if (change.name === undefined) put(change.element, change[side]);
      else writeAttribute(change.element, change.name, change[side]);
    }
    this.#changed(edit.changes);
    return edit;
  }
}
