import { declarationsOf } from '../../../core/attributes/attribute.js';
import { vector } from '../../../core/attributes/parsers.js';
import { recordOf } from '../../../core/elements/element-record.js';
import type { KitElement } from '../../../core/elements/element.js';
import { Hasher } from '../../../core/snapshots/hash.js';
import { canonicalText, cellAt, describe, visitBranch, type Description } from '../../files/description.js';
import type { SaveFile } from '../file.js';
import { saveHintsOf, type SaveHints } from '../hints.js';
import { formerParentOf } from '../origins.js';
import { Removals, type Removed } from '../removals.js';

/** Attributes that affect only appearance, accessibility or enabled state, and so not an element's identity. */
const INCIDENTAL = /^(disabled|class|style|title|lang|dir|slot|part|role|aria-.*|data-v-.*)$/;
const PLACE = ['position', 'at'];

/** An element of a save or of the page, reduced to what matching needs. Its children are those that it started with. */
export class Outline<Key = unknown> {
  /** The element's number in the save, or the element itself. */
  readonly key: Key;
  readonly tag: string;
  readonly attributes: Description['attributes'];
  readonly children: Outline<Key>[] = [];
  /** True if the page had removed the element during play. */
  removed = false;
  cell: string | undefined;
  /**
   * True if it has starting values that the save is too old to record, so equal traits do not prove that it is
   * identical.
   */
  uncertain = false;
  readonly #initial: Description['initial'];
  #traits: ReadonlyMap<string, string> | undefined;
  readonly #digests = new Map<boolean, string>();

  constructor(key: Key, { tag, attributes, initial, cell }: Description) {
    this.key = key;
    this.tag = tag;
    this.attributes = attributes;
    this.cell = cell;
    this.#initial = initial;
  }

  get id(): string {
    return (this.#initial?.has('id') ? this.#initial : this.attributes).get('id') ?? '';
  }

  /** The element's class; undefined for ordinary HTML. */
  get type(): typeof KitElement | undefined {
    const type = customElements.get(this.tag);
    return type && 'spatial' in type ? (type as typeof KitElement) : undefined;
  }

  get hints(): SaveHints {
    return saveHintsOf(this.type);
  }

  /** Whether its children are instantiated from a template or a file, and so depend on the game's progress. */
  get instantiates(): boolean {
    const { instantiates } = this.hints;
    return instantiates === 'always' || (instantiates === 'from-src' && this.traits.has('src'));
  }

  /** The starting values as canonical text, whether set by attributes or properties. Defaults are left out. */
  get traits(): ReadonlyMap<string, string> {
    if (this.#traits) return this.#traits;
    const declarations = declarationsOf(this.type ?? Object);
    const traits = new Map<string, string>();
    for (const [name, text] of this.attributes) {
      const declaration = declarations.get(name);
      const value = declaration ? canonicalText(declaration.parser.parse(text) ?? declaration.initial) : text;
      if (!declaration || (!declaration.setting && value !== canonicalText(declaration.initial)))
        traits.set(name, value);
    }
    for (const [name, text] of this.#initial ?? []) {
      if (text === null) traits.delete(name);
      else traits.set(name, text);
    }
    // A <hud-panel> has a tabindex only on a screen where it scrolls.
    for (const name of ['id', 'tabindex']) traits.delete(name);
    return (this.#traits = traits);
  }

  /** The starting position, as text. */
  get place(): string {
    return PLACE.map((name) => this.traits.get(name) ?? '').join();
  }

  /** The traits that affect the simulation, other than the position. */
  get behaviour(): [name: string, value: string][] {
    const declarations = declarationsOf(this.type ?? Object);
    return [...this.traits].filter(
      ([name]) => !PLACE.includes(name) && !INCIDENTAL.test(name) && !declarations.get(name)?.cosmetic,
    );
  }

  /** The authored children that affect the simulation. */
  get parts(): Outline<Key>[] {
    return this.instantiates ? [] : this.children.filter(({ type }) => type && !type.cosmetic);
  }

  /**
   * A checksum of its traits and descendants. Without `withCosmetics`, it ignores cosmetics and the children's order.
   */
  digest(withCosmetics: boolean): string {
    let digest = this.#digests.get(withCosmetics);
    if (digest) return digest;
    if (withCosmetics) {
      const inside = this.instantiates ? [] : this.children.map((child) => [child.id, child.digest(true)]);
      digest = checksum([this.tag, this.traits, inside]);
    } else digest = checksum([this.place, this.digestAnywhere()]);
    this.#digests.set(withCosmetics, digest);
    return digest;
  }

  /** Like `digest(false)`, but ignores the element's own position. */
  digestAnywhere(): string {
    return checksum([this.tag, new Map(this.behaviour), this.parts.map((part) => part.id + part.digest(false)).sort()]);
  }
}

function checksum(data: unknown): string {
  const hasher = new Hasher([]);
  hasher.add(data);
  return hasher.toString();
}

/** A save from before revision 2 has no cells, so on both sides they are derived from the parent's attributes. */
function deriveCell(outline: Outline, parent: Outline | undefined): void {
  const index = outline.attributes.get('data-index');
  if (index === undefined || outline.tag !== 'prefab-copy' || parent?.tag !== 'prefab-copy') return;
  const grid = vector({ fill: true, positive: true }).parse(parent.attributes.get('grid') ?? '') ?? null;
  if (grid || parent.attributes.has('count')) outline.cell = cellAt(Number(index), grid);
}

/** The outlines of a save's elements, by number. */
export function outlineSave({ elements, revision }: SaveFile): Outline<number>[] {
  const outlines: Outline<number>[] = [];
  elements.forEach((entry, number) => {
    const outline = new Outline(number, entry);
    const parent = entry.parent === null ? undefined : outlines[entry.parent];
    outline.removed = Boolean(entry.removed || parent?.removed);
    if (!revision) deriveCell(outline, parent);
    outlines.push(outline);
  });
  elements.forEach(({ parent, movedFrom }, number) => {
    if (parent !== null) outlines[movedFrom ?? parent].children.push(outlines[number]);
  });
  return outlines;
}

/** The outlines of a stage and its elements, with only what `file` would have recorded of them. */
export function outlinePage(stage: Element, file?: SaveFile): Map<Element, Outline<Element>> {
  const outlines = new Map<Element, Outline<Element>>();
  const originalParents = new Map<Outline<Element>, Element>();
  visitBranch(stage, null, (element, parentElement) => {
    const description = describe(element, parentElement);
    const parent = parentElement ? outlines.get(parentElement) : undefined;
    const old = file !== undefined && !file.revision;
    const outline = new Outline(element, old ? { ...description, initial: undefined, cell: undefined } : description);
    if (old) deriveCell(outline, parent);
    outline.uncertain = old && description.initial !== undefined;
    if (parentElement) originalParents.set(outline, formerParentOf(element, parentElement) ?? parentElement);
    outlines.set(element, outline);
  });
  for (const [outline, parentElement] of originalParents) outlines.get(parentElement)?.children.push(outline);
  return outlines;
}

/** The outlines of the children that the page has removed from an element. */
export function outlineRemoved(parent: Element): Outline[] {
  const outlineOf = ({ description, children }: Removed): Outline => {
    const outline = new Outline<unknown>(null, description);
    outline.children.push(...children.map(outlineOf));
    return outline;
  };
  return recordOf(parent)?.runtime?.existing(Removals)?.from(parent).map(outlineOf) ?? [];
}
