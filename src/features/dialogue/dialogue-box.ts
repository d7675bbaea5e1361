import { FileSlot } from '../../assets/cache/file-slot.js';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number, text } from '../../core/attributes/parsers.js';
import { plainName } from '../../core/diagnostics/suggest.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { InputSystem } from '../../input/input-system.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { FlowFiles } from '../scripting/flow-files.js';
import type { Conversation } from './conversation.js';
import { DialogueSystem } from './dialogue-system.js';
import { dialogueFiles, linesIn, type DialogueLine } from './lines.js';
import type { Panel } from './panel.js';

export const dialoguePanel = new LazyPart('the code for <dialogue-box>', () => import('./panel.js'));

/**
 * Contains a game's dialogue, and shows the entries that `<flow-dialogue>` asks for. Its commands are player input: a
 * call between steps is queued for the next input frame.
 *
 * @tag dialogue-box
 * @csspart panel - The box around a line.
 * @csspart speaker - The speaker's name.
 * @csspart text - The line's text.
 * @csspart choices - The box around the choices.
 * @csspart choice - A choice's button. The highlighted one is also `highlighted`.
 * @csspart next - The button that advances to the next line.
 * @cssprop --dialogue-background - The panel's background.
 * @cssprop --dialogue-color - The text's colour.
 * @cssprop --dialogue-accent - The colour of the speaker's name and of the highlighted choice.
 * @fires dialogue-line - A line is shown.
 * @fires dialogue-end - An entry has been read to its end; `value` is that of the last choice made.
 * @fires load - The `src` file has loaded.
 * @fires error - The `src` file could not be loaded.
 */
export class DialogueBox extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { needsFile: true };

  /** A JSON file of entries, which take precedence over its templates. Change it to switch language. */
  @attribute(name('an address')) accessor src: string | null = null;

  /** Characters typed per second of game time. 0 shows each line at once. */
  @attribute(number({ min: 0 })) accessor speed = 45;

  /** The game keeps `move`, `use` and `jump` while a dialogue is shown, and the box takes no focus. */
  @attribute(boolean()) accessor passive = false;

  /** The accessible name of the button that advances to the next line. */
  @attribute(text(), { cosmetic: true }) accessor nextLabel = 'Next';

  readonly #file = new FileSlot(this, 'src', dialogueFiles);
  readonly #registration = { element: this };
  #panel: Panel | null = null;

  /** Whether it is showing a line. Also `:state(open)`. */
  get open(): boolean {
    return this.line !== null;
  }

  /** The line that it is showing, with its variables filled in. */
  get line(): DialogueLine | null {
    return this.#conversation?.state.line ?? null;
  }

  /** Goes to the next line, unless this one needs a choice. */
  @command next(): void {
    this.#runOrQueue('next')?.next();
  }

  /** Selects a choice by its index, from 0. */
  @command choose(index: number): void {
    const conversation = this.#runOrQueue('choose', index);
    const choice = conversation && this.#choiceAt('choose', index);
    if (choice !== undefined) conversation?.choose(choice);
  }

  /** Skips the rest of the entry, but stops at a choice. */
  @command skip(): void {
    this.#runOrQueue('skip')?.skip();
  }

  /** Finishes typing the line. */
  @command reveal(): void {
    this.#runOrQueue('reveal')?.reveal();
  }

  /** Highlights the choice that `use` would select, by its index from 0. */
  @command highlight(index: number): void {
    const conversation = this.#runOrQueue('highlight', index);
    const choice = conversation && this.#choiceAt('highlight', index);
    if (conversation && choice !== undefined) conversation.state.highlighted = choice;
  }

  /** @internal */
  get entries(): string[] {
    return [...(this.#file.value?.keys() ?? []), ...this.#templates.map(({ dataset }) => dataset.entry ?? '')];
  }

  /** @internal */
  get failed(): boolean {
    return this.src !== null && !this.#file.value;
  }

  /** @internal */
  linesOf(entry: string): readonly DialogueLine[] | undefined {
    const { entries } = this;
    const name = entries.includes(entry) ? entry : entries.find((other) => plainName(other) === plainName(entry));
    const fromFile = this.#file.value?.get(name ?? entry);
    if (fromFile) return fromFile;
    const template = this.#templates.find(({ dataset }) => dataset.entry === name);
    return template && linesIn(template, (text) => this.elementRecord.report({ text }));
  }

  /** @internal */
  show(conversation: Conversation | undefined): void {
    this.elementRecord.setState('open', Boolean(conversation?.state.line));
    this.#panel?.show(conversation);
  }

  protected override onEnable(): void {
    this.#createPanel();
    this.#file.point(this.src);
    this.runtime.system(FlowFiles).add(this.#file);
    this.runtime.system(DialogueSystem).boxes.add(this.#registration);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    this.onEnable();
    if (changes.has('src') && !this.#file.pending) this.#conversation?.translate();
    this.show(this.#conversation);
  }

  protected override onDisable(): void {
    this.runtime.system(DialogueSystem).boxes.delete(this.#registration);
    this.show(undefined);
  }

  protected override onDetach(): void {
    this.#file.point(null);
  }

  protected override refusesChild(): boolean {
    return true;
  }

  #createPanel(): void {
    if (this.#panel || !this.elementRecord.active) return;
    const part = dialoguePanel.want(this.runtime, () => this.#createPanel());
    if (!part) return;
    this.#panel = new part.Panel(this);
    this.show(this.#conversation);
  }

  get #templates(): HTMLTemplateElement[] {
    return [...this.querySelectorAll<HTMLTemplateElement>('template[data-entry]')];
  }

  get #conversation(): Conversation | undefined {
    return this.elementRecord.active ? this.runtime.system(DialogueSystem).in(this) : undefined;
  }

  /** Inside a step, returns the dialogue to act on. Between steps, queues the command to run again in the next step. */
  #runOrQueue(name: string, ...args: number[]): Conversation | undefined {
    const conversation = this.#conversation;
    if (!conversation || this.runtime.stepping) return conversation;
    this.runtime.system(InputSystem).queue({ target: this, command: name, args });
    return undefined;
  }

  #choiceAt(method: string, index: unknown): number | undefined {
    const count = this.line?.choices.length;
    if (count) return this.argument(method, number({ min: 0, max: count - 1, whole: true }), index);
    this.elementRecord.report({ text: `${method}(): this line has no choices; ignoring the call.` });
    return undefined;
  }
}
