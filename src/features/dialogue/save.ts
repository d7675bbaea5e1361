import { DialogueBox } from '../../flow/dialogue/dialogue-box.js';
import { value } from '../../replay/save/data.js';
import { count, element, list, maybe, number, optional, record, such, text } from '../../replay/save/schema.js';

const line = record({ speaker: text, text, choices: list(record({ text, value })) });

/** What a `<flow-dialogue>` keeps while a flow waits at it. */
export const dialogueState = such(
  record({
    ...{ box: optional(maybe(element(DialogueBox))), entry: text, into: maybe(text), order: count, index: count },
    ...{ line: maybe(line), since: maybe(count), highlighted: count, tilt: maybe(number), value },
  }),
  'a dialogue whose highlighted choice is one of its own',
  ({ line, highlighted }) => !line || highlighted < Math.max(1, line.choices.length),
);
