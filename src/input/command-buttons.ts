import { runCommand } from '../core/commands.js';
import { memberOf } from '../core/member.js';
import type { Runtime } from '../core/runtime.js';
import type { CommandInput } from './frame.js';

/** Calls a button's command, and reports one that its target does not have. */
export function obey(runtime: Runtime, { target, command, args }: CommandInput): void {
  const wrong = runCommand(target, command, args);
  if (wrong) runtime.problems.report(target, { text: `a button's command failed: ${wrong}` });
}

/**
 * Hears `<button commandfor>` for one stage. A command for the stage itself runs at once, so that it works while
 * paused. Any other is player input, and waits for the next step.
 */
export class CommandButtons {
  readonly #runtime: Runtime;
  #queued: CommandInput[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { stage, signal } = runtime;
    if ('commandForElement' in HTMLButtonElement.prototype) {
      const hear = (event: Event): void => this.#hear(event.target, (event as Event & CommandInput).command);
      stage.addEventListener('command', hear, { signal, capture: true });
    } else {
      stage.getRootNode().addEventListener('click', (event) => this.#hearClick(event), { signal });
    }
  }

  add(input: CommandInput): void {
    this.#queued.push(input);
  }

  take(): readonly CommandInput[] {
    const queued = this.#queued;
    if (queued.length) this.#queued = [];
    return queued.length ? queued : NONE;
  }

  #hearClick(event: Event): void {
    const button = event.composedPath().find((at) => at instanceof Element && at.matches('button[commandfor]'));
    if (!(button instanceof Element) || event.defaultPrevented) return;
    const root = button.getRootNode() as Document | ShadowRoot;
    this.#hear(root.getElementById(button.getAttribute('commandfor') ?? ''), button.getAttribute('command') ?? '');
  }

  #hear(target: EventTarget | null, command: string): void {
    const member = memberOf(target);
    if (member?.host !== this.#runtime || !command.startsWith('--')) return;
    const input = { target: member.element, command };
    if (target === this.#runtime.stage) obey(this.#runtime, input);
    else this.#queued.push(input);
  }
}

const NONE: readonly CommandInput[] = [];
