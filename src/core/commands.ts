import { kebabCase, ownTable, tableOf } from './attribute.js';
import type { KitElement } from './element.js';
import { didYouMean } from './suggest.js';

/** Lets `<flow-do>` and `<button commandfor>` call a method. No other method can be reached from markup. */
export function command<This extends KitElement>(_method: unknown, context: ClassMethodDecoratorContext<This>): void {
  const method = String(context.name);
  ownTable(context.metadata, 'commands').set(kebabCase(method), method);
}

/**
 * Calls a command by name, as `lookAt`, `look-at` or `--look-at`.
 * @returns What is wrong, when the element has no such command.
 */
export function runCommand(element: Element, name: string, args: readonly unknown[] = []): string | undefined {
  const commands = tableOf<string>(element.constructor, 'commands');
  const wanted = name.trim().replace(/^--/, '');
  const plain = wanted.replaceAll('-', '').toLowerCase();
  for (const method of commands.values()) {
    if (method.toLowerCase() !== plain) continue;
    Reflect.apply(Reflect.get(element, method) as () => void, element, args);
    return undefined;
  }
  const choices = commands.size ? `it has ${[...commands.keys()].join(', ')}` : 'it has none';
  return `<${element.localName}> has no command "${wanted}"${didYouMean(wanted, commands.keys())}; ${choices}.`;
}
