import type { System } from '../../core/runtime/system.js';
import type { FileSlot } from './file-slot.js';

type FailedSlot = Pick<FileSlot<unknown>, 'element' | 'attribute' | 'address' | 'failure' | 'retry'>;

/** Tracks the stage's files that failed or have a missing part. A restart retries them. */
export class FailedFiles implements System {
  static readonly id = 'failed-files';
  readonly slots = new Set<FailedSlot>();

  add(slot: FailedSlot): void {
    this.slots.add(slot);
  }

  delete(slot: FailedSlot): void {
    this.slots.delete(slot);
  }

  retry(): void {
    for (const slot of [...this.slots]) slot.retry();
  }

  load(_state: unknown, restarting: boolean): void {
    if (restarting) this.retry();
  }
}
