import { DialogueBox } from './dialogue-box.js';
import { value } from '../../state/saves/schema/data.js';
import { count, element, list, maybe, number, optional, record, such, text } from '../../state/saves/schema/schema.js';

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
