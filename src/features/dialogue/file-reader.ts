import { jsonOf } from '../../assets/formats/text.js';
import { isRecord, withKeys } from '../../core/attributes/records.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { nearMiss } from '../../core/diagnostics/suggest.js';
import { toValue } from '../../expressions/value.js';
import type { DialogueChoice, DialogueFile, DialogueLine } from './lines.js';

type Fields = Record<string, unknown> & { text: string };

const LINE = ['speaker', 'text', 'choices'];
const CHOICE = ['text', 'value'];

/** Reads fields in any letter case. A file may have extra fields, so only a likely typo gets a warning. */
function fieldsOf(data: unknown, known: readonly string[], where: string, warnings: string[]): Fields {
  const fields = isRecord(data) ? withKeys(data, known) : { text: data };
  for (const key of Object.keys(fields)) {
    const meant = known.includes(key) ? undefined : nearMiss(key, known);
    if (meant && !(meant in fields)) warnings.push(`${where} has "${key}" (did you mean "${meant}"?); ignoring it`);
  }
  if (typeof fields.text !== 'string') throw new Error(`${where} has no "text"`);
  return { ...fields, text: fields.text.replace(/\r\n?/g, '\n') };
}

function readLine(data: unknown, index: number, warnings: string[]): DialogueLine {
  const where = `line ${index + 1}`;
  const { speaker = null, text, choices = null } = fieldsOf(data, LINE, where, warnings);
  if (typeof speaker !== 'string' && speaker !== null) throw new Error(`the "speaker" of ${where} is not text`);
  if (!Array.isArray(choices) && choices !== null) throw new Error(`the "choices" of ${where} are not a list`);
  const readChoice = (choice: unknown, i: number): DialogueChoice => {
    const { text, value = i } = fieldsOf(choice, CHOICE, `choice ${i + 1} of ${where}`, warnings);
    return { text, value: toValue(value) ?? null };
  };
  return { speaker: speaker ?? '', text, choices: choices?.map(readChoice) ?? [] };
}

/** Parses a JSON dialogue file. A bad entry is left out, and the others are kept. */
export function readDialogue(bytes: ArrayBuffer, warnings: string[]): DialogueFile {
  const data = jsonOf(bytes, warnings);
  if (!isRecord(data))
    throw new Error('expected entries by name, like {"hello": [{"speaker": "Ada", "text": "Hello."}]}');
  const entries = new Map<string, readonly DialogueLine[]>();
  for (const [entry, lines] of Object.entries(data)) {
    const found: string[] = [];
    try {
      if (!Array.isArray(lines)) throw new Error('expected a list of lines');
      entries.set(
        entry,
        lines.map((line, i) => readLine(line, i, found)),
      );
    } catch (error) {
      found.push(`${causeOf(error)}; leaving that entry out`);
    }
    for (const warning of found) warnings.push(`in the entry "${entry}", ${warning}`);
  }
  return entries;
}
