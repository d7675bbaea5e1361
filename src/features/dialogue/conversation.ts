import { emit } from '../../core/runtime/events.js';
import { parseExpression } from '../../expressions/language.js';
import { ExpressionError, toText, toValue, type Value } from '../../expressions/value.js';
import type { ActionState } from '../../input/input-frame.js';
import type { NodeRun } from '../scripting/runtime/node-run.js';
import type { DialogueBox } from './dialogue-box.js';
import type { DialogueLine } from './lines.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'dialogue-line': { entry: string; speaker: string; text: string };
    'dialogue-end': { entry: string; value: Value };
  }
}

/** A dialogue in progress. This is the state of a waiting `<flow-dialogue>`, so it is part of the flow's snapshot. */
export interface DialogueState {
  /** Deleted once the dialogue has ended. */
  box?: Element;
  entry: string;
  into: string | null;
  /** The dialogue's position in the queue for its box. */
  order: number;
  index: number;
  /** The line being shown, with its variables filled in. Null while it waits for the box. */
  line: DialogueLine | null;
  /** The step in which the typewriter effect began; null once the whole line is shown. */
  since: number | null;
  highlighted: number;
  /** The stick's direction in the last step. The highlight moves only when this changes. */
  tilt: number | null;
  /** The value of the last choice made. */
  value: Value;
}

/** How far a stick must be pushed to move the highlight. */
const STICK_THRESHOLD = 0.5;

/** Dialogue logic. All of its state is in a `DialogueState`. */
export class Conversation {
  readonly run: NodeRun<DialogueState>;
  readonly box: DialogueBox;
  readonly state: DialogueState;

  constructor(run: NodeRun<DialogueState>) {
    this.run = run;
    this.state = run.state as DialogueState;
    this.box = this.state.box as DialogueBox;
  }

  get over(): boolean {
    return !this.state.box;
  }

  /** How many characters have been typed. */
  get typed(): number {
    const { since, line } = this.state;
    const { tick, dt } = this.run.runtime;
    const length = line?.text.length ?? 0;
    return since === null || !this.box.speed
      ? length
      : Math.min(length, Math.floor((tick - since) * dt * this.box.speed));
  }

  get typing(): boolean {
    return this.typed < (this.state.line?.text.length ?? 0);
  }

  /** Shows the line at `index`, or ends the dialogue if there is none. */
  open(index: number): void {
    const { state, box, run } = this;
    Object.assign(state, { index, since: run.runtime.tick, highlighted: 0, tilt: null, line: null });
    this.translate();
    const { line, entry, value } = state;
    if (line) {
      emit(box, 'dialogue-line', { entry, speaker: line.speaker, text: line.text });
      return;
    }
    delete state.box;
    run.flow.wake = 0;
    emit(box, 'dialogue-end', { entry, value });
  }

  /** Reads the current line from the box again, since the box may have changed language. */
  translate(): void {
    const { state } = this;
    const source = this.box.linesOf(state.entry)?.at(state.index);
    if (!source) return;
    const choices = source.choices.map(({ text, value }) => ({ text: this.#interpolate(text), value }));
    const line = { speaker: this.#interpolate(source.speaker), text: this.#interpolate(source.text), choices };
    state.line = toValue(line) as unknown as DialogueLine;
    state.highlighted = Math.max(0, Math.min(state.highlighted, choices.length - 1));
  }

  next(): void {
    if (this.state.line?.choices.length) this.reveal();
    else this.open(this.state.index + 1);
  }

  reveal(): void {
    this.state.since = null;
  }

  skip(): void {
    while (!this.over && !this.state.line?.choices.length) this.next();
    this.reveal();
  }

  choose(index: number): void {
    const { state } = this;
    state.value = state.line?.choices[index].value ?? null;
    if (state.into) this.run.write(state.into, state.value);
    this.open(state.index + 1);
  }

  /** Handles a press of `use` or `jump`: finishes the typing, or else advances. */
  confirm(): void {
    if (this.typing) this.reveal();
    else if (this.state.line?.choices.length) this.choose(this.state.highlighted);
    else this.next();
  }

  steer({ x, y, pressed }: ActionState): void {
    const { state } = this;
    const count = state.line?.choices.length;
    if (!count) return;
    const push = Math.abs(y) >= Math.abs(x) ? -y : x;
    const tilt = Math.abs(push) < STICK_THRESHOLD ? 0 : Math.sign(push);
    // A stick that is still held from walking does not move the highlight.
    if (pressed || (state.tilt !== null && tilt !== state.tilt))
      state.highlighted = (state.highlighted + tilt + count) % count;
    state.tilt = tilt;
  }

  /** Fills in `{expression}` placeholders. If one fails, the text is shown as written. */
  #interpolate(text: string): string {
    if (!text.includes('{')) return text;
    try {
      return toText(parseExpression(text, 'text').evaluate(this.run));
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.run.report('entry', this.state.entry, `in line ${this.state.index + 1}, ${error.message}.`);
      return text;
    }
  }
}
