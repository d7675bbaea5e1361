import type { Problem } from '../../core/diagnostics/problems.js';

const firstSeen = new WeakMap<Problem, unknown>();

function offendingValue({ element, attribute }: Problem): unknown {
  if (!attribute) return element.parentNode;
  // Adding `every` also resolves a missing `activator`.
  return element.getAttribute(attribute) ?? (attribute === 'activator' ? element.getAttribute('every') : null);
}

/** A stage never removes a problem. One counts as unresolved while its cause is unchanged since the first call. */
export function isUnresolved(problem: Problem): boolean {
  if (!firstSeen.has(problem)) firstSeen.set(problem, offendingValue(problem));
  return problem.element.isConnected && firstSeen.get(problem) === offendingValue(problem);
}
