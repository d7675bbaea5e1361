import { nothing, render } from 'lit';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { ActionMap } from '../../input/actions/action-map.js';
import { FIELD_PARSERS } from '../../input/actions/binding.js';
import { PAD_BUTTONS } from '../../input/actions/controls.js';
import { Attention } from '../../input/attention.js';
import { isAlone, isFocused } from '../../input/devices/focus.js';
import type { PadChange } from '../../input/devices/gamepads.js';
import { isForControl, WIDGET } from '../../input/devices/keyboard.js';
import { InputSystem } from '../../input/input-system.js';
import { View } from '../../render/renderer/view.js';
import Focus, { hasFocus, swallow } from '../hud/focus.js';
import { controlsIn } from '../hud/navigation.js';
import type { Cell } from './bindings-table.js';
import type { GameMenu } from './game-menu.js';
import { menuStyles } from './menu-styles.js';
import { menuTemplate } from './menu-view.js';
import { Preferences } from './preferences.js';

/** These have their own use for Escape: it skips a dialogue, and deselects in the developer tools. */
const KEEPS_ESCAPE = /^(dialogue-box|flow-graph|hybrid-(?!stage$).*)$/;

/** By `MouseEvent.button`. */
const MOUSE_BUTTONS = ['primary', 'middle', 'secondary'];

/** The state of a `<game-menu>`, and what keys and gamepads do to it. */
export class Menu {
  readonly element: GameMenu;
  readonly runtime: Runtime;
  readonly preferences: Preferences;
  /** Null while it is closed. */
  page: 'main' | 'controls' | null = null;
  /** The cell that waits for its new control. */
  listening: Cell | null = null;
  readonly #attention: Attention;
  readonly #focus: Focus;
  readonly #connection = new AbortController();
  /** A key that has just been bound, and must not also press the button that has the focus. */
  #boundKey = '';
  /** True from a mouse press that has been bound to the next press. Its click must do nothing more. */
  #boundMouse = false;
  #hadLock = false;

