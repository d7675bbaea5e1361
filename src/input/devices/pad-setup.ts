import { element } from '../../core/elements/dom.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { keepLayout, type PadLayout, type RawInput } from './pad-layouts.js';
import { PadWatcher } from './pad-watcher.js';

/** One control to ask the player for. */
export interface Question {
  /** Its name in a layout. */
  readonly part: string;
  /** What it does in this game, such as "move up". */
  readonly label: string;
}

export interface SetupRequest {
  /** The gamepad as it is now; undefined once it is unplugged. */
  readonly read: () => Gamepad | undefined;
  readonly questions: readonly Question[];
  /** The part of the layout that is already known. */
  readonly known: PadLayout;
  readonly closed: () => void;
}

const STYLES = `
  .gamepad-setup {
    position: absolute;
    inset: auto 0 1em;
    box-sizing: border-box;
    width: min(24em, 100% - 2em);
    margin: auto;
    padding: 0.8em 1.1em;
    border-radius: 0.8em;
    background: rgb(20 26 38 / 92%);
    color: white;
    font: 14px/1.4 var(--stage-font, system-ui, sans-serif);
    text-align: center;
    overflow-wrap: anywhere;
  }
  .gamepad-setup p { margin: 0 0 0.6em; }
  .gamepad-setup strong { display: block; font-size: 1.4em; }
  .gamepad-setup button { margin: 0 0.3em; padding: 0.3em 1em; font: inherit; }`;

/** The panel in which a player shows where the controls of an unknown gamepad are. It also works while the game is paused. */
export class PadSetup {
  readonly #request: SetupRequest;
  readonly #runtime: Runtime;
  readonly #layout: Record<string, RawInput | null>;
  readonly #text = element('p', { role: 'status' });
  readonly #skip = element('button', { type: 'button' }, 'Skip');
  readonly #panel: HTMLElement;
  readonly #sheet = new CSSStyleSheet();
  #watcher: PadWatcher | null = null;
  /** The question being asked; −1 until the player is ready. */
  #at = -1;
  #frame = 0;

  constructor(runtime: Runtime, request: SetupRequest) {
    this.#runtime = runtime;
    this.#request = request;
    this.#layout = { ...request.known };
    const cancel = element('button', { type: 'button' }, 'Not now');
    cancel.addEventListener('click', this.#close);
    this.#skip.addEventListener('click', () => this.#answer(null));
    const attributes = { class: 'gamepad-setup', part: 'gamepad-setup', role: 'group', 'aria-label': 'Gamepad setup' };
    this.#panel = element('div', attributes, this.#text, this.#skip, cancel);
    this.#sheet.replaceSync(STYLES);
    const root = runtime.stage.shadowRoot;
    root?.adoptedStyleSheets.push(this.#sheet);
    root?.append(this.#panel);
    runtime.signal.addEventListener('abort', this.#close);
    this.#show();
    this.#poll();
  }

  readonly #poll = (): void => {
    const pad = this.#request.read();
    if (!pad) return this.#close();
    this.#frame = requestAnimationFrame(this.#poll);
    const input = (this.#watcher ??= new PadWatcher(pad)).poll(pad);
    if (!input) return;
    if (this.#at >= 0) return this.#answer(input);
    if (!('button' in input)) return;
    // Only now are the sticks known to be at rest.
    this.#watcher = new PadWatcher(pad);
    this.#at = 0;
    this.#show();
  };

  #answer(input: RawInput | null): void {
    const { questions, read } = this.#request;
    if (input && Object.values(this.#layout).some((other) => sameData(other, input))) return this.#show(true);
    this.#layout[questions[this.#at].part] = input;
    if (++this.#at < questions.length) return this.#show();
    const pad = read();
    if (pad) keepLayout(pad.id, this.#layout);
    this.#close();
  }

  #show(taken = false): void {
    const { questions } = this.#request;
    this.#skip.hidden = this.#at < 0;
    const [lead, main] = this.#skip.hidden
      ? ['This gamepad needs to be set up. Let go of its sticks, then', 'press any button']
      : [
          `${taken ? 'That one is in use. ' : ''}${this.#at + 1} of ${questions.length}: push and let go of the control for`,
          questions[this.#at].label,
        ];
    this.#text.replaceChildren(`${lead} `, element('strong', {}, main));
  }

  readonly #close = (): void => {
    const { stage, signal } = this.#runtime;
    const root = stage.shadowRoot;
    const focused = this.#panel.contains(root?.activeElement ?? null);
    cancelAnimationFrame(this.#frame);
    signal.removeEventListener('abort', this.#close);
    this.#panel.remove();
    if (root) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
    if (focused) stage.focus({ preventScroll: true });
    this.#request.closed();
  };
}
