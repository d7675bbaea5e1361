/** The kit's tag names, except any that the page had already defined. */
export const kitTags = new Set<string>();

/** Defines tags in the order given. It does nothing on a server, or for a tag that a second copy of the kit has defined. */
export function define(elements: Record<string, CustomElementConstructor>): void {
  for (const tag of Object.keys(elements)) kitTags.add(tag);
  if (typeof customElements === 'undefined') return;
  for (const [tag, type] of Object.entries(elements)) {
    const taken = customElements.get(tag);
    if (!taken) customElements.define(tag, type);
    else if (!('cosmetic' in taken)) {
      kitTags.delete(tag);
      console.warn(
        `<${tag}>: the page already defines this tag, so hybrid-stage cannot, and leaves it alone. To use the kit's, rename the page's.`,
      );
    }
  }
}
