import { css, html, render } from 'lit';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { ActionMap } from '../../input/actions/action-map.js';
import Focus from '../hud/focus.js';
import type { InputHint } from './input-hint.js';
import { keyCaps, keyCapStyles, nameOf, readKeyboardLayout } from './key-caps.js';

const styles = css`
  :host {
    display: inline-flex;
    align-items: baseline;
    gap: 0.45em;
  }
  :host([hidden]),
  :host(:state(unbound)) {
    display: none !important;
  }
  span {
    display: inline-flex;
    gap: 0.18em;
    direction: ltr;
  }
`;

/** Draws a stage's `<input-hint>` elements. */
export class Hints {
  readonly #runtime: Runtime;
  readonly #map: ActionMap;
  readonly #focus: Focus;
  readonly #all = new Set<InputHint>();
  #version = -1;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#map = ActionMap.of(runtime);
    this.#focus = runtime.system(Focus);
    this.#focus.deviceListeners.add(() => this.refresh());
    void readKeyboardLayout().then(() => runtime.signal.aborted || this.refresh());
  }

  /** Takes in a hint that has been added, edited or removed. */
  update(hint: InputHint): void {
    const { wanted, host } = hint.elementRecord;
    if (wanted && host === this.#runtime) this.#all.add(hint);
    else this.#all.delete(hint);
    if (!hint.shadowRoot)
      hint.attachShadow({ mode: 'open' }).adoptedStyleSheets = [keyCapStyles, styles].flatMap(
        ({ styleSheet }) => styleSheet ?? [],
      );
    // The tags that bind its action may come later in this commit.
    this.#version = -1;
    this.#show(hint);
  }

  refresh(): void {
    this.#version = this.#map.version;
    for (const hint of this.#all) {
      this.#show(hint);
      if (this.#runtime.started) this.#check(hint);
    }
  }

  refreshIfRebound(): void {
    if (this.#version !== this.#map.version) this.refresh();
  }

  #show(hint: InputHint): void {
    const names = this.#all.has(hint) ? this.#namesFor(hint) : [];
    const round = this.#focus.device !== 'keyboard';
    hint.elementRecord.setState('unbound', !names.length);
    if (hint.shadowRoot) render(html`<span>${keyCaps(names, round)}</span><slot></slot>`, hint.shadowRoot);
  }

  #check({ action, elementRecord }: InputHint): void {
    const known = [...this.#map.actions(), ...this.#touchControls().map((control) => String(control.action))];
    if (action && known.includes(action)) return;
    const text = action ? `no <input-action> has that name${didYouMean(action, known)}.` : 'is missing.';
    elementRecord.report({ attribute: 'action', value: action ?? undefined, text });
  }

  #touchControls(): HTMLElementTagNameMap['touch-button'][] {
    return [
      ...this.#runtime.stage.querySelectorAll<HTMLElementTagNameMap['touch-button']>('touch-button, touch-stick'),
    ];
  }

  #namesFor({ action, player, textContent }: InputHint): string[] {
    const named = (...controls: (string | undefined)[]): string[] =>
      controls.flatMap((control) => (control ? nameOf(this.#runtime, control, player) : []));
    const { device } = this.#focus;
    if (device === 'gamepad') return named(this.#map.buttonsOf(player).find(([name]) => name === action)?.[1][0]);
    const binding = this.#map.all().find((entry) => entry.action === action && entry.player === player)?.binding;
    if (device === 'touch') {
      const control = this.#touchControls().find((each) => each.action === action && each.player === player);
      if (!control) return named(binding?.pointer.includes('primary') ? 'tap' : action === 'look' ? 'drag' : undefined);
      if (control.localName === 'touch-stick') return named('stick');
      const face = control.textContent?.trim() || String(action);
      return face.toLowerCase() === textContent?.trim().toLowerCase() ? named('tap') : [face];
    }
    if (!binding) return [];
    const { upKeys, leftKeys, downKeys, rightKeys, keys, pointer } = binding;
    const directions = named(upKeys[0], leftKeys[0], downKeys[0], rightKeys[0]);
    return directions.length
      ? directions
      : named(keys.at(0) ?? pointer.at(0) ?? (action === 'look' ? 'mouse' : undefined));
  }
}
