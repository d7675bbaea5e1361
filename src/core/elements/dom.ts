type Tags = HTMLElementTagNameMap & Pick<SVGElementTagNameMap, 'svg' | 'path'>;

/** Creates an element. For shadow trees too small to need lit-html, which keeps it out of the module build's entry. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const drawing = tag === 'svg' || tag === 'path';
  const made = drawing ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  (made as Element).append(...children);
  return made as Tags[Tag];
}
