import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Filling } from './prefab-content.js';
import type { PrefabCopy } from './prefab-copy.js';

type State = ReadonlyMap<PrefabCopy, Readonly<Pick<Filling, 'content' | 'parameters' | 'stale'>>>;

/** Fills a stage's `<prefab-copy>`s, and swaps their content back for a restore or a restart. */
export class Prefabs implements System {
  static readonly id = 'prefabs';
  static readonly savedAsElements = true;
  static readonly before = 'spawns';
  /** Hears of each copy whose content has been replaced during play. */
  onSwap: (copy: PrefabCopy) => void = () => undefined;
  readonly #runtime: Runtime;
  readonly #copies = new Set<PrefabCopy>();
  /** Those that wait for a file, a template, or the end of the document. */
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
      if (!this.#runtime.rewinding) copy.filling.readParameters();
    }
    this.refresh(copy);
  }

  delete(copy: PrefabCopy): void {
    this.#copies.delete(copy);
    this.#waiting.delete(copy);
    copy.filling.release();
  }

  refresh(copy: PrefabCopy): void {
    const { filling } = copy;
    const before = filling.content;
    // A template may be half parsed, and a restore sets content and attributes one after the other.
    const waits = !this.#runtime.parsed || this.#runtime.rewinding || filling.refresh();
    this.#waiting[waits ? 'add' : 'delete'](copy);
    this.#checked = -1;
    copy.member.setState('loading', filling.loading);
    if (before && before !== filling.content) this.onSwap(copy);
  }

  holding(): boolean {
    const { members, parsed, stage } = this.#runtime;
    this.#reread(this.#observer.takeRecords());
    members.apply();
    if (!this.#waiting.size) return false;
    // What one copy stamps may be the template that another waits for.
    for (let version = -1; version !== members.version; members.apply()) {
      version = members.version;
      const waiting = [...this.#waiting].map((element) => ({ element }));
      for (const { element } of inDocumentOrder(stage, waiting)) this.refresh(element);
    }
    return !parsed || [...this.#waiting].some(({ filling }) => filling.loading);
  }

  commit(): void {
    if (this.#checked === this.#runtime.members.version) return;
    for (const { filling, member } of this.#waiting) if (member.active) filling.complain();
    this.#checked = this.#runtime.members.version;
  }

  save(): State {
    return new Map(
      [...this.#copies].map((copy) => {
        const { content, parameters, stale } = copy.filling;
        return [copy, { content, parameters, stale }];
      }),
    );
  }

  restage(state: State | undefined): void {
    this.#observer.takeRecords();
    for (const [{ filling }, { content, parameters, stale }] of state ?? []) {
      filling.parameters = parameters;
      filling.show(content);
      filling.stale = stale;
    }
    this.#runtime.members.apply();
    // The loop also meets the copies that come back with the content of an earlier one.
    for (const copy of this.#copies) {
      this.#waiting.add(copy);
      if (state?.has(copy)) continue;
      copy.filling.readParameters();
      copy.filling.show(copy.filling.first);
      this.#runtime.members.apply();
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
      copy.filling.readParameters();
      copy.member.properties.rewritten ||= this.#runtime.started;
      this.#waiting.add(copy);
      this.#runtime.wake();
    }
  }
}
