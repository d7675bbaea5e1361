import { download } from '../../assets/cache/download.js';
import { FileKind } from '../../assets/cache/file-slot.js';
import { ByteBudget, MEGABYTES } from '../../assets/cache/size-limits.js';
import { ambiguousCommaError, literal, type Value } from '../../expressions/value.js';

export interface DialogueChoice {
  readonly text: string;
  readonly value: Value;
}

/** One line of dialogue, with its choices. */
export interface DialogueLine {
  readonly speaker: string;
  readonly text: string;
  readonly choices: readonly DialogueChoice[];
}

function textIn(element: Element): string {
  return (element.textContent ?? '').replace(/[ \t\r\n]+/g, ' ').trim();
}

/** Each `<p>` is a line, and the `<button>`s after it are its choices. Only their text is read. */
export function linesIn(template: HTMLTemplateElement, report: (text: string) => void): DialogueLine[] {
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
    const error = ambiguousCommaError(value ?? '');
    if (error) report(`a choice's value="${value}": ${error}; keeping it as text.`);
    choices.push({ text: textIn(element), value: value === null ? choices.length : literal(value) });
  }
  return lines;
}

export type DialogueFile = ReadonlyMap<string, readonly DialogueLine[]>;

export const dialogueFiles = new FileKind<DialogueFile>(
  async (url, warnings) => {
    const [bytes, { readDialogue }] = await Promise.all([
      download(url, new ByteBudget(MEGABYTES.text)),
      import('./file-reader.js'),
    ]);
    return readDialogue(bytes, warnings);
  },
  () => undefined,
);
