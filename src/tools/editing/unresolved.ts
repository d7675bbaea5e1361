import type { Problem } from '../../core/problems.js';

const firstSeen = new WeakMap<Problem, unknown>();

function offendingValue({ element, attribute }: Problem): unknown {
  if (!attribute) return element.parentNode;
  // A timer does in place of an activator.
  return element.getAttribute(attribute) ?? (attribute === 'activator' ? element.getAttribute('every') : null);
}

/** A stage never drops a problem. This tells whether what it blames is still as it was when this was first asked. */
export function isUnresolved(problem: Problem): boolean {
  if (!firstSeen.has(problem)) firstSeen.set(problem, offendingValue(problem));
  return problem.element.isConnected && firstSeen.get(problem) === offendingValue(problem);
}
