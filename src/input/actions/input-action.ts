import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number, type Parser } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { ActionMap } from './action-map.js';
import { FIELDS, FIELD_PARSERS, withDirections, type Binding } from './binding.js';

const SETTING = { setting: true };
const { keys, buttons } = FIELD_PARSERS;

/** An empty attribute means the primary button. */
const pointer: Parser<readonly string[]> = {
  ...FIELD_PARSERS.pointer,
  parse: (input) => {
    const word = typeof input === 'string' || typeof input === 'boolean' ? String(input).trim().toLowerCase() : null;
    if (word === 'false') return [];
    return FIELD_PARSERS.pointer.parse(word === '' || word === 'true' ? 'primary' : input);
  },
};

/**
 * Names an action and gives it controls. `move`, `look`, `jump` and `use` exist already; for those, each attribute that
 * is given replaces the built-in one.
 *
 * @tag input-action
 */
export class InputAction extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The name by which `stage.input`, the action events and other tags refer to the action. */
  @attribute(name('the name of an action'), SETTING) accessor name: string | null = null;

  /** `KeyboardEvent.code`s, such as `KeyF Enter`. For `move` and `look`, four of them: up, left, down, right. */
  @attribute(keys, SETTING) accessor keys: readonly string[] | null = null;

  /** Keys that push it forward (+y), as an axis. */
  @attribute(keys, SETTING) accessor upKeys: readonly string[] | null = null;

  /** Keys that push it back (−y). */
  @attribute(keys, SETTING) accessor downKeys: readonly string[] | null = null;

  /** Keys that push it left (−x). */
  @attribute(keys, SETTING) accessor leftKeys: readonly string[] | null = null;

  /** Keys that push it right (+x). */
  @attribute(keys, SETTING) accessor rightKeys: readonly string[] | null = null;

  /** Gamepad buttons, by name (`a b x y lb rb lt rt back start`) or number, and the axes `left-stick right-stick dpad`. */
  @attribute(buttons, SETTING) accessor buttons: readonly string[] | null = null;

  /** `primary` (a click or a touch; also when left empty), `secondary`, `middle`, `wheel-up`, `wheel-down`. */
  @attribute(pointer, SETTING) accessor pointer: readonly string[] | null = null;

  /**
   * The player's number, from 1. Without it, keys and pointer are the first player's, and buttons work on every
   * gamepad.
   */
  @attribute(number({ min: 1, whole: true }), SETTING) accessor player: number | null = null;

  /** Its events fire during a pause too, for `while-paused` activators and sounds, and for the page's listeners. */
  @attribute(boolean(), SETTING) accessor whilePaused = false;

  /** What a `<game-menu>` calls it. By default, its name. */
  @attribute(name('some text'), SETTING) accessor label: string | null = null;

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    const { name: action, player, whilePaused, label } = this;
    if (!action) this.elementRecord.report({ text: 'needs a name, such as name="fire"; ignoring it.' });
    ActionMap.of(this.runtime).declare(
      this,
      action ? { action, player, whilePaused, label, binding: this.#binding(action) } : null,
    );
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    ActionMap.of(this.runtime).declare(this, null);
  }

  #binding(action: string): Partial<Binding> {
    const given: Partial<Binding> = {};
    for (const field of FIELDS) given[field] = this[field] ?? undefined;
    const binding = withDirections(action, given);
    if (typeof binding !== 'string') return binding;
    this.elementRecord.report({ attribute: 'keys', value: this.keys, text: `expected ${binding}; ignoring it.` });
    return { ...given, keys: undefined };
  }
}
