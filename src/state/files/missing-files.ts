import { FailedFiles } from '../../assets/cache/failed-files.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { isShapeSource } from '../../scene/shapes/shape-source.js';
import { saveHintsOf } from '../saves/hints.js';

/** Whether the game is incomplete without the element's file, such as a level, a script or a floor. */
function isEssential(element: Element): boolean {
  if (saveHintsOf(element.constructor).needsFile) return true;
  if (!isShapeSource(element)) return false;
  const body = bodyOf(element) ?? bodyOf(element.sceneNode.carrier?.element ?? null);
  const desc = body?.owner.breakable ? null : body?.owner.desc();
  return (desc?.kind === 'fixed' || desc?.kind === 'kinematic') && !desc.sensor;
}

/**
 * Describes an essential file that could not be loaded, if there is one. Saving and loading are then refused.
 * @param wasEmpty - Whether the saved game had nothing inside an element either.
 */
export function missingFile(runtime: Runtime, wasEmpty?: (element: Element) => boolean): string | null {
  for (const { element, attribute, address, failure } of runtime.existing(FailedFiles)?.slots ?? []) {
    if (failure === null || attribute !== 'src' || !element.elementRecord.wanted || !isEssential(element)) continue;
    if (saveHintsOf(element.constructor).instantiates && wasEmpty?.(element)) continue;
    return `${tagOf(element)} could not load "${address}" (${failure})`;
  }
  return null;
}