  constructor(runtime: Runtime, element: GameMenu) {
    this.runtime = runtime;
    this.element = element;
    this.#attention = runtime.system(Attention);
    this.#focus = runtime.system(Focus);
    const { signal } = this.#connection;
    this.preferences = new Preferences(runtime, signal, this.render);
    element.root.adoptedStyleSheets = menuStyles.flatMap(({ styleSheet }) => styleSheet ?? []);
    runtime.system(InputSystem).padListeners.add(this.#onPad);
    addEventListener('keydown', (event) => this.#captureKey(event), { signal, capture: true });
    addEventListener('keyup', (event) => this.#releaseKey(event), { signal, capture: true });
    addEventListener('keydown', (event) => this.#onKey(event), { signal });
    addEventListener('pointerdown', (event) => this.#captureMouse(event), { signal, capture: true });
    element.addEventListener('wheel', (event) => this.#captureWheel(event), { signal, passive: false });
    for (const type of ['click', 'auxclick', 'contextmenu'] as const)
      addEventListener(type, (event) => this.#boundMouse && event.isTrusted && swallow(event), {
        signal,
        capture: true,
      });
    document.addEventListener('pointerlockchange', () => this.#onLockChange(), { signal });
    document.addEventListener('fullscreenchange', this.render, { signal });
    const texts = new MutationObserver(this.render);
    texts.observe(element, { childList: true, subtree: true, characterData: true });
    signal.addEventListener('abort', () => texts.disconnect());
  }

  readonly render = (): void => {
    if (!this.#connection.signal.aborted) render(menuTemplate(this), this.element.root);
  };

  /** Called in each frame. */
  update(): void {
    if (this.runtime.started) this.preferences.applyToNewBuses();
    if (this.page && this.#attention.overruled) this.setOpen(false);
  }

  setOpen(open: boolean): void {
    const { element, runtime } = this;
    const { stage } = runtime;
    if (open === (this.page !== null) || (open && !runtime.started)) return;
    const focused = element.matches(':focus-within') || element.root.activeElement !== null;
    // `stage.focus()` does nothing while the focus is already inside the stage.
    if (focused) ((element.root.activeElement ?? document.activeElement) as HTMLElement).blur();
    if (focused || (open && (isAlone(stage) || isFocused(stage)))) stage.focus({ preventScroll: true });
    this.page = open ? 'main' : null;
    this.listening = null;
    element.elementRecord.setState('open', open);
    if (open) this.#attention.hold(element);
    else this.#attention.release(element);
    this.render();
    if (open) this.#focus.open({ element, eager: true, back: () => this.back(), isListening: () => !!this.listening });
    else this.#focus.close(element);
    emit(element, open ? 'menu-open' : 'menu-close', null);
  }

  showControls(): void {
    this.#turnTo('controls', '[part~=binding], [part~=back]');
  }

  back(): void {
    if (this.page === 'controls') this.#turnTo('main', '[part~=controls]');
    else this.setOpen(false);
  }

  restart(): void {
    this.setOpen(false);
    this.runtime.stage.restart();
  }

  /** Waits for a cell's new control, but not for the gamepad press that is choosing the cell now. */
  choose(cell: Cell): void {
    queueMicrotask(() => this.page && this.listen(this.listening?.id === cell.id ? null : cell));
  }

  listen(cell: Cell | null): void {
    this.listening = cell;
    this.render();
  }

  dispose(): void {
    this.setOpen(false);
    this.#connection.abort();
    this.runtime.existing(InputSystem)?.padListeners.delete(this.#onPad);
    render(nothing, this.element.root);
  }

  #turnTo(page: 'main' | 'controls', focused: string): void {
    this.page = page;
    this.listen(null);
    this.element.root.querySelector<HTMLElement>(focused)?.focus({ preventScroll: true });
  }

  /** An action's key and its mouse button share a cell, so either replaces both. */
  #bind({ action, player, field }: Cell, control: string, into = field): void {
    const cleared = field === 'keys' ? { keys: [], pointer: [] } : {};
    this.preferences.rebind(action, player, { ...cleared, [into]: [control] });
    this.listen(null);
  }

  /** Binds a mouse control that is used over the waiting cell, and returns whether it did. */
  #bindMouse(event: MouseEvent, control: string | undefined): boolean {
    const { listening } = this;
    const over = event.composedPath().some((at) => at instanceof Element && at.part.contains('listening'));
    if (listening?.field !== 'keys' || !control || !over) return false;
    swallow(event);
    this.#bind(listening, control, 'pointer');
    return true;
  }

  #captureMouse(event: PointerEvent): void {
    this.#boundMouse = event.pointerType === 'mouse' && this.#bindMouse(event, MOUSE_BUTTONS.at(event.button));
  }

  #captureWheel(event: WheelEvent): void {
    if (event.deltaY) this.#bindMouse(event, event.deltaY < 0 ? 'wheel-up' : 'wheel-down');
  }

  #captureKey(event: KeyboardEvent): void {
    const { listening } = this;
    const { code, repeat } = event;
    this.#boundMouse = false;
    if (repeat && code === this.#boundKey) swallow(event);
    if (!listening) return;
    swallow(event);
    if (repeat) return;
    this.#boundKey = code;
    if (code === 'Escape' || listening.field === 'buttons') this.listen(null);
    else if (FIELD_PARSERS.keys.parse(code)?.length) this.#bind(listening, code);
  }

  #releaseKey(event: KeyboardEvent): void {
    if (event.code !== this.#boundKey) return;
    event.preventDefault();
    this.#boundKey = '';
  }

  #onKey(event: KeyboardEvent): void {
    const { stage } = this.runtime;
    const { code, key, repeat, shiftKey } = event;
    const path = event.composedPath().filter((at) => at instanceof Element);
    const [target] = path as (Element | undefined)[];
    if (stage.noInput || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    if (!path.includes(stage) && !isFocused(stage) && (!isAlone(stage) || target?.matches(WIDGET))) return;
    if (key === 'Tab' && this.page) return this.#wrapTab(event, shiftKey);
    const escape = key === 'Escape';
    if (repeat || event.isComposing || !(escape || code === 'KeyP')) return;
    if (!(escape && this.page)) {
      const typed = target && isForControl(target, code, true);
      const taken = path.some(({ localName }) => escape && KEEPS_ESCAPE.test(localName));
      if (typed || taken || ActionMap.of(this.runtime).forControl(code).length) return;
    }
    event.preventDefault();
    if (escape && this.page) this.back();
    else this.setOpen(!this.page);
  }

  /** Keeps Tab from reaching what the menu covers. */
  #wrapTab(event: KeyboardEvent, backward: boolean): void {
    const controls = controlsIn(this.element);
    const at = controls.findIndex(hasFocus);
    if (at >= 0 && at !== (backward ? 0 : controls.length - 1)) return;
    event.preventDefault();
    controls.at(backward ? -1 : 0)?.focus();
  }

  readonly #onPad = ({ part, down, player, played }: PadChange): void => {
    const { listening } = this;
    if (!down || played) return;
    if (!listening) {
      if (part === 'start' && !ActionMap.of(this.runtime).forPad(player).has(part)) this.setOpen(!this.page);
      return;
    }
    const axis = /^(dpad|.*-stick)-/.exec(part)?.[1];
    if (part === 'start' || (listening.field !== 'buttons' && part === 'b')) this.listen(null);
    else if (listening.field !== 'buttons') return;
    else if (listening.axis ? axis : PAD_BUTTONS.includes(part))
      this.#bind(listening, (listening.axis && axis) || part);
  };

  /** The browser keeps the Escape that frees a locked mouse from the page, so losing the lock stands for it. */
  #onLockChange(): void {
    const { stage } = this.runtime;
    const had = this.#hadLock;
    this.#hadLock = Boolean(stage.shadowRoot?.pointerLockElement);
    const stillWanted = this.runtime
      .system(View)
      .panes.some(({ camera }) => Reflect.get(camera ?? {}, 'mode') === 'first-person');
    const freedByGame =
      stage.paused || this.#attention.padTaken || !stillWanted || this.runtime.system(InputSystem).feed?.replaying;
    if (had && !this.#hadLock && !freedByGame) this.setOpen(true);
  }
}
