// This folder, inspector/ and editor/ import only types from the rest of the kit, and math/, which has no state.
type Tags = HTMLElementTagNameMap;
type Child = Node | string;

/** An element with these properties and children. Text is always text. */
export function make<Tag extends keyof Tags>(
  tag: Tag,
  className = '',
  properties: Partial<Omit<Tags[Tag], 'style'>> = {},
  ...children: Child[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Writes only what has changed, for what is refreshed in every frame. */
export function update<T extends Element>(element: T, properties: Partial<T>): void {
  for (const [key, value] of Object.entries(properties)) {
    if (Reflect.get(element, key) !== value) Reflect.set(element, key, value);
  }
}

/** How a tool names an element. */
export function nameOf({ localName, id }: Element): string {
  return id ? `${localName}#${id}` : localName;
}

export function sheetOf(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}
