import { download } from '../cache/download.js';
import { FileKind } from '../cache/file-slot.js';
import { ByteBudget, MEGABYTES } from '../cache/size-limits.js';

const bases = new WeakMap<HTMLTemplateElement, string>();
const holders = new WeakMap<Node, HTMLTemplateElement>();

/** The URL of the file that a template came from, if any. */
export function baseOf(template: HTMLTemplateElement): string | undefined {
  return bases.get(template);
}

export function setBase(template: HTMLTemplateElement, base: string): void {
  bases.set(template, base);
  holders.set(template.content, template);
}

/** The template of a fetched file, or one nested in it, whose content is `content`. */
export function templateHolding(content: Node): HTMLTemplateElement | undefined {
  return holders.get(content);
}

/** Resolves a URL against a file's URL. Text from the first `{` on is a parameter, and is left unchanged. */
export function addressFrom(base: string | undefined, address: string): string {
  const [known] = address.split('{');
  const head = known.trim();
  if (!base || !head || head.startsWith('#') || !URL.canParse(head, base)) return address;
  return new URL(head, base).href + address.slice(known.length);
}

/** HTML files, each loaded as an inert template with no script, event handler or `javascript:` URL. */
export const markupFiles = new FileKind<HTMLTemplateElement>(
  async (url, warnings) => {
    const [bytes, { readMarkup }] = await Promise.all([
      download(url, new ByteBudget(MEGABYTES.text)),
      import('./markup-reader.js'),
    ]);
    return readMarkup(bytes, url, warnings);
  },
  () => undefined,
);
