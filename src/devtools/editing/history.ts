/** A change to an attribute's value or to an element's position. Null means absent. */
export type Change =
  | { readonly element: Element; readonly name: string; readonly from: string | null; to: string | null }
  | { readonly element: Element; readonly name?: undefined; readonly from: DomPosition | null; to: DomPosition | null };

export interface DomPosition {
  readonly parent: ParentNode;
  readonly before: Node | null;
}

interface Edit {
  readonly label: string;
  readonly changes: Change[];
  /** The next edit with the same gesture is merged into this one. */
  gesture: unknown;
}

const MAX_EDITS = 200;

function positionOf({ parentNode, nextSibling }: Element): DomPosition | null {
  return parentNode && { parent: parentNode, before: nextSibling };
}

export function writeAttribute(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  // A CSP that forbids inline styles blocks the attribute, but allows `cssText`.
  else if (name === 'style') (element as HTMLElement).style.cssText = value;
  else element.setAttribute(name, value);
}

function moveTo(element: Element, position: DomPosition | null): void {
  if (!position) element.remove();
  // The page may have moved the parent or the sibling since the change was recorded.
  else if (!element.contains(position.parent))
    position.parent.insertBefore(element, position.before?.parentNode === position.parent ? position.before : null);
}

/** Undo and redo for DOM edits. The DOM is the only model, so edits from elsewhere need not be reported. */
export class History {
  readonly #done: Edit[] = [];
  readonly #undone: Edit[] = [];
  readonly #onChange: (changes: readonly Change[]) => void;
  #pending: Change[] = [];

  /** @param onChange - Called after each edit, undo and redo. */
  constructor(onChange: (changes: readonly Change[]) => void) {
    this.#onChange = onChange;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  /**
   * Records all the calls of `set` and `move` that `perform` makes as one undo step.
   * @param gesture - Consecutive edits with the same gesture, such as those of one drag, are undone together.
   */
  edit(label: string, perform: () => void, gesture?: unknown): void {
    const changes = (this.#pending = [] as Change[]);
    perform();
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
    if (this.#done.length > MAX_EDITS) this.#done.shift();
    this.#undone.length = 0;
    this.#onChange(changes);
  }

  set(element: Element, name: string, to: string | null): void {
    const from = element.getAttribute(name);
    if (from === to) return;
    writeAttribute(element, name, to);
    this.#pending.push({ element, name, from, to });
  }

  /** Inserts or moves an element. A null position removes it. */
  move(element: Element, position: DomPosition | null): void {
    const from = positionOf(element);
    if (
      position &&
      (position.before === element || (position.parent === from?.parent && position.before === from.before))
    )
      return;
    moveTo(element, position);
    this.#pending.push({ element, from, to: position });
  }

  /** Reverts a cancelled gesture, without adding it to the redo stack. */
  cancel(gesture: unknown): void {
    if (this.#done.at(-1)?.gesture === gesture) this.#apply(this.#done, [], 'from');
  }

  /** Returns the edit that was undone, if there was one. */
  undo(): Edit | undefined {
    return this.#apply(this.#done, this.#undone, 'from');
  }

  redo(): Edit | undefined {
    return this.#apply(this.#undone, this.#done, 'to');
  }

  #apply(source: Edit[], target: Edit[], side: 'from' | 'to'): Edit | undefined {
    const edit = source.pop();
    if (!edit) return undefined;
    edit.gesture = undefined;
    target.push(edit);
    for (const change of side === 'from' ? edit.changes.toReversed() : edit.changes) {
      if (change.name === undefined) moveTo(change.element, change[side]);
      else writeAttribute(change.element, change.name, change[side]);
    }
    this.#onChange(edit.changes);
    return edit;
  }
}
