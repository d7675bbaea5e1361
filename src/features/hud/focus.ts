import { recordOf } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { Attention } from '../../input/attention.js';
import { isAlone, isFocused } from '../../input/devices/focus.js';
import type { PadChange } from '../../input/devices/gamepads.js';
import { InputSystem } from '../../input/input-system.js';
import type { HudPanel } from './hud-panel.js';
import { adjust, controlsIn, neighbourOf, type Direction } from './navigation.js';
import { screen } from './screen-styles.js';

/** Milliseconds until a held direction repeats, and between repeats. */
const REPEAT = { delay: 400, interval: 110 };

/** Milliseconds for which a control that the game was taking must rest before it presses a panel's button. */
const REST = 500;

/** In CSS pixels. */
const LOW_STAGE = 340;

export type Device = 'keyboard' | 'gamepad' | 'touch';

/** An open panel or menu. */
export interface Surface {
  readonly element: HTMLElement;
  /** Whether it takes the gamepad from a running game. Any surface has it during a pause. */
  eager: boolean;
  /** What the gamepad's B button does. */
  back?(): void;
  /** While this returns true, the surface reads the devices itself. */
  isListening?(): boolean;
}

/** Works a stage's panels and menus by gamepad and arrow keys, and shields them from presses that were meant for the game. */
export default class Focus {
  static readonly id = 'focus';
  /** The device that a player used last. */
  device: Device = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';
  readonly deviceListeners = new Set<() => void>();
  /** The look of a title or an ending. */
  readonly screenStyles = screen;
  readonly #runtime: Runtime;
  readonly #attention: Attention;
  /** In the order that they opened. */
  readonly #surfaces = new Map<Element, Surface>();
  /** The keys that have gone down since the last surface opened. */
  readonly #freshKeys = new Set<string>();
  /** When each control that can press a button last went down for the game. */
  readonly #playedAt = new Map<string, number>();
  readonly #sizes = new ResizeObserver(() => this.#fit());
  #pointerDown = false;
  /** Whether the pointer has been down since before the last surface opened. */
  #pointerStale = false;
  #repeat = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#attention = runtime.system(Attention);
    runtime.system(InputSystem).padListeners.add((change) => this.#onPad(change));
    const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
      addEventListener(type, listener, { capture: true, signal: runtime.signal });
    on('keydown', (event) => this.#onKey(event));
    on('keyup', (event) => this.#isStale(event) && event.preventDefault());
    on('pointerdown', ({ pointerType }) => {
      [this.#pointerDown, this.#pointerStale] = [true, false];
      this.#use(pointerType === 'mouse' ? 'keyboard' : 'touch');
    });
    on('pointerup', () => (this.#pointerDown = false));
    on('pointercancel', () => (this.#pointerDown = false));
    on('click', (event) => {
      if (this.#pointerStale && event.detail && this.#isInside(event)) swallow(event);
      if (event.detail) this.#pointerStale = false;
    });
    this.#sizes.observe(runtime.stage);
    on('blur', () => clearTimeout(this.#repeat));
  }

  /** Whether the stage may take the focus: never from a field or from another game on the page. */
  get mayFocus(): boolean {
    const { stage } = this.#runtime;
    return isFocused(stage) || (isAlone(stage) && document.activeElement === document.body);
  }

  /** Called when a panel has opened or closed. A nested one is part of the card around it. */
  panelChanged(panel: HudPanel): void {
    let card = panel;
    while (card.panel) card = card.panel;
    const { pause, test } = panel;
    // A panel that is there from the start, such as a toolbar, must leave the gamepad to the game.
    const eager = pause || (test !== null && (this.#runtime.tick > 0 || panel.querySelector('[autofocus]') !== null));
    this.#fit();
    if (!card.open) this.close(card);
    else if (panel.open && controlsIn(panel).length)
      this.open({ element: card, eager: eager || this.#surfaces.get(card)?.eager === true });
    else this.#update();
  }

  open(surface: Surface): void {
    const { element, eager } = surface;
    this.#surfaces.delete(element);
    this.#surfaces.set(element, surface);
    this.#update();
    if (!eager) return;
    this.#freshKeys.clear();
    this.#pointerStale = this.#pointerDown;
    if (this.#runtime.stage.shadowRoot?.pointerLockElement) document.exitPointerLock();
    if ((this.#isModal(surface) || this.device === 'gamepad') && this.mayFocus && surface === this.#top)
      this.#enter(surface);
  }

  close(element: Element): void {
    if (!this.#surfaces.delete(element)) return;
    this.#update();
    const top = this.#top;
    if (top && this.#isModal(top) && this.mayFocus) this.#enter(top);
  }

  dispose(): void {
    clearTimeout(this.#repeat);
    this.#sizes.disconnect();
  }

  /** A card on a low stage, or on a phone held sideways, gets a tighter look. */
  #fit(): void {
    const { holders } = this.#attention;
    for (const holder of holders) recordOf(holder)?.setState('compact', this.#runtime.stage.clientHeight < LOW_STAGE);
  }

  /** The surface that has the gamepad. A menu is above every panel. */
  get #top(): Surface | undefined {
    const { paused } = this.#runtime.stage;
    const rank = (surface: Surface): number => Number(this.#isModal(surface)) + Number('back' in surface);
    return [...this.#surfaces.values()]
      .filter(({ element, eager }) => (eager || paused) && controlsIn(element).length)
      .sort((a, b) => rank(a) - rank(b))
      .at(-1);
  }

  #isModal({ element }: Surface): boolean {
    return [...this.#attention.holders].some((holder) => element.contains(holder));
  }

  #update(): void {
    this.#attention.padTaken = [...this.#surfaces.values()].some(
      ({ element, eager }) => eager && controlsIn(element).length,
    );
  }

  #use(device: Device): void {
    if (device === this.device) return;
    this.device = device;
    for (const listener of this.deviceListeners) listener();
  }

  /** Returns the control that has the focus. If none has, the first takes it. */
  #enter({ element }: Surface): HTMLElement {
    const controls = controlsIn(element);
    const control = controls.find(hasFocus) ?? controls.find(({ autofocus }) => autofocus) ?? controls[0];
    control.focus({ preventScroll: true });
    return control;
  }

  /** Moves the focus, and returns whether it could. */
  #move(surface: Surface, direction: Direction): boolean {
    const controls = controlsIn(surface.element);
    const from = controls.find(hasFocus);
    const next = from ? neighbourOf(from, controls, direction) : this.#enter(surface);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: 'nearest' });
    return next !== undefined;
  }

  #isInside(event: Event): boolean {
    return event.composedPath().some((at) => this.#surfaces.get(at as Element)?.eager);
  }

  /** Whether a key in a surface has been held since before that opened. */
  #isStale(event: KeyboardEvent): boolean {
    return !this.#freshKeys.has(event.code) && this.#isInside(event);
  }

  /** Notes a press, and tells whether it belongs to a burst that began in the game, as when a player hammers jump. */
  #isHammered(control: string, played: boolean): boolean {
    const now = performance.now();
    const hammered = now - (this.#playedAt.get(control) ?? -Infinity) < REST && !this.#top?.back;
    if (played || hammered) this.#playedAt.set(control, now);
    return hammered;
  }

  #onKey(event: KeyboardEvent): void {
    const { code, key, repeat } = event;
    this.#use('keyboard');
    const presses = (key === 'Enter' || key === ' ') && !repeat;
    const hammered = presses && this.#isHammered(code, !this.#top);
    if (!repeat) this.#freshKeys[hammered ? 'delete' : 'add'](code);
    if (this.#isStale(event)) return event.preventDefault();
    const top = this.#top;
    if (!top || !this.#isModal(top) || !this.mayFocus || top.isListening?.()) return;
    if (event.ctrlKey || event.altKey || event.metaKey || this.#runtime.stage.noInput) return;
    const focused = controlsIn(top.element).find(hasFocus);
    const direction = /^Arrow(.+)/.exec(key)?.[1].toLowerCase() as Direction | undefined;
    if (direction) {
      const sideways = direction === 'left' || direction === 'right';
      const keepsKey = focused?.matches(
        `textarea, select, input:not([type=button], [type=submit], [type=checkbox]${sideways ? '' : ', [type=range]'})`,
      );
      if (!keepsKey && this.#move(top, direction)) swallow(event);
    } else if (presses && !focused && !hammered) {
      swallow(event);
      this.#enter(top).click();
    }
  }

  #onPad({ part, down, played }: PadChange): void {
    clearTimeout(this.#repeat);
    if (!down) return;
    this.#use('gamepad');
    this.#update();
    const top = this.#top;
    const hammered = part === 'a' && this.#isHammered(part, played);
    if (!top || played || hammered || top.isListening?.()) return;
    const [, stick, direction] = /^(?:dpad|(left-stick))-(.+)/.exec(part) ?? [];
    const waiting = this.#runtime.stage.paused || this.#isModal(top);
    if (part === 'a' || (part === 'start' && waiting && !top.back)) this.#press(top, part === 'a');
    else if (part === 'b') this.#leave(top);
    else if (direction && (waiting || !stick)) this.#push(top, direction as Direction, REPEAT.delay);
  }

  /** Start presses a title's first button, unless the page has a menu for it to open. */
  #press(surface: Surface, always: boolean): void {
    if (always || !this.#runtime.stage.querySelector('game-menu')) this.#enter(surface).click();
  }

  #leave(surface: Surface): void {
    if (surface.back) return surface.back();
    if (this.#isModal(surface)) return;
    surface.eager = false;
    this.#update();
  }

  #push(surface: Surface, direction: Direction, wait: number): void {
    if (surface !== this.#top) return;
    const focused = controlsIn(surface.element).find(hasFocus);
    if (!(focused && adjust(focused, direction)) && !this.#move(surface, direction))
      surface.element.scrollBy(0, { up: -40, down: 40, left: 0, right: 0 }[direction]);
    this.#repeat = window.setTimeout(() => this.#push(surface, direction, REPEAT.interval), wait);
  }
}

/** Unlike `:focus`, this also holds while the window is in the background, where a gamepad still works. */
export function hasFocus(control: Element): boolean {
  return (control.getRootNode() as Document | ShadowRoot).activeElement === control;
}

export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
