import { formatValue } from '../diagnostics/problems.js';
import type { ElementRecord } from '../elements/element-record.js';
import type { KitElement } from '../elements/element.js';
import { declarationsOf, type Declaration } from './attribute.js';

/** The two earlier values of a property that has changed during play. */
interface History {
  /** The value before any change. It applies to every snapshot that has no entry for the property. */
  readonly first: unknown;
  /** The value that a restart restores. */
  start: unknown;
}

export type Values = ReadonlyMap<Declaration, unknown>;

/**
 * One element's attribute values. An attribute write changes the starting state and the live state. A property write
 * changes the live state, and the starting state too until the element is in a started stage.
 */
export class Properties {
  /**
   * True if the page wrote a live attribute or a `data-*` during play, so that a fresh page would start differently.
   */
  rewritten = false;
  /**
   * Original values that the attributes do not show, because they were set as properties before the start or
   * overwritten since.
   */
  origins: Map<Declaration, unknown> | null = null;
  readonly #record: ElementRecord;
  #history: Map<Declaration, History> | null = null;
  #digest: unknown[] | null = null;
  #pooled = false;

  constructor(record: ElementRecord) {
    this.#record = record;
  }

  write(declaration: Declaration, input: unknown, source: 'attribute' | 'property'): void {
    const { element, runtime } = this.#record;
    let value = input === null || input === undefined ? declaration.initial : declaration.parser.parse(input);
    // Vue clears a property by writing an empty string.
    if (value === undefined && input === '' && source === 'property') value = declaration.initial;
    if (value === undefined) {
      value = source === 'attribute' ? declaration.initial : Reflect.get(element, declaration.property);
      const fallback = value === null || formatValue(value) === '' ? 'ignoring it' : `using ${formatValue(value)}`;
      const text = `expected ${declaration.parser.expected(input)}; ${fallback}.`;
      // A property keeps its last good value, which may differ on every step. Leave it out, so the message stays the
      // same.
      const stableText = declaration.live ? text.replace(fallback, 'ignoring it') : text;
      this.#record.report({
        attribute: declaration.name,
        value: input,
        text: source === 'property' ? stableText : text,
      });
      if (source === 'property') return;
    }
    if (declaration.isSetting?.(value)) {
      this.#history?.delete(declaration);
      return this.#apply(declaration, value);
    }
    const playing = runtime?.started === true && !declaration.setting;
    // A write to a pooled element sets its new starting value, and is also part of the game state.
    const reused = this.#pooled && !playing && !declaration.setting;
    const restarts = reused || (playing && source === 'attribute');
    if (restarts) this.#keepOrigin(declaration);
    else if (!playing && !declaration.setting) this.#setOrigin(declaration, value, source);
    if (declaration.live) {
      this.rewritten ||= restarts;
      if (source === 'attribute' || !playing) declaration.store(element, value);
      if (value !== null) declaration.live.write(element, value);
      return;
    }
    if (playing && source === 'attribute' && runtime.driver && this.#isCosmetic(declaration)) {
      // The value is local to this machine, like a camera's target, so a rollback must not undo it.
      this.#history?.delete(declaration);
    } else if (playing || reused) {
      const history = this.#remember(declaration);
      if (restarts) history.start = value;
    }
    this.#apply(declaration, value);
  }

  /** Records that the page removed the element during play, and may append it again. */
  notePooled(): void {
    this.#pooled = true;
  }

  /** The value that a restart restores. */
  start(name: string): unknown {
    const { element } = this.#record;
    const declaration = declarationsOf(element.constructor).get(name);
    if (!declaration) return undefined;
    const history = this.#history?.get(declaration);
    return history ? history.start : declaration.stored(element);
  }

  /** Whether the page gave a vector attribute a value, even one equal to the default. */
  isGiven(name: string): boolean {
    const { element } = this.#record;
    const declaration = declarationsOf(element.constructor).get(name);
    return declaration !== undefined && declaration.stored(element) !== declaration.initial;
  }

  /** The values that have changed during play. */
  save(): Values {
    const { element } = this.#record;
    return new Map([...(this.#history?.keys() ?? [])].map((declaration) => [declaration, declaration.stored(element)]));
  }

  load(values: Values | undefined): void {
    for (const [declaration, { first }] of this.#history ?? []) {
      this.#apply(declaration, values?.has(declaration) ? values.get(declaration) : first);
    }
  }

  reset(): void {
    for (const [declaration, { start }] of this.#history ?? []) this.#apply(declaration, start);
  }

  /** What `hash()` covers: the tag, and the name and value of each attribute that is not at its default. */
  digest(): readonly unknown[] {
    if (this.#digest) return this.#digest;
    const { element } = this.#record;
    const parts: unknown[] = [element.localName];
    for (const declaration of declarationsOf(element.constructor).values()) {
      if (declaration.cosmetic || declaration.setting || declaration.live) continue;
      const value = declaration.stored(element);
      if (value !== declaration.initial) parts.push(declaration.name, value);
    }
    return (this.#digest = parts);
  }

  #setOrigin(declaration: Declaration, value: unknown, source: 'attribute' | 'property'): void {
    if (source === 'attribute') this.origins?.delete(declaration);
    else (this.origins ??= new Map()).set(declaration, value);
  }

  #keepOrigin(declaration: Declaration): void {
    if (this.origins?.has(declaration)) return;
    const history = this.#history?.get(declaration);
    (this.origins ??= new Map()).set(declaration, history ? history.first : declaration.stored(this.#record.element));
  }

  #isCosmetic(declaration: Declaration): boolean {
    return declaration.cosmetic === true || (this.#record.element.constructor as typeof KitElement).cosmetic;
  }

  #remember(declaration: Declaration): History {
    let history = (this.#history ??= new Map()).get(declaration) as History | undefined;
    if (!history) {
      const value = declaration.stored(this.#record.element);
      this.#history.set(declaration, (history = { first: value, start: value }));
      this.#record.runtime?.commitQueue.altered.add(this.#record);
    }
    return history;
  }

  #apply(declaration: Declaration, value: unknown): void {
    const { element } = this.#record;
    if (declaration.stored(element) === value) return;
    declaration.store(element, value);
    this.#digest = null;
    this.#record.edit(declaration.name);
    declaration.changed?.(element);
  }
}
