import type { FileSlot } from '../../assets/cache/file-slot.js';
import type { System } from '../../core/runtime/system.js';

/** Blocks steps while a script or dialogue file is loading, so that a slow download never changes a run. */
export class FlowFiles implements System {
  static readonly id = 'flow-files';
  readonly #loading = new Set<Pick<FileSlot<unknown>, 'pending'>>();

  add(slot: Pick<FileSlot<unknown>, 'pending'>): void {
    if (slot.pending) this.#loading.add(slot);
  }

  isLoading(): boolean {
    for (const slot of this.#loading) if (!slot.pending) this.#loading.delete(slot);
    return this.#loading.size > 0;
  }
}
