import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { PrefabContent } from './prefab-content.js';
import type { PrefabCopy } from './prefab-copy.js';

type State = ReadonlyMap<PrefabCopy, Readonly<Pick<PrefabContent, 'content' | 'parameters' | 'stale'>>>;

/** Fills a stage's `<prefab-copy>`s, and swaps their content back for a restore or a restart. */
export class PrefabSystem implements System {
  static readonly id = 'prefabs';
  static readonly savedAsElements = true;
  static readonly before = 'spawns';
  /** Called for each copy whose content is replaced during play. */
  onSwap: (copy: PrefabCopy) => void = () => undefined;
  readonly #runtime: Runtime;
  readonly #copies = new Set<PrefabCopy>();
  /** The copies that are waiting for a file, a template, or the end of the document. */
  readonly #waiting = new Set<PrefabCopy>();
  /** `data-*` names are not known ahead, so they cannot be observed attributes. */
  readonly #observer = new MutationObserver((records) => this.#reread(records));
  #checked = -1;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  add(copy: PrefabCopy): void {
    if (!this.#copies.has(copy)) {
      this.#copies.add(copy);
      this.#observer.observe(copy, { attributes: true });
      if (!this.#runtime.rewinding) copy.prefabContent.readParameters();
    }
    this.refresh(copy);
  }

  delete(copy: PrefabCopy): void {
    this.#copies.delete(copy);
    this.#waiting.delete(copy);
    copy.prefabContent.release();
  }

  refresh(copy: PrefabCopy): void {
    const { prefabContent } = copy;
    const before = prefabContent.content;
    // A template may be half parsed, and a restore sets content and attributes one after the other.
    const waits = !this.#runtime.parsed || this.#runtime.rewinding || prefabContent.refresh();
    this.#waiting[waits ? 'add' : 'delete'](copy);
    this.#checked = -1;
    copy.elementRecord.setState('loading', prefabContent.loading);
    if (before && before !== prefabContent.content) this.onSwap(copy);
  }

  isLoading(): boolean {
    const { commitQueue, parsed, stage } = this.#runtime;
    this.#reread(this.#observer.takeRecords());
    commitQueue.apply();
    if (!this.#waiting.size) return false;
    // One copy's content may include the template that another is waiting for.
    for (let version = -1; version !== commitQueue.version; commitQueue.apply()) {
      version = commitQueue.version;
      const waiting = [...this.#waiting].map((element) => ({ element }));
      for (const { element } of inDocumentOrder(stage, waiting)) this.refresh(element);
    }
    return !parsed || [...this.#waiting].some(({ prefabContent }) => prefabContent.loading);
  }

  commit(): void {
    if (this.#checked === this.#runtime.commitQueue.version) return;
    for (const { prefabContent, elementRecord } of this.#waiting)
      if (elementRecord.active) prefabContent.reportMissing();
    this.#checked = this.#runtime.commitQueue.version;
  }

  save(): State {
    return new Map(
      [...this.#copies].map((copy) => {
        const { content, parameters, stale } = copy.prefabContent;
        return [copy, { content, parameters, stale }];
      }),
    );
  }

  restoreElements(state: State | undefined): void {
    this.#observer.takeRecords();
    for (const [{ prefabContent }, { content, parameters, stale }] of state ?? []) {
      prefabContent.parameters = parameters;
      prefabContent.show(content);
      prefabContent.stale = stale;
    }
    this.#runtime.commitQueue.apply();
    // The loop also visits the copies that come back with the content of an earlier one.
    for (const copy of this.#copies) {
      this.#waiting.add(copy);
      if (state?.has(copy)) continue;
      copy.prefabContent.readParameters();
      copy.prefabContent.show(copy.prefabContent.first);
      this.#runtime.commitQueue.apply();
    }
  }

  /** The content is elements, which the hash covers already. */
  digest(): undefined {
    return undefined;
  }

  dispose(): void {
    this.#observer.disconnect();
  }

  #reread(records: readonly MutationRecord[]): void {
    for (const { target, attributeName } of records) {
      const copy = target as PrefabCopy;
      if (!attributeName?.startsWith('data-') || !this.#copies.has(copy)) continue;
      copy.prefabContent.readParameters();
      copy.elementRecord.properties.rewritten ||= this.#runtime.started;
      this.#waiting.add(copy);
      this.#runtime.wake();
    }
  }
}
