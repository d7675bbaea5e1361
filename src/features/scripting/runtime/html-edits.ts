import { recordOf } from '../../../core/elements/element-record.js';
import type { System } from '../../../core/runtime/system.js';

type Edit = readonly [element: Element, name: string, value: string | null];
type Table = Map<Element, Map<string, string | null>>;

/** Whether a flow writes this as a plain attribute: anything on ordinary HTML, and a material's uniforms. */
export function isPlainAttribute(element: Element, name: string): boolean {
  return !recordOf(element) || (element.localName === 'stage-material' && /^data-/i.test(name));
}

function write(element: Element, name: string, value: string | null): void {
  if (value === null) element.removeAttribute(name);
  // A content security policy that forbids inline styles blocks the attribute, but allows `cssText`.
  else if (name === 'style' && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}

function tableIn(tables: Table, element: Element): Map<string, string | null> {
  const table = tables.get(element) ?? new Map<string, string | null>();
  tables.set(element, table);
  return table;
}

/** The attributes that flows have written on ordinary HTML, so that a restart or a restore can undo them. */
export class HtmlEdits implements System {
  static readonly id = 'html-edits';
  /** The original values, as the page wrote them. */
  readonly before: Table = new Map();
  readonly #now: Table = new Map();

  set(element: Element, name: string, value: string | null): void {
    const before = element.getAttribute(name);
    if (value !== before) write(element, name, value);
    if (!tableIn(this.before, element).has(name)) tableIn(this.before, element).set(name, before);
    tableIn(this.#now, element).set(name, value);
  }

  /** Restores the attributes of removed elements, such as a spawned copy's label, and stops tracking them. */
  flow(): void {
    for (const [element, table] of this.before) {
      if (element.isConnected) continue;
      for (const [name, value] of table) write(element, name, value);
      this.before.delete(element);
      this.#now.delete(element);
    }
  }

  save(): Edit[] {
    return [...this.#now].flatMap(([element, table]) =>
      [...table].map(([name, value]): Edit => [element, name, value]),
    );
  }

  load(edits: readonly Edit[] = []): void {
    const kept: Table = new Map();
    for (const [element, name, value] of edits) tableIn(kept, element).set(name, value);
    for (const [element, table] of this.before) {
      for (const [name, value] of table) {
        if (kept.get(element)?.has(name)) continue;
        write(element, name, value);
        table.delete(name);
      }
      if (!table.size) this.before.delete(element);
    }
    this.#now.clear();
    for (const edit of edits) this.set(...edit);
  }

  dispose(): void {
    this.load();
  }
}
