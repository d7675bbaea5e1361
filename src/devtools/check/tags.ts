import { htmlTagNames } from 'html-tag-names';
import { nearMiss } from '../../core/diagnostics/suggest.js';
import { NOT_COSMETIC } from '../../core/elements/commit-queue.js';
import type { KitElement } from '../../core/elements/element.js';
import { BodyElement } from '../../features/bodies/body-element.js';
import { RigidBody } from '../../features/bodies/rigid-body.js';
import type { Tag } from './markup.js';
import type { Page } from './page.js';

const HTML_TAGS = new Set([...htmlTagNames, 'selectedcontent']);

/** The known name that `typed` is a likely typo of, or else the only one or two that share a word with it. */
export function suggestions(typed: string, known: readonly string[]): string[] {
  const near = nearMiss(typed, known);
  if (near) return [near];
  const words = typed.split('-').filter((word) => word.length > 2);
  const sharing = known.filter((name) => name.split('-').some((word) => words.includes(word)));
  return sharing.length > 2 ? [] : sharing;
}

function checkUnknown(page: Page, tag: Tag): void {
  const { vocabulary, findings } = page.context;
  if (tag.foreign || HTML_TAGS.has(tag.name) || page.words.quotes(tag.name)) return;
  const known = [...vocabulary.classes.keys()];
  // Outside a stage, an unknown tag may be the page's own element.
  if (!nearMiss(tag.name, known) && !tag.closestAncestor(({ name }) => vocabulary.classes.has(name))) return;
  const meant = suggestions(tag.name, known);
  const hint = meant.length ? ` (did you mean <${meant.join('> or <')}>?)` : ', and no script of the page names it';
  findings.add(tag, `there is no such tag${hint}.`);
}

/** Thrown when a lookup reaches a template, the top of a file or a custom tag, whose ancestors are unknown. */
class UnknownAncestor extends Error {}

/** A minimal mock of an element, enough to call its class's `missingParent()`. */
function mockElement(page: Page, tag: Tag | null): KitElement | null {
  const { classes } = page.context.vocabulary;
  if (!tag || tag.name === 'template' || (tag.name.includes('-') && !classes.has(tag.name)))
    throw new UnknownAncestor();
  const nearest = (test: (element: KitElement) => boolean): KitElement | null => {
    for (let at = tag; at.name !== 'hybrid-stage'; at = at.parent as Tag) {
      const above = mockElement(page, at.parent);
      if (above && test(above)) return above;
    }
    return null;
  };
  const type = classes.get(tag.name);
  return Object.create(type ? (type.prototype as object) : null, {
    localName: { value: tag.name },
    parentElement: { get: () => mockElement(page, tag.parent) },
    kitParent: { get: () => nearest(({ localName }) => classes.has(localName)) },
    sceneNode: { get: () => ({ carrier: { element: nearest((above) => above instanceof RigidBody) } }) },
    closest: { value: (name: string) => nearest(({ localName }) => localName === name) },
  }) as KitElement;
}

function missingParentOf(page: Page, tag: Tag): string | null {
  const type = page.context.vocabulary.classes.get(tag.name) as unknown as typeof KitElement;
  if (tag.name === 'hybrid-stage' || type.standalone) return null;
  const inside = tag.closestAncestor(({ name }) => name === 'hybrid-stage' || name === 'template');
  if (!inside && page.complete && !page.loaders.has(tag.file.href)) return 'a <hybrid-stage>';
  try {
    return mockElement(page, tag)?.['missingParent']() ?? null;
  } catch (error) {
    if (error instanceof UnknownAncestor) return null;
    throw error;
  }
}

function isCosmeticBody(page: Page, tag: Tag): boolean {
  const { prototype } = page.context.vocabulary.classes.get(tag.name) as unknown as typeof KitElement;
  if (!(prototype instanceof BodyElement || tag.name === 'trigger-zone')) return false;
  const nearest = tag.closestAncestor((above) => above.name === 'template' || above.is('cosmetic'));
  return tag.is('cosmetic') || (nearest !== null && nearest.name !== 'template');
}

/** A template that is left open swallows the end tags of all that is around it. */
function endsInOpenTemplate({ children }: Tag): boolean {
  for (let last = children.at(-1); last && last.end !== 'tag'; last = last.children.at(-1))
    if (last.name === 'template') return true;
  return false;
}

function checkEnd({ context: { findings } }: Page, tag: Tag): void {
  const { misspeltEnd } = tag;
  const end = `</${tag.name}>`;
  if (tag.end === 'slash') findings.add(tag, `HTML ignores the "/" in a self-closing tag; end it with ${end}.`);
  else if (misspeltEnd)
    findings.inFile(tag.file, `</${misspeltEnd.value}> ends nothing (did you mean ${end}?).`, misspeltEnd);
  else if (tag.end === 'none' && !endsInOpenTemplate(tag)) findings.add(tag, `it has no end tag; end it with ${end}.`);
}

/** Reports unknown tags, missing end tags, and tags in the wrong parent. */
export function checkTag(page: Page, tag: Tag): void {
  const { vocabulary, findings } = page.context;
  if (tag.name === 'template') return checkEnd(page, tag);
  if (!vocabulary.classes.has(tag.name)) return checkUnknown(page, tag);
  checkEnd(page, tag);
  // Inside an unclosed tag, the parents are not the ones that the author meant.
  if (tag.parent?.name.includes('-') && tag.parent.end !== 'tag') return;
  if (isCosmeticBody(page, tag)) findings.add(tag, NOT_COSMETIC);
  const needed = missingParentOf(page, tag);
  if (needed) findings.add(tag, `must be inside ${needed}.`);
}
