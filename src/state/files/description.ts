import { declarationsOf } from '../../core/attributes/attribute.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { recordOf } from '../../core/elements/element-record.js';
import type { KitElement } from '../../core/elements/element.js';
import { sameData } from '../../core/snapshots/same-data.js';
import type { Vector } from '../../math/vector.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { gridCellOf } from '../../scene/prefabs/recipe.js';
import { indexedAttributesOf } from '../../scene/prefabs/template.js';
import { rewrittenAttributesOf } from '../saves/origins.js';

/** What a save records about an element in order to find it again in another visit, or in an edited page. */
export interface Description {
  readonly tag: string;
  /** Excludes the page's settings, which may contain credentials. */
  readonly attributes: ReadonlyMap<string, string>;
  /**
   * Starting values that the attributes do not show: properties set before the start, attributes since rewritten, and
   * attributes as their template has them before `{index}` is filled in. Null stands for the default.
   */
  readonly initial?: ReadonlyMap<string, string | null>;
  /** For one instance of a copy with `count` or `grid`: its cell in the grid, as "x y z". */
  readonly cell?: string;
}

/** Equal values give equal text, however they were written. */
export function canonicalText(value: unknown): string {
  if (typeof value === 'string') return value;
  return JSON.stringify(value, (_, part: unknown) => (part instanceof Element ? tagOf(part) : part));
}

/** An instance's cell as text. Without a grid, instances form one row. */
export function cellAt(index: number, grid: Vector | null): string {
  return (grid ? gridCellOf(grid, index) : [index, 0, 0]).join(' ');
}

function cellOf(element: KitElement, parent: Element | null): string | undefined {
  const { index } = element.dataset;
  const recipe = parent instanceof PrefabCopy ? parent.prefabContent.content?.recipe : undefined;
  if (index === undefined || !recipe || (recipe.count === null && !recipe.grid)) return undefined;
  return element instanceof PrefabCopy ? cellAt(Number(index), recipe.grid) : undefined;
}

function initialValuesOf(element: KitElement): Description['initial'] {
  const initial = rewrittenAttributesOf(element);
  for (const [declaration, value] of element.elementRecord.properties.origins ?? [])
    initial.set(declaration.name, sameData(value, declaration.initial) ? null : canonicalText(value));
  for (const [name, text] of indexedAttributesOf(element) ?? []) initial.set(name, text);
  return initial.size ? initial : undefined;
}

function isRecorded(element: KitElement | undefined, name: string): boolean {
  // Ordinary HTML may contain what a player has typed, so record only enough to match it again.
  if (!element) return name === 'id' || name === 'class';
  return !declarationsOf(element.constructor).get(name)?.setting;
}

/** @param parent - The nearest kit ancestor. */
export function describe(element: Element, parent: Element | null): Description {
  const kit = recordOf(element)?.element;
  const names = element.getAttributeNames().filter((name) => isRecorded(kit, name));
  const attributes = new Map(names.map((name) => [name, element.getAttribute(name) ?? '']));
  return { tag: element.localName, attributes, initial: kit && initialValuesOf(kit), cell: kit && cellOf(kit, parent) };
}

/**
 * Visits an element and its descendants, each with its nearest kit ancestor. Skips the kit's own shadow roots, and
 * cosmetic branches.
 */
export function visitBranch(
  element: Element,
  parent: Element | null,
  visit: (element: Element, parent: Element | null) => void,
): void {
  const kit = recordOf(element)?.element;
  visit(element, parent);
  for (const child of [...((!kit && element.shadowRoot?.children) || []), ...element.children])
    if (!recordOf(child)?.element.startsCosmeticBranch) visitBranch(child, kit ?? parent, visit);
}
