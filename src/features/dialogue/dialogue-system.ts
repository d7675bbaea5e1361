import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { AT_REST } from '../../input/input-frame.js';
import { InputSystem } from '../../input/input-system.js';
import { FlowSystem } from '../scripting/runtime/flow-system.js';
import type { NodeRun } from '../scripting/runtime/node-run.js';
import { Conversation, type DialogueState } from './conversation.js';
import type { DialogueBox } from './dialogue-box.js';

const CONFIRM = ['use', 'jump'];
const ACTIONS: ReadonlySet<string> = new Set(['move', ...CONFIRM]);

function capturesInput({ box, state, over }: Conversation): boolean {
  return !!state.line && !over && !box.passive;
}

/** Gives each box to one dialogue at a time, and routes the players' actions to it. The flows own all of the state. */
export class DialogueSystem implements System {
  static readonly id = 'dialogues';
  readonly boxes: DocumentOrderSet<{ readonly element: DialogueBox }>;
  readonly #runtime: Runtime;
  /** Dialogues in the order in which they were requested. */
  #queue: Conversation[] = [];
  #capturing = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.boxes = new DocumentOrderSet(runtime.stage);
    runtime.system(InputSystem).isCaptured = (action) => this.#capturing && ACTIONS.has(action);
  }

  /** The dialogue that a box is showing. */
  in(box: DialogueBox): Conversation | undefined {
    return this.#queue.find(
      (conversation) => conversation.box === box && !conversation.over && conversation.state.line,
    );
  }

  add(run: NodeRun<DialogueState>, box: DialogueBox, entry: string, into: string | null): void {
    const order = (this.#queue.at(-1)?.state.order ?? 0) + 1;
    const start = { index: 0, line: null, since: null, highlighted: 0, tilt: null, value: null };
    run.state = { box, entry, into, order, ...start } satisfies DialogueState;
    this.#queue.push(new Conversation(run));
  }

  delete(run: NodeRun<DialogueState>): void {
    const box = this.#queue.find((conversation) => conversation.run === run)?.box;
    this.#queue = this.#queue.filter((conversation) => conversation.run !== run);
    if (box && !this.#runtime.stepping) box.show(this.in(box));
  }

  /** Input capture is decided before the step, so that the press that ends a dialogue does not also start the next. */
  commit(): void {
    this.#capturing = this.#queue.some(capturesInput);
  }

  act(): void {
    if (!this.#capturing) return;
    const input = this.#runtime.system(InputSystem);
    for (const action of ACTIONS) input.use(action);
    const players = [...input.frame.players.values()].map(({ actions }) => actions);
    const conversation = this.#queue.find(capturesInput);
    conversation?.steer(players.find((actions) => actions.has('move'))?.get('move') ?? AT_REST);
    if (players.some((actions) => CONFIRM.some((action) => actions.get(action)?.pressed))) conversation?.confirm();
  }

  /** Runs after the flows, so that one dialogue follows another with no step between them. */
  flow(): void {
    for (const conversation of [...this.#queue]) {
      const { box, state, over } = conversation;
      if (!over && !state.line && this.#queue.includes(conversation) && !this.in(box)) conversation.open(0);
    }
    this.#show();
  }

  load(): void {
    const runs = this.#runtime.system(FlowSystem).waits.runs();
    this.#queue = runs
      .filter(({ element, state }) => element.localName === 'flow-dialogue' && state.box)
      .map((run) => new Conversation(run))
      .sort((a, b) => a.state.order - b.state.order);
    this.commit();
    this.#show();
  }

  #show(): void {
    for (const { element } of this.boxes.all) element.show(this.in(element));
  }
}
