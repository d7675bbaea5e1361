import { resolveTemplate } from '../../core/elements/references.js';
import type { PrefabCopy } from './prefab-copy.js';

export const MAX_NESTING = 32;
/** A stamp whose nested copies would come to so many times the limit is not begun. Below that, what fits is stamped. */
const HOPELESS = 4;

/** The elements in one stamp of a template with its nested copies, as last counted. */
const measured = new WeakMap<HTMLTemplateElement, number>();

function ownSize(template: HTMLTemplateElement): number {
  return template.content.querySelectorAll('*').length + 1;
}

/** As far as the markup shows: a cycle, a file and a name with a parameter in it count for nothing. */
function wholeSize(copy: PrefabCopy, template: HTMLTemplateElement, sizes: Map<Element, number>, depth = 0): number {
  if (sizes.has(template) || depth > 2 * MAX_NESTING) return sizes.get(template) ?? 0;
  sizes.set(template, 0);
  let size = ownSize(template);
  for (const inner of template.content.querySelectorAll('prefab-copy[template]:not([src], [disabled])')) {
    const source = resolveTemplate(copy, inner.getAttribute('template') ?? '');
    if (!(source instanceof HTMLTemplateElement)) continue;
    const stamps = Number(inner.getAttribute('count') ?? 1) || 0;
    // One that is too large by itself is refused by itself.
    if (stamps * ownSize(source) <= copy.runtime.stage.elementLimit)
      size += stamps * wholeSize(copy, source, sizes, depth + 1);
  }
  sizes.set(template, size);
  return size;
}

/** Whether so many stamps of a template would take the stage past its element-limit. */
export function isTooLarge(copy: PrefabCopy, template: HTMLTemplateElement, stamps: number): boolean {
  const { commitQueue, stage } = copy.runtime;
  const most = HOPELESS * stage.elementLimit;
  if (commitQueue.expected + stamps * ownSize(template) > stage.elementLimit) return true;
  if (stamps * (measured.get(template) ?? Infinity) <= most) return false;
  measured.set(template, wholeSize(copy, template, new Map()));
  return stamps * (measured.get(template) ?? 0) > most;
}
