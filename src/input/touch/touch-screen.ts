import type { KitElement } from '../../core/elements/element.js';
import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';

interface Control extends KitElement {
  readonly always: boolean;
  readonly action: string | null;
}

/** Shows a stage's on-screen controls on touch devices, and arranges them so that they do not overlap. */
export class TouchScreen {
  static readonly id = 'touch-screen';
  readonly #entries = new Map<Control, { readonly element: Control }>();
  readonly #ordered: DocumentOrderSet<{ readonly element: Control }>;
  readonly #coarse = matchMedia('(pointer: coarse)');
  /** A laptop with a touch screen counts from its first touch. */
  #touched = false;

  constructor({ stage, signal }: Runtime) {
    this.#ordered = new DocumentOrderSet(stage);
    this.#coarse.addEventListener('change', () => this.#arrange(), { signal });
    const notice = ({ pointerType }: PointerEvent): void => {
      if (pointerType !== 'touch' || this.#touched) return;
      this.#touched = true;
      this.#arrange();
    };
    stage.addEventListener('pointerdown', notice, { signal, capture: true });
  }

  add(element: Control): void {
    const entry = this.#entries.get(element) ?? { element };
    this.#entries.set(element, entry);
    this.#ordered.add(entry);
    this.#arrange();
  }

  delete(element: Control): void {
    const entry = this.#entries.get(element);
    if (entry) this.#ordered.delete(entry);
    this.#entries.delete(element);
    element.elementRecord.setState('shown', false);
    this.#arrange();
  }

  #arrange(): void {
    const controls = this.#ordered.all.map(({ element }) => element);
    const sticks = controls.filter(({ localName }) => localName === 'touch-stick');
    const onRight = sticks.filter(({ action }, i) => action === 'look' || (i > 0 && sticks[0].action !== 'look'));
    for (const control of controls) {
      control.elementRecord.setState('shown', control.always || this.#touched || this.#coarse.matches);
      control.elementRecord.setState('right', onRight.includes(control));
      control.elementRecord.setState('raised', onRight.length > 0 && !sticks.includes(control));
    }
  }
}
