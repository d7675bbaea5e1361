import { tableOf } from '../../core/attributes/attribute.js';
import { didYouMean, plainName } from '../../core/diagnostics/suggest.js';
import { ambiguousCommaError } from '../../expressions/value.js';
import { BUILT_IN } from '../../input/actions/binding.js';
import type { Tag } from './markup.js';
import type { Page } from './page.js';
import { attributeValues, valuesOf } from './parameters.js';
import { suggestions } from './tags.js';
import { isAction } from './vocabulary.js';

/** The DOM events that a game might listen for. */
const DOM_EVENTS =
  /^(pointer|mouse|touch|key|focus|drag|animation|transition)[a-z]*$|^(dbl|aux)?click$|^(input|change|submit|reset|toggle|close|cancel|blur|wheel|drop|contextmenu|command|play|pause|ended)$/;

/** Normalizes a command's name the way `commandOf` does. */
export function plainCommand(name: string): string {
  return plainName(name).replaceAll('-', '');
}

/** The values of an attribute that are known statically, and that no script mentions. */
function namesIn(page: Page, tag: Tag, attribute: string): string[] {
  const names = valuesOf(page, tag, attribute).map((name) => name.trim());
  return names.filter((name) => name && !name.includes('{') && !page.words.quotes(name));
}

/** A script may read a name from a `data-` attribute. */
function isInData({ tags }: Page, name: string): boolean {
  return tags.some(({ attributes }) =>
    [...attributes].some(([key, { value }]) => value === name && key.startsWith('data-')),
  );
}

function checkEvent(page: Page, tag: Tag): void {
  const { vocabulary, findings } = page.context;
  for (const event of namesIn(page, tag, 'event')) {
    if (vocabulary.events.has(event) || DOM_EVENTS.test(event)) continue;
    const known = [...vocabulary.events, ...attributeValues(page, 'flow-emit', 'type')];
    if (known.includes(event) || (event === tag.get('event') && isInData(page, event))) continue;
    const meant = suggestions(event, known);
    const hint = meant.length ? ` (did you mean "${meant.join('" or "')}"?)` : '';
    if (page.complete) findings.add(tag, `nothing fires that event${hint}.`, 'event', event);
  }
}

/** At least one of the possible targets must have the command. */
function checkCommand(page: Page, tag: Tag, attribute: string, targets: readonly Tag[] | null): void {
  const { classes } = page.context.vocabulary;
  if (targets && (!targets.length || targets.some(({ name }) => !classes.has(name)))) return;
  const types = new Set(targets ? targets.map(({ name }) => classes.get(name) ?? Object) : classes.values());
  const known = [...new Set([...types].flatMap((type) => [...tableOf(type, 'commands').keys()]))];
  for (const written of valuesOf(page, tag, attribute)) {
    const name = written.trim().replace(/^--/, '');
    if (!name || known.some((command) => plainCommand(command) === plainCommand(name))) continue;
    const hint = didYouMean(name, known);
    const text = targets
      ? `<${targets[0].name}> has no command "${name}"${hint || `; it has ${known.join(', ')}`}.`
      : `no tag has a command "${name}"${hint}.`;
    page.context.findings.add(tag, text, attribute, written);
  }
}

function checkButton(page: Page, button: Tag): void {
  const { vocabulary, findings } = page.context;
  const id = button.get('commandfor');
  if (!/^[\p{L}\p{M}\p{N}_#-]+$/u.test(id)) return;
  if (id.startsWith('#')) return findings.add(button, `expected an id without "#": "${id.slice(1)}".`, 'commandfor');
  const error = page.complete && page.index.referenceError(`#${id}`);
  if (error) return findings.add(button, error, 'commandfor');
  const targets = page.index.find(`#${id}`);
  const command = button.get('command');
  // The stage's own commands take a slot's name, and no number.
  const takesNumber = targets.some(({ name }) => vocabulary.classes.has(name) && name !== 'hybrid-stage');
  const ambiguous = takesNumber && ambiguousCommaError(button.get('value'));
  if (ambiguous) findings.add(button, `${ambiguous}.`, 'value');
  if (command.startsWith('--') && page.words.quotes(command)) return;
  if (!command.startsWith('--') && targets.some(({ name }) => vocabulary.classes.has(name)))
    findings.add(button, `expected "--${command}", with two dashes.`, 'command');
  else checkCommand(page, button, 'command', targets);
}

function checkEntry(page: Page, tag: Tag): void {
  const known = [...page.entries, ...attributeValues(page, 'template', 'data-entry')];
  for (const entry of namesIn(page, tag, 'entry')) {
    if (known.some((name) => plainName(name) === plainName(entry))) continue;
    page.context.findings.add(tag, `no <dialogue-box> has that entry${didYouMean(entry, known)}.`, 'entry', entry);
  }
}

function checkAction(page: Page, tag: Tag): void {
  const pedals = page.tags.some(({ name }) => name === 'vehicle-body') ? ['throttle', 'brake'] : [];
  const known = [...BUILT_IN.keys(), ...pedals, ...attributeValues(page, 'input-action', 'name')];
  for (const action of namesIn(page, tag, 'action')) {
    // A touch control defines its own action, so only a likely typo is reported for it.
    const hint = didYouMean(action, known);
    if (known.some((name) => plainName(name) === plainName(action)) || (!hint && tag.name.startsWith('touch-')))
      continue;
    if (!hint && attributeValues(page, 'touch-button', 'action').includes(action)) continue;
    page.context.findings.add(tag, `no <input-action> has that name${hint}.`, 'action', action);
  }
}

/** Checks the events, commands, dialogue entries and input actions that a tag names. */
export function checkNames(page: Page, tag: Tag): void {
  const declared = page.context.vocabulary.attributesOf(tag.name);
  const action = declared.get('action');
  if (declared.has('event')) checkEvent(page, tag);
  if (tag.name === 'flow-do') checkCommand(page, tag, 'action', page.targetsOf(tag));
  if (tag.name === 'button') checkButton(page, tag);
  if (tag.name === 'flow-dialogue' && page.complete) checkEntry(page, tag);
  if (action && isAction(action) && page.complete) checkAction(page, tag);
}
