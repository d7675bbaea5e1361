import { AttributeAction, isTraversal, parse, SelectorType, type Selector } from 'css-what';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { idIn } from '../../core/elements/references.js';
import { isSelector } from './css.js';
import type { Tag } from './markup.js';
import type { Words } from './words.js';

type Kind = 'id' | 'class' | 'tag';
type SimpleSelector = readonly [kind: Kind, name: string];

const SIGNS = { id: '#', class: '.', tag: '' };

function simpleSelectorOf(part: Selector): SimpleSelector[] {
  if (part.type === SelectorType.Tag) return [['tag', part.name.toLowerCase()]];
  if (part.type !== SelectorType.Attribute) return [];
  if (part.name === 'id' && part.action === AttributeAction.Equals) return [['id', part.value]];
  return part.name === 'class' && part.action === AttributeAction.Element ? [['class', part.value]] : [];
}

function simpleSelectorsFor(tag: Tag): SimpleSelector[] {
  const classes = tag.get('class').split(/\s+/);
  return [['tag', tag.name], ['id', tag.get('id')], ...classes.map((name): SimpleSelector => ['class', name])];
}

/** Turns a name like `door-{index}` into a pattern that matches every name an instance could have. */
function patternOf(name: string): RegExp {
  const known = name.split(/\{[^}]*\}/).map((part) => part.replace(/[^\p{L}\p{N}]/gu, '[^]'));
  return new RegExp(`^${known.join('[^]*')}$`, 'u');
}

/**
 * Finds tags by id, class and tag name alone. Nesting is not known until templates are instantiated, so this returns
 * everything that a reference might match, and reports a reference only if it cannot match anything.
 */
export class TagIndex {
  readonly #tags: readonly Tag[];
  readonly #words: Words;
  readonly #named: Record<Kind, Map<string, Tag[]>> = { id: new Map(), class: new Map(), tag: new Map() };
  readonly #patterns: [Kind, RegExp, Tag][] = [];

  constructor(tags: readonly Tag[], words: Words) {
    this.#tags = tags;
    this.#words = words;
    for (const tag of tags) {
      for (const [kind, written] of simpleSelectorsFor(tag)) {
        const [name, named] = [written.normalize(), this.#named[kind]];
        if (name.includes('{')) this.#patterns.push([kind, patternOf(name), tag]);
        else if (name && !named.get(name)?.push(tag)) named.set(name, [tag]);
      }
    }
  }

  named(tag: string): readonly Tag[] {
    return this.#named.tag.get(tag) ?? [];
  }

  /** The tags that a reference might match. */
  find(reference: string): readonly Tag[] {
    const id = idIn(reference);
    if (id !== undefined) {
      const found = this.#with(['id', id]);
      return found.length || id !== reference ? found : this.named(id.toLowerCase());
    }
    if (!isSelector(reference)) return [];
    return parse(reference).flatMap((parts) => {
      const [first = this.#tags, ...others] = parts
        .slice(parts.findLastIndex(isTraversal) + 1)
        .flatMap(simpleSelectorOf)
        .map((selector) => this.#with(selector));
      return others.map((tags) => new Set(tags)).reduce((left, kept) => left.filter((tag) => kept.has(tag)), first);
    });
  }

  /** Why a reference cannot match anything, or undefined if it might. */
  referenceError(reference: string): string | undefined {
    const id = idIn(reference);
    if (id === reference && this.#exists(['tag', id.toLowerCase()])) return undefined;
    const selectors: SimpleSelector[] =
      id === undefined ? parse(reference).flat().flatMap(simpleSelectorOf) : [['id', id]];
    const missing = selectors.find((selector) => !this.#exists(selector));
    if (!missing) return undefined;
    const [kind, name] = missing;
    const asOther = (['id', 'class'] as const).find((other) => this.#named[other].has(name));
    const near = [...this.#named[kind].keys(), ...(id === reference ? this.#named.tag.keys() : [])];
    const hint = asOther ? ` (did you mean "${SIGNS[asOther]}${name}"?)` : didYouMean(name, near);
    return `no element has the ${kind} "${name}"${hint}.`;
  }

  #with([kind, name]: SimpleSelector): readonly Tag[] {
    const named = this.#named[kind].get(name.normalize()) ?? [];
    const made = this.#patterns.filter(([other, pattern]) => other === kind && pattern.test(name));
    return made.length ? [...named, ...made.map(([, , tag]) => tag)] : named;
  }

  #exists(selector: SimpleSelector): boolean {
    // Spawners and tile maps create <prefab-copy> elements at run time.
    return this.#with(selector).length > 0 || this.#words.quotes(selector[1]) || selector.join() === 'tag,prefab-copy';
  }
}
