import { FileSlot } from '../../assets/cache/file-slot.js';
import { markupFiles } from '../../assets/formats/markup-files.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { resolveTemplate } from '../../core/elements/references.js';
import { emptyContent, instantiateContent } from './instantiate.js';
import type { PrefabCopy } from './prefab-copy.js';
import { matchesRecipe, recipeFrom, type InstanceContent } from './recipe.js';
import { parametersOf, templateIn, type Parameters } from './template.js';

/** Nodes that the kit removed and may put back. Any other missing node was removed by the page, which is final. */
const shelved = new WeakSet<Node>();

/** Contents that are empty because their file could not be loaded. */
const unfilled = new WeakSet<InstanceContent>();

/** The root nodes of everything that the kit has instantiated. They are not part of the page's own markup. */
export const instanceRoots = new WeakSet<Node>();

export function shelve(node: ChildNode): void {
  shelved.add(node);
  node.remove();
}

export function isShelved(node: Node): boolean {
  return shelved.has(node);
}

/** Returns true if the kit may put a node back. The caller must then insert it. */
export function unshelve(node: ChildNode): boolean {
  instanceRoots.add(node);
  return shelved.delete(node) && !node.parentNode;
}

/** The error message for a reference that resolved to `found` and not to a template. */
export function templateError(from: Element, text: string, found: Element | null): string {
  if (found) return `expected a <template>, and that is ${tagOf(found)}.`;
  const ids = [...(from.getRootNode() as ParentNode).querySelectorAll('template[id]')].map(({ id }) => id);
  return `no <template> has that id or matches that selector${didYouMean(text.replace(/^#/, ''), ids)}.`;
}

/** Keeps one copy's instantiated content in sync with its attributes. */
export class PrefabContent {
  content: InstanceContent | null = null;
  /** The content that a restart goes back to. */
  first: InstanceContent | null = null;
  /** The copy's `data-*`, as last read or restored. */
  parameters: Parameters = {};
  /** For a spawned copy, whose template need have no name. */
  template: HTMLTemplateElement | null = null;
  /** Forces a new instantiation, even if nothing has changed. */
  stale = false;
  readonly #copy: PrefabCopy;
  #file: { readonly address: string; readonly slot: FileSlot<HTMLTemplateElement> } | null = null;
  #missing = false;
  /** True if the last refresh waited for the file. */
  #waited = false;

  constructor(copy: PrefabCopy) {
    this.#copy = copy;
  }

  get loading(): boolean {
    return this.#file?.slot.pending ?? false;
  }

  /** Why its file could not be loaded, if it could not. */
  get failure(): string | null {
    return this.#file?.slot.failure ?? null;
  }

  readParameters(): void {
    this.parameters = parametersOf(this.#copy);
  }

  /** Instantiates the content if it is out of date. Returns true if it is still waiting for its file or template. */
  refresh(): boolean {
    const copy = this.#copy;
    const recipe = recipeFrom((name) => copy[name]);
    const current = this.content !== null && !this.stale && matchesRecipe(this.content, recipe, this.parameters);
    const lacksFile = this.content !== null && unfilled.has(this.content);
    if (current && !this.#missing && !lacksFile) {
      if (this.#file?.address !== recipe.src) this.release();
      return false;
    }
    // Instantiating a file that failed earlier retries the download.
    if (!current && !this.#waited && this.#file?.address === recipe.src) this.#file.slot.retry();
    const template = recipe.src ? this.#fromFile(recipe.src) : this.#fromPage(recipe.template);
    this.#waited = this.loading;
    if (this.loading) return true;
    const missing = !template && !recipe.src && recipe.template !== null;
    if (template || !current) {
      const empty = emptyContent(recipe, this.parameters);
      if (recipe.src && !template) unfilled.add(empty);
      this.#replace(template ? instantiateContent(copy, empty, template) : empty);
    }
    return (this.#missing = missing);
  }

  /** Reports the missing template, once it is clear that none is on its way. */
  reportMissing(): void {
    const copy = this.#copy;
    const { template } = copy;
    if (!this.#missing || template === null) return;
    const text = templateError(copy, template, resolveTemplate(copy, template));
    copy.elementRecord.report({ attribute: 'template', value: template, text });
  }

  /** Swaps the content. What the page itself put into the copy stays. */
  show(content: InstanceContent | null): void {
    const copy = this.#copy;
    this.stale = false;
    if (content === this.content) return;
    for (const node of this.content?.nodes ?? []) if (node.parentNode === copy) shelve(node);
    this.content = content;
    this.#missing = content !== null && !content.source && !content.recipe.src;
    for (const node of content?.nodes ?? []) if (unshelve(node)) copy.append(node);
  }

  /** Releases the file. */
  release(): void {
    this.#file?.slot.point(null);
    this.#file = null;
  }

  #replace(content: InstanceContent): void {
    const { properties } = this.#copy.elementRecord;
    const start = recipeFrom((name) => properties.start(name));
    if (matchesRecipe(content, start, this.parameters)) this.first = content;
    for (const node of content.nodes) {
      node.remove();
      shelved.add(node);
    }
    this.show(content);
  }

  #fromPage(reference: string | null): HTMLTemplateElement | null {
    this.release();
    const found = reference === null ? this.template : resolveTemplate(this.#copy, reference);
    return found instanceof HTMLTemplateElement ? found : null;
  }

  #fromFile(address: string): HTMLTemplateElement | null {
    if (this.#file?.address !== address) {
      this.release();
      this.#file = { address, slot: new FileSlot(this.#copy, 'src', markupFiles) };
      this.#file.slot.point(address);
    }
    const file = this.#file.slot.value;
    return file && templateIn(file, this.#copy.template);
  }
}
