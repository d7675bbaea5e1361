import type { Lease } from '../../assets/cache/cache.js';
import type { LoadAttempt } from '../../assets/cache/file-slot.js';
import { addressFrom, markupFiles } from '../../assets/formats/markup-files.js';
import { addressAttributesOf } from '../../core/attributes/addresses.js';
import { descendantsOf } from './authored.js';

/** The fetched files that the editors have opened. Each stays loaded, so that its edits outlast a change of level. */
export class Files {
  readonly #leases = new Map<string, Lease<LoadAttempt<HTMLTemplateElement>>>();
  readonly #urls = new WeakMap<Node, string>();

  /** Each loaded file's URL and inert template. */
  get all(): [string, HTMLTemplateElement][] {
    return [...this.#leases].flatMap(([url, { value }]): Files['all'] => (value.value ? [[url, value.value]] : []));
  }

  has(url: string): boolean {
    return this.#leases.has(url);
  }

  /** Starts to load a file, unless the page already has it. */
  open(url: string): LoadAttempt<HTMLTemplateElement> {
    const lease = this.#leases.get(url) ?? markupFiles.acquire(url, url);
    this.#leases.set(url, lease);
    return lease.value;
  }

  /** The URL of the file that a node is in, or null for a node of the page. */
  urlOf(node: Node): string | null {
    const root = node.getRootNode();
    if (node.isConnected || !(root instanceof DocumentFragment)) return null;
    const holds = (element: Element): boolean => element instanceof HTMLTemplateElement && element.content === root;
    const url =
      this.#urls.get(root) ?? this.all.find(([, file]) => holds(file) || descendantsOf(file.content).some(holds))?.[0];
    if (url) this.#urls.set(root, url);
    return url ?? null;
  }

  /** What the addresses in a node are relative to. */
  baseOf(node: Node): string {
    return this.urlOf(node) ?? document.baseURI;
  }

  release(): void {
    for (const lease of this.#leases.values()) lease.release();
    this.#leases.clear();
  }
}

/** The shortest way to write `url` in a file at `base`. */
export function relativeUrl(url: string, base: string): string {
  const [to, from] = [new URL(url), new URL(base)];
  if (to.protocol !== from.protocol || to.host !== from.host || !to.pathname.startsWith('/')) return url;
  const [target, folder] = [to.pathname.split('/'), from.pathname.split('/').slice(0, -1)];
  let shared = 0;
  while (shared < folder.length && shared < target.length - 1 && folder[shared] === target[shared]) shared++;
  const path = '../'.repeat(folder.length - shared) + target.slice(shared).join('/');
  // A colon in the first name would read as a scheme.
  return (/^[^/]*:/.test(path) ? './' : '') + path + to.search + to.hash;
}

/** Rewrites the addresses in markup that is moving from a file at `from` to one at `to`. */
export function relocate(root: Element, from: string, to: string): void {
  if (from === to) return;
  for (const element of descendantsOf(root, true)) {
    for (const name of new Set(['src', ...addressAttributesOf(customElements.get(element.localName))])) {
      const address = element.getAttribute(name);
      if (!address || /^\s*([#/{]|[\w+.-]+:)/.test(address)) continue;
      const [known] = address.split('{');
      element.setAttribute(name, relativeUrl(addressFrom(from, known), to) + address.slice(known.length));
    }
  }
}
