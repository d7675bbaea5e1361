import { download, refuseWebPage } from '../../assets/download.js';
import { FileKind } from '../../assets/file-slot.js';
import { causeOf } from '../../core/problems.js';
import { literal, toValue, type Value } from '../../expressions/value.js';

export interface DialogueChoice {
  readonly text: string;
  readonly value: Value;
}

/** One thing said, and the answers that it offers. */
export interface DialogueLine {
  readonly speaker: string;
  readonly text: string;
  readonly choices: readonly DialogueChoice[];
}

function textIn(element: Element): string {
  return (element.textContent ?? '').replace(/[ \t\r\n]+/g, ' ').trim();
}

/** Each `<p>` is a line, and the `<button>`s after it are its choices. Only their text is read. */
export function linesIn(template: HTMLTemplateElement): DialogueLine[] {
  const lines: (DialogueLine & { choices: DialogueChoice[] })[] = [];
  for (const element of template.content.querySelectorAll('p, button')) {
    if (element.localName === 'p') {
      const words = element.cloneNode(true) as Element;
      for (const button of words.querySelectorAll('button')) button.remove();
      lines.push({ speaker: element.getAttribute('data-speaker') ?? '', text: textIn(words), choices: [] });
      continue;
    }
    if (!lines.length) lines.push({ speaker: '', text: '', choices: [] });
    const { choices } = lines[lines.length - 1];
    const value = element.getAttribute('value');
    choices.push({ text: textIn(element), value: value === null ? choices.length : literal(value) });
  }
  return lines;
}

function fieldsOf(data: unknown, where: string): Record<string, unknown> & { text: string } {
  const fields = (typeof data === 'string' ? { text: data } : (data ?? {})) as Record<string, unknown>;
  if (typeof fields.text !== 'string') throw new Error(`${where} has no "text"`);
  return { ...fields, text: fields.text };
}

function readLine(data: unknown, index: number): DialogueLine {
  const where = `line ${index + 1}`;
  const { speaker = '', text, choices = [] } = fieldsOf(data, where);
  if (typeof speaker !== 'string' && speaker !== null) throw new Error(`the "speaker" of ${where} is not text`);
  if (!Array.isArray(choices)) throw new Error(`the "choices" of ${where} are not a list`);
  const readChoice = (choice: unknown, i: number): DialogueChoice => {
    const { text, value = i } = fieldsOf(choice, `choice ${i + 1} of ${where}`);
    return { text, value: toValue(value) ?? null };
  };
  return { speaker: speaker ?? '', text, choices: choices.map(readChoice) };
}

function parse(bytes: ArrayBuffer): object {
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`it is not JSON (${causeOf(error)})`, { cause: error });
  }
  if (typeof data === 'object' && data && !Array.isArray(data)) return data;
  throw new Error('expected entries by name, like {"hello": [{"speaker": "Ada", "text": "Hello."}]}');
}

/** Dialogue as JSON. A bad entry is left out, and the others are kept. */
export const dialogueFiles = new FileKind<ReadonlyMap<string, readonly DialogueLine[]>>(
  async (url, flaws) => {
    const bytes = await download(url);
    refuseWebPage(bytes, 'JSON');
    const entries = new Map<string, readonly DialogueLine[]>();
    for (const [entry, lines] of Object.entries(parse(bytes))) {
      try {
        if (!Array.isArray(lines)) throw new Error('expected a list of lines');
        entries.set(entry, lines.map(readLine));
      } catch (error) {
        flaws.push(`in the entry "${entry}", ${causeOf(error)}; leaving that entry out`);
      }
    }
    return entries;
  },
  () => undefined,
);
