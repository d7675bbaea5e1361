import { resolveTemplate } from '../../core/elements/references.js';
import type { PrefabCopy } from './prefab-copy.js';

export const MAX_NESTING = 32;
/**
 * Instantiation is refused if nested copies would exceed the element limit by this factor. Below that, what fits is
 * created.
 */
const REFUSAL_FACTOR = 4;

/** The number of elements in one instance of a template, including nested copies, as last counted. */
const measured = new WeakMap<HTMLTemplateElement, number>();

function ownSize(template: HTMLTemplateElement): number {
  return template.content.querySelectorAll('*').length + 1;
}

/**
 * Counts elements, including nested copies, from the markup alone. Cycles, files and parameterized names count as 0.
 */
function wholeSize(copy: PrefabCopy, template: HTMLTemplateElement, sizes: Map<Element, number>, depth = 0): number {
  if (sizes.has(template) || depth > 2 * MAX_NESTING) return sizes.get(template) ?? 0;
  sizes.set(template, 0);
  let size = ownSize(template);
  for (const inner of template.content.querySelectorAll('prefab-copy[template]:not([src], [disabled])')) {
    const source = resolveTemplate(copy, inner.getAttribute('template') ?? '');
    if (!(source instanceof HTMLTemplateElement)) continue;
    const instances = Number(inner.getAttribute('count') ?? 1) || 0;
    // A nested copy that is too large on its own is refused on its own, so it is not counted.
    if (instances * ownSize(source) <= copy.runtime.stage.elementLimit)
      size += instances * wholeSize(copy, source, sizes, depth + 1);
  }
  sizes.set(template, size);
  return size;
}

/** Whether this many instances of a template would take the stage past its element-limit. */
export function isTooLarge(copy: PrefabCopy, template: HTMLTemplateElement, instances: number): boolean {
  const { commitQueue, stage } = copy.runtime;
  const maxElements = REFUSAL_FACTOR * stage.elementLimit;
  if (commitQueue.expected + instances * ownSize(template) > stage.elementLimit) return true;
  if (instances * (measured.get(template) ?? Infinity) <= maxElements) return false;
  measured.set(template, wholeSize(copy, template, new Map()));
  return instances * (measured.get(template) ?? 0) > maxElements;
}
