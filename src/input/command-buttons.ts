import { commandOf, runCommand } from '../core/commands.js';
import { memberOf } from '../core/member.js';
import type { Runtime } from '../core/runtime.js';
import type { CommandInput } from './frame.js';

/** Calls a button's command, and reports one that its target does not have. */
export function obey(
  runtime: Runtime,
  { target, command, args }: Omit<CommandInput, 'args'> & { args?: readonly unknown[] },
): void {
  const wrong = runCommand(target, command, args);
  if (wrong) runtime.problems.report(target, { text: `a button's command failed: ${wrong}` });
}

function targetOf(button: Element): Element | null {
  return (button.getRootNode() as Document | ShadowRoot).getElementById(button.getAttribute('commandfor') ?? '');
}

/**
 * Hears `<button commandfor>` for one stage. A command for the stage itself runs at once, so that it works while
 * paused, with the button's `value` as its argument. Any other is player input, and waits for the next step.
 */
export class CommandButtons {
  readonly #runtime: Runtime;
  #queued: CommandInput[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { stage, signal } = runtime;
    stage.addEventListener('click', ({ target }) => this.#check(target), { signal });
    if ('commandForElement' in HTMLButtonElement.prototype) {
      const hear = (event: Event): void => {
        const { target, command, source } = event as Event & { command: string; source?: Element | null };
        this.#hear(target, command, source);
      };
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

  /** The browser says nothing about a button whose target is missing, or whose command it does not know. */
  #check(target: EventTarget | null): void {
    const button = target instanceof Element ? target.closest('button[commandfor]') : null;
    const value = button?.getAttribute('commandfor') ?? '';
    // Setting `commandForElement` leaves the attribute empty.
    if (!value || !button?.isConnected) return;
    const { problems } = this.#runtime;
    const [commanded, command] = [targetOf(button), button.getAttribute('command') ?? ''];
    if (!commanded) problems.report(button, { attribute: 'commandfor', value, text: 'no element has that id.' });
    else if (memberOf(commanded) && commandOf(commanded, command) && !command.startsWith('--'))
      problems.report(button, {
        attribute: 'command',
        value: command,
        text: `expected "--${command.trim()}", with two dashes.`,
      });
  }

  #hearClick(event: Event): void {
    const button = event.composedPath().find((at) => at instanceof Element && at.matches('button[commandfor]'));
    if (!(button instanceof Element) || event.defaultPrevented) return;
    this.#hear(targetOf(button), button.getAttribute('command') ?? '', button);
  }

  #hear(target: EventTarget | null, command: string, button?: Element | null): void {
    const member = memberOf(target);
    if (member?.host !== this.#runtime || !command.startsWith('--')) return;
    const input = { target: member.element, command };
    const value = button?.getAttribute('value');
    if (target === this.#runtime.stage) obey(this.#runtime, { ...input, args: value ? [value] : [] });
    else this.#queued.push(input);
  }
}

const NONE: readonly CommandInput[] = [];
