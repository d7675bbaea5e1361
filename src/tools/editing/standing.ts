import type { Problem } from '../../core/problems.js';

const causes = new WeakMap<Problem, unknown>();

function causeOf({ element, attribute }: Problem): unknown {
  if (!attribute) return element.parentNode;
  // A timer does in place of an activator.
  return element.getAttribute(attribute) ?? (attribute === 'activator' ? element.getAttribute('every') : null);
}

/** A stage never drops a problem. This tells whether what it blames is still as it was when this was first asked. */
export function isStanding(problem: Problem): boolean {
  if (!causes.has(problem)) causes.set(problem, causeOf(problem));
  return problem.element.isConnected && causes.get(problem) === causeOf(problem);
}
