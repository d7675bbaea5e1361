import { kebabCase, ownTable, tableOf } from '../attributes/attribute.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { EventDetails } from '../runtime/events.js';
import type { KitElement } from './element.js';

export interface CommandOptions {
  /** For a command that takes time: the event that the element emits when it has ended, which `<flow-do wait>` waits for. */
  readonly until?: keyof EventDetails;
  /** True if it changes only this player's screen. A button then runs it at once, and not as input to the game. */
  readonly local?: boolean;
}

interface Command extends CommandOptions {
  readonly method: string;
}

type Context<This> = ClassMethodDecoratorContext<This>;
type Decorator = <This extends KitElement>(method: unknown, context: Context<This>) => void;

/** Lets `<flow-do>` and `<button commandfor>` call a method. No other method can be reached from markup. */
export function command(options: CommandOptions): Decorator;
export function command<This extends KitElement>(method: unknown, context: Context<This>): void;
export function command(first: unknown, context?: Context<KitElement>): Decorator | undefined {
  const declare = ({ name, metadata }: Pick<Context<unknown>, 'name' | 'metadata'>, options?: CommandOptions): void => {
    ownTable<Command>(metadata, 'commands').set(kebabCase(String(name)), { ...options, method: String(name) });
  };
  if (!context) return (_method, later) => declare(later, first as CommandOptions);
  declare(context);
  return undefined;
}

/** An element's command by name, as `lookAt`, `look-at` or `--look-at`. */
export function commandOf(element: Element, name: string): Command | undefined {
  const plain = name.trim().replaceAll('-', '').toLowerCase();
  return [...tableOf<Command>(element.constructor, 'commands').values()].find(
    ({ method }) => method.toLowerCase() === plain,
  );
}

/**
 * Calls a command by name.
 * @returns What is wrong, when the element has no such command.
 */
export function runCommand(element: Element, name: string, args: readonly unknown[] = []): string | undefined {
  const found = commandOf(element, name);
  if (found) {
    Reflect.apply(Reflect.get(element, found.method) as () => void, element, args);
    return undefined;
  }
  const known = [...tableOf(element.constructor, 'commands').keys()];
  const wanted = name.trim().replace(/^--/, '');
  const choices = known.length ? `it has ${known.join(', ')}` : 'it has none';
  return `<${element.localName}> has no command "${wanted}"${didYouMean(wanted, known)}; ${choices}.`;
}
