import { declarationsOf } from '../../core/attributes/attribute.js';
import { idIn } from '../../core/elements/references.js';
import { descendantsOf, instanceRootOf } from './authored.js';
import type { Level } from './level.js';

/** HTML's own attributes that hold an id. */
const HTML_REFERENCES = /^(for|commandfor|popovertarget|aria-(labelledby|describedby|controls))$/;
/** Attributes that may hold a `#id` among other things. */
const MIXED = /^(material|texture|value|data-.*)$/;

export type Rewrite = readonly [holder: Element, name: string, value: string];

/** How a reference writes an id. */
export function referenceTo(id: string): string {
  return `#${idIn(id) === id ? id : CSS.escape(id)}`;
}

/** Whether an attribute of a kit tag takes an id or a selector. */
export function isReference({ localName }: Element, name: string): boolean {
  const declaration = declarationsOf(customElements.get(localName) ?? Object).get(name);
  return name !== 'material' && declaration?.parser.expected('').includes('selector') === true;
}

/** An attribute's value with its references to the id `from` changed to `to`. */
function renamed(holder: Element, { name, value }: Attr, from: string, to: string): string {
  const isHtml = HTML_REFERENCES.test(name);
  const takesId = isHtml || isReference(holder, name);
  if (takesId && value.trim() === from) return isHtml || idIn(to) === to ? to : referenceTo(to);
  const quote = (text: string): string =>
    text.replace(/[^\p{L}\p{N}_]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  const token = `${quote(referenceTo(from))}(?![\\p{L}\\p{M}\\p{N}_-])`;
  // An id such as "bad" also reads as a colour.
  const isSelector = takesId || name === 'material' || (MIXED.test(name) && !CSS.supports('color', `#${from}`));
  return value
    .replace(new RegExp(isSelector ? token : `(?<=['"])${token}`, 'gu'), () => referenceTo(to))
    .replace(new RegExp(`(?<=\\bget\\(\\s*['"])${quote(from)}(?=['"])`, 'gu'), () => to);
}

/** The attributes of `holders` that would change if `element` had the id `to`. */
function rewrites(holders: readonly Element[], element: Element, to: string): Rewrite[] {
  const from = element.id;
  const isTemplate = element instanceof HTMLTemplateElement;
  return holders.flatMap((holder) =>
    [...holder.attributes].flatMap((attribute): Rewrite[] => {
      const { name, value } = attribute;
      // A template's instances often have its id too.
      if (name === 'id' || (name === 'template') !== isTemplate) return [];
      const mentions = value.includes(from) || value.includes(referenceTo(from));
      const next = mentions ? renamed(holder, attribute, from, to) : value;
      return next === value ? [] : [[holder, name, next]];
    }),
  );
}

/** The element that has an id in the markup of the page, file or template that `root` is. */
function ownerIn(level: Level, root: Node, id: string, isTemplate?: boolean): Element | undefined {
  return [...(root as ParentNode).querySelectorAll(`#${CSS.escape(id)}`)].find(
    (other) =>
      !instanceRootOf(level.backend, other) &&
      (isTemplate === undefined || other instanceof HTMLTemplateElement === isTemplate),
  );
}

/** Another element in the same markup that already has this id. */
export function rivalFor(level: Level, element: Element, id: string): Element | undefined {
  const source = level.sourceOf(element);
  const rival = ownerIn(level, source.getRootNode(), id);
  return rival === source ? undefined : rival;
}

/** How the page, its templates and its loaded files must change to follow `element` to a new id. */
export function referencesAfterRename(level: Level, element: Element, to: string): Rewrite[] {
  const source = level.sourceOf(element);
  if (!source.id) return [];
  const [home, page] = [source.getRootNode(), level.backend.stage.getRootNode()];
  const hasOwn = (root: Node): boolean => !!ownerIn(level, root, source.id, source instanceof HTMLTemplateElement);
  const roots = [page, ...level.files.all.map(([, file]) => file.content)] as ParentNode[];
  const holders = roots.flatMap((root) => descendantsOf(root));
  return rewrites(holders, source, to).filter(([holder]) => {
    const root = holder.getRootNode();
    if (instanceRootOf(level.backend, holder) || level.sourceOf(holder) !== holder) return false;
    return root === home || (!hasOwn(root) && (home === page || !hasOwn(page)));
  });
}

/** Returns `wanted`, with a number appended if the tree that contains `near` already has that id. */
export function uniqueId(near: Node, wanted: string, alsoTaken: readonly string[] = []): string {
  const root = near.getRootNode() as ParentNode;
  const isTaken = (id: string): boolean => alsoTaken.includes(id) || root.querySelector(`#${CSS.escape(id)}`) !== null;
  let id = wanted;
  for (let count = 2; isTaken(id); count++) id = `${wanted.replace(/-\d+$/, '')}-${count}`;
  return id;
}

/** Gives new elements ids that are not yet used around `near`. The references among them follow. */
export function makeIdsUnique(elements: readonly Element[], near: Node): void {
  const named = elements.flatMap((root) => [root, ...root.querySelectorAll('[id]')]).filter(({ id }) => id);
  const holders = elements.flatMap((root) => descendantsOf(root, true));
  for (const element of named) {
    const others = named.filter((other) => other !== element).map(({ id }) => id);
    const id = uniqueId(near, element.id, others);
    if (id === element.id) continue;
    for (const [holder, name, value] of rewrites(holders, element, id)) holder.setAttribute(name, value);
    element.id = id;
  }
}
