/**
 * Registers one of the tools' internal elements. Beside the classic script, the inspector and the flow editor each
 * bundle the elements that they share, so a tag may already be defined.
 */
export function defineElement(tag: `hybrid-${string}`, type: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, type);
}
