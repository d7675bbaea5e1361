import { kitTags } from '../../core/elements/define.js';
import { trustedHtml } from '../../core/elements/trusted-types.js';
import { ACTIVE_TAGS, unsafeReason } from '../../core/elements/unsafe-markup.js';
import { addressFrom, setBase } from './markup-files.js';
import { textOf } from './text.js';

/** What an editor's blank page has in its head. It is dropped without a word. */
const BOILERPLATE = 'meta, title:not(svg *)';

const CSS_ADDRESS = /(?<=url\(\s*)(?:"([^"]*)"|'([^']*)'|([^\s"')]+))/gi;
/** The address that starts each candidate of a `srcset`, as HTML reads it. */
const CANDIDATE = /([^\s,]\S*?)(,+(?:\s|$)|\s[^,]*|$)/g;

/** Addresses in CSS and in `srcset`. Those that are a whole attribute may be parameters, and wait for the stamping. */
function rebaseLooks(element: Element, base: string): void {
  const inCss = (css: string): string =>
    css.replace(CSS_ADDRESS, (...parts: string[]) => `"${addressFrom(base, parts.slice(1, 4).join(''))}"`);
  for (const attribute of element.attributes) {
    const { name, value } = attribute;
    if (name === 'style' && /url\(/i.test(value)) attribute.value = inCss(value);
    if (name === 'srcset')
      attribute.value = value.replace(
        CANDIDATE,
        (_, address: string, rest: string) => addressFrom(base, address) + rest,
      );
  }
  if (element.localName === 'style') element.textContent = inCss(element.textContent);
}

/** Takes all that could run code out of a template and those inside it, and tells whether it has a tag of the kit. */
function disarm(template: HTMLTemplateElement, base: string, removed: Set<string>): boolean {
  let forKit = false;
  setBase(template, base);
  for (const element of template.content.querySelectorAll(BOILERPLATE)) element.remove();
  // A form's controls can hide its own methods, and <noscript> is parsed differently where scripts run.
  for (const element of template.content.querySelectorAll(`${ACTIVE_TAGS}, form, noscript`)) {
    removed.add(`<${Reflect.get(Element.prototype, 'localName', element)}>`);
    Element.prototype.remove.call(element);
  }
  for (const element of template.content.querySelectorAll('*')) {
    for (const { name, value } of [...element.attributes]) {
      if (!unsafeReason(element, name, value)) continue;
      removed.add(`${name} on <${element.localName}>`);
      element.removeAttribute(name);
    }
    rebaseLooks(element, base);
    if (element instanceof HTMLTemplateElement ? disarm(element, base, removed) : kitTags.has(element.localName))
      forKit = true;
  }
  return forKit;
}

/** A template of markup from elsewhere, with nothing in it that could run code. */
export function inertTemplate(html: string, base: string): HTMLTemplateElement {
  const template = document.createElement('template');
  template.innerHTML = trustedHtml(html);
  disarm(template, base, new Set());
  return template;
}

/** A fetched HTML file as an inert template. Throws an error that says what the file is instead. */
export function readMarkup(bytes: ArrayBuffer, url: URL, flaws: string[]): HTMLTemplateElement {
  const text = textOf(bytes, flaws);
  const template = document.createElement('template');
  template.innerHTML = trustedHtml(text);
  if (text.includes('\0') || /^\s*[[{]/.test(text) || !template.content.firstElementChild)
    throw new Error('it is not an HTML file');
  if (template.content.querySelector('hybrid-stage'))
    throw new Error('it is a page with a <hybrid-stage> of its own; check the address, or keep only what is inside');
  const removed = new Set<string>();
  // Many servers answer a missing file with a web page and status 200.
  if (!disarm(template, url.href, removed) && /^\s*<(!doctype|html|head|body)\b/i.test(text))
    throw new Error("it is a web page with none of the kit's tags; check the address");
  if (removed.size) flaws.push(`fetched markup runs no code, so this was left out: ${[...removed].join(', ')}`);
  return template;
}
