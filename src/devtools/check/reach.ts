import { deadEnds } from './dead-ends.js';
import type { Tag } from './markup.js';
import { plainCommand } from './names.js';
import type { Page } from './page.js';

const isActivator = ({ name }: Tag): boolean => name === 'flow-activator' || name === 'object-activator';

/** Follows signals from everything that starts automatically, to find unreachable activators and scripts. */
class Reachability {
  readonly live = new Set<Tag>();
  readonly #page: Page;
  readonly #dead: ReadonlyMap<Tag, unknown>;

  constructor(page: Page, dead: ReadonlyMap<Tag, unknown>) {
    this.#page = page;
    this.#dead = dead;
    for (const tag of page.tags) if (this.#startsByItself(tag)) this.#run(tag);
    for (let before = -1; before < this.live.size;) {
      before = this.live.size;
      for (const entry of [...page.index.named('flow-start'), ...page.index.named('flow-on')]) {
        if (this.#fires(entry)) this.#run(entry);
      }
    }
  }

  #startsByItself(tag: Tag): boolean {
    // A template of nodes is assumed to be reachable; its instances are not traced.
    if (tag.name === 'template') return tag.children.some(({ name }) => /^flow-(?!activator|script|var)/.test(name));
    if (tag.name === 'button') return true;
    if (tag.name === 'flow-script') return !tag.is('manual') || this.#isScripted(tag);
    return isActivator(tag) && (tag.get('event') !== '' || this.#isScripted(tag));
  }

  #isScripted(tag: Tag): boolean {
    const names = [tag.name, tag.get('id'), ...tag.get('class').split(/\s+/)];
    return names.some((name) => name && this.#page.words.has(name));
  }

  #fires(entry: Tag): boolean {
    const script = entry.closestAncestor(({ name }) => name === 'flow-script');
    const signals = (role: string): boolean => {
      const senders = this.#page.index.find(entry.get(role)).filter(isActivator);
      return !senders.length || senders.some((sender) => this.live.has(sender));
    };
    return (!script || this.live.has(script)) && (entry.get('every') !== '' || signals('activator')) && signals('when');
  }

  #run(first: Tag): void {
    const waiting = [first];
    for (let tag = waiting.pop(); tag; tag = waiting.pop()) {
      if (this.live.has(tag) || this.#dead.has(tag)) continue;
      this.live.add(tag);
      const waitsForSignal = (child: Tag): boolean => isActivator(child) || /^flow-(on|start|script)$/.test(child.name);
      for (const next of [...tag.children.filter((child) => !waitsForSignal(child)), ...this.#startedBy(tag)])
        waiting.push(next);
    }
  }

  #startedBy(tag: Tag): readonly Tag[] {
    const page = this.#page;
    const isButton = tag.name === 'button';
    const command = plainCommand(tag.get(isButton ? 'command' : tag.name === 'flow-attr' ? 'name' : 'action'));
    if (tag.name !== 'flow-activate' && !/^(activate|start|manual|event)$|\{/.test(command)) return [];
    const named = isButton ? page.index.find(`#${tag.get('commandfor')}`) : page.targetsOf(tag);
    const targets = (named ?? page.tags).flatMap((target) => [target, ...target.children.filter(isActivator)]);
    return targets.filter((target) => isActivator(target) || target.name === 'flow-script');
  }
}

function wrongSender(page: Page, entry: Tag, role: string): string | undefined {
  const found = entry.get(role) && !entry.get(role).includes('{') ? page.index.find(entry.get(role)) : [];
  const isKnown = ({ name }: Tag): boolean => page.context.vocabulary.classes.has(name);
  if (!found.length || found.some(isActivator) || !found.every(isKnown)) return undefined;
  return `expected a <flow-activator>, not a <${found[0].name}>; put one inside it, and name that.`;
}

/** Reports script nodes that can never run. Only the root cause is reported, and not its consequences. */
export function checkReachability(page: Page): void {
  const { findings } = page.context;
  const dead = deadEnds(page);
  for (const [tag, cause] of dead) if (cause) findings.add(tag, `it can never run: ${cause}.`);
  for (const entry of page.index.named('flow-on')) {
    if (!entry.get('activator') && !entry.get('every'))
      findings.add(entry, 'it can never run: give it an activator, or every="seconds".');
    for (const role of ['activator', 'when']) {
      const error = wrongSender(page, entry, role);
      if (error) findings.add(entry, error, role);
    }
  }
  if (!page.complete) return;
  const { live } = new Reachability(page, dead);
  const fixes = new Map([
    ['flow-activator', 'give it an event, or have a <flow-activate> name it'],
    ['object-activator', 'have a <flow-activate> that does run name it'],
    ['flow-script', 'remove manual, or call its start command'],
  ]);
  for (const [name, fix] of fixes) {
    for (const tag of page.index.named(name)) {
      if (!live.has(tag) && !tag.is('disabled')) findings.add(tag, `nothing can set it off, so it never runs; ${fix}.`);
    }
  }
}
