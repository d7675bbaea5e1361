import type { Diagnostic } from '../../core/diagnostics/problems.js';
import { reference } from '../../core/elements/references.js';
import { describeMissingName, indexOfName } from '../animation/names.js';

/** Stands for every material that is not named. */
const THE_REST = '*';

export function isReference(text: string): boolean {
  return Boolean(reference().parse(text));
}

/** The pairs of a model's material and a reference, in text like "Leaves: #sway; Bark: #brick". */
export function pairsIn(text: string): [name: string, reference: string][] {
  // Split at the last colon: a name may contain colons, as Maya's do.
  return text
    .split(';')
    .filter((part) => part.trim())
    .map((part) => {
      const colon = part.lastIndexOf(':');
      return [part.slice(0, Math.max(0, colon)).trim() || THE_REST, part.slice(colon + 1).trim()];
    });
}

/**
 * Finds what a `material` attribute gives each of a model's materials.
 * @param names - The model's material names. Null for a shape, and undefined while its model is on its way.
 * @returns The reference for a material's name, if it has one.
 */
export function assignmentsIn(
  text: string,
  names: readonly string[] | null | undefined,
  report: (diagnostic: Diagnostic) => void,
): (name: string | undefined) => string | undefined {
  const assigned = new Map<string, string>();
  const fail = (cause: string): void => report({ attribute: 'material', value: text, text: cause });
  for (const [typed, target] of pairsIn(text)) {
    const index = names ? indexOfName(names, typed) : -1;
    if (!isReference(target))
      fail('expected the id of a <stage-material>, or pairs like "Leaves: #sway; Bark: #brick"; ignoring it.');
    else if (typed === THE_REST) assigned.set(THE_REST, target);
    else if (names && index >= 0) assigned.set(names[index], target);
    else if (names) fail(describeMissingName('material', typed, names));
    else if (names === null)
      fail('only a model has named materials; expected the id of a <stage-material>, like "#brick". Ignoring it.');
  }
  return (name) => assigned.get(name ?? THE_REST) ?? assigned.get(THE_REST);
}
