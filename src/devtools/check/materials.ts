import { isReference, pairsIn } from '../../features/materials/assignments.js';
import type { Page } from './page.js';

/** The error for a reference that must name one of some tags, if it cannot. */
function targetError({ complete, index }: Page, target: string, tags: readonly string[]): string | undefined {
  if (!complete || target.includes('{')) return undefined;
  const found = index.find(target);
  if (!found.length) return index.referenceError(target);
  if (found.some(({ name }) => tags.includes(name))) return undefined;
  return `expected a <${tags.join('> or a <')}>, but that is a <${found[0].name}>.`;
}

/** The error for the text of a `material` attribute, if it has one. */
export function materialError(page: Page, text: string): string | undefined {
  const errors = pairsIn(text).map(([, target]) =>
    target.includes('{') || isReference(target)
      ? targetError(page, target, ['stage-material'])
      : 'expected the id of a <stage-material>, or pairs like "Leaves: #sway; Bark: #brick".',
  );
  return errors.find(Boolean);
}

/** The error for an image that is given as the id of a canvas or a video, if it has one. */
export function pageImageError(page: Page, text: string): string | undefined {
  return /^#[\p{L}\p{N}_-]+$/u.test(text) ? targetError(page, text, ['canvas', 'video']) : undefined;
}
