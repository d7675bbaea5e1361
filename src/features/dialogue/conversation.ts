import { emit } from '../../core/runtime/events.js';
import { Expression } from '../../expressions/expression.js';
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
const TILT = 0.5;

/** Dialogue logic. All of its state is in a `DialogueState`. */
export class Conversation {
  readonly turn: NodeRun<DialogueState>;
  readonly box: DialogueBox;
  readonly talk: DialogueState;

  constructor(run: NodeRun<DialogueState>) {
    this.turn = run;
    this.talk = run.state as DialogueState;
    this.box = this.talk.box as DialogueBox;
  }

  get over(): boolean {
    return !this.talk.box;
  }

  /** How many characters have been typed. */
  get typed(): number {
    const { since, line } = this.talk;
    const { tick, dt } = this.turn.runtime;
    const length = line?.text.length ?? 0;
    return since === null || !this.box.speed
      ? length
      : Math.min(length, Math.floor((tick - since) * dt * this.box.speed));
  }

  get typing(): boolean {
    return this.typed < (this.talk.line?.text.length ?? 0);
  }

  /** Shows the line at `index`, or ends the dialogue if there is none. */
  open(index: number): void {
    const { talk, box, turn } = this;
    Object.assign(talk, { index, since: turn.runtime.tick, highlighted: 0, tilt: null, line: null });
    this.translate();
    const { line, entry, value } = talk;
    if (line) {
      emit(box, 'dialogue-line', { entry, speaker: line.speaker, text: line.text });
      return;
    }
    delete talk.box;
    turn.flow.wake = 0;
    emit(box, 'dialogue-end', { entry, value });
  }

  /** Reads the current line from the box again, since the box may have changed language. */
  translate(): void {
    const { talk } = this;
    const source = this.box.linesOf(talk.entry)?.at(talk.index);
    if (!source) return;
    const choices = source.choices.map(({ text, value }) => ({ text: this.#fill(text), value }));
    const line = { speaker: this.#fill(source.speaker), text: this.#fill(source.text), choices };
    talk.line = toValue(line) as unknown as DialogueLine;
    talk.highlighted = Math.max(0, Math.min(talk.highlighted, choices.length - 1));
  }

  next(): void {
    if (this.talk.line?.choices.length) this.reveal();
    else this.open(this.talk.index + 1);
  }

  reveal(): void {
    this.talk.since = null;
  }

  skip(): void {
    while (!this.over && !this.talk.line?.choices.length) this.next();
    this.reveal();
  }

  choose(index: number): void {
    const { talk } = this;
    talk.value = talk.line?.choices[index].value ?? null;
    if (talk.into) this.turn.write(talk.into, talk.value);
    this.open(talk.index + 1);
  }

  /** Handles a press of `use` or `jump`: finishes the typing, or else advances. */
  confirm(): void {
    if (this.typing) this.reveal();
    else if (this.talk.line?.choices.length) this.choose(this.talk.highlighted);
    else this.next();
  }

  steer({ x, y, pressed }: ActionState): void {
    const { talk } = this;
    const count = talk.line?.choices.length;
    if (!count) return;
    const push = Math.abs(y) >= Math.abs(x) ? -y : x;
    const tilt = Math.abs(push) < TILT ? 0 : Math.sign(push);
    // A stick that is still held from walking does not move the highlight.
    if (pressed || (talk.tilt !== null && tilt !== talk.tilt))
      talk.highlighted = (talk.highlighted + tilt + count) % count;
    talk.tilt = tilt;
  }

  /** Fills in `{expression}` placeholders. If one fails, the text is shown as written. */
  #fill(text: string): string {
    if (!text.includes('{')) return text;
    try {
      return toText(Expression.of(text, 'text').evaluate(this.turn));
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.turn.report('entry', this.talk.entry, `in line ${this.talk.index + 1}, ${error.message}.`);
      return text;
    }
  }
}
