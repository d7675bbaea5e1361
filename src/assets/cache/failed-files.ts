import type { System } from '../../core/runtime/system.js';
import type { FileSlot } from './file-slot.js';

type FailedSlot = Pick<FileSlot<unknown>, 'element' | 'attribute' | 'address' | 'failure' | 'retry'>;

/** The files of a stage's elements that failed, or lack a part. A restart asks for them again. */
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
