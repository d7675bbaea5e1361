import { textOf } from '../../assets/formats/text.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { addressAttributesOf } from '../../core/attributes/addresses.js';
import { readDialogue } from '../../features/dialogue/file-reader.js';
import { missingFileError, locate, type Disk } from './disk.js';
import type { Findings } from './findings.js';
import { tagsIn, type Tag } from './markup.js';
import { valuesOf } from './parameters.js';
import { TagIndex } from './selectors.js';
import type { Vocabulary } from './vocabulary.js';
import { Words } from './words.js';

export interface CheckContext {
  readonly disk: Disk;
  readonly vocabulary: Vocabulary;
  readonly findings: Findings;
}

const HTML_ADDRESSES = new Map([
  ['script', 'src'],
  ['img', 'src'],
  ['audio', 'src'],
  ['link', 'href'],
]);
/** Libraries are not scanned: they contain so many words that they would hide any typo. */
const LIBRARY = /\/node_modules\/|\/hybrid-stage(\.module)?\.js$|\.min\.js$/;
const LOCAL_IMPORT = /\b(?:from|import)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;

/** A page, with the levels, scripts, dialogue and maps that it loads. */
export class Page {
  readonly context: CheckContext;
  readonly tags: Tag[] = [];
  readonly words = new Words();
  /** The names of the dialogue entries in its files. */
  readonly entries = new Set<string>();
  /** The tags that load each file, by its address. */
  readonly loaders = new Map<string, Set<Tag>>();
  index: TagIndex;
  /**
   * Whether every possible target of a reference is known. False for a level on its own, or a page with remote parts.
   */
  complete = false;

  constructor(context: CheckContext, source: string, file: URL) {
    this.context = context;
    this.#add(source, file);
    this.index = new TagIndex(this.tags, this.words);
    this.complete = this.index.named('hybrid-stage').length > 0;
  }

  /** Reports missing files, and loads those that add tags, words or entries to the page. */
  load(): void {
    for (let done = 0; done < this.tags.length; this.index = new TagIndex(this.tags, this.words)) {
      const batch = this.tags.slice(done);
      done = this.tags.length;
      for (const tag of batch) this.#loadFor(tag);
    }
  }

  /** The tags that a `target` might match. Null if that is known only at run time. */
  targetsOf(tag: Tag): readonly Tag[] | null {
    const target = tag.get('target');
    if (target) return target === 'other' || target.includes('{') ? null : this.index.find(target);
    const { vocabulary } = this.context;
    const ancestor = tag.closestAncestor(
      ({ name }) => name === 'template' || vocabulary.attributesOf(name).has('position'),
    );
    return ancestor && ancestor.name !== 'template' ? [ancestor] : null;
  }

  #add(source: string, file: URL): void {
    for (const tag of tagsIn(source, file)) {
      this.tags.push(tag);
      if (tag.name === 'script') this.words.add(tag.text);
      for (const [name, { value }] of tag.attributes) if (name.startsWith('on')) this.words.add(value);
      if (tag.name === 'flow-attr' && /^(id|class)$/i.test(tag.get('name')))
        this.words.add(JSON.stringify(tag.get('value')));
    }
  }

  #loadFor(tag: Tag): void {
    const { vocabulary } = this.context;
    const addresses = [HTML_ADDRESSES.get(tag.name), ...addressAttributesOf(vocabulary.classes.get(tag.name))];
    for (const name of tag.attributes.keys())
      if (addresses.includes(name)) this.#follow(tag, name, name === 'src' ? [tag] : []);
    const written = tag.name === 'flow-attr' && tag.get('name').toLowerCase();
    if (written && [...vocabulary.classes.values()].flatMap(addressAttributesOf).includes(written))
      this.#follow(tag, 'value', written === 'src' ? (this.targetsOf(tag) ?? []) : []);
    if (tag.name === 'script') this.#followImports(tag.text, tag.file);
  }

  /** @param readers - The tags that load the file. */
  #follow(tag: Tag, attribute: string, readers: readonly Tag[]): void {
    const { disk, findings } = this.context;
    const declared = this.index.named('base').find(({ file }) => file.href === tag.file.href);
    const base = declared?.get('href') ? locate(disk, declared.get('href'), tag.file) : tag.file;
    const hasMarkup = readers.some(({ name }) => /^(prefab-copy|flow-script|dialogue-box|tile-map)$/.test(name));
    const addresses = valuesOf(this, tag, attribute).filter((address) => !address.includes('{'));
    if (!addresses.length && hasMarkup) this.complete = false;
    for (const address of addresses) {
      const file = base && locate(disk, address.trim(), base);
      const missing = file && missingFileError(disk, file, tag.file);
      if (missing) findings.add(tag, missing, attribute, address);
      if (file && !missing) for (const reader of readers) this.#loadFile(file, reader);
      else if (hasMarkup && address.trim()) this.complete = false;
    }
  }

  #followImports(code: string, from: URL): void {
    for (const [, address] of code.matchAll(LOCAL_IMPORT)) {
      const file = locate(this.context.disk, address, from);
      if (file) this.#loadFile(file, null);
    }
  }

  #loadFile(file: URL, reader: Tag | null): void {
    const { disk, findings } = this.context;
    const kind = reader?.name ?? 'script';
    if (!/^(prefab-copy|flow-script|dialogue-box|tile-map|script)$/.test(kind)) return;
    const isNew = !this.loaders.has(file.href);
    if (isNew) this.loaders.set(file.href, new Set());
    if (reader) this.loaders.get(file.href)?.add(reader);
    const bytes = isNew && !(kind === 'script' && LIBRARY.test(file.pathname)) && disk.read(file);
    if (!bytes) return;
    const warnings: string[] = [];
    try {
      if (kind === 'dialogue-box') for (const entry of readDialogue(bytes, warnings).keys()) this.entries.add(entry);
      else if (kind === 'prefab-copy' || kind === 'flow-script') this.#add(textOf(bytes, warnings), file);
      else {
        const code = textOf(bytes, []);
        this.words.add(code);
        this.#followImports(code, file);
      }
    } catch (error) {
      warnings.push(causeOf(error));
      this.complete = false;
    }
    for (const warning of warnings) findings.inFile(file, `${warning}.`);
  }
}
