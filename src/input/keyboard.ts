import type { Runtime } from '../core/runtime.js';
import type { ActionMap } from './action-map.js';
import type { FrameBuilder } from './frame.js';

const FIELD = 'textarea, select, input:not([type=button], [type=submit], [type=reset], [type=checkbox])';
const BUTTON = 'button, summary, input, a[href], [role=button]';

/** The stages on the page that have a keyboard. */
const stages = new Set<Runtime['stage']>();

/** Whether the key belongs to the control that has the focus. */
function isForControl(target: EventTarget, code: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches(FIELD)) return true;
  return (code === 'Space' || code === 'Enter') && target.matches(BUTTON);
}

/** The keys held for one stage. */
export class Keyboard {
  readonly #runtime: Runtime;
  readonly #map: ActionMap;
  readonly #isUsed: (action: string) => boolean;
  readonly #held = new Set<string>();
  /** Went down since the last step. */
  readonly #tapped = new Set<string>();

  /** @param isUsed - Whether the game has an action. The page keeps the keys of the others, to scroll with. */
  constructor(runtime: Runtime, map: ActionMap, isUsed: (action: string) => boolean) {
    this.#runtime = runtime;
    this.#map = map;
    this.#isUsed = isUsed;
    const { stage, signal } = runtime;
    const page = stage.ownerDocument.defaultView;
    stages.add(stage);
    signal.addEventListener('abort', () => stages.delete(stage));
    page?.addEventListener('keydown', (event) => this.#press(event), { signal });
    page?.addEventListener('keyup', (event) => this.#release(event), { signal, capture: true });
    // The key will come up where this page cannot hear it.
    page?.addEventListener('blur', () => this.#held.clear(), { signal });
  }

  sample(frame: FrameBuilder): void {
    if (!this.#held.size && !this.#tapped.size) return;
    if (this.#runtime.stage.noInput) this.#held.clear();
    for (const code of new Set([...this.#held, ...this.#tapped])) {
      for (const { player, action, x, y } of this.#map.forKey(code)) {
        frame.add(player, action, x, y, this.#tapped.has(code));
      }
    }
    this.#tapped.clear();
  }

  #press(event: KeyboardEvent): void {
    const { stage, started } = this.#runtime;
    const { code } = event;
    const path = event.composedPath();
    if (stage.noInput || event.ctrlKey || event.metaKey || event.altKey || isForControl(path[0], code)) return;
    const focused = path.includes(stage) || stage.matches(':focus-within');
    if (!focused && [...stages].some((other) => other !== stage && !other.noInput)) return;
    const bindings = this.#map.forKey(code);
    if (!bindings.length) return;
    if (bindings.some(({ action }) => this.#isUsed(action)) && (focused || this.#isOnScreen())) event.preventDefault();
    if (!this.#held.has(code) && !event.repeat && started && !stage.paused) this.#tapped.add(code);
    this.#held.add(code);
  }

  #release({ code, key }: KeyboardEvent): void {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (key === 'Meta') this.#held.clear();
    this.#held.delete(code);
  }

  #isOnScreen(): boolean {
    const { top, bottom } = this.#runtime.stage.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }
}
