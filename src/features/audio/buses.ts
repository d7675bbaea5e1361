import { didYouMean } from '../../core/diagnostics/suggest.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { SoundBus } from './sound-bus.js';
import type { StageSound } from './stage-sound.js';

const SLIDER = 'input[type=range]';

/** A slider's lowest and highest values, with HTML's defaults. */
const spanOf = ({ min, max }: HTMLInputElement): [number, number] => [Number(min), Number(max || 100)];

/** A stage's `<sound-bus>` elements, and the sliders inside them. */
export class Buses {
  readonly #all = new Set<SoundBus>();
  readonly #runtime: Runtime;
  readonly #changed: () => void;

  constructor(runtime: Runtime, changed: () => void) {
    const { stage, signal } = runtime;
    this.#runtime = runtime;
    this.#changed = changed;
    stage.addEventListener('input', ({ target }) => this.#slide(target), { signal, capture: true });
  }

  /** The buses that sounds can name. Of two with one name, the first counts. */
  get named(): SoundBus[] {
    return [...this.#all].filter((bus) => bus.name && this.#find(bus.name) === bus);
  }

  /** Takes in a bus that has been added, edited or removed. */
  update(bus: SoundBus): void {
    const { name, volume, elementRecord } = bus;
    const present = elementRecord.wanted && elementRecord.host === this.#runtime;
    if (present) this.#all.add(bus);
    else this.#all.delete(bus);
    if (name && present && this.#find(name) !== bus)
      elementRecord.report({ attribute: 'name', value: name, text: 'another bus has that name; ignoring this one.' });
    for (const slider of bus.querySelectorAll<HTMLInputElement>(SLIDER)) {
      const [min, max] = spanOf(slider);
      slider.valueAsNumber = min + volume * (max - min);
    }
    this.#changed();
  }

  volumeOf(name: string | null): number {
    return name ? (this.#find(name)?.volume ?? 1) : 1;
  }

  /** Reports a sound whose bus is missing. */
  check({ bus, elementRecord }: StageSound): void {
    if (!bus || this.#find(bus)) return;
    const names = this.named.map(({ name }) => String(name));
    const text = `no <sound-bus> has that name${didYouMean(bus, names)}; playing it without one.`;
    elementRecord.report({ attribute: 'bus', value: bus, text });
  }

  #find(name: string): SoundBus | undefined {
    for (const bus of this.#all) if (bus.name === name) return bus;
    return undefined;
  }

  #slide(slider: EventTarget | null): void {
    if (!(slider instanceof HTMLInputElement && slider.matches(SLIDER))) return;
    const bus = slider.closest('sound-bus');
    const [min, max] = spanOf(slider);
    if (bus && max > min) bus.volume = (slider.valueAsNumber - min) / (max - min);
  }
}
