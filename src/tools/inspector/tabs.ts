import { make, update } from '../editing/make.js';
import { runShortcut } from '../editing/tool-store.js';

/** Pages of which one is shown, with a tab for each. */
export class Tabs<Name extends string> {
  readonly bar = make('div', 'tabs', { role: 'tablist' });
  readonly page = make('div', 'page', { role: 'tabpanel', id: 'page' });
  current: Name;
  readonly #pages: Record<Name, HTMLElement>;
  readonly #tabs = new Map<Name, HTMLElement>();
  readonly #changed: () => void;

  constructor(pages: Record<Name, HTMLElement>, changed: () => void) {
    const names = Object.keys(pages) as Name[];
    this.#pages = pages;
    this.#changed = changed;
    for (const name of names) {
      const tab = make('button', '', { role: 'tab', onclick: () => this.open(name) }, name, make('span', 'count'));
      tab.setAttribute('aria-controls', this.page.id);
      this.#tabs.set(name, this.bar.appendChild(tab));
      this.page.append(pages[name]);
    }
    const turn = (by: number) => (): void => {
      this.open(names[(names.indexOf(this.current) + by + names.length) % names.length]);
      this.#tabs.get(this.current)?.focus();
    };
    this.bar.onkeydown = (event) => void runShortcut(event, { ArrowLeft: turn(-1), ArrowRight: turn(1) });
    this.#show((this.current = names[0]));
  }

  open(name: Name): void {
    if (name === this.current) return;
    this.#show((this.current = name));
    this.#changed();
  }

  /** Puts a number on a tab, unless it is 0. */
  count(name: Name, count: number): void {
    const badge = this.#tabs.get(name)?.lastElementChild as HTMLElement;
    update(badge, { textContent: String(count), hidden: !count });
  }

  #show(shown: Name): void {
    this.page.ariaLabel = shown;
    for (const [name, tab] of this.#tabs) {
      update(tab, { ariaSelected: String(name === shown), tabIndex: name === shown ? 0 : -1 });
      update(tab.lastElementChild as HTMLElement, { hidden: !Number(tab.lastElementChild?.textContent) });
      this.#pages[name].hidden = name !== shown;
    }
  }
}
