import { download } from '../cache/download.js';
import { FileKind } from '../cache/file-slot.js';
import { ByteBudget, MEGABYTES } from '../cache/size-limits.js';

const bases = new WeakMap<HTMLTemplateElement, string>();

/** The address of the file that a template came from, if it came from one. */
export function baseOf(template: HTMLTemplateElement): string | undefined {
  return bases.get(template);
}

export function setBase(template: HTMLTemplateElement, base: string): void {
  bases.set(template, base);
}

/** An address as seen from a file. What follows a brace is filled in later, and is left as it is. */
export function addressFrom(base: string | undefined, address: string): string {
  const [known] = address.split('{');
  const head = known.trim();
  if (!base || !head || head.startsWith('#') || !URL.canParse(head, base)) return address;
  return new URL(head, base).href + address.slice(known.length);
}

/** HTML files, each as an inert template that holds no script, handler or `javascript:` address. */
export const markupFiles = new FileKind<HTMLTemplateElement>(
  async (url, flaws) => {
    const [bytes, { readMarkup }] = await Promise.all([
      download(url, new ByteBudget(MEGABYTES.text)),
      import('./markup-reader.js'),
    ]);
    return readMarkup(bytes, url, flaws);
  },
  () => undefined,
);
