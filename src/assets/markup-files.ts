import { ACTIVE_TAGS, dangerIn } from '../core/danger.js';
import { kitTags } from '../core/define.js';
import { download } from './download.js';
import { FileKind } from './file-slot.js';

/** What an editor's blank page has in its head. It is dropped without a word. */
const BOILERPLATE = 'meta, title:not(svg *)';

const bases = new WeakMap<HTMLTemplateElement, string>();

/** The address of the file that a template came from, if it came from one. */
export function baseOf(template: HTMLTemplateElement): string | undefined {
  return bases.get(template);
}

export function setBase(template: HTMLTemplateElement, base: string): void {
  bases.set(template, base);
}

/** Windows editors save "Unicode" as UTF-16 with a byte order mark. */
function decode(bytes: ArrayBuffer): string {
  const mark = bytes.byteLength > 1 ? new DataView(bytes).getUint16(0) : 0;
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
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
      if (!dangerIn(element, name, value)) continue;
      removed.add(`${name} on <${element.localName}>`);
      element.removeAttribute(name);
    }
    if (element instanceof HTMLTemplateElement ? disarm(element, base, removed) : kitTags.has(element.localName))
      forKit = true;
  }
  return forKit;
}

/** A template of markup from elsewhere, with nothing in it that could run code. */
export function inertTemplate(html: string, base: string): HTMLTemplateElement {
  const template = document.createElement('template');
  template.innerHTML = html;
  disarm(template, base, new Set());
  return template;
}

async function loadMarkup(url: URL, flaws: string[]): Promise<HTMLTemplateElement> {
  const text = decode(await download(url));
  const template = document.createElement('template');
  template.innerHTML = text;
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

/** HTML files, each as an inert template that holds no script, handler or `javascript:` address. */
export const markupFiles = new FileKind<HTMLTemplateElement>(loadMarkup, () => undefined);
