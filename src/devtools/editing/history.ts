import type { Change, DomPosition, Edits } from './saver.js';

interface Edit {
  readonly label: string;
  readonly changes: Change[];
  /** The next edit with the same gesture is merged into this one. */
  readonly gesture: unknown;
}

const MAX_EDITS = 200;

export function positionOf({ parentNode, nextSibling }: Node): DomPosition | null {
  return parentNode && { parent: parentNode, before: nextSibling };
}

export function positionAfter(node: Node): DomPosition {
  return { parent: node.parentNode as ParentNode, before: node.nextSibling };
}

export function writeAttribute(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  // A CSP that forbids inline styles blocks the attribute, but allows `cssText`.
  else if (name === 'style') (element as HTMLElement).style.cssText = value;
  else element.setAttribute(name, value);
}

/** Makes a change in the DOM. */
export function write(change: Change): void {
  if (change.kind === 'attribute') writeAttribute(change.node, change.name, change.to);
  else if (change.kind === 'text') change.node.data = change.to;
  else if (change.to) change.to.parent.insertBefore(change.node, change.to.before);
  else change.node.remove();
}

/** The change that takes a node from its present state to one side of a recorded change. Null if there is none to make. */
function changeToward(change: Change, side: 'from' | 'to'): Change | null {
  if (change.kind === 'attribute') return { ...change, from: change.node.getAttribute(change.name), to: change[side] };
  if (change.kind === 'text') return { ...change, from: change.node.data, to: change[side] };
  const { node, [side]: to } = change;
  if (to && node.contains(to.parent)) return null;
  // The page may have moved the sibling since the change was recorded.
  const before = to?.before?.parentNode === to?.parent ? (to?.before ?? null) : null;
  return { kind: 'place', node, from: positionOf(node), to: to && { parent: to.parent, before } };
}

function isSameValue(a: Change, b: Change): boolean {
  return a.node === b.node && a.kind === 'attribute' && b.kind === 'attribute' && a.name === b.name;
}

/** Undo and redo for DOM edits. The DOM is the only model, so edits from elsewhere need not be reported. */
export class History implements Edits {
  readonly #done: Edit[] = [];
  readonly #undone: Edit[] = [];
  readonly #apply: (change: Change) => void;
  readonly #onEdit: (changes: readonly Change[]) => void;
  #pending: Change[] = [];

  /**
   * @param apply - Makes one change.
   * @param onEdit - Called after each edit, undo and redo, with the changes that it made.
   */
  constructor(apply: (change: Change) => void, onEdit: (changes: readonly Change[]) => void) {
    this.#apply = apply;
    this.#onEdit = onEdit;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  /** Whether an edit with this gesture would be merged into the last one. */
  continues(gesture: unknown): boolean {
    return gesture !== undefined && !this.#undone.length && this.#done.at(-1)?.gesture === gesture;
  }

  /**
   * Records all the changes that `perform` makes as one undo step.
   * @param gesture - Consecutive edits with the same gesture, such as those of one drag, are undone together.
   */
  edit(label: string, perform: () => void, gesture?: unknown): void {
    const changes = (this.#pending = [] as Change[]);
    perform();
    if (!changes.length) return;
    if (!this.continues(gesture)) this.#done.push({ label, changes: [], gesture });
    const recorded = this.#done[this.#done.length - 1].changes;
    const earlier = [...recorded];
    for (const change of changes) {
      const same = earlier.findLast((other) => isSameValue(other, change));
      if (same) same.to = change.to;
      else recorded.push({ ...change });
    }
    if (this.#done.length > MAX_EDITS) this.#done.shift();
    this.#undone.length = 0;
    this.#onEdit(changes);
  }

  set(node: Element, name: string, to: string | null): void {
    const from = node.getAttribute(name);
    if (from !== to) this.#record({ kind: 'attribute', node, name, from, to });
  }

  setText(node: Text, to: string): void {
    if (node.data !== to) this.#record({ kind: 'text', node, from: node.data, to });
  }

  move(node: Element | Text, to: DomPosition | null): void {
    const from = positionOf(node);
    const stays = to ? to.before === node || (to.parent === from?.parent && to.before === from.before) : !from;
    const change = stays ? null : changeToward({ kind: 'place', node, from, to }, 'to');
    if (change) this.#record(change);
  }

  /** Reverts a cancelled gesture, without adding it to the redo stack. */
  cancel(gesture: unknown): void {
    if (this.continues(gesture)) this.#replay(this.#done, [], 'from');
  }

  /** Returns the edit that was undone, if there was one. */
  undo(): Edit | undefined {
    return this.#replay(this.#done, this.#undone, 'from');
  }

  redo(): Edit | undefined {
    return this.#replay(this.#undone, this.#done, 'to');
  }

  #record(change: Change): void {
    this.#apply(change);
    this.#pending.push(change);
  }

  #replay(source: Edit[], target: Edit[], side: 'from' | 'to'): Edit | undefined {
    const edit = source.pop();
    if (!edit) return undefined;
    const made: Change[] = [];
    for (const recorded of side === 'from' ? edit.changes.toReversed() : edit.changes) {
      const change = changeToward(recorded, side);
      if (!change) continue;
      this.#apply(change);
      made.push(change);
    }
    target.push({ ...edit, gesture: undefined });
    this.#onEdit(made);
    return edit;
  }
}
