import { Properties } from '../attributes/properties.js';
import type { Diagnostic } from '../diagnostics/problems.js';
import type { Runtime } from '../runtime/runtime.js';
import type { KitElement } from './element.js';
import { walk } from './tree.js';

export function recordOf(element: unknown): ElementRecord | undefined {
  const record = (element as Partial<KitElement> | null)?.elementRecord;
  return record instanceof ElementRecord ? record : undefined;
}

/** The engine's record of one element: where the page has put it, and what the last commit saw. */
export class ElementRecord {
  readonly element: KitElement;
  readonly properties = new Properties(this);
  /** The stage that the element is in now. */
  host: Runtime | null = null;
  /** The stage that it was in at the last commit. */
  runtime: Runtime | null = null;
  /** The nearest kit element around it at the last commit. */
  parent: KitElement | null = null;
  /** True between `onEnable` and `onDisable`: in a stage, and neither it nor an ancestor is disabled or despawned. */
  active = false;
  /** True if it was added while the stage was at its `element-limit`, or cannot be in its cosmetic branch. */
  refused = false;
  /** True if it or an ancestor had the `cosmetic` attribute at the last commit. */
  inCosmeticBranch = false;
  /** The attributes changed since the last commit. */
  changes: Set<string> | null = null;
  #gone = false;
  #diagnostics: Diagnostic[] | null = null;
  #internals: ElementInternals | null = null;

  constructor(element: KitElement) {
    this.element = element;
  }

  /** True if it has been despawned. */
  get gone(): boolean {
    return this.#gone;
  }

  set gone(gone: boolean) {
    if (gone === this.#gone) return;
    this.#gone = gone;
    this.setState('gone', gone);
    this.host?.commitQueue.altered.add(this);
    this.markBranch();
  }

  /** True if it is no part of the simulation, by its class or by the `cosmetic` attribute. */
  get cosmetic(): boolean {
    return this.inCosmeticBranch || (this.element.constructor as typeof KitElement).cosmetic;
  }

  /** True if it takes part in this step. A cosmetic branch is not rolled back, so it sits out the repeated steps. */
  get advances(): boolean {
    return this.active && !(this.inCosmeticBranch && this.runtime?.rollingBack);
  }

  /** True if it is active and will stay so at the next commit. */
  get present(): boolean {
    if (!this.active || this.host !== this.runtime) return false;
    return !this.runtime?.commitQueue.isMarked(this) || this.wanted;
  }

  /** Whether the element should be in the game, according to the current DOM. */
  get wanted(): boolean {
    for (let at: KitElement | null = this.element; at; at = at.kitParent) {
      if (at.disabled || at.elementRecord.gone || at.elementRecord.refused) return false;
      if (at === this.host?.stage) break;
    }
    return this.host !== null;
  }

  /** Makes the next commit check again whether this element and its descendants are in the game. */
  markBranch(): void {
    const commitQueue = this.host?.commitQueue;
    if (!commitQueue) return;
    commitQueue.mark(this);
    walk(this.element, (element) => {
      const record = recordOf(element);
      if (record?.host === this.host) commitQueue.mark(record);
    });
  }

  /** Queues a call of the element's `onEdit`. */
  edit(name: string): void {
    if (!this.active) return;
    (this.changes ??= new Set()).add(name);
    this.runtime?.commitQueue.markEdited(this);
  }

  /** Reports a problem. If the element is not in a stage yet, the problem is queued until it is. */
  report(diagnostic: Diagnostic): void {
    if (this.runtime) this.runtime.problems.report(this.element, diagnostic);
    else (this.#diagnostics ??= []).push(diagnostic);
  }

  takeDiagnostics(): readonly Diagnostic[] {
    const diagnostics = this.#diagnostics ?? [];
    this.#diagnostics = null;
    return diagnostics;
  }

  /** Switches `:state(name)`. */
  setState(name: string, on: boolean): void {
    if (!on && !this.#internals) return;
    if (this.host) this.host.commitQueue.stateChanges++;
    const states = this.internals.states as CustomStateSet | undefined;
    try {
      if (on) states?.add(name);
      else states?.delete(name);
    } catch {
      // Chromium before 125 accepts only names that start with two dashes. The properties still report the state.
    }
  }

  get internals(): ElementInternals {
    return (this.#internals ??= this.element.attachInternals());
  }
}
