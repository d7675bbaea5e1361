/** Registers one of the tools' internal elements, unless a second copy of the kit has. */
export function defineElement(tag: `hybrid-${string}`, type: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, type);
}
