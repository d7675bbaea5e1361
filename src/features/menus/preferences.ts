import type { Runtime } from '../../core/runtime/runtime.js';
import type { Value } from '../../expressions/value.js';
import { ActionMap, type BindingEntry } from '../../input/actions/action-map.js';
import type { Field } from '../../input/actions/binding.js';
import { readEntry } from '../../input/actions/bindings-data.js';
import { SettingsStore } from '../../state/settings/store.js';
import { sounds } from '../audio/lazy.js';
import type { SoundBus } from '../audio/sound-bus.js';

export const QUALITIES = ['low', 'auto', 'high'] as const;

const bindingName = ({ player, action }: Pick<BindingEntry, 'player' | 'action'>): string =>
  `binding/${player}/${action}`;

/** What a player has chosen in the menu. Only their own changes are stored, so the page's other defaults stay live. */
export class Preferences {
  /** The controls that the player has rebound. */
  rebound: BindingEntry[] = [];
  readonly #runtime: Runtime;
  readonly #store: SettingsStore;
  readonly #seenBuses = new WeakSet<SoundBus>();

  /** @param changed - Called when another tab has changed them. */
  constructor(runtime: Runtime, signal: AbortSignal, changed: () => void) {
    this.#runtime = runtime;
    this.#store = runtime.system(SettingsStore);
    const { stage } = runtime;
    const reapply = (): void => (this.apply(), changed());
    this.#store.listeners.add(reapply);
    signal.addEventListener('abort', () => this.#store.listeners.delete(reapply));
    // A slider of the page's own, inside a bus.
    const onChange = ({ target }: Event): void => {
      const bus = (target as Element).closest('sound-bus');
      if (bus) this.setVolume(bus, bus.volume);
    };
    stage.addEventListener('change', onChange, { signal });
    stage.addEventListener('fullscreenchange', () => this.#store.write('fullscreen', this.fullscreen), { signal });
    // A browser allows full screen only after a gesture.
    const restore = (): void => void (this.#store.read('fullscreen') === true && this.setFullscreen(true));
    stage.addEventListener('click', restore, { signal, capture: true, once: true });
    this.apply();
  }

  get buses(): SoundBus[] {
    return sounds.existing(this.#runtime)?.buses.named ?? [];
  }

  get fullscreen(): boolean {
    return this.#runtime.stage.matches(':fullscreen');
  }

  /** Gives the stage what is stored. */
  apply(): void {
    const { stage, started } = this.#runtime;
    if (!started) return;
    this.#applyVolume(stage, 'volume');
    for (const bus of this.buses) this.#applyVolume(bus, `bus/${bus.name}`);
    const quality = this.#read('quality', (value) => QUALITIES.find((each) => each === value));
    if (quality) Object.assign(stage, { quality });
    const map = ActionMap.of(this.#runtime);
    for (const { action, player } of this.rebound) map.rebind(action, player, null);
    this.rebound = [...this.#store.readAll('binding/').keys()].flatMap((name) => {
      const [player, ...action] = name.split('/');
      const parse = (fields: Value): BindingEntry | undefined => {
        const entry = readEntry(action.join('/'), Number(player), fields);
        return typeof entry === 'string' ? undefined : entry;
      };
      return this.#read(`binding/${name}`, parse) ?? [];
    });
    for (const { action, player, binding } of this.rebound) map.rebind(action, player, binding);
  }

  /** A level may bring buses of its own. */
  applyToNewBuses(): void {
    for (const bus of this.buses) if (!this.#seenBuses.has(bus)) this.#applyVolume(bus, `bus/${bus.name}`);
  }

  /** Sets the volume of a bus or, given null, of the stage. */
  setVolume(bus: SoundBus | null, volume: number): void {
    Object.assign(bus ?? this.#runtime.stage, { volume });
    this.#store.write(bus ? `bus/${bus.name}` : 'volume', volume);
  }

  setQuality(quality: (typeof QUALITIES)[number]): void {
    Object.assign(this.#runtime.stage, { quality });
    this.#store.write('quality', quality);
  }

  setFullscreen(on: boolean): void {
    if (on === this.fullscreen || !document.fullscreenEnabled) return;
    // The browser refuses without a gesture, and the switch then stays off.
    (on ? this.#runtime.stage.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
  }

  rebind(action: string, player: number, controls: Partial<Record<Field, string[]>>): void {
    const before = this.rebound.find((entry) => entry.action === action && entry.player === player);
    this.#store.write(bindingName({ action, player }), { ...before?.binding, ...controls });
    this.apply();
  }

  resetBindings(): void {
    for (const entry of this.rebound) this.#store.write(bindingName(entry), undefined);
    this.apply();
  }

  #applyVolume(target: Element, name: string): void {
    const volume = this.#read(name, (value) =>
      typeof value === 'number' && value >= 0 && value <= 1 ? value : undefined,
    );
    this.#seenBuses.add(target as SoundBus);
    if (volume !== undefined) Object.assign(target, { volume });
  }

  #read<T>(name: string, parse: (value: Value) => T | undefined): T | undefined {
    const value = this.#store.read(name);
    const parsed = value === undefined ? value : parse(value);
    if (value !== undefined && parsed === undefined)
      this.#store.complain(`the stored "${name}" has a value that it cannot have`);
    return parsed;
  }
}
