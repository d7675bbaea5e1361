import type { KitElement } from '../elements/element.js';

/** The property names that `reportWrites` has defined. A subclass may still declare them. */
export const strayProperties = new Set<string>();

/**
 * Reports a problem when the page sets a plausible property that these elements do not have. The value is kept, as on
 * any object, unless the property has a getter. A subclass that declares the property is not affected.
 * @param reasons - By property name.
 */
export function reportWrites(prototype: KitElement, reasons: Readonly<Record<string, string>>): void {
  for (const [name, reason] of Object.entries(reasons)) {
    strayProperties.add(name);
    const values = new WeakMap<KitElement, unknown>();
    Object.defineProperty(prototype, name, {
      get(this: KitElement) {
        return values.get(this);
      },
      ...Object.getOwnPropertyDescriptor(prototype, name),
      set(this: KitElement, value: unknown) {
        values.set(this, value);
        if (value !== undefined && value !== null)
          this.elementRecord.report({ attribute: name, text: `${reason}; ignoring it.` });
      },
    });
  }
}
