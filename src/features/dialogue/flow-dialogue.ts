import { attribute } from '../../core/attributes/attribute.js';
import { name } from '../../core/attributes/parsers.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { reference } from '../../core/elements/references.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { checkSyntax, variableName } from '../../expressions/scope.js';
import { toText } from '../../expressions/value.js';
import type { Talk } from './conversation.js';
import { DialogueBox } from './dialogue-box.js';
import { Dialogues } from './dialogue-system.js';
import { FlowNode } from '../scripting/flow-node.js';
import type { Turn } from '../scripting/runtime/node-run.js';
import { MEMBERS } from '../scripting/runtime/waits.js';

/**
 * Shows an entry in a `<dialogue-box>`, and waits for its end.
 *
 * @tag flow-dialogue
 */
export class FlowDialogue extends FlowNode<Talk> {
  /** The entry's name, which may have `{expression}` in it. */
  @attribute(name()) accessor entry: string | null = null;

  /** The variable that takes the value of each choice made. */
  @attribute(variableName()) accessor into: string | null = null;

  /** The `<dialogue-box>`. By default, the first that has the entry. */
  @attribute(reference()) accessor target: string | null = null;

  /** @internal */
  override run(turn: Turn<Talk>): void {
    const named = this.entry ? turn.valueIn('entry', this.entry, 'text') : undefined;
    const boxes = named === undefined ? null : this.#boxes(turn);
    if (named === undefined || !boxes) return;
    const entry = toText(named);
    const box = boxes.find((candidate) => candidate.linesOf(entry));
    if (box) turn.runtime.system(Dialogues).add(turn, box, entry, this.into);
    else if (!boxes.length)
      turn.complain('entry', entry, 'there is no <dialogue-box> in the game to show it; skipping it.');
    // A file that failed has had its problem, which says more.
    else if (!boxes.some(({ failed }) => failed)) {
      const hint = didYouMean(
        entry,
        boxes.flatMap((candidate) => candidate.entries),
      );
      turn.complain('entry', entry, `no <dialogue-box> has that entry${hint}; skipping it.`);
    }
  }

  /** @internal */
  override finished(turn: Turn<Talk>): boolean {
    const box = turn.state.box as DialogueBox | undefined;
    if (box?.member.active) {
      turn.rest(Infinity, [MEMBERS]);
      return false;
    }
    this.cancel(turn);
    return true;
  }

  /** @internal */
  override cancel(turn: Turn<Talk>): void {
    turn.runtime.existing(Dialogues)?.delete(turn);
  }

  protected override check(): void {
    this.require('entry', this.entry, 'the name of a dialogue entry');
    checkSyntax(this, 'entry', this.entry, 'text');
  }

  #boxes(turn: Turn<Talk>): readonly DialogueBox[] | null {
    const boxes = turn.runtime.system(Dialogues).boxes.all.map(({ element }) => element);
    if (!this.target) {
      const copy = this.closest('prefab-copy');
      return [...boxes.filter((box) => copy?.contains(box)), ...boxes];
    }
    const target = turn.target(this.target);
    if (target instanceof DialogueBox) return boxes.filter((box) => box === target);
    if (target) turn.complain('target', this.target, `expected a <dialogue-box>, not ${tagOf(target)}.`);
    return null;
  }
}
