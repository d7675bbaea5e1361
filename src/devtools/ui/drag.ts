/** CSS pixels that a pointer must move before a press becomes a drag. */
const DRAG_THRESHOLD = { touch: 10, other: 4 };

export interface Drag {
  move?(event: PointerEvent): void;
  /** The pointer was released after a drag. */
  drop?(event: PointerEvent): void;
  /** The pointer was released without having moved. */
  tap?(event: PointerEvent): void;
  /** Escape was pressed, or the browser cancelled the pointer. */
  cancel?(): void;
  /** Called after `drop`, `tap` or `cancel`. */
  end?(): void;
}

/** Tracks a pointer from its press until its release, anywhere in the window. Returns a function that cancels. */
export function trackDrag(press: PointerEvent, signal: AbortSignal, drag: Drag): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const threshold = DRAG_THRESHOLD[press.pointerType === 'touch' ? 'touch' : 'other'];
  let moved = false;
  const finish = (last: () => void): void => {
    if (listening.signal.aborted) return;
    listening.abort();
    last();
    drag.end?.();
  };
  const cancel = (): void => finish(() => drag.cancel?.());
  const on = (type: 'pointermove' | 'pointerup' | 'pointercancel', act: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), options);
  on('pointermove', (event) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > threshold;
    if (moved) drag.move?.(event);
  });
  on('pointerup', (event) => finish(() => (moved ? drag.drop?.(event) : drag.tap?.(event))));
  on('pointercancel', cancel);
  const escape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    cancel();
  };
  addEventListener('keydown', escape, options);
  signal.addEventListener('abort', cancel, { signal: listening.signal });
  return cancel;
}
