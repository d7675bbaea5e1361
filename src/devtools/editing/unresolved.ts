import { checkMarkup } from '../../core/diagnostics/markup-checks.js';
import type { Problem } from '../../core/diagnostics/problems.js';
import { recordOf } from '../../core/elements/element-record.js';
import { resolve } from '../../core/elements/references.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Change } from './saver.js';

const MISSING_REFERENCE = /no (element|<template>) has that id/;
/** A file reports what is wrong with it only when it loads. */
const FILE_ATTRIBUTE = /^(src|texture|.*-map)$/;

const firstSeen = new WeakMap<Problem, string | null>();
/** The problems whose cause may have been edited away, and which the stage has not found again since. */
const closed = new WeakSet<Problem>();

function offendingValue({ element, attribute }: Problem): string | null {
  return attribute && element.getAttribute(attribute);
}

/** A stage never removes a problem from its list. This says whether one still holds. */
export function isUnresolved(problem: Problem): boolean {
  const { element, message } = problem;
  const value = offendingValue(problem);
  if (!firstSeen.has(problem)) firstSeen.set(problem, value);
  if (!element.isConnected || closed.has(problem) || firstSeen.get(problem) !== value) return false;
  return !(value && MISSING_REFERENCE.test(message) && resolve(element, value.trim()));
}

/** Closes the problems that edits may have cured, and has the stage look for them again. */
export class ProblemChecks {
  readonly #runtime: Runtime;
  #editedSinceStart = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { problems } = runtime;
    problems.list.forEach(isUnresolved);
    problems.onReport = (element, message) => {
      for (const problem of problems.list) {
        if (problem.message !== message || problem.element !== element) continue;
        closed.delete(problem);
        firstSeen.set(problem, offendingValue(problem));
      }
    };
  }

  afterEdit(changes: readonly Change[]): void {
    this.#editedSinceStart = true;
    const touched = new Set<unknown>();
    for (const change of changes) {
      touched.add(change.node).add(change.node.parentNode);
      if (change.kind === 'place') touched.add(change.from?.parent);
    }
    this.#checkAgain(({ element }) => touched.has(element));
  }

  /** The cure may have been anywhere, such as a variable that is now declared. The new run finds what is still wrong. */
  afterRestart(): void {
    if (this.#editedSinceStart) this.#checkAgain(() => true);
    this.#editedSinceStart = false;
  }

  #checkAgain(isDoubtful: (problem: Problem) => boolean): void {
    for (const problem of this.#runtime.problems.list.filter(isDoubtful).filter(isUnresolved)) {
      const { element, attribute, message } = problem;
      const record = recordOf(element);
      if (!record || element === this.#runtime.stage || MISSING_REFERENCE.test(message)) continue;
      if (FILE_ATTRIBUTE.test(attribute ?? '') && offendingValue(problem) !== null) continue;
      closed.add(problem);
      const value = offendingValue(problem);
      if (attribute && value !== null) record.element.attributeChangedCallback(attribute, null, value);
      checkMarkup(record.element, true);
      record.markBranch();
    }
  }
}
