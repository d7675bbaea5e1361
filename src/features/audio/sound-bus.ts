import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { sounds } from './lazy.js';

const SETTING = { setting: true };

/**
 * One volume for all the sounds that name it as their `bus`. An `<input type="range">` inside it is its slider.
 *
 * @tag sound-bus
 */
export class SoundBus extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The name by which sounds refer to it. */
  @attribute(name(), SETTING) accessor name: string | null = null;

  /** Multiplies the volume of its sounds; 0 mutes them. Restarts and loads leave it alone. */
  @attribute(number({ min: 0, max: 1 }), SETTING) accessor volume = 1;

  /** What a `<game-menu>` calls it. By default, its name. */
  @attribute(name('some text'), SETTING) accessor label: string | null = null;

  protected override onEnable(): void {
    if (!this.name) this.elementRecord.report({ text: 'needs a name, such as name="music"; ignoring it.' });
    sounds.use(this.runtime, ({ buses }) => buses.update(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    sounds.existing(this.runtime)?.buses.update(this);
  }
}
