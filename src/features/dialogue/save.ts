import { value } from '../../state/saves/schema/data.js';
import {
  count,
  element,
  list,
  nullable,
  number,
  optional,
  record,
  refine,
  text,
} from '../../state/saves/schema/schema.js';
import { DialogueBox } from './dialogue-box.js';

const line = record({ speaker: text, text, choices: list(record({ text, value })) });

/** The save schema for the state of a waiting `<flow-dialogue>`. */
export const dialogueState = refine(
  record({
    ...{ box: optional(nullable(element(DialogueBox))), entry: text, into: nullable(text), order: count, index: count },
    ...{ line: nullable(line), since: nullable(count), highlighted: count, tilt: nullable(number), value },
  }),
  'a dialogue whose highlighted choice is one of its own',
  ({ line, highlighted }) => !line || highlighted < Math.max(1, line.choices.length),
);
