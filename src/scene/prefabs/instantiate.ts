import { ancestorOf } from '../../core/elements/tree.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { ONE, ZERO } from '../../math/vector.js';
import { isTooLarge, MAX_NESTING } from './instance-limits.js';
import type { PrefabCopy } from './prefab-copy.js';
import { offsetOf, instanceCount, type InstanceContent, type PrefabRecipe } from './recipe.js';
import { instantiate, type Parameters } from './template.js';

function labelOf({ src, template }: PrefabRecipe): string {
  return [src?.split('/').at(-1), template].filter(Boolean).join(' ') || '<template>';
}

/** An error message if instantiating a source in `copy` would form a cycle or nest too deeply. */
function nestingError(copy: PrefabCopy, { recipe, source, parameters }: InstanceContent): string | undefined {
  const type = copy.constructor as typeof PrefabCopy;
  const chain = [labelOf(recipe)];
  for (let above = ancestorOf(copy, type); above; above = ancestorOf(above, type)) {
    const outer = above.prefabContent.content;
    if (!outer?.source) continue;
    chain.unshift(labelOf(outer.recipe));
    if (outer.source === source && sameData(outer.parameters, parameters))
      return `these prefabs form a cycle: ${chain.join(' → ')}`;
  }
  return chain.length > MAX_NESTING ? `prefabs nest more than ${MAX_NESTING} deep: ${chain.join(' → ')}` : undefined;
}

function sizeError(copy: PrefabCopy, template: HTMLTemplateElement, instances: number): string | undefined {
  return isTooLarge(copy, template, instances)
    ? `that would be more than ${copy.runtime.stage.elementLimit} elements, the stage's element-limit`
    : undefined;
}

/** Empty content, for a source that is missing. */
export function emptyContent(recipe: PrefabRecipe, parameters: Parameters): InstanceContent {
  return { recipe, parameters, asked: new Set(), source: null, nodes: [] };
}

/**
 * Instantiates a copy's content. With `count` or `grid`, each instance gets its own `<prefab-copy>` to scope ids and
 * variables.
 */
export function instantiateContent(
  copy: PrefabCopy,
  empty: InstanceContent,
  template: HTMLTemplateElement,
): InstanceContent {
  const { recipe, parameters } = empty;
  const source = recipe.src ? `${new URL(recipe.src, copy.baseURI).href} ${recipe.template}` : template;
  const attribute = recipe.src ? 'src' : 'template';
  const report = (text: string): void =>
    copy.elementRecord.report({ attribute, value: recipe[attribute] ?? undefined, text: `${text}; leaving it out.` });
  const instances = instanceCount(recipe);
  const error = nestingError(copy, { ...empty, source }) ?? sizeError(copy, template, instances);
  if (error) {
    report(error);
    return empty;
  }

  const asked = new Set<string>();
  const notes = { asked: (name: string) => void asked.add(name), refused: report };
  if (recipe.count === null && !recipe.grid) {
    const { childNodes } = instantiate(template, { index: '0', ...parameters }, notes);
    return { ...empty, asked, source, nodes: [...childNodes] };
  }
  const layout = recipe.grid && recipe.spacing === ZERO ? { ...recipe, spacing: ONE } : recipe;
  const nodes = Array.from({ length: instances }, (_, index) => {
    const cell = template.content.ownerDocument.createElement('prefab-copy');
    cell.setAttribute('position', offsetOf(layout, index).join(' '));
    cell.dataset.index = String(index);
    cell.append(instantiate(template, { ...parameters, index: String(index) }, notes));
    return cell;
  });
  return { ...empty, asked, source, nodes };
}
