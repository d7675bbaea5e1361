import { kitTags } from '../../core/elements/define.js';
import { trustedHtml } from '../../core/elements/trusted-types.js';
import { ACTIVE_TAGS, unsafeReason } from '../../core/elements/unsafe-markup.js';
import { addressFrom, setBase } from './markup-files.js';
import { textOf } from './text.js';

/** Tags that an editor's blank page has in its head. They are removed without a warning. */
const BOILERPLATE = 'meta, title:not(svg *)';

/** A browser never runs a script of these types. */
const SHADER_TYPE = /^x-shader\/[\w-]+$/;
/** A `data-*` of a material is an address if it ends as an image file does. */
const IMAGE_FILE = /\.(a?png|jpe?g|webp|avif|gif|svg|bmp)\s*($|[?#])/i;

const CSS_ADDRESS = /(?<=url\(\s*)(?:"([^"]*)"|'([^']*)'|([^\s"')]+))/gi;
/** Matches the URL at the start of each `srcset` candidate, by HTML's rules. */
const CANDIDATE = /([^\s,]\S*?)(,+(?:\s|$)|\s[^,]*|$)/g;

/**
 * Resolves the URLs in CSS and `srcset`. A URL that is a whole attribute may be a parameter, so it is resolved on
 * instantiation.
 */
function rebaseCssAndSrcset(element: Element, base: string): void {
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

/** Keeps a material's shaders, each with no attribute but its type. Nothing in markup may write a script's attributes. */
function keepShadersIn({ content }: HTMLTemplateElement, base: string): Set<Element> {
  const shaders = new Set<Element>();
  for (const script of content.querySelectorAll('stage-material > script')) {
    const type = script.getAttribute('type')?.trim().toLowerCase() ?? '';
    if (!(script instanceof HTMLScriptElement) || !SHADER_TYPE.test(type)) continue;
    for (const attribute of [...script.attributes]) script.removeAttributeNode(attribute);
    script.type = type;
    shaders.add(script);
  }
  for (const { attributes } of content.querySelectorAll('stage-material'))
    for (const each of attributes)
      if (each.name.startsWith('data-') && IMAGE_FILE.test(each.value)) each.value = addressFrom(base, each.value);
  return shaders;
}

/**
 * Removes everything that could run code from a template and its nested templates. Returns true if it has a kit tag.
 */
function sanitize(template: HTMLTemplateElement, base: string, removed: Set<string>): boolean {
  let hasKitTag = false;
  setBase(template, base);
  for (const element of template.content.querySelectorAll(BOILERPLATE)) element.remove();
  const shaders = keepShadersIn(template, base);
  // A form's controls can shadow its methods (DOM clobbering), and <noscript> is parsed differently where scripts run.
  for (const element of template.content.querySelectorAll(`${ACTIVE_TAGS}, form, noscript`)) {
    if (shaders.has(element)) continue;
    removed.add(`<${Reflect.get(Element.prototype, 'localName', element)}>`);
    Element.prototype.remove.call(element);
  }
  for (const element of template.content.querySelectorAll('*')) {
    if (shaders.has(element)) continue;
    for (const { name, value } of [...element.attributes]) {
      if (!unsafeReason(element, name, value)) continue;
      removed.add(`${name} on <${element.localName}>`);
      element.removeAttribute(name);
    }
    rebaseCssAndSrcset(element, base);
    if (element instanceof HTMLTemplateElement ? sanitize(element, base, removed) : kitTags.has(element.localName))
      hasKitTag = true;
  }
  return hasKitTag;
}

/** Parses untrusted markup into a template, removing everything that could run code. */
export function inertTemplate(html: string, base: string): HTMLTemplateElement {
  const template = document.createElement('template');
  template.innerHTML = trustedHtml(html);
  sanitize(template, base, new Set());
  return template;
}

/**
 * Parses a fetched HTML file into an inert template. If it is not usable markup, throws an error that says what it is.
 */
export function readMarkup(bytes: ArrayBuffer, url: URL, warnings: string[]): HTMLTemplateElement {
  const text = textOf(bytes, warnings);
  const template = document.createElement('template');
  template.innerHTML = trustedHtml(text);
  if (text.includes('\0') || /^\s*[[{]/.test(text) || !template.content.firstElementChild)
    throw new Error('it is not an HTML file');
  if (template.content.querySelector('hybrid-stage'))
    throw new Error('it is a page with a <hybrid-stage> of its own; check the address, or keep only what is inside');
  const removed = new Set<string>();
  // Many servers answer a missing file with a web page and status 200.
  if (!sanitize(template, url.href, removed) && /^\s*<(!doctype|html|head|body)\b/i.test(text))
    throw new Error("it is a web page with none of the kit's tags; check the address");
  if (removed.size) warnings.push(`fetched markup runs no code, so this was left out: ${[...removed].join(', ')}`);
  return template;
}
