import { css, type CSSResult } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, number } from '../../core/attributes/parsers.js';
import { element } from '../../core/elements/dom.js';
import { KitElement } from '../../core/elements/element.js';
import type { Point } from '../../math/vector.js';
import { announceInPause, isPlaying } from '../actions/presses.js';
import { VirtualSource } from '../actions/virtual-source.js';
import { InputSystem } from '../input-system.js';
import { TouchScreen } from './touch-screen.js';

const SETTING = { setting: true };
const REST = { x: 0, y: 0 };

const styles = css`
  :host {
    --ink: var(--touch-color, white);
    --stick: clamp(96px, 29vmin, 140px);
    --gap: clamp(14px, 5vmin, 32px);
    display: none;
    position: absolute;
    z-index: 1;
    aspect-ratio: 1;
    border-radius: 50%;
    color: var(--ink);
    cursor: pointer;
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
    -webkit-touch-callout: none;
    -webkit-tap-highlight-color: transparent;
  }
  :host(:state(shown)) {
    display: block;
  }
  :host([hidden]),
  :host(:state(disabled)),
  :host(:state(gone)) {
    display: none;
  }
  [part='base'] {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    border-radius: inherit;
    background: radial-gradient(closest-side, rgb(22 36 72 / 42%) 55%, rgb(22 36 72 / 58%));
    box-shadow:
      inset 0 0 0 2px color-mix(in srgb, var(--ink) 70%, transparent),
      0 3px 14px rgb(0 0 0 / 28%);
  }
`;

/** The base class of on-screen controls. Each follows one finger, and holds an action until that finger is lifted. */
export abstract class TouchControl extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The number of the player that it controls, from 1. */
  @attribute(number({ min: 1, whole: true }), SETTING) accessor player = 1;

  /** Shows it even without a touch screen. */
  @attribute(boolean(), SETTING) accessor always = false;

  abstract action: string | null;

  #source = new VirtualSource();
  #finger: number | null = null;
  #held: { readonly player: number; readonly action: string } | null = null;
  /** Whether the finger came down during play. If not, it moves a stick but presses no button. */
  #counts = false;
  #listening: AbortController | null = null;

  protected abstract get styles(): CSSResult;

  /** What is drawn on the base. */
  protected abstract face(): Element[];

  /** Converts a finger's offset from the centre (in radii, y up) to the action's value. Null means no finger. */
  protected abstract follow(finger: Point | null): Point | null;

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    const { signal } = (this.#listening = new AbortController());
    this.addEventListener('pointerdown', (event) => this.#onPointerDown(event), { signal });
    // Despite `touch-action`, Chromium takes a flick for a fling, and then drops the next tap as one that stops it.
    for (const type of ['contextmenu', 'touchmove'])
      this.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { signal });
    const page = this.ownerDocument.defaultView;
    page?.addEventListener('blur', () => this.#release(), { signal });
    page?.addEventListener('pointermove', (event) => this.#move(event), { signal, capture: true });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      const lift = ({ pointerId }: PointerEvent): void => void (pointerId === this.#finger && this.#release());
      page?.addEventListener(type, lift, { signal, capture: true });
    }
    this.runtime.system(InputSystem).sources.add((this.#source = new VirtualSource()));
    this.onEdit();
  }

  protected override onEdit(): void {
    if (this.#held?.action !== this.action || this.#held.player !== this.player) this.#release();
    if (!this.shadowRoot) {
      const root = this.attachShadow({ mode: 'open' });
      root.adoptedStyleSheets = [styles, this.styles].flatMap(({ styleSheet }) => styleSheet ?? []);
      root.append(element('div', { part: 'base' }, ...this.face()));
    }
    this.runtime.system(TouchScreen).add(this);
  }

  protected override onDisable(): void {
    this.#release();
    this.#listening?.abort();
    this.runtime.system(InputSystem).sources.delete(this.#source);
    this.runtime.system(TouchScreen).delete(this);
  }

  #onPointerDown(event: PointerEvent): void {
    const { action, player } = this;
    if (this.#finger !== null || event.button !== 0 || !action || this.runtime.stage.noInput) return;
    this.#finger = event.pointerId;
    this.#held = { player, action };
    // A synthetic event's pointer cannot be captured.
    if (event.isTrusted) this.setPointerCapture(event.pointerId);
    this.elementRecord.setState('pressed', true);
    this.#counts = isPlaying(this.runtime);
    announceInPause(this.runtime, [this.#held], true);
    this.#move(event);
  }

  #move({ pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== this.#finger) return;
    const { left, top, width, height } = this.getBoundingClientRect();
    if (this.runtime.stage.noInput) this.#release();
    else
      this.#hold({ x: width && (2 * (clientX - left)) / width - 1, y: height && 1 - (2 * (clientY - top)) / height });
  }

  #release(): void {
    if (this.#held && !this.#counts) announceInPause(this.runtime, [this.#held], false);
    this.#hold(null);
    this.#finger = this.#held = null;
    this.elementRecord.setState('pressed', false);
  }

  #hold(finger: Point | null): void {
    if (!this.#held || !(this.#counts || this.localName === 'touch-stick')) return;
    this.#source.set(this.#held.player, this.#held.action, this.follow(finger) ?? REST, isPlaying(this.runtime));
  }
}
