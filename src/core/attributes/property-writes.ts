import type { KitElement } from '../elements/element.js';
import type { Declaration } from './attribute.js';

// Vue never writes `undefined` or `''` to a property that holds a number. It writes 0, and then calls `removeAttribute`
// with the property's name. For a string property it does the same with `''`. Only that call distinguishes such a
// placeholder from a real value, so the last possible placeholder is remembered until the next write or microtask.

interface Placeholder {
  readonly element: KitElement;
  readonly declaration: Declaration;
  /** A 0 that the attribute does not allow. It is not written yet, since that would report a problem. */
  readonly held: boolean;
  /** The live state that the write replaced. */
  readonly replaced: unknown;
}

let last: Placeholder | null = null;
let scheduled = false;

/** Treats the last write as a real value, so that a 0 which is not allowed is reported. */
export function confirmLastWrite(): void {
  const write = last;
  last = null;
  if (write?.held) write.element.elementRecord.properties.write(write.declaration, 0, 'property');
}

function confirmSoon(): void {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    confirmLastWrite();
  });
}

/** The setter of every declared property. */
export function writeProperty(element: KitElement, declaration: Declaration, input: unknown): void {
  confirmLastWrite();
  if (input !== 0 && input !== '') return element.elementRecord.properties.write(declaration, input, 'property');
  const held = input === 0 && declaration.parser.parse(0) === undefined;
  const replaced = declaration.initial === null ? declaration.live?.read(element) : undefined;
  if (!held) element.elementRecord.properties.write(declaration, input, 'property');
  last = { element, declaration, held, replaced };
  confirmSoon();
}

/**
 * Calls `remove`, which removes an attribute. If a placeholder was just written under that name, that write is undone.
 */
export function removeWithPlaceholder(element: KitElement, name: string, remove: () => void): void {
  if (last?.element !== element || last.declaration.property !== name) return remove();
  const { declaration, replaced } = last;
  last = null;
  // When Vue hydrates a server's HTML, it writes each bare attribute again.
  const bare = element.getAttribute(declaration.name) === '';
  // A live property with no default, such as `angle`, stays as it is when it is cleared.
  if (replaced !== undefined) declaration.live?.write(element, replaced);
  remove();
  element.elementRecord.properties.write(declaration, bare ? '' : undefined, 'property');
}
