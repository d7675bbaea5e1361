import type { CSSResult } from 'lit';

/** Gives an element a shadow root with these styles and one child, which it returns. */
export function attachStyled<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  { styleSheet }: CSSResult,
  child: Tag,
): HTMLElementTagNameMap[Tag] {
  const root = element.attachShadow({ mode: 'open' });
  if (styleSheet) root.adoptedStyleSheets = [styleSheet];
  return root.appendChild(document.createElement(child));
}
