import { attribute } from '../../core/attributes/attribute.js';
import { name } from '../../core/attributes/parsers.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { reference } from '../../core/elements/references.js';
import { checkSyntax, variableName } from '../../expressions/scope.js';
import { toText } from '../../expressions/value.js';
import { FlowNode } from '../scripting/flow-node.js';
import type { NodeRun } from '../scripting/runtime/node-run.js';
import { TREE_CHANGED } from '../scripting/runtime/waits.js';
import type { DialogueState } from './conversation.js';
import { DialogueBox } from './dialogue-box.js';
import { DialogueSystem } from './dialogue-system.js';

/**
 * Shows an entry in a `<dialogue-box>`, and waits for its end.
 *
 * @tag flow-dialogue
 */
export class FlowDialogue extends FlowNode<DialogueState> {
  /** The entry's name, which may contain `{expression}`. */
  @attribute(name()) accessor entry: string | null = null;

  /** The variable that receives the value of each choice made. */
  @attribute(variableName()) accessor into: string | null = null;

  /** The `<dialogue-box>`. By default, the first that has the entry. */
  @attribute(reference()) accessor target: string | null = null;

  /** @internal */
  override run(run: NodeRun<DialogueState>): void {
    const named = this.entry ? run.valueIn('entry', this.entry, 'text') : undefined;
    const boxes = named === undefined ? null : this.#boxes(run);
    if (named === undefined || !boxes) return;
    const entry = toText(named);
    const box = boxes.find((candidate) => candidate.linesOf(entry));
    if (box) run.runtime.system(DialogueSystem).add(run, box, entry, this.into);
    else if (!boxes.length)
      run.report('entry', entry, 'there is no <dialogue-box> in the game to show it; skipping it.');
    // A file that failed to load has already reported a more useful problem.
    else if (!boxes.some(({ failed }) => failed)) {
      const hint = didYouMean(
        entry,
        boxes.flatMap((candidate) => candidate.entries),
      );
      run.report('entry', entry, `no <dialogue-box> has that entry${hint}; skipping it.`);
    }
  }

  /** @internal */
  override finished(run: NodeRun<DialogueState>): boolean {
    const box = run.state.box as DialogueBox | undefined;
    if (box?.elementRecord.active) {
      run.sleep(Infinity, [TREE_CHANGED]);
      return false;
    }
    this.cancel(run);
    return true;
  }

  /** @internal */
  override cancel(run: NodeRun<DialogueState>): void {
    run.runtime.existing(DialogueSystem)?.delete(run);
  }

  protected override check(): void {
    this.require('entry', this.entry, 'the name of a dialogue entry');
    checkSyntax(this, 'entry', this.entry, 'text');
  }

  #boxes(run: NodeRun<DialogueState>): readonly DialogueBox[] | null {
    const boxes = run.runtime.system(DialogueSystem).boxes.all.map(({ element }) => element);
    if (!this.target) {
      const copy = this.closest('prefab-copy');
      return [...boxes.filter((box) => copy?.contains(box)), ...boxes];
    }
    const target = run.target(this.target);
    if (target instanceof DialogueBox) return boxes.filter((box) => box === target);
    if (target) run.report('target', this.target, `expected a <dialogue-box>, not ${tagOf(target)}.`);
    return null;
  }
}
