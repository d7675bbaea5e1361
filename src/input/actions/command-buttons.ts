import { commandOf, runCommand } from '../../core/elements/commands.js';
import { recordOf } from '../../core/elements/element-record.js';
import { resolve } from '../../core/elements/references.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { Attention } from '../attention.js';
import type { CommandInput } from '../input-frame.js';

type CommandButton = Element & { commandForElement?: Element | null };

/** Commands are stored as strings in recordings and packets, so their length is limited. */
const MAX_COMMAND_LENGTH = 1000;

/** A button's command as it goes into an input frame: `--hurt`, or with its value, `--hurt=4`. */
function commandTextOf(button: Element | null | undefined, command = button?.getAttribute('command') ?? ''): string {
  const value = button?.getAttribute('value');
  return value ? `${command}=${value}` : command;
}

function partsOf(command: string): [name: string, value?: string] {
  const at = command.indexOf('=');
  return at < 0 ? [command] : [command.slice(0, at), command.slice(at + 1)];
}

/** Calls a button's command, and reports one that its target does not have. */
export function runButtonCommand(runtime: Runtime, { target, command, args = [] }: CommandInput): void {
  const [name, value] = partsOf(command);
  const error = runCommand(target, name, value === undefined ? args : [value]);
  if (error) runtime.problems.report(target, { text: `a button's command failed: ${error}` });
}

/** The element that a button commands: the nearest with that id, so that each copy of a prefab commands its own. */
function targetOf(button: CommandButton): Element | null {
  const id = button.getAttribute('commandfor');
  // Setting `commandForElement` sets the attribute to an empty string.
  return id ? resolve(button, `#${CSS.escape(id)}`) : (button.commandForElement ?? null);
}

/** Whether one of the page's buttons gives this command, with this value, to this target. */
export function isGivenByButton({ target, command, args = [] }: CommandInput): boolean {
  const [name, value] = partsOf(command);
  const wanted = commandOf(target, name);
  // The stage's pause, resume and restart take no argument, so they are looked up without a value.
  const anyValue = value === undefined && target === recordOf(target)?.host?.stage;
  const gives = (button: Element): boolean => {
    const [ownName, ownValue] = partsOf(commandTextOf(button));
    return commandOf(target, ownName) === wanted && (anyValue || ownValue === value) && targetOf(button) === target;
  };
  if (!wanted || args.length) return false;
  return [...(target.getRootNode() as ParentNode).querySelectorAll('button[commandfor]')].some(gives);
}

function buttonIn(event: Event): CommandButton | undefined {
  return event.composedPath().find((at): at is Element => at instanceof Element && at.matches('button[commandfor]'));
}

/**
 * Retargets a button to the nearest element with the id, for one click. The browser would use the first in the
 * document.
 */
function aimAtNearest(event: Event): void {
  const button = buttonIn(event);
  const id = button?.getAttribute('commandfor');
  const target = button && targetOf(button);
  if (!id || !target || target === button.commandForElement) return;
  const done = new AbortController();
  const putBack = (): void => {
    if (!done.signal.aborted && !button.getAttribute('commandfor')) button.setAttribute('commandfor', id);
    done.abort();
  };
  button.commandForElement = target;
  target.addEventListener('command', putBack, { capture: true, signal: done.signal });
  // No command follows a click that is cancelled.
  setTimeout(putBack);
}

/**
 * Handles `<button commandfor>` for one stage. A command for the stage itself runs immediately, so that it works while
 * paused. Any other is player input, and waits for the next step; during a pause it is dropped, unless its target is
 * `while-paused` or its button is in a menu or a `pause` panel. The button's `value` is the argument.
 */
export class CommandButtons {
  readonly #runtime: Runtime;
  #queued: CommandInput[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { stage, signal } = runtime;
    stage.addEventListener('click', ({ target }) => this.#check(target), { signal });
    if ('commandForElement' in HTMLButtonElement.prototype) {
      const onCommand = (event: Event): void => {
        const { target, command, source } = event as Event & { command: string; source?: Element | null };
        this.#onCommand(target, command, source);
      };
      stage.getRootNode().addEventListener('click', aimAtNearest, { signal, capture: true });
      stage.addEventListener('command', onCommand, { signal, capture: true });
    } else {
      stage.getRootNode().addEventListener('click', (event) => this.#onClick(event), { signal });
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

  /** Reports a button whose target is missing or whose command lacks its dashes. The browser ignores both silently. */
  #check(target: EventTarget | null): void {
    const button = target instanceof Element ? target.closest('button[commandfor]') : null;
    const value = button?.getAttribute('commandfor') ?? '';
    if (!button?.isConnected) return;
    const { problems } = this.#runtime;
    const [commanded, command] = [targetOf(button), button.getAttribute('command') ?? ''];
    if (!commanded && value)
      problems.report(button, { attribute: 'commandfor', value, text: 'no element has that id.' });
    else if (commanded && recordOf(commanded) && commandOf(commanded, command) && !command.startsWith('--'))
      problems.report(button, {
        attribute: 'command',
        value: command,
        text: `expected "--${command.trim()}", with two dashes.`,
      });
  }

  #onClick(event: Event): void {
    const button = buttonIn(event);
    if (!button || event.defaultPrevented) return;
    this.#onCommand(targetOf(button), button.getAttribute('command') ?? '', button);
  }

  #onCommand(target: EventTarget | null, command: string, button?: Element | null): void {
    const runtime = this.#runtime;
    const { stage } = runtime;
    const record = recordOf(target);
    if (record?.host !== runtime || !command.startsWith('--')) return;
    const input = { target: record.element, command: commandTextOf(button, command) };
    const local =
      commandOf(input.target, command)?.local || (stage.paused && Reflect.get(input.target, 'whilePaused') === true);
    if (target === stage || local) runButtonCommand(runtime, input);
    else if (input.command.length > MAX_COMMAND_LENGTH)
      record.report({
        text: `a button's command and value are over ${MAX_COMMAND_LENGTH} characters; ignoring the click.`,
      });
    else if (!stage.paused) this.#queued.push(input);
    else if (
      !runtime.driver &&
      [...runtime.system(Attention).holders].some((holder) => holder.contains(button ?? null))
    ) {
      this.#queued.push(input);
      // The game takes the one step that the command needs. A gamepad clicks during a frame, where it cannot.
      queueMicrotask(() => this.#queued.includes(input) && runtime.step(1));
    }
  }
}

const NONE: readonly CommandInput[] = [];
