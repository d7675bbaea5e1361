import { Expression } from '../../expressions/expression.js';
import { FlowNode } from '../../features/scripting/flow-node.js';
import type { Tag } from './markup.js';
import type { Page } from './page.js';

const ENTRIES = new Set(['flow-on', 'flow-start']);

function nodeClassOf(page: Page, tag: Tag): typeof FlowNode | null {
  const type = page.context.vocabulary.classes.get(tag.name);
  return type?.prototype instanceof FlowNode ? (type as typeof FlowNode) : null;
}

/**
 * The value of a constant test, or undefined if it depends on the game. A `<flow-else>` with no test is always true.
 */
function constantTest(tag: Tag): boolean | undefined {
  if (!tag.get('test')) return tag.name === 'flow-else' ? true : undefined;
  const varies = (): never => {
    throw new Error('It depends on the game.');
  };
  try {
    return Boolean(Expression.of(tag.get('test')).evaluate({ read: varies, call: varies }));
  } catch {
    return undefined;
  }
}

function elseError(parent: Tag, before: Tag | undefined): string | undefined {
  if (before?.name !== 'flow-if' && before?.name !== 'flow-else')
    return parent.name === 'flow-if' ? undefined : 'it must come right after a <flow-if> or another <flow-else>';
  return constantTest(before) && !before.is('disabled')
    ? `the <${before.name}> in line ${before.place.line} always runs in its place`
    : undefined;
}

/** The nodes that are unreachable within their parent. Only the first of each consecutive group has a reason. */
export function deadEnds(page: Page): Map<Tag, string | null> {
  const dead = new Map<Tag, string | null>();
  for (const parent of page.tags) {
    const type = nodeClassOf(page, parent);
    const isBranching = parent.name === 'flow-if' || parent.name === 'flow-while' || parent.name === 'flow-else';
    let cause: string | null | undefined;
    if (type && !type.block && !ENTRIES.has(parent.name) && parent.end === 'tag')
      cause = `a <${parent.name}> does not run what is inside it; move its end tag up`;
    else if (isBranching && constantTest(parent) === false) cause = `the test in line ${parent.place.line} never holds`;
    for (const [i, child] of parent.children.entries()) {
      if (!nodeClassOf(page, child) || child.is('disabled')) continue;
      if (cause !== undefined && !(child.name === 'flow-else' && parent.name === 'flow-if')) {
        dead.set(child, cause);
        cause = null;
      } else if (child.name === 'flow-else') {
        const error = elseError(parent, parent.children[i - 1]);
        if (error) dead.set(child, error);
      } else if (child.name === 'flow-while' && constantTest(child) && !/^flow-(all|any|script)$/.test(parent.name)) {
        cause = `the <flow-while> in line ${child.place.line} never ends; put the two in a <flow-all>`;
      }
    }
  }
  return dead;
}
