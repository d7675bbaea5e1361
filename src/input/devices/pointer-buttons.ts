import type { Runtime } from '../../core/runtime/runtime.js';
import { ActionMap } from '../actions/action-map.js';
import { POINTER_BUTTONS } from '../actions/controls.js';
import { Presses, isPlaying } from '../actions/presses.js';
import type { FrameBuilder, InputSource } from '../input-frame.js';

/** Drives the actions that are bound to the pointer, from presses on the picture. */
export class PointerButtons implements InputSource {
  readonly #runtime: Runtime;
  readonly #presses: Presses;

  constructor(runtime: Runtime, picture: HTMLElement) {
    this.#runtime = runtime;
    this.#presses = new Presses(runtime);
    const { signal } = runtime;
    const preventMenu = (event: Event): void => void (this.isBound('secondary') && event.preventDefault());
    picture.addEventListener('contextmenu', preventMenu, { signal });
    picture.addEventListener('wheel', (event) => this.#onWheel(event), { signal, passive: false });
  }

  isBound(control: string): boolean {
    return isPlaying(this.#runtime) && ActionMap.of(this.#runtime).forControl(control).length > 0;
  }

  /** @param buttons - Those of all pointers together, as in `PointerEvent.buttons`. */
  hold(buttons: number): void {
    POINTER_BUTTONS.forEach((name, bit) => {
      if (buttons & (1 << bit)) this.#presses.press(name);
      else this.#presses.release(name);
    });
  }

  sample(frame: FrameBuilder): void {
    this.#presses.sample(frame);
  }

  #onWheel(event: WheelEvent): void {
    const control = event.deltaY < 0 ? 'wheel-up' : 'wheel-down';
    if (!event.deltaY || event.ctrlKey || !this.isBound(control)) return;
    event.preventDefault();
    this.#presses.press(control);
    this.#presses.release(control);
  }
}
